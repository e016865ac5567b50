package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// gameControls turns Fyne's keys and buttons into a game's input.
type gameControls struct{ send func(world.Input) }

var buttonNames = map[desktop.MouseButton]string{
	desktop.MouseButtonPrimary: "MouseLeft", desktop.MouseButtonSecondary: "MouseRight", desktop.MouseButtonTertiary: "MouseMiddle",
}

func (g gameControls) key(key fyne.KeyName, down bool) { g.named(string(key), down) }

func (g gameControls) button(button desktop.MouseButton, down bool) {
	g.named(buttonNames[button], down)
}

func (g gameControls) named(name string, down bool) {
	if proper, ok := field.KeyName(name); ok {
		g.send(world.Input{Key: proper, Down: down})
	}
}

// point moves the pointer, in the game's view.
func (g gameControls) point(at geom.Vec) {
	g.send(world.Input{At: geom.Vec{X: snapped(at.X, 1), Y: snapped(at.Y, 1)}})
}
