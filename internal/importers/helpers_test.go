package importers

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/render"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// sheet returns a PNG of two 2×2 tiles side by side. The red of each pixel is a letter:
//
//	ab ef
//	cd gh
func sheet() string {
	img := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	for i, letter := range "abefcdgh" {
		img.SetNRGBA(i%4, i/4, color.NRGBA{R: uint8(letter), A: 255})
	}
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err)
	}
	return out.String()
}

// folderWith writes files, given as name, text, name, text and so on, and art/sheet.png. It returns the first one's path.
func folderWith(t testing.TB, files ...string) string {
	folder := t.TempDir()
	files = append(files, "art/sheet.png", sheet())
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(folder, files[i])
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(files[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, files[0])
}

// importBeside imports a map into a new scene in its folder, and puts that scene's components in the registry.
func importBeside(ctx context.Context, name string, registry *world.Registry, progress func(float64, string)) (*scene.File, error) {
	f, err := scene.Build(name, value.Record(), registry)
	if err != nil {
		return nil, err
	}
	made, err := Import(ctx, name, Options{Into: f.Scene, Folder: filepath.Dir(name), Progress: progress})
	if err != nil {
		return nil, err
	}
	f.Scene, f.Problems = made.Scene, made.Problems
	scene.Register(f.Scene, registry)
	return f, nil
}

// imported is a map as it plays after being saved and opened again.
type imported struct {
	*world.World
	t        *testing.T
	saved    string
	problems string
}

func importFiles(t *testing.T, files ...string) imported {
	t.Helper()
	name, registry := folderWith(t, files...), builtin.NewRegistry()
	if !IsMap(name) {
		t.Fatalf("%s is not taken for a map", files[0])
	}
	f, err := importBeside(t.Context(), name, registry, nil)
	if err != nil {
		t.Fatal(diag.From(err, diag.Place{}).String())
	}
	m := imported{t: t, saved: string(scene.Marshal(f.Scene, registry, ".json")), World: world.New(registry, 1)}
	for _, d := range f.Check(registry) {
		m.problems += strings.TrimPrefix(d.String(), filepath.Dir(name)) + "\n"
	}
	if f, err = scene.Parse(name+".json", []byte(m.saved), registry); err == nil {
		err = m.Load(world.Source{Scene: f.Scene, Assets: f.Assets})
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func (m imported) find(selector string) *world.Thing {
	m.t.Helper()
	found := m.Scene().Resolve(value.Str(selector))
	if found == nil {
		m.t.Fatalf("nothing matches %s in\n%s", selector, m.saved)
	}
	return found
}

func (m imported) wantAt(selector string, x, y float64) {
	m.t.Helper()
	if got := m.find(selector).Position(); got.Sub(geom.Vec{X: x, Y: y}).Len() > 1e-6 {
		m.t.Errorf("%s is at %v, want (%v, %v)", selector, got, x, y)
	}
}

// wantPicture compares the screenshot with rows of the sheet's letters, where "." is anything else.
func (m imported) wantPicture(rows ...string) {
	m.t.Helper()
	img := new(render.Renderer).Game(m.World, nil)
	var got []byte
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if letter := img.RGBAAt(x, y).R; letter >= 'a' && letter <= 'h' {
				got = append(got, letter)
			} else {
				got = append(got, '.')
			}
		}
		got = append(got, '\n')
	}
	if want := strings.Join(rows, "\n") + "\n"; string(got) != want {
		m.t.Errorf("drew\n%swant\n%s%s", got, want, m.problems)
	}
}

func (m imported) wantSaved(parts ...string) {
	m.t.Helper()
	doc, _ := value.Parse(m.saved)
	wantAll(m.t, doc.JSON(), parts...)
}

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("missing %s in:\n%s", part, got)
		}
	}
}

var literalToken = regexp.MustCompile(`"[^"]*"|-?\d+|null`)

// withExtremes returns a map with a few of its numbers and words replaced.
func withExtremes(text string, random *rand.Rand) string {
	extremes := []string{"0", "-1", "1", "3", "0.5", "-4000", "4294967295", "1e308", "-1e308", "null", "", "isometric", "=x"}
	return literalToken.ReplaceAllStringFunc(text, func(old string) string {
		if random.IntN(30) > 0 {
			return old
		}
		if strings.HasPrefix(old, `"`) {
			return `"` + extremes[random.IntN(len(extremes))] + `"`
		}
		return extremes[random.IntN(len(extremes)-3)]
	})
}

// fuzzMap holds that no file panics, and that what imports can be checked, saved and opened again.
func fuzzMap(f *testing.F, name string, seeds ...string) {
	path, random := folderWith(f, name, ""), rand.New(rand.NewPCG(1, 2))
	for _, seed := range seeds {
		f.Add(seed)
		for range 100 {
			f.Add(withExtremes(seed, random))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		registry := builtin.NewRegistry()
		if file, err := importBeside(t.Context(), path, registry, nil); err == nil {
			file.Check(registry)
			if _, err := scene.Parse("a.json", scene.Marshal(file.Scene, registry, "a.json"), registry); err != nil {
				t.Fatal(err)
			}
		}
	})
}
