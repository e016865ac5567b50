// Package ui is the editor's window. It holds no model: everything that it shows comes
// from an edit.Editor, and everything that it changes is one of that Editor's commands.
package ui

import (
	"runtime/debug"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/internal/edit"
	"diorama/ui/internal/manual"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// shell is the window. It shows the start screen, or the workspace of one project.
type shell struct {
	window fyne.Window
	canvas fyne.Canvas
	prefs  prefs
	page   *fyne.Container
	open   *workspace // nil on the start screen

	own            []command      // those that need no scene
	manual         *manual.Reader // nil until Help is first used
	recoveryFolder string         // where unsaved work is kept; "" for nowhere
}

// Run shows the editor on a scene file or a play-test, on "example:NAME", or for "" on the start screen, and returns
// when its window closes. It must be called on the main goroutine.
func Run(app fyne.App, scene string) (err error) {
	prefs{app.Preferences()}.keepIn(prefsFile())
	s := newShell(app)
	s.recoveryFolder, _ = edit.RecoveryFolder() // with no home folder, there is nowhere to write it
	defer func() {
		if cause := recover(); cause != nil {
			err = s.crashed(cause, debug.Stack())
		}
	}()
	app.Lifecycle().SetOnStarted(func() { s.begin(scene) })
	app.Lifecycle().SetOnExitedForeground(s.releaseKeys)
	app.Lifecycle().SetOnEnteredForeground(func() {
		if s.open != nil {
			s.open.heartbeat.wake()
		}
	})
	s.window.ShowAndRun()
	if s.open != nil { // a signal ended it, with no chance to ask
		return s.open.ed.Project.KeepUnsaved()()
	}
	return nil
}

func newShell(app fyne.App) *shell {
	s := &shell{prefs: prefs{app.Preferences()}, page: container.NewStack()}
	s.applyTheme()
	app.SetIcon(theme.AppIcon())
	s.window = app.NewWindow("Diorama")
	s.canvas = s.window.Canvas()
	s.own = slices.Concat(s.fileCommands(), s.helpCommands())
	s.window.SetPadded(false)
	s.window.SetMaster()
	s.window.SetContent(widgets.NewWindowContent(widgets.Sized(960, 540, s.page)))
	s.window.Resize(s.prefs.windowSize())
	s.window.SetCloseIntercept(s.quit)
	s.window.SetOnDropped(s.dropped)
	s.listenToKeys()
	return s
}

// begin shows the first thing, and offers what a crash left behind.
func (s *shell) begin(scene string) {
	if scene == "" {
		s.show(nil)
		s.offerRecovery(func(edit.Unsaved) bool { return true })
		return
	}
	if isPlayTest(scene) {
		s.openPlayFile(scene)
		return
	}
	s.load(scene, true)
}

func (s *shell) applyTheme() {
	fyne.CurrentApp().Settings().SetTheme(theme.New(!s.prefs.on(lightTheme)))
}

// listenToKeys gives the viewport the keys for which nothing has the focus.
func (s *shell) listenToKeys() {
	s.canvas.SetOnTypedKey(func(e *fyne.KeyEvent) {
		if w := s.open; w != nil && w.sceneTab.Showing() && s.canvas.Focused() == nil && s.canvas.Overlays().Top() == nil {
			w.viewport.TypedKey(e)
		} else {
			s.typedKey(e.Name, false)
		}
	})
	if keys, ok := s.canvas.(desktop.Canvas); ok {
		keys.SetOnKeyDown(func(e *fyne.KeyEvent) {
			w := s.open
			if w == nil || s.canvas.Overlays().Top() != nil || w.ed.InGesture() {
				return
			}
			// Once focused, the viewport hears of the release too, or of losing the focus before it.
			w.focusViewport()
			w.viewport.KeyDown(e)
		})
		keys.SetOnKeyUp(func(e *fyne.KeyEvent) {
			if s.open != nil {
				s.open.viewport.KeyUp(e)
			}
		})
	}
}

func (s *shell) releaseKeys() {
	if s.open != nil {
		s.open.viewport.FocusLost()
	}
}

func (s *shell) commands() []command {
	if s.open == nil {
		return slices.Clone(s.own)
	}
	return slices.Concat(s.own, s.open.added)
}

// show puts a workspace in the window in place of what was there, or for nil the start screen.
func (s *shell) show(w *workspace) {
	s.canvas.Unfocus()
	if s.open != nil {
		s.open.close()
	}
	s.open = w
	s.bindShortcuts()
	if w == nil {
		s.page.Objects = []fyne.CanvasObject{s.startScreen()}
		s.page.Refresh()
		s.window.SetTitle("Diorama")
		return
	}
	s.page.Objects = []fyne.CanvasObject{w.arrange()}
	s.page.Refresh()
	w.sync()
	w.focusViewport()
}

// showSomething falls back on the start screen, if the first scene did not open.
func (s *shell) showSomething() {
	if len(s.page.Objects) == 0 {
		s.show(nil)
	}
}

// report says why a command did nothing, and returns whether it went through.
func (s *shell) report(err error) bool {
	widgets.ToastError(s.canvas, err)
	return err == nil
}
