package inspector

import (
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// comments is the card of the notes on one Thing. A note is text, or a record of its text and the item that it stands by.
type comments struct {
	*Inspector
	card *form.Card
	rows []*form.Row
}

func newComments(in *Inspector) *comments {
	c := &comments{Inspector: in, card: form.NewCard("Comments", "comment", theme.Dim)}
	c.card.Tools.Add(widgets.NewIconButton("add", "Add a comment", c.add))
	return c
}

func (c *comments) list() value.Value {
	if t := c.editor.Record(c.targets[0]); t != nil && len(c.targets) == 1 {
		return t.Comments
	}
	return value.Value{}
}

// display reports whether there are any comments.
func (c *comments) display(moved bool) bool {
	notes := c.list().Items()
	c.card.Body.Objects = c.card.Body.Objects[:0]
	for i, note := range notes {
		label := "On " + note.Get("at").Str()
		if note.Get("at").Str() == "" {
			label = "Note"
		}
		if i == len(c.rows) {
			c.rows = append(c.rows, nil)
		}
		if c.rows[i] == nil || c.rows[i].Spec().Label != label {
			spec := field.New("", field.TypeText, "Empty it to remove it.").Titled(label)
			c.rows[i] = form.NewRow(spec, nil, form.Literal, func(text value.Value) error { return c.set(i, text) })
		}
		if moved {
			c.rows[i].Clear()
		}
		c.rows[i].Display(note.Get("text").Or(note))
		c.card.Body.Objects = append(c.card.Body.Objects, c.rows[i])
	}
	return len(notes) > 0
}

func (c *comments) set(i int, text value.Value) error {
	list := c.list()
	switch note := list.Item(i); {
	case strings.TrimSpace(text.Str()) == "":
		list = list.Splice(i, 1)
	case note.Kind() == value.KindRecord:
		list = list.Splice(i, 1, note.With("text", text))
	default:
		list = list.Splice(i, 1, text)
	}
	if list.Len() == 0 {
		list = value.Value{}
	}
	return form.Reason(c.editor.Doc.SetComments(c.targets[0], list))
}

func (c *comments) add() {
	id := c.targets[0]
	widgets.Prompt(widgets.CanvasOf(c.Inspector), "Add a comment", "", "", "Add", func(text string) error {
		if strings.TrimSpace(text) == "" || c.editor.Record(id) == nil {
			return nil
		}
		return form.Reason(c.editor.Doc.SetComments(id, c.editor.Record(id).Comments.Append(value.Str(text))))
	})
}
