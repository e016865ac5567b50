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
	asked time.Time
	sound *asset.Sound // nil until it is read

	decoding  sync.Mutex // guards the rest
	source    beep.Streamer
	rate      int
	resampled *beep.Resampler
	err       error
}

type setting struct{ volume, pitch float64 }

func (v *voice) held(now time.Time) bool { return v.loop && now.Sub(v.asked) > keepAlive }

// addTo adds the voice's next samples to sum, and reports whether it has more.
func (v *voice) addTo(sum, scratch [][2]float64, sound *asset.Sound, now setting) (more bool, err error) {
	v.decoding.Lock()
	defer v.decoding.Unlock()
	defer func() {
		if cause := recover(); cause != nil { // the decoders trust their input
			err = fmt.Errorf("it is damaged (%v)", cause)
		}
	}()
	if v.resampled == nil {
		if v.source, v.rate, err = sound.Open(); err != nil {
			return false, err
		}
		v.resampled = beep.ResampleRatio(3, 1, beep.StreamerFunc(func(out [][2]float64) (int, bool) { return v.read(out, sound) }))
	}
	v.resampled.SetRatio(float64(v.rate) * now.pitch / sampleRate)
	n, _ := v.resampled.Stream(scratch)
	for i, pair := range scratch[:n] {
		sum[i][0] += pair[0] * now.volume
		sum[i][1] += pair[1] * now.volume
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
