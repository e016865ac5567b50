package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

const ledge = `{"settings": {"width": 300, "height": 300}, "variables": {"won": false}, "objects": [
 {"name": "hero", "x": 40, "y": 250, "components": [{"type": "collider", "fields": {"width": 20, "height": 20}}, {"type": "platformer"}, {"type": "inventory"}]},
 {"name": "floor", "x": 150, "y": 280, "components": [{"type": "collider", "fields": {"width": 400, "height": 40, "solid": true}}]},
 {"name": "west", "x": -10, "y": 150, "components": [{"type": "collider", "fields": {"width": 20, "height": 400, "solid": true}}]},
 {"name": "east", "x": 310, "y": 150, "components": [{"type": "collider", "fields": {"width": 20, "height": 400, "solid": true}}]},
 {"name": "coin", "x": 200, "y": 160, "components": [{"type": "collider", "fields": {"width": 20, "height": 20}}, {"type": "pickup"}],
  "flow": {"nodes": [{"id": "got", "kind": "event", "event": "pickup.collected"}, {"id": "win", "kind": "set", "path": "vars.won", "value": true},
   {"id": "never", "kind": "event", "event": "health.died"}], "wires": [{"from": "got", "to": "win"}]}}]}`

func TestExploreFindsAGoalThatIsPickedAndOpensItsPlay(t *testing.T) {
	d := deskWith(t, ledge)
	d.w.explorer.Ticks = 10_000
	var unrun []flow.Site
	d.w.markUnrun = append(d.w.markUnrun, func(sites []flow.Site) { unrun = sites })
	d.w.perform(d.w.command("Explore"))
	widgettest.All[*widgets.Select](d.w.bottom)[0].Tapped(nil)
	d.Choose("won is true")
	d.Press(d.w.bottom, "Start")
	d.MustSay("Goal reached", "No fault found", "coin, flow, node “Died”")
	if len(unrun) != 1 || unrun[0].Node != "never" {
		t.Errorf("the graph was told of %v", unrun)
	}

	at := pointer{at: geom.Vec{X: 280, Y: 250}, pixel: 1}
	d.w.viewport.tool.press(at).release(at)
	if hero, _ := d.Find(0, "#hero"); !d.Paused() || d.Thing(hero).X < 256 {
		t.Fatal("a click on the map did not open the play that gets there")
	}
	d.w.perform(d.w.command("Explore"))
	widgettest.All[*widgets.Rows](d.w.bottom)[0].OnTapped(0)
	if !d.Paused() || !d.World().Vars()[0].Bool() || !d.Seek(1) {
		t.Error("a click on the finding did not open its play")
	}
	if d.keys("F5"); d.Playing() || d.w.bottom.Current().Title != "Explore" {
		t.Errorf("Stop left the panel %s", d.w.bottom.Current().Title)
	}
}

func TestShowReachMarksWhatAnEditCutsOff(t *testing.T) {
	d := deskWith(t, ledge)
	d.w.explorer.Ticks = 10_000
	d.w.perform(d.w.command("Explore"))
	d.w.perform(d.w.command("Show reach"))
	d.MustSay("Every pickup and trigger is within reach")
	d.set("hero", "platformer.jumpHeight", 40)
	d.MustSay("NOT REACHED IN 10,000 TICKS", "a pickup at (200, 160)")
}

