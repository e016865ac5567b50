package fynefix

import (
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	// quietTicks is how many of Fyne's ticks in a row must find nothing to do before it dozes. It must be
	// 2 or more: only between two quiet ticks is Fyne's loop sure to see that the app has quit.
	quietTicks = 2
	// What Fyne queues for itself, such as the end of a double click, wakes nothing. It comes soon after an
	// event, so the first doze is short and each that runs its whole time doubles the next. The longest
	// lets Fyne renew its caches, which it does in the ten seconds before they would expire.
	shortestDoze, longestDoze = 50 * time.Millisecond, 6 * time.Second
)

// Events is the queue of the window system's events.
type Events struct {
	Wait func(seconds float64) // until one comes
	Post func()                // an empty one, from any goroutine
}

// dozingDriver stops Fyne's loop, which polls for events sixty times a second whether or not there are any.
// It is an animation, since those run in each tick, just before painting. When nothing is to be painted,
// animated or run, it waits there for the next event or the next call from another goroutine.
type dozingDriver struct {
	desktopDriver
	events Events

	animations map[*fyne.Animation]bool
	queued     atomic.Int32 // calls from other goroutines that have not yet run
	dozing     atomic.Bool
	quiet      int
	doze       time.Duration
}

type desktopDriver interface {
	fyne.Driver
	desktop.Driver
}

// dirtyCanvas is the part of Fyne's own canvas that says whether a frame is due.
type dirtyCanvas interface {
	CheckDirtyAndClear() bool
	SetDirty()
}

func newDozingDriver(driver desktopDriver, events Events) *dozingDriver {
	d := &dozingDriver{desktopDriver: driver, events: events, animations: map[*fyne.Animation]bool{}}
	driver.StartAnimation(&fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) { d.tick() }})
	return d
}

func (d *dozingDriver) tick() {
	if d.busy() {
		d.quiet, d.doze = 0, 0
		return
	}
	if d.quiet++; d.quiet < quietTicks {
		return
	}
	d.doze = min(max(2*d.doze, shortestDoze), longestDoze)
	began := time.Now()
	// A call that is queued after this store sees it, and sends an event; one from before is counted.
	if d.dozing.Store(true); d.queued.Load() == 0 {
		d.events.Wait(d.doze.Seconds())
	}
	d.dozing.Store(false)
	if d.quiet = 0; time.Since(began) < d.doze*9/10 {
		d.doze = 0
	}
}

func (d *dozingDriver) busy() bool {
	for _, window := range d.AllWindows() {
		canvas, known := window.Canvas().(dirtyCanvas)
		if !known {
			return true
		}
		if canvas.CheckDirtyAndClear() {
			canvas.SetDirty()
			return true
		}
	}
	return len(d.animations) > 0 || len(d.AllWindows()) == 0
}

func (d *dozingDriver) DoFromGoroutine(f func(), wait bool) {
	if d.queued.Add(1); d.dozing.Load() {
		d.wake()
	}
	d.desktopDriver.DoFromGoroutine(func() {
		d.queued.Add(-1)
		d.quiet = 0
		f()
	}, wait)
}

// wake ends a doze.
func (d *dozingDriver) wake() {
	defer func() { _ = recover() }() // GLFW panics if the app has ended meanwhile
	d.events.Post()
}

// StartAnimation keeps the loop going until StopAnimation. Fyne does not say when an animation ends by
// itself, but all of the editor's run until they are stopped.
func (d *dozingDriver) StartAnimation(a *fyne.Animation) {
	d.animations[a] = true
	d.desktopDriver.StartAnimation(a)
}

func (d *dozingDriver) StopAnimation(a *fyne.Animation) {
	delete(d.animations, a)
	d.desktopDriver.StopAnimation(a)
}
