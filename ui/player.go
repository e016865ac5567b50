package ui

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"diorama/internal/sound"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/render"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Play shows a game alone in a window, and returns when that closes. F11 switches to the full screen
// and back. It must be called on the main goroutine.
func Play(app fyne.App, options play.Options) error {
	speaker := sound.New(func(err error) {
		if options.OnLog != nil {
			fyne.Do(func() { options.OnLog(play.Entry{Diagnostic: diag.Warningf(diag.Place{}, "%v", err), Count: 1}) })
		}
	})
	defer speaker.StopAll()
	options.Speaker = speaker
	game, err := play.New(options)
	if err != nil {
		return err
	}
	defer game.Stop()

	app.SetIcon(theme.AppIcon())
	p := newPlayer(app.NewWindow(cmp.Or(options.Scene.Name, "Diorama")), game)
	app.Lifecycle().SetOnStarted(func() { p.loop.run(true) })
	p.window.ShowAndRun()
	return nil
}

// player fills a window with a game, between black bars.
type player struct {
	widget.BaseWidget
	window   fyne.Window
	game     *play.Game
	loop     frameLoop
	controls gameControls

	raster   *canvas.Raster
	renderer render.Renderer
	picture  *image.RGBA
}

func newPlayer(window fyne.Window, game *play.Game) *player {
	p := &player{window: window, game: game, controls: gameControls{game.Input}}
	p.raster = canvas.NewRaster(func(width, height int) image.Image {
		p.picture = p.renderer.Frame(game.World(), width, height).Render(p.picture)
		return p.picture
	})
	p.raster.ScaleMode = canvas.ImageScalePixels
	p.loop.tick = func() bool {
		game.Step()
		canvas.Refresh(p.raster)
		return true
	}
	p.ExtendBaseWidget(p)

	// A small game opens at a whole multiple of its size, and a huge one shrinks to fit a modest screen.
	size := game.World().Size()
	scale := min(1280/size.X, 720/size.Y)
	if scale > 1 {
		scale = float64(int(scale))
	}
	window.SetPadded(false)
	window.SetContent(p)
	window.Resize(fyne.NewSize(float32(size.X*scale), float32(size.Y*scale)))
	window.Canvas().Focus(p)
	return p
}

func (p *player) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.raster) }

func (p *player) point(at fyne.Position) {
	fit := render.Fit(p.game.World(), int(p.Size().Width), int(p.Size().Height))
	p.controls.point(invert(fit).Apply(widgets.VecOf(at)))
}

func (p *player) MouseDown(e *desktop.MouseEvent) {
	widgets.Focus(p)
	p.point(e.Position)
	p.controls.button(e.Button, true)
}

func (p *player) MouseUp(e *desktop.MouseEvent)    { p.controls.button(e.Button, false) }
func (p *player) MouseIn(e *desktop.MouseEvent)    { p.point(e.Position) }
func (p *player) MouseMoved(e *desktop.MouseEvent) { p.point(e.Position) }
func (p *player) MouseOut()                        {}

// Dragged and DragEnd make Fyne report a release outside the window too.
func (p *player) Dragged(e *fyne.DragEvent) { p.point(e.Position) }
func (p *player) DragEnd()                  { p.controls.button(desktop.MouseButtonPrimary, false) }

func (p *player) FocusGained()            {}
func (p *player) FocusLost()              { p.game.ReleaseKeys() }
func (p *player) AcceptsTab() bool        { return true }
func (p *player) TypedRune(rune)          {}
func (p *player) TypedKey(*fyne.KeyEvent) {}
func (p *player) KeyUp(e *fyne.KeyEvent)  { p.controls.key(e.Name, false) }

func (p *player) KeyDown(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyF11 {
		p.window.SetFullScreen(!p.window.FullScreen())
		return
	}
	p.controls.key(e.Name, true)
}
