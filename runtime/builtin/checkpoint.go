package builtin

import (
	"cmp"

	"diorama/runtime/field"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[checkpoint](world.Definition{
	ID: "checkpoint", Category: logicCategory, Icon: "flag", Requires: []string{"collider"},
	Description: "Where a hero who has touched it comes back, after dying or falling out of the level. Until the first, that is where the hero began.",
	Fields: field.Specs{
		field.Boolean("afterDeath", true, "Whether a hero whose Health runs out is revived and comes back."),
		field.Boolean("afterFall", true, "Whether a Platformer that falls below the scene and all its solids comes back."),
		field.String("clip", "", "A clip of its Sprite to play once it is reached, such as a flag that flies."),
	},
	Conditions: []*world.Action{
		{Name: "isCurrent", Description: "It is the last one that some hero reached.", Body: world.Test((*checkpoint).isCurrent)},
	},
	Events: []*world.Event{
		{Name: "reached", Description: "It became the checkpoint of a hero, who is the target."},
		{Name: "respawned", Description: "A hero came back to it, and is the target."},
	},
	Handlers: []world.Handler{{Event: "collider.enter", Body: world.Do((*checkpoint).enter)}},
	System:   always(rescueHeroes),
	Order:    checkpointOrder,
}))

type checkpoint struct {
	afterDeath, afterFall bool
	clip                  string
}

// abyss is how far below everything a hero has fallen out of the level, in pixels.
const abyss = 100

// enter takes a hero that is not played only if the collider's With names it.
func (cp *checkpoint) enter(c *world.Call) {
	h, k := heroOf(c.Target), space.Of(c.Thing)
	if h.thing == nil || k == nil || !h.played && k.With == "" || h.checkpoint.Thing(h.thing) == c.Thing {
		return
	}
	*h.home, *h.hasHome, *h.checkpoint = c.Thing.Position(), true, world.RefTo(c.Thing)
	if body := space.Of(h.thing); body != nil { // its feet go no lower than the checkpoint's
		ours, theirs := k.Shape(c.Thing), body.UprightShape(h.thing)
		h.home.Y = min(h.home.Y, ours.Bounds().Max.Y-(theirs.Bounds().Max.Y-h.thing.Position().Y))
	}
	if _, i := world.Find[sprite](c.Thing); i != nil && cp.clip != "" {
		play, _ := i.Definition().Action("play")
		if _, err := c.Invoke(c.Thing, play, value.Str(cp.clip)); err != nil {
			c.Report(err)
		}
	}
	c.Self.Emit("reached", h.thing)
}

func (cp *checkpoint) isCurrent(c *world.Call) (current bool) {
	eachHero(c.World, func(h hero) { current = current || h.checkpoint.Thing(h.thing) == c.Thing })
	return current
}

// rescueHeroes brings back the dead and the fallen, each as its own checkpoint says, or else the scene's first.
func rescueHeroes(c *world.Call) {
	var first *checkpoint
	for cp := range world.Each[checkpoint](c.World) {
		first = cp
		break
	}
	eachHero(c.World, func(h hero) {
		own, _ := h.current()
		cp := cmp.Or(own, first)
		if cp == nil {
			return
		}
		life, i := world.Find[health](h.thing)
		dead := life != nil && life.hp <= 0 && life.mourned && life.maxHp > 0 && cp.afterDeath
		if dead {
			revive, _ := i.Definition().Action("revive")
			if _, err := c.Invoke(h.thing, revive); err != nil {
				c.Report(err)
			}
		}
		if dead || cp.afterFall && hasFallenOut(h.thing) {
			h.respawn()
		}
	})
}

func hasFallenOut(t *world.Thing) bool {
	w, p := t.World(), world.Active[platformer](t)
	depth := t.Position().Y - abyss
	return p != nil && p.vy > 0 && depth > w.Size().Y && depth > space.SolidsOf(w).Extent(w).Max.Y
}
