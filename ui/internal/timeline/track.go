package timeline

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const (
	rulerHeight = 18
	trackHeight = 44
	laneMiddle  = (rulerHeight + trackHeight) / 2
	sideRoom    = 16
	keyRadius   = 7
)

// track is the ruler and the lane of keyframes. A drag on a keyframe moves it; any other moves the playhead.
type track struct {
	widgets.Picture
	widgets.Tooltip
	panel  *Panel
	clicks widgets.Clicks

	from, span      float64 // the seconds in view
	zoomed          bool    // by hand, so the view no longer follows the clip
	onKey, dragging bool    // the press was on a keyframe; it is being moved
	cancelled       bool
	keyBefore       int
}

func newTrack(p *Panel) *track {
	t := &track{panel: p, span: 1}
	t.Tip = "Drag to preview, or drag a keyframe. A double click adds one, and the wheel zooms."
	t.Extend(t, theme.Canvas, t.draw)
	return t
}

func (t *track) fit() { t.zoomed = false }

// settle fits the view to the clip, with room to key past its end.
func (t *track) settle() {
	if _, end := t.panel.length(); !t.zoomed && !t.dragging {
		t.from, t.span = 0, end*1.25
	}
}

func (t *track) pixelsASecond() float64 { return max(float64(t.Size().Width)-2*sideRoom, 1) / t.span }

func (t *track) xOf(seconds float64) float64 { return sideRoom + (seconds-t.from)*t.pixelsASecond() }

func (t *track) exactAt(x float32) float64 { return t.from + (float64(x)-sideRoom)/t.pixelsASecond() }

// step returns the least of 0.01, 0.05, 0.1, 0.5 and so on that is so many pixels wide.
func (t *track) step(pixels float64) float64 {
	step := 0.01
	for i := 0; step*t.pixelsASecond() < pixels && i < 40; i++ {
		step *= []float64{5, 2}[i%2]
	}
	return step
}

// timeAt returns the round time nearest to a place.
func (t *track) timeAt(x float32) float64 {
	step := t.step(5)
	return max(0, math.Round(math.Round(t.exactAt(x)/step)*step*1000)/1000)
}

func (t *track) keyUnder(at fyne.Position) int {
	found, nearest := -1, keyRadius+2.0
	for i, key := range t.panel.keyframes() {
		if gap := math.Abs(t.xOf(key.At) - float64(at.X)); gap <= nearest && at.Y > rulerHeight {
			found, nearest = i, gap
		}
	}
	return found
}

func (t *track) MouseDown(e *desktop.MouseEvent) {
	p := t.panel
	t.MouseOut()
	widgets.Focus(t)
	t.settle()
	p.preview.pause()
	key := t.keyUnder(e.Position)
	if t.onKey, t.cancelled = key >= 0, false; t.onKey {
		p.selectKey(key)
	} else if p.preview.seek(t.timeAt(e.Position.X)); e.Button == desktop.MouseButtonPrimary && t.clicks.Double(e.Position) {
		p.askAction(e.AbsolutePosition, p.preview.time)
	}
}

func (t *track) MouseUp(*desktop.MouseEvent) {}

func (t *track) TappedSecondary(e *fyne.PointEvent) {
	p := t.panel
	if t.onKey {
		widgets.ShowMenu(p.canvas(), e.AbsolutePosition, p.keyMenu()...)
		return
	}
	p.askAction(e.AbsolutePosition, p.preview.time)
}

func (t *track) Dragged(e *fyne.DragEvent) {
	switch p, seconds := t.panel, t.timeAt(e.Position.X); {
	case t.cancelled:
	case !t.onKey:
		p.preview.seek(seconds)
	default:
		if !t.dragging {
			t.dragging, t.keyBefore = true, p.key
			p.editor.Begin("Move keyframe")
		}
		p.try(p.moveKey(seconds))
	}
}

func (t *track) DragEnd() {
	if t.dragging {
		t.panel.editor.End()
		t.dragging = false
		t.Refresh()
	}
}

