package builtin

import (
	"image/color"

	"diorama/runtime/asset"
	"diorama/runtime/collide"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[space.Collider](world.Definition{
	ID: "collider", Category: motionCategory, Icon: "collider",
	Description: "A shape that notices each collision, however fast: a hitbox or a trigger. A solid one is a wall or a floor.",
	Fields: field.Specs{
		field.Enum("kind", []string{"box", "circle", "capsule", "polygon", "line"},
			"Its outline. A circle is as wide as its longer side, and a capsule is a box with round ends. A polygon and a line run through the points."),
		field.Number("width", 0, "Its width in pixels. 0 takes the width of the Thing's look.").In("px").ZeroIs("auto").Range(0, maxDistance),
		field.Number("height", 0, "Its height in pixels. 0 takes the height of the Thing's look.").In("px").ZeroIs("auto").Range(0, maxDistance),
		field.Number("offsetX", 0, "How far it sits to the right of the Thing's centre.").In("px").Range(-maxDistance, maxDistance).Rare(),
		field.Number("offsetY", 0, "How far it sits below the Thing's centre.").In("px").Range(-maxDistance, maxDistance).Rare(),
		pointList("points", "The corners of a polygon, which may be concave, or of a line, from the Thing's centre. Drag them in the viewport. With none, they are traced from its look.").AtMost(maxOutlinePoints).Rare(),
		field.Boolean("solid", false, "Whether it stops Things that walk. A Mover passes through, unless it is set to bounce off solids."),
		field.Boolean("oneWay", false, "Makes it a ledge, which stops only what comes down on it."),
		field.Boolean("ladder", false, "Makes it a ladder, which a Platformer climbs and which stops nothing."),
		field.New("with", field.TypeSelector, "The Things that it meets, stops and is stopped by, such as .enemy. Empty is all."),
		field.New("from", field.TypeVector, "Where the Thing was after the last search for contacts.").Hide(),
		field.Integer("jumps", 0, "How many jumps the Thing had made by then.").Hide(),
		field.Number("angle", 0, "How far it was turned then.").Hide(),
		field.Boolean("angled", false, "Whether that angle was noted.").Hide(),
		field.Integer("search", 0, "The number of that search.").Hide(),
		field.Boolean("ticked", false, "Whether the Thing has ticked since it was made.").Hide(),
		field.Number("reach", 0, "How far from the Thing's centre it can be, if it is a body's.").Hide(),
		field.Boolean("crushed", false, "Whether it was crushed and has not been free since.").Hide(),
	},
	Conditions: []*world.Action{
		{Name: "isTouching", Description: "It overlaps another Thing, or is flush with a solid one.", Body: world.Test(isTouching),
			Params: otherParam("The other Thing, or a tile map.")},
	},
	Events: []*world.Event{
		{Name: "enter", Description: "It began to touch another Thing, or a tile map with one more side. That is the target.",
			Payload: sideParam("Its own side that was touched.")},
		{Name: "exit", Description: "It stopped touching another Thing, or a tile map with one side. That is the target.",
			Payload: sideParam("Its own side with which that touch began.")},
		{Name: "crushed", Description: "A moving solid pushed a Thing against another solid, and left it no way out. Both hear it, and the other is the target.",
			Payload: field.Specs{field.Boolean("victim", true, "Whether this is the Thing that was crushed, and not the solid.")}},
	},
	Handlers:    []world.Handler{{Event: "game.start", Body: world.Do((*space.Collider).Start)}},
	OnPlayStart: world.Do((*space.Collider).Start),
	OnTick:      world.Do((*space.Collider).Tick),
	Resting:     world.Is((*space.Collider).HasTicked),
	Suit:        suitShape,
	System:      always(func(c *world.Call) { space.PushWalkers(c.World); moveBalls(c.World); space.FindContacts(c) }),
	Order:       collisionOrder,
	NewLedger:   func() world.Ledger { return new(space.Contacts) },
	Check:       checkCollider,
	Look:        world.Look{Gizmo: paints(drawCollider), Handles: tells(colliderHandles)},
}))

const maxOutlinePoints = 4096

var ladderColor = color.NRGBA{R: 255, G: 210, B: 70, A: 255}

