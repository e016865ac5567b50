// Package sweep is the Sweep panel: it plays the game over a range of one value, and charts what comes of that.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/explore"
	"diorama/internal/project"
	"diorama/internal/sweep"
	"diorama/internal/words"
	"diorama/runtime/field"
	"diorama/runtime/play"
	"diorama/runtime/value"
	explorer "diorama/ui/internal/explore"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const (
	nobody   = "Nobody"
	atRandom = "At random"
)

// Panel sweeps one number of the current tab's scene, as that stands, saved or not.
type Panel struct {
	Content fyne.CanvasObject
	// OnWatch is asked to open a run. OnStop is asked to end play, and then to call next.
	OnWatch func(scene string, change func(*play.Options), drive func(*play.Game))
	OnStop  func(next func())

	ed    *edit.Editor
	later func(work func() func())

	doc            *edit.Document
	blueprint      string // that the Things are of, if any
	ids            []edit.ID
	path           string
	until, measure explore.Suggestion
	suggestions    []explore.Suggestion

	sweep  *sweep.Sweep // that gave the chart's points
	cancel context.CancelFunc
	busy   bool

	title, status, percent  *widgets.Label
	values, runs, target    *widgets.Entry
	ending, measured, plays *widgets.Select
	run, find, keep         *widgets.Button
	chart                   *chart
}

// New returns the panel. Later must run work in another goroutine, and what that returns in the window's.
func New(ed *edit.Editor, later func(work func() func())) *Panel {
	p := &Panel{ed: ed, later: later, cancel: func() {}, title: widgets.NewHeading(""), status: widgets.NewDimLabel(""), percent: widgets.NewDimLabel("%"),
		values: widgets.NewEntry(nil), runs: widgets.NewEntry(nil), target: widgets.NewEntry(nil),
		ending: widgets.NewSelect(nil, nil), measured: widgets.NewSelect(nil, nil), plays: widgets.NewSelect(nil, nil)}
	p.title.Shrink, p.status.Shrink, p.chart = true, true, newChart(p.pick)
	p.values.Tip = "A list such as 10,20,30, or a range with its step, such as 10..50:10"
	p.runs.SetValue("50")
	p.ending.Placeholder, p.measured.Placeholder = "Choose…", "Choose…"
	p.ending.OnOpen = func() {
		p.offer(p.ending, &p.until, func(s explore.Suggestion) bool { return s.Group != explore.Numbers })
	}
	p.measured.OnOpen = func() {
		p.offer(p.measured, &p.measure, func(s explore.Suggestion) bool { return !explore.IsPhrase(s.Text) && s.Title != anyScreen })
	}
	p.run = widgets.NewButton("Sweep", "play", func() {
		if p.busy {
			p.Stop()
		} else {
			p.start(false)
		}
	}).WithLook(widgets.Primary)
	p.find = widgets.NewButton("Find it", "target", func() { p.start(true) })
	p.target.OnDone = func(committed bool) {
		if committed {
			p.start(true)
		}
	}
	p.keep = widgets.NewButton("Keep", "pin", p.keepValue)
	line := func(label string, controls ...fyne.CanvasObject) fyne.CanvasObject {
		return widgets.Sized(0, theme.RowHeight, widgets.Row(6, append([]fyne.CanvasObject{widgets.Sized(66, 0, widgets.NewDimLabel(label))}, controls...)...))
	}
	form := widgets.Column(4, widgets.Sized(0, theme.RowHeight, p.title), line("Values", widgets.Grow(p.values)), line("Ends when", widgets.Grow(p.ending)),
		line("Measure", widgets.Grow(p.measured)), line("Player", widgets.Grow(p.plays)), line("Runs", widgets.Grow(p.runs), p.run),
		line("Aim for", widgets.Grow(p.target), p.percent, p.find))
	under := widgets.Sized(0, theme.RowHeight, widgets.Row(10, widgets.Grow(p.status), p.keep))
	p.Content = widgets.Row(0, widgets.Pad(8, 4, widgets.Sized(244, 0, form)), widgets.Divider(),
		widgets.Grow(widgets.Column(0, widgets.Grow(p.chart), widgets.Pad(8, 4, under))))
	return p
}

// anyScreen is the likeliest end of a run.
const anyScreen = "any screen is shown"

// Open makes the panel ready for a value of some Things, or for a variable such as "vars.gold".
func (p *Panel) Open(ids []edit.ID, path string) {
	p.Stop()
	p.doc, p.ids, p.path, p.sweep = p.ed.Tab(), slices.Clone(ids), path, nil
	p.blueprint = p.ed.EditingBlueprint()
	now, spec := p.ed.Variables().Get(strings.TrimPrefix(path, "vars.")), field.Number(path, 0, "")
	if p.title.SetText(strings.TrimPrefix(path, "vars.")); !p.isVariable() {
		reading, who := p.ed.Read(ids, path), p.ed.Name(ids[0])
		if now, spec = reading.Value, reading.Spec; len(ids) > 1 {
			who = words.Count(len(ids), "Thing")
		}
		p.title.SetText(who + ": " + spec.Label)
	}
	p.values.SetValue(rangeAround(now.Num(), spec))
	p.chart.reset(now.Num())
	p.suggest()
	p.say("Sweep plays the game many times at each value.")
}

