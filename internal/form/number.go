package form

import (
	"math"
	"strconv"

	"fyne.io/fyne/v2"

	"diorama/internal/widgets"
	"diorama/runtime/field"
	"diorama/runtime/value"
)

func numberControl(r *Row) *control {
	c := entryControl(r, widgets.NewEntry(nil), "", r.typed)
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
		c.beside = widgets.Row(6, widgets.Grow(slider), widgets.Sized(54, 0, c.entry))
		c.after(func(value.Value, bool) { slider.SetValue(r.coerced().Num()) })
	}
	return c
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