func sideParam(description string) field.Specs {
	return field.Specs{field.Enum("side", collide.SideNames(), description)}
}

func isTouching(k *space.Collider, c *world.Call) bool {
	other := c.Ref("other")
	return other != nil && k.Touches(c.Thing, other)
}

func checkCollider(fields value.Value, _ *asset.Library) []diag.Diagnostic {
	kind, points, at := fields.Get("kind").Str(), fields.Get("points"), diag.Place{Member: "points"}
	if kind != "polygon" && kind != "line" || points.Len() == 0 {
		return nil
	}
	if least := space.LeastPoints(kind); points.Len() < least {
		return []diag.Diagnostic{diag.Warningf(at, "a %s needs at least %d points; until it has them, its size or its look counts", kind, least)}
	}
	if kind == "polygon" && collide.IsTangled(vectorsOf(points)) {
		return []diag.Diagnostic{diag.Warningf(at, "the polygon crosses itself more than %d times, so only its lines collide", collide.MaxCrossings)}
	}
	return nil
}

func vectorsOf(list value.Value) []geom.Vec {
	points := make([]geom.Vec, list.Len())
	for n, p := range list.Items() {
		points[n] = p.Vec()
	}
	return points
}

// outlineFrame returns the transform from a collider's points to the world.
func outlineFrame(k *space.Collider, t *world.Thing) geom.Affine {
	return t.Transform().Mul(geom.Shift(k.OffsetX, k.OffsetY))
}

func colliderHandles(k *space.Collider, i *world.Instance) []world.Handle {
	if !k.HasOutline() {
		return nil
	}
	return pointHandles(k.Corners(i.Thing()), outlineFrame(k, i.Thing()), k.Kind == "polygon")
}

func drawCollider(k *space.Collider, i *world.Instance, c *paint.Canvas) {
	colour := sensorColor
	if k.Ladder {
		colour = ladderColor
	} else if k.Blocks() {
		colour = solidColor
	}
	if k.HasOutline() {
		drawOutline(k, i.Thing(), c, colour)
		return
	}
	shape, saved := k.Shape(i.Thing()), c.Transform
	c.Transform = saved.Mul(geom.Pose(shape.Center.X, shape.Center.Y, shape.Axis.Angle(), 1, 1))
	box := geom.Rect{Min: shape.Half.Mul(-1), Max: shape.Half}
	switch {
	case shape.Kind != collide.Rectangle:
		c.RectOutline(box, min(shape.Half.X, shape.Half.Y), c.Pixels(1.5), colour)
	case k.OneWay && !k.Ladder:
		c.RectOutline(box, 0, c.Pixels(1), paint.Fade(colour, 0.5))
		c.Line(box.Min, geom.Vec{X: box.Max.X, Y: box.Min.Y}, c.Pixels(3), colour)
	default:
		c.RectOutline(box, 0, c.Pixels(1.5), colour)
	}
	c.Transform = saved
}

// drawOutline draws a polygon or a line. One that is one-way is dashed.
func drawOutline(k *space.Collider, t *world.Thing, c *paint.Canvas, colour color.NRGBA) {
	frame, corners := outlineFrame(k, t), k.Corners(t)
	for n, corner := range corners {
		corners[n] = frame.Apply(corner)
	}
	if k.Kind == "polygon" {
		c.Polygon(corners, paint.Fade(colour, 0.12))
		corners = append(corners, corners[0])
	}
	if !k.OneWay || k.Ladder {
		c.Polyline(corners, false, c.Pixels(1.5), colour)
		return
	}
	for n, to := range corners[1:] {
		c.DashedLine(corners[n], to, c.Pixels(2), c.Pixels(6), colour)
	}
}

// suitShape gives a Collider the outline of the Thing's Shape, so that a ball rolls.
func suitShape(t *world.Thing) value.Value {
	kind := "polygon"
	switch s, _ := world.Find[shape](t); {
	case s == nil || s.kind == "rect":
		return value.Value{}
	case s.kind == "ellipse" && s.width == s.height:
		kind = "circle"
	case s.kind == "line":
		kind = "line"
	}
	return value.Record(value.M("kind", value.Str(kind)))
}
