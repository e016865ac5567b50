package studio

import (
	"slices"
	"strings"

	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// original is a body as its author last left it, with all that it has been converted to since.
// Conversions start from it, so that looking at another kind loses nothing.
type original struct {
	flow.Converted
	written value.Value // the whole member
	made    []flow.Converted
}

// whole returns the body, with a graph in the place of its name.
func (b *body) whole() flow.Converted {
	if b.kind() == "graph" {
		return flow.Converted{Kind: "graph", Source: b.current.Record.At(graphs.key, b.source().Str())}
	}
	return flow.Converted{Kind: b.kind(), Source: b.source()}
}

// memberID tells the open member from those of every component.
func (b *body) memberID() string { return b.current.ID + "." + b.Studio.at.String() }

// convert turns the body into another kind that does the same. It asks first if the result would be
// a surprise, and where there is none it offers an empty body.
func (b *body) convert(to string) {
	b.flush()
	now, last := b.whole(), b.originals[b.memberID()]
	from := last
	if !slices.ContainsFunc(last.made, func(c flow.Converted) bool { return c.Kind == now.Kind && c.Source.Equal(now.Source) }) {
		from = original{Converted: now, written: b.get(b.at)}
	} else if to == from.Kind {
		b.become(from, from.Converted)
		return
	}
	if to == now.Kind {
		return
	}
	result, err := b.scope().Convert(from.Kind, from.Source, to)
	if from.Kind == "script" && last.Kind == to && last.Source.Len() > 0 {
		result.Caveat = "The script has been edited, and cannot be taken apart again: it stays one piece of JavaScript."
	}
	switch {
	case err != nil:
		empty, _ := b.scope().Convert("script", value.Str(""), to)
		widgets.Ask(b.canvas(), "This cannot be converted", sentenceOf(err)+" You can start afresh; Undo brings this back.", widgets.Cancel(),
			widgets.Choice{Label: "Start afresh", Look: widgets.Danger, Do: func() { b.become(from, empty) }})
	case result.Caveat != "":
		widgets.Ask(b.canvas(), "Convert it?", result.Caveat+" Undo brings it back as it is.", widgets.Cancel(),
			widgets.Choice{Label: "Convert", Look: widgets.Primary, Do: func() { b.become(from, result) }})
	default:
		b.become(from, result)
	}
}

func sentenceOf(err error) string { return capital(form.Reason(err).Error()) + "." }

// become replaces the body with an original or with what it converts to. A graph gets a name among the component's.
func (b *body) become(from original, next flow.Converted) {
	from.made = append(from.made, next)
	b.originals[b.memberID()] = from
	record, source := replaced(b.current.Record, b.at(), value.Str("")), next.Source
	kind, was := flow.Body(from.written)
	if next.Kind == "graph" {
		name := strings.ReplaceAll(b.Studio.at.name, ".", "_")
		if kind == "graph" {
			name = was.Str()
		}
		if kind != "graph" || !record.At(graphs.key, name).Equal(source) { // else other bodies have gone on running it
			name = form.FreeName(name, graphs.names(record))
		}
		record, source = record.WithAt([]string{graphs.key, name}, source), value.Str(name)
	}
	member := withBody(b.memberRecord(), next.Kind, source)
	if kind == next.Kind && was.Equal(source) && besidesBody(member).Equal(besidesBody(from.written)) {
		member = from.written // to the letter
	}
	b.try(b.store("Convert to "+next.Kind, record.WithAt(b.at(), member)))
}

// besidesBody returns the rest of a member, such as its parameters.
func besidesBody(member value.Value) value.Value {
	if member.Kind() != value.KindRecord {
		return value.Record()
	}
	return withBody(member, "script", value.Value{}).WithAt([]string{"kind"}, value.Value{})
}