func (p *Panel) isVariable() bool { return strings.HasPrefix(p.path, "vars.") }

// rangeAround proposes about six round values up to twice a number.
func rangeAround(n float64, spec *field.Spec) string {
	size := math.Abs(n) / 3
	if size == 0 {
		size = 1
	}
	step := niceStep(size)
	if n == math.Floor(n) && (math.Abs(n) > 1 || spec.Type == field.TypeInteger) {
		step = max(step, 1)
	}
	step = math.Copysign(step, n)
	var values []float64
	for i := 1.0; i <= max(math.Ceil(2*n/step), 5); i++ {
		if v, err := spec.Coerce(value.Num(tidy(i * step))); err == nil && v.Num() == tidy(i*step) {
			values = append(values, v.Num())
		}
	}
	if len(values) < 2 {
		return show(n/2) + "," + show(n)
	}
	return show(values[0]) + ".." + show(values[len(values)-1]) + ":" + show(math.Abs(step))
}

// suggest reads the game for ends, measures and players, and chooses likely ones if none is chosen.
func (p *Panel) suggest() {
	list, _ := explorer.Suggestions(p.ed) // a sweep says what is wrong with the scene
	var screens []string
	for _, s := range list {
		if s.Group == explore.Screens {
			screens = append(screens, s.Text)
		}
	}
	if len(screens) > 1 {
		list = slices.Insert(list, 0, explore.Suggestion{Group: explore.Screens, Title: anyScreen, Text: strings.Join(screens, " || ")})
	}
	if p.suggestions = list; p.until.Text == "" && len(screens) > 0 {
		p.until, p.measure = list[0], list[min(len(screens)-1, 1)]
	}
	listing, _ := p.ed.Project.Lister(project.MostEntries)() // with no list, there are still two players
	if p.plays.Options = append([]string{atRandom, nobody}, listing.PlayTests...); !slices.Contains(p.plays.Options, p.plays.Selected) {
		p.plays.SetSelected(atRandom)
	}
}

func (p *Panel) offer(under *widgets.Select, chosen *explore.Suggestion, fits func(explore.Suggestion) bool) {
	list := slices.DeleteFunc(slices.Clone(p.suggestions), func(s explore.Suggestion) bool { return !fits(s) })
	explorer.ShowSuggestions(p.ed, under, list, *chosen, func(s explore.Suggestion) {
		*chosen = s
		p.show()
	})
}

func (p *Panel) say(text string) {
	p.status.SetText(text)
	p.show()
}

func (p *Panel) show() {
	p.ending.Tip, p.measured.Tip = p.until.Title, p.measure.Title
	p.ending.SetSelected(p.until.Title)
	p.measured.SetSelected(p.measure.Title)
	if p.busy {
		p.run.Set("Stop", "stop")
	} else {
		p.run.Set("Sweep", "play")
	}
	p.find.SetEnabled(!p.busy)
	widgets.SetVisible(p.percent, p.measure.Group != explore.Numbers && (len(p.chart.points) == 0 || p.chart.isShare()))
	point, picked := p.chart.chosen()
	if p.keep.SetEnabled(picked); picked {
		p.keep.Set("Keep "+show(point.Values[0].Num()), "pin")
	} else {
		p.keep.Set("Keep", "pin")
	}
	p.chart.Redraw()
	p.Content.Refresh()
}

// Stop gives up the sweep that is running.
func (p *Panel) Stop() {
	if p.cancel(); p.busy {
		p.busy = false
		p.say("Stopped.")
	}
}

// checkScene fails if the scene was read again since the panel was opened, for then it has other Things.
func (p *Panel) checkScene() error {
	now, err := p.ed.Project.Document(p.doc.Path())
	if err == nil && now != p.doc {
		err = errors.New("the scene has changed on disk; choose Sweep this value again")
	}
	return err
}

func (p *Panel) plan(files *edit.Snapshot) (plan sweep.Plan, err error) {
	if err = p.checkScene(); err != nil {
		return plan, err
	}
	plan = sweep.Plan{Until: p.until.Text, Measures: []sweep.Measure{{Name: p.measure.Title, Expression: p.measure.Text}},
		Ticks: sweep.DefaultTicks, Random: p.plays.Selected == atRandom}
	axis := sweep.Axis{Path: p.path}
	if plan.Runs, err = strconv.Atoi(strings.TrimSpace(p.runs.Text)); err != nil || plan.Runs < 1 {
		return plan, errors.New("the runs must be a whole number, 1 or more")
	}
	if axis.Values, err = sweep.ParseValues(p.values.Text); err != nil {
		return plan, err
	}
	if p.until.Text == "" || p.measure.Text == "" {
		return plan, errors.New("choose when a run ends, and what to measure")
	}
	if !p.isVariable() {
		axis.Path, axis.Blueprint = "./"+p.path, p.blueprint
		if axis.Things = p.places(); axis.Things == nil {
			return plan, errors.New("the Thing is not on show")
		}
	}
	if plan.Axes = []sweep.Axis{axis}; !plan.Random && p.plays.Selected != nobody {
		plan.Script, err = files.ReadTest(p.ed.Project.Path(p.plays.Selected))
	}
	return plan, err
}

