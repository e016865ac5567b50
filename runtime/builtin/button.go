package builtin

import (
	"image/color"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

var _ = registerControl[button](world.Definition{
	ID: "button", Category: interfaceCategory, Icon: "button",
	Description: "A button for the player to click. It takes the click from what is behind it.",
	Fields: field.Specs{
		field.String("label", "Button", "What it says. {vars.score} shows an expression, live.").Live(),
		field.Boolean("interactive", true, "Whether it can be pressed. If not, it is greyed."),
		pixelsField("width", 160, "Its width."),
		pixelsField("height", 48, "Its height."),
		field.Color("fill", "#3f7de0", "Its colour. As this and the next four come, they are the theme's."),
		field.Color("textColor", "white", "The colour of its label.").Titled("Text colour").Rare(),
		field.Number("size", 20, "The height of the label's letters. A long label shrinks to fit.").In("px").Range(1, 2048).By(1).Rare(),
		fontField().Rare(),
		pixelsField("radius", 8, "How round its corners are.").Titled("Corner radius").Rare(),
		field.New("key", field.TypeKey, "A key or named input, such as confirm, that also presses it, while it is visible."),
		playerField(world.Anyone, "Whose key presses it.").Rare(),
		field.Integer("downUntil", 0, "The tick at which it stops looking pressed.").Hide(),
		shownField(),
	},
	Actions: []*world.Action{
		{Name: "press", Description: "Presses it as the player would.", Body: world.Do((*button).press)},
	},
	Conditions: []*world.Action{
		{Name: "isHovered", Description: "The pointer is over it.", Body: world.Test(func(b *button, c *world.Call) bool { return b.hovered(c.Thing) })},
	},
	Events: []*world.Event{{Name: "pressed", Description: "The player pressed it."}},
	Handlers: []world.Handler{
		{Event: "thing.clicked", Body: world.Do((*button).press)},
		{Event: "input.keyPressed", Body: world.Do((*button).keyPressed)},
	},
	OnPlayStart: world.Do((*button).fillIn), OnLateTick: world.Do((*button).fillIn), Order: wordsOrder,
	Look: world.Look{Draw: paints((*button).draw), Bounds: tells((*button).bounds), TakesClicks: takesClicks},
})

const buttonDownTicks = 8

var usualControl = color.NRGBA{R: 0x3f, G: 0x7d, B: 0xe0, A: 255}

type button struct {
	label           string
	interactive     bool
	width, height   float64
	fill, textColor color.NRGBA
	size            float64
	font            string
	radius          float64
	key             string
	player          float64
	downUntil       float64
	shown           string
}

func (b *button) wording(i *world.Instance) wording {
	return wording{self: i, field: "label", text: b.label, shown: &b.shown}
}

func (b *button) usable() bool { return b.interactive }

func (b *button) fillIn(c *world.Call) { b.wording(c.Self).fillIn(c) }

func (b *button) press(c *world.Call) { b.work(c, c.Self, "confirm") }

func (b *button) work(c *world.Call, self *world.Instance, input string) bool {
	if b.interactive && input == "confirm" {
		b.downUntil = float64(c.World.Now() + buttonDownTicks)
		chime(c, themeOf(c.World).pressSound)
		self.Emit("pressed", nil)
	}
	return input == "confirm"
}

func (b *button) keyPressed(c *world.Call) {
	allowed := world.Player(b.player).Is(world.Player(c.Event.Get("player").Int()))
	key := c.Event.Get("key").Str()
	if menu, holder := menuOf(c.Thing); menu != nil && (!menu.active || menu.focus.Thing(holder) == c.Thing && c.World.KeyIs(key, "confirm")) {
		return // another menu is over its own, or its own has pressed it
	}
	if b.key != "" && allowed && c.Thing.Shown() && c.World.KeyIs(key, b.key) {
		b.press(c)
	}
}

func (b *button) hovered(t *world.Thing) bool {
	return t.World().Playing() && t.Covers(t.World().Pointer()) && t.SeenAt(t.World().Pointer())
}

func (b *button) bounds(*world.Instance) geom.Rect {
	return geom.Centered(geom.Vec{}, b.width, b.height)
}

// draw paints a face on a darker base, onto which it sinks when pressed.
func (b *button) draw(i *world.Instance, c *paint.Canvas) {
	look := themeOf(i.Thing().World())
	fill, ink := themed(i, "fill", b.fill, usualControl, look.control), themed(i, "textColor", b.textColor, paper, look.text)
	radius, depth := themed(i, "radius", b.radius, 8, look.radius), min(3, b.height/8)
	base, face := b.bounds(i), b.bounds(i)
	toward := func(other color.NRGBA, part float64) color.NRGBA {
		other.A = fill.A
		return paint.Mix(fill, other, part)
	}
	switch t := i.Thing(); {
	case !b.interactive:
		fill, ink = toward(color.NRGBA{R: 90, G: 94, B: 106}, 0.8), paint.Fade(ink, 0.55)
	case float64(t.World().Now()) < b.downUntil:
		fill, face.Min.Y, face.Max.Y = toward(shadow, 0.15), face.Min.Y+depth, face.Max.Y+depth
	case b.hovered(t):
		fill = toward(paper, 0.18)
	}
	base.Min.Y, face.Max.Y = base.Min.Y+depth, face.Max.Y-depth
	if i.Sets("fill") || !drawNineSlice(i, c, look.controlImage, look.border, face) {
		c.Rect(base, radius, toward(shadow, 0.4))
		c.Rect(face, radius, fill)
	}
	style := paint.TextStyle{Font: fontOf(i, b.font), Size: themed(i, "size", b.size, 20, look.size), Color: ink, Align: paint.Center, Middle: true}
	label := b.wording(i).drawn()
	style.Size *= min(1, 0.9*b.width/c.Measure(label, style).X)
	c.Text(label, face.Center(), style)
}
