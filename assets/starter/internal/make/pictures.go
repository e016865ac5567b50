package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
)

// art is blocks of text, each a title line and then rows of frames that stand side by side, 16 by
// 16 letters each. A title is the picture's name and its clips, as name:from-to:milliseconds.
//
//go:embed art.txt
var art string

const side, zoom = 16, 2

var inks = map[rune]uint32{
	'k': 0x1f1b33, 'w': 0xf7f4ea, 'l': 0xb9c2d4, 'm': 0x8590aa, 'd': 0x565f7e, 'D': 0x3a4060,
	's': 0xf8c99e, 'S': 0xdb9770, 'r': 0xe8484f, 'R': 0xa12845, 'p': 0xff9e9a, 'o': 0xf29132,
	'y': 0xffd54a, 'Y': 0xfff1a6, 'g': 0x5fbd4c, 'G': 0x35874a, 'h': 0xa5e368, 'H': 0x245c43,
	'b': 0x3f8fe3, 'B': 0x2b59ad, 'c': 0x93dcf7, 'n': 0x9a6240, 'N': 0x6b3f36, 't': 0xc68f56,
	'e': 0xedd397, 'E': 0xd8b677, 'v': 0x9a62d9, 'V': 0x5e3a9e,
}

func pictures() (map[string][]byte, error) {
	files := map[string][]byte{}
	for block := range strings.SplitSeq(strings.TrimSpace(art), "\n\n") {
		lines := strings.Split(block, "\n")
		title := strings.Fields(lines[0])
		rows := lines[1:]
		if title[0] == "tiles" {
			rows = withGround(rows)
		}
		picture, err := draw(rows)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", title[0], err)
		}
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, picture); err != nil {
			return nil, err
		}
		files[title[0]+".png"] = encoded.Bytes()
		if len(title) > 1 {
			if files[title[0]+".json"], err = sheet(title[0], title[1:], picture.Rect.Dx()/(side*zoom)); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func draw(rows []string) (*image.NRGBA, error) {
	width := len(strings.ReplaceAll(rows[0], " ", ""))
	picture := image.NewNRGBA(image.Rect(0, 0, width*zoom, len(rows)*zoom))
	for y, row := range rows {
		if row = strings.ReplaceAll(row, " ", ""); len(row) != width || width%side != 0 || len(rows)%side != 0 {
			return nil, fmt.Errorf("row %d of %d has %d letters", y+1, len(rows), len(row))
		}
		for x, letter := range row {
			if ink, ok := inks[letter]; ok {
				for i := range zoom * zoom {
					picture.SetNRGBA(x*zoom+i%zoom, y*zoom+i/zoom, color.NRGBA{uint8(ink >> 16), uint8(ink >> 8), uint8(ink), 255})
				}
			}
		}
	}
	return picture, nil
}

// sheet describes a row of frames as Aseprite would.
func sheet(name string, clips []string, count int) ([]byte, error) {
	type object = map[string]any
	frames, tags := make([]object, count), []object{}
	for _, clip := range clips {
		var from, to, duration int
		tag, numbers, _ := strings.Cut(clip, ":")
		if _, err := fmt.Sscanf(numbers, "%d-%d:%d", &from, &to, &duration); err != nil {
			return nil, fmt.Errorf("%s: %w", clip, err)
		}
		tags = append(tags, object{"name": tag, "from": from, "to": to, "direction": "forward"})
		for i := from; i <= to; i++ {
			frames[i] = object{"frame": object{"x": i * side * zoom, "y": 0, "w": side * zoom, "h": side * zoom}, "duration": duration}
		}
	}
	text, err := json.MarshalIndent(object{"frames": frames, "meta": object{"image": name + ".png", "frameTags": tags}}, "", "  ")
	return append(text, '\n'), err
}
