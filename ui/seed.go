package ui

import (
	"errors"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"diorama/internal/edit"
	"diorama/ui/kit/widgets"
)

const pinSeed = "Pin the seed"

// seedVariable names the environment variable that has the window start with its seed pinned.
const seedVariable = "DIORAMA_SEED"

// seed chooses each play's random numbers. Its number is that of the latest play, or the one that is pinned.
type seed struct {
	number uint64
	pinned bool
}

// next returns the seed for a new play. Five digits are enough to vary a game, and few enough to note down.
func (s *seed) next() uint64 {
	const count = 99_999
	if s.pinned {
		return s.number
	}
	return 1 + (s.number%count+rand.Uint64N(count-1))%count // any but the last
}

// label returns the text and the icon of its button.
func (s *seed) label(playing bool) (text, icon string) {
	switch number := strconv.FormatUint(s.number, 10); {
	case s.pinned && len(number) > 5:
		return "Seed " + number[:4] + "…", "pin"
	case s.pinned:
		return "Seed " + number, "pin"
	case playing && len(number) <= 5:
		return "Seed " + number, "dice"
	}
	return "New seed", "dice"
}

func (s *seed) pin(text string) error {
	number, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return errors.New("a seed is a whole number, 0 or more")
	}
	s.number, s.pinned = number, true
	return nil
}

func addSeed(w *workspace) {
	s := &w.seed
	s.number = w.ed.Seed
	_ = s.pin(os.Getenv(seedVariable)) // without a number there, nothing is pinned
	w.ed.Subscribe(func(c edit.Change) {
		if c.Has(edit.Shown) && w.ed.Playing() && !s.pinned {
			s.number = w.ed.Game().Seed()
			w.sync()
		}
	})
	w.addCommands(
		command{menu: "Play", section: 8, title: pinSeed, icon: "dice", checked: func() bool { return s.pinned }, run: func() { s.pinned = !s.pinned },
			detail: func() string {
				if s.pinned {
					return "every play has " + strconv.FormatUint(s.number, 10)
				}
				return "repeat the luck of " + strconv.FormatUint(s.number, 10)
			}},
		command{menu: "Play", section: 8, title: "Type a seed…", icon: "pin", run: func() {
			widgets.Prompt(w.canvas, "Pin a seed", "With the same seed and the same input, every play goes the same way.",
				strconv.FormatUint(s.number, 10), "Pin", func(text string) error {
					defer w.sync()
					return s.pin(text)
				})
		}})
}
