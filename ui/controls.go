package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// gameControls turns Fyne's keys and buttons into a game's input.
type gameControls struct{ send func(world.Input) }

var buttonNames = map[desktop.MouseButton]string{
	desktop.MouseButtonPrimary: "MouseLeft", desktop.MouseButtonSecondary: "MouseRight", desktop.MouseButtonTertiary: "MouseMiddle",
}

func (g gameControls) key(key fyne.KeyName, down bool) { g.named(string(key), down) }

func (g gameControls) button(button desktop.MouseButton, down bool) {
	g.named(buttonNames[button], down)
}

func (g gameControls) named(name string, down bool) {
	if proper, ok := field.KeyName(name); ok {
		g.send(world.Input{Key: proper, Down: down})
	}
}

// point moves the pointer, in the game's view.
func (g gameControls) point(at geom.Vec) {
	g.send(world.Input{At: geom.Vec{X: snapped(at.X, 1), Y: snapped(at.Y, 1)}})
}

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
	ticks := l.pace.due(start)
	for more, n := l.animation != nil, 0; more && n < ticks && time.Since(start) < frameBudget; n++ {
		before := time.Now()
		more = l.tick()
		l.cost += (time.Since(before) - l.cost) / 16
	}
}
