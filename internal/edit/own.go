package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// edit changes the record that holds what is set on a Thing. A part's override comes and goes as needed.
func (e *Editor) edit(id ID, change func(*record.Thing)) error {
	own, err := e.ownRecord(id)
	if err != nil {
		return err
	}
	e.change(own, change)
	e.dropIfEmpty(own)
	return nil
}

// ownRecord returns the record that holds what is set on a Thing, making the override of a part that has none.
func (e *Editor) ownRecord(id ID) (*record.Thing, error) {
	n := e.node(id)
	if n == nil {
		return nil, errGone
	}
	if own := n.own(); own != nil {
		return own, nil
	}
	instance := n.thing.From.Instance
	name, err := e.partName(id)
	if err != nil {
		return nil, err
	}
	set := e.scene.NewThing()
	set.Parent = instance
	e.change(instance, func(t *record.Thing) { t.Overrides = append(t.Overrides, record.Override{Part: name, Set: set}) })
	return set, nil
}

// partName returns what an override calls a part, first giving GUIDs to blueprints written without them.
func (e *Editor) partName(id ID) (value.Value, error) {
	for t := e.node(id).thing; t.From.Base != nil; t = t.From.Base {
		if b, origin := e.scene.Blueprint(t.From.Instance.Blueprint); b != nil && origin == "" {
			e.identifyParts(b.Object)
		}
	}
	n := e.node(id)
	name := e.scene.PartName(n.thing)
	if !name.IsSet() {
		return name, fmt.Errorf("%s has no GUID and no name of its own in %s, so it cannot be overridden; name it there",
			e.describe(n), n.thing.Origin)
	}
	return name, nil
}

// pinOverrides has the overrides that name a blueprint's parts by selector name them by GUID,
// so that they outlast a rename or a move inside it.
func (e *Editor) pinOverrides(blueprint string) {
	if blueprint == "" {
		return
	}
	isSelector := func(text string) bool { return !strings.HasPrefix(text, "@uuid:") }
	for _, instance := range slices.Collect(e.scene.Records) {
		for i, o := range instance.Overrides {
			if o.Set == nil || !anyText(o.Part, isSelector) {
				continue
			}
			if e.followBlueprints(); !e.isShown(o.Set) {
				continue
			}
			part := e.shownAs(e.holder(o.Set), o.Set).thing
			if !e.comesFrom(part, blueprint) {
				continue
			}
			if name, err := e.partName(part.ID); err == nil {
				e.change(instance, func(t *record.Thing) { t.Overrides[i].Part = name })
			}
		}
	}
}

// comesFrom reports whether an expanded Thing is handed down by a blueprint, at any remove.
func (e *Editor) comesFrom(t *record.Thing, blueprint string) bool {
	for ; t.From.Base != nil; t = t.From.Base {
		if strings.EqualFold(t.From.Instance.Blueprint, blueprint) {
			return true
		}
	}
	return false
}

// identifyParts gives a GUID to each Thing below a blueprint's object that lacks one.
func (e *Editor) identifyParts(object *record.Thing) {
	for t := range object.Records {
		if t != object && !isOverride(t) && (t.GUID == uuid.Nil || !t.KeepGUID) {
			e.change(t, identify)
		}
	}
}

func identify(t *record.Thing) {
	if t.KeepGUID = true; t.GUID == uuid.Nil {
		t.GUID = uuid.New()
	}
}

// isOverride reports whether a record is the Set of an override.
func isOverride(t *record.Thing) bool {
	return t.Parent != nil && slices.ContainsFunc(t.Parent.Overrides, func(o record.Override) bool { return o.Set == t })
}

// dropIfEmpty removes an override that no longer sets anything.
func (e *Editor) dropIfEmpty(t *record.Thing) {
	if t.GUID == uuid.Nil && t.IsBlank() && isOverride(t) {
		e.dropOverride(t)
	}
}

func (e *Editor) dropOverride(t *record.Thing) {
	e.change(t.Parent, func(instance *record.Thing) {
		instance.Overrides = slices.DeleteFunc(instance.Overrides, func(o record.Override) bool { return o.Set == t })
	})
}

// guidOf returns a Thing's GUID, minting one if it has none. A part's is written in its override,
// so that it outlasts any change to the blueprint.
func (e *Editor) guidOf(id ID) (guid uuid.UUID, err error) {
	n := e.node(id)
	if n == nil {
		return guid, errGone
	}
	if guid = n.thing.GUID; guid == uuid.Nil {
		guid = uuid.New()
	}
	return guid, e.edit(id, func(t *record.Thing) { t.GUID = guid })
}

// RefTo returns the "@uuid:…" ref to a Thing, minting its GUID if it has none. Call it inside the Do
// that stores the ref, so that both are one step. For a Thing spawned in play it is good until Stop.
func (e *Editor) RefTo(id ID) (selector string, err error) {
	if id == e.scene.Root.ID {
		return "@scene", nil
	}
	if e.node(id) == nil {
		return e.spawnedRef(id)
	}
	err = e.Do("Refer to "+e.Name(id), func() error {
		guid, err := e.guidOf(id)
		selector = ref.ByGUID(guid)
		return err
	})
	return selector, err
}

// withGUIDs returns v with each handle to a Thing of World replaced by its "@uuid:…" ref.
func (e *Editor) withGUIDs(v value.Value, holder ID) (value.Value, error) {
	return e.referring(v, e.idOfHandle, holder)
}

func (e *Editor) referring(v value.Value, idOf func(handle value.Value) ID, holder ID) (_ value.Value, err error) {
	v = v.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() != value.KindThing || err != nil {
			return leaf
		}
		id := idOf(leaf)
		if e.node(id) == nil {
			err = diag.Errorf(e.placeOf(e.node(holder), ""), "a saved ref cannot point at a Thing that was spawned in play or is gone")
			return leaf
		}
		var selector string
		selector, err = e.RefTo(id)
		return value.Str(selector)
	})
	return v, err
}
