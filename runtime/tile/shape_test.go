package tile

import (
	"fmt"
	"image"
	"testing"

	"diorama/runtime/geom"
)

const slope = `"shapes": [{"points": [{"x": 0, "y": 2}, {"x": 2, "y": 0}, {"x": 2, "y": 2}]}]`

func describeParts(m *Map, column, row int) (text string) {
	for _, part := range m.PartsAt(nil, column, row) {
		if text += fmt.Sprint(part.Kind, " "); part.Shape != nil {
			text += fmt.Sprint(part.At, part.Shape.Outlines[0].Points, " ")
		}
	}
	return text
}

func TestAShapeFollowsItsTile(t *testing.T) {
	art := library("abef", "cdgh")
	rules := `[{"tile": 1, "collision": "solid", ` + slope + `}, {"tile": 2, "collision": "ladder"}]`
	for cell, want := range map[string]string{
		"1":       "solid {2 0} [{0 2} {2 0} {2 2}] ",
		"1h":      "solid {2 0} [{0 2} {0 0} {2 2}] ",
		"1v":      "solid {2 0} [{2 0} {2 2} {0 0}] ",
		"1dh":     "solid {2 0} [{0 0} {2 2} {0 2}] ",
		"1@1,-1":  "solid {3 -1} [{0 2} {2 0} {2 2}] ",
		"2+H+^+#": "ladder oneWay solid ",
		".":       "",
	} {
		if got := describeParts(Read(small("", rules, ". "+cell), art, nil), 1, 0); got != want {
			t.Errorf("%s has %q, want %q", cell, got, want)
		}
	}
}

func TestAShapeThatFillsItsCellIsTheCell(t *testing.T) {
	box := `[{"tile": 1, "collision": "solid", "shapes": [{"points": [{"x": 0, "y": 0}, {"x": 0, "y": 2}, {"x": 2, "y": 2}, {"x": 2, "y": 0}]}]}]`
	if got := describeParts(Read(small("", box, "1h"), library("ab", "cd"), nil), 0, 0); got != "solid " {
		t.Errorf("got %q", got)
	}
}

func TestTheShapeOfALargeTileIsFoundFromTheCellsThatItCovers(t *testing.T) {
	tall := `[{"tile": 1, "collision": "solid", "shapes": [{"points": [{"x": 0, "y": 4}, {"x": 4, "y": 0}, {"x": 4, "y": 4}]}]}]`
	m := Read(small(`, "single": true`, tall, "", "1"), library("abcd", "abcd", "abcd", "abcd"), nil)
	above := geom.Vec{X: 3.5, Y: 1}
	if span := m.PartSpan(geom.Centered(above, 0.1, 0.1)); !image.Pt(0, 1).In(span) {
		t.Errorf("the span %v leaves out the tile's cell", span)
	}
	if !m.SolidAt(above) || m.SolidAt(geom.Vec{X: 0.5, Y: 3}) {
		t.Error("the solid part is not the slope")
	}
}
