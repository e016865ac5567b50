// Package sound plays a game's sounds on the machine's device.
package sound

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/value"
)

const (
	sampleRate = 44100
	maxVoices  = 32
	// A loop that is not asked for again within this time holds its place, silent.
	keepAlive = 300 * time.Millisecond
	// One file started twice within this time sounds once, not twice as loud.
	together = 10 * time.Millisecond
)

// Player mixes sounds; it is a world.Speaker. No call waits for a file or for the device, which is
// opened at the first sound and rests when there is none. It is safe for any goroutine.
type Player struct {
	warn    func(error)
	connect func(samples io.Reader) (disconnect func(), err error)

	mu        sync.Mutex
	voices    []*voice
	connected bool
	mute      bool // there is no device
	warned    map[string]bool
}

// New returns a Player. It calls warn, from any goroutine, once for a missing device and once for
// each sound that cannot be played.
func New(warn func(error)) *Player {
	return &Player{warn: warn, connect: connect, warned: map[string]bool{}}
}

// Play starts a sound for a Thing. A loop plays only while Play is called for it again and again,
// so it falls silent when the game stops ticking, and goes on when that does.
func (p *Player) Play(by value.ThingID, sounds *asset.Library, file string, volume, pitch float64, loop bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.mute {
		return
	}
	now := time.Now()
	at := slices.IndexFunc(p.voices, func(v *voice) bool {
		return v.file == file && v.loop == loop && (loop && v.by == by || !loop && v.pitch == pitch && now.Sub(v.asked) < together)
	})
	switch {
	case at >= 0 && loop:
		p.voices[at].setting, p.voices[at].asked = setting{volume, pitch}, now
	case at >= 0:
		p.voices[at].volume = max(p.voices[at].volume, volume)
	case p.makeRoom(now):
		v := &voice{by: by, file: file, loop: loop, asked: now, setting: setting{volume, pitch}}
		p.voices = append(p.voices, v)
		go p.load(v, sounds)
	}
	if !p.connected {
		p.connected = true
		go p.keepConnected()
	}
}

// makeRoom drops a held loop or else the oldest single sound, if it must. Live loops stay.
func (p *Player) makeRoom(now time.Time) bool {
	if len(p.voices) < maxVoices {
		return true
	}
	at := slices.IndexFunc(p.voices, func(v *voice) bool { return v.held(now) })
	if at < 0 {
		at = slices.IndexFunc(p.voices, func(v *voice) bool { return !v.loop })
	}
	if at >= 0 {
		p.voices = slices.Delete(p.voices, at, at+1)
	}
	return at >= 0
}

func (p *Player) load(v *voice, sounds *asset.Library) {
	sound, err := sounds.Sound(v.file)
	if err != nil {
		p.fail(v, err)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	v.sound = sound
}

// fail silences a voice. A loop stays on the list, so that asking again does not start it anew.
func (p *Player) fail(v *voice, err error) {
	p.mu.Lock()
	v.sound = nil
	p.voices = slices.DeleteFunc(p.voices, func(other *voice) bool { return other == v && !v.loop })
	p.mu.Unlock()
	p.warnOnce(err)
}

func (p *Player) warnOnce(err error) {
	p.mu.Lock()
	told := p.warned[err.Error()]
	p.warned[err.Error()] = true
	p.mu.Unlock()
	if !told && p.warn != nil {
		warning := diag.From(err, diag.Place{})
		warning.Severity = diag.Warning
		p.warn(warning)
	}
}

// Stop ends a Thing's sounds.
func (p *Player) Stop(by value.ThingID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices = slices.DeleteFunc(p.voices, func(v *voice) bool { return v.by == by })
}

// StopAll ends every sound.
func (p *Player) StopAll() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices = nil
}

// Preview plays a file once, in place of the last one that was previewed.
func (p *Player) Preview(sounds *asset.Library, file string) {
	p.Stop(0)
	p.Play(0, sounds, file, 1, 1, false)
}

// keepConnected feeds the device until all has been quiet for a while.
func (p *Player) keepConnected() {
	disconnect, err := p.connect(&mixer{player: p})
	if err != nil {
		p.mu.Lock()
		p.mute, p.voices = true, nil
		p.mu.Unlock()
		p.warnOnce(fmt.Errorf("playing without sound: %w", err))
		return
	}
	for quiet := 0; !p.restIfQuiet(&quiet); {
		time.Sleep(time.Second)
	}
	disconnect()
}

func (p *Player) restIfQuiet(seconds *int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if *seconds++; slices.ContainsFunc(p.voices, func(v *voice) bool { return !v.held(now) }) {
		*seconds = 0
	}
	p.connected = *seconds < 5
	return !p.connected
}

// mixer is the sum of a Player's voices, as 32-bit floating-point stereo samples. It never ends.
type mixer struct {
	player       *Player
	playing      []playing
	sum, scratch [512][2]float64
}

// playing is a voice as it was when the Player was last locked.
type playing struct {
	*voice
	sound *asset.Sound
	now   setting
}

func (m *mixer) Read(out []byte) (int, error) {
	sum := m.sum[:min(len(out)/8, len(m.sum))]
	clear(sum)
	for _, v := range m.audible() {
		if more, err := v.addTo(sum, m.scratch[:len(sum)], v.sound, v.now); err != nil {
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
		if v.sound != nil && !v.held(now) {
			m.playing = append(m.playing, playing{v, v.sound, v.setting})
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
