package world

import "diorama/runtime/record"

// Counterpart returns the ID that a spawned Thing has when an instance with ID 0 of the blueprint
// that SpawnedFrom names is expanded. For any other Thing it is what Record returns.
func (t *Thing) Counterpart() record.ID { return t.plan.record }
