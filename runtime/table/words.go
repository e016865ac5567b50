package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"diorama/runtime/diag"
	"diorama/runtime/field"
)

// Words is a Sheet of translations: the game's own text in its first column, and a column for each language.
// Nil Words translate nothing.
type Words struct {
	Sheet *Sheet
	// Own is the code of the game's own language, if that heads the first column.
	Own       string
	Languages []Language
	// Problems are as a Table's. They include the gaps.
	Problems []diag.Diagnostic

	byText map[string]int // the rows of the Body
}

// Language is one column of Words.
type Language struct {
	Code  string
	Index int // among the Sheet's cells
}

var (
	languageCode = regexp.MustCompile(`^(?i)[a-z]{2,3}([-_][a-z0-9]{2,8})*$`)
	remark       = regexp.MustCompile(`^(?i)(notes?|comments?|context|where|[#_].*|)$`)
)

// IsLanguage reports whether a text is written as a language's code is, such as de or pt-BR.
func IsLanguage(code string) bool { return languageCode.MatchString(code) }

// CheckLanguages returns an error for the first text that is no language's code.
func CheckLanguages(codes []string) error {
	for _, code := range codes {
		if !IsLanguage(code) {
			return fmt.Errorf("%q is no language's code, such as de or pt-BR", code)
		}
	}
	return nil
}

func sameCode(a, b string) bool {
	return strings.EqualFold(a, b) || len(a) > 3 && strings.EqualFold(strings.ReplaceAll(a, "_", "-"), strings.ReplaceAll(b, "_", "-"))
}

// ReadWords reads a Sheet as translations.
func ReadWords(s *Sheet) *Words {
	w, n := &Words{Sheet: s, byText: make(map[string]int, len(s.Body))}, &notes{sheet: s}
	for i := s.Left; i < s.Right; i++ {
		switch heading := s.Head.Cell(i).Text; {
		case i == s.Left && IsLanguage(heading):
			w.Own = heading
		case i == s.Left || remark.MatchString(heading):
		case !IsLanguage(heading):
			n.add(diag.Warning, s.Head, i, "head it with a code such as de or pt-BR, or with Notes", "%s is no language's code, so the column is not used", brief(heading))
		case w.Lists(heading):
			n.add(diag.Error, s.Head, i, "", "%s has a column already, so this one is not used", heading)
		default:
			w.Languages = append(w.Languages, Language{heading, i})
		}
	}
	var rows []Row
	for i, row := range s.Body {
		if text := row.Cell(s.Left).Text; !n.fits(row) || text == "" {
			continue
		} else if first, taken := w.byText[text]; taken {
			n.add(diag.Warning, row, s.Left, "", "%s is in row %d too, and the first counts", brief(text), s.Body[first].Number)
		} else {
			w.byText[text], rows = i, append(rows, row)
		}
	}
	for _, row := range rows {
		for _, l := range w.Languages {
			n.translation(row, l)
		}
	}
	w.Problems = n.list()
	return w
}

// translation notes a gap, or an {expression} that the game's own text does not have.
func (n *notes) translation(row Row, l Language) {
	own, other := row.Cell(n.sheet.Left).Text, row.Cell(l.Index).Text
	if other == "" {
		n.add(diag.Warning, row, l.Index, "", "%s has no translation into %s", brief(own), l.Code)
	}
	for _, source, rest, found := field.CutTemplate(other); found; _, source, rest, found = field.CutTemplate(rest) {
		if !strings.Contains(own, strings.TrimSpace(source)) {
			n.add(diag.Warning, row, l.Index, "what is in braces stays as it is in every language", "the game's own text has no {%s}", source)
		}
	}
}

// Lists reports whether a language has a column under just that code.
func (w *Words) Lists(code string) bool {
	return w != nil && (sameCode(w.Own, code) || slices.ContainsFunc(w.Languages, func(l Language) bool { return sameCode(l.Code, code) }))
}

// Codes returns those of the Languages.
func (w *Words) Codes() (codes []string) {
	if w != nil {
		for _, l := range w.Languages {
			codes = append(codes, l.Code)
		}
	}
	return codes
}

// Has reports whether a text has a row.
func (w *Words) Has(text string) bool {
	if w == nil {
		return false
	}
	_, found := w.byText[strings.TrimSpace(text)]
	return found
}

// In returns a text in a language, and whether it is translated. Where pt-BR has a gap or no column, pt serves.
func (w *Words) In(language, text string) (string, bool) {
	if w == nil || language == "" {
		return text, false
	}
	bare := strings.TrimSpace(text)
	i, found := w.byText[bare]
	for found && language != "" {
		for _, l := range w.Languages {
			if other := w.Sheet.Body[i].Cell(l.Index).Text; other != "" && sameCode(l.Code, language) {
				if len(bare) < len(text) {
					other = strings.Replace(text, bare, other, 1)
				}
				return other, true
			}
		}
		language = language[:max(strings.LastIndexAny(language, "-_"), 0)]
	}
	return text, false
}

// With returns the Sheet's text with rows for those of some texts that have none, and columns for those of some languages.
// It also returns how many rows are new.
func (w *Words) With(texts, languages []string) (text string, added int) {
	s, seen := w.Sheet, map[string]bool{}
	var changes []Change
	if s.Right == 0 {
		changes = append(changes, Change{Heading, 0, "Text"})
	}
	column := max(s.Right, 1)
	for i, code := range languages {
		if !w.Lists(code) && !slices.ContainsFunc(languages[:i], func(other string) bool { return sameCode(other, code) }) {
			changes, column = append(changes, Change{Heading, column, code}), column+1
		}
	}
	for _, row := range s.Body { // one that is left out for a fault is there all the same
		seen[row.Cell(s.Left).Text] = true
	}
	for _, text := range texts {
		if text = strings.TrimSpace(text); !seen[text] {
			changes, seen[text] = append(changes, Change{len(s.Body) + added, s.Left, text}), true
			added++
		}
	}
	return s.With(changes...), added
}

var markup = regexp.MustCompile(`\[/?\w*(=[^\]]*)?\]`)

// IsWords reports whether a text has anything to translate: a letter outside its {expressions} and its markup.
func IsWords(text string) bool {
	for found := true; found; {
		var plain string
		if plain, _, text, found = field.CutTemplate(text); strings.Contains(plain, "[") {
			plain = markup.ReplaceAllString(plain, "")
		}
		if strings.ContainsFunc(plain, unicode.IsLetter) {
			return true
		}
	}
	return false
}
