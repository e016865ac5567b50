package builtin

import (
	"image/color"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[bar](world.Definition{
	ID: "bar", Category: interfaceCategory, Icon: "bar",
	Description: "Shows how full something is: health, time or progress. With a picture, it is a row of them, such as hearts.",
	Fields: field.Specs{
		field.Number("value", 0.5, "How much there is.").By(0.01),
		field.Number("max", 1, "How much fills it."),
		bindField("bind", "it shows"),
		bindField("bindMax", "fills it"),
		pixelsField("width", 200, "Its width."),
		pixelsField("height", 18, "Its height."),
		field.Color("fill", "#3f7de0", "The colour of its filled part. As it comes, the theme's."),
		field.New("image", field.TypeImage, "A picture to show once for each 1 of Max, faint where it is empty."),
		toldField(),
	},
	Events:      []*world.Event{changedEvent(field.Number("value", 0, "The new value."))},
	OnPlayStart: world.Do((*bar).tick), OnLateTick: world.Do((*bar).tick), Order: controlOrder,
	Look: world.Look{Draw: paints((*bar).draw), Bounds: tells((*bar).bounds)},
}))

type bar struct {
	value, max    float64
	bind, bindMax string
	width, height float64
	fill          color.NRGBA
	image         string
	told          value.Value
}

const maxBarPictures = 100

func (b *bar) bounds(*world.Instance) geom.Rect { return geom.Centered(geom.Vec{}, b.width, b.height) }

func (b *bar) tick(c *world.Call) {
	if most, _ := binding(b.bindMax).read(c, c.Self); most.Kind() == value.KindNumber {
		b.max = most.Num()
	}
	followed{self: c.Self, told: &b.told}.follow(c, func(bool) value.Value {
		now, gone := binding(b.bind).read(c, c.Self)
		if gone {
			return value.Num(0)
		}
		return now
	})
}

func (b *bar) draw(i *world.Instance, c *paint.Canvas) {
	look, box := themeOf(i.Thing().World()), b.bounds(i)
	now, most := binding(b.bind).outsidePlay(i, value.Num(b.value)).Num(), binding(b.bindMax).outsidePlay(i, value.Num(b.max)).Num()
	picture := pictureOf(i, b.image)
	if picture == nil {
		radius := min(look.radius, b.height/2)
		c.Rect(box, radius, paint.Fade(look.panel, 0.8))
		c.Rect(paint.Box(box.Min.X, box.Min.Y, b.width*share(now, 0, most), b.height), radius, themed(i, "fill", b.fill, usualControl, look.control))
		c.RectOutline(box, radius, 1.5, paint.Fade(look.text, 0.35))
		return
	}
	count, tint := int(min(max(most, 1), maxBarPictures)), c.Tint
	width := b.height * float64(picture.Size().X) / float64(picture.Size().Y)
	for n := range count {
		// One that is partly there fades, as does one that stands for several.
		c.Tint = paint.Fade(tint, 0.25+float64(0.75*share(float64(share(now, 0, most)*float64(count)), float64(n), float64(n+1))))
		c.Image(picture, paint.Box(box.Min.X+float64(float64(n)*min(width*1.12, (b.width-width)/float64(max(count-1, 1)))), box.Min.Y, width, b.height), paint.ImageStyle{})
	}
	c.Tint = tint
}
