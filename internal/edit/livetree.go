package edit

import (
	"cmp"
	"errors"
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// In play, adding, copying, moving and deleting Things changes the game alone, so Stop takes it all back.

// changeLive makes a change in the game that neither Undo nor Stop will know of.
func (e *Editor) changeLive(id ID, change func(*world.Thing) error) (err error) {
	t := e.playing(id)
	if t == nil {
		return errNotInGame
	}
	thing := t.ID()
	e.session.game.Do(func(w *world.World) { err = change(w.Thing(thing)) })
	e.pending.Kinds |= Components | Values
	e.pending.Things = append(e.pending.Things, id)
	e.GameMoved()
	return err
}

func (e *Editor) destroyLive(id ID) error {
	return e.changeLive(id, func(t *world.Thing) error {
		t.Destroy()
		return nil
	})
}

// moveLive puts Things last under another parent.
func (e *Editor) moveLive(ids []ID, parent ID) error {
	ids = slices.DeleteFunc(e.Outermost(ids), func(id ID) bool { return e.Parent(id) == parent })
	above := e.playing(parent)
	switch {
	case above == nil:
		return errNotInGame
	case len(ids) == 0:
		return errors.New("stop the game first: in play a Thing can get another parent, but not another place in the order")
	case slices.ContainsFunc(ids, func(id ID) bool { return e.Thing(id).Contains(above) }):
		return errors.New("a Thing cannot move under itself")
	}
	target := above.ID()
	return e.each("", ids, func(id ID) error {
		return e.changeLive(id, func(t *world.Thing) error { return t.SetParent(t.World().Thing(target)) })
	})
}

// spawnLive makes a Thing of a blueprint last under a parent (0 is the scene), with properties as a script would give them.
func (e *Editor) spawnLive(blueprint string, properties value.Value, parent ID) (id ID, err error) {
	err = e.changeLive(cmp.Or(parent, e.SceneID()), func(above *world.Thing) error {
		t, err := above.World().SpawnWith(blueprint, properties.Or(value.Record()).With("parent", above.Handle()))
		id = e.IDOf(t)
		return err
	})
	if err == nil {
		e.setSelection([]ID{id})
	}
	return id, err
}

// addLive puts records into the game, each under the parent with its index, and selects them. Each becomes
// a blueprint that only this play has, so that its Thing rewinds and follows edits as any spawned one does.
// Copies get names of their own.
func (e *Editor) addLive(things []*record.Thing, parents []ID, areCopies bool) (ids []ID, err error) {
	if e.inOtherScene() {
		return nil, errors.New("the game has gone on to another scene; stop it first")
	}
	s, first := e.session, len(e.session.added)
	for _, t := range things {
		replaceGUIDs(t, freshGUIDs(t))
		name := freeName(cmp.Or(t.Name(), "thing")+" (added)", func(id string) bool {
			b, _ := e.withAdded().Blueprint(id)
			return b != nil
		})
		s.added = append(s.added, &record.Blueprint{ID: name, Object: t})
	}
	if err := s.game.Reload(e.sceneForGame()); err != nil {
		s.added = s.added[:first]
		return nil, err
	}
	for i, b := range s.added[first:] {
		var properties value.Value
		if name := b.Object.Name(); areCopies && name != "" {
			properties = properties.With("name", value.Str(e.FreeName(name)))
		}
		id, err := e.spawnLive(b.ID, properties, parents[i])
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	e.setSelection(ids)
	return ids, nil
}

// withAdded returns an empty scene with the document's blueprints and those of the Things added in this play.
func (e *Editor) withAdded() *record.Scene {
	stage := e.emptyStage()
	stage.Blueprints = slices.Concat(stage.Blueprints, e.session.added)
	return stage
}

// duplicateLive copies Things as they now are in the game.
func (e *Editor) duplicateLive(ids []ID) ([]ID, error) {
	if slices.ContainsFunc(ids, func(id ID) bool { return e.playing(id) == nil }) {
		return nil, errNotInGame
	}
	if err := e.checkCopy(ids); err != nil {
		return nil, err
	}
	tops := e.Outermost(ids)
	return e.addLive(mapped(tops, e.recordOfLive), mapped(tops, e.Parent), true)
}

// recordOfLive returns plain new records for a Thing of the game and those below it, with the values that their rows show.
func (e *Editor) recordOfLive(id ID) *record.Thing {
	t := e.scene.NewThing()
	for _, spec := range record.Properties() {
		s := slot{spec: spec}
		if v, _ := e.liveValue(id, s); !v.Equal(spec.Default) {
			t.Props = t.Props.With(spec.Name, s.saved(v))
		}
	}
	for _, i := range e.Thing(id).Instances() {
		c := e.ensureComponent(t, i.Definition().ID)
		if c.Fields = e.liveFields(id, i.Definition()); !i.Enabled() {
			c.Enabled = value.Bool(false)
		}
	}
	t.Flow, _ = e.Flow(id)
	for _, child := range e.Children(id) {
		t.Add(e.recordOfLive(child))
	}
	return t
}

// liveFields returns what a component sets or inherits, with the live values of the fields that have rows.
// A ref and an expression stay as they were written.
func (e *Editor) liveFields(id ID, def *world.Definition) value.Value {
	authored := e.Record(id)
	fields := valuesIn(authored, def.ID).Or(value.Record())
	for _, spec := range def.Fields {
		s := slot{component: def.ID, spec: spec}
		live, ok := e.liveValue(id, s)
		was, formulas, _ := s.read(s.in(authored).Or(s.unset()))
		if ok && !spec.Hidden && !spec.ReadOnly && !live.Equal(was) && len(formulas) == 0 && !hasHandle(live) {
			fields = fields.WithAt([]string{spec.Name}, s.saved(live))
		}
	}
	return fields
}

func hasHandle(v value.Value) (found bool) {
	v.MapLeaves(func(leaf value.Value) value.Value {
		found = found || leaf.Kind() == value.KindThing
		return leaf
	})
	return found
}

// SpawnedFrom returns the blueprint that a Thing of the game, or the one that it is a part of, was spawned from.
// It returns "" for the scene's own Things and for those that were added by hand.
func (e *Editor) SpawnedFrom(id ID) string {
	t := e.playing(id)
	if t == nil || slices.ContainsFunc(e.session.added, func(b *record.Blueprint) bool { return b.ID == t.SpawnedFrom() }) {
		return ""
	}
	return t.SpawnedFrom()
}

// spawnedRecord returns the counterpart in its blueprint of a Thing that was spawned, or nil.
func (e *Editor) spawnedRecord(id ID) *record.Thing {
	t := e.playing(id)
	if t == nil || t.SpawnedFrom() == "" {
		return nil
	}
	source := e.scene
	if b, _ := source.Blueprint(t.SpawnedFrom()); b == nil {
		source = e.withAdded()
	}
	instance, err := source.Expand(&record.Thing{Blueprint: t.SpawnedFrom()})
	for part := range instance.All {
		if err == nil && part.ID == t.Counterpart() {
			return part
		}
	}
	return nil
}
