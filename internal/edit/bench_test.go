package edit

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/value"
)

// crowd returns a flat scene of moving Things, of which every other follows another.
func crowd(b *testing.B, things int) *desk { return newDesk(b, crowdText(things)) }

func crowdText(things int) string {
	var text strings.Builder
	for i := range things {
		extra := ""
		if i%2 == 1 {
			extra = fmt.Sprintf(`, {'type': 'follow', 'fields': {'target': '#t%d'}}`, i-1)
		}
		fmt.Fprintf(&text, `{'name': 't%d', 'x': %d, 'components': [{'type': 'shape'}, {'type': 'mover', 'fields': {'vx': 1}}%s]},`, i, i, extra)
	}
	return `{'objects': [` + text.String() + `]}`
}

// redraw asks for what the window does after a change.
func (d *desk) redraw() {
	d.World().Things()
	d.Doc.Problems()
	for _, card := range d.Cards(d.Targets()) {
		for _, spec := range card.Definition.Fields {
			d.Read(d.Targets(), card.Type+"."+spec.Name)
		}
	}
}

// BenchmarkGoalEditing has the goal of 16 ms for each, at both sizes.
func BenchmarkGoalEditing(b *testing.B) {
	for _, things := range []int{10_000, 100_000} {
		d := crowd(b, things)
		top := d.Top()
		one := top[things/2-2:][:1]
		run := func(name string, command func(i int) error) {
			b.Run(fmt.Sprint(name, "/", things), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					must(b, command(i))
					d.redraw()
				}
			})
		}
		// flipping runs a command, and the next time takes it back.
		flipping := func(command func() error) func(int) error {
			return func(int) error {
				if d.Undo() {
					return nil
				}
				return command()
			}
		}
		run("select", func(i int) error { d.Select(top[i%things]); return nil })
		run("set and undo", flipping(func() error { return d.Set(one, "mover.vx", value.Int(2)) }))
		run("rename and undo", flipping(func() error { return d.Rename(one[0], "other") }))
		run("duplicate and undo", flipping(func() error { _, err := d.Duplicate(one); return err }))
		run("delete and undo", flipping(func() error { return d.Remove(one) }))
		run("reorder and undo", flipping(func() error { return d.Move(one, 0, 0) }))
		run("setting and undo", flipping(func() error { return d.Doc.SetSetting("background", value.Str("red")) }))
		run("variable and undo", flipping(func() error { return d.SetVariable("score", value.Int(1)) }))
		run("define and undo", flipping(func() error { return d.Doc.Components.Set("poison", "", data(b, `{'id': 'poison'}`)) }))
		run("filter", func(i int) error { _, err := d.FindAll(0, "Follow, #t5"); return err })
		d.Begin("Drag")
		run("drag", func(i int) error { return d.Set(top[:100], "x", value.Int(i)) })
	}
}

// BenchmarkGoalOpen has the goal of 2 s.
func BenchmarkGoalOpen(b *testing.B) {
	path := write(b, filepath.Join(b.TempDir(), "test.scene.json"), requote(crowdText(100_000)))
	for b.Loop() {
		e, err := Open(path, "")
		must(b, err)
		e.Doc.Warm()
		e.Close()
	}
}

// BenchmarkGoalPlayAndStop has the goal of 100 ms for each half.
func BenchmarkGoalPlayAndStop(b *testing.B) {
	d := crowd(b, 10_000)
	for b.Loop() {
		must(b, d.Play())
		d.Stop()
		d.redraw()
	}
}

// BenchmarkGoalBlueprintReaches5000Instances has the goal of 50 ms.
func BenchmarkGoalBlueprintReaches5000Instances(b *testing.B) {
	d := newDesk(b, `{'blueprints': [{'id': 'goblin', 'object': {'components': [{'type': 'health'}, {'type': 'shape'}, {'type': 'team'}],
		'children': [{'name': 'weapon', 'components': [{'type': 'shape'}]}]}}], 'objects': [`+strings.Repeat(`{'blueprint': 'goblin', 'x': 1},`, 5000)+`]}`)
	object := []ID{d.Doc.Blueprints.List()[0].Object}
	for i := 0; b.Loop(); i++ {
		must(b, d.Set(object, "health.hp", value.Int(i%20)))
		d.redraw()
	}
}

// manyScenes returns the root of the game with 300 more levels, of 100 Things each.
func manyScenes(b *testing.B) string {
	p := newGame(b).Project
	for i := range 300 {
		write(b, p.Path(fmt.Sprintf("levels/%d/%d.scene.json", i/20, i)), requote(`{'objects': [`+
			strings.Repeat(`{'name': 'rock', 'x': 1, 'components': [{'type': 'shape'}, {'type': 'collider'}]},`, 99)+
			`{'blueprint': 'knight', 'components': [{'type': 'purse', 'fields': {'gold': '=vars.coins'}}]}]}`))
	}
	return p.Root()
}

// BenchmarkGoalOpenAmong300Scenes has the goal of taking no longer than with the few scenes of the game alone.
func BenchmarkGoalOpenAmong300Scenes(b *testing.B) {
	for name, root := range map[string]string{"among 300": manyScenes(b), "alone": newGame(b).Project.Root()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				open(b, root)
			}
		})
	}
}

// BenchmarkGoalRenameAcross300Scenes has the goal of 1 s. Every scene uses the name, and none has been read yet.
func BenchmarkGoalRenameAcross300Scenes(b *testing.B) {
	root := manyScenes(b)
	for b.Loop() {
		open(b, root).do(`editor.renameField('purse', 'gold', 'cash')`)
	}
}
