// Diorama is an editor for 2D game scenes, the runtime that plays them, and a command line over both.
package main

import (
	"fmt"
	"os"

	"diorama/internal/cli"
)

func main() { os.Exit(cli.Main(cli.Windows{Editor: openEditor, Player: gameWindow})) }

func noEditor(why error) error {
	return fmt.Errorf("%w; `diorama run SCENE` plays a scene without one", why)
}
