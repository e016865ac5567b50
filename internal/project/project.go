// Package project looks after the files in a scene's folder: it lists them, brings others in, and
// tells when they change. Its paths are as a scene writes them: relative to the folder, with slashes.
package project

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Kind is what a file is to a scene.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	Image
	Sheet // an Aseprite sheet, which serves as an image
	Sound
	Font
	Scene
	Map // of Tiled or LDtk, to import
)

// File is a file that a scene can use.
type File struct {
	Path string
	Kind Kind
}

// The limits of a listing, for a scene that was saved among very many other files.
const (
	maxDepth   = 6
	maxVisited = 20_000
)

var kindByEnding = map[string]Kind{
	".png": Image, ".jpg": Image, ".jpeg": Image, ".gif": Image, ".bmp": Image, ".webp": Image,
	".wav": Sound, ".ogg": Sound, ".mp3": Sound, ".ttf": Font, ".otf": Font, ".ttc": Font,
	".mms": Scene, ".tmx": Map, ".tmj": Map, ".world": Map, ".ldtk": Map,
}

// Endings returns the endings of the names of files of some kinds.
func Endings(kinds ...Kind) (endings []string) {
	for ending, kind := range kindByEnding {
		if slices.Contains(kinds, kind) {
			endings = append(endings, ending)
		}
	}
	if slices.ContainsFunc(kinds, func(k Kind) bool { return k >= Scene || k == Sheet }) {
		endings = append(endings, ".json")
	}
	slices.Sort(endings)
	return endings
}

// KindOf tells what a file is from its name, and for JSON from how it starts.
func KindOf(files fs.FS, name string) Kind {
	lower := strings.ToLower(name)
	switch {
	case strings.HasSuffix(lower, ".scene.json"):
		return Scene
	case !strings.HasSuffix(lower, ".json"):
		return kindByEnding[path.Ext(lower)]
	}
	f, err := files.Open(name)
	if err != nil {
		return Other
	}
	defer f.Close()
	head, _ := io.ReadAll(io.LimitReader(f, 4096))
	head = bytes.ReplaceAll(head, []byte{0}, nil) // UTF-16
	has := func(key string) bool { return bytes.Contains(head, []byte(`"`+key+`"`)) }
	switch {
	case has("frames") && has("frame") && has("w"):
		return Sheet
	case has("layers") || has("tiledversion") && has("orientation"):
		return Map
	case has("objects") || has("projectComponents") || has("blueprints"):
		return Scene
	}
	return Other
}

// List returns the files of some kinds, or of every kind, and the folders that it looked in.
// Those nearer the top come first. Hidden files and folders are left out.
func List(files fs.FS, kinds ...Kind) (found []File, folders []string) {
	folders = []string{"."}
	for next, visited := 0, 0; next < len(folders); next++ {
		if visited > maxVisited {
			return found, folders[:next]
		}
		entries, _ := fs.ReadDir(files, folders[next])
		visited += 1 + len(entries)
		for _, entry := range entries {
			name := path.Join(folders[next], entry.Name())
			switch {
			case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules":
			case entry.IsDir() && strings.Count(name, "/") < maxDepth:
				folders = append(folders, name)
			case isFile(files, name, entry):
				if kind := KindOf(files, name); kind != Other && (kinds == nil || slices.Contains(kinds, kind)) {
					found = append(found, File{name, kind})
				}
			}
		}
	}
	return found, folders
}

func isFile(files fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := fs.Stat(files, name)
	return err == nil && info.Mode().IsRegular()
}
