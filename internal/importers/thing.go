package importers

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/geom"
	"diorama/runtime/ref"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// thing is a Thing that is being made. Its zero values are a scene's defaults.
type thing struct {
	name       string
	key        string // names it from one import to the next, and for refs; with none, its parent and name do
	blueprint  string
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

func rectValue(r geom.Rect) value.Value {
	return point(r.Min).With("width", tidyNumber(r.Size().X)).With("height", tidyNumber(r.Size().Y))
}

func pointList(points []geom.Vec) []value.Value {
	items := make([]value.Value, len(points))
	for i, p := range points {
		items[i] = point(p)
	}
	return items
}

// guidOf returns the GUID of the Thing with a key: the key itself, if that is one.
func guidOf(key string) uuid.UUID {
	if id, err := uuid.Parse(key); err == nil {
		return id
	}
	return uuid.NewHash(sha1.New(), uuid.Nil, []byte(key), 4)
}

func refTo(key string) value.Value { return value.Str(ref.ByGUID(guidOf(key))) }

// thingList writes the children of the Thing with some GUID. Each gets a GUID that the next import will give it again.
func thingList(things []*thing, parent string, keys names) value.Value {
	items := make([]value.Value, len(things))
	for i, t := range things {
		guid := guidOf(strings.TrimSuffix(keys.claim(cmp.Or(t.key, parent+"/"+t.name)+"~"), "~")).String()
		x, y := setNumber("x", t.at.X, 0), setNumber("y", t.at.Y, 0)
		if t.blueprint != "" { // its place is never the blueprint's
			x, y = value.M("x", tidyNumber(t.at.X)), value.M("y", tidyNumber(t.at.Y))
		}
		members := []value.Member{set("name", value.Str(t.name), value.Str("")), value.M("guid", value.Str(guid)),
			set("blueprint", value.Str(t.blueprint), value.Str("")), setList("tags", value.Strings(t.tags).Items()),
			x, y, setNumber("rotation", t.rotation, 0),
			set("visible", value.Bool(!t.hidden), value.Bool(true)), setList("components", t.components), setList("children", thingList(t.children, guid, keys).Items())}
		if t.scale != (geom.Vec{}) {
			members = append(members, setNumber("scaleX", t.scale.X, 1), setNumber("scaleY", t.scale.Y, 1))
		}
		if t.tint != nil {
			members = append(members, set("color", colorValue(t.tint.color()), value.Str("#ffffff")))
		}
		items[i] = recordOf(members...)
	}
	return value.List(items...)
}

// instanceOf returns an instance of a blueprint that stands in for the Thing.
func (t *thing) instanceOf(blueprint string) *thing {
	return &thing{name: t.name, key: t.key, blueprint: blueprint, at: t.at, rotation: t.rotation, hidden: t.hidden}
}

// parallax returns the component that makes a layer pass at some share of the camera's speed, and be in its place
// when the camera looks at the origin.
func parallax(factor, origin geom.Vec, more ...value.Member) value.Value {
	return component("parallax", append(more, value.M("factorX", tidyNumber(factor.X)), value.M("factorY", tidyNumber(factor.Y)),
		setText("restsAt", "origin", ""), set("origin", point(origin), point(geom.Vec{})))...)
}

// withGround is the factor of a layer that has no parallax.
var withGround = geom.Vec{X: 1, Y: 1}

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
