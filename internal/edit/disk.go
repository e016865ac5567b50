package edit

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"diorama/internal/launch"
	"diorama/internal/safefile"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
)

// diskFile is how one of the project's files stands to what is on disk.
type diskFile struct {
	path string
	// version names what the file holds in the editor, and saved what it held when it was last read or written.
	// The history gives the numbers; 0 is first, the bytes that were read.
	version, saved int
	first          []byte
	absentAtFirst  bool   // version 0 is no file at all
	onDisk         []byte // as last read or written
	edits          int    // counts the ops on it since it was read or written, those of a command under way too

	digest safefile.Digest // of what the editor takes to be on disk; Save replaces nothing else
	stamp  stamp           // when CheckDisk last looked
}

const neverSaved = -1 // a version that no step has

// stamp tells cheaply that a file is as it was. The zero stamp is a missing file.
type stamp struct {
	size     int64
	modified time.Time
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime()}
}

func (f *diskFile) modified() bool { return f.version != f.saved }

// isNew reports whether the file has yet to be written.
func (f *diskFile) isNew() bool { return f.digest == safefile.Missing }

// A file is one that the project has read, and can write.
type file interface {
	state() *diskFile
	// Bytes returns what it holds now, or nil if there is to be no such file.
	Bytes() []byte
}

func (d *Document) state() *diskFile { return &d.disk }

// contents returns what Save writes: the very bytes that were read, if every change since has been undone.
func contents(f file) []byte {
	if disk := f.state(); disk.version == 0 && (disk.first != nil || disk.absentAtFirst) {
		return disk.first
	}
	return f.Bytes()
}

// files returns all that the project has read, in a fixed order.
func (p *Project) files() []file {
	all := []file{&p.settings}
	for _, d := range p.loaded() {
		all = append(all, d)
	}
	for _, key := range slices.Sorted(maps.Keys(p.texts)) {
		all = append(all, p.texts[key])
	}
	return all
}

