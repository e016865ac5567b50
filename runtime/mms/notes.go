package mms

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// notes are what the Thing that is being written has yet to place.
type notes struct {
	before, after map[string][]comment
	inside        map[string]bool // the anchors that have a comment somewhere below them
	unplaced      []comment
	placed        map[place]bool
	source        map[string]value.Value
	kept          []string
	hasClips      map[*world.Definition]bool
	ordinals
}

// begin starts the notes of a Thing, and returns the Thing without the members that went into them.
func (w *writer) begin(t value.Value, isScene bool) value.Value {
	w.notes = notes{}
	if comments, ok := commentsIn(t.Get("comments")); ok {
		w.file(comments)
		t = t.Without("comments")
	}
	last := func() value.Member {
		for _, m := range slices.Backward(t.Members()) {
			if m.Key != "objects" || !isScene {
				return m
			}
		}
		return value.Member{}
	}
	if m := last(); m.Key == KeySource && len(m.Value.Members()) > 0 && slices.IsSortedFunc(m.Value.Members(), byKey) {
		w.source, t = map[string]value.Value{}, t.Without(KeySource)
		for _, note := range m.Value.Members() {
			w.source[note.Key] = note.Value
		}
	}
	if m := last(); m.Key == KeyKept {
		if w.kept = w.keptTexts(m.Value, "T", ""); w.kept != nil && (!isScene || !w.meansMoreAtTop()) {
			t = t.Without(KeyKept)
		} else {
			w.kept = nil
		}
	}
	return t
}

// meansMoreAtTop reports whether a statement that a Thing would keep is one that the scene would read.
func (w *writer) meansMoreAtTop() bool {
	tree, err := Parse(strings.Join(w.kept, "\n"), 0)
	if err != nil {
		return true
	}
	doc, _, _ := tree.Document(w.registry)
	return !doc.Get(KeyKept).Equal(value.Strings(w.kept))
}

// file sorts comments by their anchors. All those of an anchor stay unplaced if one of them could not be written.
func (w *writer) file(comments []comment) {
	w.before, w.after, w.inside, w.unplaced = map[string][]comment{}, map[string][]comment{}, map[string]bool{}, comments
	refused := map[string]bool{}
	for _, c := range comments {
		refused[c.at] = refused[c.at] || !c.writable()
	}
	for _, c := range comments {
		if refused[c.at] {
			continue
		}
		if c.after {
			w.after[c.at] = append(w.after[c.at], c)
		} else {
			w.before[c.at] = append(w.before[c.at], c)
		}
		for i := range len(c.at) {
			if c.at[i] == '.' {
				w.inside[c.at[:i]] = true
			}
		}
	}
	w.placed = map[place]bool{}
}

type place struct {
	anchor string
	after  bool
}

func (w *writer) commented(anchor string) bool {
	return w.before[anchor] != nil || w.after[anchor] != nil || w.inside[anchor]
}

func (w *writer) leading(anchor string) {
	for _, c := range w.before[anchor] {
		w.newLine()
		w.out, w.placed[place{anchor, false}] = c.appendTo(w.out), true
	}
	delete(w.before, anchor)
}

// takeTrailing returns the comment that ends an item's line. A line has room for one.
func (w *writer) takeTrailing(anchor string) []comment {
	comments := w.after[anchor]
	if len(comments) != 1 {
		return nil
	}
	delete(w.after, anchor)
	w.placed[place{anchor, true}] = true
	return comments
}

func (w *writer) trailing(comments []comment) {
	for _, c := range comments {
		w.out = c.appendTo(append(w.out, ' '))
	}
}

// leftovers writes as data the comments and notes whose item is gone.
func (w *writer) leftovers(specs field.Specs) {
	comments := slices.DeleteFunc(w.unplaced, func(c comment) bool {
		return w.placed[place{c.at, c.after}] || c.at == endAnchor && !c.after && w.before[endAnchor] != nil
	})
	var source []value.Member
	for key, v := range w.source {
		source = append(source, value.M(key, v))
	}
	slices.SortFunc(source, byKey)
	if len(comments)+len(source) == 0 {
		return
	}
	plain := writer{out: w.out, depth: w.depth}
	if len(comments) > 0 {
		plain.assignment(specs, value.M("comments", commentsValue(comments)), "", false)
	}
	if len(source) > 0 {
		plain.assignment(specs, value.M(KeySource, value.Record(source...)), "", false)
	}
	w.out = plain.out
}
