package builtin_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"diorama/assets/starter"
	"diorama/internal/explore"
	"diorama/runtime/builtin"
	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/scene"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// levelRoom is the inside of every random level.
var levelRoom = geom.Rect{Max: geom.Vec{X: 480, Y: 272}}

// randomLevel writes a closed room of slopes, ledges, ladders, lifts, tiles and crates, with a hero who has every move.
func randomLevel(random *rand.Rand) string {
	between := func(low, high float64) float64 { return low + float64(random.IntN(int(high-low)*4))/4 }
	const fixed = `tags = ["fixed"] `
	var text strings.Builder
	text.WriteString(block("west", -2, -2, 2, 276, fixed) + block("east", 480, -2, 2, 276, fixed) + block("roof", -2, -2, 484, 2, fixed) +
		at("ground", 0, 272, fixed+"Collider { kind = line solid = true points = [[-2, 0], [482, 0]] }"))
	rows := make([]string, 4)
	for n := range rows {
		for range 26 {
			rows[n] += pick(random, ".", ".", ".", ".", ".", ".", "#", "^")
		}
	}
	text.WriteString(strings.Replace(tiles(64, 208, rows...), "Tilemap", fixed+"Tilemap", 1))
	for range 10 {
		x, y, width, height := between(130, 440), between(60, 270), between(10, 90), between(4, 60)
		size := fmt.Sprintf("width = %g height = %g", width, height)
		patrol := fmt.Sprintf("Patrol { relative = true speed = %g points = [[0, 0], [%g, %g]] }", between(20, 300), between(-120, 120), between(-120, 120))
		text.WriteString(at("part", x, y, pick(random,
			fixed+fmt.Sprintf("Collider { solid = true kind = polygon points = [[%g, 20], [0, %g], [5, 0], [%g, %g], [%[3]g, 20]] }", -width, -height, width, -height/2),
			fixed+fmt.Sprintf("Collider { solid = true kind = line points = [[%g, 0], [0, %g], [%g, 9]] }", -width, -height, width),
			fixed+fmt.Sprintf("rotation = %g Collider { solid = true %s kind = %s }", between(-80, 80), size, pick(random, "box", "capsule", "circle")),
			fmt.Sprintf("rotation = %g Collider { oneWay = true width = %g height = 4 }", pick(random, 0, between(-40, 40)), width),
			"Collider { ladder = true width = 16 height = 160 }",
			"Collider { solid = true with = \"#hero\" "+size+" } "+patrol,
			"Collider { oneWay = true with = \"#hero\" "+size+" } "+patrol,
			fmt.Sprintf("Collider { solid = true width = %g height = 6 } Mover.spin(%g)", width, between(-90, 90)),
			"Collider { width = 20 height = 20 } Body",
		)))
	}
	text.WriteString(at("hero", 16, 40, fmt.Sprintf("Collider { width = 12 height = 20 kind = %s } "+
		"Platformer { airJumps = 1 dropThrough = true wallSlide = 80 wallJump = true dashSpeed = 700 }", pick(random, "box", "box", "capsule"))))
	return text.String()
}

// faultOf says where a hero is that it must not be. It may be in a moving solid only while that
// crushes it, and in a body by as much as bodies give.
func faultOf(hero *world.Thing) string {
	shape := space.Of(hero).UprightShape(hero)
	for _, o := range space.SolidsOf(hero.World()).Around(hero, shape.Bounds()) {
		depth, _ := collide.Overlap(&shape, &o.Shape)
		owner := hero.World().Thing(value.ThingID(o.Owner))
		if !o.OneWay && depth > 0.01 && (owner.HasTag("fixed") || depth > 3 && !isCrushed(hero)) {
			return fmt.Sprintf("at %v, %g deep in a %v", hero.Position(), depth, owner.List())
		}
	}
	if !levelRoom.Contains(hero.Position()) {
		return fmt.Sprintf("out of the level, at %v", hero.Position())
	}
	return ""
}

func isCrushed(t *world.Thing) bool {
	i := t.Component("collider")
	return i.Definition().Slots()[i.Definition().Fields.Index("crushed")].Get(i).Bool()
}

func TestRandomKeysNeverTakeAHeroIntoASolid(t *testing.T) {
	for seed := range uint64(16) {
		random := rand.New(rand.NewPCG(seed, 18))
		s := onStage(t, randomLevel(random))
		for range 1500 {
			if random.IntN(5) == 0 {
				s.key(pick(random, "Left", "Right", "Right", "Up", "Down", "Space", "Shift"), random.IntN(2) == 0)
			}
			if fault := faultOf(s.ticks(1).thing("hero")); fault != "" {
				t.Fatalf("level %d, tick %d: the hero is %s", seed, s.Frame(), fault)
			}
		}
	}
}

// watched plays a level in which vars.astray becomes true once the hero is out of it, or a ray from
// its centre to some way past its edge meets a fixed solid.
func watched(t *testing.T, level string, past float64) *play.Game {
	watch := fmt.Sprintf(`const hero = find('#hero')
		if (hero.x < 0 || hero.x > 480 || hero.y < 0 || hero.y > 272) vars.astray = true
		for (const [angle, edge] of [[0, 6], [180, 6], [-90, 10]]) {
			const ray = hero.run('thing', 'castRay', {angle, distance: edge + %g, onlySolids: true})
			if (ray.hit && ray.thing.check('thing', 'hasTag', {tag: 'fixed'})) vars.astray = true
		}`, past)
	file, err := scene.Parse("level.mms", []byte(level), builtin.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	file.Scene.Variables = file.Scene.Variables.With("astray", value.Bool(false))
	file.Scene.Root.Flow, _ = value.Parse(fmt.Sprintf(`{"nodes": [{"id": "tick", "kind": "event", "event": "game.tick"},
		{"id": "watch", "kind": "script", "body": %q}], "wires": [{"from": "tick", "to": "watch"}]}`, watch))
	game, err := play.New(play.Options{Scene: file.Scene, Path: "level.mms", FS: starter.Files(), Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestExploreFindsNoWayIntoASolidOrOutOfALevel(t *testing.T) {
	for seed := range uint64(3) {
		level := randomLevel(rand.New(rand.NewPCG(seed, 19)))
		for past, want := range map[float64]bool{-0.1: false, 0.1: true} { // that it finds a wall shows that it looks
			way, ticks, err := explore.Reach(t.Context(), watched(t, level, past), "vars.astray", explore.Guide{}, 8000)
			if err != nil || (way != nil) != want {
				t.Errorf("level %d, with rays %g past the edge: after %d ticks, %v, %v", seed, past, ticks, way, err)
			}
		}
	}
}
