package importers

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/value"
)

const inlineSet = `<tileset firstgid="1" name="sheet" tilewidth="2" tileheight="2"><image source="art\sheet.png" width="4" height="2"/></tileset>`

func tmx(attributes, body string) string {
	return `<?xml version="1.0" encoding="UTF-8"?><map tilewidth="2" tileheight="2" ` + attributes + `>` + body + `</map>`
}

func packed(compression string, gids ...uint32) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	case "zstd":
		w, _ = zstd.NewWriter(&out)
	}
	words, _ := binary.Append(nil, binary.LittleEndian, gids)
	if w != nil {
		w.Write(words)
		w.Close()
		words = out.Bytes()
	}
	return `<data encoding="base64" compression="` + compression + "\">\n  " + base64.StdEncoding.EncodeToString(words) + "\n</data>"
}

func TestEveryEncodingOfALayerDrawsAlike(t *testing.T) {
	const h, v, d = 1 << 31, 1 << 30, 1 << 29
	gids := []uint32{1, 2 | h, 0, 1 | v, 1 | d, 1 | d | h}
	csv := strings.Trim(strings.ReplaceAll(fmt.Sprint(gids), " ", ",\r\n"), "[]")
	var elements string
	for _, g := range gids {
		elements += strings.Replace(fmt.Sprintf(`<tile gid="%d"/>`, g), ` gid="0"`, "", 1)
	}
	picture := []string{"abfe..", "cdhg..", "cdacca", "abbddb"}
	for _, data := range []string{`<data encoding="csv">` + csv + `</data>`, "<data>" + elements + "</data>",
		packed("", gids...), packed("gzip", gids...), packed("zlib", gids...), packed("zstd", gids...)} {
		importFiles(t, "a.tmx", tmx(`width="3" height="2"`, inlineSet+`<layer width="3" height="2">`+data+`</layer>`)).wantPicture(picture...)
	}
	importFiles(t, "maps/a.json", `{"type": "map", "width": 3, "height": 2, "tilewidth": 2, "tileheight": 2, "tilesets": [{"firstgid": 1, "source": "../sets/s.tsx"}],
		"layers": [{"type": "tilelayer", "width": 3, "height": 2, "data": [`+csv+`]}]}`,
		"sets/s.tsx", `<tileset tilewidth="2" tileheight="2"><image source="../art/sheet.png"/></tileset>`).wantPicture(picture...)
}

func TestAnInfiniteMapKeepsItsCoordinatesAndIsInView(t *testing.T) {
	m := importFiles(t, "a.tmx", tmx(`width="9" height="9" infinite="1"`, inlineSet+
		`<layer name="ground"><data encoding="csv"><chunk x="-16" y="0" width="2" height="1">0,2</chunk></data></layer>`))
	rows := slices.Repeat([]string{strings.Repeat(".", 32)}, 32)
	rows[0], rows[1] = "..ef"+rows[0][4:], "..gh"+rows[1][4:]
	m.wantPicture(rows...)
	m.wantAt("#ground", 0, 0)
	m.wantSaved(`"firstColumn":-15`)
}

func TestGroupsCarryOffsetOpacityAndVisibility(t *testing.T) {
	m := importFiles(t, "a.tmx", tmx(`width="2" height="1" backgroundcolor="#80102030"`, inlineSet+`
		<group name="g" offsetx="1" opacity="0.5" tintcolor="#ff0000"><layer name="l" offsetx="2" opacity="0.5" visible="0" width="2" height="1" parallaxx="2">
		<data encoding="csv">1,2</data></layer></group><imagelayer name="sky" offsety="3"><image source="art/sheet.png"/></imagelayer>`))
	m.wantAt("#g > #l", 3, 0)
	m.wantAt("#sky", 2, 4)
	m.wantSaved(`"width":4,"height":2,"background":"#10203080"`, `"color":"#ff000040","visible":false`)
	m.wantSaved(`"factorX":2,"factorY":1,"restsAt":"origin"`)
}

