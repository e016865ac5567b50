package builtin

import (
	"cmp"

	"diorama/runtime/field"
	"diorama/runtime/geom"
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

// heroFields is what a Platformer and a Top-down both keep.
func heroFields() field.Specs {
	return field.Specs{
		field.New("home", field.TypeVector, "Where it comes back.").Hide(),
		field.Boolean("hasHome", false, "Whether that is known.").Hide(),
		field.Ref("checkpoint", "The last checkpoint that it reached.").Hide(),
		field.String("gaitClip", "", "The clip that it last chose.").Hide(),
	}
}

func respawnAction() *world.Action {
	return &world.Action{Name: "respawn", Description: "Jumps back to the last Checkpoint that it reached, or else to where it began.",
		Body: always(func(c *world.Call) { heroOf(c.Thing).respawn() })}
}

// hero is a Thing with a Platformer or a Top-down. For any other, thing is nil.
type hero struct {
	thing      *world.Thing
	played     bool // by a player, and not by flows
	home       *geom.Vec
	hasHome    *bool
	checkpoint *world.Ref
}

func heroOf(t *world.Thing) hero {
	if p, _ := world.Find[platformer](t); p != nil {
		return hero{t, p.keys, &p.home, &p.hasHome, &p.checkpoint}
	}
	if d, _ := world.Find[topDown](t); d != nil {
		return hero{t, d.keys, &d.home, &d.hasHome, &d.checkpoint}
	}
	return hero{}
}

// eachHero visits those who are played, or have reached a checkpoint.
func eachHero(w *world.World, visit func(hero)) {
	consider := func(i *world.Instance) {
		if h := heroOf(i.Thing()); h.played || *h.checkpoint != (world.Ref{}) {
			visit(h)
		}
	}
	for _, i := range world.Each[platformer](w) {
		consider(i)
	}
	for _, i := range world.Each[topDown](w) {
		consider(i)
	}
}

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

// current returns the checkpoint that a hero last reached, if it is still there.
func (h hero) current() (*checkpoint, *world.Instance) {
	if t := h.checkpoint.Thing(h.thing); t != nil {
		return world.Find[checkpoint](t)
	}
	return nil, nil
}

func (h hero) respawn() {
	if h.thing == nil || !*h.hasHome {
		return
	}
	h.thing.SetPosition(*h.home)
	h.thing.Jumps++
	if p, _ := world.Find[platformer](h.thing); p != nil {
		p.halt()
	}
	if _, i := h.current(); i != nil {
		i.Emit("respawned", h.thing)
	}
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
