package flowgraph

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func ballWith(nodes string) string {
	return `{"objects": [{"name": "ball", "components": [{"type": "mover"}, {"type": "collider"}], "flow": ` + flowText(nodes, "") + `}]}`
}

func (d desk) wantMember(b *box, want string, path ...string) {
	d.T.Helper()
	if got := b.Record.At(path...).Str(); got != want {
		d.T.Errorf("%v is %q, not %q, in %s", path, got, want, b.Record.JSON())
	}
}

func (d desk) clickChip(id, input string) {
	d.T.Helper()
	for _, r := range d.box(id).rows {
		if r.input != nil && r.input.Spec.Name == input {
			d.click(d.box(id).within(r.chip).Center())
			return
		}
	}
	d.T.Fatalf("%s has no row %s", id, input)
}

func (d desk) addFirstMatch(query string) *box {
	d.search(opening{at: d.free()})
	d.Type(d.Top(), query)
	d.Key(fyne.KeyReturn)
	return d.selected()[0]
}

func TestTheSearchPutsTheThingsOwnComponentsFirst(t *testing.T) {
	d := open(t, ballWith(`{"id": "go", "kind": "event", "event": "game.start"}`))
	if b := d.addFirstMatch("bounce"); b.Component == nil || b.Component.ID != "mover" {
		t.Errorf("bounce gave %s", b.Record.JSON())
	}
	d.wantMember(d.addFirstMatch("remove"), "destroy", "action")
	d.wantMember(d.addFirstMatch("damage"), "health", "component")
	d.wantMember(d.addFirstMatch("set gravity"), "get('mover').gravity", "path")
}

func TestTheSetNodeFindsAFieldByItsLabel(t *testing.T) {
	for query, want := range map[string]string{"velocity y": "get('mover').vy", "scale x": "thing.scaleX", "get('mover').vx": "get('mover').vx", "target.x": "target.x"} {
		d := open(t, ballWith(`{"id": "set", "kind": "set", "path": "", "value": 0}`))
		d.clickChip("set", "path")
		d.Type(d.Top(), query)
		d.Key(fyne.KeyReturn)
		d.wantMember(d.box("set"), want, "path")
	}
}

func TestAChoiceOnANodeOpensItsListAtOnce(t *testing.T) {
	d := open(t, ballWith(`{"id": "hit", "kind": "event", "event": "collider.enter", "match": {"side": "top"}}`))
	d.clickChip("hit", "side")
	d.Choose("left")
	d.wantMember(d.box("hit"), "left", "match", "side")
	d.clickChip("hit", "side")
	d.Choose("Any")
	d.wantMember(d.box("hit"), "", "match", "side")
}

func TestCopiesAndTidiedNodesCoverNoOthers(t *testing.T) {
	d := open(t, ballWith(`{"id": "a", "kind": "wait", "x": 0, "y": 0}, {"id": "b", "kind": "wait", "x": 0, "y": 96}, {"id": "c", "kind": "wait", "x": 0, "y": 192}`))
	for name, act := range map[string]func(){
		"duplicate": func() { d.selectKeys("a"); d.duplicate() },
		"paste":     func() { d.selectKeys("a"); d.copy(); d.paste(d.box("b").rect.Min) },
		"tidy":      func() { d.selectKeys("a", "c"); d.tidy() },
	} {
		act()
		for i, b := range d.board.boxes {
			for _, other := range d.board.boxes[:i] {
				if b.rect.Overlaps(other.rect) {
					t.Errorf("after %s, %s covers %s", name, b.key, other.key)
				}
			}
		}
		d.ed.Undo()
	}
}

func TestTheKeyThatAddsACommentIsNotTypedIntoIt(t *testing.T) {
	d := open(t, ballWith(`{"id": "a", "kind": "wait"}`))
	d.click(d.head("a"))
	d.Key(fyne.KeyC) // a real window sends the key, and then its letter to whatever has the focus
	d.Canvas.Focused().TypedRune('c')
	test.Type(d.Canvas.Focused(), "Pause")
	d.ed.Flush()
	d.wantMember(d.box("comment"), "Pause", "text")
}

