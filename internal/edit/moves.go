package edit

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing/fstest"
)

// moves is the disk as assets are read from it: with the moves and the changes to text files that are not saved yet.
// Its paths are absolute. It is safe from any goroutine.
type moves struct {
	mu      sync.RWMutex
	sources map[string]string // where each moved file still is, by its new path
	left    map[string]bool   // those places
	texts   map[string][]byte // what each changed textFile holds
}

// source returns where on disk the file at a path is. It fails for a path that its file has left.
func (m *moves) source(path string) (string, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if source, moved := m.sources[path]; moved {
		return source, nil
	}
	if m.left[path] {
		return "", &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return path, nil
}

func (m *moves) add(from, to string) {
	source, _ := m.source(from)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sources == nil {
		m.sources, m.left = map[string]string{}, map[string]bool{}
	}
	if text, changed := m.texts[from]; changed {
		delete(m.texts, from)
		m.texts[to] = text
	}
	delete(m.sources, from)
	if delete(m.left, source); source != to {
		m.sources[to], m.left[source] = source, true
	}
}

// all returns where each moved file still is, by its new path.
func (m *moves) all() map[string]string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return maps.Clone(m.sources)
}

// restore takes up what all gave, but for the moves that a save has made since.
func (m *moves) restore(sources map[string]string) {
	m.sources, m.left = map[string]string{}, map[string]bool{}
	for to, source := range sources {
		if _, err := os.Lstat(source); err == nil {
			m.sources[to], m.left[source] = source, true
		}
	}
}

func (m *moves) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sources, m.left, m.texts = nil, nil, nil
}

func (m *moves) setText(path string, text []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.texts == nil {
		m.texts = map[string][]byte{}
	}
	if m.texts[path] = text; text == nil {
		delete(m.texts, path)
	}
}

// Open takes an absolute path with slashes. It refuses pipes and devices, since opening one could wait for ever.
func (m *moves) Open(name string) (fs.File, error) {
	path := filepath.FromSlash(name)
	m.mu.RLock()
	text, changed := m.texts[path]
	m.mu.RUnlock()
	if changed {
		return fstest.MapFS{"text": {Data: text}}.Open("text")
	}
	source, err := m.source(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(source); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is a folder or a device, not a file")
	}
	return os.Open(source)
}

// folderFiles reads through moves by paths from a folder.
type folderFiles struct {
	moves  *moves
	folder string
}

func (f folderFiles) Open(name string) (fs.File, error) { return f.moves.Open(joined(f.folder, name)) }

// moveFile takes one file to another path from the root, in the editor. Save does it on disk.
type moveFile struct {
	project  *Project
	from, to string
}

func (o *moveFile) file() *diskFile { return &o.project.moved }

func (o *moveFile) flip() {
	p := o.project
	from, to := p.Path(o.from), p.Path(o.to)
	o.from, o.to = o.to, o.from
	d, text := p.docs[identity(from)], p.texts[identity(from)]
	delete(p.docs, identity(from))
	delete(p.texts, identity(from))
	if d == nil || !d.disk.isNew() {
		p.moves.add(absolute(from), absolute(to))
	}
	if d != nil {
		p.docs[identity(to)] = d
		d.setPath(to)
	}
	if text != nil {
		p.texts[identity(to)], text.disk.path = text, to
	}
	p.assets.Forget(absolute(from))
	p.assets.Forget(absolute(to))
	p.editions.wiring++
	p.history.notices.note(Files | Status | Values | Shown)
}
