// Package collector sets the pace of Go's garbage collector to suit games.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// headroom is the least garbage that builds up between two collections. Go's own rule, as much
// again as is live, would have a small game collect every few ticks and a load a dozen times.
const headroom = 64 << 20

// leastGoal is a size of the heap below which nothing is collected.
var leastGoal atomic.Uint64

// MakeRoomFor puts off collecting until a scene file can have been loaded. Nearly all that a load
// allocates stays, so a collection on the way would only mark it again.
func MakeRoomFor(file string) {
	const perByte, most = 32, 384 << 20
	if info, err := os.Stat(file); err == nil {
		leastGoal.Store(uint64(min(info.Size(), most/perByte) * perByte))
		setPace()
	}
}

// Tune keeps the headroom from now on.
func Tune() {
	setPace()
	runtime.AddCleanup(new([32]byte), func(struct{}) { Tune() }, struct{}{}) // after the next collection
}

// setPace sets when the next collection starts, unless the user has chosen a pace.
func setPace() {
	const leastLive = 4 << 20 // Go counts a smaller heap as this much
	if os.Getenv("GOGC") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), leastLive)
	goal := max(2*live, live+headroom, leastGoal.Load())
	debug.SetGCPercent(int(100 * (goal - live) / live))
}
