package builtin

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

// This file holds the dialogue's own box: how it looks, and how the player works it.

func (d *dialogue) keyPressed(c *world.Call) {
	w, key := c.World, c.Event.Get("key").Str()
	switch {
	case !d.running():
		if d.startWhenNear && w.KeyIs(key, "confirm") && d.isAddressed(c.Self) {
			d.start(c, "")
		}
	case !d.showBox || d.waiting > 0 || w.Paused():
	case d.choices.Len() == 0:
		if w.KeyIs(key, "confirm") || w.KeyIs(key, "MouseLeft") {
			d.hurry(c)
		}
	case w.KeyIs(key, "confirm"):
		chime(c, themeOf(w).pressSound)
		d.choose(c, int(d.picked))
	case w.KeyIs(key, "moveUp"):
		d.pickAnother(c, d.choices.Len()-1)
	case w.KeyIs(key, "moveDown"):
		d.pickAnother(c, 1)
	case w.KeyIs(key, "MouseLeft"):
		at := w.ViewPointer()
		if i := slices.IndexFunc(d.layOut(c.Self, paint.Measure).options, func(box geom.Rect) bool { return box.Contains(at) }); i >= 0 {
			chime(c, themeOf(w).pressSound)
			d.choose(c, i)
		}
	}
}

// hurry writes the rest of the line, or if it is all there, goes on.
func (d *dialogue) hurry(c *world.Call) {
	if d.unwritten > 0 {
		d.unwritten = 0
		return
	}
	chime(c, themeOf(c.World).moveSound)
	d.next(c)
}

func (d *dialogue) pickAnother(c *world.Call, step int) {
	for range d.choices.Len() {
		if d.picked = math.Mod(d.picked+float64(step), float64(d.choices.Len())); d.choices.Item(int(d.picked)).Get("enabled").Bool() {
			break
		}
	}
	chime(c, themeOf(c.World).moveSound)
}

// distance returns how far the nearest player is, or infinity if none is in range.
func (d *dialogue) distance(t *world.Thing) float64 {
	nearest := math.Inf(1)
	if players, err := t.World().Selector(cmp.Or(d.listener, "Platformer, TopDown, GridMover")); err == nil && d.startWhenNear && t.Shown() {
		for _, player := range t.FindAll(players, nil) {
			if far := player.Position().Sub(t.Position()).Len(); player != t && far <= d.Range {
				nearest = min(nearest, far)
			}
		}
	}
	return nearest
}

// isAddressed reports whether confirm would start this conversation: none is under way, and the player is nearest to it.
func (d *dialogue) isAddressed(i *world.Instance) bool {
	w := i.Thing().World()
	if w.Paused() || w.WasHeld() {
		return false
	}
	var nearest *dialogue
	least := math.Inf(1)
	for other, instance := range world.Each[dialogue](w) {
		if other.running() {
			return false
		}
		if far := other.distance(instance.Thing()); far < least {
			nearest, least = other, far
		}
	}
	return nearest == d
}

// dialogueLayout is where the parts of the box stand in the view.
type dialogueLayout struct {
	style          paint.TextStyle
	pad            float64
	box, face      geom.Rect
	portrait       *asset.Image
	speaker, words geom.Vec
	options        []geom.Rect
}

func (d *dialogue) layOut(i *world.Instance, measure func(string, paint.TextStyle) geom.Vec) (l dialogueLayout) {
	view := i.Thing().World().Size()
	l.style, l.portrait = themeOf(i.Thing().World()).lettering(i), d.portrait(i)
	l.style.Size = min(l.style.Size, view.Y/20)
	for range 8 { // a long text with many choices is set smaller, until it fits
		size, left := l.style.Size, 0.0
		l.pad, l.options = math.Round(size*0.8), l.options[:0]
		width := min(view.X-2*l.pad, 42*size)
		if l.portrait != nil {
			left = float64(4.6*size) + l.pad
		}
		l.style.Wrap = width - float64(2*l.pad) - left
		x, y := float64((view.X-width)/2)+l.pad, l.pad
		l.face, l.speaker = paint.Box(x, y, 4.6*size, 4.6*size), geom.Vec{X: x + left, Y: y}
		if d.speaker != "" {
			y += float64(1.5 * size)
		}
		if l.words = (geom.Vec{X: x + left, Y: y}); d.text != "" {
			y += measure(d.styled.Item(0).Str(), l.style).Y + float64(0.4*size)
		}
		inner := l.style
		inner.Wrap -= 2 * size
		for n := range d.choices.Len() {
			height := measure(d.styled.Item(n+1).Str(), inner).Y + float64(0.5*size)
			l.options, y = append(l.options, paint.Box(x+left, y, l.style.Wrap, height)), y+height+float64(0.1*size)
		}
		l.box = paint.Box(x-l.pad, 0, width, max(y, l.face.Max.Y)+l.pad)
		if l.box.Max.Y <= view.Y-2*l.pad {
			break
		}
		l.style.Size *= 0.85
	}
	down := geom.Vec{Y: math.Round(view.Y - l.pad - l.box.Max.Y)}
	if i.Thing().World().View().Apply(i.Thing().Position()).Y > view.Y*0.62 && l.box.Max.Y < view.Y*0.45 && d.startWhenNear { // it would hide those who talk
		down.Y = math.Round(view.Y / 8)
	}
	lower := func(box *geom.Rect) { box.Min, box.Max = box.Min.Add(down), box.Max.Add(down) }
	lower(&l.box)
	lower(&l.face)
	for n := range l.options {
		lower(&l.options[n])
	}
	l.speaker, l.words = l.speaker.Add(down), l.words.Add(down)
	return l
}

