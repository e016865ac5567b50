package world

import (
	"fmt"
	"slices"

	"diorama/runtime/diag"
)

// Request is something that the game asks of whoever runs it, for the end of the tick.
type Request struct {
	Kind RequestKind
	Name string // a scene's path or a slot
	// Arrive is the name of the Thing in the next scene that the player starts at, or "".
	Arrive string
	By     diag.Place
}

// RequestKind says what a Request asks for.
type RequestKind uint8

// The things that a game can ask for.
const (
	GoToScene RequestKind = iota
	Restart
	SaveGame
	LoadGame
	NewGame
	Quit
)

// maxRequests keeps a loop from writing saved games without end.
const maxRequests = 64

// Ask makes a Request.
func (c *Call) Ask(kind RequestKind, name string) { c.ask(Request{Kind: kind, Name: name}) }

func (c *Call) ask(r Request) {
	w := c.World
	if slices.ContainsFunc(w.requests, func(other Request) bool { return other.Kind == r.Kind && other.Name == r.Name }) {
		return
	}
	if len(w.requests) >= maxRequests {
		c.Throw(fmt.Errorf("more than %d saves and changes of scene in one tick", maxRequests))
	}
	r.By = c.blamed().Place()
	w.requests = append(slices.Clip(w.requests), r)
}

// Asking reports whether the game has asked for something that has not been taken yet.
func (w *World) Asking() bool { return len(w.requests) > 0 }

// TakeRequests returns what the game has asked for since the last call.
func (w *World) TakeRequests() []Request {
	requests := w.requests
	w.requests = nil
	return requests
}
