package explore

import (
	"image"
	"math"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/world"
)

// outing is one play from a node, and all that it came across.
type outing struct {
	from     *node
	state    *play.State
	seed     uint64
	length   int // in ticks; news makes it longer, up to most
	most     int
	idle     int    // the ticks to wait before any input
	thorough bool   // it also claims the shelves that split places further
	hurries  bool   // it clicks on without a pause, as through the turns of a fight
	leaps    bool   // it begins with a leap
	script   *Route // if it is not nil, the input to play

	played   int
	nodes    []*node
	events   []event
	learned  []learning
	steps    [][2]uint64 // from one resting place to the next
	trends   map[uint64]trend
	crossed  []crossing
	ranAway  bool // a script had to be stopped
	gaveUp   bool // it went back to an earlier part of the game
	finished bool
}

type eventKind uint8

const (
	wonEvent eventKind = iota
	errorEvent
	brokenEvent
	touchEvent
	exitEvent    // a death, a restart or a change of scene
	leftEvent    // a hero is outside its level
	arrivalEvent // in a scene that has not been studied
)

type event struct {
	kind   eventKind
	at     *node
	state  *play.State // of leftEvent and arrivalEvent
	file   string      // of arrivalEvent
	err    diag.Diagnostic
	rule   int
	target *target
}

type learning struct {
	level    *level
	controls Controls
}

// crossing is a place at which a hero passed out of the box round its level's walls.
type crossing struct {
	level *level
	cell  image.Point
}

// trend tells which ways a number has been seen to move.
type trend struct {
	last       float64
	rose, sank bool
}

// walk is an outing under way.
type walk struct {
	*outing
	*worker
	search *Search

	sight    sight
	last     *node // the latest node of this play
	moves    []Move
	level    *level
	entries  int
	loads    int
	lastKept int
	// lastWhere is the whereabouts at the last claim, and owed says that it came too soon to be kept.
	lastWhere uint64
	owed      bool
	broke     []bool
	away      bool
	paused    bool // before the last tick
}

// play makes an outing. It only reads the search.
func (k *worker) play(s *Search, o *outing) {
	if o.finished = true; !k.restore(o.state, o.from.level) {
		o.played = o.length
		return
	}
	clear(k.taken)
	w := walk{outing: o, worker: k, search: s, sight: o.from.sight.keep(), last: o.from, level: o.from.level,
		entries: k.game.Entries(), loads: k.game.Loads(), broke: make([]bool, len(k.rules))}
	k.player.begin(w.level.controls, o.from.held, o.seed)
	k.player.until, k.player.hurries = o.idle, o.hurries
	if o.leaps {
		k.player.leap()
	}
	if w.sight.guided {
		w.sight.habits = w.sight.habits.varied(k.player.random)
		k.player.habits = w.sight.habits
	}
	for stops := k.game.World().Stops(); o.played < o.length && !o.ranAway; {
		w.tick()
		if o.ranAway = k.game.World().Stops() != stops; !w.notice() {
			break
		}
	}
	w.learn()
}

func (w *walk) tick() {
	if w.script == nil {
		w.input = w.player.Next(w.input[:0])
	} else {
		w.input = w.script.at(w.played, w.input[:0])
		for _, in := range w.input {
			w.player.held = w.player.held.after(in)
		}
	}
	for _, in := range w.input {
		w.moves = append(w.moves, Move{w.sight.ticks, in})
	}
	w.paused = w.game.World().Paused()
	w.game.Tick(w.input...)
	w.played++
	w.sight.ticks++
}

// mark returns a node for the present moment, as it was last seen.
func (w *walk) mark() *node {
	w.last = &node{parent: w.last, moves: w.moves, held: w.player.held, sight: w.sight.keep()}
	w.moves = nil
	return w.last
}

func (w *walk) tell(e event) {
	e.at = w.mark()
	w.events = append(w.events, e)
}

