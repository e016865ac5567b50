package form

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// SymbolItem returns a variable, an input, an action, a condition or an event as a line of a search.
func SymbolItem(ed *edit.Editor, s edit.Symbol, pick func()) widgets.Item {
	kind := string(s.Kind)
	return widgets.Item{Title: ed.Label(s), Keywords: s.String(), Group: field.Title(kind) + "s", Icon: kind, Pick: pick}
}

// NodeItem returns a node as a line of a search, which all that is written in it finds.
func NodeItem(scope flow.Scope, node value.Value, pick func()) widgets.Item {
	f := scope.Node(node)
	var written, said []string
	for _, in := range f.Inputs {
		if in.Title != "" || in.Value.IsNil() {
			continue
		}
		text := cmp.Or(in.Value.Str(), in.Value.String())
		written = append(written, text)
		if _, computed := field.Expression(in.Value); computed || in.Role == flow.RoleExpression || in.Role == flow.RolePath {
			text = scope.Say(strings.TrimPrefix(text, "="))
		}
		said = append(said, text)
	}
	item := widgets.Item{Title: f.Label, Detail: strings.Join(said, "  "), Icon: f.Icon, Color: theme.Category("logic"), Pick: pick}
	if item.Keywords = strings.Join(append(written, item.Detail, node.Fold("comment").Str(), node.Fold("id").Str(), f.Topic()), " "); f.Component != nil {
		item.Color, item.Keywords = theme.Category(f.Component.Category), item.Keywords+" "+f.Component.Label
	}
	return item
}

// Whose names the Thing, the blueprint or the component in which something was found.
func Whose(f edit.Found) string {
	switch {
	case f.Doc == nil && f.File != "":
		return fmt.Sprint("Line ", f.Line)
	case f.Doc == nil:
		return "The whole game"
	case f.Record == 0 && f.Component != "":
		return field.Title(f.Component)
	case f.Record == 0 || edit.ID(f.Record) == f.Doc.SceneID():
		return "The scene"
	case f.Blueprint != "":
		return "Blueprint " + f.Blueprint
	}
	return cmp.Or(f.Thing, "Unnamed Thing")
}

// UsesWidth is how wide ShowUses is.
const UsesWidth = 520

// ShowUses lists where a Symbol is declared and used, by file. Picking a place goes there.
func ShowUses(c fyne.Canvas, at fyne.Position, ed *edit.Editor, s edit.Symbol) {
	var items []widgets.Item
	used := 0
	for _, f := range ed.UsesOf(s) {
		item := widgets.Item{Title: Whose(f), Detail: whereIn(f), Icon: "link", Group: record.ProjectFile, Pick: func() { widgets.ToastError(c, ed.GoTo(f)) }}
		if f.Doc != nil {
			item.Group = ed.Project.Name(f.Doc.Path())
		} else if f.File != "" {
			item.Group = ed.Project.Name(f.File)
		}
		if item.Keywords = item.Detail; f.Declares {
			item.Icon, item.Note = string(s.Kind), "declares it"
		} else {
			used++
		}
		items = append(items, item)
	}
	widgets.ShowSearch(c, at, widgets.Search{Placeholder: Count(used, "use") + " of " + ed.Label(s), Items: items, Width: UsesWidth})
}

// whereIn says which part of a Thing or a component was found, as in "onTick, step 2".
func whereIn(f edit.Found) string {
	where := f.Member
	if f.Record != 0 && f.Component != "" {
		where = strings.TrimSuffix(f.Component+"."+where, ".")
	}
	if f.Node != "" {
		kind := ", step "
		if f.Member == "flow" || strings.HasPrefix(f.Member, "graphs.") {
			kind = ", node "
		}
		where += kind + Titled(f.Doc, f.Place).Node
	}
	if f.ScriptLine > 1 || f.ScriptLine > 0 && f.Node == "" && f.Record == 0 {
		where += fmt.Sprint(", line ", f.ScriptLine)
	}
	return where
}
