package tile

import (
	"image"
	"image/color"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

const (
	// Zoomed out until more cells than this are in view, each only a few pixels, a map is drawn
	// from its overview.
	overviewFrom = 30_000
	overviewSide = 2048
)

// Draw draws the cells that are in view, with animated tiles as they are at a time in seconds.
func (m *Map) Draw(c *paint.Canvas, time float64) {
	if clip := m.fields.Clip; !clip.Empty() {
		defer func(outer image.Rectangle) { c.Clip = outer }(c.Clip)
		box := c.Transform.Bounds(clip)
		c.Clip = c.Clip.Intersect(image.Rect(floor(box.Min.X+0.5), floor(box.Min.Y+0.5), floor(box.Max.X+0.5), floor(box.Max.Y+0.5)))
	}
	cells := m.reaching(c.Visible())
	if pixel := c.Pixels(1); cells.Dx()*cells.Dy() > overviewFrom && pixel > 1 && m.cell.X < 8*pixel {
		m.drawOverview(c)
		return
	}
	var room [1]Tile
	m.inOrder(cells, func(column, row int) {
		for _, t := range m.stack(column, row, &room) {
			m.DrawTile(c, t, column, row, time)
		}
	})
}

// reaching returns the cells whose pictures may reach into a box.
func (m *Map) reaching(r geom.Rect) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	r.Min.X -= max(m.overhang.Max.X-m.cell.X, 0)
	r.Min.Y -= max(m.overhang.Max.Y, 0)
	r.Max.X += max(-m.overhang.Min.X, 0)
	r.Max.Y += max(-m.overhang.Min.Y-m.cell.Y, 0)
	return m.Span(r.Grow(m.reach))
}

// placement is where a tile's picture goes: over box, then turned about its middle.
type placement struct {
	image *asset.Image
	box   geom.Rect
	style paint.ImageStyle
	turn  float64
}

func (m *Map) place(t Tile, column, row int, time float64) placement {
	img, offset := m.picture(int(t.Number), time)
	if img == nil {
		return placement{}
	}
	p := placement{image: img, style: paint.ImageStyle{FlipX: t.Flip&Horizontal != 0, FlipY: t.Flip&Vertical != 0, Smooth: m.fields.Smooth}}
	width, height := float64(img.Size().X), float64(img.Size().Y)
	if m.orientation == hexagonal {
		p.turn = 60 * float64(t.Flip/Diagonal)
	} else if t.Flip&Diagonal != 0 {
		p.style.FlipDiagonal, width, height = true, height, width
	}
	cell := m.CellBox(column, row)
	p.box = paint.Box(cell.Min.X+offset.X+float64(t.Dx), cell.Max.Y-height+offset.Y+float64(t.Dy), width, height)
	return p
}

// turning returns the transform that turns the picture.
func (p *placement) turning() geom.Affine {
	middle := p.box.Center()
	return geom.Pose(middle.X, middle.Y, p.turn, 1, 1).Mul(geom.Shift(-middle.X, -middle.Y))
}

// DrawTile draws a tile as it would stand in a cell. One that no set has is a marked box.
func (m *Map) DrawTile(c *paint.Canvas, t Tile, column, row int, time float64) {
	if t.Number == 0 {
		return
	}
	p := m.place(t, column, row, time)
	switch {
	case p.image == nil:
		c.Rect(m.CellBox(column, row).Grow(-0.5), 0, color.NRGBA{255, 0, 170, 110})
	case p.turn == 0 && t.Faded == 0:
		c.Image(p.image, p.box, p.style)
	default:
		transform, tint := c.Transform, c.Tint
		c.Transform, c.Tint = transform.Mul(p.turning()), paint.Fade(tint, 1-float64(t.Faded)/100)
		c.Image(p.image, p.box, p.style)
		c.Transform, c.Tint = transform, tint
	}
}

// Hit reports whether a tile can be seen at a point.
func (m *Map) Hit(point geom.Vec, time float64) (hit bool) {
	var room [1]Tile
	m.inOrder(m.reaching(geom.Centered(point, 1, 1)), func(column, row int) {
		for _, t := range m.stack(column, row, &room) {
			if p := m.place(t, column, row, time); p.image != nil {
				back, _ := p.turning().Invert()
				hit = hit || p.style.Hit(p.image, p.box, back.Apply(point))
			} else if t.Number != 0 {
				hit = hit || m.CellBox(column, row).Contains(point)
			}
		}
	})
	return hit
}

func (m *Map) drawOverview(c *paint.Canvas) {
	m.overviewOnce.Do(m.makeOverview)
	transform, basis := c.Transform, m.basis()
	middle := m.cell.Add(m.shift).Mul(0.5)
	c.Transform = transform.Mul(geom.Shift(middle.X, middle.Y)).Mul(basis).Mul(geom.Shift(-0.5, -0.5))
	c.Image(m.overview, paint.RectOf(m.cells), paint.ImageStyle{Smooth: c.Pixels(1) > 1})
	c.Transform = transform
}

// makeOverview gives each cell, or each few, a pixel of its top tile's mean colour.
func (m *Map) makeOverview() {
	every := 1 + max(m.cells.Dx(), m.cells.Dy())/overviewSide
	picture := image.NewNRGBA(image.Rect(0, 0, (m.cells.Dx()+every-1)/every, (m.cells.Dy()+every-1)/every))
	means := map[int32]color.NRGBA{}
	var room [1]Tile
	for y := range picture.Rect.Max.Y {
		for x := range picture.Rect.Max.X {
			for _, t := range m.rows[y*every].stack(x*every, &room) {
				mean, known := means[t.Number]
				if !known {
					mean = meanColour(m.Picture(int(t.Number), 0))
					means[t.Number] = mean
				}
				if mean.A > 0 {
					picture.SetNRGBA(x, y, mean)
				}
			}
		}
	}
	m.overview = asset.NewImage(picture)
}

func meanColour(img *asset.Image) color.NRGBA {
	if img == nil {
		return color.NRGBA{}
	}
	for img.Size() != image.Pt(1, 1) {
		img = img.Half()
	}
	return color.NRGBAModel.Convert(pixel(img, image.Point{})).(color.NRGBA)
}
