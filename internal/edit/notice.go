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
	Settings                     // the name, settings, variables or includes of the scene or the project
	Definitions                  // the Registry
	Blueprints                   // the list of blueprints, or what is in one
	Selection
	Shown    // World is another World: play began or ended, or a scene or a blueprint was opened or left
	Files    // the tabs, or which files the project has
	Status   // Path, Modified, or what Undo and Redo would do
	Playback // playing, paused or stopped
	Ticked   // the game moved on or back, so any live value may differ
	Problems // Problems may give another list
	Console  // Logs has changed
	Picking  // the eyedropper was taken up or put down
	Revealed // someone wants Change.Place shown
	Warned   // a command went through, with Change.Warnings

	// Edited is every change to what Save writes.
	Edited = Values | Components | Flows | Names | Tree | Settings | Definitions | Blueprints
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

// notices gathers what has changed, and tells the panels once the command is over.
type notices struct {
	pending  Change
	pruneDue bool // Things may have gone that are selected
	held     int  // how many commands are under way, one inside another
	// settle brings all that derives from the documents up to date, before anyone hears of a change.
	settle func()

	listeners            hooks[func(Change)]
	flushers             hooks[func()]
	announcing, flushing bool
}

// Subscribe calls listen after every change, until cancel is called. A listener may read the
// Editor and issue commands; the notice of those follows when all have heard of this one.
func (n *notices) Subscribe(listen func(Change)) (cancel func()) { return n.listeners.add(listen) }

// OnFlush registers what a panel does to commit half-typed text. It is called before the selection
// changes, and before saving, playing, stopping, copying, duplicating, undo and redo.
func (n *notices) OnFlush(commit func()) (cancel func()) { return n.flushers.add(commit) }

// Flush has every panel commit half-typed text. Call it before asking about unsaved work.
func (n *notices) Flush() {
	if n.flushing || n.held > 0 {
		return
	}
	n.flushing = true
	defer func() { n.flushing = false }()
	for _, commit := range n.flushers.list {
		(*commit)()
	}
}

// note adds to the pending notice.
func (n *notices) note(kinds Kind, things ...ID) {
	n.pending.Kinds |= kinds
	n.pending.Things = append(n.pending.Things, things...)
}

// announce sends the pending notice with more kinds in it, unless a command is still under way.
func (n *notices) announce(kinds Kind) {
	n.note(kinds)
	if n.held > 0 || n.announcing {
		return
	}
	n.announcing = true
	defer func() { n.announcing = false }()
	for n.settle(); n.pending.Kinds != 0; n.settle() {
		change := n.pending
		n.pending = Change{}
		slices.Sort(change.Things)
		change.Things = slices.Compact(change.Things)
		for _, listen := range n.listeners.list {
			(*listen)(change)
		}
	}
}
