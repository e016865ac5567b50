package edit

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// The keys that the clipboard has besides a scene file's.
const (
	keyFolder = "copiedFrom"
	keyLinks  = "innerRefs"
)

// Copy returns some Things as text for the clipboard: a scene file that also holds
// the blueprints and project components that they use. One that was spawned in play is copied as it now is.
func (e *Editor) Copy(ids []ID) (string, error) {
	e.Flush()
	if err := e.checkCopy(ids); err != nil {
		return "", err
	}
	var things []*record.Thing
	var tops []*node
	for _, id := range e.Outermost(ids) {
		if n := e.node(id); n != nil {
			things, tops = append(things, e.copyOf(n)), append(tops, n)
		} else {
			things = append(things, e.recordOfLive(id))
		}
	}
	definitions, blueprints := e.needs(things)
	doc := value.Record(value.M("version", value.Int(scene.Version)))
	if folder, err := filepath.Abs(filepath.Dir(e.path)); e.path != "" && err == nil {
		doc = doc.With(keyFolder, value.Str(folder))
	}
	add := func(key string, items []value.Value) {
		if len(items) > 0 {
			doc = doc.With(key, value.List(items...))
		}
	}
	add("projectComponents", definitions)
	add("blueprints", mapped(blueprints, func(b *record.Blueprint) value.Value {
		return value.Record(value.M("id", value.Str(b.ID)), value.M("object", scene.ThingValue(b.Object, e.registry)))
	}))
	add("objects", mapped(things, func(t *record.Thing) value.Value { return scene.ThingValue(t, e.registry) }))
	if len(tops) == len(things) {
		add(keyLinks, mapped(e.linksAmong(tops), link.value))
	}
	return string(doc.Pretty()), nil
}

func (e *Editor) checkCopy(ids []ID) error {
	switch {
	case len(ids) == 0:
		return errors.New("nothing is selected")
	case slices.Contains(ids, e.SceneID()):
		return errors.New("the scene itself cannot be copied")
	case slices.ContainsFunc(ids, func(id ID) bool { return !e.Exists(id) }):
		return errGone
	}
	return nil
}

// copyOf returns new records for a Thing, with its GUIDs. A part of an instance gives a plain Thing.
func (e *Editor) copyOf(n *node) *record.Thing {
	if !n.thing.IsPart() {
		return e.clone(n.own(), nil)
	}
	plain, added := e.flatten(n.thing)
	for _, group := range added {
		for _, t := range group.things {
			group.parent.Add(e.clone(t, nil))
		}
	}
	return plain
}

// needs returns the project components and blueprints that some records use, however indirectly.
func (e *Editor) needs(things []*record.Thing) (definitions []value.Value, blueprints []*record.Blueprint) {
	seen := map[string]bool{}
	var need func(id string)
	need = func(id string) {
		if def := e.registry.Get(id); def != nil && def.IsProject() && !seen[def.ID] {
			seen[def.ID], definitions = true, append(definitions, def.Record)
			for _, required := range def.Requires {
				need(required)
			}
		}
	}
	things = slices.Clone(things)
	for i := 0; i < len(things); i++ {
		for t := range things[i].Records {
			for _, c := range t.Components {
				need(c.Type)
			}
			if b, _ := e.scene.Blueprint(t.Blueprint); t.Blueprint != "" && b != nil && b.Object != nil && !slices.Contains(blueprints, b) {
				blueprints, things = append(blueprints, b), append(things, b.Object)
			}
		}
	}
	return definitions, blueprints
}

var errNoThings = errors.New("the clipboard holds no Things")

// Paste adds the Things in some text after the last one that is selected, or with none, last under the Root.
// The text is what Copy gave, or a scene, a Thing or a list of Things in JSON. The new Things are selected.
func (e *Editor) Paste(text string) ([]ID, error) {
	e.Flush()
	if tops := e.Outermost(e.selection); len(tops) > 0 {
		last := tops[len(tops)-1]
		if parent := e.Parent(last); parent != 0 {
			return e.pasteInto(text, parent, slices.Index(e.Children(parent), last)+1)
		}
	}
	return e.pasteInto(text, 0, Last)
}

