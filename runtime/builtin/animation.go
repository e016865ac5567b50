package builtin

import (
	"slices"

	"diorama/runtime/builtin/internal/ease"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[animation](world.Definition{
	ID: "animation", Category: animationCategory, Icon: "animation",
	Description: "Clips of keyframes. A keyframe runs any actions on any Things, and can glide a move, turn, scale or colour.",
	Fields: field.Specs{
		field.List("clips", clipSpec(), "Its clips. The Timeline panel edits their keyframes.").AtMost(1000),
		field.Integer("clock", 0, "Ticks that it has run.").Hide(),
		field.List("runs", nil, "For each clip, null or {began, held}: the clock when it started, and when it was paused.").Hide(),
		field.List("glides", nil, "The glides under way.").Hide(),
		field.Record("found", "For each target of each clip, its Thing, or false once it has been reported missing.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "play", Description: "Plays a clip from its start, or from where it was paused. One that is playing goes on.",
			Body: forClips((*animation).play), Params: clipParam()},
		{Name: "pause", Description: "Holds a clip and its glides where they are.", Body: forClips((*animation).pause), Params: clipParam()},
		{Name: "stop", Description: "Ends a clip and its glides, leaving Things as they are.", Body: forClips((*animation).stop), Params: clipParam()},
	},
	Conditions: []*world.Action{{Name: "isPlaying", Description: "A clip is playing.", Body: world.Test((*animation).isPlaying), Params: clipParam()}},
	Events: []*world.Event{{Name: "finished", Description: "A clip that does not loop reached its end.",
		Payload: field.Specs{field.String("clip", "", "The clip's name.")}}},
	Suggest:     suggestKeyClips,
	OnPlayStart: world.Do((*animation).startNewClips),
	OnTick:      world.Do((*animation).tick),
	Timeline: &world.Timeline{Field: "clips", Pose: poseClip, Glides: func(a *world.Action) bool { return glideOf(a.Owner().ID, a.Name) != "" },
		Shorthands: []world.Shorthand{
			{Name: "set_color", Component: "thing", Action: "setColor", Params: []string{"color"}},
			{Name: "set_position", Component: "thing", Action: "moveTo", Params: []string{"x", "y"}},
			{Name: "set_text", Component: "text", Action: "setText", Params: []string{"text"}},
		}},
}))

// maxCues is the most keyframes in a clip, actions in a keyframe, and targets of an action.
const maxCues = 100_000

func clipSpec() *field.Spec {
	kept := func() *field.Spec {
		return field.List("kept", field.New("statement", field.TypeText, "One statement."), "MMS statements that mean nothing here.").Hide()
	}
	curve := field.String("ease", "linear", "The pace of the glide.")
	curve.Options = ease.Names()
	action := field.Record("action", "Something that a keyframe does.",
		field.String("component", "thing", "The id of the component that has the action."),
		field.String("action", "", "The action's name."),
		field.List("targets", field.Ref("target", "A Thing to act on."), "The Things to act on. With none, it is this Thing.").AtMost(maxCues),
		field.New("params", field.TypeData, "The action's parameters, by name."),
		field.Number("over", 0, "Seconds over which a move, turn, scale or colour glides there.").In("s").AtLeast(0).By(0.05),
		curve)
	keyframe := field.Record("keyframe", "Actions at one time.",
		field.Number("at", 0, "Seconds from the start of the clip.").In("s").AtLeast(0).By(0.05),
		field.List("actions", action, "What it does, in order.").AtMost(maxCues),
		kept())
	return field.Record("clip", "One run of keyframes.",
		field.String("name", "", "What play, pause and stop call it."),
		field.Enum("mode", []string{"once", "looping", "paused"}, "Once and looping clips start with play. A paused one waits to be played, once."),
		field.Number("length", 0, "Seconds of one pass. 0 is the time of its last keyframe, or 1 if that is 0.").In("s").ZeroIs("auto").AtLeast(0).By(0.1),
		field.Enum("resolveTargets", []string{"onAttach", "onPlay"}, "Whether targets are found once, in the first tick, or as each is needed."),
		field.List("keyframes", keyframe, "Its keyframes.").AtMost(maxCues),
		kept())
}

func clipParam() field.Specs {
	return field.Specs{field.String("clip", "", "The clip's name. Empty is every clip.")}
}

func suggestKeyClips(i *world.Instance, name string) []string {
	if name != "clip" {
		return nil
	}
	return slices.DeleteFunc(world.Fields[animation](i).clipNames(), func(name string) bool { return name == "" })
}

func (a *animation) clipNames() (names []string) {
	for _, clip := range a.clips.Items() {
		names = append(names, clip.Get("name").Str())
	}
	return names
}

type animation struct {
	clips               value.Value
	clock               float64
	runs, glides, found value.Value

	read       []keyClip   `state:"derived"`
	readFrom   value.Value `state:"derived"`
	generation uint32      `state:"derived"`
	index      keyIndex    `state:"derived"` // of found
}

func (a *animation) list(w *world.World) []keyClip {
	if !a.readFrom.Same(a.clips) || a.generation != w.Generation() {
		a.read, a.readFrom, a.generation = readKeyClips(a.clips), a.clips, w.Generation()
	}
	return a.read
}

// named calls do for each clip that the parameter "clip" means, and throws if it means none.
func (a *animation) named(c *world.Call, do func(clip int)) {
	name, clips := c.Str("clip"), a.list(c.World)
	if name != "" && !slices.ContainsFunc(clips, func(clip keyClip) bool { return clip.name == name }) {
		c.Throw(diag.Unknown(c.Thing.Title(), "clip", name, a.clipNames()))
	}
	a.startNewClips(c)
	for n, clip := range clips {
		if name == "" || clip.name == name {
			do(n)
		}
	}
}

