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
)

// BlueprintInfo describes a blueprint that the scene can use.
type BlueprintInfo struct {
	ID        string
	Origin    string // the included file that holds it, which makes it read-only here; or ""
	Object    ID     // its Thing, which Read, Set and the rest take as any other; 0 if it is included
	Instances int    // placed in the scene or in other blueprints
}

// Blueprints lists the scene's own blueprints, and then the included ones.
func (e *Editor) Blueprints() (list []BlueprintInfo) {
	e.followBlueprints()
	counts := map[string]int{}
	for _, n := range e.instances {
		counts[strings.ToLower(n.thing.Blueprint)]++
	}
	for b, origin := range e.scene.AllBlueprints {
		info := BlueprintInfo{ID: b.ID, Origin: origin, Instances: counts[strings.ToLower(b.ID)]}
		if origin == "" && b.Object != nil {
			info.Object = b.Object.ID
		}
		list = append(list, info)
	}
	return list
}

// Instances returns the Things that are placed instances of a blueprint, in the scene or in other blueprints.
func (e *Editor) Instances(blueprint string) (ids []ID) {
	for t := range e.scene.Records {
		if t.Blueprint != "" && strings.EqualFold(t.Blueprint, blueprint) {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

// InstanceOf returns the placed instance that a Thing is, or is a part of, and its blueprint. For any other Thing it returns 0.
func (e *Editor) InstanceOf(id ID) (instance ID, blueprint string) {
	n := e.node(id)
	switch {
	case n == nil || n.thing.From.Base == nil && n.thing.Blueprint == "":
		return 0, ""
	case n.thing.IsPart():
		return n.thing.From.Instance.ID, n.thing.From.Instance.Blueprint
	}
	return id, n.thing.Blueprint
}

// EditingBlueprint returns the blueprint that is open, or "" while the scene is.
func (e *Editor) EditingBlueprint() string { return e.blueprint }

// EditBlueprint shows a blueprint in place of the scene, in World, Top and Root. With "" it goes back to the scene.
func (e *Editor) EditBlueprint(id string) error {
	var object ID
	if id != "" {
		b, err := e.ownBlueprint(id)
		if err != nil {
			return err
		}
		id, object = b.ID, b.Object.ID
	}
	switch {
	case id == e.blueprint:
		return nil
	case e.Playing():
		return errPlaying
	}
	e.finishInput()
	if e.blueprint == "" {
		e.sceneSelection = e.selection
	}
	if e.blueprint = id; id == "" {
		e.setSelection(e.sceneSelection)
	} else {
		e.setSelection([]ID{object})
	}
	e.announce(Stage | Tree)
	return nil
}

// ownBlueprint returns a blueprint that may be changed here.
func (e *Editor) ownBlueprint(id string) (*record.Blueprint, error) {
	switch b, origin := e.scene.Blueprint(id); {
	case b == nil || b.Object == nil:
		return nil, e.unknownBlueprint(id)
	case origin != "":
		return nil, fmt.Errorf("blueprint %s is included from %s; open that file to change it", b.ID, origin)
	default:
		return b, nil
	}
}

func (e *Editor) unknownBlueprint(id string) error {
	var ids []string
	for b := range e.scene.AllBlueprints {
		ids = append(ids, b.ID)
	}
	return diag.Unknown("the scene", "blueprint", id, ids)
}

// checkBlueprints refuses a change that has given a blueprint a cycle, or taken the scene past its limits.
func (e *Editor) checkBlueprints(changed *record.Blueprint) error {
	if _, err := e.scene.Expand(&record.Thing{Blueprint: changed.ID}); err != nil && e.baseExists(changed) {
		return err
	}
	_, err := e.scene.Count()
	return err
}

func (e *Editor) baseExists(b *record.Blueprint) bool {
	base, _ := e.scene.Blueprint(b.Object.Blueprint)
	return b.Object.Blueprint == "" || base != nil
}

func (e *Editor) checkBlueprintID(id string) error {
	if strings.TrimSpace(id) == "" {
		return errors.New("a blueprint needs a name")
	}
	if b, _ := e.scene.Blueprint(id); b != nil {
		return fmt.Errorf("there is already a blueprint %q", b.ID)
	}
	return nil
}

// FreeBlueprintID returns a name like the one wanted that no blueprint has.
func (e *Editor) FreeBlueprintID(wanted string) string {
	if wanted = strings.TrimSpace(wanted); wanted == "" {
		wanted = "blueprint"
	}
	return freeName(wanted, func(id string) bool { return e.checkBlueprintID(id) != nil })
}

// Place puts an instance of a blueprint last under a parent (0 is the Root), and selects it. The properties, which may
// be absent, are a Thing's keys as in a scene file, or fields as "health.hp" or as a record under "health".
// In play it is spawned in the game.
func (e *Editor) Place(blueprint string, properties value.Value, parent ID) (id ID, err error) {
	b, _ := e.scene.Blueprint(blueprint)
	switch {
	case b == nil:
		return 0, e.unknownBlueprint(blueprint)
	case !properties.IsNil() && properties.Kind() != value.KindRecord:
		return 0, fmt.Errorf("properties go by name, as in {x: 10}, not %s", properties)
	}
	if e.Playing() {
		err = e.Do("", func() (err error) { id, err = e.spawnLive(b.ID, properties, parent); return err })
		return id, err
	}
	written, fields := value.Record(), map[string]value.Value{}
	for _, m := range properties.Members() {
		if strings.Contains(m.Key, ".") || e.registry.Get(m.Key) != nil && m.Value.Kind() == value.KindRecord {
			fields[m.Key] = m.Value
		} else {
			written = written.With(m.Key, m.Value)
		}
	}
	err = e.Do("Place "+b.ID, func() (err error) {
		id, err = e.Add(written.WithAt([]string{"blueprint"}, value.Str(b.ID)), parent)
		for _, key := range properties.Keys() {
			if v, ok := fields[key]; ok && err == nil && strings.Contains(key, ".") {
				err = e.Set([]ID{id}, key, v)
			} else if ok && err == nil {
				err = e.Attach([]ID{id}, key, v)
			}
		}
		return err
	})
	return id, err
}

// SaveAsBlueprint moves all that a Thing sets, but its position, into a new blueprint, and leaves an
// instance in its place. An instance gives a blueprint that is based on its own.
func (e *Editor) SaveAsBlueprint(id ID, blueprint string) error {
	blueprint = strings.ToValidUTF8(strings.TrimSpace(blueprint), "\uFFFD")
	if err := e.checkBlueprintID(blueprint); err != nil {
		return err
	}
	return e.authoring("Save as blueprint "+blueprint, func() error {
		things, err := e.movable([]ID{id}, "make a blueprint of")
		if err != nil {
			return err
		}
		if t := things[0]; t.Blueprint != "" && e.node(id).thing == t {
			_, err := e.scene.Expand(t)
			return err
		}
		return e.keepingOverrides(e.node(id).blueprint, func() error { return e.saveAsBlueprint(things[0], blueprint) })
	})
}

func (e *Editor) saveAsBlueprint(t *record.Thing, blueprint string) error {
	object, handles := e.forBlueprint(t)
	object.Props = object.Props.Without("x").Without("y")
	object.Comments = value.Value{}
	b := &record.Blueprint{ID: blueprint, Object: object}
	e.changeHeader(func(h *header) { h.blueprints = append(h.blueprints, b) })
	e.identifyParts(object)
	e.extract(t.Children...)
	e.change(t, func(t *record.Thing) {
		position := value.Value{}.With("x", t.Props.Get("x")).With("y", t.Props.Get("y"))
		*t = record.Thing{ID: t.ID, GUID: t.GUID, KeepGUID: t.KeepGUID, Props: position, Comments: t.Comments, Blueprint: blueprint, Pos: t.Pos}
	})
	if err := e.checkBlueprints(b); err != nil {
		return err
	}
	return e.restoreHandles(t.ID, handles)
}

// forBlueprint copies a record for use in a blueprint. The Things in it that the rest of the scene refers to by
// GUID get new ones in the copy, as does its top; handles has their old ones, by place in the expanded tree.
func (e *Editor) forBlueprint(t *record.Thing) (object *record.Thing, handles map[int]uuid.UUID) {
	outside, inside := e.mentionedGUIDs(t)
	fresh, handles, place := map[uuid.UUID]uuid.UUID{}, map[int]uuid.UUID{}, 0
	e.walk(e.node(t.ID), func(n *node) bool {
		if guid := n.thing.GUID; outside[guid] || place == 0 && guid != uuid.Nil {
			handles[place], fresh[guid] = guid, uuid.New()
		}
		place++
		return true
	})
	object = e.clone(t, nil)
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
func (e *Editor) restoreHandles(top ID, handles map[int]uuid.UUID) error {
	for place, id := range e.subtree(top) {
		if guid, ok := handles[place]; ok {
			if err := e.edit(id, func(t *record.Thing) { t.GUID = guid }); err != nil {
				return err
			}
		}
	}
	return nil
}

// subtree lists a Thing and all below it, in document order.
func (e *Editor) subtree(top ID) (ids []ID) {
	if n := e.node(top); n != nil {
		e.walk(n, func(inner *node) bool {
			ids = append(ids, inner.thing.ID)
			return true
		})
	}
	return ids
}

// DuplicateBlueprint makes a copy of a blueprint, an included one too, under a new name.
func (e *Editor) DuplicateBlueprint(id, name string) error {
	return e.deriveBlueprint("Duplicate blueprint ", id, name, func(b *record.Blueprint) *record.Thing {
		object := e.clone(b.Object, nil)
		replaceGUIDs(object, freshGUIDs(object))
		return object
	})
}

// BaseBlueprint makes a new blueprint that is based on another: a variant, which follows it in all that it does not set.
func (e *Editor) BaseBlueprint(id, name string) error {
	return e.deriveBlueprint("New blueprint based on ", id, name, func(b *record.Blueprint) *record.Thing {
		return &record.Thing{ID: e.scene.NewID(), Blueprint: b.ID}
	})
}

func (e *Editor) deriveBlueprint(label, id, name string, object func(*record.Blueprint) *record.Thing) error {
	source, _ := e.scene.Blueprint(id)
	if source == nil || source.Object == nil {
		return e.unknownBlueprint(id)
	}
	if err := e.checkBlueprintID(name); err != nil {
		return err
	}
	return e.Do(label+source.ID, func() error {
		b := &record.Blueprint{ID: strings.TrimSpace(name), Object: object(source)}
		e.changeHeader(func(h *header) { h.blueprints = append(h.blueprints, b) })
		e.identifyParts(b.Object)
		return nil
	})
}

// RenameBlueprint renames a blueprint in its instances, and wherever a field, a parameter or a call of spawn names it.
func (e *Editor) RenameBlueprint(from, to string) error {
	b, err := e.ownBlueprint(from)
	if to = strings.TrimSpace(to); err != nil || to == b.ID {
		return err
	}
	if err := e.checkBlueprintID(to); err != nil && !strings.EqualFold(b.ID, to) {
		return err
	}
	return e.authoring("Rename blueprint "+b.ID, func() error {
		renamed := *b
		renamed.ID = to
		e.changeHeader(func(h *header) { h.blueprints[slices.Index(h.blueprints, b)] = &renamed })
		e.renameBlueprintUses(b.ID, to)
		e.apply(&renameOp{Member{Kind: blueprintID, Name: b.ID}, to})
		if e.blueprint == b.ID {
			e.blueprint = to
			e.pending.Kinds |= Stage
		}
		return nil
	})
}

// RemoveBlueprint deletes a blueprint. With unpack its instances become plain Things first;
// without, they keep what they set, and are whole again when the blueprint is back.
func (e *Editor) RemoveBlueprint(id string, unpack bool) error {
	b, err := e.ownBlueprint(id)
	if err != nil {
		return err
	}
	return e.authoring("Delete blueprint "+b.ID, func() error {
		instances := slices.DeleteFunc(e.Instances(b.ID), func(id ID) bool { n := e.node(id); return n == nil || n.blueprint == b.ID })
		if unpack {
			if err := e.Unpack(instances); err != nil {
				return err
			}
		} else if len(instances) > 0 {
			e.warn(e.placeOf(e.node(instances[0]), ""), "blueprint %s is deleted, and had %s", b.ID, plural(len(instances), "instance"))
		}
		e.warnOfIncluders(b.ID)
		e.changeHeader(func(h *header) {
			h.blueprints = slices.DeleteFunc(h.blueprints, func(other *record.Blueprint) bool { return other == b })
		})
		return nil
	})
}
