package scene

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Register makes the registry hold the project components of a scene and of what it includes,
// and no others. The Checker reports those that are broken.
func Register(s *record.Scene, registry *world.Registry) { flow.Install(registry, s) }

// codeChecker remembers code that it has compiled, since many Things hold the same.
type codeChecker struct {
	expressions map[expressionKey][]diag.Diagnostic
	flows       map[flowKey]cleanFlow
}

type expressionKey struct {
	owner  *world.Definition
	source string
}

type flowKey struct {
	hash       uint64
	components string
}

// cleanFlow is a flow in which nothing was wrong.
type cleanFlow struct {
	graph   value.Value
	hasRefs bool // they may find a Thing from one holder and not from another
}

// definitions compiles the project components into a registry of its own, so that no World notices.
func (f *findings) definitions() {
	builtins := slices.DeleteFunc(slices.Clone(f.registry.List()), (*world.Definition).IsProject)
	_, problems := flow.Install(world.NewRegistry(builtins...), f.scene)
	f.problems = append(f.problems, problems...)
	for def := range definitionsOf(f.scene) {
		f.walk().Definition(def)
	}
}

func (f *findings) expression(owner *world.Definition, source string, pos int) {
	key := expressionKey{owner, source}
	problems, seen := f.code.expressions[key]
	if !seen {
		scope := f.scope()
		scope.Definition = owner
		program, err := script.CompileExpression(source, scope.Script())
		if err != nil {
			problems = []diag.Diagnostic{diag.From(err, diag.Place{})}
		} else {
			problems = program.Warnings()
		}
		f.code.expressions[key] = problems
	}
	for _, d := range problems {
		d.ScriptLine, d.ScriptColumn = 0, 0
		f.add(pos, d)
	}
}

// template checks each {expression} in a text.
func (f *findings) template(owner *world.Definition, text value.Value) {
	for _, source, rest, found := field.CutTemplate(text.Str()); found; _, source, rest, found = field.CutTemplate(rest) {
		f.expression(owner, source, text.Pos())
	}
}

func (f *findings) flow(graph value.Value) {
	scope := f.scope()
	scope.OnScene = f.thing == f.scene.Root
	key := flowKey{hash: graph.Hash()}
	if ids, known := f.componentIDs(); known {
		key.components, scope.Has = " "+strings.Join(ids, " "), func(def *world.Definition) bool { return def.Always || slices.Contains(ids, def.ID) }
	}
	clean, seen := f.code.flows[key]
	before, refs, walk := len(f.problems), len(f.refs), f.walk()
	if seen && clean.graph.Equal(graph) && !scope.OnScene {
		if walk.Reads = func(string) bool { return false }; clean.hasRefs {
			walk.Flow(graph)
		}
		return
	}
	for _, d := range scope.Graph(graph).Problems {
		f.add(graph.Pos(), d)
	}
	if walk.Flow(graph); len(f.problems) == before && !scope.OnScene {
		f.code.flows[key] = cleanFlow{graph, len(f.refs) > refs}
	}
}

// componentIDs lists what the Thing has in play. That is not known of an override's record.
func (f *findings) componentIDs() (ids []string, known bool) {
	t := f.thing
	if t.Parent != nil && slices.ContainsFunc(t.Parent.Overrides, func(o record.Override) bool { return o.Set == t }) {
		return nil, false
	}
	t, err := f.scene.Expand(t)
	for _, c := range t.Components {
		for _, def := range f.registry.Needs(f.registry.Get(c.Type)) {
			ids = append(ids, def.ID)
		}
	}
	return ids, err == nil
}

func (f *findings) action(action value.Value) {
	for _, d := range f.scope().CheckAction(action) {
		f.add(action.Pos(), d)
	}
}
