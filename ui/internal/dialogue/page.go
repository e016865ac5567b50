// Package dialogue is the page on which a .yarn file is written: its text, a map of its nodes, and a preview to click through.
package dialogue

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/yarn"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// First is what a new file holds, for a speaker's name.
func First(speaker string) string {
	return "title: Start\n---\n" + speaker + ": Hello! Will you help me?\n-> Of course.\n    " + speaker + ": Thank you!\n-> Not now.\n    " + speaker + ": Come back soon.\n===\n"
}

// Page edits one file at a time. The text in the Project is its only model.
type Page struct {
	Content fyne.CanvasObject

	ed      *edit.Editor
	path    string
	script  *yarn.Script // the last that could be read
	code    *codeedit.Editor
	nodes   *nodeMap
	preview *preview
	name    *widgets.Label
	status  *widgets.Label
}

// New returns a page with no file.
func New(ed *edit.Editor) *Page {
	p := &Page{ed: ed, script: &yarn.Script{}, name: widgets.NewHeading(""), status: widgets.NewDimLabel("")}
	p.code = codeedit.New(func(text string) { widgets.ToastError(widgets.CanvasOf(p.code), ed.Project.SetText(p.path, text)) })
	p.code.Language, p.code.Complete, p.status.Shrink = codeedit.Yarn, p.complete, true
	p.preview = newPreview(ed, func(node string) { p.nodes.light(node) })
	p.nodes = newNodeMap(func(n *yarn.Node) {
		p.code.GoTo(n.Line, 1)
		p.preview.start(p.script, n.Title)
	})
	bar := widgets.Row(10, p.name, widgets.Grow(p.status), widgets.NewButton("Add a node", "add", p.addNode), p.insertButton())
	side := widgets.NewSplit("dialogue.preview", widgets.Bottom, 250, p.preview.content, p.nodes)
	p.Content = widgets.NewSplit("dialogue.side", widgets.Right, 400, side, widgets.Column(0, widgets.Pad(8, 4, bar), widgets.Grow(p.code)))
	ed.OnFlush(p.code.Flush)
	ed.Subscribe(func(c edit.Change) {
		if p.path != "" && c.Has(edit.Files|edit.Settings|edit.Problems) {
			p.display()
		}
	})
	return p
}

// Open shows a file, with the caret on a line unless that is 0.
func (p *Page) Open(path string, line int) error {
	p.code.Flush()
	text, err := p.ed.Project.Text(path)
	if err != nil {
		return err
	}
	if p.ed.Project.Name(path) != p.name.Text {
		p.path, p.script = path, &yarn.Script{}
		p.name.SetText(p.ed.Project.Name(path))
		p.code.Reset(text)
	}
	p.display()
	if line > 0 {
		p.code.GoTo(line, 1)
	}
	return nil
}

func (p *Page) display() {
	text, err := p.ed.Project.Text(p.path)
	if err != nil {
		p.say(err.Error(), theme.Error)
		return
	}
	p.code.SetText(text)
	script, err := yarn.Parse(text)
	problems := []diag.Diagnostic{diag.From(err, diag.Place{})}
	if err == nil {
		problems = script.Problems(p.ed.Doc.Variables().Keys())
		p.script = script
		p.nodes.show(script)
		p.preview.follow(script, text)
	}
	p.say("A line is Name: words. An option starts with ->, and what follows it is indented.", theme.Dim)
	for i, d := range slices.Backward(problems) {
		problems[i].ScriptLine = d.Line
		p.say(fmt.Sprintf("Line %d: %s", d.Line, d.Message), theme.Warning)
	}
	p.code.SetProblems(problems)
}

func (p *Page) say(text string, ink theme.Ink) {
	p.status.Color = ink
	p.status.SetText(text)
	p.status.Refresh()
}

