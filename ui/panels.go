package ui

import (
	"diorama/inspector"
	"diorama/runtime/diag"
)

// addInspector puts the cards at the right.
func addInspector(w *workspace) {
	w.inspector = inspector.New(w.ed)
	w.right.Add(w.inspector)
	w.reveals = append(w.reveals, func(place diag.Place) bool {
		w.inspector.Reveal(place)
		return false
	})
	w.addCommands(command{menu: "Thing", section: 1, title: "Add component…", icon: "component", keys: "Ctrl+Shift+A", run: w.inspector.AddComponent})
}
