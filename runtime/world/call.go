package world

import (
	"fmt"
	"math"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
)

// maxNesting is how deep actions, events and hooks may call each other.
const maxNesting = 64

// Body is code that runs on a Thing: a hook, an action, a handler, or an entry to a flow.
type Body struct {
	// Run does the work. It gives a result through Call.Result, and gives up through Call.Throw.
	Run func(*Call)
	// Together, which only a tick may have, is Run for some Things in turn. It goes as far as each changes only its own
	// Thing's pose and its own fields, and returns how many that is. Its work is bounded, and spends no fuel.
	Together func(things []*Thing) int
	// Resume goes on after Call.Wait, with the frame that was given there.
	Resume func(c *Call, frame value.Value)
	// Layout describes the body's frames for a saved game. Refit takes a frame that was saved with the
	// Layout of an earlier edition of the body, and returns this one's, or absent. Both may be nil.
	Layout func() value.Value
	Refit  func(frame, layout value.Value) value.Value
	// Key names the body in play state, the same in every process. For an author's code it
	// includes a digest of the source, so that an edit revives a stopped body and drops its waits.
	Key string
	// Place is where the body was written.
	Place diag.Place
	// Authored marks an author's code. It runs only in play, and can be stopped as a runaway.
	Authored bool
}

// Call is a running Body and all that it sees. It is valid only until the body returns.
type Call struct {
	World *World
	Thing *Thing
	Self  *Instance // nil in a flow, and for thing, game and input
	Body  *Body

	Action *Action       // the action or condition that is running, or nil
	Params []value.Value // coerced, in the order of Action.Params; a ref is a handle or null
	Event  value.Value   // the payload
	Source *Thing        // who emitted the event or called the action, or nil
	Target *Thing        // the other party, or nil

	// Result is what the body gives back. A condition leaves a boolean.
	Result value.Value
	// Node and Line say how far the body has come, for messages and for Outside.Observe.
	Node string
	Line int
	// Locals is room for the body's own use. It is left as the last body at this depth left it.
	Locals []value.Value
	// Refusal is set only while Outside.Observe is told of one.
	Refusal *Refusal

	level int
	// following is set during Follow, and gone once its expression has read from null.
	following, gone bool
}

// Moment is a point in a body's run that Outside.Observe is told of.
type Moment uint8

// The moments.
const (
	Entering Moment = iota
	Probing
	Leaving
	Refusing
)

// Refusal is a change that was asked for and not made.
type Refusal struct {
	Thing     value.ThingID
	Component string
	Field     string // "" if it could have been any of the component's
	Tried     string // such as "Damage 4"
	Why       string // such as "it was invulnerable"
}

// fault is the panic with which a body gives up.
type fault struct{ err error }

// Running returns the innermost Call, or nil if no body is running.
func (w *World) Running() *Call {
	if w.depth == 0 {
		return nil
	}
	return &w.frames[w.depth-1]
}

// Caller returns the Call that led to this one, or nil.
func (c *Call) Caller() *Call {
	if c.level == 0 {
		return nil
	}
	return &c.World.frames[c.level-1]
}

// blamed returns the innermost Call of an author's code, or else c.
func (c *Call) blamed() *Call {
	for at := c; at != nil; at = at.Caller() {
		if at.Body.Authored {
			return at
		}
	}
	return c
}

// Place returns where the body is now.
func (c *Call) Place() diag.Place {
	p := c.Body.Place
	p.Thing, p.Record, p.ScriptLine = c.Thing.Title(), uint64(c.Thing.Record()), c.Line
	if c.Node != "" {
		p.Node = c.Node
	}
	if c.Thing.spawned {
		p.Blueprint = c.Thing.plan.blueprint
	}
	return p
}

// Report logs an error, or a Diagnostic of any severity, at the body's place. The body goes on.
// A Diagnostic's own line, column and node are kept. A built-in's action that an author's code
// called is reported at that code.
func (c *Call) Report(err error) {
	d, at, caller := diag.From(err, diag.Place{}), c, c.Caller()
	if caller != nil && caller.following && d.Missing.Kind == diag.NoValue {
		caller.gone = true
		return
	}
	if !c.Body.Authored && c.Action != nil && caller != nil && caller.Body.Authored {
		at = caller
	}
	given := d.Place
	d.Place = at.Place()
	if given.ScriptLine > 0 {
		d.ScriptLine, d.ScriptColumn = given.ScriptLine, given.ScriptColumn
	}
	if given.Node != "" {
		d.Node = given.Node
	}
	if given.Offset > 0 {
		d.Offset = given.Offset
	}
	c.World.Report(d)
}

