package ref

import (
	"errors"
	"testing"

	"github.com/google/uuid"
)

const sample = "8c4f3e72-0000-4000-8000-00000000abcd"

func TestABadSelectorGivesItsColumn(t *testing.T) {
	for source, column := range map[string]int{
		"#": 2, "#a >": 5, "#a,": 4, "[name='x": 7, "[nme=x]": 2, "[name=x": 8, "@uuid:12": 7, "@here": 1,
		"#勇者!": 4, "#a#b": 3, "> #a": 1, "#a,,#b": 4, "/": 2, "Health..x": 8,
	} {
		_, err := Parse(source)
		if bad, ok := errors.AsType[*syntaxError](err); !ok || bad.column != column {
			t.Errorf("%s: %v; want column %d", source, err, column)
		}
	}
}

func TestSelectorsParseIntoSteps(t *testing.T) {
	s, err := Parse(`../../Health#勇者.a.b > [ name = "Bob's \"2\"" ] T, /@uuid:` + sample + `, @scene`)
	if err != nil {
		t.Fatal(err)
	}
	first := s.Paths[0].Steps
	switch {
	case len(s.Paths) != 3 || s.Paths[0].Up != 2 || len(first) != 3:
		t.Errorf("shape: %+v", s.Paths)
	case first[0].Type != "Health" || first[0].Name != "勇者" || len(first[0].Tags) != 2:
		t.Errorf("first step: %+v", first[0])
	case !first[1].Child || first[1].Name != `Bob's "2"` || first[2].Child || first[2].Type != "":
		t.Errorf("later steps: %+v", first[1:])
	case !s.Paths[1].Absolute || s.Paths[1].Steps[0].GUID.String() != sample || !s.Paths[2].Steps[0].Scene:
		t.Errorf("other paths: %+v", s.Paths[1:])
	}
}

func TestRewriteChangesOnlyTheNameThatItMeans(t *testing.T) {
	s, _ := Parse("Health#hero  >  #hero2,[name='hero'].x")
	got := s.Rewrite(func(step *Step) {
		if step.Name == "hero" {
			step.Name = "Bob's #2"
		}
	})
	if want := `Health[name='Bob\'s #2']  >  #hero2,[name='Bob\'s #2'].x`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGUIDsAreFoundInAnyText(t *testing.T) {
	text, count := "a-b find('@uuid:"+sample+"') - [guid="+sample, 0
	GUIDsIn(text, func(id uuid.UUID, at Span) {
		if count++; id.String() != sample || text[at.Start:at.End] != sample {
			t.Errorf("found %s at %v", id, at)
		}
	})
	if count != 2 {
		t.Errorf("found %d", count)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"", "#hero", "A > .b, [name='c\\'']", "../@uuid:" + sample, "a\nb\\", "\xff'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Parse(text); err == nil && s.Rewrite(func(*Step) {}) != text {
			t.Errorf("%q changes when nothing is rewritten", text)
		}
		if s, err := Parse(ByName(text)); err != nil || s.Paths[0].Steps[0].Name != text {
			t.Errorf("the name %q does not read back: %v", text, err)
		}
		GUIDsIn(text, func(uuid.UUID, Span) {})
	})
}
