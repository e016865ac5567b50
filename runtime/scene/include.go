package scene

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const (
	maxIncludes   = 1000
	maxTotalBytes = 4 * maxFileBytes
	// maxRecords leaves room for blueprints beside a scene that is full.
	maxRecords = 2 * record.MaxThings
)

var (
	errTooMuchIncluded = fmt.Errorf("the scene and what it includes pass the limit of %d MB", maxTotalBytes>>20)
	errTooManyThings   = fmt.Errorf("the scene has more than %d Things, which is the limit", record.MaxThings)
)

// Reinclude reads the project file and the included files again, as after a change to them or to the
// scene's Include, and brings the registry in step. It returns the problems of reading them.
// If the project file cannot be read, the scene keeps the Project that it had.
func (f *File) Reinclude(registry *world.Registry) []diag.Diagnostic {
	again := &File{Scene: f.Scene, Path: f.Path, FS: f.FS, Read: f.Read, sources: slices.Clone(f.sources[:min(len(f.sources), 1)])}
	shared, err := again.joinProject()
	if err != nil {
		again.Problems = append(again.Problems, diag.From(err, diag.Place{}))
	}
	again.update(registry, again.include(registry, shared, value.Value{}), false)
	f.sources = again.sources
	return again.Problems
}

// includer walks the includes depth first.
type includer struct {
	*File
	seen  map[string]bool // by identity
	chain []link
	found []*parsed
}

type link struct{ path, identity string }

// include fills the scene's Included, registers every project component, and reads the included blueprints.
// Shared and written are the lists of includes as the project file and the scene have them, for their positions.
func (f *File) include(registry *world.Registry, shared, written value.Value) *uses.FormerNames {
	in := includer{File: f, seen: map[string]bool{}}
	f.Scene.Included = nil
	own := link{path: filepath.Base(f.Path)}
	own.identity = in.identity(own.path)
	in.seen[own.identity] = true
	if project := f.Scene.Project; project != nil { // the scene is not on this chain, so reaching it is no cycle
		in.follow(project.Include, link{path: path.Join(f.Scene.ToRoot, record.ProjectFile)}, shared)
	}
	in.follow(f.Scene.Include, own, written)
	Register(f.Scene, registry)
	former := uses.NewFormerNames(f.Scene, registry)
	for i, p := range in.found {
		if err := f.build(p, registry, former); err != nil {
			f.report(diag.From(err, diag.Place{File: f.beside(f.Scene.Included[i].Path)}))
		}
	}
	return former
}

// under returns a path that is relative to a folder as one that is relative to what the folder is.
func under(folder, name string) string {
	if uses.IsAbsolute(name) {
		return name
	}
	return asset.Join(folder, name)
}

// identity is the same for every path that leads to one file.
func (in *includer) identity(relative string) string {
	name := in.beside(relative)
	if in.FS != nil {
		return name
	}
	name = absolute(name)
	if real, err := filepath.EvalSymlinks(name); err == nil {
		return real
	}
	return name
}

func (in *includer) follow(includes []string, from link, written value.Value) {
	in.chain = append(in.chain, from)
	for i, name := range includes {
		at := diag.Place{Offset: written.Item(i).Or(written).Pos()}
		next := link{path: in.afterMoves(under(asset.Dir(from.path), name))}
		next.identity = in.identity(next.path)
		if start := slices.IndexFunc(in.chain, func(l link) bool { return l.identity == next.identity }); start >= 0 {
			var names []string
			for _, l := range append(slices.Clone(in.chain[start:]), next) {
				names = append(names, l.path)
			}
			in.report(diag.Errorf(at, "files include each other in a cycle: %s", strings.Join(names, " > ")))
		} else if !in.seen[next.identity] {
			in.add(next, at)
		}
	}
	in.chain = in.chain[:len(in.chain)-1]
}

func (in *includer) add(file link, at diag.Place) {
	name := in.beside(file.path)
	if in.seen[file.identity] = true; len(in.seen) > maxIncludes+1 {
		in.report(diag.Errorf(at, "cannot include %q: that passes the limit of %d included files", file.path, maxIncludes))
		return
	}
	if info, err := os.Stat(name); in.FS == nil && err == nil && !info.Mode().IsRegular() {
		in.report(diag.Errorf(at, "cannot include %q: it is a folder or a device, not a file", file.path))
		return
	}
	data, err := in.read(name)
	if err != nil {
		in.report(diag.Errorf(at, "cannot include %q: %v", file.path, err))
		return
	}
	p, err := in.parse(name, data, record.New())
	if err != nil {
		in.report(diag.Errorf(at, "cannot include %q, which has an error", file.path))
		in.Problems = append(in.Problems, diag.From(err, diag.Place{}))
		return
	}
	in.Scene.Included, in.found = append(in.Scene.Included, record.Included{Path: file.path, Scene: p.scene}), append(in.found, p)
	in.follow(p.scene.Include, file, p.header.Fold("include"))
}
