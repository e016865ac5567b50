package builtin_test

import (
	"strings"
	"testing"

	"diorama/runtime/geom"
	"diorama/runtime/render"
	"diorama/runtime/world"
)

func (s stage) point(x, y float64) stage {
	s.Input(world.Input{At: geom.Vec{X: x, Y: y}})
	return s
}

func (s stage) pointAt(name string) stage {
	at := s.World().View().Apply(s.thing(name).Position())
	return s.point(at.X, at.Y)
}

func (s stage) click(name string) stage { return s.pointAt(name).taps("MouseLeft") }

func (s stage) wantFocus(name string) {
	s.Helper()
	s.want(`findAll('Panel').map(t => t.get('panel')).find(p => p.active).focus.name`, `"`+name+`"`)
}

func TestAPanelLaysOutWhatIsVisible(t *testing.T) {
	const children = `"children": [{"components": [{"type": "shape", "fields": {"width": 40, "height": 20}}]}, {"visible": false, "components": [{"type": "shape"}]},
		{"components": [{"type": "shape", "fields": {"width": 20, "height": 10}}]}, {"scaleX": 2, "components": [{"type": "shape", "fields": {"width": 5, "height": 10}}]}]`
	for fields, want := range map[string]string{
		`"layout": "column"`:                                  `[60,80,[0,-20],[0,5],[0,25]]`,
		`"layout": "row", "align": "start"`:                   `[110,40,[-25,0],[15,-5],[40,-5]]`,
		`"layout": "grid", "columns": 2`:                      `[110,60,[-25,-10],[25,-10],[-25,15]]`,
		`"height": 100, "justify": "end", "align": "end"`:     `[60,100,[0,-10],[10,15],[15,35]]`,
		`"layout": "column", "height": 50, "scroll": 1000000`: `[60,50,[0,-35],[0,-10],[0,10]]`,
	} {
		s := onStage(t, `{"objects": [{"name": "p", "components": [{"type": "panel", "fields": {"padding": 10, "gap": 10, `+fields+`}}], `+children+`}]}`)
		s.want(`{const p = find('#p'); [p.width, p.height, ...p.children.filter(c => c.visible).map(c => [c.x, c.y])]}`, want)
	}
}

const options = `{"variables": {"speed": 2, "easy": false, "name": "", "line": "Hi {vars.name}"}, "objects": [
	{"name": "menu", "x": 480, "y": 270, "components": [{"type": "panel"}], "children": [
		{"name": "music", "components": [{"type": "slider", "fields": {"label": "Music", "volume": "music"}}]},
		{"name": "speed", "components": [{"type": "slider", "fields": {"bind": "{vars.speed}", "max": 5, "step": 1}}]},
		{"components": [{"type": "button", "fields": {"interactive": false}}]},
		{"name": "easy", "components": [{"type": "toggle", "fields": {"bind": "{vars.easy}"}}]},
		{"name": "name", "components": [{"type": "textInput", "fields": {"bind": "{vars.name}"}}]},
		{"components": [{"type": "panel", "fields": {"layout": "row"}}], "children": [
			{"name": "more", "components": [{"type": "button", "fields": {"label": "{vars.line}"}}],
			 "flow": {"nodes": [{"id": "e", "kind": "event", "event": "button.pressed"}, {"id": "s", "kind": "script", "body": "find('#sure').visible = true"}], "wires": [{"from": "e", "to": "s"}]}},
			{"name": "back", "components": [{"type": "button"}]}]}]},
	{"name": "sure", "visible": false, "components": [{"type": "panel"}], "children": [{"name": "yes", "components": [{"type": "button"}]}]},
	{"name": "veil", "x": 480, "y": 270, "opacity": 0, "children": [{"components": [{"type": "shape", "fields": {"width": 960, "height": 540}}]}]}]}`

func TestAGamepadWorksAMenuWithNoWiring(t *testing.T) {
	s := onStage(t, options, "button.pressed", "toggle.changed").ticks(1)
	s.taps("PadLeft", "PadLeft", "PadDown", "LeftStickRight", "PadDown", "PadA").wantFocus("easy")
	s.want(`[run('game', 'getVolume', {channel: 'music'}), vars.speed, vars.easy]`, `[0.8,3,true]`)
	s.taps("PadUp", "PadUp", "PadUp", "PadRight").wantFocus("back")
	s.taps("PadLeft", "PadA").wantFocus("yes")
	s.js(`find('#sure').visible = false; vars.speed = 0`)
	s.ticks(1).wantFocus("more")
	s.want(`[find('#speed').get('slider').value, vars.heard.replace(/\d+ /g, '')]`, `[0,"easy.changed(true), more.pressed"]`)
	s.taps("Tab").wantFocus("back")
}

