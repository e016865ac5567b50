package ui

import (
	"errors"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
)

func addViewCommands(w *workspace) {
	v := w.viewport
	useTool := func(title, icon, key string, t tool) command {
		return command{menu: "View", section: 2, title: title, icon: icon, keys: key, run: func() { v.setTool(t) }, checked: func() bool {
			spots, overMap := v.tool.(*spotTool)
			return v.tool == t || overMap && spots.tool == t
		}}
	}
	flip := func(title, icon string, setting switchPref) command {
		return command{menu: "View", section: 4, title: title, icon: icon, checked: func() bool { return w.prefs.on(setting) }, run: func() {
			w.prefs.flip(setting)
			v.Redraw()
		}}
	}
	zoom := func(title, icon, keys string, to func() float64) command {
		return command{menu: "View", section: 3, title: title, icon: icon, keys: keys, enabled: v.steerable, run: func() { v.zoomTo(to()) }}
	}
	w.addCommands(
		command{menu: "Edit", section: 3, title: searchEverything, icon: "search", keys: "Ctrl+K", run: w.search},
		command{menu: "View", section: 9, title: "Bottom panels", icon: "console", keys: "Ctrl+J", checked: w.bottom.Visible, run: w.toggleBottom},
		command{menu: "View", section: 9, title: "Hide all panels", icon: "fit", keys: "F11", checked: func() bool { return w.filled }, run: func() { w.fill(!w.filled) }},
		command{menu: "View", section: 9, title: "Reset the panels", icon: "revert", run: w.resetPanels},
		useTool("Move", "move", "W", moveTool{w.ed}),
		useTool("Rotate", "rotate", "E", rotateTool{w.ed}),
		useTool("Scale", "scale", "R", scaleTool{w.ed}),
		command{menu: "View", section: 3, title: "Frame selection", icon: "fit", keys: "F", enabled: v.steerable, run: v.frame},
		zoom("Zoom in", "zoomIn", "Ctrl+=", func() float64 { return v.shown().zoom * 2 }),
		zoom("Zoom out", "zoomOut", "Ctrl+-", func() float64 { return v.shown().zoom / 2 }),
		zoom("Actual size", "search", "Ctrl+0", func() float64 { return 1 }),
		flip("Show grid", "grid", showGrid),
		flip("Snap to grid", "snap", snapToGrid),
		flip("Show all outlines", "collider", showOutlines),
		command{menu: "View", section: 4, title: "Grid size…", icon: "grid", run: w.askGridSize},
	)
}

func (w *workspace) askGridSize() {
	widgets.Prompt(w.canvas, "Grid size", "The side of a cell, in pixels. Things snap to the corners and the middles of cells.",
		value.FormatNumber(w.prefs.gridSize()), "Set", func(text string) error {
			side, err := field.Number("size", 0, "").Coerce(value.Str(text))
			if err != nil || side.Num() < 1 || side.Num() > 4096 {
				return errors.New("the size is a number from 1 to 4096")
			}
			w.prefs.setGridSize(side.Num())
			w.viewport.Redraw()
			return nil
		})
}
