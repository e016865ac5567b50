package studio

import (
	"strings"

	"diorama/internal/form"
	"diorama/internal/widgets"
	"diorama/runtime/flow"
	"diorama/runtime/value"
)

// convert turns the body into another kind that does the same. It asks first if the result would be
// a surprise, and where there is none it offers an empty body.
func (b *body) convert(to string) {
	from, source := b.kind(), b.source()
	if to == from {
		return
	}
	if from == "graph" {
		source = b.current.Record.At(graphs.key, source.Str())
	}
	switch result, err := b.scope().Convert(from, source, to); {
	case err != nil:
		empty, _ := b.scope().Convert("script", value.Str(""), to)
		widgets.Ask(b.canvas(), "This cannot be converted", sentenceOf(err)+" You can start afresh; Undo brings this back.", widgets.Cancel(),
			widgets.Choice{Label: "Start afresh", Look: widgets.Danger, Do: func() { b.become(empty) }})
	case result.Caveat != "":
		widgets.Ask(b.canvas(), "Convert it?", result.Caveat+" Undo brings it back as it is.", widgets.Cancel(),
			widgets.Choice{Label: "Convert", Look: widgets.Primary, Do: func() { b.become(result) }})
	default:
		b.become(result)
	}
}

func sentenceOf(err error) string { return capital(form.Reason(err).Error()) + "." }

// become replaces the body. A graph gets a name among the component's.
func (b *body) become(next flow.Converted) {
	record := replaced(b.current.Record, b.at(), value.Str(""))
	if next.Kind == "graph" {
		name := form.FreeName(strings.ReplaceAll(b.Studio.at.name, ".", "_"), graphs.names(record))
		record, next.Source = record.WithAt([]string{graphs.key, name}, next.Source), value.Str(name)
	}
	b.try(b.store("Convert to "+next.Kind, record.WithAt(b.at(), withBody(b.memberRecord(), next.Kind, next.Source))))
}