// Unsaved returns the paths, from the root, of the files that Save would write or move.
func (p *Project) Unsaved() (names []string) {
	for _, f := range p.files() {
		if f.state().modified() {
			names = append(names, p.Name(f.state().path))
		}
	}
	for path := range p.moves.all() {
		names = append(names, p.Name(path))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Modified reports whether anything differs from what was last opened or saved.
func (p *Project) Modified() bool {
	for _, d := range p.docs {
		if d.Modified() {
			return true
		}
	}
	return len(p.Unsaved()) > 0
}

// readFile reads a file from wherever it is, or takes the work on it that was recovered.
func (p *Project) readFile(path string) (diskFile, []byte, error) {
	if work, ok := p.recovery.restored[absolute(path)]; ok {
		return diskFile{path: path, first: work.Data, onDisk: work.Data, saved: neverSaved, edits: 1, digest: work.Was}, work.Data, nil
	}
	source, err := p.moves.source(absolute(path))
	if err != nil {
		return diskFile{path: path}, nil, diag.Errorf(diag.Place{File: path}, "the file has been moved")
	}
	if source == absolute(path) {
		source = path
	}
	at := stampOf(source)
	data, err := scene.ReadFile(source)
	if err != nil {
		return diskFile{path: path}, nil, err
	}
	return diskFile{path: path, first: data, onDisk: data, digest: safefile.DigestOf(data), stamp: at}, data, nil
}

// overlay gives loading the files that are not on disk as the editor has them.
func (p *Project) overlay(path string) ([]byte, bool) {
	var f file = &p.settings
	if path != absolute(p.settings.disk.path) {
		d := p.docs[identity(path)]
		if d == nil {
			work, ok := p.recovery.restored[path]
			return work.Data, ok
		}
		f = d
	}
	if source, _ := p.moves.source(path); f.state().edits == 0 && source == path {
		return nil, false
	}
	data := f.Bytes()
	return data, data != nil
}

// DiskReport is what CheckDisk found, by the paths of the files.
type DiskReport struct {
	Reloaded  []string // they had changed on disk and not here, so they were read again
	Conflicts []string // they have changed on disk and here: see Reload and KeepMine
	Deleted   []string // they now count as unsaved
}

// CheckDisk looks at the files that have been read, cheaply enough to call every second or two.
// It reports each change once. In play, and in the middle of a gesture, it waits.
func (e *Editor) CheckDisk() (report DiskReport) {
	if e.InGesture() || e.held > 0 || e.Playing() {
		return report
	}
	p := e.Project
	for _, f := range p.files() {
		disk := f.state()
		source, _ := p.moves.source(absolute(disk.path))
		at := stampOf(source)
		if at == disk.stamp {
			continue
		}
		now, err := safefile.DigestFile(source)
		if disk.stamp = at; err != nil || now == disk.digest {
			continue
		}
		if e.Flush(); now == safefile.Missing && e.shown(f) {
			disk.digest, disk.saved, disk.edits = now, neverSaved, 1
			report.Deleted = append(report.Deleted, disk.path)
			e.announce(Status)
		} else if disk.modified() {
			report.Conflicts = append(report.Conflicts, disk.path)
		} else if err := e.Reload(disk.path); err != nil {
			e.Log(diag.From(err, diag.Place{}))
		} else {
			report.Reloaded = append(report.Reloaded, disk.path)
		}
	}
	return report
}

// shown reports whether a file has a tab or unsaved changes, so that it must outlast its deletion from the disk.
func (e *Editor) shown(f file) bool {
	d, _ := f.(*Document)
	return f.state().modified() || slices.Contains(e.tabs, d)
}

// Folders returns those that hold the files which have been read, for watching.
func (p *Project) Folders() (folders []string) {
	for _, f := range p.files() {
		folders = append(folders, filepath.Dir(absolute(f.state().path)), filepath.Dir(identity(f.state().path)))
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// Reload gives up the changes to a file, and reads it again. The history forgets the steps that changed it.
func (e *Editor) Reload(path string) error {
	if e.Playing() {
		return errPlaying
	}
	p, key := e.Project, identity(path)
	e.finishInput()
	delete(p.recovery.restored, absolute(path))
	switch old := p.docs[key]; {
	case old != nil:
		d, err := p.read(old.Path())
		if err != nil && (stampOf(path) != stamp{} || slices.Contains(e.tabs, old)) {
			return err
		}
		delete(p.docs, key)
		if e.forget(&old.disk); d != nil {
			p.adopt(d)
		}
		e.replace(old, d)
	case p.texts[key] != nil:
		e.forget(&p.texts[key].disk)
		delete(p.texts, key)
		p.standIn(path, nil)
	default:
		if err := p.settings.read(); err != nil {
			return err
		}
		e.forget(&p.settings.disk)
	}
	p.editions.wiring++
	e.announce(Files | Status | Settings)
	return nil
}

// replace shows a Document wherever another was. It is nil only for one that has no tab.
func (e *Editor) replace(old, d *Document) {
	if i := slices.Index(e.tabs, old); i >= 0 {
		e.tabs = slices.Clone(e.tabs)
		e.tabs[i] = d
	}
	switch {
	case e.tab == old:
		e.show(d, d, "")
	case e.Doc == old && d != nil:
		e.show(e.tab, d, old.blueprint)
	case e.Doc == old:
		e.show(e.tab, e.tab, "")
	}
}

// KeepMine lets the next Save replace what another program has written to a file. It refuses a
// file in the middle of a merge, whose two sides are nowhere else.
func (p *Project) KeepMine(path string) error {
	for _, f := range p.files() {
		if disk := f.state(); identity(disk.path) == identity(path) {
			now, err := safefile.DigestFile(path)
			if text, _ := scene.ReadText(path); launch.InMidMerge(text) {
				err = fmt.Errorf("%s is in the middle of a merge; resolve its conflicts, or save under another name", p.Name(path))
			}
			if err == nil {
				disk.digest, disk.saved = now, neverSaved
			}
			return err
		}
	}
	return nil
}
