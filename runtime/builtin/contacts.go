package builtin

import (
	"cmp"
	"errors"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// contacts is the collider's Ledger: who touches whom.
type contacts struct {
	search int       // how many searches for contacts there have been: one for each tick not paused
	list   []contact // each pair twice, once for either party, sorted by key
}

// contact is one Thing's side of a touch.
type contact struct {
	key   uint64 // the Thing's id, and below it the other's
	since int    // the search that found it
	side  collide.Side
}

func contactKey(own, other value.ThingID) uint64 { return uint64(own)<<32 | uint64(other) }

func (c contact) own() value.ThingID   { return value.ThingID(c.key >> 32) }
func (c contact) other() value.ThingID { return value.ThingID(c.key) }

func byContactKey(a, b contact) int { return cmp.Compare(a.key, b.key) }

func contactsOf(w *world.World) *contacts { return w.Ledger("collider").(*contacts) }

// from returns the contacts whose key is at least this one.
func (all *contacts) from(key uint64) []contact {
	low, high := 0, len(all.list)
	for low < high {
		if middle := (low + high) / 2; all.list[middle].key < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return all.list[low:]
}

// of returns a Thing's contacts.
func (all *contacts) of(t *world.Thing) []contact {
	list, count := all.from(contactKey(t.ID(), 0)), 0
	for count < len(list) && list[count].own() == t.ID() {
		count++
	}
	return list[:count]
}

// between returns one Thing's contact with another, or nil.
func (all *contacts) between(own, other value.ThingID) *contact {
	if list := all.from(contactKey(own, other)); len(list) > 0 && list[0].key == contactKey(own, other) {
		return &list[0]
	}
	return nil
}

func (all *contacts) Clone() world.Ledger { return &contacts{all.search, slices.Clone(all.list)} }

func (all *contacts) Save() value.Value {
	list := make([]value.Value, len(all.list))
	for i, c := range all.list {
		list[i] = value.List(value.Int(int(c.own())), value.Int(int(c.other())), value.Int(c.since), value.Int(int(c.side)))
	}
	return value.Record(value.M("search", value.Int(all.search)), value.M("contacts", value.List(list...)))
}

func (all *contacts) Load(saved value.Value) error {
	loaded := contacts{search: saved.Get("search").Int()}
	for _, v := range saved.Get("contacts").Items() {
		own, other := value.ThingID(v.Item(0).Int()), value.ThingID(v.Item(1).Int())
		c := contact{contactKey(own, other), v.Item(2).Int(), collide.Side(v.Item(3).Int())}
		if n := len(loaded.list); v.Len() != 4 || own == 0 || other == 0 || c.side > collide.Right || n > 0 && loaded.list[n-1].key >= c.key {
			return errors.New("its list of contacts is damaged")
		}
		loaded.list = append(loaded.list, c)
	}
	*all = loaded
	return nil
}
