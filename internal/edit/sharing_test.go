package edit

import (
	"path/filepath"
	"testing"
)

// sharedCoins writes a shared file that uses a variable and a Thing of the level which includes it.
func sharedCoins(t *testing.T) (lib, level, levelText string) {
	folder := t.TempDir()
	levelText = requote(`{'include': ['lib.scene.json'], 'variables': {'coins': 3}, 'objects': [{'name': 'hero'}, {'blueprint': 'bat'}]}`)
	return write(t, filepath.Join(folder, "lib.scene.json"), requote(`{'blueprints': [
			{'id': 'bat', 'object': {'x': '=vars.coins', 'components': [{'type': 'follow', 'fields': {'target': '#hero'}}]}}]}`)),
		write(t, filepath.Join(folder, "one.scene.json"), levelText), levelText
}

func TestASharedFileIsCheckedAsItsIncludersUseIt(t *testing.T) {
	lib, level, _ := sharedCoins(t)
	d := open(t, lib)
	d.wantProblems()
	one, err := d.Project.Document(level)
	must(t, err)
	must(t, one.history.Do("Remove", func() error { return one.remove([]ID{one.Scene().Root.Children[0].ID}) }))
	d.wantProblems(`"#hero" finds no Thing`)
}

func TestALevelFromAnotherBranchFollowsAVariableThatItSharesWithAnIncludedFile(t *testing.T) {
	_, level, before := sharedCoins(t)
	d := open(t, level)
	d.do("editor.renameVariable('coins', 'gems')")
	must(t, d.Project.Save())
	d.Close()
	late := open(t, write(t, filepath.Join(filepath.Dir(level), "two.scene.json"), before))
	if late.wantProblems(); late.Doc.Variables().JSON() != `{"gems":3}` {
		t.Error(late.Doc.Variables())
	}
}
