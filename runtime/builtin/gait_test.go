package builtin_test

import (
	"fmt"
	"strings"
	"testing"
)

// dress gives the hero a sprite that starts on the first of some clips.
func dress(mover string, clips ...string) string {
	var list []string
	for _, name := range clips {
		list = append(list, fmt.Sprintf(`{name = %q, frames = "0-1"}`, name))
	}
	return at("hero", 0, 0, fmt.Sprintf(`%s %s Sprite { image = "hero.png" frameWidth = 32 clip = %q clips = [%s] }`, small, mover, clips[0], strings.Join(list, ", ")))
}

func (s stage) wantClip(name string) {
	s.Helper()
	s.want("find('#hero').get('sprite').clip", `"`+name+`"`)
}

func TestClipsAreKnownByTheNamesThatArtistsUse(t *testing.T) {
	for _, clips := range [][]string{
		{"stand", "running", "jumping"},
		{"Idle_Loop", "Run_Loop", "Jump_Up", "Run_Attack", "Idle_To_Run"},
		{"knight-idle", "knight-walk-01", "knight-jump"},
		{"FoxIdle", "FoxRun", "FoxJump", "FoxJumpAttack"},
		{"Ruhe", "RUN", "leap"},
	} {
		s := onStage(t, dress("Platformer", clips...)+longFloor)
		s.key("Right", true).ticks(2).wantClip(clips[1])
		s.key("Right", false).ticks(2).wantClip(clips[0])
		s.tap("Space").wantClip(clips[2])
	}
}

func TestATopDownHeroPlaysTheClipOfItsDirection(t *testing.T) {
	s := onStage(t, dress("TopDown.face(flip)", "idle_down", "idle_up", "idle_side", "walk_down", "walk_up", "walk_side"))
	s.tap("Up").wantClip("walk_up")
	s.ticks(1).wantClip("idle_up")
	s.key("Left", true).ticks(1).wantClip("walk_side")
	s.key("Down", true).ticks(1).wantClip("walk_side")
}

func TestAClipThatAFlowPlaysIsLeftToIt(t *testing.T) {
	s := onStage(t, dress("Platformer", "idle", "hurt")+longFloor)
	s.do("hero", "platformer.knockBack", "").ticks(2).wantClip("hurt")
	s.ticks(60).wantClip("idle")
	s.do("hero", "sprite.play", "clip: 'hurt'").ticks(60).wantClip("hurt")
}

func TestCuesFireOnceAndSwitchAHitBoxAtAnySpeed(t *testing.T) {
	for fps, want := range map[int]string{10: "12 hero.cue(cut slash 2)", 240: "1 hero.cue(cut slash 2)"} {
		s := onStage(t, at("hero", 0, 0, fmt.Sprintf(`Sprite { image = "hero.png" frameWidth = 16 clips = [{name = "slash", frames = "0-4", fps = %d, loop = false}]
			cues = [{name = "cut", clip = "slash", frames = "2-3", hitBox = "#sword"}] }`, fps)+at("sword", 30, 0, "Collider ContactDamage"))+
			at("foe", 40, 0, "Collider Health"), "sprite.cue")
		s.do("hero", "sprite.play", "clip: 'slash'").ticks(60).wantHeard(want)
		s.wantHP("foe", 29)
		s.do("hero", "sprite.play", "clip: 'slash'").ticks(60).wantHP("foe", 28)
	}
}
