package edit

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/value"
)

func TestAFailedSaveLeavesTheSceneUnsaved(t *testing.T) {
	d := newDesk(t, small)
	d.do(`editor.set('#hero', 'x', 1)`)
	must(t, os.Chmod(d.Path(), 0o444))
	err := d.Save()
	if old, _ := os.ReadFile(d.Path()); err == nil || !strings.Contains(err.Error(), "read-only") || !d.Modified() || string(old) != requote(small) {
		t.Errorf("Save gives %v, and Modified %v", err, d.Modified())
	}
	if path := d.Path(); d.SaveAs(filepath.Join(path, "inside.json")) == nil || d.Path() != path {
		t.Error("a failed SaveAs changed the Path")
	}
	if !errors.Is(New().Save(), ErrNoPath) {
		t.Error("a new scene saves nowhere")
	}
}

func TestSaveAsKeepsPathsRightThroughUndo(t *testing.T) {
	home := filepath.Join(t.TempDir(), "Документы", "My Game")
	write(t, filepath.Join(home, "common.scene.json"), requote(`{'blueprints': [{'id': 'bat', 'object': {'name': 'bat'}}]}`))
	d := open(t, write(t, filepath.Join(home, "a.scene.json"), requote(`{'include': ['common.scene.json'], 'objects': [{'blueprint': 'bat'},
		{'name': 'a', 'components': [{'type': 'sprite', 'fields': {'image': 'a#1.png'}}]}, {'name': 'b', 'components': [{'type': 'sprite', 'fields': {'image': 'b.png'}}]}]}`)))
	d.do(`editor.set('#a', 'sprite.image', 'new.png'); editor.remove('#b')`)
	images := `findAll('Sprite').map(t => t.get('sprite').image)`
	must(t, d.SaveAs(filepath.Join(filepath.Dir(home), "moved.mms")))
	if saved := open(t, d.Path()); saved.text() != d.text() || d.Modified() || d.Title() != "moved" {
		t.Errorf("the file is\n%s\nand the document\n%s", saved.text(), d.text())
	}
	d.want(images, `['My Game/new.png']`)
	d.do(`editor.undo(); editor.undo()`)
	d.want(images, `['My Game/a#1.png','My Game/b.png']`)
	d.want(`find('#bat')`, `'bat'`)
}

func TestSaveAsMovesThePathsInCodeThatNameFiles(t *testing.T) {
	home := filepath.Join(t.TempDir(), "Bob's")
	for _, name := range []string{"art/a.png", "two.mms"} {
		write(t, filepath.Join(home, name), "")
	}
	const script = "get(`sprite`).image = `art/a.png`; log(`art/` + thing.name + `-idle.png`, [\\'two.mms\\'])"
	d := open(t, write(t, filepath.Join(home, "a.scene.json"), requote(`{'projectComponents': [{'id': 'c', 'onTick': {'body': '`+script+`'}}],
		'objects': [{'components': [{'type': 'sprite', 'fields': {'image': '=`+"`art/a.png`"+`'}}]}]}`)))
	must(t, d.SaveAs(filepath.Join(filepath.Dir(home), "a.scene.json")))
	const want = `get('sprite').image = 'Bob\'s/art/a.png'; log('art/' + thing.name + '-idle.png', ["Bob's/two.mms"])`
	if got := d.Scene().Definitions[0].At("onTick", "body").Str(); got != want {
		t.Errorf("the script is %s", got)
	}
	must(t, d.SaveAs(filepath.Join(home, "a.scene.json")))
	d.wantSaved("projectComponents.0.onTick.body", "'"+script+"'")
	must(t, d.SaveAs(filepath.Join(home, "art", "a.scene.json")))
	d.wantSaved("objects.0.components.0.fields.image", "'=`a.png`'")

	d = open(t, write(t, filepath.Join(filepath.Dir(home), "level.scene.json"), `{"include": ["Bob's/a.scene.json"]}`))
	if got := d.ProjectComponents()[0].Record.At("onTick", "body").Str(); got != want {
		t.Errorf("the included script is %s", got)
	}
}

