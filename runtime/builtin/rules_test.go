package builtin_test

import (
	"runtime"
	"strings"
	"testing"

	"diorama/runtime/world"
)

func TestTimersFireOnTheirTick(t *testing.T) {
	s := onStage(t, at("often", 0, 0, "Timer.seconds(0.5)")+at("once", 0, 0, "Timer { seconds = 0.25 repeat = false }"), "timer.fired")
	s.ticks(70).wantHeard("15 once.fired, 30 often.fired, 60 often.fired")
	s.do("often", "timer.stop", "").do("once", "timer.start", "").ticks(60).wantHeard("85 once.fired")
	s.wantCheck("once", "timer.isRunning", "", false)
}

func TestLifetimeEndsOnTimeOrOutside(t *testing.T) {
	s := onStage(t, at("old", 0, 0, "Lifetime")+at("stray", 950, 9, "Shape Mover.vx(600) Lifetime.destroyOutside(true)"), "lifetime.expired", "thing.destroyed")
	s.ticks(70).wantHeard("3 stray.expired, 3 stray.destroyed, 60 old.expired, 60 old.destroyed")
}

func TestTenThingsDestroyThemselvesInOneTick(t *testing.T) {
	s := onStage(t, strings.Repeat(at("mote", 0, 0, "Lifetime.seconds(0)"), 10), "lifetime.expired")
	s.ticks(1).want("[vars.heard.split(',').length, findAll('*').length]", "[10,0]")
}

func TestAStateMachineLeavesThenEnters(t *testing.T) {
	s := onStage(t, at("door", 0, 0, `StateMachine.states(["shut", "open"])`), "stateMachine.entered", "stateMachine.left")
	s.wantCheck("door", "stateMachine.isIn", "state: 'shut'", true)
	s.do("door", "stateMachine.go", "state: 'Open'").do("door", "stateMachine.go", "state: 'open'").wantHeard("1 door.left(shut), 1 door.entered(open)")
	if _, err := s.Eval("find('#door').run('stateMachine', 'go', {state: 'opne'})"); err == nil || !strings.Contains(err.Error(), `no state "opne"`) {
		t.Errorf("a misspelt state gives %v", err)
	}
}

func TestTeams(t *testing.T) {
	s := onStage(t, at("a", 0, 0, "Team")+at("b", 0, 0, `Team.name("orcs") Health`)+at("rock", 0, 0, ""))
	s.wantCheck("a", "team.isEnemy", "other: '#b'", true)
	s.wantCheck("a", "team.isEnemy", "other: '#rock'", false)
	s.wantCheck("a", "team.enemiesRemain", "", true)
	s.do("b", "health.kill", "").wantCheck("a", "team.enemiesRemain", "", false)
	s.do("b", "team.join", "name: 'player'").wantCheck("a", "team.isAlly", "other: '#b'", true)
}

// armed is a scene with the blueprint "shot", and a Thing "gun" that has some components.
func armed(components string) string {
	return `{"blueprints": [{"id": "shot", "object": {"name": "shot", "components": [{"type": "mover"}, {"type": "collider", "fields": {"with": "#gun"}},
		{"type": "contactDamage"}]}}], "objects": [{"name": "gun", "x": 100, "y": 100, "components": [` + components + `]}]}`
}

func TestASpawnerKeepsToItsLimitAndTotal(t *testing.T) {
	s := onStage(t, armed(`{"type": "spawner", "fields": {"blueprint": "shot", "every": 0.1, "limit": 2, "total": 3, "radius": 30}}`), "spawner.spawned", "spawner.cleared")
	s.ticks(30).wantHeard("6 gun.spawned>shot, 12 gun.spawned>shot")
	s.want("findAll('#shot').every(t => distance(t, find('#gun')) <= 30 && t.x != 100)", "true")
	for _, want := range []string{"31 gun.spawned>shot", "61 gun.cleared", ""} {
		s.js("findAll('#shot').forEach(t => t.run('thing', 'destroy'))")
		s.ticks(30).wantHeard(want)
	}
}

