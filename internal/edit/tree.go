package edit

import (
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/world"
)

// Root returns the Thing that new ones go under: the scene, or the object of the blueprint that is open.
func (e *Editor) Root() ID {
	if b, _ := e.scene.Blueprint(e.blueprint); e.blueprint != "" && b != nil {
		return b.Object.ID
	}
	return e.scene.Root.ID
}

// SceneID returns the ID of the scene as a Thing, which holds its own components and flow.
func (e *Editor) SceneID() ID { return e.scene.Root.ID }

// Top returns the Things at the top of the hierarchy: the scene's, or the object of the blueprint that is open.
func (e *Editor) Top() []ID {
	if e.blueprint != "" {
		return []ID{e.Root()}
	}
	return e.Children(e.Root())
}

// Children returns the Things below one, with the parts of an instance, and in play those that were spawned.
func (e *Editor) Children(id ID) []ID {
	if t := e.playing(id); t != nil {
		return e.IDsOf(t.Children())
	}
	var children []*record.Thing
	if n := e.node(id); n != nil {
		children = n.thing.Children
	}
	return idsOf(children)
}

// Parent returns the Thing above one. It is 0 for the scene, for a blueprint's object and for what is gone.
func (e *Editor) Parent(id ID) ID {
	if t := e.playing(id); t != nil {
		return e.IDOf(t.Parent())
	}
	if n := e.node(id); n != nil && n.parent != nil {
		return n.parent.thing.ID
	}
	return 0
}

// Name returns a Thing's name, which may be "".
func (e *Editor) Name(id ID) string {
	if t := e.playing(id); t != nil {
		return t.Name()
	}
	if n := e.node(id); n != nil {
		return n.thing.Name()
	}
	return ""
}

// Exists reports whether a Thing is in the document, or is alive in the game.
func (e *Editor) Exists(id ID) bool { return e.node(id) != nil || e.playing(id) != nil }

// Count returns how many Things the scene has with blueprints expanded, or in play, the game.
func (e *Editor) Count() int {
	if e.Playing() {
		return e.World().Count()
	}
	e.followBlueprints()
	return e.inScene - 1
}

// Record returns a Thing of the document with its blueprint applied, or nil. IsPart tells a part of an instance.
// For a Thing that was spawned it is its counterpart in the blueprint. Callers must not change it, nor keep it.
func (e *Editor) Record(id ID) *record.Thing {
	if n := e.node(id); n != nil {
		return n.thing
	}
	return e.spawnedRecord(id)
}

// playing returns the Thing in the game, or nil outside play.
func (e *Editor) playing(id ID) *world.Thing {
	if !e.Playing() {
		return nil
	}
	return e.Thing(id)
}

// Find returns the nearest match of a ref as a holder sees it (0 is the Root), or 0.
func (e *Editor) Find(holder ID, selector string) (ID, error) {
	from, s, err := e.searchFrom(holder, selector)
	if err != nil {
		return 0, err
	}
	return e.IDOf(from.Find(s)), nil
}

// FindAll returns every match of a selector as a holder sees it (0 is the Root), in document order.
func (e *Editor) FindAll(holder ID, selector string) ([]ID, error) {
	from, s, err := e.searchFrom(holder, selector)
	if err != nil {
		return nil, err
	}
	return e.IDsOf(from.FindAll(s, nil)), nil
}

func (e *Editor) searchFrom(holder ID, selector string) (*world.Thing, *ref.Selector, error) {
	from := e.Thing(holder)
	if from == nil {
		from = e.World().Scene()
	}
	s, err := from.World().Selector(selector)
	return from, s, err
}

// Outermost returns those of some Things that are below none of the others, in document order.
// They are the ones that a drag should move.
func (e *Editor) Outermost(ids []ID) []ID {
	set := setOf(ids)
	var kept []ID
	for _, id := range ids {
		above := e.Parent(id)
		for above != 0 && !set[above] {
			above = e.Parent(above)
		}
		if above == 0 && e.Exists(id) {
			kept = append(kept, id)
		}
	}
	if len(kept) > 1 {
		slices.SortStableFunc(kept, func(a, b ID) int {
			if x, y := e.Thing(a), e.Thing(b); x != nil && y != nil {
				return world.Compare(x, y)
			}
			return 0
		})
	}
	return slices.Compact(kept)
}
