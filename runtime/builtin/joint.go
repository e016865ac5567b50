package builtin

import (
	"image/color"
	"math"
	"slices"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[space.Joint](world.Definition{
	ID: "joint", Category: motionCategory, Icon: "joint",
	Description: "Ties a Body to another, or to a fixed point: for a wheel, a seesaw, a swing or a bridge. For a second joint, give the Body a child that has one.",
	Fields: field.Specs{
		field.Enum("kind", space.JointKinds(), "A hinge turns on a pin. A rod keeps its length, a rope can go slack, and a spring stretches. A weld holds fast, and a slider runs on a rail."),
		field.Ref("other", "A body, or any other Thing as a fixed point. With none, it is tied to the scene."),
		field.New("anchor", field.TypeVector, "Where it is tied on this Thing, from its centre. Drag it in the viewport.").Rare(),
		field.New("otherAnchor", field.TypeVector, "Where a rod, rope or spring is tied on the other Thing, and where a hinge with no anchor turns on a fixed point.").Rare(),
		field.Number("length", 0, "The length of a rod, rope or spring. 0 takes it from how the Things stand.").In("px").ZeroIs("auto").Range(0, maxDistance).For("kind", "rod", "rope", "spring"),
		field.Number("direction", 0, "The way that a slider runs, as the Thing is turned: 0 is right and 90 is down.").In("°").Range(-360, 360).For("kind", "slider"),
		field.Number("frequency", 2, "How many times a second a spring swings. More is stiffer.").In("Hz").Range(0.01, 60).By(0.1).For("kind", "spring"),
		field.Number("damping", 0.2, "How soon a spring settles: at 0 hardly, and at 1 with no swing.").Range(0, 10).By(0.05).For("kind", "spring"),
		field.Boolean("limit", false, "Keeps its position from Min to Max.").For("kind", movingJoints...),
		field.Number("min", -45, "The least position: degrees for a hinge, and pixels for a slider, rope or spring.").In("° or px").Range(-maxDistance, maxDistance).For("limit"),
		field.Number("max", 45, "The greatest position.").In("° or px").Range(-maxDistance, maxDistance).For("limit"),
		field.Boolean("motor", false, "Drives its position at the motor's speed. At a speed of 0, the motor is a brake.").For("kind", movingJoints...),
		field.Number("motorSpeed", 180, "Degrees a second for a hinge, and else pixels a second.").In("° or px/s").Range(-maxSpeed, maxSpeed).For("motor"),
		field.Number("motorForce", 10000, "The most that the motor pushes with; for a hinge, at the body's far edge. 980 holds up a mass of 1.").Range(0, 1e12).By(100).For("motor"),
		field.Boolean("collide", false, "Whether the two Things of a hinge, weld or slider still collide. Those of the other kinds always do.").For("kind", "hinge", "weld", "slider"),
		field.Number("thickness", 2, "How thick a rod, rope or spring is drawn in the game, in the Thing's colour.").In("px").ZeroIs("unseen").Range(0, 1000).For("kind", "rod", "rope", "spring"),
		field.Number("position", 0, "In play: how far a hinge has turned or a slider has run, or how far apart the ends are.").Lock().Rare(),
		field.Integer("until", 0, "The search for contacts up to which it is tied.").Hide(),
		field.Integer("holder", 0, "The id of what its own end is on.").Hide(),
		field.Integer("otherHolder", 0, "The id of what its other end is on.").Hide(),
		field.New("pin", field.TypeVector, "Where its own end is on that.").Hide(),
		field.New("otherPin", field.TypeVector, "Where its other end is on that.").Hide(),
		field.Number("restLength", 0, "How far apart the ends were when it was tied.").Hide(),
		field.Number("restAngle", 0, "How the two were turned against each other then.").Hide(),
		field.Number("restAxis", 0, "The way of its rail, on the other.").Hide(),
	},
	OnPlayStart: world.Do(startJoint),
	OnWrite:     jointWritten,
	Check:       checkJoint,
	Look:        world.Look{Overlay: paints(showJoint), Gizmo: paints(drawJoint), Handles: tells(jointHandles)},
}))

// movingJoints are the kinds that leave something free, for a limit or a motor to act on.
var movingJoints = []string{"hinge", "rope", "spring", "slider"}

var jointColor = color.NRGBA{R: 255, G: 110, B: 200, A: 255}

func startJoint(j *space.Joint, c *world.Call) {
	j.Start(c)
	if other := j.Other.Thing(c.Thing); !hasBody(c.Thing) && !hasBody(other) && (other != nil || j.Other.IsEmpty()) {
		c.World.Report(diag.Warningf(c.Place(), "the joint does nothing, since neither end is on a body; add a Body to %s", c.Thing.Title()))
	}
}

// hasBody reports whether a Thing or one above it has a body, switched on or not.
func hasBody(t *world.Thing) bool {
	b, _ := world.Find[space.Body](t)
	return b != nil || t != nil && hasBody(t.Parent())
}

func jointWritten(i *world.Instance, name string) {
	switch name {
	case "kind", "other", "anchor", "otherAnchor", "direction":
		world.Fields[space.Joint](i).Untie()
	}
}

func checkJoint(fields value.Value, _ *asset.Library) (problems []diag.Diagnostic) {
	kind := fields.Get("kind").Str()
	for _, name := range []string{"limit", "motor"} {
		if fields.Get(name).Bool() && !slices.Contains(movingJoints, kind) {
			problems = append(problems, diag.Warningf(diag.Place{Member: name}, "a %s has nothing that moves, so its %s does nothing", kind, name))
		}
	}
	return problems
}

