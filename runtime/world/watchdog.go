package world

import (
	"errors"
	"maps"
	"runtime"
	"runtime/metrics"
	"time"

	"diorama/runtime/diag"
)

// The budget of one tick, shared by all authors' code in it. Work is counted, and valued at what it takes on
// an ordinary computer, so a runaway is stopped at the same point everywhere. The clock and the heap are
// watched only for what the count misses.
const (
	tickBudget = time.Second
	heapBudget = 512 << 20

	// What a unit of Spend and a unit of Worked are worth.
	fuelTime, workTime = 40 * time.Nanosecond, 5 * time.Nanosecond
	// Time counts against a body only where it is this many times what its work is worth.
	slack = 6

	fuelPerAudit = 1024
	// The heap is not looked at in a tick shorter than this.
	quietTime = 20 * time.Millisecond
	// A longer gap between audits is a stalled machine, and counts only this much.
	longestSample = 100 * time.Millisecond
	// Once the budget is spent, a body that has had this much of it is stopped.
	// The share halves with each stop, so that many runaways still end soon.
	firstShare, leastShare = 200 * time.Millisecond, 4 * time.Millisecond
)

// slowness is how many times longer the same code takes on this platform.
var slowness = max(1, map[string]time.Duration{"wasm": 10}[runtime.GOARCH])

// watchdog finds the bodies that use up a tick, by sampling which one is running.
type watchdog struct {
	began, sampled time.Time
	counted, timed account
	stops          int // in this tick
	allStops       int
	heapAtFirst    uint64
	onBudget       func()
}

// account is what a tick has used, in all and by Body.Key.
type account struct {
	used  time.Duration
	spent map[string]time.Duration
}

// overdraws charges a body, and reports whether it must stop, given how many have been stopped in this tick.
func (a *account) overdraws(body *Body, amount time.Duration, stops int) bool {
	if a.used += amount; a.used < quietTime {
		return false
	}
	if a.spent == nil {
		a.spent = map[string]time.Duration{}
	}
	a.spent[body.Key] += amount
	share := max(firstShare>>stops, leastShare)
	if a.used > tickBudget*3/2 {
		share = leastShare
	}
	return a.used > tickBudget && a.spent[body.Key] > share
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
	now, d := time.Now(), &w.watchdog
	*d = watchdog{began: now, sampled: now, allStops: d.allStops, onBudget: d.onBudget}
	w.busy, w.fuel = true, fuelPerAudit
	if d.onBudget != nil {
		d.onBudget()
	}
}

// OnBudget has a function called whenever a budget starts. It is for the script engine, which keeps a count of its own.
func (w *World) OnBudget(f func()) { w.watchdog.onBudget = f }

// Spend counts work: 1 for each round of a loop, and more for more. If the body has been
// stopped as a runaway, Spend abandons it. Every loop in an author's code must call it.
// The units must not depend on the clock, or on what a cache holds.
func (c *Call) Spend(units int) {
	w := c.World
	if w.fuel -= units; w.fuel < 0 {
		c.audit()
	}
}

func (c *Call) audit() {
	units := fuelPerAudit - c.World.fuel
	c.World.fuel = fuelPerAudit
	c.charge(time.Duration(units) * fuelTime)
}

// Worked is Spend for a batch of small steps, each about one turn of a compiled script's loop.
func (c *Call) Worked(steps int) { c.charge(time.Duration(steps) * workTime) }

func (c *Call) charge(worth time.Duration) {
	w := c.World
	if blamed := c.blamed(); w.busy && blamed.Body.Authored {
		if err := w.watchdog.sample(blamed.Body, worth); err != nil {
			w.stop(blamed, err)
		}
	} else {
		w.watchdog.sampled = time.Now()
	}
	if w.isStopped(c.Body) {
		c.Throw(nil)
	}
}

// sample charges a body with some work and with the time since the last sample, and says why it must stop, if it must.
func (d *watchdog) sample(body *Body, worth time.Duration) error {
	now := time.Now()
	elapsed := min(now.Sub(d.sampled)/slowness, longestSample)
	d.sampled = now
	if d.counted.overdraws(body, worth, d.stops) {
		return errors.New("it runs on without end, or does more than a second's work in one tick")
	}
	if d.timed.overdraws(body, elapsed-slack*worth, d.stops) {
		return errors.New("it runs on without end, or takes more than a second of one tick")
	}
	if now.Sub(d.began) < quietTime {
		return nil
	}
	if heap := heapSize(); d.heapAtFirst == 0 {
		d.heapAtFirst = heap
	} else if heap > d.heapAtFirst+heapBudget {
		d.heapAtFirst = heap
		return errors.New("it fills memory without end")
	}
	return nil
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Charge counts time that the body used without calling Spend.
func (c *Call) Charge(elapsed time.Duration) {
	c.World.watchdog.timed.used += max(elapsed/slowness-longestSample, 0)
	c.charge(0)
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
// took long, and may have depended on the clock, so a rewind must not replay it.
func (w *World) Stops() int { return w.watchdog.allStops }

// Excuse calls f, and does not count the time and memory that it takes against the running body.
// It is for the editor's commands, when the console calls them.
func (c *Call) Excuse(f func()) {
	d, began := &c.World.watchdog, time.Now()
	unsampled := began.Sub(d.sampled)
	f()
	d.sampled, d.heapAtFirst = time.Now().Add(-unsampled), 0
}
