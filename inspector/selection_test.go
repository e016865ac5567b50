package inspector

import (
	"slices"
	"strings"
	"testing"

	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestHalfTypedTextLandsOnTheFirstThingOnly(t *testing.T) {
	for name, act := range map[string]func(*desk){
		"select": func(d *desk) { d.choose("goblin") },
		"save":   func(d *desk) { d.Project.Save() },
		"play":   func(d *desk) { d.Play(); d.Stop() },
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, twoThings, "hero")
			d.Type(d.row("Health", "hp"), "12")
			act(d)
			d.Canvas.Unfocus()
			d.want("hero", "health.hp", "12")
			d.want("goblin", "health.hp", "30")
			if name == "save" && d.Project.Modified() {
				t.Error("the value landed after the save")
			}
		})
	}
}

func TestABadEntryDoesNotFollowTheSelection(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Enter(d.row("Health", "hp"), "abc")
	d.MustSay(`hp cannot be "abc"`)
	if d.choose("goblin"); d.Says("abc") {
		t.Error("the goblin shows the hero's slip")
	}
	d.want("hero", "health.hp", "26")
}

func TestSeveralThingsShareCardsAndShowMixedValues(t *testing.T) {
	d := open(t, twoThings, "hero", "goblin")
	d.wantCards("Transform, Health")
	if !d.row("Health", "hp").Mixed() || d.row("Health", "maxHp").Mixed() || d.Says("player") {
		t.Errorf("it says %q", widgettest.Texts(d.panel))
	}
	d.Enter(d.row("Health", "hp"), "5")
	d.Press(nil, "Remove tall")
	d.want("goblin", "health.hp", "5")
	d.want("hero", "tags", `["player"]`)
	d.Undo()
	d.Undo()
	d.want("goblin", "health.hp", "30")
	d.want("hero", "health.hp", "26")
}

func TestFewCardsShowAfterManyWereScrolledToTheEnd(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "components": [{"type": "particles"}, {"type": "platformer"}, {"type": "sprite"}, {"type": "team"}]}, {"name": "b"}]}`, "a")
	d.Screen.Top()
	if d.panel.Reveal(diag.Place{Component: "team"}); !d.Says("Team") || d.Says("Transform") {
		t.Fatalf("scrolled to %v it draws %q", d.panel.scroll.Offset, widgettest.Texts(d.panel))
	}
	d.choose("b")
	if d.MustSay("Transform"); d.panel.scroll.Content.Position().Y != 0 {
		t.Errorf("the cards start at %v", d.panel.scroll.Content.Position())
	}
}

func TestOneOddThingAmongManyIsNotMissed(t *testing.T) {
	things := slices.Repeat([]string{`{"name": "t", "tags": ["a", "b"], "components": [{"type": "health", "fields": {"hp": 5}}, {"type": "mover"}]}`}, 3*manyThings)
	things = append(things, `{"name": "t", "tags": ["b"], "layer": 2, "components": [{"type": "health", "enabled": false, "fields": {"maxHp": 30}}]}`)
	d := open(t, `{"objects": [`+strings.Join(things, ",")+`]}`)
	d.SelectAll()
	d.wantCards("Transform, Health")
	if !d.row("Health", "hp").Mixed() || !d.row("Transform", "layer").Mixed() || d.row("Health", "maxHp").Mixed() || d.row("Transform", "x").Mixed() {
		t.Errorf("it says %q", widgettest.Texts(d.panel))
	}
	if cards := d.SharedCards(d.Selection()); !cards[0].Mixed {
		t.Error("Health's switch is not mixed")
	}
	if texts := widgettest.Texts(d.panel); slices.Contains(texts, "a") || !slices.Contains(texts, "b") {
		t.Errorf("the shared tags are among %q", texts)
	}
}

func TestTheNameTakesItsRoomBackAfterSeveralWereSelected(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Screen.Top()
	before := d.panel.heading.name.Size()
	d.choose("hero", "goblin")
	d.Screen.Top()
	if d.choose("hero"); d.panel.heading.name.Size() != before {
		t.Errorf("it is %v, and was %v", d.panel.heading.name.Size(), before)
	}
}

func TestAnotherKindOfThingStartsAtItsName(t *testing.T) {
	const tall = `{"type": "particles"}, {"type": "platformer"}, {"type": "sprite"}, {"type": "team"}`
	d := open(t, `{"objects": [{"name": "a", "components": [`+tall+`]}, {"name": "b", "components": [`+tall+`]},
		{"name": "c", "components": [`+tall+`, {"type": "health"}]}]}`, "a")
	d.Screen.Top()
	d.panel.Reveal(diag.Place{Component: "team"})
	if d.choose("b"); !d.Says("Team") {
		t.Error("a Thing with the same cards lost the place")
	}
	d.choose("c")
	d.MustSay("Transform")
}

func TestThePlaceHoldsForAnInstanceAndAfterAClickOnNothing(t *testing.T) {
	const cards = `"components": [{"type": "particles"}, {"type": "platformer"}, {"type": "sprite"}, {"type": "team"}]`
	d := open(t, `{"blueprints": [{"id": "b", "object": {`+cards+`}}], "objects": [{"name": "a", `+cards+`}, {"name": "b", "blueprint": "b"}]}`, "a")
	d.Screen.Top()
	d.panel.Reveal(diag.Place{Component: "team"})
	d.Screen.Top()
	want := widgets.PositionOf(d.card("Team"))
	for _, names := range [][]string{{"b"}, nil, {"a"}} {
		d.choose(names...)
		if d.Screen.Top(); names != nil && widgets.PositionOf(d.card("Team")) != want {
			t.Errorf("for %s the card is at %v, not %v", names, widgets.PositionOf(d.card("Team")), want)
		}
	}
}
