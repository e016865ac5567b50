package timeline

import (
	"fmt"
	"math"
	"time"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/ui/kit/widgets"
)

// preview poses the viewport's Things as the clip has them at the playhead. The document never hears of it.
type preview struct {
	*Panel
	tools      fyne.CanvasObject
	play, stop *widgets.Button
	clock      *widgets.Label
	redraw     func()

	time    float64
	on      bool
	posed   []edit.ID
	running *fyne.Animation
}

func newPreview(p *Panel, redraw func()) *preview {
	v := &preview{Panel: p, redraw: redraw, clock: widgets.NewDimLabel("")}
	v.play = widgets.NewIconButton("play", "Preview the clip", v.toggle)
	v.stop = widgets.NewIconButton("stop", "End the preview", v.end)
	v.tools = widgets.Row(2, v.play, v.stop, widgets.Sized(52, 0, v.clock))
	return v
}

// seek moves the playhead, and shows that moment.
func (v *preview) seek(seconds float64) {
	v.time, v.on = seconds, true
	v.again()
	v.track.Refresh()
}

// again poses the Things anew, if the preview is on.
func (v *preview) again() {
	v.restore()
	if t := v.editor.Thing(v.env.Holder); v.on && t != nil && t.Instance(v.def) != nil {
		v.posed = v.editor.IDsOf(v.def.Timeline.Pose(t.Instance(v.def), v.clip, v.time))
		t.World().RunPreviews()
	}
	v.showTime()
	v.redraw()
}

func (v *preview) restore() {
	if len(v.posed) > 0 {
		v.editor.Doc.Repose(v.posed...)
		v.posed = nil
	}
}

// end brings back the scene as it is authored.
func (v *preview) end() {
	if v.on {
		v.pause()
		v.on = false
		v.restore()
		v.showTime()
		v.redraw()
	}
}

func (v *preview) pause() {
	if v.running != nil {
		v.running.Stop()
		v.running = nil
	}
	v.showTime()
}

// toggle plays the clip round and round from the playhead, or pauses it.
func (v *preview) toggle() {
	if v.running != nil {
		v.pause()
		return
	}
	began, from := time.Now(), v.time
	v.running = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		if v.running == nil {
			return
		}
		pass, end := v.length()
		if v.get(v.at("mode")).Str() != "looping" {
			pass = end
		}
		v.seek(math.Mod(from+time.Since(began).Seconds(), pass))
	}}
	v.running.Start()
	v.seek(v.time)
}

func (v *preview) showTime() {
	v.clock.SetText(fmt.Sprintf("%.2f s", v.time))
	if v.stop.Disabled() == v.on {
		v.stop.SetEnabled(v.on)
	}
	if v.running != nil {
		v.play.Set("", "pause")
	} else {
		v.play.Set("", "play")
	}
}
