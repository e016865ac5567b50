package importers

import (
	"slices"
	"strings"
	"testing"

	"diorama/runtime/geom"
	"diorama/runtime/render"
)

func TestALargeMapShowsAScreenfulOnlyToACamera(t *testing.T) {
	m := importFiles(t, "a.tmx", `<map width="200" height="20" tilewidth="16" tileheight="16"/>`)
	if m.wantSaved(`"width":640,"height":320`); m.Size() != (geom.Vec{X: 3200, Y: 320}) {
		t.Errorf("with no camera it shows %v", m.Size())
	}
}

func TestAnImageLayerRepeatsAcrossAnInfiniteMap(t *testing.T) {
	m := importFiles(t, "a.tmx", tmx(`width="1" height="1" infinite="1"`, inlineSet+`<imagelayer repeatx="1" repeaty="1"><image source="art/sheet.png"/></imagelayer>
		<layer><data encoding="csv"><chunk x="-16" y="0" width="1" height="1">1</chunk></data></layer>`))
	m.wantPicture(slices.Repeat([]string{strings.Repeat("abef", 8), strings.Repeat("cdgh", 8)}, 16)...)
}

func TestTextStandsWhereItsBoxAlignsIt(t *testing.T) {
	words := func(height, attributes string) geom.Rect {
		m := importFiles(t, "a.tmx", tmx("", `<objectgroup><object x="10" y="20" width="100" height="`+height+`"><text `+attributes+`>some words that need a few lines</text></object></objectgroup>`))
		return render.Extent(m.find(".object"))
	}
	if got := words("36", ""); got.Min.Sub(geom.Vec{X: 10, Y: 20}).Len() > 0.01 {
		t.Errorf("one line is at %v", got)
	}
	if got := words("200", `wrap="1" halign="right" valign="bottom"`); got.Max.Sub(geom.Vec{X: 110, Y: 220}).Len() > 0.01 || got.Size().Y < 40 {
		t.Errorf("wrapped lines are at %v", got)
	}
}

func TestClassesTakeTheirDefaultsFromTiledsProject(t *testing.T) {
	m := importFiles(t, "maps/a.tmx", tmx("", `<objectgroup><object type="chest" width="1" height="1"><properties><property name="gold" type="int" value="9"/>
		<property name="lock" type="class" propertytype="lock"><properties><property name="pins" type="int" value="5"/></properties></property></properties></object></objectgroup>`),
		"game.tiled-project", `{"propertyTypes": [{"name": "wood", "type": "enum", "values": ["oak", "ash"]},
			{"name": "lock", "members": [{"name": "pins", "type": "int", "value": 3}, {"name": "tint", "type": "color", "value": "#80ff0000"}, {"name": "inner", "type": "class", "propertyType": "lock", "value": {}}]},
			{"name": "chest", "members": [{"name": "gold", "type": "int", "value": 1}, {"name": "solid", "type": "bool", "value": true},
				{"name": "wood", "type": "string", "propertyType": "wood", "value": "ash"}, {"name": "note", "type": "file", "value": "talk/note.txt"}]}]}`)
	m.wantSaved(`"gold":9,"solid":true,"wood":"ash","note":"../talk/note.txt","lock":{"pins":5,"tint":"#ff000080","inner":{}}`,
		`"options":["oak","ash"]`, `"note":{"type":"file"}`, `"height":1,"solid":true`)
}

func TestAnObjectsFramesKeepTheirLengths(t *testing.T) {
	set := strings.Replace(inlineSet, "</tileset>", `<tile id="0"><animation><frame tileid="0" duration="300"/><frame tileid="1" duration="200"/></animation></tile></tileset>`, 1)
	importFiles(t, "a.tmx", tmx("", set+`<objectgroup><object gid="1"/></objectgroup>`)).wantSaved(`"frames":"0, 0, 0, 1, 1","fps":10`)
}

func TestAWorldFindsMapsByItsPatterns(t *testing.T) {
	one := tmx(`width="1" height="1"`, inlineSet+`<layer width="1" height="1"><data encoding="csv">1</data></layer>`)
	importFiles(t, "a.world", `{"patterns": [{"regexp": "m(\\d+)_(\\d+)\\.tmx", "multiplierX": 3, "multiplierY": 2}]}`, "m0_0.tmx", one, "m1_0.tmx", one).wantPicture("ab.ab", "cd.cd")
}

// ldtkWith imports a level of 3×4 pixels, with an empty one beside it. Def goes into every definition.
func ldtkWith(t *testing.T, def, layer string) imported {
	return importFiles(t, "a.ldtk", `{"defs": {"tilesets": [{"uid": 1, "relPath": "art/sheet.png", `+def+`}], "layers": [{"uid": 2, `+def+`}], "entities": [{"uid": 3, `+def+`}]},
		"levels": [{"pxWid": 3, "pxHei": 4, "layerInstances": [{"layerDefUid": 2, "__gridSize": 2, "__cWid": 2, "__cHei": 2, `+layer+`}]}, {"worldX": 4, "pxWid": 1, "pxHei": 4}]}`)
}

func TestLDtkTilesStandOnTheirPivotAndEndWithTheirLevel(t *testing.T) {
	const tiles = `"__tilesetDefUid": 1, "gridTiles": `
	ldtkWith(t, `"tileGridSize": 2`, tiles+`[{"px": [2, 0], "src": [2, 0]}]`).wantPicture("..e..", "..g..", ".....", ".....")
	ldtkWith(t, `"tileGridSize": 1, "tilePivotX": 1, "tilePivotY": 1`, tiles+`[{"px": [0, 2], "src": [1, 1]}]`).wantPicture(".....", ".....", ".....", ".d...")
	ragged := ldtkWith(t, `"tileGridSize": 3, "enumTags": [{"enumValueId": "Lava", "tileIds": [1]}]`, tiles+`[{"px": [0, 0], "src": [3, 0]}]`)
	ragged.wantPicture("f....", "h....", ".....", ".....")
	ragged.wantSaved(`{"tile":2,"tags":["Lava"]}`)
}

func TestLDtkEntitiesAreDrawnInTheirModes(t *testing.T) {
	const entity = `"__type": "Entities", "entityInstances": [{"defUid": 3, "px": [3, 4], "__pivot": [1, 1], "width": 3, "height": 3, "__smartColor": "#610000"`
	for mode, want := range map[string][]string{
		"FullSizeUncropped": {".....", ".....", "bef..", "dgh.."},
		"FullSizeCropped":   {".....", ".....", "bef..", "dgh.."},
		"Repeat":            {".....", "abe..", "cdg..", "abe.."},
	} {
		ldtkWith(t, `"tileRenderMode": "`+mode+`"`, entity+`, "__tile": {"tilesetUid": 1, "w": 4, "h": 2}}]`).wantPicture(want...)
	}
	ldtkWith(t, `"hollow": true`, entity+`}]`).wantPicture(".....", "aaa..", "a.a..", "aaa..")
}

func TestLDtkParallaxIsInPlaceAtTheLevelsMiddle(t *testing.T) {
	ldtkWith(t, `"parallaxFactorX": 0.75, "parallaxScaling": false`, `"__type": "Tiles"`).wantSaved(`"factorX":0.25,"factorY":1,"restsAt":"origin","origin":{"x":1.5,"y":2}`)
	ldtkWith(t, `"parallaxFactorX": 0.5, "parallaxFactorY": 0.5`, `"__type": "Tiles"`).wantSaved(`"x":0.75,"y":1,"scaleX":0.5,"scaleY":0.5`)
}
