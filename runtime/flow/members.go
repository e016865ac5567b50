package flow

import (
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Read is Graph without compiling: it gives the nodes and wires, but not the problems of their code.
func (s Scope) Read(flow value.Value) *Graph { return s.readGraph(flow) }

// TakesList reports whether a Spec is that of what For each goes through, for which an expression may give any list.
func TakesList(spec *field.Spec) bool { return spec.Description == selectorSpec.Description }

// Topic returns the full name of the event that the step or node emits or listens to, or "".
func (f *Form) Topic() string { return f.topic }

// IsMember reports whether the Input is a parameter, or a member of a payload or of a match.
func (in *Input) IsMember() bool { return in.group != "" }

// GivesMember reports whether a port by which a wire leaves is a parameter or a member of a payload, declared or not.
func (n *Node) GivesMember(port string) bool {
	if out := n.outputNamed(port); out != nil {
		return out.from == fromPayload || out.from == fromParam
	}
	return n.verb == verbEntry && port != "" && !strings.EqualFold(port, exitNext)
}

// Bodies yields the path in a project component's record of each hook, action, condition, handler and migration, with its body.
func Bodies(definition value.Value) func(yield func(path []string, body value.Value) bool) {
	return func(yield func([]string, value.Value) bool) {
		for _, m := range membersOf(definition) {
			if !yield(m.path, m.record) {
				return
			}
		}
	}
}