func (t *track) Scrolled(e *fyne.ScrollEvent) {
	under, scale := t.exactAt(e.Position.X), math.Pow(1.01, -float64(e.Scrolled.DY))
	span := min(max(t.span*scale, 0.2), 1e5)
	t.from = max(0, under-(under-t.from)*span/t.span-float64(e.Scrolled.DX)/t.pixelsASecond())
	t.span, t.zoomed = span, true
	t.Refresh()
}

func (t *track) FocusGained()   {}
func (t *track) FocusLost()     {}
func (t *track) TypedRune(rune) {}

func (t *track) TypedKey(e *fyne.KeyEvent) {
	p := t.panel
	switch {
	case widgets.PassKey(t, e):
	case e.Name == fyne.KeyEscape && t.dragging:
		p.editor.Cancel()
		t.dragging, t.cancelled = false, true
		p.selectKey(t.keyBefore)
	case e.Name == fyne.KeyEscape:
		p.preview.end()
	case e.Name == fyne.KeyDelete || e.Name == fyne.KeyBackspace:
		p.removeKey()
	case e.Name == fyne.KeySpace:
		p.preview.toggle()
	case e.Name == fyne.KeyLeft && p.key > 0:
		p.selectKey(p.key - 1)
	case e.Name == fyne.KeyRight && p.key < len(p.keyframes())-1:
		p.selectKey(p.key + 1)
	}
}

func box(left, top, right, bottom float64) geom.Rect {
	return geom.Rect{Min: geom.Vec{X: left, Y: top}, Max: geom.Vec{X: right, Y: bottom}}
}

func (t *track) draw(c *paint.Canvas) {
	p := t.panel
	t.settle()
	pass, _ := p.length()
	c.Rect(box(t.xOf(0), rulerHeight, t.xOf(pass), trackHeight), 0, theme.Card.NRGBA())
	t.drawRuler(c)
	keys := p.keyframes()
	for _, key := range keys {
		if key.Glide > 0 {
			c.Rect(box(t.xOf(key.At), laneMiddle-3, t.xOf(key.At+key.Glide), laneMiddle+3), 3, theme.Violet.Alpha(0x60).NRGBA())
		}
	}
	x := t.xOf(p.preview.time)
	c.Rect(box(x-0.75, 0, x+0.75, trackHeight), 0, theme.Accent.NRGBA())
	c.Polygon([]geom.Vec{{X: x - 5}, {X: x + 5}, {X: x, Y: 7}}, theme.Accent.NRGBA())
	for i, key := range keys {
		diamond := func(radius float64, ink theme.Ink) {
			x := t.xOf(key.At)
			c.Polygon([]geom.Vec{{X: x - radius, Y: laneMiddle}, {X: x, Y: laneMiddle - radius}, {X: x + radius, Y: laneMiddle}, {X: x, Y: laneMiddle + radius}}, ink.NRGBA())
		}
		if i == p.key {
			diamond(keyRadius+2, theme.Text)
		}
		diamond(keyRadius, theme.Violet)
	}
}

func (t *track) drawRuler(c *paint.Canvas) {
	style := paint.TextStyle{Font: theme.Font(), Size: 10, Color: theme.Dim.NRGBA(), Middle: true}
	minor, major := t.step(10), t.step(56)
	for i := range int(t.span/minor) + 4 {
		seconds := (math.Floor(t.from/minor) + float64(i)) * minor
		x, top := math.Round(t.xOf(seconds)), float64(rulerHeight-4)
		if math.Abs(math.Remainder(seconds, major)) < minor/2 {
			top = 3
			if label := value.FormatNumber(math.Round(seconds*100) / 100); x+6+c.Measure(label, style).X <= t.Extent().X {
				c.Text(label, geom.Vec{X: x + 6, Y: 8}, style)
			}
		}
		c.Rect(box(x, top, x+1, rulerHeight), 0, theme.Faint.Alpha(0xa0).NRGBA())
	}
}
