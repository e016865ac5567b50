package inspector

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/internal/edit"
	"diorama/internal/form"
	"diorama/internal/widgets"
	"diorama/internal/widgets/widgettest"
	"diorama/runtime/diag"
	"diorama/runtime/value"
)

type desk struct {
	widgettest.Screen
	*edit.Editor
	panel *Inspector
}

const twoThings = `{"objects": [
	{"name": "hero", "tags": ["player", "tall"], "x": 100, "components": [{"type": "health", "fields": {"hp": 26}}, {"type": "healthBar"}]},
	{"name": "goblin", "tags": ["tall"], "x": 300, "components": [{"type": "health"}, {"type": "follow", "fields": {"target": "#hero"}}]}]}`

func open(t testing.TB, scene string, selected ...string) *desk {
	d := &desk{Editor: widgettest.Editor(t, scene)}
	d.Screen = widgettest.Open(t, 310, 900, func() fyne.CanvasObject {
		d.panel = New(d.Editor)
		return d.panel
	})
	d.choose(selected...)
	return d
}

func (d *desk) id(name string) edit.ID {
	id, err := d.Find(0, "#"+name)
	if id == 0 {
		d.T.Fatalf("no Thing %s: %v", name, err)
	}
	return id
}

func (d *desk) choose(names ...string) {
	var ids []edit.ID
	for _, name := range names {
		ids = append(ids, d.id(name))
	}
	d.Select(ids...)
}

func (d *desk) titles() (titles []string) {
	for _, card := range widgettest.All[*form.Card](d.panel) {
		titles = append(titles, card.Title())
	}
	return titles
}

func (d *desk) card(title string) *form.Card {
	d.T.Helper()
	i := slices.Index(d.titles(), title)
	if i < 0 {
		d.T.Fatalf("no card %q among %q", title, d.titles())
	}
	return widgettest.All[*form.Card](d.panel)[i]
}

func (d *desk) row(card, name string) *form.Row {
	d.T.Helper()
	for _, row := range widgettest.All[*form.Row](d.card(card)) {
		if row.Spec().Name == name {
			return row
		}
	}
	d.T.Fatalf("no row %q on %s", name, card)
	return nil
}

func (d *desk) rowMenu(card, name, title string) {
	d.T.Helper()
	widgets.ShowMenu(d.Canvas, fyne.Position{}, d.row(card, name).Menu()...)
	d.Screen.Choose(title)
}

func (d *desk) cardMenu(card, title string) {
	d.T.Helper()
	d.Press(d.card(card), "More")
	d.Screen.Choose(title)
}

func (d *desk) want(thing, path, want string) {
	d.T.Helper()
	if got := d.Read([]edit.ID{d.id(thing)}, path).Authored.JSON(); got != want {
		d.T.Errorf("%s %s is %s, want %s", thing, path, got, want)
	}
}

func (d *desk) wantCards(want string) {
	d.T.Helper()
	if got := strings.Join(d.titles(), ", "); got != want {
		d.T.Errorf("the cards are %s, want %s", got, want)
	}
}

func TestEveryBuiltInGetsARowForEachFieldThatIsNotHidden(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a"}]}`, "a")
	for _, def := range d.Registry().List() {
		if def.Always {
			continue
		}
		if err := d.Attach(d.Selection(), def.ID, value.Value{}); err != nil {
			t.Fatal(err)
		}
		d.Screen.Top()
		d.panel.Reveal(diag.Place{Component: def.ID})
		for _, spec := range def.Fields {
			if !spec.Hidden && d.row(def.Label, spec.Name).Reason() != "" {
				t.Errorf("%s.%s starts out as wrong", def.ID, spec.Name)
			}
		}
		d.Undo()
	}
	d.wantCards("Transform")
}

