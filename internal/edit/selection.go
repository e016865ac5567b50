package edit

import "slices"

// Selection returns the selected Things in the order they were picked. Callers must not change the slice.
func (e *Editor) Selection() []ID { return e.selection }

// Selected reports whether a Thing is selected.
func (e *Editor) Selected(id ID) bool {
	if e.selected == nil {
		e.selected = setOf(e.selection)
	}
	return e.selected[id]
}

// Targets returns what the inspector shows: the selection, or with none, the Root.
func (e *Editor) Targets() []ID {
	if len(e.selection) == 0 {
		return []ID{e.Root()}
	}
	return e.selection
}

// Select replaces the selection. With no Things, it clears it. The scene itself is never selected.
func (e *Editor) Select(ids ...ID) {
	if slices.Equal(ids, e.selection) {
		e.setSelection(ids)
		return
	}
	e.Flush()
	if e.depth == 0 {
		e.endMerging()
	}
	e.setSelection(ids)
	e.announce(0)
}

// Toggle adds a Thing to the selection, or takes it out.
func (e *Editor) Toggle(id ID) {
	if e.Selected(id) {
		e.Select(slices.DeleteFunc(slices.Clone(e.selection), func(other ID) bool { return other == id })...)
	} else {
		e.Select(append(slices.Clip(e.selection), id)...)
	}
}

// SelectAll selects the Things at the top of the hierarchy, and so all that moves with them.
func (e *Editor) SelectAll() { e.Select(e.Top()...) }

func (e *Editor) setSelection(ids []ID) {
	if e.Playing() {
		e.session.wanted = slices.Clone(ids)
	}
	e.showSelected(ids)
}

// prune drops from the selection the Things that are no longer on show.
func (e *Editor) prune() {
	if e.pruneDue = false; e.Playing() {
		e.showSelected(e.session.wanted)
	} else {
		e.showSelected(e.selection)
	}
}

func (e *Editor) showSelected(ids []ID) {
	kept, set := make([]ID, 0, len(ids)), make(map[ID]bool, len(ids))
	for _, id := range ids {
		if !set[id] && id != e.scene.Root.ID && e.onStage(id) {
			kept, set[id] = append(kept, id), true
		}
	}
	if !slices.Equal(kept, e.selection) {
		e.selection, e.selected = kept, set
		e.pending.Kinds |= Selection
	}
}

// Pick takes up the eyedropper: the next Choose calls picked instead of selecting.
// Pick(nil) puts it down.
func (e *Editor) Pick(picked func(ID)) {
	e.picked = picked
	e.announce(Picking)
}

// IsPicking reports whether the eyedropper is up.
func (e *Editor) IsPicking() bool { return e.picked != nil }

// Choose is for a click on a Thing, or on nothing (0). If the eyedropper is up, it takes
// the click and Choose returns true; otherwise the caller goes on to select.
func (e *Editor) Choose(id ID) bool {
	picked := e.picked
	if picked == nil {
		return false
	}
	if e.Pick(nil); id != 0 {
		picked(id)
	}
	return true
}