func TestASweepOfABlueprintsPartGoesBeyondItsValuesToFindOne(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "won", "visible": false}, {"name": "lost", "visible": false}, {"blueprint": "goblin"}],
	 "blueprints": [{"id": "goblin", "object": {"children": [{"name": "shield", "components": [{"type": "health", "fields": {"hp": 60, "maxHp": 60}}],
	  "flow": {"nodes": [{"id": "t", "kind": "event", "event": "game.tick"},
	  {"id": "s", "kind": "script", "body": "find(get('health').hp <= 3 ? '#won' : '#lost').visible = true"}], "wires": [{"from": "t", "to": "s"}]}}]}}]}`)
	if err := d.EditBlueprint("goblin"); err != nil {
		t.Fatal(err)
	}
	shield, _ := d.Find(0, "#shield")
	d.w.inspector.OnSweep([]edit.ID{shield}, "health.hp")
	entries := widgettest.All[*widgets.Entry](d.w.bottom)
	entries[1].SetValue("4")
	entries[2].SetValue("60")
	d.Press(d.w.bottom, "Find it")
	d.Press(d.w.bottom, "Keep 3")
	if hp := d.Read([]edit.ID{shield}, "health.hp").Value.Num(); hp != 3 || d.EditingBlueprint() != "goblin" {
		t.Errorf("hp is %v", hp)
	}
}

func TestASweepFindsAValueToWatchAndToKeep(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "won", "visible": false}, {"name": "lost", "visible": false},
	 {"name": "goblin", "components": [{"type": "health", "fields": {"hp": 10, "maxHp": 10}}], "flow": {"nodes": [{"id": "t", "kind": "event", "event": "game.tick"},
	  {"id": "s", "kind": "script", "body": "find(get('health').hp <= 7 ? '#won' : '#lost').visible = true"}], "wires": [{"from": "t", "to": "s"}]}}]}`)
	goblin, _ := d.Find(0, "#goblin")
	d.w.inspector.OnSweep([]edit.ID{goblin}, "health.hp")
	entries := widgettest.All[*widgets.Entry](d.w.bottom)
	entries[1].SetValue("4")
	entries[2].SetValue("60")
	d.Press(d.w.bottom, "Find it")
	d.MustSay("goblin: HP", "won is shown", "At 7: 100% (51% to 100%) in 4 runs")
	d.Press(d.w.bottom, "Keep 7")
	if hp := d.Read([]edit.ID{goblin}, "health.hp").Value.Num(); hp != 7 {
		t.Errorf("hp is %v", hp)
	}

	type chart interface {
		fyne.Tappable
		Extent() geom.Vec
	}
	c := widgettest.All[chart](d.w.bottom)[0]
	c.Tapped(&fyne.PointEvent{Position: fyne.NewPos(float32(c.Extent().X)-30, float32(c.Extent().Y)-22)})
	if hp := d.Read([]edit.ID{goblin}, "health.hp").Value.Num(); !d.Paused() || hp != 20 || !slices.Contains(widgettest.Texts(d.w.bottom), "Timeline") {
		t.Errorf("a click on the last point should open a run with hp 20, not %v", hp)
	}
}

func TestAMapThatIsNotDrawnTakesNoClicks(t *testing.T) {
	d := deskWith(t, ledge)
	d.w.explorer.Ticks = 10_000
	d.w.perform(d.w.command("Explore the game"))
	if !d.w.command("Move").checked() {
		t.Error("no tool is lit under the map")
	}
	d.keys("Ctrl+J")
	if d.w.viewport.tool.press(pointer{at: geom.Vec{X: 280, Y: 250}, pixel: 1}) != nil {
		t.Error("the map took the click")
	}
}

func TestGoalsAndRulesReadAsSentences(t *testing.T) {
	d := deskWith(t, ledge)
	d.w.explorer.Ticks = 10_000
	d.w.perform(d.w.command("Explore"))
	widgettest.All[*widgets.Select](d.w.bottom)[0].Tapped(nil)
	d.MustSay("coin was taken by the target")
	d.Choose("coin's hit points ran out")

	d.Press(d.w.bottom, "Rule")
	d.Enter(d.Top(), "find('#hero').x <= 100")
	d.Press(nil, "Add")
	d.Press(d.w.bottom, "Start")
	d.MustSay("Broken rule", "is at most 100")
	d.Press(d.w.bottom, "1 rule")
	d.Choose("hero's x is at most 100")
	d.Press(d.w.bottom, "Start")
	if d.Says("Broken rule") {
		t.Error("a rule that was removed is still broken")
	}
}

func TestExploresRingsKeepTheirSizeOnADenseScreen(t *testing.T) {
	d := deskWith(t, ledge)
	d.w.explorer.Ticks = 10_000
	d.set("hero", "platformer.jumpHeight", 40)
	d.w.perform(d.w.command("Show reach"))
	inked := func(density int) (n int) {
		var c paint.Canvas
		c.Reset(300*density, 300*density, white)
		c.Transform = geom.Pose(0, 0, 0, float64(density), float64(density))
		c.Density = float64(density)
		d.w.explorer.Draw(&c)
		for pixel := range slices.Chunk(c.Render(nil).Pix, 4) {
			if pixel[1] < 128 { // only a ring has so little green
				n++
			}
		}
		return n
	}
	if plain, dense := inked(1), inked(2); plain == 0 || dense < 3*plain {
		t.Errorf("the rings cover %d pixels, and %d at twice the density", plain, dense)
	}
}
