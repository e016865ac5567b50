package mms

import (
	"io"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Write writes the MMS text of a document, which reads back as the same document. Whatever has
// no spelling of its own, or would not come back the same in it, is written as a plain assignment.
// Each gives the items of its lists of Things.
func Write(to io.Writer, doc value.Value, each value.Lister, registry *world.Registry) error {
	w := &writer{to: to, each: each, registry: registry, names: map[*world.Definition]string{}, depth: -1}
	w.child = func(t value.Value) {
		w.thing("", t)
		w.flush(32 << 10)
	}
	version := doc.Get("version")
	w.fromJSON = doc.Get(KeyJSONComments).Bool()
	doc = w.begin(doc.Without("version"), true)
	w.leading("")
	if w.depth = 0; len(w.out) > 0 {
		w.text("\n")
	}
	w.sceneBody(doc)
	w.leading(endAnchor)
	if len(w.out) == 0 { // an empty file is what a failed copy leaves
		w.assignment(sceneFields, value.M("version", version), "", false)
	}
	w.text("\n")
	w.flush(0)
	return w.err
}

type writer struct {
	to      io.Writer
	out     []byte // the last byte that was flushed, at first the line break before the first line, and all since
	flushed int
	err     error

	each     value.Lister
	child    func(value.Value) // writes a Thing
	depth    int
	registry *world.Registry
	names    map[*world.Definition]string
	fromJSON bool // comments may stand by lists that have no statement of their own
	notes
}

// flush passes on the text so far, if there is more than some.
func (w *writer) flush(least int) {
	if len(w.out) <= least {
		return
	}
	if w.err == nil {
		_, w.err = w.to.Write(w.out[1:])
	}
	w.flushed += len(w.out) - 1
	w.out = append(w.out[:0], w.out[len(w.out)-1])
}

func (w *writer) text(parts ...string) {
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
}

func (w *writer) newLine() { w.out = value.AppendLineBreak(w.out, max(w.depth, 0)) }

// gap leaves an empty line, unless there is one or nothing is written yet.
func (w *writer) gap() {
	if len(w.out) > 0 && w.out[len(w.out)-1] != '\n' {
		w.text("\n")
	}
}

// statement writes one item on a new line, with its comments.
func (w *writer) statement(anchor string, write func()) {
	w.leading(anchor)
	after := w.takeTrailing(anchor)
	w.newLine()
	write()
	w.trailing(after)
}

// block writes a node's body in braces, or the given text if there turns out to be none.
func (w *writer) block(anchor, empty string, body func()) {
	start := w.flushed + len(w.out)
	w.text(" {")
	w.depth++
	body()
	if w.before != nil {
		w.leading(join(anchor, endAnchor))
	}
	if w.depth--; w.flushed+len(w.out) == start+2 {
		w.out = append(w.out[:len(w.out)-2], empty...)
		return
	}
	w.newLine()
	w.text("}")
}

// anchorOf joins an anchor only for a Thing that has something to find by it.
func (w *writer) anchorOf(anchor, part string) string {
	if w.before == nil && w.source == nil {
		return ""
	}
	return join(anchor, part)
}

// assignment writes name = value, with the name in quotes if it would otherwise mean something else.
func (w *writer) assignment(specs field.Specs, m value.Member, anchor string, quote bool) {
	spec, at := resolve(specs, m.Key), w.anchorOf(anchor, m.Key)
	w.statement(at, func() {
		w.key(m.Key, quote || spec != nil && spec.Name != m.Key)
		w.text(" = ")
		w.value(m.Value, spec, m.Key, at)
	})
}

// table writes a record as name { … }, which is how settings, variables and flows are spelled.
func (w *writer) table(specs field.Specs, m value.Member) {
	if m.Value.Kind() != value.KindRecord {
		w.assignment(specs, m, "", false)
		return
	}
	w.statement(m.Key, func() {
		w.text(m.Key, " ")
		w.spread(m.Value, specs.Get(m.Key), m.Key)
	})
}

func (w *writer) sceneBody(doc value.Value) {
	var objects value.Value
	for _, m := range doc.Members() {
		items := m.Value.Items()
		w.gap()
		if m.Key != "objects" {
			w.aboutList(m.Key, "")
		}
		switch {
		case m.Key == "settings" || m.Key == "variables" || m.Key == "flow":
			w.table(sceneFields, m)
		case m.Key == "include" && len(items) > 0 && value.Strings(m.Value.Strings()).Equal(m.Value):
			for _, path := range items {
				w.statement(join("include", path.Str()), func() { w.text("include ", path.JSON()) })
			}
		case m.Key == "projectComponents" && allRecords(m.Value):
			w.apart(items, w.define)
		case m.Key == "blueprints" && allRecords(m.Value) && !slices.ContainsFunc(items, isOddBlueprint):
			w.apart(items, func(b value.Value) { w.thing("blueprint "+label(b.Get("id"))+" ", b.Get("object")) })
		case m.Key == "components" && allRecords(m.Value):
			w.apart(items, w.component)
		case m.Key == "objects" && (allRecords(m.Value) || m.Value.Equal(value.List())):
			objects = m.Value
		default:
			w.assignment(sceneFields, m, "", false)
		}
		if m.Key != "objects" {
			w.aboutList(m.Key, endAnchor)
		}
	}
	w.aboutList("objects", "")
	w.each(objects, func(t value.Value) {
		w.gap()
		w.child(t)
	})
	w.aboutList("objects", endAnchor)
	w.keptStatements(w.kept, "")
	w.leftovers(sceneFields)
	for len(w.out) > 0 && w.out[len(w.out)-1] == '\n' && !w.placed[place{}] {
		w.out = w.out[:len(w.out)-1]
	}
}

// aboutList writes the comments that stood, in JSON, before a list of statements or at its end.
func (w *writer) aboutList(key, part string) {
	if w.fromJSON && w.before != nil && slices.Contains(listsOfStatements, key) {
		w.leading(join(key, part))
	}
}

var listsOfStatements = strings.Fields("include projectComponents blueprints components objects children overrides")

// apart writes items with an empty line between them.
func (w *writer) apart(items []value.Value, write func(value.Value)) {
	for _, item := range items {
		w.gap()
		write(item)
	}
}

func isOddBlueprint(b value.Value) bool {
	return b.Len() != 2 || b.Get("id").Kind() != value.KindString || b.Get("object").Kind() != value.KindRecord
}

// label spells an id as a bare word if it is one.
func label(id value.Value) string {
	if isWord(id.Str()) {
		return id.Str()
	}
	return id.JSON()
}

func (w *writer) define(def value.Value) {
	id := def.Get("id")
	anchor := join("define", id.Str())
	w.statement(anchor, func() {
		w.text("define ")
		if id.Kind() == value.KindString && def.Members()[0].Key == "id" {
			w.text(label(id), " ")
			def = def.Without("id")
		}
		w.spread(def, anyComponent, anchor)
	})
}

// thing writes a T, after the words that lead to it.
func (w *writer) thing(lead string, t value.Value) {
	outer := w.notes
	t = w.begin(t, false)
	w.statement("", func() {
		w.text(lead, "T")
		calls := w.transforms(t)
		empty := " {}"
		for _, c := range calls {
			if !w.commented(c.name) {
				w.text(".")
				w.transform(c)
				empty = ""
			}
		}
		w.keptCalls(w.kept)
		w.block("", empty, func() { w.thingBody(t, calls) })
	})
	w.notes = outer
}

func (w *writer) thingBody(t value.Value, calls []call) {
	for _, c := range calls {
		if w.commented(c.name) {
			w.statement(c.name, func() { w.transform(c) })
		}
	}
	var late []value.Value // clips go after the children that they move
	for _, m := range t.Members() {
		items := m.Value.Items()
		switch w.aboutList(m.Key, ""); {
		case slices.ContainsFunc(calls, func(c call) bool { return slices.Contains(c.keys, m.Key) }) && exactly(thingFields, m.Key):
		case m.Key == "components" && allRecords(m.Value):
			if i := slices.IndexFunc(items, w.isTimeline); i >= 0 {
				items, late = items[:i], items[i:]
			}
			for _, c := range items {
				w.component(c)
			}
		case m.Key == "children" && allRecords(m.Value):
			w.each(m.Value, w.child)
		case m.Key == "overrides" && allRecords(m.Value) && !slices.ContainsFunc(items, isOddOverride):
			for _, o := range items {
				w.thing("override "+(&writer{}).lineText(o.Get("part"))+" ", o.Without("part"))
			}
		case m.Key == "flow":
			w.table(thingFields, m)
		default:
			w.assignment(thingFields, m, "", transformKeys(m.Key) != nil && (m.Key != "rotation" || m.Value.Len() > 0))
		}
		w.aboutList(m.Key, endAnchor)
	}
	for _, c := range late {
		w.component(c)
	}
	w.keptStatements(w.kept, "")
	w.leftovers(thingFields)
}

func (w *writer) isTimeline(c value.Value) bool {
	def := w.registry.Get(c.Get("type").Str())
	return def != nil && hasClips(def)
}

func isOddOverride(o value.Value) bool { return o.Len() == 0 || o.Members()[0].Key != "part" }
