package flowgraph

import (
	"regexp"

	"diorama/internal/edit"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// remedy is a one-click cure for a node's problem.
type remedy struct {
	label  string
	apply  func(*Panel) error
	button geom.Rect // in the node's note
}

var plainVariable = regexp.MustCompile(`^=?\s*vars\.(\w+)\s*$`)

// remediesFor returns the likeliest cures for a node, given the wires that touch it.
func (p *Panel) remediesFor(n *flow.Node, wires []*flow.Wire) []remedy {
	for _, in := range n.Inputs {
		if in.Stray {
			return []remedy{editing("Remove "+in.Name, func(d *draft) { d.set(n.Index, in.Path, value.Value{}) })}
		}
	}
	for _, w := range wires {
		if w.Problem != "" {
			return []remedy{editing("Remove the wire", func(d *draft) { d.wires[w.Index] = value.Value{} })}
		}
	}
	if n.Lacking {
		return append(p.useTheOnly(n), remedy{label: "Attach " + n.Component.Label, apply: func(p *Panel) error {
			return p.ed.AddComponent([]edit.ID{p.subject.owner(p.ed).thing}, n.Component.ID)
		}})
	}
	if m := plainVariable.FindStringSubmatch(n.Record.Fold("path").Str()); m != nil && !p.scope.Variables.Get(m[1]).IsSet() {
		return []remedy{{label: "Add the variable " + m[1], apply: func(p *Panel) error { return p.ed.SetVariable(m[1], value.Int(0)) }}}
	}
	return nil
}

// useTheOnly offers to turn a node on the Thing that has its component, if just one does.
func (p *Panel) useTheOnly(n *flow.Node) []remedy {
	selector, name := p.env().OnlyWith(n.Component)
	for _, in := range n.Inputs {
		if selector != "" && namesThing(&in) {
			return []remedy{editing("Use “"+name+"”", func(d *draft) { d.set(n.Index, in.Path, value.Str(selector)) })}
		}
	}
	return nil
}

func editing(label string, change func(*draft)) remedy {
	return remedy{label: label, apply: func(p *Panel) error { return p.change(label, change) }}
}
