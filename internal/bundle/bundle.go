// Package bundle makes and opens exported games. One is a copy of this program with a zip
// archive of the game's files at its end, whose comment names the first scene.
package bundle

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"diorama/internal/launch"
	"diorama/internal/safefile"
	"diorama/internal/saves"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
)

// trailer ends the archive's comment, and so the whole file.
const trailer = "\nDiorama game 1"

// Game is the game inside an exported executable.
type Game struct {
	files fs.FS
	scene string
}

// Own returns the game that this executable holds, or nil if it is the editor.
func Own() (*Game, error) {
	name, err := os.Executable()
	if err != nil {
		return nil, nil
	}
	file, err := os.Open(name) // it stays open for as long as a game plays
	if err != nil {
		return nil, nil
	}
	size, err := file.Seek(0, io.SeekEnd)
	end := make([]byte, len(trailer))
	if err == nil {
		_, err = file.ReadAt(end, size-int64(len(end)))
	}
	if err != nil || !bytes.Equal(end, []byte(trailer)) {
		return nil, file.Close()
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, fmt.Errorf("the game in %s is damaged: %w", name, err)
	}
	return &Game{archive, strings.TrimSuffix(archive.Comment, trailer)}, nil
}

// Open reads the game's first scene.
func (g *Game) Open() (*launch.Scene, error) {
	registry := builtin.NewRegistry()
	file, err := scene.OpenFS(g.files, g.scene, registry)
	if err != nil {
		return nil, err
	}
	return &launch.Scene{File: file, Registry: registry, Saves: saves.Named(file.Scene.Name + " " + path.Base(g.scene))}, nil
}

// Export writes the executable for a game, and returns the files that it holds and the problems
// of its scenes. It writes nothing if any of those is an error, or if output is one of the sources.
func Export(first *launch.Scene, output string) (files []string, problems []diag.Diagnostic, err error) {
	c, err := collect(first)
	if err != nil {
		return nil, nil, err
	}
	if diag.HasErrors(c.problems) {
		return nil, c.problems, fmt.Errorf("%s is not written, since the game has errors", output)
	}
	player, err := os.Executable()
	if err == nil {
		err = c.refuseSource(output, player)
	}
	if err == nil {
		err = safefile.Stream(output, 0o755, func(out io.Writer) error { return c.write(out, player) })
	}
	if err == nil {
		err = os.Chmod(output, 0o755) // a file that was there keeps its mode
	}
	if err != nil {
		return nil, c.problems, err
	}
	for _, file := range c.sorted() {
		files = append(files, c.inArchive(file))
	}
	return files, c.problems, nil
}

// refuseSource keeps an export from replacing what it is made of, or any other file of a project.
func (c *collection) refuseSource(output, player string) error {
	existing, err := os.Stat(output)
	if err != nil {
		return nil
	}
	sources := []string{player}
	if c.disk {
		sources = append(sources, c.sorted()...)
	}
	for _, source := range sources {
		if info, err := os.Stat(source); err == nil && os.SameFile(info, existing) {
			return fmt.Errorf("%s is a source of the game; export to another name", output)
		}
	}
	if kind := strings.ToLower(filepath.Ext(output)); gameFile(output) || kind == ".playtest" {
		return fmt.Errorf("%s is a %s file, which an executable must not replace", output, kind)
	}
	return nil
}

func (c *collection) write(out io.Writer, player string) error {
	program, err := os.ReadFile(player)
	if err != nil {
		return err
	}
	if _, err := out.Write(program); err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	archive.SetOffset(int64(len(program)))
	for _, file := range c.sorted() {
		data, err := c.read(file)
		if err != nil {
			return err
		}
		entry, err := archive.Create(c.inArchive(file))
		if err != nil {
			return err
		}
		if _, err := entry.Write(data); err != nil {
			return err
		}
	}
	if err := archive.SetComment(c.inArchive(c.first) + trailer); err != nil {
		return err
	}
	return archive.Close()
}
