package studio

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const defaultCategory = "Custom"

func (s *Studio) newPage() part {
	s.body = nil
	s.closeGraph()
	var page part
	switch {
	case s.current.ID == "" && !s.editable():
		return still(widgets.NewHint("studio", "A component is a piece of behaviour that any Thing can have: Poison, Door, Score. "+
			"Make one from steps that read as sentences, with no code.",
			widgets.NewButton("New component", "add", s.askNew).WithLook(widgets.Primary), widgets.NewButton("Import…", "import", s.askImport)))
	case !s.editable():
		page = s.referencePage()
	case s.at.group == nil:
		page = s.componentPage()
	case s.at.name == "":
		page = s.groupPage(s.at.group)
	default:
		page = s.memberPage()
	}
	return part{form.Scroll(14, 10, page.object), page.display}
}

// pageTitle is the top line of a page.
func pageTitle(icon string, ink theme.Ink, text func() string, tools ...part) part {
	title := widgets.NewHeading("")
	title.TextSize, title.Shrink = 15, true
	top := line(append([]part{still(widgets.NewIcon(icon, ink)), grow(part{title, func() { title.SetText(text()) }})}, tools...)...)
	return part{widgets.Column(0, top.object, widgets.Sized(1, 5, widgets.Grow())), top.display}
}

func (s *Studio) menuButton(items func() []widgets.Item) part {
	button := widgets.NewIconButton("more", "More", nil)
	button.OnTapped = func() { widgets.ShowMenu(s.canvas(), widgets.Below(button), items()...) }
	return still(button)
}

func (s *Studio) label() string {
	if def := s.current.Definition; def != nil {
		return def.Label
	}
	return cmp.Or(s.current.Record.Fold("label").Str(), s.current.ID)
}

// referencePage shows a built-in component.
func (s *Studio) referencePage() part {
	return column(pageTitle("lock", theme.Faint, s.label, still(widgets.NewDimLabel("Built in, so it cannot be changed."))),
		varying(func() string { return fmt.Sprintf("%p", s.current.Definition) }, func() part {
			if s.current.Definition == nil {
				return words(theme.Error, s.ownProblems)
			}
			return still(form.Reference(s.current.Definition))
		}))
}

// ownProblems lists the problems that belong to no member's page.
func (s *Studio) ownProblems() string {
	return listOf(slices.DeleteFunc(slices.Clone(s.faults), func(d diag.Diagnostic) bool {
		return s.current.Definition != nil && memberNamed(d.Member).group != nil
	}), diag.Diagnostic.Error)
}

func (s *Studio) componentPage() part {
	store := func(label, key string, v value.Value) error { return s.set(label, top(key), v) }
	category := field.String("category", defaultCategory, "Where Add component lists it. It gives the colour, too.")
	category.Options = s.editor.Doc.Registry().Categories()
	id := s.row(field.String("id", "", "What files and code call it. Renaming carries every use along.").Titled("Id"), form.Literal,
		func() value.Value { return value.Str(s.current.ID) },
		func(v value.Value) error {
			if s.current.ID == "" {
				return store("Set Id", "id", v) // nothing can have used it
			}
			return s.rename(record.Rename{Kind: record.RenameComponent, From: s.current.ID}, v.Str(), &s.current.ID)
		})
	adders := form.Sentence()
	for _, g := range groups[:6] {
		button := widgets.NewButton(field.Title(g.noun), "add", nil)
		button.Tip, button.Color, button.OnTapped = g.about, g.ink, func() { s.add(g, widgets.Below(button)) }
		adders.Add(button)
	}
	return column(pageTitle("studio", theme.Accent, s.label, s.attachButton(), s.menuButton(s.componentMenu)),
		words(theme.Error, s.ownProblems),
		id, s.wordRows(top(), "The title of its card.", store),
		s.keyRow(top(), category, store), s.iconRow(), s.requiresRow(),
		s.keyRow(top(), field.Integer("version", 1, "Raise it when saved values must be migrated.").Range(1, 1<<30), store),
		still(widgets.Pad(0, 8, widgets.Divider())),
		still(form.Labelled("Add", "What a component is made of.", adders)))
}

// attachButton attaches the component to the selection.
func (s *Studio) attachButton() part {
	ed := s.editor
	button := widgets.NewButton("", "add", func() { s.try(ed.Attach(ed.Selection(), s.current.ID, value.Value{})) })
	lacking := func() bool {
		return len(ed.Selection()) > 0 && s.current.Definition != nil &&
			!slices.ContainsFunc(ed.Cards(ed.Selection()), func(c edit.Card) bool { return c.Definition == s.current.Definition })
	}
	return when(lacking, part{button, func() {
		name := widgets.Ellipsis(cmp.Or(ed.Name(ed.Selection()[0]), "the selection"), 140, theme.TextSize, fyne.TextStyle{})
		if len(ed.Selection()) > 1 {
			name = "the selection"
		}
		button.Set("Attach to "+name, "add")
	}})
}

