package builtin

import (
	"math"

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
	Description: "Lets the player run, jump and climb, as seen from the side, with the arrow keys, WASD and Space or a gamepad. It stands on solids, ledges and moving platforms.",
	Fields: append(field.Specs{
		speedField(200),
		field.Number("jumpHeight", 96, "How high a held jump rises, in pixels. A tap rises less.").In("px").Range(0, maxDistance),
		field.Number("gravity", 1400, "Downward speed gained each second.").In("px/s²").Range(0, maxSpeed),
		field.Boolean("keys", true, "Whether the inputs moveLeft, moveRight, moveUp, moveDown and jump steer it."),
		playerField(1, "Who steers it.").Rare(),
		faceField().Initially(value.Str("flip")),
		field.Enum("facing", []string{"right", "left"}, "The way that it last went, in which it dashes.").Rare(),
		animateField("idle, run or walk, jump, fall, climb, wall slide, dash and hurt"),
		field.Integer("airJumps", 0, "Further jumps in the air. 1 is a double jump.").Range(0, 20),
		field.Number("climbSpeed", 120, "How fast it climbs ladders, in pixels a second.").In("px/s").Range(0, maxSpeed).ZeroIs("off"),
		field.Boolean("dropThrough", false, "Whether moveDown drops it through a ledge."),
		field.Number("wallSlide", 0, "The fastest that it falls while it is steered against a wall, in pixels a second.").In("px/s").Range(0, maxSpeed).ZeroIs("off"),
		field.Boolean("wallJump", false, "Whether it can jump off walls."),
		field.Number("dashSpeed", 0, "How fast it dashes, in pixels a second. In the air it has one dash.").In("px/s").Range(0, maxSpeed).ZeroIs("off"),
		field.New("dashKey", field.TypeKey, "The key or named input that dashes.").Initially(value.Str("Shift")).For("dashSpeed"),
		secondsField("dashTime", 0.15, "Seconds that a dash lasts.").For("dashSpeed"),
		secondsField("dashCooldown", 0.3, "Seconds from the end of a dash until it can dash again.").For("dashSpeed"),
		pushesField(),
		field.Number("stepHeight", 4, "The highest lip that it walks over, in pixels.").In("px").Range(0, 1000).Rare(),
		field.Boolean("keepToSlopes", true, "Whether it stays on the ground when it runs down a slope.").Rare(),
		secondsField("ramp", 0, "Seconds to reach full speed, and to stop."),
		field.Number("drag", 1200, "Speed lost each second, of what a flow or a knock gave it beyond its own.").In("px/s²").Range(0, maxSpeed).Rare(),
		secondsField("coyoteTime", 0.1, "Seconds after leaving an edge or a wall in which it can still jump."),
		secondsField("jumpBuffer", 0.1, "Seconds before landing in which a jump is kept for the landing."),
		field.Number("maxFall", 1500, "The fastest that it falls, in pixels a second.").In("px/s").Range(0, maxSpeed).Rare(),
		velocityField("vx", "Velocity X", "to the right").Rare(),
		velocityField("vy", "Velocity Y", "downward").Rare(),
		pressingField(),
		field.Ref("floor", "What it stands on.").Hide(),
		field.New("floorAt", field.TypeVector, "Where that, or its ladder, was in the last tick.").Hide(),
		field.Boolean("begun", false, "Whether it has taken its first step.").Hide(),
		field.Number("wish", 0, "The direction given for the next step.").Hide(),
		field.Number("climbWish", 0, "The direction given for the next step on a ladder.").Hide(),
		field.Boolean("dropWish", false, "Whether it was told to drop in the next step.").Hide(),
		field.Boolean("steered", false, "Whether it was given a direction since it last stood still.").Hide(),
		field.Integer("grace", 0, "Ticks left in which it can jump from the floor.").Hide(),
		field.Integer("keptJump", 0, "Ticks left for which a jump is kept.").Hide(),
		field.Integer("flaps", 0, "Air jumps made since it left the floor.").Hide(),
		field.Boolean("byKey", false, "Whether letting go of the key cuts this jump short.").Hide(),
		field.Ref("ladder", "What it climbs.").Hide(),
		field.Integer("wall", 0, "The side of the last wall that it was on in the air: -1 or 1.").Range(-1, 1).Hide(),
		field.Integer("wallGrace", 0, "Ticks left in which it can jump off that wall.").Hide(),
		field.Integer("dashing", 0, "Ticks left of its dash.").Hide(),
		field.Integer("dashWait", 0, "Ticks until it can dash again.").Hide(),
		field.Boolean("dashSpent", false, "Whether it has dashed since it left the floor.").Hide(),
		field.Integer("unsteered", 0, "Ticks left for which it keeps its speed, however it is steered.").Hide(),
		field.Boolean("knocked", false, "Whether a knock is the reason.").Hide(),
		field.Boolean("thrown", false, "Whether it has a speed that it was given.").Hide(),
	}, heroFields()...),
	Actions: []*world.Action{
		{Name: "move", Description: "Steers it for one tick, as holding a key does.", Body: world.Do((*platformer).move),
			Params: field.Specs{field.Number("direction", 1, "From -1, left, to 1, right.").Range(-1, 1)}},
		{Name: "jump", Description: "Jumps to its full height, if it can.", Body: world.Do(func(p *platformer, _ *world.Call) { p.wantJump(false) })},
		{Name: "bounce", Description: "Throws it up, on the floor or not, as off a spring or a stomped enemy.", Body: world.Do((*platformer).bounce),
			Params: field.Specs{field.Number("height", 96, "How high it rises, in pixels.").In("px").Range(0, maxDistance)}},
		{Name: "climb", Description: "Steers it up or down a ladder for one tick.", Body: world.Do(func(p *platformer, c *world.Call) { p.climbWish = c.Num("direction") }),
			Params: field.Specs{field.Number("direction", -1, "From -1, up, to 1, down.").Range(-1, 1)}},
		{Name: "drop", Description: "Drops through the ledge that it stands on.", Body: world.Do(func(p *platformer, _ *world.Call) { p.dropWish = true })},
		{Name: "dash", Description: "Dashes the way that it faces, if it can.", Body: world.Do((*platformer).dash)},
		{Name: "knockBack", Description: "Throws it away from another Thing, and takes the steering away for a moment.", Body: world.Do((*platformer).knockBack),
			Params: field.Specs{
				field.Ref("other", "What hit it. With none, it is thrown backwards."),
				field.Number("speed", 240, "How fast, in pixels a second.").In("px/s").Range(0, maxSpeed),
				field.Number("height", 24, "How high it rises, in pixels.").In("px").Range(0, maxDistance),
				field.Number("seconds", 0.25, "How long it cannot be steered.").In("s").AtLeast(0).By(0.05),
			}},
		respawnAction(),
	},
	Conditions: []*world.Action{
		{Name: "isOnFloor", Description: "It stands on something.", Body: world.Test((*platformer).isOnFloor)},
		{Name: "isOnWall", Description: "It is flush with a wall, on the floor or in the air.", Body: world.Test((*platformer).isOnWall),
			Params: field.Specs{field.Enum("side", []string{"either", "left", "right"}, "Where the wall is.")}},
		{Name: "isFacing", Description: "It faces one way.", Body: world.Test(func(p *platformer, c *world.Call) bool { return p.facing == c.Str("side") }),
			Params: field.Specs{field.Enum("side", []string{"right", "left"}, "The way.")}},
		{Name: "isClimbing", Description: "It is on a ladder.", Body: world.Test(func(p *platformer, c *world.Call) bool { return p.ladder.Thing(c.Thing) != nil })},
		{Name: "isDashing", Description: "It is in a dash.", Body: world.Test(func(p *platformer, _ *world.Call) bool { return p.dashing > 0 })},
	},
	Events: []*world.Event{
		{Name: "jumped", Description: "It jumped."},
		{Name: "landed", Description: "It came down on a floor, which is the target."},
		{Name: "dashed", Description: "It began a dash."},
	},
	OnWrite: platformerWritten,
	// It moves after every Thing has ticked, so that it rides a platform wherever that is in the hierarchy.
	System:     always(func(c *world.Call) { space.FreshSolids(c.World) }),
	OnLateTick: world.Do((*platformer).step),
	Order:      platformerOrder,
	Look:       world.Look{Gizmo: drawJump},
}))

