package inspector

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// placeholder is the card of a component that is inert. It shows why, and the data that is kept.
type placeholder struct {
	*form.Card
	reason, data string
}

// placeholderFor returns the card for the nth placeholder of the targets.
func (in *Inspector) placeholderFor(state edit.Card, n int) fyne.CanvasObject {
	data := keptText(state)
	if n < len(in.inert) {
		if p := in.inert[n]; p.Title() == state.Type && p.reason == state.Reason && p.data == data {
			return p.Card
		}
	}
	p := &placeholder{form.NewCard(state.Type, "warning", theme.Warning, widgets.NewParagraph(state.Reason, theme.Warning)), state.Reason, data}
	if data != "" {
		p.Body.Add(widgets.NewParagraph(data, theme.Dim))
	}
	p.SetState("placeholder", false)
	p.AddMenu(func() (items []widgets.Item) {
		defined := slices.ContainsFunc(in.editor.Doc.Scene().Definitions, func(def value.Value) bool {
			return strings.EqualFold(def.Fold("id").Str(), state.Type)
		})
		if defined && in.OnStudio != nil {
			items = append(items, widgets.Item{Title: "Edit in Studio", Icon: "studio", Pick: func() { in.OnStudio(state.Type) }})
		}
		return append(items,
			widgets.Item{Title: "Copy its data", Icon: "copy", Pick: func() { fyne.CurrentApp().Clipboard().SetContent(data) }},
			widgets.Item{Title: "Remove", Icon: "delete", Color: theme.Error, Pick: func() { in.remove(state.Type, state.Type) }})
	})
	in.inert = append(in.inert[:min(n, len(in.inert))], p)
	return p.Card
}

func keptText(state edit.Card) string {
	if source := state.Kept.Extra.Get(record.KeySource); source.IsSet() {
		return cmp.Or(source.Str(), strings.Join(source.Strings(), "\n"))
	}
	var lines []string
	for _, m := range slices.Concat(state.Kept.Fields.Members(), state.Kept.Extra.Members()) {
		lines = append(lines, m.Key+" = "+m.Value.JSON())
	}
	return strings.Join(lines, "\n")
}
