package space

import (
	"cmp"
	"errors"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Contacts is the collider's Ledger: who touches whom.
type Contacts struct {
	search int       // how many searches for contacts there have been: one for each tick not paused
	list   []Contact // each touch twice, once for either party, sorted
	maps   []mapMark // in document order
}

// Contact is one Thing's side of a touch. Two colliders have one touch, and a collider and a tile
// map one for each side.
type Contact struct {
	key   uint64 // the Thing's id, and below it the other's
	since int    // the search that found it
	Side  collide.Side
}

// mapMark is how a tile map stood after the last search.
type mapMark struct {
	id           value.ThingID
	at           geom.Vec
	angle, jumps float64
}

func contactKey(own, other value.ThingID) uint64 { return uint64(own)<<32 | uint64(other) }

func (c Contact) own() value.ThingID { return value.ThingID(c.key >> 32) }

// Other returns the Thing that is touched.
func (c Contact) Other() value.ThingID { return value.ThingID(c.key) }

func compareContacts(a, b Contact) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return int(a.Side) - int(b.Side)
}

// ContactsOf returns a World's contacts.
func ContactsOf(w *world.World) *Contacts { return w.Ledger("collider").(*Contacts) }

// Age returns how many ticks a touch has lasted: 0 in the tick that it began.
func (all *Contacts) Age(c Contact) int { return all.search - c.since }

// within returns the contacts whose keys are from first to last.
func (all *Contacts) within(first, last uint64) []Contact {
	low, _ := slices.BinarySearchFunc(all.list, first, func(c Contact, key uint64) int { return cmp.Compare(c.key, key) })
	high := low
	for high < len(all.list) && all.list[high].key <= last {
		high++
	}
	return all.list[low:high]
}

// Of returns a Thing's contacts, which the caller must not change.
func (all *Contacts) Of(t *world.Thing) []Contact {
	return all.within(contactKey(t.ID(), 0), contactKey(t.ID(), 1<<32-1))
}

// between returns one Thing's contacts with another.
func (all *Contacts) between(own, other value.ThingID) []Contact {
	return all.within(contactKey(own, other), contactKey(own, other))
}

// markMaps notes where the tile maps stand.
func (all *Contacts) markMaps(maps []tileMap) {
	all.maps = all.maps[:0]
	for n := range maps {
		t := maps[n].thing
		all.maps = append(all.maps, mapMark{t.ID(), t.Position(), angleOf(t), jumpsOf(t)})
	}
}

// mapMotion returns how a tile map moved since it was marked: not at all if it jumped, or is new.
func (all *Contacts) mapMotion(t *world.Thing) collide.Motion {
	m := collide.Motion{Pivot: t.Position()}
	for _, mark := range all.maps {
		if mark.id == t.ID() && mark.jumps == jumpsOf(t) {
			m.Moved, m.Turned = m.Pivot.Sub(mark.at), turnBetween(mark.angle, angleOf(t))
			break
		}
	}
	return m
}

// Clone implements world.Ledger.
func (all *Contacts) Clone() world.Ledger {
	return &Contacts{all.search, slices.Clone(all.list), slices.Clone(all.maps)}
}

// Save implements world.Ledger.
func (all *Contacts) Save() value.Value {
	list := make([]value.Value, len(all.list))
	for i, c := range all.list {
		list[i] = value.List(value.Int(int(c.own())), value.Int(int(c.Other())), value.Int(c.since), value.Int(int(c.Side)))
	}
	maps := make([]value.Value, len(all.maps))
	for i, m := range all.maps {
		maps[i] = value.List(value.Int(int(m.id)), value.Num(m.at.X), value.Num(m.at.Y), value.Num(m.angle), value.Num(m.jumps))
	}
	return value.Record(value.M("search", value.Int(all.search)), value.M("contacts", value.List(list...)), value.M("maps", value.List(maps...)))
}

// Load implements world.Ledger.
func (all *Contacts) Load(saved value.Value) error {
	loaded := Contacts{search: saved.Get("search").Int()}
	for _, v := range saved.Get("contacts").Items() {
		own, other := value.ThingID(v.Item(0).Int()), value.ThingID(v.Item(1).Int())
		c := Contact{contactKey(own, other), v.Item(2).Int(), collide.Side(v.Item(3).Int())}
		if n := len(loaded.list); v.Len() != 4 || own == 0 || other == 0 || c.Side > collide.Right || n > 0 && compareContacts(loaded.list[n-1], c) >= 0 {
			return errors.New("its list of contacts is damaged")
		}
		loaded.list = append(loaded.list, c)
	}
	for _, v := range saved.Get("maps").Items() {
		if v.Len() != 5 {
			return errors.New("its list of tile maps is damaged")
		}
		loaded.maps = append(loaded.maps, mapMark{value.ThingID(v.Item(0).Int()), geom.Vec{X: v.Item(1).Num(), Y: v.Item(2).Num()}, v.Item(3).Num(), v.Item(4).Num()})
	}
	*all = loaded
	return nil
}
