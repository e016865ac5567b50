package play

import (
	"slices"

	"diorama/runtime/diag"
)

// The caps on a log.
const (
	maxEntries     = 1000
	entriesPerTick = 200
	longestMessage = 4000
)

// Entry is a line of the log.
type Entry struct {
	diag.Diagnostic
	Frame int // when it first came
	Count int // how often it came
}

// Log holds what a game logged. A problem stands in it once, with a count, however many Things
// and ticks it came from.
type Log struct {
	entries  []*Entry
	problems map[diag.Diagnostic]*Entry
	notify   func(Entry)
	errors   int

	frame, inFrame, skipped int
}

// Entries returns the newest entries, oldest first.
func (l *Log) Entries() []Entry {
	entries := make([]Entry, len(l.entries))
	for i, e := range l.entries {
		entries[i] = *e
	}
	return entries
}

// Errors returns how many errors were logged, with repeats.
func (l *Log) Errors() int { return l.errors }

// add logs a Diagnostic, and reports whether it is a problem that had not come before.
func (l *Log) add(d diag.Diagnostic, frame int) bool {
	if d.Severity == diag.Error {
		l.errors++
	}
	if frame != l.frame {
		l.flush(frame)
	}
	key := d
	key.Thing, key.Record = "", 0
	if e := l.problems[key]; e != nil {
		e.Count++
		return false
	}
	if l.inFrame++; l.inFrame > entriesPerTick && (d.Severity == diag.Info || l.inFrame > 2*entriesPerTick) {
		l.skipped++
		return false
	}
	e := l.put(d, frame)
	if d.Severity != diag.Info {
		if l.problems == nil || len(l.problems) >= maxEntries {
			l.problems = map[diag.Diagnostic]*Entry{}
		}
		l.problems[key] = e
	}
	return d.Severity != diag.Info
}

func (l *Log) put(d diag.Diagnostic, frame int) *Entry {
	if len(d.Message) > longestMessage {
		d.Message = string([]rune(d.Message[:longestMessage])) + "…"
	}
	e := &Entry{Diagnostic: d, Frame: frame}
	if n := len(l.entries); n > 0 && l.entries[n-1].Diagnostic == d {
		e = l.entries[n-1]
	} else {
		l.entries = append(l.entries, e)
	}
	e.Count++
	if extra := len(l.entries) - maxEntries; extra > 0 {
		l.entries = slices.Delete(l.entries, 0, extra)
	}
	if l.notify != nil {
		l.notify(*e)
	}
	return e
}

// flush says what the last tick's flood cost.
func (l *Log) flush(frame int) {
	if l.skipped > 0 {
		l.put(diag.Warningf(diag.Place{}, "%d more lines in one tick were dropped", l.skipped), l.frame)
	}
	l.frame, l.inFrame, l.skipped = frame, 0, 0
}

func (g *Game) report(d diag.Diagnostic) {
	if g.log.add(d, g.frame) && g.options.Record {
		g.history.mark(Mark{Frame: g.frame, Problem: &d})
	}
}
