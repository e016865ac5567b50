package explore_test

import (
	"bytes"
	"context"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"diorama/internal/collector"
	"diorama/internal/explore"
)

var (
	foxTrot     = filepath.Join("..", "..", "assets", "examples", "platformer")
	foxTrotGoal = `find("#won").visible`
)

// BenchmarkGoalWinFoxTrot wins both levels from the title, on one core, for each of ten seeds.
func BenchmarkGoalWinFoxTrot(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var all, worst time.Duration
	for b.Loop() {
		for seed := range uint64(10) {
			began := processorTime()
			search := untilWon(b, foxTrot, seed+1, explore.Settings{Goal: foxTrotGoal})
			if !search.Won() {
				b.Fatal("not won with seed", seed+1)
			}
			all, worst = all+processorTime()-began, max(worst, processorTime()-began)
		}
	}
	b.ReportMetric(all.Seconds()/float64(10*b.N), "s-mean")
	b.ReportMetric(worst.Seconds(), "s-worst")
}

// searchFoxTrot returns a function that plays the next round of a search on some cores, and tells how long that took: 0 once it is over.
func searchFoxTrot(b *testing.B, ticks, cores int) (round func() time.Duration) {
	collector.Tune() // as the program does
	search, err := start(b, foxTrot, 1, explore.Settings{Goal: foxTrotGoal, Ticks: ticks, Workers: cores})
	if err != nil {
		b.Fatal(err)
	}
	runtime.GC()
	return func() time.Duration {
		began := time.Now()
		if search.Ticks() >= ticks {
			return 0
		} else if _, err := search.Advance(context.Background()); err != nil {
			b.Error(err)
			return 0
		}
		return time.Since(began)
	}
}

// BenchmarkGoalSearchCost sets all else that the processor does in a search, the collecting of garbage too, against the game's ticks.
// It takes both from one profile, so that the machine's changes of pace fall on them alike.
func BenchmarkGoalSearchCost(b *testing.B) {
	const ticks = 200_000 // the start of a search, when it keeps the most
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var ticking, other int64
	best := time.Hour
	for range 5 * b.N {
		round, began := searchFoxTrot(b, ticks, 1), time.Now()
		var recorded bytes.Buffer
		if err := pprof.StartCPUProfile(&recorded); err != nil {
			b.Skip(err)
		}
		for round() > 0 {
		}
		best = min(best, time.Since(began))
		pprof.StopCPUProfile()
		read, err := profile.Parse(&recorded)
		if err != nil {
			b.Fatal(err)
		}
		for _, sample := range read.Sample {
			if slices.ContainsFunc(sample.Location, isInTick) {
				ticking += sample.Value[0]
			} else {
				other += sample.Value[0]
			}
		}
	}
	b.ReportMetric(100*float64(other)/float64(ticking), "%added")
	b.ReportMetric(ticks/best.Seconds(), "ticks/s")
}

func isInTick(at *profile.Location) bool {
	return slices.ContainsFunc(at.Line, func(l profile.Line) bool { return strings.HasSuffix(l.Function.Name, "play.(*Game).Tick") })
}

// BenchmarkGoalSearchOnTwoCores plays the same search on one core and on two, a round of each in turn, so that the machine's changes of
// pace fall on both alike. The ceiling is what the machine gives two searches that share nothing.
func BenchmarkGoalSearchOnTwoCores(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	const ticks = 600_000
	var alone, together, apart time.Duration
	for b.Loop() {
		one, two, first, second := searchFoxTrot(b, ticks, 1), searchFoxTrot(b, ticks, 2), searchFoxTrot(b, ticks, 1), searchFoxTrot(b, ticks, 1)
		for took, done := time.Hour, make(chan time.Duration); took > 0; {
			runtime.GOMAXPROCS(1)
			alone += one()
			runtime.GOMAXPROCS(2)
			took = two()
			go func() { done <- second() }()
			together, apart = together+took, apart+(first()+<-done)/2
		}
	}
	b.ReportMetric(alone.Seconds()/together.Seconds(), "x")
	b.ReportMetric(2*alone.Seconds()/apart.Seconds(), "x-ceiling")
}
