package scene

import (
	"path"
	"path/filepath"

	"diorama/runtime/asset"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/world"
)

// update brings the files that were just read up to date: first their names, and then their components' versions.
// The included ones then get paths that start from the scene's folder. Own says whether the scene's own file was read too.
func (f *File) update(registry *world.Registry, former *uses.FormerNames, own bool) {
	files := f.Scene.Included
	if own {
		files = withOwn(f.Scene)
	}
	f.Scene.BlueprintsChanged()
	redefined := false
	for _, file := range files {
		where := uses.Where{File: f.fromRoot(file.Path), Exists: f.existsFromRoot}
		redefined = former.Update(file.Scene, where) || redefined
	}
	if redefined {
		Register(f.Scene, registry)
	}
	for _, file := range files {
		for t := range file.Scene.Records {
			f.report(Migrate(t, registry)...)
		}
	}
	redefined = false
	for _, file := range f.Scene.Included {
		if folder := path.Dir(file.Path); folder != "." {
			changes := uses.Rebase(registry, folder, ".", func(name string) bool { return f.exists(f.beside(name)) }).Scene(file.Scene)
			changes.Apply(file.Scene)
			redefined = redefined || changes.Header
		}
	}
	if redefined {
		Register(f.Scene, registry)
	}
	f.Scene.BlueprintsChanged()
}

// beside returns what to open for a path that starts from the scene's folder.
func (f *File) beside(relative string) string {
	name := under(asset.Dir(filepath.ToSlash(f.Path)), relative)
	if f.FS != nil {
		return name
	}
	return filepath.FromSlash(name)
}

// fromRoot turns a path from the scene's folder, or "" for the scene itself, into one from the root.
func (f *File) fromRoot(relative string) string {
	if relative == "" {
		relative = filepath.Base(f.Path)
	}
	if f.Scene.ToRoot == "" || f.Scene.ToRoot == "." {
		return relative
	}
	folder := dirIn(f.FS, f.Path)
	if f.FS == nil {
		folder = filepath.ToSlash(absolute(folder))
	}
	return uses.Relative(path.Join(folder, f.Scene.ToRoot), under(folder, relative))
}

func (f *File) existsFromRoot(name string) bool {
	return f.exists(f.beside(under(f.Scene.ToRoot, name)))
}

// afterMoves returns the path, from the scene's folder, that a file has today.
func (f *File) afterMoves(relative string) string {
	if f.Scene.Project == nil || len(f.Scene.Project.Renames) == 0 {
		return relative
	}
	old := f.fromRoot(relative)
	if now := uses.MovedTo(f.Scene.Project.Renames, old, f.existsFromRoot); now != old {
		return uses.Relative(path.Dir(f.fromRoot("")), now)
	}
	return relative
}

// withOwn lists the included files and then the scene's own, whose Path is "".
func withOwn(s *record.Scene) []record.Included {
	return append(s.Included[:len(s.Included):len(s.Included)], record.Included{Scene: s})
}