func jointHandles(j *space.Joint, i *world.Instance) []world.Handle {
	t := i.Thing()
	ownFrame, otherFrame, ok := j.Frames(t)
	own, other, axis, _ := j.Ends(t)
	anchor := func(name string, at geom.Vec, frame geom.Affine) world.Handle {
		back, _ := frame.Invert()
		return world.Handle{At: at, Field: name, Move: func(to geom.Vec) value.Value {
			to = back.Apply(to)
			return value.Vec(geom.Vec{X: math.Round(to.X*100) / 100, Y: math.Round(to.Y*100) / 100})
		}}
	}
	switch {
	case j.TurnsOnOther(t) && (!j.Other.IsEmpty() || j.OtherAnchor != geom.Vec{}):
		return []world.Handle{anchor("otherAnchor", other, otherFrame)}
	case j.Spans() && ok:
		// Of two in one place the later is dragged, and a new rope is to be drawn out by its far end.
		return []world.Handle{anchor("anchor", own, ownFrame), anchor("otherAnchor", other, otherFrame)}
	case j.Kind == "slider":
		return []world.Handle{anchor("anchor", own, ownFrame), {At: own.Add(geom.Heading(axis).Mul(railLength)), Field: "direction", Move: func(to geom.Vec) value.Value {
			return value.Num(math.Round(math.Remainder(to.Sub(own).Angle()-axis+j.Direction, 360)))
		}}}
	}
	return []world.Handle{anchor("anchor", own, ownFrame)}
}

// railLength is how far each way a rail with no limits is drawn, in pixels.
const railLength = 64

// spanLine returns the line of a rod, a rope that sags if it is slack, or a spring's coils.
func spanLine(j *space.Joint, from, to geom.Vec, coil float64) []geom.Vec {
	const parts = 16
	way := to.Sub(from)
	length, line := way.Len(), []geom.Vec{from}
	slack := max(0, j.FullLength(length)-length)
	sag := min(math.Sqrt(3*length*slack/8)+float64(slack/4), (length+slack)/2)
	for n := 1; n < parts && j.Kind != "rod"; n++ {
		part := float64(float64(n) / parts)
		at := from.Add(way.Mul(part))
		if j.Kind == "rope" {
			at.Y += float64(4 * sag * part * (1 - part))
		} else if n > 2 && n < parts-2 {
			at = at.Add(geom.Vec{X: -way.Y, Y: way.X}.Unit().Mul(coil * float64(n%2*2-1)))
		}
		line = append(line, at)
	}
	return append(line, to)
}

func showJoint(j *space.Joint, i *world.Instance, c *paint.Canvas) {
	if t := i.Thing(); j.Thickness > 0 && j.Spans() && t.Shown() {
		if own, other, _, ok := j.Ends(t); ok {
			c.Polyline(spanLine(j, own, other, 3+j.Thickness), false, j.Thickness, t.Color)
		}
	}
}

func drawJoint(j *space.Joint, i *world.Instance, c *paint.Canvas) {
	t := i.Thing()
	own, other, axis, ok := j.Ends(t)
	if !ok {
		return
	}
	width, faint := c.Pixels(1.5), paint.Fade(jointColor, 0.6)
	c.DashedLine(t.Position(), own, c.Pixels(1), c.Pixels(4), faint)
	if partner := j.Other.Thing(t); partner != nil && !partner.IsScene() {
		c.DashedLine(partner.Position(), other, c.Pixels(1), c.Pixels(4), faint)
	}
	switch j.Kind {
	case "hinge":
		drawRing(c, own, c.Pixels(9), jointColor)
		if j.Limit {
			drawSwing(j, c, own, t.Position().Sub(own))
		}
	case "weld":
		c.RectOutline(geom.Centered(own, c.Pixels(16), c.Pixels(16)), 0, width, jointColor)
	case "slider":
		along := geom.Heading(axis)
		if !j.Limit {
			drawArrow(c, other.Sub(along.Mul(railLength)), other.Add(along.Mul(railLength)), jointColor)
			break
		}
		c.Line(other.Add(along.Mul(j.Min)), other.Add(along.Mul(j.Max)), width, jointColor)
		for _, limit := range []float64{j.Min, j.Max} {
			stop, aside := other.Add(along.Mul(limit)), geom.Vec{X: -along.Y, Y: along.X}.Mul(c.Pixels(6))
			c.Line(stop.Sub(aside), stop.Add(aside), width, jointColor)
		}
	default:
		c.Polyline(spanLine(j, own, other, 3+j.Thickness), false, width, jointColor)
		drawDot(c, other, jointColor)
	}
	drawDot(c, own, jointColor)
}

// drawSwing shades the turn that a hinge's limits leave to an arm.
func drawSwing(j *space.Joint, c *paint.Canvas, pin, arm geom.Vec) {
	const parts = 32
	low, turn := min(j.Min, j.Max), min(360, math.Abs(j.Max-j.Min))
	first, fan := arm.Angle()-j.Position+low, []geom.Vec{pin}
	if arm.Len() < c.Pixels(1) {
		first = low
	}
	for n := range parts + 1 {
		fan = append(fan, pin.Add(geom.Heading(first+float64(turn*float64(n)/parts)).Mul(c.Pixels(36))))
	}
	c.Polygon(fan, paint.Fade(jointColor, 0.2))
	c.Polyline(fan, true, c.Pixels(1), jointColor)
}
