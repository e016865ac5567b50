package inspector

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/runtime/geom"
	"diorama/runtime/play/controls"
	"diorama/ui/kit/devices"
)

func (d *desk) wantKeys(input, want string) {
	d.T.Helper()
	if got := d.Doc.Scene().Inputs().Find(input); got == nil || strings.Join(got.Keys, " ") != want {
		d.T.Errorf("%s has %v, want %q", input, got, want)
	}
}

func TestInputsAreEditedByPressingKeysAndButtons(t *testing.T) {
	d := open(t, `{}`)
	if !d.card("Inputs").Folded() {
		t.Error("the defaults take up room before anyone asks for them")
	}
	d.Press(d.card("Inputs"), "New input")
	d.Answer("fire")
	const add = "Add a key or a button to fire by pressing it"
	d.Press(d.card("Inputs"), add)
	d.Key(fyne.KeyEscape)
	d.Press(d.card("Inputs"), "More for fire")
	d.Screen.Choose("Add a key for player 2…")
	d.Key(fyne.KeyX)

	// The test driver plays an animation's one frame at once, and that is the second look at the gamepad.
	looks := 0
	devices.Use(devices.System{Pads: func() []controls.Pad {
		looks++
		return []controls.Pad{{Buttons: []string{"PadY"}, RightStick: geom.Vec{X: 0.3, Y: -float64(min(looks-1, 1))}}}
	}})
	defer devices.Use(devices.System{})
	d.Press(d.card("Inputs"), add)
	d.wantKeys("fire", "Escape P2:X RightStickUp")
	d.Press(d.card("Inputs"), "Remove P2:X")
	d.wantKeys("fire", "Escape RightStickUp")

	d.Press(d.card("Inputs"), "Remove PadB")
	d.wantKeys("cancel", "Escape")
	d.Press(d.card("Inputs"), "More for cancel")
	d.Screen.Choose("Reset")
	d.wantKeys("cancel", "Escape PadB")
	d.Picture("inputs")
}

func TestInputsGoToTheProjectUnlessTheSceneHasItsOwn(t *testing.T) {
	d := open(t, `{"settings": {"inputs": {"Jump": ["Z"]}}}`)
	if err := d.Project.MakeFile(); err != nil {
		t.Fatal(err)
	}
	d.MustSay("in this scene")
	d.Press(d.card("Inputs"), "Remove Z")
	d.Press(d.card("Inputs"), "Remove PadB")
	if scene, project := d.Doc.Scene().Settings.JSON(), d.Project.File().Settings.JSON(); scene != `{"inputs":{"Jump":[]}}` || project != `{"inputs":{"cancel":["Escape"]}}` {
		t.Errorf("the scene has %s, and the project %s", scene, project)
	}
	for _, taken := range []string{"jump", "space", " "} {
		if d.Doc.AddInput(taken) == nil {
			t.Errorf("%q was accepted as a new input", taken)
		}
	}
}
