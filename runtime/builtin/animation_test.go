package builtin_test

import (
	"fmt"
	"testing"

	"diorama/runtime/geom"
)

// animated is a scene with a Thing "a" that has some clips, a Thing "b", and a blueprint "late".
func animated(clips string) string {
	return `{"blueprints": [{"id": "late", "object": {"name": "late", "components": [{"type": "health"}]}}], "objects": [
		{"name": "a", "components": [{"type": "health"}, {"type": "animation", "fields": {"clips": [` + clips + `]}}]},
		{"name": "b", "components": [{"type": "health"}]}]}`
}

func hurtAt(seconds float64, targets string) string {
	return fmt.Sprintf(`{"at": %g, "actions": [{"component": "health", "action": "damage", "targets": [%s], "params": {"amount": "=1"}}]}`, seconds, targets)
}

func TestKeyframesFireOnceAPassOnTheirTick(t *testing.T) {
	s := onStage(t, animated(`{"name": "loop", "mode": "looping", "length": 0.5, "keyframes": [`+hurtAt(0.25, "")+`,`+hurtAt(0, "")+`]},
		{"name": "once", "keyframes": [`+hurtAt(0.1, `"#b"`)+`]}`), "health.damaged", "animation.finished")
	s.ticks(50).wantHeard("1 a.damaged(1 29), 6 b.damaged(1 29)>a, 6 a.finished(once), 15 a.damaged(1 28), 30 a.damaged(1 27), 45 a.damaged(1 26)")
	s.wantCheck("a", "animation.isPlaying", "clip: 'once'", false)
}

const glider = `{"name": "go", "mode": "paused", "length": 2, "keyframes": [
	{"at": 0, "actions": [{"component": "thing", "action": "moveTo", "params": {"x": 60, "y": 0}, "over": 1}, {"component": "thing", "action": "setColor", "targets": ["#b"], "params": {"color": "black"}, "over": 1}]},
	{"at": 1, "actions": [{"component": "thing", "action": "moveBy", "params": {"x": 0, "y": 100}, "over": 1, "ease": "in"}]}]}`

func TestGlidesPauseResumeAndEndExactly(t *testing.T) {
	s := onStage(t, animated(glider)).ticks(10)
	s.do("a", "animation.play", "clip: 'go'").ticks(30).wantAt("a", 30, 0)
	s.want("find('#b').color", `"#808080"`)
	s.do("a", "animation.pause", "clip: 'go'").ticks(30).wantAt("a", 30, 0)
	s.do("a", "animation.play", "clip: 'go'").ticks(60).wantAt("a", 60, 25)
	s.ticks(60).wantAt("a", 60, 100)
	s.do("a", "animation.play", "").ticks(30).do("a", "animation.stop", "").ticks(30).wantAt("a", 60, 50)
}

func TestAClipIsPosedAsItPlays(t *testing.T) {
	s := onStage(t, animated(glider))
	i := s.thing("a").Component("animation")
	if touched := i.Definition().Timeline.Pose(i, 0, 1.5); len(touched) != 2 {
		t.Errorf("it touched %d Things", len(touched))
	}
	s.wantAt("a", 60, 25)
}

func TestOnlyOnPlayFindsATargetSpawnedLater(t *testing.T) {
	for mode, want := range map[string]float64{"onAttach": 30, "onPlay": 28} {
		s := onStage(t, animated(`{"mode": "looping", "resolveTargets": "`+mode+`", "keyframes": [`+hurtAt(0.1, `"#late", "#b"`)+`]}`))
		s.ticks(13).js("runtime.spawn('late')")
		s.ticks(12).wantHP("late", want)
		s.wantHP("b", 26)
		if got := s.logged(); got != `warning x1: the keyframe target "#late" finds no Thing, so its action is skipped` {
			t.Errorf("with %s the log is %q", mode, got)
		}
	}
}

func arm(rig, chain string) string {
	return at("goal", 0, 0, "") + at("rig", 200, 200, rig+
		at("shoulder", 0, 0, `IKChain { target = "#goal" endEffector = "#hand" `+chain+` }`+at("elbow", 50, 0, at("wrist", 30, 30, at("hand", 20, 0, "")))))
}

func TestAnIKChainMeetsItsTargetOrPointsAtIt(t *testing.T) {
	for _, rig := range []string{"", "rotation = 70 ", "scaleX = -1 ", "scaleX = 2 scaleY = 1.5 "} {
		s := onStage(t, arm(rig, ""))
		for angle := 0.0; angle < 360; angle += 37 {
			goal := geom.Heading(angle).Mul(5 + angle/4).Add(geom.Vec{X: 200, Y: 200})
			s.thing("goal").SetPosition(goal)
			s.ticks(1).wantAt("hand", goal.X, goal.Y)
		}
		s.want("[find('#elbow').x, find('#wrist').y]", "[50,30]")
	}
	s := onStage(t, arm("", ""))
	s.thing("goal").SetPosition(geom.Vec{X: 200, Y: 900})
	s.ticks(1).wantAt("hand", 200, 270+geom.Vec{X: 30, Y: 30}.Len())
}

func TestAWeightHoldsAJointPartWay(t *testing.T) {
	s := onStage(t, at("goal", 0, 100, "")+at("eye", 0, 0, `IKChain { target = "#goal" endEffector = "#tip" weight = 0.5 }`+at("tip", 10, 0, "")))
	s.ticks(30).wantNear("its rotation", s.thing("eye").Rotation, 45, 1e-9)
	s.js("find('#eye').get('ikChain').weight = 0")
	s.ticks(1).want("find('#eye').rotation", "0")
}
