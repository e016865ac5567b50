package play

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// A game names each scene by its path from the root, with slashes. The root is the folder of the
// project file, or without one the first scene's folder.

// level is one edition of a scene. An edit to the scene makes a new level.
type level struct {
	scene    *record.Scene
	supplied bool                       // by Options.Open
	compiled map[string]*world.Compiled // by the variables that it borrows and the Things that were carried in
}

func newLevel(s *record.Scene) *level {
	return &level{scene: s, compiled: map[string]*world.Compiled{}}
}

// firstName returns the name of the scene that play begins with.
func firstName(options Options) string {
	name := options.Path
	if options.FS == nil && name != "" {
		if whole, err := filepath.Abs(name); err == nil {
			name = whole
		}
	}
	steps := strings.Split(path.Clean(filepath.ToSlash(name)), "/")
	depth := strings.Count(options.Scene.ToRoot, "..")
	return path.Join(steps[max(len(steps)-depth-1, 0):]...)
}

// fromFirst turns a path from the root into one from the first scene's folder.
func (g *Game) fromFirst(name string) string {
	return path.Join(strings.Repeat("../", strings.Count(g.first, "/")), name)
}

func libraryFor(options Options) *asset.Library {
	if options.FS != nil {
		return asset.New(options.FS, path.Dir(options.Path))
	}
	return asset.Disk(filepath.Dir(options.Path))
}

// file returns where a scene is, as the first one's Path says where that is.
func (g *Game) file(name string) string {
	switch {
	case name == g.first:
		return g.options.Path
	case g.options.FS != nil:
		return path.Join(path.Dir(g.options.Path), g.fromFirst(name))
	}
	return filepath.Join(filepath.Dir(g.options.Path), filepath.FromSlash(g.fromFirst(name)))
}

// Scene returns the path of the scene that is playing, from the project's root and with slashes.
func (g *Game) Scene() string { return g.now.scene }

// ScenePath returns the file of the scene that is playing, in the form of Options.Path.
func (g *Game) ScenePath() string { return g.file(g.now.scene) }

// Entries counts the restarts, changes of scene and loaded games up to the present frame.
func (g *Game) Entries() int { return g.now.entries }

// Loads counts those of the Entries that were loaded games.
func (g *Game) Loads() int { return g.now.loads }

// open returns a scene of the game, which is read once in a play, or once after each Reopen.
func (g *Game) open(name string) (*level, error) {
	if l := g.levels[name]; l != nil {
		return l, nil
	}
	l, err := g.supplied(name)
	if l == nil && err == nil {
		l, err = g.read(name)
	}
	if err != nil {
		return nil, err
	}
	if _, err := l.scene.Count(); err != nil {
		return nil, err
	}
	g.levels[name] = l
	return l, nil
}

// supplied returns what Options.Open gives for a scene, if anything.
func (g *Game) supplied(name string) (*level, error) {
	if g.options.Open == nil {
		return nil, nil
	}
	s, err := g.options.Open(g.file(name))
	if s == nil || err != nil {
		return nil, err
	}
	l := newLevel(g.own(s))
	l.supplied = true
	return l, nil
}

// own returns a scene that will not change.
func (g *Game) own(s *record.Scene) *record.Scene {
	if g.options.Keep {
		return s
	}
	return s.Clone()
}

func (g *Game) read(name string) (*level, error) {
	if ext := strings.ToLower(path.Ext(name)); ext != ".json" && ext != ".mms" || path.IsAbs(name) {
		return nil, fmt.Errorf("%q is not a .json or .mms scene, named relative to this one", name)
	}
	registry := builtin.NewRegistry()
	file, err := scene.OpenOver(g.options.FS, g.options.Read, g.file(name), registry)
	if err != nil {
		return nil, errors.New(strings.Replace(diag.From(err, diag.Place{}).String(), "error: ", "", 1))
	}
	file.Assets = g.options.Assets.In(g.fromFirst(path.Dir(name)), nil) // so that play finds decoded what the check has read
	for _, problem := range file.Check(registry) {
		g.report(problem)
	}
	return newLevel(file.Scene), nil
}

// compile makes a level ready for the World, once, with the variables and Things that come from other scenes.
func (g *Game) compile(name string, l *level, borrowed []string, a arrival) *world.Compiled {
	key := strings.Join(borrowed, "\x00") + a.key()
	if c := l.compiled[key]; c != nil {
		return c
	}
	s := l.scene
	if key != "" {
		s = s.Clone()
		g.withCarried(name, s, a.things)
		for _, variable := range borrowed {
			s.Variables = s.Variables.With(variable, value.Null())
		}
		s.Settings = s.Settings.WithAt([]string{"persist"}, s.Setting("persist").Append(value.Strings(borrowed).Items()...))
	}
	compiler, _ := flow.Install(g.world.Registry(), s) // checking the scene has reported the same problems
	assets := g.options.Assets.In(g.fromFirst(path.Dir(name)), g.mayRead(name, l.scene))
	l.compiled[key] = g.world.Compile(world.Source{Scene: s, Compiler: compiler, Assets: assets, File: g.file(name), Folder: path.Dir(name)})
	return l.compiled[key]
}

