package codeedit

import (
	"slices"
	"strings"
	"unicode"
)

// buffer is the text, the selection and their history. Positions count runes.
type buffer struct {
	lines
	anchor, caret int // the ends of the selection; equal if there is none
	done, undone  []change
	typing        bool // the last change was typed, so the next may join it
	colours       highlighter
	edits         int // counts changes to the text
}

// change is one undo step.
type change struct {
	at                int
	removed, inserted []rune
	anchor, caret     int // before it
}

const maxUndoSteps = 1000

func newBuffer(text string) *buffer {
	b := &buffer{}
	b.splice(0, 0, clean(text))
	return b
}

// clean gives text one kind of line break.
func clean(text string) []rune {
	return []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
}

func (b *buffer) String() string { return string(b.text) }

func (b *buffer) splice(from, to int, with []rune) {
	b.text = slices.Replace(b.text, from, to, with...)
	b.starts = append(b.starts[:0], 0)
	for i, r := range b.text {
		if r == '\n' {
			b.starts = append(b.starts, i+1)
		}
	}
	b.colours.forget(b.starts[b.lineOf(from)])
	b.edits++
}

// at returns the rune at a position, or 0 outside the text.
func (b *buffer) at(pos int) rune {
	if pos < 0 || pos >= len(b.text) {
		return 0
	}
	return b.text[pos]
}

func (b *buffer) selection() (from, to int) { return min(b.anchor, b.caret), max(b.anchor, b.caret) }

func (b *buffer) selected() string {
	from, to := b.selection()
	return string(b.text[from:to])
}

// moveTo puts the caret at a position, and either extends the selection to it or drops it.
func (b *buffer) moveTo(pos int, extend bool) {
	b.caret = max(0, min(pos, len(b.text)))
	if !extend {
		b.anchor = b.caret
	}
	b.typing = false
}

func (b *buffer) selectRange(from, to int) {
	b.moveTo(from, false)
	b.moveTo(to, true)
}

// replace changes a range as one undo step, and leaves the caret after the new text.
func (b *buffer) replace(from, to int, with []rune) {
	if from == to && len(with) == 0 {
		return
	}
	b.done = append(b.done, change{from, slices.Clone(b.text[from:to]), with, b.anchor, b.caret})
	b.done = b.done[max(0, len(b.done)-maxUndoSteps):]
	b.undone = nil
	b.splice(from, to, with)
	b.moveTo(from+len(with), false)
}

func (b *buffer) insert(text string) {
	from, to := b.selection()
	b.replace(from, to, clean(text))
}

// typeOn inserts a rune. The runes of a word, and the spaces after it, are one undo step.
func (b *buffer) typeOn(r rune) {
	if b.typing && (isWord(b.at(b.caret-1)) || !isWord(r)) {
		last := &b.done[len(b.done)-1]
		last.inserted = append(last.inserted, r)
		b.splice(b.caret, b.caret, []rune{r})
		b.moveTo(b.caret+1, false)
	} else {
		b.insert(string(r))
	}
	b.typing = true
}

func (b *buffer) undo() {
	if len(b.done) == 0 {
		return
	}
	c := b.done[len(b.done)-1]
	b.done, b.undone = b.done[:len(b.done)-1], append(b.undone, c)
	b.splice(c.at, c.at+len(c.inserted), c.removed)
	b.selectRange(c.anchor, c.caret)
}

func (b *buffer) redo() {
	if len(b.undone) == 0 {
		return
	}
	c := b.undone[len(b.undone)-1]
	b.undone, b.done = b.undone[:len(b.undone)-1], append(b.done, c)
	b.splice(c.at, c.at+len(c.removed), c.inserted)
	b.moveTo(c.at+len(c.inserted), false)
}

func isWord(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordAround returns the range of the word that touches a position, which may be empty.
func (b *buffer) wordAround(pos int) (from, to int) {
	for from = pos; isWord(b.at(from - 1)); from-- {
	}
	for to = pos; isWord(b.at(to)); to++ {
	}
	return from, to
}

// wordStep returns where the next word ends (direction 1) or the last one starts (-1).
func (b *buffer) wordStep(direction int) int {
	pos := b.caret
	ahead := func() rune { return b.at(pos + min(direction, 0)) }
	for ahead() == ' ' || ahead() == '\t' {
		pos += direction
	}
	if !isWord(ahead()) {
		return max(0, min(pos+direction, len(b.text)))
	}
	for isWord(ahead()) {
		pos += direction
	}
	return pos
}
