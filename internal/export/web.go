package export

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html/template"
	"image/jpeg"
	"slices"

	"diorama/runtime/play"
	"diorama/runtime/render"
)

// maxWebFile keeps each file below what static hosts take, which may be 25 MB.
const maxWebFile = 20 << 20

var (
	//go:embed page/index.html
	pageSource string
	//go:embed page/loader.js
	loader []byte
	//go:embed page/lzma.js
	unpacker []byte
)

// piece is a file for the page to fetch.
type piece struct {
	Name string `json:"name"`
	Size int    `json:"size"`
}

// packPage keeps the player compressed, and the page unpacks it: a plain file server would not.
func packPage(g *game, players [][]byte) ([]part, error) {
	archive, err := g.archiveAfter(nil)
	if err != nil {
		return nil, err
	}
	cover, err := g.cover()
	if err != nil {
		return nil, err
	}
	parts := []part{{name: "index.html", mode: 0o644}, {"icon.png", g.iconPNG(192), 0o644}, {"cover.jpg", cover, 0o644}}
	// A name changes with the content, so that no cache serves last week's game.
	add := func(stem, ending string, data []byte) (pieces []piece) {
		for chunk := range slices.Chunk(data, maxWebFile) {
			name := fmt.Sprintf("%s-%d-%.4x%s", stem, len(pieces)+1, sha256.Sum256(chunk), ending)
			parts, pieces = append(parts, part{name, chunk, 0o644}), append(pieces, piece{name, len(chunk)})
		}
		return pieces
	}
	content := struct {
		Title        string
		Script       string
		Player, Game []piece
	}{g.title, add("loader", ".js", slices.Concat(players[1], unpacker, loader))[0].Name, add("player", ".bin", players[0]), add("game", ".bin", archive)}
	var page bytes.Buffer
	err = template.Must(template.New("page").Parse(pageSource)).Execute(&page, content)
	parts[0].data = page.Bytes()
	return parts, err
}

// cover returns a small picture of the game's start, to show while it loads.
func (g *game) cover() ([]byte, error) {
	const longest = 320
	options := g.opened.Options()
	options.Saves, options.Keep = nil, false
	started, err := play.New(options)
	if err != nil {
		return nil, err
	}
	defer started.Stop()
	size := started.World().Size()
	size = size.Mul(min(longest/max(size.X, size.Y), 1))
	var out bytes.Buffer
	err = jpeg.Encode(&out, new(render.Renderer).Frame(started.World(), max(int(size.X), 1), max(int(size.Y), 1)).Render(nil), nil)
	return out.Bytes(), err
}
