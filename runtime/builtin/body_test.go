package builtin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// crate writes a body of 20 by 20 in MMS.
func crate(name string, x, y float64, body, more string) string {
	return at(name, x, y, "Collider { width = 20 height = 20 } Body { "+body+" } "+more)
}

func bodyFloor() string { return block("floor", -1000, 200, 2000, 40, "") }

func (s stage) wantAbout(name string, x, y, within float64) {
	s.Helper()
	if got := s.thing(name).Position(); !(got.Sub(geom.Vec{X: x, Y: y}).Len() <= within) {
		s.Errorf("at tick %d, %s is at %v, want {%g %g}", s.Frame(), name, got, x, y)
	}
}

func (s stage) number(name, component, field string) float64 {
	return s.js(fmt.Sprintf("find('#%s').get('%s').%s", name, component, field)).Num()
}

func TestABodyLandsWithOneHitAndOneTouchAndSleeps(t *testing.T) {
	s := onStage(t, crate("crate", 50, 90, "", "")+bodyFloor(), "body.hit", "collider.enter", "collider.exit").ticks(90)
	s.wantAbout("crate", 50, 190, 0.1)
	heard := strings.Split(s.js("const h = vars.heard; vars.heard = ''; h").Str(), ", ")
	var strength float64
	if _, err := fmt.Sscanf(heard[len(heard)-1], "28 crate.hit(%g", &strength); err != nil ||
		!slices.Equal(heard[:len(heard)-1], []string{"28 crate.enter(bottom)>floor", "28 floor.enter(top)>crate"}) {
		t.Errorf("heard %q", heard)
	}
	s.wantNear("the strength", strength, math.Sqrt(2*980*100), 1)
	s.wantCheck("crate", "body.isAsleep", "", true)
	s.wantCheck("floor", "collider.isTouching", "other: '#crate'", true)
	s.do("crate", "body.kick", "y: -300").wantCheck("crate", "body.isAsleep", "", false)
	s.ticks(3).wantHeard("91 crate.exit(bottom)>floor, 91 floor.exit(top)>crate")
}

func TestPushAndKick(t *testing.T) {
	s := onStage(t, crate("crate", 0, 0, "gravity = 0 mass = 2", ""))
	s.do("crate", "body.kick", "x: 100").do("crate", "body.push", "y: 1200").ticks(2)
	s.wantNear("vx", s.number("crate", "body", "vx"), 50, 0)
	s.wantNear("vy", s.number("crate", "body", "vy"), 10, 1e-4)
	s.js("find('#crate').rotation = 90")
	s.do("crate", "body.kick", "x: 20, at: {x: 0, y: -10}, turned: true")
	s.wantNear("vy", s.number("crate", "body", "vy"), 20, 1e-4)
	s.wantNear("the spin", s.number("crate", "body", "spin"), 200/(2*800/12.0)*180/math.Pi, 1e-6)
}

func TestBodiesPassSensorsAndWhatTheyDoNotMeet(t *testing.T) {
	s := onStage(t, at("crate", 0, 0, `Collider { width = 20 height = 20 with = "#floor, #coin" } Body {}`)+
		at("coin", 0, 60, "Collider { width = 4 height = 4 }")+block("shelf", -50, 100, 100, 10, "")+crate("other", 0, 190, "", "")+bodyFloor(), "collider.enter")
	s.ticks(90).wantAbout("crate", 0, 190, 0.1)
	if heard := s.js("vars.heard").Str(); !strings.Contains(heard, "crate.enter(bottom)>coin") || strings.Contains(heard, "shelf") {
		t.Errorf("heard %q", heard)
	}
}

func TestABodySlidesOverTilesAndFallsWhenTheyGo(t *testing.T) {
	s := onStage(t, crate("crate", 20, 190, "vx = 300 friction = 0.25", "")+tiles(0, 200, strings.Repeat("#", 20))).ticks(150)
	s.wantAbout("crate", 20+300*300/(2*245.0), 190, 1)
	s.wantCheck("crate", "body.isAsleep", "", true)
	s.js("find('#tiles').get('tilemap').cells = ['#']")
	s.ticks(30).wantAbout("crate", 20+300*300/(2*245.0), 190+122.5, 1)
}

