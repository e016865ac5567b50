package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// maxFileBytes is the size of the largest file that is read.
const maxFileBytes = 256 << 20

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", maxFileBytes>>20)

// ReadFile returns the bytes of a file on disk, up to the limit of a scene's. An error is a diag.Diagnostic that names the file.
func ReadFile(path string) ([]byte, error) {
	data, err := readFile(nil, path)
	return data, inFile(path, err)
}

// ReadText reads and decodes a file on disk. An error is a diag.Diagnostic that names the file.
func ReadText(path string) (string, error) {
	data, err := readFile(nil, path)
	if err != nil {
		return "", inFile(path, err)
	}
	text, err := asset.DecodeText(data)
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
