package field

import (
	"math"
	"strings"
	"testing"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

func data(t *testing.T, text string) value.Value {
	t.Helper()
	v, err := value.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func spec(t *testing.T, text string) *Spec {
	t.Helper()
	specs, problems := ParseAll(data(t, `{"f": `+text+`}`))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return specs[0]
}

func TestCoercionAcceptsWhatPeopleWrite(t *testing.T) {
	for _, c := range [][3]string{
		{`"number"`, `"12"`, `12`}, {`"number"`, `" 1.5 "`, `1.5`}, {`"number"`, `"1,5"`, `1.5`}, {`"number"`, `"0,125"`, `0.125`},
		{`"number"`, `true`, `1`}, {`"number"`, `"−2e2"`, `-200`}, {`{"type": "number", "min": 0, "max": 9}`, `10`, `9`},
		{`"integer"`, `2.5`, `3`}, {`"integer"`, `-2.5`, `-3`}, {`{"type": "integer", "max": 2.5}`, `7`, `2`},
		{`"boolean"`, `"YES"`, `true`}, {`"boolean"`, `" off"`, `false`}, {`"boolean"`, `1`, `true`},
		{`"string"`, `1.50`, `"1.5"`}, {`"text"`, `false`, `"false"`},
		{`{"type": "enum", "options": ["rect", "ellipse"]}`, `"ELLIPSE"`, `"ellipse"`},
		{`"color"`, `"#F80"`, `"#ff8800"`}, {`"color"`, `"#11223344"`, `"#11223344"`}, {`"color"`, `"Tomato"`, `"#ff6347"`},
		{`"color"`, `[1, 0, 0.5]`, `"#ff0080"`}, {`"color"`, `[0, 0, 0, 0]`, `"#00000000"`},
		{`"vector"`, `[1, "2"]`, `{"x":1,"y":2}`}, {`"vector"`, `{"Y": 3}`, `{"x":0,"y":3}`},
		{`"ref"`, `"#hero"`, `"#hero"`}, {`"ref"`, `" "`, `null`}, {`"selector"`, `""`, `""`},
		{`"image"`, `"art\\a#1.png"`, `"art/a#1.png"`}, {`"key"`, `"SPACE"`, `"Space"`}, {`"key"`, `"jump"`, `"jump"`},
		{`{"type": "list", "of": "integer"}`, `["1", 2.6]`, `[1,3]`},
		{`{"type": "record", "fields": {"a": "number", "b": "boolean"}}`, `{"B": "on"}`, `{"a":0,"b":true}`},
	} {
		s := spec(t, c[0])
		got, err := s.Coerce(data(t, c[1]))
		if err != nil || s.Saved(got).JSON() != c[2] {
			t.Errorf("%s of %s gives %s, %v; want %s", c[0], c[1], got, err, c[2])
		}
		if again, _ := s.Coerce(got); !again.Equal(got) {
			t.Errorf("%s: coercing %s again gives %s", c[0], got, again)
		}
	}
}

func TestCoercionNamesTheFieldAndTheValue(t *testing.T) {
	for _, c := range [][3]string{
		{`"number"`, `"abc"`, `f cannot be "abc": it needs a number`},
		{`"number"`, `"1,000"`, `f cannot be "1,000": the comma is ambiguous; write 1000 or 1.000`},
		{`"number"`, `1e999`, `f cannot be 1e999: it needs a finite number`},
		{`"number"`, `"0x10"`, `it needs a number`}, {`"number"`, `""`, `it needs a number`}, {`"number"`, `null`, `it needs a number`},
		{`"boolean"`, `2`, `it needs true or false`}, {`"string"`, `[]`, `it needs text`},
		{`{"type": "enum", "options": ["a", "b"]}`, `"c"`, `it needs one of a, b`},
		{`"color"`, `"#12345"`, `it needs a colour`}, {`"color"`, `[255, 0, 0]`, `from 0 to 1`},
		{`"vector"`, `[1]`, `it needs {x, y}`}, {`"ref"`, `"#a >"`, `column 5`},
		{`{"type": "list", "of": "vector"}`, `[[0, 0], [0, "up"]]`, `f[1].y cannot be "up"`},
		{`{"type": "list", "max": 1}`, `[1, 2]`, `at most 1 items`},
		{`{"type": "record", "fields": {"speed": "number"}}`, `{"sped": 1}`, `no field "sped"; try "speed"`},
	} {
		if _, err := spec(t, c[0]).Coerce(data(t, c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s of %s gives %v; want %s", c[0], c[1], err, c[2])
		}
	}
	if _, err := Number("f", 0, "").Coerce(value.Num(math.NaN())); err == nil {
		t.Error("NaN was taken")
	}
}

func TestEveryTypeHasADefaultThatItAccepts(t *testing.T) {
	for _, kind := range Types() {
		s := spec(t, `{"type": "`+string(kind)+`", "options": ["only"], "table": "items"}`)
		if got, err := s.Coerce(s.Default); err != nil || !got.Equal(s.Default) {
			t.Errorf("%s: %s gives %s, %v", kind, s.Default, got, err)
		}
		if back, problems := ParseAll(Specs{s}.Describe()); len(problems) > 0 || !back.Describe().Equal(Specs{s}.Describe()) {
			t.Errorf("%s does not read back from its description: %v", kind, problems)
		}
	}
}

func TestExpressionsAreFoundAndEscapedTextIsNot(t *testing.T) {
	s := spec(t, `{"type": "record", "fields": {"at": "vector", "say": "string", "raw": "data"}}`)
	got, formulas, err := s.Authored(data(t, `{"at": [1, "=vars.y"], "say": "==1+1", "raw": "=kept"}`))
	if err != nil || got.JSON() != `{"at":{"x":1,"y":0},"say":"=1+1","raw":"=kept"}` {
		t.Fatal(got, err)
	}
	if len(formulas) != 1 || strings.Join(formulas[0].Path, ".") != "at.y" || formulas[0].Source != "vars.y" {
		t.Errorf("formulas: %v", formulas)
	}
	if saved := s.Saved(got); saved.Get("say").Str() != "==1+1" || saved.Get("raw").Str() != "=kept" {
		t.Errorf("saved as %s", saved)
	}
}

func TestABadFieldIsLeftOutWithItsReason(t *testing.T) {
	specs, problems := ParseAll(data(t, `{"Bad": "number", "a": "numbr", "b": {"type": "enum"}, "c": {"type": "number", "default": "x"},
		"d": {"type": "number", "min": 2, "max": 1}, "ok": {"type": "number", "lable": "x"}, "oK": "number"}`))
	if strings.Join(specs.Names(), " ") != "ok" {
		t.Errorf("kept %v", specs.Names())
	}
	want := []string{"not a valid name", `try "number"`, "needs options", "the default of c", "min above", `try "label"`, "is taken"}
	for i, d := range problems {
		if i >= len(want) || !strings.Contains(d.Error(), want[i]) || d.Offset == 0 || (d.Severity == diag.Warning) != (i == 5) {
			t.Errorf("problem %d: %s", i, d.String())
		}
	}
	if len(problems) != len(want) {
		t.Errorf("%d problems, want %d", len(problems), len(want))
	}
}

func TestADefaultMayBeAnExpression(t *testing.T) {
	specs, problems := ParseAll(data(t, `{"roll": {"type": "number", "default": "=random(1, 6)"}, "sign": {"type": "string", "default": "==x"}}`))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	if roll := specs[0]; !roll.Default.Equal(value.Num(0)) || roll.SavedDefault().Str() != "=random(1, 6)" {
		t.Errorf("roll is %s, saved as %s", roll.Default, roll.SavedDefault())
	}
	if sign := specs[1]; sign.Computed.IsSet() || sign.Default.Str() != "=x" || sign.SavedDefault().Str() != "==x" {
		t.Errorf("sign is %s, saved as %s", sign.Default, sign.SavedDefault())
	}
}

func TestAStrayMemberIsReportedWithItsRecord(t *testing.T) {
	_, err := Record("size", "", Number("width", 0, "")).Coerce(data(t, `{"widht": 1}`))
	if d := diag.From(err, diag.Place{}); d.Message != `size cannot be {widht: 1}: it has no field "widht"` || d.Hint != `try "width"` {
		t.Errorf("%q, %q", d.Message, d.Hint)
	}
}

func TestAFieldIsDescribedAsItWasWritten(t *testing.T) {
	written := data(t, `{"wait": {"type": "number", "default": 1, "label": "Pause", "description": "How long.", "min": 0, "max": 9, "step": 0.5,
		"unit": "s", "zero": "none", "hidden": true, "advanced": true, "readOnly": true, "replicate": true}}`)
	if specs, problems := ParseAll(written); len(problems) > 0 || !specs.Describe().Equal(written) {
		t.Errorf("described as %s, with %v", specs.Describe().JSON(), problems)
	}
}
