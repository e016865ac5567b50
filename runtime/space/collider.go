// Package space is collision among the Things of a World: their colliders and tile maps as shapes,
// what is solid near a place, who touches whom, rays, and ways round obstacles. The geometry is
// package collide's, and the components that use all this are package builtin's.
package space

import (
	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// bareSize is the side of a collider that has neither a size nor a look.
const bareSize = 32

// Collider holds the fields of the collider component.
type Collider struct {
	Kind                  string
	Width, Height         float64
	OffsetX, OffsetY      float64
	Solid, OneWay, Ladder bool
	Points                value.Value
	With                  string

	// The rest is how the Thing stood after the last search for contacts.
	from            geom.Vec
	jumps, search   float64
	angle           float64
	angled          bool // only a solid's angle is kept
	ticked, crushed bool
	reach           float64 // how far a body's shape can be from the Thing's centre; 0 for all else

	walked   bool          `state:"derived"` // since the last search
	selector *ref.Selector `state:"derived"`
	outline  *outline      `state:"derived"`
	fitted   *fitted       `state:"derived"`
}

// Of returns a Thing's collider if it has one that is switched on, else nil.
func Of(t *world.Thing) *Collider { return world.Active[Collider](t) }

// Start makes the Thing's place the one that its first sweep begins at.
func (k *Collider) Start(c *world.Call) { k.mark(c.Thing, ContactsOf(c.World).search) }

// Tick notes that the Thing has ticked, so that its moves are swept from now on.
func (k *Collider) Tick(*world.Call) { k.ticked = true }

// HasTicked reports whether Tick has run.
func (k *Collider) HasTicked() bool { return k.ticked }

// mark notes where the Thing's next sweep begins.
func (k *Collider) mark(t *world.Thing, search int) {
	k.from, k.jumps, k.search = t.Position(), jumpsOf(t), float64(search)
	if k.angled = k.Blocks(); k.angled {
		k.angle = angleOf(t)
	}
}

// isMarked reports whether the Thing came to its place from its mark: it is not new, and did not jump.
func (k *Collider) isMarked(t *world.Thing, search int) bool {
	return k.ticked && k.search == float64(search) && k.jumps == jumpsOf(t)
}

// travelled returns the way that the Thing came since a search.
func (k *Collider) travelled(t *world.Thing, search int) geom.Vec {
	if !k.isMarked(t, search) {
		return geom.Vec{}
	}
	return t.Position().Sub(k.from)
}

// motion returns how the Thing moved since a search. Only a solid's turn counts.
func (k *Collider) motion(t *world.Thing, search int) collide.Motion {
	m := collide.Motion{Pivot: t.Position()}
	if k.isMarked(t, search) {
		if m.Moved = m.Pivot.Sub(k.from); k.angled {
			m.Turned = turnBetween(k.angle, angleOf(t))
		}
	}
	return m
}

// Shape returns the collider as it lies in the world.
func (k *Collider) Shape(t *world.Thing) (s collide.Shape) {
	k.place(&s, t, false)
	return s
}

// UprightShape is the shape that walks. It does not turn, so turning by a wall wedges nothing.
func (k *Collider) UprightShape(t *world.Thing) (s collide.Shape) {
	rotation := t.Rotation
	t.Rotation = 0
	k.place(&s, t, rotation != 0)
	t.Rotation = rotation
	return s
}

// HasOutline reports whether the collider is of a kind that is made of points.
func (k *Collider) HasOutline() bool { return k.Kind == "polygon" || k.Kind == "line" }

func (k *Collider) place(s *collide.Shape, t *world.Thing, straightened bool) {
	var pose geom.Affine
	if t.Rotation == 0 && t.Parent() == t.World().Scene() && !t.Pinned() { // most are, and this spares two copies
		pose.A, pose.D, pose.X, pose.Y = t.ScaleX, t.ScaleY, t.X, t.Y
	} else {
		pose = t.Transform()
	}
	if k.HasOutline() {
		*s = k.outlineOf(t).figure(straightened).Place(pose.Mul(geom.Shift(k.OffsetX, k.OffsetY)))
		return
	}
	center, size := geom.Vec{X: k.OffsetX, Y: k.OffsetY}, geom.Vec{X: k.Width, Y: k.Height}
	if k.takesLook() {
		var middle geom.Vec
		middle, size = k.box(t)
		center = center.Add(middle)
	}
	s.Place(&pose, center, size, k.simpleKind())
}

// simpleKind returns the kind of a collider that has no outline.
func (k *Collider) simpleKind() collide.Kind {
	switch k.Kind {
	case "circle":
		return collide.Round
	case "capsule":
		return collide.Capsule
	}
	return collide.Rectangle
}

// takesLook reports whether the collider's size comes from the Thing's look.
func (k *Collider) takesLook() bool {
	return (k.Width == 0 || k.Height == 0) && (k.Width == k.Height || k.Kind != "circle")
}

// box returns the collider's size, in which 0 stands for the look's, and where that puts its middle.
func (k *Collider) box(t *world.Thing) (middle, size geom.Vec) {
	look := t.Bounds()
	if look.Empty() {
		look = geom.Centered(geom.Vec{}, bareSize, bareSize)
	}
	if size.X = k.Width; size.X == 0 {
		middle.X, size.X = look.Center().X, look.Size().X
	}
	if size.Y = k.Height; size.Y == 0 {
		middle.Y, size.Y = look.Center().Y, look.Size().Y
	}
	return middle, size
}

// Blocks reports whether the collider is a solid, a ledge or a body.
func (k *Collider) Blocks() bool { return (k.Solid || k.OneWay || k.reach > 0) && !k.Ladder }

// filter returns the parsed With, or nil if the collider meets all.
func (k *Collider) filter(w *world.World) *ref.Selector {
	if k == nil || k.With == "" {
		return nil
	}
	if k.selector == nil || k.selector.Source != k.With {
		k.selector, _ = w.Selector(k.With)
	}
	if k.selector == nil || len(k.selector.Paths) == 0 {
		return nil
	}
	return k.selector
}

// Meets reports whether a Thing's collider, which may be nil, takes notice of another Thing.
func (k *Collider) Meets(t, other *world.Thing) bool {
	filter := k.filter(t.World())
	return filter == nil || t.Means(filter, other)
}

// Touches reports whether a Thing's collider overlaps another Thing, or is flush with it and one is solid.
func (k *Collider) Touches(t, other *world.Thing) bool {
	if all := ContactsOf(t.World()); len(all.between(t.ID(), other.ID())) > 0 || all.holds(t.ID(), other.ID()) {
		return true
	}
	theirs := Of(other)
	if theirs == nil || other == t || !k.Meets(t, other) || !theirs.Meets(other, t) {
		return false
	}
	a, b := k.Shape(t), theirs.Shape(other)
	depth, _ := collide.Overlap(&a, &b)
	return depth > -touchMargin(k.Blocks() || theirs.Blocks())
}
