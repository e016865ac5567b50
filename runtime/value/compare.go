package value

import (
	"math"
	"slices"
)

// Same reports, at once, whether v and o are one Value. Two that are not may still be Equal.
// Caches use it to see whether their source was replaced.
func (v Value) Same(o Value) bool {
	return v.kind == o.kind && v.p == o.p && math.Float64bits(v.n) == math.Float64bits(o.n)
}

// Equal reports whether v and o hold the same data, in the same order. Positions do not count.
func (v Value) Equal(o Value) bool {
	if v.Same(o) {
		return true
	}
	if v.kind != o.kind || v.n != o.n {
		return false
	}
	switch v.kind {
	case KindString:
		return v.Str() == o.Str()
	case KindList:
		return slices.EqualFunc(v.Items(), o.Items(), Value.Equal)
	case KindRecord:
		return slices.EqualFunc(v.Members(), o.Members(), func(a, b Member) bool {
			return a.Key == b.Key && a.Value.Equal(b.Value)
		})
	}
	return true
}

// Hash returns a digest that Equal Values share, in every process.
func (v Value) Hash() uint64 { return v.hash(14695981039346656037) }

func (v Value) hash(h uint64) uint64 {
	h = mix(h, uint64(v.kind))
	if v.n != 0 { // 0 and -0 are Equal
		h = mix(h, math.Float64bits(v.n))
	}
	h = mixText(h, v.Str())
	for _, item := range v.Items() {
		h = item.hash(h)
	}
	for _, m := range v.Members() {
		h = m.Value.hash(mixText(h, m.Key))
	}
	return h
}

func mix(h, word uint64) uint64 {
	h = (h ^ word) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

func mixText(h uint64, text string) uint64 {
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return h
}
