package ui

import (
	"time"

	"fyne.io/fyne/v2"

	"diorama/runtime/world"
)

const (
	tickLength = time.Second / world.TicksPerSecond
	// mostTicksPerFrame and frameBudget bound the catching up after a slow frame. Beyond them the game
	// runs slow rather than freezing the window; no tick is ever skipped.
	mostTicksPerFrame = 6
	frameBudget       = 25 * time.Millisecond
)

// pace says how many ticks each frame must play for the game to keep to the clock.
type pace struct {
	last time.Time
	owed time.Duration
}

func (p *pace) due(now time.Time) int {
	if p.last.IsZero() {
		// Starting half a tick in debt keeps a steady 60 frames a second at one tick each, despite jitter.
		p.last, p.owed = now.Add(-tickLength), tickLength/2
	}
	p.owed, p.last = p.owed+now.Sub(p.last), now
	ticks := int(p.owed / tickLength)
	p.owed %= tickLength
	return min(ticks, mostTicksPerFrame)
}

// frameLoop plays ticks just before each frame is painted. So only one frame is ever in flight: when
// painting is slow there are fewer frames, each with more ticks.
type frameLoop struct {
	// tick plays one tick, and reports whether more may follow.
	tick func() bool
	// extra is how many more ticks are played for each that the clock asks for.
	extra int

	animation *fyne.Animation
	pace      pace
	// cost is how long a tick takes, smoothed.
	cost time.Duration
}

// run starts or stops the loop. A stopped loop costs nothing.
func (l *frameLoop) run(on bool) {
	switch {
	case on && l.animation == nil:
		l.pace = pace{}
		l.animation = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) { l.frame() }}
		l.animation.Start()
	case !on && l.animation != nil:
		l.animation.Stop()
		l.animation = nil
	}
}

func (l *frameLoop) frame() {
	start := time.Now()
	ticks := l.pace.due(start) * (1 + l.extra)
	for more, n := l.animation != nil, 0; more && n < ticks && time.Since(start) < frameBudget; n++ {
		before := time.Now()
		more = l.tick()
		l.cost += (time.Since(before) - l.cost) / 16
	}
}
