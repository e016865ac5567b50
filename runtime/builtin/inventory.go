package builtin

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[inventory](world.Definition{
	ID: "inventory", Category: logicCategory, Icon: "inventory",
	Description: "Counts the items that the Thing carries, and lets it collect Pickups.",
	Fields: field.Specs{
		field.List("items", field.Record("stack", "One kind of item.", itemFields("How many it has.")...), "What it carries.").AtMost(maxStacks),
	},
	Actions: []*world.Action{
		{Name: "add", Description: "Gives it some of an item.", Params: itemFields("How many to give."),
			Body: world.Do(func(v *inventory, c *world.Call) { v.change(c, c.Self, c.Str("item"), c.Num("count")) })},
		{Name: "remove", Description: "Takes some of an item away, or all that it has if that is less.", Params: itemFields("How many to take."),
			Body: world.Do(func(v *inventory, c *world.Call) { v.change(c, c.Self, c.Str("item"), -c.Num("count")) })},
		{Name: "count", Description: "Gives how many it has of an item.", Params: itemFields("")[:1], Result: field.Integer("result", 0, "How many."),
			Body: world.Do(func(v *inventory, c *world.Call) { c.Result = value.Num(v.count(c.Str("item"))) })},
	},
	Conditions: []*world.Action{
		{Name: "has", Description: "It has at least so many of an item.", Params: itemFields("The least number."),
			Body: world.Test(func(v *inventory, c *world.Call) bool { return v.count(c.Str("item")) >= c.Num("count") })},
	},
	Events: []*world.Event{{Name: "changed", Description: "It gained or lost items.", Payload: itemFields("How many it has now.")}},
}))

// The most kinds of item in an inventory, and the most of one kind.
const maxStacks, maxItems = 10_000, 1e15

func itemFields(count string) field.Specs {
	return field.Specs{field.String("item", "item", "The item's name, such as coin. With a table called items, the id of its row.").From("items"), field.Integer("count", 1, count).Range(0, maxItems)}
}

type inventory struct{ items value.Value }

func (v *inventory) count(item string) (count float64) {
	for _, stack := range v.items.Items() {
		if stack.Get("item").Str() == item {
			count += stack.Get("count").Num()
		}
	}
	return count
}

// change leaves one stack of the item, where its first was, or none if none is left.
func (v *inventory) change(c *world.Call, self *world.Instance, item string, by float64) {
	holds := func(stack value.Value) bool { return stack.Get("item").Str() == item }
	before, at := v.count(item), slices.IndexFunc(v.items.Items(), holds)
	count := max(0, min(maxItems, before+by))
	switch {
	case by == 0:
		return
	case before == 0 && by < 0:
		c.Refuse(self, "items", "it had no "+item)
		return
	case count == before || at < 0 && v.items.Len() >= maxStacks:
		c.Refuse(self, "items", "it was full")
		return
	}
	stacks := slices.DeleteFunc(slices.Clone(v.items.Items()), holds)
	if at < 0 {
		at = len(stacks)
	}
	if count > 0 {
		stacks = slices.Insert(stacks, at, value.Record(value.M("item", value.Str(item)), value.M("count", value.Num(count))))
	}
	v.items = value.List(stacks...)
	self.Emit("changed", nil, value.Str(item), value.Num(count))
}
