package record

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/value"
)

// Expand applies an instance's blueprint. What is no instance, or is expanded already, comes back as it is.
//
// The result is a copy with the instance's ID and GUID. Its children are the blueprint's parts, wholly
// expanded and with overrides applied, and then the instance's own children: those are the records
// themselves, as are the children that an override adds to a part, and the caller expands them in turn.
// A part's ID stays the same for as long as the scene is open. Callers must not change the result.
//
// If the blueprint is missing, too large or reaches a cycle, Expand returns t and the reason.
// Several goroutines may call it at once.
func (s *Scene) Expand(t *Thing) (*Thing, error) {
	if t.Blueprint == "" || t.From.Base != nil {
		return t, nil
	}
	m, err := s.model(t.Blueprint)
	if err != nil {
		return t, err
	}
	return m.instantiate(t)[0], nil
}

func (s *Scene) model(id string) (*model, error) {
	s.guard.Lock()
	defer s.guard.Unlock()
	if s.shelf == nil {
		s.shelf = newShelf(s)
	}
	return s.shelf.model(id)
}

// model is a blueprint with all that it inherits and holds expanded. It never changes.
type model struct {
	parts  []part              // in document order; the first is the blueprint's object
	byGUID map[uuid.UUID][]int // the parts whose own record has a GUID
	byName map[string][]int
}

type part struct {
	thing   *Thing
	parent  int         // index in the model's parts
	end     int         // index after its last descendant
	aliases []uuid.UUID // those of its copies
	path    []*Thing    // the records that name it: nested instances, and last itself
}

func (sh *shelf) model(id string) (*model, error) {
	e := sh.find(id)
	if e == nil {
		return nil, sh.missing(id)
	}
	if sh.measureEntry(e); e.err == nil && e.flat == nil {
		f := flattener{shelf: sh, origin: e.origin, paths: map[*Thing][]*Thing{}}
		f.add(e.Object, -1)
		e.flat = &model{f.parts, map[uuid.UUID][]int{}, map[string][]int{}}
		for i, p := range f.parts[1:] {
			e.flat.byName[p.thing.Name()] = append(e.flat.byName[p.thing.Name()], i+1)
			if id := p.path[len(p.path)-1].GUID; id != uuid.Nil {
				e.flat.byGUID[id] = append(e.flat.byGUID[id], i+1)
			}
		}
	}
	return e.flat, e.err
}

// flattener builds one model.
type flattener struct {
	*shelf
	origin string
	parts  []part
	paths  map[*Thing][]*Thing // of the parts of nested instances
}

func (f *flattener) add(t *Thing, parent int) *Thing {
	path, isPart := f.paths[t]
	if !isPart {
		path = []*Thing{t}
		t = f.copyOf(t, parent < 0)
	}
	index := len(f.parts)
	aliases := t.Aliases
	if t.GUID != uuid.Nil {
		aliases = append(slices.Clip(aliases), t.GUID)
	}
	f.parts = append(f.parts, part{thing: t, parent: parent, aliases: aliases, path: path})
	for i, child := range t.Children {
		t.Children[i] = f.add(child, index)
		t.Children[i].Parent = t
	}
	f.parts[index].end = len(f.parts)
	return t
}

// copyOf returns a record expanded, with a list of children that may be changed.
func (f *flattener) copyOf(t *Thing, isRoot bool) *Thing {
	if t.Blueprint != "" {
		if m, err := f.model(t.Blueprint); err == nil {
			copies := m.instantiate(t)
			for i := 1; i < len(copies); i++ {
				if f.paths[copies[i]] = m.parts[i].path; !isRoot {
					f.paths[copies[i]] = slices.Concat([]*Thing{t}, m.parts[i].path)
				}
			}
			return copies[0]
		}
	}
	c := *t
	c.Children, c.Origin = slices.Clone(t.Children), f.origin
	return &c
}

