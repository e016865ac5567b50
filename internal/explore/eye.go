package explore

import (
	"math"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// watched is a Thing as the eye knows it.
type watched struct {
	thing            *world.Thing
	key              uint64
	instances        []*world.Instance
	parts            []*traits // of each of those
	isHero, ofHero   bool
	touches, isLight bool // it can be touched; it is a camera or on the HUD
}

// eye reads a World as facts. It is for one goroutine.
type eye struct {
	world *world.World
	known *knowledge
	book  traitBook
	level *level

	generation, revision uint32
	edition              int
	things               []watched
	stirred              []*watched // the Things that the last whole look had something to say of
	glances              int        // how many looks may yet keep to those
	heroes               []*world.Thing
	gone                 []uint64
	spawns               []string // the blueprints of the Things that are left out
	firstVars            map[string]value.Value

	// sizes holds what each continuous feature was at the last look, and at this one.
	lastSizes, sizes map[uint64]uint64
	hashes           map[uint64]hashed // of long values, by feature
	// everything makes a look report features in motion too, and whatever their role.
	everything bool

	facts, counters []fact
	carriers        []*watched // the solid Things that move by themselves
	life            float64    // of the heroes, summed
	mourning        bool       // a hero is dead or gone; in a game with none, any Thing is dead
	items           int        // in the lists, records and texts that are not as they began
	living          []*world.Thing
}

type hashed struct {
	of   value.Value
	hash uint64
}

// bind finds the World's Things again, if they or what is known of them have changed.
func (e *eye) bind(l *level) {
	w := e.world
	if e.level == l && e.generation == w.Generation() && e.edition == e.known.edition && (e.revision == w.Revision() || e.keepsItsThings()) {
		e.revision = w.Revision()
		return
	}
	if e.level != l {
		e.firstVars = map[string]value.Value{}
		for _, m := range l.options.Scene.AllVariables().Members() {
			e.firstVars[m.Key] = m.Value
		}
	}
	e.level, e.generation, e.revision, e.edition = l, w.Generation(), w.Revision(), e.known.edition
	e.things, e.heroes, e.gone, e.spawns, e.glances = e.things[:0], e.heroes[:0], e.gone[:0], e.spawns[:0], 0
	there, spawned := make([]bool, w.Planned()), map[uint64]uint64{}
	for _, t := range w.Things() {
		if key, lasts := e.keyOf(t, spawned); lasts {
			e.watch(t, key)
		} else {
			e.leaveOut(t)
		}
		if n := t.Origin().Number; t.SpawnedFrom() == "" && n < len(there) {
			there[n] = true
		}
	}
	for n, is := range there {
		if !is {
			e.gone = append(e.gone, l.thingKey(n))
		}
	}
}

// keepsItsThings reports whether only Things that are left out, such as sparks, have come or gone.
func (e *eye) keepsItsThings() bool {
	left := e.things
	e.spawns = e.spawns[:0]
	for _, t := range e.world.Things() {
		switch {
		case e.isFleeting(t):
			e.leaveOut(t)
		case len(left) == 0 || left[0].thing != t || !slices.Equal(left[0].instances, t.Instances()):
			return false
		default:
			left = left[1:]
		}
	}
	return len(left) == 0
}

func (e *eye) isFleeting(t *world.Thing) bool {
	return t.SpawnedFrom() != "" && !e.everything && !e.known.lasting[t.SpawnedFrom()]
}

func (e *eye) leaveOut(t *world.Thing) {
	if !slices.Contains(e.spawns, t.SpawnedFrom()) {
		e.spawns = append(e.spawns, t.SpawnedFrom())
	}
}

// mostSpawned is how many Things of one blueprint are watched.
const mostSpawned = 256

// keyOf names a Thing: one of the scene's by its place there, and a spawned one by its turn among its like.
// It reports whether the Thing is of a kind that lasts.
func (e *eye) keyOf(t *world.Thing, spawned map[uint64]uint64) (uint64, bool) {
	blueprint := t.SpawnedFrom()
	if blueprint == "" {
		return e.level.thingKey(t.Origin().Number), true
	}
	if e.isFleeting(t) {
		return 0, false
	}
	kind := mix(e.level.hash+hashOf(blueprint), uint64(t.Origin().Number))
	spawned[kind]++
	return mix(kind, spawned[kind]), spawned[kind] <= mostSpawned
}

func (e *eye) watch(t *world.Thing, key uint64) {
	e.things = slices.Grow(e.things, 1)[:len(e.things)+1]
	x := &e.things[len(e.things)-1]
	*x = watched{thing: t, key: key, instances: t.Instances(), parts: x.parts[:0], isHero: slices.Contains(e.level.heroes, key), isLight: t.Pinned()}
	for _, i := range t.Instances() {
		traits := e.book.of(i)
		x.parts, x.touches, x.isLight = append(x.parts, traits), x.touches || traits.touched != nil, x.isLight || traits.isCamera
	}
	if x.isHero {
		e.heroes = append(e.heroes, t)
	}
	x.ofHero = slices.ContainsFunc(e.heroes, func(hero *world.Thing) bool { return hero.Contains(t) })
}

func (e *eye) watchEverything(on bool) { e.everything, e.edition = on, -1 }

// forget makes the next look the first of a play.
func (e *eye) forget() {
	clear(e.sizes)
	e.glances = 0
}

// mostGlances is how many looks in a row may leave out the Things that were just as they began. Where there is a hero,
// its place needs many looks and most of the level stays as it is, so a change there may be seen a little late.
const mostGlances = 7

// look reads the facts of the moment.
func (e *eye) look(l *level) {
	e.bind(l)
	e.lastSizes, e.sizes = e.sizes, e.lastSizes
	clear(e.sizes)
	e.facts, e.counters, e.carriers, e.living = e.facts[:0], e.counters[:0], e.carriers[:0], e.living[:0]
	e.items, e.life, e.mourning = 0, 0, len(e.heroes) < len(l.heroes)
	if e.world.Paused() {
		e.note(fact{feature: featurePaused, value: 1, announces: true, outward: true})
	}
	for n, name := range e.world.VarNames() {
		if v, first := e.world.Vars()[n], e.firstVars[name]; !v.Same(first) {
			e.noteValue(fact{feature: hashOf(name), weight: 1}, v, first)
		}
	}
	for _, key := range e.gone {
		e.note(fact{feature: mix(key, featureThere), thing: key, weight: 1})
	}
	if e.glances--; e.glances >= 0 {
		for _, x := range e.stirred {
			e.lookAtThing(x)
			e.lookAtFields(x)
		}
		return
	}
	e.stirred, e.glances = e.stirred[:0], mostGlances*count(len(l.heroes) > 0 && !e.everything && !e.world.Paused())
	said := func() int { return len(e.facts) + len(e.counters) + len(e.carriers) + len(e.sizes) + e.items }
	for n := range e.things {
		x, before := &e.things[n], said()
		e.lookAtThing(x)
		if e.lookAtFields(x); x.isHero || said() > before {
			e.stirred = append(e.stirred, x)
		}
	}
}

func (e *eye) note(f fact) {
	switch role := e.known.roles[f.feature]; {
	case role == telling || e.everything:
		e.facts = append(e.facts, f)
	case role == counter:
		e.counters = append(e.counters, f)
	}
}

// settled reports whether a continuous feature is as it was at the last look. Until it is, its value is no fact.
func (e *eye) settled(feature, size uint64) bool {
	e.sizes[feature] = size
	last, seen := e.lastSizes[feature]
	return seen && last == size || e.everything
}

func hashPair(a, b float64) uint64 { return mix(math.Float64bits(a), math.Float64bits(b)) }

func (e *eye) lookAtThing(x *watched) {
	t, origin := x.thing, x.thing.Origin()
	about := func(feature, v uint64, weight int32) fact {
		return fact{feature: mix(x.key, feature), value: v, thing: x.key, weight: weight}
	}
	if t.SpawnedFrom() != "" {
		e.note(about(featureThere, 1, 0))
	}
	if !t.KeepsComponents() {
		e.note(about(featureComponents, hashComponents(t), 1))
	}
	if !slices.Equal(t.Tags(), origin.Tags) {
		e.note(about(featureTags, value.Strings(t.Tags()).Hash(), 1))
	}
	if t.Pose == *origin.Pose || x.ofHero && !e.everything {
		return
	}
	if t.Visible != origin.Pose.Visible {
		f := about(featureVisible, 1, 1)
		if f.announces, f.outward = t.Visible, true; x.isLight {
			f.weight = 0
		}
		e.note(f)
	}
	if !x.isLight || len(e.level.heroes) == 0 {
		e.lookAtPose(x, origin.Pose)
	}
}

func (e *eye) lookAtPose(x *watched, first *world.Pose) {
	t := x.thing
	continuous := func(feature, size, v uint64) bool {
		feature = mix(x.key, feature)
		rests := e.known.roles[feature] != ambient && e.settled(feature, size)
		if rests {
			e.note(fact{feature: feature, value: v, thing: x.key, outward: true})
		}
		return rests
	}
	// What cannot be touched counts only on whole pixels, as a piece on a board does and a drifting backdrop does not.
	if at := (geom.Vec{X: t.X, Y: t.Y}); hasMoved(t) && (x.touches || e.everything || isWhole(at.X) && isWhole(at.Y)) {
		if !continuous(featurePlace, hashPair(at.X, at.Y), hashPoint(cellAt(at, CellSize/2))) && x.touches && e.book.isSolid(t) {
			e.carriers = append(e.carriers, x)
		}
	}
	if turn := math.Mod(math.Round(t.Rotation-first.Rotation), 360); turn != 0 {
		continuous(featureTurn, math.Float64bits(t.Rotation), uint64(math.Mod(turn+360, 360)/5))
	}
	if math.Abs(t.ScaleX) != math.Abs(first.ScaleX) || t.ScaleY != first.ScaleY {
		continuous(featureScale, hashPair(t.ScaleX, t.ScaleY), hashPair(t.ScaleX, t.ScaleY))
	}
	if c := t.Color; c != first.Color {
		packed := uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
		e.note(fact{feature: mix(x.key, featureColor), value: packed, thing: x.key, outward: true})
	}
}

func isWhole(n float64) bool { return n == math.Floor(n) }

func hashComponents(t *world.Thing) (hash uint64) {
	for _, i := range t.Instances() {
		if i.Enabled() {
			hash = mix(hash, hashOf(i.Definition().ID))
		}
	}
	return hash
}

func (e *eye) lookAtFields(x *watched) {
	alive := true
	for n, i := range x.instances {
		traits := x.parts[n]
		for _, slot := range traits.life {
			life := *slot.Num(i)
			if alive = alive && life > 0; x.isHero {
				e.life += life
			}
		}
		if traits.draws && x.ofHero && !e.everything || i.Untouched() {
			continue
		}
		for k := range traits.fields {
			if watch := &traits.fields[k]; watch.Changed(i) {
				e.lookAtField(x, i, watch, traits.draws)
			}
		}
	}
	if x.isHero && alive {
		e.living = append(e.living, x.thing)
	}
	e.mourning = e.mourning || !alive && (x.isHero || len(e.level.heroes) == 0)
}

func (e *eye) lookAtField(x *watched, i *world.Instance, watch *watchedField, draws bool) {
	f, v, first := fact{feature: mix(x.key, watch.hash), thing: x.key, outward: draws}, watch.Get(i), watch.Initial(i)
	if watch.isLife && v.Num() < first.Num() {
		e.noteWounds(x, f, v.Num(), first.Num())
		return
	}
	f.weight = int32(count(!draws && !(x.ofHero && watch.Spec.Type == field.TypeEnum && !i.Definition().IsProject()))) // to face another way is no feat
	e.noteValue(f, v, first)
}

// noteWounds notes lost life in a few steps. That of anyone but a hero is an achievement, down to the last point.
func (e *eye) noteWounds(x *watched, f fact, life, full float64) {
	const steps = 4
	if f.value = uint64(math.Ceil(steps * (full - life) / full)); !x.isHero {
		f.weight = int32(f.value)
		e.counters = append(e.counters, fact{feature: mix(f.feature, featureLife), amount: full - life})
	}
	e.note(f)
}

// mostWeight caps the progress that one variable can stand for.
const mostWeight = 8

// noteValue notes a variable or a field.
func (e *eye) noteValue(f fact, v, first value.Value) {
	role := e.known.roles[f.feature]
	if (v.Len() > 0 || v.Str() != "") && !v.Equal(first) {
		e.items += len(v.Items())*(1+len(v.Item(0).Items())+len(v.Item(0).Members())) + len(v.Members()) + len(v.Str())/48
	}
	if role == ambient && !e.everything {
		return
	}
	switch v.Kind() {
	case value.KindNumber:
		f.value, f.amount = math.Float64bits(v.Num()), v.Num()-first.Num()
		if f.thing == 0 {
			f.weight = int32(max(0, min(math.Ceil(f.amount), mostWeight)))
		}
		if f.amount == 0 || role == telling && !isWhole(v.Num()) && !e.settled(f.feature, f.value) {
			return
		}
	case value.KindBool, value.KindString:
		if f.value, f.announces = v.Hash(), f.thing == 0 || f.outward && v.Kind() == value.KindString; v.Equal(first) {
			return
		}
	default:
		if f.value = e.hashLong(f.feature, v); f.value == e.hashLong(f.feature+1, first) {
			return
		}
	}
	e.note(f)
}

// hashLong hashes a value with each Thing in it named as its scene does, since ids differ from play to play.
func (e *eye) hashLong(feature uint64, v value.Value) uint64 {
	if last := e.hashes[feature]; last.of.Same(v) && v.IsSet() {
		return last.hash
	}
	holdsThings := false
	hash := v.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() != value.KindThing {
			return leaf
		}
		holdsThings = true
		return value.Int(e.world.Thing(leaf.Thing()).Origin().Number)
	}).Hash()
	if !holdsThings {
		e.hashes[feature] = hashed{v, hash}
	}
	return hash
}
