//go:build cgo

package display

import (
	"fmt"
	"os"
	"runtime"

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
	desktop := app.NewWithID(about.ID)
	if runtime.GOOS != "darwin" { // there Fyne insists on its own type of settings
		fyne.SetCurrentApp(stillApp{desktop})
	}
	return desktop, nil
}

// stillApp switches Fyne's own animations off. Each blink of a text cursor would repaint the whole
// window, and an idle editor should use no CPU.
type stillApp struct{ fyne.App }

func (a stillApp) Settings() fyne.Settings { return stillSettings{a.App.Settings()} }

type stillSettings struct{ fyne.Settings }

func (stillSettings) ShowAnimations() bool { return false }

// reachable tries the display before Fyne does, since Fyne panics when it cannot reach it.
func reachable() (ok bool) {
	defer func() { _ = recover() }()
	if glfw.Init() != nil {
		return false
	}
	glfw.DefaultWindowHints() // panics if Init failed without saying so
	return true
}
