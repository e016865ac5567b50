package studio

import (
	"diorama/internal/edit"
	"diorama/internal/widgets"
	"diorama/runtime/diag"
)

type embedded struct{ *widgets.Hint }

func newEmbedded(*edit.Editor) *embedded {
	return &embedded{widgets.NewHint("flow", "Graphs cannot be edited yet.")}
}
func (*embedded) ShowGraph(_, _ string) {}
func (*embedded) Reveal(diag.Place)     {}
