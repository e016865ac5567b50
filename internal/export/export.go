// Package export makes a game into what is shipped: a web page, or a program for Windows, macOS or Linux.
package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"diorama/internal/bundle"
	"diorama/internal/formats"
	"diorama/internal/launch"
	"diorama/internal/safefile"
	"diorama/internal/xlsx"
	"diorama/runtime/asset"
	"diorama/runtime/diag"
)

// Report says what went into an export.
type Report struct {
	Files    []string          // of the game, as its archive names them
	Problems []diag.Diagnostic // of its scenes, and notes on the export
}

// Explain adds the first error of the game's scenes to that of its export, for where only one can be shown.
func (r Report) Explain(err error) error {
	if i := slices.IndexFunc(r.Problems, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); err != nil && i >= 0 {
		return fmt.Errorf("%v\n%s", err, r.Problems[i].String())
	}
	return err
}

// game is what a Platform packs.
type game struct {
	*collection
	opened *launch.Scene
	title  string
}

// part is one file of an export.
type part struct {
	name string
	data []byte
	mode fs.FileMode
}

// Write exports the game that starts with a scene. An output that ends in .zip is an archive of all
// its parts, and any other the program alone. It writes nothing if a scene that the game names has
// an error, or if the output is a file of the project.
func Write(first *launch.Scene, platform *Platform, output string) (Report, error) {
	if err := platform.checkOutput(output); err != nil {
		return Report{}, err
	}
	g, err := gather(first, nil)
	if err == nil {
		err = cmp.Or(g.refuseSource(output), launch.GuardOutput(output))
	}
	if err == nil {
		err = g.write(platform, output)
	}
	return g.report(err), err
}

// gather returns a game even with an error, for its report.
func gather(first *launch.Scene, open Opener) (*game, error) {
	_, unread := bundle.Icon(first.Scene, first.Assets, 1) // which makes it one of the files that were asked for
	c, err := collect(first, open)
	if err != nil {
		return &game{collection: new(collection)}, err
	}
	if unread != nil {
		c.problems = append(c.problems, diag.From(unread, diag.Place{File: first.Path}))
	}
	return &game{c, first, bundle.Title(first.Scene)}, nil
}

func (g *game) report(err error) (r Report) {
	told := map[string]bool{} // each scene has the problems of what it includes
	for _, problem := range g.problems {
		if line := problem.String(); !told[line] {
			told[line], r.Problems = true, append(r.Problems, problem)
		}
	}
	if err == nil {
		r.Files = g.names()
	}
	return r
}

func (g *game) names() (names []string) {
	for _, file := range g.sorted() {
		names = append(names, g.inArchive(file))
	}
	return names
}

// refuseSource keeps an export from replacing what it is made of.
func (g *game) refuseSource(output string) error {
	existing, err := os.Stat(output)
	if err != nil {
		return nil
	}
	self, _ := os.Executable() // without a name, it cannot be the output either
	sources := append(playerFiles(), self)
	if g.disk {
		sources = append(sources, g.sorted()...)
	}
	for _, source := range sources {
		if info, err := os.Stat(source); err == nil && os.SameFile(info, existing) {
			return fmt.Errorf("%s is a source of the game; export to another name", output)
		}
	}
	if gameFile(output) {
		return fmt.Errorf("%s is a %s file, which an export must not replace", output, filepath.Ext(output))
	}
	return nil
}

func (g *game) parts(platform *Platform) ([]part, error) {
	if diag.HasErrors(g.problems) {
		return nil, fmt.Errorf("%s is not exported, since it has errors", g.title)
	}
	players, err := platform.load()
	if err != nil {
		return nil, err
	}
	if platform.copiesEditor() {
		g.problems = append(g.problems, diag.Diagnostic{Severity: diag.Info,
			Message: "with no players here, the game is a copy of Diorama itself: large, and for this kind of computer only", Hint: HowToGetPlayers})
	}
	return platform.pack(g, players)
}

func (g *game) write(platform *Platform, output string) error {
	parts, err := g.parts(platform)
	if err != nil {
		return err
	}
	if isZip(output) {
		return safefile.Stream(output, 0o644, func(out io.Writer) error { return writeZip(out, parts) })
	}
	err = safefile.Stream(output, 0o755, func(out io.Writer) error {
		_, err := out.Write(parts[0].data)
		return err
	})
	if err != nil {
		return err
	}
	return os.Chmod(output, 0o755) // a file that was there keeps its mode
}

func isZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

func writeZip(out io.Writer, parts []part) error {
	archive := zip.NewWriter(out)
	for _, p := range parts {
		header := &zip.FileHeader{Name: p.name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(p.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(p.data); err != nil {
			return err
		}
	}
	return archive.Close()
}

// archiveAfter returns a program, which may be empty, with the game's archive at its end.
func (g *game) archiveAfter(program []byte) ([]byte, error) {
	out := bytes.NewBuffer(program)
	err := bundle.Write(out, len(program), g.inArchive(g.first), g.names(), func(name string) ([]byte, error) {
		data, err := g.read(g.top + name)
		if err != nil {
			return nil, err
		}
		if data, err = forPlayer(data); err != nil {
			return nil, fmt.Errorf("cannot export %s: %w", name, err)
		}
		return data, nil
	})
	return out.Bytes(), err
}

// forPlayer returns what a file must hold for a player to read it. Its name stays.
func forPlayer(data []byte) ([]byte, error) {
	if asset.IsWorkbook(data) {
		return xlsx.ToCSV(data)
	}
	return formats.ForPlayer(data)
}

func (g *game) icon(side int) image.Image {
	icon, _ := bundle.Icon(g.opened.Scene, g.opened.Assets, side) // gather has reported one that cannot be read
	return icon
}

func (g *game) iconPNG(side int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, g.icon(side)) // memory takes it all
	return out.Bytes()
}