// Throw reports an error as Report does and abandons the body. Whatever called the body goes on.
// It panics, and the World recovers.
func (c *Call) Throw(err error) { panic(fault{err}) }

// Thrown returns the error in a recovered panic, and whether the panic was a body giving up.
// The error is nil if it was logged already. Code that recovers such a panic must let it go on.
func Thrown(recovered any) (error, bool) {
	f, ok := recovered.(fault)
	return f.err, ok
}

// Probe tells Outside.Observe that the body may have just changed something, at Node and Line.
func (c *Call) Probe() {
	if c.World.Observe != nil {
		c.World.Observe(c, Probing)
	}
}

// Refuse tells Outside.Observe why the running body leaves a field of a component as it is.
func (c *Call) Refuse(on *Instance, field, why string) {
	if c.World.Observe == nil {
		return
	}
	tried := "A change"
	if c.Action != nil {
		tried = attempt(c.Action, c.Params)
	}
	c.refuse(Refusal{on.thing.id, on.def.ID, field, tried, why})
}

func (c *Call) refuse(r Refusal) {
	c.Refusal = &r
	c.World.Observe(c, Refusing)
	c.Refusal = nil
}

// attempt names an action with its first argument.
func attempt(action *Action, args []value.Value) string {
	if len(args) == 0 || args[0].Kind() != value.KindNumber {
		return action.Label
	}
	return action.Label + " " + value.FormatNumber(math.Round(args[0].Num()*1000)/1000)
}

// Param returns a parameter of the running action by its exact name.
func (c *Call) Param(name string) value.Value {
	for i, spec := range c.Action.Params {
		if spec.Name == name {
			return c.Params[i]
		}
	}
	panic(c.Action.Name + " has no parameter " + name)
}

// Num returns a number parameter.
func (c *Call) Num(name string) float64 { return c.Param(name).Num() }

// Str returns a text parameter.
func (c *Call) Str(name string) string { return c.Param(name).Str() }

// Ref returns the living Thing of a ref parameter, or nil.
func (c *Call) Ref(name string) *Thing { return c.Thing.Resolve(c.Param(name)) }

// Invoke runs an action or condition on a Thing, and returns its result. Args go in the order of
// its Params, and one that is absent or left off takes its default. An argument that cannot be
// coerced is an error, and nothing runs. So too nothing runs, and a condition is false, if the
// Thing is nil, or lacks the component, or has it switched off.
func (c *Call) Invoke(on *Thing, action *Action, args ...value.Value) (value.Value, error) {
	return c.World.invoke(c.Thing, on, action, args)
}

func (w *World) invoke(caller, on *Thing, action *Action, args []value.Value) (value.Value, error) {
	var nothing value.Value
	if action.isCondition {
		nothing = value.Bool(false)
	}
	if on == nil {
		return nothing, nil
	}
	var self *Instance
	if !action.owner.Always {
		if self = on.Instance(action.owner); self == nil || !self.enabled {
			if w.Observe != nil && self != nil && !action.isCondition && w.depth > 0 {
				w.Running().refuse(Refusal{on.id, self.def.ID, "", attempt(action, args), self.def.Label + " was switched off"})
			}
			return nothing, nil
		}
	}
	c := w.prepare(on, self, action.Body)
	if c == nil {
		return nothing, nil
	}
	c.Action, c.Source = action, caller
	for i, spec := range action.Params {
		arg := &spec.Default
		if i < len(args) && args[i].IsSet() {
			arg = &args[i]
		}
		if n := arg.Num(); arg.Kind() == value.KindNumber && spec.Type == field.TypeNumber && n > spec.Min && n < spec.Max {
			c.Params = append(c.Params, value.Num(n))
			continue
		}
		coerced, err := *arg, error(nil)
		if arg != &spec.Default {
			if coerced, err = spec.Coerce(coerced); err != nil {
				return nothing, err
			}
		}
		if coerced.Kind() == value.KindString && spec.Type == field.TypeRef {
			coerced = caller.Resolve(coerced).Handle()
		}
		c.Params = append(c.Params, coerced)
	}
	return w.run(c, nil).Or(nothing), nil
}

