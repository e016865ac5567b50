// Package rewind holds the panels that look into a play: the scrubber, the paths of a replay,
// "Why this value?", the stepper, the play-tests and the profiler.
package rewind

import (
	"fmt"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Scrubber is the Timeline in play: the history as a track to drag along, and the buttons that move through it.
type Scrubber struct {
	Content fyne.CanvasObject

	ed           *edit.Editor
	track        *track
	clock, hint  *widgets.Label
	pause, again *widgets.Button
	onResume     func()
}

// NewScrubber returns the scrubber. OnResume runs when it sets the game going, so that the game can get the keys.
func NewScrubber(ed *edit.Editor, onResume, saveTest func()) *Scrubber {
	s := &Scrubber{ed: ed, clock: widgets.NewLabel(""), hint: widgets.NewDimLabel(""), onResume: onResume}
	s.track = newTrack(ed)
	s.hint.Shrink, s.clock.Style.Monospace = true, true
	s.pause = widgets.NewIconButton("pause", "Pause, or go on from here", s.togglePause).WithKeys("F6")
	s.again = widgets.NewButton("Replay from here", "replay", s.Replay).WithKeys("F8")
	s.again.Tip = "Play the recorded input again, on the game as it stands now"
	save := widgets.NewButton("Save as play-test…", "tests", saveTest).WithLook(widgets.Flat)
	save.Tip = "Keep this run, up to here, as a test"
	bar := widgets.Row(4,
		widgets.NewIconButton("stepBack", "One tick back", func() { s.Move(-1) }).WithKeys("Ctrl+,"), s.pause,
		widgets.NewIconButton("step", "One tick forward", func() { s.Move(1) }).WithKeys("Ctrl+."),
		widgets.Pad(4, 0, s.clock), s.again, widgets.Grow(widgets.Pad(6, 0, s.hint)), save)
	s.Content = widgets.Column(0, widgets.Pad(6, 4, widgets.Sized(0, theme.RowHeight, bar)), widgets.Grow(s.track))
	return s
}

// Move pauses and goes some ticks back or forward. Past the end of the history it plays a new tick.
func (s *Scrubber) Move(ticks int) {
	game := s.ed.Game()
	if game == nil {
		return
	}
	if _, last := game.Span(); ticks > 0 && game.Frame() == last {
		widgets.ToastError(widgets.CanvasOf(s.track), s.ed.Step())
	} else if !s.ed.Seek(game.Frame()+ticks) && ticks < 0 {
		widgets.Toast(widgets.CanvasOf(s.track), "This is the start of the history.")
	}
}

// CanReplay reports whether there is recorded input after the moment that is shown.
func (s *Scrubber) CanReplay() bool {
	game := s.ed.Game()
	if game == nil {
		return false
	}
	_, last := game.Span()
	return game.Frame() < last
}

// Replay feeds the recorded input to the game from the moment that is shown. It pauses when that runs out.
func (s *Scrubber) Replay() {
	if s.CanReplay() {
		s.ed.Game().Replay()
		s.track.replaying = true
		s.ed.SetPaused(false)
		s.onResume()
	}
}

func (s *Scrubber) togglePause() {
	if s.ed.SetPaused(!s.ed.Paused()); !s.ed.Paused() {
		s.onResume()
	}
}

// Changed follows the Editor.
func (s *Scrubber) Changed(c edit.Change) {
	if c.Has(edit.Shown) {
		s.track.reset()
	}
	if game := s.ed.Game(); s.track.replaying && game != nil && !game.Replaying() {
		s.track.replaying = false
		s.ed.SetPaused(true)
	}
}

// Update shows the game as it is now.
func (s *Scrubber) Update() {
	game := s.ed.Game()
	if game == nil {
		return
	}
	s.clock.SetText(fmt.Sprintf("%s  tick %-5d", clock(game.Frame(), 2), game.Frame()))
	s.again.SetEnabled(s.CanReplay())
	if s.ed.Paused() {
		s.pause.Set("", "play")
	} else {
		s.pause.Set("", "pause")
	}
	switch {
	case game.Replaying():
		s.hint.SetText("Replaying the recorded input.")
	case !s.CanReplay():
		s.hint.SetText("Drag the track to rewind.")
	case len(s.ed.Selection()) == 0:
		s.hint.SetText("Select a Thing to see its path.")
	default:
		s.hint.SetText("Change a value, then replay.")
	}
	s.track.Redraw()
}

// clock spells a frame as minutes and seconds, with some decimals.
func clock(frame, decimals int) string {
	const minute = 60 * world.TicksPerSecond
	width := 2
	if decimals > 0 {
		width += 1 + decimals
	}
	return fmt.Sprintf("%d:%0*.*f", frame/minute, width, decimals, float64(frame%minute)/world.TicksPerSecond)
}
