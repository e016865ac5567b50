package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/project"
	"diorama/ui/kit/widgets"
)

// heartbeat writes unsaved work aside and looks at the scene's files on disk. It beats a moment after anything
// that may call for either, and goes on for only as long as something is left to do, so that an idle editor sleeps.
type heartbeat struct {
	w       *workspace
	timer   *time.Timer      // while a beat is to come
	watcher *project.Watcher // nil if the system has none to give; then it never stops beating

	edited    bool // since the work was last written aside
	lastAside time.Time
	// changedOnDisk is set from when the file is found changed until that has been dealt with.
	changedOnDisk bool
}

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
	if h.edited && time.Since(h.lastAside) >= edit.AsideEvery {
		h.edited, h.lastAside = false, time.Now()
		w.writeAside()
	}
	h.follow() // first, so that no change falls between looking and watching
	switch w.ed.CheckDisk() {
	case edit.Changed:
		h.changedOnDisk = true
	case edit.Deleted:
		w.report(fmt.Errorf("%s is gone from the disk; Save writes it again", filepath.Base(w.ed.Path())))
	}
	if h.changedOnDisk && !w.ed.Playing() && w.canvas.Overlays().Top() == nil {
		h.changedOnDisk = false
		w.takeUpChangedFile()
	}
	if h.edited || h.changedOnDisk || w.ed.InGesture() || h.watcher == nil {
		h.wake()
	}
}

// follow watches the folders of the scene and of what it includes. A change that no watcher hears of, as on a
// network drive, is found at the next edit or when the window comes to the front.
func (h *heartbeat) follow() {
	scene := h.w.ed.Path()
	if h.watcher == nil || scene == "" {
		return
	}
	files := []string{scene}
	for _, name := range h.w.ed.Scene().Include {
		files = append(files, filepath.Join(filepath.Dir(scene), filepath.FromSlash(name)))
	}
	var folders []string
	for _, file := range files {
		folders = append(folders, filepath.Dir(file))
		if target, err := filepath.EvalSymlinks(file); err == nil {
			folders = append(folders, filepath.Dir(target))
		}
	}
	slices.Sort(folders)
	h.watcher.Follow(slices.Compact(folders))
}
