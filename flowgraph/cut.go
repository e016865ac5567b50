package flowgraph

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
)

// cut is some nodes that can be taken out of a graph and run as an action, with no change in what the graph does.
type cut struct {
	board        *board
	inside       map[*flow.Node]bool // with the values that feed them
	looped       map[*flow.Node]bool // those of them that a loop among them runs
	counted      map[*flow.Node]bool // those of the looped whose item and index are that loop's
	first, after *flow.Node          // after may be nil
	out          map[*flow.Node][]*flow.Wire

	body         value.Value
	params, args value.Value
	fed          map[string]flow.End // by parameter, the port that feeds it
}

// newCut says why, if some boxes cannot become an action. Leaving is set if that would take them out of a Thing's flow.
func newCut(b *board, boxes []*box, leaving bool) (*cut, error) {
	c := &cut{board: b, inside: map[*flow.Node]bool{}, looped: map[*flow.Node]bool{}, counted: map[*flow.Node]bool{},
		out:    map[*flow.Node][]*flow.Wire{},
		params: value.Record(), args: value.Record(), fed: map[string]flow.End{}}
	for _, box := range boxes {
		switch n := box.Node; {
		case n.Kind == "event" || n.Kind == "start":
			return nil, fmt.Errorf("%s starts the flow, so leave it out of the selection", box.title)
		case diag.HasErrors(n.Problems):
			return nil, fmt.Errorf("mend %s first", box.title)
		case n.Kind == "return":
			return nil, errors.New("a Return would end only the action")
		case leaving && n.Kind == "emit" && field.ParseMember(n.Topic()).Component == "" && !strings.EqualFold(n.Record.Fold("to").Str(), "all"):
			return nil, fmt.Errorf("in a component, %s would be another event; leave the Emit out, or send it to all", n.Topic())
		case !n.IsData():
			c.inside[n] = true
		}
	}
	for _, w := range b.graph.Wires {
		if w.Problem == "" {
			c.out[w.From.Node] = append(c.out[w.From.Node], w)
		}
	}
	for n := range c.inside {
		if c.mark(c.looped, c.next(n, "do")); n.Kind != "while" {
			c.mark(c.counted, c.next(n, "do"))
		}
	}
	c.spreadToValues(c.inside)
	c.spreadToValues(c.counted)
	if err := c.findEnds(); err != nil {
		return nil, err
	}
	return c, c.makeBody()
}

// next returns the nodes that run after one, by a port, or for "" by any.
func (c *cut) next(n *flow.Node, port string) (nodes []*flow.Node) {
	for _, w := range c.out[n] {
		if !w.Data && (port == "" || w.From.Port == port) {
			nodes = append(nodes, w.To.Node)
		}
	}
	return nodes
}

// mark adds some nodes to a set, and all that those inside the cut lead to.
func (c *cut) mark(set map[*flow.Node]bool, nodes []*flow.Node) map[*flow.Node]bool {
	for _, n := range nodes {
		if seen := set[n]; !seen {
			if set[n] = true; c.inside[n] {
				c.mark(set, c.next(n, ""))
			}
		}
	}
	return set
}

// spreadToValues adds to a set the values that its nodes read.
func (c *cut) spreadToValues(set map[*flow.Node]bool) {
	for grew := true; grew; {
		grew = false
		for _, w := range c.board.graph.Wires {
			if w.Problem == "" && set[w.To.Node] && !set[w.From.Node] && w.From.Node.IsData() {
				set[w.From.Node], grew = true, true
			}
		}
	}
}

