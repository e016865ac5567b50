package builtin_test

import (
	"math"
	"strings"
	"testing"

	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func TestAMoverFliesSpinsAndBounces(t *testing.T) {
	s := onStage(t, at("a", 930, 10, "Mover { vx = 60 vy = -60 spin = 90 edges = bounce }")+at("b", 0, 0, "Mover"))
	s.do("b", "mover.launch", "angle: 90, speed: 30").ticks(60).wantAt("a", 930, 50)
	s.wantAt("b", 0, 30)
	s.want("find('#a').rotation", "90")
}

func BenchmarkGoalMovers10000(b *testing.B) {
	w := onStage(b, strings.Repeat(at("m", 100, 100, "Mover { vx = 50 vy = 20 edges = bounce }"), 10_000)).World()
	b.ReportAllocs()
	for b.Loop() {
		w.Tick()
	}
}

func TestTopDownIsNoFasterDiagonallyAndSlidesAlongTiles(t *testing.T) {
	s := onStage(t, at("free", 0, 500, small+"TopDown")+at("hero", 8, 27, small+"TopDown")+tiles(0, 32, strings.Repeat("#", 20)))
	s.key("Right", true).key("S", true).ticks(60)
	s.wantAt("free", 200/math.Sqrt2, 500+200/math.Sqrt2)
	s.wantAt("hero", 8+200/math.Sqrt2, 27)
}

func TestAMovingSolidPushesAWalker(t *testing.T) {
	onStage(t, block("ram", -20, -20, 10, 40, "Mover.vx(60)")+at("hero", 0, 0, small+"TopDown")).ticks(60).wantAt("hero", 55, 0)
}

const runner = small + "Platformer "

func peak(s stage, ticks int) (top float64) {
	for range ticks {
		top = min(top, s.ticks(1).thing("hero").Y)
	}
	return -top
}

func TestAHeldJumpReachesItsHeightAndATapLess(t *testing.T) {
	s := onStage(t, at("hero", 0, 0, runner)+block("floor", -50, 5, 100, 10, ""), "platformer.jumped", "platformer.landed")
	s.wantNear("a held jump", peak(s.key("Space", true), 60), 96, 1e-6)
	s.wantHeard("1 hero.jumped, 46 hero.landed>floor")
	s.key("Space", false).ticks(1).key("Space", true).ticks(2).key("Space", false)
	s.wantNear("a tap", peak(s, 60), 35, 15)
	s.wantNear("the jump action", peak(s.do("hero", "platformer.jump", ""), 60), 96, 1e-6)
	s.wantNear("a bounce", peak(s.do("hero", "platformer.bounce", "height: 40"), 60), 40, 1e-6)
}

func TestStartingFlushWithTheFloorIsNoFall(t *testing.T) {
	s := onStage(t, at("hero", 8, 27, runner)+tiles(0, 32, strings.Repeat("#", 40)), "platformer.landed")
	s.key("Right", true)
	for tick := range 120 {
		s.wantCheck("hero", "platformer.isOnFloor", "", true)
		s.wantAt("hero", 8+float64(tick)*200/60, 27)
		s.ticks(1)
	}
	s.wantHeard("")
}

func TestAWallOfTilesHasNoSeamToCatchOn(t *testing.T) {
	s := onStage(t, at("hero", 11, 0, runner)+tiles(16, 0, "#", "#", "#", "#", "#", "#")+block("floor", -50, 96, 200, 10, ""), "platformer.landed")
	s.key("Right", true).ticks(40).wantHeard("22 hero.landed>floor")
	s.wantNear("a jump along the wall", 91+peak(s.key("Space", true).key("Right", false), 40), 96, 1e-6)
}

func TestRidingAPlatformIsExactInAnyOrder(t *testing.T) {
	for _, kind := range []string{"solid = true", "oneWay = true"} {
		for _, speed := range []string{"vx = 30 vy = -300", "vx = -90 vy = 400"} {
			hero, lift := at("hero", 0, 0, runner), at("lift", 0, 7, "Mover { "+speed+" } Collider { width = 60 height = 4 "+kind+" }")
			for _, text := range []string{hero + lift, lift + hero} {
				s := onStage(t, text, "platformer.landed")
				for range 30 {
					under := s.ticks(1).thing("lift")
					s.wantAt("hero", under.X, under.Y-7)
				}
				s.wantHeard("")
				from := s.thing("hero").Y
				s.do("lift", "mover.setVelocity", "vx: 0, vy: 0").do("hero", "platformer.jump", "").ticks(23)
				s.wantNear("a jump off it", from-s.thing("hero").Y, 96, 1e-6)
			}
		}
	}
}

func TestFallingOntoARisingLedgeLands(t *testing.T) {
	for height := 20.0; height < 40; height++ {
		s := onStage(t, at("hero", 0, -height, runner)+at("lift", 0, 0, "Mover.vy(-240) Collider { width = 60 height = 2 oneWay = true }"))
		s.ticks(30).wantAt("hero", 0, -126)
	}
}

func TestAJumpThatPeaksAtALedgeNeitherSticksNorGetsABoost(t *testing.T) {
	for height, rest := range map[float64]float64{90: -90, 95.9: -95.9, 96: -96, 96.1: 0, 100: 0} {
		s := onStage(t, at("hero", 0, 0, runner)+block("floor", -50, 5, 100, 10, "")+at("ledge", 0, 10-height, "Collider { width = 60 height = 10 oneWay = true }"))
		s.wantNear("the peak", peak(s.key("Space", true), 70), 96, 1e-6)
		s.wantAt("hero", 0, rest)
	}
}

func TestCoyoteTimeTheJumpBufferAndAirJumps(t *testing.T) {
	const edge = 2 // ticks until it has run off
	for wait, want := range map[int]string{edge + 4: "7 hero.jumped", edge + 10: ""} {
		s := onStage(t, at("hero", 0, 0, runner)+block("floor", -50, 5, 50, 10, ""), "platformer.jumped")
		s.key("Right", true).ticks(wait).key("Space", true).ticks(20).wantHeard(want)
	}
	for wait, want := range map[int]string{14: "18 hero.jumped", 5: ""} {
		s := onStage(t, at("hero", 0, -50, runner)+block("floor", -50, 5, 100, 10, ""), "platformer.jumped")
		s.ticks(wait).key("Space", true).ticks(20).wantHeard(want)
	}
	s := onStage(t, at("hero", 0, 0, small+"Platformer.airJumps(1)")+block("floor", -50, 5, 100, 10, ""), "platformer.jumped")
	for range 3 {
		s.do("hero", "platformer.jump", "").ticks(10)
	}
	s.wantHeard("1 hero.jumped, 11 hero.jumped")
}

func TestAPlatformerWalksUpAndDownASlopeWithoutLeavingIt(t *testing.T) {
	s := onStage(t, at("hero", 0, -20, runner)+at("slope", 0, 0, "rotation = -30 Collider { solid = true width = 900 height = 10 }"), "platformer.landed").ticks(30)
	s.js("vars.heard = ''")
	from := s.thing("hero").Position()
	s.key("Right", true).ticks(30).wantAt("hero", from.X+100, from.Y-100/math.Sqrt(3))
	s.key("Right", false).key("Left", true).ticks(30).wantAt("hero", from.X, from.Y)
	s.wantHeard("")
}

func TestFollowStopsShortAndAtSolids(t *testing.T) {
	s := onStage(t, at("goal", 100, 0, "")+at("dog", 0, 0, `Follow { target = "#goal" speed = 60 stopAt = 40 }`)+
		at("cat", 200, 0, small+`Follow.target("#goal")`)+block("wall", 140, -50, 10, 100, ""), "follow.arrived").ticks(100)
	s.wantAt("dog", 60, 0)
	s.wantAt("cat", 155, 0)
	s.wantHeard("60 dog.arrived>goal")
}

func TestPatrolModes(t *testing.T) {
	for mode, want := range map[string]string{"once": "012", "loop": "012012", "pingPong": "0121012"} {
		s := onStage(t, at("guard", 10, 10, "Patrol { points = [[10, 10], [40, 10], [40, 50]] speed = 60 mode = "+mode+" }"), "patrol.arrived")
		s.ticks(215).want(`vars.heard.match(/\(\d/g).map(m => m[1]).join('')`, `"`+want+`"`)
	}
}

func TestPatrolHandlesMoveItsPoints(t *testing.T) {
	s := onStage(t, at("guard", 100, 100, "Patrol { points = [[0, 0], [30, 0]] relative = true }"))
	i := s.thing("guard").Component("patrol")
	handle := i.Definition().Handles(i)[1]
	if moved := handle.Move(geom.Vec{X: 150, Y: 90}); handle.At.X != 130 || !moved.Item(1).Equal(value.Vec(geom.Vec{X: 50, Y: -10})) {
		t.Errorf("the handle at %v gives %s", handle.At, moved)
	}
}

func TestAnEmptyPatrolIsDraggedOutFromWhereItStands(t *testing.T) {
	i := onStage(t, at("guard", 100, 100, "Patrol")).thing("guard").Component("patrol")
	if got := i.Definition().Handles(i)[0].Move(geom.Vec{X: 150, Y: 90}).JSON(); got != `[{"x":100,"y":100},{"x":150,"y":90}]` {
		t.Errorf("the points are %s", got)
	}
}

func TestAPatrolStopsAtAWallButNotAtAPointJustInTheFloor(t *testing.T) {
	s := onStage(t, block("floor", -50, 5, 300, 10, "")+at("guard", 0, 0, small+"Patrol.points([[40, 3], [0, 2]])")+
		block("wall", 30, -150, 10, 100, "")+at("stuck", 0, -100, small+"Patrol.points([[80, -100], [0, -100]])"), "patrol.arrived")
	s.ticks(60).want(`vars.heard.replace(/\d+ /g, '')`, `"guard.arrived(0), guard.arrived(1)"`)
	s.wantAt("stuck", 25, -100)
}

func TestAPathfinderGoesRoundSolids(t *testing.T) {
	for _, more := range []string{"Pathfinder", small + "Pathfinder.diagonal(true)"} {
		s := onStage(t, at("bot", 20, 20, more)+block("wall", 95, 0, 2, 200, "")+tiles(128, 160, "####"), "pathfinder.arrived", "pathfinder.blocked")
		s.do("bot", "pathfinder.goTo", "x: 150, y: 25").wantCheck("bot", "pathfinder.isMoving", "", true)
		for range 600 {
			if p := s.ticks(1).thing("bot").Position(); math.Abs(p.X-96) < 5 && p.Y < 200 || geom.Centered(geom.Vec{X: 160, Y: 168}, 64, 16).Contains(p) {
				t.Fatalf("it walked through a wall at %v", p)
			}
		}
		s.wantAt("bot", 150, 25)
		s.want("vars.heard.replace(/\\d+ /g, '')", `"bot.arrived"`)
	}
}

func TestAnUnreachableGoalEndsInBlocked(t *testing.T) {
	for _, goal := range []string{"x: 500, y: 100", "x: 110, y: 100", "x: 1e300, y: 5"} {
		s := onStage(t, at("bot", 20, 20, "Pathfinder")+block("wall", 100, 0, 20, 540, ""), "pathfinder.arrived", "pathfinder.blocked")
		s.do("bot", "pathfinder.goTo", goal).ticks(5).wantHeard("1 bot.blocked")
		s.wantAt("bot", 20, 20)
	}
}

func TestADoorThatClosesBlocksAPathfinder(t *testing.T) {
	s := onStage(t, at("bot", 16, 16, "Pathfinder")+at("door", 200, 270, "Collider { width = 20 height = 540 }"), "pathfinder.blocked")
	s.do("bot", "pathfinder.goTo", "x: 400, y: 16").ticks(10).js("find('#door').get('collider').solid = true")
	s.ticks(300).want("[find('#bot').x < 190, vars.heard.endsWith('bot.blocked')]", "[true,true]")
}

func TestAGridMoverKeepsToItsRangeAndGoesRoundTheLiving(t *testing.T) {
	s := onStage(t, at("unit", 16, 16, "GridMover")+at("foe", 48, 16, "GridMover Health")+block("rock", 0, 64, 32, 32, "")+at("far", 400, 48, ""), "gridMover.arrived")
	for place, want := range map[string]bool{"x: 48, y: 16": false, "x: 80, y: 16": false, "x: 80, y: 48": true, "x: 16, y: 80": false, "x: -16, y: 16": false} {
		s.wantCheck("unit", "gridMover.canReach", place, want)
	}
	s.wantCheck("unit", "gridMover.isAdjacent", "other: '#foe'", true)
	s.do("unit", "gridMover.approach", "other: '#foe'").ticks(2).wantHeard("1 unit.arrived")
	s.do("foe", "health.kill", "").wantCheck("unit", "gridMover.canReach", "x: 80, y: 16", true)
	s.do("unit", "gridMover.goTo", "x: 500, y: 20").ticks(60).wantAt("unit", 112, 16)
	for range 4 {
		s.do("unit", "gridMover.approach", "other: '#far'").ticks(60)
	}
	s.wantCheck("unit", "gridMover.isAdjacent", "other: '#far'", true)
}

func TestDraggingKeepsTheGripAndSnaps(t *testing.T) {
	s := onStage(t, at("card", 100, 100, "Shape Draggable.grid(20)"), "draggable.dragged", "draggable.dropped")
	s.Input(world.Input{At: geom.Vec{X: 110, Y: 100}})
	s.key("MouseLeft", true).ticks(1).Input(world.Input{At: geom.Vec{X: 215, Y: 143}})
	s.ticks(2).key("MouseLeft", false).ticks(1).Input(world.Input{})
	s.ticks(1).wantHeard("2 card.dragged(200 140), 4 card.dropped(200 140)")
}

func TestAPlatformerPlaysItsSpritesClipsAndLeavesOthersAlone(t *testing.T) {
	s := onStage(t, at("hero", 0, 0, runner+"Sprite")+block("floor", -500, 5, 1000, 10, ""))
	s.js(`find('#hero').components.update('sprite', {image: 'hero.png', frameWidth: 32,
		clips: ['idle', 'walk', 'jump', 'wave'].map(name => ({name, frames: '0-1', loop: name != 'wave'}))})`)
	const shown = "[find('#hero').get('sprite').clip, find('#hero').get('sprite').flipX]"
	s.ticks(1).want(shown, `["idle",false]`)
	s.key("Left", true).ticks(1).want(shown, `["walk",true]`)
	s.do("hero", "sprite.play", "clip: 'wave'").ticks(5).want(shown, `["wave",true]`)
	s.key("Space", true).ticks(30).want(shown, `["jump",true]`)
}
