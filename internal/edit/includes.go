package edit

import (
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// includes keeps a Document in step with the Documents that it includes. It holds a copy of their blueprints
// and components, with the same IDs and with paths from its own folder; commands change the originals.
type includes struct {
	doc   *Document
	files []inclusion // in the order of the scene's Included

	shared int // rises with each change to this file's own blueprints and components
	seen   editions
}

type inclusion struct {
	owner  *Document
	shared int // the owner's, when it was copied
}

// editions counts a project's changes of two kinds, so that a Document knows at a glance that it is up to date.
type editions struct {
	shared int // to any file's blueprints or components
	wiring int // to which files there are, and which include which
}

// sharedChanged notes that the files which include this one must follow it.
func (in *includes) sharedChanged() {
	in.shared++
	in.doc.project.editions.shared++
}

// catchUp takes up what has changed in the included files. It waits until the Document is read, so one
// that is not on show costs nothing.
func (in *includes) catchUp() {
	was, now := in.seen, in.doc.project.editions
	if was == now {
		return
	}
	if in.seen = now; was.wiring != now.wiring {
		in.reread()
		return
	}
	for i, file := range in.files {
		if file.shared != file.owner.includes.shared {
			in.refresh(i)
		}
	}
}

// reread finds the included files again, and has all that uses them follow.
func (in *includes) reread() {
	d := in.doc
	d.file.Problems = d.file.Reinclude(d.registry)
	in.link()
	for _, n := range d.index.instances {
		d.index.blueprintChanged(n.thing.Blueprint)
	}
	d.notices.note(Definitions | Blueprints | Problems)
	d.outdate(Definitions | Settings | Blueprints)
	d.startAfresh()
}

// link puts copies of the project's Documents in place of the included files that loading has read.
func (in *includes) link() {
	d := in.doc
	read := d.scene.Included
	in.files, d.scene.Included = nil, nil
	for _, file := range read {
		if owner, err := d.project.Document(joined(filepath.Dir(d.Path()), file.Path)); err == nil {
			in.files = append(in.files, inclusion{owner, owner.includes.shared})
			d.scene.Included = append(d.scene.Included, record.Included{Path: file.Path, Scene: in.copyOf(owner)})
		}
	}
	if len(read) > 0 {
		scene.Register(d.scene, d.registry)
		d.scene.BlueprintsChanged()
	}
}

func (in *includes) copyOf(owner *Document) *record.Scene {
	d, s := in.doc, owner.withoutThings().Clone()
	s.Included = nil
	if owner.Folder() != d.Folder() {
		owner.pathsTo(d).Scene(s).Apply(s)
	}
	return s
}

func (in *includes) refresh(i int) {
	d, owner := in.doc, in.files[i].owner
	old, now := d.scene.Included[i].Scene, in.copyOf(owner)
	in.files[i].shared = owner.includes.shared
	d.scene.Included = slices.Clone(d.scene.Included) // a game may hold the old list
	d.scene.Included[i].Scene = now
	if !slices.EqualFunc(old.Definitions, now.Definitions, value.Value.Equal) {
		d.definitionsChanged()
		d.notices.note(Definitions)
		d.outdate(Definitions)
	}
	for _, b := range slices.Concat(old.Blueprints, now.Blueprints) {
		d.index.blueprintChanged(b.ID)
	}
	d.checks.renew = true
	d.notices.note(Problems)
}

// owner returns the Document of an included file, given as an Origin; for "", this one.
func (in *includes) owner(origin string) *Document {
	if i := slices.IndexFunc(in.doc.scene.Included, func(file record.Included) bool { return file.Path == origin }); i >= 0 {
		return in.files[i].owner
	}
	return in.doc
}

// has reports whether a Document is among the included ones.
func (in *includes) has(other *Document) bool {
	in.catchUp()
	return slices.ContainsFunc(in.files, func(file inclusion) bool { return file.owner == other })
}

// Included returns the Documents of the files that the scene includes, however indirectly.
func (d *Document) Included() []*Document {
	d.includes.catchUp()
	return mapped(d.includes.files, func(file inclusion) *Document { return file.owner })
}

// SetIncludes replaces the list of included scene files, whose paths are relative to the scene's folder.
// It refuses one that cannot be read or that makes a cycle, unless a path is still blank, as in a new row.
func (d *Document) SetIncludes(paths []string) error {
	paths = mapped(paths, func(p string) string { return strings.ReplaceAll(p, `\`, "/") })
	return d.history.Do("Change includes", func() error {
		return d.including(!slices.Contains(paths, ""), func() { d.changeHeader(func(h *header) { h.include = paths }) })
	})
}

// including runs a change to what the scene includes. If strict, an error that it brings refuses it.
func (d *Document) including(strict bool, change func()) error {
	before := d.file.Problems
	change()
	d.includes.catchUp()
	for _, problem := range d.file.Problems {
		isOld := slices.ContainsFunc(before, func(old diag.Diagnostic) bool { return old.Message == problem.Message })
		if strict && isError(problem) && !isOld {
			return problem
		}
	}
	d.Components.migrate()
	_, err := d.scene.Count()
	return err
}
