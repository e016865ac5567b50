package edit

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"diorama/internal/safefile"
	"diorama/runtime/diag"
)

// An editor has one folder below the recovery folder, with these in it. It holds the lock for as long as it
// runs, and the system lets go of that at once when it dies.
const (
	lockName    = "lock"
	workName    = "unsaved.json"
	privateName = "project"
)

// Unsaved is the work that an editor had not saved when it ended: all of its files, as of one moment.
type Unsaved struct {
	Title   string    `json:"title"`
	Time    time.Time `json:"time"`
	Root    string    `json:"root"`
	IsNew   bool      `json:"isNew,omitempty"`   // the project had never been saved
	Example string    `json:"example,omitempty"` // that it was a copy of
	Scene   string    `json:"scene"`             // the one that was open

	Files map[string]unsavedFile `json:"files"`           // by absolute path
	Moves map[string]string      `json:"moves,omitempty"` // where each moved file still is

	folder string
}

type unsavedFile struct {
	Data []byte          `json:"data"`
	Was  safefile.Digest `json:"was"` // what was on disk then
}

// recovery keeps a copy of a Project's unsaved work.
type recovery struct {
	project  *Project
	scene    func() string // the path of the current tab
	parent   string        // the recovery folder, or ""
	folder   string        // this editor's, made on first need
	lock     *flock.Flock
	restored map[string]unsavedFile // by absolute path, until the next save

	guard sync.Mutex // held while the copy is written or removed
	turn  int        // rises whenever a copy that is on its way has become out of date
	holds string     // tells the work that the copy has, or is about to, from any other; "" for none
}

// RecoveryFolder returns where this user's unsaved work is kept.
func RecoveryFolder() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "diorama", "unsaved"), err
}

func (r *recovery) makeFolder() (err error) {
	if r.folder != "" {
		return nil
	}
	if r.parent != "" {
		if err := os.MkdirAll(r.parent, 0o700); err != nil {
			return err
		}
	}
	folder, err := os.MkdirTemp(r.parent, "diorama-")
	if err != nil {
		return err
	}
	r.folder, r.lock = folder, flock.New(filepath.Join(folder, lockName))
	return r.lock.Lock()
}

func (r *recovery) privateFolder() (string, error) {
	if err := r.makeFolder(); err != nil {
		return "", err
	}
	folder := filepath.Join(r.folder, privateName)
	return folder, os.Mkdir(folder, 0o777)
}

// KeepUnsaved copies unsaved work to where ListUnsaved finds it after a crash, unless that is done already.
// It takes the work as it is now, and returns the slow half, for any goroutine.
func (p *Project) KeepUnsaved() (write func() error) {
	r, done := p.recovery, func() error { return nil }
	if !p.Modified() {
		r.drop()
		return done
	}
	work := Unsaved{Title: p.Title(), Time: time.Now(), Root: absolute(p.root), IsNew: p.IsNew(), Example: p.Example(),
		Scene: absolute(r.scene()), Files: map[string]unsavedFile{}, Moves: p.moves.all()}
	holds := fmt.Sprint(p.moved.version)
	for _, f := range p.files() {
		holds += fmt.Sprint(" ", f.state().version, f.state().saved, f.state().digest)
	}
	r.guard.Lock()
	defer r.guard.Unlock()
	if r.parent == "" || holds == r.holds {
		return done
	}
	if err := r.makeFolder(); err != nil {
		return func() error { return unprotected(err) }
	}
	r.holds, r.turn = holds, r.turn+1
	turn, later := r.turn, map[string]func() []byte{}
	for _, f := range p.files() {
		if disk := f.state(); disk.modified() {
			work.Files[absolute(disk.path)], later[absolute(disk.path)] = unsavedFile{Was: disk.digest}, bytesLater(f)
		}
	}
	return func() error {
		for path, bytes := range later {
			work.Files[path] = unsavedFile{bytes(), work.Files[path].Was}
		}
		return r.write(work, turn)
	}
}

