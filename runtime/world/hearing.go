package world

import "slices"

// Who hears the player's keys. The scene and the HUD always do. The level, which is every other Thing, does not
// in a pause, nor while one Thing holds the input, as a conversation does.

// hearing is the keys about which the level knows less than the HUD. Its lists are replaced at each change.
type hearing struct {
	missed []string // they are down, and it did not hear them pressed
	spent  []string // they are down, and have ended a pause or a hold: to the level they are up
	owed   []string // they came up while it did not hear
}

func without(list []string, control string) []string {
	if !slices.Contains(list, control) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), func(other string) bool { return other == control })
}

// InputHolder returns the Thing that keeps the keys from the rest of the level, or nil.
func (w *World) InputHolder() *Thing {
	for _, def := range w.registry.list {
		if def.HoldsInput == nil {
			continue
		}
		for i := range w.Instances(def) {
			if def.HoldsInput(i) {
				return i.thing
			}
		}
	}
	return nil
}

// WasHeld reports whether some Thing held the input when the key that is being delivered was pressed.
func (w *World) WasHeld() bool { return w.ticking && w.holder != nil }

// HeldByAnother reports whether a Thing outside this one holds the input.
func (w *World) HeldByAnother(t *Thing) bool {
	return w.WasHeld() && !w.paused && w.holder != t && !t.Contains(w.holder)
}

func (w *World) levelHears() bool { return !w.paused && w.holder == nil }

func (t *Thing) inLevel() bool { return !t.IsScene() && !t.Pinned() }

// holds reports whether the Thing is the holder of the input, or is above or below it, as a menu and its controls are.
func (t *Thing) holds(holder *Thing) bool {
	return t == holder || t.Contains(holder) && t.Arranges() || holder.Contains(t) && !holder.IsScene()
}

// audience returns a test of who hears a key as things stand now, or nil if all do.
func (w *World) audience() func(*Thing) bool {
	if w.levelHears() {
		return nil
	}
	paused, holder := w.paused, w.holder
	return func(t *Thing) bool { return !t.inLevel() || !paused && t.holds(holder) }
}

// hidden reports whether a key that is down counts as up to the Thing whose body is running.
func (w *World) hidden(control string) bool {
	if w.levelHears() && len(w.input.spent) == 0 || w.depth == 0 || !w.ticking {
		return false
	}
	t := w.Running().Thing
	return t != nil && t.inLevel() && (w.paused || w.holder != nil && !t.holds(w.holder) || slices.Contains(w.input.spent, control))
}

// spendPressed keeps the keys of this tick from doing anything more in the level.
func (w *World) spendPressed() {
	if w.ticking {
		w.input.spent = slices.Concat(w.input.spent, w.input.pressed)
	}
}

// followHolder takes up a change of who holds the input.
func (w *World) followHolder() {
	holder := w.InputHolder()
	if holder == nil && w.holder != nil {
		w.spendPressed()
	}
	w.holder = holder
}

// tellOfRelease delivers a key's release to those that heard its press. A level that does not hear now is told later,
// so that nothing in it takes the key to be down for good.
func (w *World) tellOfRelease(control string) {
	audience := w.audience()
	if missed := slices.Contains(w.input.missed, control); missed && audience == nil {
		audience = func(t *Thing) bool { return !t.inLevel() }
	} else if !missed && audience != nil {
		w.input.owed = append(slices.Clip(without(w.input.owed, control)), control)
	}
	w.input.missed, w.input.spent = without(w.input.missed, control), without(w.input.spent, control)
	w.broadcastTo(audience, topicKeyReleased, w.keyPayload(control), nil)
}

func (w *World) tellOfOwedReleases() {
	if owed := w.input.owed; len(owed) > 0 && w.levelHears() {
		w.input.owed = nil
		for _, control := range owed {
			w.broadcastTo((*Thing).inLevel, topicKeyReleased, w.keyPayload(control), nil)
		}
	}
}
