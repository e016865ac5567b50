package physics

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// The limits, which keep every number of the solver finite.
const (
	MaxSpeed = 100_000 // pixels a second, on each axis
	MaxSpin  = 7200    // degrees a second
	MinMass  = 0.001
	MaxMass  = 1e6

	maxGain = MaxSpeed / Dt // pixels a second squared
	maxSize = 1e7           // a larger Shape has no pieces
	maxAway = 1e12          // a body that is further out meets nothing
)

const radians = math.Pi / 180

// Material is what a body is like.
type Material struct {
	Gravity      float64 // downward, in pixels a second squared
	Mass         float64 // from MinMass to MaxMass
	Friction     float64
	Bounce       float64 // the share of its speed that it comes back with
	Drag         float64 // the rate, per second, at which speed and spin die away
	LockRotation bool
}

// Body is a rigid body. The caller keeps the exported members up to date before each Step.
type Body struct {
	ID    uint32
	Picky bool // Scenery.Meet must be asked about it
	// Guest marks what moves by rules of its own, as a hero does. It pushes and weighs on bodies
	// with the Velocity that it is given, but a Step leaves it where it is.
	Guest bool
	Moved bool // whether the last Step gave it a pose and a velocity

	Shape    *Shape
	At       geom.Vec // where the Shape's origin is
	Angle    float64
	Velocity geom.Vec // of the centre of mass
	Spin     float64
	Force    geom.Vec // on the centre of mass, all through the next Step
	Torque   float64
	Material

	slot   int32    // in the solver, while it is awake; else 0
	centre geom.Vec // of mass
	travel geom.Vec // how far it would come in this tick, left alone
	sway   float64  // how far its spin could carry its outline outward in this tick
	box    geom.Rect
	hulls  []collide.Hull // turned as the body is, and measured from the centre
	boxes  []geom.Rect    // around each of several hulls, likewise
	placed pose           // what those were made for
	held   bool           // a contact or joint pushed it
	stirs  bool           // something keeps it awake
}

type pose struct {
	shape *Shape
	at    geom.Vec
	angle float64
}

// Centre returns where the centre of mass is.
func (b *Body) Centre() geom.Vec {
	if b.Shape.centre == (geom.Vec{}) {
		return b.At
	}
	return b.At.Add(turned(b.Shape.centre, geom.Heading(b.Angle)))
}

// VelocityAt returns the velocity of a point of the body.
func (b *Body) VelocityAt(at geom.Vec) geom.Vec {
	return b.Velocity.Add(across(at.Sub(b.Centre())).Mul(b.Spin * radians))
}

// TorqueOf returns the torque of a force at a point.
func (b *Body) TorqueOf(force, at geom.Vec) float64 { return cross(at.Sub(b.Centre()), force) }

// Kick gives the body an impulse at a point: its mass times the velocity that it gains.
func (b *Body) Kick(impulse, at geom.Vec) {
	b.Velocity = limited(b.Velocity.Add(impulse.Mul(1/b.Mass)), MaxSpeed)
	b.Spin = within(b.Spin+float64(b.TorqueOf(impulse, at)*b.agility())/radians, MaxSpin)
}

// agility is 1 over the moment of inertia.
func (b *Body) agility() float64 {
	if b.LockRotation {
		return 0
	}
	return 1 / (b.Mass * b.Shape.spread)
}

// gain is the velocity that gravity and the Force give it in a second.
func (b *Body) gain() geom.Vec {
	if b.Force == (geom.Vec{}) {
		return geom.Vec{Y: b.Gravity}
	}
	return limited(b.Force.Mul(1/b.Mass).Add(geom.Vec{Y: b.Gravity}), maxGain)
}

// place turns the hulls as the body lies, and finds the box around them.
func (b *Body) place() {
	now, s := pose{b.Shape, b.At, b.Angle}, b.Shape
	if b.placed == now {
		return
	}
	if b.placed.shape != s {
		b.hulls, b.boxes = append(b.hulls[:0], s.hulls...), b.boxes[:0]
	}
	heading := geom.Vec{X: 1}
	if !s.round || s.centre != (geom.Vec{}) {
		heading = geom.Heading(b.Angle)
	}
	b.placed, b.centre, b.boxes = now, b.At.Add(turned(s.centre, heading)), b.boxes[:0]
	var all geom.Rect
	for n := range s.hulls {
		turnHull(&b.hulls[n], &s.hulls[n], heading)
		box := boxAround(&b.hulls[n])
		if len(s.hulls) > 1 {
			b.boxes = append(b.boxes, box)
		}
		if n == 0 {
			all = box
		} else {
			all = joined(all, box)
		}
	}
	b.box = shifted(all, b.centre)
}

// aim readies an awake body for a Step.
func (b *Body) aim() {
	b.place()
	if b.Velocity, b.Spin = limited(b.Velocity, MaxSpeed), within(b.Spin, MaxSpin); b.LockRotation {
		b.Spin = 0
	}
	b.travel = b.Velocity.Add(b.gain().Mul(Dt * (substeps + 1) / (2 * substeps))).Mul(Dt)
	b.sway = lesser(float64(math.Abs(b.Spin)*(radians*Dt)*b.Shape.reach), b.Shape.reach-b.Shape.inner)
	b.Moved, b.held, b.stirs = !b.Guest, false, false
}

// reach returns the box around all that an awake body could touch in this tick.
func (b *Body) reach(margin float64) geom.Rect { return swept(b.box, b.travel).Grow(margin + b.sway) }

// collides reports whether the body has an outline, at a place where numbers can still tell shapes apart.
func (b *Body) collides() bool {
	return len(b.hulls) > 0 && math.Abs(b.centre.X)+math.Abs(b.centre.Y) < maxAway
}

// move gives a body what the solver found for it.
func (w *World) move(n int, b *Body) {
	v, d := &w.solver.speeds[b.slot], &w.solver.moves[b.slot]
	way, turn := d.linear(), float64(d.turn)/radians
	if !b.held { // small steps overshoot a parabola by this much
		way = way.Sub(b.gain().Mul(Dt * substep / 2))
	}
	// What the solver's short numbers cannot tell from the old value keeps that, with all its digits.
	if v.x != float32(b.Velocity.X) {
		b.Velocity.X = within(float64(v.x), MaxSpeed)
	}
	if v.y != float32(b.Velocity.Y) {
		b.Velocity.Y = within(float64(v.y), MaxSpeed)
	}
	if v.turn != float32(b.Spin*radians) {
		b.Spin = within(float64(v.turn)/radians, MaxSpin)
	}
	way = w.keepOutOfSolids(n, b, limited(way, 2*MaxSpeed*Dt))
	b.Angle += within(turn, 2*MaxSpin*Dt)
	if b.At = b.centre.Add(way); b.Shape.centre != (geom.Vec{}) {
		b.At = b.At.Sub(turned(b.Shape.centre, geom.Heading(b.Angle)))
	}
}
