package flowgraph

import (
	"fmt"
	"slices"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// showMenu offers what can be done with a spot.
func (p *Panel) showMenu(on spot, at geom.Vec) {
	var items []widgets.Item
	switch s := on.strand; {
	case on.socket != nil && on.socket.wired:
		items = []widgets.Item{{Title: "Remove its wires", Icon: "cut", Note: "Alt+click", Pick: func() { p.unplug(on.socket) }}}
	case on.box != nil:
		if !p.selection[on.box.key] {
			p.selectBoxes(on.box)
		}
		items = p.nodeMenu()
	case s != nil:
		p.pickWire(s)
		items = []widgets.Item{{Title: "Remove wire", Icon: "delete", Note: "Delete", Pick: func() { p.removeWire(s) }},
			{Title: "Insert a node…", Icon: "add", Note: "Double-click", Disabled: s.Data || s.Problem != "", Pick: func() { p.splice(s, at) }}}
		if last := !slices.ContainsFunc(p.board.strands, func(o *strand) bool { return o.from == s.from && o.turn > s.turn }); s.turn > 0 {
			items = append(items, widgets.Item{Title: "Run earlier", Icon: "up", Disabled: s.turn == 1, Pick: func() { p.reorder(s, -1) }},
				widgets.Item{Title: "Run later", Icon: "down", Disabled: last, Pick: func() { p.reorder(s, 1) }})
		}
	default:
		p.search(opening{at: at})
		return
	}
	widgets.ShowMenu(widgets.CanvasOf(p.sheet), p.sheet.onCanvas(at), items...)
}

func (p *Panel) nodeMenu() []widgets.Item {
	boxes := p.selected()
	nodes := nodesOf(boxes)
	item := func(title, icon, keys string, pick func()) widgets.Item {
		return widgets.Item{Title: title, Icon: icon, Note: keys, Pick: pick}
	}
	return []widgets.Item{
		item("Toggle breakpoint", "record", "F9", func() { p.toggleBreakpoints(boxes) }),
		item("Go to definition", "function", "F12", func() { p.withSymbol(p.goToDefinition) }),
		item("Find uses", "search", "Shift+F12", func() { p.withSymbol(p.findUses) }),
		item("Collapse into an action…", "action", "G", p.askCollapse),
		item("Frame with a comment", "comment", "C", p.addComment),
		item("Remove wires", "link", "", func() {
			p.cutWires("Remove wires", func(w *flow.Wire) bool { return nodes[w.From.Node] || nodes[w.To.Node] })
		}),
		item("Cut", "cut", "Ctrl+X", p.cut), item("Copy", "copy", "Ctrl+C", p.copy),
		item("Duplicate", "duplicate", "Ctrl+D", p.duplicate), item("Delete", "delete", "Delete", p.removeSelection),
	}
}

// describe returns the note that shows while the pointer is over a spot, or "".
func (p *Panel) describe(on spot) string {
	live := p.tracer.moment()
	last := func(a flow.Activity) string {
		if a.Runs == 0 || !a.Last.IsSet() {
			return ""
		}
		return " Last value: " + a.Text()
	}
	switch {
	case on.part == partStop:
		return "Breakpoint (F9): pause when this runs, to step on from here"
	case on.strand != nil && on.strand.Problem != "":
		return sentence(on.strand.Problem)
	case on.strand != nil && live != nil:
		a := live.wire(on.strand).Activity
		if a.Runs == 0 {
			return "It has not fired."
		}
		return fmt.Sprintf("Fired %s, last in tick %d.", form.Count(a.Runs, "time"), a.Tick) + last(a)
	case on.box != nil && on.socket == nil:
		return on.box.Record.Fold("comment").Str()
	case on.socket == nil || on.socket.spec == nil:
		return ""
	}
	text := fmt.Sprintf("%s (%s). %s", on.socket.spec.Label, typeName(on.socket.spec.Type), on.socket.spec.Description)
	if live != nil {
		text += last(live.port(on.box, on.socket.port))
	}
	return text
}

func typeName(t field.Type) string {
	if name, odd := map[field.Type]string{field.TypeRef: "a Thing", field.TypeData: "any value", field.TypeString: "text"}[t]; odd {
		return name
	}
	return string(t)
}

// pickSubject offers the scene, and the blueprints and Things that have flows.
func (p *Panel) pickSubject() {
	const mostListed = 200
	var items []widgets.Item
	add := func(id edit.ID, group, title, icon, blueprint string) {
		graph, _ := p.ed.Flow(id)
		if nodes := graph.Fold("nodes").Len(); nodes > 0 || id == p.ed.Doc.SceneID() {
			items = append(items, widgets.Item{Title: title, Group: group, Icon: icon, Note: form.Count(nodes, "node"), Pick: func() {
				if blueprint != p.ed.EditingBlueprint() && !p.ed.Playing() {
					p.report(p.ed.EditBlueprint(blueprint))
				}
				if id == p.ed.Doc.Root() {
					p.ed.Select()
				} else {
					p.ed.Select(id)
				}
				p.show(subject{thing: id})
			}})
		}
	}
	add(p.ed.Doc.SceneID(), "", "Scene", "scene", "")
	for _, b := range p.ed.Doc.Blueprints.List() {
		if b.Object != 0 && !p.ed.Playing() {
			add(b.Object, "Blueprints", b.ID, "blueprint", b.ID)
		}
	}
	var visit func(parent edit.ID, path string)
	visit = func(parent edit.ID, path string) {
		for _, id := range p.ed.Children(parent) {
			if len(items) < mostListed && !edit.IsSpawned(id) {
				title := path + subject{thing: id}.title(p.ed)
				add(id, "Things", title, "flow", p.ed.EditingBlueprint())
				visit(id, title+" / ")
			}
		}
	}
	visit(p.ed.Doc.Root(), "")
	widgets.ShowSearch(widgets.CanvasOf(p), widgets.Below(p.bar.picker), widgets.Search{Placeholder: "Find a flow", Items: items, Width: 300})
}
