package edit

import (
	"os"
	"path/filepath"
	"testing"

	"diorama/internal/playtest"
)

func TestPlayTestsFollowRenamesWhenTheirSceneIsSaved(t *testing.T) {
	home := t.TempDir()
	d := open(t, write(t, filepath.Join(home, "a.scene.json"), requote(`{'variables': {'score': 1}, 'blueprints': [{'id': 'bat', 'object': {}}],
		'projectComponents': [{'id': 'pilot', 'fields': {'thrust': {'type': 'number'}}}],
		'objects': [{'name': 'ship', 'components': [{'type': 'pilot'}]}, {'name': 'rock'}, {'name': 'rock'}]}`)))
	const before = "\ufeffscene ../a.scene.json\r\n// #ship stays\r\nclick #ship // #ship\r\n" +
		"eval find(\"#ship\").get('pilot').thrust = 3; runtime.spawn('bat')\r\nwithin 5 vars.score == 1 && find('#rock')\r\n"
	const after = "\ufeffscene ../a.scene.json\r\n// #ship stays\r\nclick #player // #ship\r\n" +
		"eval find(\"#player\").get('pilot').push = 3; runtime.spawn('owl')\r\nwithin 5 vars.points == 1 && find('#rock')\r\n"
	own := write(t, filepath.Join(home, "tests", "own.playtest"), before)
	foreign := write(t, filepath.Join(home, "foreign.playtest"), before)
	want := func(path, want string) {
		t.Helper()
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is\n%q, not\n%q", filepath.Base(path), got, want)
		}
	}

	d.do(`editor.set('#ship', 'name', 'boat'); editor.set('#boat', 'name', 'player'); editor.set('#rock', 'name', 'stone');
		editor.renameField('pilot', 'thrust', 'push'); editor.renameBlueprint('bat', 'owl')`)
	must(t, d.RenameVariable("score", "points"))
	want(own, before)
	must(t, d.Save())
	want(own, after)
	want(foreign, before)
	if result := playtest.Run(t.Context(), own, playtest.Setup{}); result.Failure != nil {
		t.Error(result.Failure)
	}

	for d.Undo() {
	}
	must(t, d.Save())
	want(own, before)
}
