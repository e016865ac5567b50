package lanes

import (
	"cmp"
	"maps"
	"slices"
	"unsafe"

	"diorama/runtime/script/internal/vm"
	"diorama/runtime/world"
)

// place is where a home lies for any Thing: at an offset into the Thing itself, or into its component's fields.
type place struct {
	offset  uintptr
	inThing bool
}

func inPose(key string) place {
	offset := vm.NewProperty(key).Pose
	require(offset != vm.NoOffset)
	return place{unsafe.Offsetof(world.Thing{}.Pose) + offset, true}
}

func (p place) in(t *world.Thing) unsafe.Pointer {
	if p.inThing {
		return unsafe.Add(unsafe.Pointer(t), p.offset)
	}
	return unsafe.Add(t.TickStorage(), p.offset)
}

// next is the place of the number that follows one.
func (p place) next() place { return place{p.offset + unsafe.Sizeof(0.0), p.inThing} }

// transfer is the steps that load some homes before a script, and store what was written after it.
type transfer struct{ load, store step }

// transfers returns those of all the homes. They are much of a short script's time,
// so two numbers that lie side by side, as x and y do, go at once.
func (c *compiler) transfers() (all []transfer) {
	homes := slices.SortedFunc(maps.Values(c.homes), func(a, b *home) int {
		return cmp.Or(cmp.Compare(bit(a.at.inThing), bit(b.at.inThing)), cmp.Compare(a.at.offset, b.at.offset))
	})
	for i := 0; i < len(homes); i++ {
		switch h := homes[i]; {
		case h.test != nil:
			all = append(all, ofSwitch(h))
		case h.texts != nil:
			all = append(all, ofColumn(h, h.texts))
		case i+1 < len(homes) && homes[i+1].numbers != nil && homes[i+1].at == h.at.next():
			i++
			all = append(all, ofPair(h, homes[i]))
		default:
			all = append(all, ofColumn(h, h.numbers))
		}
	}
	return all
}

//go:noinline
func ofColumn[T any](h *home, values *column[T]) transfer {
	return transfer{
		load: func(r *run) {
			h.written = 0
			load(values[:], r.things, h.at)
		},
		store: func(r *run) {
			if h.written&r.valid == r.valid {
				store(values[:], r.things, h.at)
				return
			}
			for i := range (h.written & r.valid).lanes {
				*(*T)(h.at.in(r.things[i])) = values[i]
			}
		},
	}
}

func ofPair(a, b *home) transfer {
	first, second := ofColumn(a, a.numbers), ofColumn(b, b.numbers)
	return transfer{
		load: func(r *run) {
			if a.written, b.written = 0, 0; r.valid == allLanes {
				loadPairs(a.numbers, b.numbers, (*[width]*world.Thing)(r.things), a.at)
				return
			}
			first.load(r)
			second.load(r)
		},
		store: func(r *run) {
			if a.written&b.written&r.valid == allLanes {
				storePairs(a.numbers, b.numbers, (*[width]*world.Thing)(r.things), a.at)
			} else if a.written|b.written != 0 {
				first.store(r)
				second.store(r)
			}
		},
	}
}

// ofSwitch is for a boolean, whose column is a mask.
func ofSwitch(h *home) transfer {
	return transfer{
		load: func(r *run) {
			h.written, *h.test = 0, 0
			for i, t := range r.things {
				*h.test |= bit(*(*bool)(h.at.in(t))) << i
			}
		},
		store: func(r *run) {
			for i := range (h.written & r.valid).lanes {
				*(*bool)(h.at.in(r.things[i])) = *h.test>>i&1 != 0
			}
		},
	}
}

// load and store have a loop for each kind of place, so that neither has a branch inside.
func load[T any](into []T, things []*world.Thing, at place) {
	if into = into[:len(things)]; at.inThing {
		for i, t := range things {
			into[i] = *(*T)(place{at.offset, true}.in(t))
		}
		return
	}
	for i, t := range things {
		into[i] = *(*T)(place{at.offset, false}.in(t))
	}
}

func store[T any](from []T, things []*world.Thing, at place) {
	if from = from[:len(things)]; at.inThing {
		for i, t := range things {
			*(*T)(place{at.offset, true}.in(t)) = from[i]
		}
		return
	}
	for i, t := range things {
		*(*T)(place{at.offset, false}.in(t)) = from[i]
	}
}
