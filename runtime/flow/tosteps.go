package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

// mostSteps bounds the steps that a graph becomes, since a node that several wires lead to may be written several times.
const mostSteps = 2000

// longestExpression does the same for data nodes.
const longestExpression = 10_000

// graphAsSteps returns steps that do what a graph does from its start nodes, and says what they leave out.
func (s Scope) graphAsSteps(graph value.Value) (steps value.Value, caveat string, err error) {
	g := s.Graph(graph)
	q := sequencer{Graph: g, text: graph.JSON(), lines: map[*Node][]*line{}, open: map[*Node]bool{}, used: map[*Node]bool{}, names: map[End]string{}}
	for _, n := range g.Nodes {
		if n.Kind == "start" {
			q.starts = append(q.starts, n)
		}
	}
	steps = stepsOf(q.inTurn(q.starts))
	if _, lone := s.loneScript(steps); !lone || len(q.used) < len(g.Nodes) { // a script with a mistake is still a script
		if d, broken := firstError(g.Problems); broken {
			return steps, "", d
		}
		if q.err == nil {
			q.err = q.checkNames(steps)
		}
	}
	if left := len(g.Nodes) - len(q.used); left > 0 {
		caveat = fmt.Sprintf("Comments, and nodes that never run, are left out: %d in all.", left)
	}
	return steps, caveat, q.err
}

// line is one step, and the node that it stands for.
type line struct {
	node           *Node
	step           value.Value
	size           int // in steps, with those inside it
	waits, returns bool
}

func newLine(n *Node, step value.Value) *line {
	return &line{node: n, step: step, size: 1, waits: n.verb == verbWait, returns: n.verb == verbReturn || n.verb == verbBreak}
}

// nest puts lines inside a line's step.
func (l *line) nest(key string, inner []*line) *line {
	if len(inner) > 0 {
		l.step, l.size, l.waits = l.step.With(key, stepsOf(inner)), l.size+sizeOf(inner), l.waits || waits(inner)
	}
	return l
}

func stepsOf(lines []*line) value.Value {
	steps := make([]value.Value, len(lines))
	for i, l := range lines {
		steps[i] = l.step
	}
	return value.List(steps...)
}

func sizeOf(lines []*line) (size int) {
	for _, l := range lines {
		size += l.size
	}
	return size
}

func waits(lines []*line) bool {
	return slices.ContainsFunc(lines, func(l *line) bool { return l.waits })
}

func returns(lines []*line) bool { return len(lines) > 0 && lines[len(lines)-1].returns }

// sequencer turns a graph into steps.
type sequencer struct {
	*Graph
	starts []*Node
	text   string            // of the graph and the names given so far, to find names that are free
	lines  map[*Node][]*line // all that runs from a node on; where ways meet, they share lines
	open   map[*Node]bool    // the nodes that lead to the one being written
	used   map[*Node]bool
	names  map[End]string // of the outputs that a step names
	err    error
}

// refuse notes the first reason why the graph cannot be steps.
func (q *sequencer) refuse(n *Node, hint, format string, args ...any) {
	if q.err == nil {
		d := diag.Errorf(diag.Place{}, format, args...)
		d.Hint = hint
		q.err = q.scope.placed(d, n.ID, n.Record.Pos())
	}
}

func (q *sequencer) tooLong(n *Node) { q.refuse(n, "", "it would take more than %d steps", mostSteps) }

// checkNames refuses steps that use a name before the step that gives it, which a graph may do.
func (q *sequencer) checkNames(steps value.Value) error {
	for _, d := range q.scope.compileSteps(steps).all {
		if !slices.ContainsFunc(q.Problems, func(old diag.Diagnostic) bool { return old.Message == d.Message }) {
			d.Message = "as steps it would have a mistake: " + d.Message
			return q.scope.placed(d, "", 0)
		}
	}
	return nil
}

// inTurn returns the lines of several branches, one after another.
func (q *sequencer) inTurn(branches []*Node) (all []*line) {
	for _, n := range branches {
		all = q.joined(all, n, q.from(n))
	}
	return all
}

// joined puts the branch that begins at a node after the one that runs before it.
func (q *sequencer) joined(first []*line, n *Node, second []*line) []*line {
	if waits(first) && len(second) > 0 {
		q.refuse(n, "wire it before the wait", "%s runs while another branch waits, and steps do one thing at a time", n.Label)
	}
	if sizeOf(first)+sizeOf(second) > mostSteps {
		q.tooLong(n)
		return nil
	}
	return slices.Concat(first, second)
}

