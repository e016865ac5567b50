package flowgraph

import (
	"errors"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// change edits the graph as one undo step.
func (p *Panel) change(label string, edit func(*draft)) error {
	p.sheet.steer(p.sheet.camera()) // the view must not follow the graph's new size
	d := p.board.draft()
	edit(d)
	err := p.subject.write(p.ed, label, d.done())
	p.reload(err != nil) // a refused drag has moved boxes
	return err
}

// report shows why something was not done.
func (p *Panel) report(err error) { widgets.ToastError(widgets.CanvasOf(p.sheet), err) }

// selected returns the selected boxes in the flow's order.
func (p *Panel) selected() []*box {
	return slices.DeleteFunc(slices.Clone(p.board.boxes), func(b *box) bool { return !p.selection[b.key] })
}

func (p *Panel) selectBoxes(boxes ...*box) {
	keys := make([]string, len(boxes))
	for i, b := range boxes {
		keys[i] = b.key
	}
	p.selectKeys(keys...)
}

func (p *Panel) selectKeys(keys ...string) {
	selection := map[string]bool{}
	for _, key := range keys {
		selection[key] = true
	}
	p.setSelection(selection)
}

func (p *Panel) setSelection(selection map[string]bool) {
	p.selection, p.pickedWire = selection, ""
	p.inspector.update()
	p.sheet.Redraw()
}

func (p *Panel) pickWire(s *strand) {
	p.selectBoxes()
	p.pickedWire = s.name
}

// withContents returns some boxes along with all that lies in the comments among them.
func (p *Panel) withContents(boxes []*box) []*box {
	chosen := nodesOf(boxes)
	for _, b := range boxes {
		for _, inner := range p.board.inside(b) {
			chosen[inner.Node] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(p.board.boxes), func(b *box) bool { return !chosen[b.Node] })
}

// keepPlaces writes where some boxes now stand.
func (p *Panel) keepPlaces(label string, boxes []*box) error {
	return p.change(label, func(d *draft) {
		for _, b := range boxes {
			if d.place(b.Index, b.rect.Min); b.isFrame() {
				d.resize(b.Index, b.rect.Size())
			}
		}
	})
}

// nudge moves the selection by the grid, or with none the view.
func (p *Panel) nudge(way geom.Vec) {
	boxes := p.withContents(p.selected())
	if view := p.sheet.camera(); len(boxes) == 0 {
		p.sheet.steer(camera{view.origin.Add(way.Mul(48 / view.zoom)), view.zoom})
		return
	}
	if widgets.ShiftHeld() {
		way = way.Mul(5)
	}
	key := "nudge"
	for _, b := range boxes {
		b.moveTo(b.rect.Min.Add(way.Mul(grid)))
		key += " " + b.key
	}
	p.report(p.ed.Merge(key, "Move nodes", func() error { return p.keepPlaces("Move nodes", boxes) }))
}

// join wires two sockets, in place of a wire that was picked up if there is one.
func (p *Panel) join(a, b *socket, lifted *strand) {
	from, to := ends(a, b)
	if lifted != nil && lifted.To == to {
		return
	}
	p.report(p.change("Connect nodes", func(d *draft) {
		if lifted != nil {
			d.wires[lifted.Index] = value.Value{}
		}
		d.connect(p.board.graph, from, to)
	}))
}

func (p *Panel) cutWires(label string, picked func(*flow.Wire) bool) {
	if slices.ContainsFunc(p.board.graph.Wires, picked) {
		p.report(p.change(label, func(d *draft) { d.cut(p.board.graph, picked) }))
	}
}

func (p *Panel) removeWire(s *strand) {
	p.cutWires("Remove wire", func(w *flow.Wire) bool { return w == s.Wire })
}

func (p *Panel) unplug(at *socket) {
	p.cutWires("Remove wires", func(w *flow.Wire) bool { return at.out && w.From == at.end() || !at.out && w.To == at.end() })
}

// reorder swaps a wire with the one that runs just before (-1) or after (1) it.
func (p *Panel) reorder(s *strand, by int) {
	for _, other := range p.board.strands {
		if other.from == s.from && other.turn == s.turn+by {
			p.report(p.change("Reorder wires", func(d *draft) { d.wires[s.Index], d.wires[other.Index] = d.wires[other.Index], d.wires[s.Index] }))
			return
		}
	}
}

func (p *Panel) removeSelection() {
	boxes := p.selected()
	if len(boxes) == 0 {
		p.cutWires("Remove wire", func(w *flow.Wire) bool { return w.Name() == p.pickedWire })
		return
	}
	if err := p.change("Delete "+form.Count(len(boxes), "node"), func(d *draft) { d.remove(p.board.graph, boxes) }); err != nil {
		p.report(err)
		return
	}
	if slices.ContainsFunc(boxes, func(b *box) bool { return p.tracer.breaksAt(b.ID) }) {
		p.tracer.setBreakpoints(boxes, false)
	}
	p.selectBoxes()
}

func (p *Panel) copy() {
	if boxes := p.withContents(p.selected()); len(boxes) > 0 {
		fyne.CurrentApp().Clipboard().SetContent(string(p.board.excerpt(boxes).Pretty()))
	}
}

func (p *Panel) cut() {
	p.selectBoxes(p.withContents(p.selected())...)
	p.copy()
	p.removeSelection()
}

// paste adds the nodes on the clipboard, with their top left corner at a point.
func (p *Panel) paste(at geom.Vec) {
	copied, err := value.Parse(strings.TrimSpace(fyne.CurrentApp().Clipboard().Content()))
	if copied = copied.Fold("flow").Or(copied); err != nil || copied.Fold("nodes").Items() == nil {
		p.report(errors.New("the clipboard holds no nodes"))
		return
	}
	other := p.newBoard(copied, nil)
	p.insert("Paste nodes", other, snapped(at.Sub(boundsOf(other.boxes).Min)))
}

func (p *Panel) duplicate() {
	if boxes := p.withContents(p.selected()); len(boxes) > 0 {
		below := geom.Vec{Y: boundsOf(boxes).Size().Y + 3*grid}
		p.insert("Duplicate nodes", p.newBoard(p.board.excerpt(boxes), nil), snapped(below))
	}
}

func (p *Panel) insert(label string, other *board, offset geom.Vec) {
	var ids []string
	offset = offset.Add(clearance(other.boxes, offset, p.board.boxes))
	if err := p.change(label, func(d *draft) { ids = d.insert(other, offset) }); err != nil {
		p.report(err)
		return
	}
	p.selectKeys(ids...)
	p.sheet.bringIntoView(boundsOf(p.selected()))
}

// clearance returns how much further down some boxes must go, once moved by an offset, to cover no others.
// Nodes may stand in a comment that is there already.
func clearance(boxes []*box, offset geom.Vec, others []*box) (down geom.Vec) {
	for moved := true; moved; {
		moved = false
		for _, b := range boxes {
			for _, other := range others {
				by := offset.Add(down)
				at := geom.Rect{Min: b.rect.Min.Add(by), Max: b.rect.Max.Add(by)}
				if (b.isFrame() || !other.isFrame()) && at.Overlaps(other.rect) {
					down.Y, moved = down.Y+math.Ceil((other.rect.Max.Y-at.Min.Y)/grid+2)*grid, true
				}
			}
		}
	}
	return down
}

// addComment frames the selection, or with none puts a comment at the pointer.
func (p *Panel) addComment() {
	at := snapped(p.sheet.pointer())
	area := geom.Rect{Min: at, Max: at.Add(geom.Vec{X: 240, Y: 120})}
	if boxes := p.selected(); len(boxes) > 0 {
		area = p.look.frameAround(boundsOf(boxes), "")
	}
	var id string
	p.report(p.change("Add comment", func(d *draft) {
		id = d.add("comment", value.Record(value.M("kind", value.Str("comment")), value.M("text", value.Str("Comment"))), area.Min)
		d.resize(len(d.nodes)-1, area.Size())
	}))
	if b := p.board.byKey[id]; b != nil {
		p.selectBoxes(b)
		p.sheet.bringIntoView(geom.Rect{Min: b.rect.Min, Max: b.rect.Min.Add(geom.Vec{X: 240, Y: 120})})
		p.editFirst(b)
	}
}

// tidy lays out the selection afresh, or the whole graph if less than two nodes are selected.
func (p *Panel) tidy() {
	boxes := p.withContents(p.selected())
	whole := len(boxes) < 2
	if whole {
		boxes = p.board.boxes
	}
	if len(boxes) == 0 {
		return
	}
	p.board.tidy(boxes, p.look)
	chosen := nodesOf(boxes)
	down := clearance(boxes, geom.Vec{}, slices.DeleteFunc(slices.Clone(p.board.boxes), func(b *box) bool { return chosen[b.Node] }))
	for _, b := range boxes {
		b.moveTo(b.rect.Min.Add(down))
	}
	p.report(p.keepPlaces("Tidy nodes", boxes))
	if whole {
		p.fit()
	}
}

// fit shows all of the graph, or all of the selection if that is several nodes.
func (p *Panel) fit() {
	boxes := p.selected()
	if len(boxes) < 2 {
		boxes = p.board.boxes
	}
	p.sheet.steer(p.sheet.framing(boundsOf(boxes), leastZoom))
}

// toggleBreakpoints sets a breakpoint on each of some nodes, or clears them if all have one.
func (p *Panel) toggleBreakpoints(boxes []*box) {
	boxes = slices.DeleteFunc(slices.Clone(boxes), (*box).isFrame)
	on := slices.ContainsFunc(boxes, func(b *box) bool { return !p.tracer.breaksAt(b.ID) })
	p.tracer.setBreakpoints(boxes, on)
	p.inspector.update()
	p.sheet.Redraw()
}
