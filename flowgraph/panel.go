// Package flowgraph is Object Flow: the editor of a Thing's, a blueprint's or the scene's flow, and
// of a component's named graphs. In play it shows the graph running.
//
// The document is the only model. A board is the graph laid out, made anew after each change; the
// sheet draws it into one picture and turns the mouse into gestures; commands write a changed draft back.
// Use the package on Fyne's goroutine only.
package flowgraph

import (
	"cmp"
	"maps"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/ui/kit/widgets"
)

// Panel edits one graph at a time.
type Panel struct {
	widget.BaseWidget
	// OnInspect is told when the Inspector comes to have a node to show, and when it no longer does.
	OnInspect func(showing bool)

	ed       *edit.Editor
	embedded bool
	hidden   bool
	stop     func()

	subject  subject
	source   source
	scope    flow.Scope
	failures failures
	failed   map[string]diag.Diagnostic // what went wrong in play, by node
	unrun    []flow.Site
	board    *board
	views    map[subject]camera // where each graph was left

	selection  map[string]bool // by the boxes' keys
	pickedWire string

	look      *look
	tracer    *tracer
	sheet     *sheet
	bar       *bar
	hint      *widgets.Hint
	inspector *inspector
	inPlace   func() // renews the control that is open over the canvas, if one is
	content   fyne.CanvasObject
}

// New returns a Panel that shows the flow of the selected Thing, or with none that of the scene or
// of the blueprint that is open. Its owner finds a place for the Inspector.
func New(ed *edit.Editor) *Panel {
	p := newPanel(ed, false)
	p.follow()
	return p
}

// NewEmbedded is New for components' graphs. The Panel shows nothing until ShowGraph.
func NewEmbedded(ed *edit.Editor) *Panel {
	p := newPanel(ed, true)
	p.bar.picker.Hide()
	p.reload(true)
	return p
}

func newPanel(ed *edit.Editor, embedded bool) *Panel {
	among := inFlows
	if embedded {
		among = inGraphs
	}
	p := &Panel{ed: ed, embedded: embedded, views: map[subject]camera{}, tracer: &tracer{ed: ed, breakpoints: newBreakpoints(ed, among)}}
	p.look = newLook(p.nameOf)
	p.sheet, p.inspector = newSheet(p), newInspector(p)
	p.bar = newBar(p)
	p.hint = widgets.NewHint("flow", "A flow starts with an event, such as a touch or a key, and is wired on to what should happen. "+
		"Right-click or press Tab to add a node.", widgets.NewButton("Add the first node", "add", p.searchMiddle).WithLook(widgets.Primary))
	p.content = widgets.Column(0, p.bar.Container, widgets.Grow(container.NewStack(p.sheet, p.hint)))
	p.stop = ed.Subscribe(p.changed)
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *Panel) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.content) }

// Inspector returns the panel that edits the selected node.
func (p *Panel) Inspector() fyne.CanvasObject { return p.inspector.content }

// ShowGraph shows one of a project component's named graphs, or with no component nothing.
func (p *Panel) ShowGraph(component, graph string) {
	p.show(subject{component: component, graph: graph})
}

// SetShown says whether the Panel can be seen. While it cannot, it traces nothing, though breakpoints still hold.
func (p *Panel) SetShown(shown bool) {
	if p.hidden != shown {
		return
	}
	if p.hidden = !shown; shown {
		p.reload(true)
		p.Focus()
	}
	p.watch()
	p.inspector.update()
}

// Focus gives the keyboard to the canvas, unless a game has it.
func (p *Panel) Focus() {
	if p.subject != (subject{}) && (!p.ed.Playing() || p.ed.Paused()) {
		widgets.Focus(p.sheet)
	}
}

// Reveal selects the node of a place and brings it into view. The place's Thing must be selected already.
func (p *Panel) Reveal(place diag.Place) {
	if graph, named := strings.CutPrefix(place.Member, "graphs."); named && p.embedded {
		p.ShowGraph(place.Component, graph)
	} else if id := edit.ID(place.Record); !p.embedded && place.Member == "flow" {
		if !p.ed.Exists(id) {
			id = p.ed.Targets()[0]
		}
		p.show(subject{thing: id})
	}
	p.reload(false)
	if b := p.board.byKey[place.Node]; b != nil {
		p.selectBoxes(b)
		p.sheet.revealed = b.key
	}
}

// Close stops following the Editor.
func (p *Panel) Close() {
	p.stop()
	p.tracer.detach()
}

func (p *Panel) changed(c edit.Change) {
	if c.Has(edit.Shown) {
		p.tracer.breakpoints.recall()
	}
	if !p.embedded && c.Has(edit.Selection|edit.Shown) && !p.watchingTheDead() {
		p.follow()
	}
	if !p.hidden && c.Has(edit.Edited|edit.Shown|edit.Console|edit.Ticked) {
		// Nodes and their remedies name other Things.
		p.reload(c.Has(edit.Names) || c.Has(edit.Tree|edit.Components) && !p.ed.Playing())
	}
	if c.Has(edit.Edited | edit.Shown | edit.Playback | edit.Ticked) {
		p.watch()
	}
	if c.Has(edit.Status) && !p.ed.Project.Modified() { // it may have been saved, with other names or under another one
		p.tracer.breakpoints.remember()
	}
}

// watchingTheDead reports whether the shown Thing has been destroyed in play. Its flow stays, to show its last moments.
func (p *Panel) watchingTheDead() bool {
	return p.ed.Playing() && len(p.ed.Selection()) == 0 && p.ed.Thing(p.subject.thing) == nil
}

// follow shows the flow of what is selected.
func (p *Panel) follow() {
	targets := p.ed.Targets()
	p.show(subject{thing: targets[len(targets)-1]})
}

func (p *Panel) show(s subject) {
	if s == p.subject && p.board != nil {
		return
	}
	p.sheet.cancel()
	if delete(p.views, p.subject); p.sheet.steered {
		p.views[p.subject] = p.sheet.view
	}
	p.subject, p.selection, p.pickedWire = s, nil, ""
	p.sheet.view, p.sheet.steered = p.views[s]
	if !p.hidden {
		p.reload(true)
	}
	p.watch()
}

// reload makes the board anew if anything that it shows has changed, or if it is forced to.
func (p *Panel) reload(force bool) {
	src, scope := p.subject.read(p.ed)
	failed := p.failures.of(p.ed, p.subject, src.flow)
	if !force && src.same(p.source) && scope.OnScene == p.scope.OnScene && maps.Equal(failed, p.failed) {
		return
	}
	p.sheet.cancel()
	p.source, p.scope, p.failed, p.sheet.hover = src, scope, failed, spot{}
	p.board = p.newBoard(src.flow, failed)
	p.veilUnrun()
	widgets.SetVisible(p.hint, len(p.board.boxes) == 0 && p.subject != subject{})
	if p.inPlace != nil {
		p.inPlace()
	}
	p.inspector.update()
	p.bar.update()
	p.sheet.Redraw()
}

// watch keeps the trace and all that shows it in step with the game.
func (p *Panel) watch() {
	if p.hidden {
		p.tracer.show(subject{})
	} else {
		p.tracer.show(p.subject)
	}
	p.tracer.sync()
	p.tracer.report()
	if !p.hidden {
		p.bar.update()
		p.inspector.showLive()
		p.sheet.Redraw()
	}
}

// nameOf shows a ref by GUID as the name of its Thing.
func (p *Panel) nameOf(ref string) string {
	return cmp.Or(p.env().NameOf(ref), ref)
}
