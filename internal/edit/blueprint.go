package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// BlueprintSet is the blueprints that a Document can use, and the commands on them and on their instances.
// A command on an included blueprint changes the file that holds it.
type BlueprintSet struct{ doc *Document }

// BlueprintInfo describes a blueprint that the scene can use.
type BlueprintInfo struct {
	ID        string
	Origin    string // the included file that holds it, or ""
	Object    ID     // its Thing
	Instances int    // placed in the scene or in other blueprints
}

// List returns the scene's own blueprints, and then the included ones.
func (bs *BlueprintSet) List() (list []BlueprintInfo) {
	bs.doc.index.follow()
	counts := map[string]int{}
	for _, n := range bs.doc.index.instances {
		counts[strings.ToLower(n.thing.Blueprint)]++
	}
	for b, origin := range bs.doc.scene.AllBlueprints {
		info := BlueprintInfo{ID: b.ID, Origin: origin, Instances: counts[strings.ToLower(b.ID)]}
		if b.Object != nil {
			info.Object = b.Object.ID
		}
		list = append(list, info)
	}
	return list
}

// Instances returns the Things that are placed instances of a blueprint, in the scene or in other blueprints.
func (bs *BlueprintSet) Instances(blueprint string) (ids []ID) {
	for t := range bs.doc.scene.Records {
		if t.Blueprint != "" && strings.EqualFold(t.Blueprint, blueprint) {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

// InstanceOf returns the placed instance that a Thing is, or is a part of, and its blueprint. For any other Thing it returns 0.
func (bs *BlueprintSet) InstanceOf(id ID) (instance ID, blueprint string) {
	n := bs.doc.node(id)
	switch {
	case n == nil || n.thing.From.Base == nil && n.thing.Blueprint == "":
		return 0, ""
	case n.thing.IsPart():
		return n.thing.From.Instance.ID, n.thing.From.Instance.Blueprint
	}
	return id, n.thing.Blueprint
}

// find returns a blueprint as it is written, and the Document that holds it.
func (bs *BlueprintSet) find(id string) (*Document, *record.Blueprint, error) {
	b, origin := bs.doc.Scene().Blueprint(id)
	if b == nil || b.Object == nil {
		return nil, nil, bs.unknown(id)
	}
	owner := bs.doc.includes.owner(origin)
	b, _ = owner.scene.Blueprint(b.ID)
	return owner, b, nil
}

// World returns a World that holds one blueprint alone, as for a thumbnail. It is empty if there is no such blueprint.
func (bs *BlueprintSet) World(id string) *world.World { return bs.doc.preview.ofBlueprint(id) }

func (bs *BlueprintSet) unknown(id string) error {
	var ids []string
	for b := range bs.doc.scene.AllBlueprints {
		ids = append(ids, b.ID)
	}
	return diag.Unknown("the scene", "blueprint", id, ids)
}

// check refuses a change that has given a blueprint a cycle, or taken the scene past its limits.
func (bs *BlueprintSet) check(changed *record.Blueprint) error {
	if _, err := bs.doc.scene.Expand(&record.Thing{Blueprint: changed.ID}); err != nil && bs.baseExists(changed) {
		return err
	}
	_, err := bs.doc.scene.Count()
	return err
}

func (bs *BlueprintSet) baseExists(b *record.Blueprint) bool {
	base, _ := bs.doc.scene.Blueprint(b.Object.Blueprint)
	return b.Object.Blueprint == "" || base != nil
}

func (bs *BlueprintSet) checkID(id string) error {
	if strings.TrimSpace(id) == "" {
		return errors.New("a blueprint needs a name")
	}
	if b, _ := bs.doc.scene.Blueprint(id); b != nil {
		return fmt.Errorf("there is already a blueprint %q", b.ID)
	}
	return nil
}

// FreeID returns a name like the one wanted that no blueprint has.
func (bs *BlueprintSet) FreeID(wanted string) string {
	if wanted = strings.TrimSpace(wanted); wanted == "" {
		wanted = "blueprint"
	}
	return freeName(wanted, func(id string) bool { return bs.checkID(id) != nil })
}

// MakeFrom moves all that a Thing sets, but its position, into a new blueprint, and leaves an
// instance in its place. An instance gives a blueprint that is based on its own.
func (bs *BlueprintSet) MakeFrom(id ID, blueprint string) error {
	blueprint = strings.ToValidUTF8(strings.TrimSpace(blueprint), "\uFFFD")
	if err := bs.checkID(blueprint); err != nil {
		return err
	}
	return bs.doc.history.Do("Save as blueprint "+blueprint, func() error {
		things, err := bs.doc.movable([]ID{id}, "make a blueprint of")
		if err != nil {
			return err
		}
		if t := things[0]; t.Blueprint != "" && bs.doc.node(id).thing == t {
			_, err := bs.doc.scene.Expand(t)
			return err
		}
		return bs.keepingOverrides(bs.doc.node(id).blueprint, func() error { return bs.makeFrom(things[0], blueprint) })
	})
}

func (bs *BlueprintSet) makeFrom(t *record.Thing, blueprint string) error {
	object, handles := bs.forBlueprint(t)
	object.Props = object.Props.Without("x").Without("y")
	object.Comments = value.Value{}
	b := &record.Blueprint{ID: blueprint, Object: object}
	bs.doc.changeHeader(func(h *header) { h.blueprints = append(h.blueprints, b) })
	bs.identifyParts(object)
	bs.doc.extract(t.Children...)
	bs.doc.change(t, func(t *record.Thing) {
		position := value.Value{}.With("x", t.Props.Get("x")).With("y", t.Props.Get("y"))
		*t = record.Thing{ID: t.ID, GUID: t.GUID, KeepGUID: t.KeepGUID, Props: position, Comments: t.Comments, Blueprint: blueprint, Pos: t.Pos}
	})
	if err := bs.check(b); err != nil {
		return err
	}
	return bs.restoreHandles(t.ID, handles)
}

// forBlueprint copies a record for use in a blueprint. The Things in it that the rest of the scene refers to by
// GUID get new ones in the copy, as does its top; handles has their old ones, by place in the expanded tree.
func (bs *BlueprintSet) forBlueprint(t *record.Thing) (object *record.Thing, handles map[int]uuid.UUID) {
	outside, inside := bs.doc.mentionedGUIDs(t)
	fresh, handles, place := map[uuid.UUID]uuid.UUID{}, map[int]uuid.UUID{}, 0
	bs.doc.index.walk(bs.doc.node(t.ID), func(n *node) bool {
		if guid := n.thing.GUID; outside[guid] || place == 0 && guid != uuid.Nil {
			handles[place], fresh[guid] = guid, uuid.New()
		}
		place++
		return true
	})
	object = bs.doc.clone(t, nil)
	replaceGUIDs(object, fresh)
	if object.KeepGUID = false; !inside[t.GUID] {
		object.GUID = uuid.Nil
	}
	if !outside[t.GUID] {
		delete(handles, 0)
	}
	return object, handles
}

// restoreHandles gives back to the Things of an instance the GUIDs that they had before they went into a blueprint.
func (bs *BlueprintSet) restoreHandles(top ID, handles map[int]uuid.UUID) error {
	for place, id := range bs.doc.index.subtree(top) {
		if guid, ok := handles[place]; ok {
			if err := bs.doc.edit(id, func(t *record.Thing) { t.GUID = guid }); err != nil {
				return err
			}
		}
	}
	return nil
}

// subtree lists a Thing and all below it, in document order.
func (x *index) subtree(top ID) (ids []ID) {
	if n := x.doc.node(top); n != nil {
		x.walk(n, func(inner *node) bool {
			ids = append(ids, inner.thing.ID)
			return true
		})
	}
	return ids
}

// Duplicate makes a copy of a blueprint, an included one too, under a new name.
func (bs *BlueprintSet) Duplicate(id, name string) error {
	return bs.derive("Duplicate blueprint ", id, name, func(b *record.Blueprint) *record.Thing {
		object := bs.doc.clone(b.Object, nil)
		replaceGUIDs(object, freshGUIDs(object))
		return object
	})
}

// Base makes a new blueprint that is based on another: a variant, which follows it in all that it does not set.
func (bs *BlueprintSet) Base(id, name string) error {
	return bs.derive("New blueprint based on ", id, name, func(b *record.Blueprint) *record.Thing {
		return &record.Thing{ID: bs.doc.scene.NewID(), Blueprint: b.ID}
	})
}

func (bs *BlueprintSet) derive(label, id, name string, object func(*record.Blueprint) *record.Thing) error {
	source, _ := bs.doc.scene.Blueprint(id)
	if source == nil || source.Object == nil {
		return bs.unknown(id)
	}
	if err := bs.checkID(name); err != nil {
		return err
	}
	return bs.doc.history.Do(label+source.ID, func() error {
		b := &record.Blueprint{ID: strings.TrimSpace(name), Object: object(source)}
		bs.doc.changeHeader(func(h *header) { h.blueprints = append(h.blueprints, b) })
		bs.identifyParts(b.Object)
		return nil
	})
}

// Remove deletes a blueprint. With unpack its instances, in every scene, become plain Things first;
// without, they keep what they set, and are whole again when the blueprint is back.
func (bs *BlueprintSet) Remove(id string, unpack bool) error {
	owner, b, err := bs.find(id)
	if err != nil {
		return err
	}
	h := bs.doc.history
	return h.Do("Delete blueprint "+b.ID, func() error {
		users, err := owner.project.includersMentioning(owner, b.ID)
		if err != nil && unpack {
			return err
		}
		for _, d := range users {
			instances := slices.DeleteFunc(d.Blueprints.Instances(b.ID), func(id ID) bool { n := d.node(id); return n == nil || n.blueprint == b.ID })
			if unpack {
				err = errors.Join(err, d.Blueprints.Unpack(instances))
			} else if len(instances) > 0 {
				h.warn(d.placeOf(d.node(instances[0]), ""), "blueprint %s is deleted, and had %s%s", b.ID, plural(len(instances), "instance"), d.elsewhere(bs.doc))
			}
		}
		if unpack && err != nil {
			return err
		}
		owner.changeHeader(func(h *header) {
			h.blueprints = slices.DeleteFunc(h.blueprints, func(other *record.Blueprint) bool { return other == b })
		})
		return nil
	})
}
