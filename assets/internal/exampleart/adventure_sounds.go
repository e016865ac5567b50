package main

import (
	"math"
	"slices"

	"diorama/assets/internal/wav"
)

func adventureSounds(f *folder) {
	f.sound("jump", chirp(.13, 60, 76, .16))
	f.sound("dash", hiss(.2, 118, 96, .3))
	f.sound("slash", hiss(.11, 104, 124, .3))
	f.sound("hit", chirp(.12, 57, 38, .35), hiss(.08, 100, 84, .3))
	f.sound("hurt", chirp(.3, 69, 45, .32))
	f.sound("spit", chirp(.12, 50, 66, .16))
	f.sound("ember", tune(.05, 0, 86, 93)...)
	f.sound("chime", tune(.08, 0, 74, 77, 81, 86)...)
	f.sound("rumble", hiss(.7, 76, 56, .5), chirp(.6, 38, 28, .3))
	f.sound("click", chirp(.04, 81, 77, .14))
	f.sound("win", tune(.14, 1, 74, 78, 81, 86, 81, 86, 90)...)
	f.piece("music-trail", .25, 0, [][3]float64{{50, 57, 65}, {46, 53, 62}, {53, 60, 69}, {48, 55, 64}, {50, 57, 65}, {46, 53, 62}, {43, 50, 58}, {45, 52, 61}},
		74, 0, 0, 76, 77, 0, 81, 0, 79, 0, 77, 0, 74, 0, 0, 0, 72, 0, 77, 79, 81, 0, 84, 0, 79, 0, 0, 77, 76, 0, 0, 0,
		74, 0, 0, 76, 77, 0, 81, 0, 86, 0, 84, 82, 81, 0, 77, 0, 79, 0, 82, 0, 81, 79, 77, 0, 76, 0, 0, 0, 73, 0, 69, 0)
	f.piece("music-deep", .4, 0, [][3]float64{{45, 52, 60}, {41, 48, 57}, {38, 45, 53}, {40, 47, 56}},
		81, 0, 0, 76, 0, 0, 83, 84, 0, 0, 81, 0, 77, 0, 0, 0, 74, 0, 0, 77, 0, 81, 0, 0, 80, 0, 0, 76, 0, 0, 71, 0)
	f.piece("music-king", .2, 3, [][3]float64{{38, 50, 45}, {39, 51, 46}, {38, 50, 45}, {37, 49, 45}},
		74, 0, 74, 77, 0, 74, 81, 0, 82, 0, 79, 0, 75, 0, 79, 0, 74, 0, 74, 77, 0, 81, 86, 0, 85, 0, 81, 0, 79, 77, 76, 73)
}

// piece writes music that loops: a melody, in which 0 is a rest, over a broken chord for each eight beats.
// What rings on past the end sounds at the start.
func (f *folder) piece(name string, beat, edge float64, chords [][3]float64, melody ...float64) {
	length := int(beat * float64(len(melody)) * wav.Rate)
	samples := make([]float64, 2*length)
	for i, note := range melody {
		at, low := float64(i)*beat, chords[i/8][[]int{0, 1, 2, 1}[i%4]]
		tone{at: at, seconds: 3 * beat, from: low, to: low, volume: .11, edge: edge + .5}.addTo(samples)
		if note != 0 {
			tone{at: at, seconds: 4 * beat, from: note, to: note, volume: .12, edge: edge}.addTo(samples)
			tone{at: at + 1.5*beat, seconds: 3 * beat, from: note, to: note, volume: .03}.addTo(samples)
		}
	}
	looped := slices.Clone(samples[:length])
	for i := range looped {
		looped[i] = math.Tanh(looped[i] + samples[length+i])
	}
	f.write("sounds/"+name+".wav", wav.File(looped))
}
