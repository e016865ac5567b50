package builtin

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

var _ = registerControl[keyBinder](world.Definition{
	ID: "keyBinder", Category: interfaceCategory, Icon: "keyBinder",
	Description: "A line of a menu on which the player chooses the key, or the gamepad's button, of a named input. The choice is kept between runs.",
	Fields: field.Specs{
		field.String("label", "Jump", "What stands before it.").Live(),
		field.String("input", "jump", "The named input.").Naming("input"),
		pixelsField("width", 280, "Its width, with the label."),
		pixelsField("height", 36, "Its height.").Rare(),
		shownField(),
		field.Boolean("waiting", false, "It waits for the player to press the new key.").Hide(),
	},
	Actions: []*world.Action{{Name: "resetAll", Description: "Gives every input the keys that the game came with.",
		Body: always(func(c *world.Call) { c.World.Options().Keys = "" })}},
	Handlers:    []world.Handler{{Event: "thing.clicked", Body: world.Do(func(k *keyBinder, c *world.Call) { k.work(c, c.Self, "confirm") })}},
	OnPlayStart: world.Do((*keyBinder).tick), OnLateTick: world.Do((*keyBinder).tick), Order: wordsOrder,
	Suggest: func(i *world.Instance, name string) []string {
		if name != "input" {
			return nil
		}
		return i.Thing().World().Inputs().Names()
	},
	Look: world.Look{Draw: paints((*keyBinder).draw), Bounds: tells((*keyBinder).bounds), TakesClicks: takesClicks},
})

type keyBinder struct {
	label, input  string
	width, height float64
	shown         string
	waiting       bool
}

func (k *keyBinder) wording(i *world.Instance) wording {
	return wording{self: i, field: "label", text: k.label, shown: &k.shown}
}

func (k *keyBinder) usable() bool { return true }

func (k *keyBinder) bounds(*world.Instance) geom.Rect {
	return geom.Centered(geom.Vec{}, k.width, k.height)
}

func (k *keyBinder) work(_ *world.Call, _ *world.Instance, input string) bool {
	k.waiting = input == "confirm"
	return k.waiting
}

// take is given the next key by its menu. Escape and the pointer change nothing.
func (k *keyBinder) take(c *world.Call, key string) {
	if k.waiting = false; key != "Escape" && !strings.HasPrefix(key, "Mouse") && !strings.HasPrefix(key, "Wheel") {
		c.World.Rebind(k.input, key)
		chime(c, themeOf(c.World).pressSound)
	}
}

func (k *keyBinder) tick(c *world.Call) {
	menu, holder := menuOf(c.Thing)
	k.waiting = k.waiting && menu != nil && menu.focus.Thing(holder) == c.Thing
	k.wording(c.Self).fillIn(c)
}

func (k *keyBinder) draw(i *world.Instance, c *paint.Canvas) {
	w := i.Thing().World()
	look, keys := themeOf(w), w.KeysOf(k.input)
	ink, ground, _ := look.inks(true)
	drawLabel(i, c, k.wording(i).drawn(), paint.Box(-k.width/2, -k.height/2, 0.38*k.width, k.height), ink)
	var names []string
	for _, ofPad := range []bool{false, true} {
		if n := slices.IndexFunc(keys, func(key string) bool { return field.IsPadKey(key) == ofPad }); n >= 0 {
			names = append(names, keys[n])
		}
	}
	if k.waiting {
		names, ink = []string{"…"}, look.accent
	}
	box := paint.Box(-0.1*k.width, -k.height/2, 0.6*k.width, k.height)
	c.Rect(box, look.radius, paint.Fade(ground, 0.6))
	drawLabel(i, c, strings.Join(names, ", "), box.Grow(-k.height/4), ink)
}
