package rewind

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Move is a way to step through a tick.
type Move struct {
	Title, Icon, Keys string

	way int
	to  func(j *flow.Journal, visit int) int
}

// Moves lists the ways, as their buttons stand.
var Moves = []Move{
	{"One pass back", "up", "Ctrl+Shift+F10", -1, (*flow.Journal).PreviousPass},
	{"One node back", "chevronLeft", "Shift+F10", -1, func(_ *flow.Journal, visit int) int { return visit - 1 }},
	{"One node forward", "chevronRight", "F10", 1, func(_ *flow.Journal, visit int) int { return visit + 1 }},
	{"One pass forward", "down", "Ctrl+F10", 1, (*flow.Journal).NextPass},
}

// Stepper lists every node and step that ran in the tick that is shown, with its values and what it changed.
type Stepper struct {
	Content fyne.CanvasObject

	ed      *edit.Editor
	journal *flow.Journal // never nil
	at      int
	list    *widgets.Rows
	status  *widgets.Label
}

// NewStepper returns the panel.
func NewStepper(ed *edit.Editor) *Stepper {
	s := &Stepper{ed: ed, journal: &flow.Journal{}, at: -1, status: widgets.NewDimLabel("")}
	s.status.Shrink = true
	s.list = widgets.NewRows(func() int { return len(s.journal.Visits) }, s.line)
	s.list.OnTapped = func(i int) { ed.StepTo(i) }
	bar := widgets.Row(2)
	for _, m := range Moves {
		button := widgets.NewButton(strings.Fields(m.Title)[1], m.Icon, func() { s.Move(m) }).WithLook(widgets.Flat).WithKeys(m.Keys)
		button.Tip = m.Title
		bar.Add(button)
	}
	bar.Add(widgets.Grow(widgets.Pad(8, 0, s.status)))
	s.Content = widgets.Column(0, widgets.Pad(6, 2, widgets.Sized(0, theme.RowHeight, bar)), widgets.Grow(s.list))
	return s
}

// Move pauses and steps. Past either end of a tick it goes on to the nearest one in which something ran,
// and at the end of the history it plays a new one.
func (s *Stepper) Move(m Move) {
	ed := s.ed
	if ed.SetPaused(true); !ed.Playing() {
		return
	}
	enter := func() bool {
		if m.way > 0 {
			return ed.StepTo(0)
		}
		return ed.StepTo(len(ed.Journal().Visits) - 1)
	}
	j, visit := ed.Stepping()
	if j == nil && enter() || j != nil && ed.StepTo(m.to(j, visit)) || ed.SeekActivity(m.way) && enter() {
		return
	}
	c := widgets.CanvasOf(s.list)
	if _, last := ed.Game().Span(); m.way < 0 || ed.Game().Frame() < last {
		widgets.Toast(c, map[int]string{-1: "Nothing ran shortly before this.", 1: "Nothing ran shortly after this."}[m.way])
		return
	}
	widgets.ToastError(c, ed.Step())
	if j, _ := ed.Stepping(); j == nil { // or a breakpoint has taken over
		enter()
	}
}

// Update shows the tick that the game is at. While the panel is out of sight, no tick is replayed for it.
func (s *Stepper) Update(showing bool) {
	j, at := s.ed.Stepping()
	if showing {
		j = s.ed.Journal()
	}
	if j == nil {
		if s.status.SetText("Pause the game to see what ran in a tick."); len(s.journal.Visits) > 0 {
			s.journal = &flow.Journal{}
			s.list.Refresh()
		}
		return
	}
	moved := j != s.journal || at != s.at
	s.journal, s.at = j, at
	s.status.SetText(s.state())
	if s.list.Refresh(); moved && len(j.Visits) > 0 {
		s.list.Reveal(min(at+1, len(j.Visits)-1))
		s.list.Reveal(max(at, 0))
	}
}

func (s *Stepper) state() string {
	tick, count := s.ed.Game().Frame(), len(s.journal.Visits)
	switch {
	case count == 0:
		return fmt.Sprintf("Tick %d: no node, step or script ran. Step back to find the last that did.", tick)
	case s.journal.Missed > 0:
		return fmt.Sprintf("Tick %d: %d of the first %d; %d more ran.", tick, s.at+1, count, s.journal.Missed)
	case s.at < 0:
		return fmt.Sprintf("Tick %d: %d ran. Click one, or step.", tick, count)
	}
	return fmt.Sprintf("Tick %d: %d of %d. The scene and the cards show the tick's end.", tick, s.at+1, count)
}

func (s *Stepper) line(i int) widgets.Line {
	v := &s.journal.Visits[i]
	line := widgets.Line{Text: sayCause(s.ed, play.Cause{Place: v.Place, Authored: true}, ""), Icon: "component", Depth: min(v.Depth, 10),
		Note: strings.Replace(v.Thing, "@scene", "the scene", 1), Selected: i == s.at}
	part, found := form.At(s.ed.Doc, v.Place)
	if line.Tip = line.Text; found {
		line.Text, line.Icon = sayForm(part), part.Icon
	}
	var details []string
	for port, a := range v.Values {
		text := short(a.Last)
		if a.Last.Kind() == value.KindRecord {
			text = a.Text()
		}
		if port != flow.Answer {
			text = strings.TrimPrefix(port, "_") + " " + text
		}
		if port != flow.Delay && port != "source" {
			details = append(details, text)
		}
	}
	for _, e := range v.Effects {
		if e.Refused != nil {
			details, line.IconColor = append(details, sayRefusal(e.Refused, 1)), theme.Warning
			continue
		}
		name := strings.TrimSpace(e.Title + " " + field.LastName(e.Path))
		details, line.IconColor = append(details, name+" "+sayValue(s.ed, e.From)+" → "+sayValue(s.ed, e.To)), theme.Playing
	}
	line.Detail, line.Tip = strings.Join(details, "  ·  "), strings.Join(append([]string{line.Tip}, details...), "\n")
	if p := v.Pass; p != nil {
		line.Rule, line.Note = p.First == i, fmt.Sprint("pass ", p.Index+1)
		if !p.Item.Last.Equal(value.Int(p.Index)) {
			line.Note += ": " + widgets.Ellipsis(p.Item.Text(), 120, theme.TextSize, fyne.TextStyle{})
		}
	}
	return line
}
