package value

import "unsafe"

// bareNumber is laid out as a Value is, but has no pointer for the garbage collector to look at.
type bareNumber struct {
	kind Kind
	_    uint32
	n    float64
	_    uintptr
}

// Numbers returns a list of count numbers. It is cheaper to make and to keep than the same List.
func Numbers(count int, at func(i int) float64) Value {
	items := make([]bareNumber, count)
	for i := range items {
		items[i].kind, items[i].n = KindNumber, at(i)
	}
	return Value{kind: KindList, n: float64(count), p: unsafe.Pointer(unsafe.SliceData(items))}
}
