package world

import (
	"encoding/binary"

	"github.com/google/uuid"

	"diorama/runtime/value"
)

// GUID returns the GUID that the scene gave the Thing, or else one derived from the seed and its id.
func (t *Thing) GUID() uuid.UUID {
	if !t.spawned && t.plan.guid != uuid.Nil {
		return t.plan.guid
	}
	var id uuid.UUID
	noise := scramble(t.world.seed ^ scramble(uint64(t.id)))
	binary.BigEndian.PutUint64(id[:], noise)
	binary.BigEndian.PutUint64(id[8:], scramble(noise))
	binary.BigEndian.PutUint32(id[12:], uint32(t.id)^uint32(noise>>32))
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	return id
}

// idInGUID undoes the derivation in GUID, so that derived GUIDs need no index.
func idInGUID(id uuid.UUID) value.ThingID {
	return value.ThingID(binary.BigEndian.Uint32(id[12:]) ^ binary.BigEndian.Uint32(id[:]))
}

func scramble(n uint64) uint64 {
	for range 3 {
		n = (n + 0x632be59bd9b4e019) * 0x9e3779b97f4a7c15
		n ^= n >> 31
	}
	return n
}
