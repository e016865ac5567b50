package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/play/controls"
	"diorama/runtime/world"
	"diorama/ui/kit/devices"
	"diorama/ui/kit/widgets"
)

// gameControls gives the keyboard, the mouse and the gamepads to the game that is playing.
type gameControls struct {
	w    *workspace
	pads controls.Pads
	told *play.Game // the one that has heard what the gamepads hold
}

var buttonNames = map[desktop.MouseButton]string{
	desktop.MouseButtonPrimary: "MouseLeft", desktop.MouseButtonSecondary: "MouseRight", desktop.MouseButtonTertiary: "MouseMiddle",
}

func (g *gameControls) send(name string, down bool) {
	if name != "" {
		g.w.ed.Game().Input(world.Input{Key: name, Down: down})
	}
}

// key passes on all but the editor's shortcuts. Control is a key of games too, so one that runs sees it
// until it turns out to begin a shortcut.
func (g *gameControls) key(e *fyne.KeyEvent, down bool) {
	switch name, known := devices.Key(e); {
	case down && g.w.isShortcut(e):
		if widgets.Modifiers()&fyne.KeyModifierControl != 0 {
			g.send("Control", false)
		}
	case down && name == "Control" && g.w.ed.Paused():
	case known:
		g.send(name, down)
	}
}

// isShortcut reports whether a key, with the modifiers that are held, runs a command even in play.
func (s *shell) isShortcut(e *fyne.KeyEvent) bool {
	keys := string(e.Name)
	if e.Name == fyne.KeyUnknown { // as a Cyrillic letter is; then Fyne's shortcuts go by its place
		keys, _ = devices.Key(e)
	}
	switch widgets.Modifiers() {
	case fyne.KeyModifierShortcutDefault:
		keys = "Ctrl+" + keys
	case fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift:
		keys = "Ctrl+Shift+" + keys
	default:
		if !isFunctionKey(keys) {
			return false
		}
	}
	return slices.ContainsFunc(s.commands(), func(c command) bool { return c.keys == keys || c.otherKeys == keys })
}

func (g *gameControls) button(button desktop.MouseButton, down bool) {
	g.send(buttonNames[button], down)
}

// point moves the pointer, in the game's view.
func (g *gameControls) point(at geom.Vec) {
	g.w.ed.Game().Input(world.Input{At: geom.Vec{X: snapped(at.X, 1), Y: snapped(at.Y, 1)}})
}

// readPads is for just before a tick. A gamepad plays wherever the focus is.
func (g *gameControls) readPads() {
	game := g.w.ed.Game()
	if game != g.told {
		g.told = game
		g.pads.Forget()
	}
	if game != nil {
		g.pads.Update(devices.Pads(), game.Input)
	}
}

// release lets go of every key, but for what the gamepads still hold.
func (g *gameControls) release() {
	g.w.ed.Game().ReleaseKeys()
	g.pads.Forget()
}
