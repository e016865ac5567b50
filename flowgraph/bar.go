package flowgraph

import (
	"fmt"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// bar is the strip over the canvas: whose flow it is, how it stands, and the tools.
type bar struct {
	*fyne.Container
	panel  *Panel
	picker *widgets.Button
	status *widgets.Label
	// blueprint gives an instance a flow of its own, or takes that back.
	blueprint *widgets.Button
}

func newBar(p *Panel) *bar {
	b := &bar{panel: p, status: widgets.NewDimLabel("")}
	b.status.Shrink = true
	b.picker = widgets.NewButton("", "flow", p.pickSubject).WithLook(widgets.Flat)
	b.picker.Tip = "Show another flow. Selecting a Thing shows its own."
	b.blueprint = widgets.NewButton("", "blueprint", b.override).WithLook(widgets.Flat)
	b.blueprint.Color = theme.Override
	tool := func(icon, tip, keys string, run func()) *widgets.Button {
		return widgets.NewIconButton(icon, tip, func() { p.ed.Flush(); widgets.Focus(p.sheet); run() }).WithKeys(keys)
	}
	add := widgets.NewButton("Add node", "add", p.searchMiddle).WithKeys("Tab")
	add.Tip = "Search every event, condition and action"
	b.Container = widgets.Box(theme.Panel, widgets.Pad(4, 3, widgets.Row(theme.Gap, b.picker, widgets.Grow(b.status), b.blueprint, add,
		tool("search", "Find a node", "Ctrl+F", p.findNode), tool("comment", "Add a comment, round the selected nodes", "C", p.addComment),
		tool("tidy", "Tidy the layout", "T", p.tidy), tool("fit", "Fit the graph in view", "F", p.fit))))
	return b
}

func (p *Panel) searchMiddle() {
	p.ed.Flush()
	p.search(opening{at: p.sheet.toGraph(geom.Vec{X: 32, Y: 32})})
}

func (b *bar) update() {
	p := b.panel
	if title := p.subject.title(p.ed); title != b.picker.Text {
		b.picker.Set(title, "flow")
		b.Refresh()
	}
	text, ink := b.state()
	b.status.Color = ink
	b.status.SetText(text)
	button := map[edit.Source]string{edit.Inherited: "Make its own", edit.Overridden: "Revert"}[p.source.inherited]
	if edit.IsSpawned(p.subject.thing) {
		button = ""
	}
	if button != b.blueprint.Text || b.blueprint.Visible() != (button != "") {
		b.blueprint.Set(button, "blueprint")
		b.blueprint.Tip = map[edit.Source]string{edit.Inherited: "Give this instance a copy of the flow, to change it here alone",
			edit.Overridden: "Drop this instance's own flow, and follow its blueprint again"}[p.source.inherited]
		widgets.SetVisible(b.blueprint, button != "")
		b.Refresh()
	}
}

// state returns the one thing most worth saying of the graph.
func (b *bar) state() (string, theme.Ink) {
	p := b.panel
	live := p.tracer.moment()
	if live != nil && p.board.byKey[live.stop] != nil {
		return fmt.Sprintf("Paused at %s in tick %d. F10 steps; F6 goes on.", p.board.byKey[live.stop].title, live.frame), theme.Warning
	}
	for _, d := range p.board.graph.Problems {
		if d.Node == "" && d.Severity == diag.Error {
			return reason(d, ""), theme.Error
		}
	}
	switch {
	case live != nil && p.tracer.first > 0:
		return fmt.Sprintf("Live, counting from %.0f s", float64(p.tracer.first)/world.TicksPerSecond), theme.Playing
	case live != nil:
		return "Live", theme.Playing
	case p.source.inherited == edit.Inherited:
		return "From its blueprint: changes reach every instance", theme.Override
	case len(p.board.graph.Problems) > 0:
		return form.Count(len(p.board.boxes), "node") + ", " + form.Count(len(p.board.graph.Problems), "problem"), theme.Warning
	}
	return form.Count(len(p.board.boxes), "node"), theme.Dim
}

func (b *bar) override() {
	p := b.panel
	if p.source.inherited == edit.Inherited {
		p.report(p.ed.SetFlow(p.subject.thing, "Override flow", p.board.draft().done()))
	} else {
		p.report(p.ed.SetFlow(p.subject.thing, "Revert flow", value.Value{}))
	}
}
