package world_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

func TestPlayStartAndTicksGoInDocumentOrder(t *testing.T) {
	var trail []string
	f := load(t, `{"components": [{"type": "x"}], "objects": [
		{"name": "a", "components": [{"type": "x"}], "children": [{"name": "b", "components": [{"type": "x"}]}]}]}`,
		world.Definition{ID: "x", OnAttach: noting(&trail, "attach"), OnPlayStart: noting(&trail, "start"), OnTick: noting(&trail, "tick"),
			Handlers: []world.Handler{{Event: "game.start", Body: noting(&trail, "go")}, {Event: "game.tick", Body: noting(&trail, "tock")},
				{Event: "input.keyPressed", Body: noting(&trail, "key")}}})
	f.Tick()
	f.expect("before play", trail, "[]")
	f.Start()
	f.Tick(world.Input{Key: "A", Down: true})
	f.expect("order", trail, "[:attach a:attach b:attach :start a:start b:start :go a:go b:go :key a:key b:key :tick :tock a:tick a:tock b:tick b:tock]")
}

func TestABodyThatGivesUpOrPanicsLeavesTheRestPlaying(t *testing.T) {
	var trail []string
	f := load(t, `{"objects": [{"name": "a", "components": [{"type": "bad"}, {"type": "worse"}, {"type": "good"}]}, {"name": "b", "components": [{"type": "good"}]}]}`,
		world.Definition{ID: "bad", OnTick: body(func(c *world.Call) { c.Line = 3; c.Throw(errors.New("no")) })},
		world.Definition{ID: "worse", OnTick: body(func(*world.Call) { panic("boom") })},
		world.Definition{ID: "good", OnTick: noting(&trail, "tick")})
	f.Start()
	f.Tick()
	f.expect("ticked", trail, "[a:tick b:tick]")
	f.expect("log", f.said, "[a, bad.onTick, line 3: no a, worse.onTick: internal error: boom]")
}

func TestRunawaysAreStoppedAndNamedWhileOthersGoOn(t *testing.T) {
	ping := world.TopicOf("x.ping")
	echo := func(c *world.Call) {
		c.Thing.Emit(ping, value.Record(), nil)
		c.Thing.Emit(ping, value.Record(), nil)
	}
	for want, d := range map[string]world.Definition{
		"x.onTick: stopped: it runs on": {OnTick: body(func(c *world.Call) {
			for {
				c.Spend(1)
			}
		})},
		"x.handlers.x.ping: stopped: events, actions or hooks feed each other": {OnTick: body(echo), Handlers: []world.Handler{{Event: "x.ping", Body: body(echo)}}},
		"x.onTick: stopped: more than 100000 waits": {OnTick: body(func(c *world.Call) {
			for {
				c.Wait(9, value.Value{})
			}
		})},
		"x.onPlayStart: stopped": {OnPlayStart: body(func(c *world.Call) { _, _ = c.World.Spawn("self", nil, nil) })},
	} {
		d.ID = "x"
		f := load(t, `{"blueprints": [{"id": "self", "object": {"components": [{"type": "x"}]}}],
			"objects": [{"components": [{"type": "x"}]}, {"components": [{"type": "x"}]}, {"name": "z", "components": [{"type": "up"}]}]}`,
			d, world.Definition{ID: "up", Fields: counter(), OnTick: body(func(c *world.Call) { *count(c)++ })})
		f.Start()
		f.Tick()
		f.Tick()
		if len(f.said) != 1 || !f.logged(want) || f.get("#z", "up.n").Num() != 2 {
			t.Errorf("want %s once and play going on; got %v", want, f.said)
		}
	}
}

func TestWaitsResumeWhenDueAndAreHeldOrDroppedWithTheirComponent(t *testing.T) {
	var trail []string
	waiting := &world.Body{Authored: true,
		Run: func(c *world.Call) { c.Wait(*count(c)/60, value.Str(c.Thing.Name())) },
		Resume: func(c *world.Call, frame value.Value) {
			trail = append(trail, fmt.Sprint(frame.Str(), c.World.Now()+1))
		}}
	var things []string
	for i, ticks := range []int{3, 0, 3, 2, 2, 2} {
		things = append(things, fmt.Sprintf(`{"name": "%c", "components": [{"type": "w", "fields": {"n": %d}}]}`, 'a'+i, ticks))
	}
	f := load(t, `{"objects": [`+strings.Join(things, ",")+`]}`, world.Definition{ID: "w", Fields: counter(), OnPlayStart: waiting})
	f.Start()
	f.find("#d").Destroy()
	f.ok(f.find("#e").Detach("w", world.Refuse))
	f.ok(f.find("#f").SetEnabled("w", false))
	for range 4 {
		f.Tick()
	}
	f.ok(f.find("#f").SetEnabled("w", true))
	f.Tick()
	f.expect("resumed", trail, "[b1 a3 c3 f5]")
}

func TestThingsThatDestroyThemselvesEachRunOnceAndSpawnedOnesTickNextTime(t *testing.T) {
	runs := 0
	f := load(t, `{"blueprints": [{"id": "b", "object": {"components": [{"type": "x"}]}}], "objects": [`+strings.Repeat(`{"blueprint": "b"},`, 10)+`]}`,
		world.Definition{ID: "x", OnTick: body(func(c *world.Call) {
			runs++
			c.Thing.Destroy()
			_, _ = c.World.Spawn("b", nil, nil)
		})})
	f.Start()
	old := f.find("X").ID()
	f.Tick()
	f.expect("runs and Things", []int{runs, f.Count()}, "[10 10]")
	f.expect("an old handle", f.Thing(old).Alive(), false)
}

func TestNamedInputsStandForTheirKeys(t *testing.T) {
	f := load(t, `{"settings": {"inputs": {"jump": ["space", "W"]}}}`)
	f.Start()
	f.Tick(world.Input{Key: "W", Down: true})
	f.expect("first tick", []bool{f.KeyDown("Jump"), f.KeyPressed("jump"), f.KeyDown("w"), f.KeyDown("Space")}, "[true true true false]")
	f.Tick()
	f.expect("second tick", []bool{f.KeyDown("jump"), f.KeyPressed("jump")}, "[true false]")
}

func movers(count int) string {
	return `{"objects": [` + strings.Repeat(`{"name": "m", "components": [{"type": "mover", "fields": {"vx": 70, "vy": 40, "edges": "bounce"}}]},`, count) + `]}`
}

func TestATickOfThingsThatOnlyMoveAllocatesNothing(t *testing.T) {
	f := load(t, movers(100))
	f.Start()
	f.expect("allocations", testing.AllocsPerRun(20, func() { f.Tick() }), 0)
}
