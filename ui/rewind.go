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
// panels that look into a play. It returns what a row's "Why this value?" and "Say what it should be" do.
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
	addStepper(w)
	return addWhy(w), func(id edit.ID, path string) {
		recorder.Expect(id, path)
		saveTest()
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
	clips := timeline.New(ed, w.viewport.reposed)
	w.onClose(clips.EndPreview)
	scrubber, paths := rewind.NewScrubber(ed, w.focusViewport, saveTest), rewind.NewPaths(ed, w.soon, w.viewport.Redraw)
	scrubber.Content.Hide()
	page := widgets.Grow(clips.Content, scrubber.Content)
	tab := w.addPanel(timelineTitle, "timeline", page)
	w.viewport.overlays = append(w.viewport.overlays, func(c *paint.Canvas, _ pointer) { paths.Draw(c) })
	w.live = append(w.live, scrubber.Update)
	ed.Subscribe(func(c edit.Change) {
		if c.Has(edit.Shown) {
			widgets.SetVisible(clips.Content, !ed.Playing())
			widgets.SetVisible(scrubber.Content, ed.Playing())
			page.Refresh()
			if from := w.watchedFrom; from != nil && !ed.Playing() {
				if w.watchedFrom = nil; tab.Showing() {
					from.Select()
				}
			}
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
		command{menu: "Play", section: 2, title: "One tick back", icon: "stepBack", keys: "Ctrl+,", enabled: ed.Playing, run: move(-1)},
		command{menu: "Play", section: 2, title: "One tick forward", icon: "step", keys: "Ctrl+.", enabled: ed.Playing, run: move(1)},
		command{menu: "Play", section: 2, title: "Rewind a second", icon: "history", keys: "F4", enabled: ed.Playing, run: move(-60)},
		command{menu: "Play", section: 2, title: "Replay from here", icon: "replay", keys: "F8", enabled: scrubber.CanReplay, run: scrubber.Replay},
	)
}

const timelineTitle, whyTitle = "Timeline", "Why?"

func addWhy(w *workspace) func(edit.ID, string) {
	why := rewind.NewWhy(w.ed, w.soon)
	tab := w.bottom.Add(whyTitle, "help", why.Content)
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

// addStepper adds the list of what ran in a tick, which comes to the front at a breakpoint.
func addStepper(w *workspace) {
	stepper := rewind.NewStepper(w.ed)
	tab := w.bottom.Add("Step", "steps", stepper.Content)
	tab.SetAvailable(false)
	wasStepping := false
	w.ed.Subscribe(func(c edit.Change) {
		if !c.Has(edit.Playback | edit.Ticked | edit.Shown) {
			return
		}
		j, _ := w.ed.Stepping()
		if j != nil && !wasStepping {
			if tab.SetAvailable(true); w.bottom.Current().Title != whyTitle { // that list leads here, and must stay to be clicked again
				w.showPanel(tab)
			}
		} else if c.Has(edit.Shown) && !w.ed.Playing() {
			tab.SetAvailable(false)
		}
		wasStepping = j != nil
		stepper.Update(w.inSight(tab))
	})
	tab.OnShown = func() { stepper.Update(true) }
	for _, m := range rewind.Moves {
		w.addCommands(command{menu: "Play", section: 2, title: m.Title, icon: m.Icon, keys: m.Keys, enabled: w.ed.Playing, run: func() {
			tab.SetAvailable(true)
			w.showPanel(tab)
			stepper.Move(m)
		}})
	}
}

func addProfiler(w *workspace) {
	profiler := rewind.NewProfiler(w.ed)
	tab := w.addPanel("Profiler", "profiler", profiler.Content)
	w.live = append(w.live, func() { profiler.Update(w.inSight(tab)) })
}

// addTests adds the list of play-tests, and the page on which one is edited.
func addTests(w *workspace, tests *rewind.Tests) {
	tab, page := w.addPanel("Tests", "tests", tests.Content), rewind.NewTestPage(w.ed, tests)
	tab.OnShown = tests.Scan
	tests.OnCount = func(failed int) { tab.SetBadge(badge(failed), theme.Error) }
	tests.OnOpen = w.openPlayTest
	_, tests.OnEdit = w.addTextPage("Play-test", "tests", playtest.Extension, page.Content, page.Open)
	w.onClose(tests.Stop)
	w.addCommands(command{menu: "Play", section: 3, title: "Run the play-tests", icon: "tests", keys: "Ctrl+T", run: func() {
		w.showPanel(tab)
		tests.RunAll()
	}})
}

// askPlayTest asks what to expect, saves the scene, and writes the test beside it.
func (w *workspace) askPlayTest(recorder *rewind.Recorder, tests *rewind.Tests) {
	recorder.Ask(w.canvas, func(name string, claims []playtest.Claim) {
		write := func() { w.writePlayTest(recorder.Path(name), recorder, claims, tests) }
		if w.ed.Project.IsNew() || w.ed.Project.Modified() {
			w.save(write)
		} else {
			write()
		}
	})
}

func (w *workspace) writePlayTest(path string, recorder *rewind.Recorder, claims []playtest.Claim, tests *rewind.Tests) {
	drafts, err := playtest.Drafts(recorder.Game(), filepath.Base(recorder.First().Path()), claims)
	if err != nil {
		w.fail("The play-test was not saved", err)
		return
	}
	var result playtest.Result
	var repeats bool
	w.inBackground("Trying the play-test", func(j job) (err error) {
		result, repeats, err = playtest.Save(j, path, drafts)
		return err
	}, func(err error) {
		if err != nil {
			w.fail("The play-test was not saved", err)
			return
		}
		w.perform(w.command("Tests"))
		switch tests.Note(result); {
		case result.Failure == nil:
			widgets.Toast(w.canvas, "Saved "+filepath.Base(path)+". It passes.")
		case repeats:
			widgets.Toast(w.canvas, "Saved "+filepath.Base(path)+". It fails until the bug is mended.")
		default:
			widgets.Inform(w.canvas, "The play-test is saved, but does not repeat this run", result.Failure.Error()+
				"\n\nIf you edited a script or a flow in play, the scene is no longer as it was for all of the run. Play again and save that one.")
		}
	})
}
