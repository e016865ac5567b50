package builtin_test

import "testing"

func TestAClickOnWhatIsDrawnOnAButtonPressesIt(t *testing.T) {
	s := onStage(t, `{"objects": [{"name": "buy", "x": 200, "y": 200, "components": [{"type": "button"}], "children": [
		{"name": "icon", "x": -50, "components": [{"type": "shape"}]}, {"name": "tag", "y": 100, "components": [{"type": "shape"}]}]}]}`, "button.pressed").ticks(1)
	s.click("tag").click("icon").want(`vars.heard.replace(/\d+ /g, '')`, `"buy.pressed"`)
}
