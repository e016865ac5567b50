package builtin

import (
	"image/color"
	"math"
	"strings"

	"diorama/runtime/exact"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[text](world.Definition{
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
		field.New("shown", field.TypeText, "The text with its expressions filled in.").Hide(),
		field.New("plain", field.TypeText, "What setText last gave, which holds no expressions.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "setText", Description: "Shows a text just as it is.", Body: world.Do((*text).setText),
			Params: field.Specs{field.New("text", field.TypeText, "What to show.")}},
	},
	OnPlayStart: world.Do((*text).fillIn),
	OnLateTick:  world.Do((*text).fillIn),
	Order:       1000, // it shows how the tick ended
	Look:        world.Look{Draw: paints((*text).draw), Bounds: tells((*text).bounds)},
}))

// maxShownBytes keeps a runaway string from stalling every frame.
const maxShownBytes = 1 << 16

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
	t.plain, t.shown = t.text, t.text
}

// isTemplate reports whether the text has braces or markup, and came from its author, not from play.
func (t *text) isTemplate(i *world.Instance) bool {
	return strings.ContainsAny(t.text, "{}[") && t.text != t.plain && t.text == i.Definition().Slots()[0].Authored(i).Str()
}

func (t *text) fillIn(c *world.Call) {
	if !t.isTemplate(c.Self) {
		t.shown = t.text
		return
	}
	var room [128]byte
	evaluate := func(source string) value.Value {
		v := c.Evaluate(source)
		if v.Kind() == value.KindThing {
			return value.Str(c.World.Thing(v.Thing()).Name())
		}
		return v
	}
	if filled := expandTemplate(room[:0], t.text, evaluate); string(filled) != t.shown {
		t.shown = string(filled)
	}
}

// words returns what is drawn. Outside play no code runs, so only plain variables are filled in.
func (t *text) words(i *world.Instance) string {
	words, w := t.text, i.Thing().World()
	if t.isTemplate(i) {
		if words = t.shown; !w.Playing() {
			words = string(expandTemplate(nil, t.text, func(source string) value.Value {
				if name, ok := strings.CutPrefix(strings.TrimSpace(source), "vars."); ok {
					if n, err := w.VarIndex(name); err == nil {
						return w.Vars()[n]
					}
				}
				return value.Str("{" + source + "}")
			}))
		}
	}
	return words[:min(len(words), maxShownBytes)]
}

// expandTemplate appends a text with each {expression} in it replaced by its value.
func expandTemplate(out []byte, template string, evaluate func(source string) value.Value) []byte {
	for {
		plain, source, rest, found := field.CutTemplate(template)
		plain = paint.Styled(plain)
		for at := 0; at < len(plain); at++ {
			if out = append(out, plain[at]); strings.HasPrefix(plain[at:], "{{") || strings.HasPrefix(plain[at:], "}}") {
				at++
			}
		}
		if !found {
			return out
		}
		out, template = appendShown(out, evaluate(source)), rest
	}
}

// appendShown writes a value for players: a number to at most six decimals, and nothing for none.
func appendShown(out []byte, v value.Value) []byte {
	switch n := v.Num(); {
	case v.IsNil():
		return out
	case v.Kind() == value.KindString:
		return append(out, v.Str()...)
	case v.Kind() == value.KindNumber && math.Abs(n) < 1e9:
		return append(out, value.FormatNumber(math.Round(n*1e6)/1e6)...)
	}
	return append(out, v.String()...)
}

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
	words, style := t.words(i), t.style(i)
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
	words, style := t.words(i), t.style(i)
	if m := t.measured; m == nil || m.words != words || m.style != style {
		t.measured = &measuredText{words, style, paint.Measure(words, style)}
	}
	size := t.measured.size
	return paint.Box(-size.X*float64(style.Align)/2, -size.Y/2, size.X, size.Y)
}