// findEnds finds the one node by which running comes in, and the one that it goes on to.
func (c *cut) findEnds() error {
	led := map[*flow.Node]bool{}
	for _, w := range c.board.graph.Wires {
		switch from, to := w.From.Node, w.To.Node; {
		case w.Problem != "":
		case w.Data && c.inside[from] && !c.inside[to] && !from.IsData():
			return fmt.Errorf("%s needs a value from %s, so select it too", to.Label, from.Label)
		case w.Data:
		case c.inside[from] && c.inside[to]:
			led[to] = true
		case c.inside[to] && c.first != nil && c.first != to:
			return errors.New("running comes into them at two places")
		case c.inside[to]:
			c.first = to
		case c.inside[from] && c.after != nil && c.after != to:
			return errors.New("running leaves them for two places")
		case c.inside[from]:
			c.after = to
		}
	}
	waits, inLoop := false, false
	for _, n := range c.board.graph.Nodes {
		if c.first == nil && c.inside[n] && n.Entered && !led[n] {
			c.first = n
		}
		waits, inLoop = waits || c.inside[n] && n.Kind == "wait", inLoop || !c.inside[n] && slices.Contains(n.Exits, "do")
		if c.inside[n] && n.Kind == "break" && !c.looped[n] {
			return errors.New("a Break needs its loop, so select that too")
		}
	}
	switch {
	case c.first == nil:
		return errors.New("select the nodes that it should run")
	case waits && (c.after != nil || inLoop):
		return errors.New("what comes after them would no longer wait for their Wait")
	case c.after != nil && !c.alwaysLeaves(c.first, map[*flow.Node]bool{}):
		return fmt.Errorf("%s would then always run last, as it does not now; select it too", c.after.Label)
	}
	return nil
}

// alwaysLeaves reports whether every way on from a node ends by running what comes after the cut, once.
func (c *cut) alwaysLeaves(n *flow.Node, known map[*flow.Node]bool) bool {
	if leaves, seen := known[n]; seen || n == c.after {
		return leaves || n == c.after
	}
	known[n] = false
	goesOn := slices.Contains(n.Exits, "next")
	for _, exit := range n.Exits {
		next := c.next(n, exit)
		if goesOn && exit != "next" { // a loop's passes come before its next, and a script's answer after
			if c.mark(map[*flow.Node]bool{}, next)[c.after] || n.Kind == "script" && len(next) > 0 {
				return false
			}
		} else if len(next) == 0 || c.mark(map[*flow.Node]bool{}, next[:len(next)-1])[c.after] || !c.alwaysLeaves(next[len(next)-1], known) {
			return false
		}
	}
	known[n] = len(n.Exits) > 0
	return known[n]
}

func (c *cut) boxes(wanted func(*flow.Node) bool) []*box {
	return slices.DeleteFunc(slices.Clone(c.board.boxes), func(b *box) bool { return !wanted(b.Node) })
}

func (c *cut) addParam(wanted string, t field.Type) string {
	name := form.FreeName(strings.TrimLeft(wanted, "_$"), c.params.Keys())
	if t = t.Port(); !slices.Contains([]field.Type{field.TypeNumber, field.TypeBoolean, field.TypeString, field.TypeRef}, t) {
		t = field.TypeData
	}
	c.params = c.params.With(name, value.Record(value.M("type", value.Str(string(t)))))
	return name
}

// makeBody makes the action's graph. What the nodes took from outside, by wire or by name, becomes its parameters.
func (c *cut) makeBody() error {
	d, g := c.board.draft(), c.board.graph
	d.whole = value.Record()
	if err := c.passNames(d); err != nil {
		return err
	}
	d.remove(g, c.boxes(func(n *flow.Node) bool { return !c.inside[n] }))
	d.cut(g, func(w *flow.Wire) bool { return w.Problem != "" })
	corner := boundsOf(c.boxes(func(n *flow.Node) bool { return c.inside[n] })).Min
	start := d.add("start", value.Record(value.M("kind", value.Str("start"))), snapped(geom.Vec{X: corner.X - 200, Y: c.board.boxes[c.first.Index].rect.Min.Y}))
	d.wires = append(d.wires, wireRecord(flow.End{ID: start}, c.first.End("")))
	named := map[flow.End]string{}
	for _, w := range g.Wires {
		if w.Problem != "" || !w.Data || c.inside[w.From.Node] || !c.inside[w.To.Node] {
			continue
		}
		if outputs := w.From.Node.Outputs; named[w.From] == "" {
			i := slices.IndexFunc(outputs, func(out flow.Output) bool { return out.Spec.Name == w.From.Port })
			named[w.From] = c.addParam(w.From.Port, outputs[i].Spec.Type)
			c.fed[named[w.From]] = w.From
		}
		d.wires = append(d.wires, wireRecord(flow.End{ID: start, Port: named[w.From]}, w.To))
	}
	c.body = d.done()
	return nil
}

