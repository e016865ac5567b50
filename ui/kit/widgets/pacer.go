package widgets

import "time"

// Pacer runs a function when asked, but at most once in a period and for a fifth of the time.
// A request that comes too soon is served when the wait is over.
type Pacer struct {
	period  time.Duration
	run     func()
	next    time.Time
	waiting bool
}

// NewPacer returns a Pacer that has not run yet.
func NewPacer(period time.Duration, run func()) *Pacer { return &Pacer{period: period, run: run} }

// Ask requests a run.
func (p *Pacer) Ask() {
	wait := time.Until(p.next)
	if wait <= 0 {
		began := time.Now()
		p.next = began.Add(p.period)
		p.run()
		p.next = began.Add(max(p.period, 5*time.Since(began)))
		p.waiting = false
	} else if !p.waiting {
		p.waiting = true
		after(wait, func() {
			if p.waiting {
				p.waiting = false
				p.Ask()
			}
		})
	}
}
