package edit

import (
	"diorama/runtime/flow"
	"diorama/runtime/world"
)

// Stepping through one tick. The game stays at the tick's end; a replay says what happened on the way.

const (
	mostVisits = 100_000
	// searchWork bounds the search for a tick in which something ran, in ticks times Things.
	searchWork = 500_000
)

// Journal returns what ran in the tick that is shown. It is nil unless the game is paused.
func (e *Editor) Journal() *flow.Journal {
	if !e.Paused() {
		return nil
	}
	p := e.Playthrough
	if p.journal == nil {
		j := &flow.Journal{Most: mostVisits}
		p.game.Retrace(p.game.Frame(), func(w *world.World, _ func() int) func() { return j.Attach(w) })
		p.journal = j
	}
	return p.journal
}

// Stepping returns the Journal and the index of the visit that is shown, or nil if the end of the tick is.
func (e *Editor) Stepping() (*flow.Journal, int) {
	if !e.Paused() || e.Playthrough.stepping == 0 {
		return nil, -1
	}
	return e.Playthrough.journal, e.Playthrough.stepping - 1
}

// Visitor returns the Thing that made a visit. One that was spawned may be gone.
func (e *Editor) Visitor(v *flow.Visit) ID {
	if v.Record != 0 {
		return ID(v.Record)
	}
	return e.IDOf(e.World().Thing(v.By))
}

// StepTo shows one of the Journal's visits, and reveals its node or step. It reports false if there is no such visit.
func (e *Editor) StepTo(visit int) bool {
	j := e.Journal()
	if j == nil || visit < 0 || visit >= len(j.Visits) {
		return false
	}
	e.Playthrough.stepping = visit + 1
	e.note(Playback)
	v := &j.Visits[visit]
	place := v.Place
	if place.Record = uint64(e.Visitor(v)); !e.Exists(ID(place.Record)) {
		if place.Record, place.Blueprint = 0, ""; place.Component == "" { // its flow has gone with it
			e.announce(0)
			return true
		}
	}
	e.Reveal(place)
	return true
}

// SeekActivity pauses at the nearest tick after (1) or before (-1) this one in which a node, a step or a script ran.
// If it finds none near enough in the history, it stays and reports false.
func (e *Editor) SeekActivity(way int) bool {
	game := e.Game()
	if game == nil {
		return false
	}
	e.SetPaused(true)
	here, found := game.Frame(), -1
	first, last := game.Span()
	reach := max(searchWork/(game.World().Count()+100), 1)
	for _, ticks := range []int{1, min(60, reach), reach} {
		from, to := max(here-ticks, first), here-1
		if way > 0 {
			from, to = here+1, min(here+ticks, last)
		}
		if found >= 0 || from > to {
			break
		}
		game.Seek(to)
		game.Retrace(from, func(w *world.World, clock func() int) func() {
			j := &flow.Journal{OnVisit: func() {
				if found < 0 || way < 0 {
					found = clock()
				}
			}}
			return j.Attach(w)
		})
	}
	if found < 0 {
		game.Seek(here)
		return false
	}
	return e.Seek(found)
}
