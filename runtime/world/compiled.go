package world

import "slices"

// Compiled is a scene made ready for one World, which can enter it any number of times.
type Compiled struct{ program *program }

// Compile makes a scene that is within the limits ready. The Registry must hold its components.
func (w *World) Compile(source Source) *Compiled { return &Compiled{newProgram(source, w.registry)} }

// use makes a compiled scene the World's, with the components that it was compiled with.
func (w *World) use(c *Compiled) {
	w.program = c.program
	w.registry.reset(c.program.definitions)
}

// Enter is Load for a scene that is compiled already.
func (w *World) Enter(c *Compiled) {
	w.use(c)
	w.Uncover()
	w.state = state{lasting: w.lasting, ledgers: w.lastingLedgers(), seed: w.seed, generator: w.generator, lastID: w.lastID, input: w.input, vars: slices.Clone(w.firstVars)}
	plan := w.plan("")
	w.clearThings(len(plan.all))
	w.root = w.instantiate(plan.all[0], nil, false)
}

// Adopt is Restore for a Snapshot of another World, which may be at work in another goroutine.
// This World must have compiled the very scene that the other was playing.
func (w *World) Adopt(s *Snapshot, c *Compiled) {
	w.use(c)
	w.restore(s, c.program)
	for _, x := range w.waits {
		x.rebind(x.body.Key)
	}
}
