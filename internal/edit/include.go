package edit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/scene"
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
}

// warnOfIncluders names the scenes nearby that include this one and mention a name which has just gone from it.
func (e *Editor) warnOfIncluders(name string) {
	if e.path == "" {
		return
	}
	mentions := containing(name)
	for _, other := range scenesNear(filepath.Dir(e.path)) {
		text, _ := scene.ReadText(other)
		if strings.Contains(text, filepath.Base(e.path)) && containing("include")(text) && mentions(text) && !sameFile(other, e.path) {
			e.warn(diag.Place{}, "%s includes this scene and may still use %s; it was not changed", filepath.Base(other), name)
		}
	}
}

// scenesNear lists the scene files in a folder and in those directly below it, as far as that is quick.
func scenesNear(folder string) (files []string) {
	const mostFolders, mostBytes = 50, 16 << 20
	folders, bytes := []string{folder}, int64(0)
	for i := 0; i < min(len(folders), mostFolders); i++ {
		entries, _ := os.ReadDir(folders[i])
		for _, entry := range entries {
			path := filepath.Join(folders[i], entry.Name())
			if i == 0 && entry.IsDir() {
				folders = append(folders, path)
			} else if isScene := scene.IsMMS(path) || strings.HasSuffix(path, ".json"); isScene && entry.Type().IsRegular() {
				if info, err := entry.Info(); err == nil && bytes+info.Size() <= mostBytes {
					files, bytes = append(files, path), bytes+info.Size()
				}
			}
		}
	}
	return files
}

func sameMessage(d diag.Diagnostic) func(diag.Diagnostic) bool {
	return func(other diag.Diagnostic) bool { return other.Message == d.Message }
}
