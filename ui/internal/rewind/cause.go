package rewind

import (
	"cmp"
	"fmt"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// hookWords say when a component's hooks run.
var hookWords = map[string]string{
	"onTick": "every tick", "onLateTick": "every tick", "system": "every tick",
	"onPlayStart": "when play starts", "onPlayEnd": "when play ends",
	"onAttach": "when attached", "onDetach": "when detached",
}

// sayCause names a body, and the place in it, as the editor labels them: "Rock, on Collider Enter: Set score".
// A component's Thing is named unless it is the one asked about, or is called as the component is.
func sayCause(ed *edit.Editor, by play.Cause, asked string) string {
	var who string
	thing := strings.Replace(by.Thing, "@scene", "the scene", 1)
	switch def := ed.Doc.Registry().Get(by.Component); {
	case by.Member == "flow":
		who = "Flow of " + thing
	case def == nil:
		who = field.Title(cmp.Or(by.Component, by.Member)) + " of " + thing
	case def.Global || by.Thing == asked || by.Thing == "@scene" && !by.Authored || strings.EqualFold(by.Thing, def.Label):
		who = def.Label + ", " + sayMember(ed.Doc.Registry(), def, by.Member)
	default:
		who = def.Label + " of " + thing + ", " + sayMember(ed.Doc.Registry(), def, by.Member)
	}
	form, found := formAt(ed, by.Place)
	switch {
	case found && form.Kind == "script" && by.ScriptLine > 0:
		return fmt.Sprintf("%s: %s, line %d", who, form.Label, by.ScriptLine)
	case found:
		return who + ": " + sayForm(form)
	case by.Node != "": // it was edited away, or is in another scene
		return who
	case by.ScriptLine > 0:
		return fmt.Sprintf("%s: line %d", who, by.ScriptLine)
	}
	return who
}

func sayMember(registry *world.Registry, def *world.Definition, member string) string {
	group, name, _ := strings.Cut(member, ".")
	switch group {
	case "handlers":
		event := field.ParseMember(name)
		if owner := registry.Get(event.Component); owner != nil && owner.Event(event.Name) != nil {
			name = owner.Label + " " + owner.Event(event.Name).Label
		}
		return "on " + name
	case "actions":
		if action, err := def.Action(name); err == nil {
			return action.Label
		}
	case "conditions":
		if condition, err := def.Condition(name); err == nil {
			return condition.Label
		}
	}
	return cmp.Or(hookWords[member], field.Title(cmp.Or(name, member)))
}

// sayForm gives a step or a node its title.
func sayForm(form flow.Form) string {
	switch {
	case form.Kind == "set":
		return form.Label + " " + field.LastName(strings.TrimSpace(form.Inputs[0].Value.Str()))
	case form.Component != nil && !form.Component.Always && form.Kind != "emit":
		return form.Component.Label + " " + form.Label
	}
	return form.Label
}

// formAt finds the step or the node at a place in the document.
func formAt(ed *edit.Editor, at diag.Place) (_ flow.Form, found bool) {
	if at.Node == "" {
		return flow.Form{}, false
	}
	scope := flow.Scope{Registry: ed.Doc.Registry()}
	if at.Member == "flow" {
		return nodeIn(scope, flowAt(ed, at), at.Node)
	}
	def := ed.Doc.Registry().Get(at.Component)
	if def == nil {
		return flow.Form{}, false
	}
	scope.Definition, scope.Member = def, at.Member
	group, name, grouped := strings.Cut(at.Member, ".")
	body := def.Record.Fold(group)
	if grouped {
		body = body.Fold(name)
	}
	if group == "graphs" {
		return nodeIn(scope, body, at.Node)
	}
	kind, source := flow.Body(body)
	if kind == "graph" {
		return nodeIn(scope, source, at.Node)
	}
	step := source.At(strings.Split(at.Node, ".")...)
	form := scope.Step(step)
	return form, step.IsSet() && form.Kind != ""
}

func nodeIn(scope flow.Scope, graph value.Value, id string) (flow.Form, bool) {
	for nodeID, node := range flow.Nodes(graph) {
		if nodeID == id {
			form := scope.Node(node)
			return form, form.Kind != ""
		}
	}
	return flow.Form{}, false
}

// flowAt returns the flow of a place's Thing. One that was spawned may be gone, so its blueprint is asked.
func flowAt(ed *edit.Editor, at diag.Place) value.Value {
	if at.Record != 0 {
		graph, _ := ed.Flow(edit.ID(at.Record))
		return graph
	}
	instance, _ := ed.Doc.Scene().Expand(&record.Thing{Blueprint: at.Blueprint}) // if it is missing, no flow is found
	for part := range instance.All {
		if part.Name() == at.Thing && part.Flow.IsSet() {
			return part.Flow
		}
	}
	return instance.Flow
}
