package edit

import (
	"fmt"
	"math/rand/v2"
	"path"
	"testing"

	"diorama/runtime/value"
)

// names holds what the game's first names have become.
type names map[string]string

// randomChange makes an edit, a rename or a move that leaves the game playing as it did.
func (now names) randomChange(d *desk, random *rand.Rand, serial int) {
	all, err := d.Project.Listing()
	must(d.t, err)
	must(d.t, d.OpenScene(d.Project.Path(pick(random, all.Scenes...))))
	fresh := fmt.Sprint("n", serial)
	rename := func(first, format string) {
		d.do(fmt.Sprintf(format, now[first], fresh))
		now[first] = fresh
	}
	move := func(name string) {
		d.do(fmt.Sprintf(`editor.moveFile(%q, %q)`, name, path.Join(pick(random, "", "a", "a/b", "levels", "c d"), fresh+"."+path.Base(name))))
	}
	purse := fmt.Sprintf("%q", now["purse"])
	pick(random,
		func() { rename("coins", `editor.renameVariable(%q, %q)`) },
		func() { rename("grab", `editor.renameInput(%q, %q)`) },
		func() { rename("knight", `editor.renameBlueprint(%q, %q)`) },
		func() { rename("purse", `editor.renameComponent(%q, %q)`) },
		func() { rename("gold", `editor.renameField(`+purse+`, %q, %q)`) },
		func() { rename("loot", `editor.renameField(`+purse+`, %q, %q)`) },
		func() { rename("earn", `editor.renameAction(`+purse+`, %q, %q)`) },
		func() { rename("worth", `editor.renameMember(`+purse+`, "`+now["loot"]+`", %q, %q)`) },
		func() {
			must(d.t, d.EditBlueprint(now["knight"]))
			rename(pick(random, "hero", "sword"), `editor.rename("#%s", %q)`)
		},
		func() {
			if own := d.Doc.Scene().Variables.Keys(); len(own) > 0 {
				must(d.t, d.Doc.RenameVariable(own[0], fresh))
			}
		},
		func() {
			for _, id := range d.Top() {
				if d.Record(id).Blueprint == "" && random.IntN(2) == 0 {
					must(d.t, d.Rename(id, fmt.Sprint(fresh, "t", id%idsPerDocument)))
				}
			}
		},
		func() { d.do(fmt.Sprintf(`editor.add({name: %q})`, fresh)) },
		func() {
			if top := d.Top(); len(top) > 0 {
				must(d.t, d.Move([]ID{pick(random, top...)}, 0, 0))
				must(d.t, d.Set([]ID{pick(random, top...)}, "layer", value.Int(serial)))
			}
		},
		func() { move(pick(random, all.Scenes...)) },
		func() { move(pick(random, all.Scenes...)) },
		func() { move(pick(random, all.PlayTests...)) },
		func() { must(d.t, d.Project.Save()) },
	)()
}

// playFromStart plays the game from its first scene into the first level, and runs some code there.
func (d *desk) playFromStart(source string) {
	d.t.Helper()
	start, err := d.Project.Start()
	must(d.t, err)
	must(d.t, d.PlayFrom(start, nil))
	d.Tick(3)
	_, err = d.Eval(source)
	must(d.t, err)
	d.Tick(2)
}

func TestRandomChangesAcrossAProjectLoseNothing(t *testing.T) {
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d, random, now := newGame(t), rand.New(rand.NewPCG(seed, 4)), names{}
			for _, name := range []string{"coins", "grab", "knight", "purse", "gold", "loot", "earn", "worth", "hero", "sword"} {
				now[name] = name
			}
			first := d.onDisk()
			d.playFromStart(`const p = find('#hero').get('purse'); p.gold = 77; p.loot = [{worth: 55}]; vars.coins = 33; find('#sword').y = 11;
				run('game', 'saveGame', {slot: 'a'})`)
			d.Stop()
			for serial := range 30 {
				now.randomChange(d, random, serial)
				d.wantTestsPass()
			}
			must(t, d.Project.Save())

			patched := open(t, d.Project.Root())
			patched.wantTestsPass()
			patched.playFromStart(`run('game', 'loadGame', {slot: 'a'})`)
			patched.want(fmt.Sprintf(`{const p = find('#%s').get('%s'); [p.%s, p.%s[0].%s, vars.%s, find('#%s').y]}`,
				now["hero"], now["purse"], now["gold"], now["loot"], now["worth"], now["coins"], now["sword"]), `[77,55,33,11]`)

			for d.Undo() {
			}
			must(t, d.Project.Save())
			d.wantOnDisk(first)
		})
	}
}
