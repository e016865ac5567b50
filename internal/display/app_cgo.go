//go:build cgo

package display

import (
	"fmt"
	"os"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/go-gl/glfw/v3.3/glfw"
)

func newApp() (fyne.App, error) {
	if !reachable() {
		return nil, fmt.Errorf("there is no display to open a window on: %q does not answer", os.Getenv("DISPLAY"))
	}
	about := fyne.AppMetadata{ID: "io.diorama.editor", Name: "Diorama", Migrations: map[string]bool{"fyneDo": true}}
	app.SetMetadata(about)
	return app.NewWithID(about.ID), nil
}

// reachable tries the display before Fyne does, since Fyne panics when it cannot reach it.
func reachable() (ok bool) {
	defer func() { _ = recover() }()
	if glfw.Init() != nil {
		return false
	}
	glfw.DefaultWindowHints() // panics if Init failed without saying so
	return true
}