// after returns the lines that a node's exit leads to.
func (q *sequencer) after(n *Node, exit string) []*line {
	var branches []*Node
	for _, w := range n.out {
		if !w.Data && w.From.Port == exit {
			branches = append(branches, w.To.Node)
		}
	}
	return q.inTurn(branches)
}

// from returns the lines of a node and of all that follows it.
func (q *sequencer) from(n *Node) []*line {
	if q.open[n] {
		q.refuse(n, "use a Repeat or For each node", "a wire leads back to %s, and steps only go forward", n.Label)
	} else if len(q.open) > mostSteps {
		q.tooLong(n)
	}
	if lines, written := q.lines[n]; written || q.err != nil {
		return lines
	}
	q.open[n], q.used[n] = true, true
	q.lines[n] = q.write(n)
	delete(q.open, n)
	return q.lines[n]
}

func (q *sequencer) write(n *Node) []*line {
	step := q.stepFor(n)
	switch n.verb {
	case verbBroken, verbComment, verbValue:
		return nil
	case verbEntry:
		return q.after(n, exitNext)
	case verbTest, verbCheck:
		return q.branch(n, step)
	case verbSwitch:
		return q.among(n, step)
	case verbScript:
		if slices.ContainsFunc(n.out, func(w *Wire) bool { return w.From.Port != exitNext }) {
			return q.askScript(n)
		}
	case verbLoop:
		body := slices.Concat(q.keep(n, "item", "=item"), q.keep(n, "index", "=index"), q.after(n, exitDo))
		return append([]*line{newLine(n, step).nest("do", body)}, q.after(n, exitNext)...)
	case verbRun, verbCode:
		switch f := q.scope.Step(step); {
		case !n.gives(resultOut.Name) || f.action == nil && n.verb == verbRun:
		case n.local() != "":
			return slices.Concat([]*line{newLine(n, step)}, q.keep(n, resultOut.Name, "="+n.local()), q.after(n, exitNext))
		case n.verb == verbCode || f.action.Result != nil:
			step = step.WithAt([]string{asSpec.Name}, value.Str(q.name(n.End(resultOut.Name))))
		default:
			return append(q.keep(n, resultOut.Name, "="+(&writer{text: q.text}).call("run", &f)), q.after(n, exitNext)...)
		}
	case verbLet:
		return slices.Concat([]*line{newLine(n, step)}, q.keep(n, valueSpec.Name, "="+n.local()), q.after(n, exitNext))
	}
	return append([]*line{newLine(n, step)}, q.after(n, exitNext)...)
}

// sharedEnd returns how many lines at their end some ways all have.
func sharedEnd(ways ...[]*line) (shared int) {
	first := ways[0]
	for !slices.ContainsFunc(ways, func(way []*line) bool {
		return shared == len(way) || way[len(way)-1-shared] != first[len(first)-1-shared]
	}) {
		shared++
	}
	return shared
}

// branch returns an If step, and after it whatever both of its ways come to.
func (q *sequencer) branch(n *Node, step value.Value) []*line {
	yes, no := q.after(n, exitTrue), q.after(n, exitFalse)
	shared := sharedEnd(yes, no)
	rest := yes[len(yes)-shared:]
	yes, no = yes[:len(yes)-shared], no[:len(no)-shared]
	// What follows a way that returns may stand after the If, where other ways can come to it too.
	if shared == 0 && returns(yes) {
		no, rest = nil, no
	} else if i := slices.IndexFunc(yes, func(l *line) bool { return l.node.isJoin() }); shared == 0 && returns(no) && i >= 0 {
		yes, rest = yes[:i], yes[i:]
	}
	l := newLine(n, step).nest("then", yes).nest("else", no)
	if l.size+sizeOf(rest) > mostSteps {
		q.tooLong(n)
	}
	return append([]*line{l}, rest...)
}

// isJoin reports whether running comes to the node by several wires.
func (n *Node) isJoin() bool {
	return len(slices.DeleteFunc(slices.Clone(n.in), func(w *Wire) bool { return w.Data })) > 1
}

// askScript writes a Script node that goes on by what it returns.
func (q *sequencer) askScript(n *Node) []*line {
	answer, next := asExpression(n.key("body").Value.Str()), q.after(n, exitNext)
	if len(next) == 0 {
		return q.branch(n, keyed("op", "if", "test", answer))
	}
	name := q.name(n.End("answer"))
	first := append([]*line{newLine(n, keyed("op", "let", "name", name, "value", "="+answer))}, next...)
	return q.joined(first, n, q.branch(n, keyed("op", "if", "test", name)))
}

