//go:build cgo

package display

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"diorama/runtime/geom"
	"diorama/runtime/play/controls"
	"diorama/ui/kit/devices"
)

// useDevices needs GLFW to have started.
func useDevices() {
	places := map[int]string{}
	place := func(key glfw.Key, name rune) {
		if code := glfw.GetKeyScancode(key); code >= 0 {
			places[code] = string(name)
		}
	}
	// GLFW numbers the keys that print by the character that a US keyboard has there.
	for _, name := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-=[]\\;',./`" {
		place(glfw.Key(name), name)
	}
	for i, name := range "0123456789./" {
		place(glfw.KeyKP0+glfw.Key(i), name)
	}
	place(glfw.KeyKPSubtract, '-')
	devices.Use(devices.System{Places: places, Pads: pluggedPads})
}

var padButtons = [...]string{
	glfw.ButtonA: "PadA", glfw.ButtonB: "PadB", glfw.ButtonX: "PadX", glfw.ButtonY: "PadY",
	glfw.ButtonDpadLeft: "PadLeft", glfw.ButtonDpadRight: "PadRight", glfw.ButtonDpadUp: "PadUp", glfw.ButtonDpadDown: "PadDown",
	glfw.ButtonStart: "PadStart", glfw.ButtonBack: "PadBack", glfw.ButtonLeftBumper: "PadLB", glfw.ButtonRightBumper: "PadRB",
	glfw.ButtonLeftThumb: "PadLS", glfw.ButtonRightThumb: "PadRS",
}

// pluggedPads finds those that came since the last call too, since GLFW looks for them whenever Fyne polls for events.
func pluggedPads() (pads []controls.Pad) {
	for id := glfw.Joystick1; id <= glfw.JoystickLast; id++ {
		if state := id.GetGamepadState(); state != nil {
			pads = append(pads, padOf(int(id), state))
		}
	}
	return pads
}

func padOf(id int, state *glfw.GamepadState) controls.Pad {
	axis := func(a glfw.GamepadAxis) float64 { return float64(state.Axes[a]) }
	pad := controls.Pad{
		ID:          id,
		LeftStick:   geom.Vec{X: axis(glfw.AxisLeftX), Y: axis(glfw.AxisLeftY)},
		RightStick:  geom.Vec{X: axis(glfw.AxisRightX), Y: axis(glfw.AxisRightY)},
		LeftTrigger: (axis(glfw.AxisLeftTrigger) + 1) / 2, RightTrigger: (axis(glfw.AxisRightTrigger) + 1) / 2, // they rest at -1
	}
	for button, name := range padButtons {
		if name != "" && state.Buttons[button] == glfw.Press {
			pad.Buttons = append(pad.Buttons, name)
		}
	}
	return pad
}
