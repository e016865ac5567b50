package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// yard is a World among some solids.
type yard struct {
	testing.TB
	World
	Memory
	walls []collide.Obstacle
}

func (y *yard) Solids(int, geom.Rect) []collide.Obstacle { return y.walls }
func (y *yard) Changed(geom.Rect) bool                   { return true }
func (y *yard) Meet(int, int) bool                       { return true }

func v(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func box(width, height float64) collide.Shape {
	return collide.Box(geom.Centered(v(0, 0), width, height))
}

func ball(size float64) collide.Shape { return collide.Circle(v(0, 0), size/2) }

func capsule(width, height float64) collide.Shape {
	s := box(width, height)
	s.Kind = collide.Capsule
	return s
}

func polygon(points ...geom.Vec) collide.Shape {
	var f collide.Figure
	f.AddPolygon(points)
	return f.Place(geom.Shift(0, 0))
}

func line(points ...geom.Vec) collide.Shape {
	var f collide.Figure
	f.AddLines(points)
	return f.Place(geom.Shift(0, 0))
}

func newYard(t testing.TB) *yard { return &yard{TB: t, World: World{Bodies: make([]Body, 0, 2100)}} }

// floored returns a yard whose floor is at y 0.
func floored(t testing.TB) *yard { return newYard(t).wall(box(4000, 100).Moved(v(0, 50))) }

func (y *yard) wall(s collide.Shape) *yard {
	s.Pieces(s.Bounds().Grow(1), func(piece collide.Shape) {
		y.walls = append(y.walls, collide.Obstacle{Shape: piece, Owner: 1 << 20, Key: uint64(len(y.walls))})
	})
	return y
}

func (y *yard) add(s collide.Shape, atX, atY float64) *Body {
	y.Bodies = append(y.Bodies, Body{ID: uint32(len(y.Bodies) + 1), Shape: NewShape(&s), At: v(atX, atY),
		Material: Material{Gravity: 980, Mass: 1, Friction: 0.5}})
	return &y.Bodies[len(y.Bodies)-1]
}

// tie joins the last body to another, or to a fixed point.
func (y *yard) tie(kind JointKind, own geom.Vec, other End) *Joint {
	y.Joints = append(y.Joints, Joint{ID: uint32(len(y.Joints) + 1), Kind: kind, Own: End{Body: len(y.Bodies) - 1, At: own}, Other: other})
	return &y.Joints[len(y.Joints)-1]
}

func (y *yard) ticks(n int) *yard {
	for range n {
		y.Step(&y.Memory, y)
	}
	return y
}

// restless is ticks in which nothing may sleep.
func (y *yard) restless(n int) {
	for range n {
		for i := range y.Memory.rests {
			y.Memory.rests[i].Still = 0
		}
		y.ticks(1)
	}
}

func (y *yard) near(what string, got, want, within float64) {
	y.Helper()
	if !(math.Abs(got-want) <= within) {
		y.Errorf("%s is %g, want %g within %g", what, got, want, within)
	}
}

// pile drops shapes, in turn, into a bin that is so many of them wide.
func pile(t testing.TB, count, columns int, shapes ...collide.Shape) *yard {
	width, random := float64(15*columns+80), rand.New(rand.NewPCG(1, 1))
	y := floored(t).wall(box(64, 4000).Moved(v(-32, 0))).wall(box(64, 4000).Moved(v(width+32, 0)))
	for n := range count {
		y.add(shapes[n%len(shapes)], float64(40+n%columns*15)+float64(random.IntN(129)-64)/64, float64(-20-n/columns*15))
	}
	return y
}

func mixedPile(t testing.TB) *yard {
	y := pile(t, 120, 10, box(12, 12), ball(12), capsule(13, 6), polygon(v(-6, -6), v(0, 0), v(6, -6), v(0, 6)))
	y.Bodies[7].Bounce = 0.8
	for _, kind := range []JointKind{Hinge, Rod, Rope, Spring, Weld, Slider} {
		y.add(box(20, 6), float64(20+30*int(kind)), -230)
		j := y.tie(kind, v(0, 0), End{Body: 110 + int(kind), At: v(-20, -40)})
		j.Length, j.Frequency, j.Motor, j.MotorSpeed, j.MotorForce, j.Limited, j.Min, j.Max = 20, 2, true, 30, 500, true, -30, 30
	}
	return y
}

func (y *yard) hash() (d digest) {
	for n := range y.Bodies {
		b := &y.Bodies[n]
		d = d.point(b.At).number(b.Angle).point(b.Velocity).number(b.Spin)
	}
	return d
}
