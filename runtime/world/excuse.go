package world

import "time"

// Excuse calls f, and does not count the time and memory that it takes against the running body.
// It is for the editor's commands, when the console calls them.
func (c *Call) Excuse(f func()) {
	d, began := &c.World.watchdog, time.Now()
	unsampled := began.Sub(d.sampled)
	f()
	d.sampled, d.heapAtFirst = time.Now().Add(-unsampled), 0
}
