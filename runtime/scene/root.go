package scene

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Root returns the root of the project that a scene is in: the nearest folder, from the scene's
// upwards, that has a project file, or else the scene's own folder. The scene is among some files,
// or on disk if files is nil, and need not exist. The root is relative if the scene's name is.
func Root(files fs.FS, scene string) (root string, hasProjectFile bool) {
	folder := dirIn(files, scene)
	if found, ok := (&File{FS: files}).findProject(folder); ok {
		return dirIn(files, found.name), true
	}
	return folder, false
}

// Root returns what the function Root gave when the scene, or its project file, was last read.
func (f *File) Root() string { return joinIn(f.FS, dirIn(f.FS, f.Path), f.Scene.ToRoot) }

// foundProject is a project file that has not been parsed yet.
type foundProject struct {
	name, toRoot string
	data         []byte
	err          error // of reading it
}

// findProject looks for a project file in a folder and those above it.
func (f *File) findProject(folder string) (foundProject, bool) {
	whole := folder
	if f.FS == nil {
		whole = absolute(folder)
	}
	for toRoot := "."; ; toRoot = path.Join(toRoot, "..") {
		if found, ok := f.projectIn(joinIn(f.FS, folder, toRoot)); ok {
			found.toRoot = toRoot
			return found, true
		}
		above := dirIn(f.FS, whole)
		if above == whole {
			return foundProject{}, false
		}
		whole = above
	}
}

// projectIn returns a folder's project file. A scene that has the same name is none.
func (f *File) projectIn(folder string) (foundProject, bool) {
	found := foundProject{name: joinIn(f.FS, folder, record.ProjectFile)}
	if !f.exists(found.name) {
		return found, false
	}
	found.data, found.err = f.read(found.name)
	return found, !holdsScene(found.data)
}

// holdsScene reports whether JSON is meant as a scene, as opposed to a project file, a map or a sprite sheet.
func holdsScene(data []byte) bool {
	text, err := asset.DecodeText(data)
	if err != nil {
		text = string(data)
	}
	lower := strings.ToLower(text)
	has := func(key string) bool { return strings.Contains(lower, `"`+strings.ToLower(key)+`"`) }
	own := []string{"objects", "blueprints", "projectComponents"}
	if !slices.ContainsFunc(own, has) {
		return false
	}
	if doc, err := value.Parse(text); err == nil { // else it is broken, and its words must do
		has = func(key string) bool { return doc.Fold(key).IsSet() }
	}
	return slices.ContainsFunc(own, has) && !slices.ContainsFunc([]string{"tilesets", "defs", "start"}, has)
}

// isFile reports whether there is a file of a name, in files or, for nil, on disk.
func isFile(files fs.FS, name string) bool {
	stat := os.Stat
	if files != nil {
		stat = func(name string) (fs.FileInfo, error) { return fs.Stat(files, name) }
	}
	info, err := stat(name)
	return err == nil && !info.IsDir()
}

func dirIn(files fs.FS, name string) string {
	if files != nil {
		return path.Dir(name)
	}
	return filepath.Dir(name)
}

func joinIn(files fs.FS, folder, name string) string {
	if files != nil {
		return path.Join(folder, name)
	}
	return filepath.Join(folder, name)
}

// absolute returns a name on disk from the top, or as it is if the working folder is gone.
func absolute(name string) string {
	abs, _ := filepath.Abs(name)
	return cmp.Or(abs, name)
}
