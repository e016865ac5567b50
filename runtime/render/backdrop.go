package render

import (
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// mostRepeats bounds the Things that all backdrops together repeat in a frame.
const mostRepeats = 1 << 17

// collectBackdrop lists a Thing, whose own transform to pixels is given, wherever its backdrop puts it in sight.
func (r *Renderer) collectBackdrop(t *world.Thing, b world.Backdrop, own, view *geom.Affine, in inherited) {
	first, last, every := geom.Vec{}, geom.Vec{}, b.Every
	if b.RepeatX || b.RepeatY {
		toWorld, _ := view.Invert()
		drawn := toWorld.Mul(*own).Apply(geom.Vec{}).Sub(t.Position()).Add(b.Shift) // backdrops above it count too
		box, seen := Extent(t), r.seen
		if !b.Within.Empty() {
			seen.Min = geom.Vec{X: max(seen.Min.X, b.Within.Min.X), Y: max(seen.Min.Y, b.Within.Min.Y)}
			seen.Max = geom.Vec{X: min(seen.Max.X, b.Within.Max.X), Y: min(seen.Max.Y, b.Within.Max.Y)}
		}
		before, after := seen.Min.Sub(box.Max).Sub(drawn), seen.Max.Sub(box.Min).Sub(drawn)
		if b.RepeatX {
			first.X, last.X, every.X = repeats(before.X, after.X, every.X, box.Size().X)
		}
		if b.RepeatY {
			first.Y, last.Y, every.Y = repeats(before.Y, after.Y, every.Y, box.Size().Y)
		}
	}
	cost := size(t)
	for row := 0.0; row <= last.Y-first.Y && first.X <= last.X; row++ {
		for column := 0.0; column <= last.X-first.X; column++ {
			if row+column > 0 {
				if r.repeated += cost; r.repeated > mostRepeats {
					return
				}
			}
			shift, moved := b.Shift.Add(geom.Vec{X: (first.X + column) * every.X, Y: (first.Y + row) * every.Y}), *own
			moved.X, moved.Y = own.X+view.A*shift.X+view.C*shift.Y, own.Y+view.B*shift.X+view.D*shift.Y
			r.collectAt(t, &moved, view, in)
		}
	}
}

// repeats returns the first and last multiples of a step that lie between two shifts, and the step.
func repeats(from, to, every, size float64) (first, last, step float64) {
	if step = math.Abs(every); step == 0 {
		step = size
	}
	if step < 1 {
		return 0, 0, 0
	}
	return math.Floor(from/step) + 1, math.Ceil(to/step) - 1, step
}

// size counts a Thing and those below it.
func size(t *world.Thing) int {
	n := 1
	for _, child := range t.Children() {
		n += size(child)
	}
	return n
}
