package lanes

import "diorama/runtime/world"

// The usual operators go over every lane, live or not: that costs less than asking which are live.
// Where the processor has vectors, each is replaced by a twin that gives the same bits.
var (
	add, subtract, multiply, divide = plainAdd, plainSubtract, plainMultiply, plainDivide
	less, lessOrEqual               = plainLess, plainLessOrEqual
	allWithin                       = plainAllWithin
	loadPairs, storePairs           = plainLoadPairs, plainStorePairs
)

func plainAdd(out, a, b *numbers) {
	for i := range out {
		out[i] = a[i] + b[i]
	}
}

func plainSubtract(out, a, b *numbers) {
	for i := range out {
		out[i] = a[i] - b[i]
	}
}

func plainMultiply(out, a, b *numbers) {
	for i := range out {
		out[i] = a[i] * b[i]
	}
}

func plainDivide(out, a, b *numbers) {
	for i := range out {
		out[i] = a[i] / b[i]
	}
}

func plainLess(a, b *numbers) (m mask) {
	for i := range a {
		m |= bit(a[i] < b[i]) << i
	}
	return m
}

func plainLessOrEqual(a, b *numbers) (m mask) {
	for i := range a {
		m |= bit(a[i] <= b[i]) << i
	}
	return m
}

func plainAllWithin(a *numbers, least, most float64) bool {
	for _, n := range a {
		if !(least <= n && n <= most) {
			return false
		}
	}
	return true
}

func plainLoadPairs(a, b *numbers, things *[width]*world.Thing, at place) {
	load(a[:], things[:], at)
	load(b[:], things[:], at.next())
}

func plainStorePairs(a, b *numbers, things *[width]*world.Thing, at place) {
	store(a[:], things[:], at)
	store(b[:], things[:], at.next())
}
