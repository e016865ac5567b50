package builtin

import (
	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/world"
)

// solidLeeway is how far a solid can move within a tick and still be found by those that walk after it.
const solidLeeway = 32

// solids finds what stands in the way of a walking Thing. Its index is made once a tick, on first
// need; the shapes that it gives are as they are now.
type solids struct {
	tick       int    // 1 more than the tick that the index serves; 0 if it was made between ticks
	generation uint32 // of the World then
	search     int
	instances  []*world.Instance
	boxes      []geom.Rect
	index      collide.Index
	tilemaps   []solidTiles
	found      []collide.Obstacle
}

// solidTiles is a tile map that can collide.
type solidTiles struct {
	thing  *world.Thing
	cells  *tile.Map
	pose   geom.Affine
	bounds geom.Rect // in the world
}

func appendSolidTiles(list []solidTiles, w *world.World) []solidTiles {
	for _, i := range world.Each[tilemap](w) {
		if cells := tilesOf(i); cells.Collides() {
			pose := i.Thing().Transform()
			list = append(list, solidTiles{i.Thing(), cells, pose, pose.Bounds(cells.Bounds())})
		}
	}
	return list
}

// solidsOf returns a World's solids as they were first asked for in this tick.
func solidsOf(w *world.World) *solids {
	if s := world.Local[solids](w); w.Ticking() && s.tick == w.Now()+1 && s.generation == w.Generation() {
		return s
	}
	return freshSolids(w)
}

// freshSolids returns a World's solids with those that were spawned, or jumped, in this tick.
func freshSolids(w *world.World) *solids {
	s := world.Local[solids](w)
	s.tick, s.generation = 0, w.Generation()
	if w.Ticking() {
		s.tick = w.Now() + 1
	}
	s.instances, s.boxes, s.tilemaps = s.instances[:0], s.boxes[:0], appendSolidTiles(s.tilemaps[:0], w)
	for k, i := range world.Each[collider](w) {
		if k.blocks() {
			shape := k.shape(i.Thing())
			s.instances, s.boxes = append(s.instances, i), append(s.boxes, shape.Bounds().Grow(solidLeeway))
		}
	}
	if len(s.instances) > 0 && w.Ticking() {
		s.search = contactsOf(w).search
	}
	s.index.Build(s.boxes)
	return s
}

// around returns what could stop a Thing within an area. It is valid until the next call.
func (s *solids) around(t *world.Thing, area geom.Rect) []collide.Obstacle {
	own := world.Active[collider](t)
	s.found = s.found[:0]
	s.index.Near(area, func(n int) {
		i := s.instances[n]
		k, other := world.Fields[collider](i), i.Thing()
		if other.Alive() && i.Enabled() && k.blocks() && !t.Contains(other) && own.meets(t, other) && k.meets(other, t) {
			s.found = append(s.found, collide.Obstacle{
				Shape: k.shape(other), Moved: k.travelled(other, s.search), OneWay: k.oneWay, Owner: uint32(other.ID())})
		}
	})
	for _, m := range s.tilemaps {
		if area.Overlaps(m.bounds) && m.thing.Alive() && !t.Contains(m.thing) && own.meets(t, m.thing) {
			collide.Cells(m.cells, m.pose, area, func(cell collide.Shape, oneWay bool) {
				s.found = append(s.found, collide.Obstacle{Shape: cell, OneWay: oneWay, Owner: uint32(m.thing.ID())})
			})
		}
	}
	return s.found
}

// walker returns a Thing's collider among all that it could meet within a distance.
func (s *solids) walker(t *world.Thing, k *collider, distance float64) collide.Walker {
	shape := k.uprightShape(t)
	const forEscape = 8
	return collide.Walker{Shape: shape, Obstacles: s.around(t, shape.Bounds().Grow(distance+forEscape))}
}

// extent returns the box around the scene and every solid.
func (s *solids) extent(w *world.World) geom.Rect {
	all := geom.Rect{Max: w.Size()}
	for _, box := range s.boxes {
		all = all.Union(box.Grow(-solidLeeway))
	}
	for _, m := range s.tilemaps {
		all = all.Union(m.bounds)
	}
	return all
}
