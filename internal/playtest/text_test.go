package playtest

import "testing"

func TestQuotedTextMayHoldWhatLooksLikeAComment(t *testing.T) {
	for line, want := range map[string]string{
		`"a // b" // a comment`: "a // b",
		`"a // \"b\""`:          `a // "b"`,
		`"a" // a comment`:      "a",
		`"a" or "b"`:            `a" or "b`,
		`a // b`:                "a // b",
	} {
		var c command
		if err := readText(&c, line); err != nil || c.text != want {
			t.Errorf("type %s gives %q, %v; want %q", line, c.text, err, want)
		}
	}
}
