package edit

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

const small = `{'variables': {'score': 0}, 'objects': [
	{'name': 'hero', 'x': 10, 'components': [{'type': 'health', 'fields': {'hp': 20}}], 'children': [{'name': 'sword', 'x': 5}]},
	{'name': 'foe', 'x': 100, 'components': [{'type': 'health'}, {'type': 'follow', 'fields': {'target': '#hero'}}]},
	{'name': 'rock'}]}`

func TestSetCoercesAndReachesThePreview(t *testing.T) {
	d := newDesk(t, small)
	d.undoable(`editor.set('#hero', 'HEALTH.hp', ' 12,5 ')`)
	d.want(`find('#hero').get('health').hp`, `12.5`)
	d.do(`editor.set('#hero', 'color', 'red'); editor.set('#rock', 'tags', ['=a'])`)
	d.wantSaved("objects.0.color", `'#ff0000'`)
	d.want(`find('#rock').tags`, `['=a']`)
	d.refuse(`editor.set('#hero', 'health.hp', 'abc')`, `hp cannot be "abc"`)
	d.refuse(`editor.set('#hero', 'health.hpp', 1)`, `try "hp"`)
	d.refuse(`editor.set(['#hero', '#rock'], 'health.hp', 1)`, `"rock" has no health`)
	d.refuse(`editor.set('#nobody', 'x', 1)`, `finds no Thing`)
	d.refuse(`find('#hero').x = 3`, ``)
}

func TestAValueStaysSetWhenItEqualsTheDefault(t *testing.T) {
	d := newDesk(t, small)
	d.do(`editor.set('#foe', 'health.hp', 30)`)
	d.wantSaved("objects.1.components.0.fields", `{'hp':30}`)
	d.do(`editor.reset('#foe', 'health.hp')`)
	d.wantSaved("objects.1.components.0", `{'type':'health','version':1}`)
}

func TestReadTellsMixedValuesAndExpressions(t *testing.T) {
	d := newDesk(t, small)
	both := d.ids("#hero", "#foe")
	if r := d.Read(both, "health.hp"); !r.Mixed || r.Source != Own || r.Value.Num() != 20 {
		t.Errorf("got %+v", r)
	}
	must(t, d.Set(both, "health.hp", value.Str("=1 + 1")))
	if r := d.Read(both, "health.hp"); r.Mixed || !r.Expression || r.Authored.Str() != "=1 + 1" || r.Value.Num() != 30 {
		t.Errorf("got %+v", r)
	}
	if cards := d.Cards(both); len(cards) != 1 || cards[0].Type != "health" {
		t.Errorf("the shared cards are %v", cards)
	}
}

func TestAwkwardValuesAreRefusedOrReadBack(t *testing.T) {
	d := newDesk(t, `{'objects': [{'components': [{'type': 'text'}]}]}`)
	for _, v := range []value.Value{value.Num(math.NaN()), value.Str("1e999"), value.Num(math.Inf(1))} {
		if d.Set(d.Top(), "x", v) == nil {
			t.Errorf("x takes %v", v)
		}
	}
	if d.SetVariable("v", value.List(value.Num(math.NaN()))) == nil {
		t.Error("a variable takes NaN")
	}
	for _, text := range []string{"=0/0", "==x", "1e999", "a\"b'c\\", "line\nbreak\r\n", "勇者 Bob's #2", "\x00\u2028"} {
		must(t, d.Set(d.Top(), "name", value.Str(text)))
		must(t, d.Set(d.Top(), "text.text", value.Str(text)))
		must(t, d.SetVariable("v", value.Str(text)))
		d.reopen()
		if got := []string{d.Name(d.Top()[0]), d.Read(d.Top(), "text.text").Authored.Str(), d.Variables().Get("v").Str()}; len(slices.Compact(append(got, text))) != 1 {
			t.Errorf("%q comes back as %q", text, got)
		}
	}
}

func TestHalfTypedTextLandsOnTheFirstThingOnly(t *testing.T) {
	for name, next := range map[string]func(*desk){
		"save": func(d *desk) { must(t, d.Project.Save()) }, "play": func(d *desk) { must(t, d.Play()); d.Stop() },
		"select": func(d *desk) { d.Select(d.id("#foe")) },
	} {
		d := newDesk(t, small)
		d.Select(d.id("#hero"))
		typed := "42"
		d.OnFlush(func() {
			if typed != "" {
				must(t, d.Set(d.Selection(), "health.hp", value.Str(typed)))
			}
			typed = ""
		})
		next(d)
		d.want(`findAll('Health').map(t => t.get('health').hp)`, `[42,30]`)
		if d.Project.Modified() == (name == "save") {
			t.Errorf("%s: Modified is %v", name, d.Project.Modified())
		}
	}
}

