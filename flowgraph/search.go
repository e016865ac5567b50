package flowgraph

import (
	"fmt"
	"slices"
	"strings"

	"diorama/internal/edit"
	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// synonyms are more words by which a search finds each kind of node.
var synonyms = map[string]string{
	"event": "when on event", "componentCondition": "if condition", "componentAction": "do action", "expression": "branch test condition compare",
	"wait": "delay pause timer", "forEach": "loop all every", "repeat": "loop for times", "emit": "send signal broadcast",
	"set": "assign change variable", "value": "constant number expression", "script": "code javascript", "comment": "note frame group",
}

// entryItem returns a catalog entry as a line of a search.
func entryItem(e flow.Entry, pick func()) widgets.Item {
	kind := e.Record.Fold("kind").Str()
	item := widgets.Item{Title: e.Label, Detail: e.Description, Group: e.Group, Icon: e.Icon, Color: theme.Category("logic"),
		Keywords: e.Group + " " + synonyms[kind], Pick: pick}
	if e.Component != nil {
		item.Color = theme.Category(e.Component.Category)
		item.Aside = map[string]string{"event": "when", "componentCondition": "if"}[kind]
	}
	return item
}

// search offers the catalog, to add a node at a point. With a pin, it offers the nodes that can be wired to that.
func (p *Panel) search(at geom.Vec, anchor *pin) {
	if p.subject == (subject{}) {
		return
	}
	var items []widgets.Item
	for _, e := range p.scope.Catalog() {
		if port, fits := matingPort(p.scope.Node(e.Record), anchor); fits {
			items = append(items, entryItem(e, func() { p.addNode(e, at, anchor, port) }))
		}
	}
	if anchor == nil || anchor.out != anchor.data {
		items = append(items, widgets.Item{Title: "New variable…", Detail: "Adds a variable to the scene, and a node that uses it.",
			Group: "Variables", Icon: "add", Keywords: "score counter", Pick: func() { p.newVariable(at, anchor) }})
		// It belongs with the rest of its group, which follows the general nodes.
		after := 1 + lastIndex(items[:len(items)-1], func(i widgets.Item) bool { return i.Group == "Logic" || i.Group == "Variables" })
		items = slices.Insert(items[:len(items)-1], after, items[len(items)-1])
	}
	if anchor == nil {
		items = append(items, widgets.Item{Title: "Paste", Group: "Clipboard", Icon: "paste", Aside: widgets.KeyText("Ctrl+V"), Pick: func() { p.paste(at) }})
	}
	prompt := "Add a node"
	if anchor != nil {
		prompt += " that fits this wire"
	}
	widgets.ShowSearch(widgets.CanvasOf(p.sheet), p.sheet.onCanvas(at), widgets.Search{Placeholder: prompt, Items: items, Width: 440,
		OnCancel: func() { widgets.Focus(p.sheet) }})
}

func lastIndex[T any](list []T, is func(T) bool) int {
	for i, item := range slices.Backward(list) {
		if is(item) {
			return i
		}
	}
	return -1
}

// matingPort returns the port of a new node that a wire from a pin would best go to, and whether there is one.
func matingPort(f flow.Form, anchor *pin) (port string, fits bool) {
	switch {
	case anchor == nil:
		return "", true
	case anchor.ghost:
		return "", false
	case !anchor.data && anchor.out:
		return "", f.Entered
	case !anchor.data && len(f.Exits) > 0:
		return f.Exits[0], true
	case !anchor.data:
		return "", false
	}
	// A port of the same type is best, and one of any type will do.
	for _, wanted := range []field.Type{anchor.spec.Type.Port(), field.TypeData, ""} {
		suits := func(spec *field.Spec) bool {
			return spec.Type.Port() == wanted || wanted == "" && anchor.spec.Type == field.TypeData
		}
		for _, in := range f.Inputs {
			onGame := in.Optional && f.Component != nil && f.Component.Always && f.Component.ID != "thing"
			if anchor.out && in.Wirable && suits(in.Spec) && !onGame && f.Kind != "value" {
				return in.Name, true
			}
		}
		for _, out := range f.Outputs {
			if !anchor.out && !out.Optional && suits(out.Spec) {
				return out.Spec.Name, true
			}
		}
	}
	return "", false
}

// addNode adds a catalog's entry at a point, wired by one of its ports to a pin if there is one.
func (p *Panel) addNode(e flow.Entry, at geom.Vec, anchor *pin, port string) {
	var id string
	err := p.change("Add "+e.Label, func(d *draft) {
		id = d.add(idFor(e.Record), e.Record, p.cornerFor(e.Record, at, anchor, port))
		if added := (flow.End{ID: id, Port: port}); anchor != nil && anchor.out {
			d.connect(p.board.graph, anchor.end(), added)
		} else if anchor != nil {
			d.connect(p.board.graph, added, anchor.end())
		}
	})
	b := p.board.byKey[id]
	if widgets.Focus(p.sheet); err != nil || b == nil {
		p.report(err)
		return
	}
	p.selectBoxes(b)
	p.sheet.bringIntoView(boundsOf([]*box{b}))
}

// cornerFor returns where a new node stands: with its wired port at a point, and clear of other nodes.
func (p *Panel) cornerFor(record value.Value, at geom.Vec, anchor *pin, port string) geom.Vec {
	b := newBoard(value.Record(value.M("nodes", value.List(record))), p.scope, p.look, nil).boxes[0]
	if anchor != nil {
		if mate := b.pin(port, !anchor.out); mate != nil {
			at = at.Sub(mate.at)
		}
		if level := anchor.box.rect.Min.Y; at.Y > level-3*grid && at.Y < level+5*grid && !anchor.data {
			at.Y = level
		}
	}
	b.moveTo(snapped(at))
	covers := func(other *box) bool { return !other.isFrame() && other.rect.Grow(grid).Overlaps(b.rect) }
	for tries := 0; tries < 30 && slices.ContainsFunc(p.board.boxes, covers); tries++ {
		b.moveTo(b.rect.Min.Add(geom.Vec{Y: 2 * grid}))
	}
	return b.rect.Min
}

// newVariable asks for a name, declares it, and adds the node that uses it, all as one step.
func (p *Panel) newVariable(at geom.Vec, anchor *pin) {
	widgets.Prompt(widgets.CanvasOf(p.sheet), "New variable", "It belongs to the scene, and starts at 0.", "score", "Add", func(name string) error {
		if name = strings.TrimSpace(name); p.ed.Scene().Variables.Get(name).IsSet() {
			return fmt.Errorf("the scene has a variable %q already", name)
		}
		if err := field.CheckName(name); err != nil {
			return err
		}
		return p.ed.Do("Add variable "+name, func() error {
			if err := p.ed.SetVariable(name, value.Int(0)); err != nil {
				return err
			}
			p.reload(false)
			for _, e := range p.scope.Catalog() {
				port, fits := matingPort(p.scope.Node(e.Record), anchor)
				if fits && e.Group == "Variables" && strings.HasSuffix(e.Label, " "+name) {
					p.addNode(e, at, anchor, port)
					break
				}
			}
			return nil
		})
	})
}

// showMenu offers what can be done with a spot.
func (p *Panel) showMenu(on spot, at geom.Vec) {
	var items []widgets.Item
	switch s := on.strand; {
	case on.pin != nil && on.pin.wired:
		items = []widgets.Item{{Title: "Remove its wires", Icon: "cut", Aside: "Alt+click", Pick: func() { p.unplug(on.pin) }}}
	case on.box != nil:
		if !p.selection[on.box.key] {
			p.selectBoxes(on.box)
		}
		items = p.nodeMenu()
	case s != nil:
		p.pickWire(s)
		items = []widgets.Item{{Title: "Remove wire", Icon: "delete", Aside: "Delete", Pick: func() { p.removeWire(s) }}}
		if last := !slices.ContainsFunc(p.board.strands, func(o *strand) bool { return o.from == s.from && o.turn > s.turn }); s.turn > 0 {
			items = append(items, widgets.Item{Title: "Run earlier", Icon: "up", Disabled: s.turn == 1, Pick: func() { p.reorder(s, -1) }},
				widgets.Item{Title: "Run later", Icon: "down", Disabled: last, Pick: func() { p.reorder(s, 1) }})
		}
	default:
		p.search(at, nil)
		return
	}
	widgets.ShowMenu(widgets.CanvasOf(p.sheet), p.sheet.onCanvas(at), items...)
}

func (p *Panel) nodeMenu() []widgets.Item {
	boxes := p.selected()
	nodes := nodesOf(boxes)
	item := func(title, icon, keys string, pick func()) widgets.Item {
		return widgets.Item{Title: title, Icon: icon, Aside: widgets.KeyText(keys), Pick: pick}
	}
	return []widgets.Item{
		item("Toggle breakpoint", "record", "F9", func() { p.toggleBreakpoints(boxes) }),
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
		return "Breakpoint (F9): pause after the tick in which this runs"
	case on.strand != nil && on.strand.Problem != "":
		return on.strand.Problem
	case on.strand != nil && live != nil:
		a := live.wire(on.strand).Activity
		if a.Runs == 0 {
			return "It has not fired."
		}
		return fmt.Sprintf("Fired %s, last in tick %d.", counted(a.Runs, "time"), a.Tick) + last(a)
	case on.pin == nil || on.pin.spec == nil:
		return ""
	}
	text := fmt.Sprintf("%s (%s). %s", on.pin.spec.Label, typeName(on.pin.spec.Type), on.pin.spec.Description)
	if live != nil {
		text += last(live.port(on.box, on.pin.port))
	}
	return text
}

func typeName(t field.Type) string {
	if name, odd := map[field.Type]string{field.TypeRef: "a Thing", field.TypeData: "any value", field.TypeString: "text"}[t]; odd {
		return name
	}
	return string(t)
}

// pickSubject offers the scene and the Things that have flows.
func (p *Panel) pickSubject() {
	const mostListed = 200
	items := []widgets.Item{{Title: subject{thing: p.ed.Root()}.title(p.ed), Icon: "scene", Pick: func() { p.ed.Select(); p.follow() }}}
	var visit func(ids []edit.ID)
	visit = func(ids []edit.ID) {
		for _, id := range ids {
			if len(items) >= mostListed {
				return
			}
			if graph, _ := p.ed.Flow(id); graph.Fold("nodes").Len() > 0 && !edit.IsSpawned(id) {
				items = append(items, widgets.Item{Title: subject{thing: id}.title(p.ed), Icon: "flow",
					Aside: counted(graph.Fold("nodes").Len(), "node"), Pick: func() { p.ed.Select(id) }})
			}
			visit(p.ed.Children(id))
		}
	}
	visit(p.ed.Children(p.ed.Root()))
	widgets.ShowSearch(widgets.CanvasOf(p), widgets.Below(p.bar.picker), widgets.Search{Placeholder: "Find a flow", Items: items, Width: 280})
}
