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
	"diorama/ui/internal/textpage"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// First is what a new file holds, for a speaker's name.
func First(speaker string) string {
	return "title: Start\n---\n" + speaker + ": Hello! Will you help me?\n-> Of course.\n    " + speaker + ": Thank you!\n-> Not now.\n    " + speaker + ": Come back soon.\n===\n"
}

// Page edits one file at a time.
type Page struct {
	Content fyne.CanvasObject

	ed      *edit.Editor
	file    *textpage.File
	script  *yarn.Script // the last that could be read
	nodes   *nodeMap
	preview *preview
}

// New returns a page with no file.
func New(ed *edit.Editor) *Page {
	p := &Page{ed: ed, file: textpage.New(ed), script: &yarn.Script{}}
	p.file.Code.Language, p.file.Code.Complete, p.file.Code.Wrap = codeedit.Yarn, p.complete, true
	p.preview = newPreview(ed, func(node string) { p.nodes.light(node) })
	p.nodes = newNodeMap(func(n *yarn.Node) { p.GoTo(n.Title) })
	side := widgets.NewSplit("dialogue.preview", widgets.Bottom, 250, p.preview.content, p.nodes)
	p.Content = widgets.NewSplit("dialogue.side", widgets.Right, 400, side,
		p.file.Content(widgets.NewButton("Add a node", "add", p.addNode), p.file.InsertButton(p.statements)))
	ed.Subscribe(func(c edit.Change) {
		if p.file.Name() != "" && c.Has(edit.Files|edit.Settings|edit.Problems) {
			p.display()
		}
	})
	return p
}

// Open shows a file, with the caret on a line unless that is 0.
func (p *Page) Open(path string, line int) error {
	before := p.file.Name()
	if err := p.file.Open(path); err != nil {
		return err
	}
	if p.file.Name() != before {
		p.script = &yarn.Script{}
	}
	if p.display(); line > 0 {
		p.file.Code.GoTo(line, 1)
	}
	return nil
}

// GoTo puts the caret on a node and starts the preview there, if the file has it.
func (p *Page) GoTo(title string) {
	if n := p.script.Node(title); n != nil {
		p.file.Code.GoTo(n.Line, 1)
		p.preview.first = title
		p.preview.start(p.script, title)
	}
}

func (p *Page) display() {
	text, ok := p.file.Read()
	if !ok {
		return
	}
	script, err := yarn.Parse(text)
	problems := []diag.Diagnostic{diag.From(err, diag.Place{})}
	if err == nil {
		problems = script.Problems(p.ed.Doc.Variables().Keys())
		p.script = script
		p.nodes.show(script)
		p.preview.follow(script, text)
	}
	p.file.Say("A line is Name: words. An option starts with ->, and what follows it is indented.", theme.Dim)
	for i, d := range slices.Backward(problems) {
		problems[i].ScriptLine = d.Line
		p.file.Say(fmt.Sprintf("Line %d: %s", d.Line, d.Message), theme.Warning)
	}
	p.file.Code.SetProblems(problems)
}

// addNode adds the first node that a jump is missing, or else asks for a title.
func (p *Page) addNode() {
	p.file.Code.Flush()
	wanted := ""
	for _, n := range slices.Backward(p.script.Nodes) {
		if i := slices.IndexFunc(n.Links, func(l yarn.Link) bool { return p.script.Node(l.To) == nil }); i >= 0 {
			wanted = n.Links[i].To
		}
	}
	widgets.Prompt(widgets.CanvasOf(p.file.Code), "Add a node", "A node is one passage. Others go to it with <<jump Title>>.", wanted, "Add", func(title string) error {
		if title = strings.Join(strings.Fields(title), "_"); title == "" || p.script.Node(title) != nil {
			return fmt.Errorf("it needs a title of its own")
		}
		text := strings.TrimRight(p.file.Code.Text(), "\n")
		if text != "" && !strings.HasSuffix(text, "===") {
			text += "\n==="
		}
		text += "\n\ntitle: " + title + "\n---\n\n===\n"
		err := p.ed.Project.SetText(p.file.Path(), text)
		p.file.Code.GoTo(strings.Count(text, "\n")-1, 1)
		return err
	})
}

func (p *Page) statements() [][2]string {
	variable, node := "$met", "Start"
	if names := p.ed.Doc.Variables().Keys(); len(names) > 0 {
		variable = "$" + names[0]
	}
	if titles := p.script.Titles(); len(titles) > 0 {
		node = titles[len(titles)-1]
	}
	return [][2]string{
		{"A choice", "-> Yes\n    Good.\n-> No\n    A pity."}, {"Only if…", "<<if " + variable + " > 0>>\n    So it is.\n<<else>>\n    Not yet.\n<<endif>>"},
		{"Only the first time", "<<once>>\n    We have not met.\n<<else>>\n    You again.\n<<endonce>>"}, {"Change a variable", "<<set " + variable + " = 1>>"},
		{"Go to a node", "<<jump " + node + ">>"}, {"Tell the game to do something", "<<open door>>"}, {"Wait", "<<wait 1>>"}, {"End the talk", "<<stop>>"},
	}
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
