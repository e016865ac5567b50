package importers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

// working is a map and the scene that it was imported into, in another folder. Every step goes through the scene's file.
type working struct {
	t            *testing.T
	source, name string
	scene        *record.Scene
	choices      Choices
	*Result
}

func startWorking(t *testing.T, text string) *working {
	w := &working{t: t, source: folderWith(t, "a.tmx", "")}
	w.name = filepath.Join(filepath.Dir(w.source), "scenes", "a.scene.mms")
	w.open([]byte(text))
	return w
}

func (w *working) open(data []byte) {
	w.t.Helper()
	name := w.name
	if data[0] == '{' {
		name += ".json"
	}
	f, err := scene.Parse(name, data, builtin.NewRegistry())
	if err != nil {
		w.t.Fatal(err)
	}
	w.scene, w.choices = f.Scene, ChoicesOf(f.Scene)
}

func (w *working) marshal(name string) []byte {
	registry := builtin.NewRegistry()
	scene.Register(w.scene, registry)
	return scene.Marshal(w.scene, registry, name)
}

func (w *working) importMap(body string) {
	w.t.Helper()
	err := os.WriteFile(w.source, []byte(tmx(`width="3" height="1"`, inlineSet+body)), 0o644)
	if err == nil {
		w.Result, err = Import(w.t.Context(), w.source, Options{Into: w.scene, Folder: filepath.Dir(w.name), Choices: w.choices})
	}
	if err != nil {
		w.t.Fatal(err)
	}
	w.scene = w.Scene
	w.open(w.marshal(w.name))
}

func (w *working) thing(name string) *record.Thing {
	for t := range w.scene.Root.All {
		if t.Name() == name {
			return t
		}
	}
	w.t.Fatalf("there is no %s in %s", name, outline(w.scene.Root))
	return nil
}

func (w *working) add(name, parent string) {
	t := w.scene.NewThing()
	t.Props = value.Record(value.M("name", value.Str(name)))
	w.thing(parent).Add(t)
}

func (w *working) want(parts ...string) {
	w.t.Helper()
	doc, _ := value.Parse(string(w.marshal("a.json")))
	got := doc.JSON() + outline(w.scene.Root)
	for _, d := range w.Problems {
		got += "\n" + d.Message
	}
	wantAll(w.t, got+"$", parts...)
}

func outline(t *record.Thing) string {
	var inner []string
	for _, child := range t.Children {
		inner = append(inner, outline(child))
	}
	return strings.TrimSuffix(t.Name()+"("+strings.Join(inner, " ")+")", "()")
}

func cellLayer(cells string) string {
	return `<layer id="1" name="land" width="3" height="1"><data encoding="csv">` + cells + `</data></layer>`
}

func TestImportingAnUnchangedMapAgainChangesNothing(t *testing.T) {
	w := startWorking(t, "{}")
	body := cellLayer("1,2,0") + objectsMap[strings.Index(objectsMap, "<objectgroup"):strings.Index(objectsMap, "</map>")]
	w.importMap(body)
	first := string(w.marshal("a.json"))
	if w.importMap(body); string(w.marshal("a.json")) != first || MapOf(w.scene, filepath.Dir(w.name)) != w.source {
		t.Errorf("it was\n%s\nand is\n%s", first, w.marshal("a.json"))
	}
	w.want(`"map":"../a.tmx"`, `"image":"../art/sheet.png"`)
}

