package flowgraph

import (
	"math"
	"slices"
	"strconv"

	"diorama/flowgraph/internal/layout"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
)

// board is a graph laid out for drawing and pointing. It is made anew after each change.
type board struct {
	flow    value.Value
	graph   *flow.Graph
	boxes   []*box // index for index with the graph's nodes
	strands []*strand
	byKey   map[string]*box
}

// strand is a wire as it is drawn. One of its sockets is nil if the node at that end is missing.
type strand struct {
	*flow.Wire
	name     string
	from, to *socket
	path     path
	turn     int // its place, from 1, among several wires from one exit; else 0
}

// newBoard lays out a flow in the Panel's scope. Failures are errors that play has met, by node.
func (p *Panel) newBoard(source value.Value, failures map[string]diag.Diagnostic) *board {
	scope := p.scope
	b := &board{flow: source, graph: scope.Graph(source), byKey: map[string]*box{}}
	touching := map[*flow.Node][]*flow.Wire{}
	for _, w := range b.graph.Wires {
		if touching[w.From.Node] = append(touching[w.From.Node], w); w.To.Node != w.From.Node {
			touching[w.To.Node] = append(touching[w.To.Node], w)
		}
	}
	for _, n := range b.graph.Nodes {
		s := shaper{box: &box{Node: n, key: n.ID}, look: p.look, wires: touching[n], scene: scope.OnScene, graph: b.graph}
		if b.graph.Find(n.ID) != n {
			s.key = "\x00" + strconv.Itoa(n.Index)
		}
		s.shape()
		if failure, failed := failures[n.ID]; failed && len(n.Problems) == 0 {
			n.Problems = []diag.Diagnostic{failure}
		}
		if len(n.Problems) > 0 {
			s.explain(n.Problems, p.remediesFor(n, s.wires))
		}
		var at geom.Vec
		at, s.placed = pair(n.Record, "x", "y")
		s.moveTo(at)
		b.boxes, b.byKey[s.key] = append(b.boxes, s.box), s.box
	}
	b.markIdle(touching, scope)
	b.addStrands()
	b.placeTheRest()
	b.route(nil)
	return b
}

// markIdle finds the nodes that no event or start leads to, and the values that only those read.
func (b *board) markIdle(touching map[*flow.Node][]*flow.Wire, scope flow.Scope) {
	runs := map[*flow.Node]bool{}
	var reach func(n *flow.Node)
	reach = func(n *flow.Node) {
		if runs[n] {
			return
		}
		runs[n] = true
		for _, w := range touching[n] {
			switch {
			case w.Problem != "":
			case !w.Data && w.From.Node == n:
				reach(w.To.Node)
			case w.Data && w.From.Node.IsData() && w.To.Node == n:
				reach(w.From.Node)
			}
		}
	}
	for _, n := range b.graph.Nodes {
		if n.Kind == "start" || n.Kind == "event" && scope.Definition == nil {
			reach(n)
		}
	}
	for _, box := range b.boxes {
		switch {
		case runs[box.Node] || box.isFrame():
		case box.IsData():
			box.idle = "Unused: nothing that runs reads it"
		case slices.ContainsFunc(touching[box.Node], func(w *flow.Wire) bool { return w.To.Node == box.Node && !w.Data && w.Problem == "" }):
			box.idle = "Never runs either"
		default:
			box.idle = "Never runs: nothing leads to it"
		}
	}
}

func (b *board) addStrands() {
	leaving := map[*socket][]*strand{}
	for _, w := range b.graph.Wires {
		s := &strand{Wire: w, name: w.Name()}
		if w.From.Node != nil {
			s.from = b.boxes[w.From.Node.Index].socket(w.From.Port, true)
		}
		if w.To.Node != nil {
			s.to = b.boxes[w.To.Node.Index].socket(w.To.Port, false)
		}
		if s.from == nil && s.to == nil {
			continue
		}
		if b.strands = append(b.strands, s); !w.Data && w.Problem == "" {
			leaving[s.from] = append(leaving[s.from], s)
		}
	}
	for _, siblings := range leaving {
		for i, s := range siblings {
			s.turn = (i + 1) * min(len(siblings)-1, 1)
		}
	}
}