func TestHalfTypedTextLandsOnTheFirstThingOnly(t *testing.T) {
	for name, act := range map[string]func(*desk){
		"select": func(d *desk) { d.choose("goblin") },
		"save":   func(d *desk) { d.Save() },
		"play":   func(d *desk) { d.Play(); d.Stop() },
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, twoThings, "hero")
			d.Type(d.row("Health", "hp"), "12")
			act(d)
			d.Canvas.Unfocus()
			d.want("hero", "health.hp", "12")
			d.want("goblin", "health.hp", "30")
			if name == "save" && d.Modified() {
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

func TestAddComponentSaysWhatElseItAttaches(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a"}]}`, "a")
	d.Press(nil, "Add component")
	d.Type(d.Screen.Top(), "hbar")
	d.MustSay("adds Health")
	d.Key(fyne.KeyReturn)
	d.wantCards("Transform, Health, Health Bar")
}

func TestRemovingARequiredComponentNamesTheDependentsAndOffersCascade(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Picture("inspector")
	d.cardMenu("Health", "Remove")
	d.MustSay("Health Bar requires Health")
	d.Press(nil, "Cancel")
	d.wantCards("Transform, Health, Health Bar")
	d.cardMenu("Health", "Remove")
	d.Press(nil, "Remove both")
	d.wantCards("Transform")
	d.Undo()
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

func TestRenamingFollowsRefsAndARefSaysWhatItFinds(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Enter(d.panel, "Bob's #2")
	d.choose("goblin")
	d.MustSay("→ Bob's #2")
	d.Enter(d.row("Follow", "target"), "#nobody")
	d.MustSay("Finds nothing")
	d.Enter(d.row("Follow", "target"), "#a[")
	d.MustSay("column")
}

func TestTheEyedropperStoresAGUIDAsOneStep(t *testing.T) {
	d := open(t, twoThings, "goblin")
	before := string(d.Bytes())
	d.Press(d.row("Follow", "target"), "Pick a Thing in the scene or the hierarchy")
	d.Editor.Choose(d.id("hero"))
	if d.MustSay("→ hero"); !strings.HasPrefix(d.row("Follow", "target").Value().Str(), "@uuid:") {
		t.Errorf("the ref is %s", d.row("Follow", "target").Value())
	}
	if d.Undo(); string(d.Bytes()) != before {
		t.Errorf("one undo left\n%s", d.Bytes())
	}
}

func TestADragOnALabelIsOneUndoStep(t *testing.T) {
	d := open(t, twoThings, "hero")
	label := widgettest.All[fyne.Draggable](d.row("Transform", "x"))[0]
	for range 5 {
		label.Dragged(&fyne.DragEvent{Dragged: fyne.Delta{DX: 4}})
	}
	label.DragEnd()
	d.want("hero", "x", "120")
	d.Undo()
	d.want("hero", "x", "100")
}

func TestACardIsCopiedPastedResetAndSwitchedOff(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.cardMenu("Health", "Copy")
	d.cardMenu("Health", "Reset")
	d.want("hero", "health.hp", "30")
	d.choose("goblin")
	d.cardMenu("Health", "Paste values")
	d.want("goblin", "health.hp", "26")
	test.Tap(widgettest.All[*widgets.Check](d.card("Health").Tools)[0])
	d.want("goblin", "health.enabled", "false")
	d.cardMenu("Health", "Move down")
	d.wantCards("Transform, Follow, Health")
}

func TestWithNothingSelectedItEditsTheScene(t *testing.T) {
	d := open(t, `{"variables": {"score": 0}, "settings": {"inputs": {"jump": ["Space", "W"]}}}`)
	d.MustSay("Space, W")
	d.Picture("scene")
	d.Enter(d.row("Scene", "width"), "640")
	d.Press(d.row("Variables", "variables"), "Add one")
	test.Type(d.Canvas.Focused(), "lives")
	d.Enter(widgettest.All[*widgets.Entry](d.card("Variables"))[3], "3")
	if got := d.Scene().Variables.JSON(); got != `{"score":0,"lives":3}` || d.Scene().Setting("width").Int() != 640 {
		t.Errorf("the scene is\n%s", d.Bytes())
	}
}

func TestAPlaceholderShowsItsDataAndWhy(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "comments": ["Mind the gap"],
		"components": [{"type": "helth", "fields": {"hp": 7}}, {"type": "mover", "fields": {"vx": "fast", "wings": 2}}]}]}`, "a")
	d.MustSay("placeholder", `try "health"`, "hp = 7", `vx cannot be "fast"`, "no such field: wings", "Mind the gap")
	d.Picture("placeholder")
	d.cardMenu("helth", "Remove")
	d.Enter(d.card("Comments"), "")
	d.wantCards("Transform, Mover")
}

func TestPlayShowsLiveValuesWhichCanBeKept(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "components": [{"type": "mover", "fields": {"vx": 60}}]}]}`, "a")
	var asked string
	d.panel.OnWhy = func(_ edit.ID, path string) { asked = path }
	for range 30 {
		d.Step()
	}
	if x := d.row("Transform", "x").Value().Num(); x != 30 {
		t.Errorf("x shows %v", x)
	}
	d.rowMenu("Transform", "x", "Why this value?")
	d.Enter(d.row("Mover", "vx"), "90")
	d.rowMenu("Mover", "vx", "Keep this value")
	d.Stop()
	if d.want("a", "mover.vx", "90"); d.row("Transform", "x").Value().Num() != 0 || asked != "x" {
		t.Errorf("after Stop it says %q; it asked about %q", widgettest.Texts(d.panel), asked)
	}
}

