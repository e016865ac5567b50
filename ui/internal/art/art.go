// Package art holds the window's panels for pictures, tiles and sounds: the Assets panel, the tile
// palette with its tools, and the dialogs that slice a sheet.
package art

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Window is what the panels need of the window around them.
type Window struct {
	Editor *edit.Editor
	Canvas fyne.Canvas
	// WorldAt returns the point of the world at a place on the canvas, if the viewport is there.
	WorldAt func(fyne.Position) (geom.Vec, bool)
	// Middle returns the point of the world in the middle of the viewport.
	Middle func() geom.Vec
	// Open opens a scene, or imports a map, by its full name.
	Open func(name string)
	// Move asks where a file, given from the project's root, is to go.
	Move func(name string)
	// Later runs something on the window's goroutine, from any other.
	Later func(func())
	// Redraw asks for a new picture of the viewport.
	Redraw func()
	// Paint brings out the tile tools, for a map that was just given tiles.
	Paint func()

	brought func() // after files came or changed
}

func (w *Window) report(err error) { widgets.ToastError(w.Canvas, err) }

// forget has the scene read some files or folders again.
func (w *Window) forget(names ...string) {
	used := false
	for _, name := range names {
		used = w.Editor.Doc.Assets().Forget(name) || used
	}
	if used {
		w.Editor.Project.AssetsChanged()
	}
	if w.brought != nil {
		w.brought()
	}
}

// selected returns the one selected Thing, or 0.
func (w *Window) selected() edit.ID {
	if ids := w.Editor.Selection(); len(ids) == 1 {
		return ids[0]
	}
	return 0
}

// has reports whether a Thing has a component.
func (w *Window) has(id edit.ID, component string) bool {
	t := w.Editor.Thing(id)
	return t != nil && t.Component(component) != nil
}

// update gives a component's fields plain values, as one undo step. One that has its value already
// is left alone, so that it stays inherited.
func (w *Window) update(label string, id edit.ID, component string, fields value.Value) error {
	ed, ids := w.Editor, []edit.ID{id}
	return ed.Do(label, func() error {
		for _, m := range fields.Members() {
			path := component + "." + m.Key
			if now := ed.Read(ids, path); now.Spec == nil {
				return now.Err
			} else if now.Value.Equal(m.Value) {
				continue
			} else if err := ed.Set(ids, path, now.Spec.Saved(m.Value)); err != nil {
				return err
			}
		}
		return nil
	})
}

var (
	white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	black = color.NRGBA{A: 255}
)

func pt(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

// drawChecks paints the ground that shows where a picture is clear.
func drawChecks(c *paint.Canvas, box geom.Rect) {
	const side = 8
	c.Rect(box, 0, theme.Field.NRGBA())
	seen, ink := c.Visible(), theme.Text.Alpha(14).NRGBA()
	first := func(from, seen float64) int { return int(max(seen-from, 0) / side) }
	for row := first(box.Min.Y, seen.Min.Y); box.Min.Y+float64(row*side) < min(box.Max.Y, seen.Max.Y); row++ {
		for column := first(box.Min.X, seen.Min.X)&^1 + row%2; box.Min.X+float64(column*side) < min(box.Max.X, seen.Max.X); column += 2 {
			corner := box.Min.Add(pt(float64(column*side), float64(row*side)))
			c.Rect(geom.Rect{Min: corner, Max: pt(min(corner.X+side, box.Max.X), min(corner.Y+side, box.Max.Y))}, 0, ink)
		}
	}
}

// fitting returns the box, in the middle of room, that something of a size fills. Small things grow
// by whole steps, up to a most, so that their pixels stay even.
func fitting(size geom.Vec, room geom.Rect, most float64) geom.Rect {
	scale := min(room.Size().X/size.X, room.Size().Y/size.Y, most)
	if scale > 1 {
		scale = math.Floor(scale)
	}
	size = size.Mul(scale)
	corner := room.Center().Sub(size.Mul(0.5))
	return paint.Box(math.Round(corner.X), math.Round(corner.Y), size.X, size.Y)
}

func sizeOf(img *asset.Image) geom.Vec { return pt(float64(img.Size().X), float64(img.Size().Y)) }

func drawImage(c *paint.Canvas, img *asset.Image, box geom.Rect) {
	c.Image(img, box, paint.ImageStyle{})
}

// drawFrame draws a frame of a sheet, which may be trimmed, over a box.
func drawFrame(c *paint.Canvas, f asset.Frame, box geom.Rect) {
	if f.Image != nil {
		scale := box.Size().X / float64(f.Size.X)
		corner := box.Min.Add(pt(float64(f.Offset.X), float64(f.Offset.Y)).Mul(scale))
		drawImage(c, f.Image, geom.Rect{Min: corner, Max: corner.Add(sizeOf(f.Image).Mul(scale))})
	}
}

func frameSize(f asset.Frame) geom.Vec { return pt(float64(f.Size.X), float64(f.Size.Y)) }

// drawBadge writes a short text on a small plate, with its top left at a point.
func drawBadge(c *paint.Canvas, text string, at geom.Vec, plate color.NRGBA) {
	style := theme.Lettering(theme.OnAccent, paint.Center)
	style.Size = 10
	box := paint.Box(at.X, at.Y, math.Ceil(c.Measure(text, style).X)+6, 13)
	c.Rect(box, 3, plate)
	c.Text(text, box.Center(), style)
}
