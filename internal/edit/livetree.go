package edit

import (
	"cmp"
	"errors"
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// In play, adding, copying, moving and deleting Things changes the game alone, so Stop takes it all back.

// change makes a change in the game that neither Undo nor Stop will know of.
func (p *Playthrough) change(id ID, change func(*world.Thing) error) (err error) {
	t := p.Thing(id)
	if t == nil {
		return errNotInGame
	}
	thing := t.ID()
	p.game.Do(func(w *world.World) { err = change(w.Thing(thing)) })
	p.notices.note(Components|Values, id)
	p.moved()
	return err
}

func (p *Playthrough) attach(id ID, def *world.Definition) error {
	return p.change(id, func(t *world.Thing) error {
		_, err := t.Attach(def.ID, value.Value{})
		return err
	})
}

func (p *Playthrough) detach(id ID, component string, how world.Removal) error {
	return p.change(id, func(t *world.Thing) error { return t.Detach(component, how) })
}

func (p *Playthrough) remove(ids []ID) error {
	return p.history.each("", outermost(p, ids), func(id ID) error {
		return p.change(id, func(t *world.Thing) error {
			t.Destroy()
			return nil
		})
	})
}

// move puts Things last under another parent.
func (p *Playthrough) move(ids []ID, parent ID, _ int) error {
	ids = slices.DeleteFunc(outermost(p, ids), func(id ID) bool { return p.Parent(id) == parent })
	above := p.Thing(parent)
	switch {
	case above == nil:
		return errNotInGame
	case len(ids) == 0:
		return errors.New("stop the game first: in play a Thing can get another parent, but not another place in the order")
	case slices.ContainsFunc(ids, func(id ID) bool { return p.Thing(id).Contains(above) }):
		return errors.New("a Thing cannot move under itself")
	}
	target := above.ID()
	return p.history.each("", ids, func(id ID) error {
		return p.change(id, func(t *world.Thing) error { return t.SetParent(t.World().Thing(target)) })
	})
}

// place spawns a Thing last under a parent (0 is the scene), with properties as a script would give them.
func (p *Playthrough) place(blueprint string, properties value.Value, parent ID) (id ID, err error) {
	err = p.change(cmp.Or(parent, p.doc.SceneID()), func(above *world.Thing) error {
		t, err := above.World().SpawnWith(blueprint, properties.Or(value.Record()).With("parent", above.Handle()))
		id = p.IDOf(t)
		return err
	})
	return id, err
}

// add makes each record a blueprint that only this play has, and spawns it, so that its Thing rewinds and
// follows edits as any spawned one does.
func (p *Playthrough) add(a arrival) (ids []ID, err error) {
	s := p.scene()
	before, blueprints := s.added, map[*record.Thing]string{}
	for _, t := range a.things {
		replaceGUIDs(t, freshGUIDs(t))
		blueprints[t] = freeName(cmp.Or(t.Name(), "thing")+" (added)", func(id string) bool {
			b, _ := s.read().Blueprint(id)
			return b != nil
		})
		s.added = append(s.added, &record.Blueprint{ID: blueprints[t], Object: t})
	}
	if err := p.game.Reopen(); err != nil {
		s.added = before
		return nil, err
	}
	for _, g := range a.groups {
		for _, t := range g.things {
			var properties value.Value
			if name := t.Name(); a.copied && name != "" {
				properties = properties.With("name", value.Str(freeName(name, func(name string) bool { return nameIsUsed(p, name) })))
			}
			id, err := p.place(blueprints[t], properties, g.parent)
			if err != nil {
				return nil, err
			}
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// copyOf returns plain new records for a Thing of the game and those below it, with the values that their rows show.
func (p *Playthrough) copyOf(id ID) *record.Thing {
	if !p.shows(id) {
		return p.doc.copyOf(id)
	}
	t, authored := p.doc.scene.NewThing(), p.Record(id)
	for _, spec := range record.Properties() {
		s := slot{spec: spec}
		if v := p.value(id, s); !v.Equal(spec.Default) {
			t.Props = t.Props.With(spec.Name, s.saved(v))
		}
	}
	for _, i := range p.Thing(id).Instances() {
		c := p.doc.ensureComponent(t, i.Definition().ID)
		if c.Fields = p.fields(id, i.Definition(), authored); !i.Enabled() {
			c.Enabled = value.Bool(false)
		}
	}
	if authored != nil {
		t.Flow = authored.Flow
	}
	for _, child := range p.Children(id) {
		t.Add(p.copyOf(child))
	}
	return t
}

// fields returns what a component sets or inherits, with the live values of the fields that have rows.
// A ref and an expression stay as they were written.
func (p *Playthrough) fields(id ID, def *world.Definition, authored *record.Thing) value.Value {
	fields := valuesIn(authored, def.ID).Or(value.Record())
	for _, spec := range def.Fields {
		s := slot{component: def.ID, spec: spec}
		live := p.value(id, s)
		was, formulas, _ := s.read(s.in(authored).Or(s.unset()))
		if live.IsSet() && !spec.Hidden && !spec.ReadOnly && !live.Equal(was) && len(formulas) == 0 && !hasHandle(live) {
			fields = fields.WithAt([]string{spec.Name}, s.saved(live))
		}
	}
	return fields
}

func hasHandle(v value.Value) (found bool) {
	v.MapLeaves(func(leaf value.Value) value.Value {
		found = found || leaf.Kind() == value.KindThing
		return leaf
	})
	return found
}
