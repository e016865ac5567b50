package builtin_test

import (
	"testing"

	"diorama/runtime/value"
)

func TestTweensRunSideBySideAndEndExactly(t *testing.T) {
	s := onStage(t, at("box", 10, 0, "Tween"), "tween.finished")
	s.do("box", "tween.slide", "x: 70, y: 30, seconds: 1, ease: 'linear'").do("box", "tween.fade", "seconds: 0.5").do("box", "tween.turn", "angle: 720, seconds: 0")
	s.ticks(30).wantAt("box", 40, 15)
	s.want("[find('#box').color, find('#box').rotation]", `["#ffffff00",720]`)
	s.wantCheck("box", "tween.isRunning", "", true)
	s.ticks(30).want("[find('#box').x, find('#box').y]", "[70,30]")
	s.wantCheck("box", "tween.isRunning", "", false)
	s.wantHeard("1 box.finished(rotation), 30 box.finished(color), 60 box.finished(position)")
}

func TestATweenTakesOverFromItsKindButSlidesByAddUp(t *testing.T) {
	s := onStage(t, at("box", 0, 0, "Tween"), "tween.finished")
	s.do("box", "tween.resize", "x: 9, y: 9").ticks(5).do("box", "tween.resize", "x: 2, y: 3")
	s.do("box", "tween.slideBy", "x: 10").do("box", "tween.slideBy", "x: 5, y: 1").ticks(60).wantAt("box", 15, 1)
	s.want("[find('#box').scaleX, find('#box').scaleY]", "[2,3]")
	s.wantHeard("35 box.finished(scale), 35 box.finished(position), 35 box.finished(position)")
	s.do("box", "tween.slide", "x: 75, y: 1, seconds: 1, ease: 'linear'").ticks(10).do("box", "tween.stop", "").ticks(60).wantAt("box", 25, 1)
	s.wantHeard("")
}

func TestFinishedOffersEveryChangeThatItTellsOf(t *testing.T) {
	s := onStage(t, at("box", 0, 0, "Tween"), "tween.finished")
	s.do("box", "tween.fadeAll", "seconds: 0").ticks(1).wantHeard("1 box.finished(opacity)")
	if _, err := s.World().Registry().Get("tween").Event("finished").Payload.Get("change").Coerce(value.Str("opacity")); err != nil {
		t.Error(err)
	}
}
