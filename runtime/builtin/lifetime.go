package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

var _ = register(world.Define[lifetime](world.Definition{
	ID: "lifetime", Category: logicCategory, Icon: "lifetime",
	Description: "Destroys the Thing after a time: for shots and effects.",
	Fields: field.Specs{
		field.Number("seconds", 1, "How long the Thing lasts. With Destroy outside, 0 is no limit.").In("s").AtLeast(0).By(0.1),
		field.Boolean("destroyOutside", false, "Whether it ends sooner, once it is out of both the scene and the camera's view."),
		field.Integer("age", 0, "Ticks that it has lived.").Hide(),
	},
	Events: []*world.Event{{Name: "expired", Description: "Its time is up, or Destroy outside saw it fall or leave the screen. It is about to be destroyed."}},
	OnTick: world.Do((*lifetime).tick),
}))

type lifetime struct {
	seconds        float64
	destroyOutside bool
	age            float64
}

func (l *lifetime) tick(c *world.Call) {
	l.age++
	timed := l.seconds > 0 || !l.destroyOutside
	if timed && l.age >= float64(world.Ticks(l.seconds)) || l.destroyOutside && isOutside(c.Thing) {
		c.Emit("expired")
		c.Thing.Destroy()
	}
}

// isOutside reports whether no part of a Thing's look is in the scene's rectangle or in view.
func isOutside(t *world.Thing) bool {
	scene := geom.Rect{Max: t.World().Size()}
	if scene.Contains(t.Position()) {
		return false
	}
	const edge = 1e-9 // so that a Thing with no look has a box
	pose, look := t.Transform(), t.Bounds().Grow(edge)
	return !scene.Overlaps(pose.Bounds(look)) && !scene.Overlaps(t.World().View().Mul(pose).Bounds(look))
}
