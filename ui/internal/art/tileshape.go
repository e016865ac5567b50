package art

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// shapeView shows a tile large, under the outlines that it collides along. Their corners are dragged,
// a press on a side adds one, and a double click takes one away.
type shapeView struct {
	*surface
	picture  *asset.Image
	outlines []tile.Outline
	kind     tile.Collision
	box      geom.Rect
}

// grabRadius is how near the pointer must be to a corner or a side.
const grabRadius = 9

// maxShapeCorners is the limit of the tiles field.
const maxShapeCorners = 256

// usualShapes gives the height of the ground at a tile's left and right, as shares of its own.
var usualShapes = []struct {
	title       string
	left, right float64
}{
	{"Whole tile", 1, 1}, {"Lower half", 0.5, 0.5}, {"Slope up", 0, 1}, {"Slope down", 1, 0},
	{"Gentle up 1", 0, 0.5}, {"Gentle up 2", 0.5, 1}, {"Gentle down 1", 1, 0.5}, {"Gentle down 2", 0.5, 0},
}

// editShape opens the dialog for the first of the chosen tiles. All of them get what it gives.
func (t *Tiles) editShape() {
	_, m := t.Brush.target()
	numbers := t.chosenNumbers()
	if m == nil || len(numbers) == 0 || m.Picture(numbers[0], 0) == nil {
		widgets.Toast(t.w.Canvas, "First choose a tile in the palette.")
		return
	}
	v := &shapeView{picture: m.Picture(numbers[0], 0), kind: m.Collision(numbers[0])}
	v.surface = newSurface(theme.Canvas, v.arrange, v.paint)
	v.press = v.grab
	for _, o := range m.Outlines(numbers[0]) {
		v.outlines = append(v.outlines, tile.Outline{Points: slices.Clone(o.Points), Open: o.Open})
	}
	if v.outlines == nil {
		v.use(1, 1)
	}
	if v.kind == tile.None {
		v.kind = tile.Solid
	}
	kind := widgets.NewSelect(collisionNames[1:], func(name string) { v.kind = tile.Collision(slices.Index(collisionNames, name)); v.Redraw() })
	kind.SetSelected(collisionNames[v.kind])
	side := widgets.Column(4, kind, widgets.Pad(0, 4, widgets.Divider()))
	for _, usual := range usualShapes {
		side.Add(widgets.NewButton(usual.title, "", func() { v.use(usual.left, usual.right) }))
	}
	title := fmt.Sprint("Shape of tile ", numbers[0])
	if len(numbers) > 1 {
		title = fmt.Sprint("Shape of ", len(numbers), " tiles")
	}
	body := widgets.Column(6, widgets.Row(14, widgets.Sized(340, 320, v.surface), widgets.Sized(130, 0, side)),
		widgets.NewDimLabel("Drag a corner, or a side for a new one. A double click removes a corner."))
	widgets.ShowDialog(t.w.Canvas, title, body, widgets.Cancel(), widgets.Choice{Label: "Done", Look: widgets.Primary, Do: func() {
		shapes, cell := tile.OutlinesValue(v.outlines), pt(float64(m.Fields().TileWidth), float64(m.Fields().TileHeight))
		if shapes.Equal(tile.OutlinesValue([]tile.Outline{tile.Slope(cell, 1, 1)})) && sizeOf(v.picture) == cell {
			shapes = value.List()
		}
		t.w.report(t.setRule("Set tile shape", numbers, value.M("collision", value.Str(v.kind.String())), value.M("shapes", shapes)))
	}})
}

func (v *shapeView) use(left, right float64) {
	v.outlines = []tile.Outline{tile.Slope(sizeOf(v.picture), left, right)}
	v.Redraw()
}

func (v *shapeView) arrange(room geom.Vec) geom.Vec {
	v.box = fitting(sizeOf(v.picture), geom.Rect{Max: room}.Grow(-24), 64)
	return room
}

func (v *shapeView) scale() float64 { return v.box.Size().X / sizeOf(v.picture).X }

func (v *shapeView) inRoom(p geom.Vec) geom.Vec { return v.box.Min.Add(p.Mul(v.scale())) }

// inPicture returns the nearest corner of a pixel of the picture.
func (v *shapeView) inPicture(at geom.Vec) geom.Vec {
	p, size := at.Sub(v.box.Min).Mul(1/v.scale()), sizeOf(v.picture)
	return pt(min(max(math.Round(p.X), 0), size.X), min(max(math.Round(p.Y), 0), size.Y))
}

func (v *shapeView) grab(at geom.Vec, double bool) *pull {
	moving := func(o *tile.Outline, corner int) *pull {
		return &pull{move: func(to geom.Vec, _ fyne.Position) { o.Points[corner] = v.inPicture(to) }}
	}
	for i := range v.outlines {
		o := &v.outlines[i]
		corner := slices.IndexFunc(o.Points, func(p geom.Vec) bool { return v.inRoom(p).Sub(at).Len() <= grabRadius })
		switch {
		case corner >= 0 && double && (len(o.Points) > 3 || o.Open && len(o.Points) > 2):
			o.Points = slices.Delete(o.Points, corner, corner+1)
			return nil
		case corner >= 0:
			return moving(o, corner)
		}
	}
	for i := range v.outlines {
		o := &v.outlines[i]
		for n, p := range o.Points {
			from, way := v.inRoom(p), o.Points[(n+1)%len(o.Points)].Sub(p).Mul(v.scale())
			along := min(max(at.Sub(from).Dot(way)/max(way.Dot(way), 1), 0), 1)
			if from.Add(way.Mul(along)).Sub(at).Len() <= grabRadius && len(o.Points) < maxShapeCorners && (!o.Open || n < len(o.Points)-1) {
				o.Points = slices.Insert(o.Points, n+1, v.inPicture(at))
				return moving(o, n+1)
			}
		}
	}
	return nil
}

func (v *shapeView) paint(c *paint.Canvas) {
	drawChecks(c, v.box)
	drawImage(c, v.picture, v.box)
	for _, o := range v.outlines {
		shown := tile.Outline{Open: o.Open}
		for _, p := range o.Points {
			shown.Points = append(shown.Points, v.inRoom(p))
		}
		DrawOutline(c, shown, v.kind)
		for _, p := range shown.Points {
			c.Rect(geom.Centered(p, 11, 11), 3, black)
			c.Rect(geom.Centered(p, 8, 8), 2, white)
		}
	}
}
