// Standalone is the player alone: an export gives it a game. `make players` builds it for every platform.
package main

import (
	"os"

	"diorama/internal/bundle"
	"diorama/internal/player"
)

func main() { os.Exit(bundle.Main(player.Window)) }
