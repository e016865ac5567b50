package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Values that are read and set in the game.

// Tweak is a value that was changed by hand during play.
type Tweak struct {
	Thing ID     // 0 for a variable
	Name  string // the Thing's; for one that was spawned, its blueprint's
	Path  string // as for Set, or the variable's name
	// Old is the document's value and New the designer's, both as authored. An absent New is a reset.
	Old, New value.Value
	// Blueprint is the one that the Thing is an instance or a part of, if the value could go there.
	Blueprint string

	slot    slot
	scene   *Document            // that was playing
	home    ID                   // the Thing that would keep it, in that scene or in a blueprint
	lost    error                // why there is none
	handles map[value.ThingID]ID // the Things that New points at
}

// String shows the Tweak on one line, as in "hero health.hp: 30 → 12".
func (t Tweak) String() string {
	subject := "vars." + t.Path
	if t.Thing != 0 {
		subject = cmp.Or(t.Name, "(unnamed)") + " " + t.Path
	}
	if !t.New.IsSet() {
		return fmt.Sprintf("%s: %v → reset", subject, t.Old)
	}
	return fmt.Sprintf("%s: %v → %v", subject, t.Old, t.New)
}

func (t Tweak) isAt(other Tweak) bool {
	return t.scene == other.scene && t.Thing == other.Thing && t.Path == other.Path
}

func (t Tweak) sharesHome(other Tweak) bool { return t.home == other.home && t.Path == other.Path }

// liveOp exchanges a value in the game, and the Tweak that records it.
type liveOp struct {
	play    *Playthrough
	at      Tweak
	value   value.Value
	tweaked bool // whether at is listed while value is in the game
	err     error
}

func (o *liveOp) file() *diskFile { return nil }

func (o *liveOp) flip() {
	p := o.play
	old := p.Variables().Get(o.at.Path)
	if o.at.Thing != 0 {
		old = p.value(o.at.Thing, o.at.slot)
	}
	if !old.IsSet() {
		return
	}
	if o.err = p.write(o.at, o.value); o.err != nil {
		return
	}
	next := liveOp{play: p, at: o.at, value: old}
	i := slices.IndexFunc(p.tweaks, o.at.isAt)
	if next.tweaked = i >= 0; next.tweaked {
		next.at = p.tweaks[i]
		p.tweaks = slices.Delete(p.tweaks, i, i+1)
	}
	if o.tweaked {
		if v, moved := p.poseAtHome(o.at.Thing, o.at.slot); moved && o.at.New.IsSet() {
			o.at.New = v
		}
		p.tweaks = append(p.tweaks, o.at)
	}
	*o = next
	p.notices.note(Values, cmp.Or(o.at.Thing, p.doc.SceneID()))
	switch {
	case o.at.Thing == 0:
		p.notices.note(Settings)
	case o.at.slot.spec == enabledSpec:
		p.notices.note(Components)
	case o.at.slot.isText():
		p.notices.note(Names)
	}
}

func (p *Playthrough) write(at Tweak, v value.Value) (err error) {
	if at.Thing == 0 {
		return p.game.Set(0, at.Path, v)
	}
	id := p.Thing(at.Thing).ID()
	if at.slot.spec != enabledSpec {
		return p.game.Set(id, at.Path, v)
	}
	p.game.Do(func(w *world.World) { err = w.Thing(id).SetEnabled(at.slot.component, v.Bool()) })
	return err
}

// value reads the game. It is absent if the Thing or its component is gone.
func (p *Playthrough) value(id ID, s slot) value.Value {
	t := p.Thing(id)
	if t == nil {
		return value.Value{}
	}
	if s.spec != enabledSpec {
		if v, err := t.Get(s.String()); err == nil {
			return v.Or(value.Null())
		}
	} else if i := t.Component(s.component); i != nil {
		return value.Bool(i.Enabled())
	}
	return value.Value{}
}

func (p *Playthrough) read(id ID, s slot) Reading {
	r := p.doc.read(id, s)
	if live := p.value(id, s); live.IsSet() {
		r.Changed = r.Authored.IsSet() && !r.Value.Equal(live)
		r.Value, r.Live = live, true
	}
	return r
}

func (p *Playthrough) cards(id ID) []Card {
	authored, t := p.doc.cards(id), p.Thing(id)
	if t == nil {
		return authored
	}
	var cards []Card
	for _, i := range t.Instances() {
		card := Card{Type: i.Definition().ID}
		if at := cardIndex(authored, card.Type); at >= 0 {
			card = authored[at]
		}
		card.Definition, card.Enabled = cmp.Or(card.Definition, i.Definition()), i.Enabled()
		cards = append(cards, card)
	}
	return append(cards, slices.DeleteFunc(authored, func(c Card) bool { return c.Definition != nil })...)
}

var errNotInGame = errors.New("that Thing is not in the game")

func (p *Playthrough) set(id ID, s slot, entered value.Value) error {
	old := p.value(id, s)
	if t := p.Thing(id); t == nil {
		return errNotInGame
	} else if !old.IsSet() {
		return fmt.Errorf("%s has no %s", t.Title(), s.component)
	}
	if len(s.inner) > 0 {
		entered = s.saved(old).WithAt(s.inner, entered)
	}
	authored := entered
	if !entered.IsSet() {
		var base *record.Thing
		if t := p.Record(id); t != nil {
			base = t.From.Base
		}
		authored = s.in(base).Or(s.unset())
	}
	v, formulas, err := s.read(authored)
	if err == nil && len(formulas) > 0 {
		v, err = p.evaluate(id, s, v, formulas)
	}
	if err == nil && entered.IsSet() {
		entered, err = s.stored(entered)
	}
	if err != nil {
		return err
	}
	s.inner = nil
	return p.tweak(Tweak{Thing: id, Path: s.String(), New: entered, slot: s}, v)
}

// evaluate fills a value's expressions in, as the start of play would.
func (p *Playthrough) evaluate(id ID, s slot, v value.Value, formulas []field.Formula) (_ value.Value, err error) {
	thing := p.Thing(id).ID()
	p.game.Do(func(w *world.World) {
		for _, f := range formulas {
			result := w.Execute(w.Thing(thing), w.Source().Compiler.Expression(f.Source, w.Registry().Get(s.component)))
			if !result.IsSet() {
				err = fmt.Errorf("=%s gives no value; the console may say why", f.Source)
			}
			v = v.WithAt(f.Path, result)
		}
	})
	if err != nil {
		return v, err
	}
	return s.spec.Coerce(v)
}

func (p *Playthrough) setVariable(name string, v value.Value) error {
	if !v.IsSet() || !p.Variables().Get(name).IsSet() {
		return p.doc.setVariable(name, v)
	}
	v, err := storable(v)
	if err != nil {
		return err
	}
	return p.tweak(Tweak{Path: name, New: v}, v)
}

func (p *Playthrough) tweak(t Tweak, live value.Value) error {
	if t.scene = p.doc; t.Thing != 0 {
		t.home, t.lost = p.homeOf(t.Thing, t.slot)
	}
	t.handles = map[value.ThingID]ID{}
	t.New.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindThing {
			t.handles[leaf.Thing()] = handlesOf(p)(leaf)
		}
		return leaf
	})
	o := &liveOp{play: p, at: t, value: live, tweaked: true}
	if o.flip(); o.err == nil {
		p.history.ops = append(p.history.ops, o)
	}
	return o.err
}
