package field

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

var memberName = regexp.MustCompile(`^[a-z][A-Za-z0-9_]*$`)

// CheckName returns an error unless name can be a component's id or a member's name.
func CheckName(name string) error {
	if memberName.MatchString(name) {
		return nil
	}
	d := diag.Errorf(diag.Place{}, "%q is not a valid name", name)
	d.Hint = "start with a small letter, and use only letters, digits and _"
	return d
}

// ParseAll reads a record of fields, as a component's "fields" or an action's "params".
// A field with an error is left out. Places hold only offsets.
func ParseAll(v value.Value) (Specs, []diag.Diagnostic) {
	var r specReader
	return r.all(v), r.problems
}

type specReader struct{ problems []diag.Diagnostic }

func (r *specReader) fail(pos int, err error) {
	r.problems = append(r.problems, diag.From(err, diag.Place{Offset: pos}))
}

func (r *specReader) failf(pos int, format string, args ...any) {
	r.fail(pos, diag.Errorf(diag.Place{}, format, args...))
}

func (r *specReader) all(v value.Value) Specs {
	if !v.IsNil() && v.Kind() != value.KindRecord {
		r.failf(v.Pos(), "expected a record of fields, not %s", v.Kind())
	}
	var specs Specs
	for _, m := range v.Members() {
		if err := CheckName(m.Key); err != nil {
			r.fail(m.Pos, err)
		} else if specs.Index(m.Key) >= 0 {
			r.failf(m.Pos, "the name %q is taken; names must differ in more than letter case", m.Key)
		} else if s := r.one(m.Key, m.Value); s != nil {
			specs = append(specs, s)
		}
	}
	return specs
}

// one reads a field, which may be just its type's name. It returns nil after an error.
func (r *specReader) one(name string, v value.Value) *Spec {
	if v.Kind() == value.KindString {
		v = value.Record(value.M("type", v)).WithPos(v.Pos())
	}
	before := len(r.problems)
	s := New(name, r.typeOf(name, v), "")
	for _, m := range v.Members() {
		r.key(s, m)
	}
	if s.Min > s.Max {
		r.failf(v.Pos(), "field %s has a min above its max", name)
	}
	if s.Type == TypeEnum && len(s.Options) == 0 {
		r.failf(v.Pos(), "field %s is an enum, so it needs options", name)
	}
	if s.Type == TypeRow && s.Table == "" {
		r.failf(v.Pos(), "field %s is a row, so it needs a table", name)
	}
	s.Default = s.zero()
	if given := v.Fold("default"); !given.IsNil() && !diag.HasErrors(r.problems[before:]) {
		initial, formulas, err := s.Authored(given)
		if s.Default = initial; err != nil {
			r.failf(given.Pos(), "the default of %v", err)
		} else if formulas != nil {
			s.Computed = given
		}
	}
	if diag.HasErrors(r.problems[before:]) {
		return nil
	}
	return s
}

func (r *specReader) typeOf(name string, v value.Value) Type {
	given := v.Fold("type")
	t := Type(strings.ToLower(strings.TrimSpace(given.Str())))
	if slices.Contains(Types(), t) {
		return t
	}
	d := diag.Errorf(diag.Place{}, "field %s needs a type, such as number", name)
	if given.IsSet() {
		var names []string
		for _, known := range Types() {
			names = append(names, string(known))
		}
		d = diag.Errorf(diag.Place{}, "field %s has the unknown type %s", name, given)
		d.Hint = diag.Suggest(given.Str(), names)
	}
	r.fail(given.Or(v).Pos(), d)
	return TypeData
}

func (r *specReader) key(s *Spec, m value.Member) {
	as := func(t Type) value.Value {
		spec := New(s.Name+"."+m.Key, t, "")
		spec.Of = New("", TypeString, "")
		v, err := spec.Coerce(m.Value)
		if err != nil {
			r.failf(m.Value.Pos(), "%v", err)
		}
		return v
	}
	if m.Value.IsNil() {
		return
	}
	switch strings.ToLower(m.Key) {
	case "type", "default":
	case "label":
		s.Label = as(TypeString).Str()
	case "description":
		s.Description = as(TypeString).Str()
	case "min":
		s.Min = as(TypeNumber).Num()
	case "max":
		s.Max = as(TypeNumber).Num()
	case "step":
		s.Step = as(TypeNumber).Num()
	case "unit":
		s.Unit = as(TypeString).Str()
	case "zero":
		s.Zero = as(TypeString).Str()
	case "options":
		s.Options = as(TypeList).Strings()
	case "table":
		s.Table = strings.TrimSpace(as(TypeString).Str())
	case "hidden":
		s.Hidden = as(TypeBoolean).Bool()
	case "advanced":
		s.Advanced = as(TypeBoolean).Bool()
	case "readonly":
		s.ReadOnly = as(TypeBoolean).Bool()
	case "replicate":
		s.Replicate = as(TypeBoolean).Bool()
	case "of":
		s.Of = r.one(s.Name, m.Value)
	case "fields":
		s.Fields = r.all(m.Value)
	default:
		keys := strings.Fields("type default label description min max step unit zero options hidden advanced readOnly replicate of fields")
		if s.Type == TypeRow {
			keys = append(keys, "table")
		}
		d := diag.Unknown("field "+s.Name, "key", m.Key, keys)
		d.Severity = diag.Warning
		r.fail(m.Pos, d)
	}
}

// Describe returns the fields as the record that ParseAll reads.
func (list Specs) Describe() value.Value {
	members := make([]value.Member, len(list))
	for i, s := range list {
		members[i] = value.M(s.Name, s.describe())
	}
	return value.Record(members...)
}

func (s *Spec) describe() value.Value {
	v := value.Record(value.M("type", value.Str(string(s.Type))), value.M("default", s.SavedDefault()))
	add := func(key string, given bool, item value.Value) {
		if given {
			v = v.With(key, item)
		}
	}
	add("label", s.Label != "", value.Str(s.Label))
	add("description", s.Description != "", value.Str(s.Description))
	add("min", !math.IsInf(s.Min, 0), value.Num(s.Min))
	add("max", !math.IsInf(s.Max, 0), value.Num(s.Max))
	add("step", s.Step != 0, value.Num(s.Step))
	add("unit", s.Unit != "", value.Str(s.Unit))
	add("zero", s.Zero != "", value.Str(s.Zero))
	add("options", len(s.Options) > 0, value.Strings(s.Options))
	add("table", s.Table != "", value.Str(s.Table))
	add("hidden", s.Hidden, value.Bool(true))
	add("advanced", s.Advanced, value.Bool(true))
	add("readOnly", s.ReadOnly, value.Bool(true))
	add("replicate", s.Replicate, value.Bool(true))
	add("fields", len(s.Fields) > 0, s.Fields.Describe())
	if s.Of != nil {
		v = v.With("of", s.Of.describe())
	}
	return v
}
