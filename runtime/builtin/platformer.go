package builtin

import (
	"math"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[platformer](world.Definition{
	ID: "platformer", Category: motionCategory, Icon: "platformer", Requires: []string{"collider"},
	Description: "Lets the player move and jump with the arrow keys, WASD and Space, as seen from the side. It stands on solids, ledges and moving platforms.",
	Fields: field.Specs{
		speedField(200),
		field.Number("jumpHeight", 96, "How high a held jump rises, in pixels. A tap rises less.").In("px").Range(0, maxDistance),
		field.Number("gravity", 1400, "Downward speed gained each second.").In("px/s²").Range(0, maxSpeed),
		field.Boolean("keys", true, "Whether the arrow keys, WASD and Space steer it."),
		faceField().Initially(value.Str("flip")),
		animateField("idle, run or walk, jump and fall"),
		field.Number("ramp", 0, "Seconds to reach full speed, and to stop.").In("s").AtLeast(0).By(0.02).Rare(),
		field.Number("coyoteTime", 0.1, "Seconds after running off an edge in which it can still jump.").In("s").AtLeast(0).By(0.02).Rare(),
		field.Number("jumpBuffer", 0.1, "Seconds before landing in which a jump is kept for the landing.").In("s").AtLeast(0).By(0.02).Rare(),
		field.Integer("airJumps", 0, "Further jumps in the air. 1 is a double jump.").Range(0, 20),
		field.Number("maxFall", 1500, "The fastest that it falls, in pixels a second.").In("px/s").Range(0, maxSpeed).Rare(),
		velocityField("vx", "Velocity X", "to the right").Rare(),
		velocityField("vy", "Velocity Y", "downward").Rare(),
		field.Ref("floor", "What it stands on.").Hide(),
		field.New("floorAt", field.TypeVector, "Where that was in the last tick.").Hide(),
		field.Boolean("begun", false, "Whether it has taken its first step.").Hide(),
		field.Number("wish", 0, "The direction given for the next step.").Hide(),
		field.Boolean("steered", false, "Whether it was given a direction since it last stood still.").Hide(),
		field.Integer("grace", 0, "Ticks left in which it can jump from the floor.").Hide(),
		field.Integer("urge", 0, "Ticks left for which a jump is kept.").Hide(),
		field.Integer("flaps", 0, "Air jumps made since it left the floor.").Hide(),
		field.Boolean("byKey", false, "Whether letting go of the key cuts this jump short.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "move", Description: "Steers it for one tick, as holding a key does.", Body: world.Do((*platformer).move),
			Params: field.Specs{field.Number("direction", 1, "From -1, left, to 1, right.").Range(-1, 1)}},
		{Name: "jump", Description: "Jumps to its full height, if it can.", Body: world.Do(func(p *platformer, _ *world.Call) { p.wantJump(false) })},
		{Name: "bounce", Description: "Throws it up, on the floor or not, as off a spring or a stomped enemy.", Body: world.Do((*platformer).bounce),
			Params: field.Specs{field.Number("height", 96, "How high it rises, in pixels.").In("px").Range(0, maxDistance)}},
	},
	Conditions: []*world.Action{{Name: "isOnFloor", Description: "It stands on something.", Body: world.Test((*platformer).isOnFloor)}},
	Events: []*world.Event{
		{Name: "jumped", Description: "It jumped."},
		{Name: "landed", Description: "It came down on a floor, which is the target."},
	},
	// It moves after every Thing has ticked, so that it rides a platform wherever that is in the hierarchy.
	System:     always(func(c *world.Call) { space.FreshSolids(c.World) }),
	OnLateTick: world.Do((*platformer).step),
	Order:      platformerOrder,
	Look:       world.Look{Gizmo: drawJump},
}))

// jumpCut is the share of its speed that a jump keeps when the key is let go.
const jumpCut = 0.45

type platformer struct {
	speed, jumpHeight, gravity   float64
	keys, animate                bool
	face                         string
	ramp, coyoteTime, jumpBuffer float64
	airJumps, maxFall            float64
	vx, vy                       float64
	floor                        world.Ref
	floorAt                      geom.Vec
	wish, grace, urge, flaps     float64
	begun, steered, byKey        bool
}

func (p *platformer) move(c *world.Call) { p.wish, p.steered = c.Num("direction"), true }

func (p *platformer) wantJump(byKey bool) {
	p.urge, p.byKey = float64(1+world.Ticks(p.jumpBuffer)), byKey
}

func (p *platformer) bounce(c *world.Call) {
	p.takeOff(c.Num("height"))
	p.flaps, p.byKey, p.begun = 0, false, true
}

func (p *platformer) takeOff(height float64) {
	p.vy = -min(maxSpeed, math.Sqrt(2*p.gravity*height))
	p.floor, p.grace, p.urge = world.Ref{}, 0, 0
}

func (p *platformer) isOnFloor(c *world.Call) bool {
	if !p.begun {
		floor, _ := p.firstFloor(c.Thing)
		return floor != nil
	}
	return p.floor.Thing(c.Thing) != nil
}

// firstFloor returns what was flush with the Thing's feet as the tick began, and how far that has
// moved since. So a Thing that is placed on a floor never falls, even if the floor is a lift.
func (p *platformer) firstFloor(t *world.Thing) (floor *world.Thing, moved geom.Vec) {
	k := space.Of(t)
	if k == nil || p.vy < 0 {
		return nil, moved
	}
	walker := space.SolidsOf(t.World()).Walker(t, k, space.Leeway)
	for _, o := range walker.Obstacles {
		o.Shape = o.Shape.Moved(o.Moved.Mul(-1))
		probe := collide.Walker{Shape: walker.Shape, Obstacles: []collide.Obstacle{o}}
		if probe.StepDown(space.Flush).IsFloor() {
			return t.World().Thing(value.ThingID(o.Owner)), o.Moved
		}
	}
	return nil, moved
}

