package widgets

import (
	"image/color"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/fynefix"
	"diorama/ui/kit/theme"
)

// WindowContent must be a window's content for tooltips, toasts and drag labels to show. It draws them over
// the rest without taking the pointer or the focus, as Fyne's overlays would.
type WindowContent struct {
	widget.BaseWidget
	content  fyne.CanvasObject
	notes    notes
	renewing bool
}

// NewWindowContent wraps a window's content.
func NewWindowContent(content fyne.CanvasObject) *WindowContent {
	s := &WindowContent{content: content, notes: newNotes()}
	s.ExtendBaseWidget(s)
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *WindowContent) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(s.content, s.notes.list, s.notes.tip, s.notes.toast))
}

// MinSize implements fyne.CanvasObject. Fyne asks for it before each frame, so it is the cue to renew its cache.
func (s *WindowContent) MinSize() fyne.Size {
	if !s.renewing {
		s.renewing = true
		after(time.Second, func() {
			s.renewing = false
			if c := CanvasOf(s); c != nil && !fynefix.Renew(c) {
				repaint()
			}
		})
	}
	return s.BaseWidget.MinSize()
}

// notes are the layers in which a WindowContent or a Popup shows its completions, tooltip and toast.
type notes struct {
	list, tip, toast *fyne.Container
	hidings          *int // how often HideTip was called, for a tooltip that is still to come
}

func newNotes() notes {
	return notes{container.NewWithoutLayout(), container.NewWithoutLayout(), container.NewWithoutLayout(), new(int)}
}

func notesOn(c fyne.Canvas) (notes, bool) {
	if c == nil {
		return notes{}, false
	}
	if p, ok := c.Overlays().Top().(*Popup); ok {
		return p.notes, true
	}
	if s, ok := c.Content().(*WindowContent); ok {
		return s.notes, true
	}
	return notes{}, false
}

func setNote(layer *fyne.Container, note ...fyne.CanvasObject) {
	if len(note) > 0 || len(layer.Objects) > 0 {
		layer.Objects = note
		repaint()
	}
}

// bubble returns a framed note of its own size: an icon, wrapped text and a dim remark.
func bubble(icon string, ink color.Color, text, remark string, widest float32) fyne.CanvasObject {
	var width float32
	for _, line := range wrap(text, widest) {
		width = max(width, TextWidth(line)+1)
	}
	words := NewParagraph(text, nil)
	row := Row(8, Sized(width, words.HeightAt(width), words))
	if icon != "" {
		row.Objects = append([]fyne.CanvasObject{NewIcon(icon, ink)}, row.Objects...)
	}
	if remark != "" {
		row.Add(NewDimLabel(remark))
	}
	note := container.NewStack(frame(), Pad(9, 5, row))
	note.Resize(note.MinSize())
	return note
}

func frame() *canvas.Rectangle {
	return &canvas.Rectangle{FillColor: theme.Popup, StrokeColor: theme.Faint.Alpha(0x90), StrokeWidth: 1, CornerRadius: 6}
}

// within moves a box the least that keeps it inside a space.
func within(at fyne.Position, box, space fyne.Size) fyne.Position {
	return fyne.NewPos(max(min(at.X, space.Width-box.Width-4), 0), max(min(at.Y, space.Height-box.Height-4), 0))
}

// ShowTip shows a note beside a place on the canvas at once, until HideTip or the next note.
// It serves for the label of a drag, too. The icon may be empty.
func ShowTip(c fyne.Canvas, at fyne.Position, icon, text string) { showTip(c, at, icon, text, "") }

func showTip(c fyne.Canvas, at fyne.Position, icon, text, keys string) {
	n, ok := notesOn(c)
	if !ok {
		return
	}
	note := bubble(icon, theme.Dim, text, KeyText(keys), 320)
	at = at.Subtract(PositionOf(n.tip)).AddXY(10, 20)
	if at.Y+note.Size().Height > n.tip.Size().Height-4 {
		at.Y -= note.Size().Height + 30
	}
	note.Move(within(at, note.Size(), n.tip.Size()))
	setNote(n.tip, note)
}

// HideTip takes away what ShowTip showed, and any tooltip that shows or is about to.
// Call it when things scroll under the pointer.
func HideTip(c fyne.Canvas) {
	if n, ok := notesOn(c); ok {
		*n.hidings++
		setNote(n.tip)
	}
}

// Tooltip gives a tooltip to the widget that embeds it, by making it a desktop.Hoverable.
// A widget with a MouseIn or MouseOut of its own calls this one's too.
type Tooltip struct {
	Tip  string // empty for none
	Keys string // the shortcut, such as "Ctrl+S"

	visit int
	at    fyne.Position
	on    fyne.Canvas // while the tip shows
}

// MouseIn starts the wait for the tooltip.
func (t *Tooltip) MouseIn(e *desktop.MouseEvent) {
	t.MouseOut()
	windows := fyne.CurrentApp().Driver().AllWindows()
	if t.Tip == "" || len(windows) == 0 {
		return
	}
	c := windows[0].Canvas() // a hover event does not name its window; the editor has one
	n, ok := notesOn(c)
	if !ok {
		return
	}
	visit, hidings := t.visit, *n.hidings
	t.at = e.AbsolutePosition
	after(500*time.Millisecond, func() {
		if visit == t.visit && hidings == *n.hidings {
			t.on = c
			showTip(c, t.at, "", t.Tip, t.Keys)
		}
	})
}

// MouseMoved notes where the tooltip is to show.
func (t *Tooltip) MouseMoved(e *desktop.MouseEvent) { t.at = e.AbsolutePosition }

// MouseOut hides the tooltip.
func (t *Tooltip) MouseOut() {
	HideTip(t.on)
	t.visit, t.on = t.visit+1, nil
}

type tipped struct {
	widget.BaseWidget
	Tooltip
	content fyne.CanvasObject
}

// WithTip gives a tooltip to something that has none, such as a Label.
func WithTip(content fyne.CanvasObject, tip string) fyne.CanvasObject {
	t := &tipped{content: content, Tooltip: Tooltip{Tip: tip}}
	t.ExtendBaseWidget(t)
	return t
}

func (t *tipped) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(t.content) }

// Toast says something at the foot of the window for a few seconds.
func Toast(c fyne.Canvas, text string) { after(timeToRead(text), HoldToast(c, text)) }

// HoldToast says something at the foot of the window until hide is called, or the next toast comes.
func HoldToast(c fyne.Canvas, text string) (hide func()) { return toast(c, "info", theme.Accent, text) }

// ToastError says in a toast why something was not done. It does nothing for nil.
func ToastError(c fyne.Canvas, err error) {
	if err != nil {
		after(timeToRead(err.Error()), toast(c, "warning", theme.Warning, err.Error()))
	}
}

func timeToRead(text string) time.Duration {
	return min(2500*time.Millisecond+time.Duration(len(text))*45*time.Millisecond, 12*time.Second)
}

func toast(c fyne.Canvas, icon string, ink color.Color, text string) (hide func()) {
	n, ok := notesOn(c)
	if !ok {
		return func() {}
	}
	note, space := bubble(icon, ink, text, "", 520), n.toast.Size()
	note.Move(fyne.NewPos((space.Width-note.Size().Width)/2, space.Height-note.Size().Height-44))
	setNote(n.toast, note)
	return func() {
		if slices.Contains(n.toast.Objects, note) {
			setNote(n.toast)
		}
	}
}
