package asset

import (
	"math"

	"github.com/gopxl/beep/v2"
)

// Sound is a sound file whose header is in order. It is decoded as it plays.
type Sound struct{ decode Decoder }

// Decoder starts to decode a file.
type Decoder func() (*Samples, error)

// Samples is a sound as it is decoded.
type Samples struct {
	Rate     int
	Speakers string                    // a letter for each channel: see shares
	Next     func() ([]float32, error) // some more of them, channel by channel, which last until the next call

	// An encoder adds silence at both ends, which would be a gap in a loop. A length of 0 is all that there is.
	skip, length int
	ready        []float32
	err          error
}

// shares tells how much of a speaker's channel goes to the left and to the right: of the only one, a front pair, the centre,
// a pair at the sides or behind, and one in the middle behind or above. The subwoofer's, ".", is left out, as is usual.
var shares = [128][2]float64{'M': {1, 1}, 'L': {1, 0}, 'R': {0, 1}, 'C': {math.Sqrt2 / 2, math.Sqrt2 / 2},
	'l': {math.Sqrt2 / 2, 0}, 'r': {0, math.Sqrt2 / 2}, 'c': {0.5, 0.5}}

// UsualSpeakers returns the speakers of some channels in the order of WAV and FLAC.
func UsualSpeakers(channels int) string {
	return speakersAmong(channels, "M", "LR", "LRC", "LRlr", "LRClr", "LRC.lr", "LRC.clr", "LRC.lrlr")
}

// speakersAmong takes channels past those that have a usual order to be all round.
func speakersAmong(channels int, orders ...string) string {
	if channels <= 0 {
		return ""
	}
	speakers := []byte(orders[min(channels, len(orders))-1])
	for len(speakers) < channels {
		speakers = append(speakers, 'c')
	}
	return string(speakers)
}

// Stream mixes the channels down to two.
func (s *Samples) Stream(out [][2]float64) (n int, ok bool) {
	for channels := len(s.Speakers); n < len(out) && s.length >= 0; {
		if len(s.ready) < channels {
			if s.err != nil {
				break
			}
			s.ready, s.err = s.Next()
			continue
		}
		now := s.ready[:channels]
		if s.ready = s.ready[channels:]; s.skip > 0 {
			s.skip--
			continue
		}
		var sum [2]float64
		for i, sample := range now {
			share := &shares[s.Speakers[i]]
			sum[0], sum[1] = sum[0]+share[0]*float64(sample), sum[1]+share[1]*float64(sample)
		}
		if out[n], n = sum, n+1; s.length == 1 {
			s.length = -1
		} else if s.length > 0 {
			s.length--
		}
	}
	return n, n > 0
}

// Err is nil: a sound ends where its file is cut short.
func (s *Samples) Err() error { return nil }

// Sound returns the sound in a file, known by its content and not by its name.
func (l *Library) Sound(name string) (*Sound, error) {
	return readOnce(l, "sound", name, func(f *file) *slot[Sound] { return &f.sound }, DecodeSound)
}

var unreadSounds = []mark{{8, "AIF", "AIFF"}, {4, "ftyp", "AAC or MPEG-4"}, {0, "\xff\xf1", "AAC"}, {0, "\xff\xf9", "AAC"}, {0, "MThd", "MIDI"},
	{0, "\x30\x26\xb2\x75", "WMA"}, {0, "caff", "Core Audio"}, {0, "\x1a\x45\xdf\xa3", "WebM or Matroska"}, {0, "wvpk", "WavPack"}, {0, ".snd", "Sun AU"},
	{0, "RIFX", "big-endian WAV"}, {0, "riff", "Wave64"}, {0, "Extended Module", "XM tracker"}, {0, "IMPM", "IT tracker"}, {1080, "M.K.", "MOD tracker"},
	{28, "\x7fFLAC", "Ogg FLAC"}, {28, "Speex", "Speex"}, {28, "\x80theora", "Theora video"}}

// unplayable refuses a sound by the name of its encoding.
func unplayable(encoding string) error {
	return Refusef("it is %s, which cannot be played; export it as Ogg Vorbis, or as a 16-bit PCM WAV", encoding)
}

// DecodeSound returns the sound in a file's bytes.
func DecodeSound(data []byte) (*Sound, error) {
	untagged := WithoutID3(data)
	s, name := &Sound{more.Sound(untagged)}, nameOf(untagged, unreadSounds)
	switch {
	case s.decode != nil:
	case HasAt(untagged, 0, "RIFF") && HasAt(untagged, 8, "WAVE"), HasAt(untagged, 0, "RF64"):
		s.decode = func() (*Samples, error) { return decodeWAV(untagged) }
	case name != "":
		return nil, unplayable("in the " + name + " format")
	case HasAt(untagged, 0, "OggS"):
		s.decode = func() (*Samples, error) { return decodeOgg(untagged) }
	case len(untagged) < len(data), startsAsMP3(untagged):
		s.decode = readMP3(untagged)
	default:
		return nil, Refusal("it is not a WAV, Ogg, MP3, FLAC or Opus sound")
	}
	if _, err := s.samples(); err != nil {
		return nil, err
	}
	return s, nil
}

// WithoutID3 returns a sound file without the ID3v2 tags at its start.
func WithoutID3(data []byte) []byte {
	for HasAt(data, 0, "ID3") && len(data) >= 10 {
		size := 10 + int(data[6]&127)<<21 + int(data[7]&127)<<14 + int(data[8]&127)<<7 + int(data[9]&127)
		if hasFooter := data[5]&16 != 0; hasFooter {
			size += 10
		}
		data = data[min(size, len(data)):]
	}
	return data
}

// Open returns the sound's samples from its start, and how many there are to a second.
func (s *Sound) Open() (stream beep.Streamer, rate int, err error) {
	samples, err := s.samples()
	if err != nil {
		return nil, 0, err
	}
	return samples, samples.Rate, nil
}

func (s *Sound) samples() (samples *Samples, err error) {
	defer explain(&err)
	if samples, err = s.decode(); err == nil && (samples.Rate < 1000 || samples.Rate > 768_000 || samples.Speakers == "") {
		return nil, Refusef("it is damaged (it claims %d channels of %d samples a second)", len(samples.Speakers), samples.Rate)
	}
	return samples, err
}
