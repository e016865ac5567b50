package space

import (
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Leeway is how far a solid can move within a tick and still be found by those that walk after it.
const Leeway = 32

// Solids finds the solids, ledges and ladders near a place. Its index is made once a tick, on first
// need; the shapes that it gives are as they are now.
type Solids struct {
	tick       int    // 1 more than the tick that the index serves; 0 if it was made between ticks
	generation uint32 // of the World then
	search     int
	instances  []*world.Instance
	boxes      []geom.Rect
	index      collide.Index
	tileMaps   []tileMap

	found, ladders []collide.Obstacle
}

// SolidsOf returns a World's solids as they were first asked for in this tick.
func SolidsOf(w *world.World) *Solids {
	if s := world.Local[Solids](w); w.Ticking() && s.tick == w.Now()+1 && s.generation == w.Generation() {
		return s
	}
	return FreshSolids(w)
}

// FreshSolids returns a World's solids with those that were spawned, or jumped, in this tick.
func FreshSolids(w *world.World) *Solids {
	s := world.Local[Solids](w)
	s.tick, s.generation, s.search = 0, w.Generation(), -1
	if w.Ticking() {
		s.tick = w.Now() + 1
	}
	s.instances, s.boxes, s.tileMaps = s.instances[:0], s.boxes[:0], appendTileMaps(s.tileMaps[:0], w)
	for k, i := range world.Each[Collider](w) {
		if k.reach > 0 {
			s.instances, s.boxes = append(s.instances, i), append(s.boxes, k.around(i.Thing()).Grow(Leeway))
		} else if k.Blocks() || k.Ladder {
			shape := k.Shape(i.Thing())
			s.instances, s.boxes = append(s.instances, i), append(s.boxes, shape.Bounds().Grow(Leeway))
		}
	}
	if len(s.instances) > 0 && w.Ticking() {
		s.search = ContactsOf(w).search
	}
	s.index.Build(s.boxes)
	return s
}

// Around returns the convex pieces of solids, ledges and tiles that could stop a Thing within an area,
// and perhaps some beyond it. It leaves out the Thing's own and its children's, and those that either
// one's With rules out. The Owner of each is a Thing's id. The list is valid until the next call.
func (s *Solids) Around(t *world.Thing, area geom.Rect) []collide.Obstacle {
	own := Of(t)
	return s.near(area, func(other *world.Thing, k *Collider) bool {
		return !t.Contains(other) && own.Meets(t, other) && k.Meets(other, t)
	})
}

// near is Around for the Things that count. A tile map has no collider.
func (s *Solids) near(area geom.Rect, counts func(*world.Thing, *Collider) bool) []collide.Obstacle {
	s.found, s.ladders = s.found[:0], s.ladders[:0]
	s.index.Near(area, func(n int) {
		i := s.instances[n]
		k, other := world.Fields[Collider](i), i.Thing()
		if !other.Alive() || !i.Enabled() || !counts(other, k) {
			return
		}
		o := collide.Obstacle{Shape: k.Shape(other), Motion: k.motion(other, s.search), OneWay: k.OneWay, Owner: uint32(other.ID())}
		if k.Ladder {
			s.ladders = appendPieces(s.ladders, &o, area)
		} else if k.Blocks() {
			s.found = appendPieces(s.found, &o, area)
		}
	})
	for n := range s.tileMaps {
		if m := &s.tileMaps[n]; m.thing.Alive() && counts(m.thing, nil) {
			m.collect(area, &s.found, &s.ladders)
		}
	}
	return s.found
}

// Walker is a Thing's collider among all that it could meet on one move. Moving it moves nothing
// until Settle.
type Walker struct {
	collide.Walker
	thing    *world.Thing
	collider *Collider
	start    geom.Vec
}

// Walker returns a Thing's upright collider among all that it could meet within a distance, or
// by being pushed. It is valid until Around or Walker is called again.
func (s *Solids) Walker(t *world.Thing, k *Collider, distance float64) Walker {
	const (
		spare    = 8    // pixels
		perPush  = 4    // how much further than straight away a slope can make a push go
		furthest = 4096 // pixels
	)
	w := Walker{thing: t, collider: k}
	w.Shape = k.UprightShape(t)
	w.start, w.Obstacles = w.Shape.Center, s.Around(t, w.Shape.Bounds().Grow(distance+spare))
	if push := float64(perPush * w.Pressure()); push > spare {
		w.Obstacles = s.Around(t, w.Shape.Bounds().Grow(distance+min(push, furthest)))
	}
	w.Ladders = s.ladders
	return w
}

// Settle moves the Thing as far as the Walker has come.
func (w *Walker) Settle() { w.settle(w.Shape.Center.Sub(w.start)) }

func (w *Walker) settle(move geom.Vec) {
	w.thing.SetPosition(w.thing.Position().Add(move))
	if w.start = w.Shape.Center; w.collider != nil {
		w.collider.walked = true
	}
}

// leaveOutBodies takes the bodies out of the Walker's way.
func (w *Walker) leaveOutBodies() {
	w.Obstacles = slices.DeleteFunc(w.Obstacles, func(o collide.Obstacle) bool {
		k := Of(w.Thing(o.Owner))
		return k != nil && k.reach > 0
	})
}

// HasJumped reports whether the Thing was put in its place since the last search for contacts.
func (w *Walker) HasJumped() bool { return w.collider != nil && w.collider.jumps != jumpsOf(w.thing) }

// Unhindered returns a Walker for a Thing that has no collider, and so meets nothing.
func Unhindered(t *world.Thing) Walker { return Walker{thing: t} }

// World returns the World that the Walker is in.
func (w *Walker) World() *world.World { return w.thing.World() }

// Thing returns the owner of an obstacle or a stop, or nil.
func (w *Walker) Thing(owner uint32) *world.Thing { return w.World().Thing(value.ThingID(owner)) }

// Walk moves a Thing, sliding along solids if it has a collider. It returns the first Thing in its way, or 0.
func Walk(t *world.Thing, move geom.Vec) (stoppedBy value.ThingID) {
	k := Of(t)
	if k == nil {
		t.SetPosition(t.Position().Add(move))
		return 0
	}
	w := SolidsOf(t.World()).Walker(t, k, move.Len())
	if in := t.World(); k.Blocks() && k.reach == 0 { // a lift carries bodies, and is not stopped by them
		w.leaveOutBodies()
	} else if in.Ticking() {
		e := earlyWalkers(in)
		*e = append(*e, t)
	}
	w.Yield(geom.Vec{})
	w.Escape()
	pushed := w.Shape.Center != w.start
	stop, stopped := w.Slide(move)
	if stopped || pushed {
		move = w.Shape.Center.Sub(w.start)
	}
	w.settle(move)
	return value.ThingID(stop.Owner)
}

// Extent returns the box around the scene and every solid.
func (s *Solids) Extent(w *world.World) geom.Rect {
	all := geom.Rect{Max: w.Size()}
	for _, box := range s.boxes {
		all = all.Union(box.Grow(collide.Slack - Leeway))
	}
	for n := range s.tileMaps {
		all = all.Union(s.tileMaps[n].bounds)
	}
	return all
}
