package builtin

import (
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

// This file finds the clip of a sprite that shows what a mover is doing, by the clips' names.

// gait is what a clip shows.
type gait uint8

const (
	noGait gait = iota
	idleGait
	walkGait
	runGait
	jumpGait
	fallGait
	// A flow may play those from here on for ends of its own.
	climbGait
	wallGait
	dashGait
	hurtGait
)

// gaitNames holds what artists call each gait, with the words run together.
var gaitNames = [...][]string{
	idleGait:  strings.Fields("idle idling stand standing still rest resting wait waiting breathe breathing"),
	walkGait:  strings.Fields("walk walking move moving"),
	runGait:   strings.Fields("run running sprint sprinting jog jogging"),
	jumpGait:  strings.Fields("jump jumping jumpup jumprise leap rise rising air inair airborne"),
	fallGait:  strings.Fields("fall falling jumpdown jumpfall"),
	climbGait: strings.Fields("climb climbing ladder ladderclimb climbladder"),
	wallGait:  strings.Fields("wall wallslide wallsliding wallcling wallgrab"),
	dashGait:  strings.Fields("dash dashing"),
	hurtGait:  strings.Fields("hurt hit damage damaged knockback takehit"),
}

var (
	wordPattern = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+`)
	fillerWords = strings.Fields("loop looping cycle anim animation clip spr sprite hero player character")
)

func gaitNamed(words ...string) gait {
	name := strings.Join(words, "")
	return gait(max(0, slices.IndexFunc(gaitNames[:], func(names []string) bool { return slices.Contains(names, name) })))
}

// nameGaits reads the name of each clip. It passes over numbers, words such as "loop", and a word that
// all the names have, such as the character's own. What is left must be one gait, and at most a direction.
func nameGaits(clips []spriteClip) {
	all, counts := make([][]string, len(clips)), map[string]int{}
	for n, clip := range clips {
		for _, word := range wordPattern.FindAllString(clip.name, 16) {
			if word = strings.ToLower(word); !slices.Contains(all[n], word) {
				all[n] = append(all[n], word)
				counts[word]++
			}
		}
	}
	for n, words := range all {
		words = slices.DeleteFunc(words, func(word string) bool {
			return slices.Contains(fillerWords, word) || counts[word] == len(clips) && len(clips) > 1 && gaitNamed(word) == noGait
		})
		clip := &clips[n]
		clip.gait = gaitNamed(words...)
		if at := slices.IndexFunc(words, func(word string) bool { return wayOf(word) != geom.Vec{} }); at >= 0 && clip.gait == noGait {
			clip.way = wayOf(words[at])
			clip.gait = gaitNamed(slices.Delete(words, at, at+1)...)
		}
	}
}

func animateField(clips string) *field.Spec {
	return field.Boolean("animate", true, "Plays its Sprite's clips for "+clips+" as it moves, where it has them. Any other clip is left to finish.")
}

// showGait plays a clip for the first of some gaits that the Thing's sprite has one for, as an
// animateField says, and returns that gait. Chosen keeps the name of the clip from tick to tick.
func showGait(t *world.Thing, chosen *string, face string, way geom.Vec, wanted ...gait) (*sprite, gait) {
	s, i := world.Find[sprite](t)
	if s == nil {
		return nil, noGait
	}
	art := s.artOf(i)
	now, resting := art.clip(s.clip), art.restingClip(i)
	if now != nil && now != resting && now.name != *chosen && (now.gait == noGait || now.gait >= climbGait) && !now.finished(s.age()) {
		return s, noGait
	}
	for _, g := range wanted {
		clip := art.clipFor(g, way, face == "flip" || face == "mirror", now)
		if clip == nil && g == idleGait {
			clip = resting
		}
		if clip != nil {
			s.clip, *chosen = clip.name, clip.name
			return s, g
		}
	}
	return s, noGait
}

// clipFor returns the clip of a gait that best fits a direction, or nil. Of equals, it is the one that
// plays now, else the one with the plainest name.
func (a *spriteArt) clipFor(g gait, way geom.Vec, mirrors bool, now *spriteClip) (best *spriteClip) {
	if mirrors {
		way.X = max(way.X, -way.X)
	}
	fit := func(c *spriteClip) float64 {
		if c.way == (geom.Vec{}) {
			return 1e-9
		}
		return c.way.Dot(way)
	}
	for n := range a.timed {
		c := &a.timed[n]
		if c.gait == g && (best == nil || fit(c) > fit(best) || fit(c) == fit(best) && best != now && (c == now || len(c.name) < len(best.name))) {
			best = c
		}
	}
	return best
}

// restingClip returns the clip that the scene starts a sprite on, if that loops and no clip has a name
// for rest. Whatever it is called, it then is the one.
func (a *spriteArt) restingClip(i *world.Instance) *spriteClip {
	if len(a.timed) < 2 || slices.ContainsFunc(a.timed, func(c spriteClip) bool { return c.gait == idleGait }) {
		return nil
	}
	if clip := a.clip(authored(i, "clip").Str()); clip != nil && clip.loop && clip.gait == noGait {
		return clip
	}
	return nil
}
