package builtin

import (
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/field"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[contactDamage](world.Definition{
	ID: "contactDamage", Category: combatCategory, Icon: "contactDamage", Requires: []string{"collider"},
	Description: "Hurts what it touches, but not its allies: for spikes, enemies and shots.",
	Fields: field.Specs{
		field.Number("amount", 1, "Hit points taken by each hit.").AtLeast(0),
		field.Number("every", 0.5, "Seconds between hits while the touch lasts.").In("s").AtLeast(0).By(0.05),
		field.List("sides", field.Enum("side", collide.SideNames(), "One of its sides."), "Its own sides that hurt. Leave out the top for an enemy that can be stomped.").
			Initially(value.Strings(collide.SideNames())),
		field.Boolean("destroySelf", false, "Whether it is destroyed by its first victim, or by a solid."),
		field.Ref("owner", "The Thing that fired it, which it never hurts.").Hide(),
	},
	Events:     []*world.Event{{Name: "hit", Description: "It struck a victim, which is the target."}},
	Handlers:   []world.Handler{{Event: "collider.enter", Body: world.Do((*contactDamage).enter)}},
	OnLateTick: world.Do((*contactDamage).again),
	Order:      contactDamageOrder,
}))

type contactDamage struct {
	amount, every float64
	sides         value.Value
	destroySelf   bool
	owner         world.Ref
}

func (d *contactDamage) enter(c *world.Call) { d.touch(c, c.Target, c.Event.Get("side").Str()) }

// again repeats the hit of each touch that has lasted a whole number of periods.
func (d *contactDamage) again(c *world.Call) {
	all := space.ContactsOf(c.World)
	for _, touch := range all.Of(c.Thing) {
		if age := all.Age(touch); age > 0 && age%max(1, world.Ticks(d.every)) == 0 {
			d.touch(c, c.World.Thing(touch.Other()), touch.Side.String())
		}
	}
}

func (d *contactDamage) touch(c *world.Call, other *world.Thing, side string) {
	if !c.Thing.Alive() || !other.Alive() {
		return
	}
	h, victim := world.Find[health](other)
	if d.spares(c.Thing, other) {
		if h != nil {
			c.Refuse(victim, "hp", "it was touched by an ally, or by its own shot or part")
		}
		return
	}
	hurts := h != nil && victim.Enabled() && h.hp > 0 &&
		slices.ContainsFunc(d.sides.Items(), func(v value.Value) bool { return v.Str() == side })
	if hurts {
		damage, _ := victim.Definition().Action("damage")
		if _, err := c.Invoke(other, damage, value.Num(d.amount)); err != nil {
			c.Throw(err)
		}
		c.Self.Emit("hit", other)
	} else if h != nil && victim.Enabled() && h.hp > 0 {
		c.Refuse(victim, "hp", "it was touched by a side that does not hurt")
	}
	if d.destroySelf && (hurts || stopsShots(other, side)) {
		c.Thing.Destroy()
	}
}

// spares reports whether another Thing is an ally, or carries this Thing or the one that fired it.
func (d *contactDamage) spares(t, other *world.Thing) bool {
	if owner := d.owner.Thing(t); other.Contains(t) || owner != nil && other.Contains(owner) {
		return true
	}
	ours, theirs := sideOf(t), sideOf(other)
	return ours != nil && theirs != nil && ours.name == theirs.name
}

// stopsShots reports whether a Thing is solid to what touches it with a side.
func stopsShots(t *world.Thing, side string) bool {
	k := space.Of(t)
	if k == nil {
		return space.IsTileMap(t)
	}
	return k.Blocks() && (!k.OneWay || side == collide.Bottom.String())
}

// isShot reports whether a Thing is only a missile: a shooter fired it, and it has no health.
func isShot(t *world.Thing) bool {
	d, _ := world.Find[contactDamage](t)
	h, _ := world.Find[health](t)
	return d != nil && h == nil && d.owner != world.Ref{}
}