var (
	// codeWord matches a text, a member, or a name. The members of event and params count as names.
	codeWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.\s*[\pL_$][\pL\pN_$]*|(?:(?:event|params)\.)?[\pL_$][\pL\pN_$]*`)
	// tangled matches code in which a name may be a key, or the code's own.
	tangled = regexp.MustCompile("=>|[{`]|\\b(let|const|var|function)\\b")
)

// rewriteCode passes each piece of a node's code through a change.
func rewriteCode(d *draft, n *flow.Node, change func(in flow.Input, code string) string) {
	for _, in := range n.Inputs {
		changed := in.Value.MapLeaves(func(v value.Value) value.Value {
			_, computed := field.Expression(v)
			if isCode := in.Role == flow.RoleExpression || in.Role == flow.RolePath || in.Role == flow.RoleScript; v.Kind() == value.KindString && (isCode || computed) {
				return value.Str(change(in, v.Str()))
			}
			return v
		})
		if !changed.Equal(in.Value) {
			d.set(n.Index, in.Path, changed)
		}
	}
}

// passNames makes a parameter of each name that the nodes' code would no longer see, such as item or event.amount.
func (c *cut) passNames(d *draft) (err error) {
	own, outer := map[string]bool{}, map[string]field.Type{"source": field.TypeRef, "target": field.TypeRef, "event": field.TypeData, "params": field.TypeData}
	for _, n := range c.board.graph.Nodes {
		name := n.Record.Fold("as").Str()
		if n.Kind == "let" {
			name = n.Record.Fold("name").Str()
		}
		if c.inside[n] {
			own[name] = true
			continue
		}
		if outer[name] = field.TypeData; slices.Contains(n.Exits, "do") {
			outer["item"], outer["index"] = field.TypeData, field.TypeNumber
		}
	}
	passed := map[string]string{}
	for _, n := range c.board.graph.Nodes {
		rewriteCode(d, n, func(in flow.Input, code string) string {
			return codeWord.ReplaceAllStringFunc(code, func(word string) string {
				root, _, _ := strings.Cut(word, ".")
				t, isOuter := outer[root]
				switch {
				case root == "":
				case own[root] && (isOuter || !c.inside[n]):
					err = fmt.Errorf("%s is used outside them too", root)
				case !c.inside[n] || !isOuter || c.counted[n] && (root == "item" || root == "index"):
				case tangled.MatchString(code) || in.Role == flow.RolePath && strings.TrimSpace(code) == word:
					err = fmt.Errorf("the code of %s uses %s, which an action would not see", n.Label, root)
				default:
					if passed[word] == "" {
						passed[word] = c.addParam(field.LastName(word), t)
						c.args = c.args.With(passed[word], value.Str("="+word))
					}
					return "params." + passed[word]
				}
				return word
			})
		})
	}
	return err
}

// rest returns the graph with a node that runs the action in the place of the cut, and that node's id.
func (c *cut) rest(component, action string) (value.Value, string) {
	d, g, needed := c.board.draft(), c.board.graph, map[*flow.Node]bool{}
	for _, n := range g.Nodes {
		needed[n] = !c.inside[n]
	}
	c.spreadToValues(needed)
	d.remove(g, c.boxes(func(n *flow.Node) bool { return !needed[n] }))
	node := value.Record(value.M("kind", value.Str("componentAction")), value.M("component", value.Str(component)), value.M("action", value.Str(action)))
	if c.args.Len() > 0 {
		node = node.With("params", c.args)
	}
	call := flow.End{ID: d.add(action, node, c.board.boxes[c.first.Index].rect.Min)}
	for _, w := range g.Wires {
		if w.Problem == "" && !w.Data && w.To.Node == c.first && !c.inside[w.From.Node] {
			d.wires[w.Index] = wireRecord(w.From, call) // in its turn among those from that port
		}
	}
	for _, name := range c.params.Keys() {
		if from, wired := c.fed[name]; wired {
			d.wires = append(d.wires, wireRecord(from, flow.End{ID: call.ID, Port: name}))
		}
	}
	if c.after != nil {
		d.wires = append(d.wires, wireRecord(call, c.after.End("")))
	}
	return d.done(), call.ID
}