// pasteInto is Paste under a parent (0 is the Root), at an index among its Children or Last.
// In play the Things go to the game.
func (e *Editor) pasteInto(text string, parent ID, index int) (ids []ID, err error) {
	doc, err := value.Parse(strings.TrimPrefix(text, "\uFEFF"))
	objects := doc.Fold("objects").Items()
	switch {
	case doc.Kind() == value.KindList:
		objects = doc.Items()
	case !doc.Fold("objects").IsSet() && !doc.Fold("version").IsSet():
		objects = []value.Value{doc}
	}
	if err != nil || len(objects) == 0 || slices.ContainsFunc(objects, func(v value.Value) bool { return v.Kind() != value.KindRecord }) {
		return nil, errNoThings
	}
	err = e.Do("Paste", func() error {
		move := e.moveFrom(doc.Get(keyFolder).Str())
		read := func(v value.Value) *record.Thing {
			t, _ := scene.ReadThing(e.scene, v, e.registry) // Problems will list its faults
			for inner := range t.Records {
				move.Thing(inner)
			}
			return t
		}
		e.pasteDefinitions(move.Definitions(doc.Fold("projectComponents").Items()))
		e.pasteBlueprints(doc.Fold("blueprints").Items(), read)
		things := mapped(objects, read)
		if e.Playing() {
			ids, err = e.addLive(things, slices.Repeat([]ID{parent}, len(things)), true)
			return err
		}
		ids = idsOf(things)
		return e.addCopies(things, mapped(doc.Get(keyLinks).Items(), linkFrom), func() error { return e.place(parent, index, things...) })
	})
	return ids, err
}

// moveFrom returns what keeps right the paths of Things that were copied from a scene in a folder.
func (e *Editor) moveFrom(from string) scene.Move {
	to := filepath.Dir(e.path)
	if from == "" || e.path == "" {
		from = to
	}
	return scene.NewMove(e.registry, from, to)
}

func (e *Editor) pasteDefinitions(definitions []value.Value) {
	e.changeHeader(func(h *header) {
		for _, d := range definitions {
			if id := d.Fold("id").Str(); e.registry.Get(id) == nil && e.definitionIndex(id) < 0 {
				h.definitions = append(h.definitions, d)
			}
		}
	})
}

func (e *Editor) pasteBlueprints(blueprints []value.Value, read func(value.Value) *record.Thing) {
	for _, v := range blueprints {
		if id := v.Fold("id").Str(); e.checkBlueprintID(id) == nil {
			b := &record.Blueprint{ID: id, Object: read(v.Fold("object"))}
			e.changeHeader(func(h *header) { h.blueprints = append(h.blueprints, b) })
		}
	}
}

// Duplicate puts a copy of each Thing after the last of them under the same parent, and selects the copies.
// A copy's name gets a number. Refs among the Things follow the copies, and refs to others stay.
// In play the copies go to the game, with the values that the Things have there.
func (e *Editor) Duplicate(ids []ID) (copies []ID, err error) {
	e.Flush()
	err = e.Do("Duplicate "+e.counted(ids), func() error {
		if e.Playing() {
			copies, err = e.duplicateLive(ids)
			return err
		}
		if err := e.checkCopy(ids); err != nil {
			return err
		}
		tops := mapped(e.Outermost(ids), e.node)
		if slices.ContainsFunc(tops, func(n *node) bool { return n.parent == nil }) {
			return errors.New("a blueprint's own Thing cannot be duplicated inside it")
		}
		things := mapped(tops, e.copyOf)
		copies = idsOf(things)
		return e.addCopies(things, e.linksAmong(tops), func() error { return e.placeBeside(tops, things) })
	})
	return copies, err
}

func (e *Editor) placeBeside(originals []*node, copies []*record.Thing) error {
	var parents []ID
	groups, last := map[ID][]*record.Thing{}, map[ID]ID{}
	for i, n := range originals {
		parent := n.parent.thing.ID
		if groups[parent] == nil {
			parents = append(parents, parent)
		}
		groups[parent], last[parent] = append(groups[parent], copies[i]), n.thing.ID
	}
	for _, parent := range parents {
		after := slices.IndexFunc(e.node(parent).thing.Children, func(t *record.Thing) bool { return t.ID == last[parent] })
		if err := e.place(parent, after+1, groups[parent]...); err != nil {
			return err
		}
	}
	return nil
}

// addCopies gives records new GUIDs and names of their own, has place add them, and mends the refs among them.
func (e *Editor) addCopies(things []*record.Thing, links []link, place func() error) error {
	fresh, given := freshGUIDs(things...), map[string]bool{}
	for _, t := range things {
		replaceGUIDs(t, fresh)
		if name := t.Name(); name != "" {
			name = freeName(name, func(name string) bool { return given[name] || e.nameIsUsed(name) })
			t.Props, given[name] = t.Props.With("name", value.Str(name)), true
		}
	}
	if err := place(); err != nil {
		return err
	}
	e.setSelection(idsOf(things))
	return e.follow(idsOf(things), links)
}
