package record

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"diorama/runtime/value"
)

// Identity tells a Thing from all others of its scene or blueprint, in every edition of the file.
//
// It comes from the GUID that the file gives. Without one it is derived from the parent's Identity and the
// name, and among namesakes from the position too. Where an edit changes what would be derived, the file
// gains a GUID that holds the Identity from before: see NoteIdentities.
type Identity uint64

const (
	identityBits = 56
	// keptMark is the seventh byte of a GUID that holds an Identity. It makes that one of version 8.
	keptMark = 0x8d

	// SceneIdentity is that of every scene's Root.
	SceneIdentity     Identity = 1
	blueprintIdentity Identity = 2
)

func (id Identity) with(more uint64) Identity {
	return Identity(scramble(scramble(uint64(id))^more) >> (64 - identityBits))
}

// Named returns the Identity that is derived for a child which has no namesake.
func (id Identity) Named(name string) Identity { return id.with(value.Str(name).Hash()) }

// guid returns a GUID that holds the Identity. The rest tells it from that of another branch's Thing.
func (id Identity) guid(rest uint64) (guid uuid.UUID) {
	binary.BigEndian.PutUint64(guid[:], uint64(id)>>8<<16|keptMark<<8|uint64(id)&0xff)
	binary.BigEndian.PutUint64(guid[8:], rest>>2|1<<63)
	return guid
}

func identityIn(guid uuid.UUID) Identity {
	high := binary.BigEndian.Uint64(guid[:])
	if guid[6] == keptMark {
		return Identity(high>>16<<8 | high&0xff)
	}
	return Identity(high).with(binary.BigEndian.Uint64(guid[8:]))
}

// givesIdentity reports whether the record's GUID says who it is. One that was made up for a ref may not be saved.
func (t *Thing) givesIdentity() bool {
	return t.GUID != uuid.Nil && (t.KeepGUID || t.GUID[6] == keptMark)
}

// Noted holds the Identity that each record had when it was first noted, the removed ones too. It never changes.
type Noted map[ID]note

type note struct {
	tree ID // of the scene's Root or the blueprint's Object
	is   Identity
	rest uint64 // of its GUID
}

// NoteIdentities has each record keep its present Identity through any edit. Call it before the first
// edit, and whenever a game could be saved from the scene as it is.
func (s *Scene) NoteIdentities() {
	if s.Noted != nil && s.allNoted() {
		return
	}
	noted := make(Noted, max(len(s.Noted), len(s.Root.Children)))
	maps.Copy(noted, s.Noted)
	for tree, blueprint := range s.trees {
		s.identify(tree, func(t *Thing, is, _ Identity) {
			if old := s.Noted[t.ID]; old.tree != tree.ID || old.is != is {
				noted[t.ID] = note{tree.ID, is, restOfGUID(blueprint, t)}
			}
		})
	}
	s.Noted = noted
}

func (s *Scene) allNoted() bool {
	var noted func(tree, parent *Thing) bool
	noted = func(tree, parent *Thing) bool {
		return !slices.ContainsFunc(parent.ownChildren(), func(t *Thing) bool { return s.Noted[t.ID].tree != tree.ID || !noted(tree, t) })
	}
	for tree := range s.trees {
		if !noted(tree, tree) {
			return false
		}
	}
	return true
}

// NewGUID returns a GUID for a record that has none, which leaves its Identity as it is.
// A Thing that two branches share gets the same one on both, so that they merge.
func (s *Scene) NewGUID(t *Thing) uuid.UUID {
	if n, ok := s.Noted[t.ID]; ok {
		return n.is.guid(n.rest)
	}
	random := uuid.New()
	return identityIn(random).guid(binary.BigEndian.Uint64(random[8:]))
}

func restOfGUID(blueprint string, t *Thing) uint64 {
	place := scramble(math.Float64bits(t.Props.Get("x").Num())) ^ math.Float64bits(t.Props.Get("y").Num())
	return scramble(scramble(place) ^ value.Str(blueprint).Hash())
}

// KeptGUIDs returns the GUIDs that the file needs for its records to be read back with the Identities that they have.
func (s *Scene) KeptGUIDs() map[*Thing]uuid.UUID {
	if s.Noted == nil {
		return nil
	}
	kept := map[*Thing]uuid.UUID{}
	for tree, blueprint := range s.trees {
		s.identify(tree, func(t *Thing, is, derived Identity) {
			if is != derived && !t.KeepGUID {
				kept[t] = is.guid(value.List(value.Str(blueprint), t.Props.Get("name"), position(t)).Hash())
			}
		})
	}
	return kept
}

// trees yields the scene's Root, and each of its blueprints' Objects with the id.
func (s *Scene) trees(yield func(*Thing, string) bool) {
	for _, b := range s.Blueprints {
		if b.Object != nil && !yield(b.Object, b.ID) {
			return
		}
	}
	yield(s.Root, "")
}

