package form

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/field"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// comparisons are the Operations that a search offers in an If, with the words that ask for each besides its label's.
var comparisons = []struct{ operation, words string }{
	{"equals", "= == equal equals same"},
	{"above", "> greater more higher than over"},
	{"atLeast", ">= greater more than or equal"},
	{"below", "< less fewer lower than under"},
	{"atMost", "<= less fewer than or equal"},
	{"differs", "!= differs different"},
}

// fillers are words of comparisons that other queries have too.
var fillers = strings.Fields("if is at not or to")

// Comparisons returns, as lines of a search, the Ifs that a query such as "at least" or "score is above 10" asks for.
// Picking one has the picker fill its blanks, at a place over an object. Take then gets the test.
func (e *Env) Comparisons(query string, over fyne.CanvasObject, at fyne.Position, take func(test string)) (items []widgets.Item) {
	scope, asked := e.sentences(), readComparison(query)
	q := question{env: e, want: field.Boolean("test", false, ""), anchor: over, at: at, take: take}
	for _, test := range asked.tests(scope) {
		items = append(items, widgets.Item{Title: "If " + scope.Say(test), Keywords: query, Group: "Compare", Icon: "branch",
			Color: theme.Category("logic"), Remote: !asked.plainly, Pick: func() { q.finish(test) }})
	}
	return items
}

// withComparisons adds to the picker's choices the tests that a query such as "score at most" asks for.
func withComparisons(choices []sentence.Choice, scope sentence.Scope, want *field.Spec, query string) []sentence.Choice {
	if asked := readComparison(query); asked.plainly && len(asked.what) > 0 {
		for _, test := range asked.tests(scope) {
			if sentence.Fits(scope.TypeOf(test), want) {
				source := test.Source()
				choices = slices.DeleteFunc(choices, func(c sentence.Choice) bool { return c.Term.Source() == source })
				choices = append(choices, sentence.Choice{Term: test, Group: "Compare", Keywords: query})
			}
		}
	}
	return choices
}

// comparison is a query, read as one.
type comparison struct {
	what, how []string      // the words that name what is compared, and those that name the Operation
	limit     sentence.Term // the number that it ends in, or a Blank
	plainly   bool          // it can hardly mean anything else
}

func readComparison(query string) (c comparison) {
	words := strings.Fields(strings.ToLower(query))
	if n := len(words); n > 1 {
		if t, ok := sentence.Read(words[n-1]); ok && t.Kind == sentence.Literal && t.Value.Kind() == value.KindNumber {
			c.limit, words = t, words[:n-1]
		}
	}
	var known []string
	for _, each := range comparisons {
		known = append(known, wordsOf(sentence.Named(each.operation), each.words)...)
	}
	for i, word := range words {
		switch {
		case slices.Contains(known, word):
			c.how = append(c.how, word)
			c.plainly = c.plainly || !slices.Contains(fillers, word) || word == "is" && len(c.what) > 0
		case i == len(words)-1 && len(c.how) > 0 && startsOneOf(word, known): // it is half typed
			c.how = append(c.how, word)
		default:
			c.what = append(c.what, word)
		}
	}
	return c
}

func wordsOf(o *sentence.Operation, more string) []string {
	return strings.Fields("if to compare " + strings.ToLower(o.Label) + " " + more)
}

func startsOneOf(start string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, start) })
}

func (c comparison) wants(o *sentence.Operation, more string) bool {
	words := wordsOf(o, more)
	return !slices.ContainsFunc(c.how, func(word string) bool {
		isSign := strings.ContainsAny(word, "<>=")
		return isSign && !slices.Contains(words, word) || !startsOneOf(word, words)
	})
}

// tests lists what the query may mean, with a Blank for each part that it leaves out.
func (c comparison) tests(scope sentence.Scope) (list []sentence.Term) {
	for _, subject := range c.subjects(scope) {
		for _, each := range comparisons {
			if o := sentence.Named(each.operation); c.wants(o, each.words) && sentence.Fits(scope.TypeOf(subject), o.Slots[0].Spec) {
				list = append(list, o.Blank().With(sentence.Path{0}, subject).With(sentence.Path{1}, c.limit))
			}
		}
	}
	return list
}

// subjects lists what the query would compare, with a Blank if it names nothing. A name alone finds only variables.
func (c comparison) subjects(scope sentence.Scope) (list []sentence.Term) {
	const most = 6
	if len(c.what) == 0 {
		if c.plainly || len(c.how) > 1 {
			list = append(list, sentence.Term{})
		}
		return list
	}
	for _, choice := range scope.Choices(anything(), sentence.Term{}, strings.Join(c.what, " ")) {
		t := choice.Term
		port, said := scope.TypeOf(t).Type.Port(), strings.Fields(strings.ToLower(scope.Say(t)))
		switch {
		case t.Kind == sentence.Literal, t.Kind == sentence.Apply, choice.Remote, port != field.TypeNumber && port != field.TypeString:
		case !c.plainly && !strings.HasPrefix(t.Source(), "vars."):
		case len(list) < most && !slices.ContainsFunc(c.what, func(word string) bool { return !startsOneOf(word, said) }):
			list = append(list, t)
		}
	}
	return list
}
