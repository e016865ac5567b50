package explore

import (
	"math/rand/v2"
	"slices"

	"diorama/runtime/world"
)

// Player plays a game at random: it holds and taps the keys that the game asks about, clicks what can be
// clicked, and drags what follows the pointer. One seed gives one play.
type Player struct {
	world    *world.World
	source   rand.PCG
	random   *rand.Rand
	controls Controls
	only     []string // if it is not nil, the keys to use whatever the game asks
	heard    map[question]bool
	learned  bool // the controls have grown since begin

	held  hands
	now   int
	plan  []Move // the rest of a gesture
	until int    // when the next gesture begins
	style style
	// hurries makes it mostly click, and without a pause.
	hurries bool
	pressed string // the last key that went down
	habits
	// pressedAt is when a click began that may turn into a drag, and pulled says that the game has asked for that.
	pressedAt int
	pulled    bool

	clickables               []*world.Thing
	takesPresses             bool // something listens to a click anywhere
	takesReleases, takesKeys bool
	generation, revision     uint32
}

type question struct {
	name string
	held bool
}

// style holds for a stretch of play. Leaving some keys out lets the rest act without them.
type style struct {
	keys    []control
	pointer float64 // the share of gestures that use the pointer, if there are keys too
	stray   bool    // the pointer also goes where no Thing is
	brisk   bool    // it does not wait for a click to play out
	ends    int
}

// NewPlayer returns a Player for a World, which watches that World's input from now on.
func NewPlayer(w *world.World, controls Controls, seed uint64) *Player {
	p := &Player{world: w, heard: map[question]bool{}}
	p.random = rand.New(&p.source)
	w.WatchInput(p.hear)
	p.begin(controls, nil, seed)
	return p
}

// begin starts afresh, with some keys held.
func (p *Player) begin(controls Controls, held hands, seed uint64) {
	p.source.Seed(seed, 0x506c61796572)
	clear(p.heard)
	p.controls, p.learned, p.held, p.now, p.plan, p.until, p.pressedAt = controls, false, held, 0, nil, 0, -1
	p.style.ends, p.hurries, p.pressed, p.habits = 0, false, "", habits{}
}

func (p *Player) hear(name string) {
	c := p.world.Running()
	q := question{name, c == nil || !c.Event.Get("key").IsSet()}
	if p.held.holds(mouseButton) && (name == world.PointerName || slices.Contains(p.world.KeysOf(name), mouseButton)) {
		p.pulled = true
	} else if name == world.PointerName && c != nil && c.Self != nil && c.Self.Definition().TakesClicks != nil {
		return // a menu that lights up under the pointer is no reason to aim
	} else if !p.heard[q] {
		p.heard[q] = true
		p.learned = p.controls.add(p.world, name, q.held) || p.learned
	}
}

// Next appends the input for the next tick.
func (p *Player) Next(input []world.Input) []world.Input {
	switch {
	case p.pressedAt >= 0:
		p.finishClick()
	case p.now >= p.until && len(p.plan) == 0:
		p.gesture()
	}
	for ; len(p.plan) > 0 && p.plan[0].Tick <= p.now; p.plan = p.plan[1:] {
		in := p.plan[0].Input
		if input, p.held = append(input, in), p.held.after(in); in.Down {
			p.pressed = in.Key
		}
	}
	p.now++
	return input
}

func (p *Player) chance(share float64) bool { return p.random.Float64() < share }

func (p *Player) between(least, most int) int { return least + p.random.IntN(most-least+1) }

func (p *Player) do(delay int, in world.Input) { p.plan = append(p.plan, Move{p.now + delay, in}) }

func (p *Player) gesture() {
	fresh := p.now >= p.style.ends
	if fresh {
		p.chooseStyle()
	}
	if p.held.holds(mouseButton) {
		p.do(0, world.Input{Key: mouseButton})
		p.until = p.now + 1
		return
	}
	if fresh && len(p.held) > 0 && p.chance(0.5) { // go on as before
		p.until = p.now + p.between(1, 24)
		return
	}
	if p.knack != "" && p.chance(0.5) {
		held := p.knack
		if len(p.style.keys) > 0 && p.chance(0.5) {
			held = p.style.keys[p.random.IntN(len(p.style.keys))].key
		}
		p.drum(held, p.knack)
		return
	}
	steers := !p.world.Paused() && slices.ContainsFunc(p.style.keys, func(c control) bool { return c.held })
	share := p.style.pointer
	if len(p.style.keys) == 0 {
		share = 1
	} else if !steers {
		share = max(share, 0.6)
	}
	if !p.chance(share) || !p.usePointer() {
		p.useKeys()
	}
}

