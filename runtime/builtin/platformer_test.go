package builtin_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"diorama/runtime/world"
)

var longFloor = block("floor", -2000, 5, 4000, 10, "")

// heroWith writes a Platformer 10 pixels square, whose feet are at y 5 and who runs 2 pixels a tick.
func heroWith(fields string) string {
	return at("hero", 0, 0, small+"Platformer { speed = 120 "+fields+" }")
}

func (s stage) tap(key string) stage { return s.key(key, true).ticks(1).key(key, false) }

func TestEveryKindOfHeroStepsOverALipButNotAStep(t *testing.T) {
	for _, kind := range []string{"box", "circle", "capsule", "polygon"} {
		for _, lip := range []float64{0.1, 1, 4, 6} {
			s := onStage(t, at("hero", 0, -5, "Collider { width = 12 height = 20 kind = "+kind+" } Platformer.speed(120)")+
				block("floor", -50, 5, 300, 10, "")+block("lip", 40, 5-lip, 40, 10, ""), "platformer.landed")
			if x := s.key("Right", true).ticks(60).thing("hero").X; (x > 115) != (lip <= 4) && (lip <= 4 || kind == "box") {
				t.Errorf("a %s gets to %g with a lip of %g", kind, x, lip)
			}
			if kind == "box" {
				s.wantHeard("")
			}
		}
	}
}

func TestAHeroKeepsToAPolygonAndALineBothWays(t *testing.T) {
	for _, kind := range []string{"kind = polygon solid = true", "kind = line solid = true", "kind = line oneWay = true"} {
		hill := at("hill", 0, 5, "Collider { "+kind+" points = [[20, 0], [60, -40], [90, -40], [110, -20], [130, -35], [190, 0]] }")
		s := onStage(t, heroWith("")+longFloor+hill, "platformer.landed")
		if s.key("Right", true).ticks(38).thing("hero").Y != -40 {
			t.Errorf("%s: it is not on the hill", kind)
		}
		s.ticks(72).wantAt("hero", 220, 0)
		s.key("Right", false).key("Left", true).ticks(110).wantAt("hero", 0, 0)
		s.wantHeard("")
	}
}

func TestAHeroClimbsALadderThroughAHoleAndStandsOnIt(t *testing.T) {
	level := longFloor + at("ladder", 3, -45, "Collider { ladder = true width = 12 height = 100 }") +
		block("left", -103, -95, 100, 10, "") + block("right", 9, -95, 100, 10, "")
	s := onStage(t, heroWith("")+level, "platformer.jumped", "platformer.landed")
	s.key("Up", true).ticks(10).key("Up", false).ticks(10).wantAt("hero", 3, -20)
	s.wantCheck("hero", "platformer.isClimbing", "", true)
	s.key("Up", true).ticks(60).wantAt("hero", 3, -100)
	s.wantCheck("hero", "platformer.isOnFloor", "", true)
	s.key("Up", false).key("Down", true).ticks(60).wantAt("hero", 3, 0)
	s.wantCheck("hero", "platformer.isClimbing", "", false)
	s.wantHeard("")
	s.key("Down", false).key("W", true).ticks(10).tap("Space").wantHeard("151 hero.jumped")
	s.wantCheck("hero", "platformer.isClimbing", "", false)

	s = onStage(t, heroWith("climbSpeed = 0")+level, "platformer.jumped")
	s.tap("Up").wantHeard("1 hero.jumped")
}

func TestDownDropsThroughOneLedgeIfAllowed(t *testing.T) {
	ledge := func(y float64, more string) string {
		return at("ledge", 0, y+7, "Collider { width = 60 height = 4 oneWay = true } "+more)
	}
	onStage(t, heroWith("")+ledge(0, "")).key("Down", true).ticks(30).wantAt("hero", 0, 0)
	s := onStage(t, heroWith("dropThrough = true")+ledge(0, "")+ledge(40, "")+block("floor", -50, 85, 100, 10, ""), "platformer.jumped")
	s.key("Down", true).ticks(30).wantAt("hero", 0, 40)
	s.tap("Space").ticks(30).wantAt("hero", 0, 80)
	s.wantHeard("")
	s = onStage(t, heroWith("")+ledge(0, "Mover.vy(200)")).ticks(5).do("hero", "platformer.drop", "").ticks(30)
	s.wantCheck("hero", "platformer.isOnFloor", "", false)
}

