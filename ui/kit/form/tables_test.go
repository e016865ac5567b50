package form

import (
	"testing"

	"diorama/runtime/field"
	"diorama/ui/kit/grid"
	"diorama/ui/kit/widgets/widgettest"
)

func TestAListOfRecordsIsEditedInAGrid(t *testing.T) {
	cards := field.List("cards", field.Record("card", "", field.String("name", "", ""), field.Integer("cost", 1, "")), "")
	for want, spec := range map[string]*field.Spec{
		`[{"name":"Jab","cost":2},{"name":"==Kick","cost":3}]`: cards,
		`[{"name":"Jab","cost":2},{"name":"=Kick","cost":3}]`:  field.New("cards", field.TypeData, ""),
	} {
		b := open(t, spec, 0, `[{"name": "Hit", "cost": 1}]`)
		b.Press(nil, "Edit in a grid")
		cells := widgettest.All[*grid.Grid](b.Top())[0]
		if err := cells.Paste("Jab\tdear\n"); err == nil {
			t.Error("text is taken for a number")
		}
		if err := cells.Paste("Jab\t2\n'=Kick\t3\n"); err != nil {
			t.Error(err)
		}
		b.want(want)
		b.MustSay("Kick")
	}
}
