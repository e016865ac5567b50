package edit

import (
	"cmp"
	"fmt"

	"diorama/runtime/diag"
)

// How messages and undo labels speak of Things.

func (d *Document) placeOf(n *node, component string) diag.Place {
	if n == nil {
		return diag.Place{Component: component}
	}
	return diag.Place{Record: uint64(n.thing.ID), Thing: n.thing.Name(), Blueprint: n.blueprint, Component: component}
}

// describe names a Thing in a message.
func (d *Document) describe(n *node) string {
	switch name := n.thing.Name(); {
	case n.thing == d.scene.Root:
		return "the scene"
	case name == "":
		return "this Thing"
	default:
		return fmt.Sprintf("%q", name)
	}
}

func (d *Document) describeAll(ids []ID) string {
	switch {
	case len(ids) == 0:
		return "nothing"
	case len(ids) == 1 && d.node(ids[0]) != nil:
		return "another Thing, " + d.describe(d.node(ids[0]))
	}
	return "another set of " + plural(len(ids), "Thing")
}

// counted names Things in an undo label.
func counted(in Things, ids []ID) string {
	if len(ids) != 1 {
		return fmt.Sprint(len(ids), " Things")
	}
	return cmp.Or(in.Name(ids[0]), "Thing")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// elsewhere says which file a message is about, unless that is the one at hand.
func (d *Document) elsewhere(atHand *Document) string {
	if d == atHand {
		return ""
	}
	return " in " + d.project.Name(d.Path())
}