func (p *Player) chooseStyle() {
	p.style = style{keys: p.style.keys[:0], pointer: []float64{0, 0.2, 0.7}[p.random.IntN(3)],
		stray: p.chance(0.3), brisk: p.chance(0.5), ends: p.now + 300}
	if p.hurries {
		p.style.brisk, p.style.pointer = true, 0.95
	}
	keys := p.keysOf(p.controls)
	if p.only == nil && (len(keys) == 0 || p.controls.anyKey) && p.waitsForKeys() && (len(keys)+len(p.clickables) == 0 || p.chance(0.1)) {
		// What waits for a key names it only once some key is pressed.
		p.style.keys = append(p.style.keys, control{key: spareKey})
		for range 6 * count(p.controls.anyKey) {
			p.style.keys = append(p.style.keys, control{key: keyboardKeys[p.random.IntN(len(keyboardKeys))]})
		}
	}
	all, taps := p.chance(0.3), p.chance(0.25) || p.world.Paused() || !slices.ContainsFunc(keys, func(c control) bool { return c.held })
	for _, c := range keys {
		if c.key != mouseButton && (c.held || taps) && (all || p.chance(0.7)) {
			p.style.keys = append(p.style.keys, c)
		}
	}
	if len(p.style.keys) == 0 && len(keys) > 0 {
		if c := keys[p.random.IntN(len(keys))]; c.key != mouseButton {
			p.style.keys = append(p.style.keys, c)
		}
	}
}

func (p *Player) waitsForKeys() bool {
	p.listen()
	return p.takesKeys
}

// spareKey is pressed to learn which keys a game waits for.
const spareKey = "Space"

// keysOf returns the keys to play with.
func (p *Player) keysOf(controls Controls) (keys []control) {
	if p.only == nil {
		return controls.keys
	}
	for _, name := range p.only {
		for _, key := range keysFor(p.world, name) {
			keys = append(keys, control{key, !slices.Contains(controls.keys, control{key, false})})
		}
	}
	return keys
}

// hasControls reports whether any input would reach the game.
func (p *Player) hasControls() bool {
	p.listen()
	return len(p.controls.keys) > 0 || p.controls.aims || p.controls.presses || p.takesKeys || p.takesPresses || len(p.clickables) > 0
}

// span returns how long to keep the keys as they are: mostly a stride or a jump, at times a tap or a long wait.
func (p *Player) span() int {
	switch n := p.random.IntN(100); {
	case n < 12:
		return p.between(1, 3)
	case n < 50:
		return p.between(4, 15)
	case n < 96:
		return p.between(16, 50)
	}
	return p.between(51, 300)
}

func (p *Player) useKeys() {
	keys := p.style.keys
	if p.until = p.now + p.span(); len(keys) == 0 {
		return
	}
	pick := func() control { return keys[p.random.IntN(len(keys))] }
	switch c, n := pick(), p.random.IntN(100); {
	case !c.held && !p.held.holds(c.key) && n < 85:
		p.do(0, world.Input{Key: c.key, Down: true})
		p.do(1, world.Input{Key: c.key})
		p.until = p.now + p.pause()
	case n < 15 && p.held.holds(c.key):
		p.do(0, world.Input{Key: c.key})
		p.do(1, world.Input{Key: c.key, Down: true})
	case n < 45:
		p.do(0, world.Input{Key: c.key, Down: !p.held.holds(c.key)})
	case n < 55:
		p.holdOnly()
	case n < 72:
		p.holdOnly(c.key)
	case n < 86:
		p.drum(c.key, pick().key)
	default:
		p.holdOnly(c.key, pick().key)
	}
}

// drum holds one key and presses another again and again, as one does to jump up a wall, to fly or to fight.
func (p *Player) drum(held, pressed string) {
	p.holdOnly(held)
	beat, beats := p.between(8, 30), p.between(2, 4)
	for n := range beats {
		if n > 0 || pressed == held {
			p.do(n*beat+1, world.Input{Key: pressed})
		}
		p.do(n*beat+2, world.Input{Key: pressed, Down: true})
	}
	p.until = p.now + beats*beat + 2
}

// leap goes on as before, and soon adds one key after another to those that are held, as for a jump at the end of a run, and a dash.
func (p *Player) leap() {
	keys := p.controls.steering
	if len(keys) == 0 {
		return
	}
	held, at := p.held, p.between(0, 16)
	for range p.between(1, 2) {
		press := world.Input{Key: keys[p.random.IntN(len(keys))], Down: true}
		if held.holds(press.Key) {
			p.do(at, world.Input{Key: press.Key})
		}
		p.do(at+1, press)
		held, at = held.after(press), at+p.between(8, 40)
	}
	p.until = at + 24
}

func (p *Player) holdOnly(keys ...string) {
	for _, key := range p.held {
		if !slices.Contains(keys, key) {
			p.do(0, world.Input{Key: key})
		}
	}
	for _, key := range slices.Compact(keys) {
		if !p.held.holds(key) {
			p.do(0, world.Input{Key: key, Down: true})
		}
	}
}

// pause returns how long to let a tap or a click play out.
func (p *Player) pause() int {
	if p.style.brisk {
		return lookEvery
	}
	return lookEvery * []int{2, 2, 3, 5, 8, 20}[p.random.IntN(6)]
}
