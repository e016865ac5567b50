// Package uses is the one walk of what refers to what. A Walk passes every name that is written in a record,
// a project component, a scene's header, a project file or a piece of code through a Change.
// Renames, moves, find-uses and checks are each a Change.
package uses

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Walk passes Mentions through a Change. Its methods return copies and leave what they are given as it is.
// A Value in which nothing changes comes back the Same.
type Walk struct {
	// Registry holds the components under the names that the text gives them.
	Registry *world.Registry
	Change   record.Change
	// Reads says whether a piece of code is worth parsing. If it is nil, all is.
	Reads func(source string) bool
	// Words says that each text with live {expressions} is a Mention too, as a whole. A change to that one is not made.
	Words bool
}

// Selectors returns the Walk of the refs and selectors alone, wherever they are written out. Overrides' parts are left out.
func Selectors(registry *world.Registry, change record.Change) Walk {
	return Walk{Registry: registry, Reads: hasLiteral, Change: func(m record.Mention) string {
		if m.Kind != record.RenameThing || m.In != "" || m.Form >= record.Doubtful {
			return m.Text
		}
		return change(m)
	}}
}

func hasLiteral(source string) bool { return strings.ContainsAny(source, "'\"`") }

// walker is a Walk under way.
type walker struct {
	Walk
	at   diag.Place
	site script.Site
	// surround adds to the site what costs time to find, once some code needs it. It may be nil.
	surround func(script.Site) script.Site
}

func (w Walk) start(at diag.Place) walker {
	return walker{Walk: w, at: at, site: script.Site{Registry: w.Registry}}
}

// mention passes one Mention, which stands at a position, through the Change.
func (w *walker) mention(m record.Mention, pos int) string {
	m.Place = w.at
	m.Place.Offset = pos
	return w.Change(m)
}

// text is mention for all of a Value, which is left alone if it is blank.
func (w *walker) text(v value.Value, m record.Mention) value.Value {
	if m.Text = v.Str(); strings.TrimSpace(m.Text) == "" {
		return v
	}
	return withText(v, w.mention(m, v.Pos()))
}

func withText(old value.Value, text string) value.Value {
	if text == old.Str() {
		return old
	}
	return value.Str(text).WithPos(old.Pos())
}

// names is mention for each of a list. The result is a new slice only if something changed.
func (w *walker) names(list []string, m record.Mention, pos int) []string {
	changed, _ := mapSlice(list, func(name string) (string, bool) {
		m.Text = name
		text := w.mention(m, pos)
		return text, text != name
	})
	return changed
}

// mapSlice passes each item through a function that reports whether it changed. It copies the slice if any did.
func mapSlice[T any](list []T, change func(T) (T, bool)) (_ []T, changed bool) {
	for i := range list {
		if item, differs := change(list[i]); differs {
			if !changed {
				list, changed = slices.Clone(list), true
			}
			list[i] = item
		}
	}
	return list, changed
}

// Thing walks what one record sets, but not its children or its overrides' records, and reports whether anything changed.
// The part that an override names is a RenameThing whose In is the blueprint, and whose Of holds the refs
// before it in its list, one to a line.
func (w Walk) Thing(t record.Thing) (_ record.Thing, changed bool) {
	k := w.start(diag.Place{Record: uint64(t.ID), Thing: t.Name()})
	old := t
	var components, overrides bool
	t.Props = k.properties(t.Props)
	t.Components, components = mapSlice(t.Components, k.component)
	k.at.Component, k.at.Member, k.site.Component = "", "", ""
	t.Removed = k.names(t.Removed, record.Mention{Kind: record.RenameComponent, Form: record.Guessed}, t.Pos)
	if t.Blueprint != "" {
		t.Overrides, overrides = mapSlice(t.Overrides, func(o record.Override) (record.Override, bool) { return k.override(o, t.Blueprint) })
		t.Blueprint = k.mention(record.Mention{Kind: record.RenameBlueprint, Text: t.Blueprint}, t.Pos)
	}
	if !t.Flow.IsNil() {
		k.at.Member = "flow"
		t.Flow = k.graph(t.Flow, k.scope())
	}
	return t, components || overrides || t.Blueprint != old.Blueprint || !t.Props.Same(old.Props) || !t.Flow.Same(old.Flow) ||
		!slices.Equal(t.Removed, old.Removed)
}

func (w *walker) properties(props value.Value) value.Value {
	return mapMembers(props, func(m value.Member) value.Member {
		if m.Key != "name" && m.Value.Kind() == value.KindString {
			w.at.Member = m.Key
			m.Value, _ = w.expression(m.Value, script.Holder{})
		}
		return m
	})
}

