package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// OverrideKind says how an instance departs from its blueprint.
type OverrideKind uint8

// The kinds of override.
const (
	SetValue OverrideKind = iota
	AddedComponent
	RemovedComponent
	OwnFlow
	AddedChild
	LostPart // what is set on a part that the blueprint no longer has; it can only be reverted
)

// Override is one way in which an instance departs from its blueprint.
type Override struct {
	Kind  OverrideKind
	Thing ID     // the instance or its part; for AddedChild, the child
	Part  string // the names down to that Thing, as in "arm/weapon"; "" for the instance
	Path  string // "color", "health.hp", "health" or "flow"; "" for AddedChild
	// Value and Inherited are as authored, for SetValue.
	Value, Inherited value.Value

	slot slot
	lost *record.Thing
}

// String returns the path that Revert and Apply take: "health.hp", or "weapon/color" on a part.
func (o Override) String() string {
	if o.Part == "" || o.Path == "" {
		return o.Part + o.Path
	}
	return o.Part + "/" + o.Path
}

// Overrides lists what an instance, or a part of one, and the parts below it set for themselves.
// An instance's position and name are its own, and are not listed.
func (bs *BlueprintSet) Overrides(id ID) []Override {
	n := bs.doc.node(id)
	if n == nil || n.thing.From.Base == nil {
		return nil
	}
	list := bs.appendOverrides(nil, n.thing, "")
	if n.thing.IsPart() {
		return list
	}
	for _, o := range n.own().Overrides {
		if o.Set != nil && !o.Set.IsBlank() && !bs.doc.index.isShown(o.Set) {
			list = append(list, Override{Kind: LostPart, Thing: id, Part: strings.Join(refsIn(o.Part), "/"), lost: o.Set})
		}
	}
	return list
}

func (bs *BlueprintSet) appendOverrides(list []Override, t *record.Thing, part string) []Override {
	for _, o := range bs.ownOverrides(t) {
		o.Thing, o.Part = t.ID, part
		list = append(list, o)
	}
	for _, child := range t.Children {
		name := cmp.Or(bs.doc.index.nodes[child.ID].thing.Name(), "(unnamed)")
		if part != "" {
			name = part + "/" + name
		}
		if child.IsPart() {
			list = bs.appendOverrides(list, child, name)
		} else {
			list = append(list, Override{Kind: AddedChild, Thing: child.ID, Part: name})
		}
	}
	return list
}

func (bs *BlueprintSet) ownOverrides(t *record.Thing) (list []Override) {
	own, base := t.From.Own, t.From.Base
	if own == nil {
		return nil
	}
	add := func(s slot) {
		if v := s.in(own); v.IsSet() && (t.IsPart() || !s.isPlacement()) {
			list = append(list, Override{Path: s.String(), Value: v, Inherited: s.in(base).Or(s.unset()), slot: s})
		}
	}
	for _, spec := range record.Properties() {
		add(slot{spec: spec})
	}
	for _, c := range own.Components {
		if componentSource(t, c.Type) == Overridden && !(bs.doc.has(base, c.Type) && !own.Removes(c.Type) && !isBlank(c)) {
			list = append(list, Override{Kind: AddedComponent, Path: c.Type})
			continue
		}
		add(slot{component: c.Type, spec: enabledSpec})
		for _, key := range c.Fields.Keys() {
			add(slot{component: c.Type, spec: bs.doc.specOf(c.Type, key)})
		}
	}
	for _, id := range own.Removed {
		if own.Component(id) == nil {
			list = append(list, Override{Kind: RemovedComponent, Path: id})
		}
	}
	if own.Flow.IsSet() {
		list = append(list, Override{Kind: OwnFlow, Path: "flow"})
	}
	return list
}

// specOf describes a saved field, even one that no Definition knows.
func (d *Document) specOf(component, name string) *field.Spec {
	if def := d.registry.Get(component); def != nil && def.Fields.Get(name) != nil {
		return def.Fields.Get(name)
	}
	return field.New(name, field.TypeData, "")
}

