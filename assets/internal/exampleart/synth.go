package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
)

const sampleRate = 22050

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
	count := int(t.seconds * sampleRate)
	for i := range count {
		part := float64(i) / float64(count)
		phase += 440 * math.Exp2((t.from+(t.to-t.from)*part-69)/12) / sampleRate
		if phase >= 1 {
			phase, held = phase-1, random.Float64()*2-1
		}
		if t.noisy {
			level += (held - level) * .4
		} else {
			level = math.Tanh((1+t.edge)*swing(phase, 1)) / math.Tanh(1+t.edge)
		}
		samples[int(t.at*sampleRate)+i] += level * t.volume * unit(float64(i)/80) * (1 - part) * (1 - part)
	}
}

// wave mixes tones into a WAV file of 16-bit mono.
func wave(tones []tone) []byte {
	length := 0.0
	for _, t := range tones {
		length = max(length, t.at+t.seconds)
	}
	samples := make([]float64, int(length*sampleRate)+2)
	for _, t := range tones {
		t.addTo(samples)
	}
	words := func(data []byte, tag string, numbers ...int) []byte {
		data = append(data, tag...)
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		}
		return data
	}
	const pcmMono, twoBytesOf16Bits = 1 | 1<<16, 2 | 16<<16
	data := words(nil, "RIFF", 36+2*len(samples))
	data = words(data, "WAVEfmt ", 16, pcmMono, sampleRate, 2*sampleRate, twoBytesOf16Bits)
	data = words(data, "data", 2*len(samples))
	for _, s := range samples {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Tanh(s)*math.MaxInt16)))
	}
	return data
}
