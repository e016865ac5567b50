package value

import (
	"math"
	"sync/atomic"
	"unsafe"
)

// Push returns the list with one more item at its end, which must be set. Pushing to the result
// again mostly copies nothing: the two lists share their memory, and each sees only its own length.
func (v Value) Push(item Value) Value {
	items := v.Items()
	if v.kind == KindList && v.room > 0 {
		// Only the first list to grow into a place may have it, even across goroutines.
		// The place's first word holds its kind, so it is zero until then.
		next := &unsafe.Slice((*Value)(v.p), len(items)+1)[len(items)]
		if atomic.CompareAndSwapUint32((*uint32)(unsafe.Pointer(next)), 0, *(*uint32)(unsafe.Pointer(&item))) {
			next.pos, next.n, next.p = item.pos, item.n, item.p
			v.n, v.room = v.n+1, v.room-1
			return v
		}
	}
	room := min(len(items)+8, math.MaxUint16)
	grown := List(append(append(make([]Value, 0, len(items)+1+room), items...), item)...)
	grown.room, grown.pos = uint16(room), v.pos
	return grown
}

// Rest returns the list without its first item. It copies nothing.
func (v Value) Rest() Value {
	if len(v.Items()) <= 1 {
		return List().WithPos(v.Pos())
	}
	v.n, v.p = v.n-1, unsafe.Pointer(&v.Items()[1])
	return v
}
