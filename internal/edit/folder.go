package edit

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"diorama/internal/safefile"
	"diorama/runtime/asset"
	"diorama/runtime/scene"
)

// Folder returns the folder on disk that the scene's paths start from. A new scene or an example gets
// a private one on first asking, whose files the first SaveAs copies beside the scene. Assets then reads that.
func (e *Editor) Folder() (string, error) {
	if e.homeless {
		if err := e.makeScratch(); err != nil {
			return "", fmt.Errorf("cannot make a folder for the unsaved scene: %w", err)
		}
	}
	return filepath.Abs(filepath.Dir(e.file.Path))
}

func (e *Editor) makeScratch() error {
	parent := e.aside.folder
	if parent != "" {
		if err := os.MkdirAll(parent, 0o700); err != nil {
			return err
		}
	}
	folder, err := os.MkdirTemp(parent, fmt.Sprint(scratchPrefix, os.Getpid(), "-"))
	if err == nil && e.file.FS != nil {
		err = os.CopyFS(folder, e.file.FS)
	}
	if err != nil {
		return err
	}
	e.scratch, e.homeless = folder, false
	e.file.Path, e.file.FS = filepath.Join(folder, e.file.Path), nil
	e.useFolder()
	return nil
}

const scratchPrefix = "diorama-files-"

// useFolder has assets read from the folder that the scene's file is now in.
func (e *Editor) useFolder() {
	e.assets = asset.Disk(filepath.Dir(e.file.Path))
	e.file.Assets = e.assets
	e.startAfresh()
}

// luggage returns the files that must go with the scene when it is first saved, or nil.
func (e *Editor) luggage() fs.FS {
	if e.scratch != "" && e.path == "" {
		return os.DirFS(e.scratch)
	}
	return e.file.FS
}

// copyLuggage puts an unsaved scene's files beside its new file, whose name the scenes and play-tests
// among them then give. It overwrites none that differs.
func (e *Editor) copyLuggage(files fs.FS, path string) error {
	dir, own, copies := filepath.Dir(path), filepath.Base(e.file.Path), map[string][]byte{}
	if _, err := os.Stat(dir); err != nil {
		return fmt.Errorf("cannot write %s: its folder does not exist", path)
	}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == own {
			return err
		}
		data, err := fs.ReadFile(files, name)
		isTest := strings.HasSuffix(name, ".playtest")
		if renamed := filepath.Base(path); !strings.ContainsAny(renamed, "\"\\\n") && (isTest || scene.IsMMS(name) || strings.HasSuffix(name, ".scene.json")) {
			data = bytes.ReplaceAll(data, []byte(own), []byte(renamed))
		}
		target := filepath.Join(dir, filepath.FromSlash(name))
		switch old, missing := os.ReadFile(target); {
		case target == filepath.Clean(path):
			return fmt.Errorf("cannot save as %s: the scene comes with another file of that name", name)
		case missing != nil:
			copies[target] = data
		case !bytes.Equal(old, data) && !isTest:
			return fmt.Errorf("cannot save here: the scene comes with its own %s, and another file has that name; choose an empty folder", name)
		}
		return err
	})
	for target, data := range copies {
		if err == nil {
			err = os.MkdirAll(filepath.Dir(target), 0o777)
		}
		if err == nil {
			err = safefile.Write(target, data)
		}
	}
	return err
}

// Files returns the project's files without making a folder for them, as Folder would. For an example
// that has none yet the folder is "", and for such a new scene the files are nil too.
func (e *Editor) Files() (files fs.FS, folder string) {
	if e.homeless {
		return e.file.FS, ""
	}
	folder, err := e.Folder()
	if err != nil {
		return nil, ""
	}
	return os.DirFS(folder), folder
}
