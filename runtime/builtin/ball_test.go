package builtin_test

import (
	"strings"
	"testing"
)

const ball = "Collider { kind = circle width = 10 } "

func TestABallBouncesOffASolidAndBothHearOfIt(t *testing.T) {
	s := onStage(t, at("ball", 100, 100, ball+"Mover { vx = 6000 solids = bounce }")+at("ghost", 100, 140, ball+"Mover { vx = 6000 }")+
		block("brick", 250, 50, 2, 60, "")+block("wall", 250, 120, 2, 60, ""), "mover.bounced", "collider.enter")
	s.ticks(3).wantAt("ball", 145, 100)
	s.wantAt("ghost", 400, 140)
	s.wantHeard("2 ball.bounced(right)>brick, 2 ghost.enter(right)>wall, 2 wall.enter(left)>ghost, 2 ball.enter(right)>brick, 2 brick.enter(left)>ball")
}

func TestABallTouchesASolidThatMovesAwayLaterInTheTick(t *testing.T) {
	s := onStage(t, at("ball", 100, 100, ball+"Mover { vx = 600 solids = bounce }")+block("brick", 110, 50, 10, 100, "Mover { vx = 60 }"), "collider.enter")
	s.ticks(3).wantHeard("1 ball.enter(right)>brick, 1 brick.enter(left)>ball")
	s.want("find('#ball').get('mover').vx", "-600")
}

func TestABallStaysInARoomOfTilesAndKeepsItsSpeed(t *testing.T) {
	for _, body := range []string{ball, small, "Shape { width = 8 height = 8 } "} {
		s := onStage(t, at("ball", 40, 30, body+"Mover { vx = 900 vy = -1200 solids = bounce }")+tiles(0, 0, "######", "#....#", "#....#", "#....#", "######"))
		for range 300 {
			if p := s.ticks(1).thing("ball").Position(); p.X < 16 || p.X > 80 || p.Y < 16 || p.Y > 64 {
				t.Fatalf("%s left the room at %v", body, p)
			}
		}
		s.want("const m = find('#ball').get('mover'); [m.vx, m.vy].map(v => Math.round(Math.abs(v)))", "[900,1200]")
	}
}

func TestABallUnderGravityRollsAlongAFloorInSilence(t *testing.T) {
	s := onStage(t, at("ball", 20, 27, ball+"Mover { vx = 60 gravity = 900 solids = bounce }")+tiles(0, 32, strings.Repeat("#", 20)), "mover.bounced")
	end := s.ticks(60).thing("ball").Position()
	s.wantNear("x", end.X, 80, 0.01)
	s.wantNear("y", end.Y, 27, 0.01)
	s.wantHeard("")
}

func TestABounceAtAnEdgeNamesItsSide(t *testing.T) {
	s := onStage(t, at("a", 100, 539, "Mover { vy = 120 edges = bounce }")+at("b", 1, 1, "Mover { vx = -120 vy = -120 edges = bounce solids = bounce }"), "mover.bounced")
	s.ticks(2).wantHeard("1 a.bounced(bottom), 1 b.bounced(left), 1 b.bounced(top)")
}

func TestAPaddleKeepsToItsAxisAndTheScene(t *testing.T) {
	s := onStage(t, at("bat", 900, 300, "Collider { width = 80 height = 10 } TopDown { axis = horizontal stayInScene = true }")+
		at("lift", 100, 300, small+"TopDown { axis = vertical }"))
	s.key("Right", true).key("Down", true).ticks(120).wantAt("bat", 920, 300)
	s.wantAt("lift", 100, 700)
}
