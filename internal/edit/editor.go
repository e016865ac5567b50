// Package edit is the model behind the window, the console and "diorama edit": the document, every
// command that changes it, one undo history, the selection, the preview and the game in play.
//
// Panels hold no state of their own. They read the Editor, issue commands, and redraw on its notices.
// Things are named by ID throughout: the scene's, the parts of instances, the Things inside blueprints,
// and those spawned in play. A command that returns an error has changed nothing.
package edit

import (
	"path/filepath"
	"strings"

	"diorama/assets"
	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/world"
)

// ID names a Thing for as long as the Editor is open. Undo restores it. 0 is no Thing.
type ID = record.ID

// Editor is one open scene. It may be made in any goroutine, and is then for one at a time.
type Editor struct {
	// Speaker, Saves and Seed are given to each game. The first two may be nil.
	Speaker world.Speaker
	Saves   play.Saves
	Seed    uint64
	// OnLog, if set, is given each line as it comes to the console.
	OnLog func(play.Entry)

	file     *scene.File
	scene    *record.Scene
	registry *world.Registry
	assets   *asset.Library
	path     string // on disk, or "" until it is saved
	example  string // the example that it is an unsaved copy of
	homeless bool   // it has no folder on disk yet
	scratch  string // the private folder that Folder made
	disk     diskState
	aside    aside
	renames  []renameOp // since the file was last saved
	edition  int        // rises with each change to the document

	index
	history
	preview   preview
	checks    checks
	referrers referrers
	console   console
	session   *session

	selection, sceneSelection []ID
	selected                  map[ID]bool
	pruneDue                  bool
	blueprint                 string // the one that is open
	picked                    func(ID)

	pending              Change
	listeners            hooks[func(Change)]
	flushers             hooks[func()]
	announcing, flushing bool
}

// New returns an Editor of an empty, unsaved scene.
func New() *Editor {
	e := newEditor(&scene.File{Scene: record.New(), Path: untitled, Assets: asset.Disk(".")}, builtin.NewRegistry())
	e.homeless = true
	return e
}

// ExamplePrefix starts a name that Open takes as one of the built-in examples.
const ExamplePrefix = "example:"

// Open reads a scene file, or "example:NAME" as an unsaved copy. It fails only if the file cannot
// be read as a scene at all; lesser faults are among the Problems.
func Open(name string) (*Editor, error) {
	registry := builtin.NewRegistry()
	if name, ok := strings.CutPrefix(name, ExamplePrefix); ok {
		example, err := assets.FindExample(name)
		if err != nil {
			return nil, err
		}
		file, err := scene.OpenFS(example.Files(), example.Scene, registry)
		if err != nil {
			return nil, err
		}
		e := newEditor(file, registry)
		e.example, e.homeless = example.Name, true
		return e, nil
	}
	stamp := stampOf(name)
	file, err := scene.Open(name, registry)
	if err != nil {
		return nil, err
	}
	e := newEditor(file, registry)
	e.path, e.disk.stamp, e.disk.known = name, stamp, stamp.digest
	e.disk.includes = e.includeStamps()
	return e, nil
}

// Adopt returns an Editor of a scene that was made some other way, as by an importer. Its paths are
// relative to a folder on disk. It counts as modified, and has no Path until SaveAs.
func Adopt(s *record.Scene, folder string) (*Editor, error) {
	registry := builtin.NewRegistry()
	name := filepath.Join(folder, untitled)
	file, err := scene.Parse(name, scene.Marshal(s, registry, name), registry)
	if err != nil {
		return nil, err
	}
	e := newEditor(file, registry)
	e.savedState = neverSaved
	return e, nil
}

const (
	untitled   = "untitled.scene.json"
	neverSaved = -1 // a state that no step has
)

func newEditor(file *scene.File, registry *world.Registry) *Editor {
	e := &Editor{Seed: 1, file: file, scene: file.Scene, registry: registry, assets: file.Assets}
	e.preview.blueprints, e.preview.outdated = map[string]*world.World{}, map[string]bool{}
	e.buildIndex()
	return e
}

// Warm builds the preview and finds the Problems now, which otherwise happens on first need.
// Call it in the goroutine that opened a large scene, before handing the Editor to the window.
func (e *Editor) Warm() {
	e.World().ByRecord(0)
	e.Problems()
	e.holdersOf(nil)
	e.nameIsUsed("")
}

// Scene returns the document. Callers must not change it.
func (e *Editor) Scene() *record.Scene { return e.scene }

// Registry returns the components that the document can use. The game in play has one of its own.
func (e *Editor) Registry() *world.Registry { return e.registry }

// Assets returns the scene's images and sounds. It is another Library after SaveAs.
func (e *Editor) Assets() *asset.Library { return e.assets }

// Path returns the scene's file, or "" if it has none yet.
func (e *Editor) Path() string { return e.path }

// Example returns the name of the example that the scene is an unsaved copy of, or "".
func (e *Editor) Example() string { return e.example }

// Title returns what the window calls the scene: its file's name without the ending, or else its own name.
func (e *Editor) Title() string {
	switch {
	case e.path != "":
		name := filepath.Base(e.path)
		return strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".scene")
	case e.example != "":
		return e.example
	case e.scene.Name != "":
		return e.scene.Name
	}
	return "untitled"
}

// settle brings all that derives from the document up to date, before anyone hears of a change.
func (e *Editor) settle() {
	e.followBlueprints()
	if b, origin := e.scene.Blueprint(e.blueprint); e.blueprint != "" && (b == nil || origin != "") {
		e.blueprint, e.pruneDue = "", true
		e.pending.Kinds |= Stage | Tree
	} else if e.blueprint != "" {
		e.blueprint = b.ID
	}
	e.updateGame()
	if e.pruneDue {
		e.prune()
	}
}
