package explore

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds all that a search assumes about components. It reads their Definitions, and knows none by id.

var (
	topicClicked        = world.TopicOf("thing.clicked")
	topicKeyPressed     = world.TopicOf("input.keyPressed")
	topicKeyReleased    = world.TopicOf("input.keyReleased")
	topicPointerPressed = world.TopicOf("input.pointerPressed")
)

// traits is what a Definition says of a component's part in a game.
type traits struct {
	// fields are those that can tell one situation from another. Speeds and a built-in's hidden fields cannot.
	fields []watchedField
	// life holds the Progress fields of a component that has the event "died".
	life []world.Slot
	// blocks holds the switches that make a wall or a floor of the Thing.
	blocks []world.Slot
	// floor holds the field that tells what the Thing stands on, if it has one.
	floor []world.Slot
	// touched and collected are its events of those meanings, if it has them.
	touched, collected *world.Topic
	draws, isCamera    bool
}

type watchedField struct {
	world.Slot
	hash   uint64
	isLife bool
}

func traitsOf(def *world.Definition) *traits {
	t := &traits{draws: def.Draw != nil, isCamera: def.View != nil}
	if !def.IsProject() {
		t.touched, t.collected = eventOf(def, "enter"), eventOf(def, "collected")
	}
	for _, slot := range def.Slots() {
		spec := slot.Spec
		isLife := def.Event("died") != nil && spec.Type.Port() == field.TypeNumber && slices.Contains(def.Progress, spec.Name)
		if isLife {
			t.life = append(t.life, slot)
		}
		if spec.Type == field.TypeBoolean && (spec.Name == "solid" || spec.Name == "oneWay") {
			t.blocks = append(t.blocks, slot)
		}
		if spec.Type == field.TypeRef && spec.Name == "floor" && !def.IsProject() {
			t.floor = append(t.floor, slot)
		}
		if (def.IsProject() || !spec.Hidden) && !strings.HasSuffix(spec.Unit, "/s") && !t.isCamera {
			t.fields = append(t.fields, watchedField{slot, hashOf(def.ID + "." + spec.Name), isLife})
		}
	}
	return t
}

func eventOf(def *world.Definition, name string) *world.Topic {
	if def.Event(name) == nil {
		return nil
	}
	return new(world.TopicOf(def.ID + "." + name))
}

// traitBook keeps the traits of each Definition. It is for one goroutine.
type traitBook map[*world.Definition]*traits

func (b traitBook) of(i *world.Instance) *traits {
	t := b[i.Definition()]
	if t == nil {
		t = traitsOf(i.Definition())
		b[i.Definition()] = t
	}
	return t
}

// isSolid reports whether a Thing stops others. A tile map may, whatever its switch says, since each tile has a say.
func (b traitBook) isSolid(t *world.Thing) bool {
	return slices.ContainsFunc(t.Instances(), func(i *world.Instance) bool {
		traits := b.of(i)
		return i.Enabled() && slices.ContainsFunc(traits.blocks, func(s world.Slot) bool { return traits.draws || *s.Bool(i) })
	})
}

// rests reports whether a hero that has moved some way since the last look is neither rising nor falling, and whether it
// could jump from there. One that knows its floor rests on a slope and on a lift too, and not in a dash through the air.
func (b traitBook) rests(hero *world.Thing, moved geom.Vec) (resting, firm bool) {
	resting = heading(moved.Y) == still
	for _, i := range hero.Instances() {
		if floor := b.of(i).floor; len(floor) > 0 && i.Enabled() {
			firm = floor[0].Get(i).Kind() == value.KindThing
			return firm || resting && heading(moved.X) == still && !hero.World().Paused(), firm
		}
	}
	return resting, resting && !hero.World().Paused()
}

// box returns the part of the world that a Thing shows in or can be touched in.
func (b traitBook) box(t *world.Thing) geom.Rect {
	box := t.Bounds().Union(geom.Centered(geom.Vec{}, 1, 1))
	for _, i := range t.Instances() {
		if b.of(i).touched != nil {
			fields := i.Values()
			centre := geom.Vec{X: fields.Get("offsetX").Num(), Y: fields.Get("offsetY").Num()}
			box = box.Union(geom.Centered(centre, max(fields.Get("width").Num(), 1), max(fields.Get("height").Num(), 1)))
			for _, point := range fields.Get("points").Items() {
				box = box.Union(geom.Centered(point.Vec(), 1, 1))
			}
		}
	}
	return t.Transform().Bounds(box)
}

// isControl reports whether a component is a button or the like.
func isControl(i *world.Instance) bool {
	return i.Definition().TakesClicks != nil && !i.Definition().Arranges && len(i.Definition().Events) > 0
}

// isGreyedOut reports whether a Thing has a control that does not answer for now.
func isGreyedOut(t *world.Thing) bool {
	return slices.ContainsFunc(t.Instances(), func(i *world.Instance) bool {
		n := i.Definition().Fields.Index("interactive")
		return n >= 0 && isControl(i) && !i.Definition().Slots()[n].Get(i).Bool()
	})
}

// isClickable reports whether a click on a Thing reaches anything.
func isClickable(t *world.Thing) bool {
	return !t.IsScene() && (t.Listened(topicClicked) || slices.ContainsFunc(t.Instances(), isControl)) && !t.Bounds().Empty()
}

// deathTest returns JavaScript that tells whether a Thing is dead, given JavaScript for the Thing, or "" if it cannot die.
func (b traitBook) deathTest(t *world.Thing, finder string) string {
	for _, i := range t.Instances() {
		for _, slot := range b.of(i).life {
			return finder + ".get(" + value.Str(i.Definition().ID).JSON() + ")." + slot.Spec.Name + " <= 0"
		}
	}
	return ""
}

func hashOf(text string) uint64 { return value.Str(text).Hash() }

// mix makes one hash of two numbers, in order.
func mix(a, b uint64) uint64 {
	x := (a^a>>29)*0x9e3779b97f4a7c15 + b + 0x632be59bd9b4e019
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
