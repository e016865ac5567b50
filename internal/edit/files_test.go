package edit

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"diorama/internal/safefile"
	"diorama/runtime/value"
)

func TestAFailedSaveLeavesEveryFileAsItWas(t *testing.T) {
	d := newGame(t)
	before := d.onDisk()
	d.do(`editor.renameVariable('coins', 'gems')`)
	must(t, os.Chmod(d.Project.Path("levels/two.scene.json"), 0o444))
	err := d.Project.Save()
	if err == nil || !strings.Contains(err.Error(), "read-only") || !d.Project.Modified() {
		t.Errorf("Save gives %v, and Modified %v", err, d.Project.Modified())
	}
	d.wantOnDisk(before)
	if path := d.Doc.Path(); d.SaveAs(filepath.Join(path, "inside.json")) == nil || d.Doc.Path() != path {
		t.Error("a failed SaveAs changed the Path")
	}
	if !errors.Is(open(t, "").Project.Save(), ErrNoPath) {
		t.Error("a new scene saves nowhere")
	}
}

func TestSaveNeverReplacesWhatAnotherProgramWrote(t *testing.T) {
	for _, playing := range []bool{false, true} {
		d := newGame(t)
		if d.do(`editor.renameVariable('coins', 'gems')`); playing {
			must(t, d.Play())
		}
		path := write(t, d.Project.Path("levels/two.scene.json"), `{"name": "theirs"}`)
		before := d.onDisk()
		if clash, ok := errors.AsType[*safefile.ChangedError](d.Project.Save()); !ok || len(clash.Paths) != 1 {
			t.Fatalf("Save gives %v", clash)
		}
		d.wantOnDisk(before)
		must(t, d.Project.KeepMine(path))
		if must(t, d.Project.Save()); !strings.Contains(d.onDisk()["levels/two.scene.json"], "gems") {
			t.Error("after KeepMine the file is still theirs")
		}
	}
}

func TestSaveAsKeepsPathsRight(t *testing.T) {
	home := filepath.Join(t.TempDir(), "Документы", "My Game")
	write(t, filepath.Join(home, "common.scene.json"), requote(`{'blueprints': [{'id': 'bat', 'object': {'name': 'bat'}}]}`))
	d := open(t, write(t, filepath.Join(home, "a.scene.json"), requote(`{'include': ['common.scene.json'], 'objects': [{'blueprint': 'bat'},
		{'name': 'a', 'components': [{'type': 'sprite', 'fields': {'image': 'a#1.png'}}]}]}`)))
	d.do(`editor.set('#a', 'sprite.image', 'new.png')`)
	must(t, d.SaveAs(filepath.Join(filepath.Dir(home), "moved.mms")))
	if saved := open(t, d.Doc.Path()); saved.text() != d.text() || d.Project.Modified() || d.Doc.Title() != "moved" {
		t.Errorf("the file is\n%s\nand the document\n%s", saved.text(), d.text())
	}
	d.want(`findAll('Sprite').map(t => t.get('sprite').image)`, `['My Game/new.png']`)
	d.want(`find('#bat')`, `'bat'`)
}

func TestSaveAsMovesThePathsInCodeThatNameFiles(t *testing.T) {
	home := filepath.Join(t.TempDir(), "Bob's")
	for _, name := range []string{"art/a.png", "two.mms"} {
		write(t, filepath.Join(home, name), "")
	}
	const script = "get(`sprite`).image = `art/a.png`; log([\\'two.mms\\'])"
	d := open(t, write(t, filepath.Join(home, "a.scene.json"), requote(`{'projectComponents': [{'id': 'c', 'onTick': {'body': '`+script+`'}}],
		'objects': [{'components': [{'type': 'sprite', 'fields': {'image': '=`+"`art/a.png`"+`'}}]}]}`)))
	must(t, d.SaveAs(filepath.Join(filepath.Dir(home), "a.scene.json")))
	const want = `get('sprite').image = 'Bob\'s/art/a.png'; log(["Bob's/two.mms"])`
	if got := d.Doc.Scene().Definitions[0].At("onTick", "body").Str(); got != want {
		t.Errorf("the script is %s", got)
	}
	must(t, d.SaveAs(filepath.Join(home, "a.scene.json")))
	d.wantSaved("projectComponents.0.onTick.body", "'"+script+"'")
	must(t, d.SaveAs(filepath.Join(home, "art", "a.scene.json")))
	d.wantSaved("objects.0.components.0.fields.image", "'=`a.png`'")

	d = open(t, write(t, filepath.Join(filepath.Dir(home), "level.scene.json"), `{"include": ["Bob's/a.scene.json"]}`))
	if got := d.Doc.Components.List()[0].Record.At("onTick", "body").Str(); got != want {
		t.Errorf("the included script is %s", got)
	}
}

func TestAnExampleIsSavedAsAProjectOfItsOwn(t *testing.T) {
	d, home := open(t, "example:platformer"), t.TempDir()
	write(t, d.Project.Path("art/mine.txt"), "mine")
	must(t, d.SaveAs(filepath.Join(home, "mine.scene.json")))
	d.Close()
	d = open(t, home)
	if d.wantProblems(); !strings.Contains(d.text(), "mine.scene.json") || d.onDisk()["art/mine.txt"] != "mine" {
		t.Error("the title does not lead to the level by its new name, or a file that was added is lost")
	}
	d.wantTestsPass()
}

