package explore

import (
	"math"
	"math/bits"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/world"
)

// lookEvery is the least number of ticks from one look at the game to the next.
const lookEvery = 4

// worker plays one game, on one goroutine at a time.
type worker struct {
	game   *play.Game
	player *Player
	eye    eye
	goal   *Condition // may be nil
	rules  []*Condition
	gauge  gauge

	// What the game has told of since each was last emptied:
	errors  []diag.Diagnostic
	ran     []flow.Site
	touched []*target

	input  []world.Input
	claims []claim
	taken  map[uint64]rank // the niches that the present play has claimed
	were   []geom.Vec      // where the heroes were at the last look
}

func newWorker(options play.Options, settings Settings, known *knowledge) (*worker, error) {
	k := &worker{taken: map[uint64]rank{}}
	var err error
	if k.game, err = play.New(options); err != nil {
		return nil, err
	}
	if k.goal, k.rules, err = settings.conditions(); err != nil {
		return nil, err
	}
	if k.gauge, err = newGauge(settings.guide); err != nil {
		return nil, err
	}
	w := k.game.World()
	k.player = NewPlayer(w, Controls{}, 0)
	k.player.only = settings.Keys
	k.eye = eye{world: w, known: known, book: traitBook{}, sizes: map[uint64]uint64{}, lastSizes: map[uint64]uint64{}, hashes: map[uint64]hashed{}}
	for _, c := range k.conditions() {
		c.Listen(w)
	}
	w.Log, w.Overhear = k.log, k.overhear
	flow.Cover(w, func(s flow.Site) { k.ran = append(k.ran, s) })
	return k, nil
}

func (k *worker) conditions() []*Condition {
	if k.goal == nil {
		return k.rules
	}
	return append(slices.Clip(k.rules), k.goal)
}

// mostErrors bounds how many different errors are kept, of one tick and of a search.
const mostErrors = 50

func (k *worker) log(d diag.Diagnostic) {
	if d.Severity == diag.Error && len(k.errors) < mostErrors {
		k.errors = append(k.errors, d)
	}
}

func (k *worker) overhear(topic world.Topic, source, other *world.Thing) {
	if k.goal != nil {
		k.goal.Hear(topic, source, other)
	}
	l := k.eye.level
	if l == nil || source == nil || source.SpawnedFrom() != "" || l.name != k.game.Scene() {
		return
	}
	isHero := func(t *world.Thing) bool {
		return len(l.heroes) == 0 && hasMoved(t) || slices.Contains(k.eye.heroes, t)
	}
	if x := l.byNumber[source.Origin().Number]; x != nil && x.reached == nil && !slices.Contains(k.touched, x) && x.counts(topic, other, isHero) {
		k.touched = append(k.touched, x)
	}
}

// restore takes the game to a state, as the start of a new play.
func (k *worker) restore(state *play.State, l *level) bool {
	if k.game.Restore(state) != nil {
		return false // the scene's file has gone
	}
	for _, c := range k.conditions() {
		c.Reset()
	}
	k.errors, k.touched = k.errors[:0], k.touched[:0]
	k.eye.forget()
	k.eye.look(l)
	k.markHeroes()
	return true
}

func (k *worker) markHeroes() {
	k.were = k.were[:0]
	for _, t := range k.eye.living {
		k.were = append(k.were, t.Position())
	}
}

// look brings a sight up to the present moment. Its lists are the worker's own until keep copies them.
func (k *worker) look(s *sight, l *level) (changed bool) {
	e := &k.eye
	e.look(l)
	now := situation{level: l, facts: e.facts}
	if now.sum(); s.situation == nil || now.hash != s.hash {
		now.facts = slices.Clone(now.facts)
		s.situation, changed = new(now), true
	}
	s.counters, s.life, s.mourning, s.age, s.places = e.counters, e.life, e.mourning, k.game.World().Now(), s.places[:0]
	const thingBytes, itemBytes = 320, 48
	s.bytes = (e.world.Count()+1)*thingBytes + e.items*itemBytes
	for n, t := range e.living {
		before := t.Position()
		if len(k.were) == len(e.living) {
			before = k.were[n]
		}
		s.places = append(s.places, k.placeOf(t, uint64(n), before))
	}
	k.markHeroes()
	k.gauge.read(&s.standing, e.world, s.ticks, k.player.pressed)
	return changed
}

func (s sight) keep() sight {
	s.counters, s.places = slices.Clone(s.counters), slices.Clone(s.places)
	return s
}

// still is the heading of what has not moved.
const still = 1

func heading(change float64) uint64 {
	return uint64(still + count(change > 0.01) - count(change < -0.01))
}

func (k *worker) placeOf(hero *world.Thing, number uint64, before geom.Vec) place {
	const detailSize, liftRange = CellSize / 4, 6 * CellSize
	l, at := k.eye.level, hero.Position()
	p := place{at: at, cell: cellAt(at, CellSize)}
	p.resting, p.firm = k.eye.book.rests(hero, at.Sub(before))
	if far := distance(l.bounds, at); far > 0 {
		// Squares grow with the distance, so that the endless outside has few.
		doublings := bits.Len(uint(min(far, 1e5) / (4 * CellSize)))
		edge := geom.Vec{X: max(-1e5, min(at.X, 1e5)), Y: max(-1e5, min(at.Y, 1e5))}
		p.outside, p.detail = true, mix(l.hash+uint64(doublings), hashPoint(cellAt(edge, float64(int(4*CellSize)<<doublings))))
		return p
	}
	p.key = mix(l.hash+2*number+uint64(count(p.resting)), hashPoint(p.cell))
	p.detail = mix(p.key+heading(at.X-before.X)+3*heading(at.Y-before.Y), hashPoint(cellAt(at, detailSize)))
	for _, lift := range k.eye.carriers {
		if way := lift.thing.Position().Sub(at); p.resting && math.Abs(way.X) < liftRange && math.Abs(way.Y) < liftRange {
			p.detail = mix(p.key+lift.key, hashPoint(cellAt(way, CellSize)))
		}
	}
	return p
}

// distance returns how far a point is outside a box, along the axis where that is more.
func distance(box geom.Rect, p geom.Vec) float64 {
	return max(box.Min.X-p.X, p.X-box.Max.X, box.Min.Y-p.Y, p.Y-box.Max.Y, 0)
}
