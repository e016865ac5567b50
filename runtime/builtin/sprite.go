package builtin

import (
	"image/color"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[sprite](world.Definition{
	ID: "sprite", Category: lookCategory, Icon: "sprite",
	Description: "An image, or the frames of a sprite sheet played as clips.",
	Fields: field.Specs{
		field.New("image", field.TypeImage, "A picture, an Aseprite file or a JSON sprite sheet, whose tags are clips."),
		field.String("clip", "", "The clip that plays; empty shows one frame."),
		field.Integer("frame", 0, "The frame that shows, counted from 0, row by row.").Range(0, asset.MaxFrames),
		field.Number("speed", 1, "How fast clips play; 0 holds them still.").Range(0, 10).By(0.05),
		field.Boolean("flipX", false, "Whether it is mirrored left to right."),
		field.Boolean("flipY", false, "Whether it is upside down.").Rare(),
		field.Boolean("smooth", false, "Whether its pixels blend when it is scaled or turned. Leave it off for pixel art.").Rare(),
		imagePixelsField("frameWidth", "The width of one frame; 0 is the whole image.").ZeroIs("whole image"),
		imagePixelsField("frameHeight", "The height of one frame; 0 is the whole image.").ZeroIs("whole image"),
		imagePixelsField("margin", "Pixels before the first frame.").Rare(),
		imagePixelsField("spacing", "Pixels between frames.").Rare(),
		field.List("clips", field.Record("clip", "Frames that play in turn.",
			field.String("name", "clip", "What play and the clip field call it."),
			field.String("frames", "", "Frame numbers, such as 0-3, 6; empty is all."),
			field.Number("fps", 10, "Frames a second.").Range(0.01, 240).Titled("FPS"),
			field.Boolean("loop", true, "Whether it starts again at its end."),
		), "Named runs of frames.").AtMost(1024),
		cuesField(),
		regionField("The part of the image to use.").Rare(),
		colorKeyField().Rare(),
		field.String("timed", "", "The clip that the elapsed ticks belong to.").Hide(),
		field.Number("elapsed", 0, "Ticks that the clip has played.").Range(0, 1e12).Hide(),
		field.Number("cued", 0, "How many frames of the clip have had their cues.").AtLeast(0).Hide(),
	},
	Actions: []*world.Action{
		{Name: "play", Description: "Plays a clip from its start, unless it is playing already.", Body: world.Do((*sprite).play), Params: spriteClipParam()},
		{Name: "stop", Description: "Stops on the frame that shows.", Body: world.Do((*sprite).stop)},
	},
	Conditions: []*world.Action{
		{Name: "isPlaying", Description: "A clip is playing and has not finished.", Body: world.Test((*sprite).isPlaying), Params: spriteClipParam()},
	},
	Events: []*world.Event{
		{Name: "finished", Description: "A clip that does not loop came to its end.", Payload: spriteClipParam()},
		{Name: "cue", Description: "A clip came to the frames of a cue.", Payload: field.Specs{
			field.String("name", "", "The cue's name."), field.String("clip", "", "The clip's name."), field.Integer("frame", 0, "The frame.")}},
	},
	Check:       checkSprite,
	Suggest:     suggestClips,
	OnPlayStart: world.Do(func(s *sprite, c *world.Call) { s.start(c); s.switchHitBoxes(c, nil) }),
	OnTick:      world.Do((*sprite).tick),
	Resting:     world.Is(func(s *sprite) bool { return s.clip == "" && s.timed == "" && s.cues.Len() == 0 }),
	Look:        world.Look{Draw: paints((*sprite).draw), Bounds: tells((*sprite).bounds), Hit: hits((*sprite).hit), Outline: traceSprite},
}))

func spriteClipParam() field.Specs { return field.Specs{field.String("clip", "", "The clip's name.")} }

func suggestClips(i *world.Instance, name string) (clips []string) {
	if name == "clip" {
		for _, clip := range world.Fields[sprite](i).artOf(i).timed {
			clips = append(clips, clip.name)
		}
	}
	return clips
}

type sprite struct {
	art  *spriteArt `state:"derived"`
	read *cueSheet  `state:"derived"`

	image, clip             string
	frame                   float64
	flipX, flipY, smooth    bool
	colorKey                color.NRGBA
	frameWidth, frameHeight float64
	margin, spacing         float64
	clips, region, cues     value.Value
	speed                   float64
	timed                   string
	elapsed, cued           float64
}

// age returns how many ticks the clip has played: none if it was only just chosen.
func (s *sprite) age() float64 {
	if s.timed != s.clip {
		return 0
	}
	return s.elapsed
}

