package playtest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/play/controls"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// keyPrefix marks a name as a key's, where a named input has the same one.
const keyPrefix = "key:"

func readKey(c *command, rest string) error {
	if err := readWord("a key")(c, rest); err != nil {
		return err
	}
	c.player, c.text = field.CutPlayer(c.text)
	return nil
}

func readAxis(c *command, rest string) (err error) {
	rest = uncommented(rest)
	last := strings.LastIndexAny(rest, " \t")
	if last < 0 {
		return errors.New("needs a stick's axis, a key or a named input, and then a number")
	}
	number := unquoted(rest[last+1:])
	if c.amount, err = strconv.ParseFloat(number, 64); err != nil || !(c.amount >= -1 && c.amount <= 1) {
		return fmt.Errorf("needs a number from -1 to 1, not %q", number)
	}
	return readKey(c, strings.TrimSpace(rest[:last]))
}

// keys returns the keys that a command names. The first is one of its player's, if there is any.
func (r *runner) keys(c command) ([]string, error) {
	name, isKey := strings.CutPrefix(c.text, keyPrefix)
	if key, known := field.KeyName(name); isKey && known {
		return []string{key}, nil
	}
	w := r.game.World()
	if err := w.CheckKey(c.text); err != nil {
		return nil, err
	}
	keys := w.KeysOf(c.text)
	if len(keys) == 0 {
		return nil, fmt.Errorf("the input %s has no key", c.text)
	}
	first := slices.IndexFunc(keys, func(key string) bool { return w.PlayerOf(key) == world.Player(max(c.player, 1)) })
	return slices.Concat(keys[max(first, 0):], keys[:max(first, 0)]), nil
}

func (r *runner) hold(c command) error {
	keys, err := r.keys(c)
	if err == nil {
		r.game.Input(world.Push(c.player, keys[0], 1))
	}
	return err
}

// release undoes both hold and axis.
func (r *runner) release(c command) error {
	keys, err := r.keys(c)
	if err != nil {
		return err
	}
	r.game.Input(world.Push(c.player, keys[0], 0))
	if axis, found := stickOf(keys); found {
		r.game.Input(world.Push(c.player, axis.Positive, 0))
	}
	return nil
}

func (r *runner) press(c command) error {
	keys, err := r.keys(c)
	if err != nil {
		return err
	}
	return r.tap(c.player, keys[0])
}

func (r *runner) tap(player int, key string) error {
	r.game.Input(world.Push(player, key, 1))
	defer r.game.Input(world.Push(player, key, 0))
	return r.step()
}

// stickOf returns the axis of the first stick among some keys, turned so that the key is its positive end.
func stickOf(keys []string) (field.Axis, bool) {
	for _, key := range keys {
		for _, axis := range field.Axes() {
			if key == axis.Negative {
				axis.Negative, axis.Positive = axis.Positive, axis.Negative
			}
			if key == axis.Positive {
				return axis, true
			}
		}
	}
	return field.Axis{}, false
}

func (r *runner) axis(c command) error {
	var names []string
	for _, axis := range field.Axes() {
		if names = append(names, axis.Name); strings.EqualFold(axis.Name, c.text) {
			return r.tilt(c, axis)
		}
	}
	if w := r.game.World(); !w.Inputs().Knows(strings.TrimPrefix(c.text, keyPrefix)) {
		return diag.Unknown("the game", "axis, key or input", c.text, slices.Concat(names, w.Inputs().Names(), field.PadKeys()))
	}
	keys, err := r.keys(c)
	if err != nil {
		return err
	}
	if axis, found := stickOf(keys); found && r.game.World().Inputs().Find(c.text) != nil {
		return r.tilt(c, axis)
	}
	if c.amount < 0 {
		return fmt.Errorf("%s goes from 0 to 1; only an axis, such as %s, or an input with a stick goes below", c.text, names[0])
	}
	r.game.Input(world.Push(c.player, keys[0], c.amount))
	return nil
}

func (r *runner) tilt(c command, axis field.Axis) error {
	for _, in := range controls.Tilt(c.player, axis, c.amount) {
		r.game.Input(in)
	}
	return nil
}

func (r *runner) point(c command) error {
	r.game.Input(world.Input{At: c.at})
	return nil
}

func (r *runner) click(c command) error {
	if w := r.game.World(); c.text != "" {
		t := w.Scene().Resolve(value.Str(c.text))
		if t == nil {
			return fmt.Errorf("there is no %s to click", c.text)
		}
		c.at = w.View().Apply(t.Position())
	}
	r.game.Input(world.Input{At: c.at})
	return r.tap(1, "MouseLeft")
}

// Line returns the command that gives an Input to a World as it stands.
func Line(w *world.World, in world.Input) string {
	if in.Text != "" {
		return "input " + strconv.Quote(in.Text)
	} else if in.Key == "" {
		return "point " + value.FormatNumber(in.At.X) + " " + value.FormatNumber(in.At.Y)
	}
	if w.Inputs().Find(in.Key) != nil {
		in.Key = keyPrefix + in.Key
	}
	switch in.Strength() {
	case 0:
		return "release " + in.Control()
	case 1:
		return "hold " + in.Control()
	}
	return "axis " + in.Control() + " " + value.FormatNumber(in.Tilt)
}

// readText takes the rest of the line as it is, or what stands in quotes.
func readText(c *command, rest string) error {
	if c.text = unquoted(rest); strings.HasPrefix(rest, `"`) {
		quoted, _ := strconv.QuotedPrefix(rest)
		if text, err := strconv.Unquote(quoted); err == nil && uncommented(rest[len(quoted):]) == "" {
			c.text = text
		}
	}
	if c.text == "" {
		return errors.New("needs the text to type")
	}
	return nil
}

// input queues some typing for the next tick.
func (r *runner) input(c command) error {
	r.game.Input(world.Input{Text: c.text})
	return nil
}

func (r *runner) typeText(c command) error { return errors.Join(r.input(c), r.step()) }
