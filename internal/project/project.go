// Package project looks after the files that a scene can use: it tells their kinds, brings others in, and
// tells when they change. Its paths are as a scene writes them: relative to the folder, with slashes.
package project

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"diorama/assets/starter"
	_ "diorama/internal/formats" // whatever lists these files can read them
	"diorama/runtime/asset"
	"diorama/runtime/scene"
)

// Kind is what a file is to a scene.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	Image
	Sheet // a JSON sprite sheet, which serves as an image
	Sound
	Font
	Dialogue
	Scene
	Map // of Tiled or LDtk, to import
)

// File is a file that a scene can use.
type File struct {
	Path string
	Kind Kind
}

// MostEntries limits a listing, for a scene that was saved among very many other files.
const MostEntries = 20_000

var kindByEnding = func() map[string]Kind {
	kinds := map[string]Kind{".yarn": Dialogue, ".mms": Scene, ".tmx": Map, ".tmj": Map, ".world": Map, ".ldtk": Map}
	for kind, endings := range map[Kind][]string{Image: asset.ImageEndings, Sound: asset.SoundEndings, Font: asset.FontEndings} {
		for _, ending := range endings {
			kinds[ending] = kind
		}
	}
	return kinds
}()

// Endings returns the endings of the names of files of some kinds.
func Endings(kinds ...Kind) (endings []string) {
	for ending, kind := range kindByEnding {
		if slices.Contains(kinds, kind) {
			endings = append(endings, ending)
		}
	}
	if slices.ContainsFunc(kinds, func(k Kind) bool { return k == Sheet || k == Scene || k == Map }) {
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
	text, _ := asset.DecodeText(head) // it may be cut in the middle of a letter
	has := func(key string) bool { return strings.Contains(cmp.Or(text, string(head)), `"`+key+`"`) }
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

// Among returns those of some files that are of some kinds, or of any kind. Those nearer the top come first.
func Among(files fs.FS, names []string, kinds ...Kind) (found []File) {
	for _, name := range names {
		if kind := KindOf(files, name); kind != Other && (kinds == nil || slices.Contains(kinds, kind)) {
			found = append(found, File{name, kind})
		}
	}
	slices.SortStableFunc(found, func(a, b File) int { return strings.Count(a.Path, "/") - strings.Count(b.Path, "/") })
	return found
}

// Starters returns the starter files of some kinds, or of any kind.
func Starters(kinds ...Kind) []File {
	all, _ := scene.List(starter.Files()) // they are built in
	return Among(starter.Files(), all.Others, kinds...)
}