func TestOverridesAreRevertedAndAppliedByRowOrAllAtOnce(t *testing.T) {
	d := open(t, `{"blueprints": [{"id": "goblin", "object": {"components": [{"type": "health", "fields": {"hp": 10}}]}}],
		"objects": [{"name": "a", "blueprint": "goblin"}, {"name": "b", "blueprint": "goblin"}]}`, "a")
	d.Enter(d.row("Health", "hp"), "20")
	d.rowMenu("Health", "hp", "Revert to the blueprint's")
	d.want("a", "health.hp", "10")
	d.Enter(d.row("Health", "hp"), "25")
	d.rowMenu("Health", "hp", "Apply to the blueprint")
	d.want("b", "health.hp", "25")
	d.Enter(d.row("Health", "maxHp"), "50")
	d.Enter(d.row("Transform", "layer"), "2")
	d.Press(nil, "2 overrides")
	d.MustSay("Health: Max HP 50, not 30")
	d.Picture("overrides")
	d.Press(nil, "Revert layer")
	d.Press(nil, "Update blueprint")
	d.want("b", "health.maxHp", "50")
	d.want("b", "layer", "0")
	d.Press(nil, "No overrides")
	d.Press(nil, "Unpack")
	if instance, _ := d.InstanceOf(d.id("a")); instance != 0 {
		t.Error("it is still an instance")
	}
}