func TestAShooterFansOutCoolsDownAndNeverHitsItself(t *testing.T) {
	s := onStage(t, armed(`{"type": "health"}, {"type": "collider"}, {"type": "shooter", "fields": {"blueprint": "shot", "speed": 60, "count": 3, "spread": 180}}`))
	s.do("gun", "shooter.fireToward", "x: 100, y: 200").ticks(14).do("gun", "shooter.fire", "").wantCheck("gun", "shooter.isReady", "", false)
	s.ticks(1).want("findAll('#shot').map(t => [t.x, t.y, t.rotation])", "[[115,100,0],[100,115,90],[85,100,180]]")
	s.wantCheck("gun", "shooter.isReady", "", true)
	s.wantHP("gun", 30)
	s.js("find('#gun').components.attach('team', {name: 'red'})")
	s.do("gun", "shooter.fire", "").want("findAll('Team#shot').map(t => t.get('team').name)", `["red","red","red"]`)
}

// gunfire fires a hundred shots of three components in each tick, and each lasts one.
const gunfire = `{"blueprints": [{"id": "shot", "object": {"name": "shot", "components": [{"type": "shape"}, {"type": "mover"}, {"type": "lifetime", "fields": {"seconds": 0}}]}}],
	"objects": [{"components": [{"type": "shooter", "fields": {"blueprint": "shot", "count": 100, "cooldown": 0}}], "flow": {
	"nodes": [{"id": "tick", "kind": "event", "event": "game.tick"}, {"id": "fire", "kind": "componentAction", "component": "shooter", "action": "fire"}],
	"wires": [{"from": "tick", "to": "fire"}]}}]}`

