// Package sound plays a game's sounds on the machine's device.
package sound

import (
	"fmt"
	"io"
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
	// A single sound that has waited longer than this for the device is not played.
	tooLate = 2 * time.Second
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
		return !v.stopped && v.file == file && v.loop == loop && (loop && v.by == by || !loop && v.pitch == pitch && now.Sub(v.asked) < together)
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

// makeRoom drops a stopped sound or a held loop, or else the oldest single sound, if it must. Live loops stay.
func (p *Player) makeRoom(now time.Time) bool {
	if len(p.voices) < maxVoices {
		return true
	}
	at := slices.IndexFunc(p.voices, func(v *voice) bool { return v.hushed(now) })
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
func (p *Player) Stop(by value.ThingID) { p.stop(func(v *voice) bool { return v.by == by }) }

// StopAll ends every sound.
func (p *Player) StopAll() { p.stop(func(*voice) bool { return true }) }

// stop leaves the voices that have a sound for the mixer to fade out.
func (p *Player) stop(which func(*voice) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, v := range p.voices {
		v.stopped = v.stopped || which(v)
	}
	p.voices = slices.DeleteFunc(p.voices, func(v *voice) bool { return v.stopped && v.sound == nil })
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
	p.dropLate()
	for quiet := 0; !p.restIfQuiet(&quiet); {
		time.Sleep(time.Second)
	}
	disconnect()
}

// dropLate keeps all that a browser held back until the first click from sounding at once.
func (p *Player) dropLate() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices = slices.DeleteFunc(p.voices, func(v *voice) bool { return !v.loop && time.Since(v.asked) > tooLate })
}

func (p *Player) restIfQuiet(seconds *int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if *seconds++; slices.ContainsFunc(p.voices, func(v *voice) bool { return !v.hushed(now) }) {
		*seconds = 0
	}
	p.connected = *seconds < 5
	return !p.connected
}
