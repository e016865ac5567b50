package edit

import (
	"errors"

	"diorama/runtime/diag"
	"diorama/runtime/play"
)

// The Editor's controls of play.

var (
	errNotPlaying = errors.New("the game is not playing")
	errPlaying    = errors.New("stop the game first: this changes the scene, not the game")
)

// Playing reports whether there is a game, paused or not.
func (e *Editor) Playing() bool { return e.Playthrough != nil }

// Paused reports whether there is a game, and it is paused.
func (e *Editor) Paused() bool { return e.Playing() && e.Playthrough.paused }

// Game returns the game in play, or nil: for input, history and inquiries.
// After moving it other than by Tick, Step or Seek, call GameMoved.
func (e *Editor) Game() *play.Game {
	if !e.Playing() {
		return nil
	}
	return e.Playthrough.game
}

// Play starts a game from the current tab's scene, unless one is playing. Nothing moves until Tick is called.
func (e *Editor) Play() error { return e.PlayFrom(e.tab, nil) }

// PlayFrom is Play from any of the project's scenes. Every scene plays as it stands, saved or not.
// Change, which may be nil, has the last word on the game's options.
func (e *Editor) PlayFrom(first *Document, change func(*play.Options)) error {
	if e.Playing() {
		return nil
	}
	e.finishInput()
	e.Project.recovery.protect()
	for _, d := range e.Project.loaded() {
		d.keepNewIdentities()
	}
	e.console.fresh = len(e.console.entries)
	options := play.Options{Seed: e.Seed, Speaker: e.Speaker, Saves: e.Project.saves(first), OnLog: e.console.put}
	if change != nil {
		change(&options)
	}
	p, err := startPlaythrough(first, options)
	if err != nil {
		return err
	}
	p.cameFrom, p.blueprint = e.Doc, e.Doc.blueprint
	if p.blueprint != "" {
		e.show(e.tab, e.tab, "")
	}
	e.selections[e.tab] = e.ids
	e.Playthrough, e.Things, e.console.game, e.pruneDue = p, p, p.game.Log(), true
	e.beginPlay()
	e.note(Shown | Playback | Status | Tree)
	e.GameMoved()
	return nil
}

// SetPaused pauses or resumes the game, if there is one.
func (e *Editor) SetPaused(paused bool) {
	if p := e.Playthrough; p != nil && p.paused != paused {
		p.paused = paused
		e.announce(Playback)
	}
}

// Tick plays up to so many ticks, and none while paused. Something that pauses in a tick, as a breakpoint does, ends the run.
func (e *Editor) Tick(ticks int) {
	p := e.Playthrough
	if p == nil || p.paused || ticks <= 0 {
		return
	}
	e.held++ // notices wait until the World is between ticks
	func() {
		defer func() { e.held-- }()
		for ; ticks > 0 && !p.paused; ticks-- {
			p.game.Step()
		}
	}()
	if p.game.HasQuit() { // it stays on show, to be rewound or stopped
		e.console.log(diag.Diagnostic{Message: "the game has quit"})
		e.SetPaused(true)
	}
	e.GameMoved()
}

// Step plays one tick and pauses, starting a game if there is none.
func (e *Editor) Step() error {
	if err := e.Play(); err != nil {
		return err
	}
	e.Playthrough.paused = false
	e.Tick(1)
	e.SetPaused(true)
	return nil
}

// Seek pauses the game and shows one of its frames. It reports false if that is outside its history.
func (e *Editor) Seek(frame int) bool {
	if !e.Playing() {
		return false
	}
	e.finishInput()
	e.SetPaused(true)
	reached := e.Game().Seek(frame)
	e.GameMoved()
	return reached
}

// GameMoved tells the panels that the game's World has changed.
func (e *Editor) GameMoved() {
	if e.Playing() {
		e.Playthrough.moved()
		e.announce(0)
	}
}

// Tweaks returns the values that were changed by hand in this play, and that the project could keep but does not have.
func (e *Editor) Tweaks() []Tweak {
	if !e.Playing() {
		return nil
	}
	return e.Playthrough.keepable()
}

// Stop ends the game, and brings back what was being edited. It returns the Tweaks, for Project.KeepTweaks.
func (e *Editor) Stop() []Tweak {
	p := e.Playthrough
	if p == nil {
		return nil
	}
	e.finishInput()
	tweaks := p.keepable()
	p.game.Stop()
	e.recount()
	p.warnOfLost()
	e.endPlay()
	e.Playthrough, e.console.game, e.Things = nil, nil, e.tab
	if e.Doc != e.tab {
		e.wanted = e.selections[e.tab]
	}
	e.setDoc(e.tab)
	e.prune()
	if b, origin := p.cameFrom.scene.Blueprint(p.blueprint); b != nil && origin == "" {
		e.show(e.tab, p.cameFrom, b.ID)
	}
	e.announce(Playback | Status | Ticked | Console)
	return tweaks
}
