package flowgraph

import (
	"image/color"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/ui/kit/theme"
)

// The measures of a node, in the graph's units, which are pixels at a zoom of 100%.
const (
	grid        = 8
	headHeight  = 34
	rowHeight   = 20
	inset       = 12
	leastWidth  = 120
	widestChip  = 150
	widestTitle = 170
	noteWidth   = 200
	frameHead   = 28
	framePad    = 16
	scriptLines = 4
)

// box is a node as it is drawn. The places of its parts count from its top left corner.
type box struct {
	*flow.Node
	key    string // names it in the selection: its id, unless it shares or lacks one
	rect   geom.Rect
	placed bool // the flow says where it stands

	ink            theme.Ink
	title, caption string
	sockets        []*socket
	rows           []row
	note           *note
	idle           string // why it never runs, or ""
}

// socket is a port.
type socket struct {
	box       *box
	port      string
	out, data bool
	at        geom.Vec
	label     string
	spec      *field.Spec // of a data port
	wired     bool
	ghost     bool // a wire names it, but the node has no such port
}

func (p *socket) end() flow.End { return p.box.End(p.port) }

func (p *socket) position() geom.Vec { return p.box.rect.Min.Add(p.at) }

func (p *socket) ink() theme.Ink {
	switch {
	case p.ghost:
		return theme.Error
	case p.spec == nil:
		return theme.Port("")
	}
	return theme.Port(string(p.spec.Type))
}

// row is an input as it is shown: a label, and a chip with its value unless a wire feeds it.
type row struct {
	input  *flow.Input // nil for a ghost
	label  string
	y      float64 // of its middle
	chip   geom.Rect
	text   string
	tone   theme.Ink
	swatch color.NRGBA
}

// note is what is wrong with a node, written under it, and perhaps buttons that mend it.
type note struct {
	text     string
	ink      theme.Ink
	rect     geom.Rect
	remedies []remedy
}

func (b *box) isFrame() bool { return b.Kind == "comment" }

// namesThing reports whether an input is the one that says which Thing a node is on, or hears.
func namesThing(in *flow.Input) bool {
	return len(in.Path) == 1 && (in.Spec.Name == "target" || in.Spec.Name == "from")
}

// isIdle reports whether an input is unused and could change nothing, as the Thing to hear a key from.
func (b *box) isIdle(in *flow.Input) bool {
	return namesThing(in) && b.Component != nil && !b.Personal && in.Value.IsNil() && b.socket(in.Name, false) == nil
}

// extent returns the size of the box together with its note.
func (b *box) extent() geom.Vec {
	if b.note == nil {
		return b.rect.Size()
	}
	return geom.Vec{X: max(b.rect.Size().X, b.note.rect.Max.X), Y: b.note.rect.Max.Y}
}

func (b *box) moveTo(at geom.Vec) { b.rect = geom.Rect{Min: at, Max: at.Add(b.rect.Size())} }

// within returns a part's rectangle in the graph.
func (b *box) within(part geom.Rect) geom.Rect {
	return geom.Rect{Min: part.Min.Add(b.rect.Min), Max: part.Max.Add(b.rect.Min)}
}

func (b *box) socket(port string, out bool) *socket {
	for _, p := range b.sockets {
		if p.port == port && p.out == out {
			return p
		}
	}
	return nil
}