func TestEscapeOrAnUnchangedReturnClosesAValueOnANode(t *testing.T) {
	for _, key := range []fyne.KeyName{fyne.KeyEscape, fyne.KeyReturn} {
		d := open(t, ballWith(`{"id": "a", "kind": "wait", "seconds": 2}`))
		d.clickChip("a", "seconds")
		if d.Key(key); d.Canvas.Overlays().Top() != nil || d.Canvas.Focused() != d.sheet || d.ed.Project.Modified() {
			t.Errorf("after %s the focus is with %T, under %T", key, d.Canvas.Focused(), d.Canvas.Overlays().Top())
		}
	}
}

func TestASearchForAComparisonOffersAnIf(t *testing.T) {
	for want, answers := range map[string][]string{
		"vars.score >= 3":      {"at least", "score", "3"},
		"vars.score > 10":      {"score greater than 10"},
		"vars.score <= 1":      {"if score <= 1"},
		"vars.score === 5":     {"score is", "5"},
		"get('health').hp < 2": {"own hp is below", "2"},
		"vars.score !== 0":     {"score is not 0"},
	} {
		d := open(t, heroWith(`{"id": "go", "kind": "event", "event": "game.start"}`, ""))
		d.click(d.head("go"))
		d.Key(fyne.KeyTab)
		for _, answer := range answers {
			d.Answer(answer)
		}
		d.wantMember(d.box("if"), want, "test")
		d.wantWires("go>if")
		if d.ed.Undo(); d.ed.Project.Modified() {
			t.Errorf("%q took more than one step", answers)
		}
	}
}

func TestComparisonsGiveWayToWhatIsAskedForByName(t *testing.T) {
	d := open(t, heroWith(`{"id": "go", "kind": "event", "event": "game.start"}`, ""))
	for query, want := range map[string]string{"score": "set", "is below": "componentCondition", "is enemy": "componentCondition", "look at": "componentAction"} {
		if b := d.addFirstMatch(query); b.Kind != want {
			t.Errorf("%s gave %s", query, b.Record.JSON())
		}
	}
}

func TestNodesSpeakInSentences(t *testing.T) {
	d := open(t, heroWith(`{"id": "expression", "kind": "expression", "test": "vars.scor >= 3"},
		{"id": "set", "kind": "set", "path": "get('health').maxHp", "value": "=vars.score * 2"}`, ""))
	if title, note := d.box("set").title, d.box("expression").note.text; title != "Set max HP" || !strings.HasPrefix(note, "The scene has no") {
		t.Errorf("the title is %q, and the note %q", title, note)
	}
	if d.click(d.head("expression")); d.Says("node expression") {
		t.Error("the card names the node by its id")
	}
	d.findNode()
	d.MustSay("scor is at least 3", "own max HP  score × 2")
}

func TestANodeIsOfferedTheOnlyThingWithItsComponent(t *testing.T) {
	scene := func(others string) string {
		return `{"objects": [{"name": "hero", "flow": ` + flowText(`{"id": "say", "kind": "componentAction", "component": "text", "action": "setText"}`, "") + `},
			{"name": "sign", "components": [{"type": "text"}]}` + others + `]}`
	}
	d := open(t, scene(""))
	d.mend("say")
	d.wantMember(d.box("say"), "#sign", "target")
	d.wantNote("say", "")

	for _, other := range []string{`, {"name": "title", "components": [{"type": "text"}]}`, `, {"name": "sign"}`} {
		d = open(t, scene(other))
		if d.click(d.head("say")); d.Says("Use “sign”") {
			t.Errorf("it guesses, though there is also %s", other)
		}
		d.MustSay("Attach Text")
	}
}
