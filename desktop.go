//go:build cgo

package main

import (
	"diorama/internal/player"
	"diorama/ui"
	"diorama/ui/kit/display"
)

func openEditor(scene string) error {
	app, err := display.Open()
	if err != nil {
		return noEditor(err)
	}
	return ui.Run(app, scene)
}

var gameWindow = player.Window
