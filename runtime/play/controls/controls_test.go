package controls

import (
	"fmt"
	"strings"
	"testing"

	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// sent returns what an update sends, as text.
func sent(update func(send func(world.Input))) string {
	var words []string
	update(func(in world.Input) {
		if in.Key == "" {
			words = append(words, fmt.Sprint(in.At))
		} else {
			words = append(words, fmt.Sprint(in.Control(), "=", in.Strength()))
		}
	})
	return strings.Join(words, " ")
}

func TestGamepadsComeAndGo(t *testing.T) {
	var pads Pads
	a := []string{"PadA"}
	for i, step := range []struct {
		pads []Pad
		want string
	}{
		{[]Pad{{ID: 7, LeftStick: geom.Vec{X: 0.1, Y: -0.15}, LeftTrigger: 0.1}}, ""},
		{[]Pad{{ID: 7, LeftStick: geom.Vec{X: 0.575}}}, "LeftStickRight=0.5"},
		{[]Pad{{ID: 7, LeftStick: geom.Vec{X: 0.577}}}, ""},
		{[]Pad{{ID: 3, Buttons: a}, {ID: 7, LeftStick: geom.Vec{X: -0.97}}}, "LeftStickRight=0 P2:PadA=1 LeftStickLeft=1"},
		{[]Pad{{ID: 3, Buttons: a}}, "LeftStickLeft=0"},
		{[]Pad{{ID: 3, Buttons: a}, {ID: 9, RightTrigger: 1}, {ID: 1}, {ID: 2}, {ID: 4, Buttons: a}}, "PadRT=1"},
		{nil, "P2:PadA=0 PadRT=0"},
	} {
		if got := sent(func(send func(world.Input)) { pads.Update(step.pads, send) }); got != step.want {
			t.Errorf("step %d sent %q, not %q", i, got, step.want)
		}
	}
}

func TestFingersSteerPressAndPoint(t *testing.T) {
	scene := record.New()
	scene.Settings, _ = value.Parse(`{"inputs": {"fire": ["X"], "use": ["E", "PadB"]}}`)
	layout := Arrange(scene.Inputs(), geom.Vec{X: 800, Y: 400})
	if len(layout.Buttons) != 4 || layout.Buttons[2].Label != "fire" {
		t.Fatalf("only fire needs a button of its own: %v", layout.Buttons)
	}
	var touch Touch
	middle, far := geom.Vec{X: 400, Y: 100}, geom.Vec{X: 700, Y: layout.Stick.Center.Y}
	for i, step := range []struct {
		fingers []Finger
		want    string
	}{
		{[]Finger{{ID: 1, At: layout.Stick.Center}, {ID: 2, At: layout.Buttons[0].Center}}, "PadA=1"},
		{[]Finger{{ID: 1, At: far}, {ID: 2, At: layout.Buttons[2].Center}}, "PadA=0 LeftStickRight=1 X=1"},
		{[]Finger{{ID: 3, At: middle, View: geom.Vec{X: 5, Y: 6}}, {ID: 4, At: middle}}, "{5 6} LeftStickRight=0 X=0 MouseLeft=1"},
		{[]Finger{{ID: 4, At: middle}}, "MouseLeft=0"},
	} {
		if got := sent(func(send func(world.Input)) { touch.Update(layout, step.fingers, send) }); got != step.want {
			t.Errorf("step %d sent %q, not %q", i, got, step.want)
		}
	}
}