func TestThePointerWorksAMenuThroughWhatIsFadedOut(t *testing.T) {
	s := onStage(t, options).ticks(1).click("easy")
	s.wantFocus("easy")
	y := s.thing("speed").Position().Y
	s.point(480, y).key("MouseLeft", true).ticks(1).point(900, 0).ticks(1).key("MouseLeft", false).ticks(1).point(0, y).ticks(1)
	s.want(`[vars.easy, vars.speed]`, `[true,5]`)
	s.js(`find('#veil').opacity = 0.5`)
	s.click("easy").want(`vars.easy`, `true`)
}

func TestWhatIsTypedIsOnlyTextAndRewinds(t *testing.T) {
	s := onStage(t, options).ticks(1).click("name")
	s.Input(world.Input{Text: "Жé {1+1}x\u0303"})
	middle := s.taps("W", "Space").Frame()
	s.taps("Backspace").wantFocus("name")
	s.want(`find('#more').get('button').shown`, `"Hi Жé {1+1}"`)
	end, last := s.Hash(), s.Frame()
	s.Seek(middle)
	s.want(`vars.name.length`, `10`)
	if s.Seek(last); s.Hash() != end {
		t.Error("the replay ends in another state")
	}
}

const shop = `{"variables": {"wares": [{"name": "axe"}, {"name": "bow"}], "bought": ""},
	"blueprints": [{"id": "row", "object": {"components": [{"type": "button", "fields": {"label": "{index + 1}. {item.name}"}}],
		"flow": {"nodes": [{"id": "e", "kind": "event", "event": "button.pressed"}, {"id": "s", "kind": "script", "body": "vars.bought += item.name"}], "wires": [{"from": "e", "to": "s"}]}}}],
	"objects": [{"name": "shop", "x": 480, "y": 270, "components": [{"type": "panel", "fields": {"height": 200}}, {"type": "repeater", "fields": {"blueprint": "row", "bind": "{vars.wares}"}}]}]}`

func TestARepeaterFollowsItsListAndScrollsToTheFocus(t *testing.T) {
	const labels = `find('#shop').children.map(t => t.get('button').shown)`
	s := onStage(t, shop)
	s.want(labels, `["1. axe","2. bow"]`)
	s.js(`vars.wares = 'abcdef'.split('').map(name => ({name}))`)
	s.ticks(1).taps("Up", "Return").want(`[vars.bought, find('#shop').children[5].y]`, `["f",56]`)
	first := s.thing("shop").Children()[0].Position()
	s.point(first.X, first.Y).taps("MouseLeft").want(`vars.bought`, `"f"`)
	s.js(`vars.wares = [{name: 'cap'}]`)
	s.ticks(2).want(labels, `["1. cap"]`)
	s.js(`vars.wares = new Array(100000).fill(0)`)
	if s.ticks(3).want(labels+`.length`, `1`); !strings.Contains(s.logged(), "more than 10000 items") {
		t.Errorf("the log says %s", s.logged())
	}
}

func TestOpacityPassesToChildren(t *testing.T) {
	s := onStage(t, `{"settings": {"width": 8, "height": 8, "background": "black"}, "objects": [{"opacity": 0.5, "children": [{"opacity": 0.5, "components": [{"type": "shape"}]}]}]}`)
	if red := new(render.Renderer).Game(s.World(), nil).RGBAAt(2, 2).R; red != 64 {
		t.Errorf("a quarter of white is %d", red)
	}
}

func TestTheWheelScrollsThePanelUnderThePointer(t *testing.T) {
	s := onStage(t, shop)
	s.js(`vars.wares = Array.from({length: 50}, (_, n) => ({name: 'ware ' + n}))`)
	s.ticks(2).point(-50, -50).tap("WheelDown").want(`find('#shop').get('panel').scroll`, "0")
	s.pointAt("shop").tap("WheelDown").tap("WheelDown").tap("WheelDown").tap("WheelUp").want(`find('#shop').get('panel').scroll`, "96")
}

// BenchmarkGoalScrolling1000Rows has the goal of 4 ms for a tick and its picture.
func BenchmarkGoalScrolling1000Rows(b *testing.B) {
	s := onStage(b, shop)
	s.js(`vars.wares = Array.from({length: 1000}, (_, n) => ({name: 'ware ' + n}))`)
	var renderer render.Renderer
	picture := renderer.Game(s.ticks(2).pointAt("shop").World(), nil)
	for n := 0; b.Loop(); n++ {
		picture = renderer.Game(s.tap([]string{"WheelDown", "WheelUp"}[n/500%2]).World(), picture)
	}
}

// BenchmarkGoalStillMenu has the goal of no layout, and so of no allocation for one.
func BenchmarkGoalStillMenu(b *testing.B) {
	w := onStage(b, options).ticks(2).World()
	b.ReportAllocs()
	for b.Loop() {
		w.Tick()
	}
}
