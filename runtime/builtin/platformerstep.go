package builtin

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/space"
	"diorama/runtime/world"
)

// This file is one tick of a Platformer.

const (
	jumpCut      = 0.45 // the share of its speed that a jump keeps when the key is let go
	wallKick     = 11   // ticks for which a jump off a wall cannot be steered
	firmPush     = 0.5  // how far a stick must go to take hold of a ladder
	wallNearness = 2    // pixels within which a wall can be jumped off
)

// steering is what a Platformer is told in one tick, by its player and by flows.
type steering struct {
	way        geom.Vec
	jump, drop bool // the key went down
	up         bool // so did moveUp, which may be the same key
}

func (p *platformer) step(c *world.Call) {
	t := c.Thing
	if !p.hasHome {
		p.hasHome, p.home = true, t.Position()
	}
	placed := !p.begun
	if placed {
		p.begin(t)
	}
	stood, climbed := p.floor.Thing(t), p.ladder.Thing(t)
	told := p.steering(c)
	p.run(t, told.way.X)
	p.pressing = pressing(p.pushes, geom.Vec{X: p.vx})
	dashing := p.dashing > 0
	walker, slack := p.carry(t, stood, climbed)
	if placed || walker.HasJumped() {
		walker.Escape()
		walker.Surface()
	}
	onFloor := stood != nil && !p.drop(&walker, &told, stood)
	climbing := p.grip(&walker, &told, onFloor, climbed != nil)
	jumped := p.jump(c, &walker, told, climbing)
	var stop collide.Stop
	var sliding bool
	if climbing && !jumped {
		stop = p.climb(&walker, told.way)
	} else {
		stop, sliding = p.travel(&walker, told.way.X, onFloor, slack)
	}
	walker.Settle()
	floor := p.arrive(t, &walker, stop)
	if p.animate {
		p.showGait(t, floor != nil, sliding)
	}
	p.countDown(dashing)
	if jumped {
		c.Emit("jumped")
	}
	if floor != nil && stood == nil && climbed == nil {
		c.Self.Emit("landed", floor)
	}
}

func (p *platformer) begin(t *world.Thing) {
	floor, moved := p.firstFloor(t)
	p.standOn(floor)
	p.begun, p.floorAt = true, p.floorAt.Sub(moved)
	if isMirrored(t) {
		p.facing = "left"
	} else if p.facing == "left" {
		p.turn(t, -1)
	}
}

func (p *platformer) steering(c *world.Call) steering {
	told := steering{way: geom.Vec{X: p.wish, Y: p.climbWish}, drop: p.dropWish}
	p.wish, p.climbWish, p.dropWish = 0, 0, false
	if p.knocked {
		return steering{}
	}
	if !p.keys {
		return told
	}
	w, player := c.World, world.Player(p.player)
	told.way.X = max(-1, min(1, told.way.X+w.Axis(player, world.MoveLeft, world.MoveRight)))
	told.jump = w.Pressed(player, world.Jump)
	if p.dropThrough && (w.Pressed(player, world.MoveDown) || told.jump && w.Down(player, world.MoveDown)) {
		told.drop = true
	}
	if p.dashSpeed > 0 && p.dashKey != "" && w.Pressed(player, p.dashKey) {
		p.turn(c.Thing, told.way.X)
		p.dash(c)
	}
	return told
}

// run sets the speed along the ground. With no keys and no steering it keeps what it was given.
func (p *platformer) run(t *world.Thing, way float64) {
	if p.dashing > 0 || p.unsteered > 1 || p.knocked || !p.keys && !p.steered {
		return
	}
	if p.turn(t, way); p.unsteered > 0 {
		return
	}
	want, most := float64(way*p.speed), math.Inf(1)
	if p.ramp > 0 && p.speed > 0 {
		most = p.speed * world.Dt / p.ramp
	}
	if p.thrown = p.thrown && (p.vx < min(0, want) || p.vx > max(0, want)); p.thrown {
		most = min(most, float64(p.drag*world.Dt))
	}
	p.vx = max(p.vx-most, min(p.vx+most, want))
	p.steered = p.vx != 0
}

