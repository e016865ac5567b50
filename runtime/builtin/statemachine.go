package builtin

import (
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[stateMachine](world.Definition{
	ID: "stateMachine", Category: logicCategory, Icon: "stateMachine",
	Description: "Keeps the Thing in one of several named states, and tells when that changes.",
	Fields: field.Specs{
		field.List("states", field.String("state", "", "A state's name."), "The states that it can be in. With none, any name will do.").AtMost(10_000),
		field.String("state", "", "The state that it is in. Empty starts it in the first."),
	},
	Actions: []*world.Action{
		{Name: "go", Description: "Changes to another state. Going to the present one does nothing.", Body: world.Do((*stateMachine).change),
			Params: stateParam("The state to go to.")},
	},
	Conditions: []*world.Action{
		{Name: "isIn", Description: "It is in a state.", Body: world.Test((*stateMachine).isIn), Params: stateParam("The state to ask about.")},
	},
	Events: []*world.Event{
		{Name: "entered", Description: "It went to a state. The one that it starts in is not entered.", Payload: stateParam("The new state.")},
		{Name: "left", Description: "It left a state.", Payload: stateParam("The old state.")},
	},
	OnPlayStart: world.Do((*stateMachine).start),
	Check:       checkFirstState,
	Suggest:     suggestStates,
}))

func stateParam(description string) field.Specs {
	return field.Specs{field.String("state", "", description)}
}

func suggestStates(i *world.Instance, name string) []string {
	if name != "state" {
		return nil
	}
	return world.Fields[stateMachine](i).states.Strings()
}

func checkFirstState(fields value.Value, _ *asset.Library) []diag.Diagnostic {
	state, states := fields.Get("state").Str(), fields.Get("states").Strings()
	if state == "" || len(states) == 0 || slices.ContainsFunc(states, func(s string) bool { return strings.EqualFold(s, state) }) {
		return nil
	}
	problem := diag.Unknown("it", "state", state, states)
	problem.Member = "state"
	return []diag.Diagnostic{problem}
}

type stateMachine struct {
	states value.Value
	state  string
}

func (m *stateMachine) start(c *world.Call) {
	if m.state == "" {
		m.state = m.states.Item(0).Str()
	} else {
		m.state = m.spelled(c, m.state)
	}
}

// spelled returns a state as the list spells it, and throws if it is not there.
func (m *stateMachine) spelled(c *world.Call, name string) string {
	found := ""
	for _, state := range m.states.Items() {
		if state.Str() == name {
			return name
		} else if strings.EqualFold(state.Str(), name) {
			found = state.Str()
		}
	}
	if m.states.Len() == 0 {
		return name
	} else if found == "" {
		c.Throw(diag.Unknown(c.Thing.Title(), "state", name, m.states.Strings()))
	}
	return found
}

func (m *stateMachine) change(c *world.Call) {
	from, to := m.state, m.spelled(c, c.Str("state"))
	if from == to {
		return
	}
	if m.state = to; from != "" {
		c.Emit("left", value.Str(from))
	}
	if m.state == to { // a listener may have sent it on already
		c.Emit("entered", value.Str(to))
	}
}

// isIn warns of a state that is not listed, which would be false for ever.
func (m *stateMachine) isIn(c *world.Call) bool {
	name := c.Str("state")
	if strings.EqualFold(m.state, name) {
		return true
	}
	if m.states.Len() > 0 && !slices.ContainsFunc(m.states.Items(), func(s value.Value) bool { return strings.EqualFold(s.Str(), name) }) {
		problem := diag.Unknown(c.Thing.Title(), "state", name, m.states.Strings())
		problem.Severity = diag.Warning
		c.Report(problem)
	}
	return false
}
