// Package launch opens scenes by the names that people give them, and starts new projects.
package launch

import (
	"io/fs"
	"strings"

	"diorama/assets"
	"diorama/internal/saves"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/scene"
	"diorama/runtime/world"
)

// ExamplePrefix starts the name of a scene that is built into the program.
const ExamplePrefix = "example:"

// Scene is an opened scene file, with the components that it knows.
type Scene struct {
	*scene.File
	Registry *world.Registry
	Saves    play.Saves
}

// OpenFS reads a scene among some files. The caller gives it its Saves.
func OpenFS(files fs.FS, name string) (*Scene, error) {
	registry := builtin.NewRegistry()
	file, err := scene.OpenFS(files, name, registry)
	if err != nil {
		return nil, err
	}
	return &Scene{File: file, Registry: registry}, nil
}

// Open reads the scene that Find gives for a name.
func Open(name string) (*Scene, error) {
	name, err := Find(name)
	if err != nil {
		return nil, err
	}
	s := &Scene{Registry: builtin.NewRegistry()}
	if wanted, isExample := strings.CutPrefix(name, ExamplePrefix); !isExample {
		if s.File, err = scene.Open(name, s.Registry); err == nil {
			s.Saves = saves.For(name).Of(s.Scene.Project)
		}
	} else if example, missing := assets.FindExample(wanted); missing != nil {
		err = missing
	} else {
		s.Saves = saves.Named(ExamplePrefix + example.Name)
		s.File, err = scene.OpenFS(example.Files(), example.Scene, s.Registry)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Problems returns all that is wrong with the scene, each with its line and column.
func (s *Scene) Problems() []diag.Diagnostic { return s.Check(s.Registry) }

// Options returns what plays the scene as it is, with seed 1.
func (s *Scene) Options() play.Options {
	return play.Options{Scene: s.Scene, Path: s.Path, FS: s.FS, Read: s.Read, Assets: s.Assets, Seed: 1, Saves: s.Saves, Keep: true}
}

// Place gives a Diagnostic from play its line and column, if it comes from this file.
func (s *Scene) Place(d diag.Diagnostic) diag.Diagnostic {
	if d.File != s.Path || d.Line > 0 {
		return d
	}
	return s.Locate(d)
}
