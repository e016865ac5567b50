package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is the least garbage that builds up between two collections. Go's own rule, as much
// again as is live, would have a small game collect every few ticks and a load a dozen times.
const headroom = 64 << 20

// tuneCollector keeps the headroom from now on, unless the user has chosen a pace.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		pace(struct{}{})
	}
}

// pace sets when the next collection starts, and runs again after it.
func pace(struct{}) {
	const leastLive = 4 << 20 // Go counts a smaller heap as this much
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100, 100*headroom/max(live[0].Value.Uint64(), leastLive))))
	runtime.AddCleanup(new([32]byte), pace, struct{}{})
}
