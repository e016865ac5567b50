package scene

import (
	"path"
	"slices"
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Project returns a test of whether a file is part of a scene's project: it is in or below the project's
// root, or a folder above that the scene's paths reach into, or the scene names it by an absolute path.
// What only code names does not count. Folder is the scene's, and it and the clean paths to test start from one place.
func Project(s *record.Scene, registry *world.Registry, folder string) (holds func(name string) bool) {
	top, absolute := climb(folder), []string{}
	note := func(name string) string {
		if isAbsolute(name) {
			absolute = append(absolute, path.Clean(name))
		} else {
			top = max(top, climb(path.Join(folder, name)))
		}
		return name
	}
	note(s.ToRoot)
	visit := Move{registry: registry, path: note, exists: func(string) bool { return false }}
	visit.file(s.Clone())
	for _, file := range s.Included {
		note(file.Path)
		visit.file(file.Scene.Clone())
	}
	s.Variables.MapLeaves(func(leaf value.Value) value.Value {
		note(tidyPath(leaf.Str()))
		return leaf
	})
	return func(name string) bool {
		if isAbsolute(name) {
			return slices.Contains(absolute, name)
		}
		return climb(name) <= top
	}
}

// climb returns the "../" steps that a clean path starts with.
func climb(name string) (steps string) {
	for strings.HasPrefix(name+"/", steps+"../") {
		steps += "../"
	}
	return steps
}
