package widgets

import (
	"fyne.io/fyne/v2"

	"diorama/ui/kit/theme"
)

// Choice is a button of a dialog. Return picks the Primary one.
type Choice struct {
	Label string
	Look  Look
	// Do runs after the dialog has closed. Escape closes it and runs nothing.
	Do func()
	// Check, if set, runs first and keeps the dialog open by returning false.
	Check func() bool
}

// Cancel returns the choice that only closes a dialog.
func Cancel() Choice { return Choice{Label: "Cancel"} }

const dialogWidth = 400

// ShowDialog shows content under a title and over a row of choices, and blocks the rest of the window.
func ShowDialog(c fyne.Canvas, title string, content fyne.CanvasObject, choices ...Choice) *Popup {
	p := &Popup{canvas: c, modal: true}
	buttons := Row(8, Grow())
	for _, choice := range choices {
		pick := func() {
			Flush(c)
			if choice.Check != nil && !choice.Check() {
				return
			}
			p.Close()
			if choice.Do != nil {
				choice.Do()
			}
		}
		button := NewButton(choice.Label, "", pick).WithLook(choice.Look)
		buttons.Add(Sized(max(button.MinSize().Width, 76), 28, button))
		if choice.Look == Primary {
			p.OnKey = func(e *fyne.KeyEvent) {
				if IsReturn(e.Name) {
					pick()
				}
			}
		}
	}
	heading := NewHeading(title)
	heading.TextSize, heading.Shrink = 14, true
	p.content = Pad(18, 16, Column(14, heading, Grow(content), buttons))
	return p.open()
}

// Words returns a paragraph as wide as a dialog.
func Words(text string) fyne.CanvasObject {
	words := NewParagraph(text, theme.Dim)
	return Sized(dialogWidth, words.HeightAt(dialogWidth), words)
}

// Ask shows a question with its answers.
func Ask(c fyne.Canvas, title, message string, choices ...Choice) *Popup {
	return ShowDialog(c, title, Words(message), choices...)
}

// Inform shows a message that must be read, such as why a save failed.
func Inform(c fyne.Canvas, title, message string) *Popup {
	return Ask(c, title, message, Choice{Label: "OK", Look: Primary})
}

// Prompt asks for a line of text. If accept returns an error, the dialog shows it and stays open.
func Prompt(c fyne.Canvas, title, message, text, verb string, accept func(text string) error) *Popup {
	entry, reason := NewEntry(nil), NewParagraph("", theme.Error)
	entry.Reset(text)
	reason.Hide()
	body := Column(8, Sized(dialogWidth, 0, entry), reason)
	if message != "" {
		body.Objects = append([]fyne.CanvasObject{Words(message)}, body.Objects...)
	}
	var p *Popup
	p = ShowDialog(c, title, body, Cancel(), Choice{Label: verb, Look: Primary, Check: func() bool {
		err := accept(entry.Text)
		if err != nil {
			reason.SetText(err.Error())
			reason.Show()
			p.Refresh()
		}
		return err == nil
	}})
	p.Lead(entry)
	return p
}

// Lead passes the Return and Escape of some entries in the pop-up on to it, and gives the first the focus.
func (p *Popup) Lead(entries ...*Entry) {
	passOn := func(committed bool) {
		key := fyne.KeyEscape
		if committed {
			key = fyne.KeyReturn
		}
		p.TypedKey(&fyne.KeyEvent{Name: key})
	}
	for _, entry := range entries {
		entry.OnDone = passOn
	}
	p.canvas.Focus(entries[0])
}
