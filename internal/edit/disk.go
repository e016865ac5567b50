package edit

import (
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"time"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
)

// stamp tells one state of a file from another. The zero stamp is a missing file.
type stamp struct {
	size     int64
	modified time.Time
	digest   [sha256.Size]byte
}

type diskState struct {
	stamp    stamp
	known    [sha256.Size]byte // the digest of what was opened or last saved
	includes map[string]stamp
	written  bool // the file is one that this Editor saved
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxStamped {
		return stamp{}
	}
	data, _ := os.ReadFile(path) // an unreadable file counts as an empty one
	return stamp{info.Size(), info.ModTime(), sha256.Sum256(data)}
}

const maxStamped = 256 << 20

// recheck returns the file's stamp, reading it only if its size or time has changed.
func (s stamp) recheck(path string) stamp {
	if info, err := os.Stat(path); err == nil && info.Size() == s.size && info.ModTime().Equal(s.modified) {
		return s
	}
	return stampOf(path)
}

func (e *Editor) includeStamps() map[string]stamp {
	stamps := map[string]stamp{}
	if e.file.FS != nil {
		return stamps
	}
	sources := e.file.Sources()
	for _, name := range e.scene.Include { // one that is missing may yet appear
		sources = append(sources, filepath.Join(filepath.Dir(e.file.Path), filepath.FromSlash(name)))
	}
	for _, name := range sources[min(len(e.file.Sources()), 1):] {
		stamps[name] = stampOf(name)
	}
	return stamps
}

// DiskChange says what CheckDisk found.
type DiskChange uint8

// What can happen to the scene's file.
const (
	Unchanged DiskChange = iota
	Changed              // open it again; if the scene is Modified too, ask first
	Deleted              // the scene now counts as Modified
)

// CheckDisk looks at the scene's files, cheaply enough to call every second or two. It takes up a
// changed include at once, and reports each change to the scene's own file once.
func (e *Editor) CheckDisk() DiskChange {
	if e.gesture != nil || e.depth > 0 {
		return Unchanged
	}
	for name, old := range maps.Clone(e.disk.includes) {
		if e.disk.includes[name] = old.recheck(name); e.disk.includes[name].digest != old.digest {
			e.reinclude()
			_ = e.Do("Migrate", func() error { e.migrate(); return nil })
			break
		}
	}
	if e.path == "" {
		return Unchanged
	}
	old := e.disk.stamp
	switch e.disk.stamp = old.recheck(e.path); {
	case e.disk.stamp.digest == old.digest:
		return Unchanged
	case e.disk.stamp == stamp{}:
		e.MarkModified()
		return Deleted
	}
	return Changed
}

// MarkModified makes the scene count as unsaved until the next Save, as when the designer keeps it over a changed file.
func (e *Editor) MarkModified() {
	e.savedState = neverSaved
	e.announce(Status)
}

// checkOverwrite refuses to save over a file that something else has changed into one that cannot be read,
// as a merge with conflicts does.
func (e *Editor) checkOverwrite() error {
	if now := e.disk.stamp.recheck(e.path); now.size == 0 || now.digest == e.disk.known {
		return nil
	}
	if _, err := scene.Open(e.path, builtin.NewRegistry()); err != nil {
		d := diag.From(err, diag.Place{})
		d.Message, d.Hint = "the file has changed on disk and cannot be read: "+d.Message, "mend it, or use Save as"
		return d
	}
	return nil
}
