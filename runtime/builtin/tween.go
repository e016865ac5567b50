package builtin

import (
	"diorama/runtime/builtin/internal/ease"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[tween](world.Definition{
	ID: "tween", Category: animationCategory, Icon: "tween",
	Description: "Glides the Thing smoothly to a place, an angle, a size or a colour when a flow or a script says so.",
	Fields:      field.Specs{field.List("glides", nil, "The glides under way.").Hide()},
	Actions: []*world.Action{
		tweenAction("slide", "moveTo", "Glides to a place, meeting what is on the way.", xy(0, "Relative to its parent."),
			func(c *world.Call, to *world.Pose) { to.X, to.Y = c.Num("x"), c.Num("y") }),
		tweenAction("slideBy", "moveBy", "Glides by a distance, on top of whatever else moves it.", xy(0, "Pixels to move."),
			func(c *world.Call, to *world.Pose) { to.X, to.Y = to.X+c.Num("x"), to.Y+c.Num("y") }),
		tweenAction("turn", "rotateTo", "Glides to an angle.", field.Specs{field.Number("angle", 0, "Degrees clockwise; 360 more is one more turn.").In("°")},
			func(c *world.Call, to *world.Pose) { to.Rotation = c.Num("angle") }),
		tweenAction("resize", "scaleTo", "Glides to a scale.", xy(1, "1 is its own size."),
			func(c *world.Call, to *world.Pose) { to.ScaleX, to.ScaleY = c.Num("x"), c.Num("y") }),
		tweenAction("tint", "setColor", "Glides to a colour.", field.Specs{field.Color("color", "white", "White leaves its look as it is.").Titled("Colour")},
			func(c *world.Call, to *world.Pose) { to.Color = c.Param("color").Color() }),
		tweenAction("fade", "setColor", "Glides its colour to an opacity.", opacityParam(),
			func(c *world.Call, to *world.Pose) { to.Color.A = uint8(float64(255*c.Num("opacity")) + 0.5) }),
		tweenAction("fadeAll", "setOpacity", "Glides to an opacity, with its children.", opacityParam(),
			func(c *world.Call, to *world.Pose) { to.Opacity = c.Num("opacity") }),
		{Name: "stop", Description: "Ends every glide, leaving the Thing as it is.", Body: world.Do(func(t *tween, _ *world.Call) { t.glides = value.List() })},
	},
	Conditions: []*world.Action{
		{Name: "isRunning", Description: "A glide is under way.", Body: world.Test(func(t *tween, _ *world.Call) bool { return t.glides.Len() > 0 })},
	},
	Events: []*world.Event{{Name: "finished", Description: "A glide reached its end.",
		Payload: field.Specs{field.Enum("change", []string{"position", "rotation", "scale", "color", "opacity"}, "What it changed.")}}},
	OnTick: world.Do((*tween).tick),
}))

// maxTweens is how many glides one Thing can have under way. Only those of slideBy add up.
const maxTweens = 1000

type tween struct{ glides value.Value }

// tweenAction makes the action that starts a kind of glide. Aim changes a copy of the Thing's pose into its goal.
func tweenAction(name, kind, description string, params field.Specs, aim func(c *world.Call, to *world.Pose)) *world.Action {
	params = append(params,
		field.Number("seconds", 0.5, "How long it takes: a tick at least.").In("s").AtLeast(0).By(0.05),
		field.Enum("ease", ease.Names(), "The pace of the glide.").Initially(value.Str("inOut")))
	return &world.Action{Name: name, Description: description, Params: params, Body: world.Do(func(t *tween, c *world.Call) {
		g, to := glide{thing: c.Thing.ID(), kind: kind, ease: c.Str("ease"), ticks: max(1, world.Ticks(c.Num("seconds")))}, c.Thing.Pose
		aim(c, &to)
		g.from, g.to = g.read(&c.Thing.Pose), g.read(&to)
		if glides := withGlides(t.glides, g); glides.Len() <= maxTweens {
			t.glides = glides
		} else {
			warn(c, "it has %d glides under way, which is the limit, so this one is skipped", maxTweens)
		}
	})}
}

func (t *tween) tick(c *world.Call) {
	if t.glides.Len() == 0 {
		return
	}
	var going []value.Value
	var ended []string
	for _, v := range t.glides.Items() {
		g := glideFrom(v)
		if g.advance(c.Thing, 1); g.done() {
			ended = append(ended, g.change())
		} else {
			going = append(going, g.value())
		}
	}
	t.glides = value.List(going...)
	for _, change := range ended {
		if c.Thing.Alive() {
			c.Emit("finished", value.Str(change))
		}
	}
}
