package headless

import (
	"image"
	"math"
	"runtime"
	"slices"
	"time"

	"diorama/runtime/play"
	"diorama/runtime/render"
	"diorama/runtime/value"
)

// measures holds what --stats reports.
type measures struct {
	load         time.Duration
	ticks, draws []time.Duration
	allocations  uint64
}

func (f *Flags) play(game *play.Game, m *measures) {
	var renderer render.Renderer
	var frame *image.RGBA
	var before, after runtime.MemStats
	for range f.ticks {
		if f.stats {
			runtime.ReadMemStats(&before)
		}
		began := time.Now()
		game.Step()
		if took := time.Since(began); f.stats {
			runtime.ReadMemStats(&after)
			m.ticks, m.allocations = append(m.ticks, took), m.allocations+after.Mallocs-before.Mallocs
		}
		if f.draw {
			began = time.Now()
			if frame = renderer.Game(game.World(), frame); f.stats {
				m.draws = append(m.draws, time.Since(began))
			}
		}
	}
}

func (m *measures) figures(game *play.Game) value.Value {
	rounded := func(n float64) value.Value { return value.Num(math.Round(n*1e4) / 1e4) }
	milliseconds := func(d time.Duration) value.Value { return rounded(d.Seconds() * 1e3) }
	// ranked returns the time at a share of the way from the shortest to the longest.
	ranked := func(times []time.Duration, share float64) value.Value {
		if len(times) == 0 {
			return value.Num(0)
		}
		return milliseconds(slices.Sorted(slices.Values(times))[min(int(share*float64(len(times))), len(times)-1)])
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return value.Record(
		value.M("things", value.Int(game.World().Count())),
		value.M("loadMs", milliseconds(m.load)),
		value.M("tickMs", ranked(m.ticks, 0.5)),
		value.M("tickMaxMs", ranked(m.ticks, 1)),
		value.M("drawMs", ranked(m.draws, 0.5)),
		value.M("allocsPerTick", rounded(float64(m.allocations)/float64(max(len(m.ticks), 1)))),
		value.M("heapMB", rounded(float64(memory.HeapAlloc)/(1<<20))),
	)
}
