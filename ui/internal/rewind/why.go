package rewind

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const (
	// An inquiry into a value that changes all the time ends at so many rows, or so many changes.
	enoughRows, enoughChanges = 500, 10_000
	// inquiryTime is how long an inquiry may keep the window from answering.
	inquiryTime = 30 * time.Millisecond
)

// Why answers "Why this value?": it lists each change to a value, newest first, with what made it.
type Why struct {
	Content fyne.CanvasObject

	ed      *edit.Editor
	soon    func(func())
	title   *widgets.Label
	status  *widgets.Label
	list    *widgets.Rows
	inquiry *play.Inquiry
	thing   string // the title of the Thing that was asked about, or ""
	asked   playtest.Expectation
	runs    []run
	refused []refusals // they stand above the runs
	changes int
	picked  int

	oldest    []play.Change // those of the oldest tick so far
	oldestRow int           // the first row that holds them
}

// run is one change, or those that the same causes made tick after tick. Its Frame and By are the last one's.
type run struct {
	play.Change
	first int
	tick  []play.Change // of several ticks, what the last holds
}

// refusals is the changes that one cause was refused for one reason. Its Change is the last of them.
type refusals struct {
	play.Change
	first, count int
}

func (y *Why) addRefused(c play.Change) {
	i := slices.IndexFunc(y.refused, func(r refusals) bool {
		a, b := cause(r.Change), cause(c)
		a.Record, b.Record = 0, 0 // Things of one name are one cause
		return r.Refused.Why == c.Refused.Why && a == b
	})
	if i < 0 {
		i, y.refused = len(y.refused), append(y.refused, refusals{Change: c})
	}
	y.refused[i].first = c.Frame
	y.refused[i].count++
}

// row returns what a line of the list stands for, and how many refusals that is.
func (y *Why) row(i int) (_ run, refused int) {
	if i < len(y.refused) {
		r := y.refused[i]
		return run{Change: r.Change, first: r.first}, r.count
	}
	return y.runs[i-len(y.refused)], 0
}

// add lists changes that are older than all so far, newest first.
func (y *Why) add(changes []play.Change) {
	y.changes += len(changes)
	changes = slices.DeleteFunc(changes, func(c play.Change) bool {
		if c.Refused != nil {
			y.addRefused(c)
		}
		return c.Refused != nil
	})
	for len(changes) > 0 {
		n := 1
		for n < len(changes) && changes[n].Frame == changes[0].Frame {
			n++
		}
		y.addTick(changes[:n])
		changes = changes[n:]
	}
}

func (y *Why) addTick(tick []play.Change) {
	alike := func(a, b play.Change) bool { return len(a.By) > 0 && slices.Equal(a.By, b.By) && a.Frame == b.Frame+1 }
	if slices.EqualFunc(y.oldest, tick, alike) {
		r := y.runs[y.oldestRow]
		if r.From, r.first = tick[len(tick)-1].From, tick[0].Frame; r.tick == nil {
			r.tick = y.oldest
		}
		y.runs = append(y.runs[:y.oldestRow], r)
	} else {
		y.oldestRow = len(y.runs)
		for _, c := range tick {
			y.runs = append(y.runs, run{Change: c, first: c.Frame})
		}
	}
	y.oldest = tick
}

func (y *Why) hasEnough() bool {
	return len(y.runs)+len(y.refused) >= enoughRows || y.changes >= enoughChanges
}

// NewWhy returns the panel. Soon is as for NewPaths.
func NewWhy(ed *edit.Editor, soon func(func())) *Why {
	y := &Why{ed: ed, soon: soon, title: widgets.NewHeading(""), status: widgets.NewDimLabel("")}
	y.status.Shrink = true
	y.list = widgets.NewRows(func() int { return len(y.refused) + len(y.runs) }, y.line)
	y.list.OnTapped = y.goTo
	heading := widgets.Sized(0, theme.RowHeight, widgets.Row(10, y.title, widgets.Grow(y.status)))
	y.Content = widgets.Column(0, widgets.Pad(10, 2, heading), widgets.Grow(y.list))
	return y
}

// target names a row's value as the game does. A variable's path is "vars.name".
func target(ed *edit.Editor, id edit.ID, path string) (playtest.Expectation, bool) {
	if name, isVariable := strings.CutPrefix(path, "vars."); isVariable && (id == 0 || id == ed.Doc.SceneID()) {
		return playtest.Expectation{Path: name}, ed.Playing()
	}
	if t := ed.Thing(id); t != nil && ed.Playing() {
		return playtest.Expectation{Thing: t.ID(), Path: path}, true
	}
	return playtest.Expectation{}, false
}

// Ask pauses the game and looks into one of a Thing's values, named as a card's row names it.
func (y *Why) Ask(id edit.ID, path string) {
	asked, ok := target(y.ed, id, path)
	if !ok {
		return
	}
	y.ed.SetPaused(true)
	y.thing, y.asked, y.refused = "", asked, nil
	title := "Variable " + asked.Path
	if asked.Thing != 0 {
		y.thing = y.ed.Thing(id).Title()
		title = y.thing + ": " + y.label(id, path)
	}
	y.title.SetText(title)
	y.inquiry, y.runs, y.oldest, y.changes, y.picked = y.ed.Game().Why(asked.Thing, asked.Path), nil, nil, 0, -1
	y.search(y.inquiry)
}

