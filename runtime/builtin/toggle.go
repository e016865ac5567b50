package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = registerControl[toggle](world.Definition{
	ID: "toggle", Category: interfaceCategory, Icon: "toggle",
	Description: "A switch for the player to turn on and off.",
	Fields: field.Specs{
		field.String("label", "Toggle", "What stands before it.").Live(),
		field.Boolean("value", false, "Whether it is on."),
		field.Boolean("fullScreen", false, "Whether it is the switch for the full screen, which is kept between runs."),
		bindField("bind", "it shows and sets"),
		interactiveField().Rare(),
		pixelsField("width", 280, "Its width, with the label."),
		pixelsField("height", 36, "Its height.").Rare(),
		shownField(), toldField(),
	},
	Events:      []*world.Event{changedEvent(field.Boolean("value", false, "Whether it is on now."))},
	Handlers:    []world.Handler{{Event: "thing.clicked", Body: world.Do(func(t *toggle, c *world.Call) { t.work(c, c.Self, "confirm") })}},
	OnPlayStart: world.Do((*toggle).tick), OnLateTick: world.Do((*toggle).tick), Order: controlOrder,
	Look: world.Look{Draw: paints((*toggle).draw), Bounds: tells((*toggle).bounds), TakesClicks: takesClicks},
})

type toggle struct {
	label             string
	value, fullScreen bool
	bind              string
	interactive       bool
	width, height     float64
	shown             string
	told              value.Value
}

func (t *toggle) wording(i *world.Instance) wording {
	return wording{self: i, field: "label", text: t.label, shown: &t.shown}
}

func (t *toggle) usable() bool { return t.interactive }

func (t *toggle) bounds(*world.Instance) geom.Rect {
	return geom.Centered(geom.Vec{}, t.width, t.height)
}

func (t *toggle) work(c *world.Call, self *world.Instance, input string) bool {
	if input != "confirm" || !t.interactive {
		return false
	}
	t.value = !t.value
	t.follow(c, self)
	chime(c, themeOf(c.World).pressSound)
	return true
}

func (t *toggle) tick(c *world.Call) {
	t.wording(c.Self).fillIn(c)
	t.follow(c, c.Self)
}

func (t *toggle) follow(c *world.Call, self *world.Instance) {
	var outside func(bool) value.Value
	if t.fullScreen {
		outside = func(write bool) value.Value {
			if write {
				c.World.Options().FullScreen = t.value
			}
			return value.Bool(c.World.Options().FullScreen)
		}
	}
	followed{self, binding(t.bind), &t.told}.follow(c, outside)
}

func (t *toggle) draw(i *world.Instance, c *paint.Canvas) {
	words, ground, filled := themeOf(i.Thing().World()).inks(t.interactive)
	side := float64(t.height * 0.7)
	track := paint.Box(float64(t.width/2)-float64(1.8*side), -side/2, 1.8*side, side)
	knob := geom.Vec{X: track.Min.X + float64(side/2)}
	if binding(t.bind).outsidePlay(i, value.Bool(t.value)).Bool() {
		ground, knob.X = filled, track.Max.X-float64(side/2)
	}
	drawLabel(i, c, t.wording(i).drawn(), paint.Box(-t.width/2, -t.height/2, t.width-float64(2*side), t.height), words)
	c.Rect(track, side/2, ground)
	c.Ellipse(geom.Centered(knob, side*0.76, side*0.76), words)
}
