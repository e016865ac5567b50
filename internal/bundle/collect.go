package bundle

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"diorama/internal/launch"
	"diorama/internal/project"
	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

var gameEndings = project.Endings(project.Image, project.Sheet, project.Sound, project.Font, project.Scene)

// gameFile reports whether a name is that of a scene, sheet, image, font or sound.
func gameFile(name string) bool {
	return slices.Contains(gameEndings, strings.ToLower(path.Ext(name)))
}

// collection gathers the files that a game names, by slash-separated paths: absolute ones on disk,
// or else ones within the first scene's file system.
type collection struct {
	disk     bool
	source   fs.FS
	first    string
	files    map[string]bool
	top      string // the deepest folder that holds them all, with its slash
	problems []diag.Diagnostic
}

func collect(first *launch.Scene) (*collection, error) {
	c := &collection{disk: first.FS == nil, source: first.FS, first: first.Path, files: map[string]bool{}}
	if c.disk {
		whole, err := filepath.Abs(first.Path)
		if err != nil {
			return nil, err
		}
		c.first = filepath.ToSlash(whole)
	}
	c.top, _ = path.Split(c.first)
	c.files[c.first] = true
	c.addScene(c.first, first)
	return c, nil
}

func (c *collection) sorted() []string { return slices.Sorted(maps.Keys(c.files)) }

func (c *collection) inArchive(file string) string { return strings.TrimPrefix(file, c.top) }

func (c *collection) folder(name string) fs.FS {
	if c.disk {
		return os.DirFS(name)
	}
	folder, _ := fs.Sub(c.source, name) // nil for a path that climbs out
	return folder
}

func (c *collection) read(file string) ([]byte, error) {
	if c.disk {
		return os.ReadFile(file)
	}
	return fs.ReadFile(c.source, file)
}

func (c *collection) exists(file string) bool {
	folder := c.folder(path.Dir(file))
	if folder == nil {
		return false
	}
	info, err := fs.Stat(folder, path.Base(file))
	return err == nil && info.Mode().IsRegular()
}

// quoted finds the string literals of a script.
var quoted = regexp.MustCompile("'[^'\n]*'|\"[^\"\n]*\"|`[^`]*`")

// addScene adds every file that any text in a scene names, in a field, a parameter or a script.
func (c *collection) addScene(file string, opened *launch.Scene) {
	c.problems = append(c.problems, opened.Problems()...)
	content, err := value.Parse(string(scene.Marshal(opened.Scene, opened.Registry, ".json")))
	if err != nil {
		c.problems = append(c.problems, diag.From(err, diag.Place{File: file}))
	}
	content.MapLeaves(func(leaf value.Value) value.Value {
		if !c.addNamed(file, leaf.Str()) {
			for _, literal := range quoted.FindAllString(leaf.Str(), -1) {
				if name := literal[1 : len(literal)-1]; !c.addNamed(file, name) && gameFile(name) {
					c.addAllLike(file, name)
				}
			}
		}
		return leaf
	})
	c.addAsked(opened.Assets) // art and sounds are known by their content, whatever their names end in
}

// addNamed adds the file that a scene names, and reports whether there is one.
func (c *collection) addNamed(from, name string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	if !gameFile(name) {
		return false
	}
	if filepath.IsAbs(name) && c.disk && c.exists(name) {
		problem := diag.Errorf(diag.Place{File: from}, "%s would not be found on another computer", name)
		problem.Hint = "copy it into the project, and name it relative to the scene"
		c.problems = append(c.problems, problem)
		return true
	}
	file := path.Join(path.Dir(from), name)
	found := c.exists(file)
	if found {
		c.add(file)
	}
	return found
}

// addAllLike serves a name that a script computes, such as "level" + n + ".mms": it adds every
// file in and below the scene's folder whose name ends as this one does.
func (c *collection) addAllLike(from, name string) {
	ending := strings.ToLower(name[strings.LastIndexAny(name, "/}")+1:])
	_ = fs.WalkDir(c.folder(path.Dir(from)), ".", func(found string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // what cannot be listed cannot be played either
		case entry.IsDir() && found != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case strings.HasSuffix(strings.ToLower(found), ending):
			c.addNamed(from, found)
		}
		return nil
	})
}

func (c *collection) add(file string) {
	if c.files[file] {
		return
	}
	c.files[file] = true
	for !strings.HasPrefix(file, c.top) {
		c.top, _ = path.Split(strings.TrimSuffix(c.top, "/"))
	}
	if ext := strings.ToLower(path.Ext(file)); ext == ".mms" || ext == ".json" && !c.addSheet(file) {
		c.openScene(file)
	}
}

// addSheet adds the image of a sprite sheet, and reports whether the file is one.
func (c *collection) addSheet(file string) bool {
	library := asset.Disk(path.Dir(file))
	if !c.disk {
		library = asset.New(c.source, path.Dir(file))
	}
	if _, err := library.Sheet(path.Base(file)); err != nil {
		return false
	}
	c.addAsked(library)
	return true
}

// addAsked adds the files that a library has read.
func (c *collection) addAsked(library *asset.Library) {
	for _, asked := range library.Files() {
		if c.exists(asked) {
			c.add(asked)
		}
	}
}

func (c *collection) openScene(file string) {
	registry := builtin.NewRegistry()
	opened, err := scene.OpenFS(c.source, file, registry)
	if err != nil {
		c.problems = append(c.problems, diag.From(err, diag.Place{File: file}))
		return
	}
	c.addScene(file, &launch.Scene{File: opened, Registry: registry})
}
