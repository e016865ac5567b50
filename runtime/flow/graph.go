package flow

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Graph is a flow as it was read. It holds every node and wire, the broken ones too.
type Graph struct {
	Nodes    []*Node // as in the flow's "nodes", index for index
	Wires    []*Wire // as in its "wires"
	Problems []diag.Diagnostic

	scope     Scope
	typing    *typing
	byID      map[string]*Node
	byLowerID map[string]*Node // the first, of ids that differ only in letter case
}

// Node is one node of a Graph.
type Node struct {
	ID     string
	Index  int
	Record value.Value
	Form
	Problems []diag.Diagnostic // its share of the Graph's

	out, in []*Wire // those with no Problem
}

// Wire is one wire of a Graph.
type Wire struct {
	Index    int
	From, To End
	Data     bool   // it carries a value, not the order of running
	Problem  string // why it does nothing, or ""
}

// End is a port of a node.
type End struct {
	Node *Node  // nil if there is none with the ID
	ID   string // of the node
	Port string // empty for the way into a node
}

// String returns the End as a wire is written.
func (e End) String() string {
	if e.Port == "" || e.Port == exitNext {
		return e.ID
	}
	return e.ID + "." + e.Port
}

// End returns one of the node's ports.
func (n *Node) End(port string) End { return End{n, n.ID, port} }

// GivesMember reports whether a port by which a wire leaves is a parameter or a member of a payload, declared or not.
func (n *Node) GivesMember(port string) bool {
	if out := n.outputNamed(port); out != nil {
		return out.from == fromPayload || out.from == fromParam
	}
	return n.verb == verbEntry && port != "" && !strings.EqualFold(port, exitNext)
}

// Find returns the node with an id, or nil.
func (g *Graph) Find(id string) *Node { return g.byID[id] }

// Graph reads and checks a flow. A problem's Place has its offset and node.
func (s Scope) Graph(flow value.Value) *Graph {
	g := s.Read(flow)
	g.compile()
	return g
}

// Read is Graph without compiling: it gives the nodes and wires, but not the problems of their code.
func (s Scope) Read(flow value.Value) *Graph {
	g := &Graph{scope: s, byID: map[string]*Node{}, byLowerID: map[string]*Node{}}
	if !flow.IsNil() && flow.Kind() != value.KindRecord {
		g.fail(nil, flow, fmt.Errorf("a flow must be a record of nodes and wires, not %s", flow))
	}
	for _, d := range strayKeys("the flow", flow, []string{"nodes", "wires"}) {
		g.fail(nil, flow, d)
	}
	for _, record := range g.list(flow, "nodes") {
		g.addNode(record)
	}
	g.linkOwnEvents()
	for _, record := range g.list(flow, "wires") {
		g.addWire(record)
	}
	for _, n := range g.Nodes {
		g.settle(n)
	}
	return g
}

func (g *Graph) list(flow value.Value, key string) []value.Value {
	list := flow.Fold(key)
	if !list.IsNil() && list.Kind() != value.KindList {
		g.fail(nil, list, fmt.Errorf("%s must be a list, not %s", key, list))
	}
	return list.Items()
}

// fail notes a problem, on a node if there is one.
func (g *Graph) fail(n *Node, at value.Value, err error) {
	if n == nil {
		g.Problems = append(g.Problems, g.scope.placed(err, "", at.Pos()))
		return
	}
	d := g.scope.placed(err, n.ID, at.Pos())
	g.Problems, n.Problems = append(g.Problems, d), append(n.Problems, d)
}

func (g *Graph) warn(n *Node, hint, format string, args ...any) {
	d := diag.Warningf(diag.Place{}, format, args...)
	d.Hint = hint
	g.fail(n, n.Record, d)
}

// Nodes yields the id and the record of each node of a flow, for those who need no more of it than that.
func Nodes(flow value.Value) iter.Seq2[string, value.Value] {
	return func(yield func(string, value.Value) bool) {
		for _, record := range flow.Fold("nodes").Items() {
			if !yield(idText(record.Fold("id")), record) {
				return
			}
		}
	}
}

// idText reads an id or a wire's end, which may have been typed as a number.
func idText(v value.Value) string {
	if v.Kind() == value.KindNumber {
		return value.FormatNumber(v.Num())
	}
	return v.Str()
}

