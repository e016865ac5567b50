package explore

import (
	"math"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// This file holds what a Player does with the pointer.

// listen finds out what takes clicks, whenever the World's Things have changed.
func (p *Player) listen() {
	w := p.world
	if p.generation == w.Generation() && p.revision == w.Revision() {
		return
	}
	p.generation, p.revision, p.clickables = w.Generation(), w.Revision(), p.clickables[:0]
	p.takesPresses, p.takesReleases = w.Listens(topicPointerPressed), w.Listens(topicKeyReleased)
	p.takesKeys = p.takesReleases || w.Listens(topicKeyPressed)
	for _, t := range w.Things() {
		if isClickable(t) {
			p.clickables = append(p.clickables, t)
		}
	}
}

// usePointer begins a click or moves the pointer, and reports whether there was any use in that.
func (p *Player) usePointer() bool {
	if p.only != nil && !slices.ContainsFunc(p.keysOf(p.controls), func(c control) bool { return c.key == mouseButton }) {
		return false
	}
	p.listen()
	anywhere := p.takesPresses || p.controls.presses
	at, found := p.pointOn(p.clickables, true)
	if !found && !anywhere && !p.controls.aims {
		return false
	}
	if !found || (anywhere || p.controls.aims) && p.chance(0.4) {
		at, found = p.anyPoint(p.chance(0.5)), anywhere && (!p.controls.aims || p.chance(0.7))
	}
	if p.do(0, world.Input{At: at}); found {
		p.do(0, world.Input{Key: mouseButton, Down: true})
		p.pressedAt, p.pulled = p.now, false
	}
	p.until = p.now + p.span()
	return true
}

// finishClick lets go of the button, or drags first if the game has shown an interest in that.
func (p *Player) finishClick() {
	delay, share := 0, 0.9
	if p.controls.aims || !p.pulled {
		share = 0.5
	}
	if (p.pulled || p.takesReleases) && p.chance(share) {
		if delay = 2; p.controls.presses && p.chance(0.6) {
			delay = p.span()
		}
		if !p.controls.presses || p.chance(0.6) {
			p.do(0, world.Input{At: p.anyPoint(p.style.stray && p.chance(0.5))})
		}
	}
	p.do(delay, world.Input{Key: mouseButton})
	p.until, p.pressedAt = p.pressedAt+delay/lookEvery*lookEvery+p.pause(), -1
	if delay > 0 {
		p.until += lookEvery // a Thing's place counts once it has been seen there twice
	}
}

// anyPoint returns a point of the view: the middle of some Thing, or if stray is set, any at all.
func (p *Player) anyPoint(stray bool) geom.Vec {
	things := p.world.Things()[1:]
	if !stray {
		at, found := p.pointOn(things, false)
		if slices.ContainsFunc(p.clickables, func(t *world.Thing) bool { return p.viewPoint(t, geom.Vec{}) == at }) && p.chance(0.8) {
			others := slices.DeleteFunc(slices.Clone(things), func(t *world.Thing) bool { return slices.Contains(p.clickables, t) })
			if other, ok := p.pointOn(others, false); ok {
				at = other
			}
		}
		if found {
			return at
		}
	}
	size := p.world.Size()
	return geom.Vec{X: math.Floor(p.random.Float64() * size.X), Y: math.Floor(p.random.Float64() * size.Y)}
}

// pointOn returns a point of the view on one of some Things. With front, the Thing must be the one that a click there hits.
func (p *Player) pointOn(things []*world.Thing, front bool) (geom.Vec, bool) {
	w, view := p.world, geom.Rect{Max: p.world.Size()}
	const mostTries = 12
	var shown []*world.Thing
	for _, t := range things {
		if t.Shown() && !(front && (p.shuns(t) || p.hurries && isGreyedOut(t))) {
			shown = append(shown, t)
		}
	}
	for try := 0; try < mostTries && len(shown) > 0; try++ {
		t := shown[p.random.IntN(len(shown))]
		var offset geom.Vec
		if front && (try >= mostTries/2 || p.chance(0.1) || !t.Covers(t.Transform().Apply(t.Bounds().Center()))) {
			offset = geom.Vec{X: p.random.Float64() - 0.5, Y: p.random.Float64() - 0.5}
		}
		at := p.viewPoint(t, offset)
		if toWorld, _ := w.View().Invert(); view.Contains(at) && (!front || clicks(w.ThingAt(toWorld.Apply(at)), t)) {
			return at, true
		}
	}
	return geom.Vec{}, false
}

// clicks reports whether a click that hits one Thing reaches another, as it does a button from what is drawn on it.
func clicks(hit, t *world.Thing) bool {
	return hit == t || hit != nil && t.Contains(hit) && slices.ContainsFunc(t.Instances(), isControl)
}

// viewPoint returns the whole pixel of the view that is some share of a Thing's size from its middle.
func (p *Player) viewPoint(t *world.Thing, offset geom.Vec) geom.Vec {
	box := t.Bounds()
	own := box.Center().Add(geom.Vec{X: float64(offset.X * box.Size().X), Y: float64(offset.Y * box.Size().Y)})
	at := p.world.View().Apply(t.Transform().Apply(own))
	return geom.Vec{X: math.Round(at.X), Y: math.Round(at.Y)}
}
