package builtin

import (
	"diorama/runtime/collide"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/ref"
	"diorama/runtime/world"
)

var _ = register(world.Define[collider](world.Definition{
	ID: "collider", Category: motionCategory, Icon: "collider",
	Description: "A box or circle that notices each collision, however fast: a hitbox or a trigger. A solid one is a wall or a floor.",
	Fields: field.Specs{
		field.Enum("kind", []string{"box", "circle"}, "Its outline. A box turns with the Thing; a circle is as wide as its longer side."),
		field.Number("width", 0, "Its width in pixels. 0 takes the width of the Thing's look.").In("px").ZeroIs("auto").Range(0, maxDistance),
		field.Number("height", 0, "Its height in pixels. 0 takes the height of the Thing's look.").In("px").ZeroIs("auto").Range(0, maxDistance),
		field.Number("offsetX", 0, "How far it sits to the right of the Thing's centre.").In("px").Range(-maxDistance, maxDistance).Rare(),
		field.Number("offsetY", 0, "How far it sits below the Thing's centre.").In("px").Range(-maxDistance, maxDistance).Rare(),
		field.Boolean("solid", false, "Whether it stops Things that walk. A Mover passes through, unless it is set to bounce off solids."),
		field.Boolean("oneWay", false, "Makes it a ledge, which stops only what comes down on it."),
		field.New("with", field.TypeSelector, "The Things that it meets, stops and is stopped by, such as .enemy. Empty is all."),
		field.New("from", field.TypeVector, "Where the Thing was after the last search for contacts.").Hide(),
		field.Integer("jumps", 0, "How many jumps the Thing had made by then.").Hide(),
		field.Integer("search", 0, "The number of that search.").Hide(),
		field.Boolean("ticked", false, "Whether the Thing has ticked since it was made.").Hide(),
	},
	Conditions: []*world.Action{
		{Name: "isTouching", Description: "It overlaps another Thing, or is flush with a solid one.", Body: world.Test((*collider).isTouching),
			Params: otherParam("The other Thing, or a tile map.")},
	},
	Events: []*world.Event{
		{Name: "enter", Description: "It began to touch another Thing or a tile map, which is the target.",
			Payload: field.Specs{field.Enum("side", collide.SideNames(), "Its own side that was touched.")}},
		{Name: "exit", Description: "It stopped touching another Thing, which is the target."},
	},
	Handlers:    []world.Handler{{Event: "game.start", Body: world.Do((*collider).start)}},
	OnPlayStart: world.Do((*collider).start),
	OnTick:      world.Do(func(k *collider, _ *world.Call) { k.ticked = true }),
	System:      always(findContacts),
	Order:       collisionOrder,
	NewLedger:   func() world.Ledger { return new(contacts) },
	Look:        world.Look{Gizmo: drawCollider},
}))

// bareSize is the side of a collider that has neither a size nor a look.
const bareSize = 32

type collider struct {
	kind             string
	width, height    float64
	offsetX, offsetY float64
	solid, oneWay    bool
	with             string
	from             geom.Vec
	jumps, search    float64
	ticked           bool

	selector *ref.Selector `state:"derived"`
}

func (k *collider) start(c *world.Call) { k.mark(c.Thing, contactsOf(c.World).search) }

// mark notes where the Thing's next sweep begins.
func (k *collider) mark(t *world.Thing, search int) {
	k.from, k.jumps, k.search = t.Position(), jumpsOf(t), float64(search)
}

// travelled returns the way that the Thing came since a search: none if it jumped, or is new.
func (k *collider) travelled(t *world.Thing, search int) geom.Vec {
	if !k.ticked || k.search != float64(search) || k.jumps != jumpsOf(t) {
		return geom.Vec{}
	}
	return t.Position().Sub(k.from)
}

func jumpsOf(t *world.Thing) float64 {
	var jumps uint32
	for ; t != nil; t = t.Parent() {
		jumps += t.Jumps
	}
	return float64(jumps)
}

