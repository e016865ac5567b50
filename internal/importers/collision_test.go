package importers

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
)

func TestNamesSayHowThingsCollide(t *testing.T) {
	for kind, names := range map[Kind]string{
		Solid:   "Collision|collisions|WALLS|Solid Ground|colliders_2|Obstacles|Platforms|playerCollision",
		Ledge:   "OneWay|one_way_platforms|One-Way Collision|ledges|SemiSolid|jump through",
		Ladder:  "ladder|Ladders|Climbable walls|rope",
		Nothing: "decoration|Wall_shadows|BackgroundWalls|bg|no collision|NonSolid|water|spikes|Player",
		"":      "ground|dirt|Tile Layer 1|wallpaper|",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got := kindOfName(name); got != kind {
				t.Errorf("%q is taken for %q, want %q", name, got, kind)
			}
		}
	}
}

func has(name, value string) string {
	return `<properties><property name="` + name + `" value="` + value + `"/></properties>`
}

func TestLayersAndGroupsCollideByTheirProperties(t *testing.T) {
	layer := func(name, inner string) string {
		return `<layer name="` + name + `" width="1" height="1">` + inner + `<data encoding="csv">1</data></layer>`
	}
	for body, want := range map[string]tile.Collision{
		layer("l", ""):                                                                      tile.None,
		layer("l", has("Solid", "True")):                                                    tile.Solid,
		layer("l", has("isOneWay", "yes")):                                                  tile.OneWay,
		layer("l", has("collision", "none")):                                                tile.None,
		layer("l", has("collision", "ladder")):                                              tile.Ladder,
		`<group>` + has("one_way", "1") + layer("l", "") + `</group>`:                       tile.OneWay,
		`<group name="Walls">` + layer("l", "") + `</group>`:                                tile.Solid,
		`<group name="Walls">` + layer("l", has("solid", "false")) + `</group>`:             tile.None,
		`<group name="Walls" parallaxx="0.5"><group>` + layer("l", "") + `</group></group>`: tile.None,
	} {
		m := importFiles(t, "a.tmx", tmx(`width="1" height="1"`, inlineSet+body))
		if got := builtin.TileMap(m.find("#l")).CollisionAt(0, 0); got != want {
			t.Errorf("%s\nis %v, want %v", body, got, want)
		}
	}
}

const shapedSet = `<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="art/sheet.png"/>
	<tile id="0"><objectgroup><object x="2" y="0" rotation="90"><polygon points="0,0 2,0 2,2"/></object></objectgroup></tile>
	<tile id="1" type="lava"><properties><property name="hot" type="bool" value="true"/></properties></tile></tileset>`

func TestTilesKeepTheirShapesAndTags(t *testing.T) {
	m := importFiles(t, "a.tmx", tmx(`width="3" height="1"`, shapedSet+`<layer name="l" width="3" height="1"><data encoding="csv">1,2147483649,2</data></layer>`))
	tiles := builtin.TileMap(m.find("#l"))
	for x, want := range map[float64]bool{0.2: false, 1.8: true, 2.2: true, 3.8: false, 5: false} {
		if tiles.SolidAt(geom.Vec{X: x, Y: 1}) != want {
			t.Errorf("at x %v it should be solid: %v", x, want)
		}
	}
	if got := fmt.Sprint(tiles.Tags(2)); got != "[lava hot]" || m.problems != "" {
		t.Errorf("the tags are %s\n%s", got, m.problems)
	}
}

func TestALargeTileIsSolidAllOver(t *testing.T) {
	m := importFiles(t, "a.tmx", `<map width="2" height="2" tilewidth="1" tileheight="1">`+inlineSet+
		`<layer name="walls" width="2" height="2"><data encoding="csv">0,0,1,0</data></layer></map>`)
	if !builtin.TileMap(m.find("#walls")).SolidAt(geom.Vec{X: 1.5, Y: 0.5}) {
		t.Error(m.saved)
	}
}

func TestObjectsCollideAlongTheirOutlines(t *testing.T) {
	for object, want := range map[string]string{
		`<object><polygon points="0,0 4,0 4,2"/></object>`:                         `"kind":"polygon","points":[{"x":-2,"y":-1},{"x":2,"y":-1},{"x":2,"y":1}],"solid":true`,
		`<object><polyline points="0,0 4,2"/></object>`:                            `"kind":"line","points":[{"x":-2,"y":-1},{"x":2,"y":1}],"solid":true`,
		`<object width="8" height="2"><ellipse/></object>`:                         `"kind":"polygon","points":[{"x":4,"y":0},`,
		`<object width="8" height="2"><capsule/></object>`:                         `"kind":"capsule","width":8,"height":2,"solid":true`,
		`<object type="Ladder" width="8" height="2"/>`:                             `"height":2,"ladder":true`,
		`<object width="8" height="2">` + has("bodyType", "dynamic") + `</object>`: `"height":2}},{"type":"body"`,
		`<object gid="2147483649"/>`:                                               `"points":[{"x":-1,"y":-1},{"x":-1,"y":1},{"x":1,"y":1}],"solid":true`,
		`<object gid="2" type="floor">` + has("oneWay", "true") + `</object>`:      `"solid":true,"oneWay":true`,
	} {
		m := importFiles(t, "a.tmx", tmx(`width="1" height="1"`, shapedSet+`<objectgroup name="Collisions">`+object+`</objectgroup>`))
		if m.wantSaved(want); m.problems != "" {
			t.Error(m.problems)
		}
	}
}

func TestIntGridValuesCollideByTheirNames(t *testing.T) {
	m := importFiles(t, "a.ldtk", `{"defs": {"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "scenery"}], "intGridValues": [
		{"value": 2, "identifier": "ladder"}, {"value": 1, "identifier": "dirt"}, {"value": 3, "identifier": "OneWay"},
		{"value": 4, "identifier": "moss", "groupUid": 1}, {"value": 5, "identifier": "water"}]}]},
		"levels": [{"layerInstances": [{"__identifier": "Ground", "layerDefUid": 1, "__gridSize": 2, "__cWid": 6, "__cHei": 1, "intGridCsv": [1, 2, 3, 4, 5, 5]}]}]}`)
	m.wantSaved(`"cells":["# H ^"]`, `"fields":{"width":4,"height":2}`)
	m.wantAt(".water", 10, 1)
}

func TestATerrainSetPaintsAsInTiled(t *testing.T) {
	for set, want := range map[string]string{
		`<transformations hflip="1"/><wangsets><wangset name="s"><wangcolor name="path"/><wangtile tileid="0" wangid="0,0,1,0,0,0,0,0"/>
			<wangtile tileid="1" wangid="0,0,1,0,0,0,1,0"/></wangset></wangsets>`: "1 2 1h",
		`<terraintypes><terrain name="path"/></terraintypes><tile id="1" terrain="0,0,0,0"/>`: "2 2 2",
	} {
		m := importFiles(t, "a.tmx", tmx(`width="1" height="1"`, strings.Replace(inlineSet, "</tileset>", set+"</tileset>", 1)+
			`<layer name="l" width="1" height="1"><data encoding="csv">0</data></layer>`))
		tiles, row := builtin.TileMap(m.find("#l")), tile.CellsIn(image.Rect(0, 0, 3, 1))
		changes := tiles.Paint(row, tiles.Terrain("path"), false)
		if got := tile.Cell(changes[row[0]]...) + " " + tile.Cell(changes[row[1]]...) + " " + tile.Cell(changes[row[2]]...); got != want || m.problems != "" {
			t.Errorf("painted %s, want %s\n%s", got, want, m.problems)
		}
	}
}
