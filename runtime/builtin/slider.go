package builtin

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = registerControl[slider](world.Definition{
	ID: "slider", Category: interfaceCategory, Icon: "slider",
	Description: "A number for the player to set, by dragging or with left and right: a volume, say.",
	Fields: field.Specs{
		field.String("label", "", "What stands before it.").Live(),
		field.Number("value", 0.5, "Where it stands.").By(0.01),
		field.Enum("volume", []string{"none", "master", "music", "effects"}, "The volume that it sets, which is kept between runs."),
		bindField("bind", "it shows and sets"),
		field.Number("min", 0, "Its value at the left."),
		field.Number("max", 1, "Its value at the right."),
		field.Number("step", 0, "What its value is a multiple of. With 0 it is any, and a key moves it by a tenth.").AtLeast(0).ZeroIs("any"),
		interactiveField().Rare(),
		pixelsField("width", 280, "Its width, with the label."),
		pixelsField("height", 36, "Its height.").Rare(),
		shownField(), toldField(),
		field.Boolean("held", false, "The pointer is dragging it.").Hide(),
	},
	Events:      []*world.Event{changedEvent(field.Number("value", 0, "The new value."))},
	Handlers:    []world.Handler{{Event: "thing.clicked", Body: world.Do((*slider).grab)}},
	OnPlayStart: world.Do((*slider).tick), OnLateTick: world.Do((*slider).tick), Order: controlOrder,
	Look: world.Look{Draw: paints((*slider).draw), Bounds: tells((*slider).bounds), TakesClicks: takesClicks},
})

type slider struct {
	label          string
	value          float64
	volume, bind   string
	min, max, step float64
	interactive    bool
	width, height  float64
	shown          string
	told           value.Value
	held           bool
}

func (s *slider) wording(i *world.Instance) wording {
	return wording{self: i, field: "label", text: s.label, shown: &s.shown}
}

func (s *slider) usable() bool { return s.interactive }

func (s *slider) bounds(*world.Instance) geom.Rect {
	return geom.Centered(geom.Vec{}, s.width, s.height)
}

// track returns the ends between which the knob's middle moves.
func (s *slider) track() (left, right float64) {
	right = float64((s.width - float64(s.height*0.6)) / 2)
	left = -right
	if s.label != "" {
		left += float64(0.4 * s.width)
	}
	return left, right
}

// share returns how far along a value is, from 0 to 1.
func share(v, least, most float64) float64 {
	if part := (v - least) / (most - least); part > 0 {
		return min(part, 1)
	}
	return 0
}

func (s *slider) set(v float64) {
	if s.step > 0 {
		v = s.min + float64(math.Round((v-s.min)/s.step)*s.step)
	}
	if v = math.Round(max(min(v, max(s.min, s.max)), min(s.min, s.max))*1e9) / 1e9; v-v == 0 {
		s.value = v + 0 // adding 0 turns -0 into 0
	}
}

func (s *slider) work(c *world.Call, self *world.Instance, input string) bool {
	by := (s.max - s.min) / 10
	if s.step > 0 {
		by = math.Copysign(s.step, by)
	}
	if input == "confirm" {
		return false
	} else if input == "moveLeft" {
		by = -by
	}
	s.set(s.value + by)
	s.follow(c, self)
	chime(c, themeOf(c.World).moveSound)
	return true
}

func (s *slider) grab(c *world.Call) {
	left, _ := s.track()
	if s.held = s.interactive && pointerIn(c.Thing).X >= left-float64(s.height/2); s.held {
		s.drag(c.Thing)
	}
}

func (s *slider) drag(t *world.Thing) {
	left, right := s.track()
	s.set(s.min + float64(share(pointerIn(t).X, left, right)*(s.max-s.min)))
}

func (s *slider) tick(c *world.Call) {
	if s.held = s.held && c.World.PointerHeld(); s.held {
		s.drag(c.Thing)
	}
	s.wording(c.Self).fillIn(c)
	s.follow(c, c.Self)
}

func (s *slider) follow(c *world.Call, self *world.Instance) {
	var outside func(bool) value.Value
	if volume := volumeOf(c.World, s.volume); volume != nil {
		outside = func(write bool) value.Value {
			if write {
				*volume = share(s.value, s.min, s.max)
			}
			return value.Num(math.Round((s.min+float64(*volume*(s.max-s.min)))*1e9) / 1e9)
		}
	}
	followed{self, binding(s.bind), &s.told}.follow(c, outside)
}

func (s *slider) draw(i *world.Instance, c *paint.Canvas) {
	words, ground, filled := themeOf(i.Thing().World()).inks(s.interactive)
	left, right := s.track()
	knob, thick := left+float64((right-left)*share(binding(s.bind).outsidePlay(i, value.Num(s.value)).Num(), s.min, s.max)), s.height/5
	drawLabel(i, c, s.wording(i).drawn(), paint.Box(-s.width/2, -s.height/2, 0.38*s.width, s.height), words)
	c.Rect(paint.Box(left-float64(thick/2), -thick/2, right-left+thick, thick), thick/2, ground)
	c.Rect(paint.Box(left-float64(thick/2), -thick/2, knob-left+thick, thick), thick/2, filled)
	c.Ellipse(geom.Centered(geom.Vec{X: knob}, s.height*0.6, s.height*0.6), words)
}
