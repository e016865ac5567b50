package ui

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/project"
	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
)

// heartbeat keeps a copy of unsaved work and looks at the project's files on disk. It beats a moment after anything
// that may call for either, and goes on for only as long as something is left to do, so that an idle editor sleeps.
type heartbeat struct {
	w       *workspace
	timer   *time.Timer      // while a beat is to come
	watcher *project.Watcher // nil if the system has none to give; then it never stops beating

	edited   bool // since the copy was last made
	nextCopy time.Time
	// conflicts holds the files that have changed on disk and here, until the designer has been asked.
	conflicts []string
}

// copyEvery is the least time between two copies of unsaved work.
const copyEvery = 2 * time.Second

func newHeartbeat(w *workspace) *heartbeat {
	h := &heartbeat{w: w, edited: true}
	w.ed.Subscribe(func(edit.Change) {
		h.edited = true
		h.wake()
	})
	if widgets.OnDesktop() {
		h.watcher, _ = project.Watch(func([]string) { fyne.Do(h.wake) })
	}
	if h.watcher != nil {
		w.onClose(h.watcher.Close)
	}
	h.wake()
	return h
}

// wake asks for a beat.
func (h *heartbeat) wake() {
	if h.timer == nil && widgets.OnDesktop() {
		h.timer = time.AfterFunc(time.Second/2, func() { fyne.Do(h.beat) })
	}
}

func (h *heartbeat) beat() {
	w := h.w
	if h.timer = nil; w.open != w {
		return
	}
	if h.edited && time.Now().After(h.nextCopy) && !w.ed.InGesture() {
		h.copyUnsaved()
	}
	// A change that no watcher hears of, as on a network drive, is found at the next edit or when the window comes to the front.
	if h.watcher != nil && !w.ed.Playing() { // first, so that no change falls between looking and watching
		h.watcher.Follow(w.ed.Project.Folders())
	}
	found := w.ed.CheckDisk()
	for _, path := range found.Reloaded {
		widgets.Toast(w.canvas, "Reloaded "+w.ed.Project.Name(path)+", which changed on disk")
	}
	for _, path := range found.Deleted {
		w.report(fmt.Errorf("%s is gone from the disk; Save writes it again", w.ed.Project.Name(path)))
	}
	if h.conflicts = append(h.conflicts, found.Conflicts...); len(h.conflicts) > 0 && !w.ed.Playing() && w.canvas.Overlays().Top() == nil {
		w.askAboutConflict(h.conflicts[0], nil)
		h.conflicts = h.conflicts[1:]
	}
	if h.edited || len(h.conflicts) > 0 || w.ed.InGesture() || h.watcher == nil {
		h.wake()
	}
}

// copyUnsaved holds the window up for at most a hundredth of its time, so a large scene is copied less often.
func (h *heartbeat) copyUnsaved() {
	w, began := h.w, time.Now()
	write := w.ed.Project.KeepUnsaved()
	h.edited, h.nextCopy = false, began.Add(max(copyEvery, 100*time.Since(began)))
	w.later(func() func() {
		err := write()
		return func() {
			if err != nil {
				w.ed.Log(diag.Warningf(diag.Place{}, "%v; save often", err))
			}
		}
	})
}
