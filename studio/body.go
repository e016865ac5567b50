package studio

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// body edits what the open member does: as Steps, as a Script or as a Graph.
type body struct {
	*Studio
	part
	at        place
	script    *form.Script
	steps     map[string]fyne.CanvasObject // by path
	sentences map[string]*form.Phrase      // the same
	lives     map[string]*liveStep         // the same
	badge     *widgets.Button

	shown                  value.Value // the source that problems are about
	problems, slow, inPlay []diag.Diagnostic
	revealed               string // the path of the step that a click on a problem led to
}

var bodyKinds = []struct{ kind, title, icon, tip string }{
	{"steps", "Steps", "steps", "Rows that read as sentences"},
	{"script", "Script", "script", "JavaScript. Steps convert to it."},
	{"graph", "Graph", "flow", "Nodes and wires"},
}

func newBody(s *Studio, at place) *body {
	b := &body{Studio: s, at: at}
	b.badge = widgets.NewButton("", "", func() {
		if all := slices.Concat(b.errors(), b.warnings(), b.slow); len(all) > 0 {
			b.reveal(all[0].Place)
		}
	}).WithLook(widgets.Flat)
	tools := []part{}
	for _, k := range bodyKinds {
		button := widgets.NewButton(k.title, k.icon, func() { b.convert(k.kind) })
		button.Tip, button.Hidden = k.tip, k.kind == "graph" && s.at.group == migrations
		tools = append(tools, part{button, func() { button.SetOn(b.kind() == k.kind) }})
	}
	bar := gather(widgets.Row(2), append(tools, b.graphChoice(), still(widgets.Grow()), still(b.badge))...)
	whole := column(part{widgets.Pad(0, 4, bar.object), bar.display}, words(theme.Error, b.generalProblems), grow(varying(b.kind, b.newEditor)))
	b.part = part{whole.object, func() {
		b.check()
		whole.display()
	}}
	return b
}

func (b *body) kind() string {
	kind, _ := flow.Body(b.get(b.at))
	return kind
}

func (b *body) source() value.Value {
	_, source := flow.Body(b.get(b.at))
	return source
}

// withBody returns a member's record with another body.
func withBody(record value.Value, kind string, source value.Value) value.Value {
	record = record.WithAt([]string{"kind"}, value.Str(kind))
	for key, of := range map[string]string{"body": "script", "steps": "steps", "graph": "graph"} {
		if of != kind {
			record = record.WithAt([]string{key}, value.Value{})
		}
	}
	if kind == "script" {
		kind = "body"
	}
	return record.WithAt([]string{kind}, source)
}

func (b *body) setSource(label, kind string, source value.Value) error {
	return b.set(label, b.at, withBody(b.memberRecord(), kind, source))
}

// check finds the body's problems. Errors of play that came before an edit are no longer its own.
func (b *body) check() {
	if source := b.source(); !source.Equal(b.shown) {
		if b.shown.IsSet() {
			entries, _ := b.editor.Logs()
			for _, e := range entries {
				if b.isAbout(e.Diagnostic) {
					b.stale[e.Diagnostic] = e.Count
				}
			}
		}
		b.shown, b.revealed = source, ""
	}
	b.problems, b.slow = b.scope().Check(b.get(b.at))
	b.inPlay = b.loggedErrors()
	b.showBadge()
}

func (b *body) isAbout(d diag.Diagnostic) bool {
	return d.Severity > diag.Info && d.Component == b.current.ID && d.Member == b.Studio.at.String()
}

func (b *body) loggedErrors() (list []diag.Diagnostic) {
	entries, _ := b.editor.Logs()
	if len(entries) == 0 {
		clear(b.stale)
	}
	for _, e := range entries {
		known := slices.ContainsFunc(b.problems, func(d diag.Diagnostic) bool { return d.Message == e.Message })
		if b.isAbout(e.Diagnostic) && e.Count != b.stale[e.Diagnostic] && !known && b.editor.Playing() {
			list = append(list, e.Diagnostic)
		}
	}
	return list
}

// followLog shows the errors that play has met in the body.
func (b *body) followLog() {
	if !slices.Equal(b.loggedErrors(), b.inPlay) {
		b.part.display()
	}
}

