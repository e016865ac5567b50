package explore

import (
	"cmp"
	"math/bits"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/world"
)

// This file holds the experiments by which a search learns what a game is like.

// knowledge is what has been learnt about a game's features. Workers only read it.
type knowledge struct {
	roles   map[uint64]role
	trends  map[uint64]trend
	lasting map[string]bool // the blueprints whose Things stay, as cards do and sparks do not
	tried   map[string]int  // how often each blueprint has been watched
	edition int             // rises with each change that alters what a look sees
	vigils  int
}

func newKnowledge() *knowledge {
	return &knowledge{roles: map[uint64]role{}, trends: map[uint64]trend{}, lasting: map[string]bool{}, tried: map[string]int{}}
}

func (k *knowledge) only(r role, facts []fact) []fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f fact) bool { return k.roles[f.feature] != r })
}

// sift returns a situation without the facts that tell nothing: itself, if it has none.
func (k *knowledge) sift(s *situation) *situation {
	if !slices.ContainsFunc(s.facts, func(f fact) bool { return k.roles[f.feature] != telling }) {
		return s
	}
	s = &situation{level: s.level, facts: k.only(telling, s.facts)}
	s.sum()
	return s
}

func (k *knowledge) assign(feature uint64, r role) {
	if k.roles[feature] != r {
		k.roles[feature] = r
		k.edition++
	}
}

// mostVigils bounds the vigils of a search, apart from one for each scene.
const mostVigils = 48

// lesson is what a vigil has seen.
type lesson struct {
	level       *level
	controls    Controls
	listens     bool // the game showed some interest in input
	takesClicks bool
	ambient     []uint64 // features
	lasting     []string // blueprints
}

func (k *knowledge) learn(seen lesson) {
	l := seen.level
	l.controls.join(seen.controls)
	l.takesClicks = l.takesClicks || seen.takesClicks
	for _, feature := range seen.ambient {
		k.assign(feature, ambient)
	}
	for _, blueprint := range seen.lasting {
		k.edition += count(!k.lasting[blueprint])
		k.lasting[blueprint] = true
	}
}

// vigil plays on from a state with no input, to see what changes by itself, and which spawned Things last.
func (k *worker) vigil(state *play.State, l *level, held hands) lesson {
	const windows, window = 10, world.TicksPerSecond
	e, seen := &k.eye, lesson{level: l}
	e.watchEverything(true)
	defer e.watchEverything(false)
	if !k.restore(state, l) {
		return seen
	}
	k.player.begin(l.controls, nil, 0)
	spawned := slices.DeleteFunc(slices.Clone(e.world.Things()), func(t *world.Thing) bool { return t.SpawnedFrom() == "" })
	changes, values, next := map[uint64]uint{}, map[uint64]uint64{}, map[uint64]uint64{}
	entries, stops, tick := k.game.Entries(), e.world.Stops(), 0
	for input := held.releases(); tick < windows*window; tick, input = tick+1, nil {
		if k.game.Tick(input...); k.game.Entries() != entries || e.world.Stops() != stops {
			seen.listens = k.game.Scene() != l.name // the next scene may
			break
		}
		if tick%(3*lookEvery+1) != 0 {
			continue
		}
		seen.listens = seen.listens || k.player.hasControls()
		e.look(l)
		clear(next)
		for _, f := range e.facts {
			next[f.feature] = f.value + 1
		}
		for _, pair := range [2][2]map[uint64]uint64{{values, next}, {next, values}} {
			for feature, v := range pair[0] {
				if pair[1][feature] != v {
					changes[feature] |= 1 << (tick / window)
				}
			}
		}
		values, next = next, values
	}
	seen.controls = k.player.controls
	k.player.listen()
	seen.takesClicks = len(k.player.clickables) > 0
	for feature, when := range changes {
		if bits.OnesCount(when>>1) >= 4 && bits.Len(when) > tick/window-3 {
			seen.ambient = append(seen.ambient, feature)
		}
	}
	for _, t := range spawned {
		if t.Alive() && tick == windows*window {
			seen.lasting = append(seen.lasting, t.SpawnedFrom())
		}
	}
	return seen
}

// releases returns the input that lets go of all keys.
func (h hands) releases() (input []world.Input) {
	for _, key := range h {
		input = append(input, world.Input{Key: key})
	}
	return input
}

