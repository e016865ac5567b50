package play

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"diorama/assets"
	"diorama/runtime/world"
)

const minute = 60 * world.TicksPerSecond

// swarm returns the shooter example with about 2,000 shots in the air.
func swarm(b *testing.B, record bool) session {
	e, _ := assets.FindExample("shooter")
	options := example(b, e, e.Scene)
	options.Record = record
	s := begin(b, options)
	s.eval(`find("#ship").get("health").hp = 1e9; find("#title").visible = false; run("game", "resume")
		runtime.spawn("core", {x: 480, y: 250})
		for (let i = 0; i < 50; i++) runtime.spawn("gunner", {x: 19 * i, y: 20})`)
	s.steps(600)
	return s
}

// BenchmarkGoalRecording plays the same ticks with and without a history, a second of each in turn.
func BenchmarkGoalRecording(b *testing.B) {
	games, took := []session{swarm(b, false), swarm(b, true)}, [2]time.Duration{}
	for b.Loop() {
		for i, s := range games {
			began := time.Now()
			s.steps(world.TicksPerSecond)
			took[i] += time.Since(began)
		}
	}
	b.ReportMetric(100*(float64(took[1])/float64(took[0])-1), "%added")
	b.ReportMetric(float64(games[1].World().Count()), "things")
}

// BenchmarkGoalSeekAfterTenMinutes reaches random ticks of the last minute.
func BenchmarkGoalSeekAfterTenMinutes(b *testing.B) {
	s, random := swarm(b, true), rand.New(rand.NewPCG(1, 1))
	s.steps(10 * minute)
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	first, last := s.Span()
	var worst time.Duration
	for b.Loop() {
		began := time.Now()
		s.Seek(last - random.IntN(minute))
		worst = max(worst, time.Since(began))
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "heap-MB")
	b.ReportMetric(float64(last-first)/minute, "minutes")
	b.ReportMetric(float64(s.World().Count()), "things")
}
