package paint

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

var (
	red  = color.NRGBA{255, 0, 0, 255}
	blue = color.NRGBA{0, 0, 255, 255}
	full = color.NRGBA{255, 255, 255, 255}
)

func pt(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func picture(width, height int, draw func(c *Canvas)) *image.RGBA {
	var c Canvas
	c.Reset(width, height, color.NRGBA{})
	draw(&c)
	return c.Render(nil)
}

// area is how many pixels' worth of ink a picture holds.
func area(img *image.RGBA) (sum float64) {
	for i := 3; i < len(img.Pix); i += 4 {
		sum += float64(img.Pix[i]) / 255
	}
	return sum
}

// lettered returns an image whose pixels are told apart by their red: the rows of letters given.
func lettered(rows ...string) *asset.Image {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range row {
			img.SetNRGBA(x, y, color.NRGBA{R: row[x], A: 255})
		}
	}
	return asset.NewImage(img)
}

func letters(img *image.RGBA) string {
	var text []byte
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			text = append(text, max(img.RGBAAt(x, y).R, '.'))
		}
		text = append(text, '/')
	}
	return string(text)
}

func ball() *asset.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for i := range 32 * 32 {
		x, y := i%32, i/32
		alpha := (16 - math.Hypot(float64(x)-15.5, float64(y)-15.5)) * 64
		img.SetNRGBA(x, y, color.NRGBA{uint8(x * 8), uint8(y * 8), 200, uint8(min(max(alpha, 0), 255))})
	}
	return asset.NewImage(img)
}

func TestShapesCoverTheirArea(t *testing.T) {
	cases := map[string]struct {
		draw func(c *Canvas)
		want float64
	}{
		"rect":            {func(c *Canvas) { c.Rect(Box(-40.3, -20.6, 80.5, 41), 0, red) }, 80.5 * 41},
		"rounded rect":    {func(c *Canvas) { c.Rect(Box(-50, -40, 100, 80), 20, red) }, 8000 - 400*(4-math.Pi)},
		"small circle":    {func(c *Canvas) { c.Ellipse(Box(-10.2, -10.7, 20, 20), red) }, math.Pi * 100},
		"small rect":      {func(c *Canvas) { c.Rect(Box(-7, -2, 14, 4), 0, red) }, 56},
		"ellipse":         {func(c *Canvas) { c.Ellipse(Box(-70, -30, 140, 60), red) }, math.Pi * 70 * 30},
		"rect outline":    {func(c *Canvas) { c.RectOutline(Box(-50, -40, 100, 80), 0, 3, red) }, 8000 - 94*74},
		"ellipse outline": {func(c *Canvas) { c.EllipseOutline(Box(-20, -20, 40, 40), 4, red) }, math.Pi * (400 - 256)},
		"line":            {func(c *Canvas) { c.Line(pt(-30, -40), pt(30, 40), 2, red) }, 200},
		"dashes":          {func(c *Canvas) { c.DashedLine(pt(-50, 0), pt(50, 0), 2, 10, red) }, 100},
		"straight curve":  {func(c *Canvas) { c.Bezier(pt(-50, 0), pt(-9, 0), pt(9, 0), pt(50, 0), 3, red) }, 300},
		"triangle":        {func(c *Canvas) { c.Polygon([]geom.Vec{pt(-50, -40), pt(50, -40), pt(7, 40)}, red) }, 4000},
		"closed line":     {func(c *Canvas) { c.Polyline([]geom.Vec{pt(0, 0), pt(50, 0), pt(50, 50), pt(0, 50)}, true, 2, red) }, 400},
	}
	for name, test := range cases {
		for _, pose := range [][2]float64{{0, 1}, {33, 1}, {90, -1.5}} {
			got := area(picture(300, 300, func(c *Canvas) {
				c.Transform = geom.Pose(150, 150, pose[0], pose[1], math.Abs(pose[1]))
				test.draw(c)
			}))
			if want := test.want * pose[1] * pose[1]; math.Abs(got-want) > want*0.01 {
				t.Errorf("%s at %v covers %.1f pixels, want %.1f", name, pose, got, want)
			}
		}
	}
}

