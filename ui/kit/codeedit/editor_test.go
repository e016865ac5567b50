package codeedit

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"pgregory.net/rapid"

	"diorama/runtime/diag"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func open(t *testing.T, text string) *Editor {
	test.NewTempApp(t).Settings().SetTheme(theme.New(true))
	e := New(nil)
	e.Reset(text)
	test.NewTempWindow(t, widgets.NewWindowContent(e)).Resize(fyne.NewSize(600, 300))
	widgets.Focus(e)
	return e
}

func press(e *Editor, keys ...fyne.KeyName) {
	for _, key := range keys {
		e.TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func typeIn(e *Editor, text string) {
	for _, r := range text {
		if r == '\n' {
			press(e, fyne.KeyReturn)
		} else {
			e.TypedRune(r)
		}
	}
}

func wantText(t *testing.T, e *Editor, want string) {
	t.Helper()
	if e.Text() != want {
		t.Errorf("the text is %q, want %q", e.Text(), want)
	}
}

func drawn(e *Editor) (texts []string) {
	for _, o := range test.WidgetRenderer(e).Objects() {
		if text, ok := o.(*canvas.Text); ok {
			texts = append(texts, strings.TrimSpace(text.Text))
		}
	}
	return texts
}

func TestBlocksIndentAndCloseOnce(t *testing.T) {
	const want = "if (a) {\n  while (b) {\n    c()\n  }\n}"
	for _, typed := range []string{"if (a) {\nwhile (b) {\nc()", "if (a) {\nwhile (b) {\nc()\n}\n}"} {
		e := open(t, "")
		typeIn(e, typed)
		wantText(t, e, want)
	}
}

func TestABraceInACommentOpensNoBlock(t *testing.T) {
	e := open(t, "")
	typeIn(e, "// {\nx")
	wantText(t, e, "// {\nx")
}

func TestSelectedLinesIndentOutdentAndComment(t *testing.T) {
	e := open(t, "a\n\nb")
	e.TypedShortcut(&fyne.ShortcutSelectAll{})
	press(e, fyne.KeyTab)
	wantText(t, e, "  a\n\n  b")
	slash := &desktop.CustomShortcut{KeyName: fyne.KeySlash, Modifier: fyne.KeyModifierControl}
	e.TypedShortcut(slash)
	wantText(t, e, "  // a\n\n  // b")
	e.TypedShortcut(slash)
	e.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	press(e, fyne.KeyTab)
	wantText(t, e, "a\n\nb")
}

func TestUndoIsTheDocumentsUntilThereIsAWordToTakeBack(t *testing.T) {
	e := open(t, "")
	undo := &fyne.ShortcutUndo{}
	if e.TakesShortcut(undo) {
		t.Error("it takes an undo that it has no use for")
	}
	typeIn(e, "let rate")
	e.TypedShortcut(undo)
	wantText(t, e, "let ")
	e.TypedShortcut(undo)
	if wantText(t, e, ""); !e.TakesShortcut(undo) {
		t.Error("one undo too many would reach the document")
	}
	e.TypedShortcut(&fyne.ShortcutRedo{})
	wantText(t, e, "let ")
}

func TestClipboardKeepsAnyTextWithOneKindOfLineBreak(t *testing.T) {
	e := open(t, "")
	fyne.CurrentApp().Clipboard().SetContent("'勇者'\r\nx")
	e.TypedShortcut(&fyne.ShortcutPaste{})
	e.TypedShortcut(&fyne.ShortcutSelectAll{})
	e.TypedShortcut(&fyne.ShortcutCut{})
	if wantText(t, e, ""); fyne.CurrentApp().Clipboard().Content() != "'勇者'\nx" {
		t.Errorf("cut %q", fyne.CurrentApp().Clipboard().Content())
	}
}

func TestTextIsCommittedOnceAndTypingOutlastsItsEcho(t *testing.T) {
	e := open(t, "")
	var commits []string
	e.OnCommit = func(text string) { commits = append(commits, text) }
	typeIn(e, "a")
	e.Flush()
	e.Flush()
	typeIn(e, "b")
	e.SetText("a")
	e.FocusLost()
	if !slices.Equal(commits, []string{"a", "ab"}) {
		t.Errorf("committed %q", commits)
	}
}

func TestCompletionFinishesTheWordButLeavesAWholeOneAlone(t *testing.T) {
	e := open(t, "")
	e.Complete = func(before, _ string) []Completion {
		if strings.HasSuffix(before, "self.") {
			return []Completion{{Name: "dealt"}, {Name: "rate"}, {Name: "rateMax"}}
		}
		return nil
	}
	typeIn(e, "self.ra\n = self.rate\n")
	wantText(t, e, "self.rate = self.rate\n")
}

func TestAProblemIsWrittenOnItsLine(t *testing.T) {
	e := open(t, "a\nself.rat")
	e.SetProblems([]diag.Diagnostic{diag.Errorf(diag.Place{ScriptLine: 2, ScriptColumn: 6}, "no such field")})
	if texts := drawn(e); slices.Index(texts, "no such field")+1 != slices.Index(texts, "2") {
		t.Errorf("drew %q", texts)
	}
}

func TestOnlyTheLinesInViewAreDrawn(t *testing.T) {
	e := open(t, strings.Repeat("self.hp += 1\n", 5000))
	e.GoTo(400, 3)
	if texts := drawn(e); !slices.Contains(texts, "400") || len(texts) > 100 {
		t.Errorf("drew %d texts: %q", len(texts), texts)
	}
	if line, column := e.Caret(); line != 400 || column != 3 {
		t.Errorf("the caret is at %d:%d", line, column)
	}
}

func TestAnyEditsKeepTheColoursRightAndUndoToTheStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const start = "if (x) { /* a\nb */ y = `s\n` }"
		b := newBuffer(start)
		for range 20 {
			switch rapid.IntRange(0, 9).Draw(t, "edit") {
			case 0:
				b.moveTo(rapid.IntRange(0, len(b.text)).Draw(t, "to"), rapid.Bool().Draw(t, "extend"))
			case 1, 2:
				b.newLine()
			case 3:
				b.backspace()
			case 4:
				b.toggleComment()
			case 5:
				b.outdent()
			default:
				b.typeRune(rapid.SampledFrom([]rune("a1 /*`'{}勇")).Draw(t, "rune"))
			}
			var fresh highlighter
			for pos := range b.text {
				if b.colours.at(b.text, pos) != fresh.at(b.text, pos) {
					t.Fatalf("stale colour at %d of %q", pos, b)
				}
			}
		}
		for len(b.done) > 0 {
			b.undo()
		}
		if b.String() != start {
			t.Fatalf("undone to %q", b)
		}
	})
}

