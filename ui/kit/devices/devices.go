// Package devices tells what Fyne does not: where a key lies on the keyboard, and how the gamepads stand.
// It is for the window's goroutine.
package devices

import (
	"fyne.io/fyne/v2"

	"diorama/runtime/field"
	"diorama/runtime/play/controls"
)

// System is what the desktop knows. The zero System has no gamepads, and knows keys only by their names.
type System struct {
	// Places names the keys that differ between layouts, by scan code, for what a US keyboard has there.
	Places map[int]string
	// Pads returns the gamepads that are plugged in now.
	Pads func() []controls.Pad
}

var system System

// Use sets the System. Package display does so when it opens.
func Use(s System) { system = s }

// Key returns a game's name for a key, which goes by its place, or false if games cannot use it.
func Key(e *fyne.KeyEvent) (string, bool) {
	if name, found := system.Places[e.Physical.ScanCode]; found {
		return name, true
	}
	return field.KeyName(string(e.Name))
}

// Pads returns the gamepads that are plugged in now.
func Pads() []controls.Pad {
	if system.Pads == nil {
		return nil
	}
	return system.Pads()
}
