package explore

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"diorama/internal/words"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/play"
)

// Kind is a kind of Finding.
type Kind string

// The Kinds, in the order that a Report has them.
const (
	Goal   Kind = "goal"
	Error  Kind = "error"
	Broken Kind = "broken"
	Fell   Kind = "fell"
	Stuck  Kind = "stuck"
)

// Finding is something that a play showed, which has been played again from the start.
type Finding struct {
	Kind    Kind
	Message string
	Route   Route
	Problem *diag.Diagnostic // of an Error
	Rule    string           // that is Broken
	Scene   string           // where it ends
	At      *geom.Vec        // where the hero then is, if that is known

	ending string // the lines of its play-test that follow the route
	seed   uint64
}

// Report is what a search has found so far. It never changes.
type Report struct {
	Ticks    int
	Ending   Ending // "" while the search goes on
	Won      bool
	Findings []Finding // only from Finish
	// Unreached holds those of all the Targets that no play has touched or clicked.
	Targets   int
	Unreached []Target
	Unrun     []Site
	Maps      []Map // of the scenes that were played, the first one first
	// Routes lead to all that was reached. They are for the Settings of a later search.
	Routes func() []Route
}

// Site is a node or a step, with the first place that it is found in.
type Site struct {
	Site  flow.Site
	Place diag.Place
	// Scene is the file of a scene that has it. In a flow of one of its own Things, Number is that Thing's place in document order.
	Scene  string
	Number int
}

// Map shows where the heroes have been in one scene.
type Map struct {
	Scene   string // as play.Game.Scene gives it
	Options play.Options
	Bounds  geom.Rect
	Spots   []Spot
}

// Spot is a square of CellSize pixels that a hero has been in.
type Spot struct {
	Cell  image.Point
	Ticks int // of the quickest way there
	node  *node
}

// Route returns the quickest way to the Spot.
func (s Spot) Route() Route { return s.node.route() }

// Box returns the Spot's square of the world.
func (s Spot) Box() geom.Rect {
	return geom.Centered(geom.Vec{X: float64(s.Cell.X) + 0.5, Y: float64(s.Cell.Y) + 0.5}.Mul(CellSize), CellSize, CellSize)
}

// Report returns how the search stands, without its Findings.
func (s *Search) Report() Report {
	r := Report{Ticks: s.ticks, Ending: s.ending, Won: s.won != nil}
	var ends []*node
	listed := map[flow.Site]bool{}
	for _, l := range s.atlas.levels {
		for _, x := range l.targets {
			if r.Targets++; x.reached == nil {
				r.Unreached = append(r.Unreached, x.Target)
			} else {
				ends = append(ends, x.reached)
			}
		}
		for _, site := range l.sites {
			if !s.ran[site.Site] && !listed[site.Site] {
				listed[site.Site], r.Unrun = true, append(r.Unrun, site)
			}
		}
		if m := (Map{Scene: l.name, Options: l.options, Bounds: l.bounds}); l.visited() {
			for _, at := range s.spotOrder {
				if at.level == l {
					m.Spots = append(m.Spots, Spot{at.cell, s.spots[at].ticks, s.spots[at]})
				}
			}
			r.Maps = append(r.Maps, m)
		}
	}
	if s.won != nil {
		ends = append(ends, s.won)
	}
	r.Routes = func() []Route { return routesTo(ends) }
	return r
}

// routesTo returns the routes to some nodes, the shortest first, without those that are part of another.
func routesTo(ends []*node) (routes []Route) {
	passed := map[*node]bool{}
	for _, n := range ends {
		for n = n.parent; n != nil && !passed[n]; n = n.parent {
			passed[n] = true
		}
	}
	for _, n := range ends {
		if !passed[n] {
			routes = append(routes, n.route())
		}
	}
	slices.SortStableFunc(routes, func(a, b Route) int { return a.Ticks - b.Ticks })
	return routes
}

// lead is a Finding that has yet to be tidied and played again.
type lead struct {
	Finding
	untidy *Route                    // if it is not nil, what to fall back on
	erred  bool                      // the game logs an error on the way
	shows  func(*worker) bool        // whether the tick that a worker has just played shows it
	holds  func(*worker, *lead) bool // if it is not nil, a last check at the route's end
}

// Finish ends the search, and returns its Report with the Findings. Once the context is done, it tidies no more
// and looks for no traps, but still plays each Finding again.
func (s *Search) Finish(ctx context.Context) Report {
	s.ending = cmp.Or(s.ending, Interrupted)
	s.spreadWithExperiments(0, nil)
	s.gatherCoverage()
	r, leads := s.Report(), s.leads()
	teams := slices.Collect(slices.Chunk(s.workers, max(1, len(s.workers)/max(1, len(leads)))))
	spread(teams, len(leads), func(team []*worker, i int) {
		if l := leads[i]; s.ending != RanAway {
			l.untidy = new(l.Route)
			l.Route = s.tidy(ctx, team, l)
		}
	})
	if s.settings.Goal != "" && s.ending != RanAway {
		leads = append(leads, s.findStuck(ctx)...)
	}
	r.Won = false
	for _, l := range leads {
		shown := s.confirm(l)
		if !shown && l.untidy != nil {
			l.Route = *l.untidy
			shown = s.confirm(l)
		}
		if l.seed = s.options.Seed; shown {
			r.Findings, r.Won = append(r.Findings, l.Finding), r.Won || l.Kind == Goal
		}
	}
	return r
}