func (g *Graph) addNode(record value.Value) {
	n := &Node{ID: idText(record.Fold("id")), Index: len(g.Nodes), Record: record, Form: g.scope.Node(record)}
	g.Nodes = append(g.Nodes, n)
	switch {
	case n.ID == "" && n.verb != verbComment:
		g.warn(n, `give it an "id"`, "a node with no id cannot be wired")
	case g.byID[n.ID] != nil:
		g.fail(n, record, fmt.Errorf("the id %q is taken by an earlier node, which gets its wires", n.ID))
	case n.ID != "":
		lower := strings.ToLower(n.ID)
		g.byID[n.ID], g.byLowerID[lower] = n, cmp.Or(g.byLowerID[lower], n)
	}
}

// linkOwnEvents gives the listeners to an author's own event a port for all that this flow sends with it.
func (g *Graph) linkOwnEvents() {
	sent := map[string][]Input{}
	for _, n := range g.Nodes {
		if n.verb == verbEmit {
			topic := strings.ToLower(n.topic)
			sent[topic] = append(sent[topic], n.Inputs...)
		}
	}
	for _, n := range g.Nodes {
		if n.Kind != "event" || n.Open == nil {
			continue
		}
		inputs, emitted := sent[strings.ToLower(n.topic)]
		for _, in := range slices.Concat(inputs, n.Inputs) {
			if in.group != "" {
				n.output(fromPayload, in.Spec, false)
			}
		}
		if d, slip := g.scope.unknownEvent(n.topic); slip && !emitted {
			g.fail(n, n.Record.Fold("event"), d)
		}
	}
}

// end reads "node" or "node.port". An id may itself hold dots, and may be in any letter case.
func (g *Graph) end(text string) End {
	id, port := text, ""
	if dot := strings.LastIndexByte(text, '.'); dot >= 0 {
		id, port = text[:dot], text[dot+1:]
	}
	if n := g.byID[text]; n != nil {
		return n.End("")
	} else if n = g.byID[id]; n != nil {
		return n.End(port)
	} else if n = g.byLowerID[strings.ToLower(text)]; n != nil {
		return n.End("")
	} else if n = g.byLowerID[strings.ToLower(id)]; n != nil {
		return n.End(port)
	}
	return End{nil, id, port}
}

func (g *Graph) addWire(record value.Value) {
	w := &Wire{Index: len(g.Wires), From: g.end(idText(record.Fold("from"))), To: g.end(idText(record.Fold("to")))}
	g.Wires = append(g.Wires, w)
	blamed, err := g.resolve(w)
	if err != nil {
		w.Problem = err.Error()
		if _, circular := err.(cycleError); circular { // it keeps the node from running
			blamed.problems = append(blamed.problems, diag.From(err, diag.Place{Offset: record.Pos()}))
		} else {
			g.fail(blamed, record, err)
		}
		return
	}
	w.From.Node.out, w.To.Node.in = append(w.From.Node.out, w), append(w.To.Node.in, w)
}

// resolve gives a wire's ports their proper names, or says what is wrong and on which node.
func (g *Graph) resolve(w *Wire) (*Node, error) {
	from, to := w.From.Node, w.To.Node
	var fromErr, toErr error
	if from != nil {
		w.From.Port, w.Data, fromErr = from.portOut(w.From.Port)
	}
	if to != nil {
		w.To.Port, toErr = to.portIn(w.To.Port)
	}
	switch {
	case w.From.ID == "" || w.To.ID == "":
		return cmp.Or(to, from), fmt.Errorf(`a wire needs a "from" and a "to"`)
	case from == nil:
		return to, g.missing("comes from", w.From.ID)
	case to == nil:
		return from, g.missing("leads to", w.To.ID)
	case fromErr != nil:
		return from, fromErr
	case toErr != nil:
		return to, toErr
	}
	return to, g.CanWire(w.From, w.To)
}

func (g *Graph) missing(how, id string) error {
	d := diag.Errorf(diag.Place{}, "a wire %s the node %q, which is not there", how, id)
	var ids []string
	for _, n := range g.Nodes[:min(len(g.Nodes), 1000)] {
		ids = append(ids, n.ID)
	}
	d.Hint = diag.Suggest(id, ids)
	return d
}

