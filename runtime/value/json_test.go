package value_test

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

func TestJSONAsPeopleTypeItReadsLikeCleanJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": [1, 2,], /* why */ "b": {},} // end`: `{"a":[1,2],"b":{}}`,
		"\t[True,\u00a0NULL,\r\n+1, .5, 5., 007]":   `[true,null,1,0.5,5,7]`,
		`["art\hero.png", "\u00e9\ud83d\ude00\/"]`:  `["art\\hero.png","é😀/"]`,
		`[0.10, 1E3, -0, 1e21, 0.570710678118]`:     `[0.1,1000,0,1e+21,0.570710678118]`,
		`[1e999, -12345678901234567891]`:            `[1e999,-12345678901234567891]`,
		`"<a>\u0001\n&"`:                            `"<a>\u0001\n&"`,
	} {
		if v, err := value.Parse(text); err != nil || v.JSON() != want {
			t.Errorf("%s gave %s, %v; want %s", text, v.JSON(), err, want)
		}
	}
}

func TestBadJSONNamesCauseAndPlace(t *testing.T) {
	// A ^ marks the place, and is taken out before parsing.
	for marked, want := range map[string]string{
		`^`:                             "empty",
		`{"a": 1, ^"a": 2}`:             `duplicate key "a"`,
		"{\n^<<<<<<< HEAD\n}":           "merge conflict",
		"{\"a\": [1, 2^\n":              "truncated",
		`{"a": "hal^`:                   "truncated",
		"{\"a\": ^\"hal\n}":             "no closing quote",
		`{"a": 1 ^"b": 2}`:              "comma is probably missing",
		`{"a": 1,^5}`:                   "decimal point",
		`{^'a': 1}`:                     "straight double quotes",
		`[^NaN]`:                        `found "NaN"`,
		`[^1.2.3]`:                      "not a number",
		`[1] ^]`:                        "nothing more",
		`[1 ^/* open`:                   "never closed",
		strings.Repeat("[", 256) + "^[": "nesting 256 deep",
	} {
		_, err := value.Parse(strings.Replace(marked, "^", "", 1))
		if err == nil {
			t.Errorf("%s was accepted", marked)
		} else if d := diag.From(err, diag.Place{}); !strings.Contains(d.Error(), want) || d.Offset != strings.Index(marked, "^")+1 {
			t.Errorf("%s gave %q at %d; want %q", marked, d.Error(), d.Offset, want)
		}
	}
}

func TestParsedValuesKnowWhereTheyStood(t *testing.T) {
	const text = `{"a": [10, "b"]} // note`
	v, comment, _ := value.ParseAt(text, 0)
	for pos, want := range map[int]string{v.Members()[0].Pos: `"a"`, v.At("a", "1").Pos(): `"b"`, comment: "//"} {
		if !strings.HasPrefix(text[pos-1:], want) {
			t.Errorf("%s is not at %d", want, pos)
		}
	}
}

func TestPrettyGivesEachValueItsLine(t *testing.T) {
	const want = `{
  "tags": ["a", "b"],
  "at": {"x": 1, "y": 2},
  "fields": {
    "body": [
      "one",
      "two"
    ],
    "tint": [1, 0.5, 0],
    "none": {}
  }
}
`
	if v, _ := value.Parse(want); string(v.Pretty()) != want {
		t.Errorf("got\n%s", v.Pretty())
	}
}

func TestNumbersReadBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Float64().Draw(t, "n")
		for _, text := range []string{value.Num(n).JSON(), strconv.FormatFloat(math.Mod(n, 1e6), 'f', 5, 64)} {
			want, _ := strconv.ParseFloat(text, 64)
			if v, err := value.Parse(text); err != nil || v.Num() != want || v.Spelling() != "" {
				t.Fatalf("%s read as %v, %v", text, v, err)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1.5e3, -0.1e999, "\ud83d\ude00\q", true, null,], /* c */ "children": [{}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		v, err := value.Parse(text)
		if err != nil {
			return
		}
		saved := v.Pretty()
		if !json.Valid(saved) {
			t.Fatalf("wrote invalid JSON: %s", saved)
		}
		if again, err := value.Parse(string(saved)); err == nil && again.JSON() != v.JSON() {
			t.Fatalf("%s became %s", v.JSON(), again.JSON())
		}
	})
}