var objectsMap = tmx(`width="50" height="50"`, inlineSet+`<objectgroup name="things">
	<object id="1" name="door" type="Big Door" x="10" y="40" width="20" height="10" rotation="90"><properties>
		<property name="Hit Points" type="int" value="3"/><property name="opens" type="object" value="2"/><property name="label">=two
lines</property><property name="glow" type="color" value="#80ff0000"/></properties></object>
	<object id="2" name="chest" gid="2147483650" x="10" y="20" width="8" height="4"/>
	<object id="3" template="kit/coin.tx" x="4" y="30"><properties><property name="worth" type="float" value="2.5"/></properties></object>
	<object id="4" name="path" x="1" y="50"><polyline points="0,0 10,-4"/></object>
	<object id="5" name="sign" x="0" y="60" width="30" height="18"><text>{hi}</text></object>
	<object id="6" class="health" x="0" y="70"><properties><property name="on" type="bool" value="true"/></properties></object>
	</objectgroup>`)

func TestObjectsBecomeThingsAtTheirCentres(t *testing.T) {
	m := importFiles(t, "a.tmx", objectsMap, "kit/coin.tx", `<template><tileset firstgid="1" source="coins.tsj"/>
		<object name="coin" type="coin" gid="8"><properties><property name="worth" type="int" value="1"/></properties></object></template>`,
		"kit/coins.tsj", `{"objectalignment": "center", "tiles": [{"id": 7, "image": "../art/sheet.png"}]}`)
	m.wantAt("#door[tag='Big Door'].object", 5, 50)
	m.wantAt("#chest", 14, 18)
	m.wantAt("#coin.coin", 4, 30)
	m.wantAt("#path", 6, 48)
	m.wantSaved(`"scaleX":4,"scaleY":2`, `"frame":1,"flipX":true`, `"hitPoints":{"type":"integer","label":"Hit Points"}`, `"label":"==two\nlines"`,
		`"glow":"#ff000080"`, `"worth":{"type":"number"}`, `"worth":2.5`, `"text":"{{hi}}"`, `"id":"healthData"`)
	var order []string
	for _, child := range m.find("#things").Children() {
		order = append(order, child.Name())
	}
	if got := strings.Join(order, " "); got != "chest coin door path sign " || m.problems != "" {
		t.Errorf("the order is %q\n%s", got, m.problems)
	}
	doc, _ := value.Parse(m.saved)
	if opens := doc.At("objects", "0", "children", "2", "components", "1", "fields", "opens"); m.Scene().Resolve(opens) != m.find("#chest") {
		t.Errorf("the door opens %s", opens)
	}
}

func TestTilesCarryCollisionAndAnimation(t *testing.T) {
	importFiles(t, "a.tmx", tmx(`width="1" height="1"`, `<tileset firstgid="5" tilewidth="2" tileheight="2"><image source="art/sheet.png" trans="ff00ff"/>
		<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
		<tile id="1"><animation><frame tileid="0" duration="250"/><frame tileid="1" duration="100"/></animation></tile></tileset>
		<layer width="1" height="1"><data encoding="csv">6</data></layer>`)).
		wantSaved(`"colorKey":"#ff00ff"`, `{"tile":5,"collision":"solid"}`, `{"tile":6,"frames":[{"tile":5,"seconds":0.25},{"tile":6,"seconds":0.1}]}`)
}

func TestOtherGridsHaveTiledsSize(t *testing.T) {
	for attributes, want := range map[string]string{
		`orientation="isometric"`:                                    `"width":144,"height":72`,
		`orientation="staggered" staggeraxis="y"`:                    `"width":176,"height":40`,
		`orientation="hexagonal" staggeraxis="x" hexsidelength="14"`: `"width":124,"height":72`,
	} {
		importFiles(t, "a.tmx", `<map width="5" height="4" tilewidth="32" tileheight="16" `+attributes+`/>`).wantSaved(want)
	}
}

