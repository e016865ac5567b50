package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/world"
)

var _ = register(world.Define[sound](world.Definition{
	ID: "sound", Category: soundCategory, Icon: "sound",
	Description: "Plays a sound effect or music from an audio file. With no sound device the game plays on, silent.",
	Fields: field.Specs{
		field.New("file", field.TypeSound, "A WAV, Ogg or MP3 file."),
		soundVolumeField(),
		field.Number("pitch", 1, "2 plays it twice as fast, an octave higher.").Range(0.1, 4).By(0.05),
		field.Boolean("loop", false, "Whether it repeats until it is stopped or its Thing is gone."),
		field.Boolean("autoplay", false, "Whether it plays when the Thing starts."),
		field.Boolean("looping", false, "Whether its loop has been started.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "play", Description: "Plays the file from its start. A single sound rings out even if the Thing is destroyed.", Body: world.Do((*sound).play)},
		{Name: "stop", Description: "Ends all of this Thing's sounds.", Body: world.Do((*sound).stop)},
		{Name: "playFile", Description: "Plays another file once.", Body: world.Do((*sound).playFile),
			Params: field.Specs{field.New("file", field.TypeSound, "A WAV, Ogg or MP3 file."), soundVolumeField()}},
	},
	Handlers:    []world.Handler{{Event: "thing.destroyed", Body: world.Do((*sound).endLoop)}},
	OnPlayStart: world.Do((*sound).start),
	OnTick:      world.Do((*sound).tick),
	OnDetach:    world.Do((*sound).endLoop),
	OnPlayEnd:   world.Do((*sound).endLoop),
}))

func soundVolumeField() *field.Spec {
	return field.Number("volume", 1, "0 is silent, and 1 is as it was recorded.").Range(0, 2).By(0.05)
}

// sound only tells the World's Speaker what to do; nothing comes back into play.
type sound struct {
	file           string
	volume, pitch  float64
	loop, autoplay bool
	looping        bool
}

func (s *sound) ring(c *world.Call, file string, volume float64, loop bool) {
	if speaker := c.World.Speaker; speaker != nil && file != "" {
		speaker.Play(c.Thing.ID(), c.World.Assets(), file, volume, s.pitch, loop)
	}
}

func (s *sound) start(c *world.Call) {
	if s.autoplay && c.Self.Enabled() {
		s.play(c)
	}
}

func (s *sound) play(c *world.Call) {
	if s.loop {
		s.stop(c)
		s.looping = true
	}
	s.ring(c, s.file, s.volume, s.loop)
}

func (s *sound) playFile(c *world.Call) { s.ring(c, c.Str("file"), s.volume*c.Num("volume"), false) }

// tick keeps a loop alive, at its present volume and pitch.
func (s *sound) tick(c *world.Call) {
	if !s.loop {
		s.endLoop(c)
	} else if s.looping {
		s.ring(c, s.file, s.volume, true)
	}
}

func (s *sound) endLoop(c *world.Call) {
	if s.looping {
		s.stop(c)
	}
}

func (s *sound) stop(c *world.Call) {
	if s.looping = false; c.World.Speaker != nil {
		c.World.Speaker.Stop(c.Thing.ID())
	}
}