func (w *walker) component(c record.Component) (record.Component, bool) {
	old, def := c, w.Registry.Get(c.Type)
	w.at.Component, w.at.Member, w.site.Component = c.Type, "", c.Type
	if def == nil || c.Version <= def.Version { // what a newer version's fields mean is not known here
		c.Fields = w.fields(c.Type, def, c.Fields)
	}
	w.at.Member = ""
	c.Type = w.mention(record.Mention{Kind: record.RenameComponent, Text: c.Type}, c.Pos)
	return c, c.Type != old.Type || !c.Fields.Same(old.Fields)
}

func (w *walker) fields(id string, def *world.Definition, fields value.Value) value.Value {
	owner := script.Owner{Kind: record.RenameField, In: id}
	return mapMembers(fields, func(m value.Member) value.Member {
		if w.at.Member = m.Key; m.Value.Kind() >= value.KindString {
			m.Value = w.field(def, owner.Holder(def, m.Key), m.Value)
		}
		m.Key = w.key(fields, m, owner.Mention(m.Key))
		return m
	})
}

func (w *walker) field(def *world.Definition, h script.Holder, v value.Value) value.Value {
	switch {
	case h.Spec == nil:
		return w.value(v, h, everywhere)
	case def.Timeline != nil && def.Timeline.Field == h.Spec.Name:
		return w.clips(v)
	}
	return w.value(v, h, whereTyped)
}

func (w *walker) override(o record.Override, blueprint string) (record.Override, bool) {
	old, m := o.Part, record.Mention{Kind: record.RenameThing, In: blueprint, Type: field.TypeRef}
	o.Part = o.Part.MapLeaves(func(name value.Value) value.Value {
		changed := w.text(name, m)
		m.Of += name.Str() + "\n"
		return changed
	})
	return o, !o.Part.Same(old)
}

// Fields walks a record of a component's fields, as a file or a saved game holds it.
func (w Walk) Fields(component string, fields value.Value) value.Value {
	k := w.start(diag.Place{Component: component})
	k.site.Component = component
	return k.fields(component, w.Registry.Get(component), fields)
}

// Field walks the value of one of a component's fields.
func (w Walk) Field(component, name string, v value.Value) value.Value {
	return w.Fields(component, value.Record(value.M(name, v))).Members()[0].Value
}

// Flow walks the flow of a Thing or of the scene.
func (w Walk) Flow(graph value.Value) value.Value {
	k := w.start(diag.Place{Member: "flow"})
	return k.graph(graph, k.scope())
}

// Code walks JavaScript that belongs to no component, such as a line of a play-test.
func (w Walk) Code(source string) string {
	k := w.start(diag.Place{})
	return k.code(source, 0, script.Holder{})
}

// Text walks one text of a type, such as a selector, a key or a path.
func (w Walk) Text(text string, as field.Type) string {
	k := w.start(diag.Place{})
	return k.value(value.Str(text), script.Holder{Spec: field.New("text", as, "")}, nowhere).Str()
}

// Template walks the {expressions} in a text that belongs to no component, such as a translation.
func (w Walk) Template(text string) string {
	k := w.start(diag.Place{})
	return k.template(value.Str(text)).Str()
}

// MayHold reports whether any text or key of a record passes a test. If none does, no Mention in it can.
func MayHold(t *record.Thing, test func(string) bool) bool {
	return test(t.Blueprint) || AnyText(t.Props, test) || AnyText(t.Flow, test) || slices.ContainsFunc(t.Removed, test) ||
		slices.ContainsFunc(t.Components, func(c record.Component) bool { return test(c.Type) || AnyText(c.Fields, test) }) ||
		slices.ContainsFunc(t.Overrides, func(o record.Override) bool { return AnyText(o.Part, test) })
}

// AnyText reports whether any text or key in a Value passes a test.
func AnyText(v value.Value, test func(string) bool) bool {
	for _, item := range v.Items() {
		if AnyText(item, test) {
			return true
		}
	}
	for _, m := range v.Members() {
		if test(m.Key) || AnyText(m.Value, test) {
			return true
		}
	}
	return v.Kind() == value.KindString && test(v.Str())
}

// Containing returns a test of whether a text holds a word, in any letter case.
func Containing(word string) func(string) bool {
	word = strings.ToLower(word)
	return func(text string) bool { return len(text) >= len(word) && strings.Contains(strings.ToLower(text), word) }
}
