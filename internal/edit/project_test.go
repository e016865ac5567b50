package edit

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

func (d *desk) wantUnsaved(want ...string) {
	d.t.Helper()
	if got := d.Project.Unsaved(); !slices.Equal(got, want) {
		d.t.Errorf("after %q the unsaved files are %v, want %v", d.UndoLabel(), got, want)
	}
}

func TestARenameIsOneStepAcrossTheProjectFromAnyFile(t *testing.T) {
	for _, from := range []string{"title.scene.json", "levels/two.scene.json", "shared/common.scene.json"} {
		for source, old := range map[string]string{
			`editor.renameVariable('coins', 'gems')`:                "vars.coins",
			`editor.renameInput('grab', 'take')`:                    "press grab",
			`editor.renameBlueprint('knight', 'dame')`:              `"blueprint": "knight"`,
			`editor.renameComponent('purse', 'wallet')`:             "get('purse')",
			`editor.renameField('purse', 'gold', 'cash')`:           ".gold",
			`editor.renameAction('purse', 'earn', 'gain')`:          "'earn'",
			`editor.renameMember('purse', 'loot', 'worth', 'cost')`: ".worth",
			`editor.moveFile('levels', 'world/1')`:                  "levels/one",
		} {
			d := newGame(t)
			first := d.onDisk()
			must(t, d.OpenScene(d.Project.Path(from)))
			d.do(source)
			d.wantOnDisk(first)
			d.wantTestsPass()
			must(t, d.Project.Save())
			open(t, d.Project.Root()).wantTestsPass()
			for name, text := range d.onDisk() {
				if strings.Contains(text, old) {
					t.Errorf("%s from %s leaves %s in %s", source, from, old, name)
				}
			}
			if d.Undo(); d.Undo() {
				t.Errorf("%s is more than one step", source)
			}
			must(t, d.Project.Save())
			d.wantOnDisk(first)
		}
	}
}

func TestARenameLeavesNamesakesInOtherScenesAndTheirTestLines(t *testing.T) {
	d := newGame(t)
	d.do(`editor.open('levels/two.scene.json'); editor.rename('#gate', 'portal'); editor.renameVariable('time', 'clock')`)
	d.wantUnsaved("levels/two.scene.json", "tests/whole.playtest")
	d.wantTestsPass()
}

func TestAVariablesRenameReachesDialogue(t *testing.T) {
	d := newGame(t)
	write(t, d.Project.Path("talk/owl.yarn"), "title: Start\r\n---\r\nYou have {$coins} $coins\r\n")
	write(t, d.Project.Path("levels/wood.scene.json"), `{"objects": [{"components": [{"type": "dialogue", "fields": {"file": "../talk/owl.yarn"}}]}]}`)
	d.do(`editor.renameVariable('coins', 'gems'); editor.moveFile('talk', 'words')`)
	must(t, d.Project.Save())
	if got := d.onDisk()["words/owl.yarn"]; got != "title: Start\r\n---\r\nYou have {$gems} $coins\r\n" {
		t.Errorf("the file is %q", got)
	}
	open(t, d.Project.Path("levels/wood.scene.json")).wantProblems()
}

func TestARenameThatCannotReachAFileIsRefusedAndNamesIt(t *testing.T) {
	for name, text := range map[string]string{
		"levels/broken.scene.json": `{"objects": [{"x": "=vars.coins"`,
		"levels/broken.playtest":   "scene one.scene.json\nexpct vars.coins == 0\n",
		"levels/sly.playtest":      "scene one.scene.json\nexpect vars['co' + String('ins')] == 0\n",
	} {
		d := newGame(t)
		write(t, d.Project.Path(name), text)
		d.refuse(`editor.renameVariable('coins', 'gems')`, name)
		d.wantUnsaved()
	}
}

