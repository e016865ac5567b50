package edit

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
)

// Source says where an authored value comes from.
type Source uint8

// The sources.
const (
	Default    Source = iota // nothing sets it
	Inherited                // from the blueprint
	Own                      // set on a plain Thing; or an instance's name or position
	Overridden               // set on an instance or one of its parts
)

// Reading is all that a row shows of one property or field.
type Reading struct {
	Spec *field.Spec // nil if the path names nothing; Err says why
	// Value is coerced, with the default standing in for an expression or a bad value. In play it is the live one.
	Value value.Value
	// Authored is as a file holds it, "=" and all, whether it is set, inherited or the default.
	// In play it is still the document's, and absent for a spawned Thing.
	Authored   value.Value
	Source     Source // of several Things, the greatest
	Expression bool   // Authored is one "=" expression
	Mixed      bool   // the Things differ; the rest describes the first
	Live       bool   // Value is the game's
	Changed    bool   // in play: the live value is not the authored one, so Keep would change the document
	Err        error  // why Authored cannot be used
}

// slot is a parsed path: "x", "health.hp", "health.enabled" or "patrol.points.0.x".
type slot struct {
	component string // "" for a property
	spec      *field.Spec
	inner     []string
}

var enabledSpec = field.Boolean("enabled", true, "Whether the component runs.")

func (s slot) String() string { return strings.TrimPrefix(s.component+"."+s.spec.Name, ".") }

// isPlacement reports whether the slot tells one instance from another, and so is never an override.
func (s slot) isPlacement() bool {
	return s.component == "" && (s.spec.Name == "x" || s.spec.Name == "y" || s.spec.Name == "name")
}

func (d *Document) parsePath(path string) (slot, error) {
	d.includes.catchUp()
	steps := strings.Split(strings.TrimSpace(path), ".")
	def := d.registry.Get(steps[0])
	if spec := record.Properties().Get(steps[0]); spec != nil && (def == nil || len(steps) == 1) {
		return slot{"", spec, steps[1:]}, nil
	}
	switch {
	case def == nil && len(steps) == 1:
		return slot{}, diag.Unknown("a Thing", "property", path, record.Properties().Names())
	case def == nil:
		return slot{}, d.unknownComponent(steps[0])
	case len(steps) == 1:
		return slot{}, fmt.Errorf("%s is a component; name one of its fields after a dot", def.ID)
	}
	spec := def.Fields.Get(steps[1])
	if spec == nil && strings.EqualFold(steps[1], enabledSpec.Name) {
		spec = enabledSpec
	}
	if spec == nil {
		return slot{}, diag.Unknown(def.ID, "field", steps[1], def.Fields.Names())
	}
	return slot{def.ID, spec, steps[2:]}, nil
}

// in returns what a record holds in the slot, or absent.
func (s slot) in(t *record.Thing) value.Value {
	switch {
	case t == nil:
		return value.Value{}
	case s.component == "":
		return t.Props.Get(s.spec.Name)
	}
	switch c := t.Component(s.component); {
	case c == nil:
		return value.Value{}
	case s.spec == enabledSpec:
		return c.Enabled
	default:
		return c.Fields.Fold(s.spec.Name)
	}
}

// moved returns one of the slot's values with its paths rewritten.
func (s slot) moved(walk uses.Walk, v value.Value) value.Value {
	if s.component == "" || s.spec == enabledSpec || !v.IsSet() {
		return v
	}
	return walk.Field(s.component, s.spec.Name, v)
}

// isText reports whether the slot holds text that is never an expression.
func (s slot) isText() bool {
	return s.component == "" && (s.spec.Name == "name" || s.spec.Name == "tags") || s.spec == enabledSpec
}

// read coerces an authored value.
func (s slot) read(authored value.Value) (value.Value, []field.Formula, error) {
	if s.isText() {
		v, err := s.spec.Coerce(authored)
		return v, nil, err
	}
	return s.spec.Authored(authored)
}

// saved is the opposite of read, for a value with no expression.
func (s slot) saved(v value.Value) value.Value {
	if s.isText() {
		return v
	}
	return s.spec.Saved(v)
}

// unset returns what stands for the value where nothing sets it, as a file would hold it.
func (s slot) unset() value.Value { return s.spec.Computed.Or(s.saved(s.spec.Default)) }

// stored returns what a record holds for a value that someone entered: coerced, but for its expressions.
func (s slot) stored(entered value.Value) (value.Value, error) {
	v, formulas, err := s.read(entered)
	if err != nil {
		return v, err
	}
	v = s.saved(v)
	for _, f := range formulas {
		v = v.WithAt(f.Path, value.Str("="+f.Source))
	}
	return storable(v)
}

