package builtin

import (
	"math"
	"slices"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds a sprite's cues: what happens at some frames of its clips.

func cuesField() *field.Spec {
	return field.List("cues", field.Record("cue", "What happens at some frames.",
		field.String("name", "cue", "What the event cue calls it."),
		field.String("clip", "", "The clip; empty is any."),
		field.String("frames", "", "Frame numbers of the sheet, such as 2-3, 6; empty is all of the clip."),
		field.Ref("hitBox", "A Thing whose Collider is switched on during these frames, and off at all other times."),
	), "Events and hit boxes at frames of its clips, such as a footstep or the reach of a sword.").AtMost(256).Rare()
}

// cueSheet is the cues field, read against one spriteArt.
type cueSheet struct {
	art    *spriteArt
	source value.Value
	cues   []frameCue
}

type frameCue struct {
	name, hitBox value.Value
	clip         *spriteClip // nil for any
	frames       []int       // in rising order; none if the cue is at fault
}

func (q *frameCue) covers(clip *spriteClip, frame int) bool {
	_, found := slices.BinarySearch(q.frames, frame)
	return found && (q.clip == nil || q.clip == clip)
}

func readFrameCue(v value.Value, art *spriteArt) (frameCue, error) {
	name := v.Get("clip").Str()
	q := frameCue{name: v.Get("name"), hitBox: v.Get("hitBox"), clip: art.clip(name)}
	if art.sheet == nil {
		return q, nil
	}
	if q.clip == nil && name != "" {
		return q, diag.Unknown("the sprite", "clip", name, art.clipNames())
	}
	frames, err := asset.ParseFrames(v.Get("frames").Str(), len(art.sheet.Frames))
	q.frames = slices.Sorted(slices.Values(frames))
	return q, err
}

func checkCues(list value.Value, art *spriteArt) (problems []diag.Diagnostic) {
	for _, v := range list.Items() {
		at := diag.Place{Member: "cues"}
		if q, err := readFrameCue(v, art); err != nil {
			problems = append(problems, diag.Warningf(at, "the cue %q: %v", q.name.Str(), err))
		} else if q.clip != nil && !slices.ContainsFunc(q.clip.frames, func(frame int) bool { return q.covers(q.clip, frame) }) {
			problems = append(problems, diag.Warningf(at, "the cue %q never comes: the clip %q shows frames %d to %d of the sheet",
				q.name.Str(), q.clip.name, slices.Min(q.clip.frames), slices.Max(q.clip.frames)))
		}
	}
	return problems
}

func (s *sprite) cuesOf(i *world.Instance) []frameCue {
	if art := s.artOf(i); s.read == nil || s.read.art != art || !s.read.source.Same(s.cues) {
		s.read = &cueSheet{art: art, source: s.cues}
		for _, v := range s.cues.Items() {
			q, _ := readFrameCue(v, art)
			s.read.cues = append(s.read.cues, q)
		}
	}
	return s.read.cues
}

// giveCues acts on every frame that the clip came to in this tick, so that a fast clip skips no cue.
func (s *sprite) giveCues(c *world.Call, clip *spriteClip) {
	count, shown := len(clip.frames), clip.framesShown(s.elapsed)
	last, fresh := clip.placeAt(s.elapsed), int(max(0, math.Min(shown-s.cued, float64(count))))
	s.cued = max(s.cued, shown)
	frameAt := func(back int) int { return clip.frames[(last-back+count)%count] }
	s.switchHitBoxes(c, func(q *frameCue) bool {
		for back := range max(1, fresh) {
			if q.covers(clip, frameAt(back)) {
				return true
			}
		}
		return false
	})
	cues := s.cuesOf(c.Self)
	for back := fresh - 1; back >= 0; back-- {
		for n := range cues {
			if q := &cues[n]; q.covers(clip, frameAt(back)) && (back == last || !q.covers(clip, frameAt(back+1))) {
				c.Emit("cue", q.name, value.Str(clip.name), value.Int(frameAt(back)))
			}
		}
	}
}

// switchHitBoxes switches on those that a cue which is due names, and the others off. Due may be nil.
func (s *sprite) switchHitBoxes(c *world.Call, due func(*frameCue) bool) {
	if s.cues.Len() == 0 {
		return
	}
	cues := s.cuesOf(c.Self)
	for n := range cues {
		box, on := c.Thing.Resolve(cues[n].hitBox), false
		if box == nil {
			continue
		}
		for m := 0; m < len(cues) && due != nil && !on; m++ {
			on = due(&cues[m]) && c.Thing.Resolve(cues[m].hitBox) == box
		}
		if on != (space.Of(box) != nil) {
			_ = box.SetEnabled("collider", on) // the only error is an unknown id
		}
	}
}