func TestImagesFlipTurnAndSnap(t *testing.T) {
	img := lettered("abc", "def")
	cases := []struct {
		want  string
		pose  geom.Affine
		to    geom.Rect
		style ImageStyle
	}{
		{".abc/.def/..../", geom.Shift(0.5, 0.49), Box(0, 0, 3, 2), ImageStyle{}},
		{".cba/.fed/..../", geom.Shift(0.5, 0.49), Box(0, 0, 3, 2), ImageStyle{FlipX: true}},
		{"def./abc./..../", geom.Shift(0, 0), Box(0, 0, 3, 2), ImageStyle{FlipY: true, Smooth: true}},
		{"ad../be../cf../", geom.Shift(0, 0), Box(0, 0, 2, 3), ImageStyle{FlipDiagonal: true}},
		{"da../eb../fc../", geom.Shift(0, 0), Box(0, 0, 2, 3), ImageStyle{FlipDiagonal: true, FlipX: true}},
		{"da../eb../fc../", geom.Pose(2, 0, 90, 1, 1), Box(0, 0, 3, 2), ImageStyle{}},
		{"abbc/abbc/deef/", geom.Pose(-1, 0, 0, 2, 2), Box(0, 0, 3, 2), ImageStyle{}},
		{"aabb/ddee/ddee/", geom.Pose(-98, -99, 0, 100, 100), Box(0, 0, 3, 2), ImageStyle{}},
	}
	for _, test := range cases {
		got := letters(picture(4, 3, func(c *Canvas) {
			c.Transform = test.pose
			c.Image(img, test.to, test.style)
		}))
		if got != test.want {
			t.Errorf("%+v under %v gives %s, want %s", test.style, test.pose, got, test.want)
		}
	}
}

func TestEvenScalingDropsNoPixel(t *testing.T) {
	for want, to := range map[string]geom.Rect{"eg./.../": Box(0, 0, 2, 1), "ace/gik/": Box(0, 0, 3, 2), "c../i../": Box(0, 0, 1, 2)} {
		got := letters(picture(3, 2, func(c *Canvas) {
			c.Even = true
			c.Image(lettered("eca", "kig"), to, ImageStyle{FlipX: true})
		}))
		if got != want {
			t.Errorf("over %v it gives %s, want %s", to, got, want)
		}
	}
}

func TestTilesMeetWithoutSeamsAtAnyZoom(t *testing.T) {
	tile := lettered("abc", "def", "ghi")
	for zoom := 0.31; zoom < 6; zoom *= 1.17 {
		got := area(picture(40, 40, func(c *Canvas) {
			c.Transform = geom.Pose(-0.5, -1.25, 0, zoom, zoom)
			for i := range 50 * 50 {
				c.Image(tile, Box(float64(i%50*3), float64(i/50*3), 3, 3), ImageStyle{FlipX: i%3 == 0})
			}
		}))
		if got != 1600 {
			t.Errorf("at zoom %.2f the tiles cover %.0f of 1600 pixels", zoom, got)
		}
	}
}

func TestTintMultipliesAndClipConfines(t *testing.T) {
	img := picture(4, 1, func(c *Canvas) {
		c.Tint, c.Clip = color.NRGBA{255, 128, 0, 128}, image.Rect(1, 0, 3, 1)
		c.Rect(Box(0, 0, 4, 1), 0, full)
	})
	if want := []byte{0, 0, 0, 0, 128, 64, 0, 128, 128, 64, 0, 128, 0, 0, 0, 0}; !bytes.Equal(img.Pix, want) {
		t.Errorf("got %v, want %v", img.Pix, want)
	}
}

// scribble draws a little of everything, taking its numbers from next.
func scribble(c *Canvas, img *asset.Image, rng *rand.Rand, next func() float64) {
	at := func() geom.Vec { return pt(next(), next()) }
	for range 60 {
		c.Transform = geom.Pose(next(), next(), next()*float64(rng.IntN(2)), 1+next()/90*float64(rng.IntN(2)), 1)
		r, ink := Box(next()/9, next()/9, next(), next()), Fade(Mix(red, blue, rng.Float64()), rng.Float64()*2)
		switch rng.IntN(9) {
		case 0:
			c.Rect(r, next()/9, ink)
		case 1:
			c.EllipseOutline(r, next()/9, ink)
		case 2:
			c.Polygon([]geom.Vec{at(), at(), at(), at()}, ink)
		case 3:
			c.Bezier(at(), at(), at(), at(), next()/30, ink)
		case 4:
			c.Text("Hi, Åsa\n1", at(), TextStyle{Size: next() / 3, Color: ink, Wrap: next()})
		case 5:
			c.DashedLine(at(), at(), 1, next()/9, ink)
		case 6:
			c.Transform = geom.Shift(math.Round(next()), math.Round(next()))
			c.Rect(Box(-60, -60, 120, 90), 0, ink)
		default:
			c.Image(img, r, ImageStyle{FlipX: rng.IntN(2) == 0, Smooth: rng.IntN(2) == 0})
		}
	}
}

