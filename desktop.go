//go:build cgo

package main

import (
	"diorama/runtime/play"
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

func openPlayer(options play.Options) error {
	app, err := display.Open()
	if err != nil {
		return noPlayer(err)
	}
	return ui.Play(app, options)
}
