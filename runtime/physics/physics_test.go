package physics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

func TestAFallIsAParabola(t *testing.T) {
	y := newYard(t)
	b := y.add(box(10, 10), 0, 0)
	b.Velocity.X, b.Spin = 100.1, 90
	y.ticks(60)
	y.near("y", b.At.Y, 490, 0.01)
	y.near("x", b.At.X, 100.1, 0.001)
	y.near("the angle", b.Angle, 90, 0.001)
	y.near("vy", b.Velocity.Y, 980, 0.01)
	y.near("vx", b.Velocity.X, 100.1, 0)
}

func TestDragLeavesAShareOfTheSpeed(t *testing.T) {
	y := newYard(t)
	b := y.add(ball(10), 0, 0)
	b.Gravity, b.Drag, b.Velocity.X = 0, 2, 100
	y.ticks(60).near("vx", b.Velocity.X, 100*math.Exp(-2), 0.2)
}

func TestFrictionOnASlope(t *testing.T) {
	down := geom.Heading(30)
	for _, c := range []struct {
		shape          collide.Shape
		friction, gain float64
	}{
		{box(20, 20), 0, 490}, {box(20, 20), 0.3, 980 * (down.Y - 0.3*down.X)}, {box(20, 20), 0.6, 0},
		{ball(20), 1, 490 * 2 / 3.0}, // a disc that rolls
	} {
		y := newYard(t).wall(box(4000, 20).Turned(down))
		b := y.add(c.shape, 20*down.Y, -20*down.X)
		b.Angle, b.Friction = 30, c.friction
		y.ticks(60).near(fmt.Sprint("the speed with friction ", c.friction), b.Velocity.Dot(down), c.gain, 1)
		y.near("the way", b.At.Dot(down), c.gain/2, 1.5)
	}
}

func TestACollisionKeepsMomentum(t *testing.T) {
	for _, shape := range []collide.Shape{ball(20), box(20, 20)} {
		for _, bounce := range []float64{0, 0.5, 1} {
			y := newYard(t)
			a, b := y.add(shape, 0, 0), y.add(shape, 101, 0)
			a.Gravity, b.Gravity, a.Velocity.X, b.Mass, a.Bounce = 0, 0, 200, 3, bounce
			var hits []Hit
			for range 60 {
				hits = append(hits, y.ticks(1).Hits...)
			}
			y.near("the momentum", a.Velocity.X+3*b.Velocity.X, 200, 0.01)
			y.near("the speed of parting", b.Velocity.X-a.Velocity.X, 200*bounce, 1)
			if len(hits) != 1 || math.Abs(hits[0].Speed-200) > 0.01 || math.Abs(hits[0].At.X-91) > 1 {
				t.Errorf("with bounce %g the hits are %v", bounce, hits)
			}
		}
	}
}

func TestABounceComesBackToItsShareOfTheHeight(t *testing.T) {
	for _, bounce := range []float64{0.5, 1} {
		for _, shape := range []collide.Shape{ball(20), box(20, 20)} {
			y := floored(t)
			b := y.add(shape, 0, -210)
			b.Bounce = bounce
			top := 0.0
			for y.ticks(40); b.Velocity.Y < 0; y.ticks(1) {
				top = max(top, -10-b.At.Y)
			}
			y.near("the height", top, 200*bounce*bounce, 1)
			y.near("the spin", b.Spin, 0, 5)
		}
	}
}

func TestStacksStandForAMinute(t *testing.T) {
	for _, c := range []struct {
		rows, widens int
		size         float64
	}{{10, 0, 12}, {10, 0, 32}, {20, 1, 16}} {
		for _, sleeps := range []bool{true, false} {
			y := floored(t)
			for row := range c.rows {
				for n, count := 0, 1+c.widens*(c.rows-1-row); n < count; n++ {
					y.add(box(c.size, c.size), (float64(n)-float64(count-1)/2)*c.size, -(float64(row)+0.5)*c.size)
				}
			}
			before := slices.Clone(y.Bodies)
			if !sleeps {
				y.restless(3600)
			} else if y.ticks(120); y.Step(&y.Memory, y) {
				t.Errorf("%v is awake after two seconds", c)
			}
			worst := 0.0
			for n := range before {
				worst = max(worst, y.Bodies[n].At.Sub(before[n].At).Len())
			}
			y.near(fmt.Sprint("the furthest move in ", c, sleeps), worst, 0, 1.5)
		}
	}
}

