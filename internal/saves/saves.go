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
)

// Folder holds the saved games of one game. It is a play.Saves.
type Folder struct{ name string }

// For returns the saved games of the project that a scene file is in. All scenes in one folder share them.
func For(scenePath string) Folder {
	project, err := filepath.Abs(filepath.Dir(scenePath))
	if err != nil {
		project = filepath.Dir(scenePath)
	}
	return Folder{fileName(filepath.Base(project), project)}
}

// Named returns the saved games of a game that has no folder: an example or an exported game.
func Named(game string) Folder { return Folder{fileName(game, game)} }

// Read returns a saved game.
func (f Folder) Read(slot string) ([]byte, error) {
	path, err := f.path(slot)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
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
