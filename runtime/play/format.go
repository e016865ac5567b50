package play

import (
	"errors"
	"fmt"

	"diorama/runtime/value"
)

var errDamaged = errors.New("it is damaged")

// format is a kind of file that Saves holds: a JSON record that starts with its kind and version.
type format struct {
	name, noun string
	version    int // that is written, and the newest that is read
}

func (f format) text(members ...value.Member) string {
	header := []value.Member{value.M("format", value.Str(f.name)), value.M("version", value.Int(f.version))}
	return value.Record(append(header, members...)...).JSON()
}

func (f format) parse(text string) (value.Value, error) {
	file, err := value.Parse(text)
	switch version := file.Get("version").Int(); {
	case err != nil:
		return file, fmt.Errorf("%w: %w", errDamaged, err)
	case file.Get("format").Str() != f.name || version < 1:
		return file, fmt.Errorf("%w: it is not %s", errDamaged, f.noun)
	case version > f.version:
		return file, fmt.Errorf("a newer Diorama saved it, in format %d; this one reads up to %d", version, f.version)
	}
	return file, nil
}
