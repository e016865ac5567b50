package sandbox

import (
	"fmt"
	"time"
)

// The limits on what a script may build.
const (
	MaxString = 1 << 22 // characters in a string
	MaxArray  = 1 << 20 // items in an array, and values in one piece of stored data
	MaxDepth  = 256     // nesting of data
	MaxCalls  = 4000    // nesting of functions
)

// quantum is how much work passes between audits. A unit is about one turn of a compiled loop.
const quantum = 2048

// Meter counts a script's work and holds it to the limits. It needs no goroutine,
// so a script is never interrupted late.
type Meter struct {
	fuel int
	// Audit is called now and then. If time or memory has run out, it ends the script as Stop does.
	Audit func()
	// Charge is Audit after one long call that could not be audited meanwhile.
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

//go:noinline
func (m *Meter) audit() {
	m.fuel = quantum
	m.Audit()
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