// unreadable reports whether it is unknown what ports the node has, so that any wire may be right.
func (n *Node) unreadable() bool {
	return n.Kind == "" || n.Kind == "operation" && n.operation == nil || (n.Kind == "componentAction" || n.Kind == "componentCondition") && n.action == nil
}

// portOut returns the proper name of a port that a wire leaves by. No name means the usual one.
func (n *Node) portOut(name string) (port string, data bool, err error) {
	switch {
	case name == "" && slices.Contains(n.Exits, exitNext):
		return exitNext, false, nil
	case name == "" && len(n.Exits) > 0:
		return n.Exits[0], false, nil
	case name == "" && n.verb == verbValue:
		return valueSpec.Name, true, nil
	case name == "":
		return "", false, fmt.Errorf("a wire leaves it, but nothing runs after a %s node", n.Kind)
	case slices.Contains(n.Exits, strings.ToLower(name)):
		return strings.ToLower(name), false, nil
	case n.Kind == "" && slices.Contains([]string{exitTrue, exitFalse, exitDo}, name):
		n.Exits = append(slices.Clip(n.Exits), name)
		return name, false, nil
	case n.Kind == "" || n.Kind == "event" && n.Open != nil:
		n.output(fromPayload, anything(name, ""), false)
	}
	if out := n.outputNamed(name); out != nil {
		return out.Spec.Name, true, nil
	}
	names := slices.Clone(n.Exits)
	for _, out := range n.Outputs {
		names = append(names, out.Spec.Name)
	}
	return name, true, n.noPort("leaves by", name, names)
}

// portIn returns the proper name of a port that a wire comes in by.
func (n *Node) portIn(name string) (string, error) {
	in := n.Input(name)
	switch {
	case name == "" || in == nil && strings.EqualFold(name, "in"):
		return "", nil
	case in != nil && in.Wirable:
		return in.Name, nil
	case n.unreadable():
		n.member([]string{"params"}, anything(name, "")).Loose = true
		return name, nil
	case n.verb == verbEmit && n.Open != nil:
		n.member(n.Open, anything(name, "")).Loose = true
		return name, nil
	}
	var names []string
	for _, in := range n.Inputs {
		if in.Wirable {
			names = append(names, in.Name)
		}
	}
	return name, n.noPort("feeds", name, names)
}

func (n *Node) noPort(how, name string, names []string) error {
	d := diag.Errorf(diag.Place{}, "a wire %s %q, but %s has no such port", how, name, n.Label)
	if n.action != nil && how == "feeds" {
		d.Message = fmt.Sprintf("a wire feeds %q, but %s.%s has no such parameter", name, n.Component.ID, n.action.Name)
	}
	d.Hint = diag.Suggest(name, names)
	return d
}

var whenLacking = map[verb]string{verbEntry: "this never happens", verbRun: "this does nothing", verbCheck: "this is always false"}

// settle finishes a node with what its wires say about it.
func (g *Graph) settle(n *Node) {
	if target := n.key("target"); target != nil && n.fed(target.Name) {
		n.Lacking = false
	}
	if n.Lacking {
		g.warn(n, "attach it, or choose another Thing", "this Thing has no %s, so %s", n.Component.Label, whenLacking[n.verb])
	}
	if n.Kind == "event" && g.scope.Definition != nil {
		g.warn(n, "give the component a handler for the event", "a component's graph begins only at its Start node")
	}
	if n.Kind == "value" && len(n.out) > 0 {
		n.takeType()
	}
	g.checkReach(n)
}

// fed reports whether a data wire feeds one of the node's inputs.
func (n *Node) fed(input string) bool {
	return slices.ContainsFunc(n.in, func(w *Wire) bool { return w.To.Port == input })
}

// takeType makes a value that feeds only refs, or only selectors, one of them, so that renames find it.
func (n *Node) takeType() {
	spec := n.out[0].To.Node.Input(n.out[0].To.Port).Spec
	if spec.Type != field.TypeRef && spec.Type != field.TypeSelector || n.Inputs[0].Value.Kind() != value.KindString {
		return
	}
	for _, w := range n.out {
		if w.To.Node.Input(w.To.Port).Spec.Type != spec.Type {
			return
		}
	}
	n.Inputs[0].Spec = field.New(valueSpec.Name, spec.Type, valueSpec.Description)
}
