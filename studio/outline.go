package studio

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// outline lists the components, and under the open one its members.
type outline struct {
	*Studio
	object       fyne.CanvasObject
	rows         *widgets.Rows
	lines        []entry
	showBuiltIns bool
	folded       bool // the open component's members are not listed
}

type entry struct {
	widgets.Line
	component string
	builtIns  bool // it is the line that folds them
	member
}

func newOutline(s *Studio) *outline {
	o := &outline{Studio: s}
	o.rows = widgets.NewRows(func() int { return len(o.lines) }, func(i int) widgets.Line { return o.lines[i].Line })
	o.rows.OnTapped, o.rows.OnFold, o.rows.OnMenu, o.rows.OnKey = o.choose, o.fold, o.menu, o.key
	o.rows.OnDrag, o.rows.OnDrop = o.drag, o.drop
	o.rows.OnBadge = func(i int) {
		if e := o.lines[i]; e.Badge == "add" {
			s.add(e.group, widgets.PositionOf(o.rows).Add(o.rows.TextPosition(i)).AddXY(0, o.rows.RowHeight))
		} else {
			o.choose(i)
		}
	}
	tools := widgets.Row(4, widgets.Grow(widgets.NewButton("New component", "add", s.askNew)),
		widgets.NewIconButton("import", "Import a component from a file", s.askImport))
	o.object = widgets.Column(0, widgets.Pad(6, 6, tools), widgets.Grow(o.rows))
	return o
}

func (o *outline) display() {
	o.lines = o.lines[:0]
	for _, c := range o.editor.Doc.Components.List() {
		o.addComponent(c)
	}
	builtIn := o.current.ID != "" && !o.current.Record.IsSet()
	o.showBuiltIns = o.showBuiltIns || builtIn
	o.lines = append(o.lines, entry{builtIns: true, Line: widgets.Line{Text: "Built-in components", Color: theme.Dim, Fold: foldOf(o.showBuiltIns)}})
	for _, def := range form.ByCategory(o.editor.Doc.Registry()) {
		if o.showBuiltIns && !def.IsProject() {
			o.lines = append(o.lines, entry{component: def.ID, Line: widgets.Line{Text: def.Label, Icon: def.Icon, Note: def.Category,
				IconColor: theme.Category(def.Category), Fold: widgets.Leaf, Selected: def.ID == o.current.ID}})
		}
	}
	o.rows.Refresh()
}

func foldOf(open bool) widgets.Fold {
	if open {
		return widgets.Open
	}
	return widgets.Closed
}

func (o *outline) addComponent(c edit.ProjectComponent) {
	open := c.ID == o.current.ID
	e := entry{component: c.ID, Line: widgets.Line{Text: cmp.Or(c.Record.Fold("label").Str(), c.ID, "(no id)"), Detail: c.Origin,
		Icon: cmp.Or(c.Record.Fold("icon").Str(), "component"), Style: fyne.TextStyle{Bold: true},
		IconColor: theme.Category(cmp.Or(c.Record.Fold("category").Str(), defaultCategory)),
		Fold:      foldOf(open && !o.folded), Selected: open && (o.at.group == nil || o.folded)}}
	if c.Definition == nil {
		e.Badge, e.BadgeColor, e.Tip = "error", theme.Error, "An error keeps it out of use"
	}
	if o.lines = append(o.lines, e); e.Fold != widgets.Open {
		return
	}
	for _, g := range groups {
		names := g.names(c.Record)
		if g.ifUsed && len(names) == 0 {
			continue
		}
		head := entry{component: c.ID, member: member{group: g}, Line: widgets.Line{Text: g.title, Color: theme.Dim, Depth: 1, Tip: g.about}}
		if head.Selected = o.at.is(head.member); !g.ifUsed {
			head.Badge = "add"
		}
		o.lines = append(o.lines, head)
		for i, name := range names {
			o.addMember(c, member{g, name, i})
		}
	}
}

func (o *outline) addMember(c edit.ProjectComponent, m member) {
	e := entry{component: c.ID, member: m, Line: widgets.Line{Icon: m.group.icon, IconColor: m.group.ink, Depth: 2, Selected: o.at.is(m)}}
	e.Text, e.Detail = m.title(c.Record)
	for _, p := range o.faults {
		if strings.EqualFold(p.Member, m.String()) && e.Badge != "error" {
			e.Badge, e.BadgeColor, e.Tip = p.Severity.String(), inkOf(p.Severity), form.Reason(p).Error()
		}
	}
	o.lines = append(o.lines, e)
}

func inkOf(severity diag.Severity) theme.Ink {
	if severity == diag.Error {
		return theme.Error
	}
	return theme.Warning
}

func (o *outline) selected() int {
	return slices.IndexFunc(o.lines, func(e entry) bool { return e.Selected })
}

func (o *outline) revealCurrent() {
	if i := o.selected(); i >= 0 && !o.rows.Size().IsZero() {
		o.rows.Reveal(i)
	}
}

func (o *outline) choose(i int) {
	if e := o.lines[i]; !e.builtIns {
		o.open(e.component, e.member)
		return
	}
	if o.showBuiltIns = !o.showBuiltIns; !o.showBuiltIns && !o.current.Record.IsSet() {
		o.open("", member{})
	}
	o.display()
}

// fold hides or lists the members of the open component, or opens another.
func (o *outline) fold(i int) {
	if e := o.lines[i]; e.builtIns || e.component != o.current.ID {
		o.choose(i)
		return
	}
	o.folded = !o.folded
	o.display()
}

func (o *outline) key(e *fyne.KeyEvent) {
	step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[e.Name]
	if i := o.selected() + step; step != 0 && i >= 0 && i < len(o.lines) && !o.lines[i].builtIns {
		o.choose(i)
	} else if e.Name == fyne.KeyDelete && o.at.name != "" {
		o.removeMember()
	}
}

func (o *outline) menu(i int, at fyne.Position) {
	if i < 0 || o.lines[i].builtIns {
		return
	}
	e := o.lines[i]
	switch o.choose(i); {
	case e.group == nil:
		widgets.ShowMenu(o.canvas(), at, o.componentMenu()...)
	case e.name != "":
		widgets.ShowMenu(o.canvas(), at, o.memberMenu()...)
	}
}

// target returns the line over which a member is being dragged, and the index in its group that it would stand before.
func (o *outline) target(from int, at fyne.Position) (line int, where widgets.Drop, before int) {
	line, where = o.rows.At(at.Y - widgets.PositionOf(o.rows).Y)
	dragged := o.lines[from]
	if line < 0 || dragged.name == "" || dragged.group == hooks || o.lines[line].group != dragged.group || o.lines[line].name == "" {
		return -1, widgets.NoDrop, 0
	}
	if where == widgets.DropAfter || where == widgets.DropInto && line > from {
		return line, widgets.DropAfter, o.lines[line].member.index + 1
	}
	return line, widgets.DropBefore, o.lines[line].member.index
}

func (o *outline) drag(from int, at fyne.Position) {
	line, where, _ := o.target(from, at)
	o.rows.MarkDrop(line, where)
}

func (o *outline) drop(from int, at fyne.Position) {
	if line, _, before := o.target(from, at); line >= 0 {
		m := o.lines[from].member
		o.try(o.reorder(top(m.group.key), m.index, before))
	}
}
