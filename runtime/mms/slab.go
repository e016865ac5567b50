package mms

// slab hands out small slices from blocks, which grow with the file.
type slab[T any] struct {
	free  []T
	block int
}

// take returns an empty slice that has space for size items.
func (s *slab[T]) take(size int) []T {
	const largest = 1024
	if size > len(s.free) {
		if s.block = min(2*s.block+8, largest); size > s.block/4 {
			return make([]T, 0, size)
		}
		s.free = make([]T, s.block)
	}
	taken := s.free[:0:size]
	s.free = s.free[size:]
	return taken
}
