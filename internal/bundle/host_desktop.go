//go:build !js

package bundle

import (
	"os"
	"path/filepath"

	"diorama/internal/saves"
	"diorama/runtime/play"
	"diorama/runtime/record"
)

// own returns the game of this program. Its file stays open for as long as the game plays.
func own() (*Game, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if game, err := readArchive(program); err == nil {
		return game, nil
	}
	return readArchive(filepath.Join(filepath.Dir(program), "..", "Resources", ArchiveName))
}

func readArchive(name string) (*Game, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, errLost
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return Read(file, info.Size())
}

func readFile(name string) ([]byte, error) { return os.ReadFile(name) }

func savesOf(s *record.Scene, name string) play.Saves { return saves.Named(name).Of(s.Project) }
