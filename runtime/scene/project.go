package scene

import (
	"path"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Project returns a test of whether a file is part of a scene's project: it is in or below the project's
// root, or a folder above that the scene's paths reach into, or the scene names it by an absolute path.
// What only code names does not count. Folder is the scene's, and it and the clean paths to test start from one place.
func Project(s *record.Scene, registry *world.Registry, folder string) (holds func(name string) bool) {
	top, absolute := climb(folder), []string{}
	note := func(name string) {
		if uses.IsAbsolute(name) {
			absolute = append(absolute, path.Clean(name))
		} else {
			top = max(top, climb(path.Join(folder, name)))
		}
	}
	note(s.ToRoot)
	// No code is worth reading, and of the text that has no type only the variables' counts.
	walk := uses.Walk{Registry: registry, Reads: func(string) bool { return false }, Change: func(m record.Mention) string {
		if m.Kind == record.RenameFile && m.Form == record.Plain && m.Type != field.TypeFile && !m.InCode {
			note(tidyPath(m.Text))
		}
		return m.Text
	}}
	for _, file := range withOwn(s) {
		note(file.Path)
		walk.Scene(file.Scene)
	}
	s.Variables.MapLeaves(func(leaf value.Value) value.Value {
		note(tidyPath(leaf.Str()))
		return leaf
	})
	return func(name string) bool {
		if uses.IsAbsolute(name) {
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
