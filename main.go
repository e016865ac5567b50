// Diorama is an editor for 2D game scenes, the runtime that plays them, and a command line over both.
package main

import (
	"errors"
	"os"

	"diorama/internal/cli"
	"diorama/runtime/play"
)

func main() {
	none := errors.New("this build has no window")
	os.Exit(cli.Main(cli.Windows{Editor: func(string) error { return none }, Player: func(play.Options) error { return none }}))
}
