package play

import (
	"slices"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

// gameState is the play state that the World does not hold. Checkpoints share its lists, so they are
// never changed in place.
type gameState struct {
	scene    string
	level    *level   // the edition of it that the World has
	borrowed []string // the variables that it does not declare, which came from another scene
	arrival  arrival
	entries  int
	loads    int
	quit     bool
	tunings  []tuning    // of every scene
	saves    value.Value // a record of the text of each game that this play has saved, by slot
}

// newBytes estimates the memory that the state holds beyond an earlier one.
func (s gameState) newBytes(earlier gameState) (bytes int) {
	if s.saves.Same(earlier.saves) {
		return 0
	}
	for _, m := range s.saves.Members() {
		if !m.Value.Same(earlier.saves.Get(m.Key)) {
			bytes += len(m.Value.Str())
		}
	}
	return bytes
}

// State is the whole of a Game at one frame: its World, its scene, the keys that are held, and the
// games that it has saved. It never changes, and any number of goroutines may restore it at once.
type State struct {
	snapshot *world.Snapshot
	game     gameState
	frame    int
}

// State returns the present state. It must not be called during a tick.
func (g *Game) State() *State { return &State{g.world.Snapshot(), g.now, g.frame} }

// Frame returns what Game.Frame did when the State was taken.
func (s *State) Frame() int { return s.frame }

// Scene returns what Game.Scene did when the State was taken.
func (s *State) Scene() string { return s.game.scene }

// Matches reports whether play goes on alike from two States of one game.
func (s *State) Matches(other *State) bool {
	a, b := s.game, other.game
	return a.scene == b.scene && a.quit == b.quit && a.saves.Equal(b.saves) && slices.Equal(a.borrowed, b.borrowed) &&
		a.arrival.data().Equal(b.arrival.data()) && s.snapshot.Data().Equal(other.snapshot.Data())
}

// Bytes estimates the memory that the State holds.
func (s *State) Bytes() int { return s.snapshot.Bytes() + s.game.newBytes(gameState{}) }

// Restore takes a Game that keeps no history to a State: its own, or that of another Game of the same
// scenes. Input that was queued is dropped. No hook runs, and nothing is logged or written.
// It fails only if the State's scene cannot be opened, and then changes nothing.
func (g *Game) Restore(s *State) error {
	l, err := g.open(s.game.scene)
	if err != nil {
		return err
	}
	if l == s.game.level {
		g.world.Restore(s.snapshot)
	} else {
		g.world.Adopt(s.snapshot, g.compile(s.game.scene, l, s.game.borrowed, s.game.arrival))
	}
	g.now, g.frame = s.game, s.frame
	g.now.level = l
	g.keyboard.adopt(g.world)
	return nil
}

// Tick is Step with exactly this input, for a Game that keeps no history and is given no Input.
func (g *Game) Tick(input ...world.Input) {
	if g.world.Playing() && !g.now.quit {
		g.advance(input)
		g.keepDiskInStep()
	}
}
