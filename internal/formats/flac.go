package formats

import (
	"bytes"
	"errors"
	"io"
	"log"
	"sync"

	"github.com/mewkiz/flac"

	"diorama/runtime/asset"
)

func flacDecoder(data []byte) asset.Decoder {
	if !asset.HasAt(data, 0, "fLaC") {
		return nil
	}
	return func() (*asset.Samples, error) {
		stream, err := flac.New(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		info := stream.Info
		if info.BitsPerSample > 24 {
			return nil, asset.Refusef("it is a FLAC of %d bits, which cannot be played; export it with 16 or 24", info.BitsPerSample)
		}
		if info.SampleRate == 24000 || info.SampleRate == 176400 {
			quietFLAC()
		}
		var block []float32
		return &asset.Samples{Rate: int(info.SampleRate), Speakers: asset.UsualSpeakers(int(info.NChannels)), Next: func() ([]float32, error) {
			frame, err := stream.Next()
			if err == nil {
				frame.BitsPerSample = info.BitsPerSample // a frame may leave it to the stream
				err = frame.Parse()
			}
			if err != nil {
				return nil, err
			} else if len(frame.Subframes) != int(info.NChannels) {
				return nil, errors.New("its channels change")
			}
			block = block[:0]
			for i := range int(frame.BlockSize) {
				for _, channel := range frame.Subframes {
					block = append(block, float32(channel.Samples[i])/float32(int(1)<<(info.BitsPerSample-1)))
				}
			}
			return block, nil
		}}, nil
	}
}

// quietFLAC drops the plea for test files that the library logs at every frame of two sample rates.
var quietFLAC = sync.OnceFunc(func() { log.SetOutput(withoutPleas{log.Writer()}) })

type withoutPleas struct{ io.Writer }

func (w withoutPleas) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("The flac library test cases")) {
		return len(line), nil
	}
	return w.Writer.Write(line)
}
