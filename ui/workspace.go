package ui

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/inspector"
	"diorama/internal/edit"
	"diorama/internal/sound"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/ui/internal/explore"
	"diorama/ui/kit/widgets"
)

// workspace is all that the window shows of one open project. See install for how to add to it.
type workspace struct {
	*shell
	dock
	ed *edit.Editor

	centre, side, bottom *widgets.Tabs
	pickedFrom           *widgets.Tab // the page to go back to from the eyedropper
	helpTab, sceneTab    *widgets.Tab
	blueprintsTab        *widgets.Tab
	right                *fyne.Container // holds the inspector
	inspector            *inspector.Inspector
	explorer             *explore.Panel
	watchedFrom          *widgets.Tab // the panel that opened the play that is being watched
	viewport             *viewport
	hierarchy            *hierarchy
	toolbar              *toolbar
	status               *statusBar
	scenePage            *scenePage
	sceneTabs            *sceneTabs
	middle               *fyne.Container // the scenes' tabs over the centre
	playFrame            fyne.CanvasObject
	loop                 frameLoop
	seed                 seed

	added []command
	// cardButtons stand at the top of a component's card, by its id.
	cardButtons map[string][]widgets.Item
	// drops are asked in turn about a file that was dropped on the window, until one takes it.
	drops []func(path string, at geom.Vec) bool
	// reveals are asked in turn to show a place, until one can.
	reveals []func(diag.Place) bool
	// live run at most ten times a second in play, and once when it pauses: what shows live values.
	live     []func()
	lastLive time.Time
	// markUnrun are told which nodes never ran when the game was explored.
	markUnrun []func([]flow.Site)
	// onPage run when another of the middle pages is shown.
	onPage    []func()
	closers   []func()
	sound     *sound.Player
	heartbeat *heartbeat
}

func newWorkspace(s *shell, ed *edit.Editor) *workspace {
	w := &workspace{shell: s, ed: ed, centre: widgets.NewTabs(), side: widgets.NewTabs(), bottom: widgets.NewTabs(), right: container.NewStack()}
	w.viewport = newViewport(w)
	w.hierarchy, w.status, w.scenePage = newHierarchy(w), newStatusBar(w), newScenePage(w)
	w.sceneTab = w.centre.Add("Scene", "scene", w.scenePage.page)
	w.sceneTab.Keys = "Ctrl+1"
	w.addCommands(command{menu: "View", section: -1, title: "Scene", icon: "scene", keys: w.sceneTab.Keys, run: func() { w.sceneTab.Select(); w.focusViewport() }})
	w.sceneTabs = newSceneTabs(w)
	w.middle = widgets.Column(0, w.sceneTabs.content, widgets.Grow(w.centre))
	w.centre.OnChanged = func(*widgets.Tab) { w.pageChanged() }
	w.live = []func(){w.hierarchy.follow, w.status.update}
	w.loop = frameLoop{tick: w.tick}

	w.sound = sound.New(func(err error) { fyne.Do(func() { ed.Log(diag.Warningf(diag.Place{}, "%v", err)) }) })
	ed.Speaker = w.sound
	ed.OnFlush(func() { widgets.Flush(s.canvas) })
	ed.Subscribe(w.changed)
	w.heartbeat = newHeartbeat(w)
	w.install()
	return w
}

func (w *workspace) addCommands(commands ...command) { w.added = append(w.added, commands...) }

// onClose has f run when the project is closed.
func (w *workspace) onClose(f func()) { w.closers = append(w.closers, f) }

func (w *workspace) close() {
	w.loop.run(false)
	for _, f := range w.closers {
		f()
	}
	w.ed.Close()
	w.sound.StopAll()
}

// focusViewport gives the keys to the viewport, if it is on the canvas.
func (w *workspace) focusViewport() {
	if w.open == w && w.scenePage.showing() {
		widgets.Focus(w.viewport)
	}
}

func (w *workspace) pageChanged() {
	w.fitPanels()
	for _, f := range w.onPage {
		f()
	}
	w.sync()
	w.scenePage.corner.Refresh()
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
	if c.Has(edit.Status | edit.Selection | edit.Shown | edit.Playback | edit.Settings | edit.Tree | edit.Picking | edit.Files) {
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
	if at, ok := pivot(w.ed); ok && !w.viewport.running() && !w.viewport.pointer(0).view.Contains(at) {
		w.viewport.frame()
	}
}

// sync brings the title, the menus and the bars up to date.
func (w *workspace) sync() {
	if w.open != w || w.toolbar == nil {
		return
	}
	title := w.ed.Doc.Title() + " - Diorama"
	if file := w.ed.Project.File(); file != nil && file.Name != "" && !strings.EqualFold(file.Name, w.ed.Doc.Title()) {
		title = w.ed.Doc.Title() + " - " + file.Name + " - Diorama"
	}
	if w.ed.Project.Modified() {
		title = "*" + title
	}
	if w.ed.Playing() {
		title += " [playing]"
	}
	if title != w.window.Title() {
		w.window.SetTitle(title)
	}
	widgets.SetVisible(w.playFrame, w.ed.Playing())
	w.scenePage.sync()
	w.sceneTabs.sync()
	w.toolbar.sync()
	w.status.update()
}
