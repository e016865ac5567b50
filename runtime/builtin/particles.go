package builtin

import (
	"image/color"
	"math"
	"slices"

	"diorama/runtime/asset"
	"diorama/runtime/exact"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[particles](world.Definition{
	ID: "particles", Category: lookCategory, Icon: "particles",
	Description: "Sparks, smoke or dust that fly from the Thing and stay behind when it moves. They touch nothing.",
	Fields: field.Specs{
		field.Number("rate", 30, "Particles a second while it runs.").In("/s").Range(0, maxParticles).By(1),
		field.Boolean("running", true, "Whether it gives off particles all the time."),
		field.Number("life", 1, "The most seconds that one lasts.").In("s").Range(0.02, 30).By(0.05),
		pixelsField("speed", 80, "The most pixels a second that one starts at.").In("px/s"),
		field.Number("direction", -90, "Degrees from the Thing's right; -90 is up.").In("°").Range(-360, 360).By(1),
		field.Number("spread", 360, "Degrees that they fan out over.").In("°").Range(0, 360).By(1),
		field.Number("gravity", 0, "Pixels a second that they gain downward, each second.").In("px/s²").Range(-maxLookSize, maxLookSize).By(10),
		field.Number("drag", 0, "How quickly they slow down.").Range(0, 100).By(0.1).Rare(),
		pixelsField("radius", 0, "How far from the Thing they may start.").Rare(),
		field.Number("size", 8, "Pixels across at first.").In("px").Range(0, 512).By(1),
		field.Number("endSize", 0, "Pixels across at the end.").In("px").Range(0, 512).By(1),
		field.Color("color", "#ffd54a", "Their colour at first.").Titled("Colour"),
		field.Color("endColor", "#f2513200", "Their colour at the end.").Titled("End colour"),
		field.Enum("kind", []string{"circle", "square"}, "Their shape, if they have no image.").Rare(),
		field.New("image", field.TypeImage, "A picture for each, times its colour.").Rare(),
		field.Integer("burstAtStart", 0, "Particles to give off at once when the Thing starts.").Range(0, maxParticles),
		field.Boolean("destroyWhenDone", false, "Whether the Thing is destroyed once it has stopped and its last particle is gone."),
		field.Integer("clock", 0, "Ticks that it has played.").AtLeast(0).Hide(),
		field.Number("owed", 0, "The part of a particle that the rate has built up.").Range(0, 1).Hide(),
		field.Integer("made", 0, "Particles given off so far.").AtLeast(0).Hide(),
		field.New("puffs", field.TypeData, "Each time that it gave some off: clock, first number, count, x, y and angle.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "burst", Description: "Gives off many at once.", Body: world.Do(func(p *particles, c *world.Call) { p.emit(c.Thing, c.Num("count")) }),
			Params: field.Specs{field.Integer("count", 20, "How many.").Range(0, maxParticles)}},
		{Name: "start", Description: "Begins to give off particles.", Body: world.Do(func(p *particles, _ *world.Call) { p.running = true })},
		{Name: "stop", Description: "Gives off no more; those in the air live on.", Body: world.Do(func(p *particles, _ *world.Call) { p.running = false })},
	},
	OnPlayStart: world.Do(func(p *particles, c *world.Call) { p.emit(c.Thing, p.burstAtStart) }),
	OnTick:      world.Do((*particles).tick),
	Look:        world.Look{Draw: paints((*particles).draw)},
}))

// maxParticles is how many one Thing has in the air; beyond it the oldest go early.
const maxParticles = 10_000

// particles keeps no particle. Each one's path follows from its number and from when and where it
// was given off, so a tick costs nothing for those in the air, and a snapshot is small.
type particles struct {
	rate                           float64
	running                        bool
	life, speed, direction, spread float64
	gravity, drag, radius          float64
	size, endSize                  float64
	color, endColor                color.NRGBA
	kind, image                    string
	burstAtStart                   float64
	destroyWhenDone                bool
	clock, owed, made              float64
	puffs                          value.Value
}

// puff is particles that were given off together.
type puff struct {
	clock, first, count float64
	at                  geom.Vec
	angle               float64
}

func readPuff(v value.Value) puff {
	n := func(i int) float64 { return v.Item(i).Num() }
	return puff{n(0), n(1), min(n(2), maxParticles), geom.Vec{X: n(3), Y: n(4)}, n(5)}
}