// label names a value as its card and its row do.
func (y *Why) label(id edit.ID, path string) string {
	spec := y.ed.Read([]edit.ID{id}, path).Spec
	if spec == nil {
		return path
	}
	if def := y.ed.Doc.Registry().Get(field.ParseMember(path).Component); def != nil {
		return def.Label + " " + spec.Label
	}
	return spec.Label
}

func (y *Why) search(inquiry *play.Inquiry) {
	if inquiry != y.inquiry || !y.ed.Playing() {
		return
	}
	more := true
	for began := time.Now(); more && time.Since(began) < inquiryTime && !y.hasEnough(); {
		var found []play.Change
		found, more = inquiry.Next()
		y.add(found)
	}
	switch {
	case more && !y.hasEnough():
		y.status.SetText("Looking back, at " + clock(inquiry.Reached(), 0) + "…")
		y.soon(func() { y.search(inquiry) })
	case len(y.refused) > 0:
		refused := 0
		for _, r := range y.refused {
			refused += r.count
		}
		y.status.SetText(fmt.Sprintf("Each change since %s: %d refused, %d made. Click one to go to its cause.", clock(inquiry.Reached(), 0), refused, y.changes-refused))
	case len(y.runs) == 0:
		y.status.SetText("Nothing has changed it since " + clock(inquiry.Reached(), 0) + ".")
	default:
		y.status.SetText("Each change since " + clock(inquiry.Reached(), 0) + ". Click one to go to its moment and its cause.")
	}
	y.list.Refresh()
}

// cause returns the author's own node, step or line behind a change, or else the built-in that began it.
func cause(c play.Change) play.Cause {
	if i := slices.IndexFunc(c.By, func(by play.Cause) bool { return by.Authored }); i >= 0 {
		return c.By[i]
	}
	return c.By[len(c.By)-1]
}

func (y *Why) line(i int) widgets.Line {
	c, refused := y.row(i)
	line := widgets.Line{Text: sayValue(y.ed, c.From) + " → " + sayValue(y.ed, c.To), Icon: "edit", IconColor: theme.Warning,
		Detail: "By hand, or by a change of scene", Note: fmt.Sprintf("%s   tick %d", clock(c.Frame, 2), c.Frame), Selected: i == y.picked}
	if !c.From.IsSet() {
		line.Text = "began as " + sayValue(y.ed, c.To)
	}
	if c.first < c.Frame {
		line.Note = fmt.Sprintf("%s–%s   ticks %d–%d", clock(c.first, 2), clock(c.Frame, 2), c.first, c.Frame)
	}
	if len(c.By) == 0 {
		return line
	}
	by := cause(c.Change)
	var causes []string
	for _, c := range slices.Backward(append([]play.Change{c.Change}, c.tick...)) {
		if said := sayCause(y.ed, cause(c), y.thing); !slices.Contains(causes, said) {
			causes = append(causes, said)
		}
	}
	line.Detail, line.Icon, line.IconColor = strings.Join(causes, "; "), "component", nil
	if def := y.ed.Doc.Registry().Get(by.Component); def != nil {
		line.Icon, line.IconColor = cmp.Or(def.Icon, "component"), theme.Category(def.Category)
	} else if by.Member == "flow" {
		line.Icon, line.IconColor = "flow", theme.Accent
	}
	if refused > 0 {
		line.Text, line.Icon, line.IconColor = sayRefusal(c.Refused, refused), "shield", theme.Warning
	}
	var chain []string
	for _, by := range c.By {
		chain = append(chain, sayCause(y.ed, by, ""))
	}
	line.Tip = strings.Join(chain, "\ncalled by ")
	return line
}

func sayRefusal(r *world.Refusal, times int) string {
	if times > 1 {
		return fmt.Sprintf("%d refused: %s", times, r.Why)
	}
	return r.Tried + " refused: " + r.Why
}

func sayValue(ed *edit.Editor, v value.Value) string {
	if v.Kind() == value.KindThing && ed.Playing() {
		return ed.Game().World().Thing(v.Thing()).Title()
	}
	return short(v)
}

// short shows a Value with no more decimals than a person reads.
func short(v value.Value) string {
	return v.MapLeaves(func(leaf value.Value) value.Value {
		if n := leaf.Num(); n != 0 && math.Abs(n) < 1e9 {
			return value.Num(math.Round(n*1000) / 1000)
		}
		return leaf
	}).String()
}

func (y *Why) goTo(i int) {
	c, _ := y.row(i)
	y.picked = i
	y.list.Refresh()
	if y.ed.Seek(c.Frame); len(c.By) == 0 {
		return
	}
	// A script's line says more than the start of its body.
	if by := cause(c.Change); by.Node == "" || by.ScriptLine > 0 || !y.ed.StepTo(y.visitOf(c.Change)) {
		y.ed.Reveal(by.Place)
	}
}

// visitOf returns the run of its node or step, among all in the tick that is shown, that made a change; or -1.
func (y *Why) visitOf(c play.Change) int {
	j, by, last := y.ed.Journal(), cause(c), -1
	if j == nil {
		return -1
	}
	made := func(e flow.Effect) bool {
		if c.Refused != nil {
			return e.Refused != nil && *e.Refused == *c.Refused
		}
		return e.Thing == y.asked.Thing && strings.EqualFold(e.Path, y.asked.Path) && e.From.Equal(c.From) && e.To.Equal(c.To)
	}
	for i, v := range slices.Backward(j.Visits) {
		if v.Node == by.Node && v.Member == by.Member && v.Component == by.Component && v.Thing == by.Thing {
			if last = max(last, i); slices.ContainsFunc(v.Effects, made) {
				return i
			}
		}
	}
	return last
}
