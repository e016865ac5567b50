//go:build !cgo

package main

import (
	"errors"

	"diorama/runtime/play"
)

// Without cgo the toolkit is left out whole: parts of it do not even compile for macOS.
var errNoCgo = errors.New("this build was made without cgo, so it cannot open a window")

func openEditor(string) error { return noEditor(errNoCgo) }

func openPlayer(play.Options) error { return noPlayer(errNoCgo) }
