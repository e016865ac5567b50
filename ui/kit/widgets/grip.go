package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/ui/kit/theme"
)

// Slot is a gap in which something dragged can be dropped.
type Slot struct {
	At    fyne.Position // of its left end, on the canvas
	Width float32
	Drop  func()
}

// SlotsAround returns the gaps before, between and after some objects that stand in a column.
// Drop gets the index of the object that follows the gap.
func SlotsAround[T fyne.CanvasObject](objects []T, drop func(before int)) []Slot {
	var slots []Slot
	for i, o := range objects {
		at, size := PositionOf(o), o.Size()
		slots = append(slots, Slot{at, size.Width, func() { drop(i) }})
		if i == len(objects)-1 {
			slots = append(slots, Slot{at.AddXY(0, size.Height), size.Width, func() { drop(i + 1) }})
		}
	}
	return slots
}

// Grip is a handle by which a row is dragged to another place. Escape cancels the drag.
type Grip struct {
	Icon
	Tooltip
	Gesture
	// Slots lists the places that the row can go to. It runs at the start of each drag.
	Slots func() []Slot

	slots  []Slot
	chosen *Slot
}

// NewGrip returns a faint grip.
func NewGrip(slots func() []Slot) *Grip {
	g := &Grip{Icon: Icon{Name: "grip", Color: theme.Faint}, Tooltip: Tooltip{Tip: "Drag to reorder"}, Slots: slots}
	g.OnBegin = func() { g.slots, g.chosen = g.Slots(), nil }
	g.OnEnd = func(keep bool) {
		g.mark(nil)
		if keep && g.chosen != nil {
			g.chosen.Drop()
		}
	}
	g.ExtendBaseWidget(g)
	return g
}

// Cursor implements desktop.Cursorable.
func (g *Grip) Cursor() desktop.Cursor { return desktop.VResizeCursor }

// Dragged marks the slot nearest to the pointer.
func (g *Grip) Dragged(e *fyne.DragEvent) {
	if !g.begin(g) {
		return
	}
	g.Tooltip.MouseOut()
	nearest := math.Inf(1)
	for i, slot := range g.slots {
		gap := e.AbsolutePosition.Subtract(slot.At)
		if distance := math.Abs(float64(gap.Y)) + math.Abs(float64(gap.X))/20; distance < nearest {
			nearest, g.chosen = distance, &g.slots[i]
		}
	}
	g.mark(g.chosen)
}

func (g *Grip) mark(slot *Slot) {
	n, ok := notesOn(CanvasOf(g))
	if !ok {
		return
	}
	if slot == nil {
		setNote(n.list)
		return
	}
	line, at := Rounded(theme.Accent), slot.At.Subtract(PositionOf(n.list))
	line.CornerRadius = 1
	Place(line, at.X, at.Y-2, slot.Width, 2)
	setNote(n.list, line)
}
