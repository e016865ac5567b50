package form

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/field"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// question asks for an expression, by the picker or as text.
type question struct {
	env      *Env
	want     *field.Spec
	anchor   fyne.CanvasObject // under which it opens
	at       fyne.Position     // where it opens instead, unless that is zero
	take     func(source string)
	settable bool // only what can be assigned to will do
	// refused, if set, gets text that was left with a mistake, and escaped runs if "=" is typed first, for plain text.
	refused func(source string, err error)
	escaped func()
}

func (q question) place() fyne.Position {
	if q.at.IsZero() {
		return widgets.Below(q.anchor)
	}
	return q.at
}

// open opens the picker for an expression that is a sentence, or for none, and the editor for any other.
func (q question) open(source string) {
	t, ok := sentence.Read(source)
	if !ok && strings.TrimSpace(source) != "" {
		q.edit(source)
		return
	}
	if !ok || t.Kind == sentence.Literal {
		t = sentence.Term{}
	}
	if at, found := t.Find(isEmptyList); found && len(at) > 0 { // as a new step has it
		t = t.With(at, sentence.Term{})
	}
	q.pick(t)
}

func isEmptyList(t sentence.Term) bool { return t.Kind == sentence.Literal && t.Source() == "[]" }

// finish takes a Term, once the picker has filled any blanks in it.
func (q question) finish(t sentence.Term) {
	if _, open := t.FirstBlank(); open {
		q.pick(t)
	} else {
		q.take(t.Source())
	}
}

// pick opens the picker on a Term's first blank, or with none, on all of it.
func (q question) pick(t sentence.Term) {
	p := &picker{question: q, scope: q.env.sentences(), term: t, known: q.env.firstRepeat(), values: map[string]string{}}
	at, _ := t.FirstBlank()
	p.show(at)
}

// picker builds a sentence, one part at a time. Nothing changes until it has no blank left.
type picker struct {
	question
	scope  sentence.Scope
	term   sentence.Term
	known  value.Value       // the item and index of a repeater's first instance
	values map[string]string // what expressions give now
	popup  *widgets.Popup
}

const (
	pickerWidth = 520
	mostValued  = 40 // of the choices show their values
)

// show lists what one part can become.
func (p *picker) show(at sentence.Path) {
	scope, want := p.scope.Within(p.term, at, p.want)
	choose := func(part sentence.Term) func() { return func() { p.put(at, part) } }
	find := func(query string) []widgets.Item {
		choices := withComparisons(scope.Choices(want, p.term.At(at), query), scope, want, query)
		if p.settable && len(at) == 0 {
			choices = slices.DeleteFunc(choices, func(c sentence.Choice) bool { return c.Term.Kind != sentence.Member && c.Term.Kind != sentence.Field })
		}
		items, terms := make([]widgets.Item, len(choices)), map[string]sentence.Term{}
		for i, c := range choices {
			items[i] = choiceItem(scope, c, choose(c.Term))
			terms[items[i].Title+items[i].Keywords] = c.Term
		}
		items = widgets.Rank(items, query)
		for i := range items[:min(len(items), mostValued)] {
			if t := terms[items[i].Title+items[i].Keywords]; t.Kind != sentence.Literal {
				items[i].Note = widgets.Ellipsis(p.now(scope, t), 130, theme.TextSize, fyne.TextStyle{})
			}
		}
		return append(items, p.asTyped(scope, at, query)...)
	}
	canvas := widgets.CanvasOf(p.anchor)
	p.popup = widgets.ShowSearch(canvas, p.place(), widgets.Search{Width: pickerWidth, More: find, Placeholder: "Search for " + noun(want) + ", or type one"})
	p.popup.AddHead(p.head(at))
	if query, ok := canvas.Focused().(*widgets.Entry); ok {
		query.OnFirst = func(typed rune) bool {
			if typed == '=' {
				p.popup.Close()
				p.edit("")
			}
			return typed == '='
		}
	}
}

func choiceItem(scope sentence.Scope, c sentence.Choice, pick func()) widgets.Item {
	item := widgets.Item{Title: scope.Say(c.Term), Detail: c.Detail, Group: c.Group, Keywords: c.Keywords, Remote: c.Remote, Own: c.Group == sentence.AtHand, Pick: pick,
		Icon: "variable", Color: theme.Port(string(scope.TypeOf(c.Term).Type.Port()))}
	if c.Term.Kind == sentence.Apply {
		item.Icon = "function"
	} else if c.Term.Kind == sentence.Literal {
		item.Icon = "edit"
	}
	return item
}

