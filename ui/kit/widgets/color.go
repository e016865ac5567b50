package widgets

import (
	"encoding/hex"
	"errors"
	"image"
	"image/color"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"diorama/runtime/value"
	"diorama/ui/kit/theme"
)

// Swatch shows a colour, and a picker when it is clicked. The picker's whole visit is one Gesture,
// which begins at the first change; Escape cancels it.
type Swatch struct {
	widget.DisableableWidget
	Tooltip
	Color     color.NRGBA
	OnChanged func(color.NRGBA)
	OnBegin   func()
	OnEnd     func(keep bool)
}

// NewSwatch returns a white swatch.
func NewSwatch(changed func(color.NRGBA)) *Swatch {
	s := &Swatch{Color: color.NRGBA{R: 255, G: 255, B: 255, A: 255}, OnChanged: changed}
	s.ExtendBaseWidget(s)
	return s
}

// SetColor shows a colour.
func (s *Swatch) SetColor(c color.NRGBA) {
	if c != s.Color {
		s.Color = c
		s.Refresh()
	}
}

// Tapped opens the picker.
func (s *Swatch) Tapped(*fyne.PointEvent) {
	if s.Disabled() {
		return
	}
	before, begun := s.Color, false
	showColorPicker(CanvasOf(s), Below(s), before, func(c color.NRGBA) {
		if !begun && s.OnBegin != nil {
			s.OnBegin()
		}
		begun = true
		s.SetColor(c)
		s.OnChanged(c)
	}, func(keep bool) {
		if !keep {
			s.SetColor(before)
		}
		if begun && s.OnEnd != nil {
			s.OnEnd(keep)
		}
	})
}

// CreateRenderer implements fyne.Widget.
func (s *Swatch) CreateRenderer() fyne.WidgetRenderer {
	well, opacity := Rounded(nil), canvas.NewRectangle(theme.Accent)
	rim := Rounded(theme.Control) // so that white in the light theme is no empty box
	well.StrokeColor, well.StrokeWidth, well.CornerRadius = theme.Faint, 1, 2
	return &Renderer{Widget: s, Parts: []fyne.CanvasObject{rim, well, opacity},
		Min: func() fyne.Size { return fyne.NewSize(32, theme.RowHeight) },
		Arrange: func(size fyne.Size) {
			well.FillColor, opacity.Hidden = s.Color, s.Color.A == 255
			rim.Resize(size)
			Place(well, 3, 3, size.Width-6, size.Height-6)
			Place(opacity, 3, size.Height-4, (size.Width-6)*float32(s.Color.A)/255, 2)
		}}
}

// hsva is a colour as the picker holds it, each part from 0 to 1. Unlike red, green and blue, it keeps
// the hue of a grey.
type hsva struct{ h, s, v, a float64 }

func (c hsva) nrgba() color.NRGBA {
	channel := func(n float64) uint8 {
		k := math.Mod(n+c.h*6, 6)
		return uint8(math.Round(255 * c.v * (1 - c.s*max(0, min(k, 4-k, 1)))))
	}
	return color.NRGBA{R: channel(5), G: channel(3), B: channel(1), A: uint8(math.Round(255 * c.a))}
}

func toHSVA(c color.NRGBA) hsva {
	r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
	out := hsva{v: max(r, g, b), a: float64(c.A) / 255}
	span := out.v - min(r, g, b)
	switch {
	case span == 0:
		return out
	case out.v == r:
		out.h = math.Mod((g-b)/span+6, 6) / 6
	case out.v == g:
		out.h = ((b-r)/span + 2) / 6
	default:
		out.h = ((r-g)/span + 4) / 6
	}
	out.s = span / out.v
	return out
}

func parseHex(text string) (color.NRGBA, error) {
	t := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(t) == 3 {
		t = string([]byte{t[0], t[0], t[1], t[1], t[2], t[2]})
	}
	if len(t) == 6 {
		t += "ff"
	}
	b, err := hex.DecodeString(t)
	if err != nil || len(b) != 4 {
		return color.NRGBA{}, errors.New("a colour is written as #rgb, #rrggbb or #rrggbbaa")
	}
	return color.NRGBA{R: b[0], G: b[1], B: b[2], A: b[3]}, nil
}

