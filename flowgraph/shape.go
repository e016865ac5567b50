package flowgraph

import (
	"math"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
)

// shaper works out what a box shows, and its size.
type shaper struct {
	*box
	look  *look
	wires []*flow.Wire // that touch it
	scene bool
	graph *flow.Graph
}

func (s *shaper) shape() {
	s.ink, s.title, s.caption = s.heading()
	if s.isFrame() {
		s.shapeFrame()
		return
	}
	s.title = s.look.canvas.Elide(s.title, s.look.title, widestTitle)
	s.caption = s.look.canvas.Elide(s.caption, s.look.caption, widestTitle)
	s.addInputs()
	outs := s.addOutputs()
	width := max(leastWidth, 58+max(s.look.width(s.title, s.look.title), s.look.width(s.caption, s.look.caption)))
	lines := max(len(s.rows), len(outs))
	for i := range lines {
		left, right := 0.0, 0.0
		if i < len(s.rows) {
			left = max(inset+s.look.width(s.rows[i].label, s.look.label), s.rows[i].chip.Max.X)
		}
		if i < len(outs) {
			right = s.look.width(outs[i].label, s.look.label) + inset
		}
		width = max(width, left+inset+right)
	}
	size := geom.Vec{X: math.Ceil(width/grid) * grid, Y: headHeight + float64(lines)*rowHeight + 8*min(float64(lines), 1)}
	s.rect = geom.Rect{Max: size}
	for _, p := range s.sockets {
		if p.out {
			p.at.X = size.X
		}
	}
}

// kindInk returns the colour of a kind of node that belongs to no component.
func kindInk(kind string) theme.Ink {
	switch kind {
	case "":
		return theme.Error
	case "event", "start", "emit":
		return theme.Pink
	case "value", "operation", "script":
		return theme.Violet
	case "set", "let", "addTo", "removeFrom", "shuffle", "draw", "sort":
		return theme.Teal
	case "comment":
		return theme.Yellow
	}
	return theme.Dim
}

// heading returns a node's colour, its title, and the small words over the title.
func (s *shaper) heading() (ink theme.Ink, title, caption string) {
	f := &s.Form
	ink, title = kindInk(f.Kind), form.NodeTitle(f, func(path string) string { return s.graph.ForInput(s.Node, &f.Inputs[0]).Say(path) })
	if f.Component != nil && f.Kind != "emit" {
		ink, caption = theme.Category(f.Component.Category), f.Component.Label
	}
	switch f.Kind {
	case "event":
		caption = "When · " + caption
	case "componentCondition":
		if caption = "If · " + caption; f.Inputs[len(f.Inputs)-1].Value.Bool() {
			caption = "If not" + caption[2:]
		}
	}
	return ink, title, strings.TrimSuffix(caption, " · ")
}

func (s *shaper) shapeFrame() {
	s.title = s.Inputs[0].Value.Str()
	size, _ := pair(s.Record, "width", "height")
	if size.X <= 0 {
		size.X = 240
	}
	size.X = max(size.X, leastWidth)
	size.Y = max(size.Y, s.look.frameHead(s.title, size.X))
	s.rect = geom.Rect{Max: size}
}

// farthest is the greatest coordinate or size that a node can have.
const farthest = 1e6

var coordinate = field.Number("coordinate", 0, "")

// pair reads two numbers of a node, and reports whether both are there and within reach. One that is not gives 0.
func pair(node value.Value, x, y string) (v geom.Vec, ok bool) {
	ok = true
	for key, n := range map[string]*float64{x: &v.X, y: &v.Y} {
		if read, err := coordinate.Coerce(node.Fold(key)); err == nil && math.Abs(read.Num()) <= farthest {
			*n = read.Num()
		} else {
			ok = false
		}
	}
	return v, ok
}

func rowMiddle(i int) float64 { return headHeight + 4 + (float64(i)+0.5)*rowHeight }

func (s *shaper) wired(port string, out bool) bool {
	return slices.ContainsFunc(s.wires, func(w *flow.Wire) bool {
		return out && w.From == s.End(port) || !out && w.To == s.End(port)
	})
}

