// Package world plays a scene: Definitions, Things and their Hosts, events, selectors, waits
// and snapshots.
//
// A World owns all that it uses, and is for one goroutine at a time. Everything that play can
// change is data that Snapshot copies, so the same scene, seed and input give the same World.
package world

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// The pace of play.
const (
	TicksPerSecond = 60
	Dt             = 1.0 / TicksPerSecond
)

// Ticks returns how many ticks a span of seconds lasts.
func Ticks(seconds float64) int {
	if !(seconds > 0) {
		return 0
	}
	return int(min(math.Round(seconds*TicksPerSecond), math.MaxInt32))
}

// Compiler turns authors' code into Bodies. It keeps what it compiled, so asking again is cheap,
// and it never returns nil: code that does not compile gives a Body that reports why.
type Compiler interface {
	// Expression compiles JavaScript that leaves its value in Call.Result. Owner may be nil.
	Expression(source string, owner *Definition) *Body
	// Action compiles {component, action, params} to run on Call.Target.
	Action(action value.Value) *Body
	// Flow compiles the flow of a Thing, a blueprint or the scene.
	Flow(graph value.Value) *Flow
}

// Speaker plays sounds. Nothing in play can depend on it. A loop is asked for again in every
// tick, and falls silent by itself when play pauses, rewinds or ends.
type Speaker interface {
	Play(by value.ThingID, sounds *asset.Library, file string, volume, pitch float64, loop bool)
	Stop(by value.ThingID)
}

// Outside is all that a World can reach beyond itself. Any part may be nil.
type Outside struct {
	Log     func(diag.Diagnostic)
	Speaker Speaker
	HasSave func(slot string) bool
	// Peek works out an expression outside play, changing nothing, so that an editor can show its value.
	Peek func(t *Thing, source string) value.Value
	// Observe is told as each body starts, probes and ends. It must not change the World.
	Observe func(*Call, Moment)
	// Notice is told of each event of a Thing that was not spawned, whether or not anything listens.
	Notice func(t *Thing, topic Topic, payload value.Value)
	// Overhear is told of each event that is delivered, with its source and target; either may be nil.
	Overhear func(topic Topic, source, target *Thing)
	// Replaying says that ticks are being played in silence, to reach another moment.
	Replaying bool
}

// Source is what a World is built from. The Registry must already hold the scene's components.
type Source struct {
	Scene    *record.Scene // in play, it must not change while the World or its snapshots use it
	Compiler Compiler      // nil leaves authors' code out
	Assets   *asset.Library
	File     string // for Diagnostics
	Folder   string // of the scene, from the project's root and with slashes
}

// World is a scene made of live Things.
type World struct {
	fuel  int
	depth int
	Outside

	registry *Registry
	*program
	state

	root     *Thing
	order    []*Thing // document order, the scene first; nil when it must be made again
	byID     map[value.ThingID]*Thing
	byRecord map[record.ID]*Thing // made on first need
	indexes  [indexKinds]index
	doomed   []*Thing

	busy       bool // play is moving on, so a ref may keep what it finds
	ticking    bool
	viewing    bool
	given      map[*Thing][]string // of Things about to start: the values that their spawner set, or that were carried
	holder     *Thing              // of the input, during a tick
	revision   uint32
	generation uint32
	selectors  map[string]*ref.Selector
	locals     []local
	random     *rand.Rand
	watchdog   watchdog
	frames     [maxNesting + 1]Call
	atHand     [127]keptBearers
}

// state is the part of play state that belongs to no Thing.
type state struct {
	playing, paused bool
	tick            int
	seed            uint64
	generator       rand.PCG
	lastID          value.ThingID
	vars            []value.Value
	input           inputState
	waits           waitQueue
	lastWait        int
	lasting         lasting
	requests        []Request         // replaced at each change
	ledgers         map[string]Ledger // by component id
	stopped         map[string]bool   // by Body.Key; replaced at each change, so snapshots share it
}

