package main

import (
	"math"
	"math/rand/v2"

	"diorama/assets/internal/wav"
)

// tone is one note that dies away. Its pitch slides between two MIDI notes; 69 is 440 Hz.
type tone struct {
	at, seconds float64
	from, to    float64
	volume      float64
	edge        float64 // 0 is a sine, and more is nearer a square wave
	noisy       bool    // hiss of that pitch, and no note
}

func chirp(seconds, from, to, volume float64) tone {
	return tone{seconds: seconds, from: from, to: to, volume: volume, edge: 2}
}

func hiss(seconds, from, to, volume float64) tone {
	return tone{seconds: seconds, from: from, to: to, volume: volume, noisy: true}
}

// tune plays notes one after another, and lets the last ring.
func tune(beat, edge float64, notes ...float64) []tone {
	tones := make([]tone, len(notes))
	for i, note := range notes {
		tones[i] = tone{at: float64(i) * beat, seconds: 2 * beat, from: note, to: note, volume: .26, edge: edge}
	}
	tones[len(tones)-1].seconds *= 2
	return tones
}

func (t tone) addTo(samples []float64) {
	random := rand.New(rand.NewPCG(1, 1))
	phase, held, level := 0.0, 0.0, 0.0
	count := int(t.seconds * wav.Rate)
	for i := range count {
		part := float64(i) / float64(count)
		phase += 440 * math.Exp2((t.from+(t.to-t.from)*part-69)/12) / wav.Rate
		if phase >= 1 {
			phase, held = phase-1, random.Float64()*2-1
		}
		if t.noisy {
			level += (held - level) * .4
		} else {
			level = math.Tanh((1+t.edge)*swing(phase, 1)) / math.Tanh(1+t.edge)
		}
		samples[int(t.at*wav.Rate)+i] += level * t.volume * unit(float64(i)/80) * (1 - part) * (1 - part)
	}
}

// wave mixes tones into a WAV file of 16-bit mono.
func wave(tones []tone) []byte {
	length := 0.0
	for _, t := range tones {
		length = max(length, t.at+t.seconds)
	}
	samples := make([]float64, int(length*wav.Rate)+2)
	for _, t := range tones {
		t.addTo(samples)
	}
	for i, s := range samples {
		samples[i] = math.Tanh(s)
	}
	return wav.File(samples)
}
