package flow

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/field"
)

// CanWire says why a wire cannot lead from one port to another, or returns nil. Both must be ports of the Graph.
func (g *Graph) CanWire(from, to End) error {
	source, sink := from.Node, to.Node
	if slices.Contains(source.Exits, from.Port) {
		switch {
		case to.Port != "":
			return fmt.Errorf("%s takes a value, but this wire says what runs next", sink.Input(to.Port).Spec.Label)
		case sink.verb == verbEntry:
			return errors.New("running starts here, so nothing can lead into it")
		case !sink.Entered:
			return fmt.Errorf("a %s node does not run, so nothing can lead into it", sink.Kind)
		}
		return nil
	}
	out := source.outputNamed(from.Port).Spec
	if to.Port == "" {
		return fmt.Errorf("%s is a value, but this port takes the wire that says when to run", out.Label)
	}
	if in := sink.Input(to.Port); !fits(out, in) {
		return fmt.Errorf("%s is %s, but %s needs %s", out.Label, describeType(out.Type), in.Spec.Label, describeType(in.Spec.Type))
	}
	if chain := dataPath(sink, source, map[*Node]bool{}); chain != nil {
		return cycleError(append(chain, sink.ID))
	}
	return nil
}

// cycleError holds the ids of nodes whose values depend on each other.
type cycleError []string

func (e cycleError) Error() string { return "a data cycle: " + strings.Join(e, " feeds ") }

// dataPath returns the ids of the nodes along data wires from one node to another, or nil.
func dataPath(from, to *Node, seen map[*Node]bool) []string {
	if from == to {
		return []string{from.ID}
	}
	seen[from] = true
	for _, w := range from.out {
		if w.Data && !seen[w.To.Node] {
			if rest := dataPath(w.To.Node, to, seen); rest != nil {
				return append([]string{from.ID}, rest...)
			}
		}
	}
	return nil
}

// fits reports whether some value that an output gives could be coerced to an input's type.
func fits(out *field.Spec, in *Input) bool {
	from, to := out.Type.Port(), in.Spec.Type.Port()
	among := func(types ...field.Type) bool { return slices.Contains(types, from) }
	switch {
	case from == to, from == field.TypeData, to == field.TypeData, in.Role == RoleExpression:
		return true
	case in.Spec == selectorSpec:
		return among(field.TypeString, field.TypeList, field.TypeRef)
	case to == field.TypeRef:
		return among(field.TypeString)
	case to == field.TypeColor:
		return among(field.TypeString, field.TypeList)
	case to == field.TypeVector:
		return among(field.TypeList, field.TypeRecord)
	case to == field.TypeRecord:
		return among(field.TypeVector)
	case to == field.TypeString:
		return among(field.TypeNumber, field.TypeBoolean, field.TypeColor)
	}
	return to != field.TypeList && among(field.TypeNumber, field.TypeBoolean, field.TypeString)
}

func describeType(t field.Type) string {
	switch port := t.Port(); port {
	case field.TypeRef:
		return "a Thing"
	case field.TypeString:
		return "text"
	case field.TypeBoolean:
		return "true or false"
	case field.TypeColor:
		return "a colour"
	default:
		return "a " + string(port)
	}
}

// checkReach warns of a data wire from a node that never runs before the one that reads it.
func (g *Graph) checkReach(n *Node) {
	if n.verb == verbValue || !slices.ContainsFunc(n.out, func(w *Wire) bool { return w.Data }) {
		return
	}
	reached := reachedFrom([]*Node{n}, nil)
	for _, w := range n.out {
		sink := w.To.Node
		if w.Data && !reached[sink] && slices.ContainsFunc(sink.in, func(in *Wire) bool { return !in.Data }) {
			g.warn(sink, "wire this node to run after it", "%s comes from %s, which does not run before this node",
				sink.Input(w.To.Port).Spec.Label, n.Label)
		}
	}
}

// reachedFrom returns the nodes that can run after some others, by ways that do not lead through one to avoid.
func reachedFrom(queue []*Node, avoid *Node) map[*Node]bool {
	reached := map[*Node]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, w := range queue[0].out {
			if next := w.To.Node; !w.Data && !reached[next] && next != avoid {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	return reached
}
