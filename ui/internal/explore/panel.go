// Package explore is the Explore panel: it has the editor play the game, and shows what that finds.
package explore

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/explore"
	"diorama/internal/words"
	"diorama/runtime/flow"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Panel runs searches on the project as it stands, saved or not.
type Panel struct {
	Content fyne.CanvasObject
	// OnWatch is asked to open a play from a scene's start. OnChanged is told when there is something new to draw,
	// and OnUnrun which nodes never ran.
	OnWatch   func(scene string, seed uint64, route explore.Route)
	OnChanged func()
	OnUnrun   func([]flow.Site)
	// Ticks is the budget of a search.
	Ticks int

	ed    *edit.Editor
	later func(work func() func())

	goal   explore.Suggestion
	rules  []string // expressions that must always hold
	search *search  // the latest, running or not
	report explore.Report
	rows   []row
	// routes holds the ways to all that was reached in each scene, by its name, for Show reach to try first.
	routes map[string][]explore.Route

	start, rule, save *widgets.Button
	picker            *widgets.Select
	reach             *widgets.Check
	status            *widgets.Label
	list              *widgets.Rows
	empty             *widgets.Hint
}

// search is one search in the background.
type search struct {
	project *edit.Project
	doc     *edit.Document // that it starts in
	// root and scene are where the project and that scene were when it began. See Panel.moved.
	root, scene string
	seed        uint64
	goal        string
	rules       []string
	forReach    bool
	// trusted says that what it has not reached is worth marking already, since it began with known routes.
	trusted bool
	running bool
	failure error
	// finish has it report what it has; drop ends it with no report.
	finish, drop context.CancelFunc
}

var noGoal = explore.Suggestion{Title: "None: only look for faults"}

// New returns the panel. Later must run work in another goroutine, and what that returns in the window's.
func New(ed *edit.Editor, later func(work func() func())) *Panel {
	p := &Panel{ed: ed, later: later, goal: noGoal, Ticks: explore.DefaultTicks, routes: map[string][]explore.Route{}, status: widgets.NewDimLabel("")}
	p.status.Shrink, p.status.Align = true, fyne.TextAlignTrailing
	p.start = widgets.NewButton("Start", "play", func() {
		if p.Exploring() {
			p.search.finish()
		} else {
			p.Start()
		}
	}).WithLook(widgets.Primary)
	p.picker = widgets.NewSelect(nil, nil)
	p.picker.OnOpen = p.pickGoal
	p.rule = widgets.NewButton("", "add", p.showRules).WithLook(widgets.Flat)
	p.rule.Tip = "Say what must always be true, to find a play that breaks it"
	p.reach = widgets.NewCheck("Show reach", p.SetShowsReach)
	p.reach.Tip = "Keep exploring this scene while you edit it, and ring what the hero cannot get to"
	p.save = widgets.NewIconButton("tests", "Save the findings as play-tests", p.saveTests)
	p.list = widgets.NewRows(func() int { return len(p.rows) }, func(i int) widgets.Line { return p.rows[i].Line })
	p.list.OnTapped = func(i int) {
		if p.rows[i].open != nil {
			p.rows[i].open()
		}
	}
	p.empty = widgets.NewHint("target", "Diorama can play this game by itself. Pick a goal and start, to find how it is won and what is broken.")
	bar := widgets.Row(6, p.start, widgets.Pad(2, 0, widgets.NewDimLabel("Goal")), widgets.Sized(190, 0, p.picker), p.rule, p.reach, widgets.Grow(p.status), p.save)
	p.Content = widgets.Column(0, widgets.Pad(6, 4, widgets.Sized(0, theme.RowHeight, bar)), widgets.Grow(p.list, p.empty))
	p.show()
	return p
}

// Exploring reports whether a search that was started by hand is running.
func (p *Panel) Exploring() bool { return p.search != nil && p.search.running && !p.search.forReach }

// Start explores the game from the current tab's scene.
func (p *Panel) Start() {
	p.ed.Flush()
	p.report = explore.Report{}
	rules := slices.Clone(p.rules)
	p.begin(&search{goal: p.goal.Text, rules: rules}, explore.Settings{Goal: p.goal.Text, Always: rules})
}

// ShowsReach reports whether the panel explores again after each edit.
func (p *Panel) ShowsReach() bool { return p.reach.On }

// SetShowsReach turns that on or off.
func (p *Panel) SetShowsReach(on bool) {
	if p.reach.Set(on, false); on && !p.Exploring() {
		p.exploreReach()
	} else if !on && p.search != nil && p.search.forReach {
		p.forget()
	}
}

func (p *Panel) forget() {
	p.Stop()
	p.search, p.report = nil, explore.Report{}
	p.show()
}

func (p *Panel) exploreReach() {
	routes := p.routes[p.ed.Project.Name(p.ed.Tab().Path())]
	if !p.beganHere() {
		p.report = explore.Report{}
	}
	p.begin(&search{forReach: true, trusted: routes != nil}, explore.Settings{Routes: routes, OneScene: true})
}

