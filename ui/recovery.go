package ui

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"diorama/internal/edit"
	"diorama/ui/kit/widgets"
)

// offerRecovery asks, one at a time, about the work that editors left when they ended without saving.
func (s *shell) offerRecovery(wanted func(edit.Unsaved) bool) {
	if s.recoveryFolder == "" {
		return
	}
	list := edit.ListUnsaved(s.recoveryFolder)
	i := slices.IndexFunc(list, wanted)
	if i < 0 {
		return
	}
	work := list[i]
	message := "Diorama ended before these changes were saved. They are from " + work.Time.Local().Format("Monday 2 January, 15:04") + "."
	if !work.IsNew {
		message += "\nThe files in " + work.Root + " stay as they are until you save."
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

// crashed keeps unsaved work after a panic, and returns what to tell the user.
func (s *shell) crashed(cause any, stack []byte) error {
	summary, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
	text := "the editor stopped at a fault of its own: " + summary
	if w := s.open; w != nil && w.ed.Project.Modified() {
		if err := w.ed.Project.KeepUnsaved()(); err != nil {
			text += "\n" + err.Error()
		} else {
			text += "\nUnsaved work was kept, and is offered at the next start."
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
