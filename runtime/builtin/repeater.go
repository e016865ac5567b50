package builtin

import (
	"fmt"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[repeater](world.Definition{
	ID: "repeater", Category: interfaceCategory, Icon: "repeater",
	Description: "Keeps one child for each item of a list, which sees it as item and its place as index: a shop, a hand, an inventory. Add a Panel to lay them out.",
	Fields: field.Specs{
		field.New("blueprint", field.TypeBlueprint, "What to make for each item."),
		field.List("items", nil, "The list."),
		bindField("bind", "holds the list, or a count"),
		field.List("made", field.Ref("child", ""), "The child of each item.").Hide(),
		field.New("madeFrom", field.TypeBlueprint, "The blueprint that they are of.").Hide(),
		field.Boolean("refused", false, "The list is too long, and that has been said.").Hide(),
	},
	OnPlayStart: world.Do((*repeater).tick), OnLateTick: world.Do((*repeater).tick), Order: repeaterOrder,
	ItemOf: func(i *world.Instance, child *world.Thing) (value.Value, int) {
		return world.Fields[repeater](i).itemOf(child)
	},
}))

const maxRepeats = 10_000

type repeater struct {
	blueprint string
	items     value.Value
	bind      string
	made      value.Value
	madeFrom  string
	refused   bool

	places *repeaterPlaces `state:"derived"`
}

// repeaterPlaces is the index of each child in one edition of made.
type repeaterPlaces struct {
	of      value.Value
	indexes map[value.ThingID]int
}

func (r *repeater) itemOf(child *world.Thing) (value.Value, int) {
	if last := r.made.Len() - 1; last >= 0 && r.made.Item(last).Thing() == child.ID() { // as each is while it is being made
		return r.items.Item(last), last
	}
	if r.places == nil || !r.places.of.Same(r.made) {
		r.places = &repeaterPlaces{r.made, map[value.ThingID]int{}}
		for n, made := range r.made.Items() {
			r.places.indexes[made.Thing()] = n
		}
	}
	if n, found := r.places.indexes[child.ID()]; found {
		return r.items.Item(n), n
	}
	return value.Value{}, -1
}

// tick keeps the children by their places, so one whose item changes is not made anew. One that was destroyed stays gone.
func (r *repeater) tick(c *world.Call) {
	wanted := r.items.Len()
	if bound, _ := binding(r.bind).read(c, c.Self); bound.Kind() == value.KindList {
		r.items, wanted = bound, bound.Len()
	} else if bound.Kind() == value.KindNumber {
		if wanted = int(min(max(bound.Num(), 0), maxRepeats+1)); wanted != r.items.Len() && wanted <= maxRepeats {
			r.items = value.Numbers(wanted, func(n int) float64 { return float64(n + 1) })
		}
	}
	if wanted > maxRepeats {
		if !r.refused {
			c.Report(fmt.Errorf("there are more than %d items, which is the most that a repeater shows", maxRepeats))
		}
		r.refused = true
		return
	}
	kept := min(wanted, r.made.Len())
	if r.refused = false; r.madeFrom != r.blueprint {
		r.madeFrom, kept = r.blueprint, 0
	}
	if gone := r.made.Items()[kept:]; len(gone) > 0 {
		r.made = r.made.Splice(kept, len(gone))
		for _, child := range gone {
			if t := c.World.Thing(child.Thing()); t != nil {
				t.Destroy()
			}
		}
	}
	for r.made.Len() < min(wanted, r.items.Len()) && c.Thing.Alive() && isChosen(c, r.blueprint) {
		if _, err := c.World.Spawn(r.blueprint, c.Thing, func(t *world.Thing) error { r.made = r.made.Push(t.Handle()); return nil }); err != nil {
			c.Throw(err)
		}
	}
}
