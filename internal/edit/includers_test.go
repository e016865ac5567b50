package edit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestScenesThatIncludeAFileFollowItsRenamesWhenItIsSaved(t *testing.T) {
	home := t.TempDir()
	level := func(name, include, comment string) string {
		return write(t, filepath.Join(home, name), comment+requote(`{'include': ['`+include+`'], 'objects': [{'name': 'a', 'blueprint': 'bat',
			'components': [{'type': 'poison', 'fields': {'rate': 5}}],
			'flow': {'nodes': [{'id': 'n', 'kind': 'componentAction', 'component': 'poison', 'action': 'cure'}]}}]}`))
	}
	d := open(t, write(t, filepath.Join(home, "shared", "common.scene.json"), requote(`{'blueprints': [{'id': 'bat', 'object': {}}],
		'projectComponents': [{'id': 'poison', 'fields': {'rate': {'type': 'number'}}, 'actions': {'cure': {'body': 'self.rate = 0'}}}]}`)))
	one, two := level("one.scene.json", "shared/common.scene.json", ""), level("more/two.scene.json", "../one.scene.json", "")
	noted := level("noted.scene.json", "shared/common.scene.json", "// mine\n")
	bystander := write(t, filepath.Join(home, "menu.scene.json"), `{"include": ["shared/common.scene.json"]}`)
	contents := func(paths ...string) string {
		return strings.Join(mapped(paths, func(path string) string { data, _ := os.ReadFile(path); return string(data) }), "")
	}
	first, untouched := contents(one, two), contents(noted, bystander)
	wantLevels := func(blueprint, component string) {
		t.Helper()
		for _, path := range []string{one, two} {
			other := open(t, path)
			other.wantProblems()
			other.wantSaved("objects.0.blueprint", blueprint)
			other.wantSaved("objects.0.components.0", component)
		}
	}

	d.do(`editor.renameField('poison', 'rate', 'pace'); editor.undo()`)
	must(t, d.Save())
	d.do(`editor.renameComponent('poison', 'venom'); editor.renameField('venom', 'rate', 'dps'); editor.renameAction('venom', 'cure', 'mend');
		editor.renameBlueprint('bat', 'owl')`)
	if contents(one, two) != first {
		t.Error("a scene was changed before the new names were saved")
	}
	must(t, d.Save())
	wantLevels(`'owl'`, `{'type':'venom','version':1,'fields':{'dps':5}}`)
	if d.wantWarning("noted.scene.json includes this scene and still uses the old names"); contents(noted, bystander) != untouched {
		t.Error("a scene with comments, or with nothing to rename, was written")
	}

	for d.Undo() {
	}
	must(t, d.Save())
	wantLevels(`'bat'`, `{'type':'poison','version':1,'fields':{'rate':5}}`)
}
