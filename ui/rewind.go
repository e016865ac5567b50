package ui

import (
	"path/filepath"
	"time"

	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/runtime/paint"
	"diorama/ui/internal/rewind"
	"diorama/ui/internal/timeline"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// addRewind adds the Timeline, which shows clips outside play and the scrubber in it, and the other
// panels that look into a play. It returns what a row's "Why this value?" and "Expect" do.
func addRewind(w *workspace) (onWhy, onExpect func(edit.ID, string)) {
	recorder := rewind.NewRecorder(w.ed)
	w.ed.Subscribe(recorder.Changed)
	tests := rewind.NewTests(w.ed, w.later)
	saveTest := func() { w.askPlayTest(recorder, tests) }
	addTimeline(w, saveTest)
	addTests(w, tests)
	addProfiler(w)
	w.addCommands(command{menu: "Play", section: 3, title: "Save as play-test…", icon: "tests", run: saveTest,
		enabled: func() bool { return recorder.Game() != nil }})
	return addWhy(w), func(id edit.ID, path string) {
		recorder.Expect(id, path)
		widgets.Toast(w.canvas, "“Save as play-test” will expect "+path+", as it is then.")
	}
}

// soon runs f once the window has had time to draw and to answer.
func (w *workspace) soon(f func()) {
	w.later(func() func() {
		if widgets.OnDesktop() {
			time.Sleep(20 * time.Millisecond)
		}
		return f
	})
}

func addTimeline(w *workspace, saveTest func()) {
	ed := w.ed
	clips := timeline.New(ed, w.viewport.reposed).Content
	scrubber, paths := rewind.NewScrubber(ed, w.focusViewport, saveTest), rewind.NewPaths(ed, w.soon, w.viewport.Redraw)
	scrubber.Content.Hide()
	page := widgets.Grow(clips, scrubber.Content)
	tab := w.bottom.Add(timelineTitle, "timeline", page)
	w.viewport.overlays = append(w.viewport.overlays, func(c *paint.Canvas, _ pointer) { paths.Draw(c) })
	w.live = append(w.live, scrubber.Update)
	ed.Subscribe(func(c edit.Change) {
		if c.Has(edit.Shown) {
			widgets.SetVisible(clips, !ed.Playing())
			widgets.SetVisible(scrubber.Content, ed.Playing())
			page.Refresh()
		}
		scrubber.Changed(c)
		paths.Changed(c)
		if ed.Paused() && c.Has(edit.Selection|edit.Edited) {
			scrubber.Update()
		}
	})
	move := func(ticks int) func() {
		return func() {
			w.showPanel(tab)
			scrubber.Move(ticks)
		}
	}
	w.addCommands(
		command{menu: "View", section: 1, title: timelineTitle, icon: "timeline", run: func() { w.showPanel(tab) }},
		command{menu: "Play", section: 2, title: "One tick back", icon: "stepBack", keys: "Ctrl+,", enabled: ed.Playing, run: move(-1)},
		command{menu: "Play", section: 2, title: "One tick forward", icon: "step", keys: "Ctrl+.", enabled: ed.Playing, run: move(1)},
		command{menu: "Play", section: 2, title: "Rewind a second", icon: "history", keys: "F4", enabled: ed.Playing, run: move(-60)},
		command{menu: "Play", section: 2, title: "Replay from here", icon: "replay", keys: "F8", enabled: scrubber.CanReplay, run: scrubber.Replay},
	)
}

const timelineTitle = "Timeline"

func addWhy(w *workspace) func(edit.ID, string) {
	why := rewind.NewWhy(w.ed, w.soon)
	tab := w.bottom.Add("Why?", "help", why.Content)
	tab.SetAvailable(false)
	w.ed.Subscribe(func(c edit.Change) {
		if c.Has(edit.Shown) {
			tab.SetAvailable(false)
		}
	})
	return func(id edit.ID, path string) {
		tab.SetAvailable(true)
		w.showPanel(tab)
		why.Ask(id, path)
	}
}

func addProfiler(w *workspace) {
	profiler := rewind.NewProfiler(w.ed)
	tab := w.bottom.Add("Profiler", "profiler", profiler.Content)
	w.live = append(w.live, func() { profiler.Update(tab.Showing() && w.bottom.Visible()) })
	w.addCommands(command{menu: "View", section: 1, title: "Profiler", icon: "profiler", run: func() { w.showPanel(tab) }})
}

func addTests(w *workspace, tests *rewind.Tests) {
	tab := w.bottom.Add("Tests", "tests", tests.Content)
	tests.OnCount = func(failed int) { tab.SetBadge(badge(failed), theme.Error) }
	tests.OnOpen = w.openPlayTest
	others := w.bottom.OnChanged
	w.bottom.OnChanged = func(shown *widgets.Tab) {
		if shown == tab {
			tests.Scan()
		}
		if others != nil {
			others(shown)
		}
	}
	w.onClose(tests.Stop)
	w.addCommands(
		command{menu: "View", section: 1, title: "Tests", icon: "tests", run: func() { w.showPanel(tab) }},
		command{menu: "Play", section: 3, title: "Run the play-tests", icon: "tests", keys: "Ctrl+T", run: func() {
			w.showPanel(tab)
			tests.RunAll()
		}})
}

// askPlayTest asks what to expect, saves the scene, and asks where to write the test.
func (w *workspace) askPlayTest(recorder *rewind.Recorder, tests *rewind.Tests) {
	recorder.Ask(w.canvas, func(expectations []playtest.Expectation) {
		choose := func() {
			widgets.ShowFileDialog(w.canvas, widgets.FileChoice{Title: "Save the play-test", Save: true, Dir: w.folder(),
				Name: recorder.First().Title() + playtest.Extension, Endings: []string{playtest.Extension},
				OnChosen: func(path string) { w.writePlayTest(path, recorder, expectations, tests) }})
		}
		if w.ed.Project.IsNew() || w.ed.Project.Modified() {
			w.save(choose)
		} else {
			choose()
		}
	})
}

func (w *workspace) writePlayTest(path string, recorder *rewind.Recorder, expectations []playtest.Expectation, tests *rewind.Tests) {
	scene := filepath.Join(recorder.First().Folder(), filepath.Base(recorder.First().Path()))
	if relative, err := filepath.Rel(filepath.Dir(path), scene); err == nil {
		scene = relative
	}
	drafts, err := playtest.Drafts(recorder.Game(), filepath.ToSlash(scene), expectations)
	if err != nil {
		w.fail("The play-test was not saved", err)
		return
	}
	var result playtest.Result
	w.inBackground("Trying the play-test", func(j job) (err error) {
		result, err = playtest.Save(j, path, drafts)
		return err
	}, func(err error) {
		if err != nil {
			w.fail("The play-test was not saved", err)
			return
		}
		if tests.Note(result); result.Failure == nil {
			widgets.Toast(w.canvas, "Saved "+filepath.Base(path)+". It passes.")
			return
		}
		widgets.Inform(w.canvas, "The play-test is saved, but fails", result.Failure.Error()+
			"\n\nThe scene is no longer as it was for all of this run, as after an edit to a script or a flow in play. Play again and save that run.")
	})
}
