package widgets

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/sahilm/fuzzy"

	"diorama/ui/kit/theme"
)

// Search describes a pop-up that finds one of many items as the user types.
type Search struct {
	Placeholder string
	Items       []Item
	// More, if set, gives further items for a query, which are ranked with the rest. It is for lists too
	// long to hand over whole.
	More     func(query string) []Item
	Width    float32 // 0 is 380
	OnCancel func()
	// Preview, if set, stands beside the list. OnLook runs for each item that the pointer, the arrows or the
	// typing comes to.
	Preview fyne.CanvasObject
	OnLook  func(Item)
}

// ShowSearch opens a search at a place on the canvas. Return picks the best match.
func ShowSearch(c fyne.Canvas, at fyne.Position, s Search) *Popup {
	width := cmp.Or(s.Width, 380)
	p, nothing := newPicker(), NewHint("search", "Nothing matches.")
	about := NewParagraph("", theme.Dim)
	find := func(query string) {
		items := s.Items
		if s.More != nil {
			items = append(slices.Clip(items), s.More(query)...)
		}
		p.items, p.current, p.offset = listed(items, query), -1, 0
		SetVisible(nothing, len(p.items) == 0)
		about.SetText("")
		p.step(1)
		p.Reveal(0)
	}
	var seen Item
	p.onCurrent = func(it Item) {
		about.SetText(strings.Join(fitLines(it.Detail, width-20, 2), "\n"))
		if s.OnLook != nil && (it.Title != seen.Title || it.Group != seen.Group) {
			seen = it
			s.OnLook(it)
		}
	}
	entry := NewEntry(nil)
	entry.PlaceHolder, entry.OnTyped, entry.OnKey = cmp.Or(s.Placeholder, "Search"), find, p.key
	find("")
	height := min(max(float32(len(p.items)), 5), 13) * p.RowHeight
	body := Row(8, Sized(width, height, container.NewStack(p.Rows, nothing)))
	if s.Preview != nil {
		body.Add(Pad(6, 4, s.Preview))
	}
	content := Column(0, Pad(6, 6, entry), Pad(1, 2, body))
	if slices.ContainsFunc(s.Items, func(it Item) bool { return len(it.Detail) > longDetail }) { // a line would cut it short
		content.Objects = append(content.Objects, Divider(), Pad(10, 6, Sized(width-20, 2*lineHeight, about)))
	}
	popup := ShowPopup(c, at, content)
	p.close = popup.Close
	popup.OnDismiss = func(bool) {
		if s.OnCancel != nil {
			s.OnCancel()
		}
	}
	popup.Lead(entry)
	return popup
}

// Rank returns the items that match a query, best first. An empty query gives them all, as they are.
func Rank(items []Item, query string) []Item {
	good, poor := rank(items, query)
	return append(good, poor...)
}

// listed returns the lines of a search. A poor match stands after all good ones, whichever group it is in.
func listed(items []Item, query string) []Item {
	good, poor := rank(items, query)
	return append(grouped(good), grouped(poor)...)
}

// rank returns the items that a query names, and those that only have its letters or mention it.
// Letters in order count only while the query names nothing that is likely to be meant.
func rank(items []Item, query string) (good, poor []Item) {
	query = strings.ToLower(strings.TrimSpace(query))
	if query == "" {
		return items, nil
	}
	type match struct {
		*Item
		tier, score int
	}
	scores, named := make([]int, len(items)), false
	for i, it := range items {
		scores[i] = it.score(query)
		named = named || scores[i] >= byName && !it.Remote
	}
	var matches []match
	for i, it := range items {
		m := match{Item: &items[i], score: scores[i]}
		if m.score < byName && !named {
			m.score = max(m.score, scoreLetters(it.Title, query))
		}
		if m.score == byTitle && !it.Remote {
			m.tier = 2
		} else if it.First && (m.score >= byName || m.score == byDetail) {
			m.tier = 1
		}
		if m.score >= byName && it.Own { // but a whole title still beats a part of one
			m.score = max(min(m.score+2500, 6900), m.score+1)
		}
		if m.score >= byName && !it.Remote {
			m.score += 5000
		}
		if m.score > 0 {
			matches = append(matches, m)
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Or(b.tier-a.tier, b.score-a.score) })
	for _, m := range matches {
		if m.tier > 0 || m.score >= byName {
			good = append(good, *m.Item)
		} else {
			poor = append(poor, *m.Item)
		}
	}
	return good, poor
}

const (
	byTitle  = 7000 // the score of an item whose whole title is the query
	byName   = 3000 // the least of one whose title, group or keywords have the words
	byDetail = 1000 // of one whose detail has them
)

// score puts the title itself first, then its start, a part of it, words found among the title, group
// and keywords, and last the detail. It is 0 for no match.
func (it Item) score(query string) int {
	title, words := strings.ToLower(it.Title), strings.Fields(query)
	hasAll := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	switch {
	case title == query || strings.ToLower(it.Group)+" "+title == query:
		return byTitle
	case slices.Contains(it.Aliases, query):
		return byTitle - 50
	case strings.HasPrefix(title, query):
		return 6000
	case strings.Contains(title, " "+query):
		return 5000
	case strings.Contains(title, query):
		return 4000
	case hasAll(title + " " + it.Group + " " + it.Keywords):
		if hasAll(it.Detail) {
			return byName + 100
		}
		return byName
	}
	if hasAll(title + " " + it.Detail + " " + it.About) {
		return byDetail
	}
	return 0
}

// scoreLetters scores a title that has a query's letters in order from the start of a word on, as "Damage" has "dmg".
// That lies between byDetail and byName.
func scoreLetters(title, query string) int {
	found := fuzzy.Find(strings.Join(strings.Fields(query), ""), []string{title})
	if len(found) == 0 {
		return 0
	}
	if before, _ := utf8.DecodeLastRuneInString(title[:found[0].MatchedIndexes[0]]); unicode.IsLetter(before) || before == '\'' {
		return 0
	}
	return 2000 + min(max(found[0].Score, -900), 900)
}
