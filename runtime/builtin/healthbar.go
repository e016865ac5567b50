package builtin

import (
	"image/color"
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

var _ = register(world.Define[healthBar](world.Definition{
	ID: "healthBar", Label: "Health Bar", Category: combatCategory, Icon: "healthBar", Requires: []string{"health"},
	Description: "A bar over the Thing that shows its hit points, and flashes when it is hurt.",
	Fields: field.Specs{
		pixelsField("width", 40, "The bar's width."),
		pixelsField("height", 6, "The bar's height."),
		field.Number("offsetY", -8, "From the top of the Thing's look to the middle of the bar; below 0 is up.").In("px").Range(-maxLookSize, maxLookSize).By(1),
		field.Boolean("hideWhenFull", false, "Whether it shows only after damage."),
		field.Color("fill", "#4cd964", "Its colour while hit points are high. It turns red as they run out."),
		field.Number("flash", 0, "Seconds of flashing left.").AtLeast(0).Hide(),
		field.Number("lost", 0, "Hit points lost during the flash.").AtLeast(0).Hide(),
	},
	Handlers: []world.Handler{{Event: "health.damaged", Body: world.Do((*healthBar).hurt)}},
	OnTick:   world.Do((*healthBar).tick),
	Resting:  world.Is(func(b *healthBar) bool { return b.flash == 0 && b.lost == 0 }),
	Look:     world.Look{Overlay: paints((*healthBar).draw)},
}))

const barFlashSeconds = 0.3

type healthBar struct {
	width, height, offsetY float64
	hideWhenFull           bool
	fill                   color.NRGBA
	flash, lost            float64
}

func (b *healthBar) hurt(c *world.Call) {
	b.lost = min(float64(b.lost*b.flashing())+c.Event.Get("amount").Num(), math.MaxFloat64)
	b.flash = barFlashSeconds
}

func (b *healthBar) tick(*world.Call) {
	if b.flash -= world.Dt; b.flash < world.Dt/2 {
		b.flash, b.lost = 0, 0
	}
}

// flashing falls from 1 to 0 after a hit.
func (b *healthBar) flashing() float64 { return min(b.flash/barFlashSeconds, 1) }

func (b *healthBar) draw(i *world.Instance, c *paint.Canvas) {
	h, _ := world.Find[health](i.Thing())
	if h == nil || b.hideWhenFull && h.hp >= h.maxHp {
		return
	}
	most := max(h.maxHp, h.hp, math.SmallestNonzeroFloat64)
	share, box := h.hp/most, b.place(i.Thing(), c)
	part := func(share float64) geom.Rect {
		return paint.Box(box.Min.X, box.Min.Y, max(b.width*min(share, 1), min(b.width, 1)), b.height)
	}
	radius := min(b.height/3, 4)
	c.Rect(box.Grow(1), radius+1, paint.Fade(shadow, 0.8))
	if b.flash > 0 {
		c.Rect(part(share+float64(b.lost/most*b.flashing())), radius, paper)
	}
	if share > 0 {
		c.Rect(part(share), radius, paint.Mix(b.colourAt(share), paper, 0.6*b.flashing()))
	}
}

func (b *healthBar) colourAt(share float64) color.NRGBA {
	amber, red := color.NRGBA{R: 255, G: 196, B: 61, A: 255}, color.NRGBA{R: 240, G: 68, B: 68, A: 255}
	if share > 0.4 {
		return paint.Mix(amber, b.fill, (share-0.4)*5)
	}
	return paint.Mix(red, amber, (share-0.2)*5)
}

// place returns the bar's box, upright and on whole pixels. For a Thing that is pinned to the view
// it moves the canvas there too, so that the camera's zoom leaves the bar alone.
func (b *healthBar) place(t *world.Thing, c *paint.Canvas) geom.Rect {
	m := t.Transform()
	if t.Pinned() {
		view := t.World().View()
		back, _ := view.Invert()
		m, c.Transform = view.Mul(m), c.Transform.Mul(back)
	}
	top := m.Bounds(t.Bounds()).Min.Y
	corner := c.Transform.Apply(geom.Vec{X: m.X - float64(b.width/2), Y: top + b.offsetY - float64(b.height/2)})
	c.Transform.X, c.Transform.Y = math.Floor(corner.X+0.501), math.Floor(corner.Y+0.501)
	return paint.Box(0, 0, b.width, b.height)
}
