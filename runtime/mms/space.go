package mms

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/value"
)

// The language has three dimensions and radians, and numbers with suffixes. What a flat scene has
// no place for goes into its Thing's KeySource record, and is written back from there.

const (
	unitSuffix = " unit"
	inDegrees  = "deg"
)

var transformCalls = []call{
	{name: "position", keys: []string{"x", "y", "layer"}},
	{name: "scale", keys: []string{"scaleX", "scaleY", "scaleZ"}},
	{name: "rotation", keys: []string{"rotationX", "rotationY", "rotation"}},
}

// transformKeys gives the keys that the arguments of one of the three calls go to, or nil.
func transformKeys(name string) []string {
	for i := range transformCalls {
		if c := &transformCalls[i]; len(name) == len(c.name) && strings.EqualFold(name, c.name) {
			return c.keys
		}
	}
	return nil
}

// transform reads position, scale and the rotation that has three arguments.
func (r *reader) transform(d *draft, s *statement) bool {
	if s.opaque || s.exact || s.kind != kindCall && s.kind != kindAssign {
		return false
	}
	keys, args := transformKeys(s.name), s.value.Items()
	if keys == nil {
		return false
	}
	if s.kind == kindCall && len(args) == 1 && args[0].Kind() == value.KindList {
		args = args[0].Items()
	} else if uniform := s.value.Item(0).Or(s.value); keys[0] == "scaleX" && len(args) < 2 && uniform.Kind() == value.KindNumber {
		args = []value.Value{uniform, uniform}
	}
	turns := keys[2] == "rotation"
	if len(args) < 2 || len(args) > 3 || turns && (len(args) < 3 || !isAngle(args[2])) {
		return false
	}
	if s.rare != nil || r.carried != nil {
		call := *s
		call.kind = kindCall
		r.comments(d, &call, strings.ToLower(s.name))
	}
	for i, arg := range args {
		r.coordinate(d, keys[i], arg, r.pos(s))
	}
	if turns && (args[0].Num() != 0 || args[1].Num() != 0) {
		r.warn(r.pos(s), "a turn about x or y means nothing in a flat scene; it is kept as written")
	}
	return true
}

func (r *reader) coordinate(d *draft, key string, arg value.Value, pos int) {
	usual, isNote := usualNote(key)
	switch v := d.withoutUnits(arg, key); {
	case isNote:
		d.note(key, v, usual)
	case key == "rotation" && unitOf(arg) != inDegrees:
		d.set(key, value.Num(degrees(v.Num())), pos)
	default:
		d.set(key, v, pos)
	}
}

// usualNote reports whether an argument has no property to go to, and gives the value that needs no note.
func usualNote(key string) (value.Value, bool) {
	if key == "scaleZ" {
		return value.Num(1), true
	}
	return value.Num(0), key == "rotationX" || key == "rotationY"
}

func isAngle(v value.Value) bool {
	return v.Kind() == value.KindNumber && (unitOf(v) == inDegrees || isFinite(degrees(v.Num())))
}

func isFinite(n float64) bool { return n-n == 0 }

func rounded(n float64, digits int) float64 {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
	return n
}

// degrees drops the last digits, which are noise, so that a quarter turn is 90.
func degrees(radians float64) float64 { return rounded(radians*180/math.Pi, 15) }

// radians returns the shortest number that reads back as an angle, if there is one.
func radians(angle float64) (float64, bool) {
	for digits := 1; digits <= 17; digits++ {
		if n := rounded(angle*math.Pi/180, digits); degrees(n) == angle {
			return n, true
		}
	}
	return 0, false
}

// note keeps something beside the Thing, unless it is the usual value.
func (d *draft) note(key string, v, usual value.Value) {
	if !v.Equal(usual) {
		d.source = append(d.source, value.M(key, v))
	}
}

// withoutUnits returns v with plain numbers, having noted each suffix under the number's anchor.
func (d *draft) withoutUnits(v value.Value, anchor string) value.Value {
	if v.Len() == 0 && v.Spelling() == "" {
		return v
	}
	if unit := unitOf(v); unit != "" {
		d.source = append(d.source, value.M(anchor+unitSuffix, value.Str(unit)))
	}
	plain := bare(v)
	if v.Len() == 0 || plain.Same(v) {
		return plain
	}
	for i, item := range v.Items() {
		d.withoutUnits(item, join(anchor, strconv.Itoa(i)))
	}
	for _, m := range v.Members() {
		d.withoutUnits(m.Value, join(anchor, m.Key))
	}
	return plain
}

// bare returns v without its suffixes.
func bare(v value.Value) value.Value {
	return v.MapLeaves(func(leaf value.Value) value.Value {
		if unitOf(leaf) != "" {
			return value.Num(leaf.Num()).WithPos(leaf.Pos())
		}
		return leaf
	})
}

func byKey(a, b value.Member) int { return strings.Compare(a.Key, b.Key) }

// withSource ends a Thing with its notes, in the order of their keys.
func (d *draft) withSource(thing value.Value) value.Value {
	if d.source == nil {
		return thing
	}
	assigned := thing.Get(KeySource)
	if assigned.Kind() != value.KindRecord {
		thing = thing.Renamed(KeySource, KeySource+" (unread)")
	}
	notes := slices.Concat(assigned.Members(), d.source)
	slices.Reverse(notes) // of two for one key, the later counts
	slices.SortStableFunc(notes, byKey)
	notes = slices.CompactFunc(notes, func(a, b value.Member) bool { return a.Key == b.Key })
	return thing.Without(KeySource).With(KeySource, value.Record(notes...))
}

// call is one of the three calls, ready to write.
type call struct {
	name string
	keys []string
	args []value.Value
}

// transforms returns the calls that can stand for a Thing's properties.
func (w *writer) transforms(t value.Value) (calls []call) {
	add := func(name string, args ...value.Value) {
		keys := transformKeys(name)[:len(args)]
		if !slices.ContainsFunc(args, func(arg value.Value) bool { return arg.Kind() != value.KindNumber }) &&
			!slices.ContainsFunc(keys, func(key string) bool { return key != name && w.commented(key) }) {
			calls = append(calls, call{name, keys, args})
		}
	}
	if layer := t.Get("layer"); layer.IsSet() {
		add("position", t.Get("x"), t.Get("y"), layer)
	} else {
		add("position", t.Get("x"), t.Get("y"))
	}
	if angle := t.Get("rotation"); angle.Kind() == value.KindNumber && angle.Spelling() == "" {
		n, ok := angle.Num(), true
		if w.source["rotation"+unitSuffix].Str() != inDegrees {
			n, ok = radians(n)
		}
		if ok {
			add("rotation", w.noted("rotationX"), w.noted("rotationY"), value.Num(n))
		}
	}
	add("scale", t.Get("scaleX"), t.Get("scaleY"), w.noted("scaleZ"))
	return calls
}

// noted returns a number from the Thing's notes, or the usual one.
func (w *writer) noted(key string) value.Value {
	if v := w.source[key]; v.Kind() == value.KindNumber {
		return v
	}
	usual, _ := usualNote(key)
	return usual
}

func (w *writer) transform(c call) {
	w.text(c.name, "(")
	for i, arg := range c.args {
		if i > 0 {
			w.text(", ")
		}
		w.line(arg, nil, c.keys[i])
	}
	w.text(")")
	for _, key := range c.keys {
		if usual, isNote := usualNote(key); isNote && !w.noted(key).Equal(usual) {
			delete(w.source, key)
		}
	}
}
