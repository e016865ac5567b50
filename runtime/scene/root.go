package scene

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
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
	info, err := os.Stat(name)
	if files != nil {
		info, err = fs.Stat(files, name)
	}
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

// EntryKind is what a file is to its project.
type EntryKind uint8

// The kinds.
const (
	OtherEntry EntryKind = iota // art, sounds, maps, the project file and all else
	SceneEntry
	PlayTestEntry
	FolderEntry
)

// Entry is a file or a folder of a project.
type Entry struct {
	Path string // from the root, with slashes
	Kind EntryKind
}

// Walk yields all that is in a project, whose root is the top of files, in the order of the names.
// It leaves out hidden files and folders, node_modules, links to folders, and folders that have a
// project file of their own. A folder that cannot be read comes a second time, with the error.
func Walk(files fs.FS) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error { // errors go to yield
			found := Entry{name, FolderEntry}
			switch {
			case err != nil || name == ".":
			case entry.IsDir() && isLeftOut(files, name):
				return fs.SkipDir
			case entry.IsDir():
			case strings.HasPrefix(entry.Name(), ".") || !isRegular(files, name, entry):
				return nil
			default:
				found.Kind = KindOf(files, name)
			}
			if !yield(found, err) {
				return fs.SkipAll
			}
			return nil
		})
	}
}

func isLeftOut(files fs.FS, folder string) bool {
	if name := path.Base(folder); strings.HasPrefix(name, ".") || name == "node_modules" {
		return true
	}
	_, isProject := (&File{FS: files}).projectIn(folder)
	return isProject
}

func isRegular(files fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type()&os.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := fs.Stat(files, name)
	return err == nil && info.Mode().IsRegular()
}

// KindOf tells a scene or a play-test from other files, among some files or on disk if files is nil.
// It goes by the name, and for JSON that is not named .scene.json, by what the file holds.
func KindOf(files fs.FS, name string) EntryKind {
	switch lower := strings.ToLower(name); {
	case strings.HasSuffix(lower, ".scene.json") || IsMMS(name):
		return SceneEntry
	case strings.HasSuffix(lower, ".playtest"):
		return PlayTestEntry
	case strings.HasSuffix(lower, ".json"):
		if data, _ := readFile(files, name); holdsScene(data) {
			return SceneEntry
		}
	}
	return OtherEntry
}

// Listing is all that Walk yields, by kind. The first of Folders is the root itself, ".".
type Listing struct{ Scenes, PlayTests, Others, Folders []string }

// List returns what is in a project. If some folders cannot be read, it returns the rest with their errors.
func List(files fs.FS) (all Listing, err error) {
	lists := map[EntryKind]*[]string{OtherEntry: &all.Others, SceneEntry: &all.Scenes, PlayTestEntry: &all.PlayTests, FolderEntry: &all.Folders}
	for entry, unread := range Walk(files) {
		if unread != nil {
			err = errors.Join(err, unread)
		} else {
			*lists[entry.Kind] = append(*lists[entry.Kind], entry.Path)
		}
	}
	return all, err
}
