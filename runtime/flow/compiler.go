package flow

import (
	"fmt"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// keptCompiled bounds each cache, since every edit of a flow leaves an entry behind.
const keptCompiled = 1 << 14

// compiler is the world.Compiler of one Registry, for as long as its components stay the same.
type compiler struct {
	registry    *world.Registry
	expressions map[expressionKey]*world.Body
	actions     cache[*world.Body]
	flows       cache[*world.Flow]
}

type expressionKey struct {
	source string
	owner  *world.Definition
}

// cache keeps what was compiled from Values, so that equal ones are compiled once.
type cache[T any] struct {
	byHash map[uint64][]cached[T]
	last   cached[T]
}

type cached[T any] struct {
	source value.Value
	made   T
}

func (c *cache[T]) get(source value.Value, compile func(value.Value) T) T {
	if source.IsSet() && c.last.source.Same(source) {
		return c.last.made
	}
	hash := source.Hash()
	i := slices.IndexFunc(c.byHash[hash], func(old cached[T]) bool { return old.source.Equal(source) })
	if i < 0 {
		if c.byHash == nil || len(c.byHash) >= keptCompiled {
			c.byHash = map[uint64][]cached[T]{}
		}
		i, c.byHash[hash] = len(c.byHash[hash]), append(c.byHash[hash], cached[T]{source, compile(source)})
	}
	c.last = cached[T]{source, c.byHash[hash][i].made}
	return c.last.made
}

func (c *compiler) Expression(source string, owner *world.Definition) *world.Body {
	key := expressionKey{source, owner}
	if body := c.expressions[key]; body != nil {
		return body
	}
	s := Scope{Registry: c.registry, Definition: owner}
	body := &world.Body{Authored: true}
	if owner != nil {
		body.Place.Component = owner.ID
	}
	body.Key = fmt.Sprintf("%s=%x", body.Place.Component, value.Str(source).Hash())
	if code, err := script.CompileExpression(source, s.Script()); err != nil {
		body.Run = func(call *world.Call) { call.Throw(err) }
	} else {
		body.Run = func(call *world.Call) { call.Result = code.Value(call) }
	}
	if c.expressions == nil || len(c.expressions) >= keptCompiled {
		c.expressions = map[expressionKey]*world.Body{}
	}
	c.expressions[key] = body
	return body
}

func (c *compiler) Action(action value.Value) *world.Body {
	return c.actions.get(action, func(action value.Value) *world.Body {
		b := Scope{Registry: c.registry}.newBuilder()
		f := b.Action(action)
		o, _ := b.compile("", &f, neverWired)
		o.operand = operand{onTarget: true}
		body := &world.Body{Authored: true, Key: fmt.Sprintf("action:%x", action.Hash()), Place: diag.Place{Member: "keyframe"}}
		body.Run, body.Resume = b.body([]link{{to: o}})
		return body
	})
}

// Action describes a keyframe's action, which is a run step with no target of its own. Only its
// component, action and params are read, and the Inputs' paths lead to those.
func (s Scope) Action(action value.Value) Form {
	step := value.Record(value.M("op", value.Str("run"))).WithPos(action.Pos())
	for _, key := range []string{"component", "action", "params"} {
		step = step.With(key, action.Fold(key))
	}
	f := s.Step(step)
	f.Inputs = slices.DeleteFunc(f.Inputs, func(in Input) bool { return in.Spec == targetSpec || in.Spec == asSpec })
	return f
}

// CheckAction returns the problems of a keyframe's action, apart from its targets.
func (s Scope) CheckAction(action value.Value) []diag.Diagnostic {
	f := s.Action(action)
	_, problems := s.newBuilder().compile("", &f, neverWired)
	for i := range problems {
		problems[i].Member = ""
	}
	return problems
}

func (c *compiler) Flow(graph value.Value) *world.Flow {
	return c.flows.get(graph, func(graph value.Value) *world.Flow {
		s := Scope{Registry: c.registry}
		g := s.Read(graph)
		b, ops := g.compile()
		digest := meaning(graph).Hash()
		b.digest = digest
		var listeners []world.Listener
		for i, n := range g.Nodes {
			if n.verb != verbEntry || n.topic == "" {
				continue
			}
			body := &world.Body{Authored: true, Place: s.place(), Key: fmt.Sprintf("flow.%d:%x", ops[i].index, digest)}
			body.Place.Node = n.ID
			b.fill(body, []link{{to: ops[i]}})
			listeners = append(listeners, world.Listener{Event: n.topic, From: ops[i].operand.selector, Body: body})
		}
		return world.NewFlow(listeners)
	})
}

// meaning returns a flow without its Comment nodes and positions, so that tidying it drops no waits.
func meaning(flow value.Value) value.Value {
	var nodes []value.Value
	for _, node := range flow.Fold("nodes").Items() {
		if k := findKind(asNode, node.Fold("kind").Str()); k == nil || k.verb != verbComment {
			nodes = append(nodes, without(node, "x", "y"))
		}
	}
	return value.List(value.List(nodes...), flow.Fold("wires").Or(value.List()))
}
