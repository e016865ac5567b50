package asset

import (
	"bytes"
	"errors"
	"io/fs"
)

// Sound is a sound file, not yet decoded.
type Sound struct {
	Format string // "wav", "ogg" or "mp3"
	Data   []byte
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
	head := data[:min(len(data), 512)]
	has := func(mark string) bool { return bytes.Contains(head, []byte(mark)) }
	switch {
	case bytes.HasPrefix(head, []byte("RIFF")) && has("WAVE"):
		if !bytes.Contains(data, []byte("fmt ")) || !bytes.Contains(data, []byte("data")) {
			return nil, errors.New("it is a damaged WAV file")
		}
		return &Sound{"wav", data}, nil
	case bytes.HasPrefix(head, []byte("OggS")):
		if !has("\x01vorbis") {
			return nil, errors.New("it is an Ogg file, but holds no Vorbis sound")
		}
		return &Sound{"ogg", data}, nil
	case bytes.HasPrefix(head, []byte("ID3")), len(head) > 4 && head[0] == 0xff && head[1]&0xe0 == 0xe0:
		return &Sound{"mp3", data}, nil
	}
	return nil, errors.New("it is not a WAV, Ogg or MP3 sound")
}
