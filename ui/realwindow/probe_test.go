//go:build unix

package realwindow

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"reflect"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"diorama/runtime/geom"
	"diorama/ui"
	"diorama/ui/kit/display"
)

// childVariable is set in the copy of the test program that is the editor.
const childVariable = "DIORAMA_REAL_WINDOW"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	app, err := display.Open()
	if err == nil {
		go answer(app)
		err = ui.Run(app, os.Args[1])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// screen is what the editor shows. Places are in Fyne's units, whatever the scale.
type screen struct {
	Title string
	Spots []spot
	// Scene maps the viewport's world to the window, and Viewport is where it shows.
	Scene    geom.Affine
	Viewport image.Rectangle
	Frames   int // how often the viewport has been drawn since it was first seen
}

// counted is the viewport's picture, whose frames are counted.
var counted struct {
	picture *canvas.Raster
	frames  int
}

func countFrames(picture *canvas.Raster) int {
	if draw := picture.Generator; counted.picture != picture {
		counted.picture, picture.Generator = picture, func(width, height int) image.Image {
			counted.frames++
			return draw(width, height)
		}
	}
	return counted.frames
}

// spot is a text on the screen, or the tooltip of a control.
type spot struct {
	Text   string
	Tip    bool
	Box    image.Rectangle
	Cut    bool // by the edge of the window, and not by something that scrolls
	Floats bool // over the rest, as a toast does
}

// answer writes a screen for each line that it reads, and ends the editor with its input.
func answer(app fyne.App) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		seen := make(chan screen, 1)
		fyne.Do(func() { afterTwoFrames(func() { seen <- look(app) }) })
		json.NewEncoder(os.Stdout).Encode(<-seen)
	}
	os.Exit(0)
}

// afterTwoFrames waits for one frame that takes in the input and lays out what it changed, and one more.
func afterTwoFrames(then func()) {
	frames, ticker := 0, fyne.NewAnimation(time.Hour, nil)
	ticker.Tick = func(float32) {
		if frames++; frames == 2 {
			go fyne.Do(func() {
				ticker.Stop()
				then()
			})
		}
	}
	ticker.Start()
}

// look lists what can be reached: the top pop-up if there is one, and else the window's content.
func look(app fyne.App) screen {
	windows := app.Driver().AllWindows()
	if len(windows) == 0 {
		return screen{}
	}
	c := windows[0].Canvas()
	root := c.Content()
	if top := c.Overlays().Top(); top != nil {
		root = top
	}
	w := walker{screen: screen{Title: windows[0].Title()}}
	w.window = boxOf(fyne.Position{}, c.Size())
	w.walk(root, fyne.Position{}, w.window)
	return w.screen
}

type walker struct {
	screen
	window   image.Rectangle
	floating bool
}

func boxOf(at fyne.Position, size fyne.Size) image.Rectangle {
	return image.Rect(int(at.X), int(at.Y), int(at.X+size.Width), int(at.Y+size.Height))
}

func (w *walker) add(text string, tip bool, box, clip image.Rectangle) {
	if text != "" && box.Overlaps(clip) {
		w.Spots = append(w.Spots, spot{text, tip, box.Intersect(clip), clip == w.window && !box.In(clip), w.floating})
	}
}

func (w *walker) walk(o fyne.CanvasObject, at fyne.Position, clip image.Rectangle) {
	if o == nil || !o.Visible() {
		return
	}
	at = at.Add(o.Position())
	box := boxOf(at, o.Size())
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *canvas.Text:
		size := o.MinSize()
		spare := o.Size().Max(size).Subtract(size)
		w.add(o.Text, false, boxOf(at.AddXY(spare.Width*float32(o.Alignment)/2, spare.Height/2), size), clip)
	case *fyne.Container:
		if children = o.Objects; o.Layout == nil && !w.floating {
			w.floating = true
			defer func() { w.floating = false }()
		}
	case fyne.Widget:
		w.add(tipOf(o), true, box, clip)
		children = test.WidgetRenderer(o).Objects()
	}
	if view, ok := o.(interface{ Transform() geom.Affine }); ok {
		w.Scene = geom.Shift(float64(box.Min.X), float64(box.Min.Y)).Mul(view.Transform())
		w.Viewport, w.Frames = box, countFrames(children[0].(*canvas.Raster))
	}
	switch o.(type) {
	case fyne.Scrollable, *container.Clip:
		clip = clip.Intersect(box)
	}
	for _, child := range children {
		w.walk(child, at, clip)
	}
}

// tipOf returns the text of the widgets.Tooltip that a widget embeds.
func tipOf(o fyne.Widget) string {
	v := reflect.Indirect(reflect.ValueOf(o))
	if v.Kind() != reflect.Struct {
		return ""
	}
	if f, ok := v.Type().FieldByName("Tip"); ok && f.Type.Kind() == reflect.String {
		if tip, err := v.FieldByIndexErr(f.Index); err == nil {
			return tip.String()
		}
	}
	return ""
}
