package physics

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// Memory is all that one Step hands to the next besides the Bodies: who sleeps, and the impulses
// that held everything in place. It is plain data that names bodies by ID. The zero Memory is empty.
type Memory struct {
	Contacts []Contact // in rising order; the caller must not change it
	rests    []rest    // by rising ID
	ties     []tie     // by rising ID
}

// Contact is a piece of a body at a piece of a later body, or of a solid.
type Contact struct {
	ID, Other uint32
	Key       uint64 // the other's piece
	Piece     uint16
	Side      collide.Side // of the body
	Touching  bool         // and not only about to
	Guest     bool         // one of the two is
	Along     [2]float32   // where on the surface each point lies
	Impulses  [2]float32
	Rub       float32
}

func (c *Contact) compare(o *Contact) int {
	switch {
	case c.ID != o.ID || c.Other != o.Other:
		return cmp.Compare(uint64(c.ID)<<32|uint64(c.Other), uint64(o.ID)<<32|uint64(o.Other))
	case c.Piece != o.Piece:
		return int(c.Piece) - int(o.Piece)
	}
	return cmp.Compare(c.Key, o.Key)
}

// rest is how near to sleep a body is.
type rest struct {
	ID            uint32
	Still         uint32 // ticks for which it has not moved
	Island        uint32 // the lowest ID of those that it sleeps with; 0 if it is awake
	Stamp, Ground digest // of it and of the solids at it, as it fell asleep
}

// tie is the Memory of a Joint.
type tie struct {
	ID       uint32
	Kind     JointKind
	Bodies   [2]uint32 // 0 for a Fixed End
	Stamp    digest
	At       geom.Vec // of the Fixed End
	Angle    float64
	Impulses [jointImpulses]float64
}

// maxImpulse is beyond all that the greatest mass at the greatest speed can give.
const maxImpulse = 1e20

func (m *Memory) restOf(id uint32) *rest {
	if n, found := slices.BinarySearchFunc(m.rests, id, func(r rest, id uint32) int { return cmp.Compare(r.ID, id) }); found {
		return &m.rests[n]
	}
	return nil
}

// IsAsleep reports whether a body slept at the end of the last Step.
func (m *Memory) IsAsleep(id uint32) bool {
	r := m.restOf(id)
	return r != nil && r.Island != 0
}

// Clone returns a copy that shares nothing.
func (m *Memory) Clone() Memory {
	return Memory{slices.Clone(m.Contacts), slices.Clone(m.rests), slices.Clone(m.ties)}
}

// Bytes returns the Memory in the form that Read takes: the lengths of its three lists, and then
// their items member by member, all little-endian.
func (m *Memory) Bytes() (data []byte) {
	for _, part := range []any{[3]uint32{uint32(len(m.Contacts)), uint32(len(m.rests)), uint32(len(m.ties))}, m.Contacts, m.rests, m.ties} {
		data, _ = binary.Append(data, binary.LittleEndian, part) // it fails only for types of no fixed size
	}
	return data
}

var errDamaged = errors.New("what it holds of bodies is damaged")

// Read is the opposite of Bytes. It refuses what no Step can have left.
func Read(data []byte) (Memory, error) {
	var counts [3]uint32
	at, err := binary.Decode(data, binary.LittleEndian, &counts)
	size := int64(at)
	for n, item := range []any{Contact{}, rest{}, tie{}} {
		size += int64(counts[n]) * int64(binary.Size(item))
	}
	if err != nil || size != int64(len(data)) {
		return Memory{}, errDamaged
	}
	m := Memory{make([]Contact, counts[0]), make([]rest, counts[1]), make([]tie, counts[2])}
	for _, list := range []any{m.Contacts, m.rests, m.ties} {
		read, _ := binary.Decode(data[at:], binary.LittleEndian, list) // the size is known to fit
		at += read
	}
	if !m.isSound() {
		return Memory{}, errDamaged
	}
	return m, nil
}

func (m *Memory) isSound() bool {
	wild := func(x float64) bool { return !(math.Abs(x) <= maxImpulse) }
	for n := range m.Contacts {
		c := &m.Contacts[n]
		if n > 0 && m.Contacts[n-1].compare(c) > 0 || c.Side > collide.Right ||
			wild(float64(c.Impulses[0])) || wild(float64(c.Impulses[1])) || wild(float64(c.Rub)) {
			return false
		}
	}
	return slices.IsSortedFunc(m.rests, func(a, b rest) int { return cmp.Compare(a.ID, b.ID) }) &&
		slices.IsSortedFunc(m.ties, func(a, b tie) int { return cmp.Compare(a.ID, b.ID) }) &&
		!slices.ContainsFunc(m.ties, func(t tie) bool { return slices.ContainsFunc(t.Impulses[:], wild) })
}
