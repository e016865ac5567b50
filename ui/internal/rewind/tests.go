package rewind

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/internal/project"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Tests lists the project's play-tests and runs them, on its scenes as they stand, saved or not.
type Tests struct {
	Content fyne.CanvasObject
	// OnOpen is asked to show a test in the editor. OnCount is told how many have failed.
	OnOpen  func(*playtest.Test)
	OnCount func(failed int)
	// OnEdit is asked to show a test's text, at a line or at 0.
	OnEdit func(path string, line int)

	ed      *edit.Editor
	later   func(work func() func())
	names   []string                   // from the root, since a new project moves at its first Save
	results map[string]playtest.Result // by name
	running string
	cancel  context.CancelFunc

	list   *widgets.Rows
	empty  *widgets.Hint
	run    *widgets.Button
	status *widgets.Label
}

// NewTests returns the panel. Later must run work in another goroutine, and what that returns in the window's.
func NewTests(ed *edit.Editor, later func(work func() func())) *Tests {
	p := &Tests{ed: ed, later: later, results: map[string]playtest.Result{}, status: widgets.NewDimLabel("")}
	p.status.Shrink = true
	p.run = widgets.NewButton("Run all", "play", func() {
		if p.running != "" {
			p.Stop()
		} else {
			p.RunAll()
		}
	})
	p.list = widgets.NewRows(func() int { return len(p.names) }, p.line)
	p.list.OnTapped, p.list.OnBadge = p.open, p.edit
	p.list.OnMenu = func(i int, at fyne.Position) {
		if i >= 0 {
			widgets.ShowMenu(widgets.CanvasOf(p.list), at, widgets.Item{Title: "Watch it", Icon: "play", Pick: func() { p.open(i) }},
				widgets.Item{Title: "Edit", Icon: "edit", Pick: func() { p.edit(i) }})
		}
	}
	p.empty = widgets.NewHint("tests", "No play-tests yet. Play, and then choose Play > Save as play-test.")
	bar := widgets.Sized(0, theme.RowHeight, widgets.Row(10, p.run, widgets.Grow(p.status)))
	p.Content = widgets.Column(0, widgets.Pad(6, 4, bar), widgets.Grow(p.list, p.empty))
	return p
}

// Scan looks for the project's play-tests again.
func (p *Tests) Scan() {
	if p.running != "" {
		return
	}
	all, err := p.ed.Project.Lister(project.MostEntries)()
	widgets.ToastError(widgets.CanvasOf(p.list), err)
	p.names = all.PlayTests
	p.show()
}

// Note shows a result that was reached elsewhere.
func (p *Tests) Note(result playtest.Result) {
	p.keep(result)
	p.Scan()
}

// keep notes a result, with the file of its failure named from the root.
func (p *Tests) keep(result playtest.Result) {
	if result.Failure != nil {
		result.Failure = new(fromRoot(p.ed, *result.Failure))
	}
	p.results[p.ed.Project.Name(result.Path)] = result
}

func fromRoot(ed *edit.Editor, d diag.Diagnostic) diag.Diagnostic {
	if d.File != "" {
		d.File = ed.Project.Name(d.File)
	}
	return d
}

// RunAll runs every test in turn, while the window goes on.
func (p *Tests) RunAll() {
	p.Stop()
	p.ed.Flush()
	p.Scan()
	clear(p.results)
	var ctx context.Context
	ctx, p.cancel = context.WithCancel(context.Background())
	var paths []string
	for _, name := range p.names {
		paths = append(paths, p.ed.Project.Path(name))
	}
	p.runFrom(ctx, paths, p.ed.Project.Snapshot())
}

func (p *Tests) runFrom(ctx context.Context, paths []string, files *edit.Snapshot) {
	if len(paths) == 0 {
		p.Stop()
		return
	}
	p.running = p.ed.Project.Name(paths[0])
	p.show()
	p.later(func() func() {
		result := files.Test(ctx, paths[0])
		return func() {
			if ctx.Err() == nil {
				p.keep(result)
				p.runFrom(ctx, paths[1:], files)
			}
		}
	})
}

