package world

import (
	"maps"

	"diorama/runtime/value"
)

// Ledger is play state that a built-in keeps for a whole World, not for one Thing, as the collider
// does with contacts. It names Things by id, never by pointer, and snapshots copy it.
// It ends with its scene, unless it has a method Lasts(): then it goes on until a new game.
type Ledger interface {
	Clone() Ledger
	// Save and Load take it to and from a saved game. Load must check what it is given.
	Save() value.Value
	Load(value.Value) error
}

// Ledger returns the World's Ledger of a component, which Definition.NewLedger makes on first need.
func (w *World) Ledger(id string) Ledger {
	ledger := w.ledgers[id]
	if ledger == nil {
		ledger = w.registry.Builtin(id).NewLedger()
		if w.ledgers == nil {
			w.ledgers = map[string]Ledger{}
		}
		w.ledgers[id] = ledger
	}
	return ledger
}

// lastingLedgers returns those that have a method Lasts, which carry on from scene to scene.
func (w *World) lastingLedgers() map[string]Ledger {
	ledgers := maps.Clone(w.ledgers)
	maps.DeleteFunc(ledgers, func(_ string, ledger Ledger) bool {
		_, lasts := ledger.(interface{ Lasts() })
		return !lasts
	})
	return ledgers
}

// ForgetLedgers drops every Ledger, for a new game.
func (w *World) ForgetLedgers() { w.ledgers = nil }

func cloneLedgers(ledgers map[string]Ledger) map[string]Ledger {
	clones := make(map[string]Ledger, len(ledgers))
	for id, ledger := range ledgers {
		clones[id] = ledger.Clone()
	}
	return clones
}