func TestChangesOnDiskAreReportedOnce(t *testing.T) {
	d := newDesk(t, small)
	path := []string{d.Doc.Path()}
	check := func(want DiskReport) {
		t.Helper()
		if first, second := d.CheckDisk(), d.CheckDisk(); !reflect.DeepEqual(first, want) || !reflect.DeepEqual(second, DiskReport{}) {
			t.Errorf("CheckDisk gives %v and then %v, want %v", first, second, want)
		}
	}
	check(DiskReport{})
	write(t, path[0], `{"objects": [{"name": "theirs"}]}`)
	check(DiskReport{Reloaded: path})
	d.do(`editor.set('#theirs', 'x', 1)`)
	write(t, path[0], "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> theirs\n")
	if check(DiskReport{Conflicts: path}); d.Project.KeepMine(path[0]) == nil || d.Project.Save() == nil {
		t.Error("a file in the middle of a merge is saved over")
	}
	must(t, os.Remove(path[0]))
	check(DiskReport{Deleted: path})
	must(t, d.Project.Save())
	open(t, path[0]).want(`find('#theirs').x`, `1`)
}

const crashVariable = "EDIT_TEST_CRASH"

// TestMain lets a test run this program as an editor that is killed with work unsaved.
func TestMain(m *testing.M) {
	arguments := strings.SplitN(os.Getenv(crashVariable), "\n", 3)
	if len(arguments) < 3 {
		os.Exit(m.Run())
	}
	e, _ := Open(arguments[1], arguments[0])
	_, _ = e.Add(value.Record(value.M("name", value.Str("precious"))), 0)
	_, _ = e.Run(arguments[2])
	_ = e.Play()
	self, _ := os.FindProcess(os.Getpid())
	_ = self.Kill()
}

// afterAKill runs some commands in an editor that is then killed, and recovers its work.
func afterAKill(t *testing.T, folder, name, source string) *desk {
	t.Helper()
	victim := exec.Command(os.Args[0])
	victim.Env = append(os.Environ(), crashVariable+"="+folder+"\n"+name+"\n"+source)
	_ = victim.Run()
	list := ListUnsaved(folder)
	if len(list) != 1 {
		t.Fatalf("%s: %d are offered", name, len(list))
	}
	e, err := list[0].Restore()
	must(t, err)
	return &desk{e, t}
}

func TestAKillLeavesUnsavedWorkForTheNextStart(t *testing.T) {
	for _, name := range []string{write(t, filepath.Join(t.TempDir(), "a.mms"), "T { }"), "example:arena", ""} {
		folder := t.TempDir()
		d := afterAKill(t, folder, name, "0")
		d.want(`find('#precious')`, `'precious'`)
		if d.wantProblems(); !d.Project.Modified() || len(ListUnsaved(folder)) > 0 || filepath.IsAbs(name) && d.Doc.Path() != name {
			t.Errorf("%s is restored as %s", name, d.Doc.Path())
		}
		must(t, d.SaveAs(filepath.Join(t.TempDir(), "b.json")))
		d.Close()
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%s leaves %v", name, left)
		}
	}
}

func TestRecoveryKeepsAChangeToManyFilesWhole(t *testing.T) {
	root := newGame(t).Project.Root()
	d := afterAKill(t, t.TempDir(), root, `editor.renameField('purse', 'gold', 'cash'); editor.moveFile('levels/two.scene.json', 'far/away/2.scene.json')`)
	defer d.Close()
	d.wantTestsPass()
	must(t, d.Project.Save())
	open(t, root).wantTestsPass()
	if saved := d.onDisk(); saved["levels/two.scene.json"] != "" || !strings.Contains(saved["far/away/2.scene.json"], "cash") {
		t.Errorf("the moved level is\n%s", saved["far/away/2.scene.json"])
	}
}

func TestNoUnsavedWorkIsKeptOnceItIsUndone(t *testing.T) {
	folder := t.TempDir()
	e, err := Open(newDesk(t, small).Doc.Path(), folder)
	must(t, err)
	defer e.Close()
	for i, source := range []string{`editor.undo()`, `editor.remove('#rock')`, `editor.undo()`} {
		(&desk{e, t}).do(source)
		must(t, e.Project.KeepUnsaved()())
		if left, _ := filepath.Glob(filepath.Join(folder, "*", workName)); len(left) != i%2 {
			t.Errorf("after %s the folder holds %v", source, left)
		}
	}
}

func TestWorkIsRecoveredAfterTheProjectFileWasUndone(t *testing.T) {
	folder := t.TempDir()
	e, err := Open(newDesk(t, small).Doc.Path(), folder)
	must(t, err)
	must(t, errors.Join(e.Project.MakeFile(), e.Project.Save()))
	(&desk{e, t}).do(`editor.undo(); editor.add({name: 'precious'})`)
	must(t, errors.Join(e.Project.KeepUnsaved()(), e.Project.recovery.lock.Unlock()))
	e, err = ListUnsaved(folder)[0].Restore()
	must(t, err)
	defer e.Close()
	(&desk{e, t}).want(`find('#precious')`, `'precious'`)
	if must(t, e.Project.Save()); e.Project.taken(e.Project.Path("diorama.json")) {
		t.Error("the project file has outlasted its undoing")
	}
}

func TestOnlyASceneFileIsTakenForAScene(t *testing.T) {
	d := newDesk(t, small)
	must(t, errors.Join(d.Project.SetSetting("width", value.Num(640)), d.Project.Save()))
	d.do(`editor.saveAsBlueprint('#rock', 'stone')`)
	for _, source := range []string{`editor.open('diorama.json')`, `editor.setStart('diorama.json')`, `editor.shareBlueprint('stone', 'diorama.json')`} {
		d.refuse(source, "is the project file")
	}
	d.refuse(`editor.shareBlueprint('stone', 'notes.txt')`, "must end in .json or .mms")
}
