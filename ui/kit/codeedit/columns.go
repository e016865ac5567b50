package codeedit

import (
	"sort"

	"golang.org/x/text/width"
)

// lines is a text cut into lines: at its breaks and, once wrapped, wherever a line is too long.
type lines struct {
	text   []rune
	starts []int
}

// lineOf returns the line, from 0, that a position is on.
func (l *lines) lineOf(pos int) int { return sort.SearchInts(l.starts, pos+1) - 1 }

// lineEnd returns the position before a line's break.
func (l *lines) lineEnd(line int) int {
	if line+1 < len(l.starts) {
		return l.starts[line+1] - 1
	}
	return len(l.text)
}

func (l *lines) line(n int) []rune { return l.text[l.starts[n]:l.lineEnd(n)] }

// wrapped cuts each line after the last space that fits some columns, or with none, where they end.
func (l *lines) wrapped(columns int) lines {
	starts, column, word := []int{0}, 0, 0
	for i := 0; i < len(l.text); i++ {
		switch r, start := l.text[i], starts[len(starts)-1]; {
		case r == '\n':
			starts, column = append(starts, i+1), 0
		case r == ' ':
			column, word = column+1, i+1
		case column+cells(r) > columns && i > start:
			if word > start {
				i = word
			}
			starts, column = append(starts, i), cells(l.text[i])
		default:
			column += cells(r)
		}
	}
	return lines{l.text, starts}
}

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
func (l *lines) columnOf(pos int) int {
	column := 0
	for _, r := range l.text[l.starts[l.lineOf(pos)]:pos] {
		column += cells(r)
	}
	return column
}

// positionAt returns the position nearest to a column of a line. Above the text is its start, and below, its end.
func (l *lines) positionAt(line int, column float32) int {
	if line < 0 {
		return 0
	}
	if line >= len(l.starts) {
		return len(l.text)
	}
	for i, r := range l.line(line) {
		size := float32(cells(r))
		if column < size/2 {
			return l.starts[line] + i
		}
		column -= size
	}
	return l.lineEnd(line)
}

// place returns the position of a line and a character on it, both from 1, or the nearest there is.
func (b *buffer) place(line, character int) int {
	line = max(0, min(line, len(b.starts))-1)
	return min(b.starts[line]+max(character-1, 0), b.lineEnd(line))
}
