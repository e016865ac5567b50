package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"diorama/assets/starter"
	"diorama/runtime/asset"
	"diorama/runtime/value"
)

// bench is a Player whose device is the test.
type bench struct {
	*Player
	sounds   *asset.Library
	device   io.Reader // nil while it rests
	warnings []string
}

func withBench(t *testing.T, test func(b *bench)) {
	synctest.Test(t, func(*testing.T) {
		b := &bench{sounds: asset.New(starter.Files(), "")}
		b.Player = New(func(err error) { b.warnings = append(b.warnings, err.Error()) })
		b.connect = func(samples io.Reader) (func(), error) {
			b.device = samples
			return func() { b.device = nil }, nil
		}
		test(b)
		b.StopAll()
		time.Sleep(10 * time.Second)
		if synctest.Wait(); b.device != nil {
			t.Error("the device does not rest")
		}
	})
}

// listen takes some seconds of sound, and returns how long it lasted and how loud it got.
func (b *bench) listen(seconds float64) (length, peak float64) {
	synctest.Wait()
	heard := make([]byte, 8*int(seconds*sampleRate))
	io.ReadFull(b.device, heard)
	for i := 0; i < len(heard); i += 8 {
		if sample := math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(heard[i:])))); sample > 0 {
			length, peak = float64(i/8)/sampleRate, max(peak, sample)
		}
	}
	return length, peak
}

func TestEveryStarterSoundIsHeard(t *testing.T) {
	names, _ := fs.Glob(starter.Files(), "*.wav")
	withBench(t, func(b *bench) {
		for _, name := range names {
			b.Preview(b.sounds, name)
			if _, peak := b.listen(0.1); peak < 0.1 || peak > 1 {
				t.Errorf("%s peaks at %v", name, peak)
			}
		}
	})
}

func TestVolumeAndPitchShapeASound(t *testing.T) {
	withBench(t, func(b *bench) {
		b.Play(1, b.sounds, "jump.wav", 1, 1, false)
		length, peak := b.listen(0.5)
		b.Play(1, b.sounds, "jump.wav", 0.5, 2, false)
		quick, soft := b.listen(0.5)
		if math.Abs(length-0.2) > 0.01 || math.Abs(quick-0.1) > 0.01 || math.Abs(soft/peak-0.5) > 0.05 || len(b.voices) > 0 {
			t.Errorf("%.3f s at %.2f, then %.3f s at %.2f", length, peak, quick, soft)
		}
	})
}

func TestALoopPlaysOnlyWhileItIsAskedFor(t *testing.T) {
	withBench(t, func(b *bench) {
		b.Play(1, b.sounds, "click.wav", 1, 1, true)
		b.Play(1, b.sounds, "click.wav", 1, 1, true)
		if length, _ := b.listen(1); length < 0.99 || len(b.voices) != 1 {
			t.Errorf("%d voices lasted %v s", len(b.voices), length)
		}
		time.Sleep(2 * keepAlive)
		if length, _ := b.listen(0.1); length > fadeSeconds {
			t.Error("it plays on by itself")
		}
		b.Play(1, b.sounds, "click.wav", 1, 1, true)
		if _, peak := b.listen(0.1); peak == 0 {
			t.Error("it does not resume")
		}
	})
}

func TestAStoppedSoundFadesOutInsteadOfClicking(t *testing.T) {
	withBench(t, func(b *bench) {
		b.Play(1, b.sounds, "lose.wav", 1, 1, false)
		b.listen(0.05)
		b.Stop(1)
		_, first := b.listen(fadeSeconds / 2)
		b.listen(fadeSeconds * 0.4)
		length, last := b.listen(0.1)
		if first < 0.1 || last > first/5 || length > fadeSeconds || len(b.voices) > 0 {
			t.Errorf("it falls from %.3f to %.3f, and lasts %v s more", first, last, length)
		}
	})
}

func TestManySoundsAreCappedAndLeaveMusicPlaying(t *testing.T) {
	withBench(t, func(b *bench) {
		b.Play(1, b.sounds, "music.wav", 1, 1, true)
		for i := range 200 {
			b.Play(value.ThingID(2+i), b.sounds, "explosion.wav", 1, 1+float64(i)/1000, false)
		}
		if _, peak := b.listen(0.05); len(b.voices) != maxVoices || !b.voices[0].loop || peak > 1 {
			t.Errorf("%d voices peak at %v", len(b.voices), peak)
		}
	})
}

func TestAMissingDeviceOrFileIsOneWarning(t *testing.T) {
	for want, device := range map[string]error{`"gone.wav" is missing`: nil, "playing without sound: unplugged": errors.New("unplugged")} {
		withBench(t, func(b *bench) {
			file := "gone.wav"
			if device != nil {
				file, b.connect = "coin.wav", func(io.Reader) (func(), error) { return nil, device }
			}
			for range 3 {
				b.Play(1, b.sounds, file, 1, 1, false)
				time.Sleep(time.Second)
			}
			if synctest.Wait(); len(b.warnings) != 1 || !strings.Contains(b.warnings[0], want) {
				t.Errorf("warned %q, want %q", b.warnings, want)
			}
		})
	}
}