func (s *shaper) addSocket(p socket) *socket {
	p.box, p.wired = s.box, s.wired(p.port, p.out)
	s.sockets = append(s.sockets, &p)
	return &p
}

func (s *shaper) addInputs() {
	if s.Entered || s.wired("", false) {
		s.addSocket(socket{at: geom.Vec{Y: headHeight / 2}, ghost: !s.Entered})
	}
	for i := range s.Inputs {
		if in := &s.Inputs[i]; in.Role == flow.RoleScript {
			s.addScript(in)
		} else if s.shows(in) {
			s.addInput(in)
		}
	}
	for _, w := range s.wires {
		if w.To.Node == s.Node && s.socket(w.To.Port, false) == nil {
			y := rowMiddle(len(s.rows))
			s.addSocket(socket{port: w.To.Port, data: true, ghost: true, at: geom.Vec{Y: y}})
			s.rows = append(s.rows, row{label: s.look.canvas.Elide(w.To.Port, s.look.label, widestChip), y: y})
		}
	}
}

// shows reports whether an input has a row: those that matter, and any other once it is used.
func (s *shaper) shows(in *flow.Input) bool {
	switch {
	case in.Role == flow.RoleAction, in.Role == flow.RoleCondition, in.Name == "not":
		return false // the heading says it
	case in.Role == flow.RoleEvent:
		return s.Kind == "emit" || s.Component == nil
	case !in.Optional, !in.Value.IsNil(), s.wired(in.Name, false), in.Spec.Type == field.TypeKey, s.Kind == "return", in.Role == flow.RolePath:
		return true
	}
	return s.Personal && namesThing(in)
}

// labelOf returns what an input is called, on its node and in the inspector.
func labelOf(b *box, in *flow.Input) string {
	if (b.Kind == "set" || b.Kind == "let") && in.Role == flow.RoleValue {
		return field.Title(in.Before)
	}
	return in.Spec.Label
}

func (s *shaper) addInput(in *flow.Input) {
	r := row{input: in, y: rowMiddle(len(s.rows)), label: s.look.canvas.Elide(labelOf(s.box, in), s.look.label, widestChip)}
	if s.Kind == "value" || s.Kind == "set" && in.Role == flow.RolePath || in.Role == flow.RoleExpression && !in.Each {
		r.label = ""
	}
	if in.Wirable && (s.Kind != "value" || s.wired(in.Name, false)) {
		if s.addSocket(socket{port: in.Name, data: true, spec: in.Spec, at: geom.Vec{Y: r.y}}).wired {
			r.label = s.look.canvas.Elide(labelOf(s.box, in), s.look.label, widestChip)
			s.rows = append(s.rows, r)
			return
		}
	}
	r.text, r.tone = s.chipText(in)
	if c, err := in.Spec.Coerce(in.Value.Or(in.Spec.Default)); err == nil && c.Kind() == value.KindColor {
		r.swatch = c.Color()
	}
	s.addChip(r)
}

func (s *shaper) addChip(r row) {
	left, room := float64(inset), float64(widestChip+40)
	if r.label != "" {
		left, room = left+s.look.width(r.label, s.look.label)+6, widestChip
	}
	if r.tone == theme.Violet && r.input.Role != flow.RoleScript { // a sentence is longer than a value
		room += 90
	}
	r.text = s.look.canvas.Elide(r.text, s.look.label, room)
	width := s.look.width(r.text, s.look.label) + 10
	if r.swatch.A > 0 {
		width += 14
	}
	r.chip = paint.Box(left, r.y-8, max(width, 24), 16)
	s.rows = append(s.rows, r)
}

func (s *shaper) addScript(in *flow.Input) {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(in.Value.Str(), "\t", "  ")), "\n")
	if len(lines) > scriptLines {
		lines = append(lines[:scriptLines-1], "… "+form.Count(len(lines)-scriptLines+1, "more line"))
	}
	for _, line := range lines {
		r := row{input: in, y: rowMiddle(len(s.rows)), text: line, tone: theme.Violet}
		if len(lines) == 1 && line == "" {
			r.text, r.tone = "write some JavaScript", theme.Faint
		}
		s.addChip(r)
	}
}

