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

// searchFoxTrot returns a function that searches for searchTicks, once the game's files have been read.
func searchFoxTrot(b *testing.B) (run func() time.Duration) {
	collector.Tune() // as the program does
	search, err := start(b, foxTrot, 1, explore.Settings{Goal: foxTrotGoal, Ticks: searchTicks})
	runtime.GC()
	return func() time.Duration {
		began := time.Now()
		for more := err == nil; more; {
			more, err = search.Advance(context.Background())
		}
		if err != nil {
			b.Fatal(err)
		}
		return time.Since(began)
	}
}

const searchTicks = 200_000

// BenchmarkGoalSearchCost sets all else that the processor does in a search, the collecting of garbage too, against the game's ticks.
// It takes both from one profile, so that the machine's changes of pace fall on them alike.
func BenchmarkGoalSearchCost(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var ticking, other int64
	best := time.Hour
	for range 5 * b.N {
		run := searchFoxTrot(b)
		var recorded bytes.Buffer
		if err := pprof.StartCPUProfile(&recorded); err != nil {
			b.Skip(err)
		}
		best = min(best, run())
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
	b.ReportMetric(searchTicks/best.Seconds(), "ticks/s")
}

func isInTick(at *profile.Location) bool {
	return slices.ContainsFunc(at.Line, func(l profile.Line) bool { return strings.HasSuffix(l.Function.Name, "play.(*Game).Tick") })
}

func BenchmarkGoalSearchOnTwoCores(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	took := [2]time.Duration{time.Hour, time.Hour}
	for range 5 * b.N {
		for i := range took {
			runtime.GOMAXPROCS(i + 1)
			took[i] = min(took[i], searchFoxTrot(b)())
		}
	}
	b.ReportMetric(took[0].Seconds()/took[1].Seconds(), "x")
}
