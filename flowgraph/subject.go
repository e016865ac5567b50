package flowgraph

import (
	"errors"
	"slices"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// subject is whose graph is shown: a Thing's flow, or one of a component's named graphs. The zero subject is nobody's.
type subject struct {
	thing            edit.ID
	component, graph string
	steps            string // in place of a graph, the member whose Steps a StepWatch follows
}

// member returns the graph's name in a diag.Place.
func (s subject) member() string {
	if s.steps != "" {
		return s.steps
	}
	if s.component != "" {
		return "graphs." + s.graph
	}
	return "flow"
}

func (s subject) place(node string) diag.Place {
	return diag.Place{Record: uint64(s.thing), Component: s.component, Member: s.member(), Node: node}
}

// owner returns the subject whose record holds the graph: for an instance, its blueprint.
func (s subject) owner(ed *edit.Editor) subject {
	if s.thing != 0 {
		if owner := ed.FlowOwner(s.thing); owner != 0 {
			return subject{thing: owner}
		}
	}
	return s
}

func (s subject) definition(ed *edit.Editor) edit.ProjectComponent {
	list := ed.Doc.Components.List()
	if i := slices.IndexFunc(list, func(c edit.ProjectComponent) bool { return c.ID == s.component }); i >= 0 {
		return list[i]
	}
	return edit.ProjectComponent{}
}

// source is all that a graph's picture depends on.
type source struct {
	flow        value.Value
	inherited   edit.Source
	variables   value.Value
	definitions []*world.Definition
	attached    []string
}

func (s source) same(o source) bool {
	return (s.flow.Same(o.flow) || s.flow.Equal(o.flow)) && s.inherited == o.inherited && (s.variables.Same(o.variables) || s.variables.Equal(o.variables)) &&
		slices.Equal(s.definitions, o.definitions) && slices.Equal(s.attached, o.attached)
}

// read returns the subject's graph, and the Scope in which it stands.
func (s subject) read(ed *edit.Editor) (source, flow.Scope) {
	src := source{variables: ed.Doc.Variables(), definitions: ed.Doc.Registry().List()}
	scope := flow.Scope{Registry: ed.Doc.Registry(), Variables: src.variables.Or(value.Record()), Tables: ed.Doc.Tables().Specs()}
	if s.component != "" {
		c := s.definition(ed)
		src.flow, scope.Member = c.Record.At("graphs", s.graph), s.member()
		if scope.Definition = c.Definition; c.Definition == nil {
			scope.Definition = &world.Definition{ID: c.ID, Record: c.Record}
		}
	} else if s.thing != 0 {
		src.flow, src.inherited = ed.Flow(s.thing)
		scope.OnScene = s.thing == ed.Doc.SceneID()
		if t := ed.Thing(s.thing); t != nil {
			src.attached = t.List()
			scope.Has = func(def *world.Definition) bool { return slices.Contains(src.attached, def.ID) }
		}
	}
	return src, scope
}

// write stores the graph as one undo step. An inherited flow is changed in its blueprint, for every instance.
func (s subject) write(ed *edit.Editor, label string, graph value.Value) error {
	if s.component != "" {
		return ed.Doc.Components.Set(s.component, label, s.definition(ed).Record.WithAt([]string{"graphs", s.graph}, graph))
	}
	owner := ed.FlowOwner(s.thing)
	if owner == 0 {
		return errors.New("this Thing was added in play, so no file has a place for its flow")
	}
	return ed.SetFlow(owner, label, graph)
}

func (s subject) title(ed *edit.Editor) string {
	switch name := ed.Name(s.thing); {
	case s.component != "":
		return s.graph
	case s.thing == ed.Doc.SceneID():
		return "Scene"
	case s.thing == ed.Doc.Root():
		return "Blueprint " + ed.EditingBlueprint()
	case name == "":
		return "Unnamed Thing"
	default:
		return name
	}
}