// particleSpace returns the transform from a Thing to where its particles live: the world, or the
// view if it is pinned there.
func particleSpace(t *world.Thing) geom.Affine {
	if t.Pinned() {
		return t.World().View().Mul(t.Transform())
	}
	return t.Transform()
}

func (p *particles) emit(t *world.Thing, count float64) {
	m := particleSpace(t)
	angle := geom.Vec{X: m.A, Y: m.B}.Angle()
	if sum := m.X + m.Y + angle; count < 1 || sum-sum != 0 {
		return
	}
	made := value.List(value.Num(p.clock), value.Num(p.made), value.Num(count), value.Num(m.X), value.Num(m.Y), value.Num(angle))
	p.made += count
	p.puffs = value.List(slices.Concat(p.living(), []value.Value{made})...)
}

// living returns the puffs that may still have a particle in the air.
func (p *particles) living() []value.Value {
	puffs := p.puffs.Items()
	for len(puffs) > 0 {
		if oldest := readPuff(puffs[0]); (p.clock-oldest.clock)*world.Dt < p.life && p.made-oldest.first <= maxParticles {
			break
		}
		puffs = puffs[1:]
	}
	return puffs
}

func (p *particles) tick(c *world.Call) {
	if p.running {
		count, owed := math.Modf(p.owed + float64(p.rate*world.Dt) + 1e-9)
		p.owed = owed
		p.emit(c.Thing, count)
	}
	if p.puffs.Len() > 0 {
		if p.clock++; len(p.living()) == 0 {
			p.puffs = value.Null()
		}
	}
	if p.destroyWhenDone && !p.running && p.made > 0 && p.puffs.Len() == 0 {
		c.Thing.Destroy()
	}
}

func (p *particles) draw(i *world.Instance, c *paint.Canvas) {
	t := i.Thing()
	m := particleSpace(t)
	back, ok := m.Invert()
	if !ok {
		return
	}
	c.Transform = c.Transform.Mul(back)
	picture := pictureOf(i, p.image)
	if t.World().Playing() {
		for _, v := range p.living() {
			each := readPuff(v)
			p.drawPuff(c, picture, uint64(t.ID()), each, (p.clock-each.clock)*world.Dt)
		}
		return
	}
	// The editor shows one moment of what play would.
	sample := puff{count: p.burstAtStart, at: geom.Vec{X: m.X, Y: m.Y}, angle: geom.Vec{X: m.A, Y: m.B}.Angle()}
	p.drawPuff(c, picture, 0, sample, p.life*0.3)
	sample.count = 1
	for n := min(math.Ceil(p.rate*p.life), maxParticles); n > 0 && p.running; n-- {
		sample.first = n
		p.drawPuff(c, picture, 1, sample, (n-1)/p.rate)
	}
}

func (p *particles) drawPuff(c *paint.Canvas, picture *asset.Image, seed uint64, from puff, age float64) {
	flown, fallen := age, age*age/2 // for each unit of speed, and of gravity
	if p.drag > 1e-3 {
		flown = (1 - exact.Exp(-p.drag*age)) / p.drag
		fallen = (age - flown) / p.drag
	}
	tint := c.Tint
	for n := range int(from.count) {
		random := func(which uint64) float64 { return scatter(seed, (uint64(from.first)+uint64(n))*8+which) }
		part := age / (p.life * (1 - float64(0.4*random(0))))
		if !(part < 1) {
			continue
		}
		way := geom.Heading(from.angle + p.direction + float64(p.spread*(float64(random(1))-0.5)))
		at := from.at.Add(way.Mul(p.speed * (1 - float64(0.6*random(2))) * flown)).Add(geom.Vec{Y: p.gravity * fallen})
		if p.radius > 0 {
			at = at.Add(geom.Heading(360 * random(3)).Mul(p.radius * math.Sqrt(random(4))))
		}
		size := math.Round(2*(p.size+float64((p.endSize-p.size)*part))) / 2 // few sizes, so that each is drawn once and reused
		c.Tint = paint.Multiply(tint, paint.Mix(p.color, p.endColor, part))
		switch box := geom.Centered(at, size, size); {
		case picture != nil:
			c.Image(picture, geom.Centered(at, size, size*float64(picture.Size().Y)/float64(picture.Size().X)), paint.ImageStyle{})
		case p.kind == "square":
			c.Rect(box, 0, paper)
		default:
			c.Ellipse(box, paper)
		}
	}
	c.Tint = tint
}
