package edit

import (
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Things is what the hierarchy, the viewport and the cards read and change: a Document, or in play a Playthrough.
// The Editor builds its commands for a whole selection on it, so nothing above has to ask which it is.
type Things interface {
	// World holds the Things on show. Do not keep them across changes: keep IDs.
	World() *world.World
	Thing(ID) *world.Thing
	IDOf(*world.Thing) ID
	Record(ID) *record.Thing
	Name(ID) string
	Parent(ID) ID
	Children(ID) []ID
	Count() int
	Variables() value.Value

	shows(ID) bool
	cards(ID) []Card
	read(ID, slot) Reading
	copyOf(ID) *record.Thing

	set(ID, slot, value.Value) error
	setVariable(name string, v value.Value) error
	attach(ID, *world.Definition) error
	detach(id ID, component string, how world.Removal) error
	add(arrival) ([]ID, error)
	place(blueprint string, properties value.Value, parent ID) (ID, error)
	move(ids []ID, parent ID, index int) error
	remove([]ID) error
}

// arrival is new records, and where they go.
type arrival struct {
	groups []group
	copied bool   // they are copies, which get GUIDs and names of their own
	links  []link // the refs among the originals
	things []*record.Thing
}

// group is those of an arrival's records that go side by side.
type group struct {
	parent ID  // 0 is the Root
	index  int // among its Children, or Last
	things []*record.Thing
}

func arriving(parent ID, index int, things ...*record.Thing) arrival {
	return arrival{groups: []group{{parent, index, things}}, things: things}
}

// spawnedBits mark the ID of a Thing that exists only in play. The rest is its id in the World.
const spawnedBits ID = 3 << 62

// IsSpawned reports whether an ID is that of a Thing that exists only in play.
func IsSpawned(id ID) bool { return id&spawnedBits == spawnedBits }

// thingOf finds a living Thing in a World that was built from a Document.
func thingOf(w *world.World, d *Document, id ID) *world.Thing {
	var t *world.Thing
	switch {
	case id == d.SceneID():
		return w.Scene()
	case !IsSpawned(id):
		t = w.ByRecord(id)
	case w.Playing():
		t = w.Thing(value.ThingID(id &^ spawnedBits))
	}
	if !t.Alive() {
		return nil
	}
	return t
}

func idOf(t *world.Thing, d *Document) ID {
	switch {
	case t == nil:
		return 0
	case t.IsScene():
		return d.SceneID()
	case t.Record() == 0:
		return spawnedBits | ID(t.ID())
	}
	return t.Record()
}

func idsIn(in Things, things []*world.Thing) []ID {
	ids := make([]ID, 0, len(things))
	for _, t := range things {
		if t.Alive() {
			ids = append(ids, in.IDOf(t))
		}
	}
	return ids
}

// handlesOf returns what tells the ID that a handle to a Thing of World stands for, or 0.
func handlesOf(in Things) func(handle value.Value) ID {
	return func(handle value.Value) ID {
		if t := in.World().Thing(handle.Thing()); t.Alive() {
			return in.IDOf(t)
		}
		return 0
	}
}

func exists(in Things, id ID) bool { return in.shows(id) || in.Record(id) != nil }

func outermost(in Things, ids []ID) []ID {
	set := setOf(ids)
	var kept []ID
	for _, id := range ids {
		above := in.Parent(id)
		for above != 0 && !set[above] {
			above = in.Parent(above)
		}
		if above == 0 && exists(in, id) {
			kept = append(kept, id)
		}
	}
	if len(kept) > 1 {
		slices.SortStableFunc(kept, func(a, b ID) int {
			if x, y := in.Thing(a), in.Thing(b); x != nil && y != nil {
				return world.Compare(x, y)
			}
			return 0
		})
	}
	return slices.Compact(kept)
}

func nameIsUsed(in Things, name string) bool {
	byName, err := ref.Parse(ref.ByName(name))
	return err == nil && in.World().Scene().Find(byName) != nil
}
