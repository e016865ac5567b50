package explore

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Guide tells a search what doing well is, where looking for what is new does not lead: through a long fight.
// Both are expressions that give a number. The zero Guide leaves the search to itself.
type Guide struct {
	Toward  string // rises as the goal comes nearer, as the harm done to a boss does
	Sparing string // must stay above 0, and the more the better, as the hero's life; it may be ""
}

// standing is how well a play does by a Guide.
type standing struct {
	guided         bool
	toward, spared float64
	since          int // the tick at which toward last changed
	habits
}

// habits are how a play has been played. One that goes on from it keeps them, nearly, so those that serve well spread.
type habits struct {
	knack   string // the key that had last been pressed when toward last rose; it is pressed again and again
	shunned uint64 // has a bit for the names of the Things not to click, such as the button of a menu
}

// shuns reports whether a Thing is left alone. One that play has made, as a card in the hand, never is.
func (h habits) shuns(t *world.Thing) bool {
	return h.shunned != 0 && t.SpawnedFrom() == "" && h.shunned>>(hashOf(t.Name())%64)&1 != 0
}

// varied returns the habits with one name in eight drawn anew.
func (h habits) varied(random *rand.Rand) habits {
	anew := random.Uint64() & random.Uint64() & random.Uint64()
	h.shunned = h.shunned&^anew | random.Uint64()&anew
	return h
}

func (s standing) isLost() bool { return s.guided && s.spared <= 0 }

// gauge asks a Guide of one game.
type gauge struct {
	Guide
	toward, sparing *script.Watch
	fault           error // of an expression that has given something other than a number
}

func newGauge(g Guide) (x gauge, err error) {
	if x.Guide = g; g.Toward == "" {
		return x, nil
	}
	if x.toward, err = script.NewWatch(g.Toward); err != nil {
		return x, wrongCondition("guide", g.Toward, "cannot be read", plain(err))
	}
	if x.sparing, err = script.NewWatch(cmp.Or(g.Sparing, "1")); err != nil {
		return x, wrongCondition("guide", g.Sparing, "cannot be read", plain(err))
	}
	return x, nil
}

// check refuses a Guide that cannot be meant for a game.
func (g Guide) check(a *atlas) error {
	for _, text := range []string{g.Toward, g.Sparing} {
		if text == "" {
			continue
		}
		c, err := NewCondition(text)
		if err == nil {
			err = cmp.Or(a.check(c), c.Unanswered())
		}
		if err != nil {
			return wrongCondition("guide", text, "cannot be used", err)
		}
	}
	return nil
}

// ask returns a Watch's number. One that throws, as when its Thing has gone, keeps its last.
func (x *gauge) ask(watch *script.Watch, text string, w *world.World, last float64) float64 {
	v, err := watch.Value(w)
	if err == nil && v.Kind() == value.KindNumber && v.Num()-v.Num() == 0 {
		return v.Num()
	}
	if err == nil && x.fault == nil {
		x.fault = wrongCondition("guide", text, "cannot be used", fmt.Errorf("it gave %s, and must give a number", v.Or(value.Null())))
	}
	return last
}

// read brings a standing up to the present.
func (x *gauge) read(s *standing, w *world.World, ticks int, pressed string) {
	if x.toward == nil {
		return
	}
	if !s.guided {
		*s = standing{guided: true, toward: -math.MaxFloat64, spared: math.SmallestNonzeroFloat64}
	}
	if now := math.Floor(x.ask(x.toward, x.Toward, w, s.toward)); now != s.toward {
		if now > s.toward && pressed != mouseButton {
			s.knack = pressed
		}
		s.toward, s.since = now, ticks
	}
	s.spared = x.ask(x.sparing, x.Sparing, w, s.spared)
}

// guidedKey names the niche of a moment by how far it has come. A hero may have to wait and dodge
// for its next chance, so the seconds since it last gained and its rough place count too.
func guidedKey(s *sight) uint64 {
	const longestWait, cellsInOne, kinds = 30, 4, 4
	key := mix(s.level.hash, math.Float64bits(s.toward))
	if len(s.places) == 0 {
		return mix(key, s.hash%kinds)
	}
	waited := min((s.ticks-s.since)/world.TicksPerSecond, longestWait)
	return mix(key+uint64(waited), hashPoint(s.places[0].cell.Div(cellsInOne)))
}

// chooseByGuide picks, of some niches that have rarely been chosen, the furthest that has spared as much as one of the first few.
// So bold plays and careful ones go on side by side, and a careful one takes over as it catches up.
func (a *archive) chooseByGuide(random *rand.Rand) (best *niche) {
	for range 1 << random.IntN(6) {
		if x := a.chooseOn(byGuide, random); best == nil || x.node.spared > best.node.spared {
			best = x
		}
	}
	least, patient := best.node.spared, 2*random.IntN(2)-1
	for range 8 << random.IntN(6) {
		x := a.chooseOn(byGuide, random)
		if n, b := x.node, best.node; n.spared >= least && cmp.Or(cmp.Compare(n.toward, b.toward), cmp.Compare(n.spared, b.spared), patient*(n.ticks-n.since-b.ticks+b.since)) > 0 {
			best = x
		}
	}
	return best
}
