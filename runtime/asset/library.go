// Package asset reads a project's images, sprite sheets, fonts, sounds, dialogue and tables, once each.
// All that it returns is immutable, and every call is safe from any goroutine.
package asset

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"diorama/runtime/table"
	"diorama/runtime/yarn"
)

// maxFileBytes is the size of the largest file that a Library reads.
const maxFileBytes = 256 << 20

// Library finds assets by the paths that a scene writes: with either slash, relative to the
// scene's folder. It remembers each result, a failure too, until Forget.
// A nil Library has the built-in fonts and no files.
type Library struct {
	store  *store
	folder string
	allows func(name string) bool // nil allows every file

	mu    sync.RWMutex
	files map[string]*file // by the path as it was asked for
}

// store is what the Libraries over one set of files share.
type store struct {
	open    func(name string) (fs.File, error)
	version atomic.Uint64

	mu    sync.Mutex
	files map[string]*file // by clean path
}

// file holds each reading of one path.
type file struct {
	name     string
	barred   bool
	image    slot[Image]
	sheet    slot[Sheet]
	font     slot[Font]
	sound    slot[Sound]
	dialogue slot[yarn.Script]
	table    slot[table.Table]
	words    slot[table.Words]
}

// New returns a Library for a scene in the given folder of files ("" or "." is the top).
// Paths may climb out of the folder, but not out of files.
func New(files fs.FS, folder string) *Library { return newLibrary(files.Open, folder) }

// Disk returns a Library for a scene in a folder on disk. Paths may climb out of it, or be absolute.
func Disk(folder string) *Library {
	if abs, err := filepath.Abs(folder); err == nil {
		folder = abs
	}
	return newLibrary(openRegular, filepath.ToSlash(folder))
}

func newLibrary(open func(string) (fs.File, error), folder string) *Library {
	return &Library{store: &store{open: open, files: map[string]*file{}}, folder: folder, files: map[string]*file{}}
}

// openRegular refuses pipes and devices before opening them, since that could wait for ever.
func openRegular(name string) (fs.File, error) {
	name = filepath.FromSlash(name)
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errNotAFile
	}
	return os.Open(name)
}

// In returns the Library for a scene in another folder, given relative to this one's.
// The two share what they have read. It refuses the paths that allows, unless it is nil, does not.
func (l *Library) In(folder string, allows func(name string) bool) *Library {
	if l == nil {
		return nil
	}
	return &Library{store: l.store, folder: l.Path(folder), allows: allows, files: map[string]*file{}}
}

// Path returns the full slash-separated name of a file.
func (l *Library) Path(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return Join(name, "")
	}
	return Join(l.folder, name)
}

// Join is path.Join for a folder that may be on a Windows network, such as //server/share: it keeps both slashes.
func Join(folder, name string) string {
	if len(folder) > 2 && strings.HasPrefix(folder, "//") && folder[2] != '/' {
		return "/" + path.Join(folder, name)
	}
	return path.Join(folder, name)
}

// Dir is path.Dir in the same way.
func Dir(name string) string {
	folder, _ := path.Split(name)
	return Join(folder, ".")
}

func (l *Library) file(name string) *file {
	l.mu.RLock()
	f := l.files[name]
	l.mu.RUnlock()
	if f != nil {
		return f
	}
	if l.allows == nil || l.allows(name) {
		f = l.store.file(l.Path(name))
	} else {
		f = &file{barred: true}
	}
	l.mu.Lock()
	l.files[name] = f
	l.mu.Unlock()
	return f
}

func (s *store) file(name string) *file {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files[name] == nil {
		s.files[name] = &file{name: name}
	}
	return s.files[name]
}

var (
	errNotAFile = errors.New("it is a folder or a device, not a file")
	errOutside  = errors.New("it is outside the project's folder; name it in a field or a variable to make it part of the project")
	errTooLarge = fmt.Errorf("it is larger than the limit of %d MB a file", maxFileBytes>>20)
)

