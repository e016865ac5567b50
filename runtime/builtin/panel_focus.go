package builtin

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

// This file holds a menu's focus. A menu is a panel that is within no other, and that shows a control.

// menuOf returns the outermost panel above a Thing, if that takes the focus, and its Thing.
func menuOf(t *world.Thing) (menu *panel, holder *world.Thing) {
	for ; t != nil; t = t.Parent() {
		if p := world.Active[panel](t); p != nil {
			menu, holder = p, t
		}
	}
	if menu == nil || !menu.takesFocus {
		return nil, nil
	}
	return menu, holder
}

// controlsIn yields the Things below one whose controls can be used now, in order.
func controlsIn(t *world.Thing) iter.Seq[*world.Thing] {
	return func(yield func(*world.Thing) bool) { eachControl(t, yield) }
}

func eachControl(t *world.Thing, yield func(*world.Thing) bool) bool {
	for _, child := range t.Children() {
		if !child.Visible || !child.Alive() {
			continue
		}
		if c, _ := controlOf(child); c != nil && !yield(child) || !eachControl(child, yield) {
			return false
		}
	}
	return true
}

func firstControl(t *world.Thing) *world.Thing {
	for control := range controlsIn(t) {
		return control
	}
	return nil
}

// topMenu returns the open menu that is drawn in front of all others, or nil.
func topMenu(w *world.World) (top *world.Thing) {
	for _, i := range world.Each[panel](w) {
		t := i.Thing()
		if above := t.Parent(); above != nil && world.Active[panel](above) != nil || !t.Shown() || t.TotalOpacity() == 0 {
			continue
		}
		if _, holder := menuOf(t); holder == t && (top == nil || t.InFrontOf(top)) && firstControl(t) != nil {
			top = t
		}
	}
	return top
}

// tickMenu decides which menu has the keys of the next tick, so that the key which opens one does nothing in it.
func (p *panel) tickMenu(c *world.Call) {
	w, focus := c.World, p.focus.Thing(c.Thing)
	isMenu := c.Thing.Shown() && p.takesFocus && firstControl(c.Thing) != nil // so that mere labels do not each look at all panels
	if p.active = isMenu && topMenu(w) == c.Thing; !c.Thing.Shown() {
		p.focus = world.Ref{}
	}
	moved := w.ViewPointer() != p.pointer
	if p.pointer = w.ViewPointer(); !p.active {
		p.held = 0
		return
	}
	if focus == nil || !focus.Shown() || !c.Thing.Contains(focus) {
		p.focus = world.RefTo(firstControl(c.Thing))
	} else if control, _ := controlOf(focus); control == nil {
		p.focus = world.RefTo(firstControl(c.Thing))
	}
	if moved {
		for control := range controlsIn(c.Thing) {
			if control.Covers(w.Pointer()) && control.SeenAt(w.Pointer()) {
				p.focus = world.RefTo(control)
			}
		}
	}
	i := slices.IndexFunc(directions[:], func(d direction) bool { return w.KeyDown(d.input) })
	if p.held++; i < 0 || p.typing(c.Thing) {
		p.held = 0
	} else if repeats(p.held) {
		p.steer(c, directions[i])
	}
}

// repeats reports whether a key that has been held for so many ticks counts as pressed again.
func repeats(ticks float64) bool { return ticks >= 24 && math.Mod(ticks, 6) == 0 }

type direction struct {
	input string
	way   geom.Vec
}

var directions = [...]direction{{"moveUp", geom.Vec{Y: -1}}, {"moveDown", geom.Vec{Y: 1}}, {"moveLeft", geom.Vec{X: -1}}, {"moveRight", geom.Vec{X: 1}}}

func (p *panel) typing(holder *world.Thing) bool {
	focus := p.focus.Thing(holder)
	return focus != nil && world.Active[textInput](focus) != nil
}

