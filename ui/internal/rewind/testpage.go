package rewind

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/runtime/diag"
	"diorama/ui/internal/textpage"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// TestPage edits one play-test at a time.
type TestPage struct {
	Content fyne.CanvasObject

	ed     *edit.Editor
	tests  *Tests
	file   *textpage.File
	text   string             // that the status is about
	cancel context.CancelFunc // of the run that is under way
}

// NewTestPage returns a page with no file. What it runs shows among the Tests too.
func NewTestPage(ed *edit.Editor, tests *Tests) *TestPage {
	p := &TestPage{ed: ed, tests: tests, file: textpage.New(ed), cancel: func() {}}
	watch := widgets.NewButton("Watch it", "timeline", func() {
		if test := p.check(); test != nil {
			tests.OnOpen(test)
		}
	})
	watch.Tip = "Play it in the editor, and pause where it fails or ends"
	p.Content = p.file.Content(p.file.InsertButton(p.commands), watch, widgets.NewButton("Run", "play", p.run).WithLook(widgets.Primary))
	ed.Subscribe(func(c edit.Change) {
		if p.file.Name() == "" || !c.Has(edit.Files) {
			return
		}
		if text, ok := p.file.Read(); ok && text != p.text {
			p.cancel()
			p.text = text
			p.check()
		}
	})
	return p
}

// Open shows a file, with the caret on a line unless that is 0.
func (p *TestPage) Open(path string, line int) error {
	if err := p.file.Open(path); err != nil {
		return err
	}
	p.cancel()
	p.text, _ = p.file.Read()
	p.file.Code.GoTo(max(line, 1), 1)
	if failure := p.tests.results[p.file.Name()].Failure; p.check() != nil && failure != nil && failure.Line == line {
		p.fail(*failure)
	}
	return nil
}

// check reads the test, and marks the line that cannot be read if there is one.
func (p *TestPage) check() *playtest.Test {
	p.file.Code.Flush()
	test, err := playtest.Parse(p.file.Path(), p.text)
	if err != nil {
		p.fail(fromRoot(p.ed, diag.From(err, diag.Place{})))
		return nil
	}
	p.file.Code.SetProblems(nil)
	p.file.Say("One command to a line.", theme.Dim)
	return test
}

func (p *TestPage) run() {
	if p.ed.Flush(); p.check() == nil {
		return
	}
	p.cancel()
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel = cancel
	p.file.Say("Running…", theme.Dim)
	files, path := p.ed.Project.Snapshot(), p.file.Path()
	p.tests.later(func() func() {
		result := files.Test(ctx, path)
		return func() {
			if ctx.Err() != nil {
				return
			}
			if p.tests.Note(result); result.Failure != nil {
				p.fail(fromRoot(p.ed, *result.Failure))
			} else {
				p.file.Say("It passes.", theme.Success)
			}
		}
	})
}

// fail shows a failure whose file is named from the root.
func (p *TestPage) fail(d diag.Diagnostic) {
	if d.File != p.file.Name() { // it is the scene that is broken
		p.file.Say(d.String(), theme.Error)
		return
	}
	p.file.Say(fmt.Sprintf("Line %d: %s", d.Line, d.Error()), theme.Error)
	d.ScriptLine = d.Line
	p.file.Code.SetProblems([]diag.Diagnostic{d})
}

func (p *TestPage) commands() [][2]string {
	test := "vars.score >= 1"
	if names := p.ed.Doc.Variables().Keys(); len(names) > 0 {
		test = "vars." + names[0] + " >= 1"
	}
	return [][2]string{{"Wait a second", "wait 60"}, {"Press a key", "press Space"}, {"Hold a key", "hold Right"},
		{"Let a key go", "release Right"}, {"Click", "click 100 100"}, {"Expect now", "expect " + test}, {"Expect soon", "within 300 " + test}}
}
