package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"diorama/runtime/geom"
	"diorama/runtime/render"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

type pixels = map[image.Point]color.RGBA

func square(keys string, more ...string) string {
	return fmt.Sprintf(`{%s, "components": [%s]}`, keys, strings.Join(append(more, `{"type": "shape"}`), ","))
}

func TestThingsAreDrawnByLayerThenDocumentOrderWithThePinnedInFront(t *testing.T) {
	s := preview(t, strings.Join([]string{
		square(`"x": 160, "y": 50, "color": "white", "layer": -5`, `{"type": "hud"}`),
		square(`"x": 30, "y": 50, "color": "red", "layer": 1`),
		square(`"x": 50, "y": 50, "color": "lime"`),
		square(`"x": 70, "y": 50, "color": "blue"`),
		square(`"x": 150, "y": 50, "color": "red", "layer": 9`),
		square(`"x": 110, "y": 50, "visible": false, "children": [` + square(`"y": 30`) + `]`),
	}, ","))
	s.mustShow(pixels{{40, 50}: red, {50, 50}: lime, {60, 50}: blue, {150, 50}: white, {140, 50}: red, {110, 50}: black, {110, 80}: black})
}

func TestChildrenTurnAndScaleWithTheirParent(t *testing.T) {
	s := preview(t, `{"x": 100, "y": 10, "rotation": 90, "scaleX": 2, "children": [`+square(`"x": 20`)+`]}`)
	if got := s.inked(); got != image.Rect(84, 18, 116, 82) {
		t.Errorf("the child covers %v", got)
	}
}

func TestShapesAreHitWhereTheyArePainted(t *testing.T) {
	for _, kind := range []string{"rect", "ellipse", "triangle", "diamond", "star", "polygon"} {
		s := preview(t, `{"x": 100, "y": 50, "rotation": 20, "components": [{"type": "shape", "fields": {"kind": "`+kind+`", "width": 90, "height": 60, "radius": 20}}]}`)
		picture := s.picture()
		for i := range 200 * 100 {
			x, y := i%200, i/200
			if hit := s.ThingAt(geom.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}) != nil; picture.RGBAAt(x, y) == map[bool]color.RGBA{true: black, false: white}[hit] {
				t.Fatalf("%s: pixel (%d, %d) is %v, but hit is %v", kind, x, y, picture.RGBAAt(x, y), hit)
			}
		}
	}
}

func TestAHealthBarShowsHitPointsOverLaterThingsAndFlashes(t *testing.T) {
	s := playing(t, square(`"name": "hero", "x": 100, "y": 60`, `{"type": "healthBar", "fields": {"fill": "lime"}}`)+","+
		square(`"x": 100, "y": 30, "scaleX": 3, "color": "blue", "layer": 5`))
	s.mustShow(pixels{{82, 36}: lime, {117, 36}: lime, {125, 36}: blue})
	s.run("hero", "health", "damage", `{"amount": 9}`)
	s.mustShow(pixels{{117, 36}: white})
	s.wait(30)
	s.mustShow(pixels{{105, 36}: lime})
	if got := s.picture().RGBAAt(112, 36); got.G > 40 || s.get("hero", "healthBar.flash").Num() != 0 {
		t.Errorf("the lost part is still %v", got)
	}
}

func TestTextShowsLiveExpressionsOnlyWhereItsAuthorWroteThem(t *testing.T) {
	label := func(text string) string {
		return `{"name": "label", "x": 100, "y": 50, "components": [{"type": "text", "fields": {"size": 14, "text": "` + text + `"}}]}`
	}
	mustRead := func(s *stage, text string) {
		t.Helper()
		want := playing(t, label(""))
		want.run("label", "text", "setText", `{"text": "`+text+`"}`)
		if !bytes.Equal(s.picture().Pix, want.picture().Pix) || s.inked().Empty() || len(s.logged) > 0 {
			t.Errorf("it does not read %q, but %v; logged %v", text, s.get("label", "text.shown"), s.logged)
		}
	}
	s := preview(t, label("{{Got}} {vars.score} {"))
	mustRead(s, "{Got} 7 {")
	s.Start()
	s.Vars()[0] = value.Num(0.1 + 0.2)
	s.wait(1)
	mustRead(s, "{Got} 0.3 {")
	s.find("label").Set("text.text", value.Str("{vars.score}"))
	s.wait(1)
	if got := s.get("label", "text.shown").Str(); got != "{vars.score}" {
		t.Errorf("text from play became %q", got)
	}
}

