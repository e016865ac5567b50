package world

import (
	"slices"
	"unsafe"
)

// MostTogether is the most Things that a Body's Together is given at once.
const MostTogether = 64

// leastTogether is how many it takes for that to be quicker than running them in turn.
const leastTogether = 12

// soleTick is the one tick of a Thing that has a Together, if all else on the Thing that ticks may be resting.
// It repeats what the Instance holds, which a crowd's tick then never has to fetch from memory.
type soleTick struct {
	body   *Body // nil if there is no such tick
	fields block // a Thing that hearsTick has no such tick, and keeps its tickFlow here
}

// tickFlow returns the flow of a Thing that hearsTick, or nil, without fetching its plan from memory.
func (t *Thing) tickFlow() *Flow { return (*Flow)(t.sole.fields) }

// findSoleTick must follow any change to the Thing's instances, or to whether one is enabled.
func (t *Thing) findSoleTick() {
	if t.sole = (soleTick{}); t.hearsTick {
		t.sole.fields = block(t.plan.flow)
		return
	}
	for _, i := range t.instances {
		switch tick := i.def.OnTick; {
		case tick == nil || i.def.Resting != nil || !i.enabled:
		case tick.Together == nil || t.sole.body != nil:
			t.sole = soleTick{}
			return
		default:
			t.sole = soleTick{tick, i.fields}
		}
	}
}

// TickStorage is the Storage of the instance for which the Thing is given to a Together.
func (t *Thing) TickStorage() unsafe.Pointer { return unsafe.Pointer(t.sole.fields) }

// TickStorageOffset is where in a Thing assembly finds its TickStorage.
const TickStorageOffset = unsafe.Offsetof(Thing{}.sole) + unsafe.Offsetof(soleTick{}.fields)

func isStirring(t *Thing) bool {
	return slices.ContainsFunc(t.instances, func(i *Instance) bool { return i.def.Resting != nil && i.enabled && !i.def.Resting(i) })
}

// tickTogether ticks the first of some Things at once, as far as they tick only by the same Body and that keeps
// each to itself. It returns how many have ticked.
func tickTogether(things []*Thing) int {
	body := things[0].sole.body
	things = things[:min(len(things), MostTogether)]
	counts := 0 // the bits of each Thing's count of components
	for n, t := range things {
		if t.sole.body != body || !t.alive {
			things = things[:n]
			break
		}
		counts |= len(t.instances)
	}
	if counts > 1 {
		if n := slices.IndexFunc(things, isStirring); n >= 0 {
			things = things[:n]
		}
	}
	if len(things) < leastTogether {
		return 0
	}
	return body.Together(things)
}