func TestAnExampleIsSavedWithItsFiles(t *testing.T) {
	for _, unpacked := range []bool{false, true} {
		d := open(t, "example:platformer")
		d.RecoverTo(t.TempDir())
		if unpacked {
			folder, err := d.Folder()
			must(t, err)
			write(t, filepath.Join(folder, "art", "mine.txt"), "mine")
		}
		path := filepath.Join(t.TempDir(), "mine.scene.json")
		must(t, d.SaveAs(path))
		d.Close()
		if open(t, path).wantProblems(); exists(filepath.Join(filepath.Dir(path), "art", "mine.txt")) != unpacked {
			t.Error("a file that was added to the unsaved scene is lost")
		}
		if test, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "win.playtest")); !strings.Contains(string(test), "scene mine.scene.json") {
			t.Errorf("its play-test is %.80q", test)
		}
	}
}

func TestChangesOnDiskAreReportedOnce(t *testing.T) {
	d := newDesk(t, small)
	check := func(want DiskChange) {
		t.Helper()
		if first, second := d.CheckDisk(), d.CheckDisk(); first != want || second != Unchanged {
			t.Errorf("CheckDisk gives %d and then %d, want %d", first, second, want)
		}
	}
	must(t, d.Save())
	check(Unchanged)
	write(t, d.Path(), d.text())
	check(Unchanged)
	write(t, d.Path(), "<<<<<<< HEAD\n{}")
	if check(Changed); d.Save() == nil {
		t.Error("a file that cannot be read is saved over")
	}
	must(t, os.Remove(d.Path()))
	if check(Deleted); !d.Modified() {
		t.Error("a scene whose file is gone counts as saved")
	}
}

const crashVariable = "EDIT_TEST_CRASH"

// TestMain lets a test run this program as an editor that is killed with work unsaved.
func TestMain(m *testing.M) {
	folder, name, ok := strings.Cut(os.Getenv(crashVariable), "\n")
	if !ok {
		os.Exit(m.Run())
	}
	e, err := Open(name)
	if err != nil {
		e = New()
	}
	e.RecoverTo(folder)
	_, _ = e.Add(value.Record(value.M("name", value.Str("precious"))), 0)
	_ = e.Play()
	self, _ := os.FindProcess(os.Getpid())
	_ = self.Kill()
}

func TestAKillLeavesUnsavedWorkForTheNextStart(t *testing.T) {
	for _, name := range []string{write(t, filepath.Join(t.TempDir(), "a.mms"), "T { }"), "example:arena", "new"} {
		folder := t.TempDir()
		victim := exec.Command(os.Args[0])
		victim.Env = append(os.Environ(), crashVariable+"="+folder+"\n"+name)
		_ = victim.Run()
		list := ListUnsaved(folder)
		if len(list) != 1 {
			t.Fatalf("%s: %d are offered", name, len(list))
		}
		e, err := list[0].Restore()
		must(t, err)
		d := &desk{e, t}
		d.want(`find('#precious')`, `'precious'`)
		if d.wantProblems(); !d.Modified() || len(ListUnsaved(folder)) > 0 || filepath.IsAbs(name) && d.Path() != name {
			t.Errorf("%s is restored as %s", name, d.Path())
		}
		must(t, d.SaveAs(filepath.Join(t.TempDir(), "b.json")))
		d.Close()
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%s leaves %v", name, left)
		}
	}
}

func TestNothingStaysAsideOnceItIsUndone(t *testing.T) {
	d, folder := newDesk(t, small), t.TempDir()
	d.RecoverTo(folder)
	for i, source := range []string{`editor.undo()`, `editor.remove('#rock')`, `editor.undo()`} {
		d.do(source)
		must(t, d.WriteAside())
		if left, _ := os.ReadDir(folder); len(left) != i%2 {
			t.Errorf("after %s the folder holds %v", source, left)
		}
	}
}
