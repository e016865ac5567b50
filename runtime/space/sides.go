package space

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/world"
)

// This file finds which of its sides a collider touches a tile map with.

// sides is a set of them.
type sides uint8

func only(side collide.Side) sides { return 1 << side }

func (set sides) has(side collide.Side) bool { return set&only(side) != 0 }

// sideOn is collide.Struck, except that every slope that can be stood on is under the bottom.
func sideOn(normal geom.Vec) collide.Side {
	switch surface := (collide.Stop{Normal: normal}); {
	case surface.IsFloor():
		return collide.Bottom
	case surface.IsCeiling():
		return collide.Top
	}
	return collide.Struck(normal)
}

// rest is a shape that does not move, with the sides that it touches a tile map with and goes on touching it with.
// Most colliders of a level are at rest, and knowing that spares looking at the cells under them in each tick.
type rest struct {
	shape collide.Shape
	turn  [4]float64
	sides sides
	known bool
}

// rests holds the latest rest of each sweep, on one tile map as it lies.
type rests struct {
	cells     *tile.Map
	pose      geom.Affine
	colliders []rest
}

// meetTileMap is meetTiles for every collider.
func (s *search) meetTileMap(m int) {
	if m == len(s.rests) {
		s.rests = append(s.rests, rests{})
	}
	r, tiles := &s.rests[m], &s.tileMaps[m]
	if r.cells != tiles.cells || r.pose != tiles.pose {
		*r = rests{tiles.cells, tiles.pose, r.colliders[:0]}
	}
	r.colliders = append(r.colliders, make([]rest, max(len(s.sweeps)-len(r.colliders), 0))...)
	for i := range s.sweeps {
		s.meetTiles(i, m)
	}
}

// meetTiles keeps the touches of a collider with a tile map that last, and begins those that are new.
func (s *search) meetTiles(i, m int) {
	a, tiles := &s.sweeps[i], &s.tileMaps[m]
	if tiles.thing == a.thing || s.isFull() || Of(tiles.thing) != nil || a.filter != nil && !a.thing.Means(a.filter, tiles.thing) {
		return
	}
	old, held := s.contacts.between(a.thing.ID(), tiles.thing.ID()), sides(0)
	for _, c := range old {
		held |= only(c.Side)
	}
	now, times := held, [4]float64{}
	still, known := a.move == geom.Vec{} && tiles.motion.IsStill(), &s.rests[m].colliders[i]
	if resting := (rest{a.shape, a.shape.Turn(), held, true}); !still || *known != resting {
		s.cells = s.cells[:0]
		tiles.collect(s.boxes[i].Grow(4*Flush), &s.cells, nil)
		if now, times = touchedSides(a, s.cells, held); still && now == held {
			*known = resting
		}
	}
	for _, c := range old {
		if now.has(c.Side) {
			s.keep(c)
		}
	}
	for side := range collide.Right + 1 {
		if (now &^ held).has(side) {
			s.begin(impact{times[side], [2]int{i, len(s.sweeps) + m}, [2]*world.Thing{a.thing, tiles.thing}, side})
		}
	}
}

// touchedSides returns the sides that touch some cells at the end of a move, and when each came to.
// Held are those that touched at its start. What passes through the cells, as a shot does, touches
// them with the side that came first for as long as it is in them.
func touchedSides(a *sweep, cells []collide.Obstacle, held sides) (now sides, times [4]float64) {
	first, end := collide.Hit{Enter: 2}, a.shape.Moved(a.move)
	lasting, entered := false, false
	for n := range cells {
		cell := &cells[n]
		hit, ok := collide.Sweep(&a.shape, a.move, &cell.Shape, Flush)
		if !ok {
			continue
		}
		depth, normal := math.Inf(-1), hit.Normal
		if hit.Leave > 1 {
			if depth, normal = collide.Overlap(&end, &cell.Shape); depth < Flush {
				hit.Normal = normal
			}
		}
		if cell.OneWay && !comesDownOn(a, cell, hit) {
			continue
		}
		if hit.Enter < first.Enter {
			first = hit
		}
		lasting, entered = lasting || hit.Leave > 1, entered || depth >= Flush && hit.Enter >= 0
		side := sideOn(normal)
		if hit.Leave > 1 && !now.has(side) && (held.has(side) || isPressing(a.move.Sub(cell.Moved), hit, depth, normal) && isExposed(&end, cell, normal, cells)) {
			now, times[side] = now|only(side), hit.Enter
		}
	}
	switch {
	case held == 0 && first.Enter <= 1 && (now == 0 || entered):
		now, times[sideOn(first.Normal)] = only(sideOn(first.Normal)), first.Enter
	case now == 0 && lasting:
		now = held
	}
	return now, times
}

// comesDownOn reports whether a collider that meets a one-way cell does so from above.
func comesDownOn(a *sweep, cell *collide.Obstacle, hit collide.Hit) bool {
	depth, _ := collide.Overlap(&a.shape, &cell.Shape)
	return depth < Flush+max(0, -cell.Moved.Y) && sideOn(hit.Normal) == collide.Bottom
}

// isPressing reports whether a collider is flush with a cell and not leaving it, or has come into it along the normal.
func isPressing(move geom.Vec, hit collide.Hit, depth float64, normal geom.Vec) bool {
	if depth < Flush {
		return move.Dot(normal) <= collide.Slack
	}
	return move.Dot(normal) < -collide.Slack && (hit.Enter < 0 || sideOn(hit.Normal) == sideOn(normal))
}

// isExposed reports whether a shape meets a cell on open ground, and not on a seam or at a corner that another cell covers.
func isExposed(shape *collide.Shape, cell *collide.Obstacle, normal geom.Vec, cells []collide.Obstacle) bool {
	if normal.X != 0 && normal.Y != 0 {
		return true
	}
	ours, theirs := shape.Bounds(), cell.Shape.Bounds()
	middle := func(way, ourLow, ourHigh, low, high float64) float64 {
		switch {
		case way < 0:
			return low
		case way > 0:
			return high
		}
		return (max(ourLow, low) + min(ourHigh, high)) / 2
	}
	spot := geom.Vec{X: middle(normal.X, ours.Min.X, ours.Max.X, theirs.Min.X, theirs.Max.X), Y: middle(normal.Y, ours.Min.Y, ours.Max.Y, theirs.Min.Y, theirs.Max.Y)}
	outside := collide.Circle(spot.Add(normal.Mul(2*Flush)), 1.9*Flush)
	for n := range cells {
		if other := &cells[n]; other != cell && !other.OneWay {
			if depth, _ := collide.Overlap(&outside, &other.Shape); depth > 0 {
				return false
			}
		}
	}
	return true
}
