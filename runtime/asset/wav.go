package asset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/gopxl/beep/v2"
)

// decodeWAV reads whole-number and floating-point WAV files. beep's reader refuses the latter,
// which sound editors often write, and allocates whatever size a damaged chunk claims.
func decodeWAV(data []byte) (beep.Streamer, int, error) {
	const extensible = 0xfffe
	le, format := binary.LittleEndian, wavChunk(data, "fmt ")
	samples := wavChunk(data, "data")
	if len(format) < 16 || samples == nil {
		return nil, 0, errors.New("it has no format or no samples")
	}
	encoding, channels, bits := le.Uint16(format), int(le.Uint16(format[2:])), int(le.Uint16(format[14:]))
	if encoding == extensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	read, size := wavSampleReader(encoding, bits), bits/8
	if read == nil || channels == 0 {
		return nil, 0, fmt.Errorf("WAV encoding %d, of %d bits and %d channels; save it as PCM", encoding, bits, channels)
	}
	frame, right := size*channels, size*min(channels-1, 1)
	return beep.StreamerFunc(func(out [][2]float64) (n int, ok bool) {
		for ; n < len(out) && len(samples) >= frame; n++ {
			out[n], samples = [2]float64{read(samples), read(samples[right:])}, samples[frame:]
		}
		return n, n > 0
	}), int(le.Uint32(format[4:])), nil
}

// wavChunk returns the body of a chunk, or as much of it as the file holds.
func wavChunk(file []byte, id string) []byte {
	for rest := file[min(12, len(file)):]; len(rest) >= 8; {
		size := int(min(uint64(binary.LittleEndian.Uint32(rest[4:])), uint64(len(rest)-8)))
		if string(rest[:4]) == id {
			return rest[8 : 8+size]
		}
		rest = rest[min(8+size+size%2, len(rest)):]
	}
	return nil
}

func wavSampleReader(encoding uint16, bits int) func([]byte) float64 {
	const whole, floating = 1, 3
	switch {
	case encoding == whole && bits == 8:
		return func(b []byte) float64 { return float64(b[0])/128 - 1 }
	case encoding == whole && (bits == 16 || bits == 24 || bits == 32):
		return func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b[bits/8-2:]))) / 32768 }
	case encoding == floating && bits == 32:
		return func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }
	}
	return nil
}
