package builtin_test

import (
	"fmt"
	"testing"

	"diorama/runtime/collide"
	"diorama/runtime/space"
)

func TestARayGivesWhatItHitWhereAndAtWhatAngle(t *testing.T) {
	s := onStage(t, at("eye", 0, 0, small+at("hat", 8, 0, small))+at("coin", 50, 0, small)+at("imp", 80, 0, `tags = ["foe"] `+small)+
		at("ramp", 200, 0, "Collider { solid = true kind = polygon points = [[-20, 20], [20, -20], [20, 20]] }")+
		at("ledge", 0, -40, "Collider.oneWay(true)")+tiles(-16, 1600, "##"))
	for params, want := range map[string]string{
		"":                          `["coin",45,0,45,180]`,
		"with: '.foe'":              `["imp",75,0,75,180]`,
		"onlySolids: true":          `["ramp",200,0,200,-135]`,
		"angle: 90, distance: 5000": `["tiles",0,1600,1600,-90]`,
		"angle: -90, distance: 100": `[null,0,-100,100,0]`,
	} {
		s.want("const r = find('#eye').run('thing', 'castRay', {"+params+"}); [r.hit ? r.thing.name : r.thing, ...[r.x, r.y, r.distance, r.angle].map(Math.round)]", want)
	}
}

func TestSightEndsAtSolidsAndAtTheEdgeOfTheView(t *testing.T) {
	s := onStage(t, at("guard", 0, 0, `Collider.with("#hidden")`)+at("seen", 100, 0, "Collider.solid(true)")+at("behind", -100, 0, "")+
		at("hidden", 0, 200, "")+tiles(-16, 100, "##")+at("bush", 50, 0, "Collider")+at("ledge", -50, 0, "Collider.oneWay(true)"))
	for params, want := range map[string]bool{"'#seen'": true, "'#behind'": true, "'#hidden'": false, "'#nobody'": false,
		"'#seen', distance: 99": false, "'#seen', view: 90": true, "'#behind', view: 300": false} {
		s.wantCheck("guard", "thing.canSee", "other: "+params, want)
	}
}

func TestAPathfinderTakesAGapIfAndOnlyIfItFits(t *testing.T) {
	walls := map[string]func(gap float64) string{
		"a door": func(gap float64) string {
			return block("wall", 224, -40, 32, 183, "") + block("wall", 224, 143+gap, 32, 500, "")
		},
		"a long way round": func(gap float64) string {
			return block("wall", 200, -40, 130, 183, "") + block("wall", 200, 143+gap, 130, 360-gap, "") + block("wall", 200, 600, 130, 10, "")
		},
		"a slanted passage": func(gap float64) string {
			const bank = "Collider { kind = polygon solid = true points = [[0, 0], [90, 30], [90, %g], [0, %[1]g]] }"
			return at("wall", 200, 140, fmt.Sprintf(bank, -200.0)) + at("wall", 200, 140+gap*4/3, fmt.Sprintf(bank, 500.0))
		},
	}
	for name, wall := range walls {
		for _, size := range []float64{12, 24, 40} {
			for _, spare := range []float64{-1, 0.5} {
				s := onStage(t, at("bot", 80, 176, fmt.Sprintf("Collider { width = %g height = %[1]g } Pathfinder.speed(600)", size))+wall(size+spare))
				bot := s.do("bot", "pathfinder.goTo", "x: 400, y: 176").thing("bot")
				for range 55 {
					walker := space.SolidsOf(s.ticks(1).World()).Walker(bot, space.Of(bot), 0)
					if walker.Depth() > 10*collide.Slack {
						t.Fatalf("%s: it is in a wall at %v", name, bot.Position())
					}
				}
				if arrived := bot.X == 400 && bot.Y == 176; arrived != (spare > 0) {
					t.Errorf("%s with %g to spare: one of %g ends at %v", name, spare, size, bot.Position())
				}
			}
		}
	}
}
