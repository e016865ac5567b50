package play

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// keyboard holds the player's input until a tick takes it.
type keyboard struct {
	queue   []world.Input
	held    []string // as they will be once the queue is taken
	pointer geom.Vec
	// stale says that the World has been elsewhere in time, so it may hold other keys than the player does.
	stale bool
}

func (k *keyboard) add(in world.Input) {
	if in.Key == "" {
		if in.At == k.pointer || in.At.X-in.At.X != 0 || in.At.Y-in.At.Y != 0 {
			return
		}
		k.pointer = in.At
		if n := len(k.queue); n > 0 && k.queue[n-1].Key == "" {
			k.queue = k.queue[:n-1]
		}
		k.queue = append(k.queue, in)
		return
	}
	key, known := field.KeyName(in.Key)
	if !known || in.Down == slices.Contains(k.held, key) {
		return
	}
	if in.Down {
		k.held = append(k.held, key)
	} else {
		k.held = slices.DeleteFunc(k.held, func(other string) bool { return other == key })
	}
	k.queue = append(k.queue, world.Input{Key: key, Down: in.Down})
}

func (k *keyboard) releaseAll() {
	for _, key := range slices.Clone(k.held) {
		k.add(world.Input{Key: key})
	}
}

// take returns the input for one tick. A key that went down and up since the last tick comes up
// in the next one, so that even the quickest tap is held for a tick.
func (k *keyboard) take(w *world.World) []world.Input {
	if k.stale {
		k.stale, k.queue = false, k.differences(w)
	}
	count := 0
	for _, in := range k.queue {
		if in.Key != "" && !in.Down && slices.Contains(k.queue[:count], world.Input{Key: in.Key, Down: true}) {
			break
		}
		count++
	}
	if count == 0 {
		return nil
	}
	taken := slices.Clone(k.queue[:count])
	k.queue = slices.Delete(k.queue, 0, count)
	return taken
}

// differences returns the input that takes a World's keys and pointer to the player's.
func (k *keyboard) differences(w *world.World) (input []world.Input) {
	if w.ViewPointer() != k.pointer {
		input = append(input, world.Input{At: k.pointer})
	}
	for _, key := range w.HeldKeys() {
		if !slices.Contains(k.held, key) {
			input = append(input, world.Input{Key: key})
		}
	}
	for _, key := range k.held {
		if !slices.Contains(w.HeldKeys(), key) {
			input = append(input, world.Input{Key: key, Down: true})
		}
	}
	return input
}

// ignore drops the input that a replayed tick does not see.
func (k *keyboard) ignore() { k.queue, k.stale = k.queue[:0], true }

// adopt takes the World's keys and pointer for the player's own.
func (k *keyboard) adopt(w *world.World) {
	*k = keyboard{held: slices.Clone(w.HeldKeys()), pointer: w.ViewPointer()}
}