func (w *walk) learn() {
	if w.player.learned {
		w.learned = append(w.learned, learning{w.level, w.player.controls})
	}
}

// notice takes in the tick that has been played, and reports whether the outing can go on.
func (w *walk) notice() bool {
	w.judge()
	moved := w.game.Entries() != w.entries
	if moved && !w.enter() {
		return false
	}
	if moved || w.played%w.lookGap() == 0 || w.played == w.length && w.played%lookEvery == 0 {
		w.observe()
	}
	return !w.sight.isLost() || w.from.isLost()
}

// lookGap returns the ticks from one look to the next. A hero takes longer than lookEvery to cross a square.
func (w *walk) lookGap() int {
	if len(w.sight.places) == 0 || w.thorough || w.paused || w.played <= lookEvery {
		return lookEvery
	}
	return 2 * lookEvery
}

// judge looks for what would be a finding.
func (w *walk) judge() {
	for _, d := range w.errors {
		key := errorKey(d)
		if _, told := w.taken[key]; !told && w.search.wantsError(key, w.sight.ticks) {
			w.taken[key] = rank{}
			w.tell(event{kind: errorEvent, err: d})
		}
	}
	w.sight.erred, w.errors = w.sight.erred || len(w.errors) > 0, w.errors[:0]
	for _, x := range w.touched {
		if _, told := w.taken[x.key]; !told {
			w.taken[x.key] = rank{}
			w.tell(event{kind: touchEvent, target: x})
		}
	}
	w.touched = w.touched[:0]
	for i, rule := range w.rules {
		if holds, known := rule.Test(w.game); known && !holds && !w.broke[i] {
			w.broke[i] = true
			w.tell(event{kind: brokenEvent, rule: i})
		}
	}
	if w.goal != nil && !w.sight.won && w.sight.ticks >= w.sight.goalAt {
		w.judgeGoal()
	}
}

// judgeGoal asks for the goal. One that throws, as it does in a level that lacks its Thing, waits for some change.
func (w *walk) judgeGoal() {
	w.goal.Retry()
	switch holds, known := w.goal.Test(w.game); {
	case holds:
		w.tell(event{kind: wonEvent})
		w.sight.won = true
	case !known:
		w.sight.goalAt = w.sight.ticks + 2*world.TicksPerSecond
	}
}

// wentBack reports whether the game has left a pause menu for its start, or a hero's level for a game that was saved in another.
func (w *walk) wentBack() bool {
	to := w.game.Scene()
	return w.paused && to == w.level.start() || w.game.Loads() != w.loads && to != w.level.name && len(w.level.heroes) > 0
}

// enter follows the game into a scene, and reports whether that has been studied.
func (w *walk) enter() bool {
	w.tell(event{kind: exitEvent})
	if w.gaveUp = !w.search.roams && w.script == nil && w.wentBack(); w.gaveUp {
		return false
	}
	w.entries, w.loads, w.sight.lastRest, w.away = w.game.Entries(), w.game.Loads(), 0, false
	next := w.search.atlas.byName[w.game.Scene()]
	if next == nil && w.search.settings.OneScene {
		return false
	}
	if next == nil || !next.visited() {
		w.tell(event{kind: arrivalEvent, state: w.game.State(), file: w.game.ScenePath()})
		return false
	}
	if next != w.level {
		w.learn()
		w.player.begin(next.controls, w.player.held, w.seed+uint64(w.played))
	}
	w.level, w.sight.erred = next, w.sight.erred || len(next.problems) > 0
	for feature, t := range w.trends {
		t.last = 0
		w.trends[feature] = t
	}
	w.eye.forget()
	w.eye.look(next)
	w.markHeroes()
	return true
}

func (w *walk) observe() {
	s, mourned := &w.sight, w.sight.mourning
	wasWalled := len(s.places) > 0 && s.level == w.level && w.level.walls.Contains(s.places[0].at)
	changed := w.look(s, w.level)
	if s.mourning && !mourned {
		w.tell(event{kind: exitEvent})
	}
	if changed {
		s.goalAt = 0
		w.followTrends()
	}
	if len(s.places) > 0 {
		w.followHero(wasWalled)
	}
	w.claim(changed)
}

