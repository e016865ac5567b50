package builtin

import (
	"cmp"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[turnQueue](world.Definition{
	ID: "turnQueue", Category: logicCategory, Icon: "turnQueue",
	Description: "Gives Turn takers their turns, round after round: the highest initiative first, ties in document order, the dead skipped.",
	Fields: field.Specs{
		field.New("members", field.TypeSelector, "The Things that take turns. One that comes late joins the next round.").Initially(value.Str("TurnTaker")),
		field.Boolean("autoStart", true, "Whether it starts with play."),
		field.Integer("round", 0, "The present round. The first is 1.").Lock(),
		field.Ref("current", "The Thing that has the turn.").Lock(),
		field.Boolean("running", false, "Whether it is giving turns.").Hide(),
		field.List("waiting", nil, "The Things that have yet to act in this round.").Hide(),
		field.Integer("due", 0, "The first tick in which the next turn may start.").Hide(),
		field.Boolean("rivalry", false, "Whether it has seen more than one team.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "start", Description: "Starts at round 1, unless it is running.", Body: world.Do((*turnQueue).start)},
		{Name: "next", Description: "Ends the present turn. The next starts in the next tick.",
			Body: world.Do(func(q *turnQueue, c *world.Call) { q.endTurn(c.Thing) })},
		{Name: "stop", Description: "Ends the present turn, and gives no more until it is started again.", Body: world.Do((*turnQueue).stop)},
	},
	Conditions: []*world.Action{
		{Name: "isRunning", Description: "It is giving turns.", Body: world.Test(func(q *turnQueue, _ *world.Call) bool { return q.running })},
	},
	Events: []*world.Event{
		{Name: "roundStarted", Description: "A round began.", Payload: field.Specs{field.Integer("round", 0, "Its number.")}},
		{Name: "finished", Description: "Of several teams only one is left alive, and the queue stops.",
			Payload: field.Specs{field.String("team", "", "The team that is left; empty if none is.")}},
	},
	OnPlayStart: world.Do(func(q *turnQueue, c *world.Call) {
		if q.autoStart {
			q.start(c)
		}
	}),
	OnTick:     world.Do((*turnQueue).tick),
	OnLateTick: world.Do((*turnQueue).review),
	Order:      turnOrder,
}))

type turnQueue struct {
	members            string
	autoStart, running bool
	round, due         float64
	current            world.Ref
	waiting            value.Value
	rivalry            bool

	found []*world.Thing `state:"derived"`
}

func (q *turnQueue) start(c *world.Call) {
	if !q.running {
		q.running, q.round, q.waiting, q.rivalry = true, 0, value.List(), false
		q.survey(c)
	}
}

func (q *turnQueue) stop(c *world.Call) {
	q.running = false
	q.endTurn(c.Thing)
}

func (q *turnQueue) busy() bool { return q.current != world.Ref{} && q.running }

// everyone returns the members. The list is valid until the next call.
func (q *turnQueue) everyone(c *world.Call) []*world.Thing {
	selector, err := c.World.Selector(q.members)
	if err != nil {
		c.Throw(err)
	}
	q.found = c.Thing.FindAll(selector, q.found[:0])
	return q.found
}

func canTakeTurn(t *world.Thing) bool { return isLiving(t) && world.Active[turnTaker](t) != nil }

func (q *turnQueue) tick(c *world.Call) {
	if !q.running || q.busy() || float64(c.World.Now()) < q.due {
		return
	}
	if q.review(c); !q.running {
		return
	}
	t := q.takeNext(c)
	if t == nil && q.startRound(c) {
		t = q.takeNext(c)
	}
	if taker, i := world.Find[turnTaker](t); taker != nil {
		q.current, taker.queue = world.RefTo(t), world.RefTo(c.Thing)
		i.Emit("turnStarted", nil)
	}
}

func (q *turnQueue) takeNext(c *world.Call) *world.Thing {
	for q.waiting.Len() > 0 {
		t := c.Thing.Resolve(q.waiting.Item(0))
		if q.waiting = value.List(q.waiting.Items()[1:]...); canTakeTurn(t) {
			return t
		}
	}
	return nil
}

// startRound lines the members up, and reports whether there are any.
func (q *turnQueue) startRound(c *world.Call) bool {
	able := slices.DeleteFunc(q.everyone(c), func(t *world.Thing) bool { return !canTakeTurn(t) })
	if len(able) == 0 {
		return false
	}
	slices.SortStableFunc(able, func(a, b *world.Thing) int {
		return cmp.Compare(world.Active[turnTaker](b).initiative, world.Active[turnTaker](a).initiative)
	})
	line := make([]value.Value, len(able))
	for i, t := range able {
		line[i] = t.Handle()
	}
	q.round, q.waiting = q.round+1, value.List(line...)
	c.Emit("roundStarted", value.Num(q.round))
	return true
}

func (q *turnQueue) endTurn(holder *world.Thing) {
	if q.current == (world.Ref{}) {
		return
	}
	t, w := q.current.Thing(holder), holder.World()
	if q.current, q.due = (world.Ref{}), float64(w.Now()); w.Ticking() {
		q.due++
	}
	if taker, i := world.Find[turnTaker](t); taker != nil {
		taker.queue = world.Ref{}
		i.Emit("turnEnded", nil)
	}
}

// review ends the turn of a Thing that can no longer take it, and the whole fight if a team has won.
func (q *turnQueue) review(c *world.Call) {
	if !q.running {
		return
	}
	if q.busy() && !canTakeTurn(q.current.Thing(c.Thing)) {
		q.endTurn(c.Thing)
	}
	if winner, over := q.survey(c); over {
		q.stop(c)
		c.Emit("finished", value.Str(winner))
	}
}

// survey looks at the members' teams, and reports whether at most one of several is still alive.
func (q *turnQueue) survey(c *world.Call) (winner string, over bool) {
	var first, living *team
	for _, t := range q.everyone(c) {
		side := world.Active[team](t)
		if side == nil {
			continue
		}
		first = cmp.Or(first, side)
		q.rivalry = q.rivalry || side.name != first.name
		if isLiving(t) {
			if living = cmp.Or(living, side); side.name != living.name {
				return "", false
			}
			winner = side.name
		}
	}
	return winner, q.rivalry
}
