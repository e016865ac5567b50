package mms

import (
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/value"
)

// The comments of a JSON file are held as those of MMS are: each Thing lists its own, by their anchors.

// KeyJSONComments marks a scene whose comments are written as such in JSON too, and not under a key.
const KeyJSONComments = "jsonComments"

// WithJSONComments returns a document with the comments of its JSON text in its Things.
func WithJSONComments(doc value.Value, text string) value.Value {
	tree := value.ReadComments(text, func(offset int) string {
		s := scanner{text: text, i: offset}
		s.skipUnusual()
		return s.pending[0].text
	})
	return mapThings(doc, nil, nil, func(thing value.Value, own, body []string) value.Value {
		if tree.At(own...) == nil {
			return thing
		}
		var found []comment
		for _, s := range append(spotsIn(thing, body, true), spot{path: own}) {
			found = append(found, takeComments(tree.At(s.path...), s.anchor)...)
		}
		if found == nil {
			return thing
		}
		given := thing.Fold("comments")
		if given.Kind() != value.KindList && !given.IsNil() {
			given = value.List(given)
		}
		return thing.WithAt([]string{"comments"}, TidyComments(given.Append(commentsValue(found).Items()...)))
	})
}

// takeComments empties the Comments of a part into an anchor, with those that its own parts have left.
func takeComments(c *value.Comments, anchor string) (taken []comment) {
	if c == nil {
		return nil
	}
	add := func(texts []string, at string, after bool) {
		for _, text := range texts {
			taken = append(taken, comment{text: text, at: at, after: after})
		}
	}
	add(c.Before, anchor, false)
	for _, key := range c.Order {
		for _, inner := range takeComments(c.Parts[key], anchor) {
			add([]string{inner.text}, inner.at, false)
		}
	}
	add(c.After, anchor, true)
	add(c.End, join(anchor, endAnchor), false)
	*c = value.Comments{}
	return taken
}

// CommentedJSON returns the JSON text of a document, with its Things' comments where they stood.
// One whose item is gone goes to the end of what held that.
func CommentedJSON(doc value.Value) []byte {
	tree := &value.Comments{}
	doc = mapThings(doc, nil, nil, func(thing value.Value, own, body []string) value.Value {
		comments, ok := commentsIn(thing.Get("comments"))
		if !ok {
			return thing
		}
		thing = thing.Without("comments")
		spots := spotsByAnchor(thing, body)
		spots[""], spots[endAnchor] = spot{path: own}, spot{path: body, isEnd: true}
		var unwritable []comment
		for _, c := range comments {
			if c.writable() {
				c.placeIn(tree, spots)
			} else {
				unwritable = append(unwritable, c)
			}
		}
		if unwritable != nil {
			return thing.With("comments", commentsValue(unwritable))
		}
		return thing
	})
	return doc.PrettyWith(tree, func(out []byte, text string) []byte { return comment{text: text}.appendTo(out) })
}

// placeIn puts the comment in a tree, at the nearest spot to its anchor.
func (c comment) placeIn(tree *value.Comments, spots map[string]spot) {
	s, found := spots[c.at]
	if keys := transformKeys(c.at); !found && keys != nil {
		s, found = spots[keys[0]]
	}
	for holder := c.at; !found; {
		holder = holder[:max(strings.LastIndexByte(holder, '.'), 0)]
		if s, found = spots[join(holder, endAnchor)]; !found {
			s, found = spots[holder]
		}
	}
	switch at := tree.Make(s.path...); {
	case s.isEnd:
		at.End = append(at.End, c.text)
	case c.after && at.After == nil && len(s.path) > 0:
		at.After = []string{c.text}
	default:
		at.Before = append(at.Before, c.text)
	}
}

// mapThings passes each Thing of a document through change, those inside it first, and last the scene.
// Own is the path of what its comments stand by, and body that of its record; they differ for a blueprint.
func mapThings(thing value.Value, own, body []string, change func(thing value.Value, own, body []string) value.Value) value.Value {
	for _, m := range thing.Members() {
		if !holdsThings(m, body == nil) {
			continue
		}
		items := slices.Clone(m.Value.Items())
		for i, item := range items {
			path := below(body, m.Key, strconv.Itoa(i))
			switch {
			case item.Kind() != value.KindRecord:
			case !strings.EqualFold(m.Key, "blueprints"):
				items[i] = mapThings(item, path, path, change)
			case item.Get("object").Kind() == value.KindRecord:
				items[i] = item.With("object", mapThings(item.Get("object"), path, below(path, "object"), change))
			}
		}
		thing = thing.With(m.Key, value.List(items...).WithPos(m.Value.Pos()))
	}
	return change(thing, own, body)
}

func holdsThings(m value.Member, inScene bool) bool {
	keys := []string{"children", "overrides"}
	if inScene {
		keys = []string{"objects", "blueprints"}
	}
	return m.Value.Kind() == value.KindList && (strings.EqualFold(m.Key, keys[0]) || strings.EqualFold(m.Key, keys[1]))
}

func below(path []string, steps ...string) []string { return append(slices.Clip(path), steps...) }
