// Package sweep plays a game many times at each of some values, and estimates what comes of it.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"diorama/internal/explore"
	"diorama/internal/playtest"
	"diorama/internal/words"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// The defaults of a Plan, and its limits.
const (
	DefaultRuns, DefaultTicks = 100, 36_000

	MostPoints = 10_000
	mostRuns   = 1_000_000
	// mostTicks would take a small game most of a day.
	mostTicks = 2_000_000_000
)

// Measure is something that is asked of each run at its end: a number, or true or false.
type Measure struct{ Name, Expression string }

// Plan says what to play.
type Plan struct {
	Until       string // an explore.Condition, which ends a run
	Measures    []Measure
	Axes        []Axis
	Runs, Ticks int // at each point, and at most in each run
	// Random has an explore.Player play. Otherwise Script does, if it is not nil.
	Random bool
	Script *playtest.Test
}

// Run is one play.
type Run struct {
	Seed     uint64
	Ticks    int
	Finished bool
	Values   []value.Value // of the Measures, if it finished
	thrown   error         // by the Plan's Until, if that never gave an answer
}

// Point is the runs at one value of each Axis.
type Point struct {
	Values     []value.Value
	Runs       []Run
	Unfinished int
	Estimates  []Estimate // of the Measures
}

// Sweep is a Plan that has been checked against a game. It is for one goroutine, but for Progress.
type Sweep struct {
	plan    Plan
	options play.Options
	dials   []*dial
	// Errors holds the first of each error that the game has logged.
	Errors []diag.Diagnostic

	done atomic.Int64
}

// New checks a Plan. Its runs have the seeds from that of the Options on.
func New(options play.Options, plan Plan) (*Sweep, error) {
	s := &Sweep{plan: plan, options: options.Detached()}
	if plan.Runs < 1 || plan.Ticks < 1 || len(plan.Measures) == 0 {
		return nil, errors.New("a sweep needs a run, a tick and a measure at least")
	}
	points := 1.0
	for _, axis := range plan.Axes {
		points *= float64(len(axis.Values))
	}
	if points > MostPoints || points*float64(plan.Runs) > mostRuns {
		return nil, fmt.Errorf("%.0f points of %d runs are too many to finish; the limits are %s points and %s runs in all",
			points, plan.Runs, words.Thousands(MostPoints), words.Thousands(mostRuns))
	}
	if err := explore.Check(options, plan.Until); err != nil {
		return nil, fmt.Errorf("the end of a run, %q, cannot be used: %v", plan.Until, err)
	}
	for i, m := range plan.Measures {
		if slices.ContainsFunc(plan.Measures[:i], func(other Measure) bool { return strings.EqualFold(other.Name, m.Name) }) {
			return nil, fmt.Errorf("two measures are called %q", m.Name)
		}
		if _, err := script.NewWatch(m.Expression); err != nil {
			return nil, fmt.Errorf("the measure %s cannot be read: %s", m.Name, diag.From(err, diag.Place{}).Message)
		}
	}
	for i, axis := range plan.Axes {
		if slices.ContainsFunc(plan.Axes[:i], func(other Axis) bool { return other.Path == axis.Path }) {
			return nil, fmt.Errorf("%s is varied twice", axis.Path)
		}
		game, err := play.New(s.options)
		if err != nil {
			return nil, err
		}
		d, err := findDial(axis, game)
		if err != nil {
			return nil, fmt.Errorf("cannot vary %s: %v", axis.Path, err)
		}
		s.dials = append(s.dials, d)
	}
	return s, nil
}

// Grid returns the values of each point. The last Axis changes fastest.
func (s *Sweep) Grid() [][]value.Value {
	grid := [][]value.Value{nil}
	for _, d := range s.dials {
		var next [][]value.Value
		for _, before := range grid {
			for _, v := range d.Values {
				next = append(next, append(slices.Clip(before), v))
			}
		}
		grid = next
	}
	return grid
}

// Progress returns how many runs are over. Any goroutine may ask.
func (s *Sweep) Progress() int { return int(s.done.Load()) }

// Options returns what starts the game at a point.
func (s *Sweep) Options(values []value.Value) play.Options {
	options := s.options
	options.Vary = func(scene *record.Scene) *record.Scene {
		for i, d := range s.dials {
			scene = scene.Clone()
			d.set(scene, values[i])
		}
		return scene
	}
	return options
}

// All plays each point of the Grid, and tells of it. After an error, it returns the points that it has finished.
func (s *Sweep) All(ctx context.Context, each func(Point)) (points []Point, err error) {
	grid := s.Grid()
	for _, values := range grid {
		p, err := s.point(ctx, values, len(grid)-len(points))
		if err != nil {
			return points, err
		}
		if points = append(points, p); each != nil {
			each(p)
		}
	}
	return points, nil
}

