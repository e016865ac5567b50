package form

import (
	"fyne.io/fyne/v2"

	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/widgets"
)

// manner is how an entry offers completions.
type manner uint8

const (
	code        manner = iota // a pick is one word, and the typing goes on
	names                     // a pick is committed; the list opens by itself in an empty entry
	suggestions               // a pick is committed; the list opens with the focus
)

// completer gives an entry a list of completions.
type completer struct {
	entry  *widgets.Entry
	manner manner
	// complete gets the text before the caret, and returns where its last word starts and what that may become.
	complete func(before []rune) (from int, all []codeedit.Completion)
	list     widgets.Completions
	wanted   bool // the user has typed or used the arrows, so Return takes what the list marks
}

func completing(entry *widgets.Entry, manner manner, complete func(before []rune) (int, []codeedit.Completion)) {
	c, onTyped := &completer{entry: entry, manner: manner, complete: complete}, entry.OnTyped
	entry.OnKey = c.key
	entry.OnTyped = func(text string) {
		if onTyped != nil {
			onTyped(text)
		}
		c.wanted = text != ""
		c.offer()
	}
	entry.OnFocus = func(focused bool) {
		c.hide()
		if c.wanted = false; focused && (manner == suggestions || manner == names && entry.Text == "") {
			whenPainted(entry, func() {
				if widgets.CanvasOf(entry).Focused() == entry {
					c.offer()
				}
			})
		}
	}
}

func (c *completer) hide() {
	c.list.Hide()
	c.entry.TakeTab(false)
}

func (c *completer) offer() {
	text := []rune(c.entry.Text)
	if c.manner != code && !c.entry.Editing() {
		text = nil // all of it is about to be replaced
	}
	caret := min(c.entry.CursorTextOffset(), len(text))
	from, all := c.complete(text[:caret])
	items := codeedit.Offer(all, string(text[from:caret]), func(name string) {
		c.entry.SetText(string(text[:from]) + name + string(text[caret:]))
		c.putCaret(from + len([]rune(name)))
		if c.hide(); c.manner != code {
			c.entry.Flush()
		}
	})
	c.list.Show(widgets.CanvasOf(c.entry), widgets.Below(c.entry), items)
	c.entry.TakeTab(c.list.Showing() && c.wanted)
}

// putCaret moves the caret to an offset in the text, on whichever line that has wrapped to.
func (c *completer) putCaret(offset int) {
	e := c.entry
	e.CursorRow, e.CursorColumn = 0, 0
	for start := 0; e.MultiLine; {
		e.CursorRow++
		next := e.CursorTextOffset()
		if next <= start || next > offset {
			e.CursorRow--
			break
		}
		start = next
	}
	e.CursorColumn = offset - e.CursorTextOffset()
	e.Refresh()
}

func (c *completer) key(key *fyne.KeyEvent) bool {
	switch key.Name {
	case fyne.KeyUp, fyne.KeyDown:
		if c.wanted = true; !c.list.Showing() && !c.entry.MultiLine {
			c.offer()
			return true
		}
	case fyne.KeyReturn, fyne.KeyEnter:
		if !c.wanted {
			c.hide()
		}
	case fyne.KeyLeft, fyne.KeyRight, fyne.KeyHome, fyne.KeyEnd:
		c.hide()
	}
	taken := c.list.Key(key)
	c.entry.TakeTab(c.list.Showing() && c.wanted)
	return taken
}
