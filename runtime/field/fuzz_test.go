package field

import (
	"testing"

	"diorama/runtime/value"
)

func FuzzWhatIsCoercedIsSavedAndReadBack(f *testing.F) {
	for _, seed := range []string{`" 1,5 "`, `"#f0a8"`, `[1, 0.5, "0"]`, `{"X": "2"}`, `"==a"`, `"A > #b"`, `"art\\a.png"`, `"enter"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		given, err := value.Parse(text)
		if err != nil {
			given = value.Str(text)
		}
		for _, kind := range Types() {
			spec := New("a", kind, "")
			if held, err := spec.Coerce(given); err == nil {
				if back, formulas, err := spec.Authored(spec.Saved(held)); err != nil || formulas != nil || !back.Equal(held) {
					t.Errorf("the %s %s came back as %s, %v", kind, held, back, err)
				}
			}
		}
	})
}

func FuzzATemplateIsCutWithoutLoss(f *testing.F) {
	f.Add("{{a}} {b + '}'} {`{`} {")
	f.Fuzz(func(t *testing.T, text string) {
		before, source, after, found := CutTemplate(text)
		if found {
			before += "{" + source + "}" + after
		}
		if before != text {
			t.Errorf("%q was cut into %q", text, before)
		}
	})
}
