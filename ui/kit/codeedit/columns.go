package codeedit

import "golang.org/x/text/width"

// cells returns how many columns a rune takes.
func cells(r rune) int {
	if r == '\t' {
		return len(indentUnit)
	}
	if r < 0x1100 {
		return 1
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// columnOf returns the column on screen, from 0, at which a position is.
func (b *buffer) columnOf(pos int) int {
	column := 0
	for _, r := range b.text[b.starts[b.lineOf(pos)]:pos] {
		column += cells(r)
	}
	return column
}

// positionAt returns the position nearest to a column of a line. Above the text is its start, and below, its end.
func (b *buffer) positionAt(line int, column float32) int {
	if line < 0 {
		return 0
	}
	if line >= len(b.starts) {
		return len(b.text)
	}
	for i, r := range b.line(line) {
		size := float32(cells(r))
		if column < size/2 {
			return b.starts[line] + i
		}
		column -= size
	}
	return b.lineEnd(line)
}

// place returns the position of a line and a character on it, both from 1, or the nearest there is.
func (b *buffer) place(line, character int) int {
	line = max(0, min(line, len(b.starts))-1)
	return min(b.starts[line]+max(character-1, 0), b.lineEnd(line))
}
