package assets

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"testing/fstest"

	"diorama/assets/starter"
	"diorama/runtime/value"
)

//go:embed templates
var templateFiles embed.FS

// Templates lists the projects that a new game can start as.
func Templates() []Example {
	return []Example{
		{"new-platformer", "Platformer", "A level seen from the side, with a title, menus and someone to talk to.", "level.scene.json"},
		{"new-topdown", "Top-down", "A level seen from above, with the same.", "level.scene.json"},
	}
}

// Menus returns a scene file whose blueprints are the ready-made menus. It names starter files as a project holds them.
func Menus() []byte {
	data, _ := templateFiles.ReadFile("templates/menus.scene.json")
	return data
}

// startersIn returns the paths of the starter files that a text names, as a project holds them.
func startersIn(text []byte) (paths []string) {
	entries, _ := fs.ReadDir(starter.Files(), ".")
	for _, entry := range entries {
		for _, folder := range []string{"art/", "sounds/"} {
			if bytes.Contains(text, []byte(`"`+folder+entry.Name()+`"`)) {
				paths = append(paths, folder+entry.Name())
			}
		}
	}
	return paths
}

// template puts a project together from its own files, those that all templates share, and the starter files that they name.
func template(folder string) fs.FS {
	files := fstest.MapFS{}
	shared, _ := fs.Glob(templateFiles, "templates/*.*")
	own, _ := fs.Glob(templateFiles, "templates/"+folder+"/*")
	bring := func(name string) {
		data, _ := fs.ReadFile(starter.Files(), path.Base(name))
		files[name] = &fstest.MapFile{Data: data}
	}
	for _, name := range append(shared, own...) {
		data, _ := templateFiles.ReadFile(name)
		for _, used := range startersIn(data) {
			if bring(used); path.Ext(used) == ".json" {
				bring(used[:len(used)-len("json")] + "png")
			}
		}
		if path.Base(name) == "level.scene.json" {
			data = withTileRules(data)
		}
		files[path.Base(name)] = &fstest.MapFile{Data: data}
	}
	return files
}

// withTileRules tells a level's first Thing, which is its tile map, how the starter tiles collide and join.
func withTileRules(level []byte) []byte {
	doc, _ := value.Parse(string(level))
	at := []string{"objects", "0", "components", "0", "fields"}
	fields := doc.At(at...).With("tiles", value.List(starter.TileRules(1)...)).With("terrains", value.List(starter.Terrains(1)...))
	return doc.WithAt(at, fields).Pretty()
}
