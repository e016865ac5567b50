package ui

import (
	"diorama/flowgraph"
	"diorama/internal/widgets"
	"diorama/runtime/diag"
)

// addFlow adds the Object Flow page. While one of its nodes is selected, that takes the place of the cards.
func addFlow(w *workspace) {
	panel := flowgraph.New(w.ed)
	panel.SetShown(false)
	tab := w.centre.Add("Object Flow", "flow", panel)
	tab.Keys = "Ctrl+2"
	w.right.Add(panel.Inspector())
	panel.OnInspect = func(showing bool) {
		widgets.SetVisible(w.inspector, !showing)
		widgets.SetVisible(panel.Inspector(), showing)
		w.right.Refresh()
	}
	panel.OnInspect(false)
	w.onPage = append(w.onPage, func() { panel.SetShown(tab.Showing()) })
	w.reveals = append(w.reveals, func(place diag.Place) bool {
		if place.Member == "flow" {
			tab.Select()
			panel.Reveal(place)
		}
		return place.Member == "flow"
	})
	w.addCommands(command{menu: "View", section: -1, title: "Object Flow", icon: "flow", keys: "Ctrl+2", run: func() { tab.Select(); panel.Focus() }})
	w.onClose(panel.Close)
}