type platformer struct {
	speed, jumpHeight, gravity                 float64
	keys, animate                              bool
	player                                     float64
	face, facing, dashKey                      string
	ramp, drag, coyoteTime, jumpBuffer         float64
	airJumps, maxFall, stepHeight              float64
	climbSpeed, wallSlide                      float64
	keepToSlopes, dropThrough, wallJump        bool
	dashSpeed, dashTime, dashCooldown          float64
	vx, vy                                     float64
	floor, ladder, checkpoint                  world.Ref
	floorAt, home, pressing                    geom.Vec
	wish, climbWish, grace, keptJump, flaps    float64
	wall, wallGrace, dashing, dashWait         float64
	unsteered                                  float64
	begun, steered, byKey, dropWish, dashSpent bool
	knocked, thrown, hasHome, pushes           bool
	gaitClip                                   string
}

func secondsField(name string, initial float64, description string) *field.Spec {
	return field.Number(name, initial, description).In("s").AtLeast(0).By(0.02).Rare()
}

// platformerWritten makes a speed or a facing that a flow sets take effect.
func platformerWritten(i *world.Instance, name string) {
	switch p := world.Fields[platformer](i); name {
	case "vx":
		p.dashing, p.thrown, p.unsteered = 0, true, max(p.unsteered, 1)
	case "vy":
		if p.dashing, p.byKey, p.ladder = 0, false, (world.Ref{}); p.vy < 0 {
			p.grace = 0
		}
	case "facing":
		p.turn(i.Thing(), p.ahead())
	}
}

