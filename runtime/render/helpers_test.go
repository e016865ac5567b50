package render_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/assets/starter"
	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/render"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var (
	black = color.RGBA{A: 255}
	white = color.RGBA{255, 255, 255, 255}
	red   = color.RGBA{R: 255, A: 255}
	lime  = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
)

// stage is a 200×100 scene on black, among the starter art.
type stage struct {
	*world.World
	t        testing.TB
	problems []diag.Diagnostic
	logged   []diag.Diagnostic
}

// variables is a Compiler whose only expressions are the names of variables.
type variables struct{ world.Compiler }

func (variables) Expression(source string, _ *world.Definition) *world.Body {
	return &world.Body{Run: func(c *world.Call) {
		n, err := c.World.VarIndex(source[min(len("vars."), len(source)):])
		if err != nil {
			c.Throw(err)
		}
		c.Result = c.World.Vars()[n]
	}}
}

func preview(t testing.TB, objects string) *stage { return sized(t, 200, 100, objects) }

func sized(t testing.TB, width, height int, objects string) *stage {
	t.Helper()
	registry := builtin.NewRegistry()
	file, err := scene.Parse("test.scene.json", fmt.Appendf(nil, `{"settings": {"width": %d, "height": %d, "background": "black"},
		"variables": {"score": 7}, "objects": [%s]}`, width, height, objects), registry)
	if err != nil {
		t.Fatal(err)
	}
	file.Assets = asset.New(starter.Files(), "")
	s := &stage{World: world.New(registry, 1), t: t, problems: file.Check(registry)}
	s.Peek = func(_ *world.Thing, source string) value.Value {
		n, _ := s.VarIndex(strings.TrimPrefix(source, "vars."))
		return s.Vars()[n]
	}
	s.Log = func(d diag.Diagnostic) { s.logged = append(s.logged, d) }
	if err := s.Load(world.Source{Scene: file.Scene, Assets: file.Assets, Compiler: variables{}}); err != nil {
		t.Fatal(err)
	}
	return s
}

func playing(t testing.TB, objects string) *stage {
	t.Helper()
	s := preview(t, objects)
	if len(s.problems) > 0 {
		t.Fatal(s.problems)
	}
	s.Start()
	return s
}

func (s *stage) wait(ticks int) {
	for range ticks {
		s.Tick()
	}
}

func (s *stage) find(name string) *world.Thing { return s.Scene().Resolve(value.Str("#" + name)) }

func (s *stage) get(name, path string) value.Value {
	s.t.Helper()
	v, err := s.find(name).Get(path)
	if err != nil {
		s.t.Fatal(err)
	}
	return v
}

func (s *stage) run(name, component, action, params string) value.Value {
	s.t.Helper()
	given, _ := value.Parse(params)
	result, err := s.find(name).Run(component, action, given)
	if err != nil {
		s.t.Fatal(err)
	}
	return result
}

func (s *stage) is(name, component, condition, params string) bool {
	s.t.Helper()
	given, _ := value.Parse(params)
	holds, err := s.find(name).Check(component, condition, given)
	if err != nil {
		s.t.Fatal(err)
	}
	return holds
}

// count attaches a component to a Thing that counts one of its events.
func (s *stage) count(name, event string) *int {
	s.t.Helper()
	times := new(int)
	def, err := world.Declare(world.Definition{ID: "counter", Handlers: []world.Handler{{Event: event, Body: &world.Body{Run: func(*world.Call) { *times++ }}}}})
	if err == nil {
		err = s.Registry().Register(def)
	}
	if err == nil {
		_, err = s.find(name).Attach("counter", value.Value{})
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return times
}

// picture is the game's view. DIORAMA_PICTURES names a folder to keep it in, to look at.
func (s *stage) picture() *image.RGBA {
	picture := new(render.Renderer).Game(s.World, nil)
	if folder := os.Getenv("DIORAMA_PICTURES"); folder != "" {
		if f, err := os.Create(filepath.Join(folder, s.t.Name()+".png")); err == nil {
			png.Encode(f, picture)
			f.Close()
		}
	}
	return picture
}

func (s *stage) mustShow(want map[image.Point]color.RGBA) {
	s.t.Helper()
	picture := s.picture()
	for at, colour := range want {
		if got := picture.RGBAAt(at.X, at.Y); got != colour {
			s.t.Errorf("tick %d: pixel %v is %v, want %v", s.Now(), at, got, colour)
		}
	}
}

// inked returns the box around all that is not black.
func (s *stage) inked() (box image.Rectangle) {
	picture := s.picture()
	for i := range 200 * 100 {
		if x, y := i%200, i/200; picture.RGBAAt(x, y) != black {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}
