package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"diorama/internal/launch"
	"diorama/internal/safefile"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/uses"
)

// ErrNoPath is what Save gives for a project that has no folder yet.
var ErrNoPath = errors.New("the project has no folder yet; save it under a name")

// handWritten reports whether the file on disk is MMS that a person laid out.
func (d *Document) handWritten() bool {
	return scene.IsMMS(d.Path()) && bytes.Equal(d.disk.onDisk, d.disk.first) && d.file.HandWritten(d.registry)
}

// Flattened returns the files whose layout by hand a save would replace, so that the designer can be told first.
func (p *Project) Flattened() []*Document {
	return slices.DeleteFunc(p.loaded(), func(d *Document) bool { return !d.Modified() || d.disk.version == 0 || !d.handWritten() })
}

// Save writes every file that has changed, in play too: all of them, or after an error none. If another program has
// changed one since it was read, the error is a *safefile.ChangedError; see Reload and KeepMine.
func (p *Project) Save() error {
	if p.IsNew() {
		return ErrNoPath
	}
	p.history.finishInput()
	var all safefile.Transaction
	moved, known := p.moves.all(), map[string]safefile.Digest{}
	for _, f := range p.files() {
		known[absolute(f.state().path)] = f.state().digest
	}
	for _, to := range slices.Sorted(maps.Keys(moved)) { // first every file leaves, so that one may take another's place
		was, read := known[to]
		if !read {
			was = safefile.Any
		}
		all.Remove(moved[to], was)
	}
	for _, to := range slices.Sorted(maps.Keys(moved)) {
		all.Move(moved[to], to, safefile.Any)
	}
	written := map[file][]byte{}
	for _, f := range p.files() {
		disk := f.state()
		if !disk.modified() {
			continue
		}
		if d, ok := f.(*Document); ok {
			d.includes.catchUp()
		}
		if written[f] = contents(f); written[f] != nil {
			all.Write(disk.path, written[f], disk.digest)
		} else {
			all.Remove(disk.path, disk.digest)
		}
	}
	if err := all.Commit(p.root); err != nil {
		return err
	}
	for _, from := range moved {
		p.removeEmpty(filepath.Dir(from))
	}
	p.moves.clear()
	p.saved(written)
	return nil
}

// removeEmpty removes a folder that a move has left empty, and those above it up to the root.
func (p *Project) removeEmpty(folder string) {
	for name := p.Name(folder); name != "." && filepath.IsLocal(name) && os.Remove(folder) == nil; name = p.Name(folder) {
		folder = filepath.Dir(folder)
	}
}

// saved notes what is now on disk.
func (p *Project) saved(written map[file][]byte) {
	for f, data := range written {
		if d, ok := f.(*Document); ok {
			d.keepNewIdentities()
		}
		disk := f.state()
		disk.saved, disk.edits, disk.digest, disk.stamp = disk.version, 0, safefile.Missing, stamp{}
		if disk.onDisk = data; data != nil {
			disk.digest = safefile.DigestOf(data)
		}
	}
	p.recovery.restored = nil
	p.recovery.drop()
	p.history.notices.announce(Status | Files)
}

// replaceable returns the digest of a file that the designer has chosen to save a scene over, unless it is no sound scene.
func replaceable(path string) (safefile.Digest, error) {
	was, err := safefile.DigestFile(path)
	return was, cmp.Or(launch.GuardSceneOutput(path), err)
}

// SaveAs writes the current tab's scene to another file, as MMS if its name ends in .mms, and goes on with that one.
// Its paths are rewritten to mean the same files. A new project is saved whole, into that file's folder.
func (e *Editor) SaveAs(path string) error {
	e.finishInput()
	p, d := e.Project, e.tab
	alone := !slices.ContainsFunc(p.Unsaved(), func(name string) bool { return name != p.Name(d.Path()) })
	beside := identity(filepath.Dir(path)) == identity(d.Folder())
	switch other := p.docs[identity(path)]; {
	case p.IsNew():
		return p.saveNew(d, path)
	case other == d:
		return p.Save()
	case other != nil && (other.Modified() || slices.Contains(e.tabs, other) || d.includes.has(other)):
		return fmt.Errorf("%s is open, or in use here; choose another name", filepath.Base(path))
	case e.Playing() && !(alone && beside):
		return errors.New("stop the game first: it reads its files from where the scene is now")
	}
	data, err := d.saveCopy(path)
	if err != nil {
		return err
	}
	delete(p.docs, identity(path))
	switch p.editions.wiring++; {
	case alone && beside:
		delete(p.docs, identity(d.Path()))
		p.docs[identity(path)], d.disk.first = d, nil
		d.setPath(path)
		p.saved(map[file][]byte{d: data})
		e.announce(Shown)
	case alone:
		return e.reopen(path)
	case p.Covers(path):
		return e.OpenScene(path)
	}
	return nil
}

