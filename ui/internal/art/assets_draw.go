package art

import (
	"math"
	"path"
	"slices"
	"strings"

	"diorama/internal/project"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
)

const (
	thumbSide     = 44
	cellHeight    = thumbSide + 24
	headingHeight = 22
)

func (a *Assets) arrange(room geom.Vec) geom.Vec {
	const margin = 4
	a.places, a.headings = a.places[:0], a.headings[:0]
	columns := max(int((room.X-2*margin)/56), 1)
	width := math.Floor((room.X - 2*margin) / float64(columns))
	y, column, section := 0.0, 0, ""
	head := func(text string, ink theme.Ink) {
		if column > 0 {
			y, column = y+cellHeight, 0
		}
		a.headings, y = append(a.headings, heading{text, y, ink}), y+headingHeight
	}
	for _, e := range slices.Concat(a.own, a.starters) {
		if !strings.Contains(strings.ToLower(e.Path), a.filter) {
			continue
		}
		if title := a.sectionOf(e); title != section {
			section = title
			head(title, theme.Dim)
		}
		a.places = append(a.places, place{e, paint.Box(margin+float64(column)*width, y, width, cellHeight)})
		if column++; column == columns {
			y, column = y+cellHeight, 0
		}
	}
	if len(a.places) == 0 {
		head("No file has that in its name.", theme.Faint)
	}
	return pt(0, y+float64(min(column, 1))*cellHeight+margin)
}

func (a *Assets) sectionOf(e entry) string {
	switch folder := path.Dir(e.Path); {
	case e.starter && len(a.own) == 0:
		return "Starter art; or drop in your own"
	case e.starter:
		return "Starter art and sounds"
	case folder == ".":
		return "Project"
	default:
		return folder + "/"
	}
}

func (a *Assets) paint(c *paint.Canvas) {
	seen := c.Visible()
	for _, p := range a.places {
		if !p.box.Overlaps(seen) {
			continue
		}
		if p.entry == a.chosen {
			c.Rect(p.box.Grow(-1), theme.Radius, theme.Selected.NRGBA())
		} else if p.box.Contains(a.grid.mouse) {
			c.Rect(p.box.Grow(-1), theme.Radius, theme.Hover.NRGBA())
		}
		a.drawThumb(c, p.entry, paint.Box(math.Floor(p.box.Center().X-thumbSide/2), p.box.Min.Y+4, thumbSide, thumbSide))
		style := theme.Lettering(theme.Text, paint.Center)
		c.Text(c.Elide(p.title(), style, p.box.Size().X-2), pt(p.box.Center().X, p.box.Max.Y-10), style)
	}
	for i := range a.headings {
		box, style := a.headingBox(i), theme.Lettering(a.headings[i].ink, paint.Left)
		c.Rect(box, 0, theme.Panel.NRGBA())
		c.Text(c.Elide(a.headings[i].text, style, box.Size().X-16), pt(8, box.Center().Y), style)
	}
}

// headingBox returns where a heading stands. It stays at the top, over its files, until the next pushes it out.
func (a *Assets) headingBox(i int) geom.Rect {
	y := max(a.headings[i].y, a.grid.scroll.Y)
	if i+1 < len(a.headings) {
		y = min(y, a.headings[i+1].y-headingHeight)
	}
	return paint.Box(0, y, a.grid.Extent().X, headingHeight)
}

func (a *Assets) drawThumb(c *paint.Canvas, e entry, box geom.Rect) {
	c.Rect(box, theme.Radius, theme.Control.Alpha(150).NRGBA())
	switch thumb := a.thumbs.of(e); {
	case thumb.err != nil:
		theme.PaintIcon(c, "warning", box.Center(), 22, theme.Warning)
	case thumb.picture != nil:
		drawImage(c, thumb.picture, fitting(sizeOf(thumb.picture), box.Grow(-2), 4))
		if e.Kind == project.Sheet {
			c.Ellipse(geom.Centered(box.Max.Sub(pt(7, 7)), 14, 14), theme.Primary.NRGBA())
			theme.PaintIcon(c, "play", box.Max.Sub(pt(7, 7)), 8, theme.OnAccent)
		}
	case e.Kind == project.Sound:
		theme.PaintIcon(c, "sound", box.Center(), 22, theme.Category("Sound"))
	default:
		theme.PaintIcon(c, uses[e.Kind].icon, box.Center(), 22, theme.Dim)
	}
}

// DrawCarried shows a dragged picture where it would land, on a canvas whose Transform is the world's.
func (a *Assets) DrawCarried(c *paint.Canvas) {
	if a.carried == nil || a.chosen.isStarterTiles() {
		return
	}
	if at, inside := a.w.WorldAt(*a.carried); inside {
		thumb := a.thumbs.of(a.chosen)
		c.Tint = paint.Fade(white, 0.7)
		drawImage(c, thumb.picture, geom.Centered(at, thumb.size.X, thumb.size.Y))
	}
}
