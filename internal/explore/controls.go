package explore

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/world"
)

// Controls is the input that a scene listens to. The zero Controls has none.
type Controls struct {
	keys []control // replaced at each change, so copies share it
	// aims says that play reads where the pointer is, and presses that it asks about the pointer's button.
	aims, presses bool
	// anyKey says that code looks at whichever key is pressed.
	anyKey bool
	// steering holds the keys that were seen to move a hero.
	steering []string
}

type control struct {
	key string
	// held says that play asks whether the key is down. Otherwise only its press counts.
	held bool
}

// add takes in a key or a named input that play asks about, and reports whether that was news.
func (c *Controls) add(w *world.World, name string, held bool) bool {
	before := *c
	if name == world.PointerName {
		c.aims = true
	}
	for _, key := range keysFor(w, name) {
		i := slices.IndexFunc(c.keys, func(known control) bool { return known.key == key })
		switch {
		case key == mouseButton:
			c.presses = true
		case i < 0:
			c.keys = append(slices.Clip(c.keys), control{key, held})
		case held && !c.keys[i].held:
			c.keys = slices.Clone(c.keys)
			c.keys[i].held = true
		}
	}
	return c.aims != before.aims || c.presses != before.presses || !slices.Equal(c.keys, before.keys)
}

// join takes in other Controls.
func (c *Controls) join(other Controls) {
	c.aims, c.presses = c.aims || other.aims, c.presses || other.presses
	c.keys = slices.Clone(c.keys)
	for _, k := range other.keys {
		if i := slices.IndexFunc(c.keys, func(known control) bool { return known.key == k.key }); i < 0 {
			c.keys = append(c.keys, k)
		} else if k.held {
			c.keys[i].held = true
		}
	}
}

// keysFor returns one key of a named input for each player that it has keys for.
func keysFor(w *world.World, name string) (keys []string) {
	input := w.Inputs().Find(name)
	if input == nil {
		return w.KeysOf(name)
	}
	var served [field.Players + 1]bool
	for _, listed := range input.Keys {
		if player, key := field.CutPlayer(listed); !served[player] {
			served[player], keys = true, append(keys, key)
		}
	}
	return keys
}
