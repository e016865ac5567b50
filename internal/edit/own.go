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
func (d *Document) edit(id ID, change func(*record.Thing)) error {
	own, err := d.ownRecord(id)
	if err != nil {
		return err
	}
	d.change(own, change)
	d.dropIfEmpty(own)
	return nil
}

// ownRecord returns the record that holds what is set on a Thing, making the override of a part that has none.
func (d *Document) ownRecord(id ID) (*record.Thing, error) {
	n := d.node(id)
	if n == nil {
		return nil, errGone
	}
	if own := n.own(); own != nil {
		return own, nil
	}
	instance := n.thing.From.Instance
	name, err := d.Blueprints.partName(id, false)
	if err != nil {
		return nil, err
	}
	set := d.scene.NewThing()
	set.Parent = instance
	d.change(instance, func(t *record.Thing) { t.Overrides = append(t.Overrides, record.Override{Part: name, Set: set}) })
	return set, nil
}

// partName returns what an override calls a part, first giving GUIDs to blueprints written without them.
// An included file is changed for that only if the part's name will not do, or byGUID is set.
func (bs *BlueprintSet) partName(id ID, byGUID bool) (value.Value, error) {
	d := bs.doc
	byGUID = byGUID || !d.scene.PartName(d.node(id).thing).IsSet()
	for t := d.node(id).thing; t.From.Base != nil; t = t.From.Base {
		if owner, b, err := bs.find(t.From.Instance.Blueprint); err == nil && (owner == d || byGUID) {
			owner.Blueprints.identifyParts(b.Object)
		}
	}
	n := d.node(id)
	name := d.scene.PartName(n.thing)
	if !name.IsSet() {
		return name, fmt.Errorf("%s cannot be told from the other parts of its blueprint", d.describe(n))
	}
	return name, nil
}

// nameOverridesByGUID has the overrides that name a blueprint's parts by selector name them by GUID,
// so that they outlast a rename or a move inside it.
func (bs *BlueprintSet) nameOverridesByGUID(blueprint string) {
	isSelector := func(text string) bool { return !strings.HasPrefix(text, "@uuid:") }
	for _, instance := range slices.Collect(bs.doc.scene.Records) {
		for i, o := range instance.Overrides {
			if o.Set == nil || !anyText(o.Part, isSelector) {
				continue
			}
			if bs.doc.index.follow(); !bs.doc.index.isShown(o.Set) {
				continue
			}
			part := bs.doc.index.shownAs(bs.doc.index.holder(o.Set), o.Set).thing
			if !bs.comesFrom(part, blueprint) {
				continue
			}
			if name, err := bs.partName(part.ID, true); err == nil {
				bs.doc.change(instance, func(t *record.Thing) { t.Overrides[i].Part = name })
			}
		}
	}
}

// comesFrom reports whether an expanded Thing is handed down by a blueprint, at any remove.
func (bs *BlueprintSet) comesFrom(t *record.Thing, blueprint string) bool {
	for ; t.From.Base != nil; t = t.From.Base {
		if strings.EqualFold(t.From.Instance.Blueprint, blueprint) {
			return true
		}
	}
	return false
}

// identifyParts gives a GUID to each Thing below a blueprint's object that lacks one.
func (bs *BlueprintSet) identifyParts(object *record.Thing) {
	for t := range object.Records {
		if t != object && !isOverride(t) && (t.GUID == uuid.Nil || !t.KeepGUID) {
			bs.doc.change(t, bs.doc.identify)
		}
	}
}

func (d *Document) identify(t *record.Thing) {
	if t.KeepGUID = true; t.GUID == uuid.Nil {
		t.GUID = d.newGUID(t)
	}
}

// isOverride reports whether a record is the Set of an override.
func isOverride(t *record.Thing) bool {
	return t.Parent != nil && slices.ContainsFunc(t.Parent.Overrides, func(o record.Override) bool { return o.Set == t })
}

// dropIfEmpty removes an override that no longer sets anything.
func (d *Document) dropIfEmpty(t *record.Thing) {
	if t.GUID == uuid.Nil && t.IsBlank() && isOverride(t) {
		d.dropOverride(t)
	}
}

func (d *Document) dropOverride(t *record.Thing) {
	d.change(t.Parent, func(instance *record.Thing) {
		instance.Overrides = slices.DeleteFunc(instance.Overrides, func(o record.Override) bool { return o.Set == t })
	})
}

// guidOf returns a Thing's GUID, minting one if it has none. A part's is written in its override,
// so that it outlasts any change to the blueprint.
func (d *Document) guidOf(id ID) (guid uuid.UUID, err error) {
	n := d.node(id)
	if n == nil {
		return guid, errGone
	}
	if guid = n.thing.GUID; guid == uuid.Nil {
		guid = d.newGUID(n.thing)
	}
	return guid, d.edit(id, func(t *record.Thing) { t.GUID = guid })
}

func (d *Document) refTo(id ID) (selector string, err error) {
	if id == d.SceneID() {
		return "@scene", nil
	}
	err = d.history.Do("Refer to "+d.Name(id), func() error {
		guid, err := d.guidOf(id)
		selector = ref.ByGUID(guid)
		return err
	})
	return selector, err
}

// referring returns v with each handle to a Thing replaced by its "@uuid:…" ref.
func (d *Document) referring(v value.Value, idOf func(handle value.Value) ID, holder ID) (_ value.Value, err error) {
	v = v.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() != value.KindThing || err != nil {
			return leaf
		}
		id := idOf(leaf)
		if d.node(id) == nil {
			err = diag.Errorf(d.placeOf(d.node(holder), ""), "a saved ref cannot point at a Thing that was spawned in play or is gone")
			return leaf
		}
		var selector string
		selector, err = d.refTo(id)
		return value.Str(selector)
	})
	return v, err
}
