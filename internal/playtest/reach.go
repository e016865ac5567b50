package playtest

import (
	"errors"
	"fmt"

	"diorama/internal/explore"
	"diorama/internal/words"
	"diorama/runtime/world"
)

// reach searches for input that makes a condition true, and plays it. Keys that are then held are let go.
func (r *runner) reach(c command) error {
	guide := r.guide
	if r.guide = (explore.Guide{}); guide.Toward == "" && guide.Sparing != "" {
		return errors.New("sparing needs a toward beside it, to say which way is on")
	}
	condition, done, err := r.listen(c)
	if err != nil {
		return err
	}
	defer done()
	holds := func() bool {
		holds, _ := condition.Test(r.game)
		return holds
	}
	for met := holds(); met || r.game.Queued(); met = holds() {
		if met {
			return nil
		}
		if err := r.step(); err != nil {
			return err
		}
	}
	route, ticks, err := explore.Reach(r.ctx, r.game, c.text, guide, c.ticks)
	if err != nil {
		return err
	}
	if route == nil {
		return fmt.Errorf("%s was not reached in %s ticks", c.text, words.Thousands(ticks))
	}
	if err := route.Feed(r.game, r.step); err != nil {
		return err
	}
	for _, in := range r.game.World().Held() {
		r.game.Input(world.Push(in.Player, in.Key, 0))
	}
	if condition.Retry(); !holds() {
		return fmt.Errorf("input was found for %s, but it did not do the same again", c.text)
	}
	return nil
}

func (r *runner) toward(c command) error {
	r.guide.Toward = c.text
	return nil
}

func (r *runner) sparing(c command) error {
	r.guide.Sparing = c.text
	return nil
}

func (r *runner) listen(c command) (condition *explore.Condition, done func(), err error) {
	if condition, err = explore.NewCondition(c.text); err != nil {
		return nil, nil, fmt.Errorf("%s cannot be read: %w", c.text, err)
	}
	w := r.game.World()
	condition.Listen(w)
	return condition, func() { w.Overhear = nil }, nil
}

// await is expect for a scene or an event.
func (r *runner) await(c command) error {
	condition, done, err := r.listen(c)
	if err != nil {
		return err
	}
	defer done()
	for waited := 0; ; waited++ {
		if holds, _ := condition.Test(r.game); holds {
			return nil
		}
		if waited == c.ticks {
			return fmt.Errorf("expected %s within %d ticks, but the game went on in %s", c.text, c.ticks, r.game.Scene())
		}
		if err := r.step(); err != nil {
			return err
		}
	}
}
