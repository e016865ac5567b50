package edit

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

func (d *Document) readThing(written value.Value) (*record.Thing, error) {
	if written.IsNil() {
		return d.scene.NewThing(), nil
	}
	written, err := d.prepared(written, 0)
	if err != nil {
		return nil, err
	}
	t, problems := scene.ReadThing(d.scene, written, d.registry)
	if i := slices.IndexFunc(problems, isError); i >= 0 {
		problems[i].Message = strings.TrimSuffix(problems[i].Message, dataIsKept) // it is not: the Thing is refused
		return nil, problems[i]
	}
	return t, nil
}

func isError(d diag.Diagnostic) bool { return d.Severity == diag.Error }

// putUnder puts records under a Thing, at an index among all of its children, parts too.
func (d *Document) putUnder(parent ID, index int, things ...*record.Thing) error {
	if parent == 0 {
		parent = d.Root()
	}
	own, err := d.ownRecord(parent)
	if err != nil {
		return err
	}
	n := d.node(parent)
	if index >= 0 {
		index = max(0, index-(len(n.thing.Children)-len(own.Children)))
	}
	if err := d.checkRoom(n, things); err != nil {
		return err
	}
	d.insert(own, index, things...)
	if n.blueprint == "" {
		return nil
	}
	b, _ := d.scene.Blueprint(n.blueprint)
	d.Blueprints.identifyParts(b.Object)
	return d.Blueprints.check(b)
}

// checkRoom refuses Things that would take the scene past its limits, before anything is built.
func (d *Document) checkRoom(parent *node, things []*record.Thing) error {
	trial := d.withoutThings()
	at := trial.Root
	for above := parent.parent; above != nil; above = above.parent {
		at.Add(&record.Thing{})
		at = at.Children[0]
	}
	at.Children = things
	count, err := trial.Count()
	if err == nil && parent.blueprint == "" && d.index.inScene-1+count-parent.depth() > record.MaxThings {
		return fmt.Errorf("the scene would have more than %d Things, which is the limit", record.MaxThings)
	}
	return err
}

func (n *node) depth() (depth int) {
	for ; n.parent != nil; n = n.parent {
		depth++
	}
	return depth
}

// movable returns the records of the outermost of some Things, which must be free to leave their places.
func (d *Document) movable(ids []ID, verb string) ([]*record.Thing, error) {
	if slices.ContainsFunc(ids, func(id ID) bool { return d.node(id) == nil }) {
		return nil, errGone
	}
	var things []*record.Thing
	for _, id := range outermost(d, ids) {
		switch n := d.node(id); {
		case n.thing.IsPart():
			err := diag.Errorf(diag.Place{}, "cannot %s %s: it is a part of blueprint %s", verb, d.describe(n), n.thing.From.Instance.Blueprint)
			err.Hint = "edit the blueprint, or unpack this instance"
			return nil, err
		case n.parent == nil && n.blueprint != "":
			return nil, fmt.Errorf("cannot %s %s: it is the blueprint itself", verb, d.describe(n))
		case n.parent == nil:
			return nil, fmt.Errorf("cannot %s the scene", verb)
		default:
			things = append(things, n.own())
		}
	}
	return things, nil
}

// takeOut extracts records, and drops the overrides that were there only to hold them.
func (d *Document) takeOut(things []*record.Thing) {
	parents := parentsOf(things)
	d.extract(things...)
	for _, parent := range parents {
		d.dropIfEmpty(parent)
	}
}

// remove warns of what referred to the Things.
func (d *Document) remove(ids []ID) error {
	things, err := d.movable(ids, "delete")
	if err != nil {
		return err
	}
	d.refs.warnOfUses(idsOf(things))
	d.takeOut(things)
	return nil
}

func (d *Document) move(ids []ID, parent ID, index int) error {
	things, err := d.movable(ids, "move")
	if err != nil {
		return err
	}
	poses, err := d.posesUnder(things, d.node(parent))
	if err != nil {
		return err
	}
	siblings, moving := d.Children(parent), setOf(idsOf(things))
	if index < 0 || index > len(siblings) {
		index = len(siblings)
	}
	index = len(slices.DeleteFunc(slices.Clone(siblings[:index]), func(id ID) bool { return moving[id] }))
	if end := index + len(things); end <= len(siblings) && slices.Equal(siblings[index:end], idsOf(things)) {
		return nil
	}
	return d.keepingRefs(idsOf(things), func() error {
		d.takeOut(things)
		if err := d.putUnder(parent, index, things...); err != nil {
			return err
		}
		return d.setPoses(poses)
	})
}

func (d *Document) add(a arrival) ([]ID, error) {
	if a.copied {
		d.tellApart(a.things)
	} else {
		d.remintTaken(a.things[0])
	}
	for _, g := range a.groups {
		if err := d.putUnder(g.parent, g.index, g.things...); err != nil {
			return nil, err
		}
	}
	return idsOf(a.things), d.refs.followCopies(idsOf(a.things), a.links)
}

// tellApart gives copies GUIDs and names of their own.
func (d *Document) tellApart(copies []*record.Thing) {
	fresh, given := freshGUIDs(copies...), map[string]bool{}
	for _, t := range copies {
		replaceGUIDs(t, fresh)
		if name := t.Name(); name != "" {
			name = freeName(name, func(name string) bool { return given[name] || nameIsUsed(d, name) })
			t.Props, given[name] = t.Props.With("name", value.Str(name)), true
		}
	}
}

// copyOf returns new records for a Thing, with its GUIDs. A part of an instance gives a plain Thing.
func (d *Document) copyOf(id ID) *record.Thing {
	n := d.node(id)
	if !n.thing.IsPart() {
		return d.clone(n.own(), nil)
	}
	plain, added := d.Blueprints.flatten(n.thing)
	for _, group := range added {
		for _, t := range group.things {
			group.parent.Add(d.clone(t, nil))
		}
	}
	return plain
}

func (d *Document) place(blueprint string, properties value.Value, parent ID) (ID, error) {
	isField := func(m value.Member) bool {
		return strings.Contains(m.Key, ".") || d.registry.Get(m.Key) != nil && m.Value.Kind() == value.KindRecord
	}
	written := value.Record(slices.DeleteFunc(slices.Clone(properties.Members()), isField)...)
	t, err := d.readThing(written.WithAt([]string{"blueprint"}, value.Str(blueprint)))
	if err == nil {
		_, err = d.add(arriving(parent, Last, t))
	}
	if err != nil {
		return 0, err
	}
	for _, m := range properties.Members() {
		if !isField(m) {
			continue
		}
		if err := d.setPlaced(t.ID, m); err != nil {
			return 0, err
		}
	}
	return t.ID, nil
}

// setPlaced sets "health.hp", or a record of fields under "health".
func (d *Document) setPlaced(id ID, m value.Member) error {
	if strings.Contains(m.Key, ".") {
		s, err := d.parsePath(m.Key)
		if err != nil {
			return err
		}
		return d.set(id, s, m.Value)
	}
	def, err := attachable(d.registry, m.Key, m.Value)
	if err != nil {
		return err
	}
	return setFields(d, d, id, def, m.Value)
}