// Revert drops overrides of some instances or parts: the one at a path as Override.String gives it,
// all of a component's for its id, or with "" all that Overrides lists.
func (bs *BlueprintSet) Revert(ids []ID, path string) error {
	return bs.eachOverride("Revert", ids, path, bs.revert)
}

// Apply moves overrides into the blueprint, so that every instance that does not set them follows.
// The path is as for Revert. In play it applies what is authored, never what is live.
func (bs *BlueprintSet) Apply(ids []ID, path string) error {
	return bs.eachOverride("Apply", ids, path, bs.applyOverride)
}

// RevertOverride drops one of Overrides.
func (bs *BlueprintSet) RevertOverride(o Override) error {
	return bs.doc.history.Do("Revert "+o.String(), func() error { return bs.revert(o) })
}

// ApplyOverride moves one of Overrides into the blueprint.
func (bs *BlueprintSet) ApplyOverride(o Override) error {
	return bs.doc.history.Do("Apply "+o.String(), func() error { return bs.applyOverride(o) })
}

func (bs *BlueprintSet) eachOverride(verb string, ids []ID, path string, run func(Override) error) error {
	return bs.doc.history.each(verb+" "+cmp.Or(path, "all"), ids, func(id ID) error {
		if n := bs.doc.node(id); len(ids) > 1 && (n == nil || n.thing.From.Base == nil) {
			return nil // a mixed selection
		}
		list, err := bs.overridesAt(id, path)
		for _, o := range list {
			if err == nil {
				err = run(o)
			}
		}
		return err
	})
}

func (bs *BlueprintSet) overridesAt(id ID, path string) ([]Override, error) {
	n := bs.doc.node(id)
	switch {
	case n == nil:
		return nil, errGone
	case n.thing.From.Base == nil:
		return nil, bs.noInstance(n)
	}
	list := slices.DeleteFunc(bs.Overrides(id), func(o Override) bool {
		rest, ok := strings.CutPrefix(strings.ToLower(o.String()), strings.ToLower(path))
		return path != "" && !(ok && (rest == "" || rest[0] == '.' || rest[0] == '/'))
	})
	if len(list) > 0 || path == "" || path == "flow" || bs.doc.has(n.thing, path) {
		return list, nil
	}
	for _, child := range n.thing.Children {
		if rest, within := strings.CutPrefix(path, child.Name()+"/"); within && child.IsPart() {
			return bs.overridesAt(child.ID, rest)
		}
	}
	s, err := bs.doc.parsePath(path)
	if err != nil || !s.in(n.own()).IsSet() {
		return nil, err
	}
	return []Override{{Thing: id, Path: s.String(), slot: slot{component: s.component, spec: s.spec}}}, nil
}

func (bs *BlueprintSet) noInstance(n *node) error {
	if _, err := bs.doc.scene.Expand(n.thing); err != nil {
		return err
	}
	return fmt.Errorf("%s is not an instance of a blueprint", bs.doc.describe(n))
}

func (bs *BlueprintSet) revert(o Override) error {
	switch {
	case bs.doc.node(o.Thing) == nil:
		return errGone
	case o.Kind == LostPart:
		bs.doc.dropOverride(o.lost)
		return nil
	case o.Kind == AddedChild:
		return bs.doc.remove([]ID{o.Thing})
	case o.Kind == SetValue && o.Path == "name":
		return bs.doc.rename(o.Thing, value.Value{})
	case o.Kind == SetValue:
		return bs.doc.put(o.Thing, o.slot, value.Value{})
	}
	return bs.doc.edit(o.Thing, func(t *record.Thing) {
		if o.Kind == OwnFlow {
			t.Flow = value.Value{}
		} else {
			dropComponent(t, o.Path)
			unremove(t, o.Path)
		}
	})
}

