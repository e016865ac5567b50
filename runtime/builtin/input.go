package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[struct{}](world.Definition{
	ID: "input", Category: basicsCategory, Icon: "input", Always: true, Global: true,
	Description: "The keyboard, the gamepads and the pointer.",
	Actions: []*world.Action{
		{Name: "axis", Description: "Gives a number from -1 to 1, by how far two keys or named inputs are pushed. A stick gives the numbers in between.",
			Body:   always(readAxis),
			Result: field.Number("amount", 0, "The positive one's push, less the negative one's."),
			Params: field.Specs{
				field.New("negative", field.TypeKey, "The key or named input that gives -1.").Initially(value.Str("moveLeft")),
				field.New("positive", field.TypeKey, "The key or named input that gives 1.").Initially(value.Str("moveRight")),
				playerField(world.Anyone, "Whose input counts."),
			}},
	},
	Conditions: []*world.Action{
		{Name: "keyDown", Description: "A key, or any key of a named input, is held.",
			Body:   asks(func(c *world.Call) bool { return c.World.Down(world.Player(c.Num("player")), c.Str("key")) }),
			Params: field.Specs{field.New("key", field.TypeKey, "A key or a named input."), playerField(world.Anyone, "Who holds it.")}},
	},
	Events: []*world.Event{
		{Name: "keyPressed", Description: "A key, or a button of the pointer or of a gamepad, went down.", Payload: keyPayload()},
		{Name: "keyReleased", Description: "A key, or a button of the pointer or of a gamepad, came up.", Payload: keyPayload()},
		{Name: "typed", Description: "The player typed a character, as their own keyboard makes it.", Payload: field.Specs{field.String("text", "", "What was typed.")}},
		{Name: "pointerPressed", Description: "The player clicked, other than on a button.", Payload: xy(0, "Where, in the world.")},
	},
}))

func readAxis(c *world.Call) {
	c.Result = value.Num(c.World.Axis(world.Player(c.Num("player")), c.Str("negative"), c.Str("positive")))
}

// playerField is the field or parameter that says whose input counts.
func playerField(initial world.Player, description string) *field.Spec {
	return field.Integer("player", int(initial), description+" From 1 to 4, or 0 for anyone.").Range(0, field.Players).ZeroIs("anyone")
}

func keyPayload() field.Specs {
	return field.Specs{
		field.New("key", field.TypeKey, "The key."),
		field.String("input", "", "The first named input that has the key, if any.").Naming("input"),
		field.Integer("player", 1, "Whose key it is.").Range(1, field.Players),
	}
}
