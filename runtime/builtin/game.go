package builtin

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[struct{}](world.Definition{
	ID: "game", Category: basicsCategory, Icon: "game", Always: true, Global: true,
	Description: "The game as a whole: spawning, scenes, pausing, music and saved games.",
	Actions: []*world.Action{
		{Name: "spawn", Description: "Makes a new Thing from a blueprint.", Body: always(spawnInGame),
			Params: append(field.Specs{field.New("blueprint", field.TypeBlueprint, "What to make.")}, xy(0, "Where, in the world.")...),
			Result: field.Ref("result", "The new Thing.")},
		{Name: "log", Description: "Writes a line to the console.",
			Body:   always(func(c *world.Call) { c.Report(diag.Diagnostic{Message: c.Str("message")}) }),
			Params: field.Specs{field.String("message", "", "What to write.")}},
		{Name: "goToScene", Description: "Plays another scene. Carried Things go along, and game, stored and persistent variables.",
			Body: always(func(c *world.Call) {
				leaveScene(c, world.Request{Kind: world.GoToScene, Name: c.Str("scene"), Arrive: c.Str("arrive")})
			}),
			Params: slices.Concat(field.Specs{field.New("scene", field.TypeScene, "The scene's file.")}, transitionParams(),
				field.Specs{field.String("arrive", "", "The name of the Thing there that carried Things, or else the player, start at.").Titled("Arrive at")})},
		{Name: "restart", Description: "Starts this scene again. Only game, stored and persistent variables carry over.",
			Body: always(func(c *world.Call) { leaveScene(c, world.Request{Kind: world.Restart}) }), Params: transitionParams()},
		{Name: "newGame", Description: "Goes to the start scene after this tick. Only stored variables carry over.",
			Body: always(func(c *world.Call) { c.Ask(world.NewGame, "") })},
		{Name: "pause", Description: "Freezes everything but the HUD. Keys reach only that and the scene.", Body: always(func(c *world.Call) { c.World.SetPaused(true) })},
		{Name: "resume", Description: "Ends a pause.", Body: always(func(c *world.Call) { c.World.SetPaused(false) })},
		{Name: "saveGame", Description: "Saves the whole game at the end of this tick.", Params: slotParam(),
			Body: always(func(c *world.Call) { c.Ask(world.SaveGame, c.Str("slot")) })},
		{Name: "loadGame", Description: "Goes back to a saved game at the end of this tick.", Params: slotParam(),
			Body: always(func(c *world.Call) { c.Ask(world.LoadGame, c.Str("slot")) })},
		{Name: "playMusic", Description: "Loops a piece of music, through scenes and restarts, in place of any other. One that is playing carries on.",
			Body:   always(func(c *world.Call) { c.World.PlayMusic(c.Str("file"), c.Num("fade")) }),
			Params: field.Specs{field.New("file", field.TypeSound, "A WAV, Ogg or MP3 file."), musicFadeParam()}},
		{Name: "stopMusic", Description: "Ends the music.", Params: field.Specs{musicFadeParam()},
			Body: always(func(c *world.Call) { c.World.PlayMusic("", c.Num("fade")) })},
		{Name: "setVolume", Description: "Sets how loud the game is. It is kept between runs.",
			Body:   always(func(c *world.Call) { *chosenVolume(c) = c.Num("volume") }),
			Params: field.Specs{channelParam(), field.Number("volume", 1, "0 is silent, and 1 is full.").Range(0, 1).By(0.05)}},
		{Name: "getVolume", Description: "Gives how loud the game is set to be.", Params: field.Specs{channelParam()}, Result: field.Number("result", 1, "From 0 to 1."),
			Body: always(func(c *world.Call) { c.Result = value.Num(*chosenVolume(c)) })},
		{Name: "setFullScreen", Description: "Fills the screen, or goes back to a window. It is kept between runs.",
			Body:   always(func(c *world.Call) { c.World.Options().FullScreen = c.Param("on").Bool() }),
			Params: field.Specs{field.Boolean("on", true, "Whether the game fills the screen.")}},
		{Name: "setLanguage", Description: "Shows every text in one of the languages of the project's translations. It is kept between runs.", Body: always(setLanguage),
			Params: field.Specs{field.String("language", "", "The code that heads its column, such as de. Left empty, the game's own.")}},
		{Name: "getLanguage", Description: "Gives the language that is set.", Result: field.String("result", "", "Its code, or nothing if none was set."),
			Body: always(func(c *world.Call) { c.Result = value.Str(c.World.Options().Language) })},
		{Name: "quit", Description: "Ends the game after this tick.", Body: always(func(c *world.Call) { c.Ask(world.Quit, "") })},
	},
	Conditions: []*world.Action{
		{Name: "chance", Description: "True at random, so many times in a hundred.",
			Body:   asks(func(c *world.Call) bool { return c.World.Random()*100 < c.Num("percent") }),
			Params: field.Specs{field.Number("percent", 50, "How likely it is.").In("%").Range(0, 100)}},
		{Name: "hasSave", Description: "A saved game is in the slot.", Params: slotParam(),
			Body: asks(func(c *world.Call) bool { return c.World.HasSave != nil && c.World.HasSave(c.Str("slot")) })},
		{Name: "isFullScreen", Description: "The game is set to fill the screen.", Body: asks(func(c *world.Call) bool { return c.World.Options().FullScreen })},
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

func transitionParams() field.Specs {
	return field.Specs{field.Enum("transition", []string{"none", "fade", "wipe", "iris"}, "What hides the change. With none it comes after this tick."),
		field.Number("seconds", 0.6, "How long the transition takes, out and in.").In("s").Range(0, 60).By(0.1)}
}

func leaveScene(c *world.Call, r world.Request) {
	style := c.Str("transition")
	if style == "none" {
		style = ""
	}
	c.Leave(r, style, c.Num("seconds"))
}

func musicFadeParam() *field.Spec {
	return field.Number("fade", 0, "Seconds over which the music changes.").In("s").Range(0, 60).By(0.1)
}

func channelParam() *field.Spec {
	return field.Enum("channel", []string{"master", "music", "effects"}, "All sound, the music, or every other sound.")
}

func chosenVolume(c *world.Call) *float64 { return volumeOf(c.World, c.Str("channel")) }

// volumeOf returns the storage of one of the player's volumes, or nil.
func volumeOf(w *world.World, channel string) *float64 {
	options := w.Options()
	return map[string]*float64{"master": &options.Master, "music": &options.Music, "effects": &options.Effects}[channel]
}

// setLanguage takes a code that has no column for the game's own language, unless that has a code too.
func setLanguage(c *world.Call) {
	code, words := strings.TrimSpace(c.Str("language")), c.World.Tables().Words
	general, _, _ := strings.Cut(strings.ReplaceAll(code, "_", "-"), "-")
	if code != "" && (words == nil || words.Own != "") && !words.Lists(code) && !words.Lists(general) {
		warn(c, "the project's translations have no language %q, so texts stay in the game's own", code)
	}
	c.World.Options().Language = code
	for d := range world.Each[dialogue](c.World) {
		d.reword(c)
	}
	for _, reword := range rewordings {
		reword(c)
	}
}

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
