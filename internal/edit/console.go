package edit

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/play"
)

// maxLogs is how many lines the console keeps.
const maxLogs = 2000

// console holds what commands and games have logged.
type console struct {
	// OnLog, if set, is given each line as it comes.
	OnLog func(play.Entry)

	notices *notices
	entries []play.Entry
	dropped int
	game    *play.Log // of the game in play
	fresh   int       // entries from this index on may be that game's
}

// log adds a line, or counts a repeat of the last.
func (c *console) log(d diag.Diagnostic) {
	entry := play.Entry{Diagnostic: d, Count: 1}
	if n := len(c.entries); n > 0 && c.entries[n-1].Diagnostic == d {
		entry.Count += c.entries[n-1].Count
	}
	c.put(entry)
}

// put appends an entry, or replaces the last one if it is a repeat of that.
func (c *console) put(entry play.Entry) {
	if n := len(c.entries); n > 0 && entry.Count > 1 && c.entries[n-1].Diagnostic == entry.Diagnostic {
		c.entries[n-1] = entry
	} else {
		c.entries = append(c.entries, entry)
	}
	if extra := len(c.entries) - maxLogs; extra > 0 {
		c.entries, c.dropped, c.fresh = c.entries[extra:], c.dropped+extra, max(c.fresh-extra, 0)
	}
	if c.notices.note(Console); c.OnLog != nil {
		c.OnLog(entry)
	}
}

// recount takes the counts of the game's problems, which rise without notice.
func (c *console) recount() {
	if c.game == nil {
		return
	}
	counts := map[diag.Diagnostic]int{}
	for _, entry := range c.game.Entries() {
		if entry.Severity != diag.Info {
			counts[entry.Diagnostic] = entry.Count
		}
	}
	for i := c.fresh; i < len(c.entries); i++ {
		c.entries[i].Count = max(c.entries[i].Count, counts[c.entries[i].Diagnostic])
	}
}

// Logs returns the console's lines, oldest first, and how many older ones it has dropped.
func (c *console) Logs() (entries []play.Entry, dropped int) {
	c.recount()
	return slices.Clone(c.entries), c.dropped
}

// Log adds a line to the console.
func (c *console) Log(d diag.Diagnostic) {
	c.log(d)
	c.notices.announce(Console)
}

// ClearLogs empties the console.
func (c *console) ClearLogs() {
	c.entries, c.dropped, c.fresh = nil, 0, 0
	c.notices.announce(Console)
}
