package play

import (
	"fmt"

	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Hash returns a digest of the present state, as sixteen hex digits. One game, seed and input give the
// same one on every platform. It must not be called during a tick.
func (g *Game) Hash() string {
	parts := []value.Value{value.Str(g.Scene()), g.world.Snapshot().Data()}
	// The snapshot's data leaves out the values that are still as they were authored.
	for _, t := range g.world.Things() {
		for _, property := range record.Properties() {
			v, _ := t.Get(property.Name)
			parts = append(parts, v)
		}
		for _, i := range t.Instances() {
			for _, slot := range i.Definition().Slots() {
				if v := slot.Get(i); !v.Equal(slot.Spec.Default) {
					parts = append(parts, value.Str(slot.Spec.Name), v)
				}
			}
		}
	}
	return fmt.Sprintf("%016x", world.Encode(value.List(parts...)).Hash())
}
