package edit

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diorama/internal/saves"
	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// Project is one game's files, what they share, and the history of undo. A change to several
// files is one step of that history, and Save writes all of them or none.
type Project struct {
	history  *history
	recovery *recovery

	root     string
	settings projectFile
	docs     map[string]*Document // those that have been read, by the identity of their paths
	texts    map[string]*textFile // the same for the other files that have been changed
	moves    moves
	moved    diskFile // stands in the history for the set of files, which a move changes
	assets   *asset.Library
	editions editions
	language string // that the previews are in
	lastID   ID     // the Things of each Document are numbered from a multiple of idsPerDocument

	// private is the folder that stands for the root until the first save, and example what it began as a copy of.
	private, example string
}

const idsPerDocument ID = 1 << 36

func newProject(h *history, r *recovery) *Project {
	p := &Project{history: h, recovery: r, docs: map[string]*Document{}, texts: map[string]*textFile{}}
	p.assets, r.project, p.settings.project = asset.New(&p.moves, ""), p, p
	return p
}

// Root returns the project's folder: the one with its project file, or else that of the scene it was opened by.
func (p *Project) Root() string { return p.root }

// IsNew reports whether the project has never been saved. Its files are in a private folder until SaveAs.
func (p *Project) IsNew() bool { return p.private != "" && p.root == p.private }

// Example returns the name of the example that a new project is a copy of, or "".
func (p *Project) Example() string {
	if !p.IsNew() {
		return ""
	}
	return p.example
}

// Title returns what the window calls the project.
func (p *Project) Title() string {
	if file := p.settings.record; file != nil && file.Name != "" {
		return file.Name
	}
	if p.IsNew() {
		return cmp.Or(p.example, "untitled")
	}
	return filepath.Base(absolute(p.root))
}

// Path returns the file for a path from the root, which has slashes.
func (p *Project) Path(name string) string { return joined(p.root, name) }

// Name is the opposite of Path. It starts with "../" for a file outside the root.
func (p *Project) Name(path string) string { return relative(p.root, path) }

// Covers reports whether a scene's file, which need not exist, belongs to this project.
func (p *Project) Covers(path string) bool {
	root, hasFile := scene.Root(nil, path)
	return filepath.IsLocal(p.Name(path)) && (!hasFile || identity(root) == identity(p.root))
}

// Document returns one of the project's scene files, reading it on first need.
func (p *Project) Document(path string) (*Document, error) {
	if d := p.docs[identity(path)]; d != nil {
		return d, nil
	}
	d, err := p.read(path)
	if err != nil {
		return nil, err
	}
	p.adopt(d)
	return d, nil
}

// read makes a Document of a file. Several goroutines may call it at once.
func (p *Project) read(path string) (*Document, error) {
	disk, data, err := p.readFile(path)
	if err != nil {
		return nil, err
	}
	return p.parse(disk, data)
}

func (p *Project) parse(disk diskFile, data []byte) (*Document, error) {
	if p.File() != nil && identity(disk.path) == identity(p.settings.disk.path) {
		return nil, fmt.Errorf("%s is the project file, not a scene", record.ProjectFile)
	}
	registry, own := builtin.NewRegistry(), absolute(disk.path)
	file, err := scene.OpenOver(nil, func(name string) ([]byte, bool) {
		if name == own {
			return data, true
		}
		return p.overlay(name)
	}, disk.path, registry)
	if err != nil {
		return nil, err
	}
	file.Read = p.overlay
	d := newDocument(p, file, registry)
	d.disk = disk
	return d, nil
}

// adopt gives a Document's Things ids that no other has, and ties it to the files that it includes.
func (p *Project) adopt(d *Document) {
	if shift := p.lastID; shift > 0 {
		d.scene.ShiftIDs(shift)
		for i, problem := range d.file.Problems {
			if problem.Record != 0 {
				d.file.Problems[i].Record += uint64(shift)
			}
		}
	}
	p.lastID += idsPerDocument
	p.docs[identity(d.Path())], d.includes.seen = d, p.editions
	d.includes.link()
}