func (p *platformer) step(c *world.Call) {
	t := c.Thing
	if !p.begun {
		floor, moved := p.firstFloor(t)
		p.standOn(floor)
		p.begun, p.floorAt = true, p.floorAt.Sub(moved)
	}
	stood := p.floor.Thing(t)
	p.run(c)
	jumped := p.jump(c)
	floor := p.travel(t, stood, geom.Vec{X: p.vx * world.Dt, Y: p.fall()})
	if p.standOn(floor); p.animate {
		p.showGait(t, floor != nil)
	}
	if jumped {
		c.Emit("jumped")
	}
	if floor != nil && stood == nil {
		c.Self.Emit("landed", floor)
	}
}

func (p *platformer) showGait(t *world.Thing, onFloor bool) {
	switch {
	case onFloor && p.vx == 0:
		showGait(t, "idle")
	case onFloor:
		showGait(t, "run", "walk")
	case p.vy < 0:
		showGait(t, "jump")
	default:
		showGait(t, "fall", "jump")
	}
}

func (p *platformer) standOn(floor *world.Thing) {
	if p.floor = world.RefTo(floor); floor != nil {
		p.floorAt, p.vy, p.flaps, p.grace = floor.Position(), 0, 0, float64(1+world.Ticks(p.coyoteTime))
	}
}

// run sets the speed along the ground. With no keys and no steering it keeps what it was given.
func (p *platformer) run(c *world.Call) {
	way := p.wish
	if p.wish = 0; p.keys {
		way = max(-1, min(1, way+keyAxis(c.World, "Left", "A", "Right", "D")))
	} else if !p.steered {
		return
	}
	faceWay(c.Thing, p.face, geom.Vec{X: way})
	if want, most := way*p.speed, p.speed*world.Dt/p.ramp; p.ramp > 0 && p.speed > 0 {
		p.vx = max(p.vx-most, min(p.vx+most, want))
	} else {
		p.vx = want
	}
	p.steered = p.vx != 0
}

// jump takes off if a jump is wanted and allowed, and cuts short one whose key is let go.
func (p *platformer) jump(c *world.Call) (jumped bool) {
	keys := []string{"Space", "Up", "W"}
	if p.keys && slices.ContainsFunc(keys, c.World.KeyPressed) {
		p.wantJump(true)
	}
	if jumped = p.urge > 0 && (p.grace > 0 || p.flaps < p.airJumps); jumped {
		if p.grace == 0 {
			p.flaps++
		}
		p.takeOff(p.jumpHeight)
	} else if p.byKey && p.urge == 0 && !slices.ContainsFunc(keys, c.World.KeyDown) {
		p.vy, p.byKey = max(p.vy, p.vy*jumpCut), false
	}
	p.urge, p.grace = max(0, p.urge-1), max(0, p.grace-1)
	return jumped
}

// fall applies gravity and returns the move down. A rise ends exactly at its peak.
func (p *platformer) fall() float64 {
	before := p.vy
	if p.vy = min(p.maxFall, before+p.gravity*world.Dt); before < 0 && p.vy >= 0 {
		p.vy = 0
		return -before * before / (2 * p.gravity)
	}
	return (min(before, p.maxFall) + p.vy) / 2 * world.Dt
}

// travel rides the floor that the Thing stood on, makes its own move, and returns what it now stands on.
func (p *platformer) travel(t, stood *world.Thing, move geom.Vec) (floor *world.Thing) {
	k := space.Of(t)
	if k == nil {
		t.SetPosition(t.Position().Add(move))
		return nil
	}
	var ride geom.Vec
	if stood != nil && !stood.Contains(t) {
		ride = stood.Position().Sub(p.floorAt)
	}
	walker := space.SolidsOf(t.World()).Walker(t, k, ride.Len()+2*move.Len())
	if ride != (geom.Vec{}) {
		walker.Ride(uint32(stood.ID()), ride)
	}
	walker.Lift(move.Y)
	walker.Escape()
	if _, walled := walker.Run(move.X, 0); walled {
		p.vx = 0
	}
	stop := walker.Fall(move.Y)
	if stood != nil && move.Y >= 0 && !stop.IsFloor() {
		stop = walker.StepDown(1.25 * math.Abs(move.X))
	}
	walker.Settle()
	if stop.IsCeiling() {
		p.vy = 0
	} else if stop.IsFloor() {
		floor = t.World().Thing(value.ThingID(stop.Owner))
	}
	return floor
}

// drawJump shows the arc of a running jump each way, from the Thing's feet.
func drawJump(i *world.Instance, c *paint.Canvas) {
	p, feet := world.Fields[platformer](i), i.Thing().Position()
	if k := space.Of(i.Thing()); k != nil {
		shape := k.UprightShape(i.Thing())
		feet = geom.Vec{X: shape.Center.X, Y: shape.Bounds().Max.Y}
	}
	const dots = 16
	length := 2 * p.speed * math.Sqrt(2*p.jumpHeight/p.gravity)
	for n := -dots; n <= dots; n++ {
		part := math.Abs(float64(n)) / dots
		at := feet.Add(geom.Vec{X: length * float64(n) / dots, Y: -4 * p.jumpHeight * part * (1 - part)})
		c.Ellipse(geom.Centered(at, c.Pixels(4), c.Pixels(4)), pathColor)
	}
}
