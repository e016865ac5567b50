package builtin

import (
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/world"
)

var _ = register(world.Define[struct{}](world.Definition{
	ID: "game", Category: basicsCategory, Icon: "game", Always: true, Global: true,
	Description: "The game as a whole: spawning, scenes, pausing and saved games.",
	Actions: []*world.Action{
		{Name: "spawn", Description: "Makes a new Thing from a blueprint.", Body: always(spawnInGame),
			Params: append(field.Specs{field.New("blueprint", field.TypeBlueprint, "What to make.")}, xy(0, "Where, in the world.")...),
			Result: field.Ref("result", "The new Thing.")},
		{Name: "log", Description: "Writes a line to the console.",
			Body:   always(func(c *world.Call) { c.Report(diag.Diagnostic{Message: c.Str("message")}) }),
			Params: field.Specs{field.String("message", "", "What to write.")}},
		{Name: "goToScene", Description: "Plays another scene after this tick. Only game, stored and persistent variables carry over.",
			Body:   always(func(c *world.Call) { c.Ask(world.GoToScene, c.Str("scene")) }),
			Params: field.Specs{field.New("scene", field.TypeScene, "The scene's file.")}},
		{Name: "restart", Description: "Starts this scene again after this tick. Only game, stored and persistent variables carry over.",
			Body: always(func(c *world.Call) { c.Ask(world.Restart, "") })},
		{Name: "newGame", Description: "Goes to the start scene after this tick. Only stored variables carry over.",
			Body: always(func(c *world.Call) { c.Ask(world.NewGame, "") })},
		{Name: "pause", Description: "Freezes everything but the HUD and input.", Body: always(func(c *world.Call) { c.World.SetPaused(true) })},
		{Name: "resume", Description: "Ends a pause.", Body: always(func(c *world.Call) { c.World.SetPaused(false) })},
		{Name: "saveGame", Description: "Saves the whole game at the end of this tick.", Params: slotParam(),
			Body: always(func(c *world.Call) { c.Ask(world.SaveGame, c.Str("slot")) })},
		{Name: "loadGame", Description: "Goes back to a saved game at the end of this tick.", Params: slotParam(),
			Body: always(func(c *world.Call) { c.Ask(world.LoadGame, c.Str("slot")) })},
	},
	Conditions: []*world.Action{
		{Name: "chance", Description: "True at random, so many times in a hundred.",
			Body:   asks(func(c *world.Call) bool { return c.World.Random()*100 < c.Num("percent") }),
			Params: field.Specs{field.Number("percent", 50, "How likely it is.").In("%").Range(0, 100)}},
		{Name: "hasSave", Description: "A saved game is in the slot.", Params: slotParam(),
			Body: asks(func(c *world.Call) bool { return c.World.HasSave != nil && c.World.HasSave(c.Str("slot")) })},
		{Name: "isPaused", Description: "The game has paused itself.", Body: asks(func(c *world.Call) bool { return c.World.Paused() })},
	},
	Events: []*world.Event{
		{Name: "start", Description: "The scene has begun to play."},
		{Name: "tick", Description: "Sixty times a second, after the Thing's components have ticked."},
		{Name: "loaded", Description: "A saved game has been loaded, and is about to go on.", Payload: slotPayload()},
		{Name: "loadFailed", Description: "A saved game could not be loaded, so play goes on as it was.",
			Payload: append(slotPayload(), field.String("reason", "", "What went wrong."))},
	},
}))

func slotParam() field.Specs {
	return field.Specs{field.String("slot", "1", "Any text that names the saved game.")}
}

func slotPayload() field.Specs {
	return field.Specs{field.String("slot", "", "The name of the saved game.")}
}

func spawnInGame(c *world.Call) {
	x, y := c.Num("x"), c.Num("y")
	made, err := c.World.Spawn(c.Str("blueprint"), nil, func(t *world.Thing) error {
		t.X, t.Y = x, y
		return nil
	}, "x", "y")
	if err != nil {
		c.Throw(err)
	}
	c.Result = made.Handle()
}
