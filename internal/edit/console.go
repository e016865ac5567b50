package edit

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/play"
)

// maxLogs is how many lines the console keeps.
const maxLogs = 2000

type console struct {
	entries []play.Entry
	dropped int
	fresh   int // entries from this index on may be of the game in play
}

// log adds a line, or counts a repeat of the last.
func (e *Editor) log(d diag.Diagnostic) {
	entry := play.Entry{Diagnostic: d, Count: 1}
	if lines := e.console.entries; len(lines) > 0 && lines[len(lines)-1].Diagnostic == d {
		entry.Count += lines[len(lines)-1].Count
	}
	e.logEntry(entry)
}

func (e *Editor) logEntry(entry play.Entry) {
	e.console.put(entry)
	if e.pending.Kinds |= Console; e.OnLog != nil {
		e.OnLog(entry)
	}
}

// put appends an entry, or replaces the last one if it is a repeat of that.
func (c *console) put(entry play.Entry) {
	if n := len(c.entries); n > 0 && entry.Count > 1 && c.entries[n-1].Diagnostic == entry.Diagnostic {
		c.entries[n-1] = entry
		return
	}
	c.entries = append(c.entries, entry)
	if extra := len(c.entries) - maxLogs; extra > 0 {
		c.entries, c.dropped, c.fresh = c.entries[extra:], c.dropped+extra, max(c.fresh-extra, 0)
	}
}

// recount takes the counts of a game's problems, which rise without notice.
func (c *console) recount(log *play.Log) {
	counts := map[diag.Diagnostic]int{}
	for _, entry := range log.Entries() {
		if entry.Severity != diag.Info {
			counts[entry.Diagnostic] = entry.Count
		}
	}
	for i := c.fresh; i < len(c.entries); i++ {
		c.entries[i].Count = max(c.entries[i].Count, counts[c.entries[i].Diagnostic])
	}
}

// Logs returns the console's lines, oldest first, and how many older ones it has dropped.
func (e *Editor) Logs() (entries []play.Entry, dropped int) {
	if e.Playing() {
		e.console.recount(e.session.game.Log())
	}
	return slices.Clone(e.console.entries), e.console.dropped
}

// Log adds a line to the console.
func (e *Editor) Log(d diag.Diagnostic) {
	e.log(d)
	e.announce(Console)
}

// ClearLogs empties the console.
func (e *Editor) ClearLogs() {
	e.console = console{}
	e.announce(Console)
}

// warn notes something that the designer should know about the command under way.
func (e *Editor) warn(at diag.Place, format string, args ...any) {
	e.warnings = append(e.warnings, diag.Warningf(at, format, args...))
}

// logWarnings tells of a finished command's warnings.
func (e *Editor) logWarnings() {
	for _, d := range e.warnings {
		e.log(d)
		e.pending.Kinds |= Warned
	}
	e.pending.Warnings, e.warnings = append(e.pending.Warnings, e.warnings...), nil
}
