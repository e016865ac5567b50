package builtin

import (
	"cmp"
	"fmt"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// maxTouches is the most pairs of Things that can touch at once.
const maxTouches = 250_000

var (
	enterTopic, exitTopic = world.TopicOf("collider.enter"), world.TopicOf("collider.exit")
	sidePayloads          = [...]value.Value{sidePayload(collide.Top), sidePayload(collide.Bottom), sidePayload(collide.Left), sidePayload(collide.Right)}
)

func sidePayload(side collide.Side) value.Value {
	return value.Record(value.M("side", value.Str(side.String())))
}

// touchMargin is the gap at which shapes touch. Solids cannot be entered, so being flush with one counts.
func touchMargin(solid bool) float64 {
	if solid {
		return 0.01
	}
	return -collide.Slack
}

// collision is a World's room for the search for contacts. Nothing in it outlasts a tick but its capacity.
type collision struct {
	contacts *contacts
	sweeps   []sweep // in document order
	boxes    []geom.Rect
	index    collide.Index
	tilemaps []solidTiles
	impacts  []impact  // the touches that are new
	next     []contact // the contacts after this search
}

// sweep is one collider's move through a tick.
type sweep struct {
	shape    collide.Shape // at its start
	move     geom.Vec
	thing    *world.Thing
	collider *collider
	filter   *ref.Selector
	solid    bool
	aloof    bool // it does not fit its own filter, so Things of its kind never meet it
}

// impact is the start of a touch. Side is the first party's.
type impact struct {
	time    float64
	ranks   [2]int // of the parties, in document order
	parties [2]*world.Thing
	side    collide.Side
}

// findContacts moves the balls, sweeps every collider along its move, and tells of the touches that ended and began.
func findContacts(c *world.Call) {
	w := c.World
	moveBalls(w)
	s, revision := world.Local[collision](w), w.Revision()
	s.gather(w)
	s.index.Build(s.boxes)
	s.index.Pairs(s.meet)
	for i := range s.tilemaps {
		for a := range s.sweeps {
			s.meetTiles(a, i)
		}
	}
	if len(s.next) >= 2*maxTouches {
		c.Report(fmt.Errorf("more than %d pairs of colliders touch at once, and the rest are ignored; set \"with\" on those that need not meet", maxTouches))
	}
	slices.SortFunc(s.next, byContactKey)
	before := s.contacts.list
	s.contacts.list, s.next = s.next, before
	s.contacts.search++
	s.tellExits(w, before)
	s.tellImpacts()
	s.markAll(w, revision)
}

// markAll starts every collider's next sweep, with those that came since the World had a revision.
func (s *collision) markAll(w *world.World, revision uint32) {
	if w.Revision() != revision {
		for k, i := range world.Each[collider](w) {
			k.mark(i.Thing(), s.contacts.search)
		}
		return
	}
	for i := range s.sweeps {
		s.sweeps[i].collider.mark(s.sweeps[i].thing, s.contacts.search)
	}
}

func (s *collision) gather(w *world.World) {
	s.contacts, s.tilemaps = contactsOf(w), appendSolidTiles(s.tilemaps[:0], w)
	s.sweeps, s.boxes, s.impacts, s.next = s.sweeps[:0], s.boxes[:0], s.impacts[:0], s.next[:0]
	for k, i := range world.Each[collider](w) {
		t := i.Thing()
		s.sweeps = append(s.sweeps, sweep{})
		a := &s.sweeps[len(s.sweeps)-1] // filled in place, since copying a shape costs as much as finding it
		a.thing, a.collider, a.move, a.filter = t, k, k.travelled(t, s.contacts.search), k.filter(w)
		a.solid, a.aloof = k.blocks(), a.filter != nil && !t.Matches(a.filter)
		k.place(&a.shape, t)
		a.shape.Center = a.shape.Center.Sub(a.move)
		s.boxes = append(s.boxes, a.shape.Swept(a.move).Grow(touchMargin(true)))
	}
}

// meet looks into two colliders that came near each other, and reports whether there is room for more.
func (s *collision) meet(i, j int) bool {
	a, b := &s.sweeps[i], &s.sweeps[j]
	if a.aloof && a.filter == b.filter {
		return true
	}
	if a.filter != nil && !a.thing.Means(a.filter, b.thing) || b.filter != nil && !b.thing.Means(b.filter, a.thing) {
		return true
	}
	if hit, ok := sweepForTouch(&a.shape, a.move.Sub(b.move), &b.shape, a.solid || b.solid); ok {
		s.note(impact{hit.Enter, [2]int{i, j}, [2]*world.Thing{a.thing, b.thing}, collide.Struck(hit.Normal)}, hit.Leave > 1)
	}
	return len(s.next) < 2*maxTouches
}

// sweepForTouch is collide.Sweep, except that what slides flush onto a solid touches it with the flush side.
func sweepForTouch(a *collide.Shape, move geom.Vec, b *collide.Shape, solid bool) (collide.Hit, bool) {
	margin := touchMargin(solid)
	hit, ok := collide.Sweep(a, move, b, margin)
	if ok && solid && hit.Leave > 1 {
		end := a.Moved(move)
		if depth, normal := collide.Overlap(&end, b); depth < margin {
			hit.Normal = normal
		}
	}
	return hit, ok
}

// meetTiles looks for a collider's first touch with a tile map. One-way tiles count only from above.
func (s *collision) meetTiles(i, m int) {
	a, tiles := &s.sweeps[i], &s.tilemaps[m]
	if tiles.thing == a.thing || !s.boxes[i].Overlaps(tiles.bounds) || world.Active[collider](tiles.thing) != nil || !a.collider.meets(a.thing, tiles.thing) {
		return
	}
	first, lasting := collide.Hit{Enter: 2}, false
	collide.Cells(tiles.cells, tiles.pose, s.boxes[i], func(cell collide.Shape, oneWay bool) {
		hit, ok := sweepForTouch(&a.shape, a.move, &cell, true)
		if ok && oneWay {
			depth, _ := collide.Overlap(&a.shape, &cell)
			ok = depth < touchMargin(true) && collide.Struck(hit.Normal) == collide.Bottom
		}
		if lasting = lasting || ok && hit.Leave > 1; ok && hit.Enter < first.Enter {
			first = hit
		}
	})
	if first.Enter <= 1 {
		s.note(impact{first.Enter, [2]int{i, len(s.sweeps) + m}, [2]*world.Thing{a.thing, tiles.thing}, collide.Struck(first.Normal)}, lasting)
	}
}

// note keeps a contact that lasts to the end of the tick, and makes one for any touch that is new.
func (s *collision) note(touch impact, lasting bool) {
	a, b, since := touch.parties[0].ID(), touch.parties[1].ID(), s.contacts.search+1
	if old := s.contacts.between(a, b); old == nil {
		touch.time = max(touch.time, 0)
		s.impacts = append(s.impacts, touch)
	} else if since, touch.side = old.since, old.side; !lasting {
		return
	}
	s.next = append(s.next, contact{contactKey(a, b), since, touch.side}, contact{contactKey(b, a), since, touch.side.Opposite()})
}

func (s *collision) tellExits(w *world.World, before []contact) {
	now := s.contacts.list
	for _, old := range before {
		for len(now) > 0 && now[0].key < old.key {
			now = now[1:]
		}
		if len(now) > 0 && now[0].key == old.key {
			continue
		}
		if t := w.Thing(old.own()); t.Alive() && t.Heard(exitTopic) {
			t.Emit(exitTopic, value.Record(), w.Thing(old.other()))
		}
	}
}

// tellImpacts emits enter by time of impact. A Thing that an earlier one destroyed meets nothing more.
func (s *collision) tellImpacts() {
	slices.SortFunc(s.impacts, func(a, b impact) int {
		if a.time != b.time {
			return cmp.Compare(a.time, b.time)
		}
		return slices.Compare(a.ranks[:], b.ranks[:])
	})
	const missed = -1
	for _, touch := range s.impacts {
		a, b := touch.parties[0], touch.parties[1]
		if !canMeet(a) || !canMeet(b) {
			s.contacts.between(a.ID(), b.ID()).since, s.contacts.between(b.ID(), a.ID()).since = missed, missed
			continue
		}
		a.Emit(enterTopic, sidePayloads[touch.side], b)
		if b.Alive() {
			b.Emit(enterTopic, sidePayloads[touch.side.Opposite()], a)
		}
	}
	s.contacts.list = slices.DeleteFunc(s.contacts.list, func(c contact) bool { return c.since == missed })
}

func canMeet(t *world.Thing) bool {
	return t.Alive() && (world.Active[collider](t) != nil || world.Active[tilemap](t) != nil)
}
