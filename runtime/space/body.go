package space

import (
	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/physics"
	"diorama/runtime/world"
)

// Body holds the fields of the body component.
type Body struct {
	Gravity, Mass, Friction, Bounce, Drag float64
	LockRotation                          bool
	VX, VY, Spin                          float64

	// What pushes it in the next step.
	force  geom.Vec
	torque float64
}

// maxForce is what takes the greatest mass to the greatest speed in one tick.
const maxForce = physics.MaxMass * physics.MaxSpeed / physics.Dt

func tame(x, most float64) float64 {
	if x != x {
		return 0
	}
	return max(-most, min(most, x))
}

func tameForce(v geom.Vec) geom.Vec { return geom.Vec{X: tame(v.X, maxForce), Y: tame(v.Y, maxForce)} }

// Start makes the Thing's collider a body's from the first tick on.
func (b *Body) Start(c *world.Call) {
	if k := Of(c.Thing); k != nil && c.Self.Enabled() {
		k.fitBody(k.bodyShape(c.Thing))
	}
}

// Detach makes the collider a plain one again.
func (b *Body) Detach(c *world.Call) {
	if k, _ := world.Find[Collider](c.Thing); k != nil {
		k.reach = 0
	}
}

// Push adds a force at a point of the world, for the next step.
func (b *Body) Push(t *world.Thing, force, at geom.Vec) {
	var rigid physics.Body
	b.describe(&rigid, t, Of(t))
	force = tameForce(force)
	b.force, b.torque = tameForce(b.force.Add(force)), tame(b.torque+rigid.TorqueOf(force, at), maxForce)
}

// Kick gives an impulse at a point of the world.
func (b *Body) Kick(t *world.Thing, impulse, at geom.Vec) {
	var rigid physics.Body
	b.describe(&rigid, t, Of(t))
	rigid.Kick(tameForce(impulse), at)
	b.VX, b.VY, b.Spin = rigid.Velocity.X, rigid.Velocity.Y, rigid.Spin
}

// SetVelocity gives it a velocity, or as much of it as a body can have.
func (b *Body) SetVelocity(v geom.Vec) {
	b.VX, b.VY = tame(v.X, physics.MaxSpeed), tame(v.Y, physics.MaxSpeed)
}

// Carry steers it for one tick toward a place that lies some way off, as a hand does. The hand is
// only so fast, or it would press the body into whatever is between.
func (b *Body) Carry(way geom.Vec) {
	const quickness, fastest, steadying = 20, 1500, 0.8
	velocity := way.Unit().Mul(min(way.Len()*quickness, fastest))
	b.SetVelocity(velocity.Sub(geom.Vec{Y: float64(b.Gravity * (physics.Dt / 2))}))
	b.Spin *= steadying
}

// Centre returns the centre of mass, in the world.
func (b *Body) Centre(t *world.Thing) geom.Vec {
	var rigid physics.Body
	b.describe(&rigid, t, Of(t))
	return rigid.Centre()
}

// IsAsleep reports whether the body has come to rest, and has been given no speed or push since.
func (b *Body) IsAsleep(t *world.Thing) bool {
	return b.VX == 0 && b.VY == 0 && b.Spin == 0 && b.force == geom.Vec{} && t.World().Now() > 0 &&
		memoryOf(t.World()).IsAsleep(uint32(t.ID()))
}

// describe brings the solver's body up to date with a Thing, whose collider may be nil.
func (b *Body) describe(to *physics.Body, t *world.Thing, k *Collider) {
	to.At, to.Angle, to.Shape, to.Picky = t.Position(), angleOf(t), k.bodyShape(t), k != nil && k.With != ""
	to.Velocity, to.Spin, to.Force, to.Torque = geom.Vec{X: b.VX, Y: b.VY}, b.Spin, b.force, b.torque
	to.Gravity, to.Mass, to.Friction, to.Bounce, to.Drag, to.LockRotation = b.Gravity, b.Mass, b.Friction, b.Bounce, b.Drag, b.LockRotation
}

// around returns a box that holds a body's collider however it is turned.
func (k *Collider) around(t *world.Thing) geom.Rect {
	return geom.Centered(t.Position(), 2*k.reach, 2*k.reach)
}

// fitBody marks the collider as a body's, which stops what walks, solid or not.
func (k *Collider) fitBody(shape *physics.Shape) { k.reach = 1 + shape.Radius() }

// fitting is all that a body's shape is made from.
type fitting struct {
	kind                string
	center, size, scale geom.Vec
	outline             *outline
}

// fitted is a shape that was made for a collider.
type fitted struct {
	fitting
	shape *physics.Shape
}

var noShape = physics.NewShape(nil)

// bodyShape returns the collider, which may be nil, as the shape of a body: scaled, but not turned or moved.
func (k *Collider) bodyShape(t *world.Thing) *physics.Shape {
	if k == nil {
		return noShape
	}
	now := fitting{k.Kind, geom.Vec{X: k.OffsetX, Y: k.OffsetY}, geom.Vec{X: k.Width, Y: k.Height}, scaleOf(t), nil}
	if k.HasOutline() {
		now.outline = k.outlineOf(t)
	} else if k.takesLook() {
		var middle geom.Vec
		middle, now.size = k.box(t)
		now.center = now.center.Add(middle)
	}
	if k.fitted == nil || k.fitted.fitting != now {
		k.fitted = &fitted{now, now.make(k, t)}
	}
	return k.fitted.shape
}

func (f fitting) make(k *Collider, t *world.Thing) *physics.Shape {
	var shape collide.Shape
	if pose := geom.Pose(0, 0, 0, f.scale.X, f.scale.Y); f.outline == nil {
		shape.Place(&pose, f.center, f.size, k.simpleKind())
	} else {
		var figure collide.Figure
		addOutline(&figure, k.Corners(t), f.kind == "line")
		shape = figure.Place(pose.Mul(geom.Shift(f.center.X, f.center.Y)))
	}
	return physics.NewShape(&shape)
}

// scaleOf returns a Thing's scale times those of all above it.
func scaleOf(t *world.Thing) geom.Vec {
	scale := geom.Vec{X: t.ScaleX, Y: t.ScaleY}
	for t = t.Parent(); t != nil && !t.IsScene(); t = t.Parent() {
		scale = geom.Vec{X: scale.X * t.ScaleX, Y: scale.Y * t.ScaleY}
	}
	return scale
}

// pose puts a Thing at a place and an angle of the world.
func pose(t *world.Thing, at geom.Vec, angle float64) {
	t.SetPosition(at)
	if above := t.Parent(); !above.IsScene() {
		angle -= angleOf(above)
		if scale := scaleOf(above); scale.X < 0 != (scale.Y < 0) {
			angle = -angle
		}
	}
	if angle-angle == 0 {
		t.Rotation = angle
	}
}
