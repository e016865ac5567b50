// Package play runs a game: it assembles a World, feeds it input, changes scenes, saves games,
// and keeps the history that rewinding replays.
package play

import (
	"cmp"
	"io/fs"
	"slices"
	"time"

	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Options say what to play, and what the game may reach. Only Scene is needed.
type Options struct {
	Scene  *record.Scene
	Path   string         // of the scene's file; other scenes are found relative to it
	FS     fs.FS          // that Path is in; nil is the disk
	Assets *asset.Library // nil makes one for the scene's folder
	Seed   uint64
	// Open supplies a scene in place of its file, which it is given in the form of Path. If it returns
	// neither a scene nor an error, the file is read. It is asked for the first scene only after Reopen.
	Open func(path string) (*record.Scene, error)
	Read scene.Overlay // stands for the files of the scenes that are read
	// Vary returns a changed copy of the first scene, to play in its place.
	Vary func(*record.Scene) *record.Scene

	Speaker world.Speaker
	Saves   Saves // nil keeps saved games and stored variables in memory, for this play alone
	// OnLog is told of each new entry of the log, and of each repeat of a line that the game logged.
	OnLog func(Entry)

	// Record keeps a history, for Seek and all that builds on it.
	Record bool
	// historyBytes caps the history's snapshots; 0 is 192 MB.
	historyBytes int
	// Keep promises that Scene, and those that Open supplies, will not change, which saves copying them.
	Keep bool
}

// Game is one play, from its start to Stop, over any number of scenes. It is for one goroutine at a time.
//
// Its frames count the steps since play began. Unlike the World's ticks, they carry on through
// restarts, changes of scene and loaded games.
type Game struct {
	options Options
	world   *world.World
	now     gameState

	first      string // the name of the scene that play began with
	firstScene *record.Scene
	levels     map[string]*level // the latest edition of each scene, by name
	// startedWith holds the variables that were carried into a scene that has just started, until retune has run.
	startedWith value.Value

	properties propertyIndex // made on first need

	frame     int
	history   history
	original  *history // as it was before the first change in the past, for Paths
	oldPath   cachedPath
	replaying bool
	keyboard  keyboard
	log       Log
	profile   *profiler
	disk      *disk
	music     music
	silent    bool
}

// New starts a game.
func New(options Options) (*Game, error) {
	if _, err := options.Scene.Count(); err != nil {
		return nil, err
	}
	g := &Game{options: options, world: world.New(builtin.NewRegistry(), options.Seed), first: firstName(options), disk: newDisk(options.Saves)}
	g.log.notify, g.options.historyBytes = options.OnLog, cmp.Or(options.historyBytes, defaultHistoryBytes)
	if options.Assets == nil {
		g.options.Assets = libraryFor(options)
	}
	if g.firstScene = g.own(options.Scene); options.Vary != nil {
		g.firstScene = options.Vary(g.firstScene)
	}
	first := newLevel(g.firstScene)
	first.supplied = options.Open != nil
	g.levels = map[string]*level{g.first: first}
	g.history = history{moments: make([]moment, 1)}
	g.setSilent(false)
	g.enterFirst(first)
	g.disk.stored, g.disk.options = g.storedVariables(), *g.world.Options()
	g.world.Start()
	g.keepCheckpoint()
	return g, nil
}

// enterFirst loads the first scene, with what earlier runs have left, but does not start it.
func (g *Game) enterFirst(l *level) {
	g.world.HasSave = g.hasSave
	g.enter(g.first, l, g.storedAtStart(l.scene.Project))
	*g.world.Options() = g.optionsAtStart()
}

// World returns the game's World. It is the same one for the whole play, but its Things are made
// anew by a rewind or a change of scene, so hold their ids rather than pointers.
func (g *Game) World() *world.World { return g.world }

// Frame returns the number of steps played up to the moment that the World shows.
func (g *Game) Frame() int { return g.frame }

// Log returns what the game has logged.
func (g *Game) Log() *Log { return &g.log }

// HasQuit reports whether the game has ended itself. Step then does nothing, until a rewind.
func (g *Game) HasQuit() bool { return g.now.quit }

// Input queues something that the player did, for the next Step.
func (g *Game) Input(in world.Input) {
	if in.Text == "" || g.world.WantsText() { // else every letter key would be recorded twice
		g.keyboard.add(in)
	}
}

// ReleaseKeys lets go of every key, as when the game's view loses the focus.
func (g *Game) ReleaseKeys() { g.keyboard.releaseAll() }

// Step plays one tick. In the past it goes on from there: with the recorded input during a
// Replay, and otherwise with the player's, dropping what was recorded after it.
func (g *Game) Step() {
	if !g.world.Playing() || g.now.quit {
		return
	}
	g.branch()
	var input []world.Input
	if g.replaying = g.replaying && g.frame < g.history.end(); g.replaying {
		input = g.history.at(g.frame + 1).input
		g.keyboard.ignore()
	} else {
		g.history.dropTape(g.frame)
		g.original = nil
		input = g.keyboard.take(g.world)
	}
	g.advance(input)
	g.keepDiskInStep()
}

// advance plays a tick that the history does not hold yet, and records it.
func (g *Game) advance(input []world.Input) {
	began, stops := time.Now(), g.world.Stops()
	g.frame++
	g.world.Tick(input...)
	stopped := g.world.Stops() != stops
	repeatable := g.serve() && !stopped
	g.sing()
	if g.profile != nil && !g.silent {
		g.profile.ticks++
	}
	if g.options.Record {
		g.history.record(g.frame, input, time.Since(began))
	}
	if g.retune(); !g.options.Record {
		return
	}
	if !repeatable {
		g.keepCheckpoint()
		g.history.before(g.frame).stopped = stopped
	} else if g.history.wantsCheckpoint(g.options.historyBytes) {
		g.checkpoint(false)
	}
}

// Set changes a property or a field by hand, as world.Thing.Set names them. With Thing 0 it
// changes a variable. The history keeps the edit. A value that the game itself leaves alone is set
// again whenever the scene restarts.
func (g *Game) Set(thing value.ThingID, path string, v value.Value) error {
	e := Edit{Thing: thing, Path: path, Value: v}
	if g.outdated() {
		g.branch() // the field may be one that the latest edit added
	}
	e.Code, e.tuning = e.code(g.world), g.tuningOf(e)
	if err := e.apply(g.world); err != nil {
		return err
	}
	e.tuning.value = getter(g.world, thing, path)()
	g.now.tune(e.tuning)
	g.branch()
	g.recordEdit(e)
	return nil
}

func (g *Game) recordEdit(e Edit) {
	if g.options.Record {
		now := g.history.at(g.frame)
		now.edits = append(slices.DeleteFunc(slices.Clone(now.edits), e.replaces), e)
	}
}

// Do makes any other change from outside, such as attaching a component.
// A play with such a change cannot be written as a play-test.
func (g *Game) Do(change func(*world.World)) { g.do("", change) }

// Eval runs JavaScript on the scene, as the console does. A save or a change of scene that it
// asks for waits for the end of the next tick, or for Settle.
func (g *Game) Eval(source string) (result value.Value, err error) {
	g.do(source, func(w *world.World) { result, err = script.Eval(w, source, script.EvalOptions{}) })
	return result, err
}

// Settle does at once what the game has asked for, where no next tick is to come.
func (g *Game) Settle() {
	if !g.serve() {
		g.branch()
		g.retune()
		g.keepCheckpoint()
	}
	g.Flush()
}

func (g *Game) do(code string, change func(*world.World)) {
	if !g.options.Record {
		change(g.world)
		return
	}
	before := g.world.Snapshot()
	change(g.world)
	if !g.world.Asking() && before.Data().Equal(g.world.Snapshot().Data()) {
		return // looking leaves the history as it is
	}
	g.branch()
	g.keepCheckpoint()
	now := g.history.at(g.frame)
	now.edits = append(slices.Clip(now.edits), Edit{Code: code, done: true})
}

// Stop ends play: onPlayEnd runs, and fields get their initial values back.
func (g *Game) Stop() {
	g.world.End()
	g.Flush()
	g.log.flush(g.frame)
}

// SetSpeaker replaces Options.Speaker.
func (g *Game) SetSpeaker(speaker world.Speaker) {
	g.options.Speaker = speaker
	g.setSilent(g.silent)
}

// setSilent cuts the World off from the log and the speaker, or connects it again.
func (g *Game) setSilent(silent bool) {
	w := g.world
	g.silent, w.Replaying = silent, silent
	w.Log, w.Speaker, w.Observe, w.Notice = nil, nil, nil, nil
	if silent {
		return
	}
	if w.Log = g.report; g.options.Speaker != nil {
		w.Speaker = effects{g.options.Speaker, w}
	}
	if g.profile != nil {
		w.Observe = g.profile.observe
	}
	if g.options.Record {
		w.Notice = g.markEvent
	}
}
