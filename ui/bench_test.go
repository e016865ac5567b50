package ui

import (
	"fmt"
	"strings"
	"testing"

	"diorama/internal/edit"
	"diorama/runtime/geom"
)

// crowd returns a scene of small shapes in rows, of which about 2,000 are in the game's view.
func crowd(things int) string {
	objects := make([]string, things)
	for i := range objects {
		objects[i] = fmt.Sprintf(`{"name": "thing%d", "x": %d, "y": %d, "components": [{"type": "shape", "fields": {"width": 12, "height": 12}}, {"type": "health"}]}`,
			i, i%400*16, i/400*16)
	}
	return `{"objects": [` + strings.Join(objects, ",\n") + `]}`
}

// BenchmarkGoalWindow times an action with all that the window then does: every panel's update and
// the viewport's new picture. Fyne's painting is left out.
func BenchmarkGoalWindow(b *testing.B) {
	for _, things := range []int{10_000, 100_000} {
		d := deskWith(b, crowd(things))
		v, ids := d.w.viewport, []edit.ID{d.id("thing810"), d.id("thing1220")}
		run := func(name string, action func(i int)) {
			b.Run(fmt.Sprintf("%s/things=%d", name, things), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					action(i)
					v.Render(int(v.Size().Width), int(v.Size().Height))
				}
			})
		}
		v.Render(int(v.Size().Width), int(v.Size().Height))
		run("select", func(i int) { d.Select(ids[i%2]) })
		run("edit", func(i int) { d.set("thing810", "health.hp", float64(i%30)) })
		run("undo", func(int) { _ = d.Undo() || d.Redo() })
		d.Select(ids[0])
		moving := moveDrag(d.Editor, v.pointer(0), bothAxes, nil)
		run("drag", func(i int) {
			p := v.pointer(0)
			p.at = p.at.Add(geom.Vec{X: float64(10 + i%50)})
			moving.move(p)
		})
		moving.cancel()
		run("filter", func(i int) { d.w.hierarchy.setFilter([]string{"thing99", "Health", ""}[i%3]) })
		d.w.hierarchy.setFilter("")
		run("pan", func(i int) { v.steer(camera{geom.Vec{X: float64(500 + i), Y: 300}, 1}) })
		andUndo := func(name string, command func()) {
			run(name+"AndUndo", func(i int) {
				if i%2 == 1 {
					d.Undo()
					return
				}
				d.Select(ids[0])
				command()
			})
		}
		andUndo("add", func() { d.w.addThing(d.Doc.Registry().Get("shape"), geom.Vec{}, 0) })
		andUndo("duplicate", func() { _, err := d.Duplicate(d.Selection()); d.w.report(err) })
		andUndo("delete", func() { d.w.report(d.Remove(d.Selection())) })
		if things <= 10_000 {
			run("playOrStop", func(int) { d.keys("F5") })
		}
	}
}