func TestAnIncludedBlueprintIsEditedInItsOwnFile(t *testing.T) {
	d := newGame(t)
	d.do(`editor.open('levels/one.scene.json'); editor.editBlueprint('knight'); editor.set('#hero', 'rotation', 30)`)
	d.wantUnsaved("shared/common.scene.json")
	must(t, d.Play())
	d.want(`[find('#hero').rotation, find('#gate').x]`, `[30,1]`)
	if d.Stop(); d.EditingBlueprint() != "knight" {
		t.Error("Stop does not come back to the blueprint")
	}
	must(t, d.Project.Save())
	if !strings.Contains(d.onDisk()["shared/common.scene.json"], "// What every level has.") {
		t.Error("the comment is gone")
	}
}

func TestTheEditorFollowsPlayIntoAnotherSceneAndKeepsItsValues(t *testing.T) {
	d := newGame(t)
	must(t, d.Play())
	if d.Tick(3); d.Doc.Title() != "one" || d.Tab().Title() != "title" {
		t.Fatalf("the editor shows %s under the tab %s", d.Doc.Title(), d.Tab().Title())
	}
	must(t, d.Set(d.ids("#gate"), "y", value.Int(40)))
	must(t, d.Playthrough.Keep(d.ids("#gate"), "y"))
	d.wantUnsaved("levels/one.scene.json")
	must(t, d.Set(d.ids("#hero"), "layer", value.Int(6)))
	must(t, d.Project.KeepTweaks(d.Stop(), true))
	d.do(`editor.open('levels/two.scene.json')`)
	d.want(`find('#hero').layer`, `6`)
}

func TestAVariableChangesItsScope(t *testing.T) {
	d := newGame(t)
	d.do(`editor.open('levels/one.scene.json'); editor.setScope('time', 'stored')`)
	d.wantUnsaved("diorama.json", "levels/one.scene.json", "levels/two.scene.json")
	if file := d.Project.File(); file.Variables.Get("time").Int() != 9 || !slices.Contains(file.Stored, "time") {
		t.Errorf("the project has %v and stores %v", file.Variables, file.Stored)
	}
	if d.do(`editor.setScope('coins', 'scene')`); d.Doc.Scene().ScopeOf("coins") != record.SceneScope {
		t.Error("coins is still the game's")
	}
	d.do(`editor.open('levels/two.scene.json')`)
	d.wantProblems()
}

func TestABlueprintMovesToASharedFileWithWhatItNeeds(t *testing.T) {
	d := newGame(t)
	d.do(`editor.open('levels/one.scene.json'); editor.define({id: 'bite', fields: {power: 'number'}}); editor.attach('#pet', 'bite', {power: 3});
		editor.saveAsBlueprint('#pet', 'dog'); editor.shareBlueprint('dog'); editor.open('levels/two.scene.json'); editor.place('dog')`)
	d.want(`find('Bite').get('bite').power`, `3`)
	must(t, d.Project.Save())
	if files := d.onDisk(); strings.Contains(files["levels/one.scene.json"], "bite") || !strings.Contains(files["shared/common.scene.json"], "bite") {
		t.Errorf("the level is\n%s", files["levels/one.scene.json"])
	}
}

func TestTheEyeAndTheLockLeaveTheGameAlone(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'menu', 'visible': false, 'children': [{'name': 'item'}]}]}`)
	menu := d.id("#menu")
	d.Doc.ToggleEye(menu)
	d.Doc.ToggleLock(menu)
	if locked, _ := d.Doc.Locked(d.id("#item")); !locked || !d.Thing(menu).Visible || d.Project.Modified() {
		t.Error("the menu is not shown and locked, or the scene has changed")
	}
	must(t, d.Play())
	d.want(`find('#menu').visible`, `false`)
}

func TestAMoveOntoAFileOrOutOfTheProjectIsRefused(t *testing.T) {
	d := newGame(t)
	d.refuse(`editor.moveFile('levels/one.scene.json', 'levels/two.scene.json')`, "already")
	d.refuse(`editor.moveFile('levels/one.scene.json', '../one.scene.json')`, "outside")
	d.refuse(`editor.moveFile('levels', 'levels/inner')`, "inside itself")
	d.refuse(`editor.moveFile('none.png', 'a.png')`, "no such file")
	if must(t, d.Project.Save()); len(slices.Collect(maps.Keys(d.onDisk()))) != len(game) {
		t.Error("files came or went")
	}
}