// mover is a Thing whose place depended on the input of a trial.
type mover struct {
	key             uint64
	blueprint       string
	tick            int // when it first did
	asks, isTouched bool
	isPiece         bool     // there are others just like it
	way             geom.Vec // how far it first was from where it would have been
	home            geom.Vec // where its scene puts it
}

const trialTicks = 24

// trial plays some input from a state. After each tick it tells of each Thing, and whether that has asked about input.
func (k *worker) trial(state *play.State, l *level, input []world.Input, each func(tick int, x *watched, asks bool)) {
	if !k.restore(state, l) {
		return
	}
	e, entries, askers := &k.eye, k.game.Entries(), map[*world.Thing]bool{}
	k.player.begin(l.controls, nil, 0)
	e.world.WatchInput(func(name string) {
		if k.player.hear(name); e.world.Running() != nil {
			askers[e.world.Running().Thing] = true
		}
	})
	defer e.world.WatchInput(k.player.hear)
	for tick, stops := 0, e.world.Stops(); tick < trialTicks && e.world.Stops() == stops; tick, input = tick+1, nil {
		if k.game.Tick(input...); k.game.Entries() != entries {
			break
		}
		e.bind(l)
		for n := range e.things {
			if x := &e.things[n]; !x.isLight || !x.thing.Pinned() && x.touches {
				each(tick, x, askers[x.thing])
			}
		}
	}
	l.controls.join(k.player.controls)
}

// findHeroes tries each key, and then the pointer, against no input at all, to see which Things they move.
func (k *worker) findHeroes(state *play.State, l *level, held hands) {
	l.trials++
	k.eye.watchEverything(true)
	defer k.eye.watchEverything(false)
	type when struct {
		tick int
		key  uint64
	}
	idle := map[when]geom.Vec{}
	k.trial(state, l, append(held.releases(), world.Input{Key: spareKey, Down: true}), func(int, *watched, bool) {})
	k.trial(state, l, held.releases(), func(tick int, x *watched, _ bool) { idle[when{tick, x.key}] = geom.Vec{X: x.thing.X, Y: x.thing.Y} })
	paused := k.game.World().Paused()
	moved := func(input ...world.Input) (movers []mover) {
		k.trial(state, l, append(held.releases(), input...), func(tick int, x *watched, asks bool) {
			at, known := idle[when{tick, x.key}]
			first := len(movers) == 0 || movers[0].tick == tick
			if !x.touches && slices.ContainsFunc(x.thing.Instances(), isControl) && input[0].Key != "" {
				return // a card that a key plays is no hero, though it moves and its Button asks
			}
			if t := x.thing; known && (at.X != t.X || at.Y != t.Y) && (first || asks) && !slices.ContainsFunc(movers, func(m mover) bool { return m.key == x.key }) {
				movers = append(movers, mover{x.key, t.SpawnedFrom(), tick, asks, x.touches, len(movers) >= mostHeroes || hasPeer(t), geom.Vec{X: t.X, Y: t.Y}.Sub(at), geom.Vec{X: t.Origin().Pose.X, Y: t.Origin().Pose.Y}})
			}
		})
		return movers
	}
	var trials [][]mover
	var steering []string
	for _, c := range k.player.keysOf(l.controls) {
		movers := moved(world.Input{Key: c.key, Down: true})
		if trials = append(trials, movers); len(movers) > 0 && !k.game.World().Paused() {
			steering = append(steering, c.key)
		}
	}
	if k.adopt(l, trials, paused); len(l.heroes) > 0 {
		l.controls.steering = steering
		return
	}
	trials = nil
	for _, share := range []geom.Vec{{X: 0.3, Y: 0.4}, {X: 0.7, Y: 0.6}, {X: 0.45, Y: 0.8}} {
		size := k.game.World().Size()
		movers := moved(world.Input{At: geom.Vec{X: float64(int(size.X * share.X)), Y: float64(int(size.Y * share.Y))}}, world.Input{Key: mouseButton, Down: true})
		if movers = slices.DeleteFunc(movers, func(m mover) bool { return m.isPiece }); len(movers) > 0 {
			trials = append(trials, movers)
		}
	}
	if len(trials) > 1 {
		k.adopt(l, trials, paused)
	}
}