func TestLinesAreDuplicatedAndMovedAsOneStepEach(t *testing.T) {
	e := open(t, "one\ntwo\nthree")
	e.GoTo(2, 2)
	e.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyD, Modifier: fyne.KeyModifierControl})
	for range 2 {
		e.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyDown, Modifier: fyne.KeyModifierAlt})
	}
	typeIn(e, "!")
	wantText(t, e, "one\ntwo\nthree\nt!wo")
	e.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyUp, Modifier: fyne.KeyModifierAlt})
	wantText(t, e, "one\ntwo\nt!wo\nthree")
	for range 4 {
		e.TypedShortcut(&fyne.ShortcutUndo{})
	}
	wantText(t, e, "one\ntwo\nthree")
}

func TestFindGoesRoundTheScriptInAnyLetterCase(t *testing.T) {
	e := open(t, "rate = 1\nself.Rate\nhp")
	e.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyF, Modifier: fyne.KeyModifierControl})
	widgettest.Screen{T: t, Canvas: widgets.CanvasOf(e)}.Answer("RATE")
	var found []string
	for range 3 {
		found = append(found, e.buf.selected())
		press(e, fyne.KeyF3)
	}
	if !slices.Equal(found, []string{"rate", "Rate", "rate"}) || widgets.CanvasOf(e).Focused() != e {
		t.Errorf("it found %q, and left the focus on %T", found, widgets.CanvasOf(e).Focused())
	}
}

func TestAClickBelowTheTextGoesToItsEnd(t *testing.T) {
	e := open(t, "a rather long line")
	e.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(60, 200)}, Button: desktop.MouseButtonPrimary})
	typeIn(e, "!")
	wantText(t, e, "a rather long line!")
}

func TestALongLineWrapsBetweenWords(t *testing.T) {
	words, solid := strings.TrimSpace(strings.Repeat("hello ", 30)), strings.Repeat("x", 100)
	e := open(t, words+"\n"+solid)
	e.Wrap = true
	e.Refresh()
	shown := strings.Join(drawn(e), " ")
	if strings.Count(shown, "hello") != 30 || strings.Count(shown, "x") != 100 || slices.Contains(drawn(e), "3") {
		t.Errorf("it draws %q", shown)
	}
	press(e, fyne.KeyDown)
	if line, column := e.Caret(); line != 1 || column == 1 || column%len("hello ") != 1 {
		t.Errorf("Down goes to %d:%d, and not to the first word of the next row", line, column)
	}
	press(e, fyne.KeyEnd)
	if at := e.pointOf(e.buf.caret); e.left != 0 || at.X > e.Size().Width || e.positionUnder(at.AddXY(1, 1)) != len(words) {
		t.Errorf("the line ends at %v, scrolled by %d", at, e.left)
	}
	typeIn(e, "!")
	wantText(t, e, words+"!\n"+solid)
}
