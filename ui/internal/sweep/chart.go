package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/internal/sweep"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// chart draws the mean of one measure, with its interval, over the values of one number.
type chart struct {
	widgets.Picture
	onPick func(sweep.Point)

	points      []sweep.Point // by value
	least, most float64       // of the values
	from, to    float64       // the same, with a margin
	measure     string
	now         float64 // the value that the scene has
	// Each of these may be nil: the value that is chosen, the one under the pointer, and the mean that is aimed for.
	picked, hovered, target *float64
}

func newChart(onPick func(sweep.Point)) *chart {
	c := &chart{onPick: onPick}
	c.Extend(c, theme.Panel, c.draw)
	return c
}

func valueOf(p sweep.Point) float64 { return p.Values[0].Num() }

func (c *chart) reset(now float64) {
	c.points, c.measure, c.now, c.picked, c.hovered, c.target = nil, "", now, nil, nil, nil
}

func (c *chart) span(values []value.Value, measure string) {
	c.least, c.most, c.measure = math.Inf(1), math.Inf(-1), measure
	for _, v := range values {
		c.include(v.Num())
	}
}

// include makes room for a value.
func (c *chart) include(n float64) {
	c.least, c.most = min(c.least, n), max(c.most, n)
	margin := cmp.Or((c.most-c.least)/25, 1)
	c.from, c.to = c.least-margin, c.most+margin
}

func (c *chart) add(p sweep.Point) {
	c.include(valueOf(p))
	c.points = append(c.points, p)
	slices.SortStableFunc(c.points, func(a, b sweep.Point) int { return cmp.Compare(valueOf(a), valueOf(b)) })
}

func (c *chart) pointAt(n *float64) (sweep.Point, bool) {
	if i := slices.IndexFunc(c.points, func(p sweep.Point) bool { return n != nil && valueOf(p) == *n }); i >= 0 {
		return c.points[i], true
	}
	return sweep.Point{}, false
}

func (c *chart) chosen() (sweep.Point, bool) { return c.pointAt(c.picked) }

func (c *chart) isShare() bool {
	return !slices.ContainsFunc(c.points, func(p sweep.Point) bool { return p.Estimates[0].Count > 0 && !p.Estimates[0].IsShare })
}