func (bs *BlueprintSet) applyOverride(o Override) error {
	n := bs.doc.node(o.Thing)
	if n == nil {
		return errGone
	}
	if o.Kind == AddedChild {
		n = n.parent
	}
	if n.thing.From.Base == nil || n.own() == nil || o.Kind == LostPart {
		return nil
	}
	owner, b, err := bs.find(n.thing.From.Instance.Blueprint)
	if err != nil {
		return err
	}
	base := n.thing.From.Base.ID
	if o.Kind == AddedChild {
		return bs.applyChild(bs.doc.node(o.Thing), owner, base)
	}
	if c := o.slot.component; c != "" && !bs.doc.has(n.thing.From.Base, c) {
		o.Kind, o.Path = AddedComponent, c
	}
	own, _ := bs.doc.pathsTo(owner).Thing(*n.own())
	if owner == bs.doc {
		bs.identifyParts(b.Object)
	}
	if err := bs.applyTo(owner, base, o, &own); err != nil {
		return err
	}
	return bs.revert(o)
}

// applyTo sets on a Thing of a blueprint, in the file that holds it, what an override set in a record.
func (bs *BlueprintSet) applyTo(owner *Document, base ID, o Override, own *record.Thing) error {
	instance, _ := bs.InstanceOf(o.Thing)
	switch o.Kind {
	case RemovedComponent:
		if !owner.has(owner.node(base).thing, o.Path) {
			return nil
		}
		return owner.detach(base, o.Path, world.Force)
	case OwnFlow:
		flow := bs.localised(owner, instance, own.Flow)
		return owner.edit(base, func(t *record.Thing) { t.Flow = flow })
	case AddedComponent:
		if own.Component(o.Path) == nil {
			return nil
		}
		c := *own.Component(o.Path)
		c.Fields = bs.localised(owner, instance, c.Fields)
		return owner.edit(base, func(t *record.Thing) {
			*owner.ensureComponent(t, c.Type) = c
			if t.Blueprint == "" && !isOverride(t) {
				unremove(t, c.Type)
			}
		})
	}
	v := bs.localised(owner, instance, o.slot.in(own))
	if o.Path == "name" {
		return owner.rename(base, v)
	}
	return owner.put(base, o.slot, v)
}

// applyChild moves a child that an instance added into its blueprint.
func (bs *BlueprintSet) applyChild(n *node, owner *Document, base ID) error {
	t, parent := n.own(), n.parent.thing.ID
	instance := n.parent.thing.From.Instance.ID
	part, handles := bs.forBlueprint(t)
	part = movedTree(bs.doc.pathsTo(owner), owner.clone(part, nil))
	for inner := range part.Records {
		mapValues(inner, func(v value.Value) value.Value { return bs.localised(owner, instance, v) })
	}
	bs.doc.takeOut([]*record.Thing{t})
	if err := owner.putUnder(base, Last, part); err != nil {
		return err
	}
	for _, child := range bs.doc.node(parent).thing.Children {
		if child.IsPart() && child.From.Base.ID == part.ID {
			return bs.restoreHandles(child.ID, handles)
		}
	}
	return nil
}

// localised returns a value for use in an instance's blueprint: the GUIDs of the instance
// and its parts become those of their counterparts, so that every instance finds its own.
func (bs *BlueprintSet) localised(owner *Document, instance ID, v value.Value) value.Value {
	counterparts := map[uuid.UUID]ID{}
	for t := range bs.doc.node(instance).thing.All {
		if t.From.Base != nil && t.GUID != uuid.Nil {
			counterparts[t.GUID] = t.From.Base.ID
		}
	}
	return mapGUIDs(v, func(guid uuid.UUID) uuid.UUID {
		if base, ok := counterparts[guid]; ok {
			if local, err := owner.guidOf(base); err == nil {
				return local
			}
		}
		return guid
	})
}