func TestAHeroSlidesOnAWallAndJumpsOffIt(t *testing.T) {
	wall := block("wall", 5, -500, 10, 2000, "")
	s := onStage(t, heroWith("wallSlide = 60 wallJump = true")+wall, "platformer.jumped").key("Right", true).ticks(30)
	s.want("find('#hero').get('platformer').vy", "60")
	s.wantCheck("hero", "platformer.isOnWall", "", true)
	s.wantCheck("hero", "platformer.isOnWall", "side: 'left'", false)
	from := s.thing("hero").Y
	s.key("Space", true).ticks(10).wantHeard("31 hero.jumped")
	s.wantCheck("hero", "platformer.isFacing", "side: 'left'", true)
	s.wantNear("the kick", s.thing("hero").X, -20, 1e-6)
	s.wantNear("the rise", from+peak(s, 30), 96, 1e-6)
	onStage(t, heroWith("")+wall, "platformer.jumped").key("Right", true).ticks(30).tap("Space").wantHeard("")
}

func TestADashIsLevelAndComesOnceInTheAir(t *testing.T) {
	s := onStage(t, heroWith("dashSpeed = 600 dashCooldown = 0 facing = left"), "platformer.dashed")
	s.tap("Shift").ticks(8).wantAt("hero", -90, 0)
	s.ticks(5).tap("Shift").wantHeard("1 hero.dashed")
	s.wantNear("x", s.thing("hero").X, -90, 0)
	s = onStage(t, heroWith("dashSpeed = 600")+longFloor, "platformer.dashed")
	for range 3 {
		s.do("hero", "platformer.dash", "").ticks(14)
	}
	s.wantAt("hero", 180, 0)
	onStage(t, heroWith("")+longFloor).tap("Shift").ticks(5).wantAt("hero", 0, 0)
}

func TestASpeedThatAFlowSetsIsKeptAndThenDiesAway(t *testing.T) {
	s := onStage(t, heroWith("")+longFloor).ticks(2)
	s.js("find('#hero').get('platformer').vx = 600")
	s.ticks(1).wantAt("hero", 10, 0)
	s.ticks(60).wantAt("hero", 155, 0)
	s.key("Space", true).ticks(2).js("find('#hero').get('platformer').vy = -700")
	s.key("Space", false).ticks(3).wantNear("vy", s.js("find('#hero').get('platformer').vy").Num(), -630, 1e-6)
}

func TestAKnockThrowsAHeroAwayAgainstItsKeys(t *testing.T) {
	s := onStage(t, heroWith("")+longFloor+at("foe", 30, 0, "")).key("Right", true).ticks(1)
	s.do("hero", "platformer.knockBack", "other: '#foe'").ticks(15).wantNear("x", s.thing("hero").X, 2-60, 1e-6)
	s.wantCheck("hero", "platformer.isFacing", "side: 'right'", true)
	s.ticks(30).want("find('#hero').get('platformer').vx", "120")
}

func TestMirroringTakesASwordToTheOtherSideAndTheBodyNowhere(t *testing.T) {
	s := onStage(t, at("hero", 0, 0, "Collider { width = 10 height = 10 offsetX = 3 } Platformer { face = mirror speed = 0 }"+
		at("sword", 20, 0, `Collider { width = 4 with = "#post" }`)+at("label", 0, -20, "Text"))+longFloor+at("post", 0, -18, "Collider { width = 1 height = 8 }"), "collider.enter")
	s.ticks(2).js("vars.heard = ''")
	s.tap("Left").wantAt("sword", -14, 0)
	s.wantAt("hero", 6, 0)
	s.want("find('#label').scaleX", "-1")
	s.wantHeard("")
}

func TestEachPlayerSteersItsOwnHero(t *testing.T) {
	s := onStage(t, heroWith("")+at("second", 100, 0, small+"Platformer { speed = 120 player = 2 }")+at("ship", 0, -100, small+"TopDown { speed = 60 player = 2 }")+longFloor)
	s.Input(world.Input{Key: "PadLeft", Player: 2, Down: true})
	s.key("PadRight", true).ticks(10).wantAt("hero", 20, 0)
	s.wantAt("second", 80, 0)
	s.wantAt("ship", -10, -100)
}

func TestAHeroLandsOnceOnATurningPlatform(t *testing.T) {
	for _, kind := range []string{"solid", "oneWay"} {
		for _, x := range []float64{-80, -2, 0, 60} {
			for _, spin := range []int{-20, 3, 30} {
				s := onStage(t, at("hero", x, -25, runner)+at("plank", 0, 0, fmt.Sprintf("Mover.spin(%d) Collider { %s = true width = 300 height = 10 }", spin, kind)), "platformer.landed")
				if heard := s.ticks(80).js("vars.heard").Str(); strings.Count(heard, "landed") != 1 {
					t.Errorf("%s at %g with spin %d: %s", kind, x, spin, heard)
				}
			}
		}
	}
}

