package builtin_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"diorama/assets/starter"
	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// stage is a scene in play, with a record of some of its events.
type stage struct {
	testing.TB
	*play.Game
}

// onStage plays a scene written in MMS, or in JSON if it starts with a brace. It records the events named.
func onStage(t testing.TB, text string, events ...string) stage {
	t.Helper()
	name := "test.mms"
	if strings.HasPrefix(text, "{") {
		name = "test.scene.json"
	}
	registry := builtin.NewRegistry()
	file, err := scene.Parse(name, []byte(text), registry)
	if err != nil {
		t.Fatal(err)
	}
	file.Assets = asset.New(starter.Files(), ".")
	if problems := file.Check(registry); diag.HasErrors(problems) {
		t.Fatal(problems)
	}
	if len(events) > 0 {
		file.Scene.Variables = file.Scene.Variables.With("heard", value.Str(""))
		file.Scene.Root.Flow = recorder(t, events)
	}
	game, err := play.New(play.Options{Scene: file.Scene, Path: name, FS: starter.Files(), Seed: 1, Record: true})
	if err != nil {
		t.Fatal(err)
	}
	return stage{t, game}
}

// recorder returns a flow that writes each event as "tick source.event(payload)>target".
func recorder(t testing.TB, events []string) value.Value {
	var nodes, wires []string
	for i, event := range events {
		_, short, _ := strings.Cut(event, ".")
		note := fmt.Sprintf(`vars.heard += (vars.heard ? ', ' : '') + (runtime.tick + 1) + ' ' + source.name + '.%s'`, short) +
			` + (Object.keys(event).length ? '(' + Object.values(event).join(' ') + ')' : '') + (target && target.name ? '>' + target.name : '')`
		nodes = append(nodes, fmt.Sprintf(`{"id": "e%d", "kind": "event", "event": %q}, {"id": "s%d", "kind": "script", "body": %q}`, i, event, i, note))
		wires = append(wires, fmt.Sprintf(`{"from": "e%d", "to": "s%d"}`, i, i))
	}
	flow, err := value.Parse(`{"nodes": [` + strings.Join(nodes, ",") + `], "wires": [` + strings.Join(wires, ",") + `]}`)
	if err != nil {
		t.Fatal(err)
	}
	return flow
}

func (s stage) ticks(n int) stage {
	for range n {
		s.Step()
	}
	return s
}

func (s stage) key(name string, down bool) stage {
	s.Input(world.Input{Key: name, Down: down})
	return s
}

func (s stage) thing(name string) *world.Thing {
	return s.World().Scene().Resolve(value.Str("#" + name))
}

func (s stage) js(source string) value.Value {
	s.Helper()
	result, err := s.Eval(source)
	if err != nil {
		s.Fatalf("%s: %v", source, err)
	}
	return result
}

// do runs "component.action" on a Thing, with parameters in JavaScript.
func (s stage) do(name, action, params string) stage {
	s.Helper()
	s.js(fmt.Sprintf("find('#%s').run('%s', {%s})", name, strings.Replace(action, ".", "', '", 1), params))
	return s
}

func (s stage) wantCheck(name, condition, params string, want bool) {
	s.Helper()
	if got := s.js(fmt.Sprintf("find('#%s').check('%s', {%s})", name, strings.Replace(condition, ".", "', '", 1), params)).Bool(); got != want {
		s.Errorf("at tick %d, %s(%s) of %s is %v", s.Frame(), condition, params, name, got)
	}
}

// want compares an expression's value with JSON.
func (s stage) want(source, want string) {
	s.Helper()
	if got := s.js(source).JSON(); got != want {
		s.Errorf("at tick %d, %s = %s, want %s", s.Frame(), source, got, want)
	}
}

func (s stage) wantHP(name string, want float64) {
	s.Helper()
	s.want("find('#"+name+"').get('health').hp", fmt.Sprint(want))
}

func (s stage) wantAt(name string, x, y float64) {
	s.Helper()
	if got := s.thing(name).Position(); !(got.Sub(geom.Vec{X: x, Y: y}).Len() < 0.001) {
		s.Fatalf("at tick %d, %s is at %v, want {%g %g}", s.Frame(), name, got, x, y)
	}
}

func (s stage) wantNear(what string, got, want, within float64) {
	s.Helper()
	if !(math.Abs(got-want) <= within) {
		s.Errorf("at tick %d, %s is %g, want %g", s.Frame(), what, got, want)
	}
}

// wantHeard compares the events recorded since the last call.
func (s stage) wantHeard(want string) {
	s.Helper()
	if got := s.js("const heard = vars.heard; vars.heard = ''; heard").Str(); got != want {
		s.Errorf("heard %q\n want %q", got, want)
	}
}

// logged returns the log, a line for each entry.
func (s stage) logged() string {
	var lines []string
	for _, entry := range s.Game.Log().Entries() {
		lines = append(lines, fmt.Sprintf("%s x%d: %s", entry.Severity, entry.Count, entry.Message))
	}
	return strings.Join(lines, "\n")
}

// at writes a Thing in MMS.
func at(name string, x, y float64, body string) string {
	return fmt.Sprintf("T.position(%f, %f, 0) { name = %q %s }\n", x, y, name, body)
}

// block writes a solid box in MMS, by its top left corner and size.
func block(name string, left, top, width, height float64, more string) string {
	return at(name, left+width/2, top+height/2, fmt.Sprintf("Collider { solid = true width = %f height = %f } %s", width, height, more))
}

// tiles writes a tile map of 16-pixel cells in MMS, in which # is solid and ^ is one-way.
func tiles(x, y float64, rows ...string) string {
	for i, row := range rows {
		rows[i] = `"` + strings.Join(strings.Split(row, ""), " ") + `"`
	}
	return at("tiles", x, y, "Tilemap { tileWidth = 16 tileHeight = 16 cells = ["+strings.Join(rows, ", ")+"] }")
}
