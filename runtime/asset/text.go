package asset

import (
	"bytes"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diorama/runtime/diag"
	"diorama/runtime/yarn"
)

// DecodeText returns the text of a file: UTF-8, or the UTF-16 that a byte order mark announces.
// Its line ends become "\n". For any other bytes the error is a diag.Diagnostic with their line and column.
func DecodeText(data []byte) (string, error) {
	if len(data) > maxFileBytes {
		return "", errTooLarge
	}
	text, err := decodeUnicode(data)
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	if before, _, found := strings.Cut(text, "\x00"); found || err != nil && bytes.IndexByte(data, 0) >= 0 {
		return "", notText(before, "this is a binary file, or text that is not UTF-8")
	}
	if err != nil {
		return "", notText(text, "this character is not UTF-8")
	}
	return text, nil
}

// decodeUnicode returns the text up to the first bytes that are not valid.
func decodeUnicode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil && !utf8.Valid(text) { // the validator finds the place, but is several times slower
		text, _, err = transform.Bytes(encoding.UTF8Validator, text)
	}
	return unsafe.String(unsafe.SliceData(text), len(text)), err // nothing else holds these bytes
}

func notText(before, message string) diag.Diagnostic {
	onLine := before[strings.LastIndexByte(before, '\n')+1:]
	d := diag.Errorf(diag.Place{Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(onLine) + 1}, "%s", message)
	d.Hint = "in a text editor, choose Save As and the encoding UTF-8"
	return d
}

// EncodeLike is the inverse of DecodeText: it returns text with the byte order mark, the encoding
// and the line ends of the file that it replaces. Where those were mixed, the first line's counts.
func EncodeLike(original []byte, text string) []byte {
	old, _ := decodeUnicode(original)
	if at := strings.IndexAny(old, "\r\n"); at >= 0 && strings.HasPrefix(old[at:], "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	} else if at >= 0 {
		text = strings.ReplaceAll(text, "\n", old[at:at+1])
	}
	for _, marked := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		// These encoders cannot fail, and give the mark alone for no text.
		if mark, _ := marked.NewEncoder().Bytes(nil); bytes.HasPrefix(original, mark) {
			data, _ := marked.NewEncoder().Bytes([]byte(text))
			return data
		}
	}
	return []byte(text)
}

// Dialogue returns the script in a .yarn file. The error for one that cannot be read wraps a Diagnostic with its line.
func (l *Library) Dialogue(name string) (*yarn.Script, error) {
	return readOnce(l, "dialogue", name, func(f *file) *slot[yarn.Script] { return &f.dialogue }, func(data []byte) (*yarn.Script, error) {
		text, err := DecodeText(data)
		if err != nil {
			return nil, err
		}
		return yarn.Parse(text)
	})
}
