package flowgraph

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// synonyms are more words by which a search finds each kind of node.
var synonyms = map[string]string{
	"event": "when on event", "componentCondition": "if condition", "componentAction": "do action", "expression": "branch test condition compare",
	"wait": "delay pause timer", "forEach": "loop all every", "repeat": "loop for times", "emit": "send signal broadcast",
	"set": "assign change variable", "let": "local name remember once", "value": "constant number expression", "script": "code javascript", "comment": "note frame group",
}

// entryItem returns a catalog entry as a line of a search.
func (p *Panel) entryItem(e flow.Entry, pick func()) widgets.Item {
	kind, item := e.Record.Fold("kind").Str(), form.EntryItem(p.scope, e, pick)
	if item.Keywords += " " + synonyms[kind]; e.Component == nil {
		item.Color = kindInk(kind)
	} else {
		item.Note = map[string]string{"event": "when", "componentCondition": "if"}[kind]
	}
	if kind == "componentAction" && e.Component != nil && e.Component.Always && e.Record.Fold("action").Str() == "destroy" {
		item.Aliases = []string{"remove", "delete", "kill"}
	}
	return item
}

// setters lists a Set node for each property, and each field of the Thing's components, that fits an opening.
func (p *Panel) setters(o opening) (items []widgets.Item) {
	blank := p.scope.Node(value.Record(value.M("kind", value.Str("set")), value.M("value", value.Int(0))))
	for _, e := range p.scope.Choices(blank, blank.Inputs[0]) {
		item := p.entryItem(e, nil)
		if item.Remote || e.Group == "Variables" {
			continue
		}
		e.Label, e.Record = "Set "+item.Title, p.fitted(e.Record)
		if port, fits := matingPort(p.scope.Node(e.Record), o.anchor); fits {
			// It gives way to an action that does the same, such as "Set velocity".
			item.Title, item.Note, item.Remote, item.Pick = e.Label, "field", true, func() { p.addNode(e, o, port) }
			items = append(items, item)
		}
	}
	return items
}

// comparisons lists the If nodes that a query asks for, if they fit an opening.
func (p *Panel) comparisons(query string, o opening) []widgets.Item {
	node := value.Record(value.M("kind", value.Str("expression")), value.M("test", value.Str("true")))
	port, fits := matingPort(p.scope.Node(node), o.anchor)
	if !fits || o.anchor != nil && o.anchor.data {
		return nil
	}
	return p.envWithin(p.board.graph.Within()).Comparisons(query, p.sheet, p.sheet.onCanvas(o.at), func(test string) {
		p.addNode(flow.Entry{Label: "If", Record: node.With("test", value.Str(test))}, o, port)
	})
}

// fitted returns a node whose value suits what it sets, if it is a Set node.
func (p *Panel) fitted(node value.Value) value.Value {
	if node.Fold("kind").Str() != "set" {
		return node
	}
	step := form.Fitted(p.scope, node.With("op", value.Str("set")))
	return step.Without("op")
}

// opening is where a new node goes.
type opening struct {
	at     geom.Vec
	anchor *socket // that it is to be wired to, or nil
	split  *strand // the wire from the anchor that it is put into, or nil
	// elsewhere, if it is not nil, is where a node goes that cannot be wired to the anchor.
	elsewhere *geom.Vec
}

// afterSelection returns the opening at the first free way out of the one selected node, or else at a point.
func (p *Panel) afterSelection(otherwise geom.Vec) opening {
	if chosen := p.selected(); len(chosen) == 1 {
		for _, s := range chosen[0].sockets {
			if s.out && !s.data && !s.wired && !s.ghost {
				return opening{at: s.position().Add(geom.Vec{X: 6 * grid}), anchor: s, elsewhere: &otherwise}
			}
		}
	}
	return opening{at: otherwise}
}

// splice offers the nodes that can be put into a wire.
func (p *Panel) splice(s *strand, at geom.Vec) {
	if !s.Data && s.Problem == "" {
		p.search(opening{at: at, anchor: s.from, split: s})
	}
}

