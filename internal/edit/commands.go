package edit

import (
	"errors"
	"fmt"
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// The commands on the tree of Things. In play they change the game alone, so Stop takes them back.

// Last is the index that puts Things after all of a parent's children.
const Last = -1

// Add makes a Thing from a record such as a scene file holds, last under a parent (0 is the Root),
// and selects it. An absent record gives an empty Thing. One with an error in it is refused.
func (e *Editor) Add(written value.Value, parent ID) (id ID, err error) {
	if !written.IsNil() && written.Kind() != value.KindRecord {
		return 0, fmt.Errorf("a Thing is a record, such as {name: \"hero\"}, not %s", written)
	}
	return e.adding("Add Thing", func() (ID, error) {
		written, err := e.withGUIDs(written, 0)
		if err != nil {
			return 0, err
		}
		t, err := e.Doc.readThing(written)
		if err != nil {
			return 0, err
		}
		ids, err := e.add(arriving(parent, Last, t))
		if err != nil {
			return 0, err
		}
		return ids[0], nil
	})
}

// Place puts an instance of a blueprint last under a parent (0 is the Root), and selects it. The properties, which may
// be absent, are a Thing's keys as in a scene file, or fields as "health.hp" or as a record under "health".
func (e *Editor) Place(blueprint string, properties value.Value, parent ID) (ID, error) {
	b, _ := e.Doc.Scene().Blueprint(blueprint)
	switch {
	case b == nil:
		return 0, e.Doc.Blueprints.unknown(blueprint)
	case !properties.IsNil() && properties.Kind() != value.KindRecord:
		return 0, fmt.Errorf("properties go by name, as in {x: 10}, not %s", properties)
	}
	return e.adding("Place "+b.ID, func() (ID, error) { return e.place(b.ID, properties, parent) })
}

// adding runs a command that makes one Thing, and selects that.
func (e *Editor) adding(label string, run func() (ID, error)) (id ID, err error) {
	err = e.Do(label, func() (err error) {
		if id, err = run(); err == nil {
			e.setSelection([]ID{id})
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	return id, nil
}

// Duplicate puts a copy of each Thing after the last of them under the same parent, and selects the copies.
// A copy's name gets a number. Refs among the Things follow the copies, and refs to others stay.
func (e *Editor) Duplicate(ids []ID) (copies []ID, err error) {
	e.Flush()
	err = e.Do("Duplicate "+counted(e.Things, ids), func() error {
		if err := e.checkCopy(ids); err != nil {
			return err
		}
		tops := e.Outermost(ids)
		a, groups := arrival{copied: true, links: e.Doc.refs.linksAmong(tops), things: mapped(tops, e.copyOf)}, map[ID]int{}
		last := map[ID]ID{}
		for i, id := range tops {
			parent := e.Parent(id)
			if parent == 0 {
				return errors.New("a blueprint's own Thing cannot be duplicated inside it")
			}
			if _, known := groups[parent]; !known {
				groups[parent], a.groups = len(a.groups), append(a.groups, group{parent: parent})
			}
			g := &a.groups[groups[parent]]
			g.things, last[parent] = append(g.things, a.things[i]), id
		}
		for i, g := range a.groups {
			a.groups[i].index = slices.Index(e.Children(g.parent), last[g.parent]) + 1
		}
		copies, err = e.add(a)
		e.setSelection(copies)
		return err
	})
	return copies, err
}

// Remove deletes Things with all that is below them, and warns of what referred to them.
func (e *Editor) Remove(ids []ID) error {
	return e.Do("Delete "+counted(e.Things, ids), func() error {
		defer e.prune()
		return e.remove(ids)
	})
}

// Move puts Things under a parent (0 is the Root), before the child that is now at an index of its Children,
// or Last. It serves to reorder too. They keep their position in the world, and their turn and size.
func (e *Editor) Move(ids []ID, parent ID, index int) error {
	if parent == 0 {
		parent = e.Doc.Root()
	}
	return e.Do("Move "+counted(e.Things, ids), func() error { return e.move(ids, parent, index) })
}

// Rename renames a Thing and rewrites every ref that meant it, in every file, as one step.
// It warns of any other ref that comes to mean something new.
func (e *Editor) Rename(id ID, name string) error {
	return e.Do("Rename "+counted(e.Things, []ID{id}), func() error { return e.Set([]ID{id}, "name", value.Str(name)) })
}

// FreeName returns a name like the one wanted that no Thing on show has: "goblin", else "goblin2" and so on.
func (e *Editor) FreeName(wanted string) string {
	return freeName(wanted, func(name string) bool { return nameIsUsed(e.Things, name) })
}

// SetVariable declares a variable or sets its first value; an absent value removes it.
// In play, a value for a variable that exists goes to the game.
func (e *Editor) SetVariable(name string, v value.Value) error {
	return e.Do("Set variable "+name, func() error { return e.setVariable(name, v) })
}

// Flow returns a Thing's flow, and whether it is its own, inherited or absent (Default).
func (e *Editor) Flow(id ID) (value.Value, Source) {
	d, n := e.Doc.find(id)
	if n != nil {
		return d.flowFor(e.Doc, n.thing.Flow), n.flowSource()
	}
	if t := e.Record(id); t != nil {
		return t.Flow, Inherited
	}
	return value.Value{}, Inherited
}

// FlowOwner returns the Thing whose record holds the flow that a Thing has: itself, or the one in a blueprint,
// of whichever file, that it inherits it from. It returns 0 if there is none, as for a Thing that was added in play.
func (e *Editor) FlowOwner(id ID) ID {
	t := e.Record(id)
	if t == nil {
		return 0
	}
	for t.Flow.IsSet() && t.From.Base != nil && (t.From.Own == nil || !t.From.Own.Flow.IsSet()) {
		t = t.From.Base
		id = t.ID
	}
	if _, n := e.Doc.find(id); n == nil {
		return 0
	}
	return id
}

// BlueprintOf returns the blueprint, of whichever file, that a Thing is written in, or "".
func (e *Editor) BlueprintOf(id ID) string {
	if _, n := e.Doc.find(id); n != nil {
		return n.blueprint
	}
	return ""
}

// SetFlow replaces the whole flow of a Thing, a Thing in a blueprint, or the scene. An absent flow removes it,
// or goes back to the inherited one. A broken flow is stored too. In play it changes document and game alike.
func (e *Editor) SetFlow(id ID, label string, flow value.Value) error {
	return e.Do(label, func() error {
		flow, err := e.withGUIDs(flow, id)
		if err == nil {
			flow, err = storable(flow)
		}
		if err != nil {
			return err
		}
		d, _ := e.Doc.find(id)
		return d.edit(id, func(t *record.Thing) { t.Flow = e.Doc.flowFor(d, flow) })
	})
}

// RefTo returns the "@uuid:…" ref to a Thing, minting its GUID if it has none. Call it inside the Do
// that stores the ref, so that both are one step. For a Thing spawned in play it is good until Stop.
func (e *Editor) RefTo(id ID) (string, error) {
	if t := e.Thing(id); t != nil && IsSpawned(id) {
		return ref.ByGUID(t.GUID()), nil
	}
	return e.Doc.refTo(id)
}

// withGUIDs returns v with each handle to a Thing of World replaced by its "@uuid:…" ref.
func (e *Editor) withGUIDs(v value.Value, holder ID) (value.Value, error) {
	return e.Doc.referring(v, handlesOf(e.Things), holder)
}

// Refs lists what a Thing refers to, with the refs that it inherits, as World resolves them. Selectors that match many are left out.
func (e *Editor) Refs(id ID) (list []Use) {
	t, from := e.Record(id), e.Thing(id)
	if t == nil || from == nil {
		return nil
	}
	e.Doc.mapRefs(*t, func(m mention) string {
		if found := from.Resolve(value.Str(m.text)); found != nil && !m.many && !found.IsScene() {
			m.place.Record, m.place.Thing = uint64(id), t.Name()
			list = append(list, Use{m.place, m.text, e.IDOf(found)})
		}
		return m.text
	})
	return list
}
