package explore_test

import (
	"context"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"diorama/internal/collector"
	"diorama/internal/explore"
	"diorama/internal/launch"
	"diorama/runtime/play"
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

// searchFoxTrot also returns the time that the search took once its files were read, by the clock and on the processor.
func searchFoxTrot(b *testing.B, ticks int) (_ *explore.Search, took, used time.Duration) {
	collector.Tune() // as the program does
	search, err := start(b, foxTrot, 1, explore.Settings{Goal: foxTrotGoal, Ticks: ticks})
	began, spent := time.Now(), processorTime()
	for more := err == nil; more; {
		more, err = search.Advance(context.Background())
	}
	if err != nil {
		b.Fatal(err)
	}
	return search, time.Since(began), processorTime() - spent
}

// BenchmarkGoalSearchCost compares a search with playing as many ticks of the routes that it found, by the best of five runs of each.
func BenchmarkGoalSearchCost(b *testing.B) {
	const ticks = 200_000
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	opened, err := launch.Open(foxTrot)
	if err != nil {
		b.Fatal(err)
	}
	searching, playing := time.Hour, time.Hour
	for range 5 * b.N {
		search, _, used := searchFoxTrot(b, ticks)
		searching = min(searching, used)
		routes := search.Report().Routes()
		game, _ := play.New(opened.Options().Detached())
		first, played := game.State(), 0
		runtime.GC()
		began := processorTime()
		for i := 0; played < ticks; i++ {
			if err := game.Restore(first); err != nil {
				b.Fatal(err)
			}
			routes[i%len(routes)].Play(game, nil)
			played += routes[i%len(routes)].Ticks
		}
		playing = min(playing, (processorTime()-began)*ticks/time.Duration(played))
	}
	b.ReportMetric(100*(searching.Seconds()/playing.Seconds()-1), "%added")
	b.ReportMetric(ticks/searching.Seconds(), "ticks/s")
}

func BenchmarkGoalSearchOnTwoCores(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	took := [2]time.Duration{time.Hour, time.Hour}
	for range 5 * b.N {
		for i := range took {
			runtime.GOMAXPROCS(i + 1)
			_, more, _ := searchFoxTrot(b, 200_000)
			took[i] = min(took[i], more)
		}
	}
	b.ReportMetric(took[0].Seconds()/took[1].Seconds(), "x")
}
