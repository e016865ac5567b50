package codeedit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"diorama/ui/kit/widgets"
)

// find selects the next place with some text, in any letter case, going forward (1) or back (-1)
// and round the ends. It reports whether there is one.
func (b *buffer) find(text string, direction int) bool {
	wanted, size := []rune(text), len(b.text)
	alike := func(x, y rune) bool { return unicode.ToLower(x) == unicode.ToLower(y) }
	at, to := b.selection()
	if at == to && direction > 0 {
		at-- // what starts at the caret is next
	}
	for range size {
		at = (at + direction + size) % size
		if end := at + len(wanted); end > at && end <= size && slices.EqualFunc(b.text[at:end], wanted, alike) {
			b.selectRange(at, end)
			return true
		}
	}
	return false
}

func (e *Editor) askFind() {
	text := e.buf.selected()
	if text == "" || strings.Contains(text, "\n") {
		text = e.sought
	}
	widgets.Prompt(widgets.CanvasOf(e), "Find", "F3 goes on to the next, and Shift+F3 back.", text, "Find", func(text string) error {
		if e.sought = text; !e.findAgain(1) {
			return fmt.Errorf("the script has no %q", text)
		}
		return nil
	})
}

func (e *Editor) findAgain(direction int) bool {
	defer e.follow()
	return e.buf.find(e.sought, direction)
}

func (e *Editor) askLine() {
	count := len(e.buf.starts)
	c := widgets.CanvasOf(e)
	widgets.Prompt(c, "Go to line", "", "", "Go", func(text string) error {
		line, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || line < 1 || line > count {
			return fmt.Errorf("type a line from 1 to %d", count)
		}
		e.move(e.buf.place(line, 1), false)
		return nil
	})
}
