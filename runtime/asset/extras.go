package asset

import "sync"

// extras are what some files hold besides one picture.
type extras struct {
	animation func() *Sheet
	finer     []func() *Image // at twice the size, four times, and so on
	whole     bool            // it is no cut
	warnings  []string
}

// WholeClip names the clip of an animation that has no tags.
const WholeClip = "play"

// Animated returns the first of some frames of one size, which knows the rest. With no tags,
// they make one clip that plays so many times, or for 0 without end.
func Animated(frames []Frame, tags []Tag, plays int) *Image {
	first := frames[0].Image
	if len(frames) == 1 && tags == nil {
		return first
	}
	if tags == nil {
		tags = []Tag{Span{Name: WholeClip, To: len(frames) - 1, Repeat: plays}.Tag()}
	}
	sheet := &Sheet{Frames: frames, Tags: tags}
	img := newImage(first.pix, first.stride, first.size)
	img.extras = &extras{animation: func() *Sheet { return sheet }}
	return img
}

// usualFrameSeconds is how long a frame shows that has no time of its own.
const usualFrameSeconds = 0.1

// WholeFrame returns a frame that an image fills.
func WholeFrame(img *Image, seconds float64) Frame {
	if !(seconds > 0) {
		seconds = usualFrameSeconds
	}
	return Frame{Image: img, Size: img.size, Seconds: seconds}
}

// Animation returns the frames and clips of an image that is the first frame of some, or else nil.
func (m *Image) Animation() *Sheet {
	if m.extras == nil || m.extras.animation == nil {
		return nil
	}
	return m.extras.animation()
}

// The finest that a drawing is made: so many doublings, and so many pixels.
const (
	maxDoublings  = 4
	maxFinePixels = 9 << 20
)

// Scalable makes a new image one that can be had larger, from a function that draws it with its size doubled some times.
// That returns nil if it cannot. The warnings tell what its file holds that is not drawn.
func Scalable(img *Image, doubled func(times int) *Image, warnings []string) *Image {
	img.extras = &extras{whole: true, warnings: warnings}
	for times := 1; times <= maxDoublings && img.size.X*img.size.Y <= maxFinePixels>>(2*times) && max(img.size.X, img.size.Y)<<times <= MaxImageSide; times++ {
		img.extras.finer = append(img.extras.finer, sync.OnceValue(func() *Image { return doubled(times) }))
	}
	return img
}

// IsDrawing reports whether the image is made of shapes, and so has no pixels to keep square.
func (m *Image) IsDrawing() bool { return m.extras != nil && m.extras.whole }

// Finer returns the image with enough pixels to be shown at a scale, as far as it can be had so.
func (m *Image) Finer(scale float64) *Image {
	if m.extras == nil || !(scale > 1.001) || len(m.extras.finer) == 0 {
		return m
	}
	level := 0
	for level+1 < len(m.extras.finer) && scale > 1.001*float64(int(2)<<level) {
		level++
	}
	if fine := m.extras.finer[level](); fine != nil {
		return fine
	}
	return m
}

// Warnings tell what the image's file holds that is not shown.
func (m *Image) Warnings() []string {
	if m.extras == nil {
		return nil
	}
	return m.extras.warnings
}

// changed returns the extras of an image made from this one, by a change that is told how many times larger its image is.
func (e *extras) changed(change func(img *Image, scale int) *Image) *extras {
	if e == nil {
		return nil
	}
	made := &extras{}
	if e.animation != nil {
		made.animation = sync.OnceValue(func() *Sheet {
			sheet := &Sheet{Tags: e.animation().Tags}
			for _, f := range e.animation().Frames {
				sheet.Frames = append(sheet.Frames, WholeFrame(change(f.Image, 1), f.Seconds))
			}
			return sheet
		})
	}
	for level, finer := range e.finer {
		made.finer = append(made.finer, sync.OnceValue(func() *Image {
			if fine := finer(); fine != nil {
				return change(fine, 2<<level)
			}
			return nil
		}))
	}
	return made
}
