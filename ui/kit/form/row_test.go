package form

import (
	"errors"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

// bed is one row on a screen, with the edits that it reported.
type bed struct {
	widgettest.Screen
	*Row
	edits []string
}

func open(t *testing.T, spec *field.Spec, options Option, shown ...string) *bed {
	b := &bed{}
	b.Screen = widgettest.Open(t, 320, 400, func() fyne.CanvasObject {
		b.Row = NewRow(spec, nil, options, func(v value.Value) error {
			b.edits = append(b.edits, v.JSON())
			return nil
		})
		return widgets.Column(0, b.Row)
	})
	var values []value.Value
	for _, text := range shown {
		values = append(values, parse(t, text))
	}
	b.Display(values...)
	return b
}

func parse(t *testing.T, text string) value.Value {
	v, err := value.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func (b *bed) want(edits ...string) {
	b.T.Helper()
	if got, want := strings.Join(b.edits, " "), strings.Join(edits, " "); got != want {
		b.T.Errorf("reported %s, want %s", got, want)
	}
}

func (b *bed) parts() []*Row { return widgettest.All[*Row](b.Row)[1:] }

func TestEveryTypeShowsItsValueAndReportsNothing(t *testing.T) {
	samples := map[field.Type]string{"number": "1.5", "integer": "7", "boolean": "true", "enum": `"b"`, "color": `"#ff8800"`,
		"vector": "[3, 4]", "ref": `"#hero"`, "selector": `".enemy"`, "key": `"Space"`, "list": `[1, "two"]`,
		"record": `{"score": 12}`, "data": `{"deep": [true]}`}
	column := widgets.Column(Gap)
	screen := widgettest.Open(t, 300, 860, func() fyne.CanvasObject { return widgets.Pad(10, 10, column) })
	for _, kind := range field.Types() {
		spec := field.New(string(kind), kind, "")
		spec.Options = []string{"a", "b"}
		row := NewRow(spec, nil, 0, func(v value.Value) error {
			t.Errorf("%s reported %s", kind, v)
			return nil
		})
		column.Add(row)
		for _, wrong := range []string{`"abc"`, `[[]]`, `{"x": {}}`, "null", `"=1+1"`, "5"} {
			row.Display(parse(t, wrong))
			row.Display(parse(t, wrong), value.Num(1))
		}
		if sample, ok := samples[kind]; ok {
			row.Display(parse(t, sample))
		} else {
			row.Display(value.Str("my " + string(kind)))
		}
	}
	screen.MustSay("1.5", "7", "my string", "my text", "#ff8800", "X 3 Y 4", "#hero", ".enemy", "my image", "my blueprint", "Space", "two", "score", "deep")
	screen.Picture("rows")
}

func TestTypedTextIsCoercedBeforeItIsReported(t *testing.T) {
	for _, c := range []struct {
		spec        *field.Spec
		options     Option
		typed, want string
	}{
		{field.Number("hp", 0, "").Range(0, 50), 0, " 1,5 ", "1.5"},
		{field.Number("hp", 0, "").Range(0, 50), 0, "99", "50"},
		{field.Integer("n", 0, ""), 0, "2.5", "3"},
		{field.Number("hp", 0, ""), 0, "=random(1, 6)", `"=random(1, 6)"`},
		{field.Color("c", "white", ""), 0, "Tomato", `"#ff6347"`},
		{field.String("s", "", ""), 0, "==a", `"==a"`},
		{field.String("s", "", ""), Literal, "=a", `"=a"`},
		{field.String("test", "", ""), Code, "= a > 1", `"a > 1"`},
		{field.New("d", field.TypeData, ""), 0, "12", "12"},
		{field.New("d", field.TypeData, ""), 0, `"12"`, `"12"`},
		{field.New("d", field.TypeData, ""), 0, "Bob's #2", `"Bob's #2"`},
		{field.New("d", field.TypeData, ""), 0, "1e999", `"1e999"`},
		{field.New("v", field.TypeVector, ""), 0, "=dt", `{"x":"=dt","y":0}`},
	} {
		b := open(t, c.spec, c.options)
		b.Enter(b.Row, c.typed)
		b.want(c.want)
	}
}

func TestABadEntryStaysWithItsReasonUntilEscape(t *testing.T) {
	b := open(t, field.Number("hp", 30, ""), 0)
	b.Type(b.Row, "1,000")
	b.Key(fyne.KeyReturn)
	b.Display(value.Num(30))
	b.MustSay("1,000", "the comma is ambiguous")
	b.Key(fyne.KeyEscape)
	if b.want(); b.Reason() != "" || !b.Says("30") {
		t.Errorf("after Escape it says %q", widgettest.Texts(b.Row))
	}
}

func TestAnEditThatTheOwnerRefusesIsTakenBack(t *testing.T) {
	b := open(t, field.Boolean("on", false, ""), 0)
	b.edit = func(value.Value) error { return errors.New("not now") }
	check := widgettest.All[*widgets.Check](b.Row)[0]
	test.Tap(check)
	if b.MustSay("not now"); check.On {
		t.Error("the check stayed on")
	}
}

func TestTheSwitchChangesNothingUntilAnExpressionIsEntered(t *testing.T) {
	b := open(t, field.Boolean("on", false, ""), 0)
	test.Tap(b.toggle)
	b.Key(fyne.KeyEscape)
	if b.want(); b.computed() {
		t.Error("it stayed an expression")
	}
	test.Tap(b.toggle)
	b.Answer("vars.hard")
	test.Tap(b.toggle)
	b.want(`"=vars.hard"`, "false")
}

func TestMixedValuesShowAsSuchAndAVectorEditsOneAxis(t *testing.T) {
	b := open(t, field.New("at", field.TypeVector, ""), 0, "[1, 5]", `{"x": 2, "y": 5}`)
	b.MustSay("X Mixed Y 5")
	b.OnPart = func(path []string, v value.Value) error {
		b.edits = append(b.edits, path[0], v.JSON())
		return nil
	}
	b.Enter(b.Row, "9")
	b.want("x", "9")
}

func TestAVectorsEntriesKeepTheirPlaceWhenItsValueChanges(t *testing.T) {
	b := open(t, field.New("at", field.TypeVector, ""), 0, "[1, 2]")
	b.Top()
	b.Display(parse(t, "[3, 4]"))
	for _, entry := range widgettest.All[*widgets.Entry](b.Row) {
		if entry.Size().Width < 40 {
			t.Errorf("the entry of %s is %v wide", entry.Text, entry.Size().Width)
		}
	}
}

func TestDraggingTheLabelChangesANumberAndEscapeTakesItBack(t *testing.T) {
	b := open(t, field.Number("scale", 1, "").By(0.01), 0)
	b.label.Dragged(&fyne.DragEvent{Dragged: fyne.Delta{DX: 7}})
	b.want("1.07")
	b.Key(fyne.KeyEscape)
	b.label.DragEnd()
	if b.Value().Num() != 1 {
		t.Errorf("it shows %s", b.Value())
	}
}

func TestListItemsAreAddedReorderedAndRemoved(t *testing.T) {
	b := open(t, field.List("points", field.Number("n", 0, ""), "").AtMost(3), 0, "[1, 2]")
	b.Press(b.Row, "Add one")
	b.Press(b.Row, "Add one")
	b.MustSay("at most 3")
	b.Drag(widgettest.All[*widgets.Grip](b.Row)[2], b.parts()[0])
	b.Enter(b.parts()[0], "5")
	b.Press(b.parts()[1], "Remove")
	b.want("[1,2,0]", "[0,1,2]", "[5,1,2]", "[5,2]")
}

func TestALongListMakesOnlyAPageOfRows(t *testing.T) {
	b := open(t, field.List("cells", field.Number("n", 0, ""), ""), 0, "["+strings.Repeat("1,", 9999)+"1]")
	b.Press(b.Row, "Fold or unfold")
	if b.MustSay("10000 items"); len(b.parts()) != page {
		t.Errorf("it made %d rows", len(b.parts()))
	}
}

func TestMembersOfAnOpenRecordAreAddedAndRenamed(t *testing.T) {
	b := open(t, field.Record("payload", ""), 0, `{"a": 1}`)
	b.Press(b.Row, "Add one")
	b.Enter(b.parts()[1], "A")
	b.MustSay(`"A" is taken`)
	b.Enter(b.parts()[1], "b")
	b.want(`{"a":1,"member":0}`, `{"a":1,"b":0}`)
}

func TestAKeyIsSetByPressingIt(t *testing.T) {
	b := open(t, field.New("jump", field.TypeKey, ""), 0)
	b.Press(b.Row, "Press a key")
	b.Key(fyne.KeySpace)
	b.want(`"Space"`)
}

func TestACardThatGrowsPushesTheNextOneDown(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(theme.New(true))
	first, second := NewCard("First", "", theme.Dim), NewCard("Second", "", theme.Dim)
	scroll := Scroll(0, 0, widgets.Column(0, first, second))
	scroll.Resize(fyne.NewSize(300, 600))
	first.Body.Objects = append(first.Body.Objects, widgets.Sized(1, 100, widgets.Grow()))
	if scroll.Content.MinSize(); second.Position().Y < 100 {
		t.Errorf("the second card is at %v", second.Position())
	}
}

func TestANumberSaysItsUnitOrWhatZeroStandsFor(t *testing.T) {
	b := open(t, field.Number("width", 0, "").In("px").ZeroIs("auto"), 0)
	b.MustSay("0 auto")
	b.Enter(b.Row, "24")
	b.MustSay("24 px")
	if b.Display(value.Int(1), value.Int(2)); b.Says("px") {
		t.Error("mixed values have a unit")
	}
	b.want("24")
}

func TestAClickOnASwitchsLabelFlipsIt(t *testing.T) {
	b := open(t, field.Boolean("solid", false, ""), 0)
	b.Menu = func() []widgets.Item { return []widgets.Item{{Title: "Reset"}} }
	test.Tap(b.label)
	test.Tap(b.label)
	b.want("true", "false")
	test.TapSecondary(b.label)
	b.MustSay("Reset")
}
