// Package player plays a game alone in a window or a web page, on Ebitengine. It needs neither Fyne nor cgo.
package player

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"diorama/internal/bundle"
	"diorama/internal/player/gpu"
	"diorama/internal/playtest"
	"diorama/internal/sound"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/render"
)

// Window is the player, for a program's main goroutine. A process can open it once.
var Window = bundle.Window{Play: run, Tell: tell}

// player is one game in the window. F11 switches to the full screen and back, and Ctrl+F9 saves the play so far.
type player struct {
	game     *play.Game
	played   *playtest.Recording
	title    string
	log      func(play.Entry)
	warnings chan error // from the speaker's goroutines

	devices    devices
	renderer   render.Renderer
	painter    *gpu.Painter
	size       image.Point // in the screen's own pixels
	drawn      bool        // nothing has changed since the last frame
	tickTook   time.Duration
	toast      toast
	fullScreen bool  // as the game last asked for it
	fault      error // of Draw, which cannot return one
}

func run(options play.Options) error {
	if err := findDisplay(); err != nil {
		return err
	}
	p := &player{title: bundle.Title(options.Scene), log: options.OnLog, warnings: make(chan error, 64)}
	speaker := sound.New(func(err error) {
		select {
		case p.warnings <- err:
		default:
		}
	})
	defer speaker.StopAll()
	options.Speaker = speaker
	var err error
	if p.painter, err = gpu.New(); err != nil {
		return err
	}
	if p.game, p.played, err = playtest.Record(options); err != nil {
		return err
	}
	defer p.game.Stop()
	prepareHost(p.game)
	return open(p, p.title, firstSize(p.game.World().Size()))
}

// firstSize enlarges a small game by a whole multiple, and shrinks a huge one to fit a modest screen.
func firstSize(view geom.Vec) geom.Vec {
	scale := min(1280/view.X, 720/view.Y)
	if scale > 1 {
		scale = math.Floor(scale)
	}
	return view.Mul(scale)
}

// opened is true once Ebitengine has been started, which it can be only once.
var opened bool

func open(game ebiten.Game, title string, size geom.Vec) error {
	opened = true
	ebiten.SetWindowTitle(title)
	ebiten.SetWindowSize(max(int(size.X), 1), max(int(size.Y), 1))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	return ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{X11ClassName: title, X11InstanceName: "diorama-game", ColorSpace: ebiten.ColorSpaceSRGB})
}

// Update plays a tick.
func (p *player) Update() (err error) {
	defer catchFault(&err)
	if inpututil.IsKeyJustPressed(ebiten.KeyF11) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF9) && ebiten.IsKeyPressed(ebiten.KeyControl) {
		p.saveReport()
	}
	for len(p.warnings) > 0 {
		if warning := <-p.warnings; p.log != nil {
			p.log(play.Entry{Diagnostic: diag.Warningf(diag.Place{}, "%v", warning), Count: 1})
		}
	}
	began := time.Now()
	p.devices.read(p.game, p.size)
	if p.game.Step(); p.game.HasQuit() {
		return ebiten.Termination
	}
	if wanted := p.game.World().Options().FullScreen; wanted != p.fullScreen {
		p.fullScreen = wanted
		ebiten.SetFullscreen(wanted)
	}
	p.toast.age()
	p.drawn, p.tickTook = false, time.Since(began)
	return p.fault
}

// Draw draws the game, unless the screen is quicker than the ticks.
func (p *player) Draw(screen *ebiten.Image) {
	defer catchFault(&p.fault)
	if p.drawn {
		return
	}
	began := time.Now()
	frame := p.renderer.Frame(p.game.World(), p.size.X, p.size.Y)
	frame.Transform, frame.Clip = geom.Shift(0, 0), screen.Bounds()
	p.devices.drawTouchControls(frame)
	p.toast.draw(frame)
	listed := time.Now()
	calls := p.painter.Draw(screen, frame)
	p.drawn = true
	frameDrawn(figures{p.tickTook, listed.Sub(began), time.Since(listed), calls, p.game.World().Count(), p.game.Frame()})
}

// figures are what a frame cost.
type figures struct {
	tick, list, handOver     time.Duration
	drawCalls, things, frame int
}

// Layout gives the game all the window's own pixels, so that text and shapes are sharp.
func (p *player) Layout(width, height int) (int, int) {
	size := screenPixels(float64(width), float64(height))
	p.size, p.drawn = size, p.drawn && size == p.size
	return size.X, size.Y
}

func screenPixels(width, height float64) image.Point {
	scale := ebiten.Monitor().DeviceScaleFactor()
	return image.Pt(max(int(math.Round(width*scale)), 1), max(int(math.Round(height*scale)), 1))
}

// catchFault is deferred on Ebitengine's goroutine, where a panic would end the program without a word.
func catchFault(err *error) {
	if fault := recover(); fault != nil {
		*err = bundle.Fault(fault)
	}
}

func (p *player) saveReport() {
	name := fmt.Sprintf("%s %s.playtest", bundle.FileName(p.title), time.Now().Format("2006-01-02 15.04.05"))
	where, err := saveFile(name, p.played.Report())
	if err != nil {
		p.toast.show(fmt.Sprintf("The play was not saved: %v", err))
		return
	}
	p.toast.show("Saved this play as " + where)
}
