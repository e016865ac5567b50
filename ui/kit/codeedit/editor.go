// Package codeedit is the editor for authors' JavaScript and dialogue: line numbers, highlighting, indenting, an undo
// of its own, completion, and errors on their line. It draws only the lines in view.
package codeedit

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
)

// pause is how long the typing must rest before the text is committed.
const pause = 600 * time.Millisecond

// Editor edits one script. Use it on Fyne's goroutine only. Showing text from code calls no callback.
type Editor struct {
	widget.BaseWidget
	// OnChanged runs at every edit.
	OnChanged func(text string)
	// OnCommit gets edited text when the typing pauses, when the focus goes, and on Flush.
	OnCommit func(text string)
	// Complete lists the names that can follow some text. The editor narrows them to the word being typed.
	Complete func(before, word string) []Completion
	// Language is set before the first text.
	Language Language
	// Wrap continues a long line on the next row, in place of scrolling sideways.
	Wrap bool
	// Placeholder shows while there is no text.
	Placeholder string
	// The editor asks for the height of its text, but of MinLines at least and MaxLines at most.
	MinLines, MaxLines int

	buf       *buffer
	committed string
	problems  []diag.Diagnostic
	offer     widgets.Completions
	clicks    widgets.Clicks
	timer     *time.Timer
	sought    string // what Find last looked for

	wrapped    lines
	wrappedFor wrapping

	top    float32 // how far the text is scrolled up
	left   int     // the first column in view
	column int     // that Up and Down aim for

	focused, shift bool
}

// New returns an empty editor. Commit may be nil.
func New(commit func(text string)) *Editor {
	e := &Editor{OnCommit: commit, MinLines: 3, MaxLines: 12, buf: newBuffer("")}
	e.ExtendBaseWidget(e)
	return e
}

// Text returns the script as it is now, committed or not.
func (e *Editor) Text() string { return e.buf.String() }

// Reset shows another script, and forgets the undo history and whatever was not committed.
func (e *Editor) Reset(text string) {
	e.buf, e.top, e.left, e.problems = newBuffer(text), 0, 0, nil
	e.buf.colours.language = e.Language
	e.committed = e.Text()
	e.offer.Hide()
	e.Refresh()
}

// SetText shows a new version of the same script. If it is the version that was last committed,
// what has been typed since stays; any other starts a new undo history.
func (e *Editor) SetText(text string) {
	if text = string(clean(text)); text != e.committed {
		line, column := e.Caret()
		e.buf, e.committed = newBuffer(text), text
		e.buf.colours.language = e.Language
		e.buf.moveTo(e.buf.place(line, column), false)
		e.Refresh()
	}
}

// SetProblems marks each problem at its ScriptLine and ScriptColumn.
func (e *Editor) SetProblems(problems []diag.Diagnostic) {
	if len(problems) > 0 || len(e.problems) > 0 {
		e.problems = problems
		e.Refresh()
	}
}

// Problems returns what SetProblems was last given.
func (e *Editor) Problems() []diag.Diagnostic { return e.problems }

// GoTo takes the focus and puts the caret at a line and column, both from 1.
func (e *Editor) GoTo(line, column int) {
	widgets.Focus(e)
	e.move(e.buf.place(line, column), false)
}

// InsertLines adds some lines below the caret's, as deeply indented.
func (e *Editor) InsertLines(text string) {
	b := e.buf
	line, end := string(b.line(b.lineOf(b.caret))), b.lineEnd(b.lineOf(b.caret))
	newLine := "\n" + indentOf(line)
	if text = strings.ReplaceAll(text, "\n", newLine); strings.TrimSpace(line) != "" {
		text = newLine + text
	}
	widgets.Focus(e)
	e.edit(func() { b.replace(end, end, []rune(text)) })
}

// Caret returns the caret's line and column, both from 1.
func (e *Editor) Caret() (line, column int) {
	line = e.buf.lineOf(e.buf.caret)
	return line + 1, e.buf.caret - e.buf.starts[line] + 1
}

// Flush commits the text if the user has changed it.
func (e *Editor) Flush() {
	if text := e.Text(); text != e.committed {
		e.committed = text
		if e.OnCommit != nil {
			e.OnCommit(text)
		}
	}
}

// edit runs a change to the buffer and reports it.
func (e *Editor) edit(change func()) {
	before := e.buf.edits
	change()
	e.follow()
	if e.buf.edits == before {
		return
	}
	if e.OnChanged != nil {
		e.OnChanged(e.Text())
	}
	// Only a real window has a goroutine that a timer can hand work to.
	if widgets.OnDesktop() {
		if e.timer == nil {
			e.timer = time.AfterFunc(pause, func() { fyne.Do(e.Flush) })
		}
		e.timer.Reset(pause)
	}
}