// showColorPicker opens a picker that reports each change. Done runs once, as it closes; keep is false
// for Escape.
func showColorPicker(c fyne.Canvas, at fyne.Position, start color.NRGBA, changed func(color.NRGBA), done func(keep bool)) {
	now, text, fields := toHSVA(start), NewEntry(nil), Column(8)
	set := func(to hsva) {
		now = to
		text.Reset(value.FormatColor(now.nrgba()))
		fields.Refresh()
		changed(now.nrgba())
	}
	add := func(height float32, with func(x, y float64) hsva, where func() (x, y float64), shown func(hsva) hsva) {
		f := &colorField{where: where, pick: func(x, y float64) { set(with(x, y)) },
			colorAt: func(x, y float64) color.NRGBA { return shown(with(x, y)).nrgba() }}
		f.ExtendBaseWidget(f)
		fields.Add(Sized(208, height, f))
	}
	add(132, func(x, y float64) hsva { return hsva{now.h, x, 1 - y, now.a} },
		func() (x, y float64) { return now.s, 1 - now.v }, func(c hsva) hsva { return hsva{c.h, c.s, c.v, 1} })
	add(14, func(x, _ float64) hsva { return hsva{x, now.s, now.v, now.a} },
		func() (x, y float64) { return now.h, 0.5 }, func(c hsva) hsva { return hsva{c.h, 1, 1, 1} })
	add(14, func(x, _ float64) hsva { return hsva{now.h, now.s, now.v, x} },
		func() (x, y float64) { return now.a, 0.5 }, func(c hsva) hsva { return c })

	text.Reset(value.FormatColor(start))
	text.OnCommit = func(typed string) error {
		c, err := parseHex(typed)
		if err == nil {
			set(toHSVA(c))
		}
		return err
	}
	var p *Popup
	ok := NewButton("Done", "", func() { p.Dismiss(false) })
	p = ShowPopup(c, at, Pad(10, 10, Column(8, fields, Row(6, Grow(text), ok))))
	p.OnDismiss = func(escaped bool) { done(!escaped) }
	p.OnKey = func(e *fyne.KeyEvent) {
		if IsReturn(e.Name) {
			p.Dismiss(false)
		}
	}
	p.Lead(text)
}

// colorField is a gradient to click or drag on. Its coordinates run from 0 to 1.
type colorField struct {
	widget.BaseWidget
	colorAt func(x, y float64) color.NRGBA
	where   func() (x, y float64)
	pick    func(x, y float64)
}

func (f *colorField) Tapped(e *fyne.PointEvent) {
	unit := func(v, size float32) float64 { return float64(min(max(v/size, 0), 1)) }
	f.pick(unit(e.Position.X, f.Size().Width), unit(e.Position.Y, f.Size().Height))
}

func (f *colorField) Dragged(e *fyne.DragEvent) { f.Tapped(&e.PointEvent) }

func (f *colorField) DragEnd() {}

func (f *colorField) draw(width, height int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			c := f.colorAt(float64(x)/float64(width), float64(y)/float64(height))
			check := 150 + 60*((x/7+y/7)%2)
			over := func(v uint8) uint8 { return uint8((int(v)*int(c.A) + check*(255-int(c.A))) / 255) }
			img.SetRGBA(x, y, color.RGBA{R: over(c.R), G: over(c.G), B: over(c.B), A: 255})
		}
	}
	return img
}

func (f *colorField) CreateRenderer() fyne.WidgetRenderer {
	gradient := canvas.NewRaster(f.draw)
	ring := &canvas.Rectangle{StrokeColor: color.White, StrokeWidth: 2, CornerRadius: 6, FillColor: theme.Shade.Alpha(0x30)}
	return &Renderer{Widget: f, Parts: []fyne.CanvasObject{gradient, ring}, Arrange: func(size fyne.Size) {
		x, y := f.where()
		gradient.Resize(size)
		gradient.Refresh()
		Place(ring, float32(x)*size.Width-6, float32(y)*size.Height-6, 12, 12)
	}}
}