func TestTheCameraFollowsWithinItsBoundsAndTheHUDStaysPut(t *testing.T) {
	s := playing(t, square(`"name": "hero", "x": 500.4, "y": 300, "color": "red"`)+`,
		{"name": "eye", "components": [{"type": "camera", "fields": {"follow": "#hero", "zoom": 2, "bounds": {"width": 1000}}}]},`+
		square(`"x": -16, "y": -16, "color": "blue"`, `{"type": "hud", "fields": {"anchor": "bottomRight"}}`))
	s.mustShow(pixels{{69, 19}: red, {66, 50}: black, {168, 68}: blue, {167, 68}: black})
	s.find("hero").X = 16
	s.wait(1)
	s.mustShow(pixels{{0, 50}: red, {63, 50}: red, {64, 50}: black, {168, 68}: blue})
	still := s.View()
	s.run("eye", "camera", "shake", `{"strength": 10, "seconds": 0.5}`)
	s.wait(3)
	if s.mustShow(pixels{{168, 68}: blue, {167, 68}: black}); s.View() == still {
		t.Error("it does not shake")
	}
	s.find("hero").Destroy()
	if s.wait(27); s.View() != still {
		t.Errorf("it came to rest at %v, not %v", s.View(), still)
	}
}

func TestASmoothCameraLagsAndCatchesUp(t *testing.T) {
	s := playing(t, `{"name": "hero", "components": [{"type": "camera", "fields": {"smoothing": 0.5}}]}`)
	s.find("hero").X = 100
	s.wait(30)
	lagging := s.View().X
	if s.wait(300); lagging != 100-63 || s.View().X != 0 {
		t.Errorf("the view moved by %v and then by %v", lagging, s.View().X)
	}
}

func TestAButtonTakesItsClickAndLooksHoveredAndPressed(t *testing.T) {
	s := playing(t, `{"name": "go", "x": 100, "y": 50, "components": [{"type": "button", "fields": {"key": "Return"}}]}`)
	presses, looks := s.count("go", "button.pressed"), map[color.RGBA]bool{}
	click := []world.Input{{Key: "MouseLeft", Down: true}, {Key: "MouseLeft"}}
	for _, input := range [][]world.Input{nil, {{At: geom.Vec{X: 100, Y: 50}}}, click} {
		s.Tick(input...)
		looks[s.picture().RGBAAt(30, 50)] = true
	}
	if *presses != 1 || len(looks) != 3 || s.KeyPressed("MouseLeft") {
		t.Errorf("%d presses, %d looks", *presses, len(looks))
	}
	s.Tick(world.Input{Key: "Return", Down: true})
	s.find("go").Set("button.interactive", value.Bool(false))
	if s.Tick(click...); *presses != 2 {
		t.Errorf("%d presses, want 2", *presses)
	}
}

func TestFittedPicturesAndThumbnailsHoldTheWhole(t *testing.T) {
	var r render.Renderer
	s := preview(t, square(`"name": "a", "x": 195, "y": 50, "color": "red", "children": [`+square(`"x": 32, "color": "blue"`)+`]`))
	if wide := r.Frame(s.World, 600, 200).Render(nil); wide.RGBAAt(499, 100) != red || wide.RGBAAt(500, 100) != black {
		t.Error("the view does not end at its bars")
	}
	if thumb := r.Thumbnail(s.find("a"), 16, 16); thumb.RGBAAt(0, 8) != red || thumb.RGBAAt(15, 8) != blue || thumb.RGBAAt(8, 2).A != 0 {
		t.Error("the thumbnail is not the two squares side by side")
	}
}

func TestPixelArtGrowsOnlyByWholeMultiples(t *testing.T) {
	s := preview(t, "")
	if fit := render.Fit(s.World, 500, 300); fit.A != 2.5 {
		t.Errorf("other art is enlarged %v times", fit.A)
	}
	scene := s.Source().Scene
	scene.Settings = scene.Settings.With("pixelArt", value.Bool(true))
	if fit := render.Fit(s.World, 500, 300); fit != (geom.Affine{A: 2, D: 2, X: 50, Y: 50}) {
		t.Errorf("pixel art is placed by %v", fit)
	}
	if fit := render.Fit(s.World, 100, 100); fit.A != 0.5 {
		t.Errorf("in a small window it is scaled by %v", fit.A)
	}
}
