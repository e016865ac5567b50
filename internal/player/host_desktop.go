//go:build !js

package player

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"diorama/internal/bundle"
	"diorama/internal/player/gpu"
	"diorama/internal/player/startdir"
	"diorama/internal/safefile"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/play"
	"diorama/runtime/play/controls"
)

func init() { startdir.Restore() }

func findDisplay() error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open a window on; `diorama run SCENE`, or an exported game with --headless, plays without one")
	}
	return nil
}

func prepareHost(game *play.Game) {
	var icons []image.Image
	for _, side := range []int{16, 32, 48, 128} {
		icon, _ := bundle.Icon(game.World().Source().Scene, game.World().Assets(), side) // a plain one will do
		icons = append(icons, icon)
	}
	ebiten.SetWindowIcon(icons)
}

func hasOnlyTouch() bool { return false }

func touches() (fingers []controls.Finger) {
	for _, id := range ebiten.AppendTouchIDs(nil) {
		x, y := ebiten.TouchPositionF(id)
		fingers = append(fingers, controls.Finger{ID: int(id), At: geom.Vec{X: x, Y: y}})
	}
	return fingers
}

func frameDrawn(figures) {}

// saveFile puts a file where a browser would, or else in the home folder, and returns its path.
func saveFile(name string, data []byte) (string, error) {
	folder, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(filepath.Join(folder, "Downloads")); err == nil && info.IsDir() {
		folder = filepath.Join(folder, "Downloads")
	}
	path := filepath.Join(folder, name)
	return path, safefile.Write(path, data)
}

// tell opens a window for a message, unless another program reads standard error.
func tell(message string) {
	if info, err := os.Stderr.Stat(); findDisplay() != nil || err == nil && info.Mode()&os.ModeNamedPipe != 0 {
		return
	}
	if runtime.GOOS == "windows" {
		messageBox(message) // it works even where the graphics do not
	} else if painter, err := gpu.New(); err == nil && !opened {
		_ = open(&notice{text: message, painter: painter}, "The game cannot start", geom.Vec{X: 560, Y: 180}) // the message has been printed too
	}
}

// notice shows a message until a key or a click.
type notice struct {
	text    string
	painter *gpu.Painter
	canvas  paint.Canvas
}

func (n *notice) Update() error {
	if len(inpututil.AppendJustPressedKeys(nil)) > 0 || inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft) {
		return ebiten.Termination
	}
	return nil
}

func (n *notice) Draw(screen *ebiten.Image) {
	box := paint.RectOf(screen.Bounds())
	n.canvas.Reset(screen.Bounds().Dx(), screen.Bounds().Dy(), night)
	n.canvas.Text(n.text, box.Center(), paint.TextStyle{Size: box.Size().X / 32, Color: white, Align: paint.Center, Middle: true, Wrap: 0.85 * box.Size().X})
	n.painter.Draw(screen, &n.canvas)
}

func (n *notice) Layout(width, height int) (int, int) {
	size := screenPixels(float64(width), float64(height))
	return size.X, size.Y
}
