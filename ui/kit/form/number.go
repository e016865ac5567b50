package form

import (
	"math"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

func numberControl(r *Row) *control {
	c := entryControl(r, widgets.NewEntry(nil), "", r.typed)
	c.addSuffix(r)
	step, start := stepOf(r.spec), 0.0
	begin, end := r.gesture(func() { start = r.coerced().Num() })
	c.entry.OnKey = func(key *fyne.KeyEvent) bool {
		by := map[fyne.KeyName]float64{fyne.KeyUp: step, fyne.KeyDown: -step}[key.Name]
		if by != 0 {
			c.entry.Flush()
			r.enter(value.Num(tidy(r.coerced().Num() + by)))
		}
		return by != 0
	}
	if !r.has(Literal) {
		r.offerSentences(c.entry)
	}
	if !r.has(readOnly) {
		r.label.OnBegin, r.label.OnEnd = begin, end
		r.label.OnScrub = func(steps float64) {
			if !r.computed() {
				r.enter(value.Num(tidy(start + math.Round(steps*10)/10*step)))
			}
		}
	}
	if span := r.spec.Max - r.spec.Min; span > 0 && span <= widestSlider && !r.has(Bare) {
		slider := widgets.NewSlider(r.spec.Min, r.spec.Max, func(n float64) { r.enter(value.Num(n)) })
		slider.Step, slider.OnBegin, slider.OnEnd = step, begin, end
		disableIf(r.has(readOnly), slider)
		c.beside = widgets.Row(6, widgets.Grow(slider), widgets.Sized(max(54, 36+c.width), 0, c.beside))
		c.after(func(value.Value, bool) { slider.SetValue(r.coerced().Num()) })
	}
	return c
}

// Suffix returns what is written after a number: what it stands for if it is 0, or else its unit.
func Suffix(spec *field.Spec, n value.Value) string {
	if n.Kind() != value.KindNumber {
		return ""
	}
	if n.Num() == 0 && spec.Zero != "" {
		return spec.Zero
	}
	return spec.Unit
}

// addSuffix writes a number's Suffix at the end of its entry.
func (c *control) addSuffix(r *Row) {
	if r.spec.Unit == "" && r.spec.Zero == "" {
		return
	}
	words := &widgets.Label{Color: theme.Faint, TextSize: theme.SmallText}
	words.ExtendBaseWidget(words)
	box := container.New(suffixed{c.entry}, c.entry, words)
	c.beside, c.width = box, max(widgets.TextWidth(r.spec.Unit), widgets.TextWidth(r.spec.Zero))+4
	show, onTyped := func(n value.Value) {
		words.SetText(Suffix(r.spec, n))
		box.Layout.Layout(box.Objects, box.Size())
	}, c.entry.OnTyped
	c.after(func(_ value.Value, mixed bool) {
		if show(r.coerced()); mixed {
			show(value.Value{})
		}
	})
	c.entry.OnTyped = func(text string) {
		typed, _ := value.ParseNumber(text)
		if show(typed); onTyped != nil {
			onTyped(text)
		}
	}
}

// suffixed lays some words over the end of an entry, unless its text needs the room.
type suffixed struct{ entry *widgets.Entry }

func (s suffixed) MinSize([]fyne.CanvasObject) fyne.Size { return s.entry.MinSize() }

func (s suffixed) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const inset = 6
	words := objects[1]
	width := words.MinSize().Width + 1
	widgets.Place(s.entry, 0, 0, size.Width, size.Height)
	widgets.Place(words, size.Width-width-inset, 0, width, size.Height)
	widgets.SetVisible(words, widgets.TextWidth(s.entry.Text)+width+2*inset <= size.Width)
}

// widestSlider is the widest range that a slider is any use for; a wider one is only a limit.
const widestSlider = 1000

func stepOf(spec *field.Spec) float64 {
	switch span := spec.Max - spec.Min; {
	case spec.Step > 0:
		return spec.Step
	case spec.Type == field.TypeInteger || span > 20:
		return 1
	case span > 2:
		return 0.1
	}
	return 0.01
}

// tidy drops the last digits that adding binary fractions leaves.
func tidy(n float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'f', 9, 64), 64)
	return rounded + 0 // no negative zero
}
