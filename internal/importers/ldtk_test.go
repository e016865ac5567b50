package importers

import (
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/tile"
)

const ldtkDefs = `"jsonVersion": "1.5.3", "bgColor": "#000010", "defs": {
	"tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "art/sheet.png", "tileGridSize": 2}, {"uid": 2, "identifier": "Icons", "relPath": null}],
	"layers": [{"uid": 3, "intGridValues": [{"value": 1, "identifier": "wall", "color": "#610000"}]}],
	"enums": [{"uid": 4, "identifier": "Item", "values": [{"id": "Gold"}, {"id": "Old_key"}]}],
	"entities": [{"uid": 5, "fieldDefs": [{"uid": 6, "canBeNull": true}]}]}`

func TestLDtkLayersStackTopFirstWithTilesOffTheGrid(t *testing.T) {
	m := importFiles(t, "a.ldtk", `{`+ldtkDefs+`, "levels": [{"identifier": "One", "worldX": 0, "worldY": 0, "pxWid": 6, "pxHei": 2, "layerInstances": [
		{"__identifier": "Top", "__type": "Tiles", "__gridSize": 2, "__cWid": 3, "__cHei": 1, "__tilesetDefUid": 1, "gridTiles": [{"px": [1, 0], "src": [2, 0], "f": 1}]},
		{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 2, "__cWid": 3, "__cHei": 1, "__tilesetDefUid": 1, "intGridCsv": [0, 1, 0],
			"autoLayerTiles": [{"px": [0, 0], "src": [2, 0]}, {"px": [0, 0], "src": [0, 0], "f": 2}, {"px": [2, 0], "src": [0, 0]}]}]}]}`)
	m.wantPicture("cfeb..", "ahgd..")
	if walls := builtin.TileMap(m.find("#One.level > #Walls")); walls.CollisionAt(0, 0) != tile.None || walls.CollisionAt(1, 0) != tile.Solid {
		t.Errorf("the wrong cells are solid in %s", m.saved)
	}
}

func TestLDtkLevelsMayBeExternalLinearAndInWorlds(t *testing.T) {
	const level = `{"identifier": "NAME", "worldX": -1, "worldY": -1, "pxWid": 4, "pxHei": 2, "layerInstances": null, "externalRelPath": "levels/NAME.ldtkl"}`
	named := func(name string) string { return strings.ReplaceAll(level, "NAME", name) }
	m := importFiles(t, "a.ldtk", `{`+ldtkDefs+`, "levels": [], "worlds": [
		{"identifier": "Up", "worldLayout": "LinearVertical", "levels": [`+named("Gone")+`, `+named("Two")+`]}, {"identifier": "Other"}]}`,
		"levels/Two.ldtkl", `{"layerInstances": [{"__identifier": "Grid", "__gridSize": 2, "__cWid": 2, "__cHei": 1, "layerDefUid": 3, "intGridCsv": [0, 1]}]}`)
	m.wantAt("#Up > #Two", 0, 2)
	m.wantPicture("....", "....", "..aa", "..aa")
	wantAll(t, m.problems, `the level "levels/Gone.ldtkl" is left out`, `the world "Other" would lie in the same place`)
}

const entitiesProject = `{` + ldtkDefs + `, "levels": [
	{"identifier": "A", "worldX": 100, "worldY": -50, "pxWid": 64, "pxHei": 64, "layerInstances": [{"__type": "Entities", "__gridSize": 16, "__pxTotalOffsetX": 1, "entityInstances": [
		{"__identifier": "Lever", "defUid": 5, "px": [20, 30], "__pivot": [0.5, 1], "width": 8, "height": 6, "__tile": {"tilesetUid": 2, "w": 16, "h": 16}, "fieldInstances": [
			{"__identifier": "opens", "__type": "Array<EntityRef>", "__value": [{"entityIid": "f80e99e1-66b0-11ec-b121-273dce4c0a94"}, null]},
			{"__identifier": "Needs", "__type": "LocalEnum.Item", "defUid": 6, "__value": "Old key"},
			{"__identifier": "delay", "__type": "Float", "__value": null},
			{"__identifier": "goal", "__type": "Point", "__value": {"cx": 1, "cy": 2}}]}]}]},
	{"identifier": "B", "worldX": 200, "worldY": 0, "pxWid": 64, "pxHei": 64, "layerInstances": [{"__type": "Entities", "entityInstances": [
		{"__identifier": "Door", "iid": "f80e99e1-66b0-11ec-b121-273dce4c0a94", "px": [0, 0], "__pivot": [0, 0], "width": 4, "height": 8,
			"__tile": {"tilesetUid": 1, "x": 2, "y": 0, "w": 2, "h": 2}}]}]}]}`

func TestLDtkEntitiesHaveTheirPlacesFieldsAndRefs(t *testing.T) {
	m := importFiles(t, "a.ldtk", entitiesProject)
	m.wantAt("#A", 100, -50)
	m.wantAt("#Lever.object.Lever", 121, -23)
	m.wantAt("#B @uuid:f80e99e1-66b0-11ec-b121-273dce4c0a94", 202, 4)
	m.wantSaved(`"width":164,"height":114`, `"options":["","Gold","Old_key"]`, `"delay":{"type":"number"}`, `"scaleX":2,"scaleY":4`,
		`"fields":{"opens":["@uuid:f80e99e1-66b0-11ec-b121-273dce4c0a94",null],"needs":"Old_key","goal":{"x":25,"y":40}}`)
	if wantAll(t, m.problems, `the tile set "Icons" has no image file`); strings.Count(m.problems, "\n") != 1 {
		t.Error(m.problems)
	}
}

func FuzzLDtk(f *testing.F) {
	fuzzMap(f, "a.ldtk", entitiesProject, `{`+ldtkDefs+`, "levels": [{"layerInstances": [{"__gridSize": 2, "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 1]},
		{"__gridSize": 2, "__cWid": 2, "__cHei": 1, "__tilesetDefUid": 1, "gridTiles": [{"px": [-1, 0], "src": [2, 0], "a": 0.5}]}]}]}`)
}
