package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// ensureComponent returns a record's own entry for a component, adding one that sets nothing if it has none.
func (e *Editor) ensureComponent(t *record.Thing, id string) *record.Component {
	if t.Component(id) == nil {
		c := record.Component{Type: id}
		if def := e.registry.Get(id); def != nil {
			c.Version = def.Version
		}
		t.Components = append(t.Components, c)
	}
	return t.Component(id)
}

func dropComponent(t *record.Thing, id string) {
	t.Components = slices.DeleteFunc(t.Components, func(c record.Component) bool { return strings.EqualFold(c.Type, id) })
}

func unremove(t *record.Thing, id string) {
	t.Removed = slices.DeleteFunc(t.Removed, func(other string) bool { return strings.EqualFold(other, id) })
}

func isBlank(c record.Component) bool { return c.Fields.Len()+c.Extra.Len() == 0 && !c.Enabled.IsSet() }

// AlsoAttaches returns what attaching a component would bring with it to any of some Things.
func (e *Editor) AlsoAttaches(ids []ID, component string) []*world.Definition {
	def, cards := e.registry.Get(component), e.Cards(ids)
	return slices.DeleteFunc(e.registry.Needs(def), func(d *world.Definition) bool { return d == def || cardIndex(cards, d.ID) >= 0 })
}

