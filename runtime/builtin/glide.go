package builtin

import (
	"math"
	"slices"
	"strings"

	"diorama/runtime/builtin/internal/ease"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// glide is a change to one side of a Thing's pose, spread over some ticks.
type glide struct {
	clip       int
	thing      value.ThingID
	kind, ease string // the kind is the name of an action of "thing"
	ticks, age int
	from, to   channels
}

// channels are the numbers of one side of a pose: x and y, an angle, two scales, or a colour.
type channels [4]float64

// glideOf returns the kind of glide that an action can make, or "".
func glideOf(component, action string) string {
	for _, kind := range []string{"moveTo", "moveBy", "rotateTo", "lookAt", "scaleTo", "setColor", "setOpacity"} {
		if strings.EqualFold(component, "thing") && strings.EqualFold(action, kind) {
			return kind
		}
	}
	return ""
}

// change names the side of the pose that the glide is on.
func (g *glide) change() string {
	switch g.kind {
	case "rotateTo":
		return "rotation"
	case "scaleTo":
		return "scale"
	case "setColor":
		return "color"
	case "setOpacity":
		return "opacity"
	}
	return "position"
}

func (g *glide) read(p *world.Pose) channels {
	switch g.kind {
	case "rotateTo":
		return channels{p.Rotation}
	case "setOpacity":
		return channels{p.Opacity}
	case "scaleTo":
		return channels{p.ScaleX, p.ScaleY}
	case "setColor":
		return channels{float64(p.Color.R), float64(p.Color.G), float64(p.Color.B), float64(p.Color.A)}
	}
	return channels{p.X, p.Y}
}

func (g *glide) write(p *world.Pose, v channels) {
	level := func(n int) uint8 { return uint8(max(0, min(255, math.Round(v[n])))) }
	switch sum := v[0] + v[1]; {
	case sum-sum != 0: // not finite
	case g.kind == "rotateTo":
		p.Rotation = v[0]
	case g.kind == "setOpacity":
		p.Opacity = max(0, min(1, v[0]))
	case g.kind == "scaleTo":
		p.ScaleX, p.ScaleY = v[0], v[1]
	case g.kind == "setColor":
		p.Color.R, p.Color.G, p.Color.B, p.Color.A = level(0), level(1), level(2), level(3)
	default:
		p.X, p.Y = v[0], v[1]
	}
}

// glide runs a cue's action to learn where it leads. Unless it takes no time, that is then taken back.
func (c *cue) glide(clip int, t *world.Thing, late int, run func()) glide {
	g := glide{clip: clip, thing: t.ID(), kind: c.glides, ease: c.ease, ticks: c.over}
	if g.kind == "lookAt" {
		g.kind = "rotateTo"
	}
	before, jumps := t.Pose, t.Jumps
	run()
	g.from, g.to = g.read(&before), g.read(&t.Pose)
	if c.glides == "lookAt" {
		g.to[0] = g.from[0] + math.Remainder(g.to[0]-g.from[0], 360)
	}
	if g.ticks > 0 {
		t.Pose, t.Jumps = before, jumps
		g.advance(t, late)
	}
	return g
}

// advance plays some ticks of the glide. A moveBy adds to whatever else moves the Thing.
func (g *glide) advance(t *world.Thing, ticks int) {
	was := ease.At(g.ease, float64(g.age)/float64(g.ticks))
	g.age += ticks
	part, now := ease.At(g.ease, float64(g.age)/float64(g.ticks)), g.read(&t.Pose)
	for n := range now {
		if way := g.to[n] - g.from[n]; g.kind == "moveBy" {
			now[n] += float64(way * (part - was))
		} else {
			now[n] = g.to[n] - float64(way*(1-part))
		}
	}
	g.write(&t.Pose, now)
}

func (g *glide) done() bool { return g.age >= g.ticks }

func (g *glide) value() value.Value {
	items := append(make([]value.Value, 0, 14),
		value.Int(g.clip), value.Thing(g.thing), value.Str(g.kind), value.Str(g.ease), value.Int(g.ticks), value.Int(g.age))
	for n := range g.from {
		items = append(items, value.Num(g.from[n]), value.Num(g.to[n]))
	}
	return value.List(items...)
}

func glideFrom(v value.Value) glide {
	g := glide{clip: v.Item(0).Int(), thing: v.Item(1).Thing(), kind: v.Item(2).Str(), ease: v.Item(3).Str(), ticks: v.Item(4).Int(), age: v.Item(5).Int()}
	for n := range g.from {
		g.from[n], g.to[n] = v.Item(6+2*n).Num(), v.Item(7+2*n).Num()
	}
	return g
}

// withGlides returns a list of glides with some new ones, each of which ends the one that it takes over from.
// One that takes no time takes over too.
func withGlides(glides value.Value, begun ...glide) value.Value {
	type track struct {
		thing value.ThingID
		kind  string
	}
	latest := map[track]int{}
	for n, g := range begun {
		if g.kind != "moveBy" { // those add up
			latest[track{g.thing, g.kind}] = n
		}
	}
	glides = withoutGlides(glides, func(old glide) bool {
		_, takenOver := latest[track{old.thing, old.kind}]
		return takenOver
	})
	var going []value.Value
	for n, g := range begun {
		if !g.done() && n >= latest[track{g.thing, g.kind}] {
			going = append(going, g.value())
		}
	}
	if going == nil {
		return glides
	}
	return glides.Append(going...)
}

func withoutGlides(glides value.Value, drop func(glide) bool) value.Value {
	if gone := func(v value.Value) bool { return drop(glideFrom(v)) }; slices.ContainsFunc(glides.Items(), gone) {
		return value.List(slices.DeleteFunc(slices.Clone(glides.Items()), gone)...)
	}
	return glides
}

// moveGlides plays some ticks of every glide whose clip is not paused.
func (a *animation) moveGlides(holder *world.Thing, ticks int) {
	if a.glides.Len() == 0 {
		return
	}
	going := make([]value.Value, 0, a.glides.Len())
	for _, v := range a.glides.Items() {
		g := glideFrom(v)
		if t := holder.Resolve(value.Thing(g.thing)); a.held(g.clip) {
			going = append(going, v)
		} else if t != nil && !g.done() {
			if g.advance(t, ticks); !g.done() {
				going = append(going, g.value())
			}
		}
	}
	a.glides = value.List(going...)
}
