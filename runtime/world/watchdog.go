package world

import (
	"errors"
	"maps"
	"runtime/metrics"
	"time"

	"diorama/runtime/diag"
)

// The budget of one tick, shared by all authors' code in it.
const (
	tickBudget = time.Second
	heapBudget = 512 << 20

	fuelPerAudit = 1024
	// A tick shorter than this is not looked into.
	quietTime = 20 * time.Millisecond
	// A longer gap between audits is a stalled machine, and counts only this much.
	longestSample = 100 * time.Millisecond
	// Once the budget is spent, a body that has had this much of it is stopped.
	// The share halves with each stop, so that many runaways still end soon.
	firstShare, leastShare = 200 * time.Millisecond, 4 * time.Millisecond
)

// watchdog finds the bodies that use up a tick, by sampling which one is running.
type watchdog struct {
	began, sampled time.Time
	used           time.Duration
	spent          map[string]time.Duration // by Body.Key
	stops          int                      // in this tick
	allStops       int
	heapAtFirst    uint64
}

// enter starts the budget for work that comes from outside, and returns the call that ends it.
func (w *World) enter() (leave func()) {
	if w.busy {
		return func() {}
	}
	w.begin()
	return func() { w.busy = false }
}

func (w *World) begin() {
	now := time.Now()
	clear(w.watchdog.spent)
	w.watchdog = watchdog{began: now, sampled: now, spent: w.watchdog.spent, allStops: w.watchdog.allStops}
	w.busy, w.fuel = true, fuelPerAudit
}

// Spend counts work: 1 for each round of a loop, and more for more. If the body has been
// stopped as a runaway, Spend abandons it. Every loop in an author's code must call it.
func (c *Call) Spend(units int) {
	w := c.World
	if w.fuel -= units; w.fuel < 0 {
		c.audit()
	}
}

func (c *Call) audit() {
	w := c.World
	w.fuel = fuelPerAudit
	if blamed := c.blamed(); w.busy && blamed.Body.Authored {
		if err := w.watchdog.sample(blamed.Body); err != nil {
			w.stop(blamed, err)
		}
	} else {
		w.watchdog.sampled = time.Now()
	}
	if w.isStopped(c.Body) {
		c.Throw(nil)
	}
}

// sample charges the time since the last sample to a body, and says why it must stop, if it must.
func (d *watchdog) sample(body *Body) error {
	now := time.Now()
	elapsed := min(now.Sub(d.sampled), longestSample)
	d.sampled = now
	d.used += elapsed
	if now.Sub(d.began) < quietTime {
		return nil
	}
	if d.spent == nil {
		d.spent = map[string]time.Duration{}
	}
	d.spent[body.Key] += elapsed
	if heap := heapSize(); d.heapAtFirst == 0 {
		d.heapAtFirst = heap
	} else if heap > d.heapAtFirst+heapBudget {
		d.heapAtFirst = heap
		return errors.New("it fills memory without end")
	}
	if d.used > tickBudget && d.spent[body.Key] > d.share() {
		return errors.New("it runs on without end, or takes more than a second of one tick")
	}
	return nil
}

func (d *watchdog) share() time.Duration {
	if d.used > tickBudget*3/2 {
		return leastShare
	}
	return max(firstShare>>d.stops, leastShare)
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Charge counts time that the body used without calling Spend.
func (c *Call) Charge(elapsed time.Duration) {
	c.World.watchdog.used += max(elapsed-longestSample, 0)
	c.audit()
}

// Runaway stops the innermost author's body, or else this one: it is named in the log and stays
// off, for every Thing, until it is edited or play restarts. The running body is abandoned.
func (c *Call) Runaway(why error) {
	c.World.stop(c.blamed(), why)
	c.Throw(nil)
}

func (w *World) stop(culprit *Call, why error) {
	w.fuel = 0 // so that the culprit learns of it at once
	if w.isStopped(culprit.Body) {
		return
	}
	stopped := map[string]bool{culprit.Body.Key: true}
	maps.Copy(stopped, w.stopped)
	w.stopped = stopped
	w.watchdog.stops++
	w.watchdog.allStops++
	d := diag.From(why, diag.Place{})
	d.Message = "stopped: " + d.Message
	if d.Hint == "" {
		d.Hint = "it stays off until it is edited or play restarts"
	}
	culprit.Report(d)
}

func (w *World) isStopped(body *Body) bool { return w.stopped != nil && w.stopped[body.Key] }

func (w *World) revive(key string) {
	if w.stopped[key] {
		w.stopped = maps.Clone(w.stopped)
		delete(w.stopped, key)
	}
}

// Stops counts the runaways that this World has ever stopped. A tick in which it rises
// depended on the wall clock, so replaying cannot repeat it.
func (w *World) Stops() int { return w.watchdog.allStops }

// Excuse calls f, and does not count the time and memory that it takes against the running body.
// It is for the editor's commands, when the console calls them.
func (c *Call) Excuse(f func()) {
	d, began := &c.World.watchdog, time.Now()
	unsampled := began.Sub(d.sampled)
	f()
	d.sampled, d.heapAtFirst = time.Now().Add(-unsampled), 0
}
