package space

import (
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/physics"
	"diorama/runtime/world"
)

// JointKinds names each physics.JointKind, in order.
func JointKinds() []string { return jointKinds[:] }

var jointKinds = [...]string{"hinge", "rod", "rope", "spring", "weld", "slider"}

// Joint holds the fields of the joint component.
type Joint struct {
	Kind                   string
	Other                  world.Ref
	Anchor, OtherAnchor    geom.Vec
	Length, Direction      float64
	Frequency, Damping     float64
	Limit, Motor           bool
	Min, Max               float64
	MotorSpeed, MotorForce float64
	Collide                bool
	Thickness              float64
	Position               float64

	// The rest is how the Things stood when it was tied.
	until                           float64 // the search up to which that holds; 0 if it is untied
	holder, otherHolder             float64 // the ids of what its ends are on
	pin, otherPin                   geom.Vec
	restLength, restAngle, restAxis float64
}

// Spans reports whether the joint's ends lie apart, and not on one point.
func (j *Joint) Spans() bool { return j.Kind == "rod" || j.Kind == "rope" || j.Kind == "spring" }

// FullLength returns the length of a rod, rope or spring whose ends now lie some way apart.
func (j *Joint) FullLength(apart float64) float64 {
	switch {
	case j.Length > 0:
		return j.Length
	case j.until > 0:
		return j.restLength
	}
	return apart
}

// Untie has the joint take its ends anew from how the Things stand.
func (j *Joint) Untie() { j.until = 0 }

// holderOf returns the nearest body at or above a Thing. With none, the Thing is a fixed point, and its own holder.
func holderOf(t *world.Thing) (holder *world.Thing, isBody bool) {
	for above := t; above != nil && !above.IsScene(); above = above.Parent() {
		if world.Active[Body](above) != nil {
			return above, true
		}
	}
	return t, false
}

// frameOf returns the transform from a holder's pins to the world. It does not scale.
func frameOf(holder *world.Thing) geom.Affine {
	if holder.IsScene() {
		return geom.Shift(0, 0)
	}
	at := holder.Position()
	return geom.Pose(at.X, at.Y, angleOf(holder), 1, 1)
}

// other returns what the joint is tied to: the scene if it names nothing, and nil if what it names is gone.
func (j *Joint) other(t *world.Thing) *world.Thing {
	if j.Other.IsEmpty() {
		return t.World().Scene()
	}
	return j.Other.Thing(t)
}

// Frames returns the transforms from Anchor and OtherAnchor to the world. With no other Thing, both
// count from this one. It reports false if the other is gone.
func (j *Joint) Frames(t *world.Thing) (own, other geom.Affine, ok bool) {
	switch o := j.other(t); {
	case o == nil:
		return t.Transform(), other, false
	case o.IsScene():
		return t.Transform(), geom.Shift(t.Position().X, t.Position().Y), true
	default:
		return t.Transform(), o.Transform(), true
	}
}

// TurnsOnOther reports whether the joint is a hinge whose pin is at OtherAnchor: the other Thing is
// a fixed point, and Anchor does not say otherwise.
func (j *Joint) TurnsOnOther(t *world.Thing) bool {
	other := j.other(t)
	_, isBody := holderOf(other)
	return j.Kind == "hinge" && other != nil && !isBody && j.Anchor == geom.Vec{}
}

// Ends returns where the joint's ends are in the world, and the direction of a slider.
// It reports false if the other Thing is gone.
func (j *Joint) Ends(t *world.Thing) (own, other geom.Vec, axis float64, ok bool) {
	ownFrame, otherFrame, ok := j.Frames(t)
	if a, b := j.holders(t); ok && j.isTiedTo(a, b) {
		return frameOf(a).Apply(j.pin), frameOf(b).Apply(j.otherPin), worldAngle(b) + j.restAxis, true
	}
	own, other = ownFrame.Apply(j.Anchor), otherFrame.Apply(j.OtherAnchor)
	if j.TurnsOnOther(t) {
		own = other
	} else if !j.Spans() {
		other = own
	}
	return own, other, angleOf(t) + j.Direction, ok
}

func (j *Joint) holders(t *world.Thing) (own, other *world.Thing) {
	own, _ = holderOf(t)
	other, _ = holderOf(j.other(t))
	return own, other
}

func (j *Joint) isTiedTo(own, other *world.Thing) bool {
	return j.until > 0 && j.holder == float64(own.ID()) && j.otherHolder == float64(other.ID())
}

func worldAngle(t *world.Thing) float64 {
	if t.IsScene() {
		return 0
	}
	return angleOf(t)
}

// Start ties the joint as the Things stand, before any of them has moved.
func (j *Joint) Start(c *world.Call) {
	if own, other := j.holders(c.Thing); other != nil && c.Self.Enabled() {
		j.tie(c.Thing, own, other)
	}
}

// tie keeps the joint tied for the next step. One that was not tied in the last is tied as the Things stand.
func (j *Joint) tie(t, own, other *world.Thing) {
	const far = 1e15
	search := float64(ContactsOf(t.World()).search)
	if j.until < search || !j.isTiedTo(own, other) {
		j.Untie()
		from, to, axis, _ := j.Ends(t)
		pinOn := func(holder *world.Thing, at geom.Vec) geom.Vec {
			back, _ := frameOf(holder).Invert()
			at = back.Apply(at)
			return geom.Vec{X: tame(at.X, far), Y: tame(at.Y, far)}
		}
		j.holder, j.otherHolder, j.pin, j.otherPin = float64(own.ID()), float64(other.ID()), pinOn(own, from), pinOn(other, to)
		j.restLength, j.restAngle, j.restAxis = tame(to.Sub(from).Len(), far), tame(worldAngle(own)-worldAngle(other), far), tame(axis-worldAngle(other), far)
	}
	j.until = search + 1
}

// describeJoints lists the joints that tie a body to something else.
func (all *bodies) describeJoints() {
	all.Joints, all.tied = all.Joints[:0], all.tied[:0]
	for _, i := range all.joints {
		j, t := world.Fields[Joint](i), i.Thing()
		own, other := j.holders(t)
		if other == nil || own == other {
			continue
		}
		j.tie(t, own, other)
		made := physics.Joint{ID: uint32(t.ID()), Kind: physics.JointKind(slices.Index(jointKinds[:], j.Kind)),
			Own: all.endOn(own, j.pin), Other: all.endOn(other, j.otherPin), Length: j.FullLength(0), Angle: j.restAngle, Axis: j.restAxis,
			Collide: j.Collide || j.Spans(), Frequency: j.Frequency, Damping: j.Damping, Limited: j.Limit, Min: j.Min, Max: j.Max,
			Motor: j.Motor, MotorSpeed: j.MotorSpeed, MotorForce: j.MotorForce, Position: j.Position}
		if made.Own.Body != physics.Fixed || made.Other.Body != physics.Fixed {
			all.Joints, all.tied = append(all.Joints, made), append(all.tied, j)
		}
	}
}

func (all *bodies) endOn(holder *world.Thing, pin geom.Vec) physics.End {
	if n := all.find(holder); n >= 0 && all.members[n].body != nil {
		return physics.End{Body: n, At: pin}
	}
	return physics.End{Body: physics.Fixed, At: frameOf(holder).Apply(pin), Angle: worldAngle(holder), Owner: uint32(holder.ID())}
}