func TestWhatIsMissingOrDamagedIsNamedAndTheRestImports(t *testing.T) {
	m := importFiles(t, "a.tmx", tmx(`width="1" height="1"`, `<tileset firstgid="1" source="gone.tsx"/>
		<tileset firstgid="9" tilewidth="2" tileheight="2"><image source="gone.png"/></tileset>
		<layer name="bomb" width="1" height="1">`+packed("zlib", make([]uint32, 1<<20)...)+`</layer>
		<layer name="short" width="2" height="1"><data encoding="csv">1</data></layer>
		<layer name="torn" width="1" height="1"><data encoding="base64" compression="gzip">AAAA</data></layer>
		<objectgroup><object id="1" template="gone.tx" x="1" y="1"/></objectgroup>`))
	wantAll(t, m.problems, `the tile set "gone.tsx" is left out: no such file`, `the image "gone.png" is missing`, `the template "gone.tx" is left out`,
		`"bomb" are left out: its data has more cells than its stated size of 1×1`, `"short" are left out: its data has 1 cells`, `its gzip data is damaged`)
	m.wantAt(".object", 1, 1)
}

func TestAMapThatCannotBeReadSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"<map>\n<layer":                                  "a.tmx:2:7: error: the XML is damaged or truncated",
		"<map>\n<<<<<<< HEAD\n":                          "merge conflict",
		"\x89PNG\x00\x01":                                "binary",
		`<tileset tilewidth="2"/>`:                       "a Tiled tile set, not a map",
		tmx("", `<layer width="99999" height="1"/>`):     "limit of 16384 cells a side",
		tmx("", `<layer width="16000" height="16000"/>`): "cells in all",
	} {
		_, err := importBeside(t.Context(), folderWith(t, "a.tmx", text), builtin.NewRegistry(), nil)
		wantAll(t, diag.From(err, diag.Place{}).String(), want)
	}
}

func TestAnImportReportsProgressAndCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var told []string
	name := folderWith(t, "a.tmx", tmx("", `<objectgroup name="a"/><objectgroup name="b"/><objectgroup name="c"/><objectgroup name="d"/>`))
	_, err := importBeside(ctx, name, builtin.NewRegistry(), func(done float64, part string) {
		if told = append(told, fmt.Sprint(part, done)); part == "b" {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || !slices.Equal(told, []string{"a0", "b0.25"}) {
		t.Errorf("told of %v, and ended with %v", told, err)
	}
}

func TestAWorldPlacesItsMaps(t *testing.T) {
	one := tmx(`width="1" height="1"`, strings.Replace(inlineSet, `art\`, "../art/", 1)+`<layer width="1" height="1"><data encoding="csv">1</data></layer>`)
	importFiles(t, "a.world", `{"maps": [{"fileName": "maps/one.tmx", "x": -2}, {"fileName": "maps/one.tmx", "x": 1}]}`, "maps/one.tmx", one).wantPicture("ab.ab", "cd.cd")
}

func FuzzTiled(f *testing.F) {
	fuzzMap(f, "a.tmx", objectsMap, tmx(`infinite="1" orientation="hexagonal"`, inlineSet+`<layer><data encoding="csv"><chunk x="-1" width="2" height="1">1,2</chunk></data></layer>`+
		`<layer width="1" height="1">`+packed("zstd", 1)+`</layer><imagelayer repeatx="1"><image source="art/sheet.png"/></imagelayer>`))
}

func BenchmarkGoalImportLargeMap(b *testing.B) {
	cells := strings.Repeat(strings.Repeat("1,2,", 500)+"\n", 1000)
	name := folderWith(b, "a.tmx", tmx(`width="1000" height="1000"`, inlineSet+`<layer width="1000" height="1000"><data encoding="csv">`+cells+`</data></layer>`))
	for b.Loop() {
		if _, err := importBeside(b.Context(), name, builtin.NewRegistry(), nil); err != nil {
			b.Fatal(err)
		}
	}
}
