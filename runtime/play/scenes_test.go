package play

import (
	"strings"
	"testing"
	"testing/fstest"

	"diorama/runtime/asset"
)

func TestAGameStaysInItsProject(t *testing.T) {
	const door = `{"projectComponents": [{"id": "door", "fields": {"to": {"type": "scene", "default": "../menu.mms"}}}]}`
	files := fstest.MapFS{}
	for _, name := range []string{"game/levels/two.mms", "game/menu.mms", "game/more/end.mms", "other.mms"} {
		files[name] = &fstest.MapFile{Data: []byte("T {}")}
	}
	for _, c := range []struct {
		first, to string
		allowed   bool
	}{
		{"{}", "two.mms", true},
		{"{}", "../menu.mms", false},
		{door, "../more/end.mms", true},
		{door, "../../other.mms", false},
		{door, "x/../../../other.mms", false},
	} {
		s := begin(t, Options{Scene: read(t, c.first), Path: "game/levels/one.scene.json", FS: files})
		s.eval(`run("game", "goToScene", {scene: "` + c.to + `"})`)
		if refused := strings.Contains(s.logged(), "outside the project's folder"); refused == c.allowed || (s.Scene() == s.first) == c.allowed {
			t.Errorf("going to %s from %s logged %q", c.to, c.first, s.logged())
		}
	}
}

func TestAGameReadsOnlyItsProjectsArt(t *testing.T) {
	s := begin(t, Options{Path: "game/levels/one.scene.json", Assets: asset.Disk(t.TempDir()), Scene: read(t,
		`{"objects": [{"components": [{"type": "sprite", "fields": {"image": "../art/a.png"}}, {"type": "text", "fields": {"font": "/fonts/a.ttf"}}]}]}`)})
	for name, outside := range map[string]bool{"a.png": false, `..\art\b.png`: false, "/fonts/a.ttf": false, "../../a.png": true, "/fonts/b.ttf": true} {
		if _, err := s.World().Assets().Image(name); err == nil || strings.Contains(err.Error(), "outside the project's folder") != outside {
			t.Errorf("%s: %v", name, err)
		}
	}
}