func TestAMovingSolidCrushesAndPushesThroughNothing(t *testing.T) {
	for _, mover := range []string{"Platformer", "TopDown"} {
		for _, speed := range []int{60, 900} {
			ram := block("ram", -2020, -95, 2000, 100, fmt.Sprintf("Mover.vx(%d)", speed))
			s := onStage(t, at("hero", 0, 0, small+mover)+ram+block("wall", 30, -500, 2, 505, "")+longFloor, "collider.crushed").ticks(2700 / speed)
			s.ticks(2).wantAt("hero", 25, 0)
			s.want(`vars.heard.replace(/\d+ /g, '')`, `"hero.crushed(true)>ram, ram.crushed(false)>hero"`)
		}
	}
	s := onStage(t, heroWith("")+block("press", -100, -120, 200, 100, "Mover.vy(120)")+block("floor", -500, 5, 1000, 1, ""), "collider.crushed")
	s.ticks(20).wantAt("hero", 0, 0)
	s.want("vars.heard.includes('hero.crushed')", "true")
}

func TestATileMapTellsOfEachSide(t *testing.T) {
	s := onStage(t, at("hero", 8, 27, runner)+tiles(0, 0, "...#", "...#", "####"), "collider.enter", "collider.exit")
	s.key("Right", true).ticks(30).key("Right", false).key("Left", true).ticks(3)
	s.want(`vars.heard.match(/hero\.\w+\(\w+/g).join()`, `"hero.enter(bottom,hero.enter(right,hero.exit(right"`)
}

func TestACheckpointBringsBackTheFallenAndTheDead(t *testing.T) {
	s := onStage(t, at("hero", 0, 0, runner+"Health")+block("floor", -50, 5, 200, 10, "")+at("flag", 100, 3, "Collider { width = 4 height = 4 } Checkpoint")+
		at("bug", 100, 0, small+"Platformer.keys(false)"), "checkpoint.reached", "checkpoint.respawned")
	s.key("Left", true).ticks(25).key("Left", false).ticks(90).wantAt("hero", 0, 0)
	s.wantCheck("flag", "checkpoint.isCurrent", "", false)
	s.key("Right", true).ticks(55).key("Right", false).ticks(90).wantAt("hero", 100, 0)
	s.key("Left", true).ticks(10).key("Left", false).do("hero", "health.kill", "").ticks(2).wantAt("hero", 100, 0)
	s.wantHP("hero", 30)
	s.want(`vars.heard.replace(/\d+ /g, '')`, `"flag.reached>hero, flag.respawned>hero, flag.respawned>hero"`)
}

func TestAFollowedThingAndTheWorldBothHoldSteadyInView(t *testing.T) {
	for _, camera := range []string{"smoothing = 0.25", "smoothing = 0.1 zoom = 1.5", "offset = [10.3, 0]", "smoothing = 0.5 zoom = 3"} {
		for _, width := range []float64{8, 7} {
			s := onStage(t, at("hero", 0, 0, fmt.Sprintf("Shape { width = %g } Mover.vx(101) Camera { %s }", width, camera)))
			places, scroll := map[float64]bool{}, math.Inf(1)
			for tick := range 600 {
				view, hero := s.ticks(1).World().View(), s.thing("hero")
				if view.X > scroll {
					t.Fatalf("%s: the view steps back at tick %d", camera, tick)
				}
				if scroll = view.X; tick > 500 {
					places[math.Floor(view.Mul(hero.Transform()).Bounds(hero.Bounds()).Min.X+0.5)] = true
				}
			}
			if len(places) != 1 {
				t.Errorf("%s: a Thing %g wide is drawn at %v", camera, width, places)
			}
		}
	}
}

func TestAHeroThatIsPutDownInTheGroundComesUp(t *testing.T) {
	ground := strings.Repeat("#", 9)
	s := onStage(t, at("hero", 72, 12, "Collider { width = 24 height = 32 } Platformer")+tiles(0, 0, ground, ground, ground, ground))
	s.ticks(2).wantAt("hero", 72, -16)
	s.do("hero", "thing.moveTo", "x: 40, y: 25").ticks(2).wantAt("hero", 40, -16)
}

func TestALiftTakesUpACrateAndTheHeroOnIt(t *testing.T) {
	s := onStage(t, at("hero", 0, -20, runner)+at("crate", 0, -5, "Collider { width = 20 height = 20 } Body")+
		block("lift", -30, 5, 60, 10, "Patrol { points = [[0, 10], [0, -90]] mode = once }"), "collider.crushed", "platformer.landed").ticks(120)
	s.wantAt("lift", 0, -90)
	s.wantNear("the hero's y", s.thing("hero").Y, -120, 1)
	s.wantHeard("")
}
