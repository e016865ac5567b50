// Package bundle is an exported game from the inside: the archive of its files, and its command line.
// The archive is a zip whose comment names the first scene. It lies at the end of the program, in the
// Resources of a Mac app, or beside a web page.
package bundle

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"diorama/internal/launch"
)

// ArchiveName is that of the archive where it is a file of its own.
const ArchiveName = "game.zip"

// trailer ends the archive's comment.
const trailer = "\nDiorama game 1"

var errLost = errors.New("this program has lost its game; download it, or export it, again")

// Game is an exported game's files.
type Game struct {
	files fs.FS
	start string
}

// Write writes the archive of a game, which is to follow offset bytes of a program.
func Write(out io.Writer, offset int, start string, names []string, read func(name string) ([]byte, error)) error {
	archive := zip.NewWriter(out)
	archive.SetOffset(int64(offset))
	for _, name := range names {
		data, err := read(name)
		if err != nil {
			return err
		}
		entry, err := archive.Create(name)
		if err != nil {
			return err
		}
		if _, err := entry.Write(data); err != nil {
			return err
		}
	}
	if err := archive.SetComment(start + trailer); err != nil {
		return err
	}
	return archive.Close()
}

// Read opens the archive that ends some bytes. A signature may follow it.
func Read(data io.ReaderAt, size int64) (*Game, error) {
	archive, err := zip.NewReader(data, size)
	if err != nil {
		return nil, errLost
	}
	start, ours := strings.CutSuffix(archive.Comment, trailer)
	if !ours {
		return nil, errLost
	}
	return &Game{anyCase{archive}, start}, nil
}

// anyCase finds a file in any letter case, as the disks of Windows and macOS did while the game was made.
type anyCase struct{ archive *zip.Reader }

func (a anyCase) Open(name string) (fs.File, error) {
	file, err := a.archive.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		if i := slices.IndexFunc(a.archive.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, name) }); i >= 0 {
			return a.archive.Open(a.archive.File[i].Name)
		}
	}
	return file, err
}

// Open reads the game's first scene.
func (g *Game) Open() (*launch.Scene, error) {
	opened, err := launch.OpenFS(g.files, g.start)
	if err == nil {
		opened.Saves = savesOf(opened.Scene, opened.Scene.Name+" "+path.Base(g.start))
	}
	return opened, err
}
