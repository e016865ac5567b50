package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/value"
)

func TestAMapIsImportedAsChosenAndAgainInOneStep(t *testing.T) {
	const cave = `<map width="8" height="4" tilewidth="16" tileheight="16"><objectgroup name="things">
		<object id="1" name="bridge" x="8" y="8" width="16" height="16"/><object id="2" name="first" type="gem" x="40" y="40"/></objectgroup></map>`
	first := writeScene(t, "a.scene.json", `{}`)
	write := func(name, text string) string {
		t.Helper()
		if err := os.WriteFile(filepath.Join(filepath.Dir(first), name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(filepath.Dir(first), name)
	}
	write("diorama.json", `{"include": ["shared.scene.json"]}`)
	write("shared.scene.json", `{"blueprints": [{"id": "coin", "object": {"components": [{"type": "shape"}]}}]}`)
	d := openDesk(t, first)
	d.shell.importMap(write("cave.tmx", cave))
	d.MustSay("Nothing in this map collides yet")
	for _, title := range []string{"Ledge", "coin"} {
		d.Key(fyne.KeyDown)
		d.Key(fyne.KeySpace)
		d.Choose(title)
	}
	d.Picture("import")
	d.Press(nil, "Import")
	check := func(x float64) {
		t.Helper()
		d.want("bridge", "x", x)
		if !d.Read([]edit.ID{d.id("bridge")}, "collider.oneWay").Value.Bool() || d.Record(d.id("first")).Blueprint != "coin" || len(d.Doc.Problems()) > 0 {
			t.Fatalf("%s\n%v", d.Doc.Bytes(), d.Doc.Problems())
		}
	}
	check(16)
	if _, err := d.Add(value.Record(value.M("name", value.Str("hero")), value.M("x", value.Num(5))), 0); err != nil {
		t.Fatal(err)
	}
	write("cave.tmx", strings.Replace(cave, `x="8"`, `x="20"`, 1))
	d.shell.command("Import the map again…").run()
	d.Press(nil, "Import again")
	check(28)
	d.want("hero", "x", 5)
	d.Undo()
	check(16)
	d.want("hero", "x", 5)
}
