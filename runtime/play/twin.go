package play

import (
	"sync"

	"diorama/runtime/record"
)

// Twin returns what starts another game of the same scenes, which can restore this one's States.
// It has no speaker, log or history, and never reaches the saved games on disk.
func (g *Game) Twin() Options {
	options := g.options.Detached()
	options.Scene = g.firstScene
	return options
}

// Detached returns the Options with no speaker, log, history or saved games on disk. Any number of
// games that they start, one after another, can then play at once: each copies the scenes for itself.
func (o Options) Detached() Options {
	detached := Options{Scene: o.Scene, Path: o.Path, FS: o.FS, Read: o.Read, Assets: o.Assets, Seed: o.Seed}
	if o.Assets == nil {
		detached.Assets = libraryFor(o)
	}
	if o.Open != nil {
		var turn sync.Mutex
		detached.Open = func(path string) (*record.Scene, error) {
			turn.Lock()
			defer turn.Unlock()
			s, err := o.Open(path)
			if s != nil {
				s = s.Clone()
			}
			return s, err
		}
	}
	return detached
}
