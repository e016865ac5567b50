package builtin_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/space"
	"diorama/runtime/value"
)

// levelRoom is the inside of every random level.
var levelRoom = geom.Rect{Max: geom.Vec{X: 480, Y: 272}}

// randomLevel writes a closed room of slopes, ledges, ladders, lifts, tiles and crates, with a hero who has every move.
func randomLevel(random *rand.Rand, onHero string) string {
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
		"Platformer { airJumps = 1 dropThrough = true wallSlide = 80 wallJump = true dashSpeed = 700 }", pick(random, "box", "box", "capsule"))+onHero))
	return text.String()
}

// A hero may be in a moving solid only while that crushes it.
func TestRandomKeysNeverTakeAHeroIntoASolid(t *testing.T) {
	for seed := range uint64(16) {
		random := rand.New(rand.NewPCG(seed, 18))
		s := onStage(t, randomLevel(random, ""))
		for range 1500 {
			if random.IntN(5) == 0 {
				s.key(pick(random, "Left", "Right", "Right", "Up", "Down", "Space", "Shift"), random.IntN(2) == 0)
			}
			w, hero := s.ticks(1).World(), s.thing("hero")
			shape := space.Of(hero).UprightShape(hero)
			for _, o := range space.SolidsOf(w).Around(hero, shape.Bounds()) {
				depth, _ := collide.Overlap(&shape, &o.Shape)
				if owner := w.Thing(value.ThingID(o.Owner)); !o.OneWay && depth > 0.01 && (owner.HasTag("fixed") ||
					depth > 3 && !s.js("find('#hero').get('collider').crushed").Bool()) {
					t.Errorf("level %d, tick %d: the hero at %v is %g deep in %s", seed, s.Frame(), hero.Position(), depth, owner.List())
					goto next
				}
			}
			if !levelRoom.Contains(hero.Position()) {
				t.Fatalf("level %d, tick %d: the hero is at %v", seed, s.Frame(), hero.Position())
			}
		}
	next:
	}
}