// confirm plays a lead on a new game, as its play-test will, and reports whether that shows it.
func (s *Search) confirm(l *lead) bool {
	var early []diag.Diagnostic
	options := s.options
	options.OnLog = func(e play.Entry) { early = append(early, e.Diagnostic) } // of the start, and of scenes as they are read
	k, err := newWorker(options, s.settings, s.known)
	if err != nil {
		return false
	}
	erred := false
	l.Route.Play(k.game, func() {
		if k.game.Frame() < l.Route.Ticks {
			erred, k.errors = erred || len(k.errors) > 0, k.errors[:0]
			for _, c := range k.conditions() {
				c.Reset()
			}
		}
	})
	for _, d := range early {
		k.log(d)
	}
	if erred = erred || len(k.errors) > 0; !l.shows(k) {
		return false
	}
	if level := s.atlas.byName[k.game.Scene()]; level != nil {
		if k.eye.bind(level); len(k.eye.heroes) > 0 {
			l.At = new(k.eye.heroes[0].Position())
		}
	}
	if l.Scene = k.game.Scene(); l.Kind == Goal {
		l.Message = fmt.Sprintf("%s, after %s", s.settings.Goal, Duration(l.Route.Ticks))
		if erred {
			l.Message += "; its play-test fails until the error on the way is mended"
		}
	}
	return l.holds == nil || l.holds(k, l)
}

func (s *Search) leads() (leads []*lead) {
	add := func(kind Kind, n *node, message, ending string, shows func(*worker) bool) *lead {
		leads = append(leads, &lead{Finding: Finding{Kind: kind, Message: message, Route: n.route(), ending: ending}, erred: n.erred, shows: shows})
		return leads[len(leads)-1]
	}
	if s.won != nil {
		add(Goal, s.won, "", "expect "+s.workers[0].goal.Text, func(k *worker) bool {
			holds, _ := k.goal.Test(k.game)
			return holds
		})
	}
	for _, e := range s.errors {
		add(Error, e.at, e.Error(), "// A play-test fails at any error that the game logs.\nexpect true", func(k *worker) bool {
			return slices.ContainsFunc(k.errors, func(d diag.Diagnostic) bool { return errorKey(d) == e.key })
		}).Problem = &e.Diagnostic
	}
	for _, i := range slices.Sorted(maps.Keys(s.broken)) {
		text := s.workers[0].rules[i].Text
		add(Broken, s.broken[i], text+" was false", "expect "+text, func(k *worker) bool {
			holds, known := k.rules[i].Test(k.game)
			return known && !holds
		}).Rule = text
	}
	for _, f := range s.realFalls() {
		add(Fell, f.at, "", "", func(k *worker) bool {
			if k.game.Scene() != f.level.name {
				return false
			}
			hero := k.outsider(f.level)
			return hero != nil && hero.Position().Sub(f.where).Len() < 6*CellSize
		}).holds = func(k *worker, l *lead) bool {
			held := l.Route.heldAt(l.Route.Ticks)
			var seen sight
			k.look(&seen, f.level)
			again := k.tryFall(&node{held: held, sight: seen.withNotice()}, k.game.State())
			if again == nil {
				return false
			}
			l.Message = fmt.Sprintf("%s left the level at %s%s, and nothing brought it back", again.hero, showPoint(again.where), s.within(f.level))
			l.ending = ""
			for _, key := range held {
				l.ending += "release " + key + "\n"
			}
			l.ending += fmt.Sprintf("within %d %s", fallTicks, again.back)
			return true
		}
	}
	return leads
}

func (s sight) withNotice() sight {
	s.lastNotice = s.notices
	return s
}

// realFalls returns the falls that are faults: a few of each level, and only one where the hero walked out.
func (s *Search) realFalls() (falls []*fall) {
	const mostInLevel = 4
	all := slices.DeleteFunc(slices.Clone(s.falls), func(f *fall) bool { return f.at == nil })
	slices.SortStableFunc(all, func(a, b *fall) int { return a.at.ticks - b.at.ticks })
	seen := map[*level]int{}
	for _, f := range all {
		if seen[f.level] < mostInLevel && (!f.walked || seen[f.level] == 0 && s.isWalled(f.level)) {
			seen[f.level]++
			falls = append(falls, f)
		}
	}
	return falls
}

// within names a scene, if the game has several.
func (s *Search) within(l *level) string {
	if len(s.atlas.levels) == 1 {
		return ""
	}
	return " in " + l.name
}

func showPoint(p geom.Vec) string {
	return fmt.Sprintf("(%d, %d)", int(math.Round(p.X)), int(math.Round(p.Y)))
}

// Duration writes a number of ticks with the seconds that they last.
func Duration(ticks int) string {
	return fmt.Sprintf("%s ticks (%.1f s)", words.Thousands(ticks), float64(ticks)/60)
}
