package physics

import (
	"cmp"
	"math"
	"slices"

	"diorama/runtime/geom"
)

// JointKind says what a joint holds still, and what it leaves free.
type JointKind uint8

// The kinds.
const (
	Hinge  JointKind = iota // the ends stay on one point; the angle is free
	Rod                     // the ends stay a Length apart
	Rope                    // the distance is free, up to a Length
	Spring                  // the distance is free, and is drawn toward a Length
	Weld                    // the ends stay on one point and at one Angle
	Slider                  // the ends stay at one Angle; the distance along an Axis is free
)

// Fixed is the Body of an End that no push moves.
const Fixed = noBody

// End is one end of a Joint.
type End struct {
	Body int // its place in World.Bodies, or Fixed
	// At is measured from a body's origin, as it lies unturned. For a Fixed End, At and Angle are
	// those in the world at the end of the tick.
	At    geom.Vec
	Angle float64
	Owner uint32 // of the solids that a Fixed End is on, if any
}

// Joint ties two Ends, of which at least one is on a body. Its limits and motor act on what it
// leaves free, in degrees or pixels.
type Joint struct {
	ID         uint32
	Kind       JointKind
	Own, Other End
	Length     float64
	Angle      float64 // of the own End against the other, at rest
	Axis       float64 // the direction of a Slider, as the other End lies unturned
	Collide    bool    // whether what it ties still meets

	Frequency, Damping float64 // of a Spring: swings a second, and 1 for just no swing

	Limited  bool
	Min, Max float64

	Motor      bool
	MotorSpeed float64
	MotorForce float64 // the most; a Hinge has that at the far edge of its body

	// Position is where the free part stood after the last Step in which it was awake.
	Position float64
}

// maxFollow is the furthest that a Fixed End comes in a tick; beyond that it has jumped, and gives no speed.
const maxFollow = 256

// recallTies matches the Memory of joints to the Joints, and wakes the bodies of each that is new,
// gone, changed or driven. It reports whether there is any such.
func (w *World) recallTies() (changed bool) {
	old := w.memory.ties
	w.ties, w.joined = w.ties[:0], w.joined[:0]
	drop := func() {
		w.wakeID(old[0].Bodies[0])
		w.wakeID(old[0].Bodies[1])
		old, changed = old[1:], true
	}
	for n := range w.Joints {
		j := &w.Joints[n]
		now := w.newTie(j)
		for len(old) > 0 && (old[0].ID < j.ID || old[0].ID == j.ID && (old[0].Bodies != now.Bodies || old[0].Kind != j.Kind)) {
			drop()
		}
		stirs := j.Motor && j.MotorSpeed != 0
		if len(old) > 0 && old[0].ID == j.ID {
			stirs = stirs || old[0].Stamp != now.Stamp
			now.At, now.Angle, now.Impulses, old = old[0].At, old[0].Angle, old[0].Impulses, old[1:]
		} else {
			stirs = true
		}
		if w.ties = append(w.ties, now); stirs {
			w.wakeID(now.Bodies[0])
			w.wakeID(now.Bodies[1])
			changed = true
		}
		if !j.Collide {
			w.joined = append(w.joined, pairKey(cmp.Or(now.Bodies[0], j.Other.Owner), cmp.Or(now.Bodies[1], j.Own.Owner)))
		}
	}
	for len(old) > 0 {
		drop()
	}
	slices.Sort(w.joined)
	w.memory.ties, w.ties = w.ties, w.memory.ties
	return changed
}

func (w *World) newTie(j *Joint) tie {
	t := tie{ID: j.ID, Kind: j.Kind}
	for n, e := range [...]*End{&j.Other, &j.Own} {
		if t.Stamp = t.Stamp.point(e.At).number(e.Angle); e.Body == Fixed {
			t.At, t.Angle = e.At, e.Angle
		} else {
			t.Bodies[n] = w.Bodies[e.Body].ID
		}
	}
	for _, x := range [...]float64{j.Length, j.Angle, j.Axis, j.Frequency, j.Damping, j.Min, j.Max, j.MotorSpeed, j.MotorForce} {
		t.Stamp = t.Stamp.number(x)
	}
	t.Stamp = t.Stamp.flag(j.Collide).flag(j.Limited).flag(j.Motor)
	return t
}

func pairKey(a, b uint32) uint64 { return uint64(min(a, b))<<32 | uint64(max(a, b)) }

// areJoined reports whether a joint keeps a body and another, or the owner of solids, from colliding.
func (w *World) areJoined(a, b uint32) bool {
	if len(w.joined) == 0 {
		return false
	}
	_, found := slices.BinarySearch(w.joined, pairKey(a, b))
	return found
}

// linkJoints makes a link of each joint that is awake.
func (w *World) linkJoints() {
	w.links = w.links[:0]
	for n := range w.Joints {
		j, t := &w.Joints[n], &w.memory.ties[n]
		body := &w.Bodies[max(j.Own.Body, j.Other.Body)]
		if body.slot == 0 {
			continue
		}
		k := link{Joint: j, tie: t, other: w.endOf(&j.Other, t), own: w.endOf(&j.Own, t), unit: 1, low: math.Inf(-1), high: math.Inf(1)}
		if !(k.own.centre.Sub(k.other.centre).Len()+k.own.arm.Len()+k.other.arm.Len() < maxSize) {
			continue
		}
		if k.drive = float64(j.MotorForce * substep); j.Kind == Hinge {
			lever := &k.own
			if j.Own.Body == Fixed {
				lever = &k.other
			}
			k.unit, k.drive = radians, float64(k.drive*max(1, lever.arm.Len()+lever.reach))
		}
		if j.Limited {
			k.low, k.high = float64(min(j.Min, j.Max)*k.unit), float64(max(j.Min, j.Max)*k.unit)
		}
		if j.Kind == Rope {
			k.low, k.high = min(k.low, j.Length), min(k.high, j.Length)
		}
		k.spring = soft(max(j.Frequency, 1e-3), j.Damping)
		w.links = append(w.links, k)
	}
}

func (w *World) endOf(e *End, t *tie) end {
	if e.Body != Fixed {
		b := &w.Bodies[e.Body]
		b.held = true
		return end{b.slot, b.centre, turned(e.At.Sub(b.Shape.centre), geom.Heading(b.Angle)), b.Angle, b.Shape.reach}
	}
	moved, turn := e.At.Sub(t.At), math.Remainder(e.Angle-t.Angle, 360)
	if t.At, t.Angle = e.At, e.Angle; moved == (geom.Vec{}) && turn == 0 || !(moved.Len() < maxFollow) {
		return end{centre: e.At, angle: e.Angle}
	}
	return end{slot: w.solver.addMover(moved, turn), centre: e.At.Sub(moved), angle: e.Angle - turn}
}

// keepTies tells each Joint where it stands, and keeps what is no number out of the Memory.
func (w *World) keepTies() {
	for n := range w.links {
		k := &w.links[n]
		k.Position = within(k.free.stretch/k.unit, maxAway)
		for i, impulse := range k.tie.Impulses {
			k.tie.Impulses[i] = within(impulse, maxImpulse)
		}
	}
}
