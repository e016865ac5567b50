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
	"diorama/ui/internal/rewind"
	"diorama/ui/internal/sweep"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// addExplore adds the Explore panel, with its map over the scene.
func addExplore(w *workspace) {
	panel := explorer.New(w.ed, w.later)
	tab := w.addPanel("Explore", "target", panel.Content)
	w.explorer = panel
	spots := &spotTool{moveTool{w.ed}, w, tab}
	// The map takes clicks while the panel is chosen, unless the designer is editing under it or has another tool.
	fitTool := func() {
		switch wanted := tab.Showing() && panel.HasMap() && !panel.ShowsReach(); {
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
	w.bottom.OnChanged = func(*widgets.Tab) { fitTool() }
	w.viewport.overlays = append(w.viewport.overlays, func(c *paint.Canvas, _ pointer) {
		if !w.viewport.running() && (w.inSight(tab) || panel.ShowsReach() && !w.ed.Playing()) {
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

// watch opens a play in the Timeline, paused at its end. It has no saved games. Stop brings back the panel that asked for it.
func (w *workspace) watch(scene string, change func(*play.Options), drive func(*play.Game)) {
	w.stop(func() {
		alone := func(options *play.Options) {
			change(options)
			options.Saves = nil
		}
		if w.report(rewind.Show(w.ed, scene, alone, drive)) {
			w.sceneTab.Select()
			w.watchedFrom = w.bottom.Current()
			w.perform(w.command(timelineTitle))
		}
	})
}

// spotTool is another tool, but that a click on the map opens the play that got there.
type spotTool struct {
	tool
	w   *workspace
	tab *widgets.Tab // of the panel
}

// spot leaves small Things to be selected through the map.
func (t *spotTool) spot(p pointer) (explore.Spot, bool) {
	const backdrop = 8 * explore.CellSize
	if !t.w.inSight(t.tab) || t.w.viewport.running() { // the map is not drawn
		return explore.Spot{}, false
	}
	if under := thingAt(t.w.ed, p); under != nil && max(under.Size().X, under.Size().Y) < backdrop {
		return explore.Spot{}, false
	}
	return t.w.explorer.SpotAt(p.at)
}

func (t *spotTool) press(p pointer) *drag {
	spot, found := t.spot(p)
	if d := t.tool.press(p); d != nil || !found {
		return d
	}
	return &drag{release: func(end pointer) {
		if spot.Box().Contains(end.at) {
			t.w.explorer.Watch(spot)
		}
	}}
}

func (t *spotTool) draw(c *paint.Canvas, p pointer) {
	view := c.Transform
	t.tool.draw(c, p)
	if spot, found := t.spot(p); found {
		c.Transform, c.Tint = view, white
		c.RectOutline(spot.Box(), 0, 2*p.pixel, white)
		text := fmt.Sprintf("Watch the way here: %.1f s", float64(spot.Ticks)/world.TicksPerSecond)
		readout(&drag{}, &text).draw(c, p)
	}
}
