package world

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// Input is one thing that a player did: a key or button going down or up, a stick or trigger
// moving, some typing, or, with neither Key nor Text, the pointer moving. A list of them is all that a tick takes from outside.
type Input struct {
	Key  string // a proper name, as field.KeyName gives it
	Down bool
	// Tilt, if it is between 0 and 1, says that the key is down only so far, as a stick or a trigger can be.
	Tilt   float64
	Player int      // whose keyboard or gamepad it is, up to field.Players; 0 is the first, as 1 is
	Text   string   // characters that were typed
	At     geom.Vec // where the pointer moved to, in view pixels
}

// Push returns the Input that takes a player's key down by so much, from 0 to 1.
func Push(player int, key string, strength float64) Input {
	in := Input{Key: key, Down: strength > 0}
	if in.Down && strength < 1 {
		in.Tilt = strength
	}
	if player > 1 {
		in.Player = player
	}
	return in
}

// Strength returns how far down the key is, from 0 to 1.
func (in Input) Strength() float64 {
	switch {
	case !in.Down:
		return 0
	case in.Tilt > 0 && in.Tilt < 1:
		return in.Tilt
	}
	return 1
}

// Control names the key with its player, as in "P2:PadA".
func (in Input) Control() string { return field.WithPlayer(in.Player, in.Key) }

// Player is a player's number, from 1, or Anyone.
type Player int

// Anyone stands for all the players at once.
const Anyone Player = 0

// Is reports whether p is a certain player, or Anyone.
func (p Player) Is(other Player) bool { return p == Anyone || p == other }

const primaryButton = "MouseLeft"

// A stick counts as a held key from half way, and until it is well back, so that a trembling thumb presses it once.
const pressTilt, releaseTilt = 0.5, 0.35

// inputState names keys as Input.Control does. Its parts are replaced at each change, so snapshots share them.
type inputState struct {
	down, pressed []string
	tilts         value.Value // a record of the keys that are part of the way down, and how far
	pointer       geom.Vec
	grabbed       bool // the main button is down, and a control has taken its click
	hearing
}

func (w *World) feed(input []Input) {
	w.input.pressed, w.holder = nil, w.InputHolder()
	w.tellOfOwedReleases()
	for _, in := range input {
		if in.Text != "" {
			w.broadcastTo(w.audience(), topicTyped, value.Record(value.M("text", value.Str(in.Text))), nil)
			continue
		} else if in.Key == "" {
			w.input.pointer = in.At
			continue
		}
		control, strength := in.Control(), in.Strength()
		w.input.grabbed = w.input.grabbed && control != primaryButton
		w.input.tilt(control, strength)
		switch held := slices.Contains(w.input.down, control); {
		case !held && strength >= pressTilt:
			w.press(control)
			w.followHolder()
		case held && strength < releaseTilt:
			w.input.down = without(w.input.down, control)
			w.tellOfRelease(control)
		}
	}
}

func (s *inputState) tilt(control string, strength float64) {
	if strength > 0 && strength < 1 {
		s.tilts = s.tilts.With(control, value.Num(strength))
	} else if s.tilts.Get(control).IsSet() {
		s.tilts = s.tilts.Without(control)
	}
}

func (w *World) press(control string) {
	var clicked *Thing
	var at value.Value
	if control == primaryButton {
		clicked, at = w.ThingAmong(w.Pointer(), func(t *Thing) bool { return t.SeenAt(w.Pointer()) }), value.Vec(w.Pointer())
		if taker := takerOf(clicked, w.Pointer()); taker != nil {
			w.input.grabbed = true
			if clicked.Emit(topicClicked, at, nil); taker != clicked && taker.Alive() {
				taker.Emit(topicClicked, at, nil)
			}
			return
		}
	}
	w.input.down = append(slices.Clip(w.input.down), control)
	w.input.pressed = append(slices.Clip(w.input.pressed), control)
	audience := w.audience() // one that the key lets in does not hear it
	if audience != nil {
		w.input.missed = append(slices.Clip(w.input.missed), control)
	}
	w.broadcastTo(audience, topicKeyPressed, w.keyPayload(control), nil)
	if control == primaryButton {
		w.broadcastTo(audience, topicPointerPressed, at, nil)
	}
	if clicked.Alive() {
		clicked.Emit(topicClicked, at, nil)
	}
}