// stepFor returns a node as a step, with an expression in the place of each data wire.
func (q *sequencer) stepFor(n *Node) value.Value {
	keys := without(n.Record, "id", "kind", "x", "y")
	for i := range n.Inputs {
		if in := &n.Inputs[i]; n.fed(in.Name) {
			keys = keys.WithAt(in.Path, q.fedValue(n, in))
		}
	}
	switch k := findKind(asNode, n.Kind); {
	case k == nil:
		return keys
	case n.verb == verbCheck:
		return keyed("op", "if").With("test", without(keys, "comment")).With("comment", keys.Fold("comment"))
	default:
		return merged(keyed("op", k.op), keys)
	}
}

// fedValue returns what an author would write for an input, in place of its data wire if it has one.
func (q *sequencer) fedValue(n *Node, in *Input) value.Value {
	wires := slices.DeleteFunc(slices.Clone(n.in), func(w *Wire) bool { return w.To.Port != in.Name })
	if len(wires) == 0 || q.err != nil {
		return in.Value
	}
	if len(wires) > 1 {
		q.refuse(n, "leave one", "several wires feed %s of %s", in.Spec.Label, n.Label)
	}
	giver, given := wires[0].From.Node, Input{Spec: valueSpec}
	if giver.operation != nil {
		code := giver.codeWith(func(part *Input) string {
			return source(asPart(Input{Spec: part.Spec, Value: q.fedValue(giver, part)}))
		})
		if q.used[giver], given.Value = true, value.Str("="+code); len(code) > longestExpression {
			q.refuse(giver, "name a part of it with Let", "its wires would make an expression of more than %d characters", longestExpression)
		}
	} else if giver.Kind == "value" {
		q.used[giver], given.Value = true, q.fedValue(giver, &giver.Inputs[0])
	} else {
		code := q.reading(wires[0].From)
		if written := in.Value; !isBlank(written) && (giver.verb == verbRun || q.mayRunWithout(n, giver)) {
			code += " ?? (" + inputCode(in) + ")"
		}
		given.Value = value.Str("=" + code)
	}
	if in.Role == RoleExpression {
		return value.Str(source(&given))
	}
	if _, _, err := authored(&Input{Spec: in.Spec, Value: given.Value}); err != nil {
		return value.Str("=" + source(&given)) // such as a list to go through, which only an expression can give
	}
	return given.Value
}

func inputCode(in *Input) string {
	if in.Role == RoleExpression {
		return closed(codeOf(in.Value))
	}
	return source(in)
}

// mayRunWithout reports whether running can come from a start to a node by a way that misses another.
func (q *sequencer) mayRunWithout(n, other *Node) bool {
	reached := reachedFrom(slices.DeleteFunc(slices.Clone(q.starts), func(start *Node) bool { return start == other }), other)
	return other.verb != verbEntry && (reached[n] || n.verb == verbValue)
}

// reading returns the JavaScript that reads an output.
func (q *sequencer) reading(out End) string {
	switch n := out.Node; n.outputNamed(out.Port).from {
	case fromParam:
		return script.Property("params", out.Port)
	case fromPayload:
		return script.Property("event", out.Port)
	case fromSource, fromTarget:
		return out.Port
	case fromItem, fromIndex:
		if !q.hasOther(n, verbLoop) {
			return out.Port
		}
	case fromLet, fromResult:
		name := n.local()
		twin := func(other *Node) bool { return other != n && other.local() == name }
		if name != "" && !slices.ContainsFunc(q.Nodes, twin) && !q.hasOther(n, verbScript) { // nothing else changes it
			return name
		}
	}
	return q.name(out)
}

func (q *sequencer) hasOther(n *Node, v verb) bool {
	return slices.ContainsFunc(q.Nodes, func(other *Node) bool { return other != n && other.verb == v })
}

// gives reports whether a data wire leaves one of the node's outputs.
func (n *Node) gives(port string) bool {
	return slices.ContainsFunc(n.out, func(w *Wire) bool { return w.Data && w.From.Port == port })
}

// keep returns the Let step that names an output for the wires that read it, if they need one.
func (q *sequencer) keep(n *Node, port, written string) []*line {
	if !n.gives(port) || "="+q.reading(n.End(port)) == written {
		return nil
	}
	return []*line{newLine(n, keyed("op", "let", "name", q.name(n.End(port)), "value", written))}
}

// name returns the name that stands for an output, which the graph uses for nothing else.
func (q *sequencer) name(out End) string {
	if q.names[out] == "" {
		stem := "the" + strings.ToUpper(out.Port[:1]) + out.Port[1:]
		name := stem
		for n := 2; strings.Contains(q.text, name); n++ {
			name = stem + strconv.Itoa(n)
		}
		q.names[out], q.text = name, q.text+" "+name
	}
	return q.names[out]
}
