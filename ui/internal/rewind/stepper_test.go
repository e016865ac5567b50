package rewind

import (
	"testing"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/world"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

// A key is a turn of four hits, of which the hero feels only the first.
const turn = `{"objects": [{"name": "hero", "components": [{"type": "health", "fields": {"invulnerableFor": 9}}]},
	{"name": "trap", "flow": {"nodes": [{"id": "key", "kind": "event", "event": "input.keyPressed"}, {"id": "four", "kind": "repeat", "times": 4},
		{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage", "target": "#hero", "params": {"amount": "=index + 1"}}],
		"wires": [{"from": "key", "to": "four"}, {"from": "four.do", "to": "hurt"}]}}]}`

func TestRefusedHitsAreListedAndTheirTickIsSteppedThrough(t *testing.T) {
	ed := widgettest.Editor(t, turn)
	var y *Why
	var s *Stepper
	screen := widgettest.Open(t, 1000, 500, func() fyne.CanvasObject {
		y, s = NewWhy(ed, atOnce), NewStepper(ed)
		return widgets.Column(0, widgets.Grow(y.Content), widgets.Grow(s.Content))
	})
	ed.Subscribe(func(edit.Change) { s.Update(true) })
	_ = ed.Play()
	for _, key := range []string{"A", "B"} {
		ed.Tick(99)
		ed.Game().Input(world.Input{Key: key, Down: true})
		ed.Tick(1)
	}
	ed.Tick(90)
	hero, _ := ed.Find(0, "#hero")
	y.Ask(hero, "health.hp")
	screen.MustSay("7 refused, 1 made", "7 refused: it was invulnerable", "ticks 100–200", "30 → 29", "Tick 290: no node")

	for _, step := range [][2]string{{"One node back", "Tick 200: 6 of 6"}, {"One pass back", "Tick 200: 5 of 6"},
		{"One pass forward", "Tick 200: 6 of 6"}, {"One node forward", "Nothing ran shortly after"}} {
		screen.Press(nil, step[0])
		screen.MustSay(step[1])
	}
	y.goTo(1)
	screen.MustSay("Tick 100: 3 of 6", "hero hp 30 → 29", "Damage 4 refused: it was invulnerable", "pass 4")
	for range 4 {
		screen.Press(nil, "One node forward")
	}
	screen.MustSay("Tick 200: 1 of 6")
}
