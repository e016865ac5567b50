package export

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
)

func TestFormatsThatThePlayerLacksAreConverted(t *testing.T) {
	starts := map[string]string{"three.gif": "\x89Diorama", "lossy.webp": "\x89PNG", "tone.flac": "RIFF", "tone.opus": "OggS"}
	files := map[string]string{"diorama.json": oddProject, "a.mms": ""}
	for name := range starts {
		files[name] = string(must(os.ReadFile("../formats/testdata/" + name)))
	}
	archive, _ := exported(t, write(t, files), "web")
	game := gameIn(must(fs.ReadFile(archive, must(fs.Glob(archive, "game-*"))[0])))
	for name, start := range starts {
		if data := must(fs.ReadFile(game.FS, name)); !bytes.HasPrefix(data, []byte(start)) {
			t.Errorf("%s starts with %.8q", name, data)
		}
	}
	if img, err := game.Assets.Image("three.gif"); err != nil || len(img.Animation().Frames) != 3 {
		t.Errorf("got %v, %v", img, err)
	}
}
