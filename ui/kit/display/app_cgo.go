//go:build cgo

package display

import (
	"fmt"
	"os"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/go-gl/glfw/v3.3/glfw"

	"diorama/ui/kit/fynefix"
)

func newApp() (fyne.App, error) {
	if !reachable() {
		return nil, fmt.Errorf("there is no display to open a window on: %q does not answer", os.Getenv("DISPLAY"))
	}
	useDevices()
	// An app that is made with no id keeps its preferences in memory only; the editor has a file of its own.
	about := fyne.AppMetadata{Name: "Diorama", Migrations: map[string]bool{"fyneDo": true}}
	app.SetMetadata(about)
	desktop := app.NewWithID("")
	about.ID = "io.diorama.editor"
	app.SetMetadata(about)
	fynefix.Install(desktop, fynefix.Events{Wait: glfw.WaitEventsTimeout, Post: glfw.PostEmptyEvent})
	return desktop, nil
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
