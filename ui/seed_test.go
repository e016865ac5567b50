package ui

import (
	"os"
	"testing"
)

// The other tests play with one seed.
func init() { os.Setenv(seedVariable, "1") }

func TestEachPlayHasANewSeedUnlessItIsPinned(t *testing.T) {
	t.Setenv(seedVariable, "")
	d := deskWith(t, `{"objects": [{"name": "hero"}]}`)
	w := d.w
	play := func() uint64 {
		w.perform(w.command(playOrStop))
		defer w.perform(w.command(playOrStop))
		first := w.ed.Game().Seed()
		if w.perform(w.command("Restart")); w.ed.Game().Seed() != first {
			t.Error("Restart changed the seed")
		}
		return first
	}
	first, second := play(), play()
	w.perform(w.command(pinSeed))
	if pinned := play(); first == second || pinned != second || play() != second {
		t.Errorf("the seeds were %d, %d and, pinned, %d", first, second, pinned)
	}
	if w.perform(w.command(pinSeed)); play() == second {
		t.Error("it stayed pinned")
	}
}

func TestFastForwardGoesRoundItsSpeedsAndEndsWithThePlay(t *testing.T) {
	w := deskWith(t, `{"objects": [{"name": "hero"}]}`).w
	w.perform(w.command(playOrStop))
	for _, want := range []string{"4×", "16×", "", "4×"} {
		if w.perform(w.command(fastForward)); w.toolbar.fast.Text != want {
			t.Errorf("the button says %q; want %q", w.toolbar.fast.Text, want)
		}
	}
	if w.perform(w.command(playOrStop)); w.loop.extra != 0 {
		t.Error("the next play would start fast")
	}
}
