package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"diorama/runtime/diag"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// The sizes of the panels until they are dragged.
const leftWidth, rightWidth, sideHeight, bottomHeight = 232, 316, 280, 170

// dock is the panels round the middle pages.
type dock struct {
	leftSplit, rightSplit, sideSplit, bottomSplit *widgets.Split

	wide   []*widgets.Tab // pages that need the room of the side panels too
	filled bool           // the middle page has the whole window
}

// arrange lays the panels out. The workspace must be the open one, for the toolbar to find its commands.
func (w *workspace) arrange() fyne.CanvasObject {
	w.toolbar = newToolbar(w)
	w.playFrame = border(theme.Playing)
	w.playFrame.Hide()
	cards := widgets.NewTabs()
	cards.Add("Inspector", "settings", w.right)
	w.bottomSplit = widgets.NewSplit("bottom", widgets.Bottom, bottomHeight, w.bottom, w.middle)
	w.sideSplit = widgets.NewSplit("side", widgets.Bottom, sideHeight, w.side, w.hierarchy.content)
	w.rightSplit = widgets.NewSplit("right", widgets.Right, rightWidth, cards, w.bottomSplit)
	w.leftSplit = widgets.NewSplit("left", widgets.Left, leftWidth, w.sideSplit, w.rightSplit)
	w.bottomSplit.Least, w.rightSplit.Least = widgets.TabHeight, 260
	w.bottom.OnTapped = w.showPanel
	w.fitPanels()
	return widgets.Column(0, w.toolbar.content, widgets.Grow(w.leftSplit, w.scenePage.corner, w.playFrame), w.status.content)
}

// border frames its space with four thin bars; one outlined rectangle would cost software GL every pixel within.
func border(ink theme.Ink) fyne.CanvasObject {
	bar := func() fyne.CanvasObject { return widgets.Sized(2, 2, canvas.NewRectangle(ink)) }
	return widgets.Column(0, bar(), widgets.Grow(widgets.Row(0, bar(), widgets.Grow(), bar())), bar())
}

// fitPanels shows the panels that go with the middle page.
func (w *workspace) fitPanels() {
	if w.leftSplit == nil {
		return
	}
	page := w.centre.Current()
	sides := !w.filled && !slices.Contains(w.wide, page)
	w.leftSplit.ShowPanel(sides)
	w.rightSplit.ShowPanel(sides)
	w.bottomSplit.ShowPanel(!w.filled && page != w.helpTab && w.prefs.on(showBottom))
	w.scenePage.corner.Refresh()
}

// addPanel adds a tab at the bottom, and its line in the View menu.
func (w *workspace) addPanel(title, icon string, content fyne.CanvasObject) *widgets.Tab {
	tab := w.bottom.Add(title, icon, content)
	w.addCommands(command{menu: "View", section: 1, title: title, icon: icon, run: func() { w.showPanel(tab) }})
	return tab
}

// addTextPage adds a page for the files of an ending, which is there from when the first is opened.
// It returns what opens one, with the caret on a line unless that is 0.
func (w *workspace) addTextPage(title, icon, ending string, content fyne.CanvasObject, open func(path string, line int) error) (*widgets.Tab, func(string, int)) {
	tab := w.centre.Add(title, icon, content)
	tab.SetAvailable(false)
	show := func(path string, line int) {
		if tab.Select(); !w.report(open(path, line)) {
			w.sceneTab.Select()
		}
	}
	w.reveals = append(w.reveals, func(place diag.Place) bool {
		fits := strings.EqualFold(filepath.Ext(place.File), ending)
		if fits {
			show(filepath.FromSlash(place.File), place.Line)
		}
		return fits
	})
	return tab, show
}

// inSight reports whether a tab at the bottom can be seen.
func (w *workspace) inSight(tab *widgets.Tab) bool { return tab.Showing() && w.bottom.Visible() }

// showPanel brings a tab to the front, and makes room for it if there is none.
func (w *workspace) showPanel(tab *widgets.Tab) {
	if tab.Select(); w.bottom.Current() != tab {
		return
	}
	if w.centre.Current() == w.helpTab {
		w.sceneTab.Select()
	}
	if !w.bottom.Visible() {
		w.toggleBottom()
	}
	if w.bottomSplit.Length() < 100 {
		w.bottomSplit.SetLength(bottomHeight)
	}
}

func (w *workspace) toggleBottom() {
	w.prefs.SetBool(showBottom.key, w.filled || !w.prefs.on(showBottom))
	w.fill(false)
}

// fill gives the whole window to the middle page, or takes it back.
func (w *workspace) fill(on bool) {
	w.filled = on
	w.fitPanels()
	w.focusViewport()
}

func (w *workspace) resetPanels() {
	for _, split := range []*widgets.Split{w.leftSplit, w.rightSplit, w.sideSplit, w.bottomSplit} {
		split.Reset()
	}
	w.prefs.SetBool(showBottom.key, true)
	w.fill(false)
}
