package edit

import (
	"path/filepath"
	"strings"
	"sync"

	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// ID names a Thing for as long as the Project is open, whichever file it is in. Undo restores it. 0 is no Thing.
type ID = record.ID

// Document is one scene file: its records, and the commands that change them. It knows nothing of play.
type Document struct {
	Blueprints BlueprintSet
	Components ComponentSet

	project *Project
	history *history
	notices *notices

	disk     diskFile
	file     *scene.File
	scene    *record.Scene
	registry *world.Registry
	assets   *asset.Library
	edition  int // rises with each change to it, or to what it includes

	includes includes
	index    index
	preview  preview
	checks   checks
	refs     refs

	blueprint string // the one that is open in place of the scene
	layout    layout
}

func newDocument(p *Project, file *scene.File, registry *world.Registry) *Document {
	d := &Document{project: p, history: p.history, notices: p.history.notices, file: file, scene: file.Scene, registry: registry}
	d.Blueprints.doc, d.Components.doc, d.includes.doc, d.index.doc, d.preview.doc, d.checks.doc, d.refs.doc = d, d, d, d, d, d, d
	d.preview.blueprints, d.preview.outdated = map[string]*world.World{}, map[string]bool{}
	d.layout = layout{seen: map[ID]bool{}, locked: map[ID]bool{}}
	d.setPath(file.Path)
	return d
}

// setPath says where the file is, and so where its paths start from.
func (d *Document) setPath(path string) {
	d.disk.path, d.file.Path = path, path
	d.assets = d.project.assetsIn(filepath.Dir(path))
	d.file.Assets = d.assets
	d.startAfresh()
}

// Warm builds the preview and finds the Problems now, which otherwise happens on first need.
// Call it in the goroutine that opened a large scene, before handing the Editor to the window.
func (d *Document) Warm() {
	d.includes.catchUp()
	d.index.follow()
	var indexing sync.WaitGroup
	indexing.Go(func() { // these only read the records, and the rest has no use for what they find
		d.refs.holdersOf(nil)
		d.keepIdentities()
	})
	d.World().ByRecord(0)
	d.Problems()
	nameIsUsed(d, "")
	indexing.Wait()
}

// Scene returns the records. Callers must not change them.
func (d *Document) Scene() *record.Scene {
	d.includes.catchUp()
	return d.scene
}

// Registry returns the components that the scene can use. The game in play has one of its own.
func (d *Document) Registry() *world.Registry {
	d.includes.catchUp()
	return d.registry
}

// Assets returns the images and sounds, by paths from the scene's folder. It is another Library once the file has moved.
func (d *Document) Assets() *asset.Library { return d.assets }

// Path returns the scene's file. In a project that has never been saved, that is in a private folder.
func (d *Document) Path() string { return d.disk.path }

// Folder returns the absolute folder that the scene's paths start from.
func (d *Document) Folder() string { return absolute(filepath.Dir(d.Path())) }

// Title returns what the window calls the scene.
func (d *Document) Title() string { return TitleOf(d.Path()) }

// TitleOf returns the name of a scene's file without its ending.
func TitleOf(path string) string {
	name := filepath.Base(path)
	return strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".scene")
}

// Modified reports whether the scene differs from what was last opened or saved.
func (d *Document) Modified() bool { return d.disk.modified() }

// Bytes returns the scene as its file would hold it.
func (d *Document) Bytes() []byte { return scene.Marshal(d.scene, d.registry, d.Path()) }

// marshaller is Bytes in two halves: it copies the scene, and returns the slow half, for any goroutine.
func (d *Document) marshaller() func() []byte {
	s, path := d.Scene().Clone(), d.Path()
	return func() []byte {
		registry := builtin.NewRegistry()
		scene.Register(s, registry)
		return scene.Marshal(s, registry, path)
	}
}

// node returns the node of a Thing, or nil. A change to an instance may replace the nodes in it.
func (d *Document) node(id ID) *node {
	d.index.follow()
	return d.index.nodes[id]
}