// Call runs another Body on the same Thing and component, with a target, and returns its result.
func (c *Call) Call(body *Body, target *Thing) value.Value {
	inner := c.World.prepare(c.Thing, c.Self, body)
	if inner == nil {
		return value.Value{}
	}
	inner.Source, inner.Target = c.Thing, target
	return c.World.run(inner, nil)
}

// Evaluate runs a JavaScript expression for a component of any Thing. It gives absent
// outside play, and after an error, which it logs.
func (c *Call) Evaluate(self *Instance, source string) value.Value {
	compiler := c.World.source.Compiler
	if compiler == nil {
		return value.Value{}
	}
	thing, own := c.Thing, c.Self
	defer func() { c.Thing, c.Self = thing, own }()
	c.Thing, c.Self = self.thing, self
	return c.Call(compiler.Expression(source, self.def), nil)
}

// Follow is Evaluate for a value that a component keeps showing. Gone says that the way to it ends at null, as it does once its
// Thing is destroyed. That is logged only as the component starts, when it is more likely a wrong name.
func (c *Call) Follow(self *Instance, source string) (v value.Value, gone bool) {
	c.following, c.gone = c.Body != self.def.OnPlayStart, false
	defer func() { c.following = false }()
	v = c.Evaluate(self, source)
	return v, c.gone
}

// Execute runs a Body on a Thing from outside play's own course, as the console does. An author's
// Body runs even if the World is not playing, and even if it was stopped before.
func (w *World) Execute(t *Thing, body *Body) value.Value {
	if w.depth >= maxNesting {
		return value.Value{}
	}
	defer w.enter()()
	w.revive(body.Key)
	defer w.revive(body.Key)
	return w.run(w.frame(t, nil, body), nil)
}

// hook runs a component's hook. Hooks other than onTick run for a disabled component too.
func (w *World) hook(i *Instance, body *Body) {
	if c := w.prepare(i.thing, i, body); c != nil {
		w.run(c, nil)
	}
}

// prepare returns the next frame, ready for run, or nil if the body is not to run.
func (w *World) prepare(t *Thing, self *Instance, body *Body) *Call {
	if body == nil || body.Run == nil || body.Authored && !w.playing || w.isStopped(body) {
		return nil
	}
	if w.depth >= maxNesting {
		w.stop(w.Running().blamed(), fmt.Errorf("events, actions or hooks feed each other more than %d deep", maxNesting))
		return nil
	}
	return w.frame(t, self, body)
}

func (w *World) frame(t *Thing, self *Instance, body *Body) *Call {
	c := &w.frames[w.depth]
	c.Thing, c.Self, c.Body = t, self, body
	c.Action, c.Params, c.Event, c.Source, c.Target = nil, c.Params[:0], value.Value{}, nil, nil
	c.Result, c.Node, c.Line = value.Value{}, "", 0
	return c
}

// run runs a prepared frame, or resumes a wait in it. A body that gives up has no result.
func (w *World) run(c *Call, resumed *wait) value.Value {
	w.depth = c.level + 1
	finished := false
	defer func() {
		if !finished {
			c.abandoned(recover())
		}
		if w.Observe != nil {
			w.Observe(c, Leaving)
		}
		w.depth = c.level
	}()
	if w.Observe != nil {
		w.Observe(c, Entering)
	}
	c.Spend(1)
	if resumed != nil {
		c.Body.Resume(c, resumed.frame)
	} else {
		c.Body.Run(c)
	}
	finished = true
	return c.Result
}

// abandoned logs why a body ended in a panic.
func (c *Call) abandoned(recovered any) {
	c.World.depth, c.World.viewing = c.level+1, false
	if err, thrown := Thrown(recovered); !thrown {
		c.Report(fmt.Errorf("internal error: %v", recovered))
	} else if err != nil {
		c.Report(err)
	}
}

// params returns a copy of the parameters that outlives the Call.
func (c *Call) params() value.Value { return value.List(slices.Clone(c.Params)...) }
