package play

import (
	"math"
	"slices"

	"diorama/runtime/asset"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// effects is the World's Speaker: the Game's, at the volume that the player has chosen.
type effects struct {
	world.Speaker
	world *world.World
}

func (e effects) Play(by value.ThingID, sounds *asset.Library, file string, volume, pitch float64, loop bool) {
	options := e.world.Options()
	e.Speaker.Play(by, sounds, file, float64(volume*options.Master)*options.Effects, pitch, loop)
}

// music is what the speaker has been asked to play of the World's music.
type music struct {
	files   []string // the speaker knows each by musicID of its place; "" is a free one
	library *asset.Library
	of      *level // that the library is for
}

// musicID is an id that no Thing has.
func musicID(place int) value.ThingID { return math.MaxUint32 - value.ThingID(place) }

// sing keeps the speaker in step with the World's music, after each tick that is heard.
func (g *Game) sing() {
	m, speaker, tracks := &g.music, g.options.Speaker, g.world.Music()
	if speaker == nil || g.silent {
		return
	}
	for place, file := range m.files {
		if file != "" && !slices.ContainsFunc(tracks, func(t world.Track) bool { return t.File == file }) {
			speaker.Stop(musicID(place))
			m.files[place] = ""
		}
	}
	if len(tracks) > 0 && m.of != g.now.level {
		m.library, m.of = g.options.Assets.In(g.fromFirst("."), g.mayRead("", g.now.level.scene)), g.now.level
	}
	options := g.world.Options()
	for _, t := range tracks {
		if !slices.Contains(m.files, t.File) {
			if !slices.Contains(m.files, "") {
				m.files = append(m.files, "")
			}
			m.files[slices.Index(m.files, "")] = t.File
		}
		speaker.Play(musicID(slices.Index(m.files, t.File)), m.library, t.File, float64(t.Level*options.Master)*options.Music, 1, true)
	}
}
