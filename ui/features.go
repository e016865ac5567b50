package ui

// install adds the window's features to a new workspace. Each lives in files of its own, and the order
// here is the order of its tabs. A feature can add:
//
//	a panel            w.addPanel at the bottom, w.side.Add or w.centre.Add
//	a command          w.addCommands: a menu item, its shortcut and its line in Ctrl+K
//	a viewport tool    w.viewport.setTool
//	an overlay         append to w.viewport.overlays
//	a drag to place    w.viewport.worldAt turns a place on the canvas into a point of the scene
//	a card's button    w.cardButtons
//	a kind of file     append to w.drops
//	a way to a place   append to w.reveals, for a click on a problem
//
// It follows the document through w.ed.Subscribe, and lets go of what it holds in w.onClose.
func (w *workspace) install() {
	// The middle and the inspector.
	addInspector(w)
	addFlow(w)
	addStudio(w)

	// The left side, under the hierarchy.
	addBlueprints(w)

	// The bottom.
	addConsole(w)
	addProblems(w)
	addScenes(w)
	w.inspector.OnWhy, w.inspector.OnExpect = addRewind(w)
	addExplore(w)
	addSweep(w)
	addArt(w) // Tiles here, and Assets at the side
	addDialogue(w)
	addTables(w)

	// Commands and overlays.
	addImport(w)
	addEditCommands(w)
	addArrange(w)
	addViewCommands(w)
	addPlayCommands(w)
	addBrowserPlay(w)
	addReferences(w)
}