func TestPixelsDependOnNeitherThreadsNorCachesNorSkippingWhatIsHidden(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var reused Canvas
	for seed := range uint64(20) {
		record := func(c *Canvas) {
			rng := rand.New(rand.NewPCG(seed, 0))
			c.Reset(400, 300, color.NRGBA{9, 9, 9, 200})
			scribble(c, ball(), rng, func() float64 { return rng.Float64() * 300 })
		}
		var fresh Canvas
		record(&fresh)
		for i := range fresh.ops {
			fresh.ops[i].opaque = false
		}
		runtime.GOMAXPROCS(1)
		want := fresh.Render(nil)
		record(&reused)
		runtime.GOMAXPROCS(4)
		if !bytes.Equal(reused.Render(nil).Pix, want.Pix) {
			t.Fatalf("seed %d gives other pixels", seed)
		}
	}
}

func TestWildNumbersLeaveTheCanvasSound(t *testing.T) {
	wild := []float64{0, -1, 1e-300, 1e9, -1e9, 1e18, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	rng := rand.New(rand.NewPCG(5, 6))
	var c Canvas
	for range 150 {
		c.Reset(90, 70, color.NRGBA{})
		scribble(&c, ball(), rng, func() float64 {
			if rng.IntN(8) == 0 {
				return wild[rng.IntN(len(wild))]
			}
			return rng.Float64() * 80
		})
		c.Render(nil)
		c.Reset(90, 70, color.NRGBA{})
		c.Rect(Box(0.5, 0, 80, 70), 0, red)
		if got := area(c.Render(nil)); math.Abs(got-5600) > 1 {
			t.Fatalf("the next frame covers %v pixels, want 5600", got)
		}
	}
}

func TestRecordingAllocatesNothing(t *testing.T) {
	var c Canvas
	img, source := ball(), rand.NewPCG(0, 0)
	rng := rand.New(source)
	next := func() float64 { return rng.Float64() * 200 }
	if n := testing.AllocsPerRun(3, func() {
		source.Seed(1, 1)
		c.Reset(400, 300, full)
		scribble(&c, img, rng, next)
	}); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestTextIsMeasuredWrappedAndElided(t *testing.T) {
	var c Canvas
	style := TextStyle{Size: 10, Font: asset.BuiltinFont("mono"), Color: red}
	letter := c.Measure("m", style)
	if got := Measure("one two\r\nthree", style); math.Abs(got.X-7*letter.X) > 1e-9 || got.Y < 2*letter.Y-0.1 {
		t.Errorf("two lines measure %v; a letter is %v", got, letter)
	}
	if got := c.Elide("abcdefgh", style, 5.5*letter.X); got != "abcd…" {
		t.Errorf("elided to %q", got)
	}
	style.Wrap = 8.5 * letter.X
	if got, want := Measure("one two three fourteenth", style), Measure("one two\nthree\nfourteen\nth", style); got != want {
		t.Errorf("wrapped text measures %v, want %v", got, want)
	}
	style.Size, style.Wrap = 30, 0
	upright := area(picture(200, 200, func(c *Canvas) { c.Text("Bog", pt(50, 50), style) }))
	turned := area(picture(200, 200, func(c *Canvas) {
		c.Transform = geom.Pose(100, 100, 40, 1, 1)
		c.Text("Bog", pt(0, 0), style)
	}))
	if upright < 100 || math.Abs(upright-turned) > upright/50 {
		t.Errorf("text covers %.1f pixels upright and %.1f turned", upright, turned)
	}
}

func TestShadedBoxesLookLikeOutlinedOnes(t *testing.T) {
	for _, radius := range []float64{0, 3, 15} {
		for angle := 7.0; angle < 180; angle += 19 {
			box, pose := Box(-25, -15, 50, 30), geom.Pose(40.3, 39.6, angle, 1.2, -1.2)
			shaded := picture(80, 80, func(c *Canvas) { c.Transform = pose; c.Rect(box, radius, red) })
			outlined := picture(80, 80, func(c *Canvas) { c.Transform = pose; c.RectOutline(box, radius, 15, red) })
			for i := 3; i < len(shaded.Pix); i += 4 {
				if a, b := int(shaded.Pix[i]), int(outlined.Pix[i]); max(a-b, b-a) > 40 {
					t.Fatalf("radius %v at %v°: pixel %d has alpha %d, not %d", radius, angle, i/4, a, b)
				}
			}
		}
	}
}
