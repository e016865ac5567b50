package ui

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"diorama/internal/bundle"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

// deskWithWebPlayer opens the second scene of a project, with a stand-in for the web's player alone.
func deskWithWebPlayer(t *testing.T) (d *desk, folder string) {
	folder = t.TempDir()
	for name, text := range map[string]string{"web.wasm.lzma": "", "web.js": bundle.PlayerStamp, "diorama.json": `{"name": "Tiny", "start": "title.scene.json"}`,
		"title.scene.json": "{}", "level.scene.json": `{"objects": [{"name": "hero"}]}`} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("DIORAMA_PLAYERS", folder)
	return openDesk(t, filepath.Join(folder, "level.scene.json")), folder
}

func TestTheExportDialogNamesTheStartAndWritesAPage(t *testing.T) {
	d, folder := deskWithWebPlayer(t)
	d.w.askExport()
	selects := widgettest.All[*widgets.Select](d.Top())
	if start, platform := selects[0].Selected, selects[1].Selected; start != "title.scene.json" || platform != "Web" {
		t.Errorf("it offers %s for %s", start, platform)
	}
	selects[1].Pick("Linux on Arm")
	d.MustSay("no player for Linux on Arm")
	selects[1].Pick("Web")
	d.Press(nil, "Export…")
	d.Press(nil, "Export")
	d.MustSay("3 FILES PACKED INSIDE THE GAME", "title.scene.json")
	archive, err := zip.OpenReader(filepath.Join(folder, "tiny-web.zip"))
	if err != nil || archive.File[0].Name != "index.html" {
		t.Fatal(archive, err)
	}
	archive.Close()
}

func TestPlayInBrowserServesWhatIsNotSavedYet(t *testing.T) {
	d, _ := deskWithWebPlayer(t)
	d.set("hero", "x", 4242)
	d.w.command(playInBrowser).run()
	address := regexp.MustCompile(`http://127.0.0.1:\d+/`).FindString(strings.Join(widgettest.Texts(d.Canvas.Content()), " "))
	get := func(name string) []byte {
		response, err := http.Get(address + name)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		data, _ := io.ReadAll(response.Body)
		return data
	}
	data := get(string(regexp.MustCompile(`game-[\w-]+\.bin`).Find(get(""))))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	level, _ := archive.Open("level.scene.json")
	if text, _ := io.ReadAll(level); !bytes.Contains(text, []byte("4242")) || !strings.HasPrefix(archive.Comment, "title.scene.json") {
		t.Errorf("the game starts with %q, and its level is %s", archive.Comment, text)
	}
}