// instantiate returns a copy of each part, in order.
func (m *model) instantiate(instance *Thing) []*Thing {
	things := make([]Thing, len(m.parts))
	copies := make([]*Thing, len(m.parts))
	for i, p := range m.parts {
		base, t := p.thing, &things[i]
		*t = Thing{
			Props: base.Props, Components: base.Components, Flow: base.Flow, Blueprint: base.Blueprint,
			Removed: base.Removed, Pos: base.Pos, Aliases: p.aliases, Origin: base.Origin,
			From: Sources{Base: base, Instance: instance},
		}
		if n := len(base.Children); n > 0 {
			t.Children = make([]*Thing, 0, n)
		}
		if copies[i] = t; i > 0 {
			t.ID, t.GUID = partID(instance.ID, base.ID), partGUID(instance.GUID, base.GUID, i)
			things[p.parent].Add(t)
		}
	}
	root := copies[0]
	root.ID, root.Parent, root.Pos, root.Blueprint = instance.ID, instance.Parent, instance.Pos, instance.Blueprint
	root.override(instance)
	for _, o := range instance.Overrides {
		if i := m.find(o.Part); i > 0 && o.Set != nil {
			copies[i].override(o.Set)
		}
	}
	return copies
}

// override lays what a record sets over what t inherited, sharing what it leaves alone.
func (t *Thing) override(own *Thing) {
	t.From.Own = own
	t.Props = overlay(t.Props, own.Props)
	t.Flow, t.Comments, t.Extra = own.Flow.Or(t.Flow), own.Comments, own.Extra
	t.Children = append(t.Children, own.Children...)
	if own.GUID != uuid.Nil {
		t.GUID, t.KeepGUID = own.GUID, own.KeepGUID
	}
	if len(own.Components) == 0 && len(own.Removed) == 0 {
		return
	}
	t.Components = slices.DeleteFunc(slices.Clone(t.Components), func(c Component) bool { return own.Removes(c.Type) })
	for _, c := range own.Components {
		if inherited := t.Component(c.Type); inherited != nil {
			c.Fields, c.Enabled = overlay(inherited.Fields, c.Fields), c.Enabled.Or(inherited.Enabled)
			if c.Version == 0 {
				c.Version = inherited.Version
			}
			*inherited = c
		} else {
			t.Components = append(t.Components, c)
		}
	}
	t.Removed = slices.DeleteFunc(slices.Concat(t.Removed, own.Removed), func(id string) bool { return t.Component(id) != nil })
}

// overlay returns a record with another's members set on it. Letter case does not tell keys apart.
func overlay(base, own value.Value) value.Value {
	if own.Len() == 0 {
		return base
	}
	if base.Len() == 0 {
		return own
	}
	members := append(make([]value.Member, 0, base.Len()+own.Len()), base.Members()...)
	for _, m := range own.Members() {
		if i := slices.IndexFunc(members, func(old value.Member) bool { return strings.EqualFold(old.Key, m.Key) }); i >= 0 {
			members[i] = m
		} else {
			members = append(members, m)
		}
	}
	return value.Record(members...)
}

// partID returns the ID that a part of a blueprint has in an instance. Its top bit is
// set and the next is clear, so it is never one that NewID gives.
func partID(instance, part ID) ID {
	return ID(scramble(scramble(uint64(instance))^uint64(part))>>2 | 1<<63)
}

func scramble(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

// partGUID derives a part's GUID from its instance's. A part that has none in the blueprint goes by its place.
func partGUID(instance, part uuid.UUID, place int) (id uuid.UUID) {
	if instance == uuid.Nil {
		return id
	}
	if part == uuid.Nil {
		binary.BigEndian.PutUint64(part[8:], uint64(place))
	}
	var h uint64
	for _, half := range [...][]byte{instance[:8], instance[8:], part[:8], part[8:]} {
		h = scramble(h ^ binary.BigEndian.Uint64(half))
	}
	binary.BigEndian.PutUint64(id[:8], h)
	binary.BigEndian.PutUint64(id[8:], scramble(h^binary.BigEndian.Uint64(instance[8:])))
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80 // version 8, the one for GUIDs made in a way of one's own
	return id
}
