package flowgraph

import (
	"regexp"

	"diorama/internal/edit"
	"diorama/runtime/flow"
	"diorama/runtime/value"
)

// remedy is a one-click cure for a node's problem. The zero remedy is none.
type remedy struct {
	label string
	apply func(*Panel) error
}

var plainVariable = regexp.MustCompile(`^=?\s*vars\.(\w+)\s*$`)

// remedyFor returns the likeliest cure for a node, given the wires that touch it.
func remedyFor(n *flow.Node, wires []*flow.Wire, scope flow.Scope) remedy {
	for _, in := range n.Inputs {
		if in.Stray {
			return editing("Remove "+in.Name, func(d *draft) { d.set(n.Index, in.Path, value.Value{}) })
		}
	}
	for _, w := range wires {
		if w.Problem != "" {
			return editing("Remove the wire", func(d *draft) { d.wires[w.Index] = value.Value{} })
		}
	}
	if n.Lacking {
		return remedy{"Attach " + n.Component.Label, func(p *Panel) error {
			return p.ed.AddComponent([]edit.ID{p.subject.owner(p.ed).thing}, n.Component.ID)
		}}
	}
	if m := plainVariable.FindStringSubmatch(n.Record.Fold("path").Str()); m != nil && !scope.Variables.Get(m[1]).IsSet() {
		return remedy{"Add the variable " + m[1], func(p *Panel) error { return p.ed.SetVariable(m[1], value.Int(0)) }}
	}
	return remedy{}
}

func editing(label string, change func(*draft)) remedy {
	return remedy{label, func(p *Panel) error { return p.change(label, change) }}
}
