package ui

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"diorama/inspector"
	"diorama/internal/edit"
	"diorama/internal/sound"
	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
)

// workspace is all that the window shows of one open scene. See install for how to add to it.
type workspace struct {
	*shell
	ed *edit.Editor

	centre, side, bottom *widgets.Tabs
	wide                 []*widgets.Tab // pages that need the room of the side panels too
	pickedFrom           *widgets.Tab   // the page to go back to from the eyedropper
	helpTab, sceneTab    *widgets.Tab
	right                *fyne.Container // holds the inspector
	sides                []*widgets.Split
	bottomSplit          *widgets.Split
	inspector            *inspector.Inspector
	viewport             *viewport
	hierarchy            *hierarchy
	toolbar              *toolbar
	status               *statusBar
	stage                *stage
	playFrame            fyne.CanvasObject
	loop                 frameLoop

	added []command
	// drops are asked in turn about a file that was dropped on the window, until one takes it.
	drops []func(path string, at geom.Vec) bool
	// reveals are asked in turn to show a place, until one can.
	reveals []func(diag.Place) bool
	// live run at most ten times a second in play, and once when it pauses: what shows live values.
	live     []func()
	lastLive time.Time
	// onPage run when another of the middle pages is shown.
	onPage    []func()
	closers   []func()
	lastAside time.Time
	home      string // where to offer to save a scene that has no file yet
	sound     *sound.Player
	// changedOnDisk is set from when the file is found changed until that has been dealt with.
	changedOnDisk bool
}

func newWorkspace(s *shell, ed *edit.Editor) *workspace {
	w := &workspace{shell: s, ed: ed, centre: widgets.NewTabs(), side: widgets.NewTabs(), bottom: widgets.NewTabs(), right: container.NewStack()}
	w.viewport = newViewport(w)
	w.hierarchy, w.status, w.stage = newHierarchy(w), newStatusBar(w), newStage(w)
	w.sceneTab = w.centre.Add("Scene", "scene", w.stage.page)
	w.sceneTab.Keys = "Ctrl+1"
	w.addCommands(command{menu: "View", section: -1, title: "Scene", icon: "scene", keys: w.sceneTab.Keys, run: func() { w.sceneTab.Select(); w.focusViewport() }})
	w.centre.OnChanged = func(*widgets.Tab) { w.pageChanged() }
	w.live = []func(){w.hierarchy.follow, w.status.update}
	w.loop = frameLoop{tick: w.tick}

	w.sound = sound.New(func(err error) { fyne.Do(func() { ed.Log(diag.Warningf(diag.Place{}, "%v", err)) }) })
	ed.Speaker = w.sound
	if s.asideFolder != "" {
		ed.RecoverTo(s.asideFolder)
	}
	ed.OnFlush(func() { widgets.Flush(s.canvas) })
	ed.Subscribe(w.changed)
	w.install()
	return w
}

// arrange lays the panels out. The workspace must be the open one, for the toolbar to find its commands.
func (w *workspace) arrange() fyne.CanvasObject {
	w.toolbar = newToolbar(w)
	w.playFrame = border(theme.Playing)
	w.playFrame.Hide()
	widgets.SetVisible(w.bottom, w.prefs.on(showBottom))
	w.bottomSplit = widgets.NewSplit("bottom", widgets.Bottom, 170, w.bottom, w.centre)
	w.bottomSplit.Least = widgets.TabHeight
	left := widgets.NewSplit("side", widgets.Bottom, 250, w.side, w.hierarchy.content)
	cards := widgets.NewTabs()
	cards.Add("Inspector", "settings", w.right)
	right := widgets.NewSplit("right", widgets.Right, 316, cards, w.bottomSplit)
	right.Least = 260
	body := widgets.NewSplit("left", widgets.Left, 232, left, right)
	w.sides = []*widgets.Split{body, right}
	return widgets.Column(0, w.toolbar.content, widgets.Grow(body, w.stage.corner, w.playFrame), w.status.content)
}

// border frames its space with four thin bars; one outlined rectangle would cost software GL every pixel within.
func border(ink theme.Ink) fyne.CanvasObject {
	bar := func() fyne.CanvasObject { return widgets.Sized(2, 2, canvas.NewRectangle(ink)) }
	return widgets.Column(0, bar(), widgets.Grow(widgets.Row(0, bar(), widgets.Grow(), bar())), bar())
}