// places returns where the Things come in document order, in their scene or blueprint, if that is on show.
func (p *Panel) places() (places []int) {
	shown := p.doc
	if p.blueprint != "" {
		shown = p.ed.Doc
	}
	things := shown.World().Things()
	if p.blueprint != "" {
		things = things[1:] // the preview has a scene round the blueprint's object
	}
	for n, t := range things {
		if slices.Contains(p.ids, shown.IDOf(t)) {
			places = append(places, n)
		}
	}
	return places
}

func (p *Panel) fail(err error) {
	p.busy = false
	p.say(words.Failure(err) + ".")
	widgets.ToastError(widgets.CanvasOf(p.run), err)
}

// start plays every value, and with solve goes on to the one that gives the mean that is aimed for.
func (p *Panel) start(solve bool) {
	p.ed.Flush()
	p.Stop()
	files, path, seed := p.ed.Project.Snapshot(), p.doc.Path(), p.ed.Seed
	plan, err := p.plan(files)
	target, badTarget := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(p.target.Text), "%")), 64)
	if err == nil && solve && (badTarget != nil || target-target != 0) {
		err = errors.New("type the mean to aim for, such as 60")
	}
	if err != nil {
		p.fail(err)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel, p.busy = cancel, true
	p.chart.reset(p.chart.now)
	p.chart.span(plan.Axes[0].Values, p.measure.Title)
	p.say("Playing…")
	p.later(func() func() {
		opened, err := files.Open(path)
		if err != nil {
			return p.over(ctx, err)
		}
		options := opened.Options()
		options.Seed = seed
		s, err := sweep.New(options, plan)
		if err != nil {
			return p.over(ctx, err)
		}
		each := func(point sweep.Point) { fyne.Do(func() { p.take(ctx, s, point) }) }
		points, err := s.All(ctx, each)
		if err != nil || !solve {
			return p.over(ctx, err)
		}
		if slices.ContainsFunc(points, func(point sweep.Point) bool { return point.Estimates[0].IsShare }) {
			target /= 100
		}
		if points, err = s.Widen(ctx, 0, target, points, each); err != nil {
			return p.over(ctx, err)
		}
		best, err := s.Solve(ctx, 0, target, points, each)
		return func() {
			if p.over(ctx, err)(); ctx.Err() == nil {
				if p.chart.target = &target; err == nil {
					p.choose(best)
				}
			}
		}
	})
}

func (p *Panel) take(ctx context.Context, s *sweep.Sweep, point sweep.Point) {
	if ctx.Err() == nil {
		p.sweep = s
		p.chart.add(point)
		p.say("Playing… " + words.Count(s.Progress(), "run") + " so far.")
	}
}

// over returns what shows that a sweep is over.
func (p *Panel) over(ctx context.Context, err error) func() {
	return func() {
		switch {
		case ctx.Err() != nil:
		case err != nil:
			p.fail(err)
		case len(p.sweep.Errors) > 0:
			p.fail(fmt.Errorf("the game logged an error: %s", p.sweep.Errors[0].Error()))
		default:
			p.busy = false
			p.say("Click a point to watch one of its runs.")
		}
	}
}

func (p *Panel) choose(point sweep.Point) {
	p.chart.picked = new(point.Values[0].Num())
	p.say(describe(point))
}

// pick chooses a point, and opens its most typical run.
func (p *Panel) pick(point sweep.Point) {
	p.choose(point)
	off := func(r sweep.Run) float64 {
		if !r.Finished {
			return math.MaxFloat64
		}
		return math.Abs(r.Number(0) - point.Estimates[0].Mean)
	}
	s, run := p.sweep, slices.MinFunc(point.Runs, func(a, b sweep.Run) int { return cmp.Compare(off(a), off(b)) })
	p.OnWatch(p.doc.Path(), func(options *play.Options) { options.Seed, options.Vary = run.Seed, s.Options(point.Values).Vary }, func(game *play.Game) {
		_, _ = s.Play(context.Background(), game) // the sweep has said what goes wrong
	})
}

func (p *Panel) keepValue() {
	point, picked := p.chart.chosen()
	if !picked {
		return
	}
	p.OnStop(func() {
		v, err := point.Values[0], p.checkScene()
		if err == nil {
			err = p.ed.Show(p.doc)
		}
		if err == nil && p.blueprint != "" {
			err = p.ed.EditBlueprint(p.blueprint)
		}
		if err == nil && p.isVariable() {
			err = p.ed.SetVariable(strings.TrimPrefix(p.path, "vars."), v)
		} else if err == nil {
			err = p.ed.Set(p.ids, p.path, v)
		}
		if err != nil {
			p.fail(err)
			return
		}
		p.chart.now = v.Num()
		p.say("Kept " + show(v.Num()) + ". Ctrl+Z takes it back.")
	})
}