// asTyped offers a query that is code, for those who know it.
func (p *picker) asTyped(scope sentence.Scope, at sentence.Path, query string) []widgets.Item {
	t, isSentence := sentence.Read(query)
	if !strings.ContainsAny(query, "(.[<>=!&|*/+-") || isSentence && t.Kind == sentence.Literal || !isSentence && len(at) > 0 {
		return nil
	}
	if code, err := script.CompileExpression(query, scope.Scope); err != nil || len(code.Warnings()) > 0 {
		return nil
	}
	return []widgets.Item{{Title: strings.TrimSpace(query), Group: "As typed", Icon: "expression", Pick: func() {
		if len(at) == 0 {
			p.take(query)
		} else {
			p.put(at, t)
		}
	}}}
}

// put replaces a part, and goes on to the next blank. With none left, the sentence is finished.
func (p *picker) put(at sentence.Path, part sentence.Term) {
	p.term = p.term.With(at, part)
	if next, open := p.term.FirstBlank(); open {
		p.show(next)
	} else {
		p.take(p.term.Source())
	}
}

// head shows the sentence as words to click, with those of one part marked.
func (p *picker) head(at sentence.Path) fyne.CanvasObject {
	line := Sentence()
	for _, w := range p.scope.Words(p.term) {
		word := widgets.NewButton(w.Text, "", func() {
			p.popup.Close()
			p.show(w.Path)
		})
		if word.On = at.Holds(w.Path); !w.Own {
			word.Look = widgets.Flat
		}
		line.Add(word)
	}
	line.Resize(fyne.NewSize(pickerWidth-16, theme.RowHeight))
	now := widgets.NewDimLabel("Choose what stands for the marked part.")
	_, open := p.term.FirstBlank()
	if now.Shrink = true; !open {
		now.Text = nowWords(p.now(p.scope, p.term)) + " Click a word to change it."
	} else if p.term.Kind == sentence.Blank {
		now.Text = "Choose a value, or a sentence to fill in."
	}
	asText := widgets.NewButton("Edit as text", "expression", func() {
		if p.popup.Close(); p.term.Kind == sentence.Blank {
			p.edit("")
		} else {
			p.edit(p.term.Source())
		}
	}).WithLook(widgets.Flat)
	return widgets.Pad(8, 6, widgets.Column(4, line, widgets.Row(4, widgets.Grow(now), asText)))
}

// now returns what a Term gives at this moment, or "" if that cannot be known.
func (p *picker) now(scope sentence.Scope, t sentence.Term) string {
	if _, unknowable := t.Find(func(part sentence.Term) bool {
		return part.Kind == sentence.Blank || part.Kind == sentence.Name && isFleeting(scope.Scope, part.Name) && !p.known.Get(part.Name).IsSet()
	}); unknowable {
		return ""
	}
	source := t.Source()
	if _, seen := p.values[source]; !seen {
		p.values[source] = p.env.peek(source, scope.Scope, p.known)
	}
	return p.values[source]
}

// isFleeting reports whether a name has a value only while its code runs.
func isFleeting(scope script.Scope, name string) bool {
	return slices.Contains(scope.Locals, name) || slices.Contains([]string{"params", "event", "target", "source"}, name)
}

func nowWords(now string) string {
	if now == "" {
		return "Its value is known only as it runs."
	}
	return "It is now " + now + "."
}

func noun(want *field.Spec) string {
	switch want.Type.Port() {
	case field.TypeNumber:
		return "a number"
	case field.TypeBoolean:
		return "a test"
	case field.TypeRef:
		return "a Thing"
	case field.TypeList:
		return "a list"
	case field.TypeString:
		return "a text"
	}
	return "a value"
}

// offerSentences makes words that are typed into a box for a number list the sentences that have them.
func (r *Row) offerSentences(entry *widgets.Entry) {
	var list widgets.Completions
	onTyped, onKey, onFocus := entry.OnTyped, entry.OnKey, entry.OnFocus
	entry.OnTyped = func(text string) {
		if onTyped != nil {
			onTyped(text)
		}
		list.Show(widgets.CanvasOf(entry), widgets.Below(entry), r.sentencesWith(entry, strings.ToLower(text)))
	}
	entry.OnKey = func(key *fyne.KeyEvent) bool { return list.Key(key) || onKey != nil && onKey(key) }
	entry.OnFocus = func(focused bool) {
		if list.Hide(); onFocus != nil {
			onFocus(focused)
		}
	}
}

func (r *Row) sentencesWith(entry *widgets.Entry, query string) (items []widgets.Item) {
	if len(query) < 2 || query[0] < 'a' || strings.ContainsAny(query, ".(") {
		return nil
	}
	q, scope := r.question(), r.env.sentences()
	for _, c := range scope.Choices(q.want, sentence.Term{}, query) {
		item := choiceItem(scope, c, func() {
			entry.Revert()
			widgets.CanvasOf(r).Unfocus()
			q.finish(c.Term)
		})
		words := strings.ToLower(item.Title + " " + item.Keywords)
		if item.Detail = ""; !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(words, word) }) {
			items = append(items, item)
		}
	}
	return widgets.Rank(items, query)
}
