package edit

import (
	"errors"
	"fmt"
	"slices"

	"diorama/runtime/asset"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/uses"
	"diorama/runtime/value"
)

// The keys that the clipboard has besides a scene file's.
const (
	keyFolder = "copiedFrom"
	keyLinks  = "innerRefs"
)

// Copy returns some Things as text for the clipboard: a scene file that also holds the blueprints and project
// components that they use or name. One that was spawned in play is copied as it now is.
func (e *Editor) Copy(ids []ID) (string, error) {
	e.Flush()
	if err := e.checkCopy(ids); err != nil {
		return "", err
	}
	d, tops := e.Doc, e.Outermost(ids)
	things := mapped(tops, func(id ID) *record.Thing {
		if IsSpawned(id) {
			return e.copyOf(id)
		}
		return d.copyOf(id)
	})
	doc := d.clipping(things)
	if !e.Project.IsNew() {
		doc = doc.With(keyFolder, value.Str(d.Folder()))
	}
	if links := d.refs.linksAmong(tops); len(links) > 0 {
		doc = doc.With(keyLinks, value.List(mapped(links, link.value)...))
	}
	return string(doc.Pretty()), nil
}

// clipping returns a scene file of some records, with the blueprints and project components that they need.
func (d *Document) clipping(things []*record.Thing) value.Value {
	used, doc := d.needs(things, nil), value.Record(value.M("version", value.Int(scene.Version)))
	add := func(key string, items []value.Value) {
		if len(items) > 0 {
			doc = doc.With(key, value.List(items...))
		}
	}
	add("projectComponents", used.definitions)
	add("blueprints", mapped(used.blueprints, func(b *record.Blueprint) value.Value {
		return value.Record(value.M("id", value.Str(b.ID)), value.M("object", scene.ThingValue(b.Object, d.registry)))
	}))
	add("objects", mapped(things, func(t *record.Thing) value.Value { return scene.ThingValue(t, d.registry) }))
	return doc
}

func (e *Editor) checkCopy(ids []ID) error {
	switch {
	case len(ids) == 0:
		return errors.New("nothing is selected")
	case slices.Contains(ids, e.Doc.SceneID()):
		return errors.New("the scene itself cannot be copied")
	case slices.ContainsFunc(ids, func(id ID) bool { return e.Doc.node(id) == nil && !e.shows(id) }):
		return errGone
	}
	return nil
}

var errNoThings = errors.New("the clipboard holds no Things")

// Paste adds the Things in some text after the last one that is selected, or with none, last under the Root.
// The text is what Copy gave, or a scene, a Thing or a list of Things in JSON. The new Things are selected.
func (e *Editor) Paste(text string) ([]ID, error) {
	e.Flush()
	if tops := e.Outermost(e.ids); len(tops) > 0 {
		last := tops[len(tops)-1]
		if parent := e.Parent(last); parent != 0 {
			return e.pasteInto(text, parent, slices.Index(e.Children(parent), last)+1)
		}
	}
	return e.pasteInto(text, 0, Last)
}

// pasteInto is Paste under a parent (0 is the Root), at an index among its Children or Last.
func (e *Editor) pasteInto(text string, parent ID, index int) (ids []ID, err error) {
	text, _ = asset.DecodeText([]byte(text)) // what is no text holds no Things
	doc, err := value.Parse(text)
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
	d := e.Doc
	err = e.Do("Paste", func() error {
		from := doc.Get(keyFolder).Str()
		if from == "" || e.Project.IsNew() {
			from = d.Folder()
		}
		move := uses.Move(d.Registry(), from, d.Folder())
		read := func(v value.Value) *record.Thing {
			t, _ := scene.ReadThing(d.scene, v, d.registry) // Problems will list its faults
			return movedTree(move, t)
		}
		d.pasteDefinitions(mapped(doc.Fold("projectComponents").Items(), move.Definition))
		d.pasteBlueprints(doc.Fold("blueprints").Items(), read)
		a := arriving(parent, index, mapped(objects, read)...)
		a.copied, a.links = true, mapped(doc.Get(keyLinks).Items(), linkFrom)
		ids, err = e.add(a)
		e.setSelection(ids)
		return err
	})
	return ids, err
}

// pasteDefinitions adds the components that the scene lacks.
func (d *Document) pasteDefinitions(definitions []value.Value) {
	d.changeHeader(func(h *header) {
		for _, definition := range definitions {
			if owner, _, _ := d.Components.find(definition.Fold("id").Str()); owner == nil {
				h.definitions = append(h.definitions, definition)
			}
		}
	})
}

// pasteBlueprints adds the blueprints that the scene lacks.
func (d *Document) pasteBlueprints(blueprints []value.Value, read func(value.Value) *record.Thing) {
	for _, v := range blueprints {
		if id := v.Fold("id").Str(); d.Blueprints.checkID(id) == nil {
			b := &record.Blueprint{ID: id, Object: read(v.Fold("object"))}
			d.changeHeader(func(h *header) { h.blueprints = append(h.blueprints, b) })
		}
	}
}

// CopyComponent returns a Thing's component, with all that it sets or inherits, as text for the clipboard.
// In play it gives the live values of the fields that have rows.
func (e *Editor) CopyComponent(id ID, component string) (string, error) {
	e.Flush()
	cards := e.cards(id)
	i := cardIndex(cards, component)
	if i < 0 {
		return "", fmt.Errorf("this Thing has no %s", component)
	}
	fields := cards[i].Kept.Fields
	if e.Playing() {
		fields = valuesIn(e.copyOf(id), component)
	}
	return string(value.Record(value.M("type", value.Str(cards[i].Type)), value.M("fields", fields.Or(value.Record()))).Pretty()), nil
}

// ComponentIn returns the id of the component in text that CopyComponent gave, or "".
func ComponentIn(text string) string {
	v, _ := value.Parse(text)
	if !v.Fold("fields").IsSet() {
		return ""
	}
	return v.Fold("type").Str()
}

// PasteComponent attaches the component in text that CopyComponent gave, or gives its values to the one that is there.
func (e *Editor) PasteComponent(ids []ID, text string) error {
	component := ComponentIn(text)
	if component == "" {
		return errors.New("the clipboard holds no component")
	}
	v, _ := value.Parse(text)
	return e.Do("Paste "+component, func() error {
		if err := e.SetFields(ids, component, value.Value{}); err != nil {
			return err
		}
		if err := e.ResetComponent(ids, component); err != nil {
			return err
		}
		return e.SetFields(ids, component, v.Fold("fields"))
	})
}
