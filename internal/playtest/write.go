package playtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/internal/safefile"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Expectation is a value, named as for play.Game.Set, that a test should find as it is now.
type Expectation struct {
	Thing value.ThingID
	Path  string
}

// Drafts returns play-tests that repeat a game up to its present frame, the plainest first. Scene
// is the path that they name. If values were changed by hand, the first leaves that out, since the
// scene may have kept them; the second sets them back as they began and then repeats each change.
func Drafts(game *play.Game, scene string, expectations []Expectation) ([]string, error) {
	var plain, exact, ending writer
	var edited []Expectation
	for m := range game.Tape {
		if m.Frame > game.Frame() {
			break
		}
		if plain.frame != m.Frame {
			return nil, errors.New("the play is too long; its start is no longer recorded")
		}
		plain.moment(game.World(), play.Moment{Frame: m.Frame, Input: m.Input})
		exact.moment(game.World(), m)
		for _, e := range m.Edits {
			if target := (Expectation{e.Thing, e.Path}); e.Path != "" && !slices.Contains(edited, target) {
				edited = append(edited, target)
			}
		}
	}
	game.At(game.Frame(), func(w *world.World) {
		for _, e := range expectations {
			ending.expect(w, e)
		}
	})
	heading := fmt.Sprintf("scene %s\nseed %d\nversion %d\n", scene, game.Seed(), version)
	drafts := []string{heading + plain.text() + ending.text()}
	if exact.err == nil && exact.text() != plain.text() {
		drafts = append(drafts, heading+resets(game, edited)+exact.text()+ending.text())
	}
	return drafts, ending.err
}

// resets returns the lines that give some values what they had when play began.
func resets(game *play.Game, values []Expectation) string {
	var lines writer
	game.At(0, func(w *world.World) {
		for _, e := range values {
			if v, err := play.Read(w, e.Thing, e.Path); err == nil && w.Now() == 0 && (e.Thing == 0 || w.Thing(e.Thing).Alive()) {
				lines.line("eval", play.Expression(w, e.Thing, e.Path), "=", play.Literal(w, v))
			}
		}
	})
	return lines.text()
}

// Save writes the first of some drafts that passes, or else the last, and returns how that went.
func Save(ctx context.Context, path string, drafts []string) (Result, error) {
	var result Result
	for i, text := range drafts {
		t, err := Parse(path, text)
		if err != nil {
			return result, err
		}
		if result = t.run(ctx, Setup{}); ctx.Err() != nil {
			return result, ctx.Err()
		}
		if result.Failure == nil || i == len(drafts)-1 {
			return result, safefile.Write(path, []byte(text))
		}
	}
	return result, nil
}

type writer struct {
	strings.Builder
	frame, waiting int
	err            error
}

func (w *writer) text() string { return w.String() + w.wait() }

// tick adds a tick of a World, with the input that it saw.
func (w *writer) tick(game *world.World, input []world.Input) {
	for _, in := range input {
		w.line(Line(game, in))
	}
	w.waiting++
}

func (w *writer) moment(game *world.World, m play.Moment) {
	if w.frame++; m.Frame > 0 {
		w.tick(game, m.Input)
	}
	for _, e := range m.Edits {
		w.edit(e)
	}
}

// wait returns the line for the ticks since the last line.
func (w *writer) wait() string {
	if w.waiting == 0 {
		return ""
	}
	return fmt.Sprintf("wait %d\n", w.waiting)
}

func (w *writer) line(words ...string) {
	w.WriteString(w.wait() + strings.Join(words, " ") + "\n")
	w.waiting = 0
}

func (w *writer) edit(e play.Edit) {
	if e.Code == "" || strings.ContainsAny(e.Code, "\r\n") {
		w.err = errors.New("no line of a play-test can repeat this change")
		return
	}
	w.line("eval", e.Code)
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
