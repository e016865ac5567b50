package play

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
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

// stage says which scene the World holds, and what is to outlast it.
type stage struct {
	scene   string // relative to the first scene's folder
	edition int    // of the first scene, when it was loaded or reloaded
	// tunings are those of every scene. Checkpoints share the list, so it is never changed in place.
	tunings []tuning
}

func (g *Game) firstScene() string { return path.Base(filepath.ToSlash(g.options.Path)) }

func libraryFor(options Options) *asset.Library {
	if options.FS != nil {
		return asset.New(options.FS, path.Dir(options.Path))
	}
	return asset.Disk(filepath.Dir(options.Path))
}

// file returns where a scene is, as the first one's Path says where that is.
func (g *Game) file(name string) string {
	switch {
	case name == g.firstScene():
		return g.options.Path
	case g.options.FS != nil:
		return path.Join(path.Dir(g.options.Path), name)
	}
	return filepath.Join(filepath.Dir(g.options.Path), filepath.FromSlash(name))
}

// open returns a scene of the game, which is read once in a play.
func (g *Game) open(name string) (*record.Scene, error) {
	if s := g.scenes[name]; s != nil {
		return s, nil
	}
	if ext := strings.ToLower(path.Ext(name)); ext != ".json" && ext != ".mms" || path.IsAbs(name) {
		return nil, fmt.Errorf("%q is not a .json or .mms scene, named relative to this one", name)
	}
	registry := builtin.NewRegistry()
	file, err := scene.OpenFS(g.options.FS, g.file(name), registry)
	if err != nil {
		return nil, errors.New(strings.Replace(diag.From(err, diag.Place{}).String(), "error: ", "", 1))
	}
	for _, problem := range file.Check(registry) {
		g.report(problem)
	}
	g.scenes[name] = file.Scene
	return file.Scene, nil
}

// source compiles a scene for the World. Variables holds values that carry over from another scene;
// one that this scene lacks is added to it.
func (g *Game) source(name string, variables value.Value) (world.Source, error) {
	s, err := g.open(name)
	if err == nil {
		_, err = s.Count()
	}
	if err != nil {
		return world.Source{}, err
	}
	original := s
	for _, m := range variables.Members() {
		if !s.Variables.Get(m.Key).IsSet() {
			if s == original {
				s = s.Clone()
			}
			s.Variables = s.Variables.With(m.Key, m.Value)
			s.Settings = s.Settings.WithAt([]string{"persist"}, s.Setting("persist").Append(value.Str(m.Key)))
		}
	}
	compiler, _ := flow.Install(g.world.Registry(), s) // checking the scene has reported the same problems
	return world.Source{Scene: s, Compiler: compiler, Assets: g.options.Assets.In(path.Dir(name), g.project(name)), File: g.file(name)}, nil
}

// enter loads a scene, with the variables that carry over, but does not start it.
func (g *Game) enter(name string, variables value.Value) error {
	source, err := g.source(name, variables)
	if err != nil {
		return err
	}
	if err := g.world.Load(source); err != nil {
		return err
	}
	g.stage.scene, g.stage.edition = name, g.edition
	for _, m := range variables.Members() {
		if i, err := g.world.VarIndex(m.Key); err == nil {
			g.world.Vars()[i] = m.Value
		}
	}
	return nil
}

// persistent returns the variables that either the World's scene or the next one lists in its persist setting.
func (g *Game) persistent(next *record.Scene) value.Value {
	kept := value.Record()
	for _, s := range []*record.Scene{g.world.Source().Scene, next} {
		for _, name := range s.Setting("persist").Strings() {
			if i, err := g.world.VarIndex(name); err == nil {
				kept = kept.With(name, g.world.Vars()[i])
			}
		}
	}
	return kept
}

func (g *Game) changeScene(name string) error {
	next, err := g.open(name)
	if err == nil {
		_, err = next.Count()
	}
	if err != nil {
		return err
	}
	g.world.End()
	if err := g.enter(name, g.persistent(next)); err != nil {
		return err
	}
	g.world.Start()
	g.started = true
	return nil
}

// goTo changes to a scene that is named relative to the present one.
func (g *Game) goTo(given string) error {
	if given == "" || path.IsAbs(given) || filepath.VolumeName(given) != "" {
		return errors.New("none is chosen, or its path is not relative")
	}
	if !g.project(g.stage.scene)(given) {
		return fmt.Errorf("%q is outside the project's folder; name it in a field or a variable to make it part of the project", given)
	}
	return g.changeScene(path.Join(path.Dir(g.stage.scene), given))
}

// project returns a test of whether a file, named relative to a scene, is one that the game may read
// while that scene plays. It looks at the scenes only for a file outside the first one's folder.
func (g *Game) project(current string) func(name string) bool {
	folder, registry := path.Dir(current), g.world.Registry()
	of := func(s *record.Scene, folder string) func() func(string) bool {
		return sync.OnceValue(func() func(string) bool { return scene.Project(s, registry, folder) })
	}
	own, first := of(g.scenes[current], folder), of(g.scenes[g.firstScene()], ".")
	return func(name string) bool {
		if name = strings.ReplaceAll(name, `\`, "/"); !path.IsAbs(name) && !filepath.IsAbs(name) {
			name = path.Join(folder, name)
		}
		name = path.Clean(name)
		return filepath.IsLocal(name) || own()(name) || first()(name)
	}
}

// catchUp brings the first scene's latest edits into the World, and reports whether there were any.
func (g *Game) catchUp() bool {
	if !g.InFirstScene() || g.stage.edition == g.edition {
		return false
	}
	g.stage.edition = g.edition
	source, err := g.source(g.stage.scene, value.Value{})
	if err == nil {
		err = g.world.Reload(source)
	}
	if err != nil {
		g.world.Report(diag.From(err, diag.Place{}))
	}
	return true
}

// serve does what the game asked for in a tick: all saves, and then the first change of scene.
// It reports whether nothing was asked, since only such a tick can be repeated by replaying it.
func (g *Game) serve() bool {
	g.dropOverwritten()
	requests := g.world.TakeRequests()
	fail := func(r world.Request, what string, err error) {
		g.world.Report(diag.Errorf(r.By, "cannot %s: %v", what, err))
	}
	for _, r := range requests {
		if r.Kind == world.SaveGame {
			if err := g.save(r.Name); err != nil {
				fail(r, fmt.Sprintf("save the game %q", r.Name), err)
			}
		}
	}
	for _, r := range requests {
		var what string
		var err error
		switch r.Kind {
		case world.SaveGame:
			continue
		case world.LoadGame:
			what, err = fmt.Sprintf("load the game %q", r.Name), g.load(r.Name)
		case world.Restart:
			what, err = "restart", g.changeScene(g.stage.scene)
		case world.GoToScene:
			what, err = "go to the scene", g.goTo(r.Name)
		}
		if err == nil {
			break
		}
		fail(r, what, err)
	}
	return len(requests) == 0
}
