package play

import (
	"strings"
	"testing"
	"testing/fstest"

	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// session is a recorded game in a test.
type session struct {
	testing.TB
	*Game
}

// start plays a scene. More are given as a name and then a text.
func start(t testing.TB, text string, more ...string) session {
	t.Helper()
	files := fstest.MapFS{"first.scene.json": {Data: []byte(text)}}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = &fstest.MapFile{Data: []byte(more[i+1])}
	}
	return begin(t, Options{Scene: read(t, text), Path: "first.scene.json", FS: files, Seed: 1, Record: true})
}

func read(t testing.TB, text string) *record.Scene {
	t.Helper()
	file, err := scene.Parse("first.scene.json", []byte(text), builtin.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	return file.Scene
}

func begin(t testing.TB, options Options) session {
	t.Helper()
	g, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	return session{t, g}
}

// edit has the game take up another edition of its first scene, as the editor does.
func (s session) edit(text string) {
	s.Helper()
	s.options.Open = func(string) (*record.Scene, error) { return read(s.TB, text), nil }
	s.levels[s.first].supplied = true
	if err := s.Reopen(); err != nil {
		s.Fatal(err)
	}
}

func (s session) steps(count int) {
	for range count {
		s.Step()
	}
}

func (s session) key(name string, down bool) { s.Input(world.Input{Key: name, Down: down}) }

func (s session) id(selector string) value.ThingID {
	return s.World().Scene().Resolve(value.Str(selector)).ID()
}

func (s session) state() value.Value { return s.World().Snapshot().Data() }

func (s session) eval(source string) string {
	s.Helper()
	result, err := s.Eval(source)
	if err != nil {
		s.Fatal(err)
	}
	defer s.Settle()
	return script.JSON(s.World(), result)
}

func (s session) expect(source, want string) {
	s.Helper()
	if got := s.eval(source); got != want {
		s.Errorf("at frame %d, %s is %s, want %s; log: %s", s.Frame(), source, got, want, s.logged())
	}
}

func (s session) logged() string {
	var lines []string
	for _, e := range s.Game.Log().Entries() {
		lines = append(lines, e.Error())
	}
	return strings.Join(lines, "\n")
}

// difference returns the path to the first place where two Values differ, and what each has there.
func difference(a, b value.Value) string {
	if a.Kind() == b.Kind() && a.Len() == b.Len() {
		for i, item := range a.Items() {
			if !item.Equal(b.Item(i)) {
				return "[" + item.Get("name").Str() + item.Get("type").Str() + "]" + difference(item, b.Item(i))
			}
		}
		for _, m := range a.Members() {
			if !m.Value.Equal(b.Get(m.Key)) {
				return "." + m.Key + difference(m.Value, b.Get(m.Key))
			}
		}
	}
	return ": " + a.String() + " and " + b.String()
}
