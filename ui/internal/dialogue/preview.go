package dialogue

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/runtime/value"
	"diorama/runtime/yarn"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// preview plays a script by clicks, on a copy of the scene's variables.
type preview struct {
	content fyne.CanvasObject
	ed      *edit.Editor
	reached func(node string)

	run       yarn.Run
	source    string
	first     string // the node that was last chosen to start at
	variables map[string]*value.Value
	lines     *fyne.Container
}

func newPreview(ed *edit.Editor, reached func(node string)) *preview {
	p := &preview{ed: ed, reached: reached, lines: widgets.Column(6)}
	tabs := widgets.NewTabs()
	tabs.Add("Preview", "play", container.NewVScroll(widgets.Pad(10, 8, p.lines))).Tools =
		widgets.NewIconButton("replay", "Start again, with nothing remembered", func() { p.restart(p.run.Script) })
	p.content = tabs
	return p
}

func (p *preview) Variable(name string) *value.Value { return p.variables[name] }
func (p *preview) Random() float64                   { return rand.Float64() }

// follow starts again, at the node that it was in, when the text has changed.
func (p *preview) follow(script *yarn.Script, source string) {
	if source != p.source {
		p.source = source
		if node := p.node(); script.Node(node) != nil {
			p.forget()
			p.start(script, node)
		} else {
			p.restart(script)
		}
	}
}

func (p *preview) forget() {
	p.run, p.variables = yarn.Run{Game: p}, map[string]*value.Value{}
	for _, m := range p.ed.Doc.Variables().Members() {
		p.variables[m.Key] = &m.Value
	}
}

func (p *preview) restart(script *yarn.Script) {
	if p.forget(); script == nil || len(script.Nodes) == 0 {
		p.lines.RemoveAll()
	} else {
		p.start(script, firstNode(script, p.first).Title)
	}
}

// firstNode returns the node with a title, or else the likeliest start.
func firstNode(script *yarn.Script, title string) *yarn.Node {
	return cmp.Or(script.Node(title), script.Node("Start"), script.Nodes[0])
}

func (p *preview) start(script *yarn.Script, node string) {
	p.run.Script = script
	m, err := p.run.Start(node)
	p.show(nil, m, err)
}

func (p *preview) node() string { return p.run.At.Item(p.run.At.Len() - 1).Item(0).Str() }

// show adds what the conversation has come to, below what is to stay in sight.
func (p *preview) show(kept []fyne.CanvasObject, m yarn.Moment, err error) {
	const mostCommands = 20
	for ; err == nil && (m.Kind == yarn.Command || m.Kind == yarn.Wait) && len(kept) < mostCommands; m, err = p.run.Next() {
		note := "The game is told: " + m.Text
		if m.Kind == yarn.Wait {
			note = fmt.Sprintf("It waits %g s", m.Seconds)
		}
		kept = append(kept, widgets.NewParagraph(note, theme.Dim))
	}
	button := func(text, icon string, stays []fyne.CanvasObject, move func() (yarn.Moment, error)) *widgets.Button {
		b := widgets.NewButton(widgets.Ellipsis(text, 320, theme.TextSize, fyne.TextStyle{}), icon, func() {
			next, err := move()
			if next.Kind != yarn.Choices { // a question stays over its answers
				stays = nil
			}
			p.show(stays, next, err)
		})
		kept = append(kept, widgets.Row(0, b))
		return b
	}
	switch {
	case err != nil:
		kept = append(kept, widgets.NewParagraph(err.Error(), theme.Error))
	case m.Kind == yarn.Ended:
		kept = append(kept, widgets.NewParagraph("The talk is over.", theme.Dim))
		button("Talk again", "replay", nil, func() (yarn.Moment, error) { return p.run.Start(firstNode(p.run.Script, p.first).Title) })
	case slices.ContainsFunc(m.Choices, func(c yarn.Choice) bool { return c.Enabled }):
		for i, choice := range m.Choices {
			button(choice.Text, "right", nil, func() (yarn.Moment, error) { return p.run.Choose(i) }).SetEnabled(choice.Enabled)
		}
	default:
		said := []fyne.CanvasObject{widgets.NewHeading(m.Speaker), widgets.NewParagraph(m.Text, theme.Text)}
		widgets.SetVisible(said[0], m.Speaker != "")
		kept = append(kept, said...)
		button("Next", "step", said, p.run.Next).WithLook(widgets.Primary)
	}
	p.lines.Objects = kept
	p.lines.Refresh()
	p.reached(p.node())
}
