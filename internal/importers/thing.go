package importers

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// thing is a Thing that is being made. Its zero values are a scene's defaults.
type thing struct {
	name       string
	key        string // by which refs name it
	tags       []string
	at         geom.Vec
	rotation   float64
	scale      geom.Vec // zero for none
	tint       *tint    // nil for none
	hidden     bool
	components []value.Value
	children   []*thing
}

func (t *thing) add(c value.Value) {
	if c.IsSet() {
		t.components = append(t.components, c)
	}
}

func (t *thing) tag(tags ...string) {
	for _, tag := range tags {
		if tag != "" && !slices.Contains(t.tags, tag) {
			t.tags = append(t.tags, tag)
		}
	}
}

// set is a member, or none if it has the usual value.
func set(key string, v, usual value.Value) value.Member {
	if v.Equal(usual) {
		return value.Member{}
	}
	return value.M(key, v)
}

func setNumber(key string, n, usual float64) value.Member {
	return set(key, tidyNumber(n), value.Num(usual))
}
func setInt(key string, n int) value.Member        { return set(key, value.Int(n), value.Int(0)) }
func setFlag(key string, on bool) value.Member     { return set(key, value.Bool(on), value.Bool(false)) }
func setText(key, text, usual string) value.Member { return set(key, literal(text), value.Str(usual)) }

func setList(key string, items []value.Value) value.Member {
	return set(key, value.List(items...), value.List())
}

// tidyNumber drops the noise that turning and scaling leave in the last digits.
func tidyNumber(n float64) value.Value {
	if n-n != 0 {
		return value.Num(0)
	}
	if math.Abs(n) < 1e9 {
		n = math.Round(n*1e6) / 1e6
	}
	return value.Num(n)
}

func point(p geom.Vec) value.Value {
	return value.Record(value.M("x", tidyNumber(p.X)), value.M("y", tidyNumber(p.Y)))
}

// literal returns text as a field must hold it, so that it is never taken for an expression.
func literal(text string) value.Value {
	if strings.HasPrefix(text, "=") {
		text = "=" + text
	}
	return value.Str(text)
}

func recordOf(members ...value.Member) value.Value {
	return value.Record(slices.DeleteFunc(members, func(m value.Member) bool { return !m.Value.IsSet() })...)
}

func component(id string, fields ...value.Member) value.Value {
	return value.Record(value.M("type", value.Str(id)), value.M("fields", recordOf(fields...)))
}

func region(r image.Rectangle) value.Member {
	if r.Empty() {
		return value.Member{}
	}
	return value.M("region", value.Record(value.M("x", value.Int(r.Min.X)), value.M("y", value.Int(r.Min.Y)),
		value.M("width", value.Int(r.Dx())), value.M("height", value.Int(r.Dy()))))
}

func box(size geom.Vec, fill color.NRGBA, more ...value.Member) value.Value {
	return component("shape", append(more, value.M("width", tidyNumber(size.X)), value.M("height", tidyNumber(size.Y)), value.M("fill", colorValue(fill)))...)
}

func (c *classes) things(things []*thing) value.Value {
	items := make([]value.Value, len(things))
	for i, t := range things {
		members := []value.Member{set("name", value.Str(t.name), value.Str("")), setList("tags", value.Strings(t.tags).Items()),
			setNumber("x", t.at.X, 0), setNumber("y", t.at.Y, 0), setNumber("rotation", t.rotation, 0),
			set("visible", value.Bool(!t.hidden), value.Bool(true)), setList("components", t.components), setList("children", c.things(t.children).Items())}
		if t.scale != (geom.Vec{}) {
			members = append(members, setNumber("scaleX", t.scale.X, 1), setNumber("scaleY", t.scale.Y, 1))
		}
		if t.tint != nil {
			members = append(members, set("color", colorValue(t.tint.color()), value.Str("#ffffff")))
		}
		if id, wanted := c.guids[t.key]; wanted {
			members = append(members, value.M("guid", value.Str(id.String())))
			delete(c.guids, t.key)
		}
		items[i] = recordOf(members...)
	}
	return value.List(items...)
}

// tint is a colour that multiplies, with channels from 0 to 1. Children do not inherit a
// Thing's colour, so each is given the product of its groups'.
type tint [4]float64

var untinted = tint{1, 1, 1, 1}

func (t tint) times(c color.NRGBA, opacity float64) *tint {
	return &tint{t[0] * float64(c.R) / 255, t[1] * float64(c.G) / 255, t[2] * float64(c.B) / 255, t[3] * float64(c.A) / 255 * min(max(opacity, 0), 1)}
}

func (t tint) color() color.NRGBA {
	channel := func(i int) uint8 { return uint8(math.Round(t[i] * 255)) }
	return color.NRGBA{channel(0), channel(1), channel(2), channel(3)}
}

var white = color.NRGBA{255, 255, 255, 255}

func colorValue(c color.NRGBA) value.Value { return value.Str(value.FormatColor(c)) }

var errTooWide = fmt.Errorf("a tile layer passes the limit of %d cells a side", tile.MaxSide)

func checkSide(width, height int) error {
	if width < 0 || height < 0 || width > tile.MaxSide || height > tile.MaxSide {
		return errTooWide
	}
	return nil
}

// cellRows returns the fields that hold a tile map's cells. Write appends the text of one, or nothing if it is empty.
func cellRows(cells image.Rectangle, write func(out []byte, column, row int) []byte) []value.Member {
	rows, used := make([]value.Value, cells.Dy()), 0
	var line []byte
	for y := range rows {
		end := 0
		line = line[:0]
		for column := cells.Min.X; column < cells.Max.X; column++ {
			before := len(line)
			if line = write(line, column, cells.Min.Y+y); len(line) == before {
				line = append(line, '.')
			} else {
				end, used = len(line), y+1
			}
			line = append(line, ' ')
		}
		rows[y] = value.Str(string(line[:end]))
	}
	return []value.Member{setInt("firstColumn", cells.Min.X), setInt("firstRow", cells.Min.Y), setList("cells", rows[:used])}
}