// point plays the runs at some values, on all cores. Left counts the points that are still to play, with this one.
func (s *Sweep) point(ctx context.Context, values []value.Value, left int) (Point, error) {
	const sample = 4 // runs, which show at once whether the sweep can work
	p, options := Point{Values: values, Runs: make([]Run, s.plan.Runs)}, s.Options(values)
	first := min(sample, len(p.Runs))
	if err := s.playRuns(ctx, options, p.Runs[:first], 0); err != nil {
		return p, err
	}
	ticks := 0
	for _, r := range p.Runs[:first] {
		ticks += r.Ticks
	}
	if s.Progress() == first && !slices.ContainsFunc(p.Runs[:first], func(r Run) bool { return r.thrown == nil }) && !explore.MayAnswer(s.options, s.plan.Until) {
		return p, fmt.Errorf("the end of a run, %q, always throws: %v", s.plan.Until, p.Runs[0].thrown)
	}
	if mean := ticks / first; s.Progress() == first && mean*left*len(p.Runs) > mostTicks {
		return p, fmt.Errorf("%s runs of about %s ticks are too many to finish; take fewer values or runs",
			words.Thousands(left*len(p.Runs)), words.Thousands(mean))
	}
	if err := s.playRuns(ctx, options, p.Runs[first:], first); err != nil {
		return p, err
	}
	for i := range s.plan.Measures {
		var samples []float64
		isShare := true
		for _, r := range p.Runs {
			if r.Finished {
				samples, isShare = append(samples, r.Number(i)), isShare && r.Values[i].Kind() == value.KindBool
			}
		}
		p.Estimates, p.Unfinished = append(p.Estimates, estimate(samples, isShare)), len(p.Runs)-len(samples)
	}
	return p, nil
}

// Number returns a measure of a finished run, with 1 for true and 0 for false.
func (r Run) Number(measure int) float64 {
	if r.Values[measure].Bool() {
		return 1
	}
	return r.Values[measure].Num()
}

func (s *Sweep) playRuns(ctx context.Context, options play.Options, runs []Run, skipped int) error {
	failures, logs := make([]error, len(runs)), make([][]diag.Diagnostic, len(runs))
	var next atomic.Int64
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(runs); i = int(next.Add(1)) - 1 {
				options := options
				options.Seed, options.OnLog = options.Seed+uint64(skipped+i), func(e play.Entry) {
					if e.Severity == diag.Error {
						logs[i] = append(logs[i], e.Diagnostic)
					}
				}
				if runs[i], failures[i] = s.playNew(ctx, options); failures[i] != nil {
					next.Store(int64(len(runs)))
				}
				s.done.Add(1)
			}
		})
	}
	group.Wait()
	for _, d := range slices.Concat(logs...) {
		const mostErrors = 20
		if len(s.Errors) < mostErrors && !slices.ContainsFunc(s.Errors, func(other diag.Diagnostic) bool { return other.Place == d.Place }) {
			s.Errors = append(s.Errors, d)
		}
	}
	return cmp.Or(failures...)
}

func (s *Sweep) playNew(ctx context.Context, options play.Options) (Run, error) {
	game, err := play.New(options)
	if err != nil {
		return Run{}, err
	}
	return s.Play(ctx, game)
}

// Play makes a run of a game that has just started from some of the Sweep's Options.
func (s *Sweep) Play(ctx context.Context, game *play.Game) (Run, error) {
	run, w := Run{Seed: game.Seed()}, game.World()
	until, err := explore.NewCondition(s.plan.Until)
	if err != nil {
		return run, err
	}
	until.Listen(w)
	defer func() { w.Overhear = nil }()
	over := func() bool {
		run.Finished, _ = until.Test(game)
		run.Ticks = game.Frame()
		return run.Finished || run.Ticks >= s.plan.Ticks || w.Stops() > 0 || ctx.Err() != nil
	}
	stopped := over()
	if !stopped && s.plan.Script != nil {
		if stopped, err = s.plan.Script.Steer(ctx, game, over); err != nil {
			return run, err
		}
	}
	var player *explore.Player
	if s.plan.Random {
		player = explore.NewPlayer(w, explore.Controls{}, run.Seed)
		defer w.WatchInput(nil)
	}
	for input := []world.Input(nil); !stopped; stopped = over() {
		if player != nil {
			input = player.Next(input[:0])
		}
		for _, in := range input {
			game.Input(in)
		}
		game.Step()
	}
	switch {
	case ctx.Err() != nil:
		return run, ctx.Err()
	case w.Stops() > 0:
		return run, fmt.Errorf("a script ran on without end, with seed %d", run.Seed)
	}
	if run.thrown = until.Unanswered(); run.Finished {
		return run, s.measure(&run, w)
	}
	return run, nil
}

func (s *Sweep) measure(run *Run, w *world.World) error {
	for _, m := range s.plan.Measures {
		watch, _ := script.NewWatch(m.Expression) // New has read it
		v, err := watch.Value(w)
		if err == nil && v.Kind() != value.KindBool && (v.Kind() != value.KindNumber || v.Num()-v.Num() != 0) {
			err = fmt.Errorf("it gave %s, not a number or true or false", script.Literal(v))
		}
		if err != nil {
			return fmt.Errorf("the measure %s failed at the end of the run with seed %d: %v", m.Name, run.Seed, err)
		}
		run.Values = append(run.Values, v)
	}
	return nil
}