func TestEveryShapeComesToRestOnEveryOther(t *testing.T) {
	shapes := []collide.Shape{box(20, 20), capsule(40, 20), ball(20), polygon(v(-20, -10), v(20, -10), v(20, 10), v(10, 10), v(0, 0), v(-10, 10), v(-20, 10))}
	for n, shape := range shapes {
		for k, ground := range []collide.Shape{box(200, 20).Moved(v(0, 10)), capsule(200, 20).Moved(v(0, 10)), line(v(-100, 0), v(3, 0), v(100, 0))} {
			y := newYard(t).wall(ground)
			b := y.add(shape, 0, -100)
			y.ticks(120).near(fmt.Sprintf("the place of %d on %d", n, k), b.At.Sub(v(0, -10)).Len(), 0, 1)
			if !y.IsAsleep(1) {
				t.Errorf("%d on %d is awake", n, k)
			}
		}
	}
}

func TestNothingCatchesOnSeams(t *testing.T) {
	for n, shape := range []collide.Shape{box(14, 14), box(40, 14), ball(14), capsule(30, 14)} {
		for _, speed := range []float64{20, 300, 3000} {
			tiled, chained := newYard(t), newYard(t)
			for x := -32.0; x < speed+64; x += 16 {
				tiled.wall(box(16, 16).Moved(v(x, 8))).wall(box(16, 16).Moved(v(x, 24)))
				chained.wall(line(v(x, 0), v(x+16, 0)))
			}
			for _, y := range []*yard{tiled, chained} {
				b := y.add(shape, 0, -7)
				b.Friction, b.Velocity.X = 0, speed
				for range 60 {
					if y.ticks(1); math.Abs(b.At.Y+7) > 0.1 || math.Abs(b.Velocity.X-speed) > 0.5 {
						t.Fatalf("shape %d at %g caught at %v, with velocity %v; tiled is %v", n, speed, b.At, b.Velocity, y == tiled)
					}
				}
			}
		}
	}
}

func TestFastBodiesStayInABoxOfThinWalls(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 60 {
		y := newYard(t).wall(line(v(-100, -100), v(100, -100), v(100, 100), v(-100, 100), v(-100, -100)))
		for n, shape := range []collide.Shape{ball(4), box(6, 6), capsule(30, 4), box(40, 2)} {
			b := y.add(shape, float64(40*n-60), float64(20*n-30))
			b.Bounce, b.Spin, b.Mass = float64(round%3)/2, random.NormFloat64()*1000, float64(1+n*n)
			b.Velocity = geom.Heading(random.Float64() * 360).Mul([]float64{600, 6000, 60000}[random.IntN(3)])
		}
		for tick := range 60 {
			for n, b := range y.ticks(1).Bodies {
				if max(math.Abs(b.At.X), math.Abs(b.At.Y)) > 100 {
					t.Fatalf("in round %d, tick %d, body %d is out, at %v", round, tick, n, b.At)
				}
			}
		}
	}
}

func TestAFastBodyHitsAThinOneAndMissesWhatItPasses(t *testing.T) {
	y := newYard(t).wall(box(20, 20).Moved(v(200, 15)))
	shot, plank := y.add(ball(4), 0, 0), y.add(box(2, 60), 450, 0)
	shot.Gravity, plank.Gravity = 0, 0
	y.ticks(40)
	shot.Velocity.X = 20000
	y.ticks(3).near("the plank's speed", plank.Velocity.X, 10000, 10)
	y.near("the shot's y", shot.At.Y, 0, 0.5)
}

