package form

import (
	"cmp"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// This file takes what is entered into a row to its owner.

// typed reads what was typed into an entry, which may be an expression, and reports it.
func (r *Row) typed(text string) error {
	v := value.Str(text)
	if source, is := field.Expression(v); is && !r.has(Literal) {
		return r.enterExpression(source)
	}
	if strings.HasPrefix(text, "==") && !r.has(Literal) {
		v = value.Str(text[1:])
	}
	if r.isFormula(text) {
		return r.enterExpression(text)
	}
	return r.enter(v)
}

// isFormula reports whether what was typed for a number is a sum or a call that lacks only its "=".
func (r *Row) isFormula(text string) bool {
	if r.has(Literal) || r.spec.Type.Port() != field.TypeNumber || !strings.ContainsAny(text, "(.+-*/") {
		return false
	}
	decimalComma := strings.Contains(text, ",") && !strings.Contains(text, "(")
	_, err := r.spec.Coerce(value.Str(text))
	return err != nil && !decimalComma && r.env.check(text) == nil
}

// enter coerces a value and reports it.
func (r *Row) enter(v value.Value) error {
	coerced, err := r.spec.Coerce(v)
	if err != nil {
		return r.refuse(err)
	}
	return r.report(r.saved(coerced))
}

// report hands an authored value to the owner. The row shows it unless the owner refuses it or shows another.
func (r *Row) report(v value.Value) error {
	before, mixed := r.values, r.mixed
	r.before = r.Value()
	r.values, r.mixed = []value.Value{v}, false
	if err := r.edit(v); err != nil {
		r.values, r.mixed = before, mixed
		if c := r.current(); c.entry == nil {
			c.show(r.Value(), mixed)
		}
		return r.refuse(err)
	}
	r.refused = ""
	r.update()
	return nil
}

// reportPart reports an edit to a member of the value.
func (r *Row) reportPart(path []string, v value.Value) error {
	if r.OnPart != nil && r.mixed {
		return r.OnPart(path, v)
	}
	err := r.report(withPart(r.spec, r.Value(), path, v))
	r.refuse(nil) // the part shows the reason
	return err
}

// withPart returns an authored value with the member at a path replaced, as Row.OnPart reports it.
func withPart(spec *field.Spec, whole value.Value, path []string, part value.Value) value.Value {
	if len(path) == 0 {
		return part
	}
	whole, key := asRecord(spec, whole), path[0]
	for _, given := range whole.Keys() {
		if strings.EqualFold(given, key) {
			whole = whole.Renamed(given, key)
		}
	}
	return whole.With(key, withPart(cmp.Or(spec.Fields.Get(key), spec), whole.Get(key), path[1:], part))
}

// asRecord returns a vector or record with its members under their names.
func asRecord(spec *field.Spec, v value.Value) value.Value {
	switch {
	case spec.Type == field.TypeVector && v.Kind() == value.KindList:
		return value.Record(value.M("x", v.Item(0)), value.M("y", v.Item(1)))
	case v.Kind() != value.KindRecord:
		return spec.Saved(spec.Default)
	}
	return v
}

// refuse writes why an edit was not taken under the row, or takes the reason away for nil. It returns err.
func (r *Row) refuse(err error) error {
	reason := ""
	if err != nil {
		reason = err.Error()
	}
	if reason != r.refused {
		r.refused = reason
		r.Refresh()
	}
	return err
}

// unmark takes the reason away when an entry has lost its mark.
func (r *Row) unmark(reason string) {
	if reason == "" {
		r.refuse(nil)
	}
}
