package project

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"diorama/assets/starter"
	"diorama/runtime/asset"
	"diorama/runtime/scene"
)

func write(t *testing.T, name string, data []byte) {
	t.Helper()
	os.MkdirAll(filepath.Dir(name), 0o755)
	if err := os.WriteFile(name, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func starterFile(name string) []byte {
	data, _ := fs.ReadFile(starter.Files(), name)
	return data
}

func TestAmongKnowsFilesByNameAndContent(t *testing.T) {
	files := fstest.MapFS{
		"a.scene.json": {}, "notes.txt": {}, "art/B.PNG": {}, "package.json": {Data: []byte("{}")},
		"art/hero.json": {Data: starterFile("hero.json")}, "cave.json": {Data: []byte(`{"layers": [{"objects": []}]}`)},
	}
	want := []File{{"a.scene.json", Scene}, {"cave.json", Map}, {"art/B.PNG", Image}, {"art/hero.json", Sheet}}
	if got := Among(files, slices.Sorted(maps.Keys(files))); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestEveryStarterFileCanBeBroughtAndUsed(t *testing.T) {
	folder := t.TempDir()
	files := Starters()
	for _, f := range files {
		brought, err := BringStarter(folder, f.Path)
		if err == nil {
			err = Try(asset.Disk(folder), brought)
		}
		if err != nil {
			t.Error(err)
		}
	}
	all, _ := scene.List(os.DirFS(folder))
	if got := Among(os.DirFS(folder), all.Others); len(got) != len(files) || len(got) < 20 {
		t.Errorf("%d starter files became %d", len(files), len(got))
	}
}

func TestBringingOverwritesNothingAndKeepsASheetWithItsPicture(t *testing.T) {
	folder, elsewhere := t.TempDir(), t.TempDir()
	write(t, filepath.Join(folder, "art", "hero.png"), starterFile("gem.png"))
	write(t, filepath.Join(elsewhere, "hero.png"), starterFile("hero.png"))
	write(t, filepath.Join(elsewhere, "hero.json"), starterFile("hero.json"))
	for range 2 {
		file, err := Bring(folder, filepath.Join(elsewhere, "hero.json"))
		if err != nil || file != (File{"art/hero.json", Sheet}) {
			t.Fatal(file, err)
		}
	}
	if sheet, err := asset.Disk(folder).Sheet("art/hero.json"); err != nil || sheet.ImagePaths[0] != "art/hero-2.png" {
		t.Errorf("got %v, %v", sheet, err)
	}
	if file, _ := Bring(folder, filepath.Join(folder, "art", "hero.png")); file.Path != "art/hero.png" {
		t.Errorf("a file of the project became %s", file.Path)
	}
	write(t, filepath.Join(elsewhere, "bad.png"), []byte("no"))
	if _, err := Bring(folder, filepath.Join(elsewhere, "bad.png")); err == nil || !strings.Contains(err.Error(), "bad.png") {
		t.Errorf("a broken image gives %v", err)
	}
}

func TestAWatcherTellsOfAChangedImage(t *testing.T) {
	folder, told := t.TempDir(), make(chan []string, 8)
	w, err := Watch(func(names []string) { told <- names })
	if err != nil {
		t.Skip(err)
	}
	defer w.Close()
	w.Follow([]string{folder})
	write(t, filepath.Join(folder, "log.txt"), nil)
	write(t, filepath.Join(folder, "a.png"), []byte("x"))
	select {
	case names := <-told:
		if !slices.Equal(names, []string{filepath.Join(folder, "a.png")}) {
			t.Errorf("told of %v", names)
		}
	case <-time.After(20 * time.Second):
		t.Error("no word of the change")
	}
}

func TestAWatcherTellsOfALinkWhoseTargetChanged(t *testing.T) {
	folder, elsewhere, told := t.TempDir(), t.TempDir(), make(chan []string, 8)
	link, target := filepath.Join(folder, "hero.aseprite"), filepath.Join(elsewhere, "hero v2.final")
	write(t, target, nil)
	w, err := Watch(func(names []string) { told <- names })
	if err != nil || os.Symlink(target, link) != nil {
		t.Skip("this system has no watcher or no links")
	}
	defer w.Close()
	w.Follow([]string{folder})
	for range 2 {
		write(t, target+".new", []byte("x"))
		os.Rename(target+".new", target)
		select {
		case names := <-told:
			if !slices.Equal(names, []string{link}) {
				t.Errorf("told of %v", names)
			}
		case <-time.After(20 * time.Second):
			t.Fatal("no word of the change")
		}
	}
}
