package ui

import (
	"fyne.io/fyne/v2"

	"diorama/ui/internal/timeline"
)

// newClips returns what the Timeline shows outside play: the keyframes of the selected Thing.
func newClips(w *workspace) fyne.CanvasObject {
	return timeline.New(w.ed, w.viewport.reposed).Content
}