func (s *sprite) play(c *world.Call) {
	name, art := c.Str("clip"), s.artOf(c.Self)
	if art.sheet != nil && art.clip(name) == nil {
		c.Throw(diag.Unknown("the sprite", "clip", name, art.clipNames()))
	}
	if !s.isPlaying(c) {
		s.clip, s.timed, s.elapsed, s.cued = name, name, 0, 0
		s.start(c)
	}
}

func (s *sprite) stop(c *world.Call) {
	s.start(c)
	s.clip, s.timed, s.elapsed = "", "", 0
}

func (s *sprite) isPlaying(c *world.Call) bool {
	art := s.artOf(c.Self)
	clip := art.clip(s.clip)
	return clip != nil && clip == art.clip(c.Str("clip")) && !clip.finished(s.age())
}

// start makes the frame field say what shows.
func (s *sprite) start(c *world.Call) {
	if s.clip != "" {
		s.frame = float64(s.frameNumber(s.artOf(c.Self)))
	}
}

func (s *sprite) tick(c *world.Call) {
	var clip *spriteClip
	if s.clip == "" {
		s.timed = ""
	} else {
		clip = s.artOf(c.Self).clip(s.clip)
	}
	if clip == nil || clip.finished(s.age()) {
		s.switchHitBoxes(c, nil)
		return
	}
	if s.timed != s.clip {
		s.cued = 0
	}
	s.elapsed, s.timed = s.age()+s.speed, s.clip
	s.frame = float64(clip.frameAt(s.elapsed))
	finished := clip.finished(s.elapsed)
	if s.cues.Len() > 0 {
		s.giveCues(c, clip)
	}
	if finished {
		c.Emit("finished", value.Str(clip.name))
	}
}

// holdFrame takes back the last tick of the clip.
func (s *sprite) holdFrame() { s.elapsed = max(0, s.elapsed-s.speed) }

func (s *sprite) frameNumber(art *spriteArt) int {
	if clip := art.clip(s.clip); clip != nil {
		return clip.frameAt(s.age())
	}
	return int(s.frame)
}

// shown returns the frame to draw, or nil if there is no image. Numbers past the last start again.
func (s *sprite) shown(i *world.Instance) *asset.Frame {
	art := s.artOf(i)
	if art.sheet == nil {
		return nil
	}
	frames := art.sheet.Frames
	if len(frames) == 1 {
		return &frames[0]
	}
	return &frames[max(s.frameNumber(art), 0)%len(frames)]
}

// boxOf returns where a frame's image lies; a trimmed one fills only part of the frame.
func (s *sprite) boxOf(f *asset.Frame) geom.Rect {
	size := f.Image.Size()
	width, height := float64(size.X), float64(size.Y)
	x, y := float64(f.Offset.X)-float64(float64(f.Size.X)/2), float64(f.Offset.Y)-float64(float64(f.Size.Y)/2)
	if s.flipX {
		x = -x - width
	}
	if s.flipY {
		y = -y - height
	}
	return paint.Box(x, y, width, height)
}

func (s *sprite) style() paint.ImageStyle {
	return paint.ImageStyle{FlipX: s.flipX, FlipY: s.flipY, Smooth: s.smooth}
}

func (s *sprite) draw(i *world.Instance, c *paint.Canvas) {
	if f := s.shown(i); f == nil {
		s.drawMark(s.bounds(i), c)
	} else if f.Image != nil {
		c.Image(f.Image, s.boxOf(f), s.style())
	}
}

// drawMark draws a crossed box: grey until an image is chosen, and pink if it cannot be read.
func (s *sprite) drawMark(box geom.Rect, c *paint.Canvas) {
	ink := color.NRGBA{R: 255, B: 170, A: 255}
	if s.image == "" {
		ink = color.NRGBA{R: 150, G: 158, B: 176, A: 255}
	}
	c.Rect(box, 0, paint.Fade(ink, 0.25))
	c.RectOutline(box, 0, 2, ink)
	box = box.Grow(-1)
	c.Line(box.Min, box.Max, 1.5, ink)
	c.Line(geom.Vec{X: box.Min.X, Y: box.Max.Y}, geom.Vec{X: box.Max.X, Y: box.Min.Y}, 1.5, ink)
}

func (s *sprite) bounds(i *world.Instance) geom.Rect {
	if f := s.shown(i); f != nil {
		return geom.Centered(geom.Vec{}, float64(f.Size.X), float64(f.Size.Y))
	}
	if s.frameWidth > 0 && s.frameHeight > 0 {
		return geom.Centered(geom.Vec{}, s.frameWidth, s.frameHeight)
	}
	return geom.Centered(geom.Vec{}, 32, 32)
}

func (s *sprite) hit(i *world.Instance, p geom.Vec) bool {
	f := s.shown(i)
	return f == nil || f.Image != nil && s.style().Hit(f.Image, s.boxOf(f), p)
}
