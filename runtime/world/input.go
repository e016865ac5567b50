package world

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// Input is one thing that the player did: a key or button going down or up, or, with no Key,
// the pointer moving.
type Input struct {
	Key  string // a proper name, as field.KeyName gives it
	Down bool
	At   geom.Vec // where the pointer moved to, in view pixels
}

const primaryButton = "MouseLeft"

// inputState's slices are replaced at each change, so snapshots share them.
type inputState struct {
	down, pressed []string
	pointer       geom.Vec
}

func (w *World) feed(input []Input) {
	w.input.pressed = nil
	for _, in := range input {
		switch held := slices.Contains(w.input.down, in.Key); {
		case in.Key == "":
			w.input.pointer = in.At
		case in.Down && !held:
			w.press(in.Key)
		case !in.Down && held:
			w.input.down = slices.DeleteFunc(slices.Clone(w.input.down), func(key string) bool { return key == in.Key })
			w.Broadcast(topicKeyReleased, w.keyPayload(in.Key), nil)
		}
	}
}

func (w *World) press(key string) {
	var clicked *Thing
	at := value.Vec(w.Pointer())
	if key == primaryButton {
		clicked = w.ThingAt(w.Pointer())
		if clicked != nil && slices.ContainsFunc(clicked.instances, (*Instance).takesClicks) {
			clicked.Emit(topicClicked, at, nil)
			return
		}
	}
	w.input.down = append(slices.Clip(w.input.down), key)
	w.input.pressed = append(slices.Clip(w.input.pressed), key)
	w.Broadcast(topicKeyPressed, w.keyPayload(key), nil)
	if key == primaryButton {
		w.Broadcast(topicPointerPressed, at, nil)
	}
	if clicked.Alive() {
		clicked.Emit(topicClicked, at, nil)
	}
}

func (i *Instance) takesClicks() bool {
	return i.enabled && i.def.TakesClicks != nil && i.def.TakesClicks(i)
}

// keyPayload names the key, and the first of the scene's inputs that it belongs to.
func (w *World) keyPayload(key string) value.Value {
	input := ""
	for _, m := range slices.Backward(w.inputs.Members()) {
		if w.KeyIs(key, m.Key) {
			input = m.Key
		}
	}
	return value.Record(value.M("key", value.Str(key)), value.M("input", value.Str(input)))
}

// KeysOf returns the keys that a name stands for: a key's own, or those of one of the scene's
// inputs. It returns none for any other name. Callers must not change the result.
func (w *World) KeysOf(name string) []string {
	keys, known := w.keyGroups[name]
	if known {
		return keys
	}
	group := w.inputs.Fold(strings.TrimSpace(name)).Or(value.Str(name))
	if group.Kind() != value.KindList {
		group = value.List(group)
	}
	for _, item := range group.Items() {
		text := item.Str()
		if item.Kind() == value.KindNumber {
			text = item.String()
		}
		if key, ok := field.KeyName(text); ok {
			keys = append(keys, key)
		}
	}
	if keys != nil {
		w.keyGroups[name] = keys
	}
	return keys
}

// KeyIs reports whether a key is the one that a name stands for, or one of them.
func (w *World) KeyIs(key, name string) bool { return slices.Contains(w.KeysOf(name), key) }

// KeyDown reports whether a key, or any key of a named input, is held.
func (w *World) KeyDown(name string) bool { return w.anyKey(w.input.down, name) }

// KeyPressed reports whether a key, or any key of a named input, went down in this tick.
func (w *World) KeyPressed(name string) bool { return w.anyKey(w.input.pressed, name) }

func (w *World) anyKey(keys []string, name string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return w.KeyIs(key, name) })
}

// HeldKeys returns the keys that are down. Callers must not change it.
func (w *World) HeldKeys() []string { return w.input.down }

// ViewPointer returns the pointer in view pixels.
func (w *World) ViewPointer() geom.Vec { return w.input.pointer }

// Pointer returns the pointer in the world.
func (w *World) Pointer() geom.Vec {
	toWorld, _ := w.View().Invert()
	return toWorld.Apply(w.input.pointer)
}
