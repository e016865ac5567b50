package builtin

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// balls lists the movers of one tick that bounce off solids. They move after every Thing has ticked
// and stop flush with what they hit, so the search for contacts finds that touch, even with a moving solid.
type balls struct {
	world.TickList[*world.Instance]
}

func ballsOf(w *world.World) *[]*world.Instance { return world.Local[balls](w).In(w) }

// tickBall moves a ball at once if it has no collider, and so no touch to be found.
func (m *mover) tickBall(c *world.Call) {
	if space.Of(c.Thing) == nil {
		m.moveBall(c.Self)
		return
	}
	waiting := ballsOf(c.World)
	*waiting = append(*waiting, c.Self)
}

func moveBalls(w *world.World) {
	waiting := ballsOf(w)
	list := *waiting
	if len(list) == 0 {
		return
	}
	*waiting = list[:0]
	space.FreshSolids(w)
	for _, i := range list {
		if m, t := world.Fields[mover](i), i.Thing(); t.Alive() && world.Active[mover](t) == m {
			m.moveBall(i)
		}
	}
}

func (m *mover) moveBall(i *world.Instance) {
	t := i.Thing()
	if stop, bounced := m.roll(t); bounced {
		tellBounce(i, stop.Normal, t.World().Thing(value.ThingID(stop.Owner)))
	}
	if at, size := t.Position(), t.World().Size(); t.Alive() && m.edges != "none" && isBeyond(at, size) {
		m.meetEdge(i, at, size)
	}
}

// roll makes one tick's move among solids, and mirrors the velocity at the first that it hits.
// What presses on a solid hardly more than one tick of gravity does rests on it instead.
func (m *mover) roll(t *world.Thing) (stop collide.Stop, bounced bool) {
	frame := t.Frame()
	frame.X, frame.Y = 0, 0
	velocity := frame.Apply(geom.Vec{X: m.vx, Y: m.vy})
	move := velocity.Mul(world.Dt)
	k, i := world.Find[space.Collider](t)
	if k == nil {
		k = new(space.Collider) // the size of its look
	} else if !i.Enabled() {
		t.SetPosition(t.Position().Add(move))
		return stop, false
	}
	walker := space.SolidsOf(t.World()).Walker(t, k, move.Len())
	walker.Escape()
	rest, stop, hit := walker.Advance(move)
	if hit {
		closing := -velocity.Dot(stop.Normal)
		if bounced = closing > float64(1.5*math.Abs(m.gravity)*world.Dt)+collide.Slack; bounced {
			velocity = velocity.Add(stop.Normal.Mul(2 * closing))
		} else {
			velocity = stop.Along(velocity)
			walker.Slide(stop.Along(rest))
		}
		toLocal, _ := frame.Invert()
		local := toLocal.Apply(velocity)
		m.vx, m.vy = max(-maxSpeed, min(maxSpeed, local.X)), max(-maxSpeed, min(maxSpeed, local.Y))
	}
	walker.Settle()
	return stop, bounced
}
