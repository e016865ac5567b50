package mms

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// definition returns the component that a name means, or nil. A is short for the one that holds clips.
func (r *reader) definition(name string) *world.Definition {
	def, ok := r.known[name]
	if ok {
		return def
	}
	def = r.registry.Get(r.today("", name))
	if i := slices.IndexFunc(r.registry.List(), hasClips); name == "A" && i >= 0 {
		def = r.registry.List()[i]
	}
	if def != nil && def.Always {
		def = nil
	}
	r.known[name] = def
	return def
}

func (r *reader) today(component, name string) string {
	if r.Today == nil {
		return name
	}
	return r.Today(component, name)
}

func (r *reader) component(d *draft, node, lead *statement) {
	def := r.definition(node.name)
	switch {
	case def == nil || node.opaque:
		d.components = append(d.components, foreign(node.name, r.keep(d, node, lead, d.anchorFor(node.name))).WithPos(r.pos(node)))
	case hasClips(def):
		r.clip(d, def, node, lead)
	default:
		d.components = append(d.components, r.plainComponent(d, def, node, lead))
	}
}

func (r *reader) plainComponent(d *draft, def *world.Definition, node, lead *statement) value.Value {
	anchor := d.anchorFor(def.ID)
	r.comments(d, lead, anchor)
	r.comments(d, node, anchor)
	fields := bag{specs: def.Fields, anchor: anchor, members: r.members.take(len(node.parts))}
	own := bag{specs: componentFields, anchor: anchor, members: append(r.members.take(2), value.M("type", value.Str(def.ID)))}
	for i := range node.parts {
		s := &node.parts[i]
		if !s.exact && isOwnKey(def, s.name) {
			if _, _, ok := setting(componentFields, s); ok {
				r.member(d, &own, s)
				continue
			}
		}
		if today := r.today(def.ID, s.name); today != s.name {
			renamed := *s
			renamed.name, s = today, &renamed
		}
		if s.kind == kindBare && !s.opaque && s.value.Kind() == value.KindString && startsWithText(def) {
			text := *s
			text.kind, text.name, s = kindAssign, def.Fields[0].Name, &text
		}
		r.member(d, &fields, s)
	}
	members := withVersion(def, r.settled(&own))
	if len(fields.members) > 0 {
		members = append(members, value.M("fields", value.Record(r.settled(&fields)...)))
	}
	return value.Record(withList(members, len(members), KeyKept, fields.kept)...).WithPos(r.pos(node))
}

// withVersion marks a built-in that is spelled with no version as version 1, which is the one that the writer leaves out.
func withVersion(def *world.Definition, members []value.Member) []value.Member {
	if def.Version == 1 || def.IsProject() || slices.ContainsFunc(members, func(m value.Member) bool { return m.Key == "version" }) {
		return members
	}
	return append(members, value.M("version", value.Int(1)))
}

// isOwnKey reports whether a name means the component's version or switch, as no field has it.
func isOwnKey(def *world.Definition, name string) bool {
	return resolve(componentFields, name) != nil && resolve(def.Fields, name) == nil
}

// startsWithText reports whether text that stands alone in the component's body has a field to go to.
func startsWithText(def *world.Definition) bool {
	return len(def.Fields) > 0 && (def.Fields[0].Type == field.TypeText || def.Fields[0].Type == field.TypeString)
}

// nodeName spells a component's id with a capital, and with the capitals of its label if that is the same word.
func nodeName(def *world.Definition) string {
	if label := strings.ReplaceAll(def.Label, " ", ""); isCapital(label) && len(label) == len(def.ID) && strings.EqualFold(label, def.ID) {
		name := []byte(label)
		for i := range name {
			name[i] = min(name[i], def.ID[i])
		}
		return string(name)
	}
	return strings.ToUpper(def.ID[:1]) + def.ID[1:]
}

func (w *writer) component(c value.Value) {
	id := c.Get("type").Str()
	def := w.registry.Get(id)
	if def != nil && (def.ID != id || def.Always || isThing(id)) {
		def = nil
	}
	if source := c.Get(KeySource); source.IsSet() && readsAsKept(w.registry, "T {\n", sourceText(source), "\n}", c, "components") {
		w.statement(w.anchorFor(id), func() { w.out = appendIndented(w.out, sourceText(source)) })
		return
	}
	if def != nil && (hasClips(def) && w.clips(def, c) || !hasClips(def) && w.plainComponent(def, c)) {
		return
	}
	anchor := w.anchorFor(id)
	w.statement(anchor, func() {
		w.text("component ")
		w.spread(c, anyComponent, anchor)
	})
}

var anyComponent = field.Record("component", "", componentFields...)

// plainComponent writes Name { field = value }, unless that could not say all that the record does.
func (w *writer) plainComponent(def *world.Definition, c value.Value) bool {
	name := w.nodeName(def)
	var own []value.Member
	var kept []string
	for _, m := range c.Members() {
		switch {
		case m.Key == "type" || m.Key == "fields" && len(m.Value.Members()) > 0:
		case m.Key == "version" && !def.IsProject() && def.Version == 1 && m.Value.Equal(value.Int(1)):
		case exactly(componentFields, m.Key) && isOwnKey(def, m.Key):
			own = append(own, m)
		case m.Key == KeyKept:
			if kept = w.keptTexts(m.Value, "T {\n"+name, "\n}", "components", "0"); kept == nil {
				return false
			}
		default:
			return false
		}
	}
	anchor := w.anchorFor(def.ID)
	w.statement(anchor, func() {
		w.text(name)
		w.keptCalls(kept)
		w.block(anchor, " {}", func() {
			for _, m := range own {
				w.assignment(componentFields, m, anchor, false)
			}
			for _, m := range c.Get("fields").Members() {
				w.assignment(def.Fields, m, anchor, isOwnKey(def, m.Key))
			}
			w.keptStatements(kept, anchor)
		})
	})
	return true
}

func (w *writer) nodeName(def *world.Definition) string {
	if w.names[def] == "" {
		w.names[def] = nodeName(def)
	}
	return w.names[def]
}
