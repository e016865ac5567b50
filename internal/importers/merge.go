package importers

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// merger applies to a scene the changes between two imports of its map: base, and next. Things are matched by GUID.
// Where the scene and the map have both changed one value, the scene's stays.
type merger struct {
	scene   *record.Scene
	tileMap *world.Definition
	warn    func(format string, args ...any)

	base, next, own map[uuid.UUID]*record.Thing // each scene's Things; its root is at uuid.Nil
	place           map[*record.Thing]int       // of the Things of base and next, among their siblings
}

func (m *merger) index(s *record.Scene) map[uuid.UUID]*record.Thing {
	things := map[uuid.UUID]*record.Thing{}
	for t := range s.Root.All {
		if t.GUID != uuid.Nil || t == s.Root {
			things[t.GUID] = t
		}
		for i, child := range t.Children {
			m.place[child] = i
		}
	}
	return things
}

func (m *merger) merge(base, next *record.Scene) {
	s := m.scene
	m.place = map[*record.Thing]int{}
	m.base, m.next, m.own = m.index(base), m.index(next), m.index(s)
	if s.Name == base.Name {
		s.Name = next.Name
	}
	s.Settings = m.value(base.Settings, s.Settings, next.Settings, "the scene's settings")
	definitions := m.items(value.List(base.Definitions...), value.List(s.Definitions...), value.List(next.Definitions...), "id", "the scene's components")
	m.things(next.Root)
	m.prune(s.Root)
	s.Definitions = stillUsed(s, definitions.Items(), slices.Concat(next.Definitions, s.Definitions))
}

// stillUsed adds to some definitions those of the others that a Thing has.
func stillUsed(s *record.Scene, kept, others []value.Value) []value.Value {
	lacking := map[string]bool{}
	for t := range s.Records {
		for _, c := range t.Components {
			lacking[c.Type] = true
		}
	}
	var all []value.Value
	for i, def := range slices.Concat(kept, others) {
		if id := def.Get("id").Str(); i < len(kept) || lacking[id] {
			all, lacking[id] = append(all, def), false
		}
	}
	return all
}

// things brings the scene's counterpart of one of next's Things up to date, and then all below it.
func (m *merger) things(next *record.Thing) {
	own := m.own[next.GUID] // nil if it was deleted in the scene
	if own != nil {
		m.record(cmp.Or(m.base[next.GUID], &record.Thing{}), own, next)
		m.children(own, next)
	}
	for _, child := range next.Children {
		m.things(child)
	}
}

// children gives a Thing those that are new under its counterpart, or have moved there, each after the sibling that it follows in the map.
func (m *merger) children(own, next *record.Thing) {
	m.reorder(own, next)
	after, last := map[*record.Thing][]*record.Thing{}, (*record.Thing)(nil)
	for _, child := range next.Children {
		t, was := m.own[child.GUID], m.base[child.GUID]
		switch {
		case t == nil && was == nil:
			t = m.scene.NewThing()
			t.GUID, t.KeepGUID, m.own[child.GUID] = child.GUID, true, t
		case t != nil && t.Parent == own:
			last = t
			continue
		case t != nil && was != nil && t.Parent == m.own[was.Parent.GUID] && !isWithin(own, t):
			t.Parent.Children = slices.DeleteFunc(t.Parent.Children, func(other *record.Thing) bool { return other == t })
		default:
			continue
		}
		t.Parent, after[last] = own, append(after[last], t)
	}
	children := after[nil]
	for _, t := range own.Children {
		children = append(append(children, t), after[t]...)
	}
	own.Children = children
}

func isWithin(t, outer *record.Thing) bool {
	for t != nil && t != outer {
		t = t.Parent
	}
	return t != nil
}

// reorder puts the map's Things among some children in the map's order, unless they have been reordered in the scene.
func (m *merger) reorder(own, next *record.Thing) {
	var slots []int
	var things []*record.Thing
	for i, t := range own.Children {
		if was, now := m.base[t.GUID], m.next[t.GUID]; t.GUID != uuid.Nil && was != nil && now != nil && now.Parent == next && was.Parent.GUID == next.GUID {
			slots, things = append(slots, i), append(things, t)
		}
	}
	orderIn := func(scene map[uuid.UUID]*record.Thing) func(a, b *record.Thing) int {
		return func(a, b *record.Thing) int { return m.place[scene[a.GUID]] - m.place[scene[b.GUID]] }
	}
	if slices.IsSortedFunc(things, orderIn(m.base)) {
		slices.SortFunc(things, orderIn(m.next))
		for i, t := range things {
			own.Children[slots[i]] = t
		}
	}
}

// prune removes what has left the map. What was changed in the scene stays, and so does a bare parent for it.
func (m *merger) prune(parent *record.Thing) {
	parent.Children = slices.DeleteFunc(parent.Children, func(t *record.Thing) bool {
		m.prune(t)
		switch was := m.base[t.GUID]; {
		case t.GUID == uuid.Nil || was == nil || m.next[t.GUID] != nil:
		case !sameRecord(was, t):
			m.warn("%s is no longer in the map, but it was changed in the scene, so it stays", describe(t))
		case len(t.Children) > 0:
			t.Components = nil
		default:
			return true
		}
		return false
	})
}

func sameRecord(a, b *record.Thing) bool {
	return a.Blueprint == b.Blueprint && b.Flow.Len()+b.Comments.Len()+b.Extra.Len()+len(b.Overrides)+len(b.Removed) == 0 &&
		same(a.Props, b.Props) && slices.EqualFunc(a.Components, b.Components, sameComponent)
}

func sameComponent(a, b record.Component) bool {
	return a.Type == b.Type && same(a.Fields, b.Fields) && a.Enabled.Equal(b.Enabled)
}

func describe(t *record.Thing) string {
	if t.Parent == nil {
		return "the scene"
	}
	if t.Name() == "" {
		return "a Thing in " + describe(t.Parent)
	}
	return strconv.Quote(t.Name())
}

// record merges all that a Thing sets.
func (m *merger) record(base, own, next *record.Thing) {
	if own.Blueprint == base.Blueprint {
		own.Blueprint = next.Blueprint
	}
	name := describe(own)
	own.Props = m.value(base.Props, own.Props, next.Props, name)
	var components []record.Component
	for _, c := range own.Components {
		was, now := base.Component(c.Type), next.Component(c.Type)
		if was != nil && now == nil && sameComponent(*was, c) {
			continue
		}
		if now != nil {
			c.Fields = m.fields(c.Type, cmp.Or(was, &record.Component{}).Fields, c.Fields, now.Fields, name)
		}
		components = append(components, c)
	}
	for _, c := range next.Components {
		if own.Component(c.Type) == nil && base.Component(c.Type) == nil {
			components = append(components, c)
		}
	}
	own.Components = components
}