// bytesLater returns what gives a file's present bytes in any goroutine.
func bytesLater(f file) func() []byte {
	if d, ok := f.(*Document); ok {
		return d.marshaller()
	}
	data := f.Bytes()
	return func() []byte { return data }
}

func unprotected(err error) error {
	return fmt.Errorf("unsaved work is not protected against a crash: %w", err)
}

// write does nothing if the work was saved, or copied again, in the meantime.
func (r *recovery) write(work Unsaved, turn int) error {
	data, err := json.Marshal(work)
	r.guard.Lock()
	defer r.guard.Unlock()
	path := filepath.Join(r.folder, workName)
	if _, missing := os.Stat(path); r.holds == "" || r.turn != turn && missing == nil {
		return nil
	}
	if err == nil {
		err = safefile.Write(path, data)
	}
	if err != nil {
		r.holds = "" // so that it is tried again
		return unprotected(err)
	}
	return nil
}

// protect is KeepUnsaved for before play. A large project is written while the game starts.
func (r *recovery) protect() {
	const large = 5000
	things := 0
	for _, d := range r.project.docs {
		if d.Modified() {
			things += 1 + len(d.index.nodes)
		}
	}
	if write := r.project.KeepUnsaved(); things > large {
		go write() // a failure shows at the next periodic write
	} else if err := write(); err != nil {
		r.project.history.console.log(diag.Warningf(diag.Place{}, "%v", err))
	}
}

func (r *recovery) drop() {
	r.guard.Lock()
	defer r.guard.Unlock()
	if r.holds = ""; r.folder != "" {
		_ = os.Remove(filepath.Join(r.folder, workName)) // most often there is none
	}
}

func (r *recovery) close() {
	if r.drop(); r.folder != "" {
		_ = r.lock.Unlock()        // it ends with the process anyway
		_ = os.RemoveAll(r.folder) // or else the next ListUnsaved does
	}
}

// ListUnsaved returns the work in a recovery folder that was left by editors which no longer run, newest first.
// It clears away what they left with no work in it.
func ListUnsaved(parent string) (list []Unsaved) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		work := Unsaved{folder: filepath.Join(parent, entry.Name())}
		lock := flock.New(filepath.Join(work.folder, lockName), flock.SetFlag(os.O_RDWR)) // not one that has yet to be made
		if free, _ := lock.TryLock(); !free {
			continue
		}
		data, err := os.ReadFile(filepath.Join(work.folder, workName))
		if _ = lock.Unlock(); os.IsNotExist(err) {
			_ = work.Discard() // it is tried again at the next start
		} else if json.Unmarshal(data, &work) == nil {
			list = append(list, work)
		}
	}
	slices.SortFunc(list, func(a, b Unsaved) int { return b.Time.Compare(a.Time) })
	return list
}

// Restore opens the work, unsaved as it was. Its copy stays until the project is saved or closed.
// Save still refuses to replace a file that has changed on disk since the work began.
func (u Unsaved) Restore() (_ *Editor, err error) {
	r := &recovery{parent: filepath.Dir(u.folder), folder: u.folder, lock: flock.New(filepath.Join(u.folder, lockName)), restored: u.Files}
	if free, _ := r.lock.TryLock(); !free {
		return nil, fmt.Errorf("another window has recovered the work on %s", u.Title)
	}
	defer func() {
		if err != nil {
			_ = r.lock.Unlock()
		}
	}()
	p := newProject(newHistory(), r)
	if p.root, p.example = u.Root, u.Example; u.IsNew {
		p.private = u.Root
	}
	if err := safefile.Recover(p.root); err != nil {
		return nil, err
	}
	p.moves.restore(u.Moves)
	if err := p.settings.read(); err != nil {
		return nil, err
	}
	for path := range u.Files {
		if err := p.load(path); err != nil {
			return nil, err
		}
	}
	first, err := p.Document(u.Scene)
	if err != nil {
		return nil, err
	}
	return newEditor(p, first), nil
}

// Discard deletes the work for good.
func (u Unsaved) Discard() error { return os.RemoveAll(u.folder) }
