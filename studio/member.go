package studio

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// groupPage says what a kind of member is for, and lists the component's.
func (s *Studio) groupPage(g *group) part {
	add := widgets.NewButton("Add "+g.noun, "add", nil).WithLook(widgets.Primary)
	add.Hidden, add.OnTapped = g.ifUsed, func() { s.add(g, widgets.Below(add)) }
	members := varying(func() string { return strings.Join(g.names(s.current.Record), "\n") }, func() part {
		list := form.Sentence()
		for _, name := range g.names(s.current.Record) {
			m := member{group: g, name: name}
			title, _ := m.title(s.current.Record)
			button := widgets.NewButton(title, g.icon, func() { s.open(s.current.ID, m) })
			button.Color = g.ink
			list.Add(button)
		}
		list.Add(add)
		return still(list)
	})
	return column(pageTitle(g.icon, g.ink, func() string { return g.title }),
		still(widgets.Pad(0, 4, widgets.NewParagraph(g.about, theme.Dim))), members)
}

func (s *Studio) memberPage() part {
	g, here := s.at.group, place(func() []string { return s.at.path() })
	title := func() string {
		text, _ := s.at.title(s.current.Record)
		return text
	}
	tools := []part{still(widgets.NewDimLabel(g.noun)), s.menuButton(s.memberMenu)}
	var about []part
	if g.example != "" {
		about = append(about, s.row(field.String("name", "", "What code calls it. Renaming carries saved values and uses along."), form.Literal,
			func() value.Value { return value.Str(s.at.name) },
			func(v value.Value) error {
				return s.rename(record.Rename{Kind: g.kind, From: s.at.name}, v.Str(), &s.at.name)
			}))
	}
	switch g {
	case fields:
		about = append(about, s.typeRow(here), s.specForm(here, ofField), words(theme.Error, s.memberProblems))
	case events:
		about = append(about, s.signatureForm(g, here), words(theme.Error, s.memberProblems))
	case actions, conditions:
		about = []part{when(func() bool { return !s.roomy }, column(append(about, s.signatureForm(g, here))...))}
		tools = slices.Insert(tools, 0, s.roomButton())
	case graphs:
		about = append(about, grow(s.graphPage()))
	default:
		about = append(about, line(grow(words(theme.Dim, s.aboutMember)), s.migrateButton()))
	}
	if g.body {
		s.body = newBody(s, here)
		about = append(about, grow(s.body.part))
	}
	return column(append([]part{pageTitle(g.icon, g.ink, title, tools...)}, about...)...)
}

// roomButton folds away the form above a body, which on a small screen takes half of the page.
func (s *Studio) roomButton() part {
	button := widgets.NewIconButton("", "Hide or show the name and the parameters", func() {
		s.flush()
		s.roomy = !s.roomy
		s.display()
		s.page.object.Refresh()
	})
	return part{button.WithLook(widgets.Plain), func() { button.Set(map[bool]string{false: "Hide details", true: "Show details"}[s.roomy], "") }}
}

// signatureForm edits how an action, a condition or an event presents itself, and what it takes or carries.
func (s *Studio) signatureForm(g *group, here place) part {
	store := func(label, key string, v value.Value) error {
		return s.set(label, here, s.memberRecord().WithAt([]string{key}, v))
	}
	title, noun := "Parameters", "parameter"
	if g == events {
		title, noun = "Payload", "member"
	}
	list := specList{Studio: s, at: here.at(g.list), title: title, noun: noun,
		store: func(label string, v value.Value) error { return store(label, g.list, v) },
		rename: func(from, to string) error {
			return s.rename(record.Rename{Kind: g.listKind, From: from, Of: s.at.name}, to, nil)
		}}
	return column(s.wordRows(here, "What menus and nodes call it.", store), list.part())
}

// memberRecord returns the open member as a record, even if it was written as its body alone.
func (s *Studio) memberRecord() value.Value {
	written := s.current.Record.At(s.at.path()...)
	if written.Kind() == value.KindRecord || !s.at.group.body {
		return written
	}
	kind, source := flow.Body(written)
	return withBody(value.Record(), kind, source)
}

func (s *Studio) memberProblems() string {
	return listOf(slices.DeleteFunc(slices.Clone(s.faults), func(d diag.Diagnostic) bool {
		return !strings.EqualFold(d.Member, s.at.String())
	}), func(d diag.Diagnostic) string { return form.Reason(d).Error() })
}

func (s *Studio) aboutMember() string {
	switch s.at.group {
	case migrations:
		return "self is a copy of the fields that version " + s.at.name + " saved. Leave it as the next version needs it."
	case handlers:
		about := "Runs when " + s.at.name + " happens."
		if names := s.scope().Script().Payload.Names(); len(names) > 0 {
			about += " It can read event." + strings.Join(names, ", event.") + "."
		}
		if s.mayHaveTarget(s.at.name) {
			about += " The other Thing in it, if there is one, is target."
		}
		return about
	}
	for _, hook := range hookList {
		if hook.name == s.at.name {
			return hook.about
		}
	}
	return ""
}

// mayHaveTarget reports whether an event can have another party, as the game's and the keyboard's cannot.
func (s *Studio) mayHaveTarget(event string) bool {
	f := s.eventForm(event)
	return f.Component == nil || f.Personal
}

