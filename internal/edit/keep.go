package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Keeping takes values from the game into the files.

// keepable returns the Tweaks that a file could keep but does not have.
func (p *Playthrough) keepable() (list []Tweak) {
	for i, t := range p.tweaks {
		if t.Thing == 0 {
			if t.Old = t.scene.Variables().Get(t.Path); t.Old.IsSet() && !t.Old.Equal(t.New) {
				list = append(list, t)
			}
			continue
		}
		if IsSpawned(t.Thing) && slices.ContainsFunc(p.tweaks[i+1:], t.sharesHome) {
			continue // of several Things from one blueprint, the one changed last counts
		}
		d, n := t.scene.find(t.home)
		s, err := d.parsePath(t.Path)
		if n == nil || err != nil || d.checkSlot(n, s) != nil {
			continue
		}
		t.slot, t.Name, t.Old = s, n.thing.Name(), n.read(s).Authored
		if n.blueprint != "" {
			t.Name = "blueprint " + n.blueprint + ":"
			if n.parent != nil {
				t.Name += " " + n.thing.Name()
			}
		} else if n.thing.IsPart() || !s.isPlacement() {
			_, t.Blueprint = d.Blueprints.InstanceOf(t.home)
		}
		if t.New.IsSet() && !t.Old.Equal(t.New) || !t.New.IsSet() && s.in(n.own()).IsSet() {
			list = append(list, t)
		}
	}
	return list
}

