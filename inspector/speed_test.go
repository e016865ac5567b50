package inspector

import (
	"fmt"
	"strings"
	"testing"

	"diorama/internal/edit"
	"diorama/runtime/value"
)

func crowd(b *testing.B) (*desk, []edit.ID) {
	things := make([]string, 10_000)
	for i := range things {
		things[i] = fmt.Sprintf(`{"name": "t%d", "x": %d, "components": [{"type": "shape"}, {"type": "health", "fields": {"hp": %d}}, {"type": "mover"}]}`, i, i, i%30)
	}
	d := open(b, `{"objects": [`+strings.Join(things, ",")+`]}`, "t0")
	d.Screen.Top()
	return d, d.Editor.Top()
}

func BenchmarkGoalInspectorSelect(b *testing.B) {
	d, ids := crowd(b)
	for i := 1; b.Loop(); i++ {
		d.Select(ids[i%len(ids)])
	}
}

func BenchmarkGoalInspectorSetAndUndo(b *testing.B) {
	d, ids := crowd(b)
	for b.Loop() {
		d.Set(ids[:1], "health.hp", value.Num(7))
		d.Undo()
	}
}

func BenchmarkGoalInspectorSelectAll(b *testing.B) {
	d, ids := crowd(b)
	for b.Loop() {
		d.Select(ids...)
		d.Select()
	}
}
