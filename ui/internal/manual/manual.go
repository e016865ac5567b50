// Package manual shows the pages of the manual inside the window.
package manual

import (
	"cmp"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/asset"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// contents gives the order of the pages. One that it does not name goes under "More".
var contents = []struct{ section, pages string }{
	{"Start here", "tutorial editor examples first-component"},
	{"Making scenes", "inspector art-and-sound blueprints references motion bodies animation importing"},
	{"A whole game", "scenes input interface dialogue tables saved-games exporting"},
	{"Behaviour", "flows studio steps sentences scripts"},
	{"Testing", "rewind play-tests explore"},
	{"Reference", "components cli project-file scene-files mms"},
	{"Diorama's source", "architecture built-ins extending-the-window performance"},
}

type page struct {
	section  string
	file     string // what links call it
	markdown string // it starts with its title, as a heading
}

func (p page) title() string {
	line, _, _ := strings.Cut(p.markdown, "\n")
	return strings.TrimLeft(line, "# ")
}

func load(files fs.FS) (pages []page) {
	add := func(section, file string) {
		if text, err := fs.ReadFile(files, file); err == nil && !slices.ContainsFunc(pages, func(p page) bool { return p.file == file }) {
			pages = append(pages, page{section, file, string(text)})
		}
	}
	for _, part := range contents {
		for name := range strings.FieldsSeq(part.pages) {
			add(part.section, name+".md")
		}
	}
	names, _ := fs.Glob(files, "*.md") // only a bad pattern is an error
	for _, name := range names {
		add("More", name)
	}
	return pages
}

// Reader is a list of pages that can be searched, beside the one being read.
type Reader struct {
	Content fyne.CanvasObject

	pages   []page
	listed  []page // with one of no file before each section
	current string
	trail   []bookmark
	list    *widgets.Rows
	back    *widgets.Button
	view    *pageView
}

// bookmark is a place to come back to.
type bookmark struct {
	file   string
	offset float64
}

// NewReader returns a Reader of a folder's Markdown files and their pictures. It shows no page yet.
func NewReader(files fs.FS) *Reader {
	r := &Reader{pages: load(files)}
	r.view = newPageView(asset.New(files, ""), r.Open)
	r.list = widgets.NewRows(func() int { return len(r.listed) }, func(i int) widgets.Line {
		p := r.listed[i]
		if p.file == "" {
			return widgets.Line{Text: p.section, Header: true, Color: theme.Accent}
		}
		return widgets.Line{Text: p.title(), Selected: p.file == r.current}
	})
	r.list.OnTapped = func(i int) { r.Open(r.listed[i].file) }
	filter := widgets.NewFilter("Search; Return finds the next", r.search)
	filter.OnDone = func(bool) { r.view.nextMatch() }
	r.back = widgets.NewIconButton("left", "Back", r.goBack)
	r.back.Disable()
	side := widgets.Column(0, widgets.Pad(6, 6, widgets.Row(4, r.back, widgets.Grow(filter))), widgets.Grow(r.list))
	r.Content = widgets.NewSplit("manual", widgets.Left, 250, side, r.view)
	r.search("")
	return r
}

// Open follows a link such as "components.md#health". One to the web opens in the browser.
func (r *Reader) Open(link string) {
	if address, err := url.Parse(link); err == nil && address.Scheme == "https" {
		widgets.ToastError(widgets.CanvasOf(r.view), fyne.CurrentApp().OpenURL(address))
		return
	}
	file, anchor, _ := strings.Cut(link, "#")
	if r.current != "" {
		r.trail = append(r.trail, bookmark{r.current, r.view.offset})
	}
	r.show(cmp.Or(file, r.current), anchor)
}

// Resume opens a page, unless it is open already: then it stays where it was read to. "" is any page.
func (r *Reader) Resume(link string) {
	if link = cmp.Or(link, r.current, "editor.md"); link != r.current {
		r.Open(link)
	}
}

func (r *Reader) show(file, anchor string) {
	for _, p := range r.pages {
		if p.file == file {
			r.current = file
			r.view.show(p.markdown, strings.ToLower(anchor))
			if r.list.Refresh(); !r.list.Size().IsZero() {
				r.list.Reveal(max(slices.Index(r.listed, p), 0))
			}
		}
	}
	r.back.SetEnabled(len(r.trail) > 0)
}

func (r *Reader) goBack() {
	last := r.trail[len(r.trail)-1]
	r.trail = r.trail[:len(r.trail)-1]
	r.show(last.file, "")
	r.view.scrollTo(last.offset)
}

// search lists the pages that hold every word of a query, and shows the first place that has one.
func (r *Reader) search(query string) {
	words, first, section := strings.Fields(strings.ToLower(query)), "", ""
	r.listed, r.view.wanted = nil, words
	for _, p := range r.pages {
		text := strings.ToLower(p.markdown)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		if p.section != section {
			section, r.listed = p.section, append(r.listed, page{section: p.section})
		}
		if r.listed = append(r.listed, p); first == "" || p.file == r.current {
			first = p.file
		}
	}
	if len(r.listed) == 0 {
		r.listed = []page{{section: "No page has those words"}}
	} else if len(words) > 0 {
		r.show(first, "")
	}
	r.view.Refresh()
	r.list.Refresh()
}
