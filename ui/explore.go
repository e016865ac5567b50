package ui

import (
	"fmt"

	"diorama/internal/edit"
	"diorama/internal/explore"
	"diorama/runtime/flow"
	"diorama/runtime/paint"
	"diorama/runtime/play"
	"diorama/runtime/world"
	explorer "diorama/ui/internal/explore"
	"diorama/ui/internal/sweep"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// addExplore adds the Explore panel, with its map over the scene.
func addExplore(w *workspace) {
	panel := explorer.New(w.ed, w.later)
	tab := w.bottom.Add("Explore", "target", panel.Content)
	w.explorer = panel
	inView := func() bool { return tab.Showing() && w.bottom.Visible() }
	spots := spotTool{moveTool{w.ed}, w.ed, panel}
	// The map takes clicks while the panel is in view, unless the designer is editing under it or has another tool.
	fitTool := func() {
		switch wanted := inView() && panel.HasMap() && !panel.ShowsReach(); {
		case wanted && w.viewport.tool == spots.tool && w.viewport.drag == nil:
			w.viewport.setTool(spots)
		case !wanted && w.viewport.tool == spots:
			w.viewport.setTool(nil)
		}
		w.viewport.Redraw()
	}
	panel.OnChanged = func() {
		tab.SetBadge(badge(panel.Faults()), theme.Error)
		fitTool()
	}
	panel.OnUnrun = func(sites []flow.Site) {
		for _, mark := range w.markUnrun {
			mark(sites)
		}
	}
	panel.OnWatch = func(scene string, seed uint64, route explore.Route) {
		w.watch(scene, func(options *play.Options) { options.Seed = seed }, func(game *play.Game) { route.Play(game, nil) })
	}
	others := w.bottom.OnChanged
	w.bottom.OnChanged = func(shown *widgets.Tab) {
		if fitTool(); others != nil {
			others(shown)
		}
	}
	w.viewport.overlays = append(w.viewport.overlays, func(c *paint.Canvas, _ pointer) {
		if !w.viewport.running() && (inView() || panel.ShowsReach() && !w.ed.Playing()) {
			panel.Draw(c)
		}
	})
	w.ed.Subscribe(func(c edit.Change) {
		if panel.Changed(c); c.Has(edit.Shown) {
			fitTool()
		}
	})
	w.onClose(panel.Stop)
	w.addCommands(
		command{menu: "View", section: 1, title: "Explore", icon: tab.Icon, run: func() { w.showPanel(tab) }},
		command{menu: "Play", section: 3, title: "Explore the game", icon: tab.Icon, run: func() {
			w.showPanel(tab)
			panel.Start()
		}},
		command{menu: "Play", section: 3, title: "Show reach", checked: panel.ShowsReach, run: func() { panel.SetShowsReach(!panel.ShowsReach()) }})
}

// addSweep adds the Sweep panel, which "Sweep this value" opens.
func addSweep(w *workspace) {
	const roomForTheForm = 250
	panel := sweep.New(w.ed, w.later)
	tab := w.bottom.Add("Sweep", "dice", panel.Content)
	tab.SetAvailable(false)
	panel.OnWatch, panel.OnStop = w.watch, w.stop
	w.inspector.OnSweep = func(ids []edit.ID, path string) {
		tab.SetAvailable(true)
		w.showPanel(tab)
		w.bottomSplit.SetLength(max(w.bottomSplit.Length(), roomForTheForm))
		panel.Open(ids, path)
	}
	w.onClose(panel.Stop)
}

// watch opens a play in the Timeline, paused at its end.
func (w *workspace) watch(scene string, change func(*play.Options), drive func(*play.Game)) {
	w.stop(func() {
		if w.report(explorer.Show(w.ed, scene, change, drive)) {
			w.sceneTab.Select()
			w.perform(w.command(timelineTitle))
		}
	})
}

// spotTool is another tool, but that a click on the map opens the play that got there.
type spotTool struct {
	tool
	ed    *edit.Editor
	panel *explorer.Panel
}

// spot leaves small Things to be selected through the map.
func (t spotTool) spot(p pointer) (explore.Spot, bool) {
	const backdrop = 8 * explore.CellSize
	if under := thingAt(t.ed, p); under != nil && max(under.Size().X, under.Size().Y) < backdrop {
		return explore.Spot{}, false
	}
	return t.panel.SpotAt(p.at)
}

func (t spotTool) press(p pointer) *drag {
	spot, found := t.spot(p)
	if d := t.tool.press(p); d != nil || !found {
		return d
	}
	return &drag{release: func(end pointer) {
		if spot.Box().Contains(end.at) {
			t.panel.Watch(spot)
		}
	}}
}

func (t spotTool) draw(c *paint.Canvas, p pointer) {
	view := c.Transform
	t.tool.draw(c, p)
	if spot, found := t.spot(p); found {
		c.Transform, c.Tint = view, white
		c.RectOutline(spot.Box(), 0, 2*p.pixel, white)
		text := fmt.Sprintf("Watch the way here: %.1f s", float64(spot.Ticks)/world.TicksPerSecond)
		readout(&drag{}, &text).draw(c, p)
	}
}
