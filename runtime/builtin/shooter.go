package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[shooter](world.Definition{
	ID: "shooter", Category: combatCategory, Icon: "shooter",
	Description: "A gun that shoots bullets made from a blueprint, singly or in a fan. Each gets the shooter's team, and a Mover unless it has a Body.",
	Fields: field.Specs{
		field.New("blueprint", field.TypeBlueprint, "The shot."),
		field.Number("speed", 400, "How fast the shots fly, in pixels a second.").In("px/s").Range(0, maxSpeed),
		field.Number("cooldown", 0.25, "Seconds before it can fire again.").In("s").AtLeast(0).By(0.05),
		field.Integer("count", 1, "Shots fired at once.").Range(1, 1000),
		field.Number("spread", 0, "Degrees from the first shot of a fan to the last. 360 makes an even ring.").In("°").Range(0, 360),
		field.Number("muzzle", 0, "How far from its centre the shots start. Within its own Collider they touch it, though Contact Damage spares it.").
			In("px").Range(0, maxDistance),
		field.Boolean("turnShots", true, "Whether each shot is turned the way that it flies.").Rare(),
		field.Integer("cooling", 0, "Ticks until it is ready.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "fire", Description: "Fires the way that it is turned, if it is ready. Unturned, that is to the right.", Body: world.Do((*shooter).fire)},
		{Name: "fireAt", Description: "Fires at another Thing, if it is ready.", Body: world.Do((*shooter).fireAt), Params: otherParam("The Thing to aim at.")},
		{Name: "fireToward", Description: "Fires at a point, if it is ready.", Body: world.Do((*shooter).fireToward), Params: xy(0, "The point, in the world.")},
	},
	Conditions: []*world.Action{
		{Name: "isReady", Description: "Its cooldown is over.", Body: world.Test(func(s *shooter, _ *world.Call) bool { return s.cooling <= 0 })},
	},
	Events: []*world.Event{{Name: "fired", Description: "It fired. The target is the last shot of the fan."}},
	OnTick: world.Do(func(s *shooter, _ *world.Call) { s.cooling = max(0, s.cooling-1) }),
	Look:   world.Look{Gizmo: drawShooter},
}))

type shooter struct {
	blueprint             string
	speed, cooldown       float64
	count, spread, muzzle float64
	turnShots             bool
	cooling               float64
}

// aimOf returns the direction of a Thing's right side in the world.
func aimOf(t *world.Thing) float64 {
	pose := t.Transform()
	return geom.Vec{X: pose.A, Y: pose.B}.Angle()
}

func (s *shooter) fire(c *world.Call) { s.volley(c, aimOf(c.Thing)) }

func (s *shooter) fireAt(c *world.Call) {
	if way, ok := toOther(c); ok {
		s.volley(c, way.Angle())
	}
}

func (s *shooter) fireToward(c *world.Call) { s.volley(c, xyParam(c).Sub(c.Thing.Position()).Angle()) }

// angle returns how far one shot of a fan is from the aim.
func (s *shooter) angle(shot float64) float64 {
	switch {
	case s.count <= 1:
		return 0
	case s.spread >= 360:
		return 360 * shot / s.count
	}
	return s.spread * (shot/(s.count-1) - 0.5)
}

func (s *shooter) volley(c *world.Call, aim float64) {
	if s.cooling > 0 || !isChosen(c, s.blueprint) {
		return
	}
	s.cooling = float64(world.Ticks(s.cooldown))
	given := []string{"x", "y", "mover.vx", "mover.vy", "body.vx", "body.vy"}
	var shot *world.Thing
	for n := range int(s.count) {
		var err error
		shot, err = c.World.Spawn(s.blueprint, nil, func(t *world.Thing) error { return s.load(c.Thing, t, aim+s.angle(float64(n))) }, given...)
		if err != nil {
			c.Throw(err)
		}
		c.Spend(1)
	}
	c.Self.Emit("fired", shot)
}

// load readies a shot before any of its hooks run.
func (s *shooter) load(owner, shot *world.Thing, angle float64) error {
	shot.SetPosition(owner.Position().Add(geom.Heading(angle).Mul(s.muzzle)))
	if s.turnShots {
		shot.Rotation += angle
	}
	if d, _ := world.Find[contactDamage](shot); d != nil {
		d.owner = world.RefTo(owner)
	}
	if b := world.Active[space.Body](shot); b != nil {
		b.SetVelocity(geom.Heading(angle).Mul(s.speed))
	} else if flight, err := attached[mover](shot, "mover"); err == nil {
		flight.head(angle, s.speed)
	} else {
		return err
	}
	if side := sideOf(owner); side != nil {
		theirs, err := attached[team](shot, "team")
		if err != nil {
			return err
		}
		theirs.name = side.name
	}
	return nil
}

// attached returns a Thing's built-in, and attaches it first if need be.
func attached[T any](t *world.Thing, id string) (*T, error) {
	if fields, _ := world.Find[T](t); fields != nil {
		return fields, nil
	}
	i, err := t.Attach(id, value.Value{})
	if err != nil {
		return nil, err
	}
	return world.Fields[T](i), nil
}

func drawShooter(i *world.Instance, c *paint.Canvas) {
	s, t := world.Fields[shooter](i), i.Thing()
	const mostArrows = 36
	for n := 0.0; n < s.count; n += max(1, s.count/mostArrows) {
		way := geom.Heading(aimOf(t) + s.angle(n))
		drawArrow(c, t.Position().Add(way.Mul(s.muzzle)), t.Position().Add(way.Mul(s.muzzle+c.Pixels(48))), pathColor)
	}
}