func TestDeleteSaveUndoSaveGivesTheFirstFile(t *testing.T) {
	d := newDesk(t, small)
	d.do(`editor.set('#foe', 'follow.target', find('#hero'))`)
	hero, first := d.id("#hero"), d.text()
	d.Select(hero)
	must(t, d.Remove(d.Selection()))
	d.wantWarning(`foe, follow.target: @uuid:`)
	d.wantProblems("finds no Thing")
	must(t, d.Project.Save())
	if len(d.Selection()) != 0 || !d.Undo() || !d.Project.Modified() {
		t.Error("the selection or the history is wrong after deleting")
	}
	if d.wantProblems(); d.text() != first || !d.Selected(hero) {
		t.Errorf("undo gives %s with %v selected", d.text(), d.Selection())
	}
}

func TestAGestureIsOneStepAndCanBeCancelled(t *testing.T) {
	d := newDesk(t, small)
	first, hero := d.text(), d.ids("#hero")
	drag := func(to ...int) {
		d.Begin("Drag")
		for _, x := range to {
			must(t, d.Set(hero, "x", value.Int(x)))
		}
	}
	drag(11, 12)
	if d.Cancel(); d.text() != first || d.Project.Modified() || d.UndoLabel() != "" {
		t.Error("a cancelled gesture left a trace")
	}
	drag(11, 10)
	if d.End(); d.UndoLabel() != "" {
		t.Error("a gesture that changed nothing made a step")
	}
	drag(11, 12, 13)
	if d.End(); d.UndoLabel() != "Drag" || !d.Undo() || d.text() != first || d.Project.Modified() {
		t.Error("one undo does not take the gesture back")
	}
	d.Redo()
	d.want(`find('#hero').x`, `13`)
}

func TestTypingMergesUntilASave(t *testing.T) {
	d := newDesk(t, small)
	typeIn := func(x int) {
		must(t, d.Merge("x", "Type", func() error { return d.Set(d.ids("#hero"), "x", value.Int(x)) }))
	}
	typeIn(1)
	typeIn(12)
	must(t, d.Project.Save())
	if typeIn(123); !d.Project.Modified() || !d.Undo() || d.Project.Modified() {
		t.Error("undo does not go back to the saved state")
	}
	d.Undo()
	d.want(`find('#hero').x`, `10`)
}

func TestNoticesSayWhatChanged(t *testing.T) {
	d := newDesk(t, small)
	var heard []Change
	d.Subscribe(func(c Change) { heard = append(heard, c) })
	must(t, d.Set(d.ids("#hero", "#foe"), "x", value.Int(1)))
	if len(heard) != 1 || !heard[0].Has(Values) || heard[0].Has(Tree|Components) || !heard[0].Touches(d.id("#foe")) || heard[0].Touches(d.id("#rock")) {
		t.Errorf("heard %+v", heard)
	}
	if must(t, d.Set(d.ids("#hero"), "x", value.Int(1))); len(heard) != 1 {
		t.Error("setting the same value again is a change")
	}
}

func TestRequirementsComeAlongAndHoldOn(t *testing.T) {
	d := newDesk(t, small)
	rock := d.ids("#rock")
	if also := d.AlsoAttaches(rock, "healthBar"); len(also) != 1 || also[0].ID != "health" {
		t.Errorf("also attaches %v", also)
	}
	d.undoable(`editor.attach('#rock', 'healthBar', {width: 9})`)
	d.refuse(`editor.detach('#rock', 'health')`, "health is required by healthBar")
	if d.Doc.MoveComponent(rock, "healthBar", -1) == nil {
		t.Error("a component moved before what it requires")
	}
	d.undoable(`editor.detach('#rock', 'health', {force: true})`)
	d.reopen()
	d.want(`[find('#rock').has('health'), find('#rock').has('healthBar')]`, `[false,true]`)
	d.do(`editor.attach('#rock', 'health')`)
	must(t, d.Detach(d.ids("#rock"), "health", world.Cascade))
	d.wantSaved("objects.2", `{'name':'rock'}`)
}

func TestAPlaceholderHasACardAndCanBeRemoved(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'a', 'components': [{'type': 'helth', 'fields': {'hp': 3}}]}]}`)
	if cards := d.Cards(d.Top()); len(cards) != 1 || cards[0].Definition != nil || !strings.Contains(cards[0].Reason, `try "health"`) {
		t.Errorf("the cards are %+v", cards)
	}
	d.wantProblems("helth")
	d.undoable(`editor.detach('#a', 'helth')`)
	d.wantProblems()
}

func TestReparentKeepsThePlaceInTheWorld(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'a', 'x': 100, 'y': 50, 'rotation': 90, 'scaleX': 2, 'scaleY': 2}, {'name': 'b', 'x': 100, 'y': 70}]}`)
	d.undoable(`editor.reparent('#b', '#a')`)
	d.wantSaved("objects.0.children.0", `{'name':'b','guid':'9093af1c-b6e0-8da2-9e07-122daaaa0987','x':10,'y':0,'rotation':-90,'scaleX':0.5,'scaleY':0.5}`)
	d.want(`[find('#b').worldX, find('#b').worldY]`, `[100,70]`)
	d.refuse(`editor.reparent('#a', '#b')`, "under itself")
	d.do(`editor.reparent('#b', null)`)
	d.want(`[find('#b').x, find('#b').y, find('#b').rotation]`, `[100,70,0]`)
}

