package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"diorama/assets/internal/wav"
)

// note is a tone that slides from one pitch to another as it dies away.
type note struct {
	at, length float64 // seconds
	from, to   float64 // hertz
	wave       func(phase float64) float64
	level      float64
}

func sine(phase float64) float64 { return math.Sin(2 * math.Pi * phase) }

// reed is a square wave with its edge taken off.
func reed(phase float64) float64 { return sine(phase) + sine(3*phase)/3 + sine(5*phase)/7 }

func bell(phase float64) float64 { return sine(phase) + sine(2*phase)/3 + sine(4*phase)/8 }

// noise holds a random level for each cycle, so that it has a pitch.
func noise(phase float64) float64 {
	return float64(rand.NewPCG(uint64(phase), 7).Uint64()>>11)/(1<<52) - 1
}

// tune plays steps, in semitones from middle C, one after another; 99 is a rest.
func tune(wave func(float64) float64, beat, length, level float64, steps ...int) (notes []note) {
	for i, step := range steps {
		if hertz := 261.63 * math.Pow(2, float64(step)/12); step != 99 {
			notes = append(notes, note{float64(i) * beat, length, hertz, hertz, wave, level})
		}
	}
	return notes
}

func sounds() map[string][]byte {
	music := append(
		tune(bell, 0.25, 0.5, 0.2, 7, 99, 12, 14, 16, 99, 14, 12, 9, 99, 12, 99, 16, 14, 12, 99, 5, 99, 9, 12, 17, 99, 16, 12, 14, 99, 11, 7, 14, 99, 99, 99),
		tune(reed, 0.5, 0.5, 0.16, -12, -5, -12, -5, -15, -8, -15, -8, -19, -12, -19, -12, -17, -10, -17, -13)...)
	return map[string][]byte{
		"jump.wav":      sound(note{0, 0.2, 260, 720, reed, 0.4}),
		"coin.wav":      sound(tune(bell, 0.07, 0.3, 0.35, 21, 28)...),
		"hit.wav":       sound(note{0, 0.16, 320, 70, reed, 0.45}, note{0, 0.08, 5000, 1500, noise, 0.35}),
		"shoot.wav":     sound(note{0, 0.13, 1300, 260, reed, 0.3}),
		"explosion.wav": sound(note{0, 0.7, 3200, 160, noise, 0.5}, note{0, 0.4, 110, 35, sine, 0.45}),
		"click.wav":     sound(note{0, 0.05, 1100, 800, sine, 0.45}),
		"powerup.wav":   sound(tune(reed, 0.05, 0.14, 0.25, 7, 11, 14, 19, 23, 26)...),
		"win.wav":       sound(tune(bell, 0.11, 0.6, 0.28, 12, 16, 19, 24, 99, 19, 24)...),
		"lose.wav":      sound(tune(reed, 0.2, 0.5, 0.3, 3, 0, -4, -9)...),
		"music.wav":     sound(music...),
		"music-calm.wav": loop(9.6,
			tune(bell, 0.6, 1.8, 0.17, 16, 99, 19, 14, 12, 99, 99, 9, 12, 99, 17, 16, 14, 99, 11, 99),
			tune(sine, 0.3, 0.9, 0.14, -12, -5, 0, 4, 7, 4, 0, -5, -15, -8, -3, 0, 4, 0, -3, -8, -19, -12, -7, -3, 0, -3, -7, -12, -17, -10, -5, -1, 2, -1, -5, -10)),
		"music-chase.wav": loop(6.4,
			tune(reed, 0.2, 0.25, 0.15, 9, 99, 9, 12, 16, 99, 14, 12, 9, 99, 9, 12, 17, 16, 12, 99, 7, 99, 7, 11, 14, 99, 12, 11, 8, 11, 16, 11, 20, 99, 16, 99),
			tune(reed, 0.2, 0.18, 0.17, slices.Concat(slices.Repeat([]int{-15, -3}, 4), slices.Repeat([]int{-19, -7}, 4), slices.Repeat([]int{-17, -5}, 4), slices.Repeat([]int{-20, -8}, 4))...),
			tune(noise, 0.2, 0.05, 0.1, slices.Repeat([]int{60, 99, 44, 60}, 8)...)),
	}
}

func mix(notes []note) (samples []float64) {
	for _, n := range notes {
		start, count, phase := int(n.at*wav.Rate), int(n.length*wav.Rate), 0.0
		samples = append(samples, make([]float64, max(start+count-len(samples), 0))...)
		for i := range count {
			t := float64(i) / float64(count)
			phase += n.from * math.Pow(n.to/n.from, t) / wav.Rate
			samples[start+i] += n.wave(phase) * n.level * (1 - t) * (1 - t) * min(float64(i)/60, 1)
		}
	}
	return samples
}

// loop mixes voices into so many seconds. What rings on past the end sounds at the start, so the join is not heard.
func loop(seconds float64, voices ...[]note) []byte {
	samples := make([]float64, int(seconds*wav.Rate))
	for i, sample := range mix(slices.Concat(voices...)) {
		samples[i%len(samples)] += sample
	}
	return wav.File(samples)
}

func sound(notes ...note) []byte { return wav.File(mix(notes)) }
