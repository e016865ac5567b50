// Package tables is the page on which a project's tables and translations are edited.
package tables

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/project"
	"diorama/internal/words"
	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/table"
	"diorama/ui/kit/form"
	"diorama/ui/kit/grid"
	"diorama/ui/kit/widgets"
)

// translations stands in the list of tables for the project's translations. No table can have that name.
const translations = "Translations"

// Page shows one table at a time. The files' texts in the Project are its only model.
type Page struct {
	Content fyne.CanvasObject
	// OnPreview runs when a language has been chosen for the viewport.
	OnPreview func()

	ed     *edit.Editor
	name   string // of the table that is shown
	sheet  *table.Sheet
	active bool

	grid          *grid.Grid
	list          *widgets.Select
	search        *widgets.Entry
	status        *widgets.Label
	empty         *widgets.Hint
	column, texts *widgets.Button
	preview       *widgets.Button
	bar           *fyne.Container
}

// New returns a page that catches up with the project when it is shown.
func New(ed *edit.Editor) *Page {
	p := &Page{ed: ed, grid: grid.New(), status: widgets.NewDimLabel("")}
	p.list, p.search, p.status.Shrink = widgets.NewSelect(nil, p.Open), widgets.NewFilter("Search", p.grid.Search), true
	p.column = widgets.NewButton("Add a column", "add", p.addColumn)
	p.texts = widgets.NewButton("Add the missing texts", "text", func() { p.report(p.translate()) })
	p.preview = widgets.NewButton("Preview", "eye", func() { widgets.ShowMenu(p.canvas(), widgets.Below(p.preview), p.Languages()...) })
	more := widgets.NewButton("More tables", "chevronDown", nil)
	more.OnTapped = func() { widgets.ShowMenu(p.canvas(), widgets.Below(more), p.menu()...) }
	p.bar = widgets.Row(8, widgets.Sized(160, 0, p.list), more, widgets.Sized(170, 0, p.search), widgets.Grow(p.status), p.preview, p.texts, p.column)
	var starts []fyne.CanvasObject
	for _, item := range p.menu()[:4] {
		starts = append(starts, widgets.NewButton(item.Title, item.Icon, item.Pick))
	}
	p.empty = widgets.NewHint("grid", "A table holds a game's items, cards or enemies, a row for each. Drop a spreadsheet here, or start one.", starts...)
	p.Content = widgets.Column(0, widgets.Pad(8, 4, p.bar), widgets.Grow(p.grid, p.empty))
	ed.Subscribe(func(c edit.Change) {
		if p.active && c.Has(edit.Files|edit.Settings|edit.Problems) {
			p.display()
		}
	})
	return p
}

// SetShown tells the page whether it is on the screen.
func (p *Page) SetShown(shown bool) {
	if p.active = shown; shown {
		p.display()
	}
}

func (p *Page) canvas() fyne.Canvas { return widgets.CanvasOf(p.grid) }

func (p *Page) report(err error) { widgets.ToastError(p.canvas(), err) }

// files returns the tables and then the translations.
func (p *Page) files() []record.TableFile {
	file := cmp.Or(p.ed.Project.File(), &record.Project{})
	if file.Translations == "" {
		return file.Tables
	}
	return append(slices.Clip(file.Tables), record.TableFile{Name: translations, Path: file.Translations})
}

// path returns the file that is shown, from the root.
func (p *Page) path() string {
	return (&record.Project{Tables: p.files()}).Table(p.name).Path
}

// Open shows a table.
func (p *Page) Open(name string) {
	widgets.Flush(p.canvas())
	p.name, p.sheet = name, nil
	p.display()
}

// Reveal shows a cell of a file by its row's and its column's number, and reports whether the file is a table.
func (p *Page) Reveal(path string, row, column int) bool {
	i := slices.IndexFunc(p.files(), func(t record.TableFile) bool { return path != "" && t.Path == p.ed.Project.Name(path) })
	if i < 0 {
		return false
	}
	if p.Open(p.files()[i].Name); p.sheet != nil {
		p.grid.Select(slices.IndexFunc(p.sheet.Body, func(r table.Row) bool { return r.Number >= row }), column-1-p.sheet.Left)
	}
	return true
}

func (p *Page) display() {
	p.list.Options = nil
	for _, t := range p.files() {
		p.list.Options = append(p.list.Options, t.Name)
	}
	if !slices.Contains(p.list.Options, p.name) {
		p.name, p.sheet = append(p.list.Options, "")[0], nil
	}
	p.list.SetSelected(p.name)
	widgets.SetVisible(p.empty, p.name == "")
	widgets.SetVisible(p.bar, p.name != "")
	widgets.SetVisible(p.texts, p.name == translations)
	widgets.SetVisible(p.preview, p.name == translations)
	p.column.Set(map[bool]string{false: "Add a column", true: "Add a language"}[p.name == translations], "add")
	p.column.SetEnabled(!table.IsWorkbook(p.path()))
	defer p.Content.Refresh()
	shown, err := p.read()
	switch {
	case err != nil:
		p.sheet = nil
		p.status.SetText(err.Error())
		p.grid.Reset(grid.Source{})
		return
	case p.sheet == nil:
		p.search.Reset("")
		p.grid.Reset(shown.source())
	case p.sheet != shown.sheet:
		p.grid.Update(shown.source())
	}
	p.sheet = shown.sheet
	status := []string{p.path(), words.Count(len(p.sheet.Body), "row")}
	if n := len(shown.problems); n > 0 {
		status = append(status, words.Count(n, "problem"))
	}
	if table.IsWorkbook(p.path()) {
		status = append(status, "change it in your spreadsheet, and it reloads")
	}
	p.status.SetText(strings.Join(status, " · "))
}

