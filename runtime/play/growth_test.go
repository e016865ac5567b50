package play

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"diorama/runtime/builtin"
	"diorama/runtime/scene"
)

// shapes write scenes of some number of Things.
var shapes = []struct {
	name  string
	write func(things int) string
}{
	{"wide", func(things int) string { return objects(things, func(i int) string { return mover(i, "") }) }},
	{"deep", func(things int) string {
		const depth = 200
		return objects(things/depth, func(i int) (chain string) {
			for level := range depth {
				chain = mover(i*depth+level, chain)
			}
			return chain
		})
	}},
	{"refs", func(things int) string {
		return objects(things, func(i int) string {
			return fmt.Sprintf(`{"name": "m%d", "x": %d, "components": [{"type": "follow", "fields": {"target": "#m%d"}}]}`, i, i*50, (i+things/2)%things)
		})
	}},
}

func mover(i int, child string) string {
	return fmt.Sprintf(`{"name": "m%d", "components": [{"type": "mover", "fields": {"vx": 5}}], "children": [%s]}`, i, child)
}

func objects(count int, write func(int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = write(i)
	}
	return `{"objects": [` + strings.Join(items, ",\n") + `]}`
}

var costNames = []string{"load", "save", "tick", "memory"}

// costs returns what a scene takes, in the order of costNames: times in nanoseconds and memory in bytes.
func costs(b *testing.B, text string) []float64 {
	heap := func() float64 {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc)
	}
	timed := func(work func()) float64 {
		began := time.Now()
		work()
		return float64(time.Since(began))
	}
	debug.FreeOSMemory() // as in a new process; or the small scene would run in the pages that the large one left
	registry, before := builtin.NewRegistry(), heap()
	var s session
	load := timed(func() {
		file, err := scene.Parse("a.json", []byte(text), registry)
		if err != nil || len(file.Check(registry)) > 0 {
			b.Fatal(err, file.Check(registry))
		}
		s = begin(b, Options{Scene: file.Scene, Keep: true})
	})
	memory := heap() - before
	tick := timed(func() { s.steps(20) }) / 20
	save := timed(func() {
		if err := scene.Write(io.Discard, s.options.Scene, registry, "a.json"); err != nil {
			b.Fatal(err)
		}
	})
	return []float64{load, save, tick, memory}
}

// BenchmarkGoalGrowth reports how many times as much 100,000 Things cost as 10,000, by the best run of each.
func BenchmarkGoalGrowth(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			texts, best := []string{shape.write(10_000), shape.write(100_000)}, [2][4]float64{}
			for b.Loop() {
				for round := range 3 * len(texts) {
					size := round % len(texts)
					for i, cost := range costs(b, texts[size]) {
						if best[size][i] == 0 || cost < best[size][i] {
							best[size][i] = cost
						}
					}
				}
			}
			for i, name := range costNames {
				b.ReportMetric(math.Round(10*best[1][i]/best[0][i])/10, name+"-x")
			}
			b.Logf("at 10,000: load %.1f ms, save %.1f ms, tick %.3f ms, %.1f MB", best[0][0]/1e6, best[0][1]/1e6, best[0][2]/1e6, best[0][3]/(1<<20))
		})
	}
}

// BenchmarkGoalGrowthOfHistory reports how many times as long it takes to record 30 minutes of 1,000 movers as 3, by the best run of each.
// The longer history outgrows its memory, and is thinned.
func BenchmarkGoalGrowthOfHistory(b *testing.B) {
	file, err := scene.Parse("a.json", []byte(shapes[0].write(1000)), builtin.NewRegistry())
	if err != nil {
		b.Fatal(err)
	}
	record := func(minutes int) time.Duration {
		debug.FreeOSMemory()
		s, began := begin(b, Options{Scene: file.Scene, Record: true}), time.Now()
		s.steps(minutes * minute)
		return time.Since(began)
	}
	short, long := time.Hour, time.Hour
	for b.Loop() {
		for range 3 {
			short, long = min(short, record(3)), min(long, record(30))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(long)/float64(short), "record-x")
}

// BenchmarkGoalGrowthFloor does no work but to touch as much memory as a tick of movers does.
// Its two figures show how much of a tick's growth is the processor's cache running out.
func BenchmarkGoalGrowthFloor(b *testing.B) {
	type cacheLine [8]int
	for _, things := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(things), func(b *testing.B) {
			memory := make([][4]cacheLine, things) // a Thing, its Instance, its fields and the pointers to them
			for b.Loop() {
				for i := range memory {
					m := &memory[i]
					m[0][0] += m[1][0] + m[2][0] + m[3][0]
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*things), "ns/Thing")
		})
	}
}
