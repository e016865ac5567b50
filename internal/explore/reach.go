package explore

import (
	"cmp"
	"context"
	"fmt"

	"diorama/runtime/play"
)

// Reach searches from where a game is for input that makes a Condition true. The Route is nil if it found none
// in the ticks that it returns. The game must have no input queued, and is left as it is.
func Reach(ctx context.Context, game *play.Game, condition string, guide Guide, budget int) (found *Route, ticks int, err error) {
	c, err := newCrew(game.Twin(), Settings{Goal: condition, guide: guide})
	if err != nil {
		return nil, 0, err
	}
	if c.atlas.open(game.Scene(), game.ScenePath()) == nil {
		return nil, 0, fmt.Errorf("cannot read %s again", game.ScenePath())
	}
	if err := cmp.Or(c.checkConditions(), guide.check(c.atlas)); err != nil {
		return nil, 0, err
	}
	var held hands
	for _, in := range game.World().Held() {
		if in.Player == 0 {
			held = append(held, in.Key)
		}
	}
	s := c.search(budget)
	s.enough = func(n *node, e *event) bool { return e != nil && e.kind == wonEvent && !n.erred }
	s.begin(game.State(), held)
	for more := true; more; {
		more, err = s.Advance(ctx)
		for _, k := range c.workers {
			err = cmp.Or(err, k.gauge.fault)
		}
		if err != nil {
			return nil, s.ticks, err
		}
	}
	if s.won != nil {
		found = new(s.won.route())
	}
	return found, s.ticks, ctx.Err()
}