func (e *Editor) move(pos int, extend bool) {
	e.buf.moveTo(pos, extend)
	e.follow()
}

// follow scrolls the caret into view.
func (e *Editor) follow() {
	e.column = 0
	e.offer.Hide()
	if size := e.Size(); !size.IsZero() {
		y, column := float32(e.rows().lineOf(e.buf.caret))*lineHeight, e.buf.columnOf(e.buf.caret)
		height := max(size.Height, e.MinSize().Height) // it may be about to grow
		e.top = min(max(e.top, y+lineHeight+2*margin-height), y)
		e.left = max(0, min(max(e.left, column+2-e.visibleColumns()), column-4))
		if e.buf.columnOf(e.buf.lineEnd(e.buf.lineOf(e.buf.caret)))+2 <= e.visibleColumns() {
			e.left = 0
		}
	}
	e.Refresh()
}

// Cursor implements desktop.Cursorable.
func (e *Editor) Cursor() desktop.Cursor { return desktop.TextCursor }

// MouseDown places the caret. A double click selects a word, and a click on a number its line.
func (e *Editor) MouseDown(m *desktop.MouseEvent) {
	widgets.Focus(e)
	if m.Button != desktop.MouseButtonPrimary {
		return
	}
	pos := e.positionUnder(m.Position)
	e.move(pos, m.Modifier&fyne.KeyModifierShift != 0)
	if line := e.buf.lineOf(pos); m.Position.X < e.gutter()-margin {
		e.buf.selectRange(e.buf.starts[line], e.buf.lineEnd(line)+1)
	} else if e.clicks.Double(m.Position) {
		e.buf.selectRange(e.buf.wordAround(pos))
	}
	e.Refresh()
}

// MouseUp implements desktop.Mouseable.
func (e *Editor) MouseUp(*desktop.MouseEvent) {}

// Dragged extends the selection.
func (e *Editor) Dragged(d *fyne.DragEvent) { e.move(e.positionUnder(d.Position), true) }

// DragEnd implements fyne.Draggable.
func (e *Editor) DragEnd() {}

// TappedSecondary shows the editing menu.
func (e *Editor) TappedSecondary(p *fyne.PointEvent) {
	item := func(title, icon, keys string, off bool, s fyne.Shortcut) widgets.Item {
		return widgets.Item{Title: title, Icon: icon, Note: keys, Disabled: off, Pick: func() { e.TypedShortcut(s) }}
	}
	control := func(key fyne.KeyName) fyne.Shortcut {
		return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierControl}
	}
	none := e.buf.selected() == ""
	widgets.ShowMenu(widgets.CanvasOf(e), p.AbsolutePosition,
		item("Cut", "cut", "Ctrl+X", none, &fyne.ShortcutCut{}),
		item("Copy", "copy", "Ctrl+C", none, &fyne.ShortcutCopy{}),
		item("Paste", "paste", "Ctrl+V", false, &fyne.ShortcutPaste{}),
		item("Complete", "", "Ctrl+Space", e.Complete == nil, control(fyne.KeySpace)),
		item("Comment out or in", "comment", "Ctrl+/", false, control(fyne.KeySlash)),
		item("Duplicate lines", "duplicate", "Ctrl+D", false, control(fyne.KeyD)),
		item("Find…", "search", "Ctrl+F", false, control(fyne.KeyF)),
		item("Go to line…", "", "Ctrl+L", false, control(fyne.KeyL)))
}

// MouseIn implements desktop.Hoverable.
func (e *Editor) MouseIn(*desktop.MouseEvent) {}

// MouseMoved shows the whole message of a problem on the line under the pointer.
func (e *Editor) MouseMoved(m *desktop.MouseEvent) {
	if problem, ok := e.problemOn(e.buf.lineOf(e.positionUnder(m.Position))); ok && m.Position.Y+e.top < e.textHeight() && m.Button == 0 {
		widgets.ShowTip(widgets.CanvasOf(e), m.AbsolutePosition, problem.Severity.String(), wording(problem))
	} else {
		e.MouseOut()
	}
}

// MouseOut implements desktop.Hoverable.
func (e *Editor) MouseOut() { widgets.HideTip(widgets.CanvasOf(e)) }

// problemOn returns the gravest problem on a line, from 0. One past the end of the text is on its last line.
func (e *Editor) problemOn(line int) (worst diag.Diagnostic, found bool) {
	for _, p := range e.problems {
		if min(p.ScriptLine, len(e.buf.starts)) == line+1 && (!found || p.Severity > worst.Severity) {
			worst, found = p, true
		}
	}
	return worst, found
}

// wording is a problem without its place, which the editor shows.
func wording(problem diag.Diagnostic) string {
	problem.Place = diag.Place{}
	return problem.Error()
}
