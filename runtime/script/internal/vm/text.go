package vm

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja"
)

// textChunk is how much room for strings the Machine takes at a time.
const textChunk = 16 << 10

// texts is where a Machine builds strings. Bytes are only ever added, so earlier strings stay as they are.
type texts struct {
	chunk     []byte
	lastASCII string
}

func (t *texts) room(n int) {
	if cap(t.chunk)-len(t.chunk) < n {
		t.chunk = make([]byte, 0, max(textChunk, 2*n))
	}
}

// tail returns the last n bytes that were added.
func (t *texts) tail(n int) string {
	return unsafe.String(unsafe.SliceData(t.chunk[len(t.chunk)-n:]), n)
}

func (t *texts) keep(text []byte) string {
	t.room(len(text))
	t.chunk = append(t.chunk, text...)
	return t.tail(len(text))
}

// holds reports whether s is part of the chunk, which storing s would keep alive.
func (t *texts) holds(s string) bool {
	return uintptr(unsafe.Pointer(unsafe.StringData(s)))-uintptr(unsafe.Pointer(unsafe.SliceData(t.chunk))) < uintptr(len(t.chunk))
}

// Concat joins two strings. Adding to the string that was built last copies only what is added.
func (m *Machine) Concat(a, b string) string {
	if a == "" {
		return b
	} else if b == "" {
		return a
	}
	if b[0] == surrogateLead {
		m.CheckString(len(a) + len(b))
		m.Spend(len(a) + len(b))
		return fromUTF16(utf16String(a + b)) // two halves of a pair may meet
	}
	m.extend(a, len(b))
	m.chunk = append(m.chunk, b...)
	return m.tail(len(a) + len(b))
}

// Joiner joins many strings as Concat would, but gathers the short ones first. The zero Joiner is empty.
type Joiner struct {
	joined string
	used   int
	room   [64]byte
}

// Add joins s to the end.
func (j *Joiner) Add(m *Machine, s string) {
	switch {
	case s == "":
	case len(s) > len(j.room)-j.used || s[0] == surrogateLead:
		j.joined, j.used = m.Concat(j.String(m), s), 0
	case len(s) == 1:
		j.room[j.used] = s[0]
		j.used++
	default:
		j.used += copy(j.room[j.used:], s)
	}
}

// String returns all that was added.
func (j *Joiner) String(m *Machine) string {
	if j.used == 0 {
		return j.joined
	}
	if j.joined != "" {
		m.extend(j.joined, j.used)
	}
	m.keep(j.room[:j.used])
	return m.tail(len(j.joined) + j.used)
}

// extend makes the chunk end in s, with room for more bytes after it.
func (m *Machine) extend(s string, more int) {
	m.CheckString(len(s) + more)
	m.Spend(more / 16)
	if t := &m.texts; len(t.chunk) < len(s) || unsafe.StringData(t.tail(len(s))) != unsafe.StringData(s) || cap(t.chunk)-len(t.chunk) < more {
		m.Spend(len(s) / 16)
		t.room(len(s) + more)
		t.chunk = append(t.chunk, s...)
	}
}

// ascii reports whether each byte of s is one character, so that Go's indexes are JavaScript's.
func (m *Machine) ascii(s string) bool {
	if len(s) < 32 {
		return allASCII(s)
	}
	if last := m.lastASCII; len(s) == len(last) && unsafe.StringData(s) == unsafe.StringData(last) {
		return true
	}
	if m.Spend(len(s) / 4); !allASCII(s) {
		return false
	}
	m.lastASCII = s
	return true
}

func allASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// textLength counts UTF-16 code units.
func (m *Machine) textLength(s string) int {
	if m.ascii(s) {
		return len(s)
	}
	n := 0
	for i := range len(s) {
		if c := s[i]; c >= 0xf0 {
			n += 2
		} else if utf8.RuneStart(c) {
			n++
		}
	}
	return n
}

// surrogateLead is the first byte of half a surrogate pair, and of some Hangul.
const surrogateLead = 0xed

func utf16String(s string) goja.String {
	units := make([]uint16, 0, len(s))
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		if size == 1 && s[i] == surrogateLead && i+2 < len(s) {
			units, size = append(units, 0xd000|uint16(s[i+1]&0x3f)<<6|uint16(s[i+2]&0x3f)), 3
		} else {
			units = utf16.AppendRune(units, r)
		}
		i += size
	}
	return goja.StringFromUTF16(units)
}

func fromUTF16(s goja.String) string {
	if text := s.String(); !strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	var text []byte
	for i, n := 0, s.Length(); i < n; i++ {
		r := rune(s.CharAt(i))
		if i+1 < n {
			if pair := utf16.DecodeRune(r, rune(s.CharAt(i+1))); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		if utf16.IsSurrogate(r) {
			text = append(text, surrogateLead, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}