func TestAPlatformCarriesABodyAndWakesOne(t *testing.T) {
	s := onStage(t, crate("rider", 0, 90, "friction = 1", "")+block("lift", -50, 100, 100, 10, "Mover { vx = 30 vy = -30 }")+
		crate("sleeper", 200, 190, "", "")+block("ram", 100, 170, 20, 25, "Mover { vx = 60 }")+bodyFloor()).ticks(60)
	s.wantCheck("sleeper", "body.isAsleep", "", true)
	s.ticks(60).wantAbout("rider", 60, 30, 1)
	s.wantAbout("sleeper", 250, 190, 0.5)
}

func TestANestedBodyMovesInTheWorld(t *testing.T) {
	group := fmt.Sprintf("T.position(100, 0, 0) { name = \"group\" %s }\n", crate("crate", 10, 0, "", ""))
	s := onStage(t, group+bodyFloor())
	s.js("const g = find('#group'); g.rotation = 90; g.scaleX = -2; g.scaleY = 2")
	s.ticks(120).wantAbout("crate", 100, 180, 0.2)
	s.wantCheck("crate", "body.isAsleep", "", true)
}

func TestAHeroPushesCratesAndStandsOnThem(t *testing.T) {
	hero := func(x, y float64, fields string) string {
		return at("hero", x, y, "Collider { width = 12 height = 20 } Platformer { speed = 120 "+fields+" }")
	}
	s := onStage(t, hero(0, 190, "pushes = false")+crate("crate", 40, 190, "", "")+bodyFloor()).key("Right", true).ticks(60)
	s.wantAbout("hero", 24, 190, 0.1)

	s = onStage(t, hero(0, 190, "")+crate("crate", 40, 190, "", "")+block("wall", 150, 0, 2, 200, "")+bodyFloor()).key("Right", true)
	s.ticks(60).wantAbout("crate", 130, 190, 10)
	s.ticks(120).wantAbout("crate", 140, 190, 0.3)
	s.wantAbout("hero", 124, 190, 0.3)

	s = onStage(t, crate("hat", 40, 60, "", "")+hero(40, 150, "")+crate("crate", 40, 190, "", "")+bodyFloor()).ticks(120)
	s.wantAbout("hero", 40, 170, 0.3)
	s.wantAbout("hat", 40, 150, 0.5)
	s.wantCheck("hero", "platformer.isOnFloor", "", true)
	s.wantCheck("crate", "body.isAsleep", "", true)

	s = onStage(t, hero(60, 130, "")+at("plank", 0, 150, "Collider { width = 200 height = 8 } Body { mass = 5 } Joint { limit = true min = -15 max = 15 }")).ticks(120)
	s.wantNear("the seesaw's angle", s.thing("plank").Rotation, 15, 0.3)
	s.wantCheck("hero", "platformer.isOnFloor", "", true)

	s = onStage(t, at("hero", 0, 0, "Collider { width = 12 height = 12 } TopDown { speed = 120 }")+crate("crate", 0, 40, "gravity = 0 drag = 8", ""))
	s.key("Down", true).ticks(60).wantAbout("crate", 0, 125, 12)
}

func TestJointsTakeTheirLengthsFromHowThingsStand(t *testing.T) {
	for _, kind := range []string{"hinge", "rod", "rope"} {
		s := onStage(t, at("nail", 100, 0, "")+crate("bob", 160, 80, "", `Joint { kind = "`+kind+`" other = "#nail" }`)).ticks(32)
		s.wantAbout("bob", 100, 100, 6)
		s.wantNear("the length of a "+kind, s.thing("bob").Position().Sub(geom.Vec{X: 100}).Len(), 100, 0.05)
		s.js("find('#nail').run('thing', 'destroy')")
		if s.ticks(60).thing("bob").Y < 500 {
			t.Errorf("a %s holds on to what is gone", kind)
		}
	}
}

