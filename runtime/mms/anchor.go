package mms

import (
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// spot is a part of a Thing that a comment can stand by, or the end of one.
type spot struct {
	anchor string
	path   []string
	isEnd  bool
	holds  bool // it is a list or a record
}

// spotsByAnchor knows the items that have an id both by that and by their index, as MMS files name them.
func spotsByAnchor(thing value.Value, path []string) map[string]spot {
	spots := map[string]spot{}
	for _, s := range slices.Backward(append(spotsIn(thing, path, true), spotsIn(thing, path, false)...)) {
		if spots[s.anchor] = s; s.holds {
			spots[join(s.anchor, endAnchor)] = spot{path: s.path, isEnd: true}
		}
	}
	return spots
}

// spotsIn lists the parts of a Thing, each after its own, short of the Things inside it. The scene has no path.
func spotsIn(thing value.Value, path []string, byID bool) []spot {
	f := spotFinder{byID: byID}
	for _, m := range thing.Members() {
		at := below(path, m.Key)
		switch key := strings.ToLower(m.Key); {
		case key == "comments" || key == "version" || key == "part" || m.Key == "":
		case holdsThings(m, path == nil):
			f.add(m.Value, m.Key, at)
		case key == "components":
			f.items(m, at, f.component)
		case key == "projectcomponents":
			f.items(m, at, func(def value.Value, at []string) {
				f.data(def.Without("id"), join("define", def.Fold("id").Str()), at)
			})
		case key == "include":
			f.items(m, at, func(file value.Value, at []string) { f.add(file, join("include", file.Str()), at) })
		default:
			f.data(m.Value, m.Key, at)
		}
	}
	return f.spots
}

type spotFinder struct {
	byID  bool
	spots []spot
	ordinals
}

func (f *spotFinder) add(v value.Value, anchor string, path []string) {
	f.spots = append(f.spots, spot{anchor: anchor, path: path, holds: v.Kind() == value.KindList || v.Kind() == value.KindRecord})
}

func (f *spotFinder) items(list value.Member, path []string, each func(item value.Value, path []string)) {
	for i, item := range list.Value.Items() {
		each(item, below(path, strconv.Itoa(i)))
	}
	f.add(list.Value, list.Key, path)
}

func (f *spotFinder) component(c value.Value, path []string) {
	id := c.Fold("type").Or(c).Str()
	if id == "" {
		return
	}
	anchor := f.anchorFor(id)
	for _, m := range c.Members() {
		switch strings.ToLower(m.Key) {
		case "type", "version":
		case "fields":
			f.members(m.Value, anchor, below(path, m.Key))
		default:
			f.data(m.Value, join(anchor, m.Key), below(path, m.Key))
		}
	}
	f.add(c, anchor, path)
}

func (f *spotFinder) data(v value.Value, anchor string, path []string) {
	for i, item := range v.Items() {
		step := strconv.Itoa(i)
		if id := idStep(item); id != "" && f.byID {
			step = id
		}
		f.data(item, join(anchor, step), below(path, strconv.Itoa(i)))
	}
	f.members(v, anchor, path)
	f.add(v, anchor, path)
}

func (f *spotFinder) members(v value.Value, anchor string, path []string) {
	for _, m := range v.Members() {
		f.data(m.Value, join(anchor, m.Key), below(path, m.Key))
	}
}

// idStep names an item such as a flow's node in a way that outlasts changes to its list, or is "".
func idStep(item value.Value) string {
	if id := item.Fold("id").Str(); id != "" {
		return "#" + id
	}
	return ""
}

// FollowRenames returns a Thing, or the scene, whose comments stand by the same items under the names
// that these have now: in their proper letter case, and after some renames.
func FollowRenames(thing value.Value, isScene bool, renames []record.Rename) value.Value {
	comments, ok := commentsIn(thing.Get("comments"))
	if !ok {
		return thing
	}
	path := []string{"thing"}
	if isScene {
		path = nil
	}
	known := anchorSet{}
	for _, s := range append(spotsIn(thing, path, true), spotsIn(thing, path, false)...) {
		known.add(s.anchor)
	}
	for i, c := range comments {
		comments[i].at = known.follow(c.at, renames)
	}
	return thing.With("comments", commentsValue(comments))
}

// anchorSet gives the spelling of each anchor, and of each start of one, by that and by its small letters.
type anchorSet map[string]string

func (set anchorSet) add(anchor string) {
	for ; anchor != "" && set[anchor] != anchor; anchor = anchor[:max(strings.LastIndexByte(anchor, '.'), 0)] {
		if set[anchor] = anchor; set[strings.ToLower(anchor)] == "" {
			set[strings.ToLower(anchor)] = anchor
		}
	}
}

func (set anchorSet) find(anchor string) string {
	if exact := set[anchor]; exact != "" {
		return exact
	}
	return set[strings.ToLower(anchor)]
}

// follow respells an anchor a step at a time, for as long as that leads to something.
func (set anchorSet) follow(anchor string, renames []record.Rename) (followed string) {
	steps := strings.Split(anchor, ".")
	for i, step := range steps {
		next := set.find(join(followed, step))
		for _, r := range renames {
			if next == "" && strings.EqualFold(r.From, step) {
				step, next = r.To, set.find(join(followed, r.To))
			}
		}
		if next == "" || step == "" {
			return join(followed, strings.Join(steps[i:], "."))
		}
		followed = next
	}
	return followed
}
