//go:build !cgo

package main

import (
	"errors"
	"fmt"

	"diorama/internal/bundle"
	"diorama/runtime/play"
)

// Without cgo the toolkit is left out whole: parts of it do not even compile for macOS. So is the
// player, which would make this build need the system's libraries.
var errNoCgo = errors.New("this build was made without cgo, so it cannot open a window")

func openEditor(string) error { return noEditor(errNoCgo) }

var gameWindow = bundle.Window{Play: func(play.Options) error {
	return fmt.Errorf("%w; `diorama run SCENE`, or an exported game with --headless, plays without one", errNoCgo)
}}
