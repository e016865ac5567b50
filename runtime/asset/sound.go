package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/mp3"
	"github.com/gopxl/beep/v2/vorbis"
)

// Sound is a sound file whose header is in order. It is decoded as it plays.
type Sound struct {
	data   []byte
	decode decoder
}

type decoder func(data []byte) (stream beep.Streamer, rate int, err error)

// compressed adapts one of beep's decoders. A reader that cannot seek keeps it from measuring the
// whole file first.
func compressed(decode func(io.ReadCloser) (beep.StreamSeekCloser, beep.Format, error)) decoder {
	return func(data []byte) (beep.Streamer, int, error) {
		stream, format, err := decode(io.NopCloser(bytes.NewBuffer(data)))
		return stream, int(format.SampleRate), err
	}
}

// Sound returns a WAV, Ogg Vorbis or MP3 file, known by its content and not by its name.
func (l *Library) Sound(name string) (*Sound, error) {
	if l == nil {
		return nil, &Problem{"sound", name, fs.ErrNotExist}
	}
	f := l.file(name)
	return f.sound.get(l, f, "sound", name, identifySound)
}

func identifySound(data []byte) (*Sound, error) {
	s := &Sound{data: data}
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		s.decode = decodeWAV
	case bytes.HasPrefix(data, []byte("OggS")):
		s.decode = compressed(vorbis.Decode)
	case bytes.HasPrefix(data, []byte("ID3")), len(data) > 4 && data[0] == 0xff && data[1]&0xe0 == 0xe0:
		s.decode = compressed(mp3.Decode)
	default:
		return nil, errors.New("it is not a WAV, Ogg or MP3 sound")
	}
	_, _, err := s.Open()
	return s, err
}

// Open returns the sound's samples from its start, and how many there are to a second.
func (s *Sound) Open() (stream beep.Streamer, rate int, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the decoders trust their input
			stream, err = nil, fmt.Errorf("it is damaged (%v)", cause)
		}
	}()
	if stream, rate, err = s.decode(s.data); err != nil {
		return nil, 0, fmt.Errorf("it is damaged, or of a kind that cannot be played (%w)", err)
	}
	if rate < 1000 || rate > 768_000 {
		return nil, 0, fmt.Errorf("it is damaged (it claims %d samples a second)", rate)
	}
	return stream, rate, nil
}
