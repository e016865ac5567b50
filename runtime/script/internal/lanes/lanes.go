// Package lanes runs one script's tick for many Things at once, an operation at a time, on columns of their values.
//
// Each Thing has a lane. The script may change only that Thing's pose and its component's own fields, and it does so
// in the columns, which are written back at the end. A lane that comes to anything else (an event, a variable to set,
// a value that does not fit its field) drops out, and so do all after it. Nothing of theirs has been written, so the
// World runs them in the ordinary way. Dropping out is therefore always safe, and only ever costs time.
package lanes

import (
	"math/bits"

	"github.com/dop251/goja/ast"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/world"
)

const (
	width = world.MostTogether
	// mostParts is how many statements and expressions a script may have, which keeps its columns in the processor's cache.
	mostParts = 1000
	// mostPasses is how many turns all the loops of one run may take. A longer run goes the ordinary way, which counts its work.
	mostPasses = 256
)

// mask has a bit for each lane.
type mask uint64

const allLanes = ^mask(0)

// lanes yields the number of each bit that is set.
func (m mask) lanes(yield func(int) bool) {
	for ; m != 0 && yield(bits.TrailingZeros64(uint64(m))%width); m &= m - 1 {
	}
}

func firstLanes(n int) mask { return 1<<n - 1 }

// run is a script under way.
type run struct {
	things []*world.Thing // of the lanes that have not dropped out
	valid  mask           // the same lanes
	live   mask           // those of them that the present statement is for
	passes int
}

func (r *run) world() *world.World { return r.things[0].World() }

// drop takes out the first of some lanes that is live, and all after it.
func (r *run) drop(lanes mask) {
	if lanes &= r.live; lanes != 0 {
		r.things = r.things[:bits.TrailingZeros64(uint64(lanes))]
		r.valid = firstLanes(len(r.things))
		r.live &= r.valid
	}
}

// step is one operation.
type step func(*run)

// block runs some steps for some lanes, and returns those that came to its end.
func (r *run) block(steps []step, lanes mask) mask {
	r.live = lanes & r.valid
	for _, s := range steps {
		if r.live == 0 {
			break
		}
		s(r)
	}
	return r.live
}

// unsupported is the panic by which the compiler gives a statement up.
type unsupported struct{}

func require(holds bool) {
	if !holds {
		panic(unsupported{})
	}
}

type compiler struct {
	def     *world.Definition
	steps   []step // of the block that is being compiled
	count   int    // of all the statements and expressions that have been compiled
	returns bool   // some lanes may end early
	scope   *scope
	exits   []*exit // the loops and switches round the statement
	depth   int     // of statements, expressions and calls

	homes map[string]*home
}

// Compile returns a component's tick as a world.Body's Together, or nil if every Thing would drop out.
func Compile(tree *syntax.Tree, def *world.Definition) func([]*world.Thing) int {
	c := &compiler{def: def, homes: map[string]*home{}}
	if len(tree.Function.DeclarationList) > 0 || def.OnWrite != nil { // a var can be used before it is set
		return nil
	}
	var whole bool
	body := c.block(func() { whole = c.statements(tree.Statements()) })
	if !whole && !c.returns || c.count >= mostParts {
		return nil
	}
	r, transfers := new(run), c.transfers()
	return func(things []*world.Thing) int {
		*r = run{things: things, valid: firstLanes(len(things))}
		for _, t := range transfers {
			t.load(r)
		}
		r.block(body, r.valid)
		for _, t := range transfers {
			t.store(r)
		}
		return len(r.things)
	}
}

func (c *compiler) emit(s step) { c.steps = append(c.steps, s) }

// block returns the steps that a function compiles, in a scope of their own.
func (c *compiler) block(compile func()) (steps []step) {
	outer, scope := c.steps, c.scope
	defer func() { steps, c.steps, c.scope = c.steps, outer, scope }()
	c.steps, c.scope = nil, c.scope.inner()
	compile()
	return nil
}

// descend counts nesting. Call what it returns on the way out.
func (c *compiler) descend() func() {
	const mostDepth = 100
	require(c.depth < mostDepth && c.count < mostParts)
	c.depth, c.count = c.depth+1, c.count+1
	return func() { c.depth-- }
}

// name is something that the script declares.
type name struct {
	operand           // it has none until its declaration has run
	constant bool     // it cannot be assigned
	function ast.Node // that it stands for, in place of an operand
	within   *scope   // of that function
}

type scope struct {
	outer *scope
	names map[string]*name
}

func (s *scope) inner() *scope { return &scope{s, map[string]*name{}} }

func (s *scope) find(text string) *name {
	for ; s != nil; s = s.outer {
		if n := s.names[text]; n != nil {
			return n
		}
	}
	return nil
}

// free returns e's name if it is an identifier that the script has not declared, else "".
func (c *compiler) free(e ast.Expression) string {
	if text := syntax.Name(e); c.scope.find(text) == nil {
		return text
	}
	return ""
}
