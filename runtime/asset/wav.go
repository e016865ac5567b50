package asset

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
)

var wavEncodings = map[uint16]string{2: "Microsoft ADPCM", 6: "A-law", 7: "µ-law", 0x11: "IMA ADPCM", 0x31: "GSM", 0x50: "MPEG", 0x55: "MP3"}

// decodeWAV reads whole-number and floating-point WAV files. beep's reader refuses the latter,
// which sound editors often write, and allocates whatever size a damaged chunk claims.
func decodeWAV(data []byte) (*Samples, error) {
	const extensible = 0xfffe
	le, format, samples := binary.LittleEndian, Chunk(data[min(12, len(data)):], "fmt "), Chunk(data[min(12, len(data)):], "data")
	if len(format) < 16 || samples == nil {
		return nil, errors.New("it has no format or no samples")
	}
	encoding, channels, bits := le.Uint16(format), int(le.Uint16(format[2:])), int(le.Uint16(format[14:]))
	speakers := UsualSpeakers(channels)
	if encoding == extensible && len(format) >= 26 {
		if encoding = le.Uint16(format[24:]); channels > 2 {
			speakers = maskedSpeakers(le.Uint32(format[20:]), speakers)
		}
	}
	size := (bits + 7) / 8
	read := wavSampleReader(encoding, size)
	if read == nil {
		return nil, unplayable("a WAV in " + cmp.Or(wavEncodings[encoding], fmt.Sprintf("encoding %d, of %d bits", encoding, bits)))
	}
	var block []float32
	return &Samples{Rate: int(le.Uint32(format[4:])), Speakers: speakers, Next: func() ([]float32, error) {
		count := min(len(samples)/size/channels, 256) * channels
		if count == 0 {
			return nil, io.EOF
		}
		for block = block[:0]; len(block) < count; samples = samples[size:] {
			block = append(block, read(samples))
		}
		return block, nil
	}}, nil
}

// maskedSpeakers returns the speakers that a WAV's channel mask names, if it names enough.
func maskedSpeakers(mask uint32, usual string) string {
	var named []byte
	for bit, speaker := range []byte("LRC.lrLRclrclcrlcr") {
		if mask>>bit&1 != 0 {
			named = append(named, speaker)
		}
	}
	if len(named) < len(usual) {
		return usual
	}
	return string(named[:len(usual)])
}

// Chunks yields the names and bodies of the RIFF chunks in some data, the last with as much as there is of it.
func Chunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data; len(rest) >= 8; {
			size := int(min(uint64(binary.LittleEndian.Uint32(rest[4:])), uint64(len(rest)-8)))
			if !yield(string(rest[:4]), rest[8:8+size]) {
				return
			}
			rest = rest[min(8+size+size%2, len(rest)):]
		}
	}
}

// Chunk returns the body of the first of the Chunks that has a name, or nil.
func Chunk(data []byte, name string) []byte {
	for found, body := range Chunks(data) {
		if found == name {
			return body
		}
	}
	return nil
}

func wavSampleReader(encoding uint16, size int) func([]byte) float32 {
	const whole, floating = 1, 3
	switch le := binary.LittleEndian; {
	case encoding == whole && size == 1:
		return func(b []byte) float32 { return float32(b[0])/128 - 1 }
	case encoding == whole && size >= 2 && size <= 8:
		return func(b []byte) float32 { return float32(int16(le.Uint16(b[size-2:]))) / 32768 }
	case encoding == floating && size == 4:
		return func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
	case encoding == floating && size == 8:
		return func(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}

// WAV returns the sound as a file of 16 bits and one or two channels.
func (s *Sound) WAV() (file []byte, err error) {
	samples, err := s.samples()
	if err != nil {
		return nil, err
	}
	defer explain(&err)
	const headSize = 44
	le, channels := binary.LittleEndian, uint32(min(len(samples.Speakers), 2))
	file = []byte("RIFF....WAVEfmt ")
	for _, word := range []uint32{16, 1 | channels<<16, uint32(samples.Rate), uint32(samples.Rate) * 2 * channels, 2*channels | 16<<16} {
		file = le.AppendUint32(file, word)
	}
	file = append(file, "data...."...)
	var block [512][2]float64
	for n, _ := samples.Stream(block[:]); n > 0; n, _ = samples.Stream(block[:]) {
		for _, pair := range block[:n] {
			for _, sample := range pair[:channels] {
				file = le.AppendUint16(file, uint16(int16(min(max(math.Round(sample*32768), -32768), 32767))))
			}
		}
		if len(file) > maxFileBytes {
			return nil, Refusef("as a WAV it is over the limit of %d MB a file; export it as Ogg Vorbis or Opus", maxFileBytes>>20)
		}
	}
	le.PutUint32(file[4:], uint32(len(file)-8))
	le.PutUint32(file[headSize-4:], uint32(len(file)-headSize))
	return file, nil
}
