package physics

import (
	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// keepOutOfSolids cuts a body's move short where its core would enter a solid. Contacts foresee the
// way that a body takes by itself; this is for one that a blow sends another way within the tick.
func (w *World) keepOutOfSolids(n int, b *Body, way geom.Vec) geom.Vec {
	radius := b.Shape.girth / 2
	if radius < touchGap || way.Dot(way) < radius*radius/4 || !b.collides() {
		return way
	}
	core := collide.Circle(b.centre, radius)
	if b.Shape.core != (geom.Vec{}) {
		core.Center = b.centre.Add(turned(b.Shape.core, geom.Heading(b.Angle)))
	}
	found, part := w.scenery.Solids(n, core.Swept(way)), 1.0
	for i := range found {
		o := &found[i]
		carried := o.At(core.Center)
		before, move := o.Shape.Moved(negated(carried)), way.Sub(carried)
		hit, ok := collide.Sweep(&core, move, &before, 0)
		if ok && hit.Enter < 0 && !o.OneWay { // the core is in it already, and its middle may come half of the way that is left
			var depth float64
			depth, hit.Normal = collide.Overlap(&core, &before)
			closing := -move.Dot(hit.Normal)
			hit.Enter, ok = (float64(radius)-float64(depth))/(2*closing), closing > 0
		}
		if ok && hit.Enter >= 0 && !w.areJoined(b.ID, o.Owner) && carried.Dot(hit.Normal) <= 0 && (!o.OneWay || (collide.Stop{Normal: hit.Normal}).IsFloor()) {
			part = min(part, hit.Enter)
		}
	}
	return way.Mul(part)
}
