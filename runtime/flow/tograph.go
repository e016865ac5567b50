package flow

import (
	"strconv"

	"diorama/runtime/value"
)

// stepsAsGraph returns a graph with a node for each step. Steps that give a value a name which a graph
// cannot have become one Script node.
func (s Scope) stepsAsGraph(steps value.Value) (value.Value, error) {
	if err := s.checkSteps(steps); err != nil {
		return value.Value{}, err
	}
	graph := s.wired(steps)
	d, broken := firstError(s.Graph(graph).Problems)
	if !broken {
		return graph, nil
	}
	if text, err := s.stepsAsScript(steps); err == nil {
		return s.wired(s.scriptAsSteps(text)), nil
	}
	return value.Value{}, s.placed(d, "", 0)
}

// wired joins steps up as stepLinker does, so that the graph compiles to the same program.
func (s Scope) wired(steps value.Value) value.Value {
	w := wirer{Scope: s, uses: map[string]int{}}
	w.list(steps, []string{w.add("start", keyed("kind", "start"))})
	return value.Record(value.M("nodes", value.List(w.nodes...)), value.M("wires", value.List(w.wires...)))
}

// wirer turns steps into nodes and wires.
type wirer struct {
	Scope
	nodes, wires []value.Value
	uses         map[string]int // of each id
}

// add adds a node under a free id like the one wanted, and returns the id.
func (w *wirer) add(wanted string, node value.Value) string {
	id := wanted
	for w.uses[id] > 0 {
		w.uses[wanted]++
		id = wanted + strconv.Itoa(w.uses[wanted])
	}
	w.uses[id]++
	w.nodes = append(w.nodes, value.Record(append([]value.Member{value.M("id", value.Str(id))}, node.Members()...)...))
	return id
}

// list wires steps on from some open ports, and returns the ports that are open after them.
func (w *wirer) list(steps value.Value, open []string) []string {
	for _, step := range steps.Items() {
		f := w.Step(step)
		name := f.Kind
		if f.action != nil {
			name = f.action.Name
		}
		id := w.add(name, nodeFor(&f))
		for _, port := range open {
			w.wires = append(w.wires, keyed("from", port, "to", id))
		}
		switch open = []string{id}; f.verb {
		case verbTest, verbCheck:
			open = append(w.list(step.Fold("then"), []string{id + "." + exitTrue}), w.list(step.Fold("else"), []string{id + "." + exitFalse})...)
		case verbLoop:
			w.list(step.Fold("do"), []string{id + "." + exitDo})
		case verbSwitch:
			open = nil
			for _, b := range f.Blocks {
				open = append(open, w.list(step.Fold(b.Key), []string{id + "." + b.Key})...)
			}
		case verbReturn, verbBreak:
			open = nil
		}
	}
	return open
}

// nodeFor returns a step as a node, with no id and without the steps inside it.
func nodeFor(f *Form) value.Value {
	name, keys := findKind(asStep, f.Kind).node, without(f.record, "op")
	for _, b := range f.Blocks {
		keys = without(keys, b.Key)
	}
	if f.verb == verbCheck {
		name, keys = "componentCondition", merged(keys.Fold("test"), without(keys, "test"))
	}
	return merged(keyed("kind", name), keys)
}

// without returns a record without some keys, in any letter case.
func without(record value.Value, keys ...string) value.Value {
	for _, key := range keys {
		record = record.WithAt([]string{key}, value.Value{})
	}
	return record
}

func merged(record, more value.Value) value.Value {
	for _, m := range more.Members() {
		record = record.With(m.Key, m.Value)
	}
	return record
}
