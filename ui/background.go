package ui

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/widgets"
)

// job is what work in the background knows of the user: whether they have cancelled it, and how to
// tell them how far it has come.
type job struct {
	context.Context
	say func(progress string)
}

// inBackground runs work in another goroutine and then done in this one. If that takes long, a dialog
// shows the label and the progress; after its Cancel, done never runs. The work must not touch the open Editor.
func (s *shell) inBackground(label string, work func(job) error, done func(error)) {
	ctx, cancel := context.WithCancel(context.Background())
	result, text := make(chan error, 1), widgets.NewDimLabel("")
	text.Shrink = true
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				result <- fmt.Errorf("this is a fault in Diorama: %v", cause)
			}
		}()
		result <- work(job{ctx, func(progress string) { fyne.Do(func() { text.SetText(progress) }) }})
	}()
	var impatience <-chan time.Time
	if widgets.OnDesktop() {
		impatience = time.After(150 * time.Millisecond)
	}
	select {
	case err := <-result:
		cancel()
		done(err)
		return
	case <-impatience:
	}
	bar := widget.NewProgressBarInfinite()
	giveUp := func() {
		cancel()
		bar.Stop()
		s.showSomething()
	}
	dialog := widgets.ShowDialog(s.canvas, label, widgets.Column(8, widgets.Sized(380, 8, bar), text), widgets.Choice{Label: "Cancel", Do: giveUp})
	dialog.OnDismiss = func(bool) { giveUp() }
	bar.Refresh() // which sets it going
	s.later(func() func() {
		err := <-result
		return func() {
			if ctx.Err() == nil {
				cancel()
				bar.Stop()
				dialog.Close()
				done(err)
			}
		}
	})
}

// later runs work in another goroutine, and what it returns in Fyne's. Without a real window, where
// there is no such goroutine, both run at once.
func (s *shell) later(work func() func()) {
	if !widgets.OnDesktop() {
		work()()
		return
	}
	go func() {
		defer func() {
			if cause := recover(); cause != nil { // only on Fyne's goroutine can unsaved work be kept
				report := fmt.Sprintf("%v\n%s", cause, debug.Stack())
				fyne.Do(func() { panic(report) })
			}
		}()
		fyne.Do(work())
	}()
}
