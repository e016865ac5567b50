package playtest

import (
	"context"
	"errors"
	"fmt"

	"diorama/runtime/diag"
	"diorama/runtime/play"
)

var errOver = errors.New("the play is over")

// Steer gives a game the test's input, until over says after some tick that it is enough, which it reports.
// The game may differ from the test's own, so it plays past all that is not as expected, and writes nothing.
func (t *Test) Steer(ctx context.Context, game *play.Game, over func() bool) (stopped bool, err error) {
	r := &runner{ctx: ctx, test: t, game: game, setup: Setup{PastErrors: true}, over: over}
	for _, c := range t.commands {
		switch c.verb {
		case "expect", "print", "screenshot", "hash":
			continue
		case "rewind":
			err = fmt.Errorf("a player cannot rewind")
		default:
			err = verbs[c.verb].run(r, c)
		}
		switch {
		case errors.Is(err, errOver) || ctx.Err() != nil:
			return true, nil
		case err != nil && c.verb != "within" && c.verb != "reach" && c.verb != "click":
			return false, diag.From(err, diag.Place{File: t.Path, Line: c.line})
		}
	}
	return false, nil
}
