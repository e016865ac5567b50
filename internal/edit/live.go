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

// Tweak is a value that was changed by hand during play.
type Tweak struct {
	Thing ID     // 0 for a variable
	Name  string // the Thing's; for one that was spawned, its blueprint's
	Path  string // as for Set, or the variable's name
	// Old is the document's value and New the designer's, both as authored. An absent New is a reset.
	Old, New value.Value

	slot    slot
	home    ID                   // the Thing of the document that would keep it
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

func (t Tweak) isAt(other Tweak) bool { return t.Thing == other.Thing && t.Path == other.Path }

func (t Tweak) sharesHome(other Tweak) bool { return t.home == other.home && t.Path == other.Path }

// liveOp exchanges a value in the game, and the Tweak that records it.
type liveOp struct {
	at      Tweak
	value   value.Value
	tweaked bool // whether at is listed while value is in the game
	err     error
}

func isLive(o op) bool {
	_, live := o.(*liveOp)
	return live
}

func (o *liveOp) flip(e *Editor) {
	s := e.session
	old, alive := e.liveVariables().Get(o.at.Path), true
	if o.at.Thing != 0 {
		old, alive = e.liveValue(o.at.Thing, o.at.slot)
	}
	if !alive {
		return
	}
	if o.err = e.writeLive(o.at, o.value); o.err != nil {
		return
	}
	next := liveOp{at: o.at, value: old}
	i := slices.IndexFunc(s.tweaks, o.at.isAt)
	if next.tweaked = i >= 0; next.tweaked {
		next.at = s.tweaks[i]
		s.tweaks = slices.Delete(s.tweaks, i, i+1)
	}
	if o.tweaked {
		if v, moved := e.poseAtHome(o.at.Thing, o.at.slot); moved && o.at.New.IsSet() {
			o.at.New = v
		}
		s.tweaks = append(s.tweaks, o.at)
	}
	*o = next
	e.pending.Kinds |= Values
	e.pending.Things = append(e.pending.Things, cmp.Or(o.at.Thing, e.scene.Root.ID))
	switch {
	case o.at.Thing == 0:
		e.pending.Kinds |= Settings
	case o.at.slot.spec == enabledSpec:
		e.pending.Kinds |= Components
	case o.at.slot.isText():
		e.pending.Kinds |= Names
	}
}

func (e *Editor) writeLive(at Tweak, v value.Value) (err error) {
	game := e.session.game
	if at.Thing == 0 {
		return game.Set(0, at.Path, v)
	}
	id := e.Thing(at.Thing).ID()
	if at.slot.spec != enabledSpec {
		return game.Set(id, at.Path, e.toGame(at.slot, v))
	}
	game.Do(func(w *world.World) { err = w.Thing(id).SetEnabled(at.slot.component, v.Bool()) })
	return err
}

// liveValue reads the game. It reports false outside play, and if the Thing or its component is gone.
func (e *Editor) liveValue(id ID, s slot) (value.Value, bool) {
	t := e.playing(id)
	if t == nil {
		return value.Value{}, false
	}
	if s.spec == enabledSpec {
		i := t.Component(s.component)
		return value.Bool(i != nil && i.Enabled()), i != nil
	}
	v, err := t.Get(s.String())
	return e.fromGame(s, v), err == nil
}

func (e *Editor) liveVariables() (all value.Value) {
	w := e.session.game.World()
	members := make([]value.Member, len(w.VarNames()))
	for i, name := range w.VarNames() {
		members[i] = value.M(name, w.Vars()[i])
	}
	return value.Record(members...)
}

var errNotInGame = errors.New("that Thing is not in the game")

func (e *Editor) setLive(id ID, s slot, entered value.Value) error {
	old, ok := e.liveValue(id, s)
	if t := e.playing(id); !ok && t != nil {
		return fmt.Errorf("%s has no %s", t.Title(), s.component)
	} else if !ok {
		return errNotInGame
	}
	if len(s.inner) > 0 {
		entered = s.saved(old).WithAt(s.inner, entered)
	}
	authored := entered
	if !entered.IsSet() {
		var base *record.Thing
		if t := e.Record(id); t != nil {
			base = t.From.Base
		}
		authored = s.in(base).Or(s.unset())
	}
	v, formulas, err := s.read(authored)
	if err == nil && len(formulas) > 0 {
		v, err = e.evaluate(id, s, v, formulas)
	}
	if err == nil && entered.IsSet() {
		entered, err = s.stored(entered)
	}
	if err != nil {
		return err
	}
	s.inner = nil
	return e.tweak(Tweak{Thing: id, Path: s.String(), New: entered, slot: s}, v)
}

// evaluate fills a value's expressions in, as the start of play would.
func (e *Editor) evaluate(id ID, s slot, v value.Value, formulas []field.Formula) (_ value.Value, err error) {
	thing := e.Thing(id).ID()
	e.session.game.Do(func(w *world.World) {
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

func (e *Editor) setLiveVariable(name string, v value.Value) error {
	v, err := storable(v)
	if err != nil {
		return err
	}
	return e.tweak(Tweak{Path: name, New: v}, v)
}

func (e *Editor) tweak(t Tweak, live value.Value) error {
	if t.Thing != 0 {
		t.home, t.lost = e.homeOf(t.Thing, t.slot)
	}
	t.handles = map[value.ThingID]ID{}
	t.New.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindThing {
			t.handles[leaf.Thing()] = e.idOfHandle(leaf)
		}
		return leaf
	})
	o := &liveOp{at: t, value: live, tweaked: true}
	if o.flip(e); o.err == nil {
		e.ops = append(e.ops, o)
	}
	return o.err
}
