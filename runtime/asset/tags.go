package asset

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// Tag is a named clip of a Sheet.
type Tag struct {
	Name   string
	Frames []int // in playing order: one cycle if it loops, else all of it
	Loop   bool
}

// The most frames that the repeats of a tag come to, and the most tags of a file.
const (
	maxTagFrames = 1 << 16
	MaxTags      = 1024
)

// Span is a tag as Aseprite keeps it.
type Span struct {
	Name              string
	From, To, Repeat  int // a Repeat of 0 has no end
	Reverse, PingPong bool
}

// Tag lists the frames as they play. As in Aseprite, each way of a ping-pong counts as one
// repeat, and the frame at a turn shows once.
func (t Span) Tag() Tag {
	var pass []int
	for i := t.From; i <= t.To; i++ {
		pass = append(pass, i)
	}
	if t.Reverse {
		slices.Reverse(pass)
	}
	bounces := t.PingPong && len(pass) > 1
	tag := Tag{Name: t.Name, Frames: slices.Clone(pass), Loop: t.Repeat <= 0}
	if tag.Loop && bounces {
		slices.Reverse(pass)
		tag.Frames = append(tag.Frames, pass[1:len(pass)-1]...)
	}
	for repeat := t.Repeat; repeat > 1 && len(tag.Frames) < maxTagFrames; repeat-- {
		if bounces {
			slices.Reverse(pass)
			tag.Frames = append(tag.Frames, pass[1:]...)
		} else {
			tag.Frames = append(tag.Frames, pass...)
		}
	}
	return tag
}

// frameName matches the end of a frame's name as Aseprite makes it, such as "hero #walk 3.aseprite".
var frameName = regexp.MustCompile(`(?:#(.+) )?(\d{1,5})(\.[A-Za-z]\w*)?$`)

// exported tells which of a sprite's frames a sheet holds. Its tags count the sprite's frames,
// though the export may have left out the empty ones, or all but those of one tag.
type exported struct {
	count    int
	numbers  []int                  // from the frames' names, if all have one and they rise
	usual    bool                   // the names are Aseprite's own, which count from 0
	underTag map[string]map[int]int // places in the sheet, by the tag and the number in their names
}

func readNames(names []string) exported {
	e := exported{count: len(names), usual: true, underTag: map[string]map[int]int{}}
	for place, name := range names {
		parts := frameName.FindStringSubmatch(name)
		if parts == nil {
			continue
		}
		number, _ := strconv.Atoi(parts[2]) // it is a few digits
		if tag := parts[1]; tag != "" {
			if e.underTag[tag] == nil {
				e.underTag[tag] = map[int]int{}
			}
			if _, taken := e.underTag[tag][number]; !taken {
				e.underTag[tag][number] = place
			}
		}
		if e.usual = e.usual && (parts[3] == ".ase" || parts[3] == ".aseprite"); e.numbers == nil || number > e.numbers[len(e.numbers)-1] {
			e.numbers = append(e.numbers, number)
		}
	}
	if len(e.numbers) < e.count {
		e.numbers = nil
	}
	return e
}

// placesFor returns, for any of the tags, the places in the sheet of the sprite's frames, and the number that its first frame goes by.
func (e exported) placesFor(spans []Span) func(Span) (places map[int]int, first int) {
	inOrder, byNumber := map[int]int{}, map[int]int{}
	for place := range e.count {
		inOrder[place] = place
	}
	for place, number := range e.numbers {
		byNumber[number] = place
	}
	some := func(is func(Span) bool) bool { return slices.ContainsFunc(spans, is) }
	fills := func(t Span) bool { return t.To-t.From+1 == e.count }
	fromZero := e.numbers == nil || e.numbers[e.count-1] == e.count-1
	fit := !some(func(t Span) bool { return t.To >= e.count })
	whole := fit && fromZero && (e.numbers != nil || some(func(t Span) bool { return t.To == e.count-1 }))
	switch {
	case !whole && some(func(t Span) bool { return e.underTag[t.Name] != nil }):
		return func(t Span) (map[int]int, int) {
			for number := range e.underTag[t.Name] {
				if number < t.From || number > t.To { // they count from the tag's start
					return e.underTag[t.Name], 0
				}
			}
			return e.underTag[t.Name], t.From
		}
	case fromZero && some(func(t Span) bool { return t.From >= e.count }) && some(fills):
		return func(t Span) (map[int]int, int) { // one tag was exported, and only its length tells which
			if fills(t) {
				return inOrder, 0
			}
			return nil, 0
		}
	case e.numbers != nil && (e.usual || !fit):
		return func(t Span) (map[int]int, int) { return byNumber, t.From }
	case fit:
		return func(t Span) (map[int]int, int) { return inOrder, t.From }
	}
	return nil
}

// addTags gives a sheet those tags of which it holds a frame. For their other frames it gains a blank one, at its end.
func (s *Sheet) addTags(spans []Span, names []string) error {
	count := len(s.Frames)
	if len(spans) > MaxTags {
		return fmt.Errorf("it is over the limit of %d tags", MaxTags)
	}
	placesOf := readNames(names).placesFor(spans)
	for _, t := range spans {
		if t.From < 0 || t.To < t.From || t.To >= max(MaxFrames, count) || placesOf == nil && t.To >= count {
			return fmt.Errorf("the tag %q runs from frame %d to %d, but the frames are 0 to %d", t.Name, t.From, t.To, count-1)
		}
	}
	for _, t := range spans {
		places, first := placesOf(t)
		tag, held := t.Tag(), 0
		for i, number := range tag.Frames {
			tag.Frames[i] = count
			if place, ok := places[number-t.From+first]; ok {
				tag.Frames[i], held = place, held+1
			}
		}
		if held == 0 {
			continue
		}
		if s.Tags = append(s.Tags, tag); held < len(tag.Frames) && len(s.Frames) == count {
			s.Frames = append(s.Frames, Frame{Size: s.Frames[0].Size, Seconds: s.Frames[0].Seconds})
		}
	}
	return nil
}
