// Package starter holds the art and sounds that every project can begin with.
package starter

import (
	"embed"
	"io/fs"

	"diorama/runtime/value"
)

//go:generate go run ./internal/make files

//go:embed files
var embedded embed.FS

// Files returns the pictures, sprite sheets and sounds, all in one folder.
func Files() fs.FS {
	files, err := fs.Sub(embedded, "files")
	if err != nil {
		panic(err)
	}
	return files
}

// TileSet is the file that holds the starter tiles, each 32 pixels square.
const TileSet = "tiles.png"

// TileRules returns the items of a tilemap's "tiles" field that make the starter tiles solid,
// one-way or animated, given the number that the set's first tile has in that map.
func TileRules(first int) (rules []value.Value) {
	// A letter for each tile: # is solid, ^ one-way, and ~ takes turns with the next tile.
	for i, kind := range "######^." + ".....#~." + "###...~." {
		number := value.M("tile", value.Int(first+i))
		switch kind {
		case '#':
			rules = append(rules, value.Record(number, value.M("collision", value.Str("solid"))))
		case '^':
			rules = append(rules, value.Record(number, value.M("collision", value.Str("oneWay"))))
		case '~':
			slow := value.M("seconds", value.Num(0.5))
			frames := value.List(value.Record(number, slow), value.Record(value.M("tile", value.Int(first+i+1)), slow))
			rules = append(rules, value.Record(number, value.M("frames", frames)))
		}
	}
	return rules
}
