package vm

const (
	pooled    = 2048 // how many of each kind a Machine uses again; a run that needs more takes them from the heap
	keptItems = 4096 // the most room that a pooled array or object keeps
)

// pool hands out objects that nothing needs once the outermost body has ended.
type pool[T any] struct {
	all  []*T
	used int
}

func (p *pool[T]) take(m *Machine) *T {
	if m.littered = true; p.used < len(p.all) {
		p.used++
		return p.all[p.used-1]
	}
	fresh := new(T)
	if len(p.all) < pooled {
		p.all = append(p.all, fresh)
		p.used++
	} else {
		m.Spend(32) // not while the pool fills, since that depends on earlier ticks
	}
	return fresh
}
