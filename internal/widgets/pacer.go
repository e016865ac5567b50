package widgets

import "time"

// Pacer runs a function when asked, but at most once in a period. A request that comes too soon
// is served when the period is over.
type Pacer struct {
	period  time.Duration
	run     func()
	last    time.Time
	waiting bool
}

// NewPacer returns a Pacer that has not run yet.
func NewPacer(period time.Duration, run func()) *Pacer { return &Pacer{period: period, run: run} }

// Ask requests a run.
func (p *Pacer) Ask() {
	wait := p.period - time.Since(p.last)
	if wait <= 0 {
		p.last = time.Now()
		p.run()
	} else if !p.waiting {
		p.waiting = true
		after(wait, func() {
			if p.waiting = false; time.Since(p.last) >= p.period {
				p.Ask()
			}
		})
	}
}
