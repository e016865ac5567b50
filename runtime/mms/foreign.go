package mms

import (
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

// keep returns the text of a statement that means nothing here, and files the comments around it.
func (r *reader) keep(d *draft, s, lead *statement, anchor string) string {
	r.comments(d, lead, anchor)
	for _, c := range commentsOf(s) {
		if c.start < int(s.start) || c.start >= int(s.end) {
			d.comments = append(d.comments, comment{text: c.text, at: anchor, after: c.after})
		}
	}
	return r.textOf(s, 0)
}

// textOf returns a statement as it was written, with each name that was bound outside it spelled out.
func (r *reader) textOf(s *statement, depth int) string {
	if depth > deepestBlock {
		r.tooDeep(s)
		return ""
	}
	start, end := int(s.start), int(s.end)
	indent := indentAt(r.text, start)
	i, _ := slices.BinarySearchFunc(r.uses, start, func(u use, offset int) int { return u.start - offset })
	var out []byte
	for done := start; ; i++ {
		if i == len(r.uses) || r.uses[i].start >= end {
			return string(append(out, dedent(r.text[done:end], indent)...))
		}
		if u := r.uses[i]; u.at < start && u.start >= done {
			out = append(out, dedent(r.text[done:u.start], indent)...)
			out, done = r.appendBound(out, u, depth)
		}
	}
}

// appendBound spells out one use of a name, and returns where the text goes on.
func (r *reader) appendBound(out []byte, u use, depth int) ([]byte, int) {
	switch {
	case u.mention:
		return appendIndented(out, r.textOf(u.node, depth+1)), u.end
	case u.opaque != nil:
		return appendIndented(out, r.textOf(u.opaque, depth+1)), u.end
	case u.thing != nil && u.receiver:
		return append(value.AppendQuoted(append(out, "query("...), r.handles.handle(u.thing).Str()), ')'), u.end
	case u.thing != nil:
		return value.AppendQuoted(out, r.handles.handle(u.thing).Str()), u.end
	case u.node != nil || u.receiver:
		return out, u.start
	}
	w := writer{out: out}
	w.line(u.result, nil, "")
	for indexes := (scanner{text: r.text[:u.resultEnd], i: u.end}); indexes.i < u.resultEnd; indexes.i++ {
		indexes.pending = nil
		c := indexes.peek()
		for _, note := range indexes.pending { // they stood among the indexes, which are gone
			w.out = append(note.appendTo(append(w.out, ' ')), '\n')
		}
		if isQuote(c) {
			indexes.quoted()
			indexes.i--
		}
	}
	return w.out, u.resultEnd
}

// foreign returns the record of a component that is kept whole.
func foreign(name, text string) value.Value {
	source := value.Str(text)
	if strings.Contains(text, "\n") {
		source = value.Strings(strings.Split(text, "\n"))
	}
	return value.Record(value.M("type", value.Str(name)), value.M(KeySource, source))
}

// readsAsKept reports whether a text, put between two others, comes back as the one thing that is kept.
// Documents can be edited by hand, so the writer trusts no text without this.
func readsAsKept(registry *world.Registry, before, text, after string, want value.Value, path ...string) bool {
	if hasControls(text) {
		return false
	}
	tree, err := Parse(before+text+after, 0)
	if err != nil {
		return false
	}
	doc, _, err := tree.Document(registry)
	return err == nil && doc.At("objects", "0").At(path...).Equal(value.List(want))
}

// Revive reads a component that was kept whole, now that the registry may know it.
// It takes the comments of its Thing, and returns them with those in the text added.
// The component is absent if the text still means nothing, or holds more than a component can.
func Revive(source, comments value.Value, registry *world.Registry) (component, allComments value.Value) {
	tree, err := Parse("T {\n"+sourceText(source)+"\n}", 0)
	if err != nil {
		return component, comments
	}
	doc, _, err := tree.Document(registry)
	thing := doc.At("objects", "0")
	component = thing.At("components", "0")
	if err != nil || thing.Without("comments").Len() != 1 || thing.Get("components").Len() != 1 || component.Get(KeySource).IsSet() {
		return value.Value{}, comments
	}
	if more := thing.Get("comments"); more.IsSet() {
		all, _ := commentsIn(comments.Append(more.Items()...))
		comments = commentsValue(all)
	}
	return component, comments
}

func sourceText(source value.Value) string {
	if source.Kind() == value.KindList {
		return strings.Join(source.Strings(), "\n")
	}
	return source.Str()
}

// keptTexts returns the statements of a KeyKept list, or nil unless each would be kept again.
// The node that holds them is written between two texts, and is found at a path in its Thing.
func (w *writer) keptTexts(list value.Value, node, after string, path ...string) (texts []string) {
	path = append(slices.Clip(path), KeyKept)
	inBody := false
	for _, item := range list.Items() {
		open, end := "", after
		if inHead := strings.HasPrefix(item.Str(), "."); inHead && inBody {
			return nil
		} else if !inHead {
			open, end, inBody = " {\n", "\n}"+after, true
		}
		if !readsAsKept(w.registry, node+open, item.Str(), end, item, path...) {
			return nil
		}
		texts = append(texts, item.Str())
	}
	return texts
}

func (w *writer) keptCalls(kept []string) {
	for _, text := range kept {
		if text[0] == '.' {
			w.out = appendIndented(w.out, text)
		}
	}
}

func (w *writer) keptStatements(kept []string, anchor string) {
	for i, text := range kept {
		if text[0] != '.' {
			w.statement(join(anchor, KeyKept+"."+strconv.Itoa(i)), func() { w.out = appendIndented(w.out, text) })
		}
	}
}
