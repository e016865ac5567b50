package scene

import (
	"errors"
	"io/fs"
	"iter"
	"math"
	"os"
	"path"
	"strings"
)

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
func List(files fs.FS) (Listing, error) { return ListFirst(files, math.MaxInt) }

// ListFirst is List for at most so many entries.
func ListFirst(files fs.FS, most int) (all Listing, err error) {
	lists := [...]*[]string{OtherEntry: &all.Others, SceneEntry: &all.Scenes, PlayTestEntry: &all.PlayTests, FolderEntry: &all.Folders}
	for entry, unread := range Walk(files) {
		if most--; most < 0 {
			break
		}
		if err = errors.Join(err, unread); unread == nil {
			*lists[entry.Kind] = append(*lists[entry.Kind], entry.Path)
		}
	}
	return all, err
}