// eventForm describes an event, as the node that listens to it.
func (s *Studio) eventForm(event string) flow.Form {
	return s.scope().Node(value.Record(value.M("kind", value.Str("event")), value.M("event", value.Str(event))))
}

func (s *Studio) version() int {
	n, _ := field.Integer("version", 1, "").Coerce(s.current.Record.Fold("version"))
	return max(n.Int(), 1)
}

// migrateButton raises the version once a migration is written, which runs it on the saved values.
func (s *Studio) migrateButton() part {
	button := widgets.NewButton("Raise the version and migrate", "up", func() {
		s.try(s.set("Migrate", top("version"), value.Int(s.version()+1)))
	})
	return when(func() bool { return s.at.group == migrations && s.at.name == strconv.Itoa(s.version()) },
		still(widgets.Column(0, button.WithLook(widgets.Primary))))
}

func (s *Studio) memberMenu() []widgets.Item {
	g, i := s.at.group, s.at.index
	move := func(title, icon string, before int) widgets.Item {
		return widgets.Item{Title: title, Icon: icon, Disabled: g == hooks || before < 0 || before > len(g.names(s.current.Record)),
			Pick: func() { s.try(s.reorder(top(g.key), i, before)) }}
	}
	items := []widgets.Item{move("Move up", "up", i-1), move("Move down", "down", i+2)}
	if g == handlers {
		items = append(items, widgets.Item{Title: "Change the event…", Icon: "event", Pick: func() {
			s.pickEvent(widgets.PositionOf(s.page.object).AddXY(14, 40), func(name string) error {
				renamed := s.get(top(g.key)).Renamed(s.at.name, name)
				s.at.name = name
				return s.set("Change handler", top(g.key), renamed)
			})
		}})
	}
	return append(items, widgets.Item{Title: "Delete", Icon: "delete", Color: theme.Error, Pick: s.removeMember})
}

func (s *Studio) removeMember() {
	s.try(s.store("Delete "+s.at.name, replaced(s.current.Record, s.at.path(), value.Value{})))
}

// reorder moves a member of the record at a place to stand before another.
func (s *Studio) reorder(at place, from, before int) error {
	members := slices.Clone(s.get(at).Members())
	moved := members[from]
	if before > from {
		before--
	}
	return s.set("Reorder", at, value.Record(slices.Insert(slices.Delete(members, from, from+1), before, moved)...))
}

// add asks for what a new member of a group needs, at a place on the canvas, and opens it.
func (s *Studio) add(g *group, at fyne.Position) {
	taken := g.names(s.current.Record)
	switch g {
	case hooks:
		var items []widgets.Item
		for _, hook := range hookList {
			items = append(items, widgets.Item{Title: hook.title, Note: hook.name, Disabled: slices.Contains(taken, hook.name),
				Pick: func() { s.try(s.create(g, hook.name)) }})
		}
		widgets.ShowMenu(s.canvas(), at, items...)
	case handlers:
		s.pickEvent(at, func(name string) error { return s.create(g, name) })
	case migrations:
		s.try(s.create(g, strconv.Itoa(s.version())))
	default:
		widgets.Prompt(s.canvas(), "New "+g.noun, g.about+" Name it, such as "+g.example+".", "", "Add", func(text string) error {
			name, err := freeName(text, taken)
			if err != nil {
				return err
			}
			return s.create(g, name)
		})
	}
}

// freeName is form.NameFrom for a name that must differ from some others.
func freeName(text string, taken []string) (string, error) {
	name, err := form.NameFrom(text)
	if err == nil && form.FreeName(name, taken) != name {
		err = fmt.Errorf("the name %s is taken", name)
	}
	return name, err
}

// create adds a member, unless it is there, and opens it.
func (s *Studio) create(g *group, name string) error {
	m, blank := member{group: g, name: name}, withBody(value.Record(), "steps", value.List())
	switch g {
	case fields:
		blank = newSpec()
	case events:
		blank = value.Record()
	case migrations:
		blank = withBody(value.Record(), "script", value.Str(""))
	case conditions:
		blank = blank.With("steps", value.List(value.Record(value.M("op", value.Str("return")), value.M("value", value.Str("=true")))))
	}
	if s.current.Record.At(m.path()...).IsNil() {
		if err := s.set("Add "+g.noun, m.path, blank); err != nil {
			return err
		}
	}
	switch s.open(s.current.ID, m); {
	case g == fields && s.firstValue != nil:
		s.firstValue.Focus()
	case (g == hooks || g == actions || g == handlers) && s.starter != nil:
		widgets.Focus(s.starter)
	}
	return nil
}

// pickEvent offers the events that have no handler yet, or any name that is typed.
func (s *Studio) pickEvent(at fyne.Position, take func(name string) error) {
	scope, taken := s.scope(), s.get(top(handlers.key))
	f := scope.Node(value.Record(value.M("kind", value.Str("event"))))
	var items []widgets.Item
	for _, e := range scope.Choices(f, *f.Input("event")) {
		name := e.Record.Get("event").Str()
		item := form.EntryItem(scope, e, func() { s.try(take(name)) })
		item.Disabled = taken.Fold(name).IsSet()
		items = append(items, item)
	}
	widgets.ShowSearch(s.canvas(), at, widgets.Search{Placeholder: "Search events, or type your own", Items: items, Width: 440,
		More: form.OwnText("Your own event", func(name string) {
			if !taken.Fold(name).IsSet() {
				s.try(take(name))
			}
		})})
}
