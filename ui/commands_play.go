package ui

import (
	"cmp"
	"slices"

	"diorama/internal/edit"
	"diorama/ui/kit/widgets"
)

const playOrStop, fastForward = "Play or stop", "Fast-forward"

func addPlayCommands(w *workspace) {
	ed := w.ed
	addSeed(w)
	w.addCommands(
		command{menu: "Play", title: playOrStop, icon: "play", keys: "F5", run: func() {
			if ed.Playing() {
				w.stop(nil)
			} else {
				w.play()
			}
		}},
		command{menu: "Play", title: "Play from the start", icon: "flag", keys: "Shift+F5", run: func() { w.stop(w.playFromStart) }},
		command{menu: "Play", title: "Pause", icon: "pause", keys: "F6", enabled: ed.Playing, checked: ed.Paused, run: func() {
			ed.SetPaused(!ed.Paused())
			w.focusViewport()
		}},
		command{menu: "Play", title: "Step one tick", icon: "step", keys: "F7", run: func() { w.prepareGame(w.seed.next()); w.report(ed.Step()) }},
		command{menu: "Play", title: fastForward, icon: "fastForward", keys: "Shift+F6", enabled: ed.Playing,
			checked: func() bool { return w.loop.extra > 0 }, run: func() {
				w.loop.extra = map[int]int{0: 3, 3: 15}[w.loop.extra]
				ed.SetPaused(false)
				w.focusViewport()
			}},
		command{menu: "Play", title: "Restart", icon: "replay", keys: "Ctrl+R", enabled: ed.Playing, run: func() {
			first := ed.Playthrough.First()
			seed := ed.Game().Seed()
			w.stop(func() { w.playSeed(first, seed) })
		}},
		command{menu: "Play", section: 9, title: "Show the game over other pages", icon: "hud",
			checked: func() bool { return w.prefs.on(showCornerGame) }, run: func() { w.prefs.flip(showCornerGame) }},
	)
}

func (w *workspace) play() { w.playFrom(w.ed.Tab()) }

// playFromStart plays the scene that the project file names, or with none, the one that is open.
func (w *workspace) playFromStart() {
	if start, err := w.ed.Project.Start(); w.report(err) {
		w.playFrom(cmp.Or(start, w.ed.Tab()))
	}
}

func (w *workspace) playFrom(first *edit.Document) { w.playSeed(first, w.seed.next()) }

func (w *workspace) playSeed(first *edit.Document, seed uint64) {
	w.viewport.cancel()
	w.prepareGame(seed)
	if w.report(w.ed.PlayFrom(first, nil)) {
		w.focusViewport()
	}
}

// prepareGame runs before a game may start. It empties the Console, so that an error which was mended is gone.
func (w *workspace) prepareGame(seed uint64) {
	if !w.ed.Playing() {
		w.ed.Seed = seed
		w.ed.ClearLogs()
	}
}

// tick plays one tick, and reports whether the game still runs.
func (w *workspace) tick() bool {
	w.viewport.controls.readPads()
	w.ed.Tick(1)
	return w.viewport.running()
}

// stop ends the game, and asks what to do with the values that were changed by hand. Then it runs
// next, which may be nil.
func (w *workspace) stop(next func()) {
	w.viewport.cancel()
	w.loop.extra = 0
	tweaks := w.ed.Stop()
	if next == nil {
		next = w.focusViewport
	}
	if len(tweaks) == 0 {
		next()
		return
	}
	on := slices.Repeat([]bool{true}, len(tweaks))
	list := widgets.Checklist(on, func(i int) widgets.Line { return widgets.Line{Text: tweaks[i].String()} })
	keep := func(toBlueprints bool) func() {
		return func() {
			var kept []edit.Tweak
			for i, tweak := range tweaks {
				if on[i] {
					kept = append(kept, tweak)
				}
			}
			w.report(w.ed.Project.KeepTweaks(kept, toBlueprints))
			next()
		}
	}
	choices := []widgets.Choice{{Label: "Drop", Do: next}, {Label: "Keep", Look: widgets.Primary, Do: keep(false)}}
	words := "The scene is as it was before play. Keeping these values is one undo step. Click one to leave it out."
	if slices.ContainsFunc(tweaks, func(t edit.Tweak) bool { return t.Blueprint != "" }) {
		choices = slices.Insert(choices, 1, widgets.Choice{Label: "Keep in the blueprint", Do: keep(true)})
		words += " Kept in its blueprint, a value holds in every scene."
	}
	widgets.ShowDialog(w.canvas, "Keep what you changed in play?", widgets.Column(8, widgets.Words(words), list), choices...)
}