// shape returns the collider as it lies in the world.
func (k *collider) shape(t *world.Thing) (s collide.Shape) {
	k.place(&s, t)
	return s
}

func (k *collider) place(s *collide.Shape, t *world.Thing) {
	center, size, round := geom.Vec{X: k.offsetX, Y: k.offsetY}, geom.Vec{X: k.width, Y: k.height}, k.kind == "circle"
	if size == (geom.Vec{}) || !round && (size.X == 0 || size.Y == 0) {
		look := t.Bounds()
		if look.Empty() {
			look = geom.Centered(geom.Vec{}, bareSize, bareSize)
		}
		if size.X == 0 {
			center.X, size.X = center.X+look.Center().X, look.Size().X
		}
		if size.Y == 0 {
			center.Y, size.Y = center.Y+look.Center().Y, look.Size().Y
		}
	}
	var pose geom.Affine
	if t.Rotation == 0 && t.Parent() == t.World().Scene() && !t.Pinned() { // most are, and this spares two copies
		pose.A, pose.D, pose.X, pose.Y = t.ScaleX, t.ScaleY, t.X, t.Y
	} else {
		pose = t.Transform()
	}
	s.Place(&pose, center, size, round)
}

// uprightShape is the shape that walks. It does not turn, so turning by a wall wedges nothing.
func (k *collider) uprightShape(t *world.Thing) collide.Shape {
	rotation := t.Rotation
	t.Rotation = 0
	shape := k.shape(t)
	t.Rotation = rotation
	return shape
}

func (k *collider) blocks() bool { return k.solid || k.oneWay }

// filter returns the parsed "with", or nil if the collider meets all.
func (k *collider) filter(w *world.World) *ref.Selector {
	if k == nil || k.with == "" {
		return nil
	}
	if k.selector == nil || k.selector.Source != k.with {
		k.selector, _ = w.Selector(k.with)
	}
	if k.selector == nil || len(k.selector.Paths) == 0 {
		return nil
	}
	return k.selector
}

// meets reports whether a Thing's collider, which may be nil, takes notice of another Thing.
func (k *collider) meets(t, other *world.Thing) bool {
	filter := k.filter(t.World())
	return filter == nil || t.Means(filter, other)
}

func (k *collider) isTouching(c *world.Call) bool {
	all, other := contactsOf(c.World), c.Ref("other")
	if other == nil {
		return false
	}
	if all.between(c.Thing.ID(), other.ID()) != nil {
		return true
	}
	theirs := world.Active[collider](other)
	if theirs == nil || other == c.Thing || !k.meets(c.Thing, other) || !theirs.meets(other, c.Thing) {
		return false
	}
	a, b := k.shape(c.Thing), theirs.shape(other)
	depth, _ := collide.Overlap(&a, &b)
	return depth > -touchMargin(k.blocks() || theirs.blocks())
}

func drawCollider(i *world.Instance, c *paint.Canvas) {
	k := world.Fields[collider](i)
	shape, colour, saved := k.shape(i.Thing()), sensorColor, c.Transform
	if k.blocks() {
		colour = solidColor
	}
	c.Transform = saved.Mul(geom.Pose(shape.Center.X, shape.Center.Y, shape.Axis.Angle(), 1, 1))
	box := geom.Rect{Min: shape.Half.Mul(-1), Max: shape.Half}
	switch {
	case shape.Round:
		c.EllipseOutline(box, c.Pixels(1.5), colour)
	case k.oneWay:
		c.RectOutline(box, 0, c.Pixels(1), paint.Fade(colour, 0.5))
		c.Line(box.Min, geom.Vec{X: box.Max.X, Y: box.Min.Y}, c.Pixels(3), colour)
	default:
		c.RectOutline(box, 0, c.Pixels(1.5), colour)
	}
	c.Transform = saved
}
