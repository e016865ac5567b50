package sound

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gopxl/beep/v2"

	"diorama/runtime/asset"
	"diorama/runtime/value"
)

// voice is one sound as it plays.
type voice struct {
	by   value.ThingID
	file string
	loop bool

	// The Player's lock guards these.
	setting
	asked   time.Time
	stopped bool
	sound   *asset.Sound // nil until it is read

	decoding  sync.Mutex // guards the rest
	source    beep.Streamer
	rate      int
	gain      float64 // it slides to the volume, since a jump would click
	resampled *beep.Resampler
	err       error
}

type setting struct{ volume, pitch float64 }

const (
	fadeSeconds = 0.005                          // from full volume to none
	gainStep    = 1 / (fadeSeconds * sampleRate) // the most that a voice's gain changes in a sample
)

// hushed reports whether the voice was stopped, or is a loop that holds its place.
func (v *voice) hushed(now time.Time) bool {
	return v.stopped || v.loop && now.Sub(v.asked) > keepAlive
}

// addTo adds the voice's next samples to sum, and reports whether it has more.
func (v playing) addTo(sum, scratch [][2]float64) (more bool, err error) {
	v.decoding.Lock()
	defer v.decoding.Unlock()
	defer func() {
		if cause := recover(); cause != nil { // the decoders trust their input
			err = fmt.Errorf("it is damaged (%v)", cause)
		}
	}()
	if v.hush {
		if v.now.volume = 0; v.gain == 0 {
			return !v.end, nil
		}
	}
	if v.resampled == nil {
		v.gain = v.now.volume
		if v.source, v.rate, err = v.sound.Open(); err != nil {
			return false, err
		}
		v.resampled = beep.ResampleRatio(3, 1, beep.StreamerFunc(func(out [][2]float64) (int, bool) { return v.read(out, v.sound) }))
	}
	v.resampled.SetRatio(float64(v.rate) * v.now.pitch / sampleRate)
	n, _ := v.resampled.Stream(scratch)
	for i, pair := range scratch[:n] {
		v.gain = min(max(v.now.volume, v.gain-gainStep), v.gain+gainStep)
		sum[i][0] += pair[0] * v.gain
		sum[i][1] += pair[1] * v.gain
	}
	return n == len(scratch), v.err
}

// read fills out from the file, starting it again at its end if the voice loops.
func (v *voice) read(out [][2]float64, sound *asset.Sound) (filled int, ok bool) {
	for fresh := false; filled < len(out) && v.err == nil; {
		n, _ := v.source.Stream(out[filled:])
		switch filled += n; {
		case n > 0:
			fresh = false
		case !v.loop:
			return filled, filled > 0
		case fresh:
			v.err = errors.New("it holds no samples")
		default:
			v.source, _, v.err = sound.Open()
			fresh = true
		}
	}
	return filled, filled > 0
}
