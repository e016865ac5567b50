package edit

import (
	"slices"

	"github.com/google/uuid"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Unpack turns instances into plain Things that no longer follow any blueprint.
func (bs *BlueprintSet) Unpack(ids []ID) error {
	return bs.doc.history.each("Unpack "+counted(bs.doc, ids), ids, bs.unpack)
}

func (bs *BlueprintSet) unpack(id ID) error {
	n := bs.doc.node(id)
	switch {
	case n == nil:
		return errGone
	case n.thing.From.Base == nil:
		return bs.noInstance(n)
	case n.thing.IsPart():
		_, err := bs.doc.movable([]ID{id}, "unpack")
		return err
	}
	return bs.keepingOverrides(n.blueprint, func() error {
		n := bs.doc.node(id)
		instance := n.own()
		plain, added := bs.flatten(n.thing)
		for _, group := range added {
			bs.doc.extract(group.things...)
		}
		bs.doc.change(instance, func(t *record.Thing) {
			*t = *plain
			t.ID, t.Pos = id, instance.Pos
		})
		bs.doc.insert(instance, 0, plain.Children...)
		for _, group := range added {
			if group.parent == plain {
				group.parent = instance
			}
			bs.doc.insert(group.parent, Last, group.things...)
		}
		if b, _ := bs.doc.scene.Blueprint(n.blueprint); n.blueprint != "" {
			bs.identifyParts(b.Object)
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
func (bs *BlueprintSet) flatten(top *record.Thing) (plain *record.Thing, added []addition) {
	copies := map[*record.Thing]*record.Thing{}
	var parts []*record.Thing
	var build func(t *record.Thing) *record.Thing
	build = func(t *record.Thing) *record.Thing {
		c := bs.plainCopy(t)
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

func (bs *BlueprintSet) plainCopy(t *record.Thing) *record.Thing {
	c := &record.Thing{ID: bs.doc.scene.NewID(), Props: t.Props, Components: slices.Clone(t.Components), Flow: t.Flow, Comments: t.Comments, Extra: t.Extra}
	if own := t.From.Own; own != nil {
		c.GUID, c.KeepGUID = own.GUID, own.KeepGUID
	}
	cards := bs.doc.authoredCards(t)
	c.Removed = slices.DeleteFunc(slices.Clone(t.Removed), func(id string) bool { return len(dependentsIn(cards, id)) == 0 })
	if b, _ := bs.doc.scene.Blueprint(t.Blueprint); b == nil {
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
// other names, and renames them in the overrides of its instances, in every scene. For "" it only runs the change.
func (bs *BlueprintSet) keepingOverrides(blueprint string, run func() error) error {
	if blueprint == "" {
		return run()
	}
	users, err := bs.doc.project.includers(bs.doc)
	if err != nil {
		return err
	}
	b, _ := bs.doc.scene.Blueprint(blueprint)
	bs.identifyParts(b.Object)
	places := bs.doc.index.subtree(b.Object.ID)
	type naming struct {
		doc   *Document
		set   *record.Thing
		name  []string
		place int
	}
	var namings []naming
	for _, d := range users {
		for t := range d.scene.Records {
			if n := d.node(t.ID); len(t.Overrides) > 0 && n != nil && n.blueprint != blueprint {
				for part := range n.thing.All {
					if part.IsPart() && part.From.Own != nil {
						namings = append(namings, naming{d, part.From.Own, refsIn(d.scene.PartName(part)), placeAmong(places, part)})
					}
				}
			}
		}
	}
	before := bs.partNames(blueprint)
	if err := run(); err != nil {
		return err
	}
	after := bs.partNames(blueprint)
	for _, a := range namings {
		if a.place <= 0 || len(after) != len(before) || len(a.name) < len(before[a.place]) || slices.Equal(before[a.place], after[a.place]) {
			continue
		}
		name := value.Strings(slices.Concat(a.name[:len(a.name)-len(before[a.place])], after[a.place]))
		if name.Len() == 1 {
			name = name.Item(0)
		}
		a.doc.change(a.set.Parent, func(t *record.Thing) {
			t.Overrides[slices.IndexFunc(t.Overrides, func(o record.Override) bool { return o.Set == a.set })].Part = name
		})
	}
	return nil
}

// placeAmong returns which of a blueprint's Things a part comes from, however indirectly, or -1.
func placeAmong(things []ID, part *record.Thing) int {
	for t := part.From.Base; t != nil; t = t.From.Base {
		if i := slices.Index(things, t.ID); i >= 0 {
			return i
		}
	}
	return -1
}

// partNames returns what overrides call each Thing of a blueprint, in document order.
func (bs *BlueprintSet) partNames(blueprint string) (names [][]string) {
	instance, _ := bs.doc.scene.Expand(&record.Thing{Blueprint: blueprint})
	for part := range instance.All {
		names = append(names, refsIn(bs.doc.scene.PartName(part)))
	}
	return names
}

func refsIn(name value.Value) []string {
	if name.Kind() == value.KindString {
		return []string{name.Str()}
	}
	return name.Strings()
}
