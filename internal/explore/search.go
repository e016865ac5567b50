// Package explore plays a game in order to find what is broken in it, and how it is won.
//
// It keeps the state of each new kind of moment, goes back to one that it has rarely gone on from, and plays at
// random for a while. Plays are made in rounds and taken in in order, so a seed gives one result on any number of cores.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/play"
)

// The defaults of Settings.
const (
	DefaultTicks  = 2_000_000
	DefaultMemory = 256 << 20
)

// Settings say what to look for. The zero Settings look for errors and falls.
type Settings struct {
	Goal   string   // a Condition, or ""
	Always []string // Conditions that must hold after every tick
	Ticks  int      // the budget
	Keys   []string // if it is not nil, the only keys and named inputs to use
	// Routes are played first. They may come from another edition of the game.
	Routes []Route
	// Patience is how many ticks with nothing new end it; 0 is 150,000.
	Patience int
	// OneScene keeps it in the scene that it starts in.
	OneScene bool
	Workers  int // 0 is one for each core
	Memory   int // the bytes that the states it keeps may take
	guide    Guide
}

func (s Settings) conditions() (goal *Condition, rules []*Condition, err error) {
	if s.Goal != "" {
		if goal, err = NewCondition(s.Goal); err != nil {
			return nil, nil, wrongCondition("goal", s.Goal, "cannot be read", err)
		}
	}
	for _, text := range s.Always {
		if IsPhrase(text) {
			return nil, nil, fmt.Errorf("the rule %q is no expression", text)
		}
		rule, err := NewCondition(text)
		if err != nil {
			return nil, nil, wrongCondition("rule", text, "cannot be read", err)
		}
		rules = append(rules, rule)
	}
	return goal, rules, nil
}

// Ending says why a search is over.
type Ending string

// The Endings. Each reads on from "it ended because".
const (
	Spent       Ending = "it had played all the ticks that it was given"
	Exhausted   Ending = "nothing new turned up"
	Interrupted Ending = "it was stopped"
	RanAway     Ending = "a script ran on without end"
	succeeded   Ending = "it found what it looked for"
)

// ErrNoInput is the error for a game that cannot be played.
var ErrNoInput = errors.New("the game listens to no key, click or pointer, so there is nothing to explore")

// Search is the exploration of one game. It is for one goroutine, and starts others only during a call.
type Search struct {
	*crew
	archive *archive
	random  *rand.Rand
	root    *node
	start   *play.State
	scripts []Route

	experiments []experiment

	budget, ticks int
	// lastNews is when a new place, fact, target or node last turned up, and lastChange when anything did.
	lastNews, lastChange int
	lastPlace            int
	patience             int
	ending               Ending
	// roams lets plays go back to the game's start or to a saved game. A search that begins further on allows that last,
	// or it would spend its budget on the levels that lie behind it. gaveUp says that some play has wanted to.
	roams, gaveUp bool
	// enough, if it is not nil, ends the search at a node that it accepts. The event is nil for a plain moment.
	enough func(*node, *event) bool

	tally
	ran map[flow.Site]bool
}

// New prepares to explore a game from its start. The seed of the Options is also that of the search.
func New(options play.Options, settings Settings) (*Search, error) {
	c, err := newCrew(options.Detached(), settings)
	if err != nil {
		return nil, err
	}
	k := c.workers[0]
	if err := c.checkConditions(); err != nil {
		return nil, err
	}
	for _, key := range settings.Keys {
		if err := c.checkKey(key); err != nil {
			return nil, err
		}
	}
	logged, state := k.game.Log().Entries(), k.game.State()
	s := c.search(c.settings.Ticks)
	s.scripts = settings.Routes
	if !s.begin(state, nil) && settings.Keys == nil && len(c.atlas.levels) == 1 && k.game.World().Stops() == 0 {
		return nil, ErrNoInput
	}
	for _, e := range logged {
		if e.Severity == diag.Error {
			s.root.erred = true
			s.tell(event{kind: errorEvent, at: s.root, err: e.Diagnostic})
		}
	}
	s.judgeStart()
	return s, nil
}

func (c *crew) search(budget int) *Search {
	return &Search{crew: c, archive: newArchive(), random: rand.New(rand.NewPCG(c.options.Seed, 0x4578706c6f7265)),
		budget: budget, patience: cmp.Or(c.settings.Patience, leastPatience), tally: newTally(), ran: map[flow.Site]bool{}}
}

// begin makes a state the root of the search, and reports whether its scene listens to input.
func (s *Search) begin(state *play.State, held hands) (listens bool) {
	l := s.atlas.byName[state.Scene()]
	if !l.visited() {
		listens = s.study(state, l, held)
	}
	s.root, s.start, s.roams = &node{held: held, state: state}, state, l.name == l.start()
	s.see(s.root, l)
	s.admit(s.root)
	return listens
}

// see gives a node that has a state its sight.
func (s *Search) see(n *node, l *level) {
	k := s.workers[0]
	k.restore(n.state, l)
	seen := n.sight
	seen.situation, seen.places, seen.goalAt = nil, nil, 0
	k.look(&seen, l)
	n.sight = seen.keep()
	n.erred = n.erred || len(l.problems) > 0
}

// judgeStart finds what holds before any tick.
func (s *Search) judgeStart() {
	k := s.workers[0]
	k.restore(s.start, s.root.level)
	for i, rule := range k.rules {
		if holds, known := rule.Test(k.game); known && !holds {
			s.tell(event{kind: brokenEvent, at: s.root, rule: i})
		}
	}
	if k.goal != nil {
		if holds, _ := k.goal.Test(k.game); holds {
			s.tell(event{kind: wonEvent, at: s.root})
		}
	}
}

