package rewind

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/play"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// sampleTicks is how many ticks the profiler averages, so that its figures stand still long enough to read.
const sampleTicks = 30

// Profiler shows the time that each component and each flow takes in a tick.
type Profiler struct {
	Content fyne.CanvasObject

	ed      *edit.Editor
	costs   []play.Cost
	total   time.Duration
	sampled int // the frame of the last sample
	summary *widgets.Label
	list    *widgets.Rows
	empty   *widgets.Hint
}

// NewProfiler returns the panel.
func NewProfiler(ed *edit.Editor) *Profiler {
	p := &Profiler{ed: ed, summary: widgets.NewDimLabel(""),
		empty: widgets.NewHint("profiler", "Play with this tab open to see what each component and flow costs.")}
	p.summary.Shrink = true
	p.list = widgets.NewRows(func() int { return len(p.costs) }, p.line)
	p.list.OnTapped = func(i int) { ed.Reveal(p.costs[i].Place) }
	p.Content = widgets.Grow(widgets.Column(0, widgets.Pad(10, 2, widgets.Sized(0, theme.RowHeight, p.summary)), widgets.Grow(p.list)), p.empty)
	return p
}

// Update takes a sample if one is due. The game is timed only while the panel is showing.
func (p *Profiler) Update(showing bool) {
	game := p.ed.Game()
	if game == nil {
		return
	}
	game.SetProfiling(showing)
	if frame := game.Frame(); frame >= p.sampled && frame < p.sampled+sampleTicks && !p.ed.Paused() {
		return
	}
	p.sampled = game.Frame()
	costs := game.TakeProfile()
	if costs == nil {
		return
	}
	p.costs, p.total = costs, 0
	for _, cost := range costs {
		p.total += cost.Time
	}
	p.summary.SetText(fmt.Sprintf("%s a tick, of the %.1f ms that one lasts. Timing adds a little to each call.", milliseconds(p.total), 1000*world.Dt))
	widgets.SetVisible(p.empty, len(costs) == 0)
	p.list.Refresh()
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3f ms", d.Seconds()*1000) }

func (p *Profiler) line(i int) widgets.Line {
	cost := p.costs[i]
	line := widgets.Line{Text: "Flow of " + cost.Thing, Icon: "flow", IconColor: theme.Accent,
		Detail: "× " + strings.TrimSuffix(fmt.Sprintf("%.1f", cost.Calls), ".0") + " a tick",
		Note:   fmt.Sprintf("%s    %.0f%%", milliseconds(cost.Time), 100*float64(cost.Time)/float64(max(p.total, 1)))}
	if def := p.ed.Doc.Registry().Get(cost.Component); def != nil {
		line.Text, line.Icon, line.IconColor = def.Label, def.Icon, theme.Category(def.Category)
	} else if cost.Component != "" {
		line.Text, line.Icon = cost.Component, "component"
	} else if cost.Blueprint != "" {
		line.Text = "Flow of each spawned " + cost.Blueprint
	}
	return line
}