// scale returns the least and the greatest mean that the chart has room for.
func (c *chart) scale() (low, high float64) {
	if c.isShare() {
		return 0, 1
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range c.points {
		if e := p.Estimates[0]; e.Count > 0 {
			low, high = min(low, e.Low), max(high, e.High)
		}
	}
	margin := cmp.Or((high-low)/12, math.Abs(high)/10, 1)
	return low - margin, high + margin
}

func (c *chart) frame() geom.Rect {
	return geom.Rect{Min: geom.Vec{X: 52, Y: 26}, Max: c.Extent().Sub(geom.Vec{X: 14, Y: 22})}
}

// placer returns where in the widget a value and a mean are.
func (c *chart) placer() func(n, mean float64) geom.Vec {
	frame := c.frame()
	low, high := c.scale()
	return func(n, mean float64) geom.Vec {
		return geom.Vec{X: frame.Min.X + frame.Size().X*(n-c.from)/(c.to-c.from), Y: frame.Max.Y - frame.Size().Y*(mean-low)/(high-low)}
	}
}

func (c *chart) draw(canvas *paint.Canvas) {
	if c.measure == "" {
		canvas.Text("The chart comes here.", c.Extent().Mul(0.5), theme.Lettering(theme.Faint, paint.Center))
		return
	}
	c.drawAxes(canvas)
	place, accent := c.placer(), theme.Accent.NRGBA()
	var means, lows, highs []geom.Vec
	for _, p := range c.points {
		if e := p.Estimates[0]; e.Count > 0 {
			means, lows, highs = append(means, place(valueOf(p), e.Mean)), append(lows, place(valueOf(p), e.Low)), append(highs, place(valueOf(p), e.High))
			canvas.Line(lows[len(lows)-1], highs[len(highs)-1], 1, paint.Fade(accent, 0.6))
		} else {
			canvas.Text("×", c.spotOf(p), theme.Lettering(theme.Warning, paint.Center))
		}
	}
	slices.Reverse(lows)
	canvas.Polygon(append(highs, lows...), paint.Fade(accent, 0.18))
	canvas.Polyline(means, false, 2, accent)
	for _, at := range means {
		canvas.Ellipse(geom.Centered(at, 8, 8), accent)
	}
	if p, picked := c.chosen(); picked {
		canvas.EllipseOutline(geom.Centered(c.spotOf(p), 16, 16), 2, theme.Success.NRGBA())
	}
	caption := c.measure + ", with its 95% interval"
	if p, hovered := c.pointAt(c.hovered); hovered {
		canvas.EllipseOutline(geom.Centered(c.spotOf(p), 14, 14), 1.5, theme.Text.NRGBA())
		caption = describe(p)
	}
	canvas.Text(caption, geom.Vec{X: c.frame().Min.X, Y: 12}, theme.Lettering(theme.Dim, paint.Left))
}

func (c *chart) drawAxes(canvas *paint.Canvas) {
	frame, place := c.frame(), c.placer()
	low, high := c.scale()
	for _, mean := range ticks(low, high, frame.Size().Y/30) {
		y := math.Round(place(0, mean).Y)
		canvas.Rect(paint.Box(frame.Min.X, y, frame.Size().X, 1), 0, theme.Border.NRGBA())
		canvas.Text(showMean(mean, c.isShare()), geom.Vec{X: frame.Min.X - 6, Y: y}, theme.Lettering(theme.Dim, paint.Right))
	}
	for _, n := range ticks(c.from, c.to, frame.Size().X/60) {
		canvas.Text(show(n), geom.Vec{X: place(n, 0).X, Y: frame.Max.Y + 12}, theme.Lettering(theme.Dim, paint.Center))
	}
	if x := place(c.now, 0).X; c.now >= c.from && c.now <= c.to {
		canvas.DashedLine(geom.Vec{X: x, Y: frame.Min.Y}, geom.Vec{X: x, Y: frame.Max.Y}, 1, 4, theme.Dim.NRGBA())
		canvas.Text("now", geom.Vec{X: x + 4, Y: frame.Min.Y + 9}, theme.Lettering(theme.Dim, paint.Left))
	}
	if c.target != nil && *c.target >= low && *c.target <= high {
		canvas.DashedLine(place(c.from, *c.target), place(c.to, *c.target), 1, 4, theme.Success.NRGBA())
	}
}

// spotOf returns where a point is drawn. One at which no run finished lies on the axis.
func (c *chart) spotOf(p sweep.Point) geom.Vec {
	at := c.placer()(valueOf(p), p.Estimates[0].Mean)
	if p.Estimates[0].Count == 0 {
		at.Y = c.frame().Max.Y
	}
	return at
}

// nearest returns the value of the point in whose column a place is, or nil.
func (c *chart) nearest(at fyne.Position) (n *float64) {
	least := 24.0
	for _, p := range c.points {
		way := c.spotOf(p).Sub(widgets.VecOf(at))
		if far := math.Abs(way.X) + math.Abs(way.Y)/20; far < least {
			least, n = far, new(valueOf(p))
		}
	}
	return n
}

func (c *chart) Tapped(e *fyne.PointEvent) {
	if p, found := c.pointAt(c.nearest(e.Position)); found {
		c.onPick(p)
	}
}

func (c *chart) hover(n *float64) {
	if (n == nil) != (c.hovered == nil) || n != nil && *n != *c.hovered {
		c.hovered = n
		c.Redraw()
	}
}

func (c *chart) MouseIn(e *desktop.MouseEvent)    { c.hover(c.nearest(e.Position)) }
func (c *chart) MouseMoved(e *desktop.MouseEvent) { c.hover(c.nearest(e.Position)) }
func (c *chart) MouseOut()                        { c.hover(nil) }

func describe(p sweep.Point) string {
	e, text := p.Estimates[0], "At "+show(valueOf(p))+": "
	if e.Count == 0 {
		return text + "no run finished"
	}
	if text += showMean(e.Mean, e.IsShare); e.HasInterval {
		text += " (" + showMean(e.Low, e.IsShare) + " to " + showMean(e.High, e.IsShare) + ")"
	}
	if text += fmt.Sprintf(" in %d runs", e.Count); p.Unfinished > 0 {
		text += fmt.Sprintf("; %d more did not finish", p.Unfinished)
	}
	return text
}

func showMean(n float64, isShare bool) string {
	if isShare {
		return fmt.Sprintf("%.0f%%", 100*n)
	}
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 4, 64), 64)
	return show(n)
}

func show(n float64) string { return value.FormatNumber(tidy(n)) }

// tidy drops the noise that sums of decimal fractions have.
func tidy(n float64) float64 {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 10, 64), 64)
	return n
}

// niceStep returns the nearest of 1, 2 and 5 times a power of ten.
func niceStep(size float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(size)))
	return power * []float64{1, 1, 2, 2, 5, 5, 5, 5, 10, 10, 10}[min(int(math.Round(size/power)), 10)]
}

// ticks returns about so many round numbers between two others.
func ticks(from, to, about float64) (list []float64) {
	step := niceStep(max((to-from)/max(about, 2), 1e-12))
	for i := math.Ceil(from / step); i*step <= to+step/1e6 && len(list) < 50; i++ {
		list = append(list, i*step+0)
	}
	return list
}
