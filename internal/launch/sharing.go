package launch

import (
	"os"
	"path/filepath"
	"strings"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/world"
)

// Sharing knows which scenes on disk include which. It reads a project once, and only when a problem makes it ask.
type Sharing struct {
	unread    []string
	read      map[string]bool     // folders and scenes
	includers map[string][]string // by the real path of what they include
}

// Add counts the scenes in and below a folder among those that may include a file, as those of its own project always do.
func (sh *Sharing) Add(folder string) { sh.unread = append(sh.unread, folder) }

// Problems returns all that is wrong with a scene. If others include it, it is checked as they use it.
func (sh *Sharing) Problems(s *Scene) []diag.Diagnostic {
	if s.FS != nil {
		return s.Problems()
	}
	return scene.NewIncluders(func(yield func(*record.Scene, *world.Registry) bool) {
		sh.Add(s.Root())
		sh.readAll()
		for _, name := range sh.includers[realPath(s.Path)] {
			registry := builtin.NewRegistry()
			if file, err := scene.Open(name, registry); err == nil && !yield(file.Scene, registry) {
				return
			}
		}
	}).Excuse(s.Scene, s.Problems())
}

func (sh *Sharing) readAll() {
	if sh.read == nil {
		sh.read, sh.includers = map[string]bool{}, map[string][]string{}
	}
	for _, folder := range sh.unread {
		if folder = realPath(folder); sh.read[folder] {
			continue
		}
		sh.read[folder] = true
		all, _ := scene.List(os.DirFS(folder)) // what cannot be read includes nothing
		for _, name := range all.Scenes {
			if name = filepath.Join(folder, name); !sh.read[name] {
				sh.read[name] = true
				sh.note(name)
			}
		}
	}
	sh.unread = nil
}

func (sh *Sharing) note(name string) {
	if _, inProject := scene.Root(nil, name); !inProject {
		if text, _ := scene.ReadText(name); !strings.Contains(strings.ToLower(text), "include") {
			return
		}
	}
	file, err := scene.Open(name, builtin.NewRegistry())
	if err != nil {
		return
	}
	for _, source := range file.Sources()[1:] {
		sh.includers[realPath(source)] = append(sh.includers[realPath(source)], name)
	}
}

// realPath is the same for every path that leads to one file.
func realPath(name string) string {
	if whole, err := filepath.Abs(name); err == nil {
		name = whole
	}
	if real, err := filepath.EvalSymlinks(name); err == nil {
		return real
	}
	return name
}