// KeepTweaks writes some Tweaks into their files, as one step. Those of a spawned Thing go to its blueprint.
// Those of an instance become overrides, or with toBlueprints go to their Blueprint.
func (p *Project) KeepTweaks(tweaks []Tweak, toBlueprints bool) error {
	return p.history.Do("Keep changes", func() error {
		for _, t := range tweaks {
			v, err := t.scene.referring(t.New, func(handle value.Value) ID { return t.handles[handle.Thing()] }, t.home)
			switch {
			case err != nil:
			case t.Thing == 0:
				err = t.scene.setVariable(t.Path, v)
			default:
				err = keepIn(t.scene, t.home, t.slot, v)
			}
			if err == nil && toBlueprints && t.Blueprint != "" {
				err = t.scene.Blueprints.Apply([]ID{t.home}, t.Path)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// keepIn sets a value from the play of a scene, in whichever file has its home.
func keepIn(scene *Document, home ID, s slot, v value.Value) error {
	d, _ := scene.find(home)
	return d.set(home, s, s.moved(scene.pathsTo(d), v))
}

// Keep writes a live value of some Things into their file, as one step; a spawned Thing's goes to its
// blueprint. With "" for the path it keeps every property and editable field that play has changed, but
// for those that an expression sets, and with a component's id it keeps those of that component.
func (p *Playthrough) Keep(ids []ID, path string) error {
	s, err := p.doc.parsePath(path)
	one, def := err == nil, p.doc.registry.Get(path)
	if !one && def == nil && path != "" {
		return err
	}
	return p.history.each("Keep "+cmp.Or(path, "changes"), ids, func(id ID) error {
		if one {
			return p.keep(id, slot{component: s.component, spec: s.spec})
		}
		home, err := p.homeOf(id, slot{spec: enabledSpec})
		if err != nil {
			return err
		}
		for _, s := range p.editableSlots(home) {
			if def != nil && s.component != def.ID || !p.differs(id, s) || p.doc.read(home, s).Expression {
				continue
			}
			if err := p.keep(id, s); err != nil {
				return err
			}
		}
		return nil
	})
}

// KeepInBlueprint is Keep for a value of instances, but it goes to their blueprint, so that every level has it.
func (p *Playthrough) KeepInBlueprint(ids []ID, path string) error {
	return p.history.Do("Keep "+path+" in the blueprint", func() error {
		if err := p.Keep(ids, path); err != nil {
			return err
		}
		return p.doc.Blueprints.Apply(ids, path)
	})
}

// CanKeep returns why Keep would do nothing for a value of some Things, in a few words, or nil.
func (p *Playthrough) CanKeep(ids []ID, path string) error {
	s, err := p.doc.parsePath(path)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(ids, func(id ID) bool { return p.differs(id, s) }) {
		err = errors.New("it has not changed")
	}
	for _, id := range ids {
		if _, err := p.homeOf(id, s); err != nil {
			return err
		}
	}
	return err
}

// differs reports whether a live value has a place in a file, which holds another.
func (p *Playthrough) differs(id ID, s slot) bool {
	home, err := p.homeOf(id, s)
	if err != nil {
		return false
	}
	live := p.value(id, s)
	_, moved := p.poseAtHome(id, s)
	return moved || live.IsSet() && !live.Equal(p.authored(home, s).Value)
}

// authored reads a value where it is kept, with its paths as the game has them.
func (p *Playthrough) authored(home ID, s slot) Reading {
	d, _ := p.doc.find(home)
	r := d.read(home, s)
	r.Value = s.moved(d.pathsTo(p.doc), r.Value)
	return r
}

var errAddedInPlay = errors.New("the Thing was added in play")

// homeOf returns the Thing that keeps a live value: the same one in the scene's file, or for a Thing
// that was spawned, its counterpart in the blueprint.
func (p *Playthrough) homeOf(id ID, s slot) (ID, error) {
	switch {
	case p.doc.node(id) != nil:
		return id, nil
	case !p.shows(id):
		return 0, errNotInGame
	case p.SpawnedFrom(id) == "":
		return 0, errAddedInPlay
	}
	t := p.Record(id)
	if t == nil || t.From.Base == nil || p.doc.Record(t.From.Base.ID) == nil {
		return 0, errors.New("its blueprint no longer has the Thing")
	}
	if s.isPlacement() && !t.IsPart() {
		return 0, errors.New("each spawned Thing has its own")
	}
	return t.From.Base.ID, nil
}

// warnOfLost names the values that were tuned by hand and that no file has a place for.
// A Thing that was added in play is known to go at Stop, with all that it holds.
func (p *Playthrough) warnOfLost() {
	var said []string
	for _, t := range p.tweaks {
		if t.lost == nil || t.lost == errAddedInPlay || t.slot.isPlacement() || !t.New.IsSet() {
			continue
		}
		if text := fmt.Sprintf("%s = %v cannot be kept: %v", t.Path, t.New, t.lost); !slices.Contains(said, text) {
			said = append(said, text)
			p.history.warn(diag.Place{}, "%s", text)
		}
	}
	p.history.logWarnings()
}

// KeepVariable makes a variable's live value its first value.
func (p *Playthrough) KeepVariable(name string) error {
	if _, err := p.World().VarIndex(name); err != nil {
		return err
	}
	return p.history.Do("Keep "+name, func() error {
		v, err := p.doc.referring(p.Variables().Get(name), handlesOf(p), 0)
		if err != nil {
			return err
		}
		return p.doc.setVariable(name, v)
	})
}

func (p *Playthrough) editableSlots(home ID) (slots []slot) {
	if home != p.doc.SceneID() {
		for _, spec := range record.Properties() {
			slots = append(slots, slot{spec: spec})
		}
	}
	for _, card := range p.doc.cards(home) {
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

func (p *Playthrough) keep(id ID, s slot) error {
	home, err := p.homeOf(id, s)
	if err != nil {
		return err
	}
	live := p.value(id, s)
	if !live.IsSet() {
		return fmt.Errorf("%s has no %s in the game", counted(p, []ID{id}), s)
	}
	if v, moved := p.poseAtHome(id, s); moved {
		live = v
	}
	if r := p.authored(home, s); r.Value.Equal(live) && !r.Expression {
		return nil
	}
	p.tweaks = slices.DeleteFunc(p.tweaks, Tweak{home: home, Path: s.String()}.sharesHome)
	if s.spec.Template && p.isComputed(id, s) {
		live = value.Str(strings.NewReplacer("{", "{{", "}", "}}").Replace(live.Str()))
	}
	if live, err = p.doc.referring(s.saved(live), handlesOf(p), home); err != nil {
		return err
	}
	return keepIn(p.doc, home, s, live)
}

// isComputed reports whether a live field holds what play made of it, and not what someone wrote.
func (p *Playthrough) isComputed(id ID, s slot) bool {
	i := p.Thing(id).Component(s.component)
	at, err := i.Definition().Slot(s.spec.Name)
	return err == nil && !at.Get(i).Equal(at.Authored(i))
}
