package edit

import (
	"slices"

	"github.com/google/uuid"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Unpack turns instances into plain Things that no longer follow any blueprint.
func (e *Editor) Unpack(ids []ID) error {
	return e.authoring("Unpack "+e.counted(ids), func() error { return e.each("", ids, e.unpack) })
}

func (e *Editor) unpack(id ID) error {
	n := e.node(id)
	switch {
	case n == nil:
		return errGone
	case n.thing.From.Base == nil:
		return e.noInstance(n)
	case n.thing.IsPart():
		_, err := e.movable([]ID{id}, "unpack")
		return err
	}
	return e.keepingOverrides(n.blueprint, func() error {
		n := e.node(id)
		instance := n.own()
		plain, added := e.flatten(n.thing)
		for _, group := range added {
			e.extract(group.things...)
		}
		e.change(instance, func(t *record.Thing) {
			*t = *plain
			t.ID, t.Pos = id, instance.Pos
		})
		e.insert(instance, 0, plain.Children...)
		for _, group := range added {
			if group.parent == plain {
				group.parent = instance
			}
			e.insert(group.parent, Last, group.things...)
		}
		if b, _ := e.scene.Blueprint(n.blueprint); n.blueprint != "" {
			e.identifyParts(b.Object)
		}
		return nil
	})
}

// addition is the children that an instance added to one of its parts, or to itself.
type addition struct {
	parent *record.Thing // the plain copy of that part
	things []*record.Thing
}

// flatten returns plain new records for an expanded instance or part and the parts below it, and apart
// from them the children that the instance added. Refs among the parts follow the copies.
func (e *Editor) flatten(top *record.Thing) (plain *record.Thing, added []addition) {
	copies := map[*record.Thing]*record.Thing{}
	var parts []*record.Thing
	var build func(t *record.Thing) *record.Thing
	build = func(t *record.Thing) *record.Thing {
		c := e.plainCopy(t)
		copies[t], parts = c, append(parts, t)
		own := slices.DeleteFunc(slices.Clone(t.Children), (*record.Thing).IsPart)
		for _, child := range t.Children[:len(t.Children)-len(own)] {
			c.Add(build(child))
		}
		if len(own) > 0 {
			added = append(added, addition{c, own})
		}
		return c
	}
	plain = build(top)
	for _, t := range parts {
		mapValues(copies[t], func(v value.Value) value.Value {
			return mapGUIDs(v, func(guid uuid.UUID) uuid.UUID {
				target := copies[nearestAlias(t, top, guid)]
				if target == nil {
					return guid
				}
				if target.GUID == uuid.Nil {
					target.GUID = uuid.New()
				}
				return target.GUID
			})
		})
	}
	return plain, added
}

func (e *Editor) plainCopy(t *record.Thing) *record.Thing {
	c := &record.Thing{ID: e.scene.NewID(), Props: t.Props, Components: slices.Clone(t.Components), Flow: t.Flow, Comments: t.Comments, Extra: t.Extra}
	if own := t.From.Own; own != nil {
		c.GUID, c.KeepGUID = own.GUID, own.KeepGUID
	}
	cards := e.authoredCards(t)
	c.Removed = slices.DeleteFunc(slices.Clone(t.Removed), func(id string) bool { return len(dependentsIn(cards, id)) == 0 })
	if b, _ := e.scene.Blueprint(t.Blueprint); b == nil {
		c.Blueprint = t.Blueprint // a nested instance of a missing blueprint stays one
	}
	return c
}

// nearestAlias returns the part, at or below top, that a GUID of the blueprint means to a holder.
func nearestAlias(holder, top *record.Thing, guid uuid.UUID) *record.Thing {
	for scope := holder; ; scope = scope.Parent {
		for t := range scope.All {
			if slices.Contains(t.Aliases, guid) {
				return t
			}
		}
		if scope == top {
			return nil
		}
	}
}

// keepingOverrides runs a change that leaves a blueprint's expanded tree as it is but gives its parts
// other names, and renames them in the overrides of its instances. For "" it only runs the change.
func (e *Editor) keepingOverrides(blueprint string, run func() error) error {
	if blueprint == "" {
		return run()
	}
	b, _ := e.scene.Blueprint(blueprint)
	e.identifyParts(b.Object)
	places := e.subtree(b.Object.ID)
	type naming struct {
		set   *record.Thing
		name  []string
		place int
	}
	var namings []naming
	for t := range e.scene.Records {
		if n := e.nodes[t.ID]; len(t.Overrides) > 0 && n != nil && n.blueprint != blueprint {
			for part := range n.thing.All {
				if part.IsPart() && part.From.Own != nil {
					namings = append(namings, naming{part.From.Own, refsIn(e.scene.PartName(part)), placeAmong(places, part)})
				}
			}
		}
	}
	before := e.partNames(blueprint)
	if err := run(); err != nil {
		return err
	}
	after := e.partNames(blueprint)
	for _, a := range namings {
		if a.place <= 0 || len(after) != len(before) || len(a.name) < len(before[a.place]) || slices.Equal(before[a.place], after[a.place]) {
			continue
		}
		name := value.Strings(slices.Concat(a.name[:len(a.name)-len(before[a.place])], after[a.place]))
		if name.Len() == 1 {
			name = name.Item(0)
		}
		e.change(a.set.Parent, func(t *record.Thing) {
			t.Overrides[slices.IndexFunc(t.Overrides, func(o record.Override) bool { return o.Set == a.set })].Part = name
		})
	}
	return nil
}

// placeAmong returns which of a blueprint's Things a part comes from, however indirectly, or -1.
func placeAmong(things []ID, part *record.Thing) int {
	for t := part.From.Base; t != nil; t = t.From.Base {
		if i := slices.Index(things, t.ID); i >= 0 && (t.Origin == "" || t.From.Base != nil) {
			return i
		}
	}
	return -1
}

// partNames returns what overrides call each Thing of a blueprint, in document order.
func (e *Editor) partNames(blueprint string) (names [][]string) {
	instance, _ := e.scene.Expand(&record.Thing{Blueprint: blueprint})
	for part := range instance.All {
		names = append(names, refsIn(e.scene.PartName(part)))
	}
	return names
}

func refsIn(name value.Value) []string {
	if name.Kind() == value.KindString {
		return []string{name.Str()}
	}
	return name.Strings()
}
