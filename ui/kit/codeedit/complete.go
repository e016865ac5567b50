package codeedit

import (
	"strings"
	"unicode"

	"diorama/ui/kit/widgets"
)

// Completion is a name that can be typed at the caret.
type Completion struct {
	Name   string
	Detail string // its type or its parameters
	Doc    string
}

// Offer narrows completions to those that fit the start of a word, best first, as items that call pick.
// It offers nothing for a word that is complete.
func Offer(all []Completion, word string, pick func(name string)) []widgets.Item {
	var items []widgets.Item
	for _, c := range all {
		if c.Name == word {
			return nil
		}
		// A short word must start the name, or any letter would bring up a list.
		at := strings.Index(strings.ToLower(c.Name), strings.ToLower(word))
		if at == 0 || at > 0 && (len(word) > 2 || !isWord(rune(c.Name[at-1]))) {
			items = append(items, widgets.Item{Title: c.Name, Note: c.Detail, Detail: c.Doc, Pick: func() { pick(c.Name) }})
		}
	}
	return widgets.Rank(items, word)
}

// WordStart returns where the word that ends a text begins, in runes.
func WordStart(text []rune) int {
	from := len(text)
	for from > 0 && isWord(text[from-1]) {
		from--
	}
	return from
}

// LeadsToName reports whether some code ends in the start of a name, or in a dot or quote that one may follow.
func LeadsToName(code []rune) bool {
	from := WordStart(code)
	if from < len(code) {
		return !unicode.IsDigit(code[from])
	}
	if from == 0 {
		return false
	}
	before := code[:from-1]
	if code[from-1] == '.' {
		return WordStart(before) == len(before) || LeadsToName(before)
	}
	return strings.ContainsRune(`'"`, code[from-1]) && WordStart(before) == len(before)
}

// complete shows the completions for the word before the caret. Unless asked, it keeps quiet in comments
// and where nothing leads up to a name.
func (e *Editor) complete(asked bool) {
	b := e.buf
	if e.Complete == nil {
		return
	}
	from := WordStart(b.text[:b.caret])
	if !asked {
		kind := b.colours.at(b.text, max(b.caret-1, 0))
		if kind == inkComment || e.Language == JavaScript && !LeadsToName(b.text[:b.caret]) {
			return
		}
	}
	word := string(b.text[from:b.caret])
	items := Offer(e.Complete(string(b.text[:from]), word), word, func(name string) {
		widgets.Focus(e)
		e.edit(func() { b.replace(from, b.caret, []rune(name)) })
	})
	e.offer.Show(widgets.CanvasOf(e), widgets.PositionOf(e).Add(e.pointOf(from)).AddXY(-8, lineHeight+2), items)
}
