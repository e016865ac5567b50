package safefile

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Killing a process loses nothing that it wrote, so these tests need not wait for the disk.
func init() { syncFile = func(*os.File) error { return nil } }

type tree = map[string]string

var (
	before = tree{"a": "a1", "sub/": "", "sub/b": "b1", "gone": "g", "art": "pixels", "level": "l1"}
	after  = tree{"a": "a2", "sub/": "", "sub/b": "b2", "fresh": "f", "x/": "", "x/y/": "", "x/y/art": "pixels", "sub/level": "l2"}
)

func plant(t *testing.T, files tree) string {
	root := t.TempDir()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(root+"/"+name), 0o755); err != nil {
			t.Fatal(err)
		}
		if text != "" {
			put(t, filepath.Join(root, name), text)
		}
	}
	return root
}

func put(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func treeAt(root string) tree {
	found := tree{}
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(filepath.Join(root, name)); !entry.IsDir() {
			found[name] = string(data)
		} else if name != "." {
			found[name+"/"] = ""
		}
		return nil
	})
	return found
}

func wantTree(t *testing.T, root string, want tree) {
	t.Helper()
	if diff := cmp.Diff(want, treeAt(root)); diff != "" {
		t.Fatal(diff)
	}
}

func digest(text string) Digest { return DigestOf([]byte(text)) }

// everyKind takes the tree before to the tree after.
func everyKind(root string) *Transaction {
	var tx Transaction
	tx.Write(root+"/a", []byte("a2"), digest("a1"))
	tx.Write(root+"/fresh", []byte("f"), Missing)
	tx.Remove(root+"/gone", digest("g"))
	tx.Move(root+"/art", root+"/x/y/art", Any)
	tx.Move(root+"/level", root+"/sub/level", digest("l1"))
	tx.Write(root+"/sub/level", []byte("l2"), Missing)
	tx.Write(root+"/sub/b", []byte("b2"), digest("b1"))
	return &tx
}

func TestACommitChangesEveryFileAndLeavesNothingElse(t *testing.T) {
	root := plant(t, before)
	if err := everyKind(root).Commit(root); err != nil {
		t.Fatal(err)
	}
	wantTree(t, root, after)
}

func TestFilesThatAnotherProgramChangedAreNamedAndNothingIsWritten(t *testing.T) {
	for _, whileStaging := range []bool{false, true} {
		root := plant(t, before)
		meddle := sync.OnceFunc(func() {
			put(t, root+"/fresh", "theirs")
			put(t, root+"/sub/b", "theirs")
		})
		if afterStep = meddle; !whileStaging {
			meddle()
		}
		err := everyKind(root).Commit(root)
		afterStep = func() {}
		changed, _ := errors.AsType[*ChangedError](err)
		if changed == nil || !cmp.Equal(changed.Paths, []string{root + "/fresh", root + "/sub/b"}) {
			t.Fatalf("got %v", err)
		}
		wantTree(t, root, tree{"a": "a1", "sub/": "", "sub/b": "theirs", "fresh": "theirs", "gone": "g", "art": "pixels", "level": "l1"})
	}
}

// TestCrashingProcess is the process that crash starts.
func TestCrashingProcess(t *testing.T) {
	root := os.Getenv("CRASH_ROOT")
	if root == "" {
		t.Skip("only other tests run it")
	}
	left, _ := strconv.Atoi(os.Getenv("CRASH_AT"))
	afterStep = func() {
		if left--; left < 0 {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}
	}
	run := func() error { return everyKind(root).Commit(root) }
	if os.Getenv("CRASH_IN") == "recovery" {
		run = func() error { return Recover(root) }
	}
	if err := run(); err != nil {
		t.Fatal(err)
	}
}

// crash kills a process at one step of a commit or a recovery, and reports whether there was such a step.
func crash(t *testing.T, root, in string, step int) bool {
	cmd := exec.Command(os.Args[0], "-test.run=^TestCrashingProcess$")
	cmd.Env = append(os.Environ(), "CRASH_ROOT="+root, "CRASH_IN="+in, "CRASH_AT="+strconv.Itoa(step))
	out, err := cmd.CombinedOutput()
	if err != nil && len(out) > 0 {
		t.Fatalf("%v\n%s", err, out)
	}
	return err != nil
}

func TestACrashAtAnyStepLeavesAllOrNothing(t *testing.T) {
	undone, finished := 0, 0
	for step := 0; ; step++ {
		root := plant(t, before)
		if !crash(t, root, "commit", step) {
			break
		}
		moved := filepath.Join(t.TempDir(), "moved")
		if err := errors.Join(os.Rename(root, moved), Recover(moved+"/sub")); err != nil {
			t.Fatal(err)
		}
		if cmp.Equal(treeAt(moved), before) && finished == 0 {
			undone++
		} else {
			wantTree(t, moved, after)
			finished++
		}
	}
	if undone < 8 || finished < 8 {
		t.Errorf("%d crashes were undone and %d finished", undone, finished)
	}
}