// carry makes the moves that are not the Thing's own: with its floor or ladder, and out of the way of
// solids. It also returns how far a floor that turned may have sunk from under it.
func (p *platformer) carry(t, stood, climbed *world.Thing) (walker space.Walker, slack float64) {
	var ride geom.Vec
	var turned float64
	carrier := stood
	if climbed != nil {
		carrier = climbed
	}
	if carrier != nil && !carrier.Contains(t) {
		ride, turned = carrier.Position().Sub(p.floorAt), space.MotionOf(carrier).Turned
	}
	k := space.Of(t)
	if k == nil {
		return space.Unhindered(t), 0
	}
	if turned != 0 {
		shape := k.UprightShape(t)
		box := shape.Bounds()
		arm := geom.Vec{X: shape.Center.X, Y: box.Max.Y}.Sub(p.floorAt)
		ride = ride.Add(geom.Pose(0, 0, turned, 1, 1).Apply(arm).Sub(arm))
		slack = float64(2*box.Size().Len()*math.Abs(turned)*math.Pi/180) + space.Flush
	}
	own := max(math.Abs(p.vx), p.speed, p.climbSpeed) + max(math.Abs(p.vy), p.climbSpeed, math.Sqrt(2*p.gravity*p.jumpHeight)) + float64(p.gravity*world.Dt)
	walker = space.SolidsOf(t.World()).Walker(t, k, ride.Len()+slack+p.stepHeight+float64(2*own*world.Dt))
	walker.StandOnLadders()
	if ride != (geom.Vec{}) || turned != 0 {
		walker.Ride(uint32(carrier.ID()), ride, slack)
	}
	walker.Yield(ride)
	return walker, slack
}

// drop takes the Thing through the ledge under it, if it is told to and that is all that it stands on.
func (p *platformer) drop(walker *space.Walker, told *steering, stood *world.Thing) bool {
	if !told.drop || p.vy < 0 || !walker.Drop() {
		return false
	}
	p.vy = max(0, stood.Position().Sub(p.floorAt).Y/world.Dt) // or a sinking lift would catch it again
	p.grace, told.jump = 0, false
	return true
}

// grip takes hold of a ladder, or lets go of one that has ended, and reports whether the Thing is on one.
// It adds moveUp and moveDown to the steering only by a ladder, where they mean something.
func (p *platformer) grip(walker *space.Walker, told *steering, onFloor, climbing bool) bool {
	p.ladder = world.Ref{}
	if len(walker.Ladders) == 0 || p.climbSpeed == 0 || p.knocked || p.dashing > 0 {
		return false
	}
	if w, player := walker.World(), world.Player(p.player); p.keys {
		told.way.Y, told.up = max(-1, min(1, told.way.Y+w.Axis(player, world.MoveUp, world.MoveDown))), w.Pressed(player, world.MoveUp)
	}
	ladder := walker.Ladder()
	if told.way.Y > 0 && (onFloor || ladder == nil) {
		ladder = walker.LadderBelow()
	}
	// One that has just jumped off does not take hold again until it falls, or the key is pressed anew.
	if ladder == nil || !climbing && (math.Abs(told.way.Y) < firmPush || p.vy < 0 && !told.up) {
		return false
	}
	p.ladder = world.RefTo(walker.Thing(ladder.Owner))
	p.thrown, p.unsteered, p.byKey = false, 0, false
	p.refresh()
	if told.way.X == 0 && told.way.Y != 0 {
		walker.Center(ladder, float64(p.climbSpeed*world.Dt))
	}
	return true
}

// jump takes off if a jump is wanted and allowed, and cuts short one whose key is let go.
func (p *platformer) jump(c *world.Call, walker *space.Walker, told steering, climbing bool) bool {
	if climbing && told.up {
		p.keptJump = 0
	} else if told.jump {
		p.wantJump(true)
	}
	if p.wallJump && p.grace == 0 {
		for _, side := range [...]float64{-p.ahead(), p.ahead()} {
			if walker.IsOnWall(side * wallNearness) {
				p.wall, p.wallGrace = side, float64(1+world.Ticks(p.coyoteTime))
			}
		}
	}
	switch offWall := p.grace == 0 && p.wallGrace > 0; {
	case p.keptJump == 0 || p.knocked || p.grace == 0 && !offWall && p.flaps >= p.airJumps:
		if p.byKey && p.keptJump == 0 && !c.World.Down(world.Player(p.player), world.Jump) {
			p.vy, p.byKey = max(p.vy, p.vy*jumpCut), false
		}
		return false
	case offWall:
		p.takeOff(p.jumpHeight)
		p.vx, p.unsteered, p.thrown, p.steered, p.dashSpent = -p.wall*p.speed, wallKick, true, true, false
		p.turn(c.Thing, -p.wall)
		return true
	case p.grace == 0:
		p.flaps++
	}
	p.takeOff(p.jumpHeight)
	return true
}

func (p *platformer) dash(c *world.Call) {
	if p.dashSpeed == 0 || p.dashWait > 0 || p.dashSpent || p.knocked {
		return
	}
	p.dashing = float64(max(1, world.Ticks(p.dashTime)))
	p.dashWait, p.dashSpent, p.ladder = p.dashing+float64(world.Ticks(p.dashCooldown)), true, world.Ref{}
	p.vx, p.vy, p.unsteered, p.thrown, p.byKey = p.ahead()*p.dashSpeed, 0, 0, false, false
	c.Emit("dashed")
}

func (p *platformer) endDash() {
	if p.dashing > 0 {
		p.dashing, p.vx, p.steered = 0, max(-p.speed, min(p.speed, p.vx)), true
	}
}