// portrait returns the speaker's picture for one of the line's tags, or else their plain one, or nil.
func (d *dialogue) portrait(i *world.Instance) *asset.Image {
	file := ""
	for _, p := range d.portraits.Items() {
		tag := strings.TrimPrefix(p.Get("tag").Str(), "#")
		if strings.EqualFold(p.Get("speaker").Str(), d.speaker) && (tag == "" && file == "" || slices.Contains(d.tags.Strings(), tag)) {
			file = p.Get("image").Str()
		}
	}
	return pictureOf(i, file)
}

func (d *dialogue) draw(i *world.Instance, c *paint.Canvas) {
	w := i.Thing().World()
	if !w.Playing() || !d.showBox {
		return
	}
	look := themeOf(w)
	if !d.running() && !math.IsInf(d.distance(i.Thing()), 1) && d.isAddressed(i) {
		drawBubble(c, i.Thing(), look)
	}
	if d.text == "" && d.choices.Len() == 0 {
		return
	}
	toWorld, _ := w.View().Invert()
	c.Transform = c.Transform.Mul(toWorld)
	l := d.layOut(i, c.Measure)
	look.drawPanel(i, c, l.box)
	if l.portrait != nil {
		size := l.portrait.Size()
		scale := l.face.Size().X / float64(max(size.X, size.Y))
		c.Image(l.portrait, geom.Centered(l.face.Center(), float64(size.X)*scale, float64(size.Y)*scale), paint.ImageStyle{Smooth: scale < 1})
	}
	name, words := l.style, l.style
	name.Color, name.Wrap = look.accent, 0
	speaker, _ := i.Thing().World().Translate(d.speaker)
	c.Text(paint.Emphasised(speaker, asset.Emphasis{Bold: true}, ""), l.speaker, name)
	words.Unwritten = int(math.Ceil(min(d.unwritten*d.speed/world.TicksPerSecond, 1e9)))
	c.Text(d.styled.Item(0).Str(), l.words, words)
	d.drawChoices(c, l, look, w.ViewPointer())
	if size := l.style.Size; d.unwritten == 0 && d.choices.Len() == 0 {
		tip := l.box.Max.Sub(geom.Vec{X: l.pad + float64(size/4), Y: float64(l.pad*0.7) + float64(w.Now()/20%2)*size/10})
		c.Polygon([]geom.Vec{tip, tip.Add(geom.Vec{X: -size / 3, Y: -size / 2.5}), tip.Add(geom.Vec{X: size / 3, Y: -size / 2.5})}, look.accent)
	}
}

func (d *dialogue) drawChoices(c *paint.Canvas, l dialogueLayout, look *theme, pointer geom.Vec) {
	size := l.style.Size
	for n, box := range l.options {
		style := l.style
		switch style.Wrap, style.Middle = style.Wrap-2*size, true; {
		case !d.choices.Item(n).Get("enabled").Bool():
			style.Color = paint.Fade(style.Color, 0.4)
		case n == int(d.picked):
			c.Rect(box, min(look.radius, size/3), look.control)
			tip := geom.Vec{X: box.Min.X + float64(size*0.9), Y: box.Center().Y}
			c.Polygon([]geom.Vec{tip, tip.Add(geom.Vec{X: -size / 2.5, Y: -size / 3.5}), tip.Add(geom.Vec{X: -size / 2.5, Y: size / 3.5})}, look.accent)
		case box.Contains(pointer):
			c.Rect(box, min(look.radius, size/3), paint.Fade(look.control, 0.35))
		}
		c.Text(d.styled.Item(n+1).Str(), geom.Vec{X: box.Min.X + float64(size*1.3), Y: box.Center().Y}, style)
	}
}

// drawBubble shows, over a Thing, that it has something to say.
func drawBubble(c *paint.Canvas, t *world.Thing, look *theme) {
	unit := t.World().Size().Y / 135 / max(math.Abs(t.World().View().A), 0.01)
	at := t.Position()
	if bounds := t.Bounds(); !bounds.Empty() {
		at.Y = t.Transform().Bounds(bounds).Min.Y
	}
	middle := at.Add(geom.Vec{Y: -5 * unit})
	c.Rect(geom.Centered(middle, 8*unit, 5*unit), 2*unit, look.text)
	c.Polygon([]geom.Vec{at.Add(geom.Vec{Y: -unit}), middle.Add(geom.Vec{X: -2 * unit, Y: unit}), middle.Add(geom.Vec{X: 2 * unit, Y: unit})}, look.text)
	for dot := -1.0; dot <= 1; dot++ {
		c.Ellipse(geom.Centered(middle.Add(geom.Vec{X: 2 * unit * dot}), 1.2*unit, 1.2*unit), look.panel)
	}
}
