package builtin

import "diorama/runtime/world"

// Package play looks for it at each change of scene.
var _ = register(world.Define[struct{}](world.Definition{
	ID: "carried", Category: basicsCategory, Icon: "inventory",
	Description: "The Thing goes along to the next scene as it is, with its children, and takes the place of its namesake there.",
}))
