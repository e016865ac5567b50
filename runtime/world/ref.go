package world

import "diorama/runtime/value"

// Ref is a ref field: what the author wrote, beside the Thing that it resolved to.
// The zero Ref is empty.
type Ref struct {
	source string
	id     value.ThingID

	// The rest is derived.
	missed uint32 // the World's revision when the source last found nothing
	thing  *Thing
}

// RefTo returns a Ref that holds a live handle, or an empty one for nil.
func RefTo(t *Thing) Ref { return Ref{id: idOf(t), thing: t} }

// Thing returns the living Thing that the Ref points at, or nil. An empty slot is filled from the
// source, as seen from the Thing that holds it; a filled one is left alone. Only play keeps what
// it finds, so looking from outside changes nothing.
func (r *Ref) Thing(holder *Thing) *Thing {
	if r.thing.Alive() {
		return r.thing
	}
	w := holder.world
	if r.id != 0 {
		if r.thing = w.byID[r.id]; r.thing.Alive() {
			return r.thing
		}
	}
	if r.source == "" || r.missed == w.revision {
		return nil
	}
	found := holder.Resolve(value.Str(r.source))
	if found == nil {
		r.missed = w.revision
	} else if w.playing && w.busy {
		r.id, r.thing = found.id, found
	}
	return found
}

// IsEmpty reports whether the Ref names nothing, as against something that is gone.
func (r *Ref) IsEmpty() bool { return r.source == "" && r.id == 0 }

func (r *Ref) value() value.Value {
	if r.source != "" {
		return value.Str(r.source)
	}
	return value.Thing(r.id)
}
