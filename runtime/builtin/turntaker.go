package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/world"
)

var _ = register(world.Define[turnTaker](world.Definition{
	ID: "turnTaker", Category: logicCategory, Icon: "turnTaker",
	Description: "Takes turns in a Turn queue. Its turn lasts until it ends it, or dies.",
	Fields: field.Specs{
		field.Number("initiative", 0, "The highest goes first in each round."),
		field.Ref("queue", "The queue that gave it the turn, while it has it.").Hide(),
	},
	Actions:    []*world.Action{{Name: "endTurn", Description: "Ends its turn, if it has it.", Body: world.Do((*turnTaker).endTurn)}},
	Conditions: []*world.Action{{Name: "isMyTurn", Description: "It has the turn.", Body: world.Test((*turnTaker).isMyTurn)}},
	Events: []*world.Event{
		{Name: "turnStarted", Description: "Its turn began."},
		{Name: "turnEnded", Description: "Its turn is over."},
	},
	Handlers: []world.Handler{
		{Event: "health.died", Body: world.Do((*turnTaker).endTurn)},
		{Event: "thing.destroyed", Body: world.Do((*turnTaker).endTurn)},
	},
}))

type turnTaker struct {
	initiative float64
	queue      world.Ref
}

func (k *turnTaker) isMyTurn(c *world.Call) bool { return k.queue.Thing(c.Thing) != nil }

func (k *turnTaker) endTurn(c *world.Call) {
	holder := k.queue.Thing(c.Thing)
	if q, _ := world.Find[turnQueue](holder); q != nil {
		q.endTurn(holder)
	}
	k.queue = world.Ref{}
}