// placeTheRest lays out the nodes that have no place, below those that do.
func (b *board) placeTheRest() {
	loose := slices.DeleteFunc(slices.Clone(b.boxes), func(box *box) bool { return box.placed })
	var corner geom.Vec
	if fixed := slices.DeleteFunc(slices.Clone(b.boxes), func(box *box) bool { return !box.placed }); len(fixed) > 0 {
		taken := boundsOf(fixed)
		corner = snapped(geom.Vec{X: taken.Min.X, Y: taken.Max.Y + 4*grid})
	}
	b.arrange(singly(loose), corner)
}

func singly(boxes []*box) [][]*box {
	groups := make([][]*box, len(boxes))
	for i := range boxes {
		groups[i] = boxes[i : i+1]
	}
	return groups
}

// arrange lays out groups of boxes from a corner. Each group keeps its own shape.
func (b *board) arrange(groups [][]*box, corner geom.Vec) {
	groupOf, sizes := map[*box]int{}, make([]geom.Vec, len(groups))
	for i, group := range groups {
		sizes[i] = boundsOf(group).Size()
		for _, box := range group {
			groupOf[box] = i
		}
	}
	strands := slices.DeleteFunc(slices.Clone(b.strands), func(s *strand) bool { return s.from == nil || s.to == nil })
	// Upper ports lead to upper nodes, so that their wires do not cross.
	slices.SortStableFunc(strands, func(a, b *strand) int { return int(a.from.at.Y - b.from.at.Y) })
	var edges []layout.Edge
	for _, s := range strands {
		from, fromHere := groupOf[s.from.box]
		if to, toHere := groupOf[s.to.box]; fromHere && toHere && from != to {
			edges = append(edges, layout.Edge{From: from, To: to, Data: s.Data})
		}
	}
	for i, at := range layout.Arrange(sizes, edges) {
		by := corner.Add(at).Sub(boundsOf(groups[i]).Min)
		for _, box := range groups[i] {
			box.moveTo(box.rect.Min.Add(by))
		}
	}
}

// tidy lays some boxes out afresh, where they stood. A comment keeps the nodes in it, and fits itself to them.
func (b *board) tidy(boxes []*box, l *look) {
	corner := snapped(boundsOf(boxes).Min)
	var groups [][]*box
	framed := map[*box]bool{}
	for _, frame := range boxes {
		members := slices.DeleteFunc(b.inside(frame), func(box *box) bool { return box.isFrame() || framed[box] })
		if len(members) == 0 {
			continue
		}
		b.arrange(singly(members), corner)
		frame.rect = l.frameAround(boundsOf(members), frame.title)
		groups = append(groups, append(members, frame))
		for _, box := range groups[len(groups)-1] {
			framed[box] = true
			box.moveTo(box.rect.Min.Add(geom.Vec{X: 1e7 * float64(len(groups))})) // out of the next frame's way
		}
	}
	b.arrange(append(groups, singly(slices.DeleteFunc(slices.Clone(boxes), func(box *box) bool { return framed[box] }))...), corner)
}

// inside returns the boxes that lie wholly within a comment's frame.
func (b *board) inside(frame *box) (boxes []*box) {
	if !frame.isFrame() {
		return nil
	}
	for _, other := range b.boxes {
		if other != frame && frame.rect.Union(other.rect) == frame.rect {
			boxes = append(boxes, other)
		}
	}
	return boxes
}

func boundsOf(boxes []*box) (all geom.Rect) {
	for _, b := range boxes {
		all = all.Union(geom.Rect{Min: b.rect.Min, Max: b.rect.Min.Add(b.extent())})
	}
	return all
}

func snapped(v geom.Vec) geom.Vec {
	return geom.Vec{X: math.Round(v.X/grid) * grid, Y: math.Round(v.Y/grid) * grid}
}

func (s *strand) ink() theme.Ink {
	switch {
	case s.Problem != "":
		return theme.Error
	case s.Data && s.from.ink() == theme.Dim: // a value of any type takes the colour of what it feeds
		return s.to.ink()
	}
	return s.from.ink()
}