func TestACartDrivesAndAChildGivesASecondJoint(t *testing.T) {
	wheel := func(x float64) string {
		return at("wheel", x, 190, `Collider { kind = "circle" width = 20 } Body { friction = 1 } Joint { other = "#cart" motor = true motorSpeed = 360 }`)
	}
	s := onStage(t, at("cart", 0, 180, "Collider { width = 80 height = 12 } Body { mass = 3 }")+wheel(-30)+wheel(30)+bodyFloor()).ticks(60)
	s.wantNear("the cart's speed", s.number("cart", "body", "vx"), 20*math.Pi, 0.5)

	rope := func(x float64) string {
		return at("end", x, 0, `Joint { kind = "rope" otherAnchor = { x = 0 y = -50 } }`)
	}
	s = onStage(t, at("swing", 0, 0, "Collider { width = 80 height = 6 } Body {} "+rope(-40)+rope(40))).ticks(60)
	s.wantAbout("swing", 0, 0, 0.1)
}

func TestAJointWithNoBodySaysSo(t *testing.T) {
	if log := onStage(t, at("door", 0, 0, "Joint")+crate("wheel", 0, 0, "", "Joint")).ticks(2).logged(); !strings.HasSuffix(log, "add a Body to door") || strings.Contains(log, "wheel") {
		t.Errorf("the log is %q", log)
	}
}

func TestJointHandlesMoveItsAnchors(t *testing.T) {
	s := onStage(t, at("nail", 100, 0, "")+crate("bob", 160, 80, "", `Joint { kind = "rod" other = "#nail" }`))
	i := s.thing("bob").Component("joint")
	var got []string
	for _, h := range i.Definition().Handles(i) {
		got = append(got, fmt.Sprint(h.Field, h.At, h.Move(geom.Vec{X: 150, Y: 70}).Vec()))
	}
	if want := []string{"anchor{160 80} {-10 -10}", "otherAnchor{100 0} {50 70}"}; !slices.Equal(got, want) {
		t.Errorf("the handles are %q", got)
	}
}

func TestANewRopeIsDrawnOutByItsFarEnd(t *testing.T) {
	const ball = `Shape { kind = "ellipse" } Collider { kind = "circle" } Body { mass = 10 } Joint { kind = "rope" %s }`
	i := onStage(t, at("ball", 100, 200, fmt.Sprintf(ball, ""))).thing("ball").Component("joint")
	handles, hook := i.Definition().Handles(i), geom.Vec{X: 260, Y: 80}
	top := handles[len(handles)-1] // which a press takes, of two in one place
	to := top.Move(hook).Vec()
	s := onStage(t, at("ball", 100, 200, fmt.Sprintf(ball, fmt.Sprintf("%s = { x = %g y = %g }", top.Field, to.X, to.Y)))).ticks(60)
	s.wantNear("the rope's length", s.thing("ball").Position().Sub(hook).Len(), 200, 1)
	if x := s.thing("ball").X; x < hook.X {
		t.Errorf("the ball has swung only to %g", x)
	}
}

func TestACollapsingTowerRewindsAndSavesToTheBit(t *testing.T) {
	text := bodyFloor() + crate("shot", -700, 150, "vx = 600 gravity = 0 mass = 8", "") + crate("bob", 60, 0, "", `Joint { kind = "rope" otherAnchor = { x = -60 y = 0 } }`)
	for n := range 10 {
		text += crate(fmt.Sprint("box", n), 0, float64(190-20*n), "", "")
	}
	play := func(w *world.World) value.Value {
		for range 45 {
			w.Tick()
		}
		return w.Snapshot().Data()
	}
	w := onStage(t, text).World()
	for range 8 {
		snapshot, other := w.Snapshot(), onStage(t, text).World()
		saved, err := value.Parse(world.Encode(w.Save()).JSON())
		if err == nil {
			err = other.Resume(world.Decode(saved), world.Since{})
		}
		if err != nil {
			t.Fatal(err)
		}
		first := play(w)
		if w.Restore(snapshot); !play(w).Equal(first) || !play(other).Equal(first) {
			t.Fatalf("they part before tick %d", w.Now())
		}
	}
	if top := w.Scene().Resolve(value.Str("#box9")); top.Y < 100 {
		t.Errorf("the tower stands, with its top at %g", top.Y)
	}
}

