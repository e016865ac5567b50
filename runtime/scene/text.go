package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// maxFileBytes is the size of the largest file that is read.
const maxFileBytes = 256 << 20

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", maxFileBytes>>20)

// decode returns the text of a file as people save it: UTF-8, UTF-16 or UTF-32, with or without
// a byte order mark, and with any line ends, which become "\n". Bytes that are no UTF-8 are read as
// Windows-1252, and guessed is the position of the first, or 0. It fails on a binary file, with a
// diag.Diagnostic that holds the line.
func decode(data []byte) (text string, guessed int, err error) {
	if len(data) > maxFileBytes {
		return "", 0, errTooLarge
	}
	if wide := wideEncoding(data); wide != nil {
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return "", 0, err
		}
	}
	text = strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x00\x1a")
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	if at := binaryAt(text); at >= 0 {
		return "", 0, diag.Errorf(diag.Place{Line: 1 + strings.Count(text[:at], "\n")}, "this is a binary file, not text")
	}
	if utf8.ValidString(text) {
		return text, 0, nil
	}
	var out strings.Builder
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			if r = charmap.Windows1252.DecodeByte(text[i]); guessed == 0 {
				guessed = i + 1
			}
		}
		out.WriteRune(r)
	}
	return out.String(), guessed, nil
}

// binaryAt returns the offset of a byte that text does not hold, or -1.
func binaryAt(text string) int {
	if at := strings.IndexByte(text, 0); at >= 0 {
		return at
	}
	if start := text[:min(len(text), 512)]; !utf8.ValidString(text) {
		return strings.IndexFunc(start, func(r rune) bool { return r < '\t' || r > '\r' && r < ' ' })
	}
	return -1
}

// wideEncoding goes by the byte order mark, or else by the zero bytes among the first two characters.
func wideEncoding(data []byte) encoding.Encoding {
	has := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	plain := func(low, high int) bool {
		return len(data) >= 4 && data[high] == 0 && data[high+2] == 0 && data[low] >= '\t' && data[low+2] >= '\t'
	}
	switch {
	case has("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case has("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case has("\xff\xfe") || plain(0, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case has("\xfe\xff") || plain(1, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// ReadText reads and decodes a file on disk. An error is a diag.Diagnostic that names the file.
func ReadText(path string) (string, error) {
	data, err := readFile(nil, path)
	if err != nil {
		return "", inFile(path, err)
	}
	text, _, err := decode(data)
	return text, inFile(path, err)
}

// ParseValue is value.Parse for the text of a named file. Its error has the file, line and column.
func ParseValue(name, text string) (value.Value, error) {
	v, err := value.Parse(text)
	if err != nil {
		return v, (&source{name: name, text: text}).locate(diag.From(err, diag.Place{}))
	}
	return v, nil
}

func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	d := diag.From(err, diag.Place{})
	d.File = name
	return d
}

// readFile reads from files, or from disk if that is nil. Its errors give the cause without the name.
func readFile(files fs.FS, name string) ([]byte, error) {
	open := func(name string) (fs.File, error) { return os.Open(name) }
	if files != nil {
		open = files.Open
	}
	f, err := open(name)
	if err != nil {
		return nil, &readError{err}
	}
	defer f.Close()
	var data bytes.Buffer
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("this is a folder, not a file")
	} else if err == nil && info.Size() > maxFileBytes {
		return nil, errTooLarge
	} else if err == nil {
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(f, maxFileBytes+1)); err != nil {
		return nil, &readError{err}
	}
	return data.Bytes(), nil
}

type readError struct{ cause error }

func (e *readError) Error() string {
	if errors.Is(e.cause, fs.ErrNotExist) || errors.Is(e.cause, fs.ErrInvalid) {
		return "no such file"
	}
	if inner, ok := errors.AsType[*fs.PathError](e.cause); ok {
		return "cannot read the file: " + inner.Err.Error()
	}
	return "cannot read the file: " + e.cause.Error()
}
