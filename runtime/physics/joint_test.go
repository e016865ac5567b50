package physics

import (
	"math"
	"testing"
)

// period returns the seconds of one whole swing of a number about 0.
func (y *yard) period(number func() float64) float64 {
	var crossings []float64
	for tick, was := 0.0, number(); tick < 1200 && len(crossings) < 5; tick++ {
		y.ticks(1)
		now := number()
		if was < 0 != (now < 0) {
			crossings = append(crossings, tick+was/(was-now))
		}
		was = now
	}
	if len(crossings) < 5 {
		y.Fatal("it does not swing")
	}
	return (crossings[4] - crossings[0]) / 2 * Dt
}

func TestAPendulumHasItsPeriod(t *testing.T) {
	for _, kind := range []JointKind{Rod, Rope, Hinge} {
		y := newYard(t)
		b, pin := y.add(ball(10), 20, 199), v(0, 0)
		if kind == Hinge {
			pin = negated(b.At)
		}
		y.tie(kind, pin, End{Body: Fixed}).Length = b.At.Len()
		y.near("the period", y.period(func() float64 { return b.At.X }), 2*math.Pi*math.Sqrt(200.0/980), 0.005)
		y.near("the length", b.At.Len(), 200, 0.05)
		y.near("the speed at the bottom", b.Velocity.Len(), math.Sqrt(2*980*1.0025), 0.5)
	}
}

func TestASpringHasItsFrequencyAndARopeGoesSlack(t *testing.T) {
	y := newYard(t)
	b := y.add(ball(10), 130, 0)
	j := y.tie(Spring, v(0, 0), End{Body: Fixed})
	b.Gravity, b.Mass, j.Length, j.Frequency = 0, 7, 100, 2
	y.near("the period", y.period(func() float64 { return b.At.X - 100 }), 0.5, 0.005)

	b.At, b.Velocity, j.Kind = v(50, 0), v(60, 0), Rope
	y.ticks(30).near("x on a slack rope", b.At.X, 80, 0.01)
	y.ticks(60).near("x on a taut rope", b.At.X, 100, 0.1)
}

func TestAWeldHoldsOutABeam(t *testing.T) {
	y := newYard(t)
	y.add(box(40, 8), 20, 0)
	y.tie(Weld, v(-20, 0), End{Body: Fixed})
	tip := y.add(box(40, 8), 60, 0)
	y.tie(Weld, v(-20, 0), End{Body: 0, At: v(20, 0)})
	y.ticks(120).near("the sag", tip.At.Sub(v(60, 0)).Len(), 0, 0.5)
}

func TestLimitsAndMotors(t *testing.T) {
	for _, kind := range []JointKind{Hinge, Slider} {
		y := newYard(t)
		b := y.add(box(10, 10), 100, 0)
		j := y.tie(kind, v(-100, 0), End{Body: Fixed})
		j.Axis, j.Limited, j.Min, j.Max = 45, true, -20, 30
		y.ticks(120).near("where it falls to", j.Position, 30, 0.2)
		if kind == Slider {
			y.near("its way off the rail", b.At.X-100-b.At.Y, 0, 0.1)
			y.near("its angle", b.Angle, 0, 0.1)
		}
		j.Motor, j.MotorSpeed, j.MotorForce = true, -40, 100
		y.ticks(30).near("where a weak motor takes it", j.Position, 30, 0.2)
		j.MotorForce = 10000
		y.ticks(30).near("where a strong one does", j.Position, 10, 0.5)
		y.ticks(90).near("where that stops", j.Position, -20, 0.2)
	}
}

func TestAChainFollowsWhatItHangsFrom(t *testing.T) {
	y := newYard(t)
	for n := range 12 {
		y.add(capsule(24, 6), float64(10+20*n), 0).Drag = 1
		y.tie(Hinge, v(-10, 0), End{Body: n - 1, At: v(float64(10*min(n, 1)), 0)})
	}
	last := &y.Bodies[11]
	if y.ticks(1200); !y.IsAsleep(12) {
		t.Error("it never comes to rest")
	}
	y.near("its end", last.At.Sub(v(0, 230)).Len(), 0, 2)
	for range 60 {
		y.Joints[0].Other.At.Y -= 2
		y.ticks(1)
	}
	y.near("its end, lifted", last.At.Y, 110, 3)
	y.near("its speed", last.Velocity.Y, -120, 3)
}
