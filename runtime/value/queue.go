package value

import (
	"sync/atomic"
	"unsafe"
)

// roomy is beyond any position in a file.
const roomy = 1 << 31

// Push returns the list with one more item at its end, which must be set. Pushing to the result
// again mostly copies nothing: the two lists share their memory, and each sees only its own length.
func (v Value) Push(item Value) Value {
	if v.pos > roomy {
		// Only the first list to grow into a place may have it, even across goroutines.
		// The place's first word holds its kind, so it is zero until then.
		next := v.at(v.Len())
		if atomic.CompareAndSwapUint32((*uint32)(unsafe.Pointer(next)), 0, *(*uint32)(unsafe.Pointer(&item))) {
			next.pos, next.n, next.p = item.pos, item.n, item.p
			v.n, v.pos = v.n+1, v.pos-1
			return v
		}
	}
	items := v.Items()
	room := len(items) + 8
	grown := List(append(append(make([]Value, 0, len(items)+1+room), items...), item)...)
	grown.pos = roomy + uint32(room)
	return grown
}

// Rest returns the list without its first item. It copies nothing.
func (v Value) Rest() Value {
	if len(v.Items()) <= 1 {
		return List()
	}
	v.n, v.p = v.n-1, unsafe.Pointer(v.at(1))
	return v
}
