// Package play is a game without history, for the Editor.
package play

import (
	"io/fs"

	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

type Saves any

type Options struct {
	Scene   *record.Scene
	Path    string
	FS      fs.FS
	Assets  *asset.Library
	Seed    uint64
	Speaker world.Speaker
	Saves   Saves
	OnLog   func(Entry)
	Record  bool
}

type Game struct {
	w     *world.World
	o     Options
	log   Log
	input []world.Input
}

func New(o Options) (*Game, error) {
	g := &Game{w: world.New(builtin.NewRegistry(), o.Seed), o: o}
	g.log.notify = o.OnLog
	g.w.Log = func(d diag.Diagnostic) { g.log.add(d, g.Frame()) }
	if err := g.w.Load(g.source(o.Scene)); err != nil {
		return nil, err
	}
	g.w.Start()
	return g, nil
}

func (g *Game) source(s *record.Scene) world.Source {
	s = s.Clone()
	compiler, _ := flow.Install(g.w.Registry(), s)
	return world.Source{Scene: s, Compiler: compiler, Assets: g.o.Assets}
}

func (g *Game) World() *world.World          { return g.w }
func (g *Game) Frame() int                   { return g.w.Now() }
func (g *Game) Log() *Log                    { return &g.log }
func (g *Game) InFirstScene() bool           { return true }
func (g *Game) Input(in world.Input)         { g.input = append(g.input, in) }
func (g *Game) ReleaseKeys()                 {}
func (g *Game) Step()                        { g.w.Tick(g.input...); g.input = nil }
func (g *Game) Seek(int) bool                { return false }
func (g *Game) Stop()                        { g.w.End() }
func (g *Game) Do(f func(*world.World))      { f(g.w) }
func (g *Game) Reload(s *record.Scene) error { return g.w.Reload(g.source(s)) }

func (g *Game) Set(thing value.ThingID, path string, v value.Value) error {
	if thing != 0 {
		return g.w.Thing(thing).Author(path, v)
	}
	i, err := g.w.VarIndex(path)
	if err == nil {
		g.w.Vars()[i] = v
	}
	return err
}
