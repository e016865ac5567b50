package builtin

import (
	"math"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[spawner](world.Definition{
	ID: "spawner", Category: logicCategory, Icon: "spawner",
	Description: "Makes Things from a blueprint at a steady pace: a wave of enemies, or endless rain.",
	Fields: field.Specs{
		field.New("blueprint", field.TypeBlueprint, "What it makes."),
		field.Number("every", 1, "Seconds before each Thing.").In("s").AtLeast(0).By(0.1),
		field.Boolean("running", true, "Whether it spawns by itself."),
		field.Integer("limit", 0, "The most of its Things that are alive at once. 0 is no limit.").ZeroIs("no limit").Range(0, record.MaxThings),
		field.Integer("total", 0, "How many it makes before it stops. 0 is no limit.").ZeroIs("no limit").Range(0, math.MaxInt32),
		field.Number("radius", 0, "Each Thing appears at a random place within this distance.").In("px").Range(0, maxDistance),
		field.Boolean("onRim", false, "Puts each Thing at exactly that distance, as for enemies that close in from all round."),
		field.Integer("made", 0, "How many it has made.").Lock(),
		field.Integer("elapsed", 0, "Ticks since the last one.").Hide(),
		field.List("brood", nil, "Its Things that are still alive.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "spawn", Description: "Makes one now, if the limit and the total allow.", Body: world.Do((*spawner).spawn),
			Result: field.Ref("result", "The new Thing.")},
		{Name: "start", Description: "Starts spawning. One that has made its total begins a new count.", Body: world.Do((*spawner).start)},
		{Name: "stop", Description: "Stops spawning.", Body: world.Do(func(s *spawner, _ *world.Call) { s.running = false })},
	},
	Events: []*world.Event{
		{Name: "spawned", Description: "It made a Thing, which is the target."},
		{Name: "cleared", Description: "The last of its Things died or was destroyed; with a total, once it has made them all."},
	},
	OnTick: world.Do((*spawner).tick),
	Look:   world.Look{Gizmo: drawSpawner},
}))

type spawner struct {
	blueprint      string
	every          float64
	running, onRim bool
	limit, total   float64
	radius         float64
	made, elapsed  float64
	brood          value.Value
}

func (s *spawner) spent() bool { return s.total > 0 && s.made >= s.total }

func (s *spawner) start(*world.Call) {
	if s.spent() {
		s.made = 0
	}
	if !s.running {
		s.running, s.elapsed = true, 0
	}
}

func (s *spawner) tick(c *world.Call) {
	s.count(c)
	if !s.running {
		return
	}
	if s.elapsed++; s.elapsed >= float64(world.Ticks(s.every)) && s.hasRoom() {
		s.elapsed = 0
		s.make(c)
	}
}

// count forgets the Things that are gone.
func (s *spawner) count(c *world.Call) {
	gone := func(handle value.Value) bool { return !isLiving(c.Thing.Resolve(handle)) }
	if c.Spend(s.brood.Len() / 4); !slices.ContainsFunc(s.brood.Items(), gone) {
		return
	}
	s.brood = value.List(slices.DeleteFunc(slices.Clone(s.brood.Items()), gone)...)
	if s.brood.Len() == 0 && (s.total == 0 || s.spent()) {
		c.Emit("cleared")
	}
}

func (s *spawner) hasRoom() bool {
	return !s.spent() && (s.limit == 0 || float64(s.brood.Len()) < s.limit)
}

func (s *spawner) spawn(c *world.Call) {
	if s.limit > 0 {
		s.count(c)
	}
	if c.Result = value.Null(); s.hasRoom() {
		c.Result = s.make(c).Handle()
	}
}

func (s *spawner) make(c *world.Call) *world.Thing {
	if !isChosen(c, s.blueprint) {
		return nil
	}
	at := c.Thing.Position()
	if s.radius > 0 {
		distance := s.radius
		if !s.onRim {
			distance *= math.Sqrt(c.World.Random())
		}
		at = at.Add(geom.Heading(360 * c.World.Random()).Mul(distance))
	}
	made, err := c.World.Spawn(s.blueprint, nil, func(t *world.Thing) error {
		t.SetPosition(at)
		s.made, s.brood = s.made+1, s.brood.Push(t.Handle())
		s.running = s.running && !s.spent()
		return nil
	}, "x", "y")
	if err != nil {
		c.Throw(err)
	}
	c.Self.Emit("spawned", made)
	return made
}

func drawSpawner(i *world.Instance, c *paint.Canvas) {
	at := i.Thing().Position()
	drawDot(c, at, pathColor)
	drawRing(c, at, max(world.Fields[spawner](i).radius, c.Pixels(10)), pathColor)
}
