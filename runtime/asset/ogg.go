package asset

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/jfreymuth/oggvorbis"
	"github.com/pion/opus"
	"github.com/pion/opus/pkg/oggreader"
)

const oggPageHead = 27 // bytes before a page's list of segments

func decodeOgg(data []byte) (*Samples, error) {
	if len(data) > oggPageHead && HasAt(data, oggPageHead+int(data[oggPageHead-1]), "OpusHead") {
		return decodeOpus(data)
	}
	r, err := oggvorbis.NewReader(bytes.NewBuffer(data)) // one that could seek would measure the whole file first
	if err != nil {
		return nil, err
	}
	block := make([]float32, 512*r.Channels())
	speakers := speakersAmong(r.Channels(), "M", "LR", "LCR", "LRlr", "LCRlr", "LCRlr.", "LCRlrc.", "LCRlrlr.")
	return &Samples{Rate: r.SampleRate(), Speakers: speakers, Next: func() ([]float32, error) {
		n, err := r.Read(block)
		return block[:n], err
	}}, nil
}

func decodeOpus(data []byte) (*Samples, error) {
	const rate, longestPacket = 48000, 5760
	r, head, err := oggreader.NewWith(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	channels := int(head.Channels)
	if channels > 2 || r.ChannelMapping().StreamCount > 1 {
		return nil, unplayable(fmt.Sprintf("Opus in %d separate channels", channels))
	}
	decoder, err := opus.NewDecoderWithOutput(rate, channels)
	if err == nil {
		_, _, err = r.ParseNextPacket() // the comments
	}
	if err != nil {
		return nil, err
	}
	block, gain := make([]float32, longestPacket*channels), float32(math.Pow(10, float64(int16(head.OutputGain))/(20*256)))
	skip := int(head.PreSkip)
	return &Samples{Rate: rate, Speakers: UsualSpeakers(channels), skip: skip, length: max(oggEnd(data)-skip, 0), Next: func() ([]float32, error) {
		packet, _, err := r.ParseNextPacket()
		if err != nil {
			return nil, err
		}
		n, err := decoder.DecodeToFloat32(packet, block)
		for i := range block[:n*channels] {
			block[i] *= gain
		}
		return block[:n*channels], err
	}}, nil
}

// oggEnd returns the position, in samples, at which the last page ends, or 0 if the file is cut short.
func oggEnd(data []byte) int {
	const lastPage = "OggS\x00\x04"
	tail := data[max(len(data)-1<<16, 0):]
	at := max(bytes.LastIndex(tail, []byte(lastPage)), bytes.LastIndex(tail, []byte("OggS\x00\x05"))) // the second goes on with a packet
	if at < 0 || at+oggPageHead > len(tail) {
		return 0
	}
	return int(min(binary.LittleEndian.Uint64(tail[at+len(lastPage):]), math.MaxInt32))
}
