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
	useDevices()
	// An app that is made with no id keeps its preferences in memory only; the editor has a file of its own.
	about := fyne.AppMetadata{Name: "Diorama", Migrations: map[string]bool{"fyneDo": true}}
	app.SetMetadata(about)
	desktop := app.NewWithID("")
	about.ID = "io.diorama.editor"
	app.SetMetadata(about)

	// So there is nothing for Fyne to save on stopping, which it would queue in a race with closing the queue.
	if lifecycle, ok := desktop.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		lifecycle.SetOnStoppedHookExecuted(nil)
	}

	// On macOS Fyne insists on its own type of settings, and on Windows on its own type of driver.
	still := stillApp{desktop, desktop.Driver()}
	if driver, ok := still.driver.(desktopDriver); ok && runtime.GOOS == "linux" {
		still.driver = newDozingDriver(driver)
	}
	if runtime.GOOS != "darwin" {
		fyne.SetCurrentApp(still)
	}
	return desktop, nil
}

// stillApp keeps an idle window from using the CPU. It switches Fyne's own animations off, since each
// blink of a text cursor would repaint the whole window.
type stillApp struct {
	fyne.App
	driver fyne.Driver
}

func (a stillApp) Driver() fyne.Driver { return a.driver }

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