// identify tells of each record below the top of a tree: its Identity, and what would be derived for it.
func (s *Scene) identify(tree *Thing, tell func(t *Thing, is, derived Identity)) {
	given := map[Identity]int{}
	for t := range tree.Records {
		if t.givesIdentity() {
			given[identityIn(t.GUID)]++
		}
	}
	taken := sync.OnceValue(func() map[Identity]bool {
		taken := map[Identity]bool{}
		for _, n := range s.Noted {
			if n.tree == tree.ID {
				taken[n.is] = true
			}
		}
		return taken
	})
	var below func(parent *Thing, id Identity)
	below = func(parent *Thing, id Identity) {
		children := parent.ownChildren()
		if len(children) == 0 {
			return
		}
		for i, derived := range derive(id, children) {
			t, is := children[i], derived
			if n := s.Noted[t.ID]; t.givesIdentity() {
				if is = identityIn(t.GUID); given[is] > 1 { // two branches each made a Thing of one name
					is = is.with(binary.BigEndian.Uint64(t.GUID[8:]))
				}
			} else if n.tree == tree.ID && n.is != 0 {
				is = n.is
			} else {
				for taken()[is] || given[is] > 0 {
					is = is.with(0)
				}
			}
			tell(t, is, derived)
			below(t, is)
		}
	}
	if tree == s.Root {
		below(tree, SceneIdentity)
	} else {
		below(tree, blueprintIdentity)
	}
}

// ownChildren returns the record's children, with those that it adds to its parts.
func (t *Thing) ownChildren() []*Thing {
	children := t.Children
	for _, o := range t.Overrides {
		if o.Set != nil {
			children = append(slices.Clip(children), o.Set.ownChildren()...)
		}
	}
	return children
}

// derive gives each of some siblings the Identity of the least that tells it from the rest: its name, its
// position, what it is made of, and among perfect twins its turn. One with no name starts at its position.
func derive(parent Identity, siblings []*Thing) []Identity {
	ids, count := make([]Identity, len(siblings)), make(map[Identity]int, len(siblings))
	for i, t := range siblings {
		name := t.Name()
		if ids[i] = parent.Named(name); name == "" {
			ids[i] = ids[i].with(position(t).Hash())
		}
		count[ids[i]]++
	}
	if len(count) == len(siblings) {
		return ids
	}
	for _, detail := range []func(*Thing) value.Value{position, makeUp} {
		for i, t := range siblings {
			if count[ids[i]] > 1 {
				ids[i] = ids[i].with(detail(t).Hash())
				count[ids[i]]++
			}
		}
	}
	turns := map[Identity]uint64{}
	for i, id := range ids {
		if count[id] > 1 {
			turns[id]++
			ids[i] = id.with(turns[id])
		}
	}
	return ids
}

func position(t *Thing) value.Value {
	return value.List(t.Props.Get("x").Or(value.Num(0)), t.Props.Get("y").Or(value.Num(0)))
}

func makeUp(t *Thing) value.Value {
	words := append(t.Props.Get("tags").Strings(), t.Blueprint)
	for _, c := range t.Components {
		words = append(words, c.Type)
	}
	return value.Str(strings.ToLower(strings.Join(words, " ")))
}

// Identifier finds the Identities of a scene's Things, blueprints expanded.
type Identifier struct {
	scene   *Scene
	own     map[ID]Identity
	records map[*Thing]Identity // of those in blueprints
	parts   map[*Thing]Identity // within their blueprints, by what their copies have as From.Base
}

// Identifier returns one for the scene as it is.
func (s *Scene) Identifier() *Identifier {
	f := &Identifier{s, map[ID]Identity{s.Root.ID: SceneIdentity}, map[*Thing]Identity{}, map[*Thing]Identity{}}
	s.identify(s.Root, func(t *Thing, is, _ Identity) { f.own[t.ID] = is })
	for _, file := range append(slices.Clip(s.Included), Included{Scene: s}) {
		for _, b := range file.Scene.Blueprints {
			if b.Object != nil {
				file.Scene.identify(b.Object, func(t *Thing, is, _ Identity) { f.records[t] = is })
			}
		}
	}
	return f
}

// Of returns the Identity of a record of the scene, or of what Expand makes. An instance that is no record has 0.
func (f *Identifier) Of(t *Thing) Identity {
	if !t.IsPart() {
		return f.own[t.ID]
	}
	if _, known := f.parts[t.From.Base]; !known {
		m, _ := f.scene.model(t.From.Instance.Blueprint) // it has been expanded
		for _, p := range m.parts {
			var id Identity
			for _, link := range p.path {
				id = id.with(uint64(f.records[link]))
			}
			f.parts[p.thing] = id
		}
	}
	return f.own[t.From.Instance.ID].with(uint64(f.parts[t.From.Base]))
}

// Certainty says how surely an Identity tells a Thing from its look-alikes.
type Certainty uint8

// The certainties.
const (
	Derived Certainty = iota // an edit by hand may change it
	Given                    // by a GUID, which the Thing may have gained on the way
	Kept                     // by the editor, which knew who the Thing was
)

// Certainty returns that of the Identity of a record, or of what Expand makes.
func (t *Thing) Certainty() Certainty {
	switch {
	case t.IsPart() || !t.givesIdentity():
		return Derived
	case t.GUID[6] == keptMark:
		return Kept
	}
	return Given
}