// hasPeer reports whether another Thing has the same components.
func hasPeer(t *world.Thing) bool {
	return slices.ContainsFunc(t.World().Things(), func(other *world.Thing) bool {
		return other != t && slices.EqualFunc(t.Instances(), other.Instances(), func(a, b *world.Instance) bool { return a.Definition() == b.Definition() })
	})
}

const mostHeroes = 4

// adopt takes the likeliest mover of each trial for a hero: one that asked for the input, can be touched, and moved in most trials.
func (k *worker) adopt(l *level, trials [][]mover, paused bool) {
	often, ways := map[uint64]int{}, map[uint64][]geom.Vec{}
	for _, m := range slices.Concat(trials...) {
		if often[m.key]++; !slices.Contains(ways[m.key], m.way) {
			ways[m.key] = append(ways[m.key], m.way)
		}
	}
	for i, movers := range trials {
		// A key that only starts the game or ends a turn moves Things too, but no other key moves them another way.
		alone := len(movers) == 1 && movers[0].tick <= 1 && movers[0].isTouched && !movers[0].isPiece && !paused
		trials[i] = slices.DeleteFunc(movers, func(m mover) bool { return !m.asks && len(ways[m.key]) < 2 && !alone })
	}
	trials = slices.DeleteFunc(trials, func(movers []mover) bool { return len(movers) == 0 })
	someAsk := slices.ContainsFunc(slices.Concat(trials...), func(m mover) bool { return m.asks })
	for _, movers := range trials {
		best := slices.MaxFunc(movers, func(a, b mover) int {
			return cmp.Or(count(a.asks)-count(b.asks), count(a.isTouched)-count(b.isTouched), often[a.key]-often[b.key])
		})
		if (best.asks || !someAsk) && !slices.Contains(l.heroes, best.key) && len(l.heroes) < mostHeroes {
			if len(l.heroes) == 0 {
				l.entrance = best.home
			}
			if l.heroes = append(l.heroes, best.key); best.blueprint != "" {
				k.eye.known.lasting[best.blueprint] = true
			}
			k.eye.known.edition++
		}
	}
}

// study learns what it can of a scene that a play has just come to, and reports whether that listens to input.
func (s *Search) study(state *play.State, l *level, held hands) bool {
	k := s.workers[0]
	s.entered++
	l.order = s.entered
	k.findHeroes(state, l, held)
	return s.keepVigil(state, l, held)
}

// keepVigil keeps a vigil at once, since what it learns may spare others, and reports whether the game listens to input.
func (s *Search) keepVigil(state *play.State, l *level, held hands) bool {
	seen := s.workers[0].vigil(state, l, held)
	s.known.vigils++
	s.known.learn(seen)
	return seen.listens
}

// ponder makes the experiments that a node with some new facts calls for.
func (s *Search) ponder(n *node, state *play.State, fresh []fact) {
	const manyValues, mostTrials = 12, 10
	k, l := s.workers[0], n.level
	if len(l.heroes) == 0 && l.trials < mostTrials && slices.ContainsFunc(fresh, func(f fact) bool { return f.weight > 0 || f.announces }) {
		k.findHeroes(state, l, n.held)
	}
	watched := false
	for _, f := range fresh {
		s.archive.values[f.feature]++
		if seen := s.archive.values[f.feature]; seen%manyValues != 0 || s.known.roles[f.feature] != telling {
			continue
		} else if !watched && seen == manyValues && s.known.vigils < mostVigils {
			watched = true
			s.keepVigil(state, l, n.held)
		}
		if t := s.known.trends[f.feature]; t.rose != t.sank && s.known.roles[f.feature] == telling {
			s.known.assign(f.feature, counter)
		}
	}
}

// ponderSpawns watches the Things of a blueprint that a node is the first or second to have.
func (s *Search) ponderSpawns(n *node) {
	const mostTries = 2
	wanted := false
	for _, blueprint := range n.spawns {
		if !s.known.lasting[blueprint] && s.known.tried[blueprint] < mostTries {
			s.known.tried[blueprint]++
			wanted = true
		}
	}
	if state := n.state; wanted && s.known.vigils < mostVigils {
		s.known.vigils++
		s.experiments = append(s.experiments, func(k *worker) func() {
			seen := k.vigil(state, n.level, n.held)
			return func() { s.known.learn(seen) }
		})
	}
}
