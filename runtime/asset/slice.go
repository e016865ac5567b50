package asset

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// MaxFrames is the most frames that an image is sliced into.
const MaxFrames = 1 << 14

// Slicing cuts an image into equal frames, row by row.
type Slicing struct {
	Frame           image.Point // a side of 0 is the image's, less its margins
	Margin, Spacing int         // before the first frame, and between frames
}

// Boxes returns where the frames lie in an image of some size.
func (s Slicing) Boxes(size image.Point) []image.Rectangle {
	if s.Frame.X <= 0 {
		s.Frame.X = max(size.X-2*s.Margin, 1)
	}
	if s.Frame.Y <= 0 {
		s.Frame.Y = max(size.Y-2*s.Margin, 1)
	}
	var boxes []image.Rectangle
	for y := s.Margin; y+s.Frame.Y <= size.Y; y += s.Frame.Y + max(s.Spacing, 0) {
		for x := s.Margin; x+s.Frame.X <= size.X && len(boxes) < MaxFrames; x += s.Frame.X + max(s.Spacing, 0) {
			boxes = append(boxes, image.Rect(x, y, x+s.Frame.X, y+s.Frame.Y))
		}
	}
	return boxes
}

// Sheet returns an image's frames. If not one fits, the whole image is the only frame.
// An animation that is not cut up has its own.
func (s Slicing) Sheet(img *Image) *Sheet {
	if s == (Slicing{}) && img.Animation() != nil {
		return img.Animation()
	}
	if last := img.sliced.Load(); last != nil && last.Slicing == s {
		return last.sheet
	}
	sheet := &Sheet{}
	for _, box := range s.Boxes(img.size) {
		sheet.Frames = append(sheet.Frames, Frame{Image: img.Cut(box), Size: box.Size()})
	}
	if sheet.Frames == nil {
		sheet.Frames = []Frame{{Image: img, Size: img.size}}
	}
	img.sliced.Store(&sliced{s, sheet})
	return sheet
}

// sliced is how an image was last cut up.
type sliced struct {
	Slicing
	sheet *Sheet
}

// ParseFrames reads a list of frame numbers such as "0-3, 7, 6-4", out of count frames.
// An empty list means all of them.
func ParseFrames(list string, count int) ([]int, error) {
	if strings.TrimSpace(list) == "" {
		list = fmt.Sprint("0-", count-1)
	}
	list = strings.NewReplacer(" - ", "-", " -", "-", "- ", "-", "–", "-", "..", "-", ",", " ", ";", " ").Replace(list)
	var frames []int
	for part := range strings.FieldsSeq(list) {
		first, last, isRange := strings.Cut(part, "-")
		if !isRange {
			last = first
		}
		from, badFrom := strconv.Atoi(first)
		to, badTo := strconv.Atoi(last)
		switch {
		case badFrom != nil || badTo != nil || to < 0:
			return nil, fmt.Errorf("%.20q is not a frame's number or a range such as 0-3", part)
		case max(from, to) >= count:
			return nil, fmt.Errorf("there is no frame %d; the frames are 0 to %d", max(from, to), count-1)
		case len(frames) > MaxFrames:
			return nil, fmt.Errorf("it is over the limit of %d frames", MaxFrames)
		}
		for frames = append(frames, from); from != to; frames = append(frames, from) {
			from += min(max(to-from, -1), 1)
		}
	}
	if frames == nil {
		return nil, fmt.Errorf("%.20q names no frame", list)
	}
	return frames, nil
}

// FormatFrames writes frame numbers as ParseFrames reads them.
func FormatFrames(frames []int) string {
	var parts []string
	for len(frames) > 0 {
		run := 1
		for run < len(frames) && frames[run] == frames[0]+run {
			run++
		}
		part := strconv.Itoa(frames[0])
		if run > 1 {
			part += "-" + strconv.Itoa(frames[run-1])
		}
		parts, frames = append(parts, part), frames[run:]
	}
	return strings.Join(parts, ", ")
}
