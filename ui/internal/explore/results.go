package explore

import (
	"fmt"
	"slices"

	"diorama/internal/explore"
	"diorama/internal/words"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// This file shows a search's report: in the list, and over the scene.

type row struct {
	widgets.Line
	open func()
}

// missed returns what has not been reached, once that says something.
func (p *Panel) missed() []explore.Target {
	const fairTry = 100_000
	if s := p.search; s == nil || s.running && p.report.Ending == "" && (!s.forReach || !s.trusted && p.report.Ticks < fairTry) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.report.Unreached), func(x explore.Target) bool { return p.search.forReach && x.Kind == "button" })
}

func (p *Panel) unrun() []explore.Site {
	if p.search == nil || p.search.forReach || p.report.Ending == "" {
		return nil
	}
	return p.report.Unrun
}

// Faults returns how many of the findings are faults.
func (p *Panel) Faults() int {
	return len(slices.DeleteFunc(slices.Clone(p.report.Findings), func(f explore.Finding) bool { return f.Kind == explore.Goal }))
}

func (p *Panel) show() {
	p.picker.SetSelected(p.goal.Title)
	if p.picker.Tip = p.goal.Title; p.rule.Text != p.rulesTitle() {
		p.rule.Set(p.rulesTitle(), "add")
		p.Content.Refresh()
	}
	if p.Exploring() {
		p.start.Set("Stop", "stop")
	} else {
		p.start.Set("Start", "play")
	}
	p.save.SetEnabled(len(p.report.Findings) > 0)
	p.status.SetText(p.standing())
	p.rows = p.rows[:0]
	if p.search != nil {
		p.listFindings()
		p.listMissed()
		p.listUnrun()
	}
	widgets.SetVisible(p.empty, p.search == nil)
	if p.list.Refresh(); p.OnChanged != nil {
		var sites []flow.Site
		for _, site := range p.unrun() {
			sites = append(sites, site.Site)
		}
		p.OnUnrun(sites)
		p.OnChanged()
	}
}

func (p *Panel) standing() string {
	r := p.report
	if p.search == nil || p.search.failure != nil {
		return ""
	}
	places := 0
	for _, m := range r.Maps {
		places += len(m.Spots)
	}
	if places == 0 { // the player steers nothing
		return words.Count(r.Ticks, "tick")
	}
	return words.Count(r.Ticks, "tick") + ", " + words.Count(places, "place")
}

func (p *Panel) add(line widgets.Line, open func()) { p.rows = append(p.rows, row{line, open}) }

var findingLooks = map[explore.Kind]struct{ title, icon string }{
	explore.Goal: {"Goal reached", "trophy"}, explore.Error: {"Error", "error"}, explore.Broken: {"Broken rule", "error"},
	explore.Fell: {"Fell out", "down"}, explore.Stuck: {"Stuck", "lock"},
}

func (p *Panel) listFindings() {
	s, r, ticks := p.search, p.report, words.Count(p.report.Ticks, "tick")
	switch {
	case s.failure != nil:
		text := words.Failure(s.failure)
		p.add(widgets.Line{Icon: "warning", IconColor: theme.Warning, Text: text, Tip: text}, nil)
	case s.forReach && len(p.missed()) > 0:
	case s.running && r.Ending != "":
		p.add(widgets.Line{Icon: "clock", IconColor: theme.Accent, Text: "Checking and shortening what it found…"}, nil)
	case s.running && r.Won:
		p.add(widgets.Line{Icon: "trophy", IconColor: theme.Success, Text: "Goal reached", Detail: "looking on, for a quicker way and for faults…"}, nil)
	case s.running:
		p.add(widgets.Line{Icon: "clock", IconColor: theme.Accent, Text: "Exploring…", Detail: fmt.Sprintf("%d of %d pickups, triggers and buttons reached", r.Targets-len(r.Unreached), r.Targets)}, nil)
	case s.forReach:
		p.add(widgets.Line{Icon: "success", IconColor: theme.Success, Text: "Every pickup and trigger is within reach"}, nil)
	case s.goal != "" && !r.Won:
		p.add(widgets.Line{Icon: "warning", IconColor: theme.Warning, Text: "Goal not reached in " + ticks, Detail: "it ended because " + string(r.Ending)}, nil)
	case p.Faults() == 0: // after the goal's line, which then stays where it was
		defer p.add(widgets.Line{Icon: "success", IconColor: theme.Success, Text: "No fault found in " + ticks, Detail: "it ended because " + string(r.Ending)}, nil)
	}
	for _, f := range r.Findings {
		look := findingLooks[f.Kind]
		line := widgets.Line{Icon: look.icon, IconColor: theme.Error, Text: look.title, Detail: f.Message, Tip: f.Message,
			Note: fmt.Sprintf("watch %.1f s", float64(f.Route.Ticks)/world.TicksPerSecond)}
		if f.Kind == explore.Goal {
			line.IconColor, line.Detail = theme.Success, "by the quickest way found"
		} else if f.Kind == explore.Broken {
			line.Detail = say(p.ed, f.Rule)
		}
		p.add(line, func() { p.OnWatch(s.doc.Path(), s.seed, f.Route) })
	}
}

