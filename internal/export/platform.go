package export

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"diorama/internal/bundle"
	"diorama/internal/release"
	"diorama/runtime/diag"
)

// Platform is a kind of export.
type Platform struct {
	Name    string // as --for takes it
	Title   string
	Summary string
	Bare    bool // its program can be written alone, and not only in a zip

	players []string // the files that it needs of those that `make players` builds
	systems []string // on which a copy of the editor can stand in for them, as GOOS/GOARCH
	endings []string // of names that belong to it
	pack    func(g *game, players [][]byte) ([]part, error)
}

// Platforms are all that a game can be exported for, the web first.
var Platforms = []*Platform{
	{Name: "web", Title: "Web", Summary: "A page that plays in any browser. Upload the zip to itch.io, or unpack it on any site.",
		players: []string{"web.wasm.lzma", "web.js"}, endings: []string{".html", ".htm", ".wasm"}, pack: packPage},
	{Name: "windows", Title: "Windows", Summary: "One .exe for Windows 10 and later.",
		players: []string{"windows-amd64.exe"}, systems: []string{"windows/amd64", "windows/arm64"}, endings: []string{".exe", ".msi"}, Bare: true, pack: packWindows},
	{Name: "macos", Title: "macOS", Summary: "An app for Macs with Apple and with Intel processors.",
		players: []string{"darwin-amd64", "darwin-arm64"}, systems: []string{"darwin/amd64", "darwin/arm64"}, endings: []string{".app", ".dmg", ".pkg"}, pack: packMac},
	{Name: "linux", Title: "Linux", Summary: "One program for PCs and the Steam Deck.",
		players: []string{"linux-amd64"}, systems: []string{"linux/amd64"}, endings: []string{".x86_64", ".appimage"}, Bare: true, pack: packProgram},
	{Name: "linux-arm64", Title: "Linux on Arm", Summary: "One program for the Raspberry Pi and its like.",
		players: []string{"linux-arm64"}, systems: []string{"linux/arm64"}, endings: []string{".arm64", ".aarch64"}, Bare: true, pack: packProgram},
}

// Web is the platform of browsers.
var Web = Platforms[0]

// HowToGetPlayers is for someone who lacks them.
const HowToGetPlayers = "Diorama's packages come with the players for all platforms, and `make players` builds them from its source; " +
	"put their folder, players, beside Diorama, or name it in $DIORAMA_PLAYERS"

const thisSystem = runtime.GOOS + "/" + runtime.GOARCH

// Named returns the platform of a name, in any letter case.
func Named(name string) (*Platform, error) {
	var names []string
	for _, p := range Platforms {
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return nil, fmt.Errorf("there is no platform %q; there are %s", name, strings.Join(names, ", "))
}

// Here returns the platform of this computer, for an output of that name.
func Here(output string) *Platform {
	alone := &Platform{Name: "this computer", Title: "this computer", players: []string{runtime.GOOS + "-" + runtime.GOARCH},
		systems: []string{thisSystem}, Bare: true, pack: packProgram}
	for _, p := range Platforms {
		if p.IsHere() && (p.Bare || isZip(output)) {
			return p
		}
	}
	return alone
}

// IsHere reports whether the platform's programs run on this computer.
func (p *Platform) IsHere() bool { return slices.Contains(p.systems, thisSystem) }

// checkOutput refuses a name whose ending promises something else than the export would be.
func (p *Platform) checkOutput(output string) error {
	output = filepath.Clean(output)
	ending := strings.ToLower(filepath.Ext(output))
	zipped := strings.TrimSuffix(output, filepath.Ext(output)) + ".zip"
	for _, other := range Platforms {
		if other != p && slices.Contains(other.endings, ending) {
			return fmt.Errorf("%s is a name for %s, but this export is for %s; try --for %s -o %s", output, other.Title, p.Title, other.Name, zipped)
		}
	}
	notMade := []string{".apk", ".aab", ".ipa", ".msi", ".appimage", ".deb", ".rpm", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz"}
	needsExe := p.Name == "windows" && !p.IsHere() && ending != ".exe"
	if !isZip(output) && (!p.Bare || needsExe || slices.Contains(notMade, ending)) {
		return fmt.Errorf("an export for %s cannot be named %s; try -o %s", p.Title, output, zipped)
	}
	return nil
}

// playerFolders returns where players are looked for: beside the editor are those of a plain
// folder, a Mac app, an installed Linux package and the source tree.
func playerFolders() (folders []string) {
	if named := os.Getenv("DIORAMA_PLAYERS"); named != "" {
		folders = append(folders, named)
	}
	if self, err := os.Executable(); err == nil {
		if target, err := filepath.EvalSymlinks(self); err == nil {
			self = target
		}
		for _, beside := range []string{"players", "../Resources/players", "../lib/diorama/players", "build/players"} {
			folders = append(folders, filepath.Join(filepath.Dir(self), beside))
		}
	}
	return folders
}

// find returns the paths of the platform's players, or nil if no folder has them all.
func (p *Platform) find() []string {
	for _, folder := range playerFolders() {
		var found []string
		for _, name := range p.players {
			if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Mode().IsRegular() {
				found = append(found, filepath.Join(folder, name))
			}
		}
		if len(found) == len(p.players) {
			return found
		}
	}
	return nil
}

func playerFiles() (files []string) {
	for _, p := range Platforms {
		files = append(files, p.find()...)
	}
	return files
}

func (p *Platform) copiesEditor() bool { return p.IsHere() && p.find() == nil }

// Missing returns nil if games can be exported for the platform, and otherwise says how to get its player.
func (p *Platform) Missing() error {
	if p.IsHere() || p.find() != nil {
		return nil
	}
	problem := diag.Errorf(diag.Place{}, "the player for %s is missing", p.Title)
	problem.Hint = HowToGetPlayers
	return problem
}

// load returns the platform's players, or a copy of the editor that plays in their place.
func (p *Platform) load() (players [][]byte, err error) {
	if p.copiesEditor() {
		self, err := editorAsPlayer()
		return [][]byte{self}, err
	}
	for _, name := range p.find() {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if !isOurPlayer(name, data) {
			problem := diag.Errorf(diag.Place{}, "%s is damaged, or is not a player of Diorama %s", name, release.Version)
			problem.Hint = HowToGetPlayers
			return nil, problem
		}
		players = append(players, data)
	}
	return players, p.Missing()
}

// isOurPlayer takes the web's compressed code on trust, since the script beside it has its stamp.
func isOurPlayer(name string, data []byte) bool {
	return filepath.Ext(name) == ".lzma" || bytes.Contains(data, []byte(bundle.PlayerStamp))
}

func editorAsPlayer() ([]byte, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return nil, err
	}
	return program, bundle.Mark(program)
}
