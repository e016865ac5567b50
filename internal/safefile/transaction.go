package safefile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A Digest stands for the bytes of a file.
type Digest string

// The Digests that stand for no particular bytes.
const (
	Missing Digest = ""    // there is no such file
	Any     Digest = "any" // whatever is there, for a file that was never read
)

// DigestOf returns the Digest of a file that holds data.
func DigestOf(data []byte) Digest {
	sum := sha256.Sum256(data)
	return Digest(hex.EncodeToString(sum[:]))
}

// DigestFile returns the Digest of a file as it is now, or Missing.
func DigestFile(path string) (Digest, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return Missing, nil
	case err != nil:
		return Missing, err
	case info.IsDir():
		return Missing, errFolder
	case !info.Mode().IsRegular():
		return Missing, errors.New("it is a device or a pipe")
	}
	f, err := os.Open(path)
	if err != nil {
		return Missing, err
	}
	defer f.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, f)
	return Digest(hex.EncodeToString(sum.Sum(nil))), err
}

// ChangedError says that nothing was written, because some files are not what the caller read.
type ChangedError struct {
	Paths []string // as the caller gave them
}

func (e *ChangedError) Error() string {
	return "nothing was saved, because another program has changed " + strings.Join(e.Paths, ", ")
}

// A Transaction is a change to several files that Commit makes whole or not at all, also across a crash.
// Each call gives the Digest that its file had when the caller read it; if a path is named twice,
// the first Digest and the last contents count. The zero Transaction is empty.
type Transaction struct {
	changes []*change
	byPath  map[string]*change
}

type change struct {
	path   string
	was    Digest
	action action
	data   []byte
	from   string // the file that moves here, whose mode this one takes
}

type action uint8

const (
	write action = iota
	remove
	moveAway
	moveHere
)

func (t *Transaction) set(path string, was Digest, action action) *change {
	key, _ := filepath.Abs(path) // if that fails, so does Commit
	if t.byPath == nil {
		t.byPath = map[string]*change{}
	}
	if t.byPath[key] == nil {
		t.byPath[key] = &change{path: path, was: was}
		t.changes = append(t.changes, t.byPath[key])
	}
	t.byPath[key].action = action
	return t.byPath[key]
}

// Write puts data at a path, making its folder if need be. As with Stream, a file keeps its mode, a
// symlink stays one, and a read-only file is refused. A file that already holds data is left alone.
func (t *Transaction) Write(path string, data []byte, was Digest) {
	t.set(path, was, write).data = data
}

// Remove deletes a file.
func (t *Transaction) Remove(path string, was Digest) { t.set(path, was, remove) }

// Move takes the file that is on disk at one path to another, which must be free or be freed by an
// earlier call. To change what it holds as well, Write to the new path afterwards.
func (t *Transaction) Move(from, to string, was Digest) {
	source, _ := filepath.Abs(from)
	if c := t.byPath[source]; c == nil || c.action != moveHere {
		t.set(from, was, moveAway)
	}
	t.set(to, Missing, moveHere).from = from
}

// Commit makes the changes. Root is the folder of their project, where Recover will look after a
// crash; no two Commits on one root run at once, in any process. If a file is not what its caller
// read, the error is a *ChangedError. After any error all files are as they were.
func (t *Transaction) Commit(root string) error {
	if len(t.changes) == 0 {
		return nil
	}
	j := &journal{Token: rand.Text()[:8]}
	unlock, err := j.lock(root)
	if err != nil {
		return err
	}
	defer unlock()
	if err := recoverIn(j.root); err != nil {
		return err
	}
	if err := t.plan(j); err != nil || len(j.Steps) == 0 {
		return err
	}
	if err := j.stage(); err != nil {
		j.clean()
		return err
	}
	return j.finish()
}

// plan fills the journal with a step for each file that is to differ.
func (t *Transaction) plan(j *journal) error {
	var changed []string
	planned := map[string]*step{}
	for _, c := range t.changes {
		s, err := c.plan()
		if err != nil {
			return cannotWrite(c.path, err)
		}
		switch twin := planned[s.Path]; {
		case twin != nil && twin.Now != s.Now:
			return fmt.Errorf("cannot write both %s and %s: a link makes them one file", twin.change.path, c.path)
		case twin != nil || s.Was == s.Now && c.from == "":
		case c.was != Any && c.was != s.Was:
			changed = append(changed, c.path)
		case s.Was == s.Now:
		case s.readOnly:
			return cannotWrite(c.path, errReadOnly)
		default:
			j.Steps, planned[s.Path] = append(j.Steps, s), s
		}
	}
	if changed != nil {
		return &ChangedError{changed}
	}
	return nil
}

// plan looks at what is on disk. The step's Was is what is there now.
func (c *change) plan() (s *step, err error) {
	s = &step{change: c}
	if s.Path, err = resolve(c.path, c.action == write); err != nil {
		return nil, err
	}
	if s.Was, err = DigestFile(s.Path); err != nil {
		return nil, err
	}
	model := s.Path
	if c.from != "" {
		if model = c.from; s.Was != Missing && c.was == Missing && strings.EqualFold(c.from, c.path) {
			return nil, errors.New("this disk does not tell letter case apart; move the file to a third name first")
		}
	}
	if info, err := os.Stat(model); err == nil {
		s.model, s.readOnly = info, info.Mode().Perm()&0o200 == 0 && (c.action == write || c.action == remove)
	}
	switch c.action {
	case write:
		s.Now = DigestOf(c.data)
	case moveHere:
		if s.Now, err = DigestFile(c.from); err == nil && s.Now == Missing {
			err = fmt.Errorf("there is no file %s to move there", c.from)
		}
	}
	return s, err
}

// resolve returns a path from the top with no link among its folders, which need not exist.
// With follow it is also no link itself.
func resolve(path string, follow bool) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if follow && exists(path) {
		return followLinks(path)
	}
	if filepath.Dir(path) == path {
		return path, nil
	}
	dir, err := resolve(filepath.Dir(path), true)
	return filepath.Join(dir, filepath.Base(path)), err
}

// stageNew writes what the step's file is to become, under another name.
func (s *step) stageNew(name string) error {
	switch c := s.change; c.action {
	case write:
		return create(name, s.model, bytes.NewReader(c.data))
	case moveHere:
		return duplicate(c.from, name)
	}
	return nil
}

// create makes a file that lasts through a crash, with the mode of a model if there is one.
func create(name string, model fs.FileInfo, content io.Reader) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if model != nil {
		_ = f.Chmod(model.Mode().Perm()) // some file systems have no modes
	}
	if _, err = io.Copy(f, content); err == nil {
		err = syncFile(f)
	}
	return cmp.Or(err, f.Close())
}

// duplicate gives a file a second name, or copies it where that cannot be done. A symlink becomes one to the same file.
func duplicate(from, to string) error {
	if target, err := os.Readlink(from); err == nil {
		if from, err = resolve(from, false); err == nil && !filepath.IsAbs(target) && filepath.Dir(from) != filepath.Dir(to) {
			target, err = filepath.Rel(filepath.Dir(to), filepath.Join(filepath.Dir(from), target))
		}
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	if os.Link(from, to) == nil {
		return nil
	}
	f, err := os.Open(from)
	if err != nil {
		return err
	}
	defer f.Close()
	info, _ := f.Stat() // without it the copy has the usual mode
	return create(to, info, f)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
