package launch

import (
	"image/png"
	"io"

	"diorama/internal/safefile"
	"diorama/runtime/render"
	"diorama/runtime/world"
)

// Screenshot writes the game's view, at the scene's size, as a PNG file, if GuardOutput allows.
func Screenshot(w *world.World, path string) error {
	if err := GuardOutput(path); err != nil {
		return err
	}
	picture := new(render.Renderer).Game(w, nil)
	return safefile.Stream(path, 0o644, func(out io.Writer) error { return png.Encode(out, picture) })
}
