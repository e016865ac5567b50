package asset

import (
	"fmt"
	"strings"
)

// The endings of the names of files, by what a scene uses them as. Their formats are known by their content.
var (
	ImageEndings = strings.Fields(".png .apng .jpg .jpeg .gif .bmp .webp .svg .aseprite .ase")
	SoundEndings = strings.Fields(".wav .ogg .oga .mp3 .flac .opus")
	FontEndings  = strings.Fields(".ttf .otf .ttc .woff")
)

// Readers read the formats that a player does not hold, since an export converts them. Each returns nil for data that is not its own.
type Readers struct {
	Picture func(data []byte) (*Image, error)
	Sound   func(data []byte) Decoder
}

var more = Readers{func([]byte) (*Image, error) { return nil, nil }, func([]byte) Decoder { return nil }}

// Register adds formats to every Library. It is for a package's init.
func Register(r Readers) { more = r }

// Refusal says why a sound file or picture that may be whole cannot be used. Any other error of a reader means damage.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refusef returns a Refusal.
func Refusef(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// explain is deferred round a reader. The libraries behind them trust their input, and may panic.
func explain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
	if _, refused := (*err).(Refusal); *err != nil && !refused {
		*err = fmt.Errorf("it is damaged (%w)", *err)
	}
}

// HasAt reports whether data holds a text at an offset.
func HasAt(data []byte, at int, text string) bool {
	return len(data) >= at+len(text) && string(data[at:at+len(text)]) == text
}

// mark tells a format that has no reader.
type mark struct {
	at         int
	text, name string
}

func nameOf(data []byte, marks []mark) string {
	for _, m := range marks {
		if HasAt(data, m.at, m.text) {
			return m.name
		}
	}
	return ""
}
