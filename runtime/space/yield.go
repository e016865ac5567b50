package space

import (
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// early lists the Things that have walked in this tick. A solid that comes after one in the scene
// has yet to move then.
type early struct{ world.TickList[*world.Thing] }

func earlyWalkers(w *world.World) *[]*world.Thing { return world.Local[early](w).In(w) }

// PushWalkers takes all that walked in this tick out of the way of the solids that moved after it.
func PushWalkers(w *world.World) {
	e := earlyWalkers(w)
	things := *e
	if *e = things[:0]; len(things) == 0 {
		return
	}
	s := SolidsOf(w)
	if !s.anyMoved() {
		return
	}
	for _, t := range things {
		if k := Of(t); k != nil && t.Alive() {
			walker := s.Walker(t, k, 0)
			if walker.Yield(geom.Vec{}); walker.Shape.Center != walker.start {
				walker.Settle()
			}
		}
	}
}

// anyMoved reports whether something that can push has moved in this tick.
func (s *Solids) anyMoved() bool {
	return slices.ContainsFunc(s.instances, func(i *world.Instance) bool {
		k := world.Fields[Collider](i)
		return !k.OneWay && k.travelled(i.Thing(), s.search) != geom.Vec{}
	}) || slices.ContainsFunc(s.tileMaps, func(m tileMap) bool { return motionInTick(m.thing).Moved != geom.Vec{} })
}
