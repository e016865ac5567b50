// Package flow compiles what designers make without writing programs: Steps, graphs, keyframe
// actions, and the project components that hold them.
//
// All three are views of one table of operations. A Form describes one use of an operation, and
// the compiler, the checks, the editors and the walker all read Forms, so none has a table of its own.
package flow

import (
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Scope is where a body or a flow stands, and so what its names mean. Only Registry is needed.
type Scope struct {
	Registry *world.Registry
	// Definition is the component that holds the body, and Member the body's name as in
	// diag.Place. Both are empty in the flow of a Thing, a blueprint or the scene.
	Definition *world.Definition
	Member     string
	// Variables is the scene's record of variables. If it is absent, their names are not checked.
	Variables value.Value
	// Tables describes the project's, each as a list of records.
	Tables field.Specs
	// Has reports whether a flow's Thing has a component. If it is nil, that is not checked.
	Has func(*world.Definition) bool
	// OnScene marks the scene's own flow, which hears the events of every Thing.
	OnScene bool

	variables *script.Scope // their names, if WithVariables has listed them
	locals    []string
	types     map[string]*field.Spec // of those locals whose types are known
	isTick    bool                   // the code is a script, and all of the tick
	runBy     string                 // the member that runs a named graph, if that is known
}

// WithVariables returns the Scope with a scene's Variables, whose names it lists once for all the code that is compiled in it.
func (s Scope) WithVariables(variables value.Value) Scope {
	s.Variables, s.variables = variables.Or(value.Record()), &script.Scope{Variables: []string{}, IsVariable: map[string]bool{}}
	for _, m := range variables.Members() {
		s.variables.Variables, s.variables.IsVariable[m.Key] = append(s.variables.Variables, m.Key), true
	}
	return s
}

// Script returns what the scripts and expressions in this Scope see.
func (s Scope) Script() script.Scope {
	scope := script.Scope{Registry: s.Registry, Definition: s.Definition, Params: s.params(), Payload: s.payload(), Locals: s.locals,
		Values: s.Variables, Tables: s.Tables, Types: s.types, IsTick: s.isTick}
	if s.variables == nil && s.Variables.IsSet() {
		s = s.WithVariables(s.Variables)
	}
	if s.variables != nil {
		scope.Variables, scope.IsVariable = s.variables.Variables, s.variables.IsVariable
	}
	return scope
}

// user returns the member whose parameters and payload a body sees: for a named graph, the first that runs it.
func (s Scope) user() string {
	if s.runBy != "" {
		return s.runBy
	}
	if name, ok := strings.CutPrefix(s.Member, "graphs."); ok && s.Definition != nil {
		for _, m := range membersOf(s.Definition.Record) {
			if kind, source := Body(m.record); kind == "graph" && strings.EqualFold(source.Str(), name) {
				return m.name
			}
		}
	}
	return s.Member
}

func (s Scope) params() field.Specs {
	var action *world.Action
	if s.Definition != nil {
		switch group, name, _ := strings.Cut(s.user(), "."); group {
		case "actions":
			action, _ = s.Definition.Action(name)
		case "conditions":
			action, _ = s.Definition.Condition(name)
		}
	}
	if action == nil {
		return nil
	}
	return action.Params
}

func (s Scope) payload() field.Specs {
	if name, ok := strings.CutPrefix(s.user(), "handlers."); ok {
		if _, event := s.event(name); event != nil {
			return event.Payload
		}
	}
	return nil
}

func (s Scope) isCondition() bool { return strings.HasPrefix(s.user(), "conditions.") }

func (s Scope) isMigration() bool { return strings.HasPrefix(s.Member, "migrate.") }

// event finds the component and the event that a full name such as "health.died" means. Either may be nil.
func (s Scope) event(name string) (*world.Definition, *world.Event) {
	path := field.ParseMember(name)
	if def := s.Registry.Get(path.Component); def != nil {
		return def, def.Event(path.Name)
	}
	return nil, nil
}

// unknownEvent returns a warning if a name looks like a slip for a component's event.
// Any other name may be an author's own.
func (s Scope) unknownEvent(name string) (diag.Diagnostic, bool) {
	def, event := s.event(name)
	if event != nil || !strings.Contains(name, ".") {
		return diag.Diagnostic{}, false
	}
	var names []string
	for _, d := range s.Registry.List() {
		for _, e := range d.Events {
			names = append(names, d.ID+"."+e.Name)
		}
	}
	d := diag.Unknown("the project", "event", name, names)
	d.Severity = diag.Warning
	return d, def != nil || d.Hint != ""
}

func (s Scope) place() diag.Place {
	if s.Definition == nil {
		return diag.Place{Member: "flow"}
	}
	return diag.Place{File: s.Definition.Origin, Component: s.Definition.ID, Member: s.Member}
}

// placed gives a Diagnostic the Scope's component and member, a node, and an offset if it has none.
func (s Scope) placed(err error, node string, offset int) diag.Diagnostic {
	d, at := diag.From(err, diag.Place{}), s.place()
	d.File, d.Component, d.Member, d.Node = at.File, at.Component, at.Member, node
	if d.Offset == 0 {
		d.Offset = offset
	}
	return d
}

// Body says what kind a body is, "script", "steps" or "graph", whether or not it says so itself,
// and returns its text, its list of steps or its graph's name. An unknown kind comes back as written.
func Body(body value.Value) (kind string, source value.Value) {
	if body.Kind() == value.KindList && body.Item(0).Kind() == value.KindRecord {
		return "steps", body
	}
	if body.Kind() != value.KindRecord {
		return "script", joinLines(body)
	}
	if kind = strings.ToLower(strings.TrimSpace(body.Fold("kind").Str())); kind == "" {
		kind = "script"
		for _, other := range []string{"graph", "steps"} {
			if body.Fold(other).IsSet() {
				kind = other
			}
		}
	}
	if kind == "script" {
		return kind, joinLines(body.Fold("body"))
	}
	return kind, body.Fold(kind)
}

// joinLines turns a script that was saved as a list of lines into one text.
func joinLines(v value.Value) value.Value {
	for _, line := range v.Items() {
		if line.Kind() != value.KindString {
			return v
		}
	}
	if v.Kind() == value.KindList || v.IsNil() {
		return value.Str(strings.Join(v.Strings(), "\n")).WithPos(v.Pos())
	}
	return v
}
