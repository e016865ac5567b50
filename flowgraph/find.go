package flowgraph

import (
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

func (p *Panel) searchCorner() fyne.Position {
	return p.sheet.onCanvas(p.sheet.toGraph(geom.Vec{X: 12, Y: 12}))
}

// findNode searches the nodes of the graph that is shown.
func (p *Panel) findNode() {
	var items []widgets.Item
	for _, b := range p.board.boxes {
		item := form.NodeItem(p.scope, b.Record, func() {
			widgets.Focus(p.sheet)
			if b := p.board.byKey[b.key]; b != nil {
				p.selectBoxes(b)
				p.sheet.bringIntoView(boundsOf([]*box{b}))
			}
		})
		item.Title, item.Keywords = b.title, item.Keywords+" "+item.Title
		items = append(items, item)
	}
	widgets.ShowSearch(widgets.CanvasOf(p.sheet), p.searchCorner(), widgets.Search{Placeholder: "Find a node in this graph", Items: items, Width: 440,
		OnCancel: func() { widgets.Focus(p.sheet) }})
}

// symbolsOf lists the actions, conditions, events, variables and inputs that a node names.
func (p *Panel) symbolsOf(b *box) (symbols []edit.Symbol) {
	uses.Walk{Registry: p.scope.Registry, Change: func(m record.Mention) string {
		if m.Kind == record.RenameEvent && m.In == "" && b.Component != nil { // a component's own event goes by its bare name
			m.In = b.Component.ID
		}
		if s, is := edit.SymbolOf(m); is && !slices.Contains(symbols, s) {
			symbols = append(symbols, s)
		}
		return m.Text
	}}.Flow(value.Record(value.M("nodes", value.List(b.Record))))
	return symbols
}

// withSymbol does something with what the selected node names. If that is several things, it asks which.
func (p *Panel) withSymbol(do func(edit.Symbol)) {
	c, chosen := widgets.CanvasOf(p.sheet), p.selected()
	if len(chosen) != 1 {
		widgets.Toast(c, "Select one node first.")
		return
	}
	var items []widgets.Item
	for _, s := range p.symbolsOf(chosen[0]) {
		items = append(items, form.SymbolItem(p.ed, s, func() { do(s) }))
	}
	switch len(items) {
	case 0:
		widgets.Toast(c, "This node names no action, condition, event, variable or input.")
	case 1:
		items[0].Pick()
	default:
		widgets.ShowMenu(c, p.sheet.onCanvas(chosen[0].rect.Center()), items...)
	}
}

func (p *Panel) findUses(s edit.Symbol) {
	form.ShowUses(widgets.CanvasOf(p.sheet), p.searchCorner(), p.ed, s)
}

// goToDefinition opens a component's member, a built-in's reference, or the scene that declares a name.
// An event of the author's own has no definition but the places that send and hear it.
func (p *Panel) goToDefinition(s edit.Symbol) {
	c, def := widgets.CanvasOf(p.sheet), p.scope.Registry.Get(s.In)
	switch {
	case def != nil && def.IsProject():
		p.ed.Reveal(diag.Place{Component: def.ID, Member: string(s.Kind) + "s." + s.Name})
	case def != nil:
		form.ShowReference(c, def.Label+" is built in", def)
	default:
		for _, f := range p.ed.UsesOf(s) {
			if f.Declares && (f.Doc == nil || f.Doc == p.ed.Doc || slices.Contains(p.ed.Doc.Included(), f.Doc)) {
				p.report(p.ed.GoTo(f))
				return
			}
		}
		p.findUses(s)
	}
}
