package flowgraph

import (
	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/value"
)

// failures finds the errors that a game has logged for the nodes of one graph.
type failures struct {
	game    *play.Game
	subject subject
	flow    value.Value
	errors  int // in the game's log, when it was last read
	// mended holds how often each error had come when the graph was last edited. Only one that comes again counts.
	mended map[diag.Diagnostic]int
	byNode map[string]diag.Diagnostic
}

// of returns the errors by node. It returns a new map whenever they may have changed.
func (f *failures) of(ed *edit.Editor, s subject, flow value.Value) map[string]diag.Diagnostic {
	game := ed.Game()
	if game != f.game || s != f.subject {
		*f = failures{game: game, subject: s, flow: flow, mended: map[diag.Diagnostic]int{}}
	}
	edited := !flow.Same(f.flow)
	if game == nil || !edited && game.Log().Errors() == f.errors {
		return f.byNode
	}
	f.flow, f.errors, f.byNode = flow, game.Log().Errors(), map[string]diag.Diagnostic{}
	for _, e := range game.Log().Entries() {
		if edited {
			f.mended[e.Diagnostic] = e.Count
		} else if e.Severity == diag.Error && e.Count > f.mended[e.Diagnostic] && s.holds(ed, e.Place) {
			f.byNode[e.Node] = e.Diagnostic
		}
	}
	return f.byNode
}

// holds reports whether a place in play is in the subject's graph, on any Thing that shares it.
func (s subject) holds(ed *edit.Editor, at diag.Place) bool {
	switch {
	case at.Component != s.component || at.Member != s.member():
		return false
	case s.component != "":
		return true
	case at.Record == 0:
		t := ed.Thing(s.thing)
		return t != nil && at.Blueprint != "" && at.Blueprint == t.SpawnedFrom()
	}
	return subject{thing: edit.ID(at.Record)}.owner(ed) == s.owner(ed)
}