func TestMoveReorders(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}, {'name': 'd'}]}`)
	must(t, d.Move(d.ids("#c", "#a"), 0, Last))
	d.want(`findAll('*')`, `['b','d','a','c']`)
	must(t, d.Move(d.ids("#b"), 0, 2))
	d.want(`findAll('*')`, `['d','b','a','c']`)
	if must(t, d.Move(d.ids("#b"), 0, 2)); len(d.done) != 2 {
		t.Error("a move to the same place made a step")
	}
}

func TestAddRefusesBadRecordsAndTheLimits(t *testing.T) {
	d := newDesk(t, small)
	d.want(`editor.add({name: 'bat', components: [{type: 'health', fields: {hp: '5'}}]}, '#foe').parent`, `'foe'`)
	d.refuse(`editor.add({x: 'left'})`, `x cannot be "left"`)
	d.refuse(`editor.add({components: [{type: 'nope'}]})`, "nope")
	d.refuse(`editor.add(7)`, "a Thing is a record")
	d.do(`let t = null; for (let i = 0; i < 256; i++) t = editor.add({name: 'n' + i}, t)`)
	d.refuse(`editor.add({}, '#n255')`, "256")
}

func TestPasteWorksBetweenScenes(t *testing.T) {
	from := newDesk(t, `{'projectComponents': [{'id': 'loot', 'fields': {'gold': 'number'}}],
		'blueprints': [{'id': 'chest', 'object': {'components': [{'type': 'loot', 'fields': {'gold': 5}}]}}],
		'objects': [{'name': 'box', 'blueprint': 'chest', 'components': [{'type': 'sprite', 'fields': {'image': 'a#1.png'}}]}]}`)
	text, err := from.Copy(from.Top())
	must(t, err)
	to := newDesk(t, `{}`)
	for range 2 {
		_, err = to.Paste(text)
		must(t, err)
	}
	to.want(`findAll('Loot').map(t => t.name + t.get('loot').gold)`, `['box5','box25']`)
	if image := to.Read(to.Top(), "sprite.image").Value.Str(); image != "../001/a#1.png" {
		t.Errorf("the image is %s", image)
	}
	if _, err := to.Paste("hello"); fmt.Sprint(err) != "the clipboard holds no Things" {
		t.Errorf("pasting words gives %v", err)
	}
	if to.Undo(); !to.Undo() || to.Project.Modified() || len(to.Doc.Blueprints.List()) > 0 || to.Doc.Registry().Get("loot") != nil {
		t.Error("undo leaves some of the paste")
	}
}

func TestComponentsCopyAndPaste(t *testing.T) {
	d := newDesk(t, small)
	text, err := d.CopyComponent(d.id("#hero"), "health")
	must(t, err)
	d.do(`editor.set('#foe', 'health.maxHp', 99)`)
	must(t, d.PasteComponent(d.ids("#foe", "#rock"), text))
	d.want(`findAll('Health').map(t => t.get('health').hp + t.get('health').maxHp)`, `[50,50,50]`)
}

func TestProblemsFollowEdits(t *testing.T) {
	d := newDesk(t, small)
	d.wantProblems()
	d.do(`editor.set('#foe', 'follow.target', '#ghost')`)
	d.wantProblems(`"#ghost" finds no Thing`)
	d.do(`editor.add({name: 'ghost'})`)
	d.wantProblems()
	d.Undo()
	d.wantProblems(`finds no Thing`)
	d.do(`editor.remove('#foe')`)
	d.wantProblems()
}

func TestTheConsoleRunsCommandsAndInPlayCode(t *testing.T) {
	d := newDesk(t, small)
	for _, line := range []string{`editor.set('#hero', 'x', 3)`, `editor.play(1)`, `vars.score = find('#hero').x`, `nope()`} {
		_, _ = d.Eval(line)
	}
	d.wantWarning("> vars.score = find('#hero').x\n3\n> nope()\n")
	d.Stop()
	d.want(`vars.score`, `0`)
}

func TestADefaultThatIsAnExpressionIsReadAsOne(t *testing.T) {
	d := newDesk(t, `{'projectComponents': [{'id': 'dice', 'fields': {'n': {'type': 'number', 'default': '=2 * 3'}}}],
		'objects': [{'name': 'a', 'components': [{'type': 'dice'}]}]}`)
	if r := d.Read(d.ids("#a"), "dice.n"); !r.Expression || r.Authored.Str() != "=2 * 3" || r.Source != Default {
		t.Errorf("the row reads %+v", r)
	}
	d.want(`editor.play(0); editor.set('#a', 'dice.n', 1); editor.reset('#a', 'dice.n'); find('#a').get('dice').n`, `6`)
}
