package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Tweaks returns the values that were changed by hand in this play, and that the document could keep but does not have.
func (e *Editor) Tweaks() (list []Tweak) {
	if !e.Playing() {
		return nil
	}
	for i, t := range e.session.tweaks {
		if t.Thing == 0 {
			if t.Old = e.scene.Variables.Get(t.Path); t.Old.IsSet() && !t.Old.Equal(t.New) {
				list = append(list, t)
			}
			continue
		}
		if IsSpawned(t.Thing) && slices.ContainsFunc(e.session.tweaks[i+1:], t.sharesHome) {
			continue // of several Things from one blueprint, the one changed last counts
		}
		n := e.node(t.home)
		s, err := e.parsePath(t.Path)
		if n == nil || err != nil || e.checkSlot(n, s) != nil {
			continue
		}
		t.Name, t.Old = n.thing.Name(), n.read(s).Authored
		if n.blueprint != "" && n.parent == nil {
			t.Name = "blueprint " + n.blueprint + ":"
		} else if n.blueprint != "" {
			t.Name = "blueprint " + n.blueprint + ": " + t.Name
		}
		if t.slot.spec != enabledSpec {
			t.slot = s
		}
		if t.New.IsSet() && !t.Old.Equal(t.New) || !t.New.IsSet() && s.in(n.own()).IsSet() {
			list = append(list, t)
		}
	}
	return list
}

// KeepTweaks writes some of the Tweaks into the document, as one step. On an instance they become overrides,
// and those of a spawned Thing go to its blueprint.
func (e *Editor) KeepTweaks(tweaks []Tweak) error {
	return e.Do("Keep changes", func() error {
		for _, t := range tweaks {
			v, err := e.referring(t.New, func(handle value.Value) ID { return t.handles[handle.Thing()] }, t.home)
			switch {
			case err != nil:
			case t.Thing == 0:
				err = e.setVariable(t.Path, v)
			default:
				err = e.set(t.home, t.slot, v)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Keep writes a live value of some Things into the document, as one step; a spawned Thing's goes to its
// blueprint. With "" for the path it keeps every property and editable field that play has changed, but
// for those that an expression sets, and with a component's id it keeps those of that component.
func (e *Editor) Keep(ids []ID, path string) error {
	if !e.Playing() {
		return errNotPlaying
	}
	s, err := e.parsePath(path)
	one, def := err == nil, e.registry.Get(path)
	if !one && def == nil && path != "" {
		return err
	}
	return e.each("Keep "+cmp.Or(path, "changes"), ids, func(id ID) error {
		if one {
			return e.keep(id, slot{component: s.component, spec: s.spec})
		}
		home, err := e.homeOf(id, slot{spec: enabledSpec})
		if err != nil {
			return err
		}
		for _, s := range e.editableSlots(e.node(home)) {
			if def != nil && s.component != def.ID || !e.differs(id, s) || e.node(home).read(s).Expression {
				continue
			}
			if err := e.keep(id, s); err != nil {
				return err
			}
		}
		return nil
	})
}

// CanKeep returns why Keep would do nothing for a value of some Things, in a few words, or nil.
func (e *Editor) CanKeep(ids []ID, path string) error {
	s, err := e.parsePath(path)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(ids, func(id ID) bool { return e.differs(id, s) }) {
		err = errors.New("it has not changed")
	}
	for _, id := range ids {
		if _, err := e.homeOf(id, s); err != nil {
			return err
		}
	}
	return err
}

// differs reports whether a live value has a place in the document, which holds another.
func (e *Editor) differs(id ID, s slot) bool {
	home, err := e.homeOf(id, s)
	if err != nil {
		return false
	}
	live, ok := e.liveValue(id, s)
	_, moved := e.poseAtHome(id, s)
	return moved || ok && !live.Equal(e.node(home).read(s).Value)
}

var errAddedInPlay = errors.New("the Thing was added in play")

// homeOf returns the Thing of the document that keeps a live value: the same one, or for a Thing
// that was spawned, its counterpart in the blueprint.
func (e *Editor) homeOf(id ID, s slot) (ID, error) {
	if e.node(id) != nil {
		return id, nil
	}
	blueprint := e.SpawnedFrom(id)
	switch {
	case e.playing(id) == nil:
		return 0, errNotInGame
	case e.inOtherScene():
		return 0, errors.New("the Thing is in another scene")
	case blueprint == "":
		return 0, errAddedInPlay
	}
	t := e.spawnedRecord(id)
	if t == nil || t.From.Base == nil {
		return 0, errors.New("its blueprint no longer has the Thing")
	}
	if _, err := e.ownBlueprint(blueprint); err != nil || e.node(t.From.Base.ID) == nil {
		return 0, errors.New("its blueprint is in another file")
	}
	if s.isPlacement() && !t.IsPart() {
		return 0, errors.New("each spawned Thing has its own")
	}
	return t.From.Base.ID, nil
}

// warnOfLost names the values that were tuned by hand and that the document has no place for.
// A Thing that was added in play is known to go at Stop, with all that it holds.
func (e *Editor) warnOfLost() {
	var said []string
	for _, t := range e.session.tweaks {
		if t.lost == nil || t.lost == errAddedInPlay || t.slot.isPlacement() || !t.New.IsSet() {
			continue
		}
		if text := fmt.Sprintf("%s = %v cannot be kept: %v", t.Path, t.New, t.lost); !slices.Contains(said, text) {
			said = append(said, text)
			e.warn(e.placeOf(nil, ""), "%s", text)
		}
	}
	e.logWarnings()
}

// KeepVariable makes a variable's live value its first value.
func (e *Editor) KeepVariable(name string) error {
	if !e.Playing() {
		return errNotPlaying
	}
	if _, err := e.World().VarIndex(name); err != nil {
		return err
	}
	return e.Do("Keep "+name, func() error { return e.setVariable(name, e.liveVariables().Get(name)) })
}

func (e *Editor) editableSlots(n *node) (slots []slot) {
	if n.thing != e.scene.Root {
		for _, spec := range record.Properties() {
			slots = append(slots, slot{spec: spec})
		}
	}
	for _, card := range e.authoredCards(n.thing) {
		if card.Definition == nil {
			continue
		}
		slots = append(slots, slot{component: card.Type, spec: enabledSpec})
		for _, spec := range card.Definition.Fields {
			if !spec.Hidden && !spec.ReadOnly {
				slots = append(slots, slot{component: card.Type, spec: spec})
			}
		}
	}
	return slots
}

func (e *Editor) keep(id ID, s slot) error {
	home, err := e.homeOf(id, s)
	if err != nil {
		return err
	}
	live, ok := e.liveValue(id, s)
	if !ok {
		return fmt.Errorf("%s has no %s in the game", e.describe(e.node(home)), s)
	}
	if v, moved := e.poseAtHome(id, s); moved {
		live = v
	}
	if r := e.node(home).read(s); r.Value.Equal(live) && !r.Expression {
		return nil
	}
	e.session.tweaks = slices.DeleteFunc(e.session.tweaks, Tweak{home: home, Path: s.String()}.sharesHome)
	if s.spec.Template && e.isComputed(id, s) {
		live = value.Str(strings.NewReplacer("{", "{{", "}", "}}").Replace(live.Str()))
	}
	return e.set(home, s, s.saved(live))
}

// isComputed reports whether a live field holds what play made of it, and not what someone wrote.
func (e *Editor) isComputed(id ID, s slot) bool {
	i := e.Thing(id).Component(s.component)
	at, err := i.Definition().Slot(s.spec.Name)
	return err == nil && !at.Get(i).Equal(at.Authored(i))
}