func TestAStarterImageIsBroughtIntoTheProject(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "components": [{"type": "sprite", "fields": {"image": "gone.png"}}]}]}`, "a")
	d.MustSay("Cannot be read")
	d.Press(d.row("Sprite", "image"), "Choose a file")
	d.Type(d.Screen.Top(), "crate")
	d.MustSay("×")
	d.Picture("files")
	d.Key(fyne.KeyReturn)
	if d.want("a", "sprite.image", `"art/crate.png"`); d.Says("Cannot be read") {
		t.Error("the image cannot be read")
	}
}

func TestEachCardLinksToItsReference(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Press(nil, "What Health does")
	d.MustSay("damage(amount)")
}

func TestARefIsCompletedAndTakesANameWithoutItsSign(t *testing.T) {
	d := open(t, twoThings, "goblin")
	d.Type(d.row("Follow", "target"), "go")
	d.Key(fyne.KeyReturn)
	d.want("goblin", "follow.target", `"#goblin"`)
	d.Enter(d.row("Follow", "target"), "hero")
	d.want("goblin", "follow.target", `"#hero"`)
}

func TestASelectorCountsItsMatchesAsTheyChange(t *testing.T) {
	d := open(t, twoThings, "goblin")
	d.Attach(d.Selection(), "collider", value.Value{})
	d.Enter(d.row("Collider", "with"), ".tall")
	d.MustSay("2 matches")
	d.Remove([]edit.ID{d.id("hero")})
	d.MustSay("1 match")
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

func crowd(b *testing.B) (*desk, []edit.ID) {
	things := make([]string, 10_000)
	for i := range things {
		things[i] = fmt.Sprintf(`{"name": "t%d", "x": %d, "components": [{"type": "shape"}, {"type": "health", "fields": {"hp": %d}}, {"type": "mover"}]}`, i, i, i%30)
	}
	d := open(b, `{"objects": [`+strings.Join(things, ",")+`]}`, "t0")
	d.Screen.Top()
	return d, d.Editor.Top()
}

func BenchmarkGoalInspectorSelect(b *testing.B) {
	d, ids := crowd(b)
	for i := 1; b.Loop(); i++ {
		d.Select(ids[i%len(ids)])
	}
}

func BenchmarkGoalInspectorSetAndUndo(b *testing.B) {
	d, ids := crowd(b)
	for b.Loop() {
		d.Set(ids[:1], "health.hp", value.Num(7))
		d.Undo()
	}
}

func BenchmarkGoalInspectorSelectAll(b *testing.B) {
	d, ids := crowd(b)
	for b.Loop() {
		d.Select(ids...)
		d.Select()
	}
}

func TestAddComponentFindsByWhatAComponentDoes(t *testing.T) {
	for query, want := range map[string]string{"bounce": "Mover", "move": "Top-down", "jump": "Platformer", "max hp": "Health"} {
		d := open(t, `{"objects": [{"name": "a"}]}`, "a")
		d.Press(nil, "Add component")
		d.Type(d.Screen.Top(), query)
		d.Screen.Choose(want)
		d.card(want)
	}
}

func TestEachVariableHasItsOwnMenuInPlay(t *testing.T) {
	d := open(t, `{"variables": {"score": 0, "lives": 3}}`)
	var asked string
	d.panel.OnWhy = func(_ edit.ID, path string) { asked = path }
	d.Step()
	d.Press(nil, "More about lives")
	d.Screen.Choose("Why this value?")
	d.SetVariable("score", value.Int(5))
	d.SetVariable("lives", value.Int(1))
	d.Press(nil, "More about score")
	d.Screen.Choose("Keep this value")
	d.Stop()
	if got := d.Scene().Variables.JSON(); got != `{"score":5,"lives":3}` || asked != "vars.lives" {
		t.Errorf("the variables are %s; it asked about %q", got, asked)
	}
	d.Press(d.card("Variables"), "Remove")
	if got := d.Scene().Variables.JSON(); got != `{"lives":3}` {
		t.Errorf("after Remove the variables are %s", got)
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

func TestAFormulaForANumberNeedsNoEqualsSign(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Enter(d.row("Health", "hp"), "clamp(thing.x, 1, 9)")
	d.want("hero", "health.hp", `"=clamp(thing.x, 1, 9)"`)
	for _, slip := range []string{"-1,5", "1.2.3", "12px"} {
		d.Enter(d.row("Health", "maxHp"), slip)
		if got := d.row("Health", "maxHp").Value(); got.Kind() != value.KindNumber {
			t.Errorf("%s became %s", slip, got)
		}
	}
}

func TestTheSwitchKeepsWhatWasRefusedAsAValue(t *testing.T) {
	d := open(t, twoThings, "hero")
	row := d.row("Health", "hp")
	d.Enter(row, "dt")
	for _, o := range widgettest.All[fyne.Tappable](row) {
		if fmt.Sprintf("%T", o) == "*form.toggle" {
			o.Tapped(&fyne.PointEvent{})
		}
	}
	if got := widgettest.All[*widgets.Entry](row)[0].Text; got != "dt" || row.Reason() != "" {
		t.Errorf("it holds %q, and says %q", got, row.Reason())
	}
}

func TestTextCompletesVariablesBetweenBraces(t *testing.T) {
	d := open(t, `{"variables": {"score": 0}, "objects": [{"name": "a", "components": [{"type": "text"}]}]}`, "a")
	entry := d.Type(d.row("Text", "text"), "Well done\nScore: {sco")
	d.Key(fyne.KeyReturn)
	test.Type(entry, "}")
	d.Flush()
	d.want("a", "text.text", `"Well done\nScore: {vars.score}"`)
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

func TestASpriteSuggestsItsClips(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "components": [{"type": "sprite"}]}]}`, "a")
	d.Press(d.row("Sprite", "image"), "Choose a file")
	d.Type(d.Screen.Top(), "hero.json")
	d.Key(fyne.KeyReturn)
	d.Type(d.row("Sprite", "clip"), "ju")
	d.Key(fyne.KeyReturn)
	d.want("a", "sprite.clip", `"jump"`)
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

func TestAVariablesBareNameCompletesInAnExpression(t *testing.T) {
	d := open(t, `{"variables": {"score": 0}, "objects": [{"name": "a", "x": "=1"}]}`, "a")
	d.Type(d.row("Transform", "x"), "2 * score")
	d.Key(fyne.KeyReturn)
	d.Flush()
	d.want("a", "x", `"=2 * vars.score"`)
}