func TestImportingAgainKeepsWhatWasChangedInTheScene(t *testing.T) {
	w := startWorking(t, "{}")
	w.importMap(cellLayer("1,1,1") + `<objectgroup id="2" name="things"><object id="1" name="door" x="1" y="1" width="2" height="2"/><object id="2" name="gone" y="2"/>
		<object id="3" name="wired" y="3"/><object id="4" name="unwanted" y="4"/><object id="5" name="mover" y="5"/></objectgroup>
		<objectgroup id="3" name="old"><object id="6" name="lost"/></objectgroup>`)
	w.add("hero", "things")
	w.add("torch", "old")
	door, land, things := w.thing("door"), w.thing("land").Component("tilemap"), w.thing("things")
	door.Props = door.Props.With("y", value.Num(50)).With("tags", value.Strings([]string{"object", "mine"}))
	door.Components[0].Fields = door.Components[0].Fields.With("solid", value.Bool(true))
	door.Components = append(door.Components, record.Component{Type: "health"})
	w.thing("wired").Components = []record.Component{{Type: "timer"}}
	things.Children = append(things.Children[:3], things.Children[4:]...)
	land.Fields = land.Fields.With("cells", value.Strings([]string{"2h 1 . 1"})).With("firstColumn", value.Num(-1))
	w.scene.Settings = w.scene.Settings.With("width", value.Num(77))

	w.importMap(`<objectgroup id="2" name="props"><object id="1" name="door" type="gate" x="7" y="2" width="4" height="2"/><object id="7" name="new" y="3"/>
		<object id="4" name="unwanted" y="9"/></objectgroup>` + cellLayer("1,1,2") + `<objectgroup id="4" name="top"><object id="5" name="mover" y="5"/></objectgroup>`)
	w.want("(props(door new wired hero) land top(mover) old(torch))", `"tags":["object","mine","gate"],"x":9,"y":50`, `"width":4,"height":2,"solid":true`, `"type":"health"`,
		`"firstColumn":-1,"cells":["2h 1 . 2"]`, `"width":77`, `y of "door" was changed both in the map and in the scene`, `"wired" is no longer in the map`)
	if len(w.Problems) != 2 {
		t.Error(w.Problems)
	}
}

func TestChoicesOverruleTheImportAndAreRemembered(t *testing.T) {
	w := startWorking(t, `{"blueprints": [{"id": "Coin", "object": {}}, {"id": "bat", "object": {}}]}`)
	body := cellLayer("1,1,0") + `<objectgroup name="things"><object id="1" type="coin" gid="1"/><object id="2" type="enemy" gid="1">` + has("says", "boo") + `</object></objectgroup>`
	w.importMap(body)
	land := Source{Layer: "land", TakenFor: Nothing}
	if w.Surfaces[0] != (Surface{land, Nothing, 2, "tile"}) || w.Classes[0] != (Class{"coin", 1, "Coin"}) || w.Classes[1] != (Class{"enemy", 1, ""}) {
		t.Errorf("found %v and %v", w.Surfaces, w.Classes)
	}
	w.choices.Kinds[land], w.choices.Blueprints["enemy"] = Ledge, "bat"
	w.importMap(body)
	w.importMap(strings.Replace(body, "1,1,0", "1,1,2", 1))
	w.want(`"tiles":[{"tile":1,"collision":"oneWay"},{"tile":2,"collision":"oneWay"}]`, `"blueprint":"Coin","x":1,"y":-1}`,
		`"blueprint":"bat","x":1,"y":-1,"components":[{"type":"enemy","version":1,"fields":{"says":"boo"}}]}`, ")$")
	w.importMap(strings.Replace(body, "land", "earth", 1))
	w.want(`the choice that the layer "land" is ledge no longer applies`)
}

func TestATilesRuleIsMergedMemberByMember(t *testing.T) {
	w := startWorking(t, "{}")
	w.choices.Kinds[Source{Layer: "land", TakenFor: Nothing}] = Ledge
	w.importMap(cellLayer("1,2,0"))
	land := w.thing("land").Component("tilemap")
	rules, _ := value.Parse(`[{"tile": 1, "collision": "oneWay", "shapes": [], "frames": [], "tags": ["ice"]}, {"tile": 2, "collision": "oneWay", "shapes": [], "frames": [], "tags": []}]`)
	land.Fields = land.Fields.With("tiles", rules)
	w.importMap(cellLayer("1,0,0"))
	w.want(`"tiles":[{"tile":1,"collision":"oneWay","shapes":[],"frames":[],"tags":["ice"]}]`, ")$")
}

func TestADamagedNoteOfTheLastImportLosesNothing(t *testing.T) {
	w := startWorking(t, "{}")
	w.importMap(cellLayer("1,1,0"))
	w.add("hero", "land")
	w.scene.Settings = w.scene.Settings.WithAt([]string{"import", "last"}, value.Str("KLUv"))
	w.importMap(cellLayer("1,1,0"))
	w.want("(land(hero))", "the last import is damaged")
}
