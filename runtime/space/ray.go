package space

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Ray is a straight line that ends at the first solid or solid tile.
type Ray struct {
	From, Way geom.Vec
	Ledges    bool                    // whether it also ends on a ledge that it comes down on
	Hits      func(*world.Thing) bool // which other colliders it ends at; nil for none
	Passes    func(*world.Thing) bool // which Things it ignores
	Spend     func(int)               // is told of the work as it is done
}

// RayHit is where a Ray ended. If it hit nothing, Thing is nil and Part is 1.
type RayHit struct {
	Thing  *world.Thing
	Part   float64 // of the way
	Normal geom.Vec
}

// Cast follows the Ray. It looks at a short stretch at a time, so a long one costs only its length.
func (r *Ray) Cast(w *world.World) RayHit {
	const stretch, mostStretches = 64, 4096
	hit, s := RayHit{Part: 1}, SolidsOf(w)
	if !(r.Way.Len() < math.Inf(1)) {
		return hit
	}
	if r.Hits != nil {
		r.meetSensors(w, &hit)
	}
	count := max(1, min(math.Ceil(r.Way.Len()/stretch), mostStretches))
	for n := 0.0; n < count && n/count <= hit.Part; n++ {
		point := collide.Shape{Center: r.From.Add(r.Way.Mul(n / count))}
		found := s.near(point.Swept(r.Way.Mul(1/count)).Grow(Flush), func(t *world.Thing, _ *Collider) bool { return !r.Passes(t) })
		for i := range found {
			if o := &found[i]; !o.OneWay || r.Ledges {
				r.meet(&hit, w.Thing(value.ThingID(o.Owner)), &o.Shape, o.OneWay)
			}
		}
		r.Spend(1 + len(found))
	}
	return hit
}

// meetSensors looks at the colliders that stop nothing.
func (r *Ray) meetSensors(w *world.World, hit *RayHit) {
	point := collide.Shape{Center: r.From}
	area := point.Swept(r.Way).Grow(Flush)
	for k, i := range world.Each[Collider](w) {
		r.Spend(1)
		if t := i.Thing(); !k.Blocks() && !k.Ladder && !t.Pinned() {
			if shape := k.Shape(t); shape.Meets(&area) && !r.Passes(t) && r.Hits(t) {
				r.meet(hit, t, &shape, false)
			}
		}
	}
}

func (r *Ray) meet(hit *RayHit, t *world.Thing, shape *collide.Shape, oneWay bool) {
	shape.Pieces(shape.Bounds(), func(piece collide.Shape) {
		part, normal, ok := collide.Cast(r.From, r.Way, &piece)
		if ok && (part < hit.Part || hit.Thing == nil) && (!oneWay || part > 0 && (collide.Stop{Normal: normal}).IsFloor()) {
			*hit = RayHit{t, part, normal}
		}
	})
}
