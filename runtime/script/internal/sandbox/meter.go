package sandbox

import (
	"fmt"
	"time"
)

// The limits on what a script may build.
const (
	MaxString = 1 << 22 // characters in a string
	MaxArray  = 1 << 20 // items in an array, and values in one piece of stored data
	maxPairs  = 1 << 17 // properties that one call describes, each with an array or object of its own
	MaxDepth  = 256     // nesting of data
	MaxCalls  = 4000    // nesting of functions
)

// quantum is how much work passes between audits. A unit is about one turn of a compiled loop.
const quantum = 2048

// bulkDiscount divides what one operation spends beyond a quantum. That is the most it could cost, as when
// indexOf goes through a whole array, and a script must not be stopped for work that it did not do.
const bulkDiscount = 32

// longWork is the work from which one call can outlast the gap between audits.
const longWork = 1 << 16

// Meter counts a script's work and holds it to the limits. It needs no goroutine,
// so a script is never interrupted late.
type Meter struct {
	fuel    int
	longs   int       // how often longWork was spent at once
	audited time.Time // when the last audit ended
	// Audit is told now and then of the work since the last time. If the budget has run out, it ends the script as Stop does.
	Audit func(work int)
	// Charge is Audit for the time of one long call that could not be audited meanwhile.
	Charge func(time.Duration)
	// Stop ends the script with a panic that no script can catch.
	Stop func(why error)
}

// Spend counts work.
func (m *Meter) Spend(work int) {
	if m.fuel -= work; m.fuel < 0 {
		m.audit()
	}
}

// Refill starts the count afresh, so that it does not depend on what ran before.
func (m *Meter) Refill() { m.fuel = quantum }

//go:noinline
func (m *Meter) audit() {
	if m.fuel < -longWork {
		m.longs++
	}
	work := quantum - m.fuel/bulkDiscount
	m.Refill()
	m.Audit(work)
	m.audited = time.Now()
}

// settle charges for all the time since the last audit, which came within the call that has just ended.
func (m *Meter) settle() {
	m.Charge(time.Since(m.audited))
	m.audited = time.Now()
}

// CheckString stops the script if a string of this length is too long.
func (m *Meter) CheckString(length int) {
	if length > MaxString {
		m.stop("a string grew past %d characters", MaxString)
	}
}

// CheckArray stops the script if an array of this length is too long.
func (m *Meter) CheckArray(length int) {
	if length > MaxArray {
		m.stop("an array grew past %d items", MaxArray)
	}
}

// CheckPairs stops the script if Object.entries or the like would describe this many properties.
func (m *Meter) CheckPairs(count int) {
	if count > maxPairs {
		m.stop("more than %d entries were listed at once", maxPairs)
	}
}

// CheckDepth stops the script if data is nested this deep.
func (m *Meter) CheckDepth(depth int) {
	if depth > MaxDepth {
		m.stop("data is nested more than %d deep, or holds itself", MaxDepth)
	}
}

// CheckCalls stops the script if its functions nest this deep.
func (m *Meter) CheckCalls(depth int) {
	if depth > MaxCalls {
		m.stop("functions call each other more than %d deep", MaxCalls)
	}
}

//go:noinline
func (m *Meter) stop(format string, limit int) { m.Stop(fmt.Errorf(format, limit)) }
