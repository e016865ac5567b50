package ui

import (
	"fmt"
	"image/color"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// diagnosticLine shows a problem or a log line: the message, then its hint, and at the right its place.
func (w *workspace) diagnosticLine(d diag.Diagnostic) widgets.Line {
	d.Place = form.Titled(w.ed.Doc, d.Place)
	line := widgets.Line{Text: d.Message, Detail: d.Hint, Note: d.Subject(), Tip: d.String()}
	if line.Note == "" && d.Line > 0 {
		line.Note = fmt.Sprintf("%s:%d", filepath.Base(d.File), d.Line)
	}
	switch d.Severity {
	case diag.Error:
		line.Icon, line.IconColor = "error", theme.Error
	case diag.Warning:
		line.Icon, line.IconColor = "warning", theme.Warning
	default:
		line.Icon, line.IconColor, line.Style.Monospace, line.Tip = "dot", theme.Faint, true, ""
		if len(d.Message) > 60 {
			line.Tip = d.Message
		}
	}
	return line
}

// worst returns the colour of the gravest of some severities.
func worst(errors bool) color.Color {
	if errors {
		return theme.Error
	}
	return theme.Warning
}

// diagnosticMenu offers to copy one line, or all of them.
func (w *workspace) diagnosticMenu(at fyne.Position, i, total int, get func(int) diag.Diagnostic) {
	copyLines := func(from, to int) func() {
		return func() {
			var text strings.Builder
			for n := from; n < to; n++ {
				text.WriteString(get(n).String() + "\n")
			}
			fyne.CurrentApp().Clipboard().SetContent(text.String())
		}
	}
	widgets.ShowMenu(w.canvas, at,
		widgets.Item{Title: "Copy line", Icon: "copy", Disabled: i < 0, Pick: copyLines(i, i+1)},
		widgets.Item{Title: "Copy all", Icon: "copy", Disabled: total == 0, Pick: copyLines(0, total)})
}

// console is the panel of log lines, with an entry for expressions and editor commands.
type console struct {
	w       *workspace
	tab     *widgets.Tab
	list    *widgets.Rows
	empty   *widgets.Hint
	input   *widgets.Entry
	entries []play.Entry
	stale   bool

	history []string
	recall  int // the line of history that the entry shows; len(history) for none
}

func addConsole(w *workspace) {
	c := &console{w: w, input: widgets.NewEntry(nil), empty: widgets.NewHint("console", "What the game logs shows here, and so do its errors.")}
	c.list = widgets.NewRows(func() int { return len(c.entries) }, c.line)
	c.list.OnTapped = func(i int) { w.ed.Reveal(c.entries[i].Place) }
	c.list.OnMenu = func(i int, at fyne.Position) {
		entries := c.entries
		w.diagnosticMenu(at, i, len(entries), func(i int) diag.Diagnostic { return entries[i].Diagnostic })
	}
	c.input.TextStyle.Monospace, c.input.OnKey, c.input.OnDone = true, c.key, c.done
	c.tab = w.bottom.Add("Console", "console", widgets.Column(0, widgets.Grow(widgets.Pad(0, 2, c.list), c.empty), widgets.Pad(6, 5, c.input)))
	c.tab.Tools = widgets.NewIconButton("delete", "Clear the console", w.ed.ClearLogs)
	w.addCommands(command{menu: "View", section: 1, title: "Console", icon: "console", run: func() {
		w.showPanel(c.tab)
		widgets.Focus(c.input)
	}})
	w.live = append(w.live, c.update)
	w.ed.Subscribe(func(change edit.Change) {
		if c.stale = c.stale || change.Has(edit.Console|edit.Playback); !w.viewport.running() {
			c.update()
		}
	})
	c.stale = true
	c.update()
}

func (c *console) update() {
	if !c.stale {
		return
	}
	following := c.list.AtEnd(len(c.entries)) || !c.tab.Showing()
	entries, dropped := c.w.ed.Logs()
	if dropped > 0 {
		note := diag.Diagnostic{Message: count(dropped, "older line") + " dropped"}
		entries = append([]play.Entry{{Diagnostic: note}}, entries...)
	}
	c.entries, c.stale = entries, false
	problems, errors := 0, false
	for _, e := range entries {
		if e.Severity != diag.Info {
			problems, errors = problems+1, errors || e.Severity == diag.Error
		}
	}
	c.tab.SetBadge(badge(problems), worst(errors))
	widgets.SetVisible(c.empty, len(entries) == 0)
	if c.list.Refresh(); following {
		c.list.Reveal(len(entries) - 1)
	}
	prompt := `Type an editor command, such as editor.set("#hero", "x", 100)`
	if c.w.ed.Playing() {
		prompt = `Type an expression, such as find("#hero").x`
	}
	if prompt != c.input.PlaceHolder {
		c.input.SetPlaceHolder(prompt)
		c.input.Refresh()
	}
}

func badge(n int) string {
	if n == 0 {
		return ""
	}
	return thousands(n)
}

func (c *console) line(i int) widgets.Line {
	e := c.entries[i]
	line := c.w.diagnosticLine(e.Diagnostic)
	if e.Count > 1 {
		line.Note = "× " + thousands(e.Count) + "    " + line.Note
	}
	return line
}

// key goes through the history with Up and Down.
func (c *console) key(e *fyne.KeyEvent) bool {
	switch {
	case e.Name == fyne.KeyUp && c.recall > 0:
		c.recall--
	case e.Name == fyne.KeyDown && c.recall < len(c.history):
		c.recall++
	default:
		return false
	}
	text := ""
	if c.recall < len(c.history) {
		text = c.history[c.recall]
	}
	c.input.Reset(text)
	c.input.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
	return true
}

func (c *console) done(committed bool) {
	source := strings.TrimSpace(c.input.Text)
	c.input.Reset("")
	if !committed || source == "" {
		c.w.focusViewport()
		return
	}
	c.history = append(c.history, source)
	c.recall = len(c.history)
	_, _ = c.w.ed.Eval(source) // it logs the result or the error
	c.update()
	c.list.Reveal(len(c.entries) - 1)
}

// addProblems adds the panel of what is wrong with the document as it stands.
func addProblems(w *workspace) {
	var problems []diag.Diagnostic
	list := widgets.NewRows(func() int { return len(problems) }, func(i int) widgets.Line { return w.diagnosticLine(problems[i]) })
	list.OnTapped = func(i int) { w.ed.Reveal(problems[i].Place) }
	list.OnMenu = func(i int, at fyne.Position) {
		shown := problems
		w.diagnosticMenu(at, i, len(shown), func(i int) diag.Diagnostic { return shown[i] })
	}
	empty := widgets.NewHint("success", "No problems. This list follows each edit.")
	tab := w.addPanel("Problems", "warning", widgets.Grow(widgets.Pad(0, 2, list), empty))
	stale := true
	update := func(c edit.Change) {
		if stale = stale || c.Has(edit.Problems); !stale || w.ed.InGesture() {
			return
		}
		problems, stale = w.ed.Doc.Problems(), false
		tab.SetBadge(badge(len(problems)), worst(diag.HasErrors(problems)))
		widgets.SetVisible(empty, len(problems) == 0)
		list.Refresh()
	}
	w.ed.Subscribe(update)
	if update(edit.Change{}); len(problems) > 0 {
		tab.Select()
	}
}
