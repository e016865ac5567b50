package flow

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Install replaces a Registry's project components with those of a scene and its includes.
// It returns the Compiler for that scene, and the components' problems.
//
// A component whose declaration has an error is left out. One whose body has an error stays, and
// the body reports it again when it runs. A problem in an included file has that file's path.
func Install(registry *world.Registry, scene *record.Scene) (world.Compiler, []diag.Diagnostic) {
	var problems []diag.Diagnostic
	registry.DropProject()
	declared := map[string]bool{}
	for _, file := range append(slices.Clip(scene.Included), record.Included{Scene: scene}) {
		for _, definition := range file.Scene.Definitions {
			declared[strings.ToLower(definition.Fold("id").Str())] = true
			problems = append(problems, register(registry, definition, file.Path)...)
		}
	}
	s := Scope{Registry: registry}.WithVariables(scene.AllVariables())
	for _, def := range registry.List() {
		if s.Definition = def; def.IsProject() {
			problems = append(problems, fill(s, declared)...)
		}
	}
	return &compiler{registry: registry}, problems
}

func register(registry *world.Registry, definition value.Value, origin string) []diag.Diagnostic {
	def, problems := declare(definition, origin)
	if def == nil {
		return problems
	}
	if err := registry.Register(def); err != nil {
		problems = append(problems, diag.From(err, diag.Place{File: origin, Component: def.ID, Offset: definition.Fold("id").Pos()}))
	}
	return problems
}

// fill compiles the bodies of a Scope's component. Declared has the project's ids in lower case, the broken ones too.
func fill(s Scope, declared map[string]bool) []diag.Diagnostic {
	def := s.Definition
	var problems []diag.Diagnostic
	for _, id := range def.Requires {
		if _, err := s.Registry.Lookup(id); err != nil {
			if s.Member = "requires"; declared[strings.ToLower(id)] {
				err = fmt.Errorf("it requires %q, whose definition has an error", id)
			}
			problems = append(problems, s.placed(err, "", def.Record.Fold("requires").Pos()))
		}
	}
	for _, spec := range def.Fields {
		if s.Member = "fields." + spec.Name; spec.Computed.IsSet() {
			b := s.newBuilder()
			b.operand(&Input{Spec: spec, Value: spec.Computed})
			problems = append(problems, b.problems...)
		}
	}
	bodies := maps.Collect(def.Bodies)
	for _, m := range membersOf(def.Record) {
		s.Member = m.name
		if m.path[0] == "migrate" {
			problems = append(problems, s.addMigration(m)...)
			continue
		}
		compiled := s.compileBody(m.record)
		*bodies[m.name] = compiled.body
		problems = append(problems, compiled.problems...)
	}
	for _, m := range def.Record.Fold("graphs").Members() {
		if s.Member = "graphs." + m.Key; s.user() == s.Member {
			problems = append(problems, s.Graph(m.Value).Problems...)
		}
	}
	return distinct(problems)
}

// distinct drops repeats, which come of several members running one graph.
func distinct(problems []diag.Diagnostic) []diag.Diagnostic {
	seen := map[diag.Diagnostic]bool{}
	return slices.DeleteFunc(problems, func(d diag.Diagnostic) bool {
		repeat := seen[d]
		seen[d] = true
		return repeat
	})
}

// compiled is a body and what was found while compiling it.
type compiled struct {
	body           world.Body
	problems, slow []diag.Diagnostic
}

// Check compiles a body of the Scope's member, to return its problems and, for each piece of
// its code that is off the fast path, the line that keeps it off.
func (s Scope) Check(body value.Value) (problems, slow []diag.Diagnostic) {
	if s.isMigration() {
		_, problems = s.migration(body)
		return problems, nil
	}
	c := s.compileBody(body)
	return c.problems, c.slow
}

func (s Scope) compileBody(body value.Value) compiled {
	kind, source := Body(body)
	c := compiled{body: world.Body{Authored: true, Place: s.place()}}
	c.body.Place.Offset = source.Or(body).Pos()
	switch kind {
	case "script":
		c.script(s, source)
	case "steps":
		l := s.compileSteps(source)
		l.fill(&c.body, l.entry)
		c.problems, c.slow = l.all, l.slow
	case "graph":
		source = c.graph(s, source)
	default:
		c.refuse(s, body.Fold("kind"), fmt.Errorf(`the kind of a body is "script", "steps" or "graph", not %q`, kind))
	}
	c.body.Key = fmt.Sprintf("%s.%s:%x", c.body.Place.Component, s.Member, source.Hash())
	known := bodyKeys
	if group, event, _ := strings.Cut(s.Member, "."); group == "actions" || group == "conditions" {
		known = append(slices.Clip(known), "params")
	} else if d, slip := s.unknownEvent(event); group == "handlers" && slip {
		c.problems = append(c.problems, s.placed(d, "", body.Pos()))
	}
	for _, d := range strayKeys("a body", body, known) {
		c.problems = append(c.problems, s.placed(d, "", 0))
	}
	return c
}

// refuse makes the body one that only reports an error.
func (c *compiled) refuse(s Scope, at value.Value, err error) {
	d := s.placed(err, "", at.Pos())
	c.problems, c.body.Run = append(c.problems, d), func(call *world.Call) { call.Throw(d) }
}

func (c *compiled) script(s Scope, source value.Value) {
	b := s.newBuilder()
	b.isTick = s.Member == "onTick"
	code := b.script(source)
	c.problems, c.slow = b.problems, b.slow
	switch {
	case code == nil:
		c.body.Run = func(call *world.Call) { call.Throw(b.problems[0]) }
	case s.isCondition():
		c.body.Run = func(call *world.Call) { call.Result = value.Bool(code.Test(call)) }
	case strings.HasPrefix(s.Member, "actions."):
		c.body.Run = func(call *world.Call) { call.Result = code.Value(call) }
	default:
		c.body.Run, c.body.Together = code.Run, code.Together
	}
}

// graph compiles one of the component's graphs as the body, and returns what it means.
func (c *compiled) graph(s Scope, name value.Value) value.Value {
	var graphs value.Value
	if s.Definition != nil {
		graphs = s.Definition.Record.Fold("graphs")
	}
	flow := graphs.Fold(name.Str())
	if !flow.IsSet() {
		c.refuse(s, name, diag.Unknown(s.place().Component, "graph", name.Str(), graphs.Keys()))
		return name
	}
	s.runBy, s.Member = s.Member, "graphs."+name.Str()
	g := s.Read(flow)
	b, ops := g.compile()
	var entry []link
	for i, n := range g.Nodes {
		if n.Kind == "start" {
			entry = append(entry, link{to: ops[i]})
		}
	}
	c.problems, c.slow, c.body.Place.Member = g.Problems, b.slow, s.Member
	if b.fill(&c.body, entry); entry == nil {
		c.refuse(s, flow, errors.New("the graph has no start node, so it cannot be a body"))
	}
	return meaning(flow)
}
