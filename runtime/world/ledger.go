package world

import "diorama/runtime/value"

// Ledger is play state that a built-in keeps for a whole World, not for one Thing, as the collider
// does with contacts. It names Things by id, never by pointer, and snapshots copy it.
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

func cloneLedgers(ledgers map[string]Ledger) map[string]Ledger {
	clones := make(map[string]Ledger, len(ledgers))
	for id, ledger := range ledgers {
		clones[id] = ledger.Clone()
	}
	return clones
}
