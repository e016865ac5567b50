package edit

import (
	"slices"

	"diorama/runtime/diag"
)

// Kind says what a Change is about. Kinds are bits, so they combine with |.
type Kind uint32

// The kinds of change.
const (
	Values      Kind = 1 << iota // properties, fields or comments of Change.Things
	Components                   // which components Change.Things have, their order, or their switches
	Flows                        // the flows of Change.Things
	Names                        // names or tags
	Tree                         // Things came, went or moved
	Settings                     // the scene's name, settings, variables or includes
	Definitions                  // the Registry
	Blueprints                   // the list of blueprints, or what is in one
	Selection
	Stage    // World is another World: play began or ended, or a blueprint was opened or left
	Status   // Path, Modified, or what Undo and Redo would do
	Playback // playing, paused or stopped
	Ticked   // the game moved on or back, so any live value may differ
	Problems // Problems may give another list
	Console  // Logs has changed
	Picking  // the eyedropper was taken up or put down
	Revealed // someone wants Change.Place shown
	Warned   // a command went through, with Change.Warnings

	// Document is every change to what Save writes.
	Document = Values | Components | Flows | Names | Tree | Settings | Definitions | Blueprints
)

// Change is a notice. One is sent after each command, undo and redo, however much it did.
type Change struct {
	Kinds    Kind
	Things   []ID // sorted; for Values, Components, Flows and Names, and for Tree those that came, went or moved
	Place    diag.Place
	Warnings []diag.Diagnostic // they are in the console too
}

// Has reports whether the change is of any of some kinds.
func (c Change) Has(kinds Kind) bool { return c.Kinds&kinds != 0 }

// Touches reports whether any of some Things is among those that changed.
func (c Change) Touches(ids ...ID) bool {
	return slices.ContainsFunc(ids, func(id ID) bool {
		_, found := slices.BinarySearch(c.Things, id)
		return found
	})
}

// hooks is a list of callbacks that may grow and shrink while it is being called.
type hooks[F any] struct{ list []*F }

func (h *hooks[F]) add(f F) (remove func()) {
	h.list = append(slices.Clip(h.list), &f)
	return func() { h.list = slices.DeleteFunc(slices.Clone(h.list), func(other *F) bool { return other == &f }) }
}

// Subscribe calls listen after every change, until cancel is called. A listener may read the
// Editor and issue commands; the notice of those follows when all have heard of this one.
func (e *Editor) Subscribe(listen func(Change)) (cancel func()) { return e.listeners.add(listen) }

// OnFlush registers what a panel does to commit half-typed text. It is called before the selection
// changes, and before saving, playing, stopping, copying, duplicating, undo and redo.
func (e *Editor) OnFlush(commit func()) (cancel func()) { return e.flushers.add(commit) }

// Flush has every panel commit half-typed text. Call it before asking about unsaved work.
func (e *Editor) Flush() {
	if e.flushing || e.depth > 0 {
		return
	}
	e.flushing = true
	defer func() { e.flushing = false }()
	for _, commit := range e.flushers.list {
		(*commit)()
	}
}

// Reveal selects the Thing of a place, if it has one, and asks the panels to show the place.
func (e *Editor) Reveal(place diag.Place) {
	if id := ID(place.Record); id != 0 {
		if n := e.node(id); n != nil && !e.Playing() {
			_ = e.EditBlueprint(n.blueprint) // it exists, since one of its Things does
		}
		e.Select(id)
	}
	e.pending.Place = place
	e.announce(Revealed)
}

// announce sends the pending notice with more kinds in it, unless a command is still under way.
func (e *Editor) announce(kinds Kind) {
	e.pending.Kinds |= kinds
	if e.depth > 0 || e.announcing {
		return
	}
	e.announcing = true
	defer func() { e.announcing = false }()
	for e.settle(); e.pending.Kinds != 0; e.settle() {
		change := e.pending
		e.pending = Change{}
		slices.Sort(change.Things)
		change.Things = slices.Compact(change.Things)
		for _, listen := range e.listeners.list {
			(*listen)(change)
		}
	}
}
