package ui

import (
	"slices"
	"strings"

	"diorama/internal/edit"
)

// thingTree lays the Things out as the lines of the hierarchy. It looks only into what is unfolded, so
// its cost follows the lines and not the scene.
type thingTree struct {
	ed       *edit.Editor
	lines    []treeLine
	unfolded map[treeKey]bool
	filter   string
	problem  error // why the filter is no selector
}

// treeKey names a line: a Thing, or the group of a parent's Things that were spawned from one blueprint.
type treeKey struct {
	id    edit.ID
	group string
}

type treeLine struct {
	treeKey
	depth   int32
	members int32 // of a group
}

func (t *thingTree) rebuild() {
	t.lines, t.problem = t.lines[:0], nil
	if t.filter == "" {
		t.addAll(t.ed.Doc.Root(), t.ed.Top(), 0)
		return
	}
	t.addMatches()
}

func (t *thingTree) addMatch(id edit.ID) {
	t.lines, t.problem = append(t.lines, treeLine{treeKey: treeKey{id: id}}), nil
}

func (t *thingTree) add(id edit.ID, depth int32) {
	key := treeKey{id: id}
	t.lines = append(t.lines, treeLine{treeKey: key, depth: depth})
	if t.unfolded[key] {
		t.addAll(id, t.ed.Children(id), depth+1)
	}
}

// addAll adds the children of a parent: its own first, then a group for each blueprint that was spawned.
func (t *thingTree) addAll(parent edit.ID, children []edit.ID, depth int32) {
	var names []string
	var groups map[string][]edit.ID
	for _, id := range children {
		name := t.groupOf(id)
		if name == "" {
			t.add(id, depth)
			continue
		}
		if groups == nil {
			groups = map[string][]edit.ID{}
		}
		if groups[name] == nil {
			names = append(names, name)
		}
		groups[name] = append(groups[name], id)
	}
	slices.Sort(names) // so that groups keep their places as their members come and go
	for _, name := range names {
		key := treeKey{parent, name}
		t.lines = append(t.lines, treeLine{key, depth, int32(len(groups[name]))})
		if t.unfolded[key] {
			for _, id := range groups[name] {
				t.add(id, depth+1)
			}
		}
	}
}

// groupOf returns the blueprint that a Thing was spawned from, or "" for any other and for a part of one.
func (t *thingTree) groupOf(id edit.ID) string {
	if !edit.IsSpawned(id) {
		return ""
	}
	thing := t.ed.Thing(id)
	if thing == nil || thing.Parent().SpawnedFrom() == thing.SpawnedFrom() {
		return ""
	}
	return t.ed.Playthrough.SpawnedFrom(id)
}

// addMatches reads the filter as a selector. Plain words also find the names that contain them.
func (t *thingTree) addMatches() {
	if strings.ContainsAny(t.filter, "#.[@>,*/ ") {
		found, err := t.ed.FindAll(0, t.filter)
		for _, id := range found {
			t.addMatch(id)
		}
		if len(found) > 0 {
			return
		}
		t.problem = err
	}
	w := t.ed.World()
	text, component := strings.ToLower(strings.TrimPrefix(t.filter, "#")), w.Registry().Get(t.filter)
	for _, thing := range w.Things()[1:] {
		if (component != nil && thing.Instance(component) != nil || strings.Contains(strings.ToLower(thing.Name()), text)) && thing.Alive() {
			t.addMatch(t.ed.IDOf(thing))
		}
	}
}

// index returns the line of a Thing, or -1.
func (t *thingTree) index(id edit.ID) int {
	return slices.IndexFunc(t.lines, func(l treeLine) bool { return l.id == id && l.group == "" })
}

// expose unfolds all that hides a Thing, and returns its line, or -1 if the filter hides it.
func (t *thingTree) expose(id edit.ID) int {
	if i := t.index(id); i >= 0 || t.filter != "" {
		return i
	}
	for below := id; below != 0; {
		parent := t.ed.Parent(below)
		t.unfolded[treeKey{id: parent}], t.unfolded[treeKey{parent, t.groupOf(below)}] = true, true
		below = parent
	}
	t.rebuild()
	return t.index(id)
}

// between returns the Things from one line to another, in either order.
func (t *thingTree) between(a, b int) []edit.ID {
	var ids []edit.ID
	for _, l := range t.lines[min(a, b) : max(a, b)+1] {
		if l.group == "" {
			ids = append(ids, l.id)
		}
	}
	return ids
}
