package widgets

import (
	"errors"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"diorama/runtime/value"
	"diorama/ui/kit/theme"
)

func show(t *testing.T, content fyne.CanvasObject) fyne.Canvas {
	test.NewTempApp(t).Settings().SetTheme(theme.New(true))
	w := test.NewTempWindow(t, NewWindowContent(content))
	w.Resize(fyne.NewSize(800, 600))
	return w.Canvas()
}

func press(c fyne.Canvas, key fyne.KeyName) {
	if e := (&fyne.KeyEvent{Name: key}); c.Focused() != nil {
		c.Focused().TypedKey(e)
	} else {
		c.OnTypedKey()(e)
	}
}

func TestEntryReportsAnEditOnce(t *testing.T) {
	ends := map[string]func(fyne.Canvas){
		"Return": func(c fyne.Canvas) { press(c, fyne.KeyReturn) },
		"blur":   fyne.Canvas.Unfocus,
		"flush":  Flush,
	}
	for name, end := range ends {
		var got []string
		e := NewEntry(func(text string) error { got = append(got, text); return nil })
		c := show(t, e)
		e.SetValue("7")
		c.Focus(e)
		test.Type(e, "42")
		e.SetValue("8") // a live value must not overwrite the typing
		end(c)
		c.Unfocus()
		if !slices.Equal(got, []string{"42"}) {
			t.Errorf("%s reported %q", name, got)
		}
	}
}

func TestEntryKeepsRefusedTextUntilEscape(t *testing.T) {
	e := NewEntry(func(string) error { return errors.New("not a number") })
	c := show(t, e)
	e.SetValue("7")
	c.Focus(e)
	test.Type(e, "abc")
	press(c, fyne.KeyReturn)
	e.SetValue("7")
	if e.Text != "abc" || e.Reason() != "not a number" || c.Focused() != e {
		t.Fatalf("shows %q with the reason %q", e.Text, e.Reason())
	}
	press(c, fyne.KeyEscape)
	if e.Text != "7" || e.Reason() != "" {
		t.Errorf("after Escape it shows %q with the reason %q", e.Text, e.Reason())
	}
}

func TestEntryLeavesFunctionKeysAndIdleUndoToTheWindow(t *testing.T) {
	e := NewEntry(nil)
	c := show(t, e)
	var passed fyne.KeyName
	c.SetOnTypedKey(func(e *fyne.KeyEvent) { passed = e.Name })
	c.Focus(e)
	press(c, fyne.KeyF5)
	if passed != fyne.KeyF5 || OfferShortcut(c, &fyne.ShortcutUndo{}) {
		t.Errorf("passed %q, or took an undo with nothing typed", passed)
	}
	test.Type(e, "x")
	if !OfferShortcut(c, &fyne.ShortcutUndo{}) || e.Text != "" {
		t.Errorf("undo left %q", e.Text)
	}
}

func TestEscapeCancelsAScrub(t *testing.T) {
	var events []string
	s := &Scrub{OnScrub: func(steps float64) { events = append(events, fmt.Sprint(steps)) }}
	s.ExtendBaseWidget(s)
	s.OnBegin = func() { events = append(events, "begin") }
	s.OnEnd = func(keep bool) { events = append(events, fmt.Sprint("end ", keep)) }
	c := show(t, s)
	move := &fyne.DragEvent{Dragged: fyne.NewDelta(3, 0)}
	s.Dragged(move)
	s.Dragged(move)
	press(c, fyne.KeyEscape)
	s.Dragged(move)
	s.DragEnd()
	s.Dragged(move)
	s.DragEnd()
	if got := strings.Join(events, ", "); got != "begin, 3, 6, end false, begin, 3, end true" {
		t.Error(got)
	}
}

func TestReturnPicksTheBestMatch(t *testing.T) {
	c := show(t, NewLabel(""))
	for query, want := range map[string]string{"health": "Health", "hb": "Health Bar", "motion": "Mover", "bar": "Health Bar", "zzz": ""} {
		var picked string
		var items []Item
		for _, it := range []Item{{Title: "Health Bar", Group: "Look"}, {Title: "Mover", Group: "Motion"}, {Title: "Health", Group: "Rules"}} {
			it.Pick = func() { picked = it.Title }
			items = append(items, it)
		}
		p := ShowSearch(c, fyne.Position{}, Search{Items: items})
		test.Type(c.Focused(), query)
		press(c, fyne.KeyReturn)
		if open := c.Overlays().Top() != nil; picked != want || open != (want == "") {
			t.Errorf("%q picked %q (still open: %v), want %q", query, picked, open, want)
		}
		p.Close()
	}
}

func TestRowsAskOnlyForWhatIsInView(t *testing.T) {
	asked, tapped := map[int]bool{}, -1
	r := NewRows(func() int { return 100_000 }, func(i int) Line { asked[i] = true; return Line{Text: "x"} })
	r.OnTapped = func(i int) { tapped = i }
	show(t, r)
	r.Reveal(99_999)
	click := &desktop.MouseEvent{Button: desktop.MouseButtonPrimary}
	click.Position = fyne.NewPos(50, r.Size().Height-5)
	r.MouseDown(click)
	r.MouseUp(click)
	if len(asked) > 60 || tapped != 99_999 {
		t.Errorf("asked for %d lines and tapped line %d", len(asked), tapped)
	}
}

