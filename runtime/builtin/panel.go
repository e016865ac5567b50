package builtin

import (
	"image/color"
	"math"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

var alignments = []string{"start", "center", "end"}

var _ = register(world.Define[panel](world.Definition{
	ID: "panel", Category: interfaceCategory, Icon: "panel",
	Description: "Lays its children out in a column, a row or a grid. With buttons and other controls among them it is a menu, which keys and gamepads work.",
	Fields: field.Specs{
		field.Enum("layout", []string{"column", "row", "grid"}, "How its children follow each other."),
		field.Integer("columns", 3, "How many stand side by side in a grid.").Range(1, 1000).For("layout", "grid"),
		pixelsField("padding", 20, "The room inside its edges."),
		pixelsField("gap", 12, "The room between its children."),
		pixelsField("width", 0, "Its width; 0 fits its children. A row that is too long for it scrolls.").ZeroIs("fit"),
		pixelsField("height", 0, "Its height; 0 fits its children. A column or grid that is too long for it scrolls.").ZeroIs("fit"),
		field.Boolean("background", true, "Whether it is drawn. Switch it off for one that only lays out."),
		field.Enum("align", []string{"center", "start", "end"}, "Where each child stands across the layout.").Rare(),
		field.Enum("justify", alignments, "Where the children stand along it, if there is room to spare.").Rare(),
		field.Color("fill", "#161b2b", "Its colour. As it comes, the theme's.").Rare(),
		field.New("image", field.TypeImage, "A picture in place of its colour. Its corners keep their size.").Rare(),
		imagePixelsField("border", "How much of the picture's edges is not stretched; 0 is a third.").ZeroIs("a third").Rare(),
		field.Boolean("takesFocus", true, "Whether keys and gamepads work its controls. Switch it off for a HUD that is only clicked.").Rare(),
		field.Boolean("holdInput", false, "Whether the level gets no keys while it has the focus.").Rare(),
		pixelsField("scroll", 0, "How far it is scrolled.").Rare(),
		field.Ref("focus", "The control that has the focus.").Hide(),
		field.Boolean("active", false, "It is the topmost menu.").Hide(),
		field.New("size", field.TypeVector, "Its width and height as it is laid out.").Hide(),
		field.Number("overflow", 0, "How far it can scroll.").Hide(),
		field.Number("laidOut", 0, "A digest of all that its layout depended on.").Hide(),
		field.New("pointer", field.TypeVector, "Where the pointer last was.").Hide(),
		field.Boolean("dragged", false, "The pointer is scrolling it.").Hide(),
		field.Integer("held", 0, "Ticks for which a direction has been held.").Hide(),
	},
	Actions: []*world.Action{{Name: "focus", Description: "Gives the focus to one of its controls.", Params: otherParam("The control."),
		Body: world.Do(func(_ *panel, c *world.Call) {
			if menu, _ := menuOf(c.Ref("other")); menu != nil {
				menu.focusOn(c.Ref("other"))
			}
		})}},
	Events: []*world.Event{{Name: "cancelled", Description: "The player pressed cancel while it had the focus."}},
	Handlers: []world.Handler{
		{Event: "input.keyPressed", Body: world.Do((*panel).keyPressed)},
		{Event: "thing.clicked", Body: world.Do(func(p *panel, c *world.Call) { p.dragged, p.pointer = p.overflow > 0, c.World.ViewPointer() })},
		{Event: "game.start", Body: world.Do((*panel).tick)},
	},
	OnLateTick: world.Do((*panel).tick), Order: panelOrder,
	Preview:    world.Do(func(p *panel, c *world.Call) { p.arrangeFromTop(c) }),
	HoldsInput: tells(func(p *panel, i *world.Instance) bool { return p.holdInput && p.active && i.Thing().Shown() }),
	Look: world.Look{Draw: paints((*panel).draw), Overlay: paints((*panel).drawFocus), Bounds: tells((*panel).bounds), Arranges: true,
		Hit: hits(func(p *panel, i *world.Instance, _ geom.Vec) bool {
			return p.background || p.overflow > 0 || !i.Thing().World().Playing()
		}),
		Clip:        tells((*panel).clip),
		TakesClicks: takesClicks},
}))

type panel struct {
	layout                string
	columns, padding, gap float64
	width, height         float64
	background            bool
	align, justify        string
	fill                  color.NRGBA
	image                 string
	border                float64
	takesFocus, holdInput bool
	scroll                float64
	focus                 world.Ref
	active                bool
	size                  geom.Vec
	overflow, laidOut     float64
	pointer               geom.Vec
	dragged               bool
	held                  float64
}

var usualPanel = color.NRGBA{R: 0x16, G: 0x1b, B: 0x2b, A: 255}

func (p *panel) bounds(*world.Instance) geom.Rect {
	return geom.Centered(geom.Vec{}, p.size.X, p.size.Y)
}

func (p *panel) clip(i *world.Instance) geom.Rect {
	if p.overflow > 0 {
		return p.bounds(i).Grow(-min(p.padding, 2))
	}
	return geom.Rect{}
}

// along returns the part of a vector in the direction in which the panel scrolls.
func (p *panel) along(v *geom.Vec) *float64 {
	if p.layout == "row" {
		return &v.X
	}
	return &v.Y
}

func (p *panel) tick(c *world.Call) {
	if p.dragged = p.dragged && c.World.PointerHeld(); p.dragged {
		moved := c.World.ViewPointer().Sub(p.pointer)
		p.scroll, p.pointer = p.scroll-*p.along(&moved), c.World.ViewPointer()
	}
	if p.arrangeFromTop(c) {
		p.tickMenu(c)
	}
}

// arrangeFromTop lays out a panel that is within no other, with all that are within it, and reports whether it is such a one.
func (p *panel) arrangeFromTop(c *world.Call) bool {
	for above := c.Thing.Parent(); above != nil; above = above.Parent() {
		if world.Active[panel](above) != nil {
			return false
		}
	}
	if c.Thing.Shown() || !c.World.Playing() {
		c.Spend(len(c.Thing.Children()))
		p.arrange(c.Thing)
	}
	return true
}

// extentOf returns the box around a Thing and those below it, in its own space, once the panels among them are laid out.
func extentOf(t *world.Thing) geom.Rect {
	if inner := world.Active[panel](t); inner != nil {
		inner.arrange(t)
		return inner.bounds(nil)
	}
	box := t.Bounds()
	for _, child := range t.Children() {
		if child.Visible && child.Alive() {
			box = box.Union(placed(extentOf(child), child, geom.Vec{X: child.X, Y: child.Y}))
		}
	}
	return box
}

// placed returns a Thing's extent as it would be with the Thing at a point of its parent.
func placed(extent geom.Rect, t *world.Thing, at geom.Vec) geom.Rect {
	if extent.Empty() {
		return geom.Rect{Min: at, Max: at}
	}
	return geom.Pose(at.X, at.Y, t.Rotation, t.ScaleX, t.ScaleY).Bounds(extent)
}

// seat is a child, and its extent about its own position.
type seat struct {
	thing *world.Thing
	box   geom.Rect
}

// arrange measures the children, and places them unless nothing has changed.
func (p *panel) arrange(t *world.Thing) {
	var room [16]seat
	seats, digest := room[:0], uint64(len(p.layout)+8*len(p.align)+64*len(p.justify))
	note := func(numbers ...float64) {
		for _, n := range numbers {
			digest = (digest ^ math.Float64bits(n)) * 0x9e3779b97f4a7c15
			digest ^= digest >> 29
		}
	}
	for _, child := range t.Children() {
		if child.Visible && child.Alive() {
			box := placed(extentOf(child), child, geom.Vec{})
			seats = append(seats, seat{child, box})
			note(float64(child.ID()), box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
		}
	}
	if note(p.columns, p.padding, p.gap, p.width, p.height, p.scroll); p.laidOut != float64(digest>>11) {
		p.laidOut = float64(digest >> 11)
		p.place(seats)
	}
}

// place treats a column and a row as grids of one line, whose cells are as large as each child.
func (p *panel) place(seats []seat) {
	across := map[string]int{"column": 1, "row": len(seats), "grid": int(p.columns)}[p.layout]
	across = max(min(across, len(seats)), 1)
	widths, heights := make([]float64, across), make([]float64, (len(seats)+across-1)/across)
	for n, s := range seats {
		widths[n%across], heights[n/across] = max(widths[n%across], s.box.Size().X), max(heights[n/across], s.box.Size().Y)
	}
	if p.layout == "grid" && len(seats) > 0 {
		widths = slices.Repeat([]float64{slices.Max(widths)}, across)
	}
	lefts, tops := p.starts(widths), p.starts(heights)
	content, margin := geom.Vec{X: lefts[len(widths)], Y: tops[len(heights)]}, geom.Vec{X: 2 * p.padding, Y: 2 * p.padding}
	size := content.Add(margin)
	if p.width > 0 {
		size.X = p.width
	}
	if p.height > 0 {
		size.Y = p.height
	}
	if sum := size.X + size.Y + content.X + content.Y; sum-sum != 0 { // a child is of no finite size
		return
	}
	spare := size.Sub(content).Sub(margin)
	p.size, p.overflow = size, max(-*p.along(&spare), 0)
	p.scroll = max(min(p.scroll, p.overflow), 0)
	align := float64(slices.Index(alignments, p.align)) / 2
	corner := spare.Mul(align)
	*p.along(&corner) = float64(max(*p.along(&spare), 0)*float64(slices.Index(alignments, p.justify))/2) - p.scroll
	corner = corner.Add(margin.Sub(size).Mul(0.5))
	for n, s := range seats {
		cell := geom.Vec{X: widths[n%across], Y: heights[n/across]}
		at := corner.Add(geom.Vec{X: lefts[n%across], Y: tops[n/across]}).Add(cell.Sub(s.box.Size()).Mul(align)).Sub(s.box.Min)
		s.thing.X, s.thing.Y = at.X, at.Y
	}
}

// starts returns where each of some lengths begins, and then where the last ends.
func (p *panel) starts(lengths []float64) []float64 {
	starts := make([]float64, len(lengths)+1)
	for n, length := range lengths {
		if starts[n+1] = starts[n] + length; n+1 < len(lengths) {
			starts[n+1] += p.gap
		}
	}
	return starts
}

func (p *panel) draw(i *world.Instance, c *paint.Canvas) {
	look, box := *themeOf(i.Thing().World()), p.bounds(i)
	if fill := themed(i, "fill", p.fill, usualPanel, look.panel); fill != look.panel || p.image != "" {
		look.panel, look.panelImage, look.border = fill, p.image, p.border
	}
	if p.background {
		look.drawPanel(i, c, box)
	}
	if p.overflow > 0 {
		size, thumb := box.Size(), geom.Rect{Min: box.Max.Sub(geom.Vec{X: 8, Y: 8}), Max: box.Max.Sub(geom.Vec{X: 4, Y: 4})}
		room := *p.along(&size) - 12
		length := min(max(room*room/(room+p.overflow), 16), room)
		*p.along(&thumb.Min) = *p.along(&box.Min) + 6 + (room-length)*p.scroll/p.overflow
		*p.along(&thumb.Max) = *p.along(&thumb.Min) + length
		c.Rect(thumb, 2, paint.Fade(look.text, 0.4))
	}
}