func (w *walk) followTrends() {
	for _, f := range w.sight.facts {
		if f.amount == 0 {
			continue
		}
		if w.trends == nil {
			w.trends = map[uint64]trend{}
		}
		t := w.trends[f.feature]
		if t.last != 0 {
			t.rose, t.sank = t.rose || f.amount > t.last, t.sank || f.amount < t.last
		}
		t.last = f.amount
		w.trends[f.feature] = t
	}
}

func (w *walk) followHero(wasWalled bool) {
	s := &w.sight
	p := s.places[0]
	if wasWalled && !w.level.walls.Contains(p.at) {
		w.crossed = append(w.crossed, crossing{w.level, p.cell})
	}
	if p.resting && !p.outside {
		if step := [2]uint64{s.lastRest, p.key}; s.lastRest != p.key && s.lastRest != 0 && !w.search.steps[step] {
			w.steps = append(w.steps, step)
		}
		s.lastRest, s.lastNotice = p.key, s.notices
	}
	outside := slices.ContainsFunc(s.places, func(p place) bool { return p.outside })
	if outside && !w.away && !slices.ContainsFunc(w.from.places, func(p place) bool { return p.outside }) {
		w.tell(event{kind: leftEvent, state: w.game.State()})
	}
	w.away = w.away || outside
}

// whereabouts is a hash of all that the plain shelves tell moments apart by, other than the situation.
func (w *walk) whereabouts() uint64 {
	s := &w.sight
	hash := hashPair(s.toward, s.spared) + hashPair(s.life, float64(s.age/world.TicksPerSecond))
	for _, p := range s.places {
		hash = mix(hash, p.key+p.detail*uint64(count(p.outside)))
	}
	for _, f := range s.counters {
		hash = mix(hash, math.Float64bits(f.amount))
	}
	return hash
}

// claim keeps the moment if the archive would. One of little note is kept only now and then, since a state costs.
func (w *walk) claim(changed bool) {
	const encore = 48
	a, s := w.search.archive, &w.sight
	notable, quicker, worthy := false, false, false
	if !changed && !w.owed && !w.thorough && w.played > lookEvery && w.played < w.length && w.whereabouts() == w.lastWhere {
		return
	}
	w.lastWhere = w.whereabouts()
	w.claims = a.claims(w.claims[:0], s, changed || w.played <= lookEvery, w.thorough)
	for _, c := range w.claims {
		wanted, news := a.wants(c)
		if !wanted {
			continue
		}
		if old, again := w.taken[c.key]; again && c.rank.gains(old) <= 0 {
			continue
		}
		worthy = true
		notable = notable || news && setOf(c.shelf)&setOf(byQuickness, byFact, byPuzzle, byGuide) != 0
		quicker = quicker || a.hurries && c.shelf == byQuickness
		if news && setOf(c.shelf)&setOf(byQuickness, byFact, byProgress, byLatest, byGuide) != 0 && w.script == nil {
			w.length = min(max(w.length, w.played+encore), w.most)
		}
	}
	pause := 6*lookEvery + w.game.World().Count()/32
	if notable {
		pause = w.game.World().Count() / 64
	} else if quicker {
		pause /= 2
	} else if len(s.places) > 0 && !s.isResting() {
		pause *= 2
	}
	if w.owed = worthy && w.played-w.lastKept < pause && w.played < w.length; w.owed || !worthy {
		return
	}
	for _, c := range w.claims {
		w.taken[c.key] = c.rank
	}
	n := w.mark()
	n.spawns, n.maker = slices.Clone(w.eye.spawns), w.worker
	n.state, w.nodes, w.lastKept = w.game.State(), append(w.nodes, n), w.played
}
