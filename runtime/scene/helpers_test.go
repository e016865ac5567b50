package scene_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
	"diorama/runtime/world"
)

// opened is a scene along with its registry.
type opened struct {
	*scene.File
	registry *world.Registry
}

// tryOpen opens the first of some files, given as name, text, name, text and so on.
func tryOpen(files ...string) (opened, error) {
	folder := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		folder[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	registry := builtin.NewRegistry()
	f, err := scene.OpenFS(folder, files[0], registry)
	return opened{f, registry}, err
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func open(t failer, files ...string) opened {
	t.Helper()
	f, err := tryOpen(files...)
	if err != nil {
		t.Fatalf("%s\n%s", diag.From(err, diag.Place{}).String(), files[1])
	}
	return f
}

func (o opened) json() string { return string(scene.Marshal(o.Scene, o.registry, "a.scene.json")) }
func (o opened) mms() string  { return string(scene.Marshal(o.Scene, o.registry, "a.mms")) }

func (o opened) problems() string {
	var lines []string
	for _, d := range o.Check(o.registry) {
		lines = append(lines, d.String())
	}
	return strings.Join(lines, "\n")
}

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("missing %q in:\n%s", part, got)
		}
	}
}

// squeezed returns text with each run of spaces and line breaks as one space.
func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }
