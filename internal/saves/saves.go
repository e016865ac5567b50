// Package saves keeps saved games on disk, in a folder of their own for each game.
package saves

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"diorama/internal/safefile"
	"diorama/runtime/record"
)

// Folder holds the saved games of one game. It is a play.Saves.
type Folder struct {
	name    string
	earlier string // where they were kept before the game had an id
}

// For returns the saved games that go by a scene file's folder.
func For(scenePath string) Folder {
	folder, err := filepath.Abs(filepath.Dir(scenePath))
	if err != nil {
		folder = filepath.Dir(scenePath)
	}
	return Folder{name: fileName(filepath.Base(folder), folder)}
}

// Named returns the saved games of a game that has no folder: an example or an exported game.
func Named(game string) Folder { return Folder{name: fileName(game, game)} }

// Of returns the saved games that go by a project's id, if it has one. They take over those of f.
func (f Folder) Of(project *record.Project) Folder {
	if project == nil || project.ID == "" {
		return f
	}
	return Folder{fileName(project.ID, "\x00"+project.ID), f.name}
}

// Read returns a saved game.
func (f Folder) Read(slot string) ([]byte, error) {
	path, err := f.path(slot)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && f.earlier != "" {
		if data, err = (Folder{name: f.earlier}).Read(slot); err == nil {
			_ = f.Write(slot, data) // so that it follows the game from now on; if not, it is still where it was
		}
	}
	return data, err
}

// Write replaces a saved game safely. Writing nothing removes it.
func (f Folder) Write(slot string, data []byte) error {
	path, err := f.path(slot)
	if err == nil && len(data) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return err
	}
	return safefile.Write(path, data)
}

func (f Folder) path(slot string) (string, error) {
	root, err := dataFolder()
	return filepath.Join(root, "diorama", "saves", f.name, fileName(slot, slot)+".json"), err
}

func dataFolder() (string, error) {
	if set := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(set) {
		return set, nil
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// fileName returns a name that every file system takes: what is plain in the hint, and a digest
// that keeps different identities apart.
func fileName(hint, identity string) string {
	const longest = 32
	plain := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(hint))
	digest := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("%s-%x", plain[:min(len(plain), longest)], digest[:6])
}
