package edit

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
)

// SetIncludes replaces the list of included scene files, whose paths are relative to the scene's folder.
// It refuses one that cannot be read or that makes a cycle, unless a path is still blank, as in a new row.
func (e *Editor) SetIncludes(paths []string) error {
	paths = mapped(paths, func(p string) string { return strings.ReplaceAll(p, `\`, "/") })
	return e.Do("Change includes", func() error {
		before := e.file.Problems
		e.changeHeader(func(h *header) { h.include = paths })
		for _, d := range e.file.Problems {
			if isError(d) && !slices.Contains(paths, "") && !slices.ContainsFunc(before, sameMessage(d)) {
				return d
			}
		}
		e.migrate()
		_, err := e.scene.Count()
		return err
	})
}

// reinclude reads the included files again, and has all that uses them follow.
func (e *Editor) reinclude() {
	e.file.Problems = e.file.Reinclude(e.registry)
	e.disk.includes = e.includeStamps()
	for _, n := range e.instances {
		e.blueprintChanged(n.thing.Blueprint)
	}
	e.pending.Kinds |= Definitions | Blueprints | Problems
	e.outdate(Definitions | Settings | Blueprints)
	e.startAfresh()
}

func sameMessage(d diag.Diagnostic) func(diag.Diagnostic) bool {
	return func(other diag.Diagnostic) bool { return other.Message == d.Message }
}