// SaveCopy writes the scene to another file, and leaves its own as it is. It refuses if the scene
// relies on changes to other files that are not saved.
func (d *Document) SaveCopy(path string) error {
	p := d.project
	if p.IsNew() {
		return p.saveNew(d, path)
	}
	if identity(path) == identity(d.Path()) {
		return p.Save()
	}
	for _, name := range p.Unsaved() {
		if other := p.docs[identity(p.Path(name))]; other == nil && p.texts[identity(p.Path(name))] == nil || d.includes.has(other) {
			return fmt.Errorf("the edit changes %s too, which the scene needs, so it cannot be saved as a copy", name)
		}
	}
	_, err := d.saveCopy(path)
	return err
}

func (d *Document) saveCopy(path string) ([]byte, error) {
	was, err := replaceable(path)
	if err != nil {
		return nil, err
	}
	s := d.Scene()
	if to := filepath.Dir(path); identity(to) != identity(d.Folder()) {
		if _, err := os.Stat(to); err != nil {
			return nil, fmt.Errorf("cannot write %s: its folder does not exist", path)
		}
		s = s.Clone()
		uses.Move(d.registry, d.Folder(), to).Scene(s).Apply(s)
	}
	var one safefile.Transaction
	data := scene.Marshal(s, d.registry, path)
	one.Write(path, data, was)
	root, _ := scene.Root(nil, path)
	return data, one.Commit(root)
}

// reopen gives up the project for the one that a scene is in.
func (e *Editor) reopen(path string) error {
	p := newProject(e.history, e.Project.recovery)
	d, err := p.open(path)
	if err != nil {
		p.recovery.project = e.Project
		return err
	}
	e.Project, e.done, e.undone, e.tabs = p, nil, nil, nil
	e.show(d, d, "")
	p.saved(nil)
	return nil
}

// saveNew moves a project out of its private folder, with one of its scenes under a new name.
func (p *Project) saveNew(d *Document, path string) error {
	folder := filepath.Dir(path)
	if _, err := os.Stat(folder); err != nil {
		return fmt.Errorf("cannot write %s: its folder does not exist", path)
	}
	p.history.finishInput()
	from, to := p.Name(d.Path()), filepath.Base(path)
	if from != to && p.taken(p.Path(to)) {
		return fmt.Errorf("cannot save as %s: the scene comes with another file of that name", to)
	}
	var written map[file][]byte
	err := p.history.unrecorded(func() (err error) {
		if err = p.move(from, to); err == nil {
			written, err = p.copyTo(folder, d)
		}
		return err
	})
	if err != nil {
		return err
	}
	p.settings.followStart(from, to)
	p.settle(folder, path)
	p.saved(written)
	p.history.notices.announce(Shown | Edited)
	return nil
}

// copyTo writes all of a new project into a folder. It replaces no file there but that of one scene.
func (p *Project) copyTo(folder string, replacing *Document) (written map[file][]byte, err error) {
	list, err := p.Listing()
	if err != nil {
		return nil, err
	}
	written = map[file][]byte{}
	open := map[string]file{}
	for _, f := range p.files() {
		open[p.Name(f.state().path)] = f
	}
	var all safefile.Transaction
	for _, name := range slices.Concat(list.Scenes, list.PlayTests, list.Others) {
		target, was := joined(folder, name), safefile.Missing
		data, err := fs.ReadFile(p.Files(p.root), name)
		if f := open[name]; f != nil {
			if f.state().edits > 0 || f == replacing {
				data, err = f.Bytes(), nil
			}
			written[f] = data
		}
		_, missing := os.Lstat(target)
		switch {
		case err != nil:
		case open[name] == replacing:
			was, err = replaceable(target)
		case name == record.ProjectFile && !p.settings.isNeededIn(folder), missing == nil && slices.Contains(list.PlayTests, name):
			delete(written, open[name])
			continue
		}
		if err != nil {
			return nil, err
		}
		all.Write(target, data, was)
	}
	err = all.Commit(folder)
	if clash, ok := errors.AsType[*safefile.ChangedError](err); ok {
		err = fmt.Errorf("cannot save here: the scene comes with its own %s, and another file has that name; choose an empty folder", relative(folder, clash.Paths[0]))
	}
	return written, err
}

// settle has a project that was copied out of its private folder go on where it is now.
func (p *Project) settle(folder, scenePath string) {
	docs := p.loaded()
	p.docs = map[string]*Document{}
	for _, d := range docs {
		d.setPath(joined(folder, p.Name(d.Path())))
		p.docs[identity(d.Path())] = d
	}
	texts := p.texts
	p.texts = map[string]*textFile{}
	for _, t := range texts {
		t.disk.path = joined(folder, p.Name(t.disk.path))
		p.texts[identity(t.disk.path)] = t
	}
	p.moves.clear()
	p.root, _ = scene.Root(nil, scenePath)
	p.settings.disk.path = p.Path(record.ProjectFile)
	if theirs, _, _ := scene.OpenProject(nil, p.root); theirs == nil || theirs.ID != p.settings.record.ID {
		p.history.forget(&p.settings.disk)
		_ = p.settings.read() // if it cannot be read, each scene's Problems say so
	}
	p.editions.wiring++
}

// sinceFirstSave returns where a file is now, if it was in the private folder when a game began.
func (p *Project) sinceFirstSave(path string) string {
	if name := relative(p.private, path); p.private != "" && filepath.IsLocal(name) {
		return p.Path(name)
	}
	return path
}
