package render_test

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/render"
	"diorama/runtime/value"
)

func thing(component, fields string) string {
	return `{"name": "it", "x": 100, "y": 50, "components": [{"type": "` + component + `", "fields": {` + fields + `}}]}`
}

func TestASpriteIsHitByTheAlphaOfTheFrameThatShows(t *testing.T) {
	for _, fields := range []string{`"image": "hero.json", "frame": 6, "flipX": true`, `"image": "coin.png", "frameWidth": 32, "frame": 2`,
		`"image": "tiles.png", "region": {"x": 192, "width": 33, "height": 31}, "flipY": true`} {
		s := preview(t, thing("sprite", fields))
		picture := s.picture()
		for i := range 200 * 100 {
			x, y := i%200, i/200
			if hit := s.ThingAt(geom.Vec{X: float64(x) + 0.25, Y: float64(y) + 0.25}) != nil; hit != (picture.RGBAAt(x, y) != black) {
				t.Fatalf("%s: pixel (%d, %d) is %v, but hit is %v", fields, x, y, picture.RGBAAt(x, y), hit)
			}
		}
	}
}

func TestClipsKeepTimeAndFinishOnce(t *testing.T) {
	s := playing(t, thing("sprite", `"image": "hero.json", "clip": "walk", "clips": [{"name": "wave", "frames": "6, 1-0", "fps": 30, "loop": false}]`))
	finished := s.count("it", "sprite.finished")
	frames := func(ticks int) (shown string) {
		for range ticks {
			shown += s.get("it", "sprite.frame").String()
			s.wait(1)
		}
		return shown
	}
	if got := frames(28); got != "2222222333333444444455555522" { // 110 ms is 6.6 ticks
		t.Errorf("walk shows %s", got)
	}
	s.run("it", "sprite", "play", `{"clip": "wave"}`)
	first := frames(3)
	s.run("it", "sprite", "play", `{"clip": "Wave"}`)
	if got := first + frames(6); got != "661100000" || *finished != 1 || s.is("it", "sprite", "isPlaying", `{"clip": "wave"}`) {
		t.Errorf("wave shows %s and finished %d times", got, *finished)
	}
	s.run("it", "sprite", "play", `{"clip": "wave"}`)
	s.run("it", "sprite", "play", `{"clip": "wolk"}`)
	if got := frames(1); got != "6" || len(s.logged) != 1 || s.logged[0].Hint != `try "walk"` {
		t.Errorf("shows %s; logged %v", got, s.logged)
	}
}

func TestBadArtIsNamedAndTheSceneStillDraws(t *testing.T) {
	for want, object := range map[string]string{
		`"gone.png" is missing`:           thing("sprite", `"image": "gone.png"`),
		`the image "coin.wav": it is not`: thing("sprite", `"image": "coin.wav"`),
		`no clip "wolk"`:                  thing("sprite", `"image": "hero.json", "clip": "wolk"`),
		"there is no frame 9":             thing("sprite", `"image": "hero.json", "clips": [{"frames": "0-9"}]`),
		"region lies outside":             thing("sprite", `"image": "gem.png", "region": {"x": 99}`),
		`"gone.ttf" is missing`:           thing("text", `"font": "gone.ttf"`),
		`"set.png" is missing`:            thing("tilemap", `"tileSets": [{"image": "set.png"}], "cells": ["1"]`),
		`"two", is not a tile`:            thing("tilemap", `"tileSets": [{"image": "tiles.png"}], "cells": ["1 two"]`),
	} {
		s := preview(t, object)
		if len(s.problems) != 1 || !strings.Contains(s.problems[0].String(), want) || s.problems[0].Line == 0 || s.inked().Empty() {
			t.Errorf("got %v and a picture in %v; want %s", s.problems, s.inked(), want)
		}
	}
}

func TestSetTileChangesPictureAndSolidsAndRewinds(t *testing.T) {
	s := playing(t, thing("tilemap", `"tileSets": [{"image": "tiles.png"}], "solid": true, "cells": [". 5"]`))
	before, snapshot := s.inked(), s.Snapshot()
	s.run("it", "tilemap", "setTile", `{"column": -1, "row": -1, "tile": 4}`)
	s.run("it", "tilemap", "setTileAt", `{"x": 140, "y": 60, "tile": 0}`)
	if got := s.inked(); before != image.Rect(132, 50, 164, 82) || got != image.Rect(68, 18, 100, 50) {
		t.Errorf("tiles cover %v and then %v", before, got)
	}
	if !s.is("it", "tilemap", "isSolid", `{"x": 99, "y": 49}`) || s.is("it", "tilemap", "hasTile", `{"x": 140, "y": 60}`) ||
		s.run("it", "tilemap", "getTile", `{"column": -1, "row": -1}`).Int() != 4 {
		t.Errorf("the cells are %v", s.get("it", "tilemap.cells"))
	}
	if s.Restore(snapshot); s.inked() != before {
		t.Error("the old tiles do not come back")
	}
}