// takerOf returns the Thing that keeps a click on another from the game's input, or nil: that one itself,
// or the nearest control above it that it is drawn on there, as an icon is on its button. A panel leaves its children their clicks.
func takerOf(clicked *Thing, at geom.Vec) *Thing {
	for t := clicked; t != nil; t = t.Parent() {
		takes := func(i *Instance) bool { return i.takesClicks() && (t == clicked || !i.def.Arranges && t.Covers(at)) }
		if slices.ContainsFunc(t.instances, takes) {
			return t
		}
	}
	return nil
}

func (i *Instance) takesClicks() bool {
	return i.enabled && i.def.TakesClicks != nil && i.def.TakesClicks(i)
}

func (w *World) keyPayload(control string) value.Value {
	b := w.bindings()
	player, key := b.whose(control)
	return value.Record(value.M("key", value.Str(key)), value.M("input", value.Str(b.inputOf(key))), value.M("player", value.Int(int(player))))
}

// Down reports whether a player holds a key, or any key of a named input.
func (w *World) Down(player Player, name string) bool { return w.anyKey(w.input.down, player, name) }

// Pressed reports whether a player's key, or any key of a named input, went down in this tick.
func (w *World) Pressed(player Player, name string) bool {
	return w.anyKey(w.input.pressed, player, name)
}

// KeyDown is Down for Anyone.
func (w *World) KeyDown(name string) bool { return w.Down(Anyone, name) }

// KeyPressed is Pressed for Anyone.
func (w *World) KeyPressed(name string) bool { return w.Pressed(Anyone, name) }

func (w *World) anyKey(controls []string, player Player, name string) bool {
	b := w.bindings()
	keys := b.asked(name)
	return slices.ContainsFunc(controls, func(control string) bool { return b.counts(control, player, keys) && !w.hidden(control) })
}

// Axis returns how far a player pushes one key or named input, less how far another: from -1 to 1.
// A key counts in full, and a stick or a trigger by how far it has moved.
func (w *World) Axis(player Player, negative, positive string) float64 {
	return w.strength(player, positive) - w.strength(player, negative)
}

func (w *World) strength(player Player, name string) (most float64) {
	b := w.bindings()
	keys := b.asked(name)
	for _, control := range w.input.down {
		if b.counts(control, player, keys) && !w.input.tilts.Get(control).IsSet() && !w.hidden(control) {
			return 1
		}
	}
	for _, tilt := range w.input.tilts.Members() {
		if b.counts(tilt.Key, player, keys) && !w.hidden(tilt.Key) {
			most = max(most, tilt.Value.Num())
		}
	}
	return most
}

// Held returns the Inputs that would take the keys from rest to where they are.
func (w *World) Held() (held []Input) {
	add := func(control string, strength float64) {
		player, key := field.CutPlayer(control)
		held = append(held, Push(player, key, strength))
	}
	for _, control := range w.input.down {
		if !w.input.tilts.Get(control).IsSet() {
			add(control, 1)
		}
	}
	if w.input.grabbed {
		add(primaryButton, 1)
	}
	for _, tilt := range w.input.tilts.Members() {
		add(tilt.Key, tilt.Value.Num())
	}
	return held
}

// ViewPointer returns the pointer in view pixels.
func (w *World) ViewPointer() geom.Vec {
	if w.depth > 0 {
		if watch := w.bindings().watch; watch != nil {
			watch(PointerName)
		}
	}
	return w.input.pointer
}

// Pointer returns the pointer in the world.
func (w *World) Pointer() geom.Vec {
	toWorld, _ := w.View().Invert()
	return toWorld.Apply(w.ViewPointer())
}

// PointerHeld reports whether the pointer's main button is still down on the control that took its click.
func (w *World) PointerHeld() bool { return w.input.grabbed }

// WantsText reports whether anything would hear typed characters.
func (w *World) WantsText() bool { return w.Listens(topicTyped) }
