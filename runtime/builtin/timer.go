package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/world"
)

var _ = register(world.Define[timer](world.Definition{
	ID: "timer", Category: logicCategory, Icon: "timer",
	Description: "Fires an event after a time, once or again and again.",
	Fields: field.Specs{
		field.Number("seconds", 1, "How long it runs before it fires.").In("s").AtLeast(0).By(0.1),
		field.Boolean("repeat", true, "Whether it starts again after firing."),
		field.Boolean("running", true, "Whether it is counting."),
		field.Number("left", 0, "Seconds until it fires.").In("s").Lock(),
		field.Integer("elapsed", 0, "Ticks counted so far.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "start", Description: "Starts counting from the beginning.", Body: world.Do((*timer).start)},
		{Name: "stop", Description: "Stops counting.", Body: world.Do(func(t *timer, _ *world.Call) { t.running = false })},
	},
	Conditions: []*world.Action{
		{Name: "isRunning", Description: "It is counting.", Body: world.Test(func(t *timer, _ *world.Call) bool { return t.running })},
	},
	Events:      []*world.Event{{Name: "fired", Description: "Its time ran out."}},
	OnPlayStart: world.Do(func(t *timer, _ *world.Call) { t.left = t.seconds }),
	OnTick:      world.Do((*timer).tick),
}))

type timer struct {
	seconds         float64
	repeat, running bool
	left, elapsed   float64
}

func (t *timer) start(*world.Call) { t.running, t.elapsed, t.left = true, 0, t.seconds }

func (t *timer) tick(c *world.Call) {
	if !t.running {
		return
	}
	t.elapsed++
	if t.left = max(0, float64(world.Ticks(t.seconds))-t.elapsed) / world.TicksPerSecond; t.left == 0 {
		t.running, t.elapsed = t.repeat, 0
		c.Emit("fired")
	}
}
