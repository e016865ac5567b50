package scene

import (
	"sync"
	"unicode/utf8"

	"diorama/runtime/diag"
)

// source is the text of one file. Its positions start after base, so that no two files of a scene share any.
type source struct {
	name, text string
	base       int

	once  sync.Once
	marks []cursor // one for each markEvery bytes, so that a file of one long line is as quick as any
}

const markEvery = 512

// cursor counts lines, and characters on the line, from 0.
type cursor struct{ line, column int }

func (c cursor) past(text string) cursor {
	for i := range len(text) {
		if text[i] == '\n' {
			c = cursor{line: c.line + 1}
		} else if utf8.RuneStart(text[i]) {
			c.column++
		}
	}
	return c
}

func (s *source) holds(pos int) bool { return pos > s.base && pos <= s.base+len(s.text)+1 }

// locate fills in the file, and the line and column of the offset.
func (s *source) locate(d diag.Diagnostic) diag.Diagnostic {
	if d.File = s.name; !s.holds(d.Offset) {
		return d
	}
	s.once.Do(func() {
		s.marks = []cursor{{}}
		for end := markEvery; end <= len(s.text); end += markEvery {
			s.marks = append(s.marks, s.marks[len(s.marks)-1].past(s.text[end-markEvery:end]))
		}
	})
	offset := d.Offset - s.base - 1
	at := s.marks[offset/markEvery].past(s.text[offset-offset%markEvery : offset])
	d.Line, d.Column = at.line+1, at.column+1
	return d
}