func (s *Studio) iconRow() part {
	button := widgets.NewButton("Choose…", "component", nil)
	button.OnTapped = func() {
		grid := container.NewGridWithColumns(10)
		var popup *widgets.Popup
		for _, name := range theme.ComponentIconNames() {
			grid.Add(widgets.NewIconButton(name, name, func() {
				popup.Close()
				s.try(s.set("Set icon", top("icon"), value.Str(name)))
			}))
		}
		popup = widgets.ShowPopup(s.canvas(), widgets.Below(button), widgets.Pad(8, 8, grid))
	}
	return part{form.Labelled("Icon", "It stands on the card and on the nodes.", widgets.Row(0, button)), func() {
		button.Icon = cmp.Or(s.current.Record.Fold("icon").Str(), "component")
		button.Color = theme.Category(cmp.Or(s.current.Record.Fold("category").Str(), defaultCategory))
		button.Refresh()
	}}
}

func (s *Studio) requiresRow() part {
	required := func() []string {
		if one := s.current.Record.Fold("requires").Str(); one != "" {
			return []string{one}
		}
		return s.current.Record.Fold("requires").Strings()
	}
	store := func(ids []string) {
		var list value.Value
		if len(ids) > 0 {
			list = value.Strings(ids)
		}
		s.try(s.set("Set requirements", top("requires"), list))
	}
	add := widgets.NewButton("Require…", "add", nil)
	add.OnTapped = func() {
		var items []widgets.Item
		registry := s.editor.Doc.Registry()
		for _, def := range form.ByCategory(registry) {
			cycle := slices.ContainsFunc(registry.Needs(def), func(d *world.Definition) bool { return d.ID == s.current.ID })
			if !def.Always && !cycle && !slices.Contains(required(), def.ID) {
				items = append(items, form.ComponentItem(def, func() { store(append(required(), def.ID)) }))
			}
		}
		widgets.ShowSearch(s.canvas(), widgets.Below(add), widgets.Search{Placeholder: "Search components", Items: items, Width: 440})
	}
	labelOf := func(id string) string {
		if def := s.editor.Doc.Registry().Get(id); def != nil {
			return def.Label
		}
		return id
	}
	chips := form.NewChips(add, func(id string) {
		store(slices.DeleteFunc(required(), func(other string) bool { return other == id }))
	})
	chips.Title = labelOf
	return part{form.Labelled("Requires", "These are attached with it, so its code can count on them.", chips.Container),
		func() { chips.Display(required()) }}
}

func (s *Studio) componentMenu() []widgets.Item {
	own := s.current.Record.IsSet()
	return []widgets.Item{
		{Title: "Duplicate", Icon: "duplicate", Disabled: !own, Pick: s.duplicate},
		{Title: "Share with other scenes", Detail: s.editor.Project.Name(s.editor.Doc.SharedFile()), Icon: "scene", Disabled: !own || s.current.Origin != "" || s.editor.Playing(),
			Pick: func() { s.try(s.editor.Doc.Components.Share(s.current.ID, "")) }},
		{Title: "Export…", Icon: "export", Disabled: !own, Pick: s.askExport},
		{Title: "Delete…", Icon: "delete", Color: theme.Error, Disabled: !s.editable(), Pick: s.askDelete},
	}
}

func (s *Studio) askNew() {
	widgets.Prompt(s.canvas(), "New component", "Name it for what it does, such as Poison or Double Jump.", "", "Create", func(text string) error {
		id, err := form.NameFrom(text)
		if err != nil {
			return err
		}
		if s.editor.Doc.Components.FreeID(id) != id {
			return fmt.Errorf("there is a component %s already", id)
		}
		label := strings.Join(strings.Fields(text), " ")
		return s.define(value.Record(value.M("id", value.Str(id)), value.M("label", value.Str(capital(label)))))
	})
}

func (s *Studio) define(record value.Value) error {
	err := s.editor.Doc.Components.Define(record)
	if err == nil {
		s.Open(record.Fold("id").Str())
	}
	return form.Reason(err)
}

func (s *Studio) duplicate() {
	record := s.current.Record.WithAt([]string{"id"}, value.Str(s.editor.Doc.Components.FreeID(s.current.ID)))
	s.try(s.define(record.WithAt([]string{"label"}, value.Str(s.label()+" copy"))))
}

func (s *Studio) askDelete() {
	id, message := s.current.ID, "Nothing uses it."
	if users := s.editor.Doc.Components.Users(id); len(users) > 0 {
		message = "It is used by:\n" + listOf(users, func(u edit.Use) string { return cmp.Or(form.Titled(s.editor.Doc, u.Place).Subject(), "the scene") }) +
			"\n\nTheir data stays as placeholders, which come back to life if the component does."
	}
	widgets.Ask(s.canvas(), "Delete "+s.label()+"?", message, widgets.Cancel(),
		widgets.Choice{Label: "Delete", Look: widgets.Danger, Do: func() { s.try(s.editor.Doc.Components.Undefine(id)) }})
}

// rename renames the open component, or a member of it, everywhere. The Studio's own note of the name,
// if it has one, changes with it.
func (s *Studio) rename(r record.Rename, text string, noted *string) (err error) {
	if r.To, err = form.NameFrom(text); err != nil || r.To == r.From {
		if err == nil {
			s.display()
		}
		return err
	}
	r.In = s.current.ID
	return form.Reason(s.editor.Do("Rename "+r.From, func() error {
		err := s.editor.Doc.Components.Rename(r)
		if err == nil && noted != nil {
			*noted = r.To
		}
		return err
	}))
}
