package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/world"
)

// ensureComponent returns a record's own entry for a component, adding one that sets nothing if it has none.
func (d *Document) ensureComponent(t *record.Thing, id string) *record.Component {
	if t.Component(id) == nil {
		c := record.Component{Type: id}
		if def := d.registry.Get(id); def != nil {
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

func (d *Document) attach(id ID, def *world.Definition) error {
	n := d.node(id)
	if n == nil {
		return errGone
	}
	for _, need := range d.registry.Needs(def) {
		if n.thing.Component(need.ID) != nil {
			continue
		}
		err := d.edit(id, func(t *record.Thing) {
			unremove(t, need.ID)
			if base := n.thing.From.Base; base == nil || base.Component(need.ID) == nil {
				d.ensureComponent(t, need.ID)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func dependentsIn(cards []Card, component string) (list []*world.Definition) {
	for _, card := range cards {
		if def := card.Definition; def != nil && slices.ContainsFunc(def.Requires, func(id string) bool { return strings.EqualFold(id, component) }) {
			list = append(list, def)
		}
	}
	return list
}

func (d *Document) detach(id ID, component string, how world.Removal) error {
	n := d.node(id)
	if n == nil {
		return errGone
	}
	if !d.has(n.thing, component) {
		return d.unknownComponent(component)
	}
	dependents := dependentsIn(d.authoredCards(n.thing), component)
	if len(dependents) > 0 && how == world.Refuse {
		var names []string
		for _, def := range dependents {
			names = append(names, def.ID)
		}
		err := diag.Errorf(d.placeOf(n, ""), "%s is required by %s", component, strings.Join(names, ", "))
		err.Hint = "remove that first, or use cascade or force"
		return err
	}
	stillRequired := len(dependents) > 0 && how == world.Force
	for i := len(dependents) - 1; i >= 0 && !stillRequired; i-- {
		if err := d.detach(id, dependents[i].ID, how); err != nil {
			return err
		}
	}
	base := n.thing.From.Base
	return d.edit(id, func(t *record.Thing) {
		dropComponent(t, component)
		if !t.Removes(component) && (stillRequired || base != nil && base.Component(component) != nil) {
			t.Removed = append(t.Removed, component)
		}
	})
}

// MoveComponent moves a component earlier (by < 0) or later in the attach order.
func (d *Document) MoveComponent(ids []ID, component string, by int) error {
	return d.history.each("Move component", ids, func(id ID) error { return d.moveComponent(id, component, by) })
}

func (d *Document) moveComponent(id ID, component string, by int) error {
	n := d.node(id)
	if n == nil {
		return errGone
	}
	cards := d.authoredCards(n.thing)
	from := cardIndex(cards, component)
	if from < 0 {
		return fmt.Errorf("%s has no %s", d.describe(n), component)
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
	return d.edit(id, func(t *record.Thing) {
		for _, c := range cards {
			if c.Source == Default {
				d.ensureComponent(t, c.Type)
			}
		}
		slices.SortStableFunc(t.Components, func(a, b record.Component) int { return cardIndex(cards, a.Type) - cardIndex(cards, b.Type) })
	})
}
