package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
)

// takeUpChangedFile reloads the scene, or asks if there are changes here too.
func (w *workspace) takeUpChangedFile() {
	name := filepath.Base(w.ed.Path())
	if w.ed.Flush(); !w.ed.Modified() {
		w.reload()
		return
	}
	widgets.Ask(w.canvas, name+" has changed on disk",
		"You have changes here too. Reloading drops yours. If you keep them, the next Save replaces what is on disk.",
		widgets.Choice{Label: "Reload", Look: widgets.Danger, Do: w.reload},
		widgets.Choice{Label: "Save as…", Do: func() { w.saveAs(nil) }},
		widgets.Choice{Label: "Keep mine", Look: widgets.Primary})
}

// reload opens the scene's file again, and keeps the view where it was.
func (w *workspace) reload() {
	path := w.ed.Path()
	w.ed.MarkModified() // it stays so if the new file cannot be read
	w.loadFile(path, func() {
		w.open.viewport.camera, w.open.viewport.steered = w.viewport.camera, w.viewport.steered
		widgets.Toast(w.canvas, "Reloaded "+filepath.Base(path)+", which changed on disk")
	})
}

// writeAside keeps unsaved work where a later start finds it, without holding up the window.
func (w *workspace) writeAside() {
	write := w.ed.PrepareAside()
	w.later(func() func() {
		err := write()
		return func() {
			if err != nil {
				w.ed.Log(diag.Warningf(diag.Place{}, "unsaved work cannot be written aside, so save often: %v", err))
			}
		}
	})
}

// offerRecovery asks, one at a time, about the work that editors left when they ended without saving.
func (s *shell) offerRecovery(wanted func(edit.Unsaved) bool) {
	if s.asideFolder == "" {
		return
	}
	list := edit.ListUnsaved(s.asideFolder)
	i := slices.IndexFunc(list, wanted)
	if i < 0 {
		return
	}
	work := list[i]
	message := "Diorama ended before these changes were saved. They are from " + work.Time.Local().Format("Monday 2 January, 15:04") + "."
	if work.Path != "" {
		message += "\n" + work.Path + " stays as it is until you save."
	}
	widgets.Ask(s.canvas, "Recover the unsaved work on “"+work.Title+"”?", message,
		widgets.Choice{Label: "Discard", Look: widgets.Danger, Do: func() {
			if s.report(work.Discard()) {
				s.offerRecovery(wanted)
			}
		}},
		widgets.Choice{Label: "Not now"},
		widgets.Choice{Label: "Recover", Look: widgets.Primary, Do: func() {
			s.loadWith(work.Title, func(job) (*edit.Editor, error) { return work.Restore() }, nil)
		}})
}

// crashed writes unsaved work aside after a panic, and returns what to tell the user.
func (s *shell) crashed(cause any, stack []byte) error {
	summary, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
	text := "the editor stopped at a fault of its own: " + summary
	if w := s.open; w != nil && w.ed.Modified() {
		if err := w.ed.WriteAside(); err != nil {
			text += fmt.Sprintf("\nUnsaved work could not be written aside: %v", err)
		} else {
			text += "\nUnsaved work was written aside, and is offered at the next start."
		}
	}
	if file, err := os.CreateTemp("", "diorama-crash-*.txt"); err == nil {
		defer file.Close()
		if _, err := fmt.Fprintf(file, "%v\n\n%s", cause, stack); err == nil {
			text += "\nThe details are in " + file.Name()
		}
	}
	return errors.New(text)
}