func TestALedgeHoldsOnlyWhatComesDown(t *testing.T) {
	y := newYard(t).wall(box(100, 10).Moved(v(0, 5)))
	y.walls[0].OneWay = true
	b := y.add(box(20, 20), 0, 50)
	b.Velocity.Y = -500
	y.ticks(120).near("y", b.At.Y, -10, 0.1)
}

func TestSleepersWake(t *testing.T) {
	for name, disturb := range map[string]func(*yard){
		"a kick":            func(y *yard) { y.Bodies[0].Kick(v(50, 0), y.Bodies[0].At) },
		"a move":            func(y *yard) { y.Bodies[0].At.X += 100 },
		"another gravity":   func(y *yard) { y.Bodies[0].Gravity = -100 },
		"a loss":            func(y *yard) { y.Bodies = y.Bodies[1:] },
		"a blow":            func(y *yard) { y.add(ball(10), -20, -10).Velocity.X = 900 },
		"a floor that left": func(y *yard) { y.walls = y.walls[1:] },
	} {
		y := floored(t).wall(box(100, 20).Moved(v(300, -10)))
		y.add(box(20, 20), 0, -10)
		y.add(box(20, 20), 0, -30)
		y.add(box(20, 20), 300, -30)
		if y.ticks(60); !y.IsAsleep(2) {
			t.Fatal("the stack is awake")
		}
		disturb(y)
		if y.ticks(1); y.IsAsleep(2) || !y.IsAsleep(3) {
			t.Errorf("after %s, the top of the stack sleeps: %v; the box apart: %v", name, y.IsAsleep(2), y.IsAsleep(3))
		}
	}
}

func TestAFallingPileComesOutTheSameEverywhere(t *testing.T) {
	if got := mixedPile(t).ticks(240).hash(); got != 0x59ee8798a385cb74 {
		t.Errorf("the hash is %#x", got)
	}
}

func TestANewWorldGoesOnFromAMemory(t *testing.T) {
	y := mixedPile(t)
	y.Joints = y.Joints[:0]
	y.add(box(10, 10), -200, -5) // which sleeps
	for range 6 {
		twin := newYard(t)
		twin.walls, twin.Joints = y.walls, slices.Clone(y.Joints)
		for _, b := range y.Bodies {
			twin.Bodies = append(twin.Bodies, Body{ID: b.ID, Shape: b.Shape, At: b.At, Angle: b.Angle, Velocity: b.Velocity, Spin: b.Spin, Material: b.Material})
		}
		var err error
		if twin.Memory, err = Read(y.Bytes()); err != nil {
			t.Fatal(err)
		}
		if y.ticks(50).hash() != twin.ticks(50).hash() || !slices.Equal(y.Bytes(), twin.Bytes()) {
			t.Fatal("they part")
		}
		y.Joints = mixedPile(t).Joints
	}
}

func TestTheKernelsAgreeWithTheirTwins(t *testing.T) {
	s := &mixedPile(t).ticks(45).solver
	batches, speeds := slices.Clone(s.batches), slices.Clone(s.speeds)
	warm(s.batches, s.speeds)
	solve(s.batches, s.speeds, &contactSoftness)
	measure(s.batches, s.moves)
	warmGo(batches, speeds)
	solveGo(batches, speeds, &contactSoftness)
	measureGo(batches, s.moves)
	if len(batches) < 10 || !reflect.DeepEqual(batches, s.batches) || !slices.Equal(speeds, s.speeds) {
		t.Errorf("they differ over %d batches", len(batches))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(pile(f, 6, 2, box(12, 12)).ticks(90).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		y := pile(t, 6, 2, box(12, 12))
		if memory, err := Read(data); err == nil {
			y.Memory = memory
			if at := y.ticks(3).Bodies[0].At; at.Len()-at.Len() != 0 {
				t.Errorf("a body is at %v", at)
			}
		}
	})
}

func BenchmarkPile(b *testing.B) {
	for b.Loop() {
		pile(b, 2000, 80, box(12, 12), ball(12)).ticks(180)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/180/float64(b.N), "ms/tick")
}
