package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// These bound the work of comparing spellings.
const (
	longestWord    = 100
	mostCandidates = 500
)

// Suggest returns a hint such as `try "maxHp"` that names the candidate nearest to a
// misspelt word, or "" if none is near enough to be a likely slip.
func Suggest(word string, candidates []string) string {
	if len(word) > longestWord {
		return ""
	}
	length := utf8.RuneCountInString(word)
	best, least := "", min(max(2, length/3)+1, length)
	word = strings.ToLower(word)
	for _, candidate := range candidates[:min(len(candidates), mostCandidates)] {
		if len(candidate) > longestWord {
			continue
		}
		if d := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); d < least {
			best, least = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("try %q", best)
}

// Unknown returns the error `owner has no kind "name"`, with the nearest spelling as its hint.
func Unknown(owner, kind, name string, candidates []string) Diagnostic {
	d := Errorf(Place{}, "%s has no %s %.100q", owner, kind, name)
	d.Hint, d.Missing = Suggest(name, candidates), Name{kind, name}
	return d
}