// storable returns v as a file can hold it and give it back.
func storable(v value.Value) (_ value.Value, err error) {
	v = v.MapLeaves(func(leaf value.Value) value.Value {
		switch leaf.Kind() {
		case value.KindColor:
			return value.Str(value.FormatColor(leaf.Color()))
		case value.KindString:
			if !utf8.ValidString(leaf.Str()) {
				return value.Str(strings.ToValidUTF8(leaf.Str(), "\uFFFD"))
			}
		case value.KindNumber:
			if n := leaf.Num(); (math.IsNaN(n) || math.IsInf(n, 0)) && leaf.Spelling() == "" {
				err = fmt.Errorf("%v cannot be saved: a number must be finite", leaf)
			} else if n == 0 && math.Signbit(n) {
				return value.Num(0)
			}
		}
		return leaf
	})
	return v, err
}

func (d *Document) read(id ID, s slot) Reading {
	if _, n := d.find(id); n != nil {
		return n.read(s)
	}
	return Reading{Spec: s.spec, Value: s.spec.Default}
}

func (n *node) read(s slot) Reading {
	r := Reading{Spec: s.spec, Value: s.spec.Default, Authored: s.in(n.thing)}
	switch {
	case !r.Authored.IsSet():
		if r.Authored = s.unset(); !s.spec.Computed.IsSet() {
			return r
		}
	case !s.in(n.own()).IsSet():
		r.Source = Inherited
	case n.thing.From.Base == nil || s.isPlacement() && !n.thing.IsPart():
		r.Source = Own
	default:
		r.Source = Overridden
	}
	v, formulas, err := s.read(r.Authored)
	if r.Err = err; err == nil {
		r.Value, r.Expression = v, len(formulas) == 1 && len(formulas[0].Path) == 0
	}
	return r
}

func (d *Document) set(id ID, s slot, v value.Value) error {
	n := d.node(id)
	if n == nil {
		return errGone
	}
	if err := d.checkSlot(n, s); err != nil {
		return err
	}
	if s.spec == enabledSpec && v.Equal(value.Bool(true)) && n.thing.From.Base == nil {
		v = value.Value{}
	}
	if len(s.inner) > 0 {
		whole := n.read(s).Authored
		if !whole.At(s.inner[:len(s.inner)-1]...).IsSet() {
			return fmt.Errorf("%s has no %s", s, strings.Join(s.inner[:len(s.inner)-1], "."))
		}
		v = whole.WithAt(s.inner, v)
	}
	if v.IsSet() {
		var err error
		if v, err = d.referring(v, handlesOf(d), id); err != nil {
			return err
		}
		if v, err = s.stored(v); err != nil {
			return diag.From(err, d.placeOf(n, s.component))
		}
	}
	if s.component == "" && s.spec.Name == "name" {
		return d.rename(id, v)
	}
	return d.put(id, s, v)
}

func (d *Document) checkSlot(n *node, s slot) error {
	if s.component == "" {
		if n.thing == d.scene.Root {
			return fmt.Errorf("the scene has no %s of its own", s.spec.Name)
		}
		return nil
	}
	if !d.has(n.thing, s.component) {
		return fmt.Errorf("%s has no %s; attach it first", d.describe(n), s.component)
	}
	if c := n.thing.Component(s.component); c != nil && s.spec != enabledSpec {
		if reason := d.whyPlaceholder(*c); reason != "" {
			return errors.New(reason)
		}
	}
	return nil
}

// put writes a value that is ready for the record.
func (d *Document) put(id ID, s slot, v value.Value) error {
	n := d.node(id)
	if !v.IsSet() && !s.in(n.own()).IsSet() {
		return nil
	}
	return d.edit(id, func(t *record.Thing) {
		if s.component == "" {
			t.Props = t.Props.With(s.spec.Name, v)
			return
		}
		c := d.ensureComponent(t, s.component)
		if s.spec == enabledSpec {
			c.Enabled = v
		} else {
			c.Fields = c.Fields.WithAt([]string{s.spec.Name}, v)
		}
		if base := n.thing.From.Base; base != nil && base.Component(c.Type) != nil && !t.Removes(c.Type) && isBlank(*c) {
			dropComponent(t, c.Type)
		}
	})
}

func (n *node) flowSource() Source {
	switch {
	case !n.thing.Flow.IsSet():
		return Default
	case n.thing.From.Base == nil:
		return Own
	case n.own() != nil && n.own().Flow.IsSet():
		return Overridden
	}
	return Inherited
}

// SetComments replaces a Thing's comments.
func (d *Document) SetComments(id ID, comments value.Value) error {
	return d.history.Do("Edit comments", func() error {
		comments, err := storable(comments)
		if err != nil {
			return err
		}
		return d.edit(id, func(t *record.Thing) { t.Comments = comments })
	})
}

// prepared returns data with its handles as GUIDs, ready for a file.
func (d *Document) prepared(v value.Value, holder ID) (value.Value, error) {
	v, err := d.referring(v, handlesOf(d), holder)
	if err != nil {
		return v, err
	}
	return storable(v)
}
