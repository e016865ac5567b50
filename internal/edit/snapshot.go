package edit

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
	"diorama/runtime/world"
)

// Snapshot is a project's files as they stood at one moment, saved or not. It is for any goroutine.
type Snapshot struct {
	project *Project
	unsaved map[string]func() []byte // by absolute path
}

// Snapshot returns the project as it stands, for work in the background.
func (p *Project) Snapshot() *Snapshot {
	s := &Snapshot{p, map[string]func() []byte{}}
	for _, f := range p.files() {
		if disk := f.state(); disk.edits > 0 {
			s.unsaved[absolute(disk.path)] = sync.OnceValue(bytesLater(f))
		}
	}
	for path, source := range p.moves.all() {
		if s.unsaved[path] == nil {
			s.unsaved[path] = func() []byte {
				data, _ := os.ReadFile(source) // for nil, the file is looked for where it is not, which says so
				return data
			}
		}
	}
	return s
}

func (s *Snapshot) overlay(path string) (data []byte, ok bool) {
	if bytes := s.unsaved[path]; bytes != nil {
		data = bytes()
	}
	return data, data != nil
}

// Open reads a scene, or for a folder its project's first. It keeps no saved games.
func (s *Snapshot) Open(path string) (*launch.Scene, error) {
	if strings.HasPrefix(path, launch.ExamplePrefix) {
		return launch.Open(path)
	}
	if found, err := launch.Find(path); err == nil {
		path = found
	}
	registry := builtin.NewRegistry()
	file, err := scene.OpenOver(nil, s.overlay, path, registry)
	if err != nil {
		return nil, err
	}
	file.Assets = s.project.assetsIn(filepath.Dir(path))
	return &launch.Scene{File: file, Registry: registry}, nil
}

// Text reads a text file, such as a play-test.
func (s *Snapshot) Text(path string) (string, error) {
	if data, ok := s.overlay(absolute(path)); ok {
		return asset.DecodeText(data)
	}
	return scene.ReadText(path)
}

// ReadTest reads a play-test.
func (s *Snapshot) ReadTest(path string) (*playtest.Test, error) {
	text, err := s.Text(path)
	if err != nil {
		return nil, err
	}
	return playtest.Parse(path, text)
}

// Test runs a play-test.
func (s *Snapshot) Test(ctx context.Context, path string) playtest.Result {
	test, err := s.ReadTest(path)
	var first *launch.Scene
	if err == nil {
		first, err = s.Open(test.Scene)
	}
	if err != nil {
		return playtest.Result{Path: path, Failure: new(diag.From(err, diag.Place{File: path}))}
	}
	return test.RunOn(ctx, first, playtest.Setup{})
}

// Preview returns a World of a scene as it is before play.
func (s *Snapshot) Preview(path string) (*world.World, error) {
	opened, err := s.Open(path)
	if err != nil {
		return nil, err
	}
	w := newPreviewWorld(opened.Registry)
	if err := w.Load(world.Source{Scene: opened.Scene, Assets: opened.Assets, File: path}); err != nil {
		return nil, err
	}
	pose(w, nil)
	return w, nil
}
