package rewind

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/runtime/play"
	"diorama/runtime/value"
)

const (
	// enoughChanges ends an inquiry into a value that changes all the time.
	enoughChanges = 500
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
	changes []play.Change
	picked  int
}

// NewWhy returns the panel. Soon is as for NewPaths.
func NewWhy(ed *edit.Editor, soon func(func())) *Why {
	y := &Why{ed: ed, soon: soon, title: widgets.NewHeading(""), status: widgets.NewDimLabel("")}
	y.status.Shrink = true
	y.list = widgets.NewRows(func() int { return len(y.changes) }, y.line)
	y.list.OnTapped = y.goTo
	heading := widgets.Sized(0, theme.RowHeight, widgets.Row(10, y.title, widgets.Grow(y.status)))
	y.Content = widgets.Column(0, widgets.Pad(10, 2, heading), widgets.Grow(y.list))
	return y
}

// target names a row's value as the game does. A variable's path is "vars.name".
func target(ed *edit.Editor, id edit.ID, path string) (playtest.Expectation, bool) {
	if name, isVariable := strings.CutPrefix(path, "vars."); isVariable && (id == 0 || id == ed.SceneID()) {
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
	if asked.Thing != 0 {
		path = y.ed.Thing(id).Title() + ": " + path
	}
	y.title.SetText(path)
	y.inquiry, y.changes, y.picked = y.ed.Game().Why(asked.Thing, asked.Path), nil, -1
	y.search(y.inquiry)
}

func (y *Why) search(inquiry *play.Inquiry) {
	if inquiry != y.inquiry || !y.ed.Playing() {
		return
	}
	more := true
	for began := time.Now(); more && time.Since(began) < inquiryTime && len(y.changes) < enoughChanges; {
		var found []play.Change
		found, more = inquiry.Next()
		y.changes = append(y.changes, found...)
	}
	switch {
	case more && len(y.changes) < enoughChanges:
		y.status.SetText("Looking back, at " + clock(inquiry.Reached(), 0) + "…")
		y.soon(func() { y.search(inquiry) })
	case len(y.changes) == 0:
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
	c := y.changes[i]
	line := widgets.Line{Text: y.show(c.From) + " → " + y.show(c.To), Icon: "edit", IconColor: theme.Warning,
		Detail: "by hand, or by a change of scene", Aside: fmt.Sprintf("%s   tick %d", clock(c.Frame, 2), c.Frame), Selected: i == y.picked}
	if !c.From.IsSet() {
		line.Text = "began as " + y.show(c.To)
	}
	if len(c.By) == 0 {
		return line
	}
	by := cause(c)
	line.Detail, line.Icon, line.IconColor = by.Subject(), "component", nil
	if writer := c.By[0]; writer != by {
		line.Detail = writer.Component + "." + strings.TrimPrefix(writer.Member, "actions.") + ", from " + line.Detail
	}
	if def := y.ed.Registry().Get(by.Component); def != nil {
		line.Icon, line.IconColor = def.Icon, theme.Category(def.Category)
	} else if by.Member == "flow" {
		line.Icon, line.IconColor = "flow", theme.Accent
	}
	var chain []string
	for _, by := range c.By {
		chain = append(chain, by.Subject())
	}
	line.Tip = strings.Join(chain, "\ncalled by ")
	return line
}

func (y *Why) show(v value.Value) string {
	if v.Kind() == value.KindThing && y.ed.Playing() {
		return y.ed.Game().World().Thing(v.Thing()).Title()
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
	if i < 0 {
		return
	}
	c := y.changes[i]
	y.picked = i
	y.list.Refresh()
	if y.ed.Seek(c.Frame); len(c.By) > 0 {
		y.ed.Reveal(cause(c).Place)
	}
}
