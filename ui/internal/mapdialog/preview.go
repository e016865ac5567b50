package mapdialog

import (
	"image/color"

	"fyne.io/fyne/v2"

	"diorama/internal/importers"
	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/record"
	"diorama/runtime/render"
	"diorama/runtime/scene"
	"diorama/runtime/space"
	"diorama/runtime/tile"
	"diorama/runtime/world"
	"diorama/ui/internal/art"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// preview draws a scene with all that collides in it marked, and its triggers in grey. The wheel zooms, and a drag pans.
type preview struct {
	widgets.Picture
	world    *world.World
	assets   *asset.Library
	renderer render.Renderer
	zoom     float64  // 1 shows the whole
	pan      geom.Vec // in pixels
}

func newPreview() *preview {
	p := &preview{zoom: 1}
	p.Extend(p, theme.Canvas, p.draw)
	return p
}

func inkOf(kind importers.Kind) color.Color {
	if kind == importers.Nothing {
		return theme.Faint
	}
	return art.CollisionInk(kind.Collision())
}

func (p *preview) show(s *record.Scene, folder string) {
	if p.assets == nil {
		p.assets = asset.Disk(folder)
	}
	registry := builtin.NewRegistry()
	scene.Register(s, registry)
	if p.world = world.New(registry, 1); p.world.Load(world.Source{Scene: s, Assets: p.assets}) != nil {
		p.world = nil // the scene will say why
	}
	p.Redraw()
}

func (p *preview) draw(c *paint.Canvas) {
	if p.world == nil {
		return
	}
	whole := geom.Rect{Max: p.world.Size()}
	if overview := p.world.Source().Scene.Setting("overview"); overview.Get("width").Num() > 0 {
		whole = paint.Box(overview.Vec().X, overview.Vec().Y, overview.Get("width").Num(), overview.Get("height").Num())
	}
	scale := p.zoom * min(p.Extent().X/whole.Size().X, p.Extent().Y/whole.Size().Y)
	corner := p.Extent().Mul(0.5).Add(p.pan).Sub(whole.Center().Mul(scale))
	view := c.Transform.Mul(geom.Pose(corner.X, corner.Y, 0, scale, scale))
	c.Transform = view
	c.Rect(whole, 0, p.world.Background())
	p.renderer.Draw(c, p.world)
	c.Rect(c.Visible(), 0, theme.Canvas.Alpha(90).NRGBA()) // so that the marks stand out
	c.RectOutline(whole, 0, c.Pixels(1), theme.Faint.NRGBA())
	for _, t := range p.world.Things() {
		if m := builtin.TileMap(t); m != nil {
			c.Transform = view.Mul(t.Transform())
			art.DrawCollisions(c, m)
		}
		if k, _ := world.Find[space.Collider](t); k != nil {
			c.Transform = view
			drawCollider(c, k, t)
		}
	}
}

func drawCollider(c *paint.Canvas, k *space.Collider, t *world.Thing) {
	kind := tile.Solid
	switch {
	case k.Ladder:
		kind = tile.Ladder
	case k.OneWay:
		kind = tile.OneWay
	case !k.Solid:
		kind = tile.None
	}
	if k.HasOutline() {
		c.Transform = c.Transform.Mul(t.Transform()).Mul(geom.Shift(k.OffsetX, k.OffsetY))
		art.DrawOutline(c, tile.Outline{Points: k.Corners(t), Open: k.Kind == "line"}, kind)
		return
	}
	shape, radius, ink := k.Shape(t), 0.0, art.CollisionInk(kind)
	if shape.Kind != collide.Rectangle {
		radius = min(shape.Half.X, shape.Half.Y)
	}
	c.Transform = c.Transform.Mul(geom.Pose(shape.Center.X, shape.Center.Y, shape.Axis.Angle(), 1, 1))
	box := geom.Rect{Min: shape.Half.Mul(-1), Max: shape.Half}
	c.Rect(box, radius, paint.Fade(ink, 0.25))
	c.RectOutline(box, radius, c.Pixels(1.5), ink)
}

// Scrolled zooms about the pointer.
func (p *preview) Scrolled(e *fyne.ScrollEvent) {
	zoom, at := min(max(p.zoom*widgets.WheelZoom(e), 1), 256), widgets.VecOf(e.Position).Sub(p.Extent().Mul(0.5))
	if p.pan, p.zoom = at.Add(p.pan.Sub(at).Mul(zoom/p.zoom)), zoom; zoom == 1 {
		p.pan = geom.Vec{}
	}
	p.Redraw()
}

func (p *preview) Dragged(e *fyne.DragEvent) {
	p.pan = p.pan.Add(geom.Vec{X: float64(e.Dragged.DX), Y: float64(e.Dragged.DY)})
	p.Redraw()
}

func (p *preview) DragEnd() {}
