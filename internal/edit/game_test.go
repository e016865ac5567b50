package edit

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/record"

	"github.com/google/go-cmp/cmp"
)

// game is a small project in several folders: a title, two levels, what they share, and its play-tests.
var game = map[string]string{
	"diorama.json": `{'version': 1, 'name': 'Quest', 'id': '0b8f6c1e-52a4-4f0e-9d55-7a1c3e9b2d10', 'start': 'title.scene.json',
		'include': ['shared/common.scene.json'], 'settings': {'inputs': {'grab': ['G']}}, 'variables': {'coins': 0}}`,
	"shared/common.scene.json": `// What every level has.
	{'projectComponents': [{'id': 'purse', 'fields': {'gold': {'type': 'number', 'default': 1},
			'loot': {'type': 'list', 'of': {'type': 'record', 'fields': {'worth': 'number'}}, 'default': [{'worth': 2}, {'worth': 3}]}},
		'actions': {'earn': {'body': 'self.gold += self.loot[0].worth; vars.coins++'}},
		'onTick': {'body': 'if (input.pressed(~grab~)) run(~purse~, ~earn~)'}}],
	'blueprints': [{'id': 'knight', 'object': {'name': 'hero', 'components': [{'type': 'purse'}], 'children': [{'name': 'sword', 'x': 4}]}}]}`,
	"title.scene.json": `{'objects': [{'name': 'door', 'flow': {'nodes': [{'id': 'a', 'kind': 'event', 'event': 'game.start'},
		{'id': 'b', 'kind': 'componentAction', 'component': 'game', 'action': 'goToScene', 'params': {'scene': 'levels/one.scene.json'}}],
		'wires': [{'from': 'a', 'to': 'b'}]}}]}`,
	"levels/one.scene.json": `{'variables': {'time': 9}, 'objects': [{'blueprint': 'knight', 'components': [{'type': 'purse', 'fields': {'gold': 10}}],
		'overrides': [{'part': '#sword', 'x': 8}]}, {'name': 'gate', 'x': 1}, {'name': 'pet', 'components': [{'type': 'follow', 'fields': {'target': '#gate'}}]}]}`,
	"levels/two.scene.json": `{'variables': {'time': 5}, 'objects': [{'name': 'gate', 'x': 2}, {'blueprint': 'knight',
		'components': [{'type': 'purse', 'fields': {'gold': '=vars.coins + 20', 'loot': [{'worth': 7}]}}]}]}`,
	"tests/whole.playtest": `scene ../title.scene.json
within 5 find(~#hero~)
press grab
wait 1
expect find(~#hero~).get(~purse~).gold == 12 && vars.coins == 1 && find(~#gate~).x == 1 && find(~#sword~).x == 8 && vars.time == 9
eval run(~game~, ~goToScene~, {scene: ~two.scene.json~})
wait 2
expect find(~#gate~).x == 2 && find(~#hero~).get(~purse~).loot[0].worth == 7 && vars.time == 5
`,
	"levels/two.playtest": `scene two.scene.json // on its own
eval find(~#hero~).run(~purse~, ~earn~); runtime.spawn(~knight~)
wait 1
expect vars.coins == 1 && findAll(~Purse~).length == 2 && find(~#sword~).x == 4
`,
}

// newGame writes the game, in which ~ stands for a quote in code, and opens its first scene.
func newGame(t testing.TB) *desk {
	root := t.TempDir()
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	for name, text := range game {
		write(t, filepath.Join(root, name), requote(strings.ReplaceAll(text, "~", "`")))
	}
	return open(t, root)
}

func TestUsesAreFoundInPlayTestsAndDialogueToo(t *testing.T) {
	d := newGame(t)
	write(t, d.Project.Path("talk.yarn"), "title: Start\n---\nHello.\nYou have {$coins}.\n===\n")
	for symbol, want := range map[Symbol]string{
		{Kind: record.RenameVariable, Name: "coins"}:           "[talk.yarn:4 levels/two.playtest:4 tests/whole.playtest:5]",
		{Kind: record.RenameInput, Name: "grab"}:               "[tests/whole.playtest:3]",
		{Kind: record.RenameAction, In: "purse", Name: "earn"}: "[levels/two.playtest:2]",
	} {
		var got []string
		for _, f := range d.UsesOf(symbol) {
			if f.Doc == nil && f.File != "" {
				got = append(got, fmt.Sprint(d.Project.Name(f.File), ":", f.Line))
			}
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s is found at %v", symbol, got)
		}
	}
}

// onDisk returns the text of every file below the root.
func (d *desk) onDisk() map[string]string {
	files, texts := os.DirFS(d.Project.Root()), map[string]string{}
	must(d.t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		texts[name] = string(data)
		return err
	}))
	return texts
}

func (d *desk) wantOnDisk(want map[string]string) {
	d.t.Helper()
	if diff := cmp.Diff(want, d.onDisk()); diff != "" {
		d.t.Fatalf("the files differ:\n%s", diff)
	}
}

// wantTestsPass runs the play-tests on the project as it stands, saved or not.
func (d *desk) wantTestsPass() {
	d.t.Helper()
	all, err := d.Project.Listing()
	if must(d.t, err); len(all.PlayTests) == 0 {
		d.t.Fatal("there are no play-tests")
	}
	now := d.Project.Snapshot()
	for _, name := range all.PlayTests {
		if result := now.Test(d.t.Context(), d.Project.Path(name)); result.Failure != nil {
			text, _ := now.Text(result.Path)
			d.t.Fatalf("after %q: %s\n%s", d.UndoLabel(), result.Failure.String(), text)
		}
	}
}