// chipText returns an input's value on one line, and its colour: faint if it is not set.
func (s *shaper) chipText(in *flow.Input) (string, theme.Ink) {
	v := in.Value
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if source, computed := field.Expression(v); in.Role == flow.RoleValue && computed {
		return oneLine(s.graph.ForInput(s.Node, in).Say(source)), theme.Violet
	}
	if in.Spec.Type == field.TypeData && v.Kind() == value.KindString && !strings.HasPrefix(v.Str(), "=") {
		return v.String(), theme.Text // in quotes, to tell it from a number
	}
	if v.IsNil() || v.Kind() == value.KindString && v.Str() == "" {
		return s.placeholder(in), theme.Faint
	}
	switch text := oneLine(v.Str()); {
	case v.Kind() != value.KindString:
		return withSuffix(in.Spec, v), theme.Text
	case in.Role == flow.RoleExpression, in.Role == flow.RolePath:
		return oneLine(s.graph.ForInput(s.Node, in).Say(strings.TrimPrefix(v.Str(), "="))), theme.Violet
	case strings.HasPrefix(text, "@uuid:"):
		return s.look.nameOf(text), theme.Text
	default:
		return strings.TrimPrefix(text, "="), theme.Text
	}
}

func withSuffix(spec *field.Spec, v value.Value) string {
	return strings.TrimSpace(v.String() + " " + form.Suffix(spec, v))
}

// whenLeftOut says what an input means with no value, if that is more than its default; else it returns "".
func whenLeftOut(in *flow.Input, onScene bool) string {
	switch {
	case namesThing(in) && in.Spec.Name == "from" && onScene:
		return "anyone"
	case namesThing(in):
		return "this Thing"
	case isMatch(in):
		return "any"
	}
	return ""
}

func (s *shaper) placeholder(in *flow.Input) string {
	switch initial, meaning := in.Spec.Default, whenLeftOut(in, s.scene); {
	case meaning != "":
		return meaning
	case in.Role == flow.RolePath && in.Optional:
		return "no list"
	case in.Role != flow.RoleValue:
		return "choose…"
	case initial.IsNil():
		return "none"
	case initial.Kind() != value.KindString:
		return withSuffix(in.Spec, initial)
	case initial.Str() == "":
		return "empty"
	default:
		return initial.Str()
	}
}

// addOutputs adds the sockets on the right, and returns those that have a row.
func (s *shaper) addOutputs() (outs []*socket) {
	add := func(p socket) {
		p.out, p.at.Y = true, rowMiddle(len(outs))
		p.label = s.look.canvas.Elide(p.label, s.look.label, widestChip)
		outs = append(outs, s.addSocket(p))
	}
	looping := slices.Contains(s.Exits, "do")
	for _, exit := range s.Exits {
		switch {
		case exit != "next":
			add(socket{port: exit, label: strings.Replace(field.Title(exit), "Case", "Case ", 1)})
		case looping:
			add(socket{port: exit, label: "Then"})
		default:
			s.addSocket(socket{port: exit, out: true, at: geom.Vec{Y: headHeight / 2}})
		}
	}
	for _, out := range s.Outputs {
		if s.Kind == "value" {
			add(socket{port: out.Spec.Name, data: true, spec: valueType(&s.Inputs[0])})
		} else if !out.Optional || s.wired(out.Spec.Name, true) {
			add(socket{port: out.Spec.Name, label: out.Spec.Label, data: true, spec: out.Spec})
		}
	}
	for _, w := range s.wires {
		if w.From.Node == s.Node && s.socket(w.From.Port, true) == nil {
			add(socket{port: w.From.Port, label: w.From.Port, data: w.Data, ghost: true})
		}
	}
	return outs
}

// valueType returns the Spec that colours a value node's port: that of its constant, if it is one.
func valueType(in *flow.Input) *field.Spec {
	types := map[value.Kind]field.Type{value.KindNumber: field.TypeNumber, value.KindBool: field.TypeBoolean, value.KindString: field.TypeString}
	_, computed := field.Expression(in.Value)
	if t, plain := types[in.Value.Kind()]; plain && !computed && in.Spec.Type == field.TypeData {
		return field.New(in.Spec.Name, t, in.Spec.Description)
	}
	return in.Spec
}
