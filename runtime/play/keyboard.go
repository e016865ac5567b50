package play

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// keyboard holds the players' input until a tick takes it.
type keyboard struct {
	queue   []world.Input
	held    []world.Input // one for each key that is down, as they will be once the queue is taken
	pointer geom.Vec
	// stale says that the World has been elsewhere in time, so it may hold other keys than the players do.
	stale bool
	watch func([]world.Input)
}

// WatchInput has a function told of the input that each Step takes from the players, before its tick.
func (g *Game) WatchInput(watch func([]world.Input)) { g.keyboard.watch = watch }

// Queued reports whether there is input that no tick has taken yet.
func (g *Game) Queued() bool { return len(g.keyboard.queue) > 0 || g.keyboard.stale }

// indexOfKey finds an Input of the same key and player, or returns -1.
func indexOfKey(inputs []world.Input, in world.Input) int {
	return slices.IndexFunc(inputs, func(other world.Input) bool { return other.Key == in.Key && other.Player == in.Player })
}

// add queues an Input, unless it is of no known key or player, or changes nothing.
func (k *keyboard) add(in world.Input) {
	if in.Text != "" {
		k.queue = append(k.queue, world.Input{Text: strings.ToValidUTF8(in.Text, "")})
		return
	} else if in.Key == "" {
		k.point(in.At)
		return
	}
	key, known := field.KeyName(in.Key)
	if !known || in.Player > field.Players {
		return
	}
	in = world.Push(in.Player, key, in.Strength())
	switch i := indexOfKey(k.held, in); {
	case i < 0 && !in.Down, i >= 0 && k.held[i] == in:
		return
	case i < 0:
		k.held = append(k.held, in)
	case in.Down:
		k.held[i] = in
	default:
		k.held = slices.Delete(k.held, i, i+1)
	}
	k.queue = append(k.queue, in)
}

func (k *keyboard) point(at geom.Vec) {
	if at == k.pointer || at.X-at.X != 0 || at.Y-at.Y != 0 {
		return
	}
	k.pointer = at.Add(geom.Vec{}) // a play-test cannot spell -0
	if n := len(k.queue); n > 0 && k.queue[n-1].Key == "" && k.queue[n-1].Text == "" {
		k.queue = k.queue[:n-1]
	}
	k.queue = append(k.queue, world.Input{At: k.pointer})
}

func (k *keyboard) releaseAll() {
	for _, in := range slices.Clone(k.held) {
		k.add(world.Push(in.Player, in.Key, 0))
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
		if in.Key != "" && !in.Down && slices.Contains(k.queue[:count], world.Push(in.Player, in.Key, 1)) {
			break
		}
		count++
	}
	taken := append([]world.Input(nil), k.queue[:count]...)
	if k.queue = slices.Delete(k.queue, 0, count); k.watch != nil {
		k.watch(taken)
	}
	return taken
}

// differences returns the input that takes a World's keys and pointer to the players'.
func (k *keyboard) differences(w *world.World) (input []world.Input) {
	if w.ViewPointer() != k.pointer {
		input = append(input, world.Input{At: k.pointer})
	}
	were := w.Held()
	for _, in := range were {
		if indexOfKey(k.held, in) < 0 {
			input = append(input, world.Push(in.Player, in.Key, 0))
		}
	}
	for _, in := range k.held {
		if !slices.Contains(were, in) {
			input = append(input, in)
		}
	}
	return input
}

// ignore drops the input that a replayed tick does not see.
func (k *keyboard) ignore() { k.queue, k.stale = k.queue[:0], true }

// adopt takes the World's keys and pointer for the players' own.
func (k *keyboard) adopt(w *world.World) {
	*k = keyboard{held: w.Held(), pointer: w.ViewPointer(), watch: k.watch}
}