func TestMemoryStaysFlatOverAHundredThousandShots(t *testing.T) {
	w := onStage(t, gunfire).World()
	heapAfter := func(ticks int) int {
		for range ticks {
			w.Tick()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if before, after := heapAfter(10), heapAfter(1000); after-before > 1<<20 || w.Count() != 101 {
		t.Errorf("the heap grew from %d to %d bytes, with %d Things", before, after, w.Count())
	}
}

func BenchmarkGoalSpawnAndDestroyAShot(b *testing.B) {
	w := onStage(b, gunfire).World()
	for b.Loop() {
		w.Tick()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(100*b.N), "ns/shot")
}

func fight(t *testing.T) stage {
	unit := func(name, side, initiative string) string {
		return at(name, 0, 0, "Health Team.name("+side+") TurnTaker.initiative("+initiative+")")
	}
	return onStage(t, unit("b", "red", "1")+at("queue", 0, 0, "TurnQueue")+unit("a", "blue", "5")+unit("c", "blue", "1"),
		"turnQueue.roundStarted", "turnQueue.finished", "turnTaker.turnStarted", "turnTaker.turnEnded")
}

func TestTurnsGoByInitiativeThenDocumentOrder(t *testing.T) {
	s := fight(t).ticks(2)
	s.do("b", "turnTaker.endTurn", "").wantCheck("a", "turnTaker.isMyTurn", "", true)
	s.do("a", "turnTaker.endTurn", "").ticks(1).do("queue", "turnQueue.next", "").ticks(1).do("c", "turnTaker.endTurn", "").ticks(1)
	s.wantHeard("1 queue.roundStarted(1), 1 a.turnStarted, 3 a.turnEnded, 3 b.turnStarted, 4 b.turnEnded, 4 c.turnStarted, " +
		"5 c.turnEnded, 5 queue.roundStarted(2), 5 a.turnStarted")
}

func TestNoTurnIsSkippedWhenTheActiveUnitDies(t *testing.T) {
	for _, end := range []string{"health.kill", "thing.destroy"} {
		s := fight(t).ticks(1)
		s.do("a", end, "").ticks(1).wantCheck("b", "turnTaker.isMyTurn", "", true)
		s.do("b", "turnTaker.endTurn", "").ticks(1).do("c", "turnTaker.endTurn", "").ticks(1).wantCheck("b", "turnTaker.isMyTurn", "", true)
		s.js("vars.heard = ''")
		s.do("c", end, "").ticks(5).wantHeard("5 b.turnEnded, 5 queue.finished(red)")
		s.wantCheck("queue", "turnQueue.isRunning", "", false)
	}
}

func TestStatesAndClipsAreSuggested(t *testing.T) {
	s := onStage(t, at("a", 0, 0, `StateMachine { states = ["idle", "angry"] } Sprite { clips = [{name = "walk"}, {name = "run"}] } Animation { name = "nod" }`))
	s.js("find('#a').get('sprite').image = 'crate.png'")
	suggested := func(component, field string) string {
		i := s.thing("a").Component(component)
		return strings.Join(i.Definition().Suggest(i, field), " ")
	}
	if states, clips := suggested("stateMachine", "state"), suggested("sprite", "clip"); states != "idle angry" || clips != "walk run" || suggested("sprite", "image") != "" {
		t.Errorf("the states are %q and the clips %q", states, clips)
	}
	if clips := suggested("animation", "clip"); clips != "nod" {
		t.Errorf("the animation's clips are %q", clips)
	}
}

func TestAStoppedQueueEndsItsTurnAndStartsAgainAtRoundOne(t *testing.T) {
	s := onStage(t, at("q", 0, 0, "TurnQueue")+at("a", 0, 0, "TurnTaker"), "turnTaker.turnStarted", "turnTaker.turnEnded", "turnQueue.roundStarted")
	s.ticks(1).do("q", "turnQueue.stop", "").ticks(5).do("q", "turnQueue.start", "").ticks(1)
	s.wantHeard("1 q.roundStarted(1), 1 a.turnStarted, 2 a.turnEnded, 7 q.roundStarted(1), 7 a.turnStarted")
}

func TestAnInventoryGivesItsCountToAText(t *testing.T) {
	s := onStage(t, at("bag", 0, 0, `Inventory  Text { text = "{run('inventory', 'count', {item: 'key'})} keys" }`))
	s.do("bag", "inventory.add", "item: 'key', count: 3").do("bag", "inventory.remove", "item: 'key'").ticks(1)
	s.want("find('#bag').get('text').shown", `"2 keys"`)
}

func TestALifetimeOfNoSecondsWaitsToBeOutside(t *testing.T) {
	s := onStage(t, at("shot", 900, 50, "Lifetime { seconds = 0 destroyOutside = true } Mover.vx(60)")+at("flash", 5, 5, "Lifetime.seconds(0)"), "lifetime.expired")
	s.ticks(90).wantHeard("1 flash.expired, 62 shot.expired")
}

func TestAskingForAStateThatIsNotListedIsAWarning(t *testing.T) {
	s := onStage(t, at("a", 0, 0, `StateMachine { states = ["idle", "angry"] }`))
	s.wantCheck("a", "stateMachine.isIn", "state: 'Angry'", false)
	if s.wantCheck("a", "stateMachine.isIn", "state: 'angyr'", false); s.logged() != `warning x1: a has no state "angyr"` {
		t.Errorf("the log is %q", s.logged())
	}
}

func TestATextShowsAThingByItsName(t *testing.T) {
	s := onStage(t, at("Ann", 0, 0, `Text { text = "{thing} waits for {find('#nobody')}." }`))
	s.ticks(1).want("find('#Ann').get('text').shown", `"Ann waits for ."`)
}

func TestWhatIsRefusedIsToldWithItsReason(t *testing.T) {
	s := onStage(t, `{"objects": [{"name": "hero", "components": [{"type": "health"}, {"type": "inventory"}],
		"flow": {"wires": [{"from": "hit", "to": "cancel"}], "nodes": [{"id": "hit", "kind": "event", "event": "health.beingHit"},
			{"id": "cancel", "kind": "componentAction", "component": "health", "action": "cancelHit"}]}}]}`)
	var told []string
	s.World().Observe = func(c *world.Call, _ world.Moment) {
		if r := c.Refusal; r != nil {
			told = append(told, r.Field+": "+r.Why)
		}
	}
	s.do("hero", "health.damage", "amount: 2").do("hero", "inventory.remove", "item: 'key'").do("hero", "inventory.add", "item: 'key'")
	if got := strings.Join(told, "; "); got != "hp: a handler of Being hit stopped it; items: it had no key" {
		t.Error(got)
	}
}
