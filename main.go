// Diorama is an editor for 2D game scenes, the runtime that plays them, and a command line over both.
package main

import (
	"fmt"
	"os"

	"diorama/internal/cli"
	"diorama/internal/display"
	"diorama/runtime/play"
	"diorama/ui"
)

func main() { os.Exit(cli.Main(cli.Windows{Editor: openEditor, Player: openPlayer})) }

func openEditor(scene string) error {
	app, err := display.Open()
	if err != nil {
		return fmt.Errorf("%w; `diorama run SCENE` plays a scene without one", err)
	}
	return ui.Run(app, scene)
}

func openPlayer(options play.Options) error {
	app, err := display.Open()
	if err != nil {
		return fmt.Errorf("%w; `diorama run SCENE`, or an exported game with --headless, plays without one", err)
	}
	return ui.Play(app, options)
}