// search offers the catalog's nodes that fit an opening.
func (p *Panel) search(o opening) {
	at, anchor := o.at, o.anchor
	if p.subject == (subject{}) {
		return
	}
	var items []widgets.Item
	for _, e := range p.scope.Catalog() {
		node := p.scope.Node(e.Record)
		if port, fits := matingPort(node, anchor); fits {
			item := p.entryItem(e, func() { p.addNode(e, o, port) })
			item.First = len(p.board.boxes) == 0 && node.Kind == "event" // nothing runs without one
			item.Remote = item.Remote || anchor == nil && node.IsData()  // a value that nothing asks for
			items = append(items, item)
		} else if o.elsewhere != nil {
			item := p.entryItem(e, func() { p.addNode(e, opening{at: *o.elsewhere}, "") })
			item.Remote = item.Remote || node.IsData()
			items = append(items, item)
		}
	}
	if anchor == nil || anchor.out != anchor.data {
		items = append(items, widgets.Item{Title: "New variable…", Detail: "Adds a variable to the scene, and a node that uses it.",
			Group: "Variables", Icon: "add", Keywords: "score counter", Pick: func() { p.newVariable(o) }})
		// It belongs with the rest of its group, which follows the general nodes.
		after := 1 + lastIndex(items[:len(items)-1], func(i widgets.Item) bool { return i.Group == "Logic" || i.Group == "Variables" })
		items = slices.Insert(items[:len(items)-1], after, items[len(items)-1])
	}
	if anchor == nil {
		items = append(items, widgets.Item{Title: "Paste", Group: "Clipboard", Icon: "paste", Note: "Ctrl+V", Pick: func() { p.paste(at) }})
	}
	prompt := "Add a node"
	if o.elsewhere != nil {
		prompt += " after " + anchor.box.title
	} else if anchor != nil {
		prompt += " that fits this wire"
	}
	setters := p.setters(o)
	more := func(query string) []widgets.Item {
		if strings.TrimSpace(query) == "" {
			return nil
		}
		return append(p.comparisons(query, o), setters...)
	}
	widgets.ShowSearch(widgets.CanvasOf(p.sheet), p.sheet.onCanvas(at), widgets.Search{Placeholder: prompt, Items: items, More: more, Width: 440,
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

// matingPort returns the port of a new node that a wire from a socket would best go to, and whether there is one.
func matingPort(f flow.Form, anchor *socket) (port string, fits bool) {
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
			onGame := in.Optional && f.Component != nil && !f.Personal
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

// addNode adds a catalog's entry at an opening, wired to its anchor by a port.
func (p *Panel) addNode(e flow.Entry, o opening, port string) {
	var id string
	err := p.change("Add "+e.Label, func(d *draft) {
		id = d.add(idFor(e.Record), e.Record, p.cornerFor(e.Record, o.at, o.anchor, port))
		switch added := (flow.End{ID: id, Port: port}); {
		case o.split != nil:
			d.wires[o.split.Index] = wireRecord(o.split.From, added)
			if exits := p.scope.Node(e.Record).Exits; len(exits) > 0 {
				d.wires = append(d.wires, wireRecord(flow.End{ID: id, Port: exits[0]}, o.split.To))
			}
		case o.anchor == nil:
		case o.anchor.out:
			d.connect(p.board.graph, o.anchor.end(), added)
		default:
			d.connect(p.board.graph, added, o.anchor.end())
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
func (p *Panel) cornerFor(record value.Value, at geom.Vec, anchor *socket, port string) geom.Vec {
	b := p.newBoard(value.Record(value.M("nodes", value.List(record))), nil).boxes[0]
	if anchor != nil {
		if mate := b.socket(port, !anchor.out); mate != nil {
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
func (p *Panel) newVariable(o opening) {
	widgets.Prompt(widgets.CanvasOf(p.sheet), "New variable", "It belongs to the scene, and starts at 0.", "score", "Add", func(name string) error {
		if name = strings.TrimSpace(name); p.ed.Doc.Variables().Get(name).IsSet() {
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
				port, fits := matingPort(p.scope.Node(e.Record), o.anchor)
				if fits && e.Group == "Variables" && strings.HasSuffix(e.Label, " "+name) {
					p.addNode(e, o, port)
					break
				}
			}
			return nil
		})
	})
}