// Attach attaches a component to some Things, after what it requires, and sets a record of its fields, which may
// be absent. Where it is already there, only the fields are set. In play it goes to the game.
func (e *Editor) Attach(ids []ID, component string, fields value.Value) error {
	def, err := e.registry.Lookup(component)
	switch {
	case err != nil:
		return err
	case def.Always:
		return fmt.Errorf("%s is always there, and cannot be attached", def.ID)
	case !fields.IsNil() && fields.Kind() != value.KindRecord:
		return fmt.Errorf("the fields of %s go by name, as in {name: value}, not %s", def.ID, fields)
	}
	return e.each("Add "+def.Label, ids, func(id ID) error {
		if err := e.attach(id, def); err != nil {
			return err
		}
		for _, m := range fields.Members() {
			if err := e.Set([]ID{id}, def.ID+"."+m.Key, m.Value); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e *Editor) attach(id ID, def *world.Definition) error {
	if e.Playing() {
		return e.changeLive(id, func(t *world.Thing) error {
			_, err := t.Attach(def.ID, value.Value{})
			return err
		})
	}
	n := e.node(id)
	if n == nil {
		return errGone
	}
	for _, need := range e.registry.Needs(def) {
		if n.thing.Component(need.ID) != nil {
			continue
		}
		err := e.edit(id, func(t *record.Thing) {
			unremove(t, need.ID)
			if base := n.thing.From.Base; base == nil || base.Component(need.ID) == nil {
				e.ensureComponent(t, need.ID)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Dependents returns the components that require one, on any of some Things.
func (e *Editor) Dependents(ids []ID, component string) (list []*world.Definition) {
	for _, id := range ids {
		for _, def := range dependentsIn(e.cardsOf(id), component) {
			if !slices.Contains(list, def) {
				list = append(list, def)
			}
		}
	}
	return list
}

func dependentsIn(cards []Card, component string) (list []*world.Definition) {
	for _, card := range cards {
		if def := card.Definition; def != nil && slices.ContainsFunc(def.Requires, func(id string) bool { return strings.EqualFold(id, component) }) {
			list = append(list, def)
		}
	}
	return list
}

// Detach removes a component or a placeholder from some Things. If others require it, how says
// whether that is an error that names them, they go too, or they stay. In play it goes to the game.
func (e *Editor) Detach(ids []ID, component string, how world.Removal) error {
	label := component
	if def := e.registry.Get(component); def != nil {
		component, label = def.ID, def.Label
	}
	return e.each("Remove "+label, ids, func(id ID) error {
		if e.Playing() {
			return e.changeLive(id, func(t *world.Thing) error { return t.Detach(component, how) })
		}
		return e.detach(id, component, how)
	})
}

func (e *Editor) detach(id ID, component string, how world.Removal) error {
	n := e.node(id)
	if n == nil {
		return errGone
	}
	if !e.has(n.thing, component) {
		return e.unknownComponent(component)
	}
	dependents := dependentsIn(e.authoredCards(n.thing), component)
	if len(dependents) > 0 && how == world.Refuse {
		var names []string
		for _, def := range dependents {
			names = append(names, def.ID)
		}
		d := diag.Errorf(e.placeOf(n, ""), "%s is required by %s", component, strings.Join(names, ", "))
		d.Hint = "remove that first, or use cascade or force"
		return d
	}
	stillRequired := len(dependents) > 0 && how == world.Force
	for i := len(dependents) - 1; i >= 0 && !stillRequired; i-- {
		if err := e.detach(id, dependents[i].ID, how); err != nil {
			return err
		}
	}
	base := n.thing.From.Base
	return e.edit(id, func(t *record.Thing) {
		dropComponent(t, component)
		if !t.Removes(component) && (stillRequired || base != nil && base.Component(component) != nil) {
			t.Removed = append(t.Removed, component)
		}
	})
}

// SetEnabled switches a component on or off. In play it goes to the game.
func (e *Editor) SetEnabled(ids []ID, component string, on bool) error {
	def, err := e.registry.Lookup(component)
	if err != nil {
		return err
	}
	s, label := slot{component: def.ID, spec: enabledSpec}, "Disable "
	if on {
		label = "Enable "
	}
	return e.each(label+def.Label, ids, func(id ID) error {
		v := value.Bool(on)
		if e.Playing() {
			return e.setLive(id, s, v)
		}
		if n := e.node(id); on && n != nil && n.thing.From.Base == nil {
			v = value.Value{}
		}
		return e.set(id, s, v)
	})
}

// ResetComponent resets every field of a component to what it inherits.
func (e *Editor) ResetComponent(ids []ID, component string) error {
	def, err := e.registry.Lookup(component)
	if err != nil {
		return err
	}
	return e.Do("Reset "+def.Label, func() error {
		for _, spec := range def.Fields {
			if e.Playing() && spec.Hidden {
				continue
			}
			if err := e.Set(ids, def.ID+"."+spec.Name, value.Value{}); err != nil {
				return err
			}
		}
		return nil
	})
}

// MoveComponent moves a component earlier (by < 0) or later in the attach order.
func (e *Editor) MoveComponent(ids []ID, component string, by int) error {
	return e.authoring("Move component", func() error {
		return e.each("", ids, func(id ID) error { return e.moveComponent(id, component, by) })
	})
}

func (e *Editor) moveComponent(id ID, component string, by int) error {
	n := e.node(id)
	if n == nil {
		return errGone
	}
	cards := e.authoredCards(n.thing)
	from := cardIndex(cards, component)
	if from < 0 {
		return fmt.Errorf("%s has no %s", e.describe(n), component)
	}
	to := min(max(from+by, 0), len(cards)-1)
	if to == from {
		return nil
	}
	if slices.ContainsFunc(cards[min(from, to):max(from, to)+1], func(c Card) bool { return c.Source == Inherited }) {
		return errors.New("the order of inherited components is the blueprint's; change it there")
	}
	card := cards[from]
	cards = slices.Insert(slices.Delete(cards, from, from+1), to, card)
	for i, c := range cards {
		if earlier := dependentsIn(cards[:i], c.Type); len(earlier) > 0 {
			return fmt.Errorf("%s requires %s, so it must come after it", earlier[0].ID, c.Type)
		}
	}
	return e.edit(id, func(t *record.Thing) {
		for _, c := range cards {
			if c.Source == Default {
				e.ensureComponent(t, c.Type)
			}
		}
		slices.SortStableFunc(t.Components, func(a, b record.Component) int { return cardIndex(cards, a.Type) - cardIndex(cards, b.Type) })
	})
}
