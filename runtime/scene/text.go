package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// maxFileBytes is the size of the largest file that is read.
const maxFileBytes = 256 << 20

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", maxFileBytes>>20)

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

// decodeUnicode returns the text up to the first bytes that are not valid. The validator comes
// second because BOMOverride passes on unchecked whatever follows a UTF-8 mark.
func decodeUnicode(data []byte) (string, error) {
	var text strings.Builder
	text.Grow(len(data))
	_, err := io.Copy(&text, transform.NewReader(bytes.NewReader(data), transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)))
	return text.String(), err
}

func notText(before, message string) diag.Diagnostic {
	at := cursor{}.past(before)
	d := diag.Errorf(diag.Place{Line: at.line + 1, Column: at.column + 1}, "%s", message)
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

// ReadText reads and decodes a file on disk. An error is a diag.Diagnostic that names the file.
func ReadText(path string) (string, error) {
	data, err := readFile(nil, path)
	if err != nil {
		return "", inFile(path, err)
	}
	text, err := DecodeText(data)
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

func (e *readError) Unwrap() error { return e.cause }

func (e *readError) Error() string {
	if errors.Is(e.cause, fs.ErrNotExist) || errors.Is(e.cause, fs.ErrInvalid) {
		return "no such file"
	}
	if inner, ok := errors.AsType[*fs.PathError](e.cause); ok {
		return "cannot read the file: " + inner.Err.Error()
	}
	return "cannot read the file: " + e.cause.Error()
}