func TestSaveDialogNeverTouchesAFileAndAsksBeforeReplacing(t *testing.T) {
	c, dir, chosen := show(t, NewLabel("")), t.TempDir(), ""
	old := filepath.Join(dir, "a.scene.json")
	if err := os.WriteFile(old, []byte("work"), 0o666); err != nil {
		t.Fatal(err)
	}
	ShowFileDialog(c, FileChoice{Dir: dir, Save: true, Endings: []string{".scene.json"}, OnChosen: func(path string) { chosen = path }})
	test.Type(c.Focused(), "a")
	press(c, fyne.KeyReturn)
	if chosen != "" || len(c.Overlays().List()) != 2 {
		t.Fatalf("chose %q without asking", chosen)
	}
	press(c, fyne.KeyReturn)
	if text, _ := os.ReadFile(old); chosen != old || string(text) != "work" || c.Overlays().Top() != nil {
		t.Errorf("chose %q, and the file holds %q", chosen, text)
	}
}

func TestTheArrowsAndReturnWalkTheFileDialog(t *testing.T) {
	dir, chosen := t.TempDir(), ""
	if err := os.CopyFS(dir, fstest.MapFS{"Zoo/c.png": {}, "art/B.png": {}, "art/a.png": {}, "art/a.txt": {}}); err != nil {
		t.Fatal(err)
	}
	c := show(t, NewLabel(""))
	ShowFileDialog(c, FileChoice{Dir: dir, Endings: []string{".png"}, OnChosen: func(path string) { chosen = path }})
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyReturn, fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn} {
		press(c, key)
	}
	if chosen != filepath.Join(dir, "art", "B.png") {
		t.Errorf("chose %q", chosen)
	}
}

func TestALongTextLeavesTheWheelToItsPanelUntilItHasTheFocus(t *testing.T) {
	entry := NewMultiLineEntry(nil)
	entry.Reset(strings.Repeat("line\n", 30))
	panel := container.NewVScroll(Column(0, entry, Sized(10, 5000, Grow())))
	c := show(t, panel)
	if test.Scroll(c, fyne.NewPos(30, 30), 0, -5); panel.Offset.Y != 5 {
		t.Errorf("the panel scrolled by %v", panel.Offset.Y)
	}
	c.Focus(entry)
	if test.Scroll(c, fyne.NewPos(30, 30), 0, -5); panel.Offset.Y != 5 {
		t.Errorf("with the focus in the text, the panel scrolled on to %v", panel.Offset.Y)
	}
}

func TestASearchSpellsOutTheCurrentItem(t *testing.T) {
	c, long := show(t, NewLabel("")), "It is far too long for its line, and so the list cuts it short well before the end."
	popup := ShowSearch(c, fyne.Position{}, Search{Items: []Item{{Title: "First"}, {Title: "Second", Detail: long}}})
	press(c, fyne.KeyDown)
	var said string
	for _, o := range test.LaidOutObjects(popup) {
		if p, ok := o.(*Paragraph); ok && p.Align == fyne.TextAlignLeading {
			said = strings.ReplaceAll(p.Text, "\n", " ")
		}
	}
	if said != long {
		t.Errorf("it says %q", said)
	}
}

func TestSplitRemembersItsSize(t *testing.T) {
	show(t, NewLabel(""))
	s := NewSplit("side", Right, 200, NewLabel("panel"), NewLabel("rest"))
	s.Resize(fyne.NewSize(800, 600))
	handle := test.WidgetRenderer(s).Objects()[2].(fyne.Draggable)
	handle.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(-98, 0)}})
	handle.DragEnd()
	again := NewSplit("side", Right, 200, NewLabel("panel"), NewLabel("rest"))
	again.Resize(fyne.NewSize(1000, 600))
	if s.Length() != 300 || again.Length() != 300 {
		t.Errorf("dragged to %v, reopened at %v", s.Length(), again.Length())
	}
}

func TestThePickerChangesNoColourByItself(t *testing.T) {
	for n := 0; n < 1<<24; n += 4099 {
		c := color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: uint8(n >> 3)}
		if typed, _ := parseHex(value.FormatColor(c)); toHSVA(c).nrgba() != c || typed != c {
			t.Fatalf("%v became %v and %v", c, toHSVA(c).nrgba(), typed)
		}
	}
}

func TestTextStaysWithinItsWidth(t *testing.T) {
	show(t, NewLabel(""))
	for _, text := range []string{"a few short words that need to wrap", strings.Repeat("W", 5000), "勇者\n\tBob's #2"} {
		for _, line := range append(wrap(text, 90), Ellipsis(text, 90, theme.TextSize, fyne.TextStyle{})) {
			if TextWidth(line) > 91 {
				t.Errorf("%q is too wide", line)
			}
		}
	}
}

// Fyne lays a widget out again whenever it finds a new object in it, so one that made objects in its
// layout would keep an idle window painting.
func TestLayingOutAgainMakesNoNewObjects(t *testing.T) {
	show(t, NewLabel(""))
	tabs := NewTabs()
	tabs.Add("One", "scene", NewLabel("page"))
	rows := NewRows(func() int { return 50 }, func(int) Line { return Line{Text: "x"} })
	for _, w := range []fyne.Widget{NewParagraph("some words that wrap over several lines", nil), NewHint("info", "hint"), tabs, rows} {
		w.Resize(fyne.NewSize(90, 90))
		renderer := test.WidgetRenderer(w)
		before := slices.Clone(renderer.Objects())
		if renderer.Layout(w.Size()); !slices.Equal(before, renderer.Objects()) {
			t.Errorf("%T makes new objects", w)
		}
	}
}

func TestPoorMatchesFollowTheGoodOnesOfEveryGroup(t *testing.T) {
	var titles []string
	for _, it := range listed([]Item{{Title: "Score", Group: "A"}, {Title: "Text", Detail: "Shows a score.", Group: "A"}, {Title: "Best score", Group: "B"}}, "score") {
		titles = append(titles, it.Title)
	}
	if got := strings.Join(titles, ", "); got != "A, Score, B, Best score, A, Text" {
		t.Errorf("it lists %s", got)
	}
}
