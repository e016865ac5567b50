package dialogue

import (
	"slices"

	"fyne.io/fyne/v2"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/yarn"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// nodeMap draws a script's nodes, each below the first that leads to it. A click opens one, a drag pans and the wheel zooms.
type nodeMap struct {
	widgets.Picture
	open func(*yarn.Node)

	script *yarn.Script
	boxes  map[string]geom.Rect
	extent geom.Rect
	lit    string
	zoom   float64 // beyond what fits them all
	pan    geom.Vec
}

const boxWidth, boxHeight, gapX, gapY = 112, 28, 14, 36

func newNodeMap(open func(*yarn.Node)) *nodeMap {
	m := &nodeMap{open: open, script: &yarn.Script{}, zoom: 1}
	m.Extend(m, theme.Canvas, m.draw)
	return m
}

func (m *nodeMap) light(title string) {
	m.lit = title
	m.Redraw()
}

// rows puts each node one row below the first that leads to it. One that none leads to starts the top row.
func rows(script *yarn.Script) (titles [][]string) {
	depths := map[string]int{}
	add := func(title string, depth int) {
		if depths[title] = depth; depth == len(titles) {
			titles = append(titles, nil)
		}
		titles[depth] = append(titles[depth], title)
	}
	for _, top := range script.Nodes {
		if _, placed := depths[top.Title]; placed {
			continue
		}
		add(top.Title, 0)
		for queue := []*yarn.Node{top}; len(queue) > 0; queue = queue[1:] {
			for _, link := range queue[0].Links {
				if _, placed := depths[link.To]; placed {
					continue
				}
				if add(link.To, depths[queue[0].Title]+1); script.Node(link.To) != nil {
					queue = append(queue, script.Node(link.To))
				}
			}
		}
	}
	return titles
}

func (m *nodeMap) show(script *yarn.Script) {
	m.script, m.boxes, m.extent = script, map[string]geom.Rect{}, geom.Rect{}
	for y, row := range rows(script) {
		for x, title := range row {
			middle := geom.Vec{X: (float64(x) - float64(len(row)-1)/2) * (boxWidth + gapX), Y: float64(y) * (boxHeight + gapY)}
			m.boxes[title] = geom.Centered(middle, boxWidth, boxHeight)
			m.extent = m.extent.Union(m.boxes[title].Grow(gapY))
		}
	}
	m.Redraw()
}

func (m *nodeMap) view() geom.Affine {
	room, size := m.Extent(), m.extent.Size()
	scale := min(room.X/size.X, room.Y/size.Y, 1) * m.zoom
	corner := room.Mul(0.5).Sub(m.extent.Center().Add(m.pan).Mul(scale))
	return geom.Pose(corner.X, corner.Y, 0, scale, scale)
}

func (m *nodeMap) draw(c *paint.Canvas) {
	if len(m.boxes) == 0 {
		return
	}
	c.Transform = c.Transform.Mul(m.view())
	for _, n := range m.script.Nodes {
		for _, link := range n.Links {
			m.drawLink(c, m.boxes[n.Title], m.boxes[link.To], link.Detour)
		}
	}
	for _, title := range slices.Concat(rows(m.script)...) {
		box, rim, style := m.boxes[title], theme.Border, theme.Lettering(theme.Text, paint.Center)
		if m.script.Node(title) == nil {
			rim, style.Color = theme.Error, theme.Error.NRGBA()
		} else if title == m.lit {
			rim = theme.Accent
		}
		c.Rect(box, 6, theme.Card.NRGBA())
		c.RectOutline(box, 6, 1.5, rim.NRGBA())
		c.Text(c.Elide(title, style, boxWidth-12), box.Center(), style)
	}
}

// drawLink goes from the foot of a box to the top of another. One that leads back up swings out to the right.
func (m *nodeMap) drawLink(c *paint.Canvas, from, to geom.Rect, detour bool) {
	ink, start, end := theme.Dim.NRGBA(), geom.Vec{X: from.Center().X, Y: from.Max.Y}, geom.Vec{X: to.Center().X, Y: to.Min.Y}
	out, in := geom.Vec{Y: gapY / 2}, geom.Vec{Y: -1}
	if to.Min.Y <= from.Min.Y {
		start, end = geom.Vec{X: from.Max.X, Y: from.Center().Y + 6}, geom.Vec{X: to.Max.X, Y: to.Center().Y - 6}
		out, in = geom.Vec{X: gapY}, geom.Vec{X: 1}
	}
	if detour {
		ink = theme.Sky.NRGBA()
	}
	c.Bezier(start, start.Add(out), end.Add(in.Mul(out.Len())), end, 1.5, ink)
	across := geom.Vec{X: in.Y, Y: in.X}.Mul(4)
	c.Polygon([]geom.Vec{end, end.Add(in.Mul(7)).Add(across), end.Add(in.Mul(7)).Sub(across)}, ink)
}

func (m *nodeMap) Tapped(e *fyne.PointEvent) {
	toMap, _ := m.view().Invert()
	for _, n := range m.script.Nodes {
		if m.boxes[n.Title].Contains(toMap.Apply(widgets.VecOf(e.Position))) {
			m.open(n)
		}
	}
}

func (m *nodeMap) Scrolled(e *fyne.ScrollEvent) {
	if m.zoom = min(max(m.zoom*widgets.WheelZoom(e), 1), 64); m.zoom == 1 {
		m.pan = geom.Vec{}
	}
	m.Redraw()
}

func (m *nodeMap) Dragged(e *fyne.DragEvent) {
	m.pan = m.pan.Sub(geom.Vec{X: float64(e.Dragged.DX), Y: float64(e.Dragged.DY)}.Mul(1 / m.view().A))
	m.Redraw()
}

func (m *nodeMap) DragEnd() {}
