package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// Last is the index that puts Things after all of a parent's children.
const Last = -1

var errPlaying = errors.New("stop the game first: this changes the scene, not the game")

// authoring is Do for commands that make no sense in play.
func (e *Editor) authoring(label string, run func() error) error {
	if e.Playing() {
		return errPlaying
	}
	return e.Do(label, run)
}

// Add makes a Thing from a record such as a scene file holds, last under a parent (0 is the Root),
// and selects it. An absent record gives an empty Thing. One with an error in it is refused. In play it goes to the game.
func (e *Editor) Add(written value.Value, parent ID) (id ID, err error) {
	if !written.IsNil() && written.Kind() != value.KindRecord {
		return 0, fmt.Errorf("a Thing is a record, such as {name: \"hero\"}, not %s", written)
	}
	err = e.Do("Add Thing", func() error {
		t, err := e.readThing(written)
		if err != nil {
			return err
		}
		if e.Playing() {
			ids, err := e.addLive([]*record.Thing{t}, []ID{parent}, false)
			id = cmp.Or(ids...)
			return err
		}
		e.remintTaken(t)
		if err := e.place(parent, Last, t); err != nil {
			return err
		}
		id = t.ID
		e.setSelection([]ID{id})
		return nil
	})
	if err != nil {
		return 0, err
	}
	return id, nil
}

func (e *Editor) readThing(written value.Value) (*record.Thing, error) {
	if written.IsNil() {
		return e.scene.NewThing(), nil
	}
	written, err := e.prepared(written, 0)
	if err != nil {
		return nil, err
	}
	t, problems := scene.ReadThing(e.scene, written, e.registry)
	if i := slices.IndexFunc(problems, isError); i >= 0 {
		d := problems[i]
		d.Message = strings.TrimSuffix(d.Message, dataIsKept) // it is not: the Thing is refused
		return nil, d
	}
	return t, nil
}

func isError(d diag.Diagnostic) bool { return d.Severity == diag.Error }

// place puts records under a Thing, at an index among all of its children, parts too.
func (e *Editor) place(parent ID, index int, things ...*record.Thing) error {
	if parent == 0 {
		parent = e.Root()
	}
	own, err := e.ownRecord(parent)
	if err != nil {
		return err
	}
	n := e.node(parent)
	if index >= 0 {
		index = max(0, index-(len(n.thing.Children)-len(own.Children)))
	}
	if err := e.checkRoom(n, things); err != nil {
		return err
	}
	e.insert(own, index, things...)
	if n.blueprint == "" {
		return nil
	}
	b, _ := e.scene.Blueprint(n.blueprint)
	e.identifyParts(b.Object)
	return e.checkBlueprints(b)
}

// checkRoom refuses Things that would take the scene past its limits, before anything is built.
func (e *Editor) checkRoom(parent *node, things []*record.Thing) error {
	trial := e.emptyStage()
	at := trial.Root
	for above := parent.parent; above != nil; above = above.parent {
		at.Add(&record.Thing{})
		at = at.Children[0]
	}
	at.Children = things
	count, err := trial.Count()
	if err == nil && parent.blueprint == "" && e.inScene-1+count-parent.depth() > record.MaxThings {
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
func (e *Editor) movable(ids []ID, verb string) ([]*record.Thing, error) {
	if slices.ContainsFunc(ids, func(id ID) bool { return e.node(id) == nil }) {
		return nil, errGone
	}
	var things []*record.Thing
	for _, id := range e.Outermost(ids) {
		switch n := e.node(id); {
		case n.thing.IsPart():
			d := diag.Errorf(diag.Place{}, "cannot %s %s: it is a part of blueprint %s", verb, e.describe(n), n.thing.From.Instance.Blueprint)
			d.Hint = "edit the blueprint, or unpack this instance"
			return nil, d
		case n.parent == nil && n.blueprint != "":
			return nil, fmt.Errorf("cannot %s %s: it is the blueprint itself", verb, e.describe(n))
		case n.parent == nil:
			return nil, fmt.Errorf("cannot %s the scene", verb)
		default:
			things = append(things, n.own())
		}
	}
	return things, nil
}

// takeOut extracts records, and drops the overrides that were there only to hold them.
func (e *Editor) takeOut(things []*record.Thing) {
	parents := parentsOf(things)
	e.extract(things...)
	for _, parent := range parents {
		e.dropIfEmpty(parent)
	}
}

// Remove deletes Things with all that is below them, and warns of what referred to them.
// In play it destroys them in the game.
func (e *Editor) Remove(ids []ID) error {
	if e.Playing() {
		return e.each("Destroy", e.Outermost(ids), e.destroyLive)
	}
	return e.Do("Delete "+e.counted(ids), func() error { return e.remove(ids) })
}

func (e *Editor) remove(ids []ID) error {
	things, err := e.movable(ids, "delete")
	if err != nil {
		return err
	}
	e.warnOfUses(idsOf(things))
	e.takeOut(things)
	e.setSelection(e.selection)
	return nil
}

// Move puts Things under a parent (0 is the Root), before the child that is now at an index of its Children,
// or Last. It serves to reorder too. They keep their position in the world, and their turn and size.
// In play they go last under another parent, in the game.
func (e *Editor) Move(ids []ID, parent ID, index int) error {
	if parent == 0 {
		parent = e.Root()
	}
	if e.Playing() {
		return e.moveLive(ids, parent)
	}
	return e.Do("Move "+e.counted(ids), func() error {
		things, err := e.movable(ids, "move")
		if err != nil {
			return err
		}
		poses, err := e.posesUnder(things, e.node(parent))
		if err != nil {
			return err
		}
		siblings, moving := e.Children(parent), setOf(idsOf(things))
		if index < 0 || index > len(siblings) {
			index = len(siblings)
		}
		index = len(slices.DeleteFunc(slices.Clone(siblings[:index]), func(id ID) bool { return moving[id] }))
		if end := index + len(things); end <= len(siblings) && slices.Equal(siblings[index:end], idsOf(things)) {
			return nil
		}
		return e.keepingRefs(idsOf(things), func() error {
			e.takeOut(things)
			if err := e.place(parent, index, things...); err != nil {
				return err
			}
			return e.setPoses(poses)
		})
	})
}
