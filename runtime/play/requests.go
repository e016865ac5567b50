package play

import (
	"fmt"

	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var (
	topicLoaded     = world.TopicOf("game.loaded")
	topicLoadFailed = world.TopicOf("game.loadFailed")
)

// serve does what the game asked for in a tick: all saves, and then the first change of scene that works.
// It reports whether nothing was asked, since only such a tick can be repeated by replaying it.
func (g *Game) serve() bool {
	g.dropOverwritten()
	requests := g.world.TakeRequests()
	for _, r := range requests {
		if r.Kind == world.SaveGame {
			g.done(r, fmt.Sprintf("save the game %q", r.Name), g.save(r.Name))
		}
	}
	for _, r := range requests {
		if r.Kind != world.SaveGame && g.leave(r) {
			break
		}
	}
	return len(requests) == 0
}

// leave serves a request that takes the game elsewhere, and reports whether it did.
func (g *Game) leave(r world.Request) bool {
	if r.Kind == world.GoToScene || r.Kind == world.Restart {
		g.world.Uncover() // also if the scene cannot be opened
	}
	switch r.Kind {
	case world.Quit:
		g.now.quit = true
		return true
	case world.LoadGame:
		return g.serveLoad(r)
	case world.Restart:
		return g.done(r, "restart", g.changeScene(g.now.scene, g.now.arrival, g.lastingVariables))
	case world.NewGame:
		return g.done(r, "start a new game", g.newGame())
	}
	return g.done(r, "go to the scene", g.goTo(r.Name, r.Arrive))
}

// done logs the error of a request, and reports whether there was none.
func (g *Game) done(r world.Request, what string, err error) bool {
	if err != nil {
		g.world.Report(diag.Errorf(r.By, "cannot %s: %v", what, err))
	}
	return err == nil
}

// serveLoad loads a game, and tells the game how that went. A failure that the game listens for is only a warning.
func (g *Game) serveLoad(r world.Request) bool {
	payload := value.Record(value.M("slot", value.Str(r.Name)))
	err := g.load(r.Name)
	if err == nil {
		g.now.entries++
		g.now.loads++
		g.world.Announce(topicLoaded, payload)
		return true
	}
	problem := diag.Errorf(r.By, "cannot load the game %q: %v", r.Name, err)
	if g.world.Listens(topicLoadFailed) {
		problem.Severity = diag.Warning
	}
	g.world.Report(problem)
	g.world.Announce(topicLoadFailed, payload.With("reason", value.Str(err.Error())))
	return false
}
