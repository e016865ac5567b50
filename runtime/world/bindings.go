package world

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// The inputs that steer the built-in movers. Each stands for the keys that record.Inputs.Steering gives.
const (
	MoveLeft  = steering + "moveLeft"
	MoveRight = steering + "moveRight"
	MoveUp    = steering + "moveUp"
	MoveDown  = steering + "moveDown"
	Jump      = steering + "jump"

	steering = "\x00"
)

// bindings is what the World has worked out about one scene's named inputs.
type bindings struct {
	scene   *record.Scene
	inputs  record.Inputs
	chosen  string              // the player's Options.Keys
	keys    map[string][]string // by name, as asked
	players map[string]int      // of the keys that an input gives to a player other than the first
	watch   func(name string)
}

func (w *World) bindings() *bindings {
	b := Local[bindings](w)
	if scene := w.source.Scene; b.scene != scene || b.chosen != w.lasting.options.Keys || !w.playing { // outside play, a scene is edited in place
		*b = bindings{scene: scene, inputs: scene.Inputs(), keys: map[string][]string{}, players: map[string]int{}, watch: b.watch}
		b.chosen = w.lasting.options.Keys
		for _, m := range w.lasting.options.keys().Members() {
			if input := b.inputs.Find(m.Key); input != nil {
				input.Keys = m.Value.Strings()
			}
		}
		for _, input := range b.inputs.List {
			for _, listed := range input.Keys {
				if player, key := field.CutPlayer(listed); player > 1 && !field.IsPadKey(key) {
					b.players[key] = player
				}
			}
		}
	}
	return b
}

func (b *bindings) keysOf(name string) []string {
	keys, known := b.keys[name]
	if known {
		return keys
	}
	input := b.inputs.Find(name)
	if plain, steers := strings.CutPrefix(name, steering); steers {
		input = b.inputs.Steering(plain)
	}
	if input != nil {
		for _, listed := range input.Keys {
			_, key := field.CutPlayer(listed)
			keys = append(keys, key)
		}
	} else if key, ok := field.KeyName(name); ok {
		keys = []string{key}
	} else {
		return nil
	}
	b.keys[name] = keys
	return keys
}

// asked is keysOf for a question that play asks.
func (b *bindings) asked(name string) []string {
	if b.watch != nil {
		b.watch(strings.TrimPrefix(name, steering))
	}
	return b.keysOf(name)
}

// whose splits a held key into its name and the player that it counts for.
func (b *bindings) whose(held string) (Player, string) {
	player, key := field.CutPlayer(held)
	if player == 1 && len(b.players) > 0 {
		player = max(b.players[key], 1)
	}
	return Player(player), key
}

// counts reports whether a held key is a player's, and among some keys.
func (b *bindings) counts(held string, player Player, keys []string) bool {
	whose, key := b.whose(held)
	return player.Is(whose) && slices.Contains(keys, key)
}

// inputOf names the first input that has a key. For the keyboard, a scene with no project counts only its own.
func (b *bindings) inputOf(key string) string {
	for _, input := range b.inputs.List {
		counts := !input.Default || b.scene.Project != nil || field.IsPadKey(key)
		if counts && slices.Contains(b.keysOf(input.Name), key) {
			return input.Name
		}
	}
	return ""
}

// Inputs returns the scene's named inputs. Callers must not change them.
func (w *World) Inputs() record.Inputs { return w.bindings().inputs }

// Rebind gives a named input a key, in place of those that it has on that device. It is one of the player's Options.
func (w *World) Rebind(name, key string) {
	if input := w.Inputs().Find(name); input != nil {
		others := slices.DeleteFunc(slices.Clone(input.Keys), func(listed string) bool {
			_, old := field.CutPlayer(listed)
			return field.IsPadKey(old) == field.IsPadKey(key)
		})
		w.lasting.options.Keys = w.lasting.options.keys().With(input.Name, value.Strings(append(others, key))).JSON()
	}
}

// KeysOf returns the keys that a name stands for: a key's own, or those of a named input.
// It returns none for any other name. Callers must not change the result.
func (w *World) KeysOf(name string) []string { return w.bindings().keysOf(name) }

// PlayerOf returns whom a key of the first keyboard counts for.
func (w *World) PlayerOf(key string) Player {
	player, _ := w.bindings().whose(key)
	return player
}

// CheckKey returns an error, with the nearest spelling, for a name that is no key or named input.
func (w *World) CheckKey(name string) error {
	if b := w.bindings(); b.keysOf(name) == nil && !b.inputs.Knows(name) {
		return diag.Unknown("the game", "key or input", name, append(b.inputs.Names(), field.Keys()...))
	}
	return nil
}

// KeyIs reports whether a key is the one that a name stands for, or one of them.
func (w *World) KeyIs(key, name string) bool { return slices.Contains(w.bindings().asked(name), key) }

// PointerName is what WatchInput tells when a body reads where the pointer is.
const PointerName = "the pointer"

// WatchInput has each key or named input that play asks about told to a function, which must not change
// the World; Running says who asks. What waits for a key's event asks only once some key is pressed.
// The function lasts through changes of scene and rewinds; nil removes it.
func (w *World) WatchInput(watch func(name string)) { Local[bindings](w).watch = watch }
