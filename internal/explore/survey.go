package explore

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// mostScenes bounds how many scenes are opened just because another names them.
const mostScenes = 200

// level is a scene of the game: what reading it tells, and then what playing it has.
type level struct {
	name    string // as play.Game.Scene gives it
	hash    uint64
	options play.Options // that start a game in it
	// bounds holds the view and all that the scene starts with, and walls all of that which is solid.
	bounds, walls geom.Rect
	view          geom.Vec
	problems      []diag.Diagnostic // the errors that play logs when it reads the scene
	targets       []*target
	suggestions   []Suggestion
	byNumber      map[int]*target
	sites         []Site
	events        []string        // of all its components
	words         map[string]bool // its short texts, in lower case
	spawnable     map[string]bool // the names and tags in its blueprints
	leadsTo       []string        // the scenes that it names, relative to its own folder

	controls Controls
	heroes   []uint64 // the keys of the Things that the player steers
	// takesClicks says that it starts with something to click.
	takesClicks bool
	order       int      // rises with each level that is visited, from 1
	entrance    geom.Vec // where the scene puts its first hero
	trials      int
}

func (l *level) visited() bool { return l.order > 0 }

// start returns the name of the scene that the level's project starts in, or "".
func (l *level) start() string {
	if p := l.options.Scene.Project; p != nil && p.Start != "" {
		return path.Clean(p.Start)
	}
	return ""
}

// atlas holds the game's scenes, the first one first.
type atlas struct {
	levels []*level
	byName map[string]*level
}

// survey reads the scene that a game starts in, and those that it leads to.
func survey(options play.Options, follow bool) (*atlas, error) {
	game, err := play.New(options)
	if err != nil {
		return nil, err
	}
	a := &atlas{byName: map[string]*level{}}
	a.add(game.Scene(), options, game)
	for i := 0; follow && i < len(a.levels) && len(a.levels) < mostScenes; i++ {
		from := a.levels[i]
		for _, given := range from.leadsTo {
			a.open(path.Join(path.Dir(from.name), given), beside(from.options, given))
		}
	}
	return a, nil
}

// beside returns the file of a scene that another names.
func beside(options play.Options, given string) string {
	if options.FS != nil {
		return path.Join(path.Dir(options.Path), given)
	}
	return filepath.Join(filepath.Dir(options.Path), filepath.FromSlash(given))
}