func (b *body) errors() []diag.Diagnostic {
	return slices.DeleteFunc(slices.Concat(b.problems, b.inPlay), func(d diag.Diagnostic) bool { return !isError(d) })
}

// generalProblems lists those that belong to no step, node or line.
func (b *body) generalProblems() string {
	return listOf(slices.DeleteFunc(slices.Concat(b.problems, b.inPlay), func(d diag.Diagnostic) bool {
		return d.Node != "" || d.ScriptLine > 0 || b.Studio.at.group == migrations && !isError(d)
	}), func(d diag.Diagnostic) string { return form.Reason(d).Error() })
}

func (b *body) warnings() []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(b.problems), func(d diag.Diagnostic) bool {
		return d.Severity != diag.Warning || d.Node == "" && d.ScriptLine == 0
	})
}

func (b *body) showBadge() {
	where := func(d diag.Diagnostic) string {
		switch {
		case d.Node != "" && b.kind() == "steps":
			return " in a step"
		case d.Node != "":
			return " in a node"
		case d.ScriptLine > 0:
			return fmt.Sprintf(" on line %d", d.ScriptLine)
		}
		return ""
	}
	text, icon, ink, tip := "Fast path", "bolt", theme.Success, "It is compiled, and runs about as fast as a built-in."
	if errors := b.errors(); len(errors) > 0 {
		text, icon, ink, tip = "Error"+where(errors[0]), "error", theme.Error, form.Reason(errors[0]).Error()
	} else if warnings := b.warnings(); len(warnings) > 0 {
		text, icon, ink, tip = "Warning"+where(warnings[0]), "warning", theme.Warning, form.Reason(warnings[0]).Error()
	} else if len(b.slow) > 0 {
		text, icon, ink = "Off the fast path"+where(b.slow[0]), "clock", theme.Warning
		tip = form.Reason(b.slow[0]).Error() + "\nIt works, but is interpreted. That matters only for thousands of Things."
	}
	b.badge.Color, b.badge.Tip, b.badge.Hidden = ink, tip, b.Studio.at.group == migrations && icon == "bolt"
	b.badge.Set(text, icon)
}

func (b *body) newEditor() part {
	b.script, b.steps, b.lives = nil, nil, map[string]*liveStep{}
	b.closeGraph()
	switch b.kind() {
	case "steps":
		b.steps, b.sentences = map[string]fyne.CanvasObject{}, map[string]*form.Phrase{}
		return b.stepList(nil, "")
	case "graph":
		return b.graphEditor(func() string { return b.source().Str() })
	case "script":
		return b.scriptEditor()
	}
	return column()
}

func (b *body) scriptEditor() part {
	env := b.env
	if b.Studio.at.group == migrations {
		env = &form.Env{} // its self is the saved fields, which may be any
	}
	editor := form.NewScript(env, func(text string) {
		b.try(b.editor.Merge("script "+b.memberID(), "Edit script", func() error {
			return b.setSource("", "script", value.Str(text))
		}))
	})
	editor.MinLines, editor.MaxLines, editor.Placeholder = 6, 6, "// JavaScript. Ctrl+Space lists what you can use."
	editor.Reset(b.source().Str())
	editor.OnChecked = func(program *script.Program, problems []diag.Diagnostic) {
		if editor.Text() == b.source().Str() {
			return
		}
		// The badge follows the typing, ahead of the document.
		b.problems, b.slow, b.inPlay = problems, nil, nil
		if program != nil {
			if reason, slow := program.Fallback(); slow {
				b.slow = []diag.Diagnostic{reason}
			}
		}
		b.showBadge()
	}
	b.script = editor
	return part{editor.Editor, func() { editor.Display(b.source().Str(), b.inPlay...) }}
}

func (b *body) reveal(place diag.Place) {
	switch {
	case b.script != nil && place.ScriptLine > 0:
		b.script.GoTo(place.ScriptLine, place.ScriptColumn)
	case b.kind() == "graph":
		b.graph.Reveal(place)
	case b.steps[place.Node] != nil:
		b.revealed = place.Node
		b.part.display()
		b.scrollTo(b.steps[place.Node])
	}
}
