package builtin

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// hudAnchors go row by row over the view.
var hudAnchors = []string{"topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight"}

var _ = register(world.Define[hud](world.Definition{
	ID: "hud", Label: "HUD", Category: interfaceCategory, Icon: "hud",
	Description: "Pins the Thing and its children to the view, in front of all else. They go on in a pause.",
	Fields: field.Specs{
		field.Enum("anchor", hudAnchors, "The point of the view that its x and y count from."),
	},
	Look: world.Look{Pin: tells((*hud).pin)},
}))

type hud struct{ anchor string }

func (h *hud) pin(i *world.Instance) geom.Vec {
	n, size := max(slices.Index(hudAnchors, h.anchor), 0), i.Thing().World().Size()
	return geom.Vec{X: size.X * float64(n%3) / 2, Y: size.Y * float64(n/3) / 2}
}
