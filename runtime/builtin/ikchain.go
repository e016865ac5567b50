package builtin

import (
	"image/color"
	"math"
	"slices"

	"diorama/runtime/builtin/internal/ik"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[ikChain](world.Definition{
	ID: "ikChain", Label: "IK chain", Category: animationCategory, Icon: "ikChain",
	Description: "Turns this joint and those below it so that the end of the limb meets a target, or points at one out of reach.",
	Fields: field.Specs{
		field.Ref("target", "The Thing to reach for."),
		field.Ref("endEffector", "The end of the limb, such as a hand. It must be somewhere below this Thing."),
		field.Number("weight", 1, "How far the joints turn from their own pose: 0 not at all, 1 fully.").Range(0, 1).By(0.05),
		field.Boolean("flip", false, "Bends the joints the other way."),
		pointList("turns", "For each joint, its own rotation as x and the one that it was given as y.").Hide(),
		field.Boolean("warned", false, "Whether a stray end effector has been reported.").Hide(),
	},
	OnLateTick: world.Do((*ikChain).solve),
	Preview:    world.Do((*ikChain).solve),
	Order:      ikOrder,
	Look:       world.Look{Gizmo: drawBones},
}))

type ikChain struct {
	target, endEffector world.Ref
	weight              float64
	flip, warned        bool
	turns               value.Value
}

// limb appends the Things from the first joint down to the end effector, or none if that is not below it.
func (k *ikChain) limb(first *world.Thing, things []*world.Thing) []*world.Thing {
	end := k.endEffector.Thing(first)
	if end == nil || end == first || !first.Contains(end) {
		return things
	}
	for t := end; t != first.Parent(); t = t.Parent() {
		things = append(things, t)
	}
	slices.Reverse(things)
	return things
}

func (k *ikChain) solve(c *world.Call) {
	var room [8]*world.Thing
	limb, target := k.limb(c.Thing, room[:0]), k.target.Thing(c.Thing)
	if end := k.endEffector.Thing(c.Thing); end != nil && len(limb) == 0 && !k.warned && c.World.Playing() {
		k.warned = true
		warn(c, "the end effector %s is not below %s, so there is no limb to turn", end.Title(), c.Thing.Title())
	}
	if len(limb) == 0 || target == nil {
		return
	}
	joints, own := limb[:len(limb)-1], make([]float64, 0, 8)
	for n, joint := range joints {
		if turn := k.turns.Item(n); turn.IsSet() && turn.Vec().Y == joint.Rotation { // nothing else has turned it since
			joint.Rotation = turn.Vec().X
		}
		own = append(own, joint.Rotation)
	}
	reach(limb, target.Position(), k.flip)
	for n, joint := range joints {
		joint.Rotation = own[n] + float64(k.weight*math.Remainder(joint.Rotation-own[n], 360))
		if turn := (geom.Vec{X: own[n], Y: joint.Rotation}); n >= k.turns.Len() || k.turns.Item(n).Vec() != turn {
			k.turns = k.turns.Splice(n, 1, value.Vec(turn))
		}
	}
}

// reach turns a limb's joints. It works in the space that the first joint stands in, so a mirrored
// or stretched rig bends as the plain one does. Only stretched joints take more than one round.
func reach(limb []*world.Thing, target geom.Vec, flip bool) {
	toRig, _ := limb[0].Frame().Invert()
	toWorld, points := limb[0].Frame(), make([]geom.Vec, 0, 8)
	for range 12 {
		points = points[:0]
		for _, t := range limb {
			points = append(points, toRig.Apply(t.Position()))
		}
		ik.Solve(points, toRig.Apply(target), flip)
		for n, joint := range limb[:len(limb)-1] {
			pointJoint(joint, limb[n+1].Position(), toWorld.Apply(points[n+1]))
		}
		if limb[len(limb)-1].Position().Sub(toWorld.Apply(points[len(limb)-1])).Len() < 0.01 {
			return
		}
	}
}

// pointJoint turns a joint so that what lay towards one point of the world lies towards another.
func pointJoint(joint *world.Thing, from, to geom.Vec) {
	toLocal, _ := joint.Frame().Invert()
	pivot := geom.Vec{X: joint.X, Y: joint.Y}
	from, to = toLocal.Apply(from).Sub(pivot), toLocal.Apply(to).Sub(pivot)
	if turn := to.Angle() - from.Angle(); from.Len() > 1e-9 && !math.IsNaN(turn) {
		joint.Rotation += turn
	}
}

func drawBones(i *world.Instance, c *paint.Canvas) {
	k, bone := world.Fields[ikChain](i), color.NRGBA{R: 255, G: 255, B: 255, A: 220}
	limb := k.limb(i.Thing(), nil)
	for n := 1; n < len(limb); n++ {
		from, to := limb[n-1].Position(), limb[n].Position()
		along := to.Sub(from).Unit().Mul(min(to.Sub(from).Len()/5, c.Pixels(14)))
		across := geom.Vec{X: -along.Y / 2, Y: along.X / 2}
		kite := []geom.Vec{from, from.Add(along).Add(across), to, from.Add(along).Sub(across)}
		c.Polygon(kite, paint.Fade(bone, 0.4))
		c.Polyline(kite, true, c.Pixels(1.5), bone)
		drawDot(c, from, pathColor)
	}
	if target := k.target.Thing(i.Thing()); target != nil && len(limb) > 0 {
		c.DashedLine(limb[len(limb)-1].Position(), target.Position(), c.Pixels(1), c.Pixels(4), pathColor)
		drawRing(c, target.Position(), c.Pixels(9), pathColor)
	}
}