func (p *platformer) move(c *world.Call) { p.wish, p.steered = c.Num("direction"), true }

// ahead returns 1 if it faces right, and else -1.
func (p *platformer) ahead() float64 {
	if p.facing == "left" {
		return -1
	}
	return 1
}

func (p *platformer) turn(t *world.Thing, way float64) {
	if way < 0 {
		p.facing = "left"
	} else if way > 0 {
		p.facing = "right"
	}
	faceWay(t, p.face, geom.Vec{X: way})
}

func (p *platformer) wantJump(byKey bool) {
	p.keptJump, p.byKey = float64(1+world.Ticks(p.jumpBuffer)), byKey
}

func (p *platformer) bounce(c *world.Call) {
	p.takeOff(c.Num("height"))
	p.flaps, p.byKey, p.begun, p.dashSpent = 0, false, true, false
}

func (p *platformer) takeOff(height float64) {
	p.vy = -min(maxSpeed, math.Sqrt(2*p.gravity*height))
	p.floor, p.ladder, p.grace, p.wallGrace, p.keptJump = world.Ref{}, world.Ref{}, 0, 0, 0
	p.endDash()
}

func (p *platformer) knockBack(c *world.Call) {
	away := -p.ahead()
	if way, ok := toOther(c); ok && way.X != 0 && !space.IsTileMap(c.Ref("other")) {
		away = -math.Copysign(1, way.X)
	}
	floor := p.floor
	if p.takeOff(c.Num("height")); p.vy == 0 {
		p.floor = floor
	}
	p.vx, p.unsteered = away*c.Num("speed"), float64(max(1, world.Ticks(c.Num("seconds"))))
	p.thrown, p.knocked, p.steered, p.byKey = true, true, true, false
}

// halt takes away all that the Thing was doing.
func (p *platformer) halt() {
	p.takeOff(0)
	p.vx, p.vy, p.unsteered, p.thrown, p.knocked, p.begun = 0, 0, 0, false, false, false
}

func (p *platformer) isOnFloor(c *world.Call) bool {
	if !p.begun {
		floor, _ := p.firstFloor(c.Thing)
		return floor != nil
	}
	return p.floor.Thing(c.Thing) != nil
}

func (p *platformer) isOnWall(c *world.Call) bool {
	k, side := space.Of(c.Thing), c.Str("side")
	if k == nil {
		return false
	}
	walker := space.SolidsOf(c.World).Walker(c.Thing, k, 1)
	return side != "right" && walker.IsOnWall(-space.Flush) || side != "left" && walker.IsOnWall(space.Flush)
}

// firstFloor returns what was flush with the Thing's feet as the tick began, and how far that has
// moved since. So a Thing that is placed on a floor never falls, even if the floor is a lift.
func (p *platformer) firstFloor(t *world.Thing) (floor *world.Thing, moved geom.Vec) {
	k := space.Of(t)
	if k == nil || p.vy < 0 {
		return nil, moved
	}
	walker := space.SolidsOf(t.World()).Walker(t, k, space.Leeway)
	walker.StandOnLadders()
	for _, o := range walker.Obstacles {
		o.Shape = o.Shape.Moved(o.Moved.Mul(-1))
		probe := collide.Walker{Shape: walker.Shape, Obstacles: []collide.Obstacle{o}}
		if probe.StepDown(space.Flush).IsFloor() {
			return t.World().Thing(value.ThingID(o.Owner)), o.Moved
		}
	}
	return nil, moved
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
		at := feet.Add(geom.Vec{X: length * float64(n) / dots, Y: -4 * p.jumpHeight * part * (1 - float64(part))})
		c.Ellipse(geom.Centered(at, c.Pixels(4), c.Pixels(4)), pathColor)
	}
}
