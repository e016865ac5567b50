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

func (e *Editor) parsePath(path string) (slot, error) {
	steps := strings.Split(strings.TrimSpace(path), ".")
	def := e.registry.Get(steps[0])
	if spec := record.Properties().Get(steps[0]); spec != nil && (def == nil || len(steps) == 1) {
		return slot{"", spec, steps[1:]}, nil
	}
	switch {
	case def == nil && len(steps) == 1:
		return slot{}, diag.Unknown("a Thing", "property", path, record.Properties().Names())
	case def == nil:
		return slot{}, e.unknownComponent(steps[0])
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

// Read returns a property ("x") or field ("health.hp") of some Things.
func (e *Editor) Read(ids []ID, path string) Reading {
	s, err := e.parsePath(path)
	if err != nil {
		return Reading{Err: err}
	}
	all := Reading{Spec: s.spec, Value: s.spec.Default}
	for i, id := range ids {
		r := e.read(id, s)
		if i == 0 {
			all = r
		}
		all.Source, all.Changed = max(all.Source, r.Source), all.Changed || r.Changed
		all.Mixed = all.Mixed || !r.Value.Equal(all.Value) ||
			!e.Playing() && (r.Expression || all.Expression) && !r.Authored.Equal(all.Authored)
	}
	if len(s.inner) > 0 {
		all.Value, all.Authored = all.Value.At(s.inner...), all.Authored.At(s.inner...)
		_, all.Expression = field.Expression(all.Authored)
	}
	return all
}

func (e *Editor) read(id ID, s slot) Reading {
	r := Reading{Spec: s.spec, Value: s.spec.Default}
	n := e.node(id)
	if n != nil {
		r = n.read(s)
	}
	if live, ok := e.liveValue(id, s); ok {
		r.Changed = n != nil && !r.Value.Equal(live)
		r.Value = live
	}
	return r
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

// Set gives a property ("x") or field ("health.hp") of some Things an authored value: anything that
// coerces, or an "=" expression. An absent value resets it to what it inherits. The path may go on
// into the value, as in "patrol.points.0.x". A handle to a Thing of World is stored as its GUID.
// Setting "name" is Rename. In play the value goes to the game, and not to the document.
func (e *Editor) Set(ids []ID, path string, v value.Value) error {
	s, err := e.parsePath(path)
	if err != nil {
		return err
	}
	label := "Set " + s.spec.Label
	if !v.IsSet() {
		label = "Reset " + s.spec.Label
	}
	return e.each(label, ids, func(id ID) error {
		if e.Playing() {
			return e.setLive(id, s, v)
		}
		return e.set(id, s, v)
	})
}

// each runs a command on several Things, as one step.
func (e *Editor) each(label string, ids []ID, run func(ID) error) error {
	return e.Do(label, func() error {
		for _, id := range ids {
			if err := run(id); err != nil {
				return err
			}
		}
		return nil
	})
}

// set changes the document, in play too.
func (e *Editor) set(id ID, s slot, v value.Value) error {
	n := e.node(id)
	if n == nil {
		return errGone
	}
	if err := e.checkSlot(n, s); err != nil {
		return err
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
		if v, err = e.withGUIDs(v, id); err != nil {
			return err
		}
		if v, err = s.stored(v); err != nil {
			return diag.From(err, e.placeOf(n, s.component))
		}
	}
	if s.component == "" && s.spec.Name == "name" {
		return e.rename(id, v)
	}
	return e.put(id, s, v)
}

func (e *Editor) checkSlot(n *node, s slot) error {
	if s.component == "" {
		if n.thing == e.scene.Root {
			return fmt.Errorf("the scene has no %s of its own", s.spec.Name)
		}
		return nil
	}
	if !e.has(n.thing, s.component) {
		return fmt.Errorf("%s has no %s; attach it first", e.describe(n), s.component)
	}
	if c := n.thing.Component(s.component); c != nil && s.spec != enabledSpec {
		if reason := e.whyPlaceholder(*c); reason != "" {
			return errors.New(reason)
		}
	}
	return nil
}

// put writes a value that is ready for the record.
func (e *Editor) put(id ID, s slot, v value.Value) error {
	n := e.node(id)
	if !v.IsSet() && !s.in(n.own()).IsSet() {
		return nil
	}
	return e.edit(id, func(t *record.Thing) {
		if s.component == "" {
			t.Props = t.Props.With(s.spec.Name, v)
			return
		}
		c := e.ensureComponent(t, s.component)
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

// Flow returns a Thing's flow, and whether it is its own, inherited or absent (Default).
func (e *Editor) Flow(id ID) (value.Value, Source) {
	switch n := e.node(id); {
	case n == nil:
		return e.spawnedFlow(id), Inherited
	case !n.thing.Flow.IsSet():
		return value.Value{}, Default
	case n.thing.From.Base == nil:
		return n.thing.Flow, Own
	case n.own() != nil && n.own().Flow.IsSet():
		return n.thing.Flow, Overridden
	default:
		return n.thing.Flow, Inherited
	}
}

// FlowOwner returns the Thing whose record holds the flow that a Thing has: itself, or the one in a blueprint
// that it inherits it from, a spawned Thing too. It returns 0 if that is in an included file.
func (e *Editor) FlowOwner(id ID) ID {
	t := e.Record(id)
	if t == nil {
		return 0
	}
	for t.Flow.IsSet() && t.From.Base != nil && (t.From.Own == nil || !t.From.Own.Flow.IsSet()) {
		if t = t.From.Base; t.Origin != "" && t.From.Base == nil {
			return 0
		}
		id = t.ID
	}
	if e.node(id) == nil {
		return 0
	}
	return id
}

// SetFlow replaces the whole flow of a Thing, a Thing in a blueprint, or the scene. An absent flow removes it,
// or goes back to the inherited one. A broken flow is stored too. In play it changes document and game alike.
func (e *Editor) SetFlow(id ID, label string, flow value.Value) error {
	return e.Do(label, func() error {
		flow, err := e.prepared(flow, id)
		if err != nil {
			return err
		}
		return e.edit(id, func(t *record.Thing) { t.Flow = flow })
	})
}

// SetComments replaces a Thing's comments.
func (e *Editor) SetComments(id ID, comments value.Value) error {
	return e.Do("Edit comments", func() error {
		comments, err := storable(comments)
		if err != nil {
			return err
		}
		return e.edit(id, func(t *record.Thing) { t.Comments = comments })
	})
}

// prepared returns data with its handles as GUIDs, ready for a file.
func (e *Editor) prepared(v value.Value, holder ID) (value.Value, error) {
	v, err := e.withGUIDs(v, holder)
	if err != nil {
		return v, err
	}
	return storable(v)
}