// beganHere reports whether the latest search is of the current tab's scene.
func (p *Panel) beganHere() bool { return p.search != nil && p.search.doc.Path() == p.ed.Tab().Path() }

// moved returns where a file that the latest search read is now. A first Save moves the project, and may rename the scene.
func (p *Panel) moved(file string) string {
	name, err := filepath.Rel(absolute(p.search.root), absolute(file))
	switch {
	case absolute(file) == absolute(p.search.scene):
		return p.search.doc.Path()
	case err != nil:
		return file
	}
	return p.ed.Project.Path(name)
}

func absolute(path string) string {
	path, _ = filepath.Abs(path) // without a working folder, no search starts
	return path
}

// Changed follows the Editor.
func (p *Panel) Changed(c edit.Change) {
	if p.search != nil && p.search.project != p.ed.Project { // Save as has left it behind
		p.forget()
	}
	if p.reach.On && !p.ed.Playing() && (c.Has(edit.Edited) && !c.Has(edit.Shown) || c.Has(edit.Shown) && !p.beganHere()) {
		p.exploreReach()
	}
}

// Stop gives up the search that is running.
func (p *Panel) Stop() {
	if p.search != nil {
		p.search.drop()
		p.search.running = false
	}
}

func (p *Panel) begin(s *search, settings explore.Settings) {
	p.Stop()
	wanted, drop := context.WithCancel(context.Background())
	going, finish := context.WithCancel(wanted)
	s.doc, s.seed, s.running, s.drop, s.finish = p.ed.Tab(), p.ed.Seed, true, drop, finish
	s.project, s.root, s.scene = p.ed.Project, p.ed.Project.Root(), s.doc.Path()
	settings.Ticks, settings.Workers = p.Ticks, max(runtime.GOMAXPROCS(0)-1, 1) // one core is the editor's
	p.search = s
	p.show()
	p.later(func() func() {
		if s.forReach && widgets.OnDesktop() {
			time.Sleep(120 * time.Millisecond) // a drag makes many edits
		}
		return func() {
			if wanted.Err() == nil {
				files := p.ed.Project.Snapshot()
				p.advance(wanted, going, s, func() (*explore.Search, error) { return prepare(files, s, settings) })
			}
		}
	})
}

func prepare(files *edit.Snapshot, s *search, settings explore.Settings) (*explore.Search, error) {
	opened, err := files.Open(s.scene)
	if err != nil {
		return nil, err
	}
	options := opened.Options()
	options.Seed = s.seed
	return explore.New(options, settings)
}

// advance has the search go on for a moment, shows how it stands, and does so again until it is over.
func (p *Panel) advance(wanted, going context.Context, s *search, get func() (*explore.Search, error)) {
	const moment = 200 * time.Millisecond
	p.later(func() func() {
		began := time.Now()
		x, err := get()
		more := err == nil && x.Report().Ending == ""
		for over := !more; !over; over = !more || !x.Replaying() && time.Since(began) > moment {
			more, err = x.Advance(going)
			more = more && err == nil
		}
		var report explore.Report
		var routes []explore.Route
		if err == nil {
			report = x.Report()
			routes = report.Routes()
		}
		return func() {
			if wanted.Err() != nil {
				return
			}
			p.report, s.failure, s.running = report, err, more || err == nil && !s.forReach
			p.remember(p.ed.Project.Name(s.doc.Path()), routes)
			if p.show(); more {
				p.advance(wanted, going, s, func() (*explore.Search, error) { return x, nil })
			} else if s.running {
				p.conclude(wanted, going, s, x)
			}
		}
	})
}

func (p *Panel) conclude(wanted, going context.Context, s *search, x *explore.Search) {
	p.later(func() func() {
		report := x.Finish(going)
		return func() {
			if wanted.Err() == nil {
				p.report, s.running = report, false
				p.show()
			}
		}
	})
}

// remember keeps a scene's routes. While some Things are unreached it keeps older ones too, which an undo may make good again.
func (p *Panel) remember(scene string, routes []explore.Route) {
	const most = 48
	for _, old := range p.routes[scene] {
		known := slices.ContainsFunc(routes, func(r explore.Route) bool { return r.Ticks >= old.Ticks && r.Begins(old) })
		if !known && len(p.report.Unreached) > 0 && len(routes) < most {
			routes = append(routes, old)
		}
	}
	p.routes[scene] = routes
}

func (p *Panel) saveTests() {
	canvas := widgets.CanvasOf(p.save)
	if p.ed.Project.IsNew() {
		widgets.Toast(canvas, "Save the project first, so that the play-tests have a place.")
		return
	}
	folder := p.ed.Project.Path("findings")
	paths, err := explore.Save(p.report.Findings, folder, p.search.doc.Path(), false)
	if widgets.ToastError(canvas, err); err == nil {
		widgets.Toast(canvas, fmt.Sprintf("Saved %s in the folder %s. Ctrl+T runs them.", words.Count(len(paths), "play-test"), filepath.Base(folder)))
	}
}