const (
	roundSize = 32
	// leastPatience is how many ticks with nothing new end a short search.
	leastPatience = 150_000
)

// Advance plays one round, of a few thousand ticks, and reports whether the search can go on.
// The error is that of a goal or a rule which always throws.
func (s *Search) Advance(ctx context.Context) (more bool, err error) {
	if s.ending != "" {
		return false, nil
	}
	round, edition := s.plan(), s.known.edition
	s.playRound(ctx, round)
	for _, o := range round {
		if o.finished && s.ending == "" {
			s.takeIn(o)
		}
	}
	s.gatherCoverage()
	if s.known.edition != edition {
		s.archive.reshelve(s.known)
	}
	s.archive.fit(s.settings.Memory)
	switch {
	case s.ending != "":
	case ctx.Err() != nil:
		s.ending = Interrupted
	case s.ticks >= s.budget:
		s.ending = Spent
	case s.gaveUp && !s.roams && (s.ticks-s.lastNews > s.patience || s.isExhausted()):
		s.roams, s.lastNews, s.lastChange = true, s.ticks, s.ticks
	case s.isExhausted():
		s.ending = Exhausted
	}
	return s.ending == "", s.checkAnswers()
}

// isExhausted reports whether the search has long found nothing new. While a goal is wanted, a new mixture
// of known things counts too, and it waits longer.
func (s *Search) isExhausted() bool {
	if s.enough != nil || s.settings.Goal != "" && s.won == nil {
		return s.ticks-s.lastChange > max(s.patience, s.lastChange)
	}
	patience := s.patience
	if slices.ContainsFunc(s.atlas.levels, (*level).hasUnreached) || len(s.settings.Always) > 0 {
		patience *= 2
	}
	return s.ticks-s.lastNews > patience
}

func (s *Search) takeIn(o *outing) {
	s.ticks, s.gaveUp = s.ticks+o.played, s.gaveUp || o.gaveUp
	for _, l := range o.learned {
		l.level.controls.join(l.controls)
	}
	for feature, t := range o.trends {
		old := s.known.trends[feature]
		s.known.trends[feature] = trend{rose: old.rose || t.rose, sank: old.sank || t.sank}
	}
	for _, step := range o.steps {
		s.steps[step] = true
	}
	for _, c := range o.crossed {
		s.crossings[c] = true
	}
	for _, n := range o.nodes {
		s.admit(n)
	}
	for _, e := range o.events {
		s.tell(e)
	}
	if o.ranAway {
		s.ending = RanAway
	}
}

func (s *Search) admit(n *node) {
	if s.enough != nil && s.enough(n, nil) {
		s.ending = succeeded
	}
	if n.guided { // its facts tell nothing, so they need no study
		if opened, bettered := s.archive.admit(n); opened|bettered != 0 {
			s.lastNews, s.lastChange = s.ticks, s.ticks
		}
		return
	}
	s.ponderSpawns(n)
	state := n.state
	var fresh []fact
	for _, f := range n.facts {
		if s.archive.niches[nicheKey(byFact, factKey(n.level, f))] == nil && s.archive.values[f.feature] < mostValues {
			fresh = append(fresh, f)
		}
	}
	opened, bettered := s.archive.admit(n)
	if s.chart(n); opened&setOf(byQuickness, byFact) != 0 {
		s.lastNews = s.ticks
	}
	if opened&setOf(byQuickness) != 0 {
		s.lastPlace = s.ticks
	}
	if (opened|bettered)&^setOf(byAge, byDetail) != 0 {
		s.lastChange = s.ticks
	}
	if len(s.settings.Always) > 0 && (opened&setOf(byPuzzle) != 0 || bettered&setOf(byRung) != 0) {
		s.lastNews = s.ticks // a rule may break only at some high score or odd mixture
	}
	s.ponder(n, state, fresh)
}

func (s *Search) gatherCoverage() {
	for _, k := range s.workers {
		for _, site := range k.ran {
			if !s.ran[site] {
				s.ran[site], s.lastNews = true, s.ticks
			}
		}
		k.ran = k.ran[:0]
	}
}

// arrive studies a scene that a play is the first to enter, and goes on from there.
func (s *Search) arrive(e event) {
	l := s.atlas.open(e.state.Scene(), e.file)
	if l == nil {
		return
	}
	n := &node{parent: e.at, held: e.at.held, sight: e.at.sight, state: e.state}
	if !l.visited() {
		s.study(e.state, l, n.held)
		for _, problem := range l.problems {
			s.tell(event{kind: errorEvent, at: e.at, err: problem})
		}
	}
	s.see(n, l)
	s.admit(n)
}

// Run advances until the search is over, and returns its Finish. Progress may be nil.
func (s *Search) Run(ctx context.Context, progress func()) (Report, error) {
	for {
		more, err := s.Advance(ctx)
		if err != nil {
			return Report{}, err
		}
		if progress != nil {
			progress()
		}
		if !more {
			return s.Finish(ctx), nil
		}
	}
}

// Ticks returns how much of the budget has been played.
func (s *Search) Ticks() int { return s.ticks }

// Replaying reports whether some of the Settings' Routes have yet to be played.
func (s *Search) Replaying() bool { return len(s.scripts) > 0 }

// Won reports whether the goal has been reached.
func (s *Search) Won() bool { return s.won != nil }
