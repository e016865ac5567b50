package playtest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"diorama/internal/safefile"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Expectation is a value that a test looks at, named as for play.Game.Set.
type Expectation struct {
	Thing value.ThingID
	Path  string
}

// Claim says what a value should be at the end of a test. With no Value, that is what it was in the play.
type Claim struct {
	Expectation
	Comparison Comparison
	Value      value.Value
}

// Comparison is how a Claim compares. Those after IsNot are for numbers.
type Comparison int

// The comparisons.
const (
	Is Comparison = iota
	IsNot
	IsAbout // to within a thousandth
	IsAtLeast
	IsAtMost
	IsAbove
	IsBelow
)

// ComparisonNames reads each Comparison as words.
var ComparisonNames = []string{"is", "is not", "is about", "is at least", "is at most", "is above", "is below"}

var operators = []string{Is: "===", IsNot: "!==", IsAtLeast: ">=", IsAtMost: "<=", IsAbove: ">", IsBelow: "<"}

// Draft is a play-test twice over: as it was Seen, expecting the values that the play had, and as it is Wanted.
type Draft struct{ Seen, Wanted string }

// Drafts returns play-tests that repeat a game up to its present frame, the plainest first. Scene
// is the path that they name. If values were changed by hand, the first leaves that out, since the
// scene may have kept them; the second sets them back as they began and then repeats each change.
func Drafts(game *play.Game, scene string, claims []Claim) ([]Draft, error) {
	var plain, exact, seen, wanted writer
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
		for _, c := range claims {
			seen.expect(w, Claim{Expectation: c.Expectation})
			wanted.expect(w, c)
		}
	})
	heading := fmt.Sprintf("scene %s\nseed %d\nversion %d\n", scene, game.Seed(), version)
	draft := func(play string) Draft { return Draft{heading + play + seen.text(), heading + play + wanted.text()} }
	drafts := []Draft{draft(plain.text())}
	if exact.err == nil && exact.text() != plain.text() {
		drafts = append(drafts, draft(resets(game, edited)+exact.text()))
	}
	return drafts, wanted.err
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

// Save writes, as it is wanted, the first of some drafts that repeats what was seen, or else the last.
// It returns how the test that it wrote goes, and whether that repeats the play.
func Save(ctx context.Context, path string, drafts []Draft) (result Result, repeats bool, err error) {
	try := func(text string) error {
		t, err := Parse(path, text)
		if err != nil {
			return err
		}
		result = t.run(ctx, Setup{})
		return ctx.Err()
	}
	var d Draft
	for _, d = range drafts {
		if err := try(d.Seen); err != nil {
			return result, false, err
		}
		if repeats = result.Failure == nil; repeats {
			break
		}
	}
	if d.Wanted != d.Seen {
		if err := try(d.Wanted); err != nil {
			return result, false, err
		}
	}
	return result, repeats, safefile.Write(path, []byte(d.Wanted))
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

func (w *writer) expect(game *world.World, c Claim) {
	v, err := play.Read(game, c.Thing, c.Path)
	if err != nil {
		w.err = err
		return
	}
	v = c.Value.Or(v)
	left, right := play.Expression(game, c.Thing, c.Path), play.Literal(game, v)
	if v.Kind() == value.KindList || v.Kind() == value.KindRecord {
		left, right = "JSON.stringify("+left+")", "JSON.stringify("+right+")"
	}
	if c.Comparison == IsAbout {
		bound := func(thousandths float64) string {
			return value.FormatNumber((math.Round(v.Num()*1000) + thousandths) / 1000)
		}
		w.line("expect", left, ">=", bound(-1), "&&", left, "<=", bound(1))
		return
	}
	w.line("expect", left, operators[c.Comparison], right)
}
