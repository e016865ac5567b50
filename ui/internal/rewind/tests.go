package rewind

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/assets"
	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Tests lists the project's play-tests and runs them, on the open scene as it stands, saved or not.
type Tests struct {
	Content fyne.CanvasObject
	// OnOpen is asked to show a test in the editor. OnCount is told how many have failed.
	OnOpen  func(*playtest.Test)
	OnCount func(failed int)

	ed      *edit.Editor
	later   func(work func() func())
	paths   []string
	folder  string
	results map[string]playtest.Result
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
	p.list = widgets.NewRows(func() int { return len(p.paths) }, p.line)
	p.list.OnTapped = p.open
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
	p.paths = nil
	if p.ed.Path() != "" || p.ed.Example() != "" {
		var err error
		if p.folder, err = p.ed.Folder(); err == nil {
			p.paths, err = playtest.Find(p.folder)
		}
		widgets.ToastError(widgets.CanvasOf(p.list), err)
	}
	p.show()
}

// Note shows a result that was reached elsewhere.
func (p *Tests) Note(result playtest.Result) {
	p.results[result.Path] = result
	p.Scan()
}

// ScenePath returns the absolute path by which play-tests name the open scene, or "".
func ScenePath(ed *edit.Editor) string {
	name := filepath.Base(ed.Path())
	if example, err := assets.FindExample(ed.Example()); ed.Path() == "" && err == nil {
		name = example.Scene
	} else if ed.Path() == "" {
		return ""
	}
	folder, err := ed.Folder()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, name)
}

// RunAll runs every test in turn, while the window goes on.
func (p *Tests) RunAll() {
	p.Stop()
	p.ed.Flush()
	p.Scan()
	clear(p.results)
	var ctx context.Context
	ctx, p.cancel = context.WithCancel(context.Background())
	p.runFrom(ctx, p.paths, playtest.Setup{Unsaved: map[string][]byte{ScenePath(p.ed): p.ed.Bytes()}})
}

func (p *Tests) runFrom(ctx context.Context, paths []string, setup playtest.Setup) {
	if len(paths) == 0 {
		p.Stop()
		return
	}
	p.running = paths[0]
	p.show()
	p.later(func() func() {
		result := playtest.Run(ctx, paths[0], setup)
		return func() {
			if ctx.Err() == nil {
				p.results[result.Path] = result
				p.runFrom(ctx, paths[1:], setup)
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
	for _, path := range p.paths {
		if result, ran := p.results[path]; ran && result.Failure == nil {
			passed++
		} else if ran {
			failed++
		}
	}
	switch {
	case failed > 0:
		p.status.SetText(fmt.Sprintf("%d passed, %d failed. Click a failure to open it at its tick.", passed, failed))
	case passed > 0:
		p.status.SetText(fmt.Sprintf("%d passed, 0 failed.", passed))
	case len(p.paths) > 0:
		p.status.SetText("Click a test to play it in the editor and scrub through it.")
	default:
		p.status.SetText("")
	}
	if p.running != "" {
		p.run.Set("Stop", "stop")
	} else {
		p.run.Set("Run all", "play")
	}
	p.run.SetEnabled(len(p.paths) > 0)
	widgets.SetVisible(p.empty, len(p.paths) == 0)
	if p.list.Refresh(); p.OnCount != nil {
		p.OnCount(failed)
	}
}

func (p *Tests) line(i int) widgets.Line {
	path := p.paths[i]
	name, _ := filepath.Rel(p.folder, path)
	line := widgets.Line{Text: strings.TrimSuffix(filepath.ToSlash(name), playtest.Extension), Icon: "dot", IconColor: theme.Faint}
	switch result, ran := p.results[path]; {
	case path == p.running:
		line.Icon, line.IconColor, line.Detail = "clock", theme.Accent, "running…"
	case ran && result.Failure == nil:
		line.Icon, line.IconColor, line.Aside = "success", theme.Success, clock(result.Frame, 2)+" of play"
	case ran:
		line.Icon, line.IconColor, line.Detail, line.Tip = "error", theme.Error, result.Failure.Error(), result.Failure.String()
		line.Aside = fmt.Sprintf("%s:%d", filepath.Base(result.Failure.File), result.Failure.Line)
	}
	return line
}

func (p *Tests) open(i int) {
	if i < 0 {
		return
	}
	test, err := playtest.Read(p.paths[i])
	if widgets.ToastError(widgets.CanvasOf(p.list), err); err == nil {
		p.OnOpen(test)
	}
}

// Show plays a test in an Editor of its scene that is not playing, and pauses at its failure or its end.
func Show(ed *edit.Editor, test *playtest.Test) (playtest.Result, error) {
	seed, saves, speaker := ed.Seed, ed.Saves, ed.Speaker
	ed.Seed, ed.Saves = test.Seed, nil
	err := ed.Play()
	if ed.Seed, ed.Saves = seed, saves; err != nil {
		return playtest.Result{}, err
	}
	game := ed.Game()
	game.SetSpeaker(nil)
	result := test.Drive(context.Background(), game, playtest.Setup{})
	game.SetSpeaker(speaker)
	game.ReleaseKeys()
	ed.SetPaused(true)
	ed.GameMoved()
	return result, nil
}
