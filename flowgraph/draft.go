package flowgraph

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// draft is a flow that is being changed. What it does not touch stays as it was written.
type draft struct {
	whole        value.Value
	nodes, wires []value.Value // removed ones are absent, so that indexes stay good
	ids          map[string]bool
}

// draft starts a change to the board's flow. Nodes that were laid out automatically get their places
// written, so that nothing jumps afterwards.
func (b *board) draft() *draft {
	d := &draft{whole: b.flow, nodes: slices.Clone(b.flow.Fold("nodes").Items()), wires: slices.Clone(b.flow.Fold("wires").Items()),
		ids: map[string]bool{}}
	for _, box := range b.boxes {
		d.ids[box.ID] = true
		if !box.placed {
			d.place(box.Index, box.rect.Min)
		}
	}
	for _, w := range b.graph.Wires { // a new node must not inherit the wires of one that is missing
		d.ids[w.From.ID], d.ids[w.To.ID] = true, true
	}
	return d
}

func (d *draft) done() value.Value {
	kept := func(list []value.Value) value.Value {
		return value.List(slices.DeleteFunc(list, func(v value.Value) bool { return !v.IsSet() })...)
	}
	return d.whole.WithAt([]string{"nodes"}, kept(d.nodes)).WithAt([]string{"wires"}, kept(d.wires))
}

// set changes a part of a node. A record that this leaves empty goes too.
func (d *draft) set(node int, path []string, v value.Value) {
	record := d.nodes[node].WithAt(path, v)
	if parent := path[:len(path)-1]; len(parent) > 0 && record.At(parent...).Len() == 0 {
		record = record.WithAt(parent, value.Value{})
	}
	d.nodes[node] = record
}

func (d *draft) place(node int, at geom.Vec) { d.setPair(node, "x", "y", at) }

func (d *draft) resize(node int, size geom.Vec) { d.setPair(node, "width", "height", size) }

func (d *draft) setPair(node int, x, y string, v geom.Vec) {
	if d.nodes[node].Kind() == value.KindRecord {
		d.set(node, []string{x}, value.Num(math.Round(v.X)))
		d.set(node, []string{y}, value.Num(math.Round(v.Y)))
	}
}

// add appends a node under a free id like the one wanted, and returns the id.
func (d *draft) add(wanted string, record value.Value, at geom.Vec) string {
	stem := strings.TrimRight(strings.ReplaceAll(wanted, ".", "_"), "0123456789")
	if stem == "" {
		stem = "node"
	}
	id := stem
	for n := 2; d.ids[id]; n++ {
		id = stem + strconv.Itoa(n)
	}
	d.ids[id] = true
	members := append([]value.Member{value.M("id", value.Str(id))}, record.WithAt([]string{"id"}, value.Value{}).Members()...)
	d.nodes = append(d.nodes, value.Record(members...))
	d.place(len(d.nodes)-1, at)
	return id
}

// idFor returns what a new node is named after: its action, condition, event or kind.
func idFor(record value.Value) string {
	name := record.Fold("action").Or(record.Fold("condition")).Or(record.Fold("operation")).Or(record.Fold("kind")).Str()
	if event := record.Fold("event").Str(); name == "event" && strings.Contains(event, ".") {
		return field.LastName(event)
	}
	if name == "expression" { // messages name a node by its id, and its title is If
		return "if"
	}
	return name
}

func wireRecord(from, to flow.End) value.Value {
	return value.Record(value.M("from", value.Str(from.String())), value.M("to", value.Str(to.String())))
}

// connect adds a wire. An input takes one data wire, so the one that it had goes.
func (d *draft) connect(g *flow.Graph, from, to flow.End) {
	same := func(a, b flow.End) bool { return a.ID == b.ID && a.Port == b.Port }
	for _, w := range g.Wires {
		if !same(w.To, to) || !d.wires[w.Index].IsSet() {
			continue
		}
		if same(w.From, from) {
			return
		}
		if to.Port != "" {
			d.wires[w.Index] = value.Value{}
		}
	}
	d.wires = append(d.wires, wireRecord(from, to))
}

// cut removes the wires that a test picks.
func (d *draft) cut(g *flow.Graph, picked func(*flow.Wire) bool) {
	for _, w := range g.Wires {
		if picked(w) {
			d.wires[w.Index] = value.Value{}
		}
	}
}

// remove takes nodes away, and their wires.
func (d *draft) remove(g *flow.Graph, boxes []*box) {
	gone := nodesOf(boxes)
	for n := range gone {
		d.nodes[n.Index] = value.Value{}
	}
	d.cut(g, func(w *flow.Wire) bool { return gone[w.From.Node] || gone[w.To.Node] })
}

func nodesOf(boxes []*box) map[*flow.Node]bool {
	nodes := map[*flow.Node]bool{}
	for _, b := range boxes {
		nodes[b.Node] = true
	}
	return nodes
}

// excerpt returns some nodes, with the wires among them, as a flow of their own.
func (b *board) excerpt(boxes []*box) value.Value {
	d, chosen := b.draft(), nodesOf(boxes)
	d.whole = value.Record()
	d.remove(b.graph, slices.DeleteFunc(slices.Clone(b.boxes), func(box *box) bool { return chosen[box.Node] }))
	d.cut(b.graph, func(w *flow.Wire) bool { return w.From.Node == nil || w.To.Node == nil })
	return d.done()
}

// insert adds all of another board, moved by an offset, and returns the new nodes' ids.
func (d *draft) insert(other *board, offset geom.Vec) []string {
	ids := make([]string, len(other.boxes))
	for i, box := range other.boxes {
		wanted := box.ID
		if wanted == "" {
			wanted = idFor(box.Record)
		}
		ids[i] = d.add(wanted, box.Record, box.rect.Min.Add(offset))
	}
	for _, w := range other.graph.Wires {
		if from, to := w.From, w.To; from.Node != nil && to.Node != nil {
			from.ID, to.ID = ids[from.Node.Index], ids[to.Node.Index]
			d.wires = append(d.wires, wireRecord(from, to))
		}
	}
	return ids
}
