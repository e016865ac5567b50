package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/hajimehoshi/go-mp3"
)

// mp3Header is the first four bytes of a frame.
type mp3Header uint32

const (
	mp3NoCRC   mp3Header = 1 << 16
	mp3Padded  mp3Header = 1 << 9
	mp3Bitrate mp3Header = 15 << 12
	mp3Stream  mp3Header = 0xfffe0c00 // what all the frames of a file share

	mpeg25, mpeg2, mpeg1 = 0, 2, 3
	mp3DecoderDelay      = 529 // samples
)

func mp3HeaderOf(data []byte) (h mp3Header, ok bool) {
	if len(data) < 4 {
		return 0, false
	}
	h = mp3Header(binary.BigEndian.Uint32(data))
	return h, h>>21 == 0x7ff && h.version() != 1 && h.layer() != 4 && h&mp3Bitrate != mp3Bitrate && h>>10&3 != 3
}

func (h mp3Header) version() int  { return int(h >> 19 & 3) }
func (h mp3Header) layer() int    { return 4 - int(h>>17&3) }
func (h mp3Header) channels() int { return 2 - int(h>>6&3)/3 }
func (h mp3Header) rate() int {
	return [4]int{44100, 48000, 32000, 1}[h>>10&3] / [4]int{4, 1, 2, 1}[h.version()]
}

func (h mp3Header) samples() int {
	if h.version() == mpeg1 {
		return 1152
	}
	return 576
}

// size is that of a whole frame of Layer III.
func (h mp3Header) size() int {
	kilobits := [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if h.version() == mpeg1 {
		kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	}
	return h.samples()*125*kilobits[h>>12&15]/h.rate() + int(h>>9&1)
}

// side returns where a frame's side information starts and ends; its main data follows.
func (h mp3Header) side() (from, to int) {
	if from = 4; h&mp3NoCRC == 0 {
		from = 6
	}
	if h.version() == mpeg1 {
		return from, from + 2 + 15*h.channels()
	}
	return from, from + 1 + 8*h.channels()
}

func startsAsMP3(data []byte) bool {
	_, ok := mp3HeaderOf(bytes.TrimLeft(data, "\x00"))
	return ok
}

// mp3Frames returns the frames of a file, without the tags and rubbish between them.
func mp3Frames(data []byte) (frames [][]byte, err error) {
	data = bytes.TrimLeft(data, "\x00")
	if h, ok := mp3HeaderOf(data); ok && h.layer() != 3 {
		return nil, unplayable(fmt.Sprint("MPEG audio of layer ", h.layer()))
	} else if ok && h&mp3Bitrate == 0 {
		return nil, unplayable("an MP3 of a free bit rate")
	}
	var first mp3Header
	for inStep := false; len(data) >= 4; {
		h, ok := mp3HeaderOf(data)
		_, main := h.side()
		ok = ok && h.layer() == 3 && h.size() >= main && h.size() <= len(data) && (frames == nil || (h^first)&mp3Stream == 0)
		if ok && !inStep && h.size() < len(data) { // rubbish may look like one header, but hardly like two
			next, follows := mp3HeaderOf(data[h.size():])
			ok = follows && (h^next)&mp3Stream == 0
		}
		if inStep = ok; ok {
			first, frames, data = h, append(frames, data[:h.size()]), data[h.size():]
		} else {
			data = data[1:]
		}
	}
	switch {
	case frames == nil:
		return nil, errors.New("it holds no MP3 frame")
	case first.version() == mpeg25:
		return nil, unplayable(fmt.Sprintf("an MP3 of %d Hz (MPEG 2.5)", first.rate()))
	}
	return frames, nil
}

// mp3Notes reads the frame with no sound that an encoder puts first, and the silence that it says it added at each end.
func mp3Notes(frame []byte) (isNotes bool, before, after int) {
	h, _ := mp3HeaderOf(frame)
	from, to := h.side()
	at := 4 + to - from
	if !HasAt(frame, at, "Xing") && !HasAt(frame, at, "Info") || len(frame) < at+8 {
		return HasAt(frame, 36, "VBRI"), 0, 0
	}
	parts := frame[at+7] & 15 // of four bytes each, but for a table of a hundred
	at += 8 + 4*bits.OnesCount8(parts) + 96*int(parts>>2&1)
	if len(frame) < at+24 || !HasAt(frame, at, "LAME") && !HasAt(frame, at, "Lav") {
		return true, 0, 0
	}
	both := int(binary.BigEndian.Uint32(frame[at+20:]) & 0xffffff)
	return true, both >> 12, both & 0xfff
}

func readMP3(data []byte) Decoder {
	frames, err := mp3Frames(data)
	if err != nil {
		return func() (*Samples, error) { return nil, err }
	}
	h, _ := mp3HeaderOf(frames[0])
	skip, length := 0, 0
	if isNotes, before, after := mp3Notes(frames[0]); isNotes {
		if frames = frames[1:]; before > 0 {
			skip, length = before+mp3DecoderDelay, max(len(frames)*h.samples()-before-after, 0)
		}
	}
	if h.version() == mpeg2 {
		frames = withoutPadding(frames)
	}
	clean := bytes.Join(frames, nil)
	return func() (*Samples, error) {
		decoder, err := mp3.NewDecoder(bytes.NewBuffer(clean)) // one that could seek would measure the whole file first
		if err != nil {
			return nil, err
		}
		raw, block := make([]byte, 2048), make([]float32, 1024)
		return &Samples{Rate: h.rate(), Speakers: "LR", skip: skip, length: length, Next: func() ([]float32, error) {
			n, err := decoder.Read(raw)
			for i := range n / 2 {
				block[i] = float32(int16(binary.LittleEndian.Uint16(raw[2*i:]))) / 32768
			}
			return block[:n/2], err
		}}, nil
	}
}

// withoutPadding moves the data of MPEG-2 frames into frames of the next bit rate with no padding byte, which go-mp3 miscounts.
// A frame's main data may start in those before it, so all of it is laid out anew, each part as early as it may be.
func withoutPadding(frames [][]byte) (made [][]byte) {
	const farthestBack = 255
	var old, laid []byte // all the main data
	room := 0            // for it, in the frames that were made
	for _, frame := range frames {
		h, _ := mp3HeaderOf(frame)
		from, to := h.side()
		side := frame[from:to]
		start, length := len(old)-int(side[0]), 0
		old = append(old, frame[to:]...)
		for channel := range h.channels() {
			bit := 8 + h.channels() + 63*channel
			length += int(binary.BigEndian.Uint32(side[bit/8:]) >> (20 - bit%8) & 0xfff)
		}
		h = h&^(mp3Padded|mp3Bitrate) | mp3NoCRC | min(h>>12&15+1, 14)<<12
		head := append(binary.BigEndian.AppendUint32(make([]byte, 0, h.size()), uint32(h)), side...)
		if start < 0 { // its data was cut off the file's start
			clear(head[4:])
			start, length = 0, 0
		}
		laid = append(laid, make([]byte, max(room-farthestBack-len(laid), 0))...)
		head[4] = byte(room - len(laid))
		room += h.size() - len(head)
		laid = append(laid, old[start:min(start+(length+7)/8, len(old))]...)
		laid, made = laid[:min(len(laid), room)], append(made, head)
	}
	laid = append(laid, make([]byte, room-len(laid))...)
	for i, head := range made {
		size := cap(head) - len(head)
		made[i], laid = append(head, laid[:size]...), laid[size:]
	}
	return made
}
