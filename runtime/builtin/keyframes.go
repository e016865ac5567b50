package builtin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/builtin/internal/ease"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// keyClip is one of an animation's clips, read for playing.
type keyClip struct {
	name                string
	starts, loops, lazy bool
	ticks               int
	cues                []*cue // by time, and then as written
}

// cue is one action of a keyframe.
type cue struct {
	at      int         // in ticks
	call    value.Value // {component, action, params}
	body    *world.Body // compiled on first need
	targets []cueTarget
	glides  string // the action's name if it can glide, else ""
	over    int    // in ticks
	ease    string
	badEase string // as written, if it names no curve
}

// cueTarget is a ref, and the name under which an animation keeps its Thing. The zero one is the Thing itself.
type cueTarget struct {
	ref value.Value
	key string
}

func readKeyClips(clips value.Value) []keyClip {
	read := make([]keyClip, clips.Len())
	for n, v := range clips.Items() {
		mode, last := v.Get("mode").Str(), 0.0
		clip := keyClip{name: v.Get("name").Str(), starts: mode != "paused", loops: mode == "looping", lazy: v.Get("resolveTargets").Str() == "onPlay"}
		for _, keyframe := range v.Get("keyframes").Items() {
			at := keyframe.Get("at").Num()
			last = max(last, at)
			for _, action := range keyframe.Get("actions").Items() {
				clip.cues = append(clip.cues, readCue(n, at, action))
			}
		}
		slices.SortStableFunc(clip.cues, func(a, b *cue) int { return a.at - b.at })
		clip.ticks = max(1, world.Ticks(cmp.Or(v.Get("length").Num(), last, 1)))
		read[n] = clip
	}
	return read
}

func readCue(clip int, at float64, v value.Value) *cue {
	component, action := v.Get("component"), v.Get("action")
	c := &cue{at: world.Ticks(at), over: world.Ticks(v.Get("over").Num()), glides: glideOf(component.Str(), action.Str()),
		call: value.Record(value.M("component", component), value.M("action", action))}
	if params := v.Get("params"); !params.IsNil() {
		c.call = c.call.With("params", params)
	}
	var known bool
	if c.ease, known = ease.Find(v.Get("ease").Str()); !known {
		c.badEase = v.Get("ease").Str()
	}
	for _, target := range v.Get("targets").Items() {
		c.targets = append(c.targets, cueTarget{target, strconv.Itoa(clip) + " " + target.JSON()})
	}
	if c.targets == nil {
		c.targets = []cueTarget{{}}
	}
	return c
}

func (clip *keyClip) cuesAt(tick int) []*cue {
	byTime := func(c *cue, tick int) int { return c.at - tick }
	first, _ := slices.BinarySearchFunc(clip.cues, tick, byTime)
	end, _ := slices.BinarySearchFunc(clip.cues, tick+1, byTime)
	return clip.cues[first:end]
}

// poseClip plays the part of a clip that only changes how Things look, up to a time, outside play.
func poseClip(i *world.Instance, n int, seconds float64) (touched []*world.Thing) {
	clips := readKeyClips(world.Fields[animation](i).clips)
	if n < 0 || n >= len(clips) {
		return nil
	}
	var rehearsal animation
	listed := map[*world.Thing]bool{}
	holder, now, end := i.Thing(), 0, world.Ticks(seconds)
	for _, cue := range clips[n].cues {
		if cue.at > end {
			break
		}
		rehearsal.moveGlides(holder, cue.at-now)
		now = cue.at
		var begun []glide
		for _, target := range cue.targets {
			t := holder
			if target.key != "" {
				t = holder.Resolve(target.ref)
			}
			if t != nil && cue.rehearse(t, &begun) && !listed[t] {
				touched, listed[t] = append(touched, t), true
			}
		}
		rehearsal.glides = withGlides(rehearsal.glides, begun...)
	}
	rehearsal.moveGlides(holder, end-now)
	return touched
}

// rehearse runs a cue outside play if it only changes a look and needs no authors' code, and reports whether it did.
// A glide that it begins is added to a list.
func (c *cue) rehearse(t *world.Thing, begun *[]glide) bool {
	component, action, params := c.call.Get("component").Str(), c.call.Get("action").Str(), c.call.Get("params")
	if c.glides == "" && !slices.Contains([]string{"thing.show", "thing.hide", "text.settext", "sprite.play"}, strings.ToLower(component+"."+action)) {
		return false
	}
	for _, m := range params.Members() {
		if _, isCode := field.Expression(m.Value); isCode {
			return false
		}
	}
	var err error
	run := func() { _, err = t.Run(component, action, params) }
	if c.glides == "" {
		run()
	} else {
		*begun = append(*begun, c.glide(0, t, 0, run))
	}
	return err == nil
}
