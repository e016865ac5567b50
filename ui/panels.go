package ui

import (
	"strings"

	"diorama/flowgraph"
	"diorama/inspector"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/studio"
	"diorama/ui/kit/widgets"
)

// addInspector puts the cards at the right.
func addInspector(w *workspace) {
	w.inspector = inspector.New(w.ed)
	w.inspector.OnHelp = func(component string) { w.help("components.md#" + component) }
	w.cardButtons = map[string][]widgets.Item{}
	w.inspector.Buttons = func(component string) []widgets.Item { return w.cardButtons[component] }
	w.right.Add(w.inspector)
	w.reveals = append(w.reveals, func(place diag.Place) bool {
		w.inspector.Reveal(place)
		return false
	})
	w.addCommands(command{menu: "Thing", section: 1, title: "Add component…", icon: "component", keys: "Ctrl+Shift+A", run: w.inspector.AddComponent},
		command{menu: "File", section: 1, title: "Project settings", icon: "game", run: w.showProjectSettings})
}

const makeProjectFile = "Make a project file"

// showProjectSettings shows the card of the project file, or offers to make that file.
func (w *workspace) showProjectSettings() {
	if w.ed.Project.File() == nil {
		widgets.Ask(w.canvas, "Project settings", "They are kept in the project file, and this game has none yet.", widgets.Cancel(),
			widgets.Choice{Label: makeProjectFile, Look: widgets.Primary, Do: func() {
				if w.perform(w.command(makeProjectFile)); w.ed.Project.File() != nil {
					w.showProjectSettings()
				}
			}})
		return
	}
	w.sceneTab.Select()
	w.ed.Reveal(diag.Place{Record: uint64(w.ed.Doc.SceneID())})
	w.inspector.RevealProject()
}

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
	w.inspector.OnFlow = func() { tab.Select(); panel.Focus() }
	w.addCommands(command{menu: "View", section: -1, title: "Object Flow", icon: "flow", keys: "Ctrl+2", run: w.inspector.OnFlow})
	w.markUnrun = append(w.markUnrun, panel.MarkUnrun)
	w.onClose(panel.Close)
}

// addStudio adds the Component Studio, which takes the whole width.
func addStudio(w *workspace) {
	panel := studio.New(w.ed)
	tab := w.centre.Add("Component Studio", "studio", panel)
	w.markUnrun = append(w.markUnrun, panel.MarkUnrun)
	tab.Keys, w.wide = "Ctrl+3", append(w.wide, tab)
	panel.SetShown(false)
	w.onPage = append(w.onPage, func() { panel.SetShown(tab.Showing()) })
	w.inspector.OnStudio = func(component string) {
		tab.Select()
		panel.Open(component)
	}
	w.drops = append(w.drops, func(path string, _ geom.Vec) bool {
		taken := panel.Import(path)
		if taken {
			tab.Select()
		}
		return taken
	})
	w.reveals = append(w.reveals, func(place diag.Place) bool {
		if !w.isInStudio(place) {
			return false
		}
		tab.Select()
		panel.Reveal(place)
		return true
	})
	w.addCommands(
		command{menu: "View", section: -1, title: tab.Title, icon: tab.Icon, keys: tab.Keys, run: tab.Select},
		command{menu: "Thing", section: 9, title: "New component…", icon: tab.Icon, run: func() { w.inspector.OnStudio("") }})
}

// isInStudio reports whether a place is in a project component's own record, not in a Thing's values for it.
func (w *workspace) isInStudio(place diag.Place) bool {
	def := w.ed.Doc.Registry().Get(place.Component)
	switch {
	case place.Component == "" || def != nil && !def.IsProject():
		return false
	case place.Record == 0 && place.Blueprint == "":
		return true
	}
	if def != nil {
		for member := range def.Bodies {
			if member == place.Member {
				return true
			}
		}
	}
	return strings.HasPrefix(place.Member, "migrate.") || strings.HasPrefix(place.Member, "graphs.")
}