func (p *Page) menu() []widgets.Item {
	return []widgets.Item{
		{Title: "Bring in a spreadsheet…", Icon: "import", Pick: func() {
			widgets.ShowFileDialog(p.canvas(), widgets.FileChoice{Title: "Bring in a spreadsheet", Dir: p.ed.Project.Root(), Endings: table.Endings,
				OnChosen: func(path string) { p.report(p.Import(path)) }})
		}},
		{Title: "New table…", Icon: "add", Pick: func() { p.askName("id,Name\n") }},
		{Title: "New from the clipboard…", Icon: "paste", Pick: func() {
			if rows := table.Split(fyne.CurrentApp().Clipboard().Content()); len(rows) > 1 {
				p.askName(table.Join(rows, '\t'))
			} else {
				p.report(errors.New("copy some rows in a spreadsheet first, with their headings"))
			}
		}},
		{Title: "Translate the game…", Icon: "text", Pick: p.addLanguage},
		{Title: "Remove this table", Detail: "its file stays", Icon: "delete", Rule: true, Pick: func() {
			if p.name == translations {
				p.report(p.ed.Project.SetTranslations(""))
			} else {
				p.report(p.ed.Project.SetTable(p.name, ""))
			}
		}},
	}
}

func (p *Page) askName(text string) {
	widgets.Prompt(p.canvas(), "New table", "Its name, such as items or cards. Inventory and Pickup use the one called items.",
		form.FreeName("items", p.ed.Doc.Tables().Names), "Make it", func(typed string) error {
			name := table.Name(typed)
			if err := field.CheckName(name); err != nil {
				return err
			} else if slices.Contains(p.ed.Doc.Tables().Names, name) {
				return fmt.Errorf("there is already a table %s", name)
			}
			file, err := p.create(name+map[bool]string{false: ".csv", true: ".tsv"}[strings.Contains(text, "\t")], table.Blank+text)
			if err != nil {
				return err
			}
			return p.declare(name, file)
		})
}

// create writes a new file into the project, and returns its path from the root.
func (p *Page) create(name, content string) (string, error) {
	file, err := project.Create(p.ed.Project.Root(), project.File{Path: name}, content)
	if err == nil {
		p.ed.Doc.Assets().Forget(p.ed.Doc.FromRoot(file.Path))
	}
	return file.Path, err
}

func (p *Page) declare(name, file string) error {
	err := p.ed.Project.SetTable(name, file)
	if err == nil {
		p.Open(name)
	}
	return err
}

// Import makes a table of a file on disk, named after it. One that is outside the project is copied in.
func (p *Page) Import(path string) error {
	if p.Reveal(path, 0, 0) {
		return nil
	}
	data, err := os.ReadFile(path)
	if err == nil {
		_, err = asset.DecodeSheet(path, data)
	}
	file := p.ed.Project.Name(path)
	if err == nil && !filepath.IsLocal(file) {
		if file, err = p.create(filepath.Base(path), string(data)); err == nil {
			widgets.Toast(p.canvas(), "The game reads the copy in its folder, "+file)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot use %s: %w", filepath.Base(path), err)
	}
	name := table.Name(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if field.CheckName(name) != nil {
		name = "table"
	}
	return p.declare(form.FreeName(name, p.ed.Doc.Tables().Names), file)
}

func (p *Page) addLanguage() {
	widgets.Prompt(p.canvas(), "Add a language", "Its code, such as de, fr or pt-BR. It gets a column beside the game's own texts.", "", "Add", func(code string) error {
		if code = strings.TrimSpace(code); !table.IsLanguage(code) {
			return errors.New("a language's code is two or three letters, and may have a region after a dash")
		}
		return p.translate(code)
	})
}

// translate adds the missing texts and some languages, to a file that it makes if there is none.
func (p *Page) translate(languages ...string) error {
	if file := p.ed.Project.File(); file == nil || file.Translations == "" {
		name, err := p.create(record.FirstTranslations, table.Blank)
		if err == nil {
			err = p.ed.Project.SetTranslations(name)
		}
		if err != nil {
			return err
		}
	}
	added, err := p.ed.Project.Translate(languages...)
	if err == nil {
		p.Open(translations)
		widgets.Toast(p.canvas(), form.Count(added, "text")+" added")
	}
	return err
}

// Languages lists those that the viewport can preview.
func (p *Page) Languages() (items []widgets.Item) {
	for _, code := range append([]string{""}, p.ed.Doc.Tables().Words.Codes()...) {
		items = append(items, widgets.Item{Title: cmp.Or(code, "The game's own"), Checked: code == p.ed.Project.Language(), Pick: func() {
			p.ed.Project.SetLanguage(code)
			p.OnPreview()
		}})
	}
	return items
}