func (w *workspace) addCommands(commands ...command) { w.added = append(w.added, commands...) }

// onClose has f run when the scene is closed.
func (w *workspace) onClose(f func()) { w.closers = append(w.closers, f) }

func (w *workspace) close() {
	w.loop.run(false)
	for _, f := range w.closers {
		f()
	}
	w.ed.Close()
	w.sound.StopAll()
}

// showPanel brings a tab to the front, opening the bottom dock if it is there and closed.
func (w *workspace) showPanel(tab *widgets.Tab) {
	tab.Select()
	if w.bottom.Current() == tab && !w.bottom.Visible() {
		w.toggleBottom()
	}
	if w.bottom.Current() == tab && w.bottomSplit.Length() < 100 {
		w.bottomSplit.SetLength(170)
	}
}

func (w *workspace) toggleBottom() {
	w.prefs.flip(showBottom)
	w.bottomSplit.ShowPanel(w.prefs.on(showBottom))
	w.sync()
}

// focusViewport gives the keys to the viewport, if it is on the canvas.
func (w *workspace) focusViewport() {
	if w.open == w && w.stage.showing() {
		w.canvas.Focus(w.viewport)
	}
}

func (w *workspace) pageChanged() {
	for _, side := range w.sides {
		side.ShowPanel(!slices.Contains(w.wide, w.centre.Current()))
	}
	for _, f := range w.onPage {
		f()
	}
	w.sync()
	w.stage.corner.Refresh()
	w.focusViewport()
}

// changed follows the Editor.
func (w *workspace) changed(c edit.Change) {
	w.viewport.changed(c)
	w.hierarchy.changed(c)
	if c.Has(edit.Ticked) && (w.ed.Paused() || time.Since(w.lastLive) >= 100*time.Millisecond) || c.Has(edit.Playback) {
		w.lastLive = time.Now()
		for _, update := range w.live {
			update()
		}
	}
	if c.Has(edit.Status | edit.Selection | edit.Stage | edit.Playback | edit.Settings | edit.Tree | edit.Picking) {
		w.sync()
	}
	if c.Has(edit.Playback) {
		w.loop.run(w.viewport.running())
	}
	if c.Has(edit.Picking) {
		w.followEyedropper()
	}
	if c.Has(edit.Warned) && len(c.Warnings) > 0 {
		w.warn(c.Warnings)
	}
	if c.Has(edit.Revealed) {
		w.reveal(c.Place)
	}
}

// followEyedropper shows the scene for as long as the eyedropper is up.
func (w *workspace) followEyedropper() {
	switch back := w.pickedFrom; {
	case w.ed.IsPicking() && back == nil:
		w.pickedFrom = w.centre.Current()
		w.sceneTab.Select()
		w.focusViewport()
	case !w.ed.IsPicking() && back != nil:
		w.pickedFrom = nil
		back.Select()
	}
}

func (w *workspace) warn(warnings []diag.Diagnostic) {
	first := warnings[0]
	if len(warnings) > 1 {
		first.Hint = count(len(warnings)-1, "more warning") + " in the Console"
	}
	widgets.ToastError(w.canvas, first)
}

func (w *workspace) reveal(place diag.Place) {
	for _, show := range w.reveals {
		if show(place) {
			return
		}
	}
	if place.Record != 0 {
		w.sceneTab.Select()
		w.bringIntoView()
	}
}

// bringIntoView frames the selection if it is out of sight.
func (w *workspace) bringIntoView() {
	if at, ok := pivot(w.ed); ok && !w.ed.Playing() && !w.viewport.pointer(0).view.Contains(at) {
		w.viewport.frame()
	}
}

// sync brings the title, the menus and the bars up to date.
func (w *workspace) sync() {
	if w.open != w || w.toolbar == nil {
		return
	}
	title := w.ed.Title() + " - Diorama"
	if w.ed.Modified() {
		title = "*" + title
	}
	if w.ed.Playing() {
		title += " [playing]"
	}
	if title != w.window.Title() {
		w.window.SetTitle(title)
	}
	widgets.SetVisible(w.playFrame, w.ed.Playing())
	w.stage.sync()
	w.toolbar.sync()
	w.status.update()
}
