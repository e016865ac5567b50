package asset

import (
	"bytes"
	"errors"
	"io/fs"
	"path"

	"diorama/runtime/record"
	"diorama/runtime/table"
)

// ReadWorkbook turns an .xlsx file into CSV. It is nil in a player, whose tables an export has converted.
// The package that can do it sets it as the program starts.
var ReadWorkbook func(data []byte) ([]byte, error)

// IsWorkbook reports whether a file holds an archive, as an .xlsx file does.
func IsWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// DecodeSheet returns the cells of a CSV, TSV or .xlsx file.
func DecodeSheet(name string, data []byte) (_ *table.Sheet, err error) {
	if IsWorkbook(data) {
		if ReadWorkbook == nil {
			return nil, errors.New("a player reads a workbook only once the game is exported")
		}
		if data, err = ReadWorkbook(data); err != nil {
			return nil, err
		}
	}
	text, err := DecodeText(data)
	if err != nil {
		return nil, err
	}
	return table.Parse(name, text)
}

func readCells[T any](l *Library, kind, name string, in func(*file) *slot[T], read func(*table.Sheet) *T) (*T, error) {
	if l == nil {
		return nil, &Problem{kind, name, fs.ErrNotExist}
	}
	f := l.store.file(l.Path(name)) // the project file names it, so it is part of the project wherever it lies
	return in(f).get(l, f, kind, name, func(data []byte) (*T, error) {
		sheet, err := DecodeSheet(name, data)
		if err != nil {
			return nil, err
		}
		return read(sheet), nil
	})
}

// Table returns the table in a file.
func (l *Library) Table(name string) (*table.Table, error) {
	return readCells(l, "table", name, func(f *file) *slot[table.Table] { return &f.table }, table.Read)
}

// Words returns the translations in a file.
func (l *Library) Words(name string) (*table.Words, error) {
	return readCells(l, "file of translations", name, func(f *file) *slot[table.Words] { return &f.words }, table.ReadWords)
}

// Tables returns the tables and translations of a scene's project. The Library must be for the scene's folder.
// Checking the scene tells why one cannot be read.
func (l *Library) Tables(s *record.Scene) *table.Set {
	set := &table.Set{}
	if s.Project == nil {
		return set
	}
	for _, declared := range s.Project.Tables {
		t, _ := l.Table(path.Join(s.ToRoot, declared.Path))
		set.Add(declared.Name, t)
	}
	if name := s.Project.Translations; name != "" {
		set.Words, _ = l.Words(path.Join(s.ToRoot, name))
	}
	return set
}