func forClips(do func(a *animation, clip int)) *world.Body {
	return world.Do(func(a *animation, c *world.Call) { a.named(c, func(clip int) { do(a, clip) }) })
}

func (a *animation) startNewClips(c *world.Call) {
	clips := a.list(c.World)
	for n := a.runs.Len(); n < len(clips); n++ {
		if a.runs = a.runs.Append(value.Null()); clips[n].starts {
			a.play(n)
		}
	}
}

func (a *animation) playing(clip int) bool { return !a.runs.Item(clip).IsNil() && !a.held(clip) }

func (a *animation) held(clip int) bool { return a.runs.Item(clip).Get("held").IsSet() }

func (a *animation) play(clip int) {
	run, began := a.runs.Item(clip), a.clock
	if a.held(clip) {
		began = run.Get("began").Num() + a.clock - run.Get("held").Num()
	} else if !run.IsNil() {
		return
	}
	a.runs = a.runs.Splice(clip, 1, value.Record(value.M("began", value.Num(began))))
}

func (a *animation) pause(clip int) {
	if a.playing(clip) {
		a.runs = a.runs.Splice(clip, 1, a.runs.Item(clip).With("held", value.Num(a.clock)))
	}
}

func (a *animation) stop(clip int) {
	a.runs = a.runs.Splice(clip, 1, value.Null())
	a.glides = withoutGlides(a.glides, func(g glide) bool { return g.clip == clip })
}

func (a *animation) isPlaying(c *world.Call) (playing bool) {
	a.named(c, func(clip int) { playing = playing || a.playing(clip) })
	return playing
}

func (a *animation) tick(c *world.Call) {
	a.startNewClips(c)
	clips := a.list(c.World)
	if a.clock++; a.clock == 1 {
		a.findEarlyTargets(c, clips)
	}
	a.moveGlides(c.Thing, 1)
	for n := range clips {
		if a.playing(n) && c.Thing.Alive() {
			a.advance(c, n, &clips[n])
		}
	}
}

// advance fires the keyframes that a clip reaches in this tick. Those at 0 are reached by its first
// tick, and after that by the last tick of each pass.
func (a *animation) advance(c *world.Call, n int, clip *keyClip) {
	run := a.runs.Item(n)
	age := int(min(a.clock-run.Get("began").Num(), 1<<53))
	if age < 1 {
		return
	}
	fire := func(at, late int) {
		for _, cue := range clip.cuesAt(at) {
			if a.runs.Item(n).Get("began").Equal(run.Get("began")) && c.Thing.Alive() {
				a.fire(c, n, clip, cue, late)
			}
		}
	}
	if age == 1 {
		fire(0, 1)
	}
	if clip.loops {
		age = (age-1)%clip.ticks + 1
	}
	fire(age, 0)
	switch {
	case age < clip.ticks:
	case clip.loops:
		fire(0, 0)
	case a.runs.Item(n).Same(run):
		a.runs = a.runs.Splice(n, 1, value.Null())
		c.Emit("finished", value.Str(clip.name))
	}
}

// fire runs a keyframe's action on each of its targets. Late is how many ticks ago it was due.
func (a *animation) fire(c *world.Call, n int, clip *keyClip, cue *cue, late int) {
	compiler := c.World.Source().Compiler
	if compiler == nil {
		return
	}
	if cue.body == nil {
		cue.body = compiler.Action(cue.call)
	}
	if cue.badEase != "" && a.firstMiss("ease "+cue.badEase) {
		warn(c, "there is no ease %q, so it glides evenly; try %s", cue.badEase, ease.Names())
	}
	var room [4]glide
	begun := room[:0]
	for _, target := range cue.targets {
		if t := a.target(c, clip, target); t == nil {
			continue
		} else if cue.glides == "" {
			c.Call(cue.body, t)
		} else {
			begun = append(begun, cue.glide(n, t, late, func() { c.Call(cue.body, t) }))
		}
	}
	if len(begun) > 0 {
		a.glides = withGlides(a.glides, begun...)
	}
}

func (a *animation) findEarlyTargets(c *world.Call, clips []keyClip) {
	for n := range clips {
		for _, cue := range clips[n].cues {
			for _, target := range cue.targets {
				if !clips[n].lazy {
					a.target(c, &clips[n], target)
				}
			}
		}
	}
}

// target returns the Thing of one of a clip's targets, or nil after one warning.
func (a *animation) target(c *world.Call, clip *keyClip, target cueTarget) *world.Thing {
	if target.key == "" {
		return c.Thing
	}
	kept := a.index.get(a.found, target.key)
	t := c.Thing.Resolve(kept)
	if t == nil && (clip.lazy || !kept.IsSet()) {
		if t = c.Thing.Resolve(target.ref); t != nil {
			a.found = a.index.with(a.found, target.key, t.Handle())
		}
	}
	if t == nil && a.firstMiss(target.key) {
		warn(c, "the keyframe target %s finds no Thing, so its action is skipped", target.ref)
	}
	return t
}

// firstMiss notes that something is missing, and reports whether that is news.
func (a *animation) firstMiss(key string) bool {
	if a.index.get(a.found, key).Kind() == value.KindBool {
		return false
	}
	a.found = a.index.with(a.found, key, value.Bool(false))
	return true
}