// open returns a scene by its name, and reads it from its file if it is new. It is nil if that is no scene.
func (a *atlas) open(name, file string) *level {
	if l := a.byName[name]; l != nil {
		return l
	}
	options := a.levels[0].options
	options.Scene, options.Path, options.Assets = nil, file, options.Assets.In(path.Dir(a.fromFirst(name)), nil)
	if options.Open != nil {
		options.Scene, _ = options.Open(file) // with none, the file is read
	}
	var problems []diag.Diagnostic
	if registry := builtin.NewRegistry(); options.Scene == nil {
		opened, err := scene.OpenOver(options.FS, options.Read, file, registry)
		if err != nil {
			return nil
		}
		options.Scene, opened.Assets = opened.Scene, options.Assets
		problems = slices.DeleteFunc(opened.Check(registry), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	game, err := play.New(options)
	if err != nil {
		return nil
	}
	l := a.add(name, options, game)
	l.problems = problems
	return l
}

// fileOf returns the file of a scene by its name.
func (a *atlas) fileOf(name string) string { return beside(a.levels[0].options, a.fromFirst(name)) }

// fromFirst returns the path to a scene from the folder of the first one.
func (a *atlas) fromFirst(name string) string {
	return path.Join(strings.Repeat("../", strings.Count(a.levels[0].name, "/")), name)
}

func (a *atlas) add(name string, options play.Options, game *play.Game) *level {
	l := &level{name: name, hash: hashOf(name), options: options, byNumber: map[int]*target{}, words: map[string]bool{}, spawnable: map[string]bool{}}
	a.levels, a.byName[name] = append(a.levels, l), l
	l.measure(game.World())
	l.findTargets(game.World())
	l.read(game.World())
	l.suggestFrom(game.World())
	return l
}

func (l *level) measure(w *world.World) {
	book := traitBook{}
	toWorld, _ := w.View().Invert()
	l.view, l.bounds = w.Size(), toWorld.Bounds(geom.Rect{Max: w.Size()})
	for _, t := range w.Things()[1:] {
		if box := book.box(t); !t.Pinned() {
			if l.bounds = l.bounds.Union(box); book.isSolid(t) {
				l.walls = l.walls.Union(box)
			}
		}
	}
	l.bounds = l.bounds.Grow(CellSize)
}

// read finds the nodes and steps of a World's scene, and the scenes and keys that its text names.
func (l *level) read(w *world.World) {
	s := w.Source().Scene
	r := &reader{level: l, world: w, flows: map[uint64]bool{}}
	for b, origin := range s.AllBlueprints {
		r.thing(&record.Thing{Blueprint: b.ID}, diag.Place{File: l.fileOf(origin), Blueprint: b.ID})
	}
	r.number = 0
	r.thing(s.Root, diag.Place{File: l.options.Path})
	for _, def := range w.Registry().List() {
		for _, e := range def.Events {
			l.events = append(l.events, def.ID+"."+e.Name)
		}
		if def.IsProject() {
			r.texts(def.Record)
			r.addSites(flow.ComponentSites(w.Registry(), def), diag.Place{File: l.fileOf(def.Origin)})
		}
	}
	r.texts(s.AllVariables())
}

// fileOf returns the file that the scene includes by a path, or its own for "".
func (l *level) fileOf(origin string) string {
	if origin == "" {
		return l.options.Path
	}
	return beside(l.options, origin)
}

type reader struct {
	*level
	world  *world.World
	number int             // of the next Thing, in document order
	flows  map[uint64]bool // that have been read, by hash
}

func (r *reader) thing(t *record.Thing, at diag.Place) {
	if t.Blueprint != "" {
		t, _ = r.world.Source().Scene.Expand(t) // what cannot be expanded stands as it is
	}
	for _, name := range append(t.Props.Get("tags").Strings(), t.Name(), at.Blueprint) {
		r.spawnable[name] = r.spawnable[name] || at.Blueprint != ""
	}
	for _, c := range t.Components {
		r.texts(c.Fields)
	}
	if !t.Flow.IsNil() && !r.flows[t.Flow.Hash()] {
		r.flows[t.Flow.Hash()] = true
		r.texts(t.Flow)
		own := at
		if own.Thing = t.Name(); t == r.world.Source().Scene.Root {
			own.Thing = "@scene"
		} else if own.Thing == at.Blueprint {
			own.Thing = ""
		}
		r.addSites(flow.FlowSites(r.world.Registry(), t.Flow), own)
		r.suggestFromFlow(t.Flow, t.Name())
	}
	r.number++
	for _, child := range t.Children {
		r.thing(child, at)
	}
}

func (r *reader) addSites(sites []flow.Site, at diag.Place) {
	for _, s := range sites {
		at.Component, at.Member, at.Node = s.Component, s.Member, s.Node
		r.sites = append(r.sites, Site{s, at, r.options.Path, r.number})
	}
}

var (
	quoted = regexp.MustCompile("[\"'`]([^\"'`\n]{1,200})[\"'`]")
	// keyEvent is in code that tells keys apart by itself, and so never asks the World about one.
	keyEvent = regexp.MustCompile(`\bevent\.(key|input)\b`)
)

func (r *reader) texts(v value.Value) {
	for _, item := range v.Items() {
		r.texts(item)
	}
	for _, m := range v.Members() {
		r.texts(m.Value)
	}
	text := v.Str()
	if text == "" {
		return
	}
	r.sceneName(text)
	r.suggestFromText(text)
	namesKeys := keyEvent.MatchString(text)
	r.controls.anyKey = r.controls.anyKey || namesKeys
	for _, match := range quoted.FindAllStringSubmatch(text, -1) {
		if r.sceneName(match[1]); namesKeys {
			r.controls.add(r.world, match[1], false)
		}
	}
}

func (r *reader) sceneName(text string) {
	if len(text) <= 64 {
		r.words[strings.ToLower(text)] = true
	}
	text = strings.ReplaceAll(text, `\`, "/")
	if ext := strings.ToLower(path.Ext(text)); (ext == ".json" || ext == ".mms") && !path.IsAbs(text) && !slices.Contains(r.leadsTo, text) {
		r.leadsTo = append(r.leadsTo, text)
	}
}

// keyboardKeys are those that a game could tell apart by itself.
var keyboardKeys = slices.DeleteFunc(field.Keys(), func(key string) bool { return field.IsPadKey(key) || key == mouseButton })
