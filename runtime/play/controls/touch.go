package controls

import (
	"maps"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/world"
)

// Layout is the stick and the buttons that a touch screen shows, in the screen's own pixels.
// They act as the first player's gamepad. The zero Layout has none.
type Layout struct {
	Stick   Circle
	Buttons []Button
}

// Circle is where a control is drawn. A finger may miss it by a little.
type Circle struct {
	Center geom.Vec
	Radius float64
}

// Button holds a key while it is touched.
type Button struct {
	Circle
	Label, Key string
}

// buttonPlaces fan out from the bottom right corner, in tenths of the screen's shorter side.
var buttonPlaces = []geom.Vec{{X: 1.5, Y: 1.7}, {X: 3.4, Y: 1.2}, {X: 1.2, Y: 3.6}, {X: 3.1, Y: 3.1}, {X: 5.3, Y: 1.2}, {X: 1.2, Y: 5.5}}

// Arrange lays out controls for a scene's inputs on a screen of some size: the left stick, PadA, PadB and
// PadStart, and a button for each named input that none of those reaches, as far as there is room.
func Arrange(inputs record.Inputs, screen geom.Vec) Layout {
	unit := min(screen.X, screen.Y) / 10
	buttons := []Button{{Label: "A", Key: "PadA"}, {Label: "B", Key: "PadB"}}
	reached := []string{"PadA", "PadB", "PadStart", "LeftStickLeft", "LeftStickRight", "LeftStickUp", "LeftStickDown", "MouseLeft"}
	for _, input := range inputs.List {
		isReached := slices.ContainsFunc(input.Keys, func(key string) bool { return slices.Contains(reached, key) })
		own := slices.IndexFunc(input.Keys, func(key string) bool { player, _ := field.CutPlayer(key); return player == 1 })
		if !isReached && own >= 0 && len(buttons) < len(buttonPlaces) {
			buttons, reached = append(buttons, Button{Label: input.Name, Key: input.Keys[own]}), append(reached, input.Keys[own])
		}
	}
	for i := range buttons {
		buttons[i].Circle = Circle{screen.Sub(buttonPlaces[i].Mul(unit)), 0.8 * unit}
	}
	start := Button{Circle{geom.Vec{X: screen.X}.Add(geom.Vec{X: -0.9, Y: 0.9}.Mul(unit)), 0.5 * unit}, "II", "PadStart"}
	stick := Circle{geom.Vec{Y: screen.Y}.Add(geom.Vec{X: 2.1, Y: -2.1}.Mul(unit)), 1.4 * unit}
	return Layout{stick, append(buttons, start)}
}

func (c Circle) near(at geom.Vec, reach float64) bool { return at.Sub(c.Center).Len() < c.Radius*reach }

func (l Layout) keyAt(at geom.Vec) string {
	if i := slices.IndexFunc(l.Buttons, func(b Button) bool { return b.near(at, 1.2) }); i >= 0 {
		return l.Buttons[i].Key
	}
	return ""
}

// Finger is one touch of the screen.
type Finger struct {
	ID   int      // the same until it is lifted
	At   geom.Vec // in the screen's pixels
	View geom.Vec // the same place in the game's view
}

// role is what a finger does until it is lifted, which is settled by where it comes down.
type role uint8

const (
	idle role = iota
	steering
	pressing // whichever button it slides to
	pointing
)

// Touch follows the fingers on a screen. One that is on no control is the pointer. The zero Touch is ready.
type Touch struct {
	roles map[int]role
	held  held
	tilt  geom.Vec
}

// Update takes all the fingers that are down, and sends what has changed.
func (t *Touch) Update(layout Layout, fingers []Finger, send func(world.Input)) {
	if t.roles == nil {
		t.roles = map[int]role{}
	}
	maps.DeleteFunc(t.roles, func(id int, _ role) bool {
		return !slices.ContainsFunc(fingers, func(f Finger) bool { return f.ID == id })
	})
	var now []world.Input
	t.tilt = geom.Vec{}
	for _, f := range fingers {
		switch t.roleOf(f, layout) {
		case steering:
			t.tilt = f.At.Sub(layout.Stick.Center).Mul(1 / layout.Stick.Radius)
			now = append(now, stick(1, field.Axes()[0], field.Axes()[1], t.tilt)...)
		case pressing:
			if key := layout.keyAt(f.At); key != "" {
				now = append(now, world.Push(1, key, 1))
			}
		case pointing:
			send(world.Input{At: f.View})
			now = append(now, world.Push(1, "MouseLeft", 1))
		}
	}
	t.held.change(now, send)
}

func (t *Touch) roleOf(f Finger, layout Layout) role {
	r, known := t.roles[f.ID]
	if known {
		return r
	}
	switch {
	case layout.keyAt(f.At) != "":
		r = pressing
	case layout.Stick.near(f.At, 1.5):
		r = steering
	default:
		r = pointing
	}
	if r != pressing && slices.Contains(slices.Collect(maps.Values(t.roles)), r) {
		r = idle
	}
	t.roles[f.ID] = r
	return r
}

// Knob returns where to draw the top of the stick.
func (t *Touch) Knob(layout Layout) Circle {
	offset := t.tilt.Mul(layout.Stick.Radius / max(t.tilt.Len(), 1))
	return Circle{layout.Stick.Center.Add(offset), layout.Stick.Radius * 0.45}
}

// Holds reports whether a finger is on a button.
func (t *Touch) Holds(b Button) bool { return slices.Contains(t.held, world.Push(1, b.Key, 1)) }

// Forget is as for Pads.
func (t *Touch) Forget() { t.held = nil }
