package builtin

import (
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[pickup](world.Definition{
	ID: "pickup", Category: logicCategory, Icon: "pickup", Requires: []string{"collider"},
	Description: "An item to collect, such as a coin or a key. The first living Thing with an Inventory to touch it takes it.",
	Fields:      itemFields("How many it gives."),
	Events: []*world.Event{{Name: "collected", Description: "It was taken by the target, and is about to be destroyed.",
		Payload: itemFields("How many it gave.")}},
	Handlers: []world.Handler{{Event: "collider.enter", Body: world.Do((*pickup).enter)}},
}))

type pickup struct {
	item  string
	count float64
}

func (p *pickup) enter(c *world.Call) {
	bag, i := world.Find[inventory](c.Target)
	if bag == nil || !i.Enabled() || !isLiving(c.Target) || !c.Thing.Alive() {
		return
	}
	bag.change(c, i, p.item, p.count)
	c.Self.Emit("collected", c.Target, value.Str(p.item), value.Num(p.count))
	c.Thing.Destroy()
}
