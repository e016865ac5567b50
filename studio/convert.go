package studio

import (
	"errors"
	"slices"
	"strings"

	"diorama/internal/form"
	"diorama/internal/widgets"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/value"
)

// convert turns the body into another kind that does the same. Where it cannot, it asks before it starts afresh.
func (b *body) convert(to string) {
	from := b.kind()
	if to == from {
		return
	}
	text, err := b.source().Str(), error(nil)
	if from == "steps" {
		text, err = b.scope().ToScript(b.source())
	} else if from == "graph" {
		text, err = b.graphAsScript()
	}
	if err == nil {
		b.try(b.become(to, text))
		return
	}
	widgets.Ask(b.canvas(), "This cannot be converted", sentenceOf(err)+" You can start afresh; Undo brings this back.", widgets.Cancel(),
		widgets.Choice{Label: "Start afresh", Look: widgets.Danger, Do: func() { b.try(b.become(to, "")) }})
}

func sentenceOf(err error) string {
	text := form.Reason(err).Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

// graphAsScript reads a graph that is no more than become made of a script.
func (b *body) graphAsScript() (string, error) {
	graph := b.current.Record.At(graphs.key, b.source().Str())
	nodes := graph.Fold("nodes")
	last := nodes.Item(1)
	answer, computed := field.Expression(last.Fold("value"))
	switch chained := nodes.Len() == 2 && graph.Fold("wires").Len() == 1; {
	case nodes.Len() < 2:
		return "", nil
	case chained && last.Fold("kind").Str() == "script":
		_, source := flow.Body(last.Fold("body"))
		return source.Str(), nil
	case chained && last.Fold("kind").Str() == "return" && computed:
		return "return " + answer, nil
	}
	return "", errors.New("a graph does not turn into Steps or a Script")
}

// become makes the body one of a kind that runs a script, which may be empty.
func (b *body) become(kind, text string) error {
	record, source, old := b.current.Record, value.Str(text), b.source().Str()
	wasGraph, answers := b.kind() == "graph", b.Studio.at.group == conditions
	switch {
	case kind == "steps" && strings.TrimSpace(text) == "":
		source = value.List()
	case kind == "steps" && answers:
		source = value.List(keyed("op", "return", "value", "="+asExpression(text)))
	case kind == "steps":
		source = value.List(keyed("op", "script", "body", text))
	case kind == "graph":
		source = value.Str(form.FreeName(strings.ReplaceAll(b.Studio.at.name, ".", "_"), graphs.names(record)))
		record = record.WithAt([]string{graphs.key, source.Str()}, graphOf(text, answers))
	}
	record = record.WithAt(b.at(), withBody(b.memberRecord(), kind, source))
	if wasGraph && !runsGraph(record, old) {
		record = with(record, []string{graphs.key, old}, value.Value{})
	}
	return b.store("Convert to "+kind, record)
}

// asExpression returns an expression for what a script returns.
func asExpression(text string) string {
	text = strings.TrimSuffix(strings.TrimSpace(text), ";")
	if rest, ok := strings.CutPrefix(text, "return "); ok && !strings.ContainsAny(rest, ";\n") {
		return rest
	}
	return "(() => { " + text + "\n})()"
}

// graphOf returns a graph that runs a script.
func graphOf(text string, answers bool) value.Value {
	nodes, wires := value.List(keyed("id", "start", "kind", "start")), value.List()
	if strings.TrimSpace(text) != "" {
		node := keyed("id", "code", "kind", "script", "body", text)
		if answers {
			node = keyed("id", "code", "kind", "return", "value", "="+asExpression(text))
		}
		nodes, wires = nodes.Append(node), wires.Append(keyed("from", "start", "to", "code"))
	}
	return value.Record(value.M("nodes", nodes), value.M("wires", wires))
}

// runsGraph reports whether any body of a component's record is a graph.
func runsGraph(record value.Value, name string) bool {
	for _, g := range groups {
		for _, key := range g.names(record) {
			kind, source := flow.Body(record.At(member{group: g, name: key}.path()...))
			if g.body && kind == "graph" && strings.EqualFold(source.Str(), name) {
				return true
			}
		}
	}
	return false
}

// keyed returns a record of text from keys and values in turn.
func keyed(pairs ...string) value.Value {
	var members []value.Member
	for pair := range slices.Chunk(pairs, 2) {
		members = append(members, value.M(pair[0], value.Str(pair[1])))
	}
	return value.Record(members...)
}