func TestABodyIsShotAndCarried(t *testing.T) {
	s := onStage(t, `{"blueprints": [{"id": "stone", "object": {"name": "stone", "components": [{"type": "body"}]}}],
		"objects": [{"name": "gun", "components": [{"type": "shooter", "fields": {"blueprint": "stone"}}]}]}`)
	s.do("gun", "shooter.fire", "").ticks(60).wantAbout("stone", 400, 490, 0.1)

	s = onStage(t, crate("crate", 50, 190, "", "Shape Draggable")+block("wall", 150, 0, 2, 200, "")+bodyFloor()).ticks(60)
	s.Input(world.Input{At: geom.Vec{X: 50, Y: 190}})
	s.key("MouseLeft", true).ticks(1).Input(world.Input{At: geom.Vec{X: 400, Y: 100}})
	s.ticks(30).wantNear("x at the wall", s.thing("crate").X, 138, 3)
	s.Input(world.Input{At: geom.Vec{X: 50, Y: 100}})
	s.ticks(60).wantAbout("crate", 50, 100, 0.1)
	s.key("MouseLeft", false).ticks(60).wantNear("y when let go", s.thing("crate").Y, 190, 0.2)
}

// A hero runs and jumps at random in a room of crates and balls, some heavy.
func TestNoHeroOrBodyEndsUpInAWall(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		text := tiles(0, 200, strings.Repeat("#", 20)) + block("left", -2, -400, 2, 600, "") + block("right", 320, -400, 2, 600, "") +
			at("hero", 20, 190, "Collider { width = 12 height = 20 } Platformer")
		for n := range 8 {
			text += at(fmt.Sprint("b", n), 20+280*random.Float64(), float64(150-40*n), fmt.Sprintf("Collider { kind = %s width = %d height = %d } Body { mass = %g bounce = %g }",
				pick(random, "box", "box", "circle", "capsule"), 10+random.IntN(24), 10+random.IntN(24), pick(random, 0.5, 1, 5), pick(random, 0, 0, 0.6)))
		}
		s := onStage(t, text)
		for range 600 {
			if random.IntN(10) == 0 {
				s.key(pick(random, "Left", "Right", "Space"), random.IntN(2) == 0)
			}
			s.ticks(1)
			for _, thing := range s.World().Things()[4:] {
				room := 3.0
				if thing.Name() == "hero" {
					room = 5.99
				}
				if thing.X < room || thing.X > 320-room || thing.Y > 200-room {
					t.Fatalf("with seed %d, at tick %d, %s is at %v", seed, s.Frame(), thing.Name(), thing.Position())
				}
			}
		}
	}
}

// heap is 2,000 boxes and balls above a bin that is so many of them wide.
func heap(columns int) string {
	width := float64(15*columns + 80)
	parts := []string{block("floor", -64, 720, width+128, 64, ""), block("left", -64, -720, 64, 1440, ""), block("right", width, -720, 64, 1440, "")}
	for n := range 2000 {
		parts = append(parts, at("m", float64(40+n%columns*15)+float64(n*7%13-6)/6, float64(700-n/columns*15),
			"Collider { width = 12 height = 12 kind = "+[]string{"box", "circle"}[n%2]+" } Body { drag = 0.2 }"))
	}
	return strings.Join(parts, "")
}

func BenchmarkGoalBodiesSettling2000(b *testing.B) {
	w := onStage(b, heap(80)).World()
	start := w.Snapshot()
	for b.Loop() {
		if w.Tick(); w.Now() == 180 {
			w.Restore(start)
		}
	}
}

func BenchmarkGoalBodiesAsleep2000(b *testing.B) {
	s := onStage(b, heap(2000)).ticks(120)
	s.wantCheck("m", "body.isAsleep", "", true)
	for b.Loop() {
		s.World().Tick()
	}
}
