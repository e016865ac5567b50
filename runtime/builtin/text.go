package builtin

import (
	"image/color"

	"diorama/runtime/exact"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = registerWorded[text](world.Definition{
	ID: "text", Category: lookCategory, Icon: "text",
	Description: "Words on the screen, in the Thing's colour: for a label or a score.",
	Fields: field.Specs{
		field.New("text", field.TypeText, "What it says. {vars.score} shows an expression, live; {{ and }} are plain braces. [b], [i] and [color=gold] change the style until [/b], [/i] and [/color].").
			Initially(value.Str("Text")).Live(),
		field.Number("size", 24, "The height of its letters.").In("px").Range(1, 2048).By(1),
		field.Enum("align", []string{"center", "left", "right"}, "Which part of each line stands at the Thing."),
		fontField(),
		pixelsField("wrap", 0, "The width at which lines break; 0 is never.").ZeroIs("never"),
		field.Color("outline", "black", "The colour around its letters."),
		field.Number("outlineWidth", 0, "The width around its letters; 0 is none.").In("px").Range(0, 16).By(0.5),
		shownField(),
		field.New("plain", field.TypeText, "What setText last gave.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "setText", Description: "Shows a text just as it is. Only a line from a variable's or a field's first value has its {expressions} filled in.", Body: world.Do((*text).setText),
			Params: field.Specs{field.New("text", field.TypeText, "What to show.").Naming("words")}},
	},
	OnPlayStart: world.Do((*text).fillIn),
	OnLateTick:  world.Do((*text).fillIn),
	Order:       wordsOrder,
	Look:        world.Look{Draw: paints((*text).draw), Bounds: tells((*text).bounds)},
})

type text struct {
	text         string
	size         float64
	align, font  string
	wrap         float64
	outline      color.NRGBA
	outlineWidth float64
	shown, plain string

	measured *measuredText `state:"derived"`
}

type measuredText struct {
	words string
	style paint.TextStyle
	size  geom.Vec
}

func (t *text) setText(c *world.Call) {
	t.text = c.Str("text")
	t.plain = t.text
	w := t.wording(c.Self)
	w.fresh = true
	w.fillIn(c)
}

// wording leaves plain what setText gave, unless it is a line of the game's data.
func (t *text) wording(i *world.Instance) wording {
	return wording{self: i, field: "text", text: t.text, shown: &t.shown, fromPlay: t.text == t.plain}
}

func (t *text) fillIn(c *world.Call) { t.wording(c.Self).fillIn(c) }

func (t *text) style(i *world.Instance) paint.TextStyle {
	style := paint.TextStyle{Font: fontOf(i, t.font), Size: t.size, Color: paper, Align: paint.Center, Middle: true, Wrap: t.wrap}
	switch t.align {
	case "left":
		style.Align = paint.Left
	case "right":
		style.Align = paint.Right
	}
	return style
}

func (t *text) draw(i *world.Instance, c *paint.Canvas) {
	words, style := t.wording(i).drawn(), t.style(i)
	if t.outlineWidth > 0 {
		rim, tint := style, c.Tint
		rim.Color, rim.OneColor, c.Tint = t.outline, true, paint.Fade(paper, exact.Pow(float64(tint.A)/255, 3)) // the copies add up
		copies := 8 + 4*int(t.outlineWidth/2)
		for n := range copies {
			c.Text(words, geom.Heading(360*float64(n)/float64(copies)).Mul(t.outlineWidth), rim)
		}
		c.Tint = tint
	}
	c.Text(words, geom.Vec{}, style)
}

func (t *text) bounds(i *world.Instance) geom.Rect {
	words, style := t.wording(i).drawn(), t.style(i)
	if m := t.measured; m == nil || m.words != words || m.style != style {
		t.measured = &measuredText{words, style, paint.Measure(words, style)}
	}
	size := t.measured.size
	return paint.Box(-size.X*float64(style.Align)/2, -size.Y/2, size.X, size.Y)
}
