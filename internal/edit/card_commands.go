package edit

import (
	"fmt"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// What cards read and change, for a whole selection at once.

// Read returns a property ("x") or field ("health.hp") of some Things.
func (e *Editor) Read(ids []ID, path string) Reading {
	s, err := e.Doc.parsePath(path)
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
			!r.Live && (r.Expression || all.Expression) && !r.Authored.Equal(all.Authored)
	}
	if len(s.inner) > 0 {
		all.Value, all.Authored = all.Value.At(s.inner...), all.Authored.At(s.inner...)
		_, all.Expression = field.Expression(all.Authored)
	}
	return all
}

// Set gives a property ("x") or field ("health.hp") of some Things an authored value: anything that
// coerces, or an "=" expression. An absent value resets it to what it inherits. The path may go on
// into the value, as in "patrol.points.0.x". A handle to a Thing of World is stored as its GUID.
// Setting "name" is Rename.
func (e *Editor) Set(ids []ID, path string, v value.Value) error {
	s, err := e.Doc.parsePath(path)
	if err != nil {
		return err
	}
	label := "Set " + s.spec.Label
	if !v.IsSet() {
		label = "Reset " + s.spec.Label
	}
	return e.each(label, ids, func(id ID) error { return e.set(id, s, v) })
}

// Cards returns the components that all of some Things have, in the first one's attach order.
func (e *Editor) Cards(ids []ID) []Card {
	if len(ids) == 0 {
		return nil
	}
	cards := e.cards(ids[0])
	for _, id := range ids[1:] {
		if len(cards) == 0 {
			break
		}
		others, shared := e.cards(id), cards[:0]
		for _, card := range cards {
			if i := cardIndex(others, card.Type); i >= 0 && others[i].Definition == card.Definition {
				card.Mixed = card.Mixed || card.Enabled != others[i].Enabled
				shared = append(shared, card)
			}
		}
		cards = shared
	}
	return cards
}

// AlsoAttaches returns what attaching a component would bring with it to any of some Things.
func (e *Editor) AlsoAttaches(ids []ID, component string) []*world.Definition {
	registry, cards := e.Doc.Registry(), e.Cards(ids)
	def := registry.Get(component)
	return slices.DeleteFunc(registry.Needs(def), func(d *world.Definition) bool { return d == def || cardIndex(cards, d.ID) >= 0 })
}

// AddComponent attaches a component and what it requires as a designer would want them: each that is new is set to suit its Thing.
func (e *Editor) AddComponent(ids []ID, component string) error {
	def, err := attachable(e.Doc.Registry(), component, value.Value{})
	if err != nil {
		return err
	}
	return e.each("Add "+def.Label, ids, func(id ID) error {
		for _, d := range e.Doc.Registry().Needs(def) {
			if d.Suit == nil {
				continue
			}
			if t := e.Thing(id); t != nil && t.Instance(d) == nil {
				if err := setFields(e.Things, e.Doc, id, d, d.Suit(t)); err != nil {
					return err
				}
			}
		}
		return e.attach(id, def)
	})
}

// Attach is SetFields, but it refuses to replace what a Thing has already set on that component.
func (e *Editor) Attach(ids []ID, component string, fields value.Value) error {
	for _, id := range ids {
		for _, m := range fields.Members() {
			s, err := e.Doc.parsePath(component + "." + m.Key)
			if err != nil {
				continue // SetFields says why
			}
			wanted, _ := s.stored(m.Value)
			if has := e.read(id, s); has.Source >= Own && !has.Authored.Equal(wanted) {
				d := diag.Errorf(diag.Place{}, "%s already has a %s, whose %s is %v", counted(e.Things, []ID{id}), s.component, s.spec.Name, has.Authored)
				d.Hint = "change it with set, or put the second one on a child"
				return d
			}
		}
	}
	return e.SetFields(ids, component, fields)
}

// SetFields attaches a component, after what it requires, to those of some Things that lack it, and sets a
// record of its fields, which may be absent.
func (e *Editor) SetFields(ids []ID, component string, fields value.Value) error {
	def, err := attachable(e.Doc.Registry(), component, fields)
	if err != nil {
		return err
	}
	return e.each("Add "+def.Label, ids, func(id ID) error { return setFields(e.Things, e.Doc, id, def, fields) })
}

func attachable(registry *world.Registry, component string, fields value.Value) (*world.Definition, error) {
	def, err := registry.Lookup(component)
	switch {
	case err != nil:
		return nil, err
	case def.Always:
		return nil, fmt.Errorf("%s is always there, and cannot be attached", def.ID)
	case !fields.IsNil() && fields.Kind() != value.KindRecord:
		return nil, fmt.Errorf("the fields of %s go by name, as in {name: value}, not %s", def.ID, fields)
	}
	return def, nil
}

func setFields(in Things, d *Document, id ID, def *world.Definition, fields value.Value) error {
	if err := in.attach(id, def); err != nil {
		return err
	}
	for _, m := range fields.Members() {
		s, err := d.parsePath(def.ID + "." + m.Key)
		if err == nil {
			err = in.set(id, s, m.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Dependents returns the components that require one, on any of some Things.
func (e *Editor) Dependents(ids []ID, component string) (list []*world.Definition) {
	for _, id := range ids {
		for _, def := range dependentsIn(e.cards(id), component) {
			if !slices.Contains(list, def) {
				list = append(list, def)
			}
		}
	}
	return list
}

// Detach removes a component or a placeholder from some Things. If others require it, how says
// whether that is an error that names them, they go too, or they stay.
func (e *Editor) Detach(ids []ID, component string, how world.Removal) error {
	label := component
	if def := e.Doc.Registry().Get(component); def != nil {
		component, label = def.ID, def.Label
	}
	return e.each("Remove "+label, ids, func(id ID) error { return e.detach(id, component, how) })
}

// SetEnabled switches a component on or off.
func (e *Editor) SetEnabled(ids []ID, component string, on bool) error {
	def, err := e.Doc.Registry().Lookup(component)
	if err != nil {
		return err
	}
	label := "Disable "
	if on {
		label = "Enable "
	}
	return e.each(label+def.Label, ids, func(id ID) error { return e.set(id, slot{component: def.ID, spec: enabledSpec}, value.Bool(on)) })
}

// ResetComponent resets every field of a component to what it inherits. What a game keeps hidden stays.
func (e *Editor) ResetComponent(ids []ID, component string) error {
	def, err := e.Doc.Registry().Lookup(component)
	if err != nil {
		return err
	}
	return e.each("Reset "+def.Label, ids, func(id ID) error {
		for _, spec := range def.Fields {
			s := slot{component: def.ID, spec: spec}
			if spec.Hidden && e.read(id, s).Live {
				continue
			}
			if err := e.set(id, s, value.Value{}); err != nil {
				return err
			}
		}
		return nil
	})
}
