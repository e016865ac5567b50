package space

import (
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// scenery is the solids that bodies meet, and where those have changed since the last step. A
// sleeping body looks at the solids around it only where they have.
type scenery struct {
	others []*world.Instance // the colliders of all that is no body or guest
	fixed  Solids
	seen   []seenSolid // one for each of others
	maps   []tileMap   // as the last step saw them

	changes    []geom.Rect
	allChanged bool
}

// seenSolid is a collider as a step saw it; zero if it was no solid.
type seenSolid struct {
	shape  collide.Shape
	pose   geom.Affine
	with   string
	oneWay bool
}

// few is how many boxes are quicker to look through than an index is to ask.
const few = 16

// survey finds the solids for a step.
func (s *scenery) survey(w *world.World) {
	f := &s.fixed
	f.instances, f.boxes, f.search = f.instances[:0], f.boxes[:0], ContactsOf(w).search
	s.seen, s.changes = slices.Grow(s.seen[:0], len(s.others))[:len(s.others)], s.changes[:0]
	for n, i := range s.others {
		var now seenSolid
		if k, t := world.Fields[Collider](i), i.Thing(); k.Blocks() {
			now = seenSolid{k.Shape(t), t.Transform(), k.With, k.OneWay}
			motion, box := k.motion(t, f.search), now.shape.Bounds()
			f.instances, f.boxes = append(f.instances, i), append(f.boxes, box.Grow(motion.At(box.Min).Len()+motion.At(box.Max).Len()))
		}
		if was := &s.seen[n]; *was != now {
			s.changes = append(s.changes, was.shape.Bounds(), now.shape.Bounds())
			*was = now
		}
	}
	f.index.Build(f.boxes)
	s.maps, f.tileMaps = f.tileMaps, appendTileMaps(s.maps[:0], w)
	sameMaps := slices.EqualFunc(s.maps, f.tileMaps, func(a, b tileMap) bool { return a.cells == b.cells && a.pose == b.pose })
	if s.allChanged || !sameMaps || len(s.changes) > 8*few {
		s.changes, s.allChanged = append(s.changes[:0], geom.Rect{}.Grow(1e300)), false
	}
}

func anyMeets(boxes []geom.Rect, area *geom.Rect) bool {
	for n := range boxes {
		if b := &boxes[n]; b.Min.X <= area.Max.X && area.Min.X <= b.Max.X && b.Min.Y <= area.Max.Y && area.Min.Y <= b.Max.Y {
			return true
		}
	}
	return false
}

// Changed implements physics.Scenery.
func (s *scenery) Changed(area geom.Rect) bool { return anyMeets(s.changes, &area) }

// mayHold reports whether an area may have solids in it.
func (s *scenery) mayHold(area *geom.Rect) bool {
	return len(s.fixed.tileMaps) > 0 || len(s.fixed.boxes) > few || anyMeets(s.fixed.boxes, area)
}
