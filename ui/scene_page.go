package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// scenePage is where the viewport stands: on the Scene page, or in play, in a corner of any other page.
// So a game can be played while its flow lights up, or while its script is edited.
type scenePage struct {
	w            *workspace
	page, corner *fyne.Container
	slot, inset  *fyne.Container // the viewport is in one of these, or in neither

	banner     *fyne.Container // while a blueprint is open
	bannerText *widgets.Label
	empty      *widgets.Hint
	shown      subject
	cameras    map[*edit.Document]camera // of each scene that was panned or zoomed, to come back to
}

// subject is what the viewport shows outside play: a scene, or one of its blueprints.
type subject struct {
	doc       *edit.Document
	blueprint string
}

func newScenePage(w *workspace) *scenePage {
	s := &scenePage{w: w, slot: container.NewStack(w.viewport), inset: container.NewStack(), bannerText: widgets.NewLabel(""),
		shown: subject{doc: w.ed.Doc}, cameras: map[*edit.Document]camera{}}
	s.bannerText.Shrink = true
	back := widgets.NewButton("Back to scene", "left", func() { w.report(w.ed.EditBlueprint("")) })
	s.banner = widgets.Box(theme.Override.Alpha(0x30), widgets.Pad(8, 4,
		widgets.Row(8, widgets.NewIcon("blueprint", theme.Override), widgets.Grow(s.bannerText), back)))
	s.banner.Hide()
	s.empty = widgets.NewHint("cursor", "Right-click here to add a Thing, or drag in a picture from Assets.")
	s.page = widgets.Column(0, s.banner, widgets.Grow(s.slot, s.empty))
	s.corner = container.New(cornerLayout{s}, widgets.Box(theme.Playing, widgets.Pad(1, 1, s.inset)))
	s.corner.Hide()
	return s
}

// showing reports whether the viewport is on the canvas.
func (s *scenePage) showing() bool { return s.w.sceneTab.Showing() || s.corner.Visible() }

func (s *scenePage) sync() {
	w := s.w
	inCorner := w.ed.Playing() && !w.sceneTab.Showing() && w.prefs.on(showCornerGame)
	if inCorner != s.corner.Visible() {
		if w.canvas.Focused() == w.viewport && !w.sceneTab.Showing() {
			w.canvas.Unfocus()
		}
		s.slot.Objects, s.inset.Objects = s.inset.Objects, s.slot.Objects
		widgets.SetVisible(s.corner, inCorner)
		w.bottom.SetInset(0)
		s.corner.Refresh()
		s.slot.Refresh()
		canvas.Refresh(w.centre)
	}
	widgets.SetVisible(s.empty, w.ed.Count() == 0 && !w.ed.Playing() && w.ed.EditingBlueprint() == "")
	_, ink := groundOf(w.ed.World())
	s.empty.SetColor(paint.Fade(ink, 0.65))
	s.follow()
}

// follow gives each scene its own camera, and shows the banner over a blueprint.
func (s *scenePage) follow() {
	ed, v := s.w.ed, s.w.viewport
	now := subject{ed.Doc, ed.EditingBlueprint()}
	if ed.Playing() {
		now = subject{doc: ed.Tab()}
	}
	if now == s.shown {
		return
	}
	if s.shown.blueprint == "" {
		if s.cameras[s.shown.doc] = v.camera; !v.steered {
			delete(s.cameras, s.shown.doc)
		}
	}
	kept, steered := s.cameras[now.doc]
	if s.shown, v.steered = now, steered && now.blueprint == ""; v.steered {
		v.camera = kept
	}
	s.bannerText.SetText("Editing the blueprint " + now.blueprint + ". Its instances follow.")
	if now.doc != ed.Tab() {
		s.bannerText.SetText("Editing the blueprint " + now.blueprint + " in " + ed.Project.Name(now.doc.Path()) + ". Its instances follow, in every scene.")
	}
	widgets.SetVisible(s.banner, now.blueprint != "")
	s.page.Refresh()
}

// cornerLayout puts the game over the foot of the left column, or while that is hidden, at the bottom right,
// where the bottom panels make room for it.
type cornerLayout struct{ s *scenePage }

func (cornerLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l cornerLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if !l.s.w.ed.Playing() || !l.s.corner.Visible() {
		return
	}
	w := l.s.w
	view, room := w.ed.World().Size(), float64(w.leftSplit.Length())-2
	wide := !w.sideSplit.Visible()
	if wide {
		room = 300
	}
	scale := min(room/view.X, float64(size.Height)*0.4/view.Y)
	width, height, x := float32(int(view.X*scale))+2, float32(int(view.Y*scale))+2, float32(0)
	if wide {
		x = size.Width - width
		w.bottom.SetInset(width)
	} else {
		w.bottom.SetInset(0)
	}
	widgets.Place(objects[0], x, size.Height-height, width, height)
}
