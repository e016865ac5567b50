package scene_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

const (
	wholeProject = `{ "version": 1, "name": "Game", "id": "g", "start": "levels/one.scene.json", "include": ["shared/lib.scene.json"], ` +
		`"settings": { "width": 320 }, "variables": { "coins": 0, "best": 0 }, "stored": ["best"], ` +
		`"renames": [ {"kind": "variable", "from": "gold", "to": "coins"} ], "mine": true }`
	library = `{"blueprints": [{"id": "bat", "object": {"components": [{"type": "sprite", "fields": {"image": "bat.png"}}]}}]}`
)

func folderOf(files ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		folder[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return folder
}

func TestASceneFindsItsProjectOnDiskAndAmongFiles(t *testing.T) {
	files := folderOf("game/levels/one.scene.json", "{}", "game/diorama.json", wholeProject, "game/shared/lib.scene.json", library)
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	t.Chdir("game/levels")
	inFiles, errFS := scene.OpenFS(files, "game/levels/one.scene.json", builtin.NewRegistry())
	onDisk, errDisk := scene.Open("one.scene.json", builtin.NewRegistry())
	if errFS != nil || errDisk != nil {
		t.Fatal(errFS, errDisk)
	}
	for root, f := range map[string]*scene.File{"game": inFiles, "..": onDisk} {
		s := f.Scene
		found, _ := scene.Root(f.FS, f.Path)
		bat, _ := s.Blueprint("bat")
		got := []any{found, f.Root(), s.ToRoot, s.Setting("width").Int(), s.ScopeOf("best"), bat.Object.Components[0].Fields.Get("image").Str()}
		if diff := cmp.Diff([]any{root, root, "..", 320, record.StoredScope, "../shared/bat.png"}, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestWithNoProjectFileTheRootIsTheScenesFolder(t *testing.T) {
	files := folderOf("diorama.json", `{"objects": []}`) // a scene of that name
	if root, found := scene.Root(files, "a/b.mms"); root != "a" || found {
		t.Errorf("got %q, %v", root, found)
	}
}

func TestAFileThatTheProjectIncludesIsNoCycle(t *testing.T) {
	files := map[string]string{"a.json": `{"include": ["base.json"]}`, "b.json": `{"include": ["a.json"]}`, "base.json": "{}"}
	for name, text := range files {
		f := open(t, name, text, "diorama.json", `{"include": ["a.json", "b.json"]}`, "a.json", files["a.json"], "b.json", files["b.json"], "base.json", "{}")
		if f.problems() != "" || len(f.Scene.Included) != 2 {
			t.Errorf("%s includes %d files\n%s", name, len(f.Scene.Included), f.problems())
		}
	}
}

func TestAProjectFileIsWrittenAsItWasRead(t *testing.T) {
	project, _, err := scene.ParseProject("diorama.json", []byte(wholeProject))
	if err != nil {
		t.Fatal(err)
	}
	if got := squeezed(string(scene.MarshalProject(project))); got != wholeProject {
		t.Errorf("got %s", got)
	}
}

func TestTheProblemsOfAProjectFileHaveTheirPlaces(t *testing.T) {
	f := open(t, "a.json", "{}", "diorama.json", "{\"START\": \"b.json\",\n\"Include\": [\"c.json\"],\n\"stord\": 1,\n\"stored\": [\"best\"],\n\"settings\": {\"width\": \"wide\"}}")
	wantAll(t, f.problems(), `diorama.json:1:11: warning: the start scene "b.json" does not exist`, `diorama.json:2:13: error: cannot include "c.json"`,
		`diorama.json:3:1: warning: a project has no key "stord"`, `diorama.json:4:12: warning: the project has no variable "best"`, "diorama.json:5:23: error")
	for text, want := range map[string]string{
		`{"version": 2}`:    "diorama.json:1:13: error: the file is version 2, but this Diorama reads project files up to version 1",
		"{\n<<<<<<< HEAD\n": "diorama.json:2:1: error: this is a merge conflict mark",
		"[]":                "this is not a project file",
	} {
		if _, err := tryOpen("a.json", "{}", "diorama.json", text); err == nil {
			t.Errorf("%s was accepted", text)
		} else {
			wantAll(t, diag.From(err, diag.Place{}).String(), want)
		}
	}
}

func TestAnOverlayStandsForTheProjectFileAndIncludes(t *testing.T) {
	root, registry := t.TempDir(), builtin.NewRegistry()
	t.Chdir(root)
	unsaved := map[string]string{"a.json": "{}", "diorama.json": `{"include": ["lib.json"]}`, "lib.json": library}
	f, err := scene.OpenOver(nil, func(name string) ([]byte, bool) {
		name, _ = filepath.Rel(root, name)
		return []byte(unsaved[name]), unsaved[name] != ""
	}, "a.json", registry)
	if err != nil {
		t.Fatal(err)
	}
	unsaved["diorama.json"], unsaved["lib.json"] = `{"name": "New", "include": ["lib.json"]}`, `{"blueprints": [{"id": "owl"}]}`
	problems := f.Reinclude(registry)
	if owl, _ := f.Scene.Blueprint("owl"); owl == nil || f.Scene.Project.Name != "New" || problems != nil {
		t.Errorf("got %v, %v, %v", owl, f.Scene.Project, problems)
	}
}

func TestRenamesLastThroughBothForms(t *testing.T) {
	const text = `{ "version": 14, "renames": [ {"kind": "actionParam", "in": "c", "of": "hit", "from": "a", "to": "b"}, 3 ], "objects": [] }`
	f := open(t, "a.mms", open(t, "a.json", text).mms())
	want := []record.Rename{{Kind: record.RenameActionParam, In: "c", Of: "hit", From: "a", To: "b"}}
	if got := squeezed(f.json()); got != text || !cmp.Equal(f.Scene.Renames, want) {
		t.Errorf("got %v in %s", f.Scene.Renames, got)
	}
}

func TestAListingHasAllOfAProjectAndNothingElse(t *testing.T) {
	all, err := scene.List(folderOf("diorama.json", "{}", "a/b/c/d/e/f/g/h/deep.mms", "", "plain.json", `{"Objects": []}`, "merging.json", `<<<<<<< "objects"`,
		"map.json", `{"layers": [{"objects": []}], "tilesets": []}`, "t.playtest", "", ".git/x.mms", "", ".x.mms", "", "node_modules/x.mms", "",
		"other/diorama.json", "{}", "other/x.mms", ""))
	all.Folders = all.Folders[:2]
	want := scene.Listing{Scenes: []string{"a/b/c/d/e/f/g/h/deep.mms", "merging.json", "plain.json"}, PlayTests: []string{"t.playtest"},
		Others: []string{"diorama.json", "map.json"}, Folders: []string{".", "a"}}
	if diff := cmp.Diff(want, all); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestBytesThatAreNotUTF8AreRefusedWithTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"{\r\n\"name\": \"Caf\xe9\"}": "a.json:2:13: error: this character is not UTF-8",
		"\ufeff{\"é\xe9":              "a.json:1:4: error: this character is not UTF-8",
		wide("{}", false):             "a.json:1:2: error: this is a binary file, or text that is not UTF-8",
	} {
		if _, err := tryOpen("a.json", text); err == nil {
			t.Errorf("%q was accepted", text)
		} else {
			wantAll(t, diag.From(err, diag.Place{}).String(), want, "Save As and the encoding UTF-8")
		}
	}
}

func TestRewrittenTextKeepsItsEncodingAndLineEnds(t *testing.T) {
	for _, data := range []string{"", "é\nb\n", "é\r\nb", "é\rb\r", "\ufeffé\r\n", wide("\ufeffé\r\nb\r\n", false), wide("\ufeff😀\n", true)} {
		text, err := asset.DecodeText([]byte(data))
		if got := string(asset.EncodeLike([]byte(data), text)); got != data || err != nil {
			t.Errorf("%q became %q: %v", data, got, err)
		}
	}
}

func FuzzProjectFile(f *testing.F) {
	f.Add(wholeProject)
	f.Add("// a\n{\"Stored\": \"x\", /* b */ \"renames\": [{}], \"name\": [], \"NAME\": 1 // c\n}")
	f.Add(renamed[1])
	f.Fuzz(func(t *testing.T, text string) {
		level := quoted(`{'include': ['../more.mms'], 'objects': [{'blueprint': 'bat', 'x': '=vars.gold', 'components': [{'type': 'stall', 'fields': {'next': '../two.mms'}}]}]}`)
		if opened, err := tryOpen(append([]string{"old/a.scene.json", level, "diorama.json", text}, renamed[2:]...)...); err == nil {
			wantNoFault(t, text, opened.problems())
		}
		project, _, err := scene.ParseProject("diorama.json", []byte(text))
		for round := 0; err == nil && round < 3; round++ {
			saved := scene.MarshalProject(project)
			if project, _, err = scene.ParseProject("diorama.json", saved); err != nil {
				t.Fatalf("%v in\n%s", err, saved)
			}
			if round == 2 && string(saved) != text {
				t.Fatalf("saving changed\n%s\ninto\n%s", text, saved)
			}
			text = string(saved)
		}
	})
}

func TestSettingsAreCheckedInASceneAndInItsProject(t *testing.T) {
	settings := quoted(`{'settings': {'height': 0, 'overview': {'width': 99999}, 'icon': 'no.png', 'inputs': {'go': ['P2:Left', 'P2:Lfet']}}}`)
	for _, files := range [][]string{{"a.scene.json", settings}, {"levels/a.scene.json", "{}", "diorama.json", settings}} {
		got := open(t, files...).problems()
		if wantAll(t, got, "height is 0", "width is 99999", `"no.png"`, `"P2:Lfet"`); strings.Count(got, "warning") != 4 {
			t.Error(got)
		}
	}
}
