package builtin_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const small = "Collider { width = 10 height = 10 } "

func TestBothPartiesHearEnterAndExitOnce(t *testing.T) {
	s := onStage(t, at("a", 0, 0, small+"Mover.vx(60)")+at("b", 20.5, 0, small+"visible = false"), "collider.enter", "collider.exit")
	s.ticks(20).wantCheck("a", "collider.isTouching", "other: '#b'", true)
	s.ticks(20).wantHeard("11 a.enter(right)>b, 11 b.enter(left)>a, 31 a.exit(right)>b, 31 b.exit(left)>a")
	s.wantCheck("a", "collider.isTouching", "other: '#b'", false)
}

func TestAFastShotHitsAThinWallFromEveryOffset(t *testing.T) {
	for _, kind := range []string{"box", "circle"} {
		var text strings.Builder
		for offset := range 100 {
			y := float64(offset * 20)
			text.WriteString(at("shot", float64(offset), y, "Mover.vx(6000) Collider { width = 4 height = 4 kind = "+kind+" } ContactDamage.destroySelf(true)"))
			text.WriteString(block("wall", 150, y-5, 2, 10, "Health"))
		}
		s := onStage(t, text.String()).ticks(3)
		s.want("[findAll('#shot').length, findAll('#wall').filter(w => w.get('health').hp == 29).length]", "[0,100]")
	}
}

func TestImpactsComeInTheOrderOfTheirTime(t *testing.T) {
	s := onStage(t, at("far", 80, 0, small)+at("near", 40, 0, small)+at("shot", 0, 0, small+"Mover.vx(6000)"), "collider.enter")
	s.ticks(1).wantHeard("1 near.enter(left)>shot, 1 shot.enter(right)>near, 1 far.enter(left)>shot, 1 shot.enter(right)>far")
}

func TestJumpsAreNotSwept(t *testing.T) {
	s := onStage(t, at("rig", 0, 0, at("a", 0, 0, small))+at("b", 100, 0, small)+
		at("wrapper", 959, 100, small+"Mover { vx = 120 edges = wrap }")+at("c", 500, 100, small), "collider.enter")
	s.ticks(2).do("rig", "thing.moveTo", "x: 200, y: 0").ticks(1).wantHeard("")
	s.wantAt("wrapper", 5, 100)
	s.do("rig", "thing.moveBy", "x: -200, y: 0").ticks(1).wantHeard("4 a.enter(left)>b, 4 b.enter(right)>a")
}

func TestFlushThingsTouchOnlyIfOneIsSolid(t *testing.T) {
	s := onStage(t, at("a", 0, 0, "Shape Collider")+at("b", 32, 0, "Shape Collider")+block("floor", -8, 16, 16, 10, ""), "collider.enter")
	s.ticks(2).wantHeard("1 a.enter(bottom)>floor, 1 floor.enter(top)>a")
}

func TestWithLimitsWhatAColliderMeets(t *testing.T) {
	s := onStage(t, at("picky", 0, 0, `Collider.with(".food")`)+at("stone", -30, 0, "Collider")+at("cake", 30, 0, `tags = ["food"] Collider`), "collider.enter")
	s.ticks(1).wantHeard("1 picky.enter(right)>cake, 1 cake.enter(left)>picky")
}

func TestATurnedBoxCollidesAsItLies(t *testing.T) {
	s := onStage(t, at("bar", 0, 0, "rotation = 45 Collider { width = 200 height = 4 }")+at("on", 50, 50, small)+at("off", 50, -50, small), "collider.enter")
	s.ticks(1).wantCheck("bar", "collider.isTouching", "other: '#on'", true)
	s.wantCheck("bar", "collider.isTouching", "other: '#off'", false)
}

func TestTheSurvivorHearsExit(t *testing.T) {
	s := onStage(t, at("plate", 0, 0, small)+at("crate", 0, 0, small), "collider.exit")
	s.ticks(1).do("crate", "thing.destroy", "").ticks(2).want("vars.heard.startsWith('2 plate.exit')", "true")
}

func TestContactDamageRepeatsAndSparesAllies(t *testing.T) {
	s := onStage(t, at("spikes", 0, 0, `Team.name("bad") ContactDamage.amount(2)`)+
		at("hero", 0, 0, "Collider Health Team")+at("imp", 0, 0, `Collider Health Team.name("bad")`)+at("crate", 0, 0, "Collider Health"))
	s.ticks(30).wantHP("hero", 28)
	s.ticks(1).wantHP("hero", 26)
	s.wantHP("imp", 30)
	s.wantHP("crate", 26)
}