func (p *Panel) listMissed() {
	missed := p.missed()
	if len(missed) == 0 {
		return
	}
	heading := "Not reached in " + words.Count(p.report.Ticks, "tick")
	if p.search.running && p.report.Ending == "" {
		heading = "Not reached so far"
	}
	p.add(widgets.Line{Header: true, Text: heading}, nil)
	icons := map[string]string{"pickup": "pickup", "trigger": "collider", "button": "button"}
	for _, x := range missed {
		at := x.Box.Center()
		p.add(widgets.Line{Icon: icons[x.Kind], IconColor: theme.Error, Text: x.Path, Detail: fmt.Sprintf("a %s at (%.0f, %.0f)", x.Kind, at.X, at.Y), Note: explore.Stem(x.Scene)},
			func() { p.reveal(x.File, x.Number, diag.Place{}) })
	}
}

func (p *Panel) listUnrun() {
	for i, site := range p.unrun() {
		if i == 0 {
			p.add(widgets.Line{Header: true, Text: "Never ran"}, nil)
		}
		p.add(widgets.Line{Icon: "flow", Text: p.titled(site).Subject(), Note: explore.Stem(site.Place.File)}, func() { p.reveal(site.Scene, site.Number, site.Place) })
	}
}

// titled returns a site's place, with its node's title. A search loads the scenes for itself, so a Thing is found by its number.
func (p *Panel) titled(site explore.Site) diag.Place {
	at := site.Place
	doc, err := p.ed.Project.Document(p.moved(site.Scene))
	if err != nil {
		return at
	}
	if at.Member == "flow" && at.Blueprint == "" {
		if things := doc.SceneWorld().Things(); site.Number < len(things) && (site.Number == 0 || things[site.Number].Name() == at.Thing) {
			at.Record = uint64(doc.IDOf(things[site.Number]))
		}
	}
	return form.Titled(doc, at)
}

// reveal shows a place of a scene's Thing, or else of the blueprint or the component that the place names.
func (p *Panel) reveal(file string, number int, place diag.Place) {
	if err := p.ed.OpenScene(p.moved(file)); err != nil {
		widgets.ToastError(widgets.CanvasOf(p.list), err)
		return
	}
	if place.Record = 0; place.File != "" {
		place.File = p.moved(place.File)
	}
	if things := p.ed.World().Things(); place.Blueprint != "" {
		if b, _ := p.ed.Doc.Scene().Blueprint(place.Blueprint); b != nil && p.ed.EditBlueprint(b.ID) == nil {
			place.Record = uint64(p.ed.Doc.Root())
			if i := slices.IndexFunc(p.ed.World().Things(), func(t *world.Thing) bool { return t.Name() == place.Thing && place.Thing != "" }); i >= 0 {
				place.Record = uint64(p.ed.IDOf(p.ed.World().Things()[i]))
			}
		}
	} else if place.Component == "" && number < len(things) {
		place.Record = uint64(p.ed.IDOf(things[number]))
	}
	p.ed.Reveal(place)
}

// shownMap returns the map of the scene on show, which may be empty.
func (p *Panel) shownMap() explore.Map {
	for _, m := range p.report.Maps {
		if p.ed.EditingBlueprint() == "" && absolute(p.moved(m.Options.Path)) == absolute(p.ed.Doc.Path()) {
			return m
		}
	}
	return explore.Map{}
}

// HasMap reports whether there are places to draw over the scene on show.
func (p *Panel) HasMap() bool { return len(p.shownMap().Spots) > 0 }

// Draw paints the map, what was not reached and where the findings end, on a canvas in the world's coordinates.
func (p *Panel) Draw(c *paint.Canvas) {
	m := p.shownMap()
	m.Draw(c)
	for _, x := range p.missed() {
		if x.Scene == m.Scene && x.Shown && !x.Pinned {
			explore.DrawMissed(c, x.Box)
		}
	}
	for _, f := range p.report.Findings {
		if f.Scene == m.Scene {
			f.DrawPin(c)
		}
	}
}

// SpotAt returns the square of the map at a point of the world, if there is one.
func (p *Panel) SpotAt(at geom.Vec) (explore.Spot, bool) {
	for _, s := range p.shownMap().Spots {
		if s.Box().Contains(at) {
			return s, true
		}
	}
	return explore.Spot{}, false
}

// Watch opens the quickest play to a square of the map.
func (p *Panel) Watch(s explore.Spot) { p.OnWatch(p.search.doc.Path(), p.search.seed, s.Route()) }