// climb moves on a ladder, and returns the floor or ceiling that it came to. At the top it steps off.
func (p *platformer) climb(walker *space.Walker, way geom.Vec) collide.Stop {
	p.vx, p.vy = way.X*min(p.speed, p.climbSpeed), way.Y*p.climbSpeed
	move := geom.Vec{X: p.vx, Y: p.vy}.Mul(world.Dt)
	walker.Escape()
	walker.Run(move.X, 0)
	stop := walker.Climb(move.Y)
	if move.Y < 0 && walker.Ladder() == nil {
		p.ladder, p.vy = world.Ref{}, 0
		stop = walker.StepDown(space.Flush - move.Y)
	}
	return stop
}

// travel runs and falls. It returns the floor or ceiling that it came to, and whether a wall slows its fall.
func (p *platformer) travel(walker *space.Walker, way float64, onFloor bool, slack float64) (stop collide.Stop, sliding bool) {
	move, most := geom.Vec{X: float64(p.vx * world.Dt)}, p.maxFall
	if sliding = p.wallSlide > 0 && !onFloor && p.vy >= 0 && way != 0 && walker.IsOnWall(math.Copysign(space.Flush, way)); sliding {
		most = min(most, p.wallSlide)
	}
	if p.dashing == 0 || onFloor {
		move.Y = p.fall(most)
	}
	step, down := 0.0, slack
	if onFloor = onFloor && move.Y >= 0; onFloor && move.X != 0 {
		step, down = p.stepHeight, down+p.stepHeight
	}
	if p.keepToSlopes {
		down += float64(collide.SteepestFloor * math.Abs(move.X))
	}
	walker.Lift(move.Y)
	walker.Escape()
	if _, walled := walker.Run(move.X, step); walled {
		p.vx = 0
	}
	if stop = walker.Fall(move.Y); onFloor && !stop.IsFloor() {
		stop = walker.StepDown(max(down, space.Flush))
	}
	if p.dashing > 0 {
		p.vy = 0
	}
	return stop, sliding
}

// fall applies gravity, up to a speed, and returns the move down. A rise ends exactly at its peak.
func (p *platformer) fall(most float64) float64 {
	before := p.vy
	if p.vy = min(most, before+float64(p.gravity*world.Dt)); before < 0 && p.vy >= 0 {
		p.vy = 0
		return -before * before / (2 * p.gravity)
	}
	return float64((min(before, most) + p.vy) / 2 * world.Dt)
}

// arrive takes note of what a step ended at, and returns the floor, if that is one.
func (p *platformer) arrive(t *world.Thing, walker *space.Walker, stop collide.Stop) (floor *world.Thing) {
	if stop.IsCeiling() {
		p.vy = 0
	} else if stop.IsFloor() {
		floor = walker.Thing(stop.Owner)
	}
	p.standOn(floor)
	if ladder := p.ladder.Thing(t); ladder != nil {
		p.floorAt = ladder.Position()
	}
	return floor
}

func (p *platformer) standOn(floor *world.Thing) {
	if p.floor = world.RefTo(floor); floor != nil {
		p.floorAt, p.vy, p.ladder = floor.Position(), 0, world.Ref{}
		p.refresh()
	}
}

// refresh gives back the jumps and the dash, as a floor or a ladder does.
func (p *platformer) refresh() {
	p.flaps, p.wallGrace, p.dashSpent, p.grace = 0, 0, false, float64(1+world.Ticks(p.coyoteTime))
}

func (p *platformer) countDown(dashing bool) {
	if dashing && p.dashing == 1 {
		p.endDash()
	}
	if p.floor == (world.Ref{}) {
		p.grace = max(0, p.grace-1)
	}
	for _, ticks := range [...]*float64{&p.keptJump, &p.wallGrace, &p.dashing, &p.dashWait, &p.unsteered} {
		*ticks = max(0, *ticks-1)
	}
	p.knocked = p.knocked && p.unsteered > 0
}

func (p *platformer) showGait(t *world.Thing, onFloor, sliding bool) {
	wanted, climbing := make([]gait, 0, 6), p.ladder != world.Ref{}
	switch {
	case p.knocked:
		wanted = append(wanted, hurtGait)
	case p.dashing > 0:
		wanted = append(wanted, dashGait, runGait)
	case climbing:
		wanted = append(wanted, climbGait, idleGait)
	case sliding:
		wanted = append(wanted, wallGait)
	}
	switch {
	case onFloor && p.vx == 0:
		wanted = append(wanted, idleGait)
	case onFloor:
		wanted = append(wanted, runGait, walkGait)
	case p.vy < 0:
		wanted = append(wanted, jumpGait)
	default:
		wanted = append(wanted, fallGait, jumpGait)
	}
	s, shown := showGait(t, &p.gaitClip, p.face, geom.Vec{X: p.ahead()}, wanted...)
	if shown == climbGait && p.vx == 0 && p.vy == 0 {
		s.holdFrame()
	}
}
