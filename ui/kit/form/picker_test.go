package form

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

// inScene is open for a row on the hero of a small scene.
func inScene(t *testing.T, spec *field.Spec, shown ...string) *bed {
	b := open(t, spec, 0)
	editor := widgettest.Editor(t, `{"variables": {"gold": 12, "title": "Sir", "deck": [{"name": "ace", "cost": 3}, {"name": "two", "cost": 1}]},
		"objects": [{"name": "hero", "components": [{"type": "health", "fields": {"hp": 7}}]}]}`)
	*b.env = Env{Editor: editor, Holder: editor.Top()[0]}
	b.Canvas.(test.WindowlessCanvas).Resize(fyne.NewSize(640, 520))
	for _, text := range shown {
		b.Display(parse(t, text))
	}
	return b
}

func (b *bed) clickSentence() {
	b.Top()
	test.Tap(widgettest.All[*lid](b.Row)[0])
}

// listed returns each line of the picker, with its value.
func (b *bed) listed() (lines []string) {
	list := widgettest.All[*widgets.Rows](b.Top())[0]
	for i := range list.Count() {
		lines = append(lines, list.Line(i).Text+"="+list.Line(i).Note)
	}
	return lines
}

func TestATestIsPickedAndThenChangedWordByWord(t *testing.T) {
	b := inScene(t, field.Boolean("on", false, ""))
	test.Tap(b.toggle)
	b.Answer("hero hp is below")
	b.want()
	b.Picture("picker-blank")
	b.Answer("5")
	b.MustSay("hero's HP is below 5")
	b.clickSentence()
	b.MustSay("It is now false.")
	b.Press(nil, "5")
	b.Picture("picker-part")
	if lines := b.listed(); !slices.Contains(lines, "gold=12") || slices.Contains(lines, "title=“Sir”") || slices.Contains(lines, "… and …=") {
		t.Errorf("for a number it offers %q", lines)
	}
	b.Choose("gold")
	b.want(`"=find('#hero').get('health').hp < 5"`, `"=find('#hero').get('health').hp < vars.gold"`)
}

func TestThePartForEachItemKnowsItsMembers(t *testing.T) {
	b := inScene(t, field.Number("n", 0, ""))
	test.Tap(b.toggle)
	b.Choose("the sum over … of …")
	b.Choose("deck")
	if lines := b.listed(); slices.Contains(lines, "its name=") {
		t.Errorf("it offers %q", lines)
	}
	b.Choose("its cost")
	b.clickSentence()
	b.MustSay("It is now 4.")
	b.Answer("*")
	b.Answer("2")
	b.want(`"=sum(vars.deck, it => it.cost)"`, `"=sum(vars.deck, it => it.cost) * 2"`)
}

func TestANameTypedForANumberFindsItsSentence(t *testing.T) {
	b := inScene(t, field.Number("n", 0, ""))
	b.Type(b.Row, "gol")
	b.Key(fyne.KeyReturn)
	b.want(`"=vars.gold"`)
}

func TestWhatIsNoSentenceOpensInTheLargeEditor(t *testing.T) {
	b := inScene(t, field.String("words", "", ""))
	b.Type(b.Row, "=vars.gold +")
	b.Key(fyne.KeyReturn)
	b.MustSay("ends too soon")
	b.want()
	b.Answer("`${vars.title}!`")
	b.clickSentence()
	b.MustSay("It is now “Sir!”.")
	b.Picture("large-editor")
	b.Key(fyne.KeyEscape)
	test.Tap(b.toggle)
	b.Enter(b.Row, "==)")
	b.want("\"=`${vars.title}!`\"", `""`, `"==)"`)
}

func TestABindingAndATextTakeSentences(t *testing.T) {
	b := inScene(t, field.String("bind", "", "").Live().Naming("binding"))
	b.clickSentence()
	b.Choose("own HP")
	b.MustSay("own HP")
	b.want(`"{get('health').hp}"`)

	b = inScene(t, field.New("text", field.TypeText, "").Live(), `"Gold: "`)
	b.Press(nil, "Insert a value, which stays up to date")
	b.Choose("gold")
	b.want(`"Gold: {vars.gold}"`)
}

func TestASetStepReachesAnotherThingsField(t *testing.T) {
	b := inScene(t, field.Number("n", 0, ""))
	step := parse(t, `{"op": "set", "path": "", "value": 1}`)
	scope := func() flow.Scope { return flow.Scope{Registry: b.env.Editor.Doc.Registry()} }
	phrase := NewPhrase(b.env, scope, func() value.Value { return step }, flow.Scope.Step, func(v value.Value) error {
		step = v
		return nil
	})
	phrase.Display()
	phrase.Focus()
	b.Choose("Of another Thing, or of an item…")
	if lines := b.listed(); slices.Contains(lines, "… + …=") {
		t.Errorf("it offers %q", lines)
	}
	if b.Answer("hero's max hp"); step.Get("path").Str() != "find('#hero').get('health').maxHp" {
		t.Errorf("the step is %s", step.JSON())
	}
}

func TestScatteredLettersMatchOnlyWhenNothingElseDoes(t *testing.T) {
	b := inScene(t, field.Number("n", 0, ""))
	b.env.Editor = widgettest.Editor(t, `{"variables": {"score": 3}, "objects": [{"name": "hero", "components": [{"type": "shape"}]}]}`)
	b.env.Holder = 0
	test.Tap(b.toggle)
	if b.Type(b.Top(), "score"); !slices.Equal(b.listed(), []string{"Variables=", "score=3"}) {
		t.Errorf("score finds %q", b.listed())
	}
	if b.Type(b.Top(), "crnr"); !slices.Contains(b.listed(), "hero's corner radius=0") {
		t.Errorf("crnr finds %q", b.listed())
	}
}

func TestTheLiveValuesInATextReadAsSentences(t *testing.T) {
	b := inScene(t, field.New("text", field.TypeText, "").Live(), `"Cards: {vars.deck.length}!"`)
	b.MustSay("Cards: {the count of deck}!")
	if b.Focus(); b.current().entry.Resting() != "" {
		t.Error("the code does not show for editing")
	}
}

func TestTheThingsWithAComponentAreCountedByItsName(t *testing.T) {
	b := inScene(t, field.New("text", field.TypeText, "").Live(), `"Alive:"`)
	b.Press(nil, "Insert a value, which stays up to date")
	for _, answer := range []string{"count", "every", "health"} {
		b.Answer(answer)
	}
	b.want(`"Alive: {findAll('Health').length}"`)
}

func TestAValueAndAComparisonAreTypedTogether(t *testing.T) {
	for _, typed := range [][]string{{"gold at most", "3"}, {"gold is at most 3"}} {
		b := inScene(t, field.Boolean("on", false, ""))
		test.Tap(b.toggle)
		for _, answer := range typed {
			b.Answer(answer)
		}
		b.want(`"=vars.gold <= 3"`)
	}
}
