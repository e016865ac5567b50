// Package manual shows the pages of the manual inside the window.
package manual

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/runtime/asset"
)

// Page is one page of the manual.
type Page struct {
	File      string // what links call it
	Markdown  string // it starts with its title, as a heading
	Technical bool   // it is about Diorama's own source
}

func (p Page) title() string {
	line, _, _ := strings.Cut(p.Markdown, "\n")
	return strings.TrimLeft(line, "# ")
}

// Load reads the Markdown files of a folder: some first, then the rest, and last those for programmers.
func Load(files fs.FS, first, technical []string) []Page {
	names, _ := fs.Glob(files, "*.md") // only a bad pattern is an error
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(first, name) || slices.Contains(technical, name) })
	var pages []Page
	for _, name := range slices.Concat(first, names, technical) {
		if text, err := fs.ReadFile(files, name); err == nil {
			pages = append(pages, Page{name, string(text), slices.Contains(technical, name)})
		}
	}
	return pages
}

// Reader is a list of pages that can be searched, beside the one being read.
type Reader struct {
	Content fyne.CanvasObject

	pages, listed []Page
	current       string
	list          *widgets.Rows
	view          *pageView
}

// NewReader returns a Reader that shows no page yet. The pages' pictures are among the files.
func NewReader(files fs.FS, pages []Page) *Reader {
	r := &Reader{pages: pages, listed: pages}
	r.view = newPageView(asset.New(files, ""), r.Open)
	r.list = widgets.NewRows(func() int { return len(r.listed) }, func(i int) widgets.Line {
		page := r.listed[i]
		line := widgets.Line{Text: page.title(), Tip: page.title(), Selected: page.File == r.current}
		if page.Technical {
			line.Color, line.Aside, line.Rule = theme.Dim, "Go", i > 0 && !r.listed[i-1].Technical
		}
		return line
	})
	r.list.RowHeight, r.list.OnTapped = theme.RowHeight, func(i int) { r.Open(r.listed[i].File) }
	filter := widgets.NewFilter("Search; Return finds the next", r.search)
	filter.OnDone = func(bool) { r.view.nextMatch() }
	side := widgets.Column(0, widgets.Pad(6, 6, filter), widgets.Grow(r.list))
	r.Content = widgets.NewSplit("manual", widgets.Left, 250, side, r.view)
	return r
}

// Open follows a link such as "components.md#health". It does nothing for one that leaves the manual.
func (r *Reader) Open(link string) {
	file, anchor, _ := strings.Cut(link, "#")
	for _, page := range r.pages {
		if page.File == cmp.Or(file, r.current) {
			r.current = page.File
			r.view.show(page.Markdown, strings.ToLower(anchor))
			r.list.Refresh()
		}
	}
}

// search lists the pages that hold every word of a query, and shows the first place that has one.
func (r *Reader) search(query string) {
	words := strings.Fields(strings.ToLower(query))
	r.listed = slices.DeleteFunc(slices.Clone(r.pages), func(p Page) bool {
		text := strings.ToLower(p.Markdown)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
	r.view.wanted = words
	if len(r.listed) > 0 && len(words) > 0 {
		r.Open(r.listed[max(slices.IndexFunc(r.listed, func(p Page) bool { return p.File == r.current }), 0)].File)
	}
	r.view.Refresh()
	r.list.Refresh()
}
