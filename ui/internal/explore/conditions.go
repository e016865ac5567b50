package explore

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/explore"
	"diorama/internal/words"
	"diorama/runtime/field"
	"diorama/runtime/ref"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// This file words conditions, and asks for them: the goal, and the rules.

// Suggestions reads the current tab's scene, and those that it leads to, for goals.
func Suggestions(ed *edit.Editor) ([]explore.Suggestion, error) {
	opened, err := ed.Project.Snapshot().Open(ed.Tab().Path())
	if err != nil {
		return nil, err
	}
	list, err := explore.Suggest(opened.Options())
	for i, s := range list {
		if s.Group == explore.Events || s.Group == explore.Variables && strings.ContainsAny(s.Title, "<=>") {
			list[i].Title = say(ed, s.Text)
		}
	}
	return list, err
}

// say returns a condition as a sentence, or as it is if it has none.
func say(ed *edit.Editor, condition string) string {
	if rest, isEvent := strings.CutPrefix(condition, "event "); isEvent && explore.IsPhrase(condition) {
		event, from, _ := strings.Cut(rest, " ")
		return sayEvent(ed.Doc.Registry(), event, from)
	}
	scope := sentence.Scope{Scope: script.Scope{Registry: ed.Doc.Registry(), Values: ed.Doc.Variables()}}
	if said, ok := scope.Sentence(condition); ok {
		return said
	}
	return condition
}

// sayEvent puts the sender in the first clause of an event's description: "king's hit points ran out".
func sayEvent(registry *world.Registry, name, from string) string {
	who := "something"
	if selector, err := ref.Parse(from); err == nil && len(selector.Paths) > 0 {
		if steps := selector.Paths[0].Steps; len(selector.Paths) == 1 && len(steps) == 1 && steps[0].Named {
			who = steps[0].Name
		} else {
			who = from
		}
	}
	member, clause := field.ParseMember(name), ""
	if def := registry.Get(member.Component); def != nil && def.Event(member.Name) != nil {
		name, clause = def.Event(member.Name).Label, def.Event(member.Name).Description
	}
	if end := strings.IndexAny(clause, ".,:;"); end >= 0 {
		clause = clause[:end]
	}
	parts := strings.Fields(clause)
	if len(parts) == 0 {
		return who + " sends " + name
	}
	parts[0] = strings.ToLower(parts[0])
	switch i := slices.Index(parts, "it"); {
	case parts[0] == "its":
		parts[0] = who + "'s"
	case i >= 0:
		parts[i] = who
	default:
		parts[0] = who + ": " + parts[0]
	}
	return strings.Join(parts, " ")
}

// ShowSuggestions opens a list under a control, which ends with a way to type an expression.
func ShowSuggestions(ed *edit.Editor, under fyne.CanvasObject, list []explore.Suggestion, now explore.Suggestion, pick func(explore.Suggestion)) {
	var items []widgets.Item
	for _, s := range list {
		items = append(items, widgets.Item{Title: s.Title, About: s.Text, Group: s.Group, Checked: s.Text == now.Text, Pick: func() { pick(s) }})
	}
	canvas := widgets.CanvasOf(under)
	items = append(items, widgets.Item{Title: "An expression…", Group: "Other", Icon: "expression", Pick: func() {
		widgets.Prompt(canvas, "An expression", "Such as vars.score >= 100", now.Text, "Use it", func(text string) error {
			_, err := explore.NewCondition(text)
			if err == nil {
				pick(explore.Suggestion{Title: say(ed, text), Text: text})
			}
			return err
		})
	}})
	widgets.ShowSearch(canvas, widgets.Below(under), widgets.Search{Items: items})
}

func (p *Panel) pickGoal() {
	list, err := Suggestions(p.ed)
	widgets.ToastError(widgets.CanvasOf(p.picker), err)
	list = slices.DeleteFunc(list, func(s explore.Suggestion) bool { return s.Group == explore.Numbers })
	ShowSuggestions(p.ed, p.picker, append([]explore.Suggestion{noGoal}, list...), p.goal, func(s explore.Suggestion) {
		p.goal = s
		p.show()
	})
}

func (p *Panel) rulesTitle() string {
	if len(p.rules) == 0 {
		return "Rule"
	}
	return words.Count(len(p.rules), "rule")
}

// showRules lists the rules, to take one away or to add another.
func (p *Panel) showRules() {
	if len(p.rules) == 0 {
		p.askRule()
		return
	}
	var items []widgets.Item
	for i, rule := range p.rules {
		items = append(items, widgets.Item{Title: say(p.ed, rule), Group: "Always", Icon: "delete", Note: "remove", Pick: func() {
			p.rules = slices.Delete(p.rules, i, i+1)
			p.show()
		}})
	}
	widgets.ShowMenu(widgets.CanvasOf(p.rule), widgets.Below(p.rule), append(items, widgets.Item{Title: "Add a rule…", Group: "Always", Icon: "add", Pick: p.askRule})...)
}

func (p *Panel) askRule() {
	canvas, rule := widgets.CanvasOf(p.rule), ""
	row := form.NewRow(field.Boolean("condition", false, ""), &form.Env{Editor: p.ed, Scratch: true}, form.Code|form.Bare, func(v value.Value) error {
		_, err := explore.NewCondition(v.Str())
		if err == nil {
			rule = strings.TrimSpace(v.Str())
		}
		return err
	})
	row.Display(value.Str(""))
	row.SetPlaceholder("Choose…")
	body := widgets.Column(8, widgets.Words("Something that must be true after every tick, such as that the score is at least 0. Explore looks for a play that breaks it."),
		widgets.Row(8, widgets.NewDimLabel("Always"), widgets.Grow(row)))
	widgets.ShowDialog(canvas, "Add a rule", body, widgets.Cancel(), widgets.Choice{Label: "Add", Look: widgets.Primary,
		Check: func() bool {
			if rule == "" {
				widgets.Toast(canvas, "First choose what must be true.")
			}
			return rule != ""
		},
		Do: func() {
			p.rules = append(p.rules, rule)
			p.show()
		}})
}
