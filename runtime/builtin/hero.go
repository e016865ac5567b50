package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// This file holds what a Platformer and a Top-down have in common: where they come back, and how they push bodies.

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

func pushesField() *field.Spec {
	return field.Boolean("pushes", true, "Whether it pushes the bodies that it walks into. If not, they stop it as walls do.")
}

func pressingField() *field.Spec {
	return field.New("pressing", field.TypeVector, "The velocity with which it pushes bodies.").Hide()
}

// pressing returns the value of a hero's pressingField.
func pressing(pushes bool, velocity geom.Vec) geom.Vec {
	if pushes {
		return velocity
	}
	return geom.Vec{}
}
