// Package widgettest works the editor's controls in tests, as a user would: by what they say.
package widgettest

import (
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Screen is a test window.
type Screen struct {
	T      testing.TB
	Canvas fyne.Canvas
}

// Open starts a test app with the editor's theme, and shows what build returns in a window.
func Open(t testing.TB, width, height float32, build func() fyne.CanvasObject) Screen {
	test.NewTempApp(t).Settings().SetTheme(theme.New(true))
	window := test.NewTempWindow(t, widgets.NewWindowContent(widgets.Box(theme.Panel, build())))
	window.SetPadded(false)
	window.Resize(fyne.NewSize(width, height))
	return Screen{t, window.Canvas()}
}

func children(o fyne.CanvasObject) []fyne.CanvasObject {
	switch o := o.(type) {
	case *fyne.Container:
		return o.Objects
	case fyne.Widget:
		return test.WidgetRenderer(o).Objects()
	}
	return nil
}

// All returns the visible objects of a type within root, in drawing order.
func All[T any](root fyne.CanvasObject) (found []T) {
	if root == nil || !root.Visible() {
		return nil
	}
	if o, ok := root.(T); ok {
		found = append(found, o)
	}
	for _, child := range children(root) {
		found = append(found, All[T](child)...)
	}
	return found
}

// Texts returns all the text that is drawn within root.
func Texts(root fyne.CanvasObject) (texts []string) {
	for _, text := range All[*canvas.Text](root) {
		texts = append(texts, text.Text)
	}
	return texts
}

// Top returns what takes clicks: the top pop-up, or else the window's content. It lays it out first,
// as a real window does before each frame.
func (s Screen) Top() fyne.CanvasObject {
	top := s.Canvas.Overlays().Top()
	if top == nil {
		top = s.Canvas.Content()
	}
	for range 3 {
		layOut(top)
	}
	return top
}

func layOut(o fyne.CanvasObject) {
	if !o.Visible() {
		return
	}
	if c, ok := o.(*fyne.Container); ok && c.Layout != nil {
		c.Layout.Layout(c.Objects, c.Size())
	} else if w, ok := o.(fyne.Widget); ok {
		test.WidgetRenderer(w).Layout(w.Size())
	}
	for _, child := range children(o) {
		layOut(child)
	}
}

// Says reports whether the top of the screen shows some words, which may wrap over lines.
func (s Screen) Says(words string) bool {
	return strings.Contains(strings.Join(Texts(s.Top()), " "), words)
}

// MustSay fails the test unless the screen Says each of some phrases.
func (s Screen) MustSay(phrases ...string) {
	s.T.Helper()
	for _, words := range phrases {
		if !s.Says(words) {
			s.T.Fatalf("the screen does not say %q, but %q", words, Texts(s.Top()))
		}
	}
}

// Press taps the button with a text or a tooltip, within root or, for nil, anywhere.
func (s Screen) Press(root fyne.CanvasObject, name string) {
	s.T.Helper()
	if top := s.Top(); root == nil {
		root = top
	}
	buttons := All[*widgets.Button](root)
	i := slices.IndexFunc(buttons, func(b *widgets.Button) bool { return b.Text == name || b.Tip == name })
	if i < 0 {
		s.T.Fatalf("no button %q among %q", name, Texts(root))
	}
	test.Tap(buttons[i])
}

// Choose picks a line of the open menu or search by its title.
func (s Screen) Choose(title string) {
	s.T.Helper()
	var titles []string
	for _, list := range All[*widgets.Rows](s.Top()) {
		for i := range list.Count() {
			if line := list.Line(i); line.Text == title && !line.Header {
				list.OnTapped(i)
				return
			}
			titles = append(titles, list.Line(i).Text)
		}
	}
	s.T.Fatalf("no line %q among %q", title, titles)
}

// Type clicks into the first entry within root and types over its text, with no Return.
func (s Screen) Type(root fyne.CanvasObject, text string) *widgets.Entry {
	s.T.Helper()
	s.Top()
	entries := All[*widgets.Entry](root)
	if len(entries) == 0 {
		s.T.Fatalf("no entry among %q", Texts(root))
	}
	entry := entries[0]
	s.Canvas.Focus(entry)
	entry.SelectAll()
	if text == "" {
		entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	}
	for _, r := range text {
		if next, ok := s.Canvas.Focused().(*widgets.Entry); ok { // the typing may have opened another
			entry = next
		}
		entry.TypedRune(r)
	}
	return entry
}

// Enter is Type, and then a click elsewhere.
func (s Screen) Enter(root fyne.CanvasObject, text string) {
	s.T.Helper()
	s.Type(root, text)
	s.Canvas.Unfocus()
}

// Answer types into the open dialog and presses Return.
func (s Screen) Answer(text string) {
	s.T.Helper()
	s.Type(s.Top(), text)
	s.Key(fyne.KeyReturn)
}

// Key sends a key to whatever has the focus, or else to the window.
func (s Screen) Key(name fyne.KeyName) {
	if focused := s.Canvas.Focused(); focused != nil {
		focused.TypedKey(&fyne.KeyEvent{Name: name})
	} else if typed := s.Canvas.OnTypedKey(); typed != nil {
		typed(&fyne.KeyEvent{Name: name})
	}
}

// Drag drags a grip to the top left corner of an object.
func (s Screen) Drag(grip fyne.Draggable, to fyne.CanvasObject) {
	s.Top()
	grip.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: widgets.PositionOf(to)}})
	grip.DragEnd()
}

// Picture writes the screen as NAME.png to the folder that DIORAMA_PICTURES names, if it names one.
func (s Screen) Picture(name string) {
	s.T.Helper()
	folder := os.Getenv("DIORAMA_PICTURES")
	if folder == "" {
		return
	}
	s.Top()
	file, err := os.Create(filepath.Join(folder, name+".png"))
	if err != nil {
		s.T.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, s.Canvas.Capture()); err != nil {
		s.T.Fatal(err)
	}
}
