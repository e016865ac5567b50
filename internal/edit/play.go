package edit

import (
	"errors"
	"slices"

	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// session is one play.
type session struct {
	game     *play.Game
	paused   bool
	outdated bool   // the document has changed since the game last heard
	folder   string // that the game's paths start from, once Save As has moved the document; else ""

	floor  int     // how many steps were done when it began
	undone []*step // what could be redone then
	tweaks []Tweak
	added  []*record.Blueprint // one for each Thing that was added by hand
	// wanted is the selection with the Things that have left the game, which a rewind or Stop may bring back.
	wanted []ID

	revision, generation uint32 // of the game's World, at the last notice
	errors               int
}

var errNotPlaying = errors.New("the game is not playing")

// Playing reports whether there is a game, paused or not.
func (e *Editor) Playing() bool { return e.session != nil }

// Paused reports whether there is a game, and it is paused.
func (e *Editor) Paused() bool { return e.Playing() && e.session.paused }

// Game returns the game in play, or nil: for input, history and inquiries.
// After moving it other than by Tick, Step or Seek, call GameMoved.
func (e *Editor) Game() *play.Game {
	if !e.Playing() {
		return nil
	}
	return e.session.game
}

// Play starts a game from the scene, unless one is playing. Unsaved work is written aside first.
// Nothing moves until Tick is called.
func (e *Editor) Play() error {
	if e.Playing() {
		return nil
	}
	e.finishInput()
	if err := e.EditBlueprint(""); err != nil {
		return err
	}
	e.keepAside()
	e.console.fresh = len(e.console.entries)
	game, err := play.New(play.Options{Scene: e.scene, Path: e.file.Path, FS: e.file.FS, Assets: e.assets,
		Seed: e.Seed, Speaker: e.Speaker, Saves: e.Saves, Record: true,
		OnLog: e.logEntry})
	if err != nil {
		return err
	}
	e.session = &session{game: game, floor: len(e.done), undone: e.undone, wanted: e.selection}
	e.undone = nil
	e.pending.Kinds |= Stage | Playback | Status | Tree
	e.GameMoved()
	return nil
}

// SetPaused pauses or resumes the game, if there is one.
func (e *Editor) SetPaused(paused bool) {
	if e.Playing() && e.session.paused != paused {
		e.session.paused = paused
		e.announce(Playback)
	}
}

// Tick plays up to so many ticks, and none while paused. Something that pauses in a tick, as a breakpoint does, ends the run.
func (e *Editor) Tick(ticks int) {
	if !e.Playing() || e.Paused() || ticks <= 0 {
		return
	}
	e.depth++ // notices wait until the World is between ticks
	func() {
		defer func() { e.depth-- }()
		for s := e.session; ticks > 0 && !s.paused; ticks-- {
			s.game.Step()
		}
	}()
	e.GameMoved()
}

// Step plays one tick and pauses, starting a game if there is none.
func (e *Editor) Step() error {
	if err := e.Play(); err != nil {
		return err
	}
	e.session.paused = false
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
	reached := e.session.game.Seek(frame)
	e.GameMoved()
	return reached
}

// GameMoved tells the panels that the game's World has changed.
func (e *Editor) GameMoved() {
	s := e.session
	if s == nil {
		return
	}
	w := s.game.World()
	if s.revision != w.Revision() || s.generation != w.Generation() {
		s.revision, s.generation, e.pruneDue = w.Revision(), w.Generation(), true
		e.pending.Kinds |= Tree
	}
	if n := s.game.Log().Errors(); n != s.errors {
		s.errors = n
		e.pending.Kinds |= Console
	}
	e.announce(Ticked)
}

// Stop ends the game, and brings back the edited scene. It returns the values that were changed
// by hand and differ from the document's, for KeepTweaks.
func (e *Editor) Stop() []Tweak {
	if !e.Playing() {
		return nil
	}
	e.finishInput()
	s, tweaks := e.session, e.Tweaks()
	s.game.Stop()
	e.console.recount(s.game.Log())
	e.warnOfLost()
	e.session = nil
	e.done = append(e.done[:s.floor], documentSteps(e.done[s.floor:])...)
	if e.undone = documentSteps(e.undone); len(e.done) == s.floor && len(e.undone) == 0 {
		e.undone = s.undone
	}
	e.setSelection(s.wanted)
	e.announce(Stage | Playback | Status | Tree | Ticked | Console)
	return tweaks
}

// documentSteps drops from some steps all that only changed the game.
func documentSteps(steps []*step) []*step {
	return slices.DeleteFunc(steps, func(s *step) bool {
		s.ops = slices.DeleteFunc(s.ops, isLive)
		return len(s.ops) == 0
	})
}

func (e *Editor) undoFloor() int {
	if !e.Playing() {
		return 0
	}
	return e.session.floor
}

// inOtherScene reports whether the game has gone on to a scene that is not the document.
func (e *Editor) inOtherScene() bool { return e.Playing() && !e.session.game.InFirstScene() }

// updateGame gives the game the document's latest definitions, flows, blueprints and settings.
func (e *Editor) updateGame() {
	s := e.session
	if s == nil || !s.outdated {
		return
	}
	s.outdated = false
	if err := s.game.Reload(e.sceneForGame()); err != nil {
		e.warn(e.placeOf(nil, ""), "the game goes on without this change: %v", err)
		e.logWarnings()
	}
	e.pending.Kinds |= Ticked
}

func (e *Editor) spawnedFlow(id ID) value.Value {
	if t := e.spawnedRecord(id); t != nil {
		return t.Flow
	}
	return value.Value{}
}

func (e *Editor) spawnedRef(id ID) (string, error) {
	t := e.playing(id)
	if t == nil {
		return "", errGone
	}
	return ref.ByGUID(t.GUID()), nil
}
