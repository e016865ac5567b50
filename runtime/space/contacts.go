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
	held   []Contact // the touches of bodies with bodies and solids, each once, sorted

	both   []Contact // held as list is, made on first need
	sorted bool      // whether both is up to date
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

// mirrored returns the other party's side of the touch.
func (c Contact) mirrored() Contact {
	return Contact{contactKey(c.Other(), c.own()), c.since, c.Side.Opposite()}
}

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
func within(list []Contact, first, last uint64) []Contact {
	low, _ := slices.BinarySearchFunc(list, first, func(c Contact, key uint64) int { return cmp.Compare(c.key, key) })
	high := low
	for high < len(list) && list[high].key <= last {
		high++
	}
	return list[low:high]
}

// Of returns a Thing's contacts, which the caller must not change.
func (all *Contacts) Of(t *world.Thing) []Contact {
	first, last := contactKey(t.ID(), 0), contactKey(t.ID(), 1<<32-1)
	swept := within(all.list, first, last)
	if len(all.held) == 0 {
		return swept
	}
	if !all.sorted {
		all.both, all.sorted = all.both[:0], true
		for _, c := range all.held {
			if c.since != missed {
				all.both = append(all.both, c, c.mirrored())
			}
		}
		slices.SortFunc(all.both, compareContacts)
	}
	return append(slices.Clip(swept), within(all.both, first, last)...)
}

// holds reports whether a body touches another, or a solid.
func (all *Contacts) holds(a, b value.ThingID) bool {
	return len(within(all.held, contactKey(a, b), contactKey(a, b)))+len(within(all.held, contactKey(b, a), contactKey(b, a))) > 0
}

// between returns one Thing's swept contacts with another.
func (all *Contacts) between(own, other value.ThingID) []Contact {
	return within(all.list, contactKey(own, other), contactKey(own, other))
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
	return &Contacts{search: all.search, list: slices.Clone(all.list), maps: slices.Clone(all.maps), held: slices.Clone(all.held)}
}

func saveContacts(contacts []Contact) value.Value {
	list := make([]value.Value, len(contacts))
	for i, c := range contacts {
		list[i] = value.List(value.Int(int(c.own())), value.Int(int(c.Other())), value.Int(c.since), value.Int(int(c.Side)))
	}
	return value.List(list...)
}

func loadContacts(saved value.Value) (list []Contact, ok bool) {
	for _, v := range saved.Items() {
		own, other := value.ThingID(v.Item(0).Int()), value.ThingID(v.Item(1).Int())
		c := Contact{contactKey(own, other), v.Item(2).Int(), collide.Side(v.Item(3).Int())}
		if n := len(list); v.Len() != 4 || own == 0 || other == 0 || c.Side > collide.Right || n > 0 && compareContacts(list[n-1], c) >= 0 {
			return nil, false
		}
		list = append(list, c)
	}
	return list, true
}

// Save implements world.Ledger.
func (all *Contacts) Save() value.Value {
	maps := make([]value.Value, len(all.maps))
	for i, m := range all.maps {
		maps[i] = value.List(value.Int(int(m.id)), value.Num(m.at.X), value.Num(m.at.Y), value.Num(m.angle), value.Num(m.jumps))
	}
	saved := value.Record(value.M("search", value.Int(all.search)), value.M("contacts", saveContacts(all.list)), value.M("maps", value.List(maps...)))
	if len(all.held) > 0 {
		saved = saved.With("held", saveContacts(all.held))
	}
	return saved
}

// Load implements world.Ledger.
func (all *Contacts) Load(saved value.Value) error {
	list, listOK := loadContacts(saved.Get("contacts"))
	held, heldOK := loadContacts(saved.Get("held"))
	if !listOK || !heldOK {
		return errors.New("its list of contacts is damaged")
	}
	loaded := Contacts{search: saved.Get("search").Int(), list: list, held: held}
	for _, v := range saved.Get("maps").Items() {
		if v.Len() != 5 {
			return errors.New("its list of tile maps is damaged")
		}
		loaded.maps = append(loaded.maps, mapMark{value.ThingID(v.Item(0).Int()), geom.Vec{X: v.Item(1).Num(), Y: v.Item(2).Num()}, v.Item(3).Num(), v.Item(4).Num()})
	}
	*all = loaded
	return nil
}
