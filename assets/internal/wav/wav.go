// Package wav writes the sounds that the generators of the starter files and the examples synthesise.
package wav

import (
	"encoding/binary"
	"math"
)

// Rate is the number of samples in a second.
const Rate = 22050

// File returns samples as a 16-bit mono WAV file. Those beyond -1 and 1 are cut off.
func File(samples []float64) []byte {
	words := func(data []byte, tag string, numbers ...int) []byte {
		data = append(data, tag...)
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		}
		return data
	}
	const pcmMono, twoBytesOf16Bits = 1 | 1<<16, 2 | 16<<16
	data := words(nil, "RIFF", 36+2*len(samples))
	data = words(data, "WAVEfmt ", 16, pcmMono, Rate, 2*Rate, twoBytesOf16Bits)
	data = words(data, "data", 2*len(samples))
	for _, s := range samples {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(min(max(s, -1), 1)*math.MaxInt16)))
	}
	return data
}
