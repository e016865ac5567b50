// Package safefile replaces files so that a failure or a crash at any moment leaves the old
// file or the new one, whole. A Transaction does the same for several files at once.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Write puts data at a path, as Stream does, with the usual permissions for a new file.
func Write(path string, data []byte) error {
	return Stream(path, 0o666, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream has fill write a temporary file, syncs it, and renames it to path. A file that is already
// there keeps its mode, and a symlink stays one; a new file gets perm, less the umask. A read-only
// file is refused. The error names the path and the cause.
func Stream(path string, perm fs.FileMode, fill func(io.Writer) error) error {
	if err := replace(path, perm, fill); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

var (
	errFolder   = errors.New("it is a folder")
	errReadOnly = errors.New("the file is read-only")
)

// cannotWrite leaves out the path in the cause, which is a temporary one and means nothing to the user.
func cannotWrite(path string, cause error) error {
	if inner, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](cause); ok {
		cause = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, cause)
}

func replace(path string, perm fs.FileMode, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errFolder
	case !old.Mode().IsRegular():
		return writeInPlace(path, fill)
	case old.Mode().Perm()&0o200 == 0:
		return errReadOnly
	}
	if path, err = followLinks(path); err != nil {
		return err
	}
	dir, prefix := filepath.Dir(path), tempPrefix(path)
	temp, err := os.OpenFile(filepath.Join(dir, prefix+rand.Text()[:8]), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err = fill(temp); err == nil {
		err = temp.Sync()
	}
	if err = cmp.Or(err, temp.Close()); err != nil {
		return err
	}
	if err := os.Rename(temp.Name(), path); err != nil {
		return err
	}
	settle(dir, prefix)
	return nil
}

// writeInPlace serves pipes and devices, which a rename would destroy.
func writeInPlace(path string, fill func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return cmp.Or(fill(f), f.Close())
}

// followLinks returns the file that a path leads to, even if that does not exist yet.
func followLinks(path string) (string, error) {
	const most = 40
	for range most {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", errors.New("its folder does not exist")
		} else if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if path = target; !filepath.IsAbs(target) {
			path = dir + string(filepath.Separator) + target
		}
	}
	return "", errors.New("too many symbolic links")
}

// tempPrefix stays short enough for any name that the file system allows.
func tempPrefix(path string) string {
	name := filepath.Base(path)
	return "." + strings.ToValidUTF8(name[:min(len(name), 100)], "") + ".saving-"
}

// settle makes the rename last, where folders can be synced, and clears away what earlier crashes left.
func settle(dir, prefix string) {
	folder, err := os.Open(dir)
	if err != nil {
		return
	}
	defer folder.Close()
	_ = folder.Sync()
	names, _ := folder.Readdirnames(-1)
	for _, name := range names {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
}
