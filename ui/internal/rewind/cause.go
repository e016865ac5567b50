package rewind

import (
	"cmp"
	"fmt"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/play"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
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
	part, found := form.At(ed.Doc, by.Place)
	switch {
	case found && part.Kind == "script" && by.ScriptLine > 0:
		return fmt.Sprintf("%s: %s, line %d", who, part.Label, by.ScriptLine)
	case found:
		return who + ": " + sayForm(part)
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
func sayForm(part flow.Form) string {
	switch {
	case part.Kind == "set":
		return part.Label + " " + field.LastName(strings.TrimSpace(part.Inputs[0].Value.Str()))
	case part.Component != nil && !part.Component.Always && part.Kind != "emit":
		return part.Component.Label + " " + part.Label
	}
	return part.Label
}
