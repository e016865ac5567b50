package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"diorama/runtime/asset"
)

// mixer is the sum of a Player's voices, as 32-bit floating-point stereo samples. It never ends.
type mixer struct {
	player       *Player
	playing      []playing
	sum, scratch [512][2]float64
}

// playing is a voice as it was when the Player was last locked.
type playing struct {
	*voice
	sound     *asset.Sound
	now       setting
	hush, end bool // it is to fade out, and then to go
}

func (m *mixer) Read(out []byte) (int, error) {
	sum := m.sum[:min(len(out)/8, len(m.sum))]
	clear(sum)
	for _, v := range m.audible() {
		if more, err := v.addTo(sum, m.scratch[:len(sum)]); err != nil {
			m.player.fail(v.voice, &asset.Problem{Kind: "sound", Path: v.file, Err: err})
		} else if !more {
			m.player.finish(v.voice)
		}
	}
	for i, pair := range sum {
		binary.LittleEndian.PutUint32(out[8*i:], math.Float32bits(limit(pair[0])))
		binary.LittleEndian.PutUint32(out[8*i+4:], math.Float32bits(limit(pair[1])))
	}
	return 8 * len(sum), nil
}

// audible copies what is to be heard, so that decoding never holds the lock that Play needs.
func (m *mixer) audible() []playing {
	p := m.player
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	m.playing = m.playing[:0]
	for _, v := range p.voices {
		if v.sound != nil {
			m.playing = append(m.playing, playing{v, v.sound, v.setting, v.hushed(now), v.stopped})
		}
	}
	return m.playing
}

func (p *Player) finish(v *voice) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices = slices.DeleteFunc(p.voices, func(other *voice) bool { return other == v })
}

// limit bends loud samples to stay within ±1, which is kinder than cutting them off.
func limit(sample float64) float32 {
	const knee = 0.8
	if size := math.Abs(sample); size > knee {
		return float32(math.Copysign(knee+(1-knee)*math.Tanh((size-knee)/(1-knee)), sample))
	} else if size != size {
		return 0
	}
	return float32(sample)
}
