package edit

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Card is one component that some Things share.
type Card struct {
	Type       string
	Definition *world.Definition // nil for a placeholder
	Enabled    bool
	Mixed      bool // it is enabled on some and not on others
	// Source is Own on a plain Thing, Inherited from a blueprint, Overridden if an instance
	// added it, and Default if it is there only because another requires it.
	Source Source
	Kept   record.Component // the first Thing's record of it, if it has one
	Reason string           // why it is a placeholder
}

func cardIndex(cards []Card, id string) int {
	return slices.IndexFunc(cards, func(c Card) bool { return strings.EqualFold(c.Type, id) })
}

func (d *Document) cards(id ID) []Card {
	if t := d.Record(id); t != nil {
		return d.authoredCards(t)
	}
	return nil
}

// authoredCards lists an expanded record's components as a World attaches them: each after what it requires.
func (d *Document) authoredCards(t *record.Thing) (cards []Card) {
	var add func(def *world.Definition)
	add = func(def *world.Definition) {
		if def == nil || def.Always || cardIndex(cards, def.ID) >= 0 {
			return
		}
		card := Card{Type: def.ID, Definition: def, Enabled: true}
		if c := t.Component(def.ID); c != nil && d.whyPlaceholder(*c) == "" {
			card.Kept, card.Enabled, card.Source = *c, isEnabled(*c), componentSource(t, c.Type)
		} else if c != nil || t.Removes(def.ID) {
			return
		}
		for _, required := range def.Requires {
			add(d.registry.Get(required))
		}
		cards = append(cards, card)
	}
	for _, c := range t.Components {
		if reason := d.whyPlaceholder(c); reason != "" {
			cards = append(cards, Card{Type: c.Type, Enabled: isEnabled(c), Source: componentSource(t, c.Type), Kept: c, Reason: reason})
		} else {
			add(d.registry.Get(c.Type))
		}
	}
	return cards
}

func isEnabled(c record.Component) bool {
	return c.Enabled.Kind() != value.KindBool || c.Enabled.Bool()
}

func componentSource(t *record.Thing, id string) Source {
	switch base, own := t.From.Base, t.From.Own; {
	case base == nil:
		return Own
	case base.Component(id) != nil && (own == nil || !own.Removes(id)):
		return Inherited
	}
	return Overridden
}

// dataIsKept ends what is said of an unknown component.
const dataIsKept = "; its data is kept"

// whyPlaceholder says why a component is inert, or returns "" if it is live.
func (d *Document) whyPlaceholder(c record.Component) string {
	def := d.registry.Get(c.Type)
	switch {
	case c.IsForeign():
		return fmt.Sprintf("%s means nothing in Diorama, so it is kept as it was written", c.Type)
	case def == nil && d.Components.index(c.Type) >= 0:
		return fmt.Sprintf("the definition of %s has an error; its data is kept until that is mended in the Studio", c.Type)
	case def == nil:
		return d.unknownComponent(c.Type).Error() + dataIsKept
	case def.Always:
		return fmt.Sprintf("%s is always there, and cannot be attached", def.ID)
	case c.Version > def.Version:
		return fmt.Sprintf("this %s was saved by version %d, which is newer than version %d here", def.ID, c.Version, def.Version)
	case c.Version != 0 && c.Version != def.Version:
		return fmt.Sprintf("this %s could not be migrated from version %d to %d", def.ID, c.Version, def.Version)
	}
	return ""
}

func (d *Document) unknownComponent(id string) error {
	_, err := d.registry.Lookup(id)
	return err
}

// has reports whether an expanded record has a component, if only because another requires it.
func (d *Document) has(t *record.Thing, id string) bool {
	return t.Component(id) != nil || cardIndex(d.authoredCards(t), id) >= 0
}
