package edit

import (
	"fmt"

	"diorama/runtime/diag"
)

// How messages and undo labels speak of Things.

func (e *Editor) placeOf(n *node, component string) diag.Place {
	if n == nil {
		return diag.Place{Component: component}
	}
	return diag.Place{Record: uint64(n.thing.ID), Thing: n.thing.Name(), Blueprint: n.blueprint, Component: component}
}

// describe names a Thing in a message.
func (e *Editor) describe(n *node) string {
	switch name := n.thing.Name(); {
	case n.thing == e.scene.Root:
		return "the scene"
	case name == "":
		return "this Thing"
	default:
		return fmt.Sprintf("%q", name)
	}
}

func (e *Editor) describeAll(ids []ID) string {
	switch {
	case len(ids) == 0:
		return "nothing"
	case len(ids) == 1 && e.node(ids[0]) != nil:
		return "another Thing, " + e.describe(e.node(ids[0]))
	}
	return "another set of " + plural(len(ids), "Thing")
}

// counted names Things in an undo label.
func (e *Editor) counted(ids []ID) string {
	if len(ids) != 1 {
		return fmt.Sprint(len(ids), " Things")
	}
	if name := e.Name(ids[0]); name != "" {
		return name
	}
	return "Thing"
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