// Stop gives up the tests that are running.
func (p *Tests) Stop() {
	if p.cancel != nil {
		p.cancel()
	}
	p.running = ""
	p.show()
}

func (p *Tests) show() {
	passed, failed := 0, 0
	for _, name := range p.names {
		if result, ran := p.results[name]; ran && result.Failure == nil {
			passed++
		} else if ran {
			failed++
		}
	}
	switch {
	case failed > 0:
		p.status.SetText(fmt.Sprintf("%d passed, %d failed. Click a failure to open it at its tick, or its pencil to edit it.", passed, failed))
	case passed > 0:
		p.status.SetText(fmt.Sprintf("%d passed, 0 failed.", passed))
	case len(p.names) > 0:
		p.status.SetText("Click a test to play it in the editor and scrub through it, or its pencil to edit it.")
	default:
		p.status.SetText("")
	}
	if p.running != "" {
		p.run.Set("Stop", "stop")
	} else {
		p.run.Set("Run all", "play")
	}
	p.run.SetEnabled(len(p.names) > 0)
	widgets.SetVisible(p.empty, len(p.names) == 0)
	if p.list.Refresh(); p.OnCount != nil {
		p.OnCount(failed)
	}
}

func (p *Tests) line(i int) widgets.Line {
	name := p.names[i]
	line := widgets.Line{Text: strings.TrimSuffix(name, playtest.Extension), Icon: "dot", IconColor: theme.Faint, Badge: "edit"}
	switch result, ran := p.results[name]; {
	case name == p.running:
		line.Icon, line.IconColor, line.Detail = "clock", theme.Accent, "running…"
	case ran && result.Failure == nil:
		line.Icon, line.IconColor, line.Note = "success", theme.Success, clock(result.Frame, 2)+" of play"
	case ran:
		line.Icon, line.IconColor, line.Detail, line.Tip = "error", theme.Error, result.Failure.Error(), result.Failure.String()
		line.Note = fmt.Sprintf("%s:%d", filepath.Base(result.Failure.File), result.Failure.Line)
	}
	return line
}

func (p *Tests) edit(i int) {
	line := 0
	if failure := p.results[p.names[i]].Failure; failure != nil && failure.File == p.names[i] {
		line = failure.Line
	}
	p.OnEdit(p.ed.Project.Path(p.names[i]), line)
}

func (p *Tests) open(i int) {
	test, err := p.ed.Project.Snapshot().ReadTest(p.ed.Project.Path(p.names[i]))
	if widgets.ToastError(widgets.CanvasOf(p.list), err); err == nil {
		p.OnOpen(test)
	}
}

// Show plays a scene in an Editor that is not playing, in silence, and pauses where drive leaves it.
func Show(ed *edit.Editor, scene string, change func(*play.Options), drive func(*play.Game)) error {
	err := ed.OpenScene(scene)
	if err == nil {
		err = ed.PlayFrom(ed.Tab(), change)
	}
	if err != nil {
		return err
	}
	game := ed.Game()
	game.SetSpeaker(nil)
	drive(game)
	game.SetSpeaker(ed.Speaker)
	game.ReleaseKeys()
	ed.SetPaused(true)
	ed.GameMoved()
	return nil
}

// ShowTest is Show for a test, up to its failure or its end. A player's report goes on past errors, as their game did.
func ShowTest(ed *edit.Editor, test *playtest.Test) (result playtest.Result, err error) {
	scene, err := launch.Find(test.Scene)
	if err == nil {
		err = Show(ed, scene, func(options *play.Options) { options.Seed, options.Saves = test.Seed, test.Saves() }, func(game *play.Game) {
			result = test.Drive(context.Background(), game, playtest.Setup{PastErrors: test.Game != ""})
		})
	}
	return result, err
}
