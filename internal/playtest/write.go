package playtest

import (
	"errors"
	"fmt"
	"strings"

	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Expectation is a value, named as for play.Game.Set, that a test should find as it is now.
type Expectation struct {
	Thing value.ThingID
	Path  string
}

// Recording says how to write a play as a test.
type Recording struct {
	Scene  string // as the test will name it
	Seed   uint64
	Expect []Expectation
	// Kept reports whether an edit made in play is in the scene file by now, so that the test need not make it.
	Kept func(play.Edit) bool
}

// Write returns the play-test that repeats a game up to its present frame.
func (r Recording) Write(game *play.Game) (string, error) {
	w := writer{}
	fmt.Fprintf(&w, "scene %s\nseed %d\n", r.Scene, r.Seed)
	frame := 0
	whole := game.Recording(func(input []world.Input, edits []play.Edit) {
		for _, in := range input {
			w.input(in)
		}
		if frame > 0 {
			w.waiting++
		}
		for _, e := range edits {
			if r.Kept == nil || !r.Kept(e) {
				w.edit(e)
			}
		}
		frame++
	})
	if !whole {
		return "", errors.New("the play is too long; its start is no longer recorded")
	}
	for _, e := range r.Expect {
		w.expect(game.World(), e)
	}
	w.flush()
	return w.String(), w.err
}

type writer struct {
	strings.Builder
	waiting int
	err     error
}

func (w *writer) flush() {
	if w.waiting > 0 {
		fmt.Fprintf(w, "wait %d\n", w.waiting)
		w.waiting = 0
	}
}

func (w *writer) line(words ...string) {
	w.flush()
	w.WriteString(strings.Join(words, " ") + "\n")
}

func (w *writer) input(in world.Input) {
	switch {
	case in.Key == "":
		w.line("point", value.FormatNumber(in.At.X), value.FormatNumber(in.At.Y))
	case in.Down:
		w.line("hold", in.Key)
	default:
		w.line("release", in.Key)
	}
}

func (w *writer) edit(e play.Edit) {
	switch {
	case e.Code == "":
		w.err = errors.New("components were attached, removed or switched by hand in this play, which a play-test cannot repeat")
	case strings.ContainsAny(e.Code, "\r\n"):
		w.err = errors.New("the console ran code of several lines in this play, which a play-test cannot hold")
	default:
		w.line("eval", e.Code)
	}
}

func (w *writer) expect(game *world.World, e Expectation) {
	v, err := play.Read(game, e.Thing, e.Path)
	if err != nil {
		w.err = err
		return
	}
	left, right := play.Expression(game, e.Thing, e.Path), play.Literal(game, v)
	if v.Kind() == value.KindList || v.Kind() == value.KindRecord {
		left, right = "JSON.stringify("+left+")", "JSON.stringify("+right+")"
	}
	w.line("expect", left, "===", right)
}
