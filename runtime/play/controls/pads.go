// Package controls turns what gamepads and touch screens report into a game's input. It needs no
// toolkit: a window reads its devices once a frame, and hands over what it found.
package controls

import (
	"math"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// A stick or a trigger is at rest within deadZone of its centre, and all the way over from fullTilt.
const deadZone, fullTilt = 0.2, 0.95

// Pad is how one gamepad stands.
type Pad struct {
	ID                        int      // the same for as long as it is plugged in
	Buttons                   []string // those that are held, of field.PadKeys; the triggers aside
	LeftStick, RightStick     geom.Vec // each way from -1 to 1, with y down
	LeftTrigger, RightTrigger float64  // from 0 to 1
}

// Pads gives each gamepad to a player. One that is plugged in goes to the first player who has none,
// and the others keep theirs when one is pulled out. The zero Pads is ready.
type Pads struct {
	ids  [field.Players]int
	has  [field.Players]bool
	held held
}

// Update takes all the gamepads that are plugged in, and sends what has changed. What a lost one held is let go.
func (p *Pads) Update(pads []Pad, send func(world.Input)) {
	for i, id := range p.ids {
		p.has[i] = p.has[i] && slices.ContainsFunc(pads, func(pad Pad) bool { return pad.ID == id })
	}
	var now []world.Input
	for _, pad := range pads {
		if player := p.playerOf(pad.ID); player > 0 {
			now = append(now, pad.inputs(player)...)
		}
	}
	p.held.change(now, send)
}

// playerOf returns 0 if every player has another gamepad.
func (p *Pads) playerOf(id int) int {
	for i := range p.ids {
		if p.has[i] && p.ids[i] == id {
			return i + 1
		}
	}
	free := slices.Index(p.has[:], false)
	if free >= 0 {
		p.ids[free], p.has[free] = id, true
	}
	return free + 1
}

// Forget is for when the game has let go of all keys, or is a new one: the next Update sends all that is held.
func (p *Pads) Forget() { p.held = nil }

func (pad Pad) inputs(player int) (inputs []world.Input) {
	for _, button := range pad.Buttons {
		inputs = append(inputs, world.Push(player, button, 1))
	}
	axes := field.Axes()
	return slices.Concat(inputs, stick(player, axes[0], axes[1], pad.LeftStick), stick(player, axes[2], axes[3], pad.RightStick),
		[]world.Input{
			world.Push(player, "PadLT", coarse(beyondDeadZone(pad.LeftTrigger))),
			world.Push(player, "PadRT", coarse(beyondDeadZone(pad.RightTrigger))),
		})
}

// stick has a round dead zone, so that no direction is favoured.
func stick(player int, across, down field.Axis, at geom.Vec) []world.Input {
	at = at.Unit().Mul(beyondDeadZone(at.Len()))
	return slices.Concat(Tilt(player, across, coarse(at.X)), Tilt(player, down, coarse(at.Y)))
}

// Tilt returns the Inputs that put a stick at a place from -1 to 1 on one axis.
func Tilt(player int, axis field.Axis, to float64) []world.Input {
	if to < 0 {
		axis.Negative, axis.Positive, to = axis.Positive, axis.Negative, -to
	}
	return []world.Input{world.Push(player, axis.Negative, 0), world.Push(player, axis.Positive, to)}
}

func beyondDeadZone(x float64) float64 { return max(0, min((x-deadZone)/(fullTilt-deadZone), 1)) }

// coarse rounds to a fiftieth, so that a stick's noise does not fill a recording.
func coarse(x float64) float64 { return math.Round(x*50) / 50 }

// held is what a device last said is down.
type held []world.Input

// change sends what differs between then and now, releases first.
func (h *held) change(now []world.Input, send func(world.Input)) {
	now = slices.DeleteFunc(now, func(in world.Input) bool { return !in.Down })
	for _, was := range *h {
		if !slices.ContainsFunc(now, func(in world.Input) bool { return in.Key == was.Key && in.Player == was.Player }) {
			send(world.Push(was.Player, was.Key, 0))
		}
	}
	for _, in := range now {
		if !slices.Contains(*h, in) {
			send(in)
		}
	}
	*h = now
}