func (p *Project) holds(d *Document) bool { return p.docs[identity(d.Path())] == d }

// loaded returns the Documents that have been read, in the order of their paths.
func (p *Project) loaded() []*Document {
	return mapped(slices.Sorted(maps.Keys(p.docs)), func(key string) *Document { return p.docs[key] })
}

// find returns the Document that has a Thing, looking first at what one of them can see.
func (p *Project) find(id ID, first *Document) (*Document, *node) {
	if d, n := first.find(id); n != nil {
		return d, n
	}
	for _, d := range p.docs {
		if d.SceneID()/idsPerDocument == id/idsPerDocument {
			return d, d.node(id)
		}
	}
	return first, nil
}

// Listing returns the project's files as Save would leave them, by their paths from the root.
// A folder that cannot be read is an error, and the rest is still listed.
func (p *Project) Listing() (scene.Listing, error) { return p.Lister(math.MaxInt)() }

// Lister is Listing in two halves: it returns the slow one, for any goroutine. That stops after
// so many entries, for a scene that was saved among very many other files.
func (p *Project) Lister(most int) func() (scene.Listing, error) {
	root, moved := p.root, p.moves.all()
	var unwritten []string
	for _, d := range p.docs {
		if d.disk.isNew() && d.Modified() && filepath.IsLocal(p.Name(d.Path())) {
			unwritten = append(unwritten, p.Name(d.Path()))
		}
	}
	return func() (scene.Listing, error) {
		all, err := scene.ListFirst(os.DirFS(root), most)
		now := map[string]string{}
		for to, from := range moved {
			now[relative(root, from)] = relative(root, to)
		}
		for _, list := range []*[]string{&all.Scenes, &all.PlayTests, &all.Others} {
			*list = mapped(*list, func(name string) string { return cmp.Or(now[name], name) })
			slices.Sort(*list)
		}
		all.Scenes = slices.Compact(slices.Sorted(slices.Values(append(all.Scenes, unwritten...))))
		return all, err
	}
}

// Files returns what reads the project's files by their paths from a folder, wherever moves that are not saved yet have left them.
func (p *Project) Files(folder string) fs.FS { return folderFiles{&p.moves, absolute(folder)} }

func (p *Project) assetsIn(folder string) *asset.Library {
	return p.assets.In(filepath.ToSlash(absolute(folder)), nil)
}

// AssetsChanged is for after files of the project came, went or changed, and a Library has forgotten them.
func (p *Project) AssetsChanged() {
	p.recheck()
	p.history.notices.announce(0)
}

func (p *Project) recheck() {
	for _, d := range p.docs {
		d.checks.checker = nil
	}
	p.history.notices.note(Problems | Values)
}

// saves returns where a game that starts from a scene keeps its saved games. Those of a new project last for one play.
func (p *Project) saves(first *Document) play.Saves {
	if p.IsNew() {
		return nil
	}
	return saves.For(first.Path()).Of(p.File())
}

// Start returns the scene that the game starts with, or nil if no project file names one.
func (p *Project) Start() (*Document, error) {
	if file := p.settings.record; file != nil && file.Start != "" {
		return p.Document(p.Path(file.Start))
	}
	return nil, nil
}

// File returns what the project file holds, or nil if there is none. Callers must not change it.
func (p *Project) File() *record.Project { return p.settings.record }

// identity is the same for every path that leads to one file.
func identity(path string) string {
	path = absolute(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if above := filepath.Dir(path); above != path {
		return filepath.Join(identity(above), filepath.Base(path))
	}
	return path
}

// absolute returns a path from the top, or as it is if the working folder is gone.
func absolute(path string) string {
	abs, _ := filepath.Abs(path)
	return cmp.Or(abs, path)
}

// joined returns the file that a path with slashes means from a folder.
func joined(folder, name string) string {
	if name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// relative is the opposite of joined.
func relative(folder, path string) string {
	name, _ := filepath.Rel(absolute(folder), absolute(path)) // on another drive it stays absolute
	return filepath.ToSlash(cmp.Or(name, absolute(path)))
}