// find is node for a Thing that may also be in a blueprint of an included file. It gives the Document that has it.
func (d *Document) find(id ID) (*Document, *node) {
	if n := d.node(id); n != nil || IsSpawned(id) || id == 0 {
		return d, n
	}
	for _, file := range d.includes.files {
		if n := file.owner.node(id); n != nil {
			return file.owner, n
		}
	}
	return d, nil
}

// SceneID returns the ID of the scene as a Thing, which holds its own components and flow.
func (d *Document) SceneID() ID { return d.scene.Root.ID }

// Root returns the Thing that new ones go under: the scene, or the object of the blueprint that is open.
func (d *Document) Root() ID {
	if b, _ := d.scene.Blueprint(d.blueprint); d.blueprint != "" && b != nil {
		return b.Object.ID
	}
	return d.scene.Root.ID
}

// Children returns the Things below one, with the parts of an instance.
func (d *Document) Children(id ID) []ID {
	if t := d.Record(id); t != nil {
		return idsOf(t.Children)
	}
	return nil
}

// Parent returns the Thing above one. It is 0 for the scene, for a blueprint's object and for what is gone.
func (d *Document) Parent(id ID) ID {
	if _, n := d.find(id); n != nil && n.parent != nil {
		return n.parent.thing.ID
	}
	return 0
}

// Name returns a Thing's name, which may be "".
func (d *Document) Name(id ID) string {
	if t := d.Record(id); t != nil {
		return t.Name()
	}
	return ""
}

// Count returns how many Things the scene has with blueprints expanded.
func (d *Document) Count() int {
	d.index.follow()
	return d.index.inScene - 1
}

// Record returns a Thing with its blueprint applied, or nil. IsPart tells a part of an instance.
// Callers must not change it, nor keep it.
func (d *Document) Record(id ID) *record.Thing {
	if _, n := d.find(id); n != nil {
		return n.thing
	}
	return nil
}

// World returns a World that never plays, of the blueprint that is open or else of the scene. A panel may pose
// its Things, as for a clip's preview, and then calls Repose.
func (d *Document) World() *world.World { return d.preview.of(d.blueprint) }

// SceneWorld is World, but of the scene even while a blueprint is open.
func (d *Document) SceneWorld() *world.World { return d.preview.of("") }

// Thing returns the living Thing of World that has an ID, or nil.
func (d *Document) Thing(id ID) *world.Thing { return thingOf(d.World(), d, id) }

// IDOf returns the ID of a Thing of World, or 0 for nil.
func (d *Document) IDOf(t *world.Thing) ID { return idOf(t, d) }

func (d *Document) shows(id ID) bool {
	n := d.node(id)
	return n != nil && n.blueprint == d.blueprint
}

// withoutThings returns a scene with all that this one has but its Things.
func (d *Document) withoutThings() *record.Scene {
	s := d.scene
	return &record.Scene{Name: s.Name, Settings: s.Settings, Variables: s.Variables, Include: s.Include, Included: s.Included,
		Definitions: s.Definitions, Blueprints: s.Blueprints, Renames: s.Renames, Project: s.Project, ToRoot: s.ToRoot, JSONComments: s.JSONComments,
		Root: &record.Thing{ID: s.Root.ID}}
}

// pathsTo returns what rewrites this file's paths for use in another.
func (d *Document) pathsTo(other *Document) uses.Walk {
	return uses.Move(d.registry, d.Folder(), other.Folder())
}

// flowFor returns one of this file's flows with its paths as another file would write them.
func (d *Document) flowFor(other *Document, flow value.Value) value.Value {
	if other == d || !flow.IsSet() {
		return flow
	}
	return d.pathsTo(other).Flow(flow)
}

// FromRoot returns how the scene writes the path of a file that is given from the project's root.
func (d *Document) FromRoot(name string) string { return relative(d.Folder(), d.project.Path(name)) }

// ToRoot is the opposite of FromRoot.
func (d *Document) ToRoot(written string) string { return d.project.Name(joined(d.Folder(), written)) }
