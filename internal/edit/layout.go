package edit

import (
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// layout is the eyes and locks of a scene. They are the editor's own: no file and no game knows of them.
type layout struct {
	seen   map[ID]bool // whether the viewport draws a Thing, where that is not as its visible says
	locked map[ID]bool
}

// dress has a preview World show and hide Things as their eyes say.
func (l layout) dress(w *world.World) {
	for id, seen := range l.seen {
		if t := w.ByRecord(id); t != nil {
			t.Visible = seen
		}
	}
}

// Seen reports whether the viewport draws a Thing outside play, its parents aside, and whether its eye is why.
func (d *Document) Seen(id ID) (seen, byEye bool) {
	if seen, byEye = d.layout.seen[id]; byEye {
		return seen, true
	}
	t := d.Record(id)
	return t == nil || !t.Props.Get("visible").Equal(value.Bool(false)), false
}

// ToggleEye shows a Thing in the viewport, or hides it, and leaves the game as it is.
func (d *Document) ToggleEye(id ID) {
	if seen, byEye := d.Seen(id); byEye {
		delete(d.layout.seen, id)
	} else {
		d.layout.seen[id] = !seen
	}
	d.Repose(id)
	d.notices.note(Values|Names, id)
	d.notices.announce(0)
}

// Locked reports whether clicks in the viewport pass through a Thing, because of its own lock or a parent's.
func (d *Document) Locked(id ID) (locked, byOwnLock bool) {
	for above := id; above != 0 && len(d.layout.locked) > 0; above = d.Parent(above) {
		if d.layout.locked[above] {
			return true, above == id
		}
	}
	return false, false
}

// ToggleLock locks a Thing, or unlocks it.
func (d *Document) ToggleLock(id ID) {
	if d.layout.locked[id] {
		delete(d.layout.locked, id)
	} else {
		d.layout.locked[id] = true
	}
	d.notices.announce(Names)
}