// New returns an empty World. Load gives it a scene.
func New(registry *Registry, seed uint64) *World {
	w := &World{registry: registry, selectors: map[string]*ref.Selector{}, given: map[*Thing][]string{}}
	for n := range w.frames {
		w.frames[n].World, w.frames[n].level = w, n
	}
	w.seed, w.generator = seed, *rand.NewPCG(seed, 0x44696f72616d61)
	w.random, w.lasting.options = rand.New(&w.generator), FirstOptions
	w.Enter(w.Compile(Source{Scene: record.New()}))
	return w
}

// Load replaces all Things and variables with a scene's, not yet playing. The random generator,
// the id counter and the held keys carry on. A scene past the limits changes nothing.
func (w *World) Load(source Source) error {
	if _, err := source.Scene.Count(); err != nil {
		return err
	}
	w.Enter(w.Compile(source))
	return nil
}

// clearThings forgets every Thing and all that was derived from them.
func (w *World) clearThings(room int) {
	for _, t := range w.byID {
		t.alive = false
	}
	w.byID = make(map[value.ThingID]*Thing, room)
	w.byRecord, w.doomed = nil, nil
	w.reordered()
	w.generation++
}

// Registry returns the World's components.
func (w *World) Registry() *Registry { return w.registry }

// Source returns what the World was built from.
func (w *World) Source() Source { return w.source }

// Assets returns the scene's images and sounds.
func (w *World) Assets() *asset.Library { return w.source.Assets }

// Background returns the colour behind everything.
func (w *World) Background() color.NRGBA { return w.background }

// Scene returns the scene as a Thing, which is the parent of all others.
func (w *World) Scene() *Thing { return w.root }

// Count returns the number of Things, without the scene.
func (w *World) Count() int { return len(w.byID) - 1 }

// Playing reports whether play has started and not ended.
func (w *World) Playing() bool { return w.playing }

// Ticking reports whether a tick is under way.
func (w *World) Ticking() bool { return w.ticking }

// Now returns the number of finished ticks.
func (w *World) Now() int { return w.tick }

// Time returns the seconds played.
func (w *World) Time() float64 { return float64(w.tick) / TicksPerSecond }

// Random returns a number from 0 up to 1, from the World's seeded generator.
func (w *World) Random() float64 { return w.random.Float64() }

// KeepingLuck runs f, and then puts back the random numbers that it drew.
func (w *World) KeepingLuck(f func()) {
	before := w.generator
	defer func() { w.generator = before }()
	f()
}

// Revision changes whenever a selector could match differently, or a component is switched on or off.
func (w *World) Revision() uint32 { return w.revision }

// Generation changes whenever Things or Definitions are replaced wholesale, as by Load, Reload and Restore.
func (w *World) Generation() uint32 { return w.generation }

// Report sends a Diagnostic to the log.
func (w *World) Report(d diag.Diagnostic) {
	if w.Log == nil {
		return
	}
	if d.File == "" {
		d.File = w.source.File
	}
	w.Log(d)
}

// Thing returns the Thing with an id: nil for 0, and for one that has been removed
// an empty stand-in that is not alive.
func (w *World) Thing(id value.ThingID) *Thing {
	if t := w.byID[id]; t != nil || id == 0 {
		return t
	}
	return &Thing{world: w, id: id, plan: &plan{}, labels: &labels{}, Pose: restingPose, dying: true}
}

// ByRecord returns the Thing that was built from a record or a blueprint's part, or nil.
func (w *World) ByRecord(id record.ID) *Thing {
	if w.byRecord == nil {
		w.byRecord = make(map[record.ID]*Thing, len(w.byID))
		for _, t := range w.Things() {
			if !t.spawned {
				w.byRecord[t.plan.record] = t
			}
		}
	}
	return w.byRecord[id]
}

// VarNames lists the scene's variables in their declared order. Callers must not change it.
func (w *World) VarNames() []string { return w.varNames }

// Vars returns the variables' storage, in the order of VarNames.
// What is written there must be finite data or handles.
func (w *World) Vars() []value.Value { return w.vars }

// VarIndex finds a variable, or returns an error with the nearest spelling.
func (w *World) VarIndex(name string) (int, error) {
	if i := slices.Index(w.varNames, name); i >= 0 {
		return i, nil
	}
	return -1, diag.Unknown("the scene", "variable", name, w.varNames)
}
