package explore

import (
	"image"
	"regexp"

	"diorama/runtime/diag"
)

// tally is what a search has come across, before any of it is checked or tidied.
type tally struct {
	won    *node
	errors []*loggedError
	broken map[int]*node // by rule
	falls  []*fall

	spots     map[spot]*node // the quickest play to each
	spotOrder []spot
	steps     map[[2]uint64]bool
	crossings map[crossing]bool
	exits     map[uint64]bool // the resting places from which a play won, died or left the scene
	survived  map[uint64]bool // the facts that held in such plays
	harmless  map[uint64]bool // the features that had changed in plays that went on to win
}

// spot is a square of a scene's map.
type spot struct {
	level *level
	cell  image.Point
}

type loggedError struct {
	key uint64
	diag.Diagnostic
	at *node
}

func newTally() tally {
	return tally{broken: map[int]*node{}, spots: map[spot]*node{}, steps: map[[2]uint64]bool{}, crossings: map[crossing]bool{},
		exits: map[uint64]bool{}, survived: map[uint64]bool{}, harmless: map[uint64]bool{}}
}

var digits = regexp.MustCompile(`-?[0-9][0-9.]*`)

// errorKey is the same for errors that differ only in their Thing and in the numbers that they quote.
func errorKey(d diag.Diagnostic) uint64 {
	d.Thing, d.Record, d.Hint = "", 0, ""
	if d.Component != "" && d.Line == 0 {
		d.File, d.Offset = "", 0 // scenes share components
	}
	d.Message = digits.ReplaceAllString(d.Message, "0")
	return hashOf(d.String())
}

func (t *tally) errorOf(key uint64) *loggedError {
	for _, e := range t.errors {
		if e.key == key {
			return e
		}
	}
	return nil
}

func (t *tally) wantsError(key uint64, ticks int) bool {
	e := t.errorOf(key)
	return e == nil && len(t.errors) < mostErrors || e != nil && (ticks < e.at.ticks || e.at.erred)
}

// improves reports whether a play shows something better than another, which may be nil: with no error on the way, or sooner.
func (n *node) improves(old *node) bool {
	return old == nil || old.erred && !n.erred || old.erred == n.erred && n.ticks < old.ticks
}

func (s *Search) tell(e event) {
	n := e.at
	if s.enough != nil && s.enough(n, &e) {
		s.ending = succeeded
	}
	switch e.kind {
	case wonEvent:
		if s.won == nil {
			s.lastNews, s.archive.hurries = s.ticks, true
		}
		if s.escape(n); n.improves(s.won) {
			s.won = n
			for at := n.parent; at != nil; at = at.parent {
				for _, f := range at.facts {
					s.harmless[f.feature] = true
				}
			}
		}
	case errorEvent:
		key := errorKey(e.err)
		if old := s.errorOf(key); old == nil && len(s.errors) < mostErrors {
			s.errors, s.lastNews = append(s.errors, &loggedError{key, e.err, n}), s.ticks
		} else if old != nil && n.improves(old.at) {
			old.Diagnostic, old.at = e.err, n
		}
	case brokenEvent:
		if n.improves(s.broken[e.rule]) {
			s.broken[e.rule] = n
		}
	case touchEvent:
		if e.target.reached == nil {
			e.target.reached, s.lastNews = n, s.ticks
		}
	case exitEvent:
		s.escape(n)
	case leftEvent:
		if s.escape(n); s.enough == nil && !n.won {
			s.suspectFall(n, e.state)
		}
	case arrivalEvent:
		s.arrive(e)
	}
}

// escape notes that a play was not stuck anywhere on its way.
func (s *Search) escape(n *node) {
	s.exits[n.lastRest] = true
	for ; n != nil && !n.escapes; n = n.parent {
		if n.escapes = true; n.parent == nil || n.parent.situation != n.situation {
			for _, f := range n.facts {
				s.survived[factKey(n.level, f)] = true
			}
		}
	}
}

// chart puts a node's heroes on the map.
func (s *Search) chart(n *node) {
	for _, p := range n.places {
		at := spot{n.level, p.cell}
		if old := s.spots[at]; !p.outside && n.improves(old) {
			if s.spots[at] = n; old == nil {
				s.spotOrder = append(s.spotOrder, at)
			}
		}
	}
}
