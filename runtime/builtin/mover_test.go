package builtin_test

import "testing"

func TestAMoverIsDestroyedOnceItHasLeftForGood(t *testing.T) {
	const look = "Shape { width = 40 height = 40 } "
	s := onStage(t, at("out", 10, 100, look+"Mover { vx = -60 edges = destroy }")+
		at("in", 1100, 100, look+"Mover { vx = -60 edges = destroy }")+
		at("thrown", 400, 10, look+"Mover { vy = -300 gravity = 300 edges = destroy }"))
	const alive = "runtime.getObjects().map(t => t.name).join()"
	s.ticks(29).want(alive, `"out,in,thrown"`)
	s.ticks(2).want(alive, `"in,thrown"`)
	s.ticks(120).want(alive, `"in,thrown"`)
	s.ticks(60).want(alive, `"in"`)
}
