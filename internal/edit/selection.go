package edit

import "slices"

// selection is the Things that are selected, and the eyedropper.
type selection struct {
	editor *Editor
	ids    []ID
	has    map[ID]bool
	// wanted is ids with the Things that have left the game, which a rewind or Stop may bring back.
	wanted []ID
	picked func(ID)
}

// Selection returns the selected Things in the order they were picked. Callers must not change the slice.
func (s *selection) Selection() []ID { return s.ids }

// Selected reports whether a Thing is selected.
func (s *selection) Selected(id ID) bool { return s.has[id] }

// Targets returns what the inspector shows: the selection, or with none, the Root.
func (s *selection) Targets() []ID {
	if len(s.ids) == 0 {
		return []ID{s.editor.Doc.Root()}
	}
	return s.ids
}

// Select replaces the selection. With no Things, it clears it. The scene itself is never selected.
func (s *selection) Select(ids ...ID) {
	if slices.Equal(ids, s.ids) {
		s.setSelection(ids)
		return
	}
	e := s.editor
	if e.Flush(); e.held == 0 {
		e.endMerging()
	}
	s.setSelection(ids)
	e.announce(0)
}

// Toggle adds a Thing to the selection, or takes it out.
func (s *selection) Toggle(id ID) {
	if s.Selected(id) {
		s.Select(slices.DeleteFunc(slices.Clone(s.ids), func(other ID) bool { return other == id })...)
	} else {
		s.Select(append(slices.Clip(s.ids), id)...)
	}
}

// SelectAll selects the Things at the top of the hierarchy, and so all that moves with them.
func (s *selection) SelectAll() { s.Select(s.editor.Top()...) }

func (s *selection) setSelection(ids []ID) {
	e := s.editor
	kept, set := make([]ID, 0, len(ids)), make(map[ID]bool, len(ids))
	for _, id := range ids {
		if !set[id] && id != e.Doc.SceneID() && e.shows(id) {
			kept, set[id] = append(kept, id), true
		}
	}
	if s.wanted = kept; e.Playing() {
		s.wanted = slices.Clone(ids)
	}
	if !slices.Equal(kept, s.ids) {
		s.ids, s.has = kept, set
		e.note(Selection)
	}
}

// prune drops from the selection the Things that are no longer on show.
func (s *selection) prune() {
	s.editor.pruneDue = false
	s.setSelection(s.wanted)
}

// Pick takes up the eyedropper: the next Choose calls picked instead of selecting.
// Pick(nil) puts it down.
func (s *selection) Pick(picked func(ID)) {
	s.picked = picked
	s.editor.announce(Picking)
}

// IsPicking reports whether the eyedropper is up.
func (s *selection) IsPicking() bool { return s.picked != nil }

// Choose is for a click on a Thing, or on nothing (0). If the eyedropper is up, it takes
// the click and Choose returns true; otherwise the caller goes on to select.
func (s *selection) Choose(id ID) bool {
	picked := s.picked
	if picked == nil {
		return false
	}
	if s.Pick(nil); id != 0 {
		picked(id)
	}
	return true
}
