package flow

import (
	"strconv"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Mention is a piece of text in Steps, a flow or a definition that names something else.
//
//	Role            Text                                  Component, Member
//	RoleRef         a ref or a selector
//	RoleValue       other text in a value, such as a path
//	RoleExpression  JavaScript with no "=": an expression,
//	                a test, or the path of a set
//	RoleScript      a function body, as one text
//	RoleComponent   an id
//	RoleAction      its name                              the component
//	RoleCondition   its name                              the component
//	RoleEvent       "died"; all of an author's own name   the component, or none
//	RoleParam       its name                              the component; "actions.cure" or "conditions.active"
//	RolePayload     the member's name                     the component; "events.cured"
type Mention struct {
	Role              Role
	Text              string
	Component, Member string
	Type              field.Type // of a RoleRef or a RoleValue
	// Place is where it stands. Its Component is the one that self means there.
	Place diag.Place
}

// Change returns a Mention's new text, or its old text to leave it alone.
type Change func(Mention) string

// RewriteFlow passes every Mention in a flow through change. Wires follow the parameters and payload
// members that it renames. The Registry must hold the components as the flow names them now.
// If nothing changes, the result is the Same Value.
func RewriteFlow(registry *world.Registry, flow value.Value, change Change) value.Value {
	return rewriter{Scope: Scope{Registry: registry}, change: change}.flow(flow)
}

// RewriteAction is RewriteFlow for a keyframe's action, with its targets.
func RewriteAction(registry *world.Registry, action value.Value, change Change) value.Value {
	w := rewriter{Scope: Scope{Registry: registry}, change: change}
	f := w.Action(action)
	action = put(action, []string{"targets"}, w.value(action.Fold("targets"), field.List("targets", targetSpec, "")))
	return w.form(action, &f)
}

// RewriteDefinition is RewriteFlow for a project component's record: its requirements, defaults,
// handlers' events, bodies and graphs. The names that the record itself declares are not Mentions.
func RewriteDefinition(registry *world.Registry, definition value.Value, change Change) value.Value {
	id := definition.Fold("id").Str()
	def := registry.Get(id)
	if def == nil || !def.IsProject() { // it is broken, and its code still counts
		def = &world.Definition{ID: id, Record: definition}
	}
	w := rewriter{Scope: Scope{Registry: registry, Definition: def, Member: "requires"}, change: change}
	edit := func(v value.Value, path ...string) { definition = put(definition, path, v) }
	edit(definition.Fold("requires").MapLeaves(func(id value.Value) value.Value {
		return w.text(id, Mention{Role: RoleComponent})
	}), "requires")
	w.Member = "fields"
	edit(w.defaults(definition.Fold("fields")), "fields")
	for _, m := range membersOf(definition) {
		w.Member = m.name
		body := w.body(m.record)
		edit(put(body, []string{"params"}, w.defaults(body.Fold("params"))), m.path...)
	}
	for _, m := range definition.Fold("graphs").Members() {
		w.Member = "graphs." + m.Key
		edit(w.flow(m.Value), "graphs", m.Key)
	}
	for _, m := range definition.Fold("handlers").Members() {
		w.Member = "handlers." + m.Key
		edit(definition.Fold("handlers").Renamed(m.Key, w.eventName(value.Str(m.Key).WithPos(m.Pos), "").Str()), "handlers")
	}
	return definition
}

// put is WithAt, but returns the Same Value if the item is there already.
func put(v value.Value, path []string, item value.Value) value.Value {
	if v.At(path...).Same(item) {
		return v
	}
	return v.WithAt(path, item)
}

type rewriter struct {
	Scope
	change Change
	node   string
}

// text passes a whole piece of text through the change.
func (w rewriter) text(v value.Value, m Mention) value.Value { return w.after("", v, m) }

// after passes the part of a text that follows a prefix through the change.
func (w rewriter) after(prefix string, v value.Value, m Mention) value.Value {
	if m.Text = strings.TrimPrefix(v.Str(), prefix); strings.TrimSpace(m.Text) == "" {
		return v
	}
	m.Place = w.place()
	m.Place.Node, m.Place.Offset = w.node, v.Pos()
	if changed := w.change(m); changed != m.Text {
		return value.Str(strings.TrimSuffix(v.Str(), m.Text) + changed).WithPos(v.Pos())
	}
	return v
}

// value rewrites the expressions and refs in a value.
func (w rewriter) value(v value.Value, spec *field.Spec) value.Value {
	leaf := func(spec *field.Spec, text value.Value) value.Value {
		if _, computed := field.Expression(text); computed {
			return w.after("=", text, Mention{Role: RoleExpression})
		}
		if spec.Type == field.TypeRef || spec.Type == field.TypeSelector {
			return w.text(text, Mention{Role: RoleRef, Type: spec.Type})
		}
		return w.text(text, Mention{Role: RoleValue, Type: spec.Type})
	}
	if spec.Type == field.TypeData {
		return v.MapLeaves(func(text value.Value) value.Value { return leaf(spec, text) })
	}
	return spec.MapText(v, leaf)
}

// defaults rewrites the refs among the defaults of a record of fields.
func (w rewriter) defaults(fields value.Value) value.Value {
	specs, _ := field.ParseAll(fields)
	for _, spec := range specs {
		if path := []string{spec.Name, "default"}; spec.Type != field.TypeData {
			fields = put(fields, path, w.value(fields.At(path...), spec))
		}
	}
	return fields
}

// script rewrites a script, which stays a list of lines if it was one.
func (w rewriter) script(written value.Value) value.Value {
	whole := joinLines(written)
	changed := w.text(whole, Mention{Role: RoleScript})
	switch {
	case changed.Same(whole):
		return written
	case written.Kind() == value.KindList:
		return value.Strings(strings.Split(changed.Str(), "\n")).WithPos(written.Pos())
	}
	return changed
}

func (w rewriter) body(body value.Value) value.Value {
	kind, _ := Body(body)
	var path []string
	if body.Kind() == value.KindRecord {
		path = []string{map[string]string{"script": "body", "steps": "steps"}[kind]}
	}
	switch kind {
	case "script":
		return put(body, path, w.script(body.At(path...)))
	case "steps":
		return put(body, path, w.steps(body.At(path...), ""))
	}
	return body
}

func (w rewriter) steps(steps value.Value, prefix string) value.Value {
	for i, step := range steps.Items() {
		w.node = prefix + strconv.Itoa(i)
		f := w.Step(step)
		step = w.form(step, &f)
		for _, b := range f.Blocks {
			step = put(step, []string{b.Key}, w.steps(step.Fold(b.Key), w.node+"."+b.Key+"."))
		}
		steps = put(steps, []string{strconv.Itoa(i)}, step)
	}
	return steps
}

func (w rewriter) flow(flow value.Value) value.Value {
	g := w.readGraph(flow)
	for _, n := range g.Nodes {
		w.node = n.ID
		flow = put(flow, []string{"nodes", strconv.Itoa(n.Index)}, w.form(n.Record, &n.Form))
	}
	for _, wire := range g.Wires {
		at := []string{"wires", strconv.Itoa(wire.Index)}
		if n := wire.From.Node; n != nil && n.outputNamed(wire.From.Port) != nil {
			flow = w.port(flow, append(at, "from"), wire.From, w.outputMention(n, n.outputNamed(wire.From.Port)))
		}
		if n := wire.To.Node; n != nil && n.Input(wire.To.Port) != nil && n.Input(wire.To.Port).group != "" {
			flow = w.port(flow, append(at, "to"), wire.To, n.memberMention())
		}
	}
	return flow
}

// port rewrites the name of the port at a wire's end, if it is a member of a component's.
func (w rewriter) port(flow value.Value, path []string, end End, m Mention) value.Value {
	if w.node = end.ID; m.Component == "" {
		return flow
	}
	written := flow.At(path...) // its node may be in another letter case
	return put(flow, path, w.after(written.Str()[:strings.LastIndexByte(written.Str(), '.')+1], written, m))
}

func (w rewriter) outputMention(n *Node, out *Output) Mention {
	switch {
	case out.from == fromParam:
		return Mention{Role: RoleParam, Component: w.Definition.ID, Member: w.user()}
	case out.from == fromPayload && n.Kind == "start":
		if def, event := w.event(strings.TrimPrefix(w.user(), "handlers.")); event != nil {
			return Mention{Role: RolePayload, Component: def.ID, Member: "events." + event.Name}
		}
	case out.from == fromPayload:
		return n.memberMention()
	}
	return Mention{}
}

// memberMention says whose members the Form's parameters or payload are. It has no Component if that is unknown.
func (f *Form) memberMention() Mention {
	switch {
	case f.event != nil:
		return Mention{Role: RolePayload, Component: f.Component.ID, Member: "events." + f.event.Name}
	case f.action == nil:
		return Mention{}
	case f.verb == verbCheck:
		return Mention{Role: RoleParam, Component: f.Component.ID, Member: "conditions." + f.action.Name}
	}
	return Mention{Role: RoleParam, Component: f.Component.ID, Member: "actions." + f.action.Name}
}

// form rewrites the inputs of one step or node.
func (w rewriter) form(record value.Value, f *Form) value.Value {
	for _, in := range f.Inputs {
		v, parent := record.At(in.Path...), in.Path[:len(in.Path)-1:len(in.Path)-1]
		if !v.IsSet() {
			continue
		}
		switch in.Role {
		case RoleValue:
			v = w.value(v, in.Spec)
		case RoleLiteral:
			if in.Spec == fromSpec {
				v = w.text(v, Mention{Role: RoleRef, Type: in.Spec.Type})
			}
		case RoleExpression, RolePath:
			v = w.after("=", v, Mention{Role: RoleExpression})
		case RoleScript:
			v = w.script(v)
		case RoleEvent:
			v = w.eventName(v, f.topic)
		case RoleAction, RoleCondition:
			id := record.At(append(parent, "component")...)
			v = w.text(v, Mention{Role: in.Role, Component: w.properID(id.Str())})
			record = put(record, append(parent, "component"), w.text(id, Mention{Role: RoleComponent}))
		}
		record = put(record, in.Path, v)
		if m := f.memberMention(); in.group != "" && m.Component != "" {
			record = put(record, parent, w.memberName(record.At(parent...), in.Spec.Name, m))
		}
	}
	return record
}

// memberName rewrites the key of a record's member, which may be written in any letter case.
func (w rewriter) memberName(record value.Value, name string, m Mention) value.Value {
	for _, written := range record.Members() {
		if strings.EqualFold(written.Key, name) {
			return record.Renamed(written.Key, w.text(value.Str(written.Key).WithPos(written.Pos), m).Str())
		}
	}
	return record
}

func (w rewriter) properID(id string) string {
	if def := w.Registry.Get(id); def != nil {
		return def.ID
	}
	return id
}

// eventName rewrites an event's name as it was written, which inside a component may lack its id.
func (w rewriter) eventName(written value.Value, full string) value.Value {
	id, name, dotted := strings.Cut(written.Str(), ".")
	if !dotted {
		id, _, dotted = strings.Cut(full, ".")
		if !dotted {
			id = ""
		}
		return w.text(written, Mention{Role: RoleEvent, Component: id})
	}
	if w.Registry.Get(id) == nil {
		return w.text(written, Mention{Role: RoleEvent})
	}
	at := func(text string) value.Value { return value.Str(text).WithPos(written.Pos()) }
	name = w.text(at(name), Mention{Role: RoleEvent, Component: w.properID(id)}).Str()
	if changed := w.text(at(id), Mention{Role: RoleComponent}).Str() + "." + name; changed != written.Str() {
		return at(changed)
	}
	return written
}
