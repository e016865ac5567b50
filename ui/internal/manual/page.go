package manual

import (
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const (
	margin   = 22
	barReach = 14
	widest   = 900 // longer lines are hard to read
)

// pageView shows Markdown as one picture, however long it is.
type pageView struct {
	widgets.Picture
	pictures *asset.Library
	onLink   func(target string)

	markdown, anchor string
	sheet            *sheet
	width, offset    float64
	wanted           []string // the words of the search, in lower case
	overLink, onBar  bool
}

func newPageView(pictures *asset.Library, onLink func(string)) *pageView {
	v := &pageView{pictures: pictures, onLink: onLink}
	v.Extend(v, theme.Panel, v.draw)
	return v
}

// show turns to a page, at a heading's anchor or for "" at its top.
func (v *pageView) show(markdown, anchor string) {
	v.markdown, v.anchor, v.sheet, v.offset = markdown, anchor, nil, 0
	if anchor == "" && len(v.wanted) > 0 {
		v.scrollToMatch(0)
	}
	v.Refresh()
}

func (v *pageView) matches(m mark) bool {
	return slices.ContainsFunc(v.wanted, func(word string) bool { return strings.Contains(strings.ToLower(m.text), word) })
}

// scrollToMatch shows the first match below a height, and reports whether there is one.
func (v *pageView) scrollToMatch(below float64) bool {
	marks := v.laidOut().marks
	i := slices.IndexFunc(marks, func(m mark) bool { return m.box.Min.Y >= below && v.matches(m) })
	if i >= 0 {
		v.scrollTo(marks[i].box.Min.Y - 90)
	}
	return i >= 0
}

// nextMatch shows the first match beyond the view, or starts again from the top.
func (v *pageView) nextMatch() {
	if v.laidOut(); !v.scrollToMatch(v.offset + float64(v.Size().Height) - bodySize) {
		v.scrollToMatch(0)
	}
}

func (v *pageView) laidOut() *sheet {
	if width := min(float64(v.Size().Width)-2*margin, widest); v.sheet == nil || width != v.width {
		v.sheet, v.width = typeset(v.markdown, width, v.pictures), width
	}
	if top, ok := v.sheet.anchors[v.anchor]; ok {
		v.offset = top
	}
	v.offset = math.Round(max(min(v.offset, v.overflow()), 0))
	return v.sheet
}

func (v *pageView) overflow() float64 { return v.sheet.height + margin - float64(v.Size().Height) }

func (v *pageView) draw(c *paint.Canvas) {
	s, size, still := v.laidOut(), v.Size(), c.Transform
	c.Transform = still.Mul(geom.Shift(margin, -v.offset))
	visible := c.Visible()
	for _, m := range s.marks {
		switch {
		case !m.box.Overlaps(visible):
		case m.picture != nil:
			c.Image(m.picture, m.box, paint.ImageStyle{Smooth: true})
			c.RectOutline(m.box, 0, 1, theme.Border.NRGBA())
		case m.text == "":
			c.Rect(m.box, 0, m.ink.NRGBA())
		default:
			if v.matches(m) {
				c.Rect(m.box, 3, theme.Yellow.Alpha(0x50).NRGBA())
			}
			c.Text(m.text, geom.Vec{X: m.box.Min.X, Y: m.box.Center().Y}, m.paint())
		}
	}
	if room := float64(size.Height); v.overflow() > 0 {
		thumb := max(room*room/s.height, 24)
		c.Transform = still
		c.Rect(paint.Box(float64(size.Width)-7, (room-thumb)*v.offset/v.overflow(), 4, thumb), 2, theme.Faint.NRGBA())
	}
}

func (v *pageView) scrollTo(offset float64) {
	v.anchor, v.offset = "", offset
	v.laidOut()
	v.Refresh()
}

func (v *pageView) Scrolled(e *fyne.ScrollEvent) {
	v.laidOut()
	v.scrollTo(v.offset - 3*float64(e.Scrolled.DY))
}

func (v *pageView) MouseDown(e *desktop.MouseEvent) {
	widgets.Focus(v)
	v.onBar = e.Position.X > v.Size().Width-barReach
	v.Dragged(&fyne.DragEvent{PointEvent: e.PointEvent})
}

// Dragged moves the scroll bar.
func (v *pageView) Dragged(e *fyne.DragEvent) {
	if room := v.Extent().Y; v.onBar {
		v.scrollTo(float64(e.Position.Y)/room*v.laidOut().height - room/2)
	}
}

func (v *pageView) MouseUp(*desktop.MouseEvent) {}
func (v *pageView) DragEnd()                    {}
func (v *pageView) FocusGained()                {}
func (v *pageView) FocusLost()                  {}
func (v *pageView) TypedRune(rune)              {}

func (v *pageView) TypedKey(e *fyne.KeyEvent) {
	whole, screen := v.laidOut().height, v.Extent().Y-60
	by, scrolls := map[fyne.KeyName]float64{fyne.KeyUp: -60, fyne.KeyDown: 60, fyne.KeyPageUp: -screen, fyne.KeyPageDown: screen,
		fyne.KeySpace: screen, fyne.KeyHome: -whole, fyne.KeyEnd: whole}[e.Name]
	if !widgets.PassKey(v, e) && scrolls {
		v.scrollTo(v.offset + by)
	}
}

// liveAt returns the link or the block of code at a place, or nil.
func (v *pageView) liveAt(at fyne.Position) *mark {
	marks, point := v.laidOut().marks, widgets.VecOf(at).Add(geom.Vec{X: -margin, Y: v.offset})
	if i := slices.IndexFunc(marks, func(m mark) bool { return (m.link != "" || m.code != "") && m.box.Contains(point) }); i >= 0 {
		return &marks[i]
	}
	return nil
}

// Tapped follows a link, or copies a block of code.
func (v *pageView) Tapped(e *fyne.PointEvent) {
	switch m := v.liveAt(e.Position); {
	case m == nil:
	case m.link != "":
		v.onLink(m.link)
	default:
		fyne.CurrentApp().Clipboard().SetContent(m.code)
		widgets.Toast(widgets.CanvasOf(v), "Copied")
	}
}

func (v *pageView) MouseIn(*desktop.MouseEvent)      {}
func (v *pageView) MouseOut()                        {}
func (v *pageView) MouseMoved(e *desktop.MouseEvent) { v.overLink = v.liveAt(e.Position) != nil }

func (v *pageView) Cursor() desktop.Cursor {
	if v.overLink {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}
