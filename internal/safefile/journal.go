package safefile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A journal lies in the root while a Commit lasts. Beside each of its files lie two more: what the
// file was, and what it is to become. The journal's name says what these are good for.
const (
	idleJournal  = ".diorama-saving"       // the files are all old or all new, and what lies beside them can go
	readyJournal = ".diorama-saving-ready" // all is staged, and files are being replaced
)

// lockPatience is how long a Commit waits for another.
const lockPatience = 30 * time.Second

// Tests replace these.
var (
	afterStep = func() {} // follows each change on disk, so that a test can crash there
	syncFile  = (*os.File).Sync
)

type journal struct {
	Token   string // ends the names of the staged files
	Steps   []*step
	Folders []string // those that had to be made, outermost first
	root    string
}

// step takes one file from one state to another.
type step struct {
	Path     string // in the journal's file, from the root
	Was, Now Digest

	// Only a Commit has these, and not a recovery.
	change   *change
	model    fs.FileInfo // whose mode the file gets, or nil
	readOnly bool
}

// Recover finishes a Commit that a crash cut short in a folder or in one above it. If a file that
// it had yet to write has been changed since, it undoes the Commit instead. It waits for one that
// is still running, and otherwise costs next to nothing. Call it before reading a project.
func Recover(root string) error {
	for folder, err := filepath.Abs(root); err == nil; folder = filepath.Dir(folder) {
		if exists(filepath.Join(folder, idleJournal)) || exists(filepath.Join(folder, readyJournal)) {
			if err := lockAndRecover(folder); err != nil {
				return err
			}
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	return nil
}

func lockAndRecover(folder string) error {
	var j journal
	unlock, err := j.lock(folder)
	if err != nil {
		return err
	}
	defer unlock()
	return recoverIn(j.root)
}

// recoverIn is Recover for one folder, whose lock is held.
func recoverIn(root string) error {
	if j, err := readJournal(root, readyJournal); !errors.Is(err, fs.ErrNotExist) {
		if err == nil {
			err = j.finish()
		}
		if exists(filepath.Join(root, readyJournal)) { // else it was undone, which is whole too
			return fmt.Errorf("cannot complete the save that was cut short in %s: %w", root, err)
		}
	}
	if j, err := readJournal(root, idleJournal); !errors.Is(err, fs.ErrNotExist) {
		j.clean() // if it cannot be read, the crash came before anything was staged
	}
	return nil
}

// lock sets the journal's root, and keeps other processes from writing there. It locks the folder
// itself, or on systems that cannot, a file in the user's cache.
func (j *journal) lock(root string) (unlock func(), err error) {
	if j.root, err = resolve(root, true); err != nil {
		return nil, cannotWrite(root, err)
	}
	if !exists(j.root) {
		return nil, cannotWrite(root, errors.New("the folder does not exist"))
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(j.root, flock.SetFlag(os.O_RDONLY))
	if _, err = lock.TryLockContext(ctx, 5*time.Millisecond); err != nil && ctx.Err() == nil {
		cache, _ := os.UserCacheDir() // without one, the lock below fails
		cache = filepath.Join(cache, "diorama")
		if err = os.MkdirAll(cache, 0o755); err == nil {
			lock = flock.New(filepath.Join(cache, "saving.lock"))
			_, err = lock.TryLockContext(ctx, 5*time.Millisecond)
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("another Diorama has been saving there for too long")
	}
	if err != nil {
		return nil, cannotWrite(root, err)
	}
	return func() { _ = lock.Unlock() }, nil // the end of the process unlocks it too
}

// readJournal returns a journal even with an error; then it has no steps.
func readJournal(root, name string) (*journal, error) {
	j := &journal{root: root}
	data, err := os.ReadFile(filepath.Join(root, name))
	if err == nil {
		err = json.Unmarshal(data, j)
	}
	if err == nil && (strings.ContainsAny(j.Token, `/\.`) || slices.Contains(j.Steps, nil)) {
		err = errors.New("its journal is damaged")
	}
	if err != nil {
		return &journal{root: root}, err
	}
	whole := func(name string) string {
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(root, name)
	}
	for _, s := range j.Steps {
		s.Path = whole(s.Path)
	}
	for i, folder := range j.Folders {
		j.Folders[i] = whole(folder)
	}
	return j, nil
}

// write saves the journal, with paths from the root so that the project can be moved before it is recovered.
func (j *journal) write() error {
	fromRoot := func(name string) string {
		if relative, err := filepath.Rel(j.root, name); err == nil {
			return relative
		}
		return name
	}
	saved := journal{Token: j.Token}
	for _, s := range j.Steps {
		saved.Steps = append(saved.Steps, &step{Path: fromRoot(s.Path), Was: s.Was, Now: s.Now})
	}
	for _, folder := range j.Folders {
		saved.Folders = append(saved.Folders, fromRoot(folder))
	}
	data, _ := json.Marshal(saved) // it is all text
	return create(filepath.Join(j.root, idleJournal), nil, bytes.NewReader(data))
}

// staged returns the names beside a step's file of what it was and what it is to become.
// The digest of its name keeps apart long names that start alike.
func (j *journal) staged(s *step) (old, next string) {
	stem := filepath.Join(filepath.Dir(s.Path), tempPrefix(s.Path)+j.Token+string(DigestOf([]byte(filepath.Base(s.Path)))[:8]))
	return stem + "-old", stem + "-new"
}

// stage writes all that finish needs, and changes none of the files themselves.
func (j *journal) stage() error {
	for _, s := range j.Steps {
		j.noteFolder(filepath.Dir(s.Path))
	}
	if err := j.write(); err != nil {
		return cannotWrite(j.Steps[0].change.path, err)
	}
	for _, s := range j.Steps {
		afterStep()
		if err := j.stageStep(s); err != nil {
			return cannotWrite(s.change.path, err)
		}
	}
	j.syncFolders()
	return j.rename(idleJournal, readyJournal)
}

func (j *journal) noteFolder(folder string) {
	if !exists(folder) && folder != filepath.Dir(folder) && !slices.Contains(j.Folders, folder) {
		j.noteFolder(filepath.Dir(folder))
		j.Folders = append(j.Folders, folder)
	}
}

func (j *journal) stageStep(s *step) error {
	old, next := j.staged(s)
	if err := os.MkdirAll(filepath.Dir(s.Path), 0o777); err != nil {
		return err
	}
	if err := s.stageNew(next); err != nil {
		return err
	}
	if afterStep(); !exists(s.Path) {
		return os.WriteFile(old, nil, 0o666)
	}
	return duplicate(s.Path, old)
}

func (j *journal) rename(from, to string) error {
	afterStep()
	if err := os.Rename(filepath.Join(j.root, from), filepath.Join(j.root, to)); err != nil {
		return cannotWrite(j.root, err)
	}
	syncFolder(j.root)
	afterStep()
	return nil
}

// finish replaces the files of a ready journal, or if it cannot, puts back those that it has replaced.
// The journal stays ready only if that fails too.
func (j *journal) finish() error {
	err := j.compare()
	if err == nil {
		err = j.apply()
	}
	if err != nil {
		if stuck := j.undo(); stuck != nil {
			return errors.Join(err, stuck)
		}
	}
	j.syncFolders()
	if stuck := j.rename(readyJournal, idleJournal); stuck != nil {
		return errors.Join(err, stuck)
	}
	j.clean()
	return err
}

func (j *journal) isApplied(s *step) bool {
	if s.Now == Missing {
		return !exists(s.Path)
	}
	_, next := j.staged(s)
	return !exists(next)
}

// compare fails if a file that is yet to be replaced has changed, or if one has been put back.
// No file is touched that has nothing staged beside it, whatever a journal says.
func (j *journal) compare() error {
	var changed []string
	for _, s := range j.Steps {
		old, _ := j.staged(s)
		if now, err := DigestFile(s.Path); err != nil || !exists(old) || j.isApplied(s) == (now == s.Was) {
			changed = append(changed, s.name())
		}
	}
	if changed != nil {
		return &ChangedError{changed}
	}
	return nil
}

func (s *step) name() string {
	if s.change != nil {
		return s.change.path
	}
	return s.Path
}

func (j *journal) apply() error {
	for _, s := range j.Steps {
		if _, next := j.staged(s); !j.isApplied(s) {
			if err := s.become(s.Now, next); err != nil {
				return err
			}
		}
	}
	return nil
}

// undo leaves alone a file that another program has written since it was replaced.
func (j *journal) undo() error {
	for _, s := range slices.Backward(j.Steps) {
		old, _ := j.staged(s)
		if now, err := DigestFile(s.Path); err == nil && now == s.Now && j.isApplied(s) && exists(old) {
			if err := s.become(s.Was, old); err != nil {
				return err
			}
		}
	}
	return nil
}

// become puts the step's file in one of its two states, from the file that is staged for it.
func (s *step) become(state Digest, staged string) (err error) {
	if state == Missing {
		err = os.Remove(s.Path)
	} else {
		err = os.Rename(staged, s.Path)
	}
	if afterStep(); err != nil {
		return cannotWrite(s.name(), err)
	}
	return nil
}

// clean removes the staged files, the new folders that stayed empty, and the idle journal.
// What cannot be removed does no harm.
func (j *journal) clean() {
	for _, s := range j.Steps {
		old, next := j.staged(s)
		_, _ = os.Remove(old), os.Remove(next)
		afterStep()
	}
	for _, folder := range slices.Backward(j.Folders) {
		if info, err := os.Lstat(folder); err == nil && info.IsDir() {
			_ = os.Remove(folder)
		}
	}
	_ = os.Remove(filepath.Join(j.root, idleJournal))
}

func (j *journal) syncFolders() {
	folders := []string{j.root}
	for _, s := range j.Steps {
		folders = append(folders, filepath.Dir(s.Path))
	}
	for _, folder := range j.Folders {
		folders = append(folders, filepath.Dir(folder))
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		syncFolder(folder)
	}
}

// syncFolder makes renames last, where folders can be synced.
func syncFolder(name string) {
	if folder, err := os.Open(name); err == nil {
		_, _ = syncFile(folder), folder.Close()
	}
}
