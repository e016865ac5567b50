package explore

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/ref"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Condition is something that is asked of a game between its ticks: an expression, "scene FILE",
// "event NAME" or "event NAME REF". It is for one Game.
type Condition struct {
	Text string

	watch *script.Watch
	scene string
	topic *world.Topic
	from  *ref.Selector
	heard bool

	// To throw is slow, so an expression that has thrown rests until the Things change.
	rest                 int
	generation, revision uint32
	answered             bool
	err                  error
}

// phrase is what no expression can be: a word, and then another that is no operator.
var phrase = regexp.MustCompile(`^(?i:(scene|event))\s+([\pL\pN_./\\].*)$`)

// IsPhrase reports whether a Condition's text names a scene or an event, and so is no expression.
func IsPhrase(text string) bool {
	parts := phrase.FindStringSubmatch(strings.TrimSpace(text))
	return parts != nil && !strings.HasPrefix(parts[2], "in ") && !strings.HasPrefix(parts[2], "instanceof ")
}

// NewCondition reads a Condition.
func NewCondition(text string) (c *Condition, err error) {
	c = &Condition{Text: strings.TrimSpace(text)}
	if strings.ContainsAny(c.Text, "\r\n") {
		return nil, errors.New("it must be on one line")
	}
	if !IsPhrase(text) {
		if c.watch, err = script.NewWatch(c.Text); err != nil {
			return nil, plain(err)
		}
		return c, nil
	}
	parts := phrase.FindStringSubmatch(c.Text)
	if strings.EqualFold(parts[1], "scene") {
		c.scene = path.Clean(strings.ReplaceAll(parts[2], `\`, "/"))
		return c, nil
	}
	name, from, _ := strings.Cut(parts[2], " ")
	if c.topic = new(world.TopicOf(name)); from != "" {
		c.from, err = ref.Parse(strings.TrimSpace(from))
	}
	return c, err
}

// plain words a script's error without its place.
func plain(err error) error {
	d := diag.From(err, diag.Place{})
	d.Place = diag.Place{}
	return d
}

// Hear takes in an event, as World.Overhear gives it.
func (c *Condition) Hear(topic world.Topic, source, _ *world.Thing) {
	if c.topic != nil && topic == *c.topic && (c.from == nil || source != nil && source.World().Scene().Means(c.from, source)) {
		c.heard = true
	}
}

// Listen has the Condition hear a World's events, in place of whoever did.
func (c *Condition) Listen(w *world.World) {
	if w.Overhear = nil; c.topic != nil {
		w.Overhear, w.Notice = c.Hear, orNothing(w.Notice)
	}
}

// orNothing gives a World a Notice, with which it tells even of the events that nothing listens to.
func orNothing(notice func(*world.Thing, world.Topic, value.Value)) func(*world.Thing, world.Topic, value.Value) {
	if notice != nil {
		return notice
	}
	return func(*world.Thing, world.Topic, value.Value) {}
}

// Reset makes the Condition ready for another play.
func (c *Condition) Reset() { c.heard, c.rest = false, 0 }

// Retry makes the next Test ask an expression that has lately thrown.
func (c *Condition) Retry() { c.rest = 0 }

// Test reports whether the Condition holds, and whether it could tell: an expression that throws cannot.
// An event holds if it came since the last Test.
func (c *Condition) Test(game *play.Game) (holds, known bool) {
	const restTicks = 30
	w := game.World()
	switch {
	case c.scene != "":
		return strings.EqualFold(game.Scene(), c.scene), true
	case c.topic != nil:
		holds, c.heard = c.heard, false
		return holds, true
	case c.rest > 0 && c.generation == w.Generation() && c.revision == w.Revision():
		c.rest--
		return false, false
	}
	holds, err := c.watch.Test(w)
	if c.rest = 0; err != nil {
		c.rest, c.generation, c.revision, c.err = restTicks, w.Generation(), w.Revision(), err
		return false, false
	}
	c.answered = true
	return holds, true
}

// Unanswered returns the last error of an expression that has thrown whenever it was asked, or else nil.
func (c *Condition) Unanswered() error {
	if c.answered {
		return nil
	}
	return c.err
}

// TryOut asks an expression of a game without letting it change anything. It returns the error that it throws,
// and whether that is a fault of the expression in any game.
func (c *Condition) TryOut(game *play.Game) (always bool, err error) {
	if c.watch == nil {
		return false, nil
	}
	w := game.World()
	before := w.Snapshot()
	_, err = c.watch.Test(w)
	if !before.Data().Equal(w.Snapshot().Data()) {
		w.Restore(before)
		return true, errors.New("it changes the game; to compare two values, write ==")
	}
	return err != nil && strings.HasPrefix(err.Error(), "ReferenceError"), err
}

// wrongCondition words what is wrong with a goal or a rule.
func wrongCondition(what, text, fault string, err error) error {
	return fmt.Errorf("the %s %q %s: %v", what, text, fault, err)
}
