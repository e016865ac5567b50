// Package fynefix holds all that relies on the insides of Fyne 2.7, so it is what to check after an upgrade.
// Each part says what a user would see without it. Only locale is apart, since it must run before Fyne is imported.
package fynefix

import (
	"io"
	"log"
	"runtime"

	"fyne.io/fyne/v2"

	_ "diorama/ui/kit/fynefix/locale"
)

// Install makes a new desktop app end cleanly, and rest while nothing happens.
func Install(app fyne.App, events Events) {
	// With no id there is nothing for Fyne to save on stopping. It would queue that in a race with closing the queue, and may panic.
	if lifecycle, ok := app.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		lifecycle.SetOnStoppedHookExecuted(nil)
	}

	// On macOS Fyne insists on its own type of settings, and on Windows on its own type of driver.
	still := stillApp{app, app.Driver()}
	if driver, ok := still.driver.(desktopDriver); ok && runtime.GOOS == "linux" {
		still.driver = newDozingDriver(driver, events)
	}
	if runtime.GOOS != "darwin" {
		fyne.SetCurrentApp(still)
	}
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

// SetShortcuts has a window hear some items' shortcuts wherever the focus is. In Fyne only a main menu
// does, so the window gets one; it is installed while empty, which draws no bar.
func SetShortcuts(window fyne.Window, items []*fyne.MenuItem) {
	if window.MainMenu() == nil {
		output := log.Writer()
		log.SetOutput(io.Discard) // Fyne remarks on the empty menu
		window.SetMainMenu(fyne.NewMainMenu())
		log.SetOutput(output)
	}
	window.MainMenu().Items = []*fyne.Menu{fyne.NewMenu("", items...)}
}
