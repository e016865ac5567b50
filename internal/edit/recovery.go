package edit

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"diorama/internal/safefile"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
)

// AsideEvery is how often the window should write unsaved work aside.
const AsideEvery = 5 * time.Second

const asideSuffix = ".unsaved"

// Unsaved is work that an editor wrote aside and never saved.
type Unsaved struct {
	Title string    `json:"title"`
	Path  string    `json:"path,omitempty"` // of the scene's file, if it had one
	Time  time.Time `json:"time"`

	Example string `json:"example,omitempty"` // that it was a copy of
	Home    string `json:"home,omitempty"`    // the file, real or not, that its paths are relative to
	Process int    `json:"process"`
	Scene   string `json:"scene"` // as JSON

	file string
}

// aside is an Editor's file of unsaved work.
type aside struct {
	folder, file string

	guard   sync.Mutex // held while the file is written or removed
	edition int        // of the document that the file holds or is about to; 0 if there is none
}

// RecoveryFolder returns where this user's unsaved work is kept.
func RecoveryFolder() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "diorama", "unsaved"), err
}

// RecoverTo names the folder that unsaved work is written to. Until it is called, none is.
func (e *Editor) RecoverTo(folder string) {
	if e.aside.folder == "" {
		e.aside.folder, e.aside.file = folder, filepath.Join(folder, rand.Text()+asideSuffix)
	}
}

// WriteAside keeps unsaved work where ListUnsaved finds it after a crash. It does nothing if that is done
// already, and drops the copy if the scene is not Modified. Play calls it; so should a handler of panics.
func (e *Editor) WriteAside() error { return e.PrepareAside()() }

// PrepareAside is WriteAside in two halves: it copies the document, and returns the slow half, for any goroutine.
func (e *Editor) PrepareAside() (write func() error) {
	a, edition := &e.aside, e.edition+1
	if !e.Modified() {
		e.dropAside()
	}
	if a.folder == "" || !e.Modified() || a.exchange(edition) == edition {
		return func() error { return nil }
	}
	work := Unsaved{Title: e.Title(), Example: e.example, Time: time.Now(), Process: os.Getpid()}
	if !e.homeless {
		work.Home, _ = filepath.Abs(e.file.Path)
	}
	if e.path != "" {
		work.Path = work.Home
	}
	s := e.scene.Clone()
	return func() error {
		registry := builtin.NewRegistry()
		scene.Register(s, registry)
		work.Scene = string(scene.Marshal(s, registry, untitled))
		return a.write(work, edition)
	}
}

func (a *aside) exchange(edition int) (old int) {
	a.guard.Lock()
	defer a.guard.Unlock()
	old, a.edition = a.edition, edition
	return old
}

// write does nothing if the work was saved, or changed again, in the meantime.
func (a *aside) write(work Unsaved, edition int) error {
	data, err := json.Marshal(work)
	a.guard.Lock()
	defer a.guard.Unlock()
	if a.edition == 0 || a.edition > edition && exists(a.file) {
		return nil
	}
	if err == nil {
		err = os.MkdirAll(a.folder, 0o700)
	}
	if err == nil {
		err = safefile.Write(a.file, data)
	}
	if err != nil {
		a.edition = 0 // so that it is tried again
		return fmt.Errorf("unsaved work is not protected against a crash: %w", err)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// keepAside is WriteAside for before play. A large scene is written while the game starts.
func (e *Editor) keepAside() {
	const large = 5000
	write := e.PrepareAside()
	if len(e.nodes) > large {
		go write() // a failure shows at the next periodic write
	} else if err := write(); err != nil {
		e.log(diag.Warningf(diag.Place{}, "%v", err))
	}
}

func (e *Editor) dropAside() {
	if a := &e.aside; a.file != "" {
		a.exchange(0)
		_ = os.Remove(a.file) // most often there is none
	}
}

// Close is for when the scene is given up on purpose: it stops play, and removes
// what was written aside and the private folder of a scene that was never saved.
func (e *Editor) Close() {
	e.Stop()
	e.dropAside()
	if e.scratch != "" {
		_ = os.RemoveAll(e.scratch)
	}
}

// ListUnsaved returns the work in a folder that was left by editors which no longer run, newest first.
// It clears away the private folders that they left with no work in need of them.
func ListUnsaved(folder string) (list []Unsaved) {
	entries, _ := os.ReadDir(folder)
	needed := map[string]bool{}
	for _, entry := range entries {
		work := Unsaved{file: filepath.Join(folder, entry.Name())}
		if !strings.HasSuffix(work.file, asideSuffix) {
			continue
		}
		if data, err := os.ReadFile(work.file); err == nil && json.Unmarshal(data, &work) == nil && !isRunning(work.Process) {
			list = append(list, work)
		}
		needed[filepath.Base(filepath.Dir(work.Home))] = true
	}
	for _, entry := range entries {
		var process int
		if _, err := fmt.Sscanf(entry.Name(), scratchPrefix+"%d-", &process); err == nil && !needed[entry.Name()] && !isRunning(process) {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
	slices.SortFunc(list, func(a, b Unsaved) int { return b.Time.Compare(a.Time) })
	return list
}

// Restore opens the work as a Modified scene. Its copy stays until the scene is saved or closed.
func (u Unsaved) Restore() (*Editor, error) {
	e, name := New(), u.Home
	if u.Example != "" && u.Home == "" {
		var err error
		if e, err = Open(ExamplePrefix + u.Example); err != nil {
			return nil, err
		}
	}
	e.RecoverTo(filepath.Dir(u.file))
	if name == "" {
		if _, err := e.Folder(); err != nil {
			return nil, err
		}
		name = e.file.Path
	}
	registry := builtin.NewRegistry()
	file, err := scene.Parse(name+".json", []byte(u.Scene), registry)
	if err != nil {
		return nil, err
	}
	file.Path = name
	e = newEditor(file, registry)
	e.path, e.example, e.savedState = u.Path, u.Example, neverSaved
	if folder := filepath.Dir(name); u.isScratch(folder) {
		e.scratch = folder
	}
	e.disk = diskState{stamp: stampOf(u.Path), includes: e.includeStamps(), written: true}
	e.aside.folder, e.aside.file = filepath.Dir(u.file), u.file
	return e, e.WriteAside() // under this process's id, so that no other window offers it
}

func (u Unsaved) isScratch(folder string) bool {
	return u.Path == "" && strings.HasPrefix(filepath.Base(folder), scratchPrefix) && sameFile(filepath.Dir(folder), filepath.Dir(u.file))
}

// Discard deletes the work for good.
func (u Unsaved) Discard() error {
	if folder := filepath.Dir(u.Home); u.isScratch(folder) {
		_ = os.RemoveAll(folder)
	}
	return os.Remove(u.file)
}

// isRunning reports whether this user has a process with an id.
func isRunning(id int) bool {
	if id <= 0 {
		return false
	}
	p, err := os.FindProcess(id)
	if err != nil {
		return false
	}
	defer p.Release()
	return runtime.GOOS == "windows" || p.Signal(syscall.Signal(0)) == nil
}