func TestOnlyTheSidesNamedHurt(t *testing.T) {
	s := onStage(t, at("bug", 0, 0, `ContactDamage.sides(["left", "right"])`)+
		at("stomper", 0, -40, small+"Health Mover.vy(600)")+at("walker", -40, 0, small+"Health Mover.vx(600)")).ticks(5)
	s.wantHP("stomper", 30)
	s.wantHP("walker", 29)
}

func TestAShotThatOverlapsTwoEnemiesHitsOne(t *testing.T) {
	s := onStage(t, at("a", 0, 0, "Collider Health")+at("shot", 0, 0, "ContactDamage.destroySelf(true)")+at("b", 0, 0, "Collider Health"), "collider.exit").ticks(3)
	s.wantHP("a", 29)
	s.wantHP("b", 30)
	s.want("vars.heard.includes('b.exit')", "false")
}

func TestShotsEndAtSolidTilesAndPassLedges(t *testing.T) {
	const shot = "Collider { width = 4 height = 4 } ContactDamage.destroySelf(true) Mover.vx(6000)"
	s := onStage(t, tiles(160, 0, "#", ".", "^")+at("stopped", 0, 8, shot)+at("passed", 0, 40, shot)).ticks(5)
	s.want("findAll('Mover').map(t => t.name)", `["passed"]`)
}

func TestAPickupGoesToOneCollector(t *testing.T) {
	s := onStage(t, at("rock", 0, 0, "Collider")+at("a", 0, 0, "Collider Inventory")+at("b", 0, 0, "Collider Inventory")+
		at("coins", 0, 0, `Pickup { item = "coin" count = 3 }`), "pickup.collected", "inventory.changed")
	s.ticks(2).wantHeard("1 a.changed(coin 3), 1 coins.collected(coin 3)>a")
	s.wantCheck("a", "inventory.has", "item: 'coin', count: 3", true)
	s.do("a", "inventory.remove", "item: 'coin', count: 5").want("find('#a').get('inventory').items", "[]")
}

// crowd is a scene of moving circles that count whom they meet.
func crowd(count int) string {
	random, objects := rand.New(rand.NewPCG(1, 1)), make([]string, count)
	for i := range objects {
		objects[i] = fmt.Sprintf(`{"x": %d, "y": %d, "components": [{"type": "mover", "fields": {"vx": %d, "vy": %d, "edges": "bounce"}},
			{"type": "collider", "fields": {"kind": "circle", "width": 8, "height": 8}}, {"type": "tally"}]}`,
			random.IntN(1280), random.IntN(720), random.IntN(240)-120, random.IntN(240)-120)
	}
	return `{"settings": {"width": 1280, "height": 720}, "projectComponents": [{"id": "tally", "fields": {"met": {"type": "integer"}},
		"handlers": {"collider.enter": {"body": "self.met += 1"}}}], "objects": [` + strings.Join(objects, ",") + "]}"
}

func TestASteadyTickOfCollisionAllocatesNothing(t *testing.T) {
	w := onStage(t, strings.ReplaceAll(crowd(500), `"tally"}`, `"team"}`)).ticks(120).World()
	if allocations := testing.AllocsPerRun(100, func() { w.Tick() }); allocations > 0 {
		t.Errorf("a tick allocates %g times", allocations)
	}
}

func BenchmarkGoalCollide2000(b *testing.B) {
	w := onStage(b, crowd(2000)).World()
	b.ReportAllocs()
	for b.Loop() {
		w.Tick()
	}
}

func TestAPolygonAtRestNoticesTilesWhenItIsFlippedWithinItsBox(t *testing.T) {
	s := onStage(t, tiles(0, 0, "#")+at("wedge", 40, 40, "Collider { kind = polygon points = [[30, -30], [30, 30], [-30, 30]] }")).ticks(3)
	s.wantCheck("wedge", "collider.isTouching", `other: "#tiles"`, false)
	s.js(`find("#wedge").scaleX = find("#wedge").scaleY = -1`)
	s.ticks(2).wantCheck("wedge", "collider.isTouching", `other: "#tiles"`, true)
}
