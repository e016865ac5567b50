//go:build linux

package gpu

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"diorama/assets"
	"diorama/internal/launch"
	"diorama/internal/player/playertest"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/play"
	"diorama/runtime/render"
)

// suite runs the tests inside one of Ebitengine's ticks, where pixels can be read.
type suite struct {
	*testing.M
	code int
}

func (s *suite) Update() error              { s.code = s.Run(); return ebiten.Termination }
func (s *suite) Draw(*ebiten.Image)         {}
func (s *suite) Layout(int, int) (int, int) { return 1, 1 }

func TestMain(m *testing.M) {
	display, stop, err := playertest.Screen(image.Pt(640, 480))
	if err != nil {
		fmt.Println("skipped, since these tests need Xvfb:", err)
		return
	}
	os.Setenv("DISPLAY", display)
	s := &suite{M: m, code: 1}
	if err := ebiten.RunGame(s); err != nil {
		fmt.Println(err)
	}
	stop()
	os.Exit(s.code)
}

var painter *Painter

// mustMatch draws a frame both ways, and returns the GPU's draw calls.
func mustMatch(t *testing.T, frame *paint.Canvas) (calls int) {
	t.Helper()
	if painter == nil {
		made, err := New()
		if err != nil {
			t.Fatal(err)
		}
		painter = made
	}
	target, got := newTexture(frame.Size()), image.NewRGBA(image.Rectangle{Max: frame.Size()})
	defer target.Deallocate()
	calls = painter.Draw(target, frame)
	target.ReadPixels(got.Pix)
	off := playertest.ShareOff(got, frame.Render(nil))
	if t.Logf("%.4f%% of the pixels differ; %d draw calls", 100*off, calls); off > playertest.MaxShareOff {
		t.Fail()
	}
	return calls
}

func TestEveryExampleLooksAsOnTheCPU(t *testing.T) {
	for _, example := range assets.Examples() {
		opened, err := launch.Open(launch.ExamplePrefix + example.Name)
		if err != nil {
			t.Fatal(err)
		}
		options := opened.Options()
		options.Saves = nil
		game, err := play.New(options)
		if err != nil {
			t.Fatal(err)
		}
		for range 200 {
			game.Step()
		}
		for _, size := range []image.Point{{960, 540}, {701, 450}} {
			t.Run(fmt.Sprint(example.Name, size), func(t *testing.T) {
				if calls := mustMatch(t, new(render.Renderer).Frame(game.World(), size.X, size.Y)); calls > 8 {
					t.Errorf("%d draw calls", calls)
				}
			})
		}
	}
}

// noise returns an image in which no pixel is like its neighbours, so that a wrong sample shows.
func noise(width, height int) *asset.Image {
	img, random := image.NewNRGBA(image.Rect(0, 0, width, height)), rand.NewChaCha8([32]byte{})
	random.Read(img.Pix)
	return asset.NewImage(img)
}

func canvas() *paint.Canvas {
	c := new(paint.Canvas)
	c.Reset(300, 300, color.NRGBA{20, 30, 60, 255})
	return c
}

func TestEveryKindOfLookMatchesTheCPU(t *testing.T) {
	img, box, ink := noise(12, 20), paint.Box(-24, -20, 48, 40), color.NRGBA{255, 200, 40, 220}
	star := []geom.Vec{{Y: -30}, {X: 18, Y: 24}, {X: -28, Y: -9}, {X: 28, Y: -9}, {X: -18, Y: 24}}
	picture := func(style paint.ImageStyle) func(*paint.Canvas) {
		return func(c *paint.Canvas) { c.Image(img, box, style) }
	}
	looks := map[string]func(*paint.Canvas){
		"own size": func(c *paint.Canvas) { c.Image(img, paint.Box(0, 0, 12, 20), paint.ImageStyle{}) },
		"image":    picture(paint.ImageStyle{}),
		"flipped":  picture(paint.ImageStyle{FlipX: true, FlipY: true}),
		"diagonal": picture(paint.ImageStyle{FlipDiagonal: true, FlipX: true}),
		"smooth":   picture(paint.ImageStyle{Smooth: true}),
		"tinted":   func(c *paint.Canvas) { c.Tint = ink; c.Image(img, box, paint.ImageStyle{}) },
		"clipped": func(c *paint.Canvas) {
			c.Clip = image.Rect(140, 0, 300, 160)
			c.Ellipse(box, ink)
			c.Image(img, box, paint.ImageStyle{})
		},
		"box":     func(c *paint.Canvas) { c.Rect(box, 0, ink) },
		"rounded": func(c *paint.Canvas) { c.Rect(box, 9, ink) },
		"border":  func(c *paint.Canvas) { c.RectOutline(box, 9, 2, ink) },
		"ellipse": func(c *paint.Canvas) { c.Ellipse(box, ink) },
		"ring":    func(c *paint.Canvas) { c.EllipseOutline(box, 3, ink) },
		"polygon": func(c *paint.Canvas) { c.Polygon(star, ink) },
		"lines":   func(c *paint.Canvas) { c.Polyline(star, true, 1.5, ink) },
		"text":    func(c *paint.Canvas) { c.Text("Fig 8", box.Min, paint.TextStyle{Size: 20, Color: ink}) },
	}
	for name, look := range looks {
		t.Run(name, func(t *testing.T) {
			for _, pose := range [][2]float64{{0, 1}, {0, 0.2}, {0, 1.37}, {0, 3}, {0, 8.3}, {90, 2}, {31, 1}, {31, 4.5}} {
				for _, even := range []bool{false, true} {
					c := canvas()
					c.Transform, c.Even = geom.Pose(150.3, 150, pose[0], pose[1], pose[1]), even
					look(c)
					mustMatch(t, c)
				}
			}
		})
	}
}

func TestSpritesFromOneSheetAreAHandfulOfDrawCalls(t *testing.T) {
	c, sheet := canvas(), noise(512, 512)
	for i := range 5000 {
		x, y := i%32*16, i/32%32*16
		c.Image(sheet.Cut(image.Rect(x, y, x+16, y+16)), paint.Box(float64(i*7%290), float64(i*13%283), 16, 16), paint.ImageStyle{FlipX: i%3 == 0})
	}
	if calls := mustMatch(t, c); calls > 2 {
		t.Errorf("%d draw calls", calls)
	}
}

func TestImagesThatOverflowTheAtlasOrATextureStillShow(t *testing.T) {
	c := canvas()
	c.Image(noise(maxTextureSide+200, 100), paint.Box(100-maxTextureSide, 200, maxTextureSide+200, 100), paint.ImageStyle{})
	for i := range 6 {
		c.Image(noise(500, 500-i), paint.Box(float64(40*i), -300, 500, float64(500-i)), paint.ImageStyle{})
	}
	mustMatch(t, c)
}
