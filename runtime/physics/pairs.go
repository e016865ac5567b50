package physics

import (
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// pairs finds the awake bodies whose boxes meet. Bodies are named by their place in World.awake.
//
// It lists the pairs of boxes that are larger by some leeway, and keeps that list for as long as few
// bodies stray from their larger box. Those that do are looked up afresh in each tick.
type pairs struct {
	boxes []geom.Rect // as they are now

	roomy  []geom.Rect
	index  collide.Index // of roomy
	listed lists         // the pairs of roomy

	isStray    []bool
	strays     []int32
	strayBoxes []geom.Rect
	strayIndex collide.Index
	withStrays lists // the pairs of boxes of which one or both have strayed

	near    []int32
	crowded bool
}

const (
	leeway   = 1.5     // pixels
	maxPairs = 250_000 // bounds the work of a tick in which thousands of bodies lie on one spot
)

// lists holds for each body the later ones that it is paired with.
type lists struct {
	found  [][2]int32
	starts []int32 // where each body's others begin
	others []int32
}

// add takes a pair, and reports whether there is room for more.
func (l *lists) add(a, b int) bool {
	l.found = append(l.found, [2]int32{int32(min(a, b)), int32(max(a, b))})
	return len(l.found) < maxPairs
}

// sort makes the lists of so many bodies from the pairs that were added, and reports whether there was room for all.
func (l *lists) sort(bodies int) bool {
	l.starts, l.others = slices.Grow(l.starts[:0], bodies+1)[:bodies+1], slices.Grow(l.others[:0], len(l.found))[:len(l.found)]
	clear(l.starts)
	for _, pair := range l.found {
		l.starts[pair[0]]++
	}
	for n := range bodies {
		l.starts[n+1] += l.starts[n]
	}
	for _, pair := range l.found {
		l.starts[pair[0]]--
		l.others[l.starts[pair[0]]] = pair[1]
	}
	for n := range bodies {
		if l.starts[n+1]-l.starts[n] > 1 {
			slices.Sort(l.of(n))
		}
	}
	l.found = l.found[:0]
	return len(l.others) < maxPairs
}

func (l *lists) of(n int) []int32 { return l.others[l.starts[n]:l.starts[n+1]] }

func (w *World) findPairs() {
	p := &w.pairs
	p.boxes = p.boxes[:0]
	for _, n := range w.awake {
		p.boxes = append(p.boxes, w.Bodies[n].reach(margin/2))
	}
	if len(p.roomy) == len(p.boxes) && !p.crowded && p.pairStrays() && len(p.listed.others)+len(p.withStrays.others) < maxPairs {
		return
	}
	p.crowded = !p.list(leeway) && !p.list(0)
	p.pairStrays()
}

// list makes the roomy boxes anew, and reports whether there was room for their pairs.
func (p *pairs) list(leeway float64) bool {
	p.roomy = p.roomy[:0]
	for _, box := range p.boxes {
		p.roomy = append(p.roomy, box.Grow(leeway))
	}
	p.index.Build(p.roomy)
	p.index.Pairs(p.listed.add)
	return p.listed.sort(len(p.boxes))
}

// pairStrays finds the pairs of the bodies that have left their roomy boxes. It gives up if those are many.
func (p *pairs) pairStrays() bool {
	p.isStray, p.strays, p.strayBoxes = p.isStray[:0], p.strays[:0], p.strayBoxes[:0]
	for n := range p.boxes {
		box, room := &p.boxes[n], &p.roomy[n]
		strayed := box.Min.X < room.Min.X || box.Min.Y < room.Min.Y || box.Max.X > room.Max.X || box.Max.Y > room.Max.Y
		if p.isStray = append(p.isStray, strayed); strayed {
			p.strays, p.strayBoxes = append(p.strays, int32(n)), append(p.strayBoxes, *box)
		}
	}
	if len(p.strays) > len(p.boxes)/16 {
		return false
	}
	for _, n := range p.strays {
		p.index.Near(p.boxes[n], func(other int) {
			if !p.isStray[other] && len(p.withStrays.found) < maxPairs && meet(p.boxes[n], p.boxes[other]) {
				p.withStrays.add(int(n), other)
			}
		})
	}
	p.strayIndex.Build(p.strayBoxes)
	p.strayIndex.Pairs(func(a, b int) bool { return p.withStrays.add(int(p.strays[a]), int(p.strays[b])) })
	return p.withStrays.sort(len(p.boxes))
}

// of returns the later bodies whose boxes meet that of one, rising. The list lasts until the next call.
func (p *pairs) of(n int) []int32 {
	p.near = p.near[:0]
	if box := &p.boxes[n]; !p.isStray[n] {
		for _, other := range p.listed.of(n) {
			// One test of the widest gap spares the processor four guesses.
			o := &p.boxes[other]
			if max(box.Min.X-o.Max.X, o.Min.X-box.Max.X, box.Min.Y-o.Max.Y, o.Min.Y-box.Max.Y) <= 0 && !p.isStray[other] {
				p.near = append(p.near, other)
			}
		}
	}
	if more := p.withStrays.of(n); len(more) > 0 {
		p.near = append(p.near, more...)
		slices.Sort(p.near)
	}
	return p.near
}

// Crowded reports whether so many bodies lay on each other in the last Step that some did not collide.
func (w *World) Crowded() bool { return w.pairs.crowded }
