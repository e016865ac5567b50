package studio

import (
	"time"

	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// liveStep is what play adds to a step's row: its breakpoint, and its count and last values.
type liveStep struct {
	at     path
	stop   *widgets.Button
	values *widgets.Label
}

func (b *body) newLiveStep(at path) *liveStep {
	live := &liveStep{at: at, values: widgets.NewLabel("")}
	live.stop = widgets.NewIconButton("dot", "Breakpoint: pause when this runs", func() { b.watch.Toggle(at.String()) })
	live.values.Color, live.values.TextSize, live.values.Shrink, live.values.Hidden = theme.Playing, theme.SmallText, true, true
	b.lives[at.String()] = live
	return live
}

// watchSteps has the Steps that are on show traced, and no others.
func (s *Studio) watchSteps() {
	s.lastLive = time.Time{}
	if !s.hidden && s.body != nil && s.body.kind() == "steps" {
		s.watch.Show(s.current.ID, s.at.String())
	} else {
		s.watch.Show("", "")
	}
}

// showLive brings the rows in line with the game: while that runs, ten times a second.
func (s *Studio) showLive() {
	if s.hidden || s.body == nil || s.editor.Playing() && !s.editor.Paused() && time.Since(s.lastLive) < 100*time.Millisecond {
		return
	}
	s.lastLive = time.Now()
	scope, resized := s.scope(), false
	for path, live := range s.body.lives {
		icon, ink := "dot", theme.Faint
		if s.watch.Breaks(path) {
			icon, ink = "record", theme.Error
		}
		live.stop.Color = ink
		live.stop.Set("", icon)
		text := ""
		if step := s.body.step(live.at); step.IsSet() && s.editor.Playing() {
			text = s.watch.Live(path, scope.Step(step))
		}
		live.values.SetText(text)
		resized = resized || live.values.Visible() != (text != "")
		widgets.SetVisible(live.values, text != "")
	}
	if resized {
		s.page.object.Refresh()
	}
}