func (p *panel) keyPressed(c *world.Call) {
	w, key := c.World, c.Event.Get("key").Str()
	if notch, isWheel := map[string]float64{"WheelUp": -48, "WheelDown": 48}[key]; isWheel && c.Thing.SeenAt(w.Pointer()) && c.Thing.Covers(w.Pointer()) {
		p.scroll = max(min(p.scroll+notch, p.overflow), 0)
	}
	focus := p.focus.Thing(c.Thing)
	if !p.active || focus == nil || !focus.Shown() || isTyped(key) && p.typing(c.Thing) || w.HeldByAnother(c.Thing) {
		return
	}
	switch i := slices.IndexFunc(directions[:], func(d direction) bool { return w.KeyIs(key, d.input) }); {
	case world.Active[keyBinder](focus) != nil && world.Active[keyBinder](focus).waiting:
		world.Active[keyBinder](focus).take(c, key)
	case w.KeyIs(key, "confirm"):
		if control, self := controlOf(focus); control != nil {
			control.work(c, self, "confirm")
		}
	case w.KeyIs(key, "cancel"):
		c.Emit("cancelled")
	case i >= 0:
		p.held = 0
		p.steer(c, directions[i])
	case w.KeyIs(key, "Tab"):
		all, step := slices.Collect(controlsIn(c.Thing)), 1
		if w.KeyDown("Shift") {
			step = len(all) - 1
		}
		if len(all) > 0 {
			p.moveFocus(c, all[(max(slices.Index(all, focus), 0)+step)%len(all)])
		}
	}
}

// steer gives a direction to the control, or else moves the focus to the nearest that way. Past the last it goes round.
func (p *panel) steer(c *world.Call, d direction) {
	focus := p.focus.Thing(c.Thing)
	if focus == nil {
		return
	}
	if control, self := controlOf(focus); control != nil && d.way.X != 0 && control.work(c, self, d.input) {
		return
	}
	boxOf := func(t *world.Thing) geom.Rect { return t.Transform().Bounds(t.Bounds()) }
	from, sideways := boxOf(focus), geom.Vec{X: math.Abs(d.way.Y), Y: math.Abs(d.way.X)}
	var best *world.Thing
	least := math.Inf(1)
	for control := range controlsIn(c.Thing) {
		box := boxOf(control)
		offset, reach := box.Center().Sub(from.Center()), box.Size().Add(from.Size()).Mul(0.5)
		ahead, aside := offset.Dot(d.way), math.Abs(offset.Dot(sideways))
		if math.Abs(ahead) < max(math.Abs(reach.Dot(d.way))/2, 1) { // it is beside this one
			continue
		}
		cost := ahead + float64(aside/8) + float64(3*max(aside-reach.Dot(sideways), 0))
		if ahead < 0 {
			cost += 1e12
		}
		if cost < least {
			best, least = control, cost
		}
	}
	p.moveFocus(c, cmp.Or(best, focus))
}

func (p *panel) moveFocus(c *world.Call, to *world.Thing) {
	if to != p.focus.Thing(c.Thing) {
		p.focusOn(to)
		chime(c, themeOf(c.World).moveSound)
	}
}

// focusOn gives the focus to a control, and scrolls it into sight.
func (p *panel) focusOn(control *world.Thing) {
	p.focus = world.RefTo(control)
	for t := control.Parent(); t != nil; t = t.Parent() {
		if around := world.Active[panel](t); around != nil && around.overflow > 0 {
			toPanel, _ := t.Transform().Invert()
			box, room := toPanel.Mul(control.Transform()).Bounds(control.Bounds()), around.bounds(nil).Grow(-around.padding)
			before, after := box.Min.Sub(room.Min), box.Max.Sub(room.Max)
			if by := min(*around.along(&before), 0) + max(*around.along(&after), 0); by-by == 0 {
				around.scroll = max(min(around.scroll+by, around.overflow), 0)
			}
		}
	}
}

func (p *panel) drawFocus(i *world.Instance, c *paint.Canvas) {
	focus := p.focus.Thing(i.Thing())
	if !p.active || focus == nil || !focus.SeenAt(focus.Position()) {
		return
	}
	look, margin := themeOf(focus.World()), 20.0 // beside a label
	if world.Active[button](focus) != nil || world.Active[textInput](focus) != nil {
		margin = 0
	}
	c.Transform = c.Transform.Mul(focus.Transform())
	c.RectOutline(focus.Bounds().Grow(4).Union(geom.Centered(focus.Bounds().Center(), focus.Bounds().Size().X+margin, 1)), look.radius+4, 2.5, look.accent)
}