func (s *store) read(wanted *file) ([]byte, error) {
	if wanted.barred {
		return nil, errOutside
	}
	f, err := s.open(wanted.name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, errNotAFile
	} else if err == nil && info.Size() > maxFileBytes {
		return nil, errTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(f, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, errTooLarge
	}
	return data, withoutPath(err)
}

// withoutPath keeps an error's cause; Problem names the file as its author wrote it.
func withoutPath(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return fs.ErrNotExist
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// Exists reports whether there is a file at a path, such as a scene that another one leads to.
func (l *Library) Exists(name string) bool {
	if l == nil {
		return false
	}
	f, err := l.store.open(l.Path(name))
	if err == nil {
		f.Close()
	}
	return err == nil
}

// Problem is why an asset cannot be used. It is the type of every error from a Library.
type Problem struct {
	Kind string // "image", "sprite sheet", "font", "sound", "dialogue", "table" or "file of translations"
	Path string // as it was asked for
	Err  error  // fs.ErrNotExist for a missing file
}

func (p *Problem) Error() string {
	if p.Err == fs.ErrNotExist {
		return fmt.Sprintf("the %s %q is missing", p.Kind, p.Path)
	}
	return fmt.Sprintf("cannot use the %s %q: %v", p.Kind, p.Path, p.Err)
}

func (p *Problem) Unwrap() error { return p.Err }

// slot is one reading of a file, made on first need.
type slot[T any] struct {
	mu   sync.Mutex
	done atomic.Pointer[result[T]]
}

type result[T any] struct {
	value   *T
	problem *Problem
}

// readOnce returns what one of a file's slots holds, which decode makes on first need.
func readOnce[T any](l *Library, kind, name string, in func(*file) *slot[T], decode func([]byte) (*T, error)) (*T, error) {
	if l == nil {
		return nil, &Problem{kind, name, fs.ErrNotExist}
	}
	f := l.file(name)
	return in(f).get(l, f, kind, name, decode)
}

func (s *slot[T]) get(l *Library, f *file, kind, asked string, decode func([]byte) (*T, error)) (*T, error) {
	r := s.done.Load()
	if r == nil {
		r = s.load(l, f, kind, asked, decode)
	}
	if r.problem != nil {
		return nil, r.problem
	}
	return r.value, nil
}

func (s *slot[T]) load(l *Library, f *file, kind, asked string, decode func([]byte) (*T, error)) *result[T] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.done.Load(); r != nil {
		return r
	}
	r := &result[T]{}
	data, err := l.store.read(f)
	if err == nil {
		r.value, err = decode(data)
	}
	if err != nil {
		r.problem = &Problem{kind, asked, err}
	}
	s.done.Store(r)
	return r
}

func (s *slot[T]) forget() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.done.Swap(nil) != nil
}

func (s *store) all() []*file {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.files), func(a, b *file) int { return strings.Compare(a.name, b.name) })
}

// Forget drops what was read from a file, or from any file in a folder, so that it is read again
// on next use. It reports whether anything had been asked for there.
func (l *Library) Forget(name string) bool {
	if l == nil {
		return false
	}
	name = l.Path(name)
	files, known := l.store.all(), false
	for _, f := range files {
		if name == "." || f.name == name || strings.HasPrefix(f.name, name+"/") {
			known = slices.Contains([]bool{f.image.forget(), f.sheet.forget(), f.font.forget(), f.sound.forget(), f.dialogue.forget(),
				f.table.forget(), f.words.forget(), known}, true)
		}
	}
	if known {
		for _, f := range files {
			f.sheet.forget() // it may be cut from a forgotten image
		}
		l.store.version.Add(1)
	}
	return known
}

// Version changes whenever Forget drops something. One who keeps an asset asks again after that.
func (l *Library) Version() uint64 {
	if l == nil {
		return 0
	}
	return l.store.version.Load()
}

// Files returns the full slash-separated name of every file that was asked for, found or not, sorted.
func (l *Library) Files() []string {
	if l == nil {
		return nil
	}
	var names []string
	for _, f := range l.store.all() {
		names = append(names, f.name)
	}
	return names
}

// Count returns how many files were asked for.
func (l *Library) Count() int {
	if l == nil {
		return 0
	}
	l.store.mu.Lock()
	defer l.store.mu.Unlock()
	return len(l.store.files)
}