func TestParticlesStayBehindRewindAndEnd(t *testing.T) {
	s := playing(t, thing("particles", `"running": false, "burstAtStart": 50, "speed": 30, "destroyWhenDone": true`))
	s.wait(10)
	snapshot := s.Snapshot()
	s.find("it").X = 900
	s.wait(10)
	later := s.picture()
	if box := s.inked(); !image.Pt(100, 50).In(box) || box.Dx() < 15 || box.Dx() > 30 {
		t.Errorf("they cover %v", box)
	}
	s.Restore(snapshot)
	if s.wait(10); !bytes.Equal(s.picture().Pix, later.Pix) {
		t.Error("a rewind gives other particles")
	}
	if s.wait(41); s.find("it") != nil || s.Random() != playing(t, "").Random() {
		t.Error("the emitter lives on, or drew on the game's random numbers")
	}
}

func TestParticlesComeAtTheirRateAndAreCapped(t *testing.T) {
	s := playing(t, thing("particles", `"rate": 7`))
	if s.wait(600); s.get("it", "particles.made").Int() != 70 || s.get("it", "particles.puffs").Len() > 8 {
		t.Errorf("made %v, keeps %v", s.get("it", "particles.made"), s.get("it", "particles.puffs"))
	}
	for range 50 {
		s.run("it", "particles", "burst", `{"count": 5000}`)
	}
	if kept := s.get("it", "particles.puffs").Len(); kept > 3 {
		t.Errorf("keeps %d bursts", kept)
	}
}

type transcript []string

func (s *transcript) Play(_ value.ThingID, _ *asset.Library, file string, volume, _ float64, loop bool) {
	*s = append(*s, fmt.Sprint(file, " ", volume, " ", loop))
}

func (s *transcript) Stop(value.ThingID) { *s = append(*s, "stop") }

func TestALoopIsKeptAliveUntilItsThingGoes(t *testing.T) {
	s, heard := preview(t, thing("sound", `"file": "music.wav", "loop": true, "autoplay": true`)), transcript{}
	s.Speaker = &heard
	s.Start()
	s.find("it").Set("sound.volume", value.Num(0.5))
	s.wait(1)
	s.run("it", "sound", "playFile", `{"file": "coin.wav"}`)
	s.find("it").Destroy()
	s.wait(2)
	if want := []string{"stop", "music.wav 1 true", "music.wav 0.5 true", "coin.wav 0.5 false", "stop"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

func benchmarkFrames(b *testing.B, s *stage) {
	var r render.Renderer
	var frame *image.RGBA
	b.ReportAllocs()
	for b.Loop() {
		frame = r.Frame(s.World, 1280, 720).Render(frame)
	}
}

// BenchmarkGoalFrame draws whole Worlds at 1280×720.
func BenchmarkGoalFrame(b *testing.B) {
	for name, components := range map[string]string{
		"5000 sprites":    `{"type": "sprite", "fields": {"image": "gem.png"}}`,
		"5000 animations": `{"type": "sprite", "fields": {"image": "hero.json", "clip": "walk", "flipX": true}}`,
		"5000 shapes":     `{"type": "shape", "fields": {"kind": "ellipse", "width": 12, "height": 12}}`,
	} {
		objects := make([]string, 5000)
		for i := range objects {
			objects[i] = fmt.Sprintf(`{"x": %d, "y": %d, "components": [%s]}`, i*7919%1280, i*104729%719, components)
		}
		b.Run(name, func(b *testing.B) { benchmarkFrames(b, sized(b, 1280, 720, strings.Join(objects, ","))) })
	}
}

// BenchmarkGoalLargeTileMap reads a scene with a 1,000×1,000 map, checks it and draws its first frame.
func BenchmarkGoalLargeTileMap(b *testing.B) {
	rows := slices.Repeat([]string{`"` + strings.Repeat("12 5h 9+17 . ", 250) + `"`}, 1000)
	for b.Loop() {
		sized(b, 1280, 720, thing("tilemap", `"tileSets": [{"image": "tiles.png"}], "cells": [`+strings.Join(rows, ",")+`]`)).picture()
	}
}
