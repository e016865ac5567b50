package export

import (
	"fmt"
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
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

var gameEndings = project.Endings(project.Image, project.Sheet, project.Sound, project.Font, project.Dialogue, project.Scene)

// gameFile reports whether a name is that of a scene, sheet, image, font, sound or dialogue.
func gameFile(name string) bool {
	return slices.Contains(gameEndings, strings.ToLower(path.Ext(name)))
}

// collection gathers the files that a game can ask for, by slash-separated paths: absolute ones on
// disk, or else ones within the first scene's file system.
//
// Those are all that its scenes name, and since a name may be computed, all that it could use in its
// project. A folder with no project file may also hold what is nobody's business, so from there only
// the scenes are taken, and the files whose names end as some text in the game does.
type collection struct {
	disk     bool
	source   fs.FS
	unsaved  scene.Overlay
	open     Opener
	first    string
	root     string
	inRoot   []scene.Entry // the project's files, from its root
	files    map[string]bool
	endings  map[string]bool // that have been looked for
	top      string          // the deepest folder that holds them all, with its slash
	problems []diag.Diagnostic
}

// Opener reads one of a game's scenes.
type Opener func(path string) (*launch.Scene, error)

func collect(first *launch.Scene, open Opener) (*collection, error) {
	c := &collection{disk: first.FS == nil, source: first.FS, unsaved: first.Read, open: open, first: first.Path,
		files: map[string]bool{}, endings: map[string]bool{}}
	if open == nil {
		c.open = func(file string) (*launch.Scene, error) { return launch.OpenFS(c.source, filepath.ToSlash(file)) }
	}
	if c.disk {
		whole, err := filepath.Abs(first.Path)
		if err != nil {
			return nil, err
		}
		c.first = filepath.ToSlash(whole)
	}
	root, isProject := scene.Root(c.source, c.first)
	c.root = filepath.ToSlash(root)
	if err := c.list(isProject); err != nil {
		return nil, err
	}
	c.top, _ = path.Split(c.first)
	c.files[c.first] = true
	c.addScene(c.first, first)
	if isProject {
		c.addProject(first.Scene.Project)
	}
	c.addUnnamed(isProject)
	return c, nil
}

func (c *collection) list(isProject bool) error {
	for entry, err := range scene.Walk(c.folder(c.root)) {
		if err != nil && isProject {
			return err
		}
		if entry.Kind == scene.SceneEntry || entry.Kind == scene.OtherEntry && gameFile(entry.Path) {
			c.inRoot = append(c.inRoot, entry)
		}
	}
	return nil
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

func (c *collection) readUnsaved(file string) ([]byte, bool) {
	if c.unsaved == nil {
		return nil, false
	}
	return c.unsaved(filepath.FromSlash(file))
}

func (c *collection) read(file string) ([]byte, error) {
	if data, ok := c.readUnsaved(file); ok {
		return data, nil
	}
	if c.disk {
		return os.ReadFile(file)
	}
	return fs.ReadFile(c.source, file)
}

func (c *collection) exists(file string) bool {
	if _, ok := c.readUnsaved(file); ok {
		return true
	}
	folder := c.folder(asset.Dir(file))
	if folder == nil {
		return false
	}
	info, err := fs.Stat(folder, path.Base(file))
	return err == nil && info.Mode().IsRegular()
}

func (c *collection) addScene(file string, opened *launch.Scene) {
	c.problems = append(c.problems, opened.Problems()...)
	c.addMentioned(file, scene.Marshal(opened.Scene, opened.Registry, ".json"))
	c.addAsked(opened.Assets) // art and sounds are known by their content, whatever their names end in
}

func (c *collection) addProject(p *record.Project) {
	file := asset.Join(c.root, record.ProjectFile)
	c.hold(file)
	c.addMentioned(file, scene.MarshalProject(p))
}

var (
	quoted     = regexp.MustCompile("'[^'\n]*'|\"[^\"\n]*\"|`[^`]*`") // a script's strings
	cutsString = regexp.MustCompile(`\.(replace|replaceAll|slice|substring|substr|split)\(`)
)

// addMentioned adds every file that any text in a file's JSON names, in a field, a parameter or a script.
func (c *collection) addMentioned(file string, json []byte) {
	content, err := value.Parse(string(json))
	if err != nil {
		c.problems = append(c.problems, diag.From(err, diag.Place{File: file}))
	}
	remakesNames := cutsString.Match(json)
	mention := func(text string) {
		if found := c.addNamed(file, text); remakesNames && found {
			c.addAllEnding(path.Ext(text))
		} else if !found && gameFile(text) {
			c.addAllEnding(text[strings.LastIndexAny(text, `/\}`)+1:])
		}
	}
	content.MapLeaves(func(leaf value.Value) value.Value {
		mention(leaf.Str())
		for _, literal := range quoted.FindAllString(leaf.Str(), -1) {
			mention(literal[1 : len(literal)-1])
		}
		return leaf
	})
}

// addNamed adds the file that a scene names, and reports whether there is one that a game can read.
func (c *collection) addNamed(from, name string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	if !gameFile(name) {
		return false
	}
	if filepath.IsAbs(name) && c.disk && c.exists(name) && !c.isOtherJSON(name) {
		problem := diag.Errorf(diag.Place{File: from}, "%s would not be found on another computer", name)
		problem.Hint = "copy it into the project, and name it relative to the scene"
		c.problems = append(c.problems, problem)
		return true
	}
	file := asset.Join(asset.Dir(from), name)
	found := c.files[file] || c.exists(file) && !c.isOtherJSON(file)
	if found {
		c.add(file)
	}
	return found
}

// isOtherJSON reports whether a file is sound JSON, but neither a scene nor a sheet: a schema, say, or the map that a scene came from.
func (c *collection) isOtherJSON(file string) bool {
	if !isJSON(file) || scene.KindOf(c.source, file) == scene.SceneEntry {
		return false
	}
	data, _ := c.read(file) // what cannot be read is taken for a scene, whose opening says why
	text, _ := asset.DecodeText(data)
	_, err := value.Parse(text)
	return err == nil && scene.Readable(file, text) != nil && c.sheetLibrary(file) == nil
}

// addAllEnding serves a name that is computed, such as "level" + n + ".mms".
func (c *collection) addAllEnding(ending string) {
	if ending = strings.ToLower(ending); c.endings[ending] {
		return
	}
	c.endings[ending] = true
	for _, entry := range c.inRoot {
		if strings.HasSuffix(strings.ToLower(entry.Path), ending) {
			c.addIfUsable(entry)
		}
	}
}

// addUnnamed adds what nothing names. The game may never ask for it, so its errors are only warnings.
func (c *collection) addUnnamed(isProject bool) {
	named := len(c.problems)
	for _, entry := range c.inRoot {
		if isProject || entry.Kind == scene.SceneEntry {
			c.addIfUsable(entry)
		}
	}
	for i := range c.problems[named:] {
		c.problems[named+i].Severity = diag.Warning
	}
	left := slices.DeleteFunc(c.inRoot, func(e scene.Entry) bool { return c.files[asset.Join(c.root, e.Path)] || isJSON(e.Path) })
	if len(left) > 0 {
		c.problems = append(c.problems, diag.Diagnostic{Severity: diag.Info,
			Message: fmt.Sprintf("pictures, sounds and fonts that the game does not name are left out, such as %s", left[0].Path),
			Hint:    "a folder with a " + record.ProjectFile + " is exported whole"})
	}
}

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// addIfUsable passes over JSON that is neither a scene nor a sheet.
func (c *collection) addIfUsable(entry scene.Entry) {
	if file := asset.Join(c.root, entry.Path); c.exists(file) && (entry.Kind == scene.SceneEntry || !isJSON(file) || c.addSheet(file)) {
		c.add(file)
	}
}

// add adds a file, and all that it names.
func (c *collection) add(file string) {
	if c.files[file] {
		return
	}
	c.hold(file)
	if strings.EqualFold(path.Ext(file), ".mms") || isJSON(file) && path.Base(file) != record.ProjectFile && !c.addSheet(file) {
		if opened, err := c.open(filepath.FromSlash(file)); err != nil {
			c.problems = append(c.problems, diag.From(err, diag.Place{File: file}))
		} else {
			c.addScene(file, opened)
		}
	}
}

func (c *collection) hold(file string) {
	c.files[file] = true
	for !strings.HasPrefix(file, c.top) {
		c.top, _ = path.Split(strings.TrimSuffix(c.top, "/"))
	}
}

// addSheet adds the image of a sprite sheet, and reports whether the file is one.
func (c *collection) addSheet(file string) bool {
	library := c.sheetLibrary(file)
	c.addAsked(library)
	return library != nil
}

// sheetLibrary returns a Library that has read a sprite sheet and nothing else, or nil if the file is none.
func (c *collection) sheetLibrary(file string) *asset.Library {
	library := asset.Disk(asset.Dir(file))
	if !c.disk {
		library = asset.New(c.source, asset.Dir(file))
	}
	if _, err := library.Sheet(path.Base(file)); err != nil {
		return nil
	}
	return library
}

// addAsked adds the files that a library has read.
func (c *collection) addAsked(library *asset.Library) {
	for _, asked := range library.Files() {
		if c.exists(asked) {
			c.add(asked)
		}
	}
}
