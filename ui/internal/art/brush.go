package art

import (
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/builtin"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// mode is what the Brush does.
type mode uint8

const (
	painting mode = iota
	boxing
	filling
	erasing
	picking
)

// mostCells bounds what one rectangle or fill changes.
const mostCells = 1 << 20

// Brush is the tool that edits the selected tile map. It knows nothing of windows.
// Shift makes any mode erase, and Alt or Ctrl makes it pick.
type Brush struct {
	w       *Window
	mode    mode
	stamp   stamp
	terrain string // that is painted in place of the stamp, if the map has it
	stack   bool   // tiles go on top of those in a cell, not in their place
	changed func() // after a pick
}

// Pointer is the mouse in the viewport.
type Pointer struct {
	At   geom.Vec  // in the world
	View geom.Rect // the part of the world that shows
	Held fyne.KeyModifier
}

// Stroke lasts from a press to its release, and is one undo step.
type Stroke struct {
	b           *Brush
	id          edit.ID
	mode        mode
	erases      bool
	toLocal     geom.Affine
	before      *tile.Map
	first, last image.Point
}

// target returns the selected Thing and its map, or nils.
func (b *Brush) target() (*world.Thing, *tile.Map) {
	t := b.w.Editor.Thing(b.w.selected())
	return t, builtin.TileMap(t)
}

// choose makes it paint with some tiles.
func (b *Brush) choose(tiles stamp) { b.stamp, b.terrain = tiles, "" }

func (b *Brush) modeWith(held fyne.KeyModifier) (m mode, erases bool) {
	if held&(fyne.KeyModifierAlt|fyne.KeyModifierShortcutDefault) != 0 {
		return picking, false
	}
	return b.mode, b.mode == erasing || held&fyne.KeyModifierShift != 0 && b.mode != picking
}

// Press starts a stroke, or returns nil if no tile map is selected.
func (b *Brush) Press(p Pointer) *Stroke {
	t, m := b.target()
	if m == nil {
		return nil
	}
	s := &Stroke{b: b, id: b.w.selected(), before: m}
	s.mode, s.erases = b.modeWith(p.Held)
	s.toLocal, _ = t.Transform().Invert()
	s.first = m.CellAt(s.toLocal.Apply(p.At))
	s.last = s.first
	if s.erases {
		b.w.Editor.Begin("Erase tiles")
	} else {
		b.w.Editor.Begin("Paint tiles")
	}
	if s.mode == filling {
		limit := m.Cover(s.toLocal.Bounds(fillable(t.World(), p))).Union(m.Cells())
		if limit.Dx()*limit.Dy() > mostCells {
			limit = limit.Intersect(image.Rect(-511, -511, 512, 512).Add(s.first))
		}
		s.lay(m.Flood(s.first, limit))
	}
	s.Move(p)
	return s
}

// fillable returns how far, beyond the map's cells, a fill may run: over the game's view if it
// starts there, and else over all that shows.
func fillable(w *world.World, p Pointer) geom.Rect {
	toWorld, _ := w.View().Invert()
	if view := toWorld.Bounds(geom.Rect{Max: w.Size()}); view.Contains(p.At) {
		return view.Grow(-1e-6)
	}
	return p.View
}

// Move takes the stroke to the pointer, leaving no gap however far it went.
func (s *Stroke) Move(p Pointer) {
	from, to := s.last, s.before.CellAt(s.toLocal.Apply(p.At))
	if s.last = to; s.mode != painting && s.mode != erasing {
		return
	}
	way := to.Sub(from)
	steps := min(max(way.X, -way.X, way.Y, -way.Y, 1), tile.MaxSide)
	var cells []image.Point
	for n := range steps + 1 {
		part := float64(n) / float64(steps)
		at := from.Add(image.Pt(int(math.Round(float64(way.X)*part)), int(math.Round(float64(way.Y)*part))))
		cells = append(cells, tile.CellsIn(s.b.footprint(at, s.erases))...)
	}
	s.lay(cells)
}

// footprint returns the cells that one dab covers.
func (b *Brush) footprint(at image.Point, erases bool) image.Rectangle {
	if _, m := b.target(); erases || m != nil && m.Terrain(b.terrain) != nil {
		return span(at, at)
	}
	return image.Rectangle{at, at.Add(b.stamp.size())}
}

// span returns the cells from one corner to another, cut to a size that can be handled.
func span(from, to image.Point) image.Rectangle {
	r := image.Rect(from.X, from.Y, to.X, to.Y)
	r.Max = r.Max.Add(image.Pt(1, 1))
	if r.Dx()*r.Dy() > mostCells {
		r = r.Intersect(image.Rect(-1023, -1023, 1024, 1024).Add(from))
	}
	return r
}

// content returns what a cell comes to hold, and false if the stamp has a hole there.
func (s *Stroke) content(cell image.Point) ([]tile.Tile, bool) {
	laid, under := s.b.stamp.at(cell.Sub(s.first)), s.before.At(cell.X, cell.Y)
	switch {
	case s.erases && s.b.stack:
		return under[:max(len(under)-1, 0)], true
	case s.erases:
		return nil, true
	case len(laid) == 0:
		return nil, false
	case s.b.stack || laid[0].Number == 0: // a mark leaves the picture
		kept := slices.DeleteFunc(slices.Clone(under), func(t tile.Tile) bool {
			return slices.Contains(laid, t) || t.Number == 0 && laid[0].Number == 0
		})
		return append(kept, laid...), true
	}
	return laid, true
}

// changes returns what the stroke does to some cells of the map as it is now. The eraser, and any tool
// while a terrain is chosen, fits the terrains round them too.
func (s *Stroke) changes(m *tile.Map, cells []image.Point) tile.Changes {
	terrain := m.Terrain(s.b.terrain)
	if terrain != nil && !s.erases {
		return m.Paint(cells, terrain, s.b.stack)
	}
	changes := make(tile.Changes, len(cells))
	for _, cell := range cells {
		if stack, ok := s.content(cell); ok {
			changes[cell] = stack
		}
	}
	if terrain != nil || s.mode == erasing {
		return m.Erase(changes, terrain)
	}
	return changes
}

func (s *Stroke) lay(cells []image.Point) {
	w := s.b.w
	m := builtin.TileMap(w.Editor.Thing(s.id))
	if m == nil {
		return
	}
	f, err := m.With(s.changes(m, cells))
	if err == nil && !f.Cells.Same(m.Fields().Cells) {
		err = w.update("Paint tiles", s.id, "tilemap", value.Record(
			value.M("firstColumn", value.Int(f.FirstColumn)), value.M("firstRow", value.Int(f.FirstRow)), value.M("cells", f.Cells)))
	}
	w.report(err)
}

// Release ends the stroke.
func (s *Stroke) Release() {
	switch s.mode {
	case boxing:
		s.lay(tile.CellsIn(span(s.first, s.last)))
	case picking:
		s.pick(span(s.first, s.last).Intersect(image.Rect(-127, -127, 128, 128).Add(s.first)))
	}
	s.b.w.Editor.End()
}

// Cancel takes the stroke back.
func (s *Stroke) Cancel() { s.b.w.Editor.Cancel() }

func (s *Stroke) pick(cells image.Rectangle) {
	picked := newStamp(cells.Size(), func(x, y int) []tile.Tile { return s.before.At(cells.Min.X+x, cells.Min.Y+y) })
	if len(slices.Concat(slices.Concat(picked...)...)) == 0 {
		return
	}
	if under := s.before.TerrainAt(s.first.X, s.first.Y); s.b.terrain != "" && under != nil && s.first == s.last {
		s.b.terrain = under.Name
	} else {
		s.b.choose(picked)
	}
	if s.b.mode == picking || s.b.mode == erasing {
		s.b.mode = painting
	}
	s.b.changed()
}
