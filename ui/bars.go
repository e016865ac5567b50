package ui

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"diorama/internal/words"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

var count, thousands = words.Count, words.Thousands

// toolbar has a button for each of the most used commands.
type toolbar struct {
	w          *workspace
	content    fyne.CanvasObject
	tint       *canvas.Rectangle
	buttons    map[*widgets.Button]command
	play, save *widgets.Button
	fast, seed *widgets.Button
	name       *widgets.Label
}

func newToolbar(w *workspace) *toolbar {
	t := &toolbar{w: w, buttons: map[*widgets.Button]command{}, tint: canvas.NewRectangle(theme.PlayTint)}
	gap := func() fyne.CanvasObject { return widgets.Pad(4, 4, widgets.Divider()) }
	t.play, t.save, t.name = t.button(playOrStop), t.button("Save"), widgets.NewDimLabel("")
	t.name.Align = fyne.TextAlignTrailing
	search := t.button(searchEverything)
	search.Text, search.Look = "Search    "+widgets.KeyText("Ctrl+K"), widgets.Flat

	w.sceneTab.Tools = widgets.Row(2, t.button("Move"), t.button("Rotate"), t.button("Scale"), gap(),
		t.button("Show grid"), t.button("Snap to grid"), t.button("Show all outlines"), t.button("Frame selection"))
	left := widgets.Row(2, w.menuBar(), gap(), t.button("Undo"), t.button("Redo"), t.save, widgets.Grow(), widgets.Sized(220, 0, t.name), gap(), search)
	t.fast, t.seed = t.button(fastForward), t.button(pinSeed)
	middle := widgets.Row(3, widgets.Grow(), widgets.Sized(112, 0, t.seed), widgets.Sized(76, 0, t.play), t.button("Pause"), t.button("Step one tick"),
		widgets.Sized(56, 0, t.fast), widgets.Grow())
	t.content = container.NewStack(canvas.NewRectangle(theme.Window), t.tint, widgets.Pad(6, 4, widgets.Sized(0, 26, container.NewStack(left, middle))))
	return t
}

func (t *toolbar) button(title string) *widgets.Button {
	c := t.w.command(title)
	b := widgets.NewIconButton(c.icon, c.title, func() {
		t.w.perform(c)
		t.w.focusViewport()
	}).WithKeys(c.keys)
	t.buttons[b] = c
	return b
}

func (t *toolbar) sync() {
	playing := t.w.ed.Playing()
	if widgets.SetVisible(t.tint, playing); playing {
		t.play.WithLook(widgets.Danger).Set("Stop", "stop")
	} else {
		t.play.WithLook(widgets.Primary).Set("Play", "play")
	}
	t.seed.Set(t.w.seed.label(playing))
	if t.fast.Set("", "fastForward"); t.w.loop.extra > 0 {
		t.fast.Set(strconv.Itoa(1+t.w.loop.extra)+"×", "fastForward")
	}
	name := t.w.ed.Doc.Title()
	if t.save.SetMarked(t.w.ed.Project.Modified()); t.w.ed.Project.Modified() {
		name = widgets.Ellipsis(name, 150, theme.TextSize, fyne.TextStyle{}) + " (unsaved)"
	}
	t.name.SetText(name)
	for b, c := range t.buttons {
		b.SetEnabled(c.canRun())
		b.SetOn(c.checked != nil && c.checked())
		if c.detail != nil {
			b.Tip = strings.TrimSuffix(c.title+": "+c.detail(), ": ")
		}
	}
}

// statusBar shows a hint on the left, and the pointer, the zoom, the Things and the tick time on the right.
type statusBar struct {
	w                                 *workspace
	content                           fyne.CanvasObject
	hint, pointer, zoom, things, tick *widgets.Label
}

func newStatusBar(w *workspace) *statusBar {
	s := &statusBar{w: w}
	for _, label := range []**widgets.Label{&s.hint, &s.pointer, &s.zoom, &s.things, &s.tick} {
		*label = widgets.NewDimLabel("")
		(*label).TextSize, (*label).Shrink, (*label).Align = theme.SmallText, true, fyne.TextAlignTrailing
	}
	s.hint.Align = fyne.TextAlignLeading
	s.content = widgets.Box(theme.Window, widgets.Pad(10, 0, widgets.Sized(0, 22, widgets.Row(4, widgets.Grow(s.hint),
		widgets.Sized(170, 0, s.tick), widgets.Sized(110, 0, s.pointer), widgets.Sized(52, 0, s.zoom), widgets.Sized(96, 0, s.things)))))
	return s
}

func (s *statusBar) update() {
	ed, v := s.w.ed, s.w.viewport
	at, zoom, tick := "", "", ""
	if p := v.pointer(0); s.w.sceneTab.Showing() {
		if zoom = fmt.Sprintf("%.0f%%", 100/p.pixel); p.view.Contains(p.at) {
			at = fmt.Sprintf("x %.0f   y %.0f", snapped(p.at.X, 1), snapped(p.at.Y, 1))
		}
	}
	if ed.Playing() {
		if tick = "tick " + thousands(ed.Game().Frame()); s.w.loop.cost > 0 {
			tick += fmt.Sprintf("  ·  %.2f ms", s.w.loop.cost.Seconds()*1000)
		}
	}
	s.hint.SetText(s.advice())
	s.pointer.SetText(at)
	s.zoom.SetText(zoom)
	s.things.SetText(count(ed.Count(), "Thing"))
	s.tick.SetText(tick)
}

func (s *statusBar) advice() string {
	switch ed := s.w.ed; {
	case ed.IsPicking():
		return "Click a Thing in the scene or the hierarchy. Escape cancels."
	case ed.Paused():
		return "Paused. Click a Thing to inspect it; zoom and pan to look round. F6 resumes, F7 steps one tick, F10 one node."
	case ed.Playing() && !s.w.sceneTab.Showing():
		return widgets.KeyText("Playing at the bottom left, so that you can watch this page. Ctrl+1 shows the game large. F5 stops.")
	case ed.Playing():
		return widgets.KeyText("Playing: the keys and the pointer go to the game. Ctrl+click selects a Thing. F5 stops.")
	case !s.w.sceneTab.Showing():
		return ""
	case len(ed.Selection()) > 1:
		return count(len(ed.Selection()), "Thing") + " selected"
	case len(ed.Selection()) == 1:
		return s.w.viewport.tool.advice()
	}
	return "Wheel zooms. Middle drag or Space+drag pans. Right-click adds."
}

// firstOf lists at most so many names, and counts the rest.
func firstOf(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + thousands(len(names)-most) + " more"
}
