package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/world"
)

var _ = register(world.Define[struct{}](world.Definition{
	ID: "input", Category: basicsCategory, Icon: "input", Always: true, Global: true,
	Description: "The keyboard and the pointer.",
	Conditions: []*world.Action{
		{Name: "keyDown", Description: "A key, or any key of a named input, is held.",
			Body:   asks(func(c *world.Call) bool { return c.World.KeyDown(c.Str("key")) }),
			Params: field.Specs{field.New("key", field.TypeKey, "A key or a named input.")}},
	},
	Events: []*world.Event{
		{Name: "keyPressed", Description: "A key or pointer button went down.", Payload: keyPayload()},
		{Name: "keyReleased", Description: "A key or pointer button came up.", Payload: keyPayload()},
		{Name: "pointerPressed", Description: "The player clicked, other than on a button.", Payload: xy(0, "Where, in the world.")},
	},
}))

func keyPayload() field.Specs {
	return field.Specs{
		field.New("key", field.TypeKey, "The key."),
		field.String("input", "", "The first named input that has the key, if any."),
	}
}
