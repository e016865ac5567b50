package play

import (
	"diorama/runtime/builtin"
	"diorama/runtime/world"
)

// Retrace plays the frames from one up to the present again, in silence, for something that wants to
// watch them run; frame 0 is the start of play. It calls watch with each World before that plays,
// along with a clock that gives the frame, and the function that watch returned after. The game is
// left as it was. Frames that the history no longer holds are left out.
func (g *Game) Retrace(from int, watch func(w *world.World, clock func() int) (stop func())) {
	if !g.options.Record || from > g.frame {
		return
	}
	present := g.frame
	g.excursion(&g.history, func() {
		from = max(from-1, g.history.first()-1)
		g.restore(g.history.before(from))
		if from < 0 {
			g.retraceStart(watch)
		}
		g.travel(from, nil)
		// With an observer, even the ticks that end in a change of scene are played.
		g.world.Observe = func(*world.Call, world.Moment) {}
		defer watch(g.world, g.Frame)()
		g.travel(present, func() {})
	})
}

// retraceStart starts a second game of the scene that the World holds, since no checkpoint lies before the start.
func (g *Game) retraceStart(watch func(*world.World, func() int) func()) {
	if g.history.checkpoints[0].stopped {
		return
	}
	twin := &Game{options: g.options, world: world.New(builtin.NewRegistry(), g.options.Seed), first: g.first, firstScene: g.firstScene, disk: g.disk}
	twin.world.Replaying = true
	twin.enterFirst(newLevel(g.now.level.scene))
	defer watch(twin.world, twin.Frame)()
	twin.world.Start()
}