// addNode adds the first node that a jump is missing, or else asks for a title.
func (p *Page) addNode() {
	p.code.Flush()
	wanted := ""
	for _, n := range slices.Backward(p.script.Nodes) {
		if i := slices.IndexFunc(n.Links, func(l yarn.Link) bool { return p.script.Node(l.To) == nil }); i >= 0 {
			wanted = n.Links[i].To
		}
	}
	widgets.Prompt(widgets.CanvasOf(p.code), "Add a node", "A node is one passage. Others go to it with <<jump Title>>.", wanted, "Add", func(title string) error {
		if title = strings.Join(strings.Fields(title), "_"); title == "" || p.script.Node(title) != nil {
			return fmt.Errorf("it needs a title of its own")
		}
		text := strings.TrimRight(p.code.Text(), "\n")
		if text != "" && !strings.HasSuffix(text, "===") {
			text += "\n==="
		}
		text += "\n\ntitle: " + title + "\n---\n\n===\n"
		err := p.ed.Project.SetText(p.path, text)
		p.code.GoTo(strings.Count(text, "\n")-1, 1)
		return err
	})
}

// insertButton offers the statements, for one who does not know how they are spelled.
func (p *Page) insertButton() fyne.CanvasObject {
	button := widgets.NewButton("Insert", "chevronDown", nil)
	button.OnTapped = func() {
		variable, node := "$met", "Start"
		if names := p.ed.Doc.Variables().Keys(); len(names) > 0 {
			variable = "$" + names[0]
		}
		if titles := p.script.Titles(); len(titles) > 0 {
			node = titles[len(titles)-1]
		}
		var items []widgets.Item
		for _, s := range [][2]string{
			{"A choice", "-> Yes\n    Good.\n-> No\n    A pity."}, {"Only if…", "<<if " + variable + " > 0>>\n    So it is.\n<<else>>\n    Not yet.\n<<endif>>"},
			{"Only the first time", "<<once>>\n    We have not met.\n<<else>>\n    You again.\n<<endonce>>"}, {"Change a variable", "<<set " + variable + " = 1>>"},
			{"Go to a node", "<<jump " + node + ">>"}, {"Tell the game to do something", "<<open door>>"}, {"Wait", "<<wait 1>>"}, {"End the talk", "<<stop>>"},
		} {
			first, _, _ := strings.Cut(s[1], "\n")
			items = append(items, widgets.Item{Title: s[0], Note: first, Pick: func() { p.code.InsertLines(s[1]) }})
		}
		widgets.ShowMenu(widgets.CanvasOf(button), widgets.Below(button), items...)
	}
	return button
}

var (
	beforeNode       = regexp.MustCompile(`(<<\s*(jump|detour)\s+|visited(_count)?\(")$`)
	withinExpression = regexp.MustCompile(`(\{[^}]*|<<\s*(if|elseif|set|declare|once if)\s[^>]*)$`)
)

// complete lists what may be typed after some text. In the words of a line, that is nothing.
func (p *Page) complete(before, word string) (list []codeedit.Completion) {
	offer := func(prefix, detail string, names ...string) {
		for _, name := range names {
			if !slices.ContainsFunc(list, func(c codeedit.Completion) bool { return c.Name == prefix+name }) {
				list = append(list, codeedit.Completion{Name: prefix + name, Detail: detail})
			}
		}
	}
	switch line := before[strings.LastIndexByte(before, '\n')+1:]; {
	case beforeNode.MatchString(line):
		offer("", "node", p.script.Titles()...)
	case strings.HasSuffix(line, "<<"):
		offer("", "command", strings.Fields("if elseif else endif once endonce set declare jump detour return wait stop")...)
	case !withinExpression.MatchString(line) || word == "":
	case word[0] == '$':
		offer("$", "of the game", p.ed.Doc.Variables().Keys()...)
		for _, m := range p.script.Variables {
			if m.Gives {
				offer("$", "of the dialogue", m.Name)
			}
		}
	default:
		offer("", "function", yarn.Functions()...)
	}
	return list
}
