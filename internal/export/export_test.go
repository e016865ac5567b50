package export

import (
	"archive/zip"
	"bytes"
	"debug/macho"
	"encoding/binary"
	"encoding/xml"
	"image"
	"image/png"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"diorama/internal/bundle"
	"diorama/internal/launch"
	"diorama/runtime/diag"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, files map[string]string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for name, text := range files {
		name = filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// withPlayers stands in for the real ones, which `make test-platforms` runs.
func withPlayers(t *testing.T, stamp string) {
	mac := func(cpu macho.Cpu) string {
		return string(must(binary.Append(nil, binary.LittleEndian, [8]uint32{macho.Magic64, uint32(cpu), 0, uint32(macho.TypeExec)}))) + stamp
	}
	t.Setenv("DIORAMA_PLAYERS", write(t, map[string]string{"web.wasm.lzma": "", "web.js": stamp, "linux-amd64": stamp,
		"darwin-amd64": mac(macho.CpuAmd64), "darwin-arm64": mac(macho.CpuArm64)}))
}

func dot() string {
	var out bytes.Buffer
	png.Encode(&out, image.NewGray(image.Rect(0, 0, 2, 2)))
	return out.String()
}

func exported(t *testing.T, project, platform string) (*zip.Reader, Report) {
	t.Helper()
	withPlayers(t, bundle.PlayerStamp)
	output := filepath.Join(t.TempDir(), "game.zip")
	report, err := Write(must(launch.Open(project)), must(Named(platform)), output)
	if err != nil {
		t.Fatal(err, report.Problems)
	}
	data := must(os.ReadFile(output))
	return must(zip.NewReader(bytes.NewReader(data), int64(len(data)))), report
}

func gameIn(data []byte) *launch.Scene {
	return must(must(bundle.Read(bytes.NewReader(data), int64(len(data)))).Open())
}

func TestAProjectGoesWholeButForWhatNoGameCanAskFor(t *testing.T) {
	folder := write(t, map[string]string{
		"game/diorama.json":        `{"start": "levels/1.mms"}`,
		"game/levels/1.mms":        `T {}`,
		"game/levels/unnamed.json": `{"version": 14, "objects": [{"components": [{"type": "sprite", "fields": {"image": "../../outside.png"}}]}]}`,
		"game/draft.scene.json":    `{"objects": [{"components": [{"type": "nosuch"}]}]}`,
		"game/art/unnamed.png":     dot(), "outside.png": dot(), "beside.png": dot(), "game/.git/old.png": dot(),
		"game/keys.json": `{"secret": 1}`, "game/notes.txt": "", "game/win.playtest": "",
	})
	archive, report := exported(t, filepath.Join(folder, "game"), "linux")
	want := []string{"game/art/unnamed.png", "game/diorama.json", "game/draft.scene.json", "game/levels/1.mms", "game/levels/unnamed.json", "outside.png"}
	if !slices.Equal(report.Files, want) {
		t.Errorf("it holds %v", report.Files)
	}
	if len(report.Problems) != 1 || report.Problems[0].Severity != diag.Warning {
		t.Errorf("the draft's error is reported as %v", report.Problems)
	}
	game := gameIn(must(fs.ReadFile(archive, archive.File[0].Name)))
	if _, err := game.Assets.Image("../Art/Unnamed.PNG"); err != nil || game.Scene.Project == nil {
		t.Errorf("the game lacks its project, or a file in another letter case: %v", err)
	}
}

func TestALooseSceneTakesEverySceneAndTheArtThatItMayName(t *testing.T) {
	folder := write(t, map[string]string{
		"a.scene.json":   `{"variables": {"ending": "-face.png"}}`,
		"far/b.mms":      `T {}`,
		"happy-face.png": dot(), "holiday.png": dot(),
	})
	if _, report := exported(t, filepath.Join(folder, "a.scene.json"), "linux"); !slices.Equal(report.Files, []string{"a.scene.json", "far/b.mms", "happy-face.png"}) {
		t.Errorf("it holds %v", report.Files)
	}
}

const oddProject = `{"start": "a.mms", "name": "../<script>Tom & \"Jerry\"</script>"}`

func TestAPageKeepsTheNameAsTextAndItsFilesSmall(t *testing.T) {
	noise := make([]byte, maxWebFile+100)
	rand.NewChaCha8([32]byte{}).Read(noise)
	archive, _ := exported(t, write(t, map[string]string{"diorama.json": oddProject, "a.mms": "", "long.ogg": string(noise)}), "web")
	page := string(must(fs.ReadFile(archive, "index.html")))
	if strings.Contains(page, "<script>Tom") || !strings.Contains(page, "<title>../&lt;script&gt;Tom &amp; &#34;Jerry") {
		t.Errorf("the page is\n%s", page)
	}
	var game []byte
	for _, file := range archive.File[1:] {
		if file.UncompressedSize64 > 25e6 || !strings.Contains(page, file.Name) {
			t.Errorf("%s is too large, or the page does not load it", file.Name)
		}
		if strings.HasPrefix(file.Name, "game-") {
			game = append(game, must(fs.ReadFile(archive, file.Name))...)
		}
	}
	if !bytes.Equal(must(fs.ReadFile(gameIn(game).FS, "long.ogg")), noise) {
		t.Error("the pieces do not make the game")
	}
}

func TestAMacAppIsForBothProcessorsWithItsGameInResources(t *testing.T) {
	archive, _ := exported(t, write(t, map[string]string{"diorama.json": oddProject, "a.mms": ""}), "macos")
	contents := must(fs.Sub(archive, "script Tom Jerry script.app/Contents"))
	if program := must(macho.NewFatFile(bytes.NewReader(must(fs.ReadFile(contents, "MacOS/game"))))); len(program.Arches) != 2 {
		t.Errorf("it is for %v", program.Arches)
	}
	if must(fs.Stat(contents, "MacOS/game")).Mode()&0o111 == 0 {
		t.Error("the program cannot be run")
	}
	var plist struct {
		Texts []string `xml:"dict>string"`
	}
	name := gameIn(must(fs.ReadFile(contents, "Resources/game.zip"))).Scene.Project.Name
	if err := xml.Unmarshal(must(fs.ReadFile(contents, "Info.plist")), &plist); err != nil || plist.Texts[0] != name {
		t.Errorf("Info.plist has %q: %v", plist.Texts, err)
	}
}

func TestAnOutputsEndingMustSuitItsPlatform(t *testing.T) {
	for given, fits := range map[string]bool{
		"web a.zip": true, "web A.ZIP": true, "web index.html": false, "web a.exe": false, "web a": false,
		"windows a.exe": true, "windows a.zip": true, "windows a.app": false, "windows a.msi": false,
		"macos a.zip": true, "macos a.dmg": false, "macos a.EXE": false,
		"linux a": true, "linux a-1.2": true, "linux a.x86_64": true, "linux a.exe": false, "linux index.html": false, "linux a.tar.gz": false, "linux a.app/": false,
	} {
		platform, output, _ := strings.Cut(given, " ")
		if err := must(Named(platform)).checkOutput(output); (err == nil) != fits {
			t.Errorf("%s: %v", given, err)
		}
	}
}

func TestAMissingOrForeignPlayerIsNamed(t *testing.T) {
	withPlayers(t, "Diorama player 0.0.1\n")
	output := filepath.Join(t.TempDir(), "a.zip")
	for platform, want := range map[string]string{"web": "is not a player of Diorama", "linux-arm64": "is missing"} {
		if p := must(Named(platform)); !p.IsHere() {
			_, err := Write(must(launch.Open("example:puppet")), p, output)
			if said := diag.From(err, diag.Place{}).String(); !strings.Contains(said, want) || !strings.Contains(said, "make players") {
				t.Errorf("%s: %s", platform, said)
			}
		}
	}
	if _, err := os.Stat(output); err == nil {
		t.Error("something was written")
	}
}

func TestTheServerAnswersItsOwnComputerOnly(t *testing.T) {
	withPlayers(t, bundle.PlayerStamp)
	var server Server
	defer server.Close()
	get := func(url, host string) (int, string) {
		request := must(http.NewRequest("GET", url, nil))
		request.Host = host
		response := must(http.DefaultClient.Do(request))
		defer response.Body.Close()
		return response.StatusCode, string(must(io.ReadAll(response.Body)))
	}
	for _, name := range []string{"First", "Second"} {
		url, _, err := server.Show(must(launch.Open(write(t, map[string]string{"a.scene.json": `{"name": "` + name + `"}`}))), nil)
		if err != nil || !strings.HasPrefix(url, "http://127.0.0.1:") {
			t.Fatal(url, err)
		}
		if _, page := get(url, ""); !strings.Contains(page, "<title>"+name) {
			t.Errorf("the page is\n%s", page)
		}
		if status, _ := get(url, "elsewhere.example:80"); status != http.StatusForbidden {
			t.Errorf("another site's name gets %d", status)
		}
		if status, _ := get(url+"a.scene.json", ""); status != http.StatusNotFound {
			t.Errorf("a file on disk gets %d", status)
		}
	}
}

func TestJSONThatIsNamedButIsNoSceneStaysBehind(t *testing.T) {
	folder := write(t, map[string]string{
		"diorama.json":      `{"$schema": "scene.schema.json", "start": "main.scene.json"}`,
		"main.scene.json":   `{"$schema": "scene.schema.json", "settings": {"import": {"map": "cave.json"}}, "variables": {"a": "list.json", "next": "bare.json"}}`,
		"scene.schema.json": `{"$defs": {}}`, "list.json": `[1]`, "bare.json": `{"name": "Bare"}`,
		"cave.json": `{"type": "map", "version": "1.10", "tiledversion": "1.10.2", "tilewidth": 16, "layers": []}`,
	})
	if _, report := exported(t, folder, "linux"); !slices.Equal(report.Files, []string{"bare.json", "diorama.json", "main.scene.json"}) {
		t.Errorf("it holds %v", report.Files)
	}
}

func TestANamedSceneThatIsCutShortStopsTheExport(t *testing.T) {
	withPlayers(t, bundle.PlayerStamp)
	folder := write(t, map[string]string{"a.scene.json": `{"variables": {"next": "b.json"}}`, "b.json": `{"name": "B", `})
	if _, err := Write(must(launch.Open(filepath.Join(folder, "a.scene.json"))), Web, filepath.Join(folder, "game.zip")); err == nil {
		t.Error("it is exported without its second scene")
	}
}