func TestRecoveryUndoesACommitWhoseFileWasEditedSinceEvenIfItCrashesToo(t *testing.T) {
	lastFileLeft := 0
	for ; ; lastFileLeft++ {
		root := plant(t, before)
		if crash(t, root, "commit", lastFileLeft); treeAt(root)["sub/level"] == "l2" {
			break
		}
	}
	for step, crashed := 0, true; crashed; step++ {
		root := plant(t, before)
		crash(t, root, "commit", lastFileLeft)
		put(t, root+"/sub/b", "theirs")
		crashed = crash(t, root, "recovery", step)
		if err := Recover(root); err != nil {
			t.Fatal(err)
		}
		wantTree(t, root, tree{"a": "a1", "sub/": "", "sub/b": "theirs", "gone": "g", "art": "pixels", "level": "l1"})
	}
}

func TestAJournalAloneTouchesNoFile(t *testing.T) {
	root := plant(t, tree{"keep": "k", "game/" + readyJournal: `{"Token": "T", "Steps": [{"Path": "../keep", "Was": "` + string(digest("k")) + `"}], "Folders": ["../keep"]}`})
	if err := Recover(root + "/game"); err != nil {
		t.Fatal(err)
	}
	wantTree(t, root, tree{"keep": "k", "game/": ""})
}

func TestOfCommitsFromOneReadingOnlyOneWins(t *testing.T) {
	root := plant(t, tree{"a": "a1"})
	results := make(chan error)
	for i := range 6 {
		go func() {
			var tx Transaction
			tx.Write(root+"/a", []byte(strconv.Itoa(i)), digest("a1"))
			results <- tx.Commit(root)
		}()
	}
	won := 0
	for range 6 {
		if err := <-results; err == nil {
			won++
		} else if _, changed := errors.AsType[*ChangedError](err); !changed {
			t.Error(err)
		}
	}
	if won != 1 {
		t.Errorf("%d commits won", won)
	}
}

func TestACommitKeepsModesAndLinks(t *testing.T) {
	root := plant(t, tree{"real": "r1", "secret": "s1"})
	if err := errors.Join(os.Symlink("real", root+"/link"), os.Symlink("real", root+"/other"), os.Chmod(root+"/secret", 0o600)); err != nil {
		t.Skip(err)
	}
	var tx Transaction
	tx.Write(root+"/link", []byte("r2"), digest("r1"))
	tx.Move(root+"/other", root+"/sub/other", Any)
	tx.Move(root+"/secret", root+"/sub/secret", Any)
	tx.Write(root+"/sub/secret", []byte("s2"), Missing)
	if err := tx.Commit(root); err != nil {
		t.Fatal(err)
	}
	wantTree(t, root, tree{"real": "r2", "link": "r2", "sub/": "", "sub/other": "r2", "sub/secret": "s2"})
	if info, _ := os.Stat(root + "/sub/secret"); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode became %v", info.Mode())
	}
}

func TestAReadOnlyFileRefusesTheWholeCommitUnlessItStaysTheSame(t *testing.T) {
	root := plant(t, before)
	if err := os.Chmod(root+"/sub/b", 0o444); err != nil {
		t.Fatal(err)
	}
	if err := everyKind(root).Commit(root); !errors.Is(err, errReadOnly) {
		t.Fatalf("got %v", err)
	}
	var tx Transaction
	tx.Write(root+"/sub/b", []byte("b1"), digest("b1"))
	if err := tx.Commit(root); err != nil {
		t.Fatal(err)
	}
	wantTree(t, root, before)
}

func TestAMoveNeverReplacesAFile(t *testing.T) {
	root := plant(t, before)
	var tx Transaction
	tx.Move(root+"/a", root+"/art", Any)
	if tx.Commit(root) == nil {
		t.Error("the move was made")
	}
	wantTree(t, root, before)
}

func TestTwoFilesCanSwapPlaces(t *testing.T) {
	root := plant(t, tree{"a": "1", "b": "2"})
	var tx Transaction
	tx.Remove(root+"/b", digest("2"))
	tx.Move(root+"/a", root+"/b", digest("1"))
	tx.Move(root+"/b", root+"/a", digest("2"))
	if err := tx.Commit(root); err != nil {
		t.Fatal(err)
	}
	wantTree(t, root, tree{"a": "2", "b": "1"})
}