// undeclared returns those of some variables that a level lacks.
func (l *level) undeclared(variables []string) []string {
	declared := l.scene.AllVariables()
	return slices.DeleteFunc(slices.Clone(variables), func(name string) bool { return declared.Get(name).IsSet() })
}

// enter loads a scene, with the variables that carry over, but does not start it.
func (g *Game) enter(name string, l *level, variables value.Value) {
	g.now.scene, g.now.level, g.now.borrowed = name, l, l.undeclared(variables.Keys())
	g.world.Enter(g.compile(name, l, g.now.borrowed, g.now.arrival))
	g.setVariables(variables)
}

// changeScene ends the World's scene and starts one. Carry gives the variables that go along.
func (g *Game) changeScene(name string, a arrival, carry func(next *record.Scene) value.Value) error {
	next, err := g.open(name)
	if err != nil {
		return err
	}
	g.world.End()
	variables := carry(next.scene)
	g.now.arrival = a
	g.enter(name, next, variables)
	g.arrive()
	g.now.entries++
	g.world.Start()
	g.startedWith = variables
	return nil
}

// goTo changes to a scene that is named relative to the present one.
func (g *Game) goTo(given, place string) error {
	if given == "" || path.IsAbs(given) || filepath.VolumeName(given) != "" {
		return errors.New("none is chosen, or its path is not relative")
	}
	if !g.mayRead(g.now.scene, g.now.level.scene)(given) {
		return fmt.Errorf("%q is outside the project's folder; name it in a field or a variable to make it part of the project", given)
	}
	name := path.Join(path.Dir(g.now.scene), given)
	return g.changeScene(name, arrival{g.leaving(name), place}, g.lastingVariables)
}

// newGame goes to the start scene with only the stored variables.
func (g *Game) newGame() error {
	return g.changeScene(g.startScene(), arrival{}, func(*record.Scene) value.Value {
		g.world.ForgetLedgers()
		return g.storedVariables()
	})
}

// startScene returns the name of the scene that a new game begins in.
func (g *Game) startScene() string {
	if p := g.project(); p != nil && p.Start != "" {
		return path.Clean(p.Start)
	}
	return g.first
}

// project returns the game's project file as the World's scene has it, or nil.
func (g *Game) project() *record.Project {
	if p := g.now.level.scene.Project; p != nil && g.firstScene.Project != nil {
		return p
	}
	return g.firstScene.Project
}

// mayRead returns a test of whether the game may read a file, named relative to a scene, while that
// scene plays. It looks at the scenes only for a file outside the root.
func (g *Game) mayRead(current string, s *record.Scene) func(name string) bool {
	folder := path.Dir(current)
	of := func(s *record.Scene, folder string) func() func(string) bool {
		return sync.OnceValue(func() func(string) bool { return scene.Project(s, g.world.Registry(), folder) })
	}
	own, first := of(s, folder), of(g.firstScene, path.Dir(g.first))
	return func(name string) bool {
		if name = strings.ReplaceAll(name, `\`, "/"); !path.IsAbs(name) && !filepath.IsAbs(name) {
			name = path.Join(folder, name)
		}
		name = path.Clean(name)
		return filepath.IsLocal(name) || own()(name) || first()(name)
	}
}

// Reopen takes up edits to the scenes that Options.Open supplies, or to what they include, or to their
// project file. The scene that is playing is asked for at once, and each other when play next needs it.
// Components, flows, blueprints, variables and settings change at once. Things stay as they are; a
// restart builds them from the edited scene. After an error the game goes on as it was.
func (g *Game) Reopen() error {
	for name, l := range g.levels {
		if l.supplied {
			delete(g.levels, name)
		}
	}
	_, err := g.open(g.now.scene)
	if err != nil {
		g.levels[g.now.scene] = g.now.level
	}
	if g.outdated() {
		g.branch()
	}
	return err
}

// outdated reports whether the World's scene may have been edited since the World took it up.
func (g *Game) outdated() bool { return g.levels[g.now.scene] != g.now.level }

// catchUp brings the latest edits of its scene into the World, and reports whether there were any.
func (g *Game) catchUp() bool {
	if !g.outdated() {
		return false
	}
	l, err := g.open(g.now.scene)
	if err != nil {
		g.levels[g.now.scene] = g.now.level
		g.world.Report(diag.From(err, diag.Place{}))
		return false
	}
	g.now.level, g.now.borrowed = l, l.undeclared(g.now.borrowed)
	g.world.TakeUp(g.compile(g.now.scene, l, g.now.borrowed, g.now.arrival))
	return true
}
