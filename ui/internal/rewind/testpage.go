package rewind

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/runtime/diag"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// TestPage edits one play-test at a time. The text in the Project is its only model.
type TestPage struct {
	Content fyne.CanvasObject

	ed           *edit.Editor
	tests        *Tests
	path, text   string
	code         *codeedit.Editor
	name, status *widgets.Label
	cancel       context.CancelFunc // of the run that is under way
}

// NewTestPage returns a page with no file. What it runs shows among the Tests too.
func NewTestPage(ed *edit.Editor, tests *Tests) *TestPage {
	p := &TestPage{ed: ed, tests: tests, name: widgets.NewHeading(""), status: widgets.NewDimLabel(""), cancel: func() {}}
	p.code = codeedit.New(func(text string) { widgets.ToastError(widgets.CanvasOf(p.code), ed.Project.SetText(p.path, text)) })
	p.status.Shrink = true
	watch := widgets.NewButton("Watch it", "timeline", func() {
		if test := p.check(); test != nil {
			tests.OnOpen(test)
		}
	})
	watch.Tip = "Play it in the editor, and pause where it fails or ends"
	bar := widgets.Row(8, p.name, widgets.Grow(p.status), p.insertButton(), watch, widgets.NewButton("Run", "play", p.run).WithLook(widgets.Primary))
	p.Content = widgets.Column(0, widgets.Pad(8, 4, bar), widgets.Grow(p.code))
	ed.OnFlush(p.code.Flush)
	ed.Subscribe(func(c edit.Change) {
		if p.path == "" || !c.Has(edit.Files) {
			return
		}
		if text, err := ed.Project.Text(p.path); err != nil {
			p.say(err.Error(), theme.Error)
		} else if text != p.text {
			p.cancel()
			p.text = text
			p.code.SetText(text)
			p.check()
		}
	})
	return p
}

// Open shows a file, with the caret on a line unless that is 0.
func (p *TestPage) Open(path string, line int) error {
	p.code.Flush()
	text, err := p.ed.Project.Text(path)
	if err != nil {
		return err
	}
	p.cancel()
	p.path, p.text = path, text
	p.name.SetText(p.ed.Project.Name(path))
	p.code.Reset(text)
	p.code.GoTo(max(line, 1), 1)
	if failure := p.tests.results[path].Failure; p.check() != nil && failure != nil && failure.Line == line {
		p.fail(*failure)
	}
	return nil
}

// check reads the test, and marks the line that cannot be read if there is one.
func (p *TestPage) check() *playtest.Test {
	p.code.Flush()
	test, err := playtest.Parse(p.path, p.text)
	if err != nil {
		p.fail(diag.From(err, diag.Place{}))
		return nil
	}
	p.code.SetProblems(nil)
	p.say("One command to a line.", theme.Dim)
	return test
}

func (p *TestPage) run() {
	if p.ed.Flush(); p.check() == nil {
		return
	}
	p.cancel()
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel = cancel
	p.say("Running…", theme.Dim)
	files, path := p.ed.Project.Snapshot(), p.path
	p.tests.later(func() func() {
		result := files.Test(ctx, path)
		return func() {
			if ctx.Err() != nil {
				return
			}
			if p.tests.Note(result); result.Failure != nil {
				p.fail(*result.Failure)
			} else {
				p.say("It passes.", theme.Success)
			}
		}
	})
}

func (p *TestPage) fail(d diag.Diagnostic) {
	if d.File != p.path { // it is the scene that is broken
		p.say(d.String(), theme.Error)
		return
	}
	p.say(fmt.Sprintf("Line %d: %s", d.Line, d.Error()), theme.Error)
	d.ScriptLine = d.Line
	p.code.SetProblems([]diag.Diagnostic{d})
}

func (p *TestPage) say(text string, ink theme.Ink) {
	p.status.Color = ink
	p.status.SetText(text)
	p.status.Refresh()
}

// insertButton offers the commands, for one who does not know how they are spelled.
func (p *TestPage) insertButton() fyne.CanvasObject {
	button := widgets.NewButton("Insert", "chevronDown", nil)
	button.OnTapped = func() {
		test := "vars.score >= 1"
		if names := p.ed.Doc.Variables().Keys(); len(names) > 0 {
			test = "vars." + names[0] + " >= 1"
		}
		var items []widgets.Item
		for _, s := range [][2]string{{"Wait a second", "wait 60"}, {"Press a key", "press Space"}, {"Hold a key", "hold Right"},
			{"Let a key go", "release Right"}, {"Click", "click 100 100"}, {"Expect now", "expect " + test}, {"Expect soon", "within 300 " + test}} {
			items = append(items, widgets.Item{Title: s[0], Note: s[1], Pick: func() { p.code.InsertLines(s[1]) }})
		}
		widgets.ShowMenu(widgets.CanvasOf(button), widgets.Below(button), items...)
	}
	return button
}
