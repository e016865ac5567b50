package mms

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// scanner keeps its first error and then jumps to the end of the text, which ends every loop.
type scanner struct {
	text    string
	first   int // the position of the text's first byte
	i       int
	last    int // where the last token ended
	err     error
	pending []comment // met, and not yet given to a statement
}

func (s *scanner) place(offset int) diag.Place { return diag.Place{Offset: s.first + offset} }

func (s *scanner) fail(offset int, hint, format string, args ...any) {
	if s.err == nil {
		d := diag.Errorf(s.place(offset), format, args...)
		d.Hint = hint
		s.err = d
	}
	s.i = len(s.text)
}

// peek returns the next byte that is neither space nor comment, or 0 at the end.
func (s *scanner) peek() byte {
	for s.i < len(s.text) {
		switch c := s.text[s.i]; {
		case c == ' ' || c == '\n':
			s.i++
		case c > ' ' && c < utf8.RuneSelf && c != '/' || !s.skipUnusual():
			return c
		}
	}
	return 0
}

func (s *scanner) skipUnusual() bool {
	rest := s.text[s.i:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b':
	case strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest[2:], "\n")
		size = len(line) + 2
		s.note(strings.TrimPrefix(strings.TrimRightFunc(line, unicode.IsSpace), " "), size)
	case strings.HasPrefix(rest, "/*"):
		inner, _, closed := strings.Cut(rest[2:], "*/")
		if !closed {
			s.fail(s.i, "end it with */", "this comment is never closed")
			return true
		}
		if size = len(inner) + 4; strings.Contains(inner, "\n") {
			s.note(dedent(inner, indentAt(s.text, s.i)), size)
		} else {
			s.note(strings.TrimSpace(inner), size)
		}
	default:
		return false
	}
	s.i += size
	return true
}

func (s *scanner) note(text string, size int) {
	s.pending = append(s.pending, comment{text: text, start: s.i, end: s.i + size})
}

func (s *scanner) advance(size int) {
	s.i += size
	s.last = s.i
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.advance(1)
	return true
}

func (s *scanner) expect(c byte) {
	if !s.accept(c) {
		s.unexpected(fmt.Sprintf(`"%c"`, c))
	}
}

// separators skips the commas and semicolons that may stand between items.
func (s *scanner) separators() {
	for c := s.peek(); c == ',' || c == ';'; c = s.peek() {
		s.i++
	}
}

// more reports whether the brackets opened at an offset hold another item, and else steps past their end.
func (s *scanner) more(open int, closer byte) bool {
	if s.separators(); s.accept(closer) {
		return false
	}
	if s.i == len(s.text) && s.err == nil {
		s.fail(open, "the file is truncated, or a closing bracket is missing", "unexpected end of the file: this %q is never closed", s.text[open:open+1])
	}
	return s.err == nil
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// wordSize returns the length of the name that text starts with.
func wordSize(text string) int {
	for i, r := range text {
		if lower := r | 0x20; lower >= 'a' && lower <= 'z' || r == '_' {
			continue
		}
		if r < '0' {
			return i
		}
		if !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r) && !unicode.IsMark(r)) {
			return i
		}
	}
	return len(text)
}

func isCapital(word string) bool { return word != "" && word[0] >= 'A' && word[0] <= 'Z' }

// word reads a name, or returns "".
func (s *scanner) word() string {
	s.peek()
	word := s.text[s.i:][:wordSize(s.text[s.i:])]
	if word != "" {
		s.advance(len(word))
	}
	return word
}

func (s *scanner) needWord(wanted string) string {
	word := s.word()
	if word == "" {
		s.unexpected(wanted)
	}
	return word
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func (s *scanner) quoted() string {
	text, size := value.Unquote(s.text[s.i:])
	if size == 0 {
		s.fail(s.i, `write a line break as \n, and a backslash as \\`, "this text has no closing quote on its line")
	}
	s.advance(size)
	return text
}

func (s *scanner) unexpected(wanted string) {
	rest := s.text[s.i:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		s.fail(s.last, "it is truncated", "unexpected end of the file, where %s should be", wanted)
	case value.IsConflictMark(rest):
		s.fail(s.i, "resolve the conflict, keeping one side", "this is a merge conflict mark")
	case strings.ContainsRune("‘’“”„", r):
		s.fail(s.i, `use straight quotes (")`, "expected %s, but found %s", wanted, rest[:size])
	case unicode.IsDigit(r) && s.i > 1 && s.text[s.i-1] == ',' && isDigit(s.text[s.i-2]):
		s.fail(s.i, "write a number with a decimal point and no commas, as in 1000.5", "expected %s, but found a number", wanted)
	default:
		s.fail(s.i, "", "expected %s, but found %s", wanted, value.Str(rest[:max(size, wordSize(rest))]))
	}
}

// widestIndent bounds the search for the start of a line.
const widestIndent = 4096

// indentAt returns how many spaces and tabs start the line that an offset is on.
func indentAt[T string | []byte](text T, offset int) int {
	start := offset
	for start > 0 && text[start-1] != '\n' {
		if start--; offset-start > widestIndent {
			return 0
		}
	}
	end := start
	for end < offset && (text[end] == ' ' || text[end] == '\t') {
		end++
	}
	return end - start
}

// dedent takes up to width spaces or tabs from each line but the first.
func dedent(text string, width int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		lines[i+1] = line[min(width, len(line)-len(strings.TrimLeft(line, " \t"))):]
	}
	return strings.Join(lines, "\n")
}

// appendIndented is the opposite of dedent, for the line that out ends in.
func appendIndented(out []byte, text string) []byte {
	indent := strings.Repeat(" ", indentAt(out, len(out)))
	for {
		line, rest, more := strings.Cut(text, "\n")
		if out = append(out, line...); !more {
			return out
		}
		if out, text = append(out, '\n'), rest; !strings.HasPrefix(rest, "\n") {
			out = append(out, indent...)
		}
	}
}
