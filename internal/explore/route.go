package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const mouseButton = "MouseLeft"

// Move is something that the player does once so many ticks have been played.
type Move struct {
	Tick int
	world.Input
}

// Route is the input of one play, in order, and how many ticks that lasts. It never changes.
type Route struct {
	Moves []Move
	Ticks int
}

// Feed gives a game the route's input, and calls step to play each tick. It ends at the first error.
func (r Route) Feed(game *play.Game, step func() error) error {
	for tick := range r.Ticks {
		for _, in := range r.at(tick, nil) {
			game.Input(in)
		}
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// Play steps a game along the route. After each tick it calls each, if that is not nil.
func (r Route) Play(game *play.Game, each func()) {
	_ = r.Feed(game, func() error { // it fails only if this does
		if game.Step(); each != nil {
			each()
		}
		return nil
	})
}

// before returns how many of some moves come before a tick.
func before(moves []Move, tick int) int {
	n, _ := slices.BinarySearchFunc(moves, tick, func(m Move, tick int) int { return m.Tick - tick })
	return n
}

// upTo returns the route's first ticks.
func (r Route) upTo(ticks int) Route { return Route{r.Moves[:before(r.Moves, ticks)], ticks} }

// Begins reports whether the route has all the input of another for as long as that lasts.
func (r Route) Begins(other Route) bool { return slices.Equal(r.upTo(other.Ticks).Moves, other.Moves) }

// at appends the input of one tick.
func (r Route) at(tick int, input []world.Input) []world.Input {
	for _, m := range r.Moves[before(r.Moves, tick):before(r.Moves, tick+1)] {
		input = append(input, m.Input)
	}
	return input
}

// heldAt returns the keys that are held once so many ticks have been played.
func (r Route) heldAt(ticks int) (held hands) {
	for _, m := range r.upTo(ticks).Moves {
		held = held.after(m.Input)
	}
	return held
}

// hands is the keys that a player holds. It is replaced at each change, so it can be shared.
type hands []string

func (h hands) holds(key string) bool { return slices.Contains(h, key) }

func (h hands) after(in world.Input) hands {
	switch {
	case in.Key == "" || in.Down == h.holds(in.Key):
		return h
	case in.Down:
		return append(slices.Clip(h), in.Key)
	}
	return slices.DeleteFunc(slices.Clone(h), func(key string) bool { return key == in.Key })
}

// wellFormed puts edited moves in order, and leaves out what a keyboard could not do: to press a key that
// is held, to let go of one that is not, or to do both in one tick. It changes the list that it is given.
func wellFormed(moves []Move, held hands) []Move {
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(a.Tick, b.Tick) })
	kept := moves[:0]
	for _, m := range moves {
		sameTick := kept[before(kept, m.Tick):]
		undone := slices.IndexFunc(sameTick, func(other Move) bool { return other.Key == m.Key && other.Down })
		switch {
		case m.Key != "" && m.Down == held.holds(m.Key):
			continue
		case undone >= 0:
			undone += len(kept) - len(sameTick)
			kept = slices.Delete(kept, undone, undone+1)
		default:
			kept = append(kept, m)
		}
		held = held.after(m.Input)
	}
	return kept
}

// commands returns the route as lines of a play-test.
func (r Route) commands() string {
	var out strings.Builder
	now, pointer := 0, geom.Vec{}
	waitUntil := func(tick int) {
		if tick > now {
			fmt.Fprintf(&out, "wait %d\n", tick-now)
			now = tick
		}
	}
	for moves := r.Moves; len(moves) > 0; {
		waitUntil(moves[0].Tick)
		line, used := command(moves)
		if moves[0].Key == "" {
			pointer = moves[0].At
		} else if moves[0].Key == mouseButton && used > 1 {
			line = "click " + showXY(pointer)
		}
		if moves = moves[used:]; used > 1 {
			now++ // a press plays its tick
		}
		out.WriteString(line + "\n")
	}
	waitUntil(r.Ticks)
	return out.String()
}

// command returns the line for the first of some moves, and how many of them it stands for.
func command(moves []Move) (line string, used int) {
	m := moves[0]
	point := showXY(m.At)
	switch {
	case m.Key == "" && isTap(moves[1:]) && moves[1].Key == mouseButton && moves[1].Tick == m.Tick:
		return "click " + point, 3
	case m.Key == "":
		return "point " + point, 1
	case isTap(moves):
		return "press " + m.Key, 2
	case m.Down:
		return "hold " + m.Key, 1
	}
	return "release " + m.Key, 1
}

func showXY(p geom.Vec) string { return value.FormatNumber(p.X) + " " + value.FormatNumber(p.Y) }

// tapped returns the route with a key that goes down in its last tick let go after that.
func (r Route) tapped() Route {
	if n := len(r.Moves); n > 0 && r.Moves[n-1].Down && r.Moves[n-1].Tick == r.Ticks-1 {
		r.Moves = append(slices.Clip(r.Moves), Move{r.Ticks, world.Input{Key: r.Moves[n-1].Key}})
	}
	return r
}

// isTap reports whether some moves begin with a key that is held for one tick.
func isTap(moves []Move) bool {
	return len(moves) > 1 && moves[0].Down && moves[1].Key == moves[0].Key && moves[1].Tick == moves[0].Tick+1
}
