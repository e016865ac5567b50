package form

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/script"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// edit opens the large editor, in which an expression is typed with completion. Under the text is its sentence
// and its value, or what is wrong with it.
func (q question) edit(source string) {
	canvas, scope, known := widgets.CanvasOf(q.anchor), q.env.sentences(), q.env.firstRepeat()
	entry, remark := widgets.NewMultiLineEntry(nil), widgets.NewParagraph("", theme.Dim)
	var popup *widgets.Popup
	explain := func(text string) {
		words, ink := "Return takes it, Shift+Return starts a line, and Escape leaves it as it was.", theme.Dim
		switch code, err := script.CompileExpression(text, scope.Scope); {
		case strings.TrimSpace(text) == "":
		case err != nil:
			words, ink = Reason(err).Error(), theme.Error
		case len(code.Warnings()) > 0:
			words, ink = Reason(code.Warnings()[0]).Error(), theme.Warning
		default:
			said, _ := scope.Sentence(text)
			words = strings.TrimSpace(said + "\n" + nowWords(q.env.peek(text, scope.Scope, known)))
		}
		remark.Color, remark.Text = ink, words
		remark.Refresh()
	}
	entry.TextStyle.Monospace, entry.PlaceHolder = true, "an expression"
	entry.SetMinRowsVisible(5)
	entry.Reset(source)
	entry.OnError = func(string) {} // the remark says it
	entry.OnCommit = func(text string) error {
		text = strings.TrimSpace(strings.TrimLeft(text, "= "))
		if err := q.env.check(text); text != "" && err != nil {
			return err
		}
		if popup.Close(); text != "" {
			q.take(text)
		}
		return nil
	}
	entry.OnDone = func(bool) { popup.Close() }
	entry.OnTyped = func(text string) {
		if explain(text); text == "=" && q.escaped != nil {
			entry.Revert()
			popup.Close()
			q.escaped()
		}
	}
	completing(entry, code, q.env.completeCode)
	complete := entry.OnKey
	entry.OnKey = func(key *fyne.KeyEvent) bool {
		if complete(key) {
			return true
		}
		done := widgets.IsReturn(key.Name) && !widgets.ShiftHeld()
		if done && entry.Editing() {
			entry.Flush()
		} else if done {
			_ = entry.OnCommit(entry.Text) // the text that it opened with may be new to its owner; the remark shows any mistake
		}
		return done
	}
	explain(source)
	popup = widgets.ShowPopup(canvas, q.place(), widgets.Sized(pickerWidth+80, 0, widgets.Pad(8, 8, widgets.Column(6, entry, widgets.Sized(0, 52, remark)))))
	popup.OnDismiss = func(bool) {
		if entry.Reason() != "" && q.refused != nil {
			q.refused(entry.Text, errors.New(entry.Reason()))
		}
	}
	canvas.Focus(entry)
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) // to the end of the text
}
