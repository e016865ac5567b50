package art

import (
	"time"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

// play shows a step of the chosen clip, and waits for the next. One that does not loop rests a
// moment at its end.
func (s *slicer) play(step int) {
	s.stop()
	s.preview.Redraw()
	frames := s.shownFrames()
	if s.step = step % max(len(frames), 1); len(frames) < 2 {
		return
	}
	c, seconds := s.clips[s.chosen], s.view.sheet.Frames[frames[s.step]].Seconds
	if c.fps > 0 {
		seconds = 1 / c.fps
	}
	if !c.loop && s.step == len(frames)-1 {
		seconds += 0.7
	}
	var timer *time.Timer
	timer = time.AfterFunc(time.Duration(min(max(seconds, 1.0/30), 60)*float64(time.Second)), func() {
		s.w.Later(func() {
			if s.timer == timer {
				s.play(s.step + 1)
			}
		})
	})
	s.timer = timer
}

func (s *slicer) stop() {
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
}

func (s *slicer) drawPreview(c *paint.Canvas) {
	if frames := s.shownFrames(); s.step < len(frames) {
		f := s.view.sheet.Frames[frames[s.step]]
		drawFrame(c, f, fitting(frameSize(f), geom.Rect{Max: s.preview.Extent()}.Grow(-4), 6))
	}
}
