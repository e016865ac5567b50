package edit

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// goblins returns a scene with a blueprint that has a weapon, and its instances a, b and c.
func goblins(t *testing.T) *desk {
	d := newDesk(t, `{'objects': [{'name': 'goblin', 'x': 7, 'components': [{'type': 'health', 'fields': {'hp': 10}}, {'type': 'team'}],
		'children': [{'name': 'weapon', 'x': 12}]}]}`)
	d.undoable(`editor.saveAsBlueprint('#goblin', 'goblin')`)
	d.do(`editor.rename('#goblin', 'a'); editor.place('goblin', {name: 'b', x: 50}); editor.place('goblin', {name: 'c'})`)
	return d
}

const (
	hps     = `findAll('Health').map(t => t.get('health').hp)`
	colours = `findAll('Health > *').map(t => t.color)`
)

func (d *desk) inBlueprint(id, source string) {
	d.t.Helper()
	must(d.t, d.EditBlueprint(id))
	d.do(source)
	must(d.t, d.EditBlueprint(""))
}

func TestTheLifeOfABlueprint(t *testing.T) {
	d := goblins(t)
	d.wantSaved("objects.0", `{'name':'a','guid':'8845aedc-0727-8d38-9e92-1c339fb3d332','blueprint':'goblin','x':7}`)
	d.want(`editor.overrides('#b')`, `[]`)
	d.undoable(`editor.set('#b', 'health.hp', 20)`)
	d.undoable(`editor.set('#c #weapon', 'color', 'red')`)
	d.inBlueprint("goblin", `editor.set('#goblin', 'health.hp', 15); editor.rename('#weapon', 'axe')`)
	d.want(hps, `[15,20,15]`)
	d.want(`[editor.overrides('#b'), editor.overrides('#c')]`, `[['health.hp'],['axe/color']]`)
	d.undoable(`editor.revert('#b', 'health.hp')`)
	d.undoable(`editor.apply('#c', 'axe/color')`)
	last := d.text()
	for d.Undo() {
	}
	d.wantSaved("objects.0.children.0", `{'name':'weapon','x':12}`)
	for d.Redo() {
	}
	if d.reopen(); d.text() != last {
		t.Errorf("redo and reopen give %s", d.text())
	}
	d.want(hps, `[15,15,15]`)
	d.want(colours, `['#ff0000','#ff0000','#ff0000']`)
	d.wantSaved("objects.2", `{'name':'c','blueprint':'goblin'}`)
}

func TestAnOverrideOutlastsBeingEqualToItsBase(t *testing.T) {
	d := goblins(t)
	d.do(`editor.set('#b', 'health.hp', 20)`)
	d.inBlueprint("goblin", `editor.set('#goblin', 'health.hp', 20)`)
	d.reopen()
	d.inBlueprint("goblin", `editor.set('#goblin', 'health.hp', 10)`)
	d.want(hps, `[10,20,10]`)
}

func TestReadTellsInheritedFromOverridden(t *testing.T) {
	d := goblins(t)
	d.do(`editor.set('#b', 'health.maxHp', 40)`)
	for path, want := range map[string]Source{"x": Own, "y": Default, "health.hp": Inherited, "health.maxHp": Overridden} {
		if got := d.Read(d.ids("#b"), path).Source; got != want {
			t.Errorf("%s has source %d, want %d", path, got, want)
		}
	}
}

func TestAddedAndRemovedThingsAreOverrides(t *testing.T) {
	d := goblins(t)
	d.do(`editor.detach('#b', 'team'); editor.attach('#b', 'mover', {vx: 3}); editor.add({name: 'gem'}, '#b #weapon');
		editor.setEnabled('#b', 'health', false); editor.setFlow('#b', {nodes: []})`)
	d.reopen()
	all := `['mover','health.enabled','team','flow','weapon/gem']`
	d.want(`editor.overrides('#b')`, all)
	d.undoable(`editor.revert('#b')`)
	d.wantSaved("objects.1", `{'name':'b','blueprint':'goblin','x':50}`)
	d.Undo()
	d.undoable(`editor.apply('#b')`)
	d.wantSaved("objects.1", `{'name':'b','blueprint':'goblin','x':50}`)
	d.want(`[findAll('#weapon > #gem').length, findAll('Team').length, find('#c').get('mover').vx, find('#c').x]`, `[3,0,3,0]`)
}

func TestPartsCannotLeaveTheirInstance(t *testing.T) {
	d := goblins(t)
	d.refuse(`editor.remove('#b #weapon')`, "a part of blueprint goblin")
	d.refuse(`editor.reparent('#b #weapon', '#a')`, "unpack")
	d.want(`editor.duplicate('#b #weapon').parent`, `'b'`)
}

func TestCyclesAreNamedAndRefused(t *testing.T) {
	d := goblins(t)
	d.do(`editor.saveAsBlueprint(editor.add({name: 'camp', children: [{blueprint: 'goblin'}]}), 'camp'); editor.editBlueprint('goblin')`)
	d.refuse(`editor.place('camp')`, "camp > goblin > camp")

	d = newDesk(t, `{'blueprints': [{'id': 'a', 'object': {'children': [{'blueprint': 'b'}]}}, {'id': 'b', 'object': {'children': [{'name': 'loop', 'blueprint': 'a'}]}}],
		'objects': [{'name': 'one', 'blueprint': 'a'}]}`)
	if problems := d.Doc.Problems(); len(problems) == 0 || !strings.Contains(problems[0].Message, " > a") {
		t.Errorf("the problems are %v", problems)
	}
	d.inBlueprint("b", `editor.remove('#loop')`)
	d.wantProblems()
	d.want(`find('#one').children.length`, `1`)
}

func TestOverridesFollowAPartThatMovesOrIsRepacked(t *testing.T) {
	d := goblins(t)
	d.do(`editor.set('#b #weapon', 'layer', 4)`)
	layers := `findAll('#weapon').map(t => t.layer)`
	for _, change := range []string{
		`editor.reparent('#weapon', editor.add({name: 'arm'}))`, `editor.saveAsBlueprint('#arm', 'arm')`, `editor.unpack('#arm')`,
	} {
		d.inBlueprint("goblin", change)
		d.want(layers, `[0,4,0]`)
		d.reopen()
		d.want(layers, `[0,4,0]`)
	}
	d.inBlueprint("goblin", `editor.remove('#weapon')`)
	d.wantProblems("part")
	d.wantSaved("objects.1.overrides.0.layer", `4`)
	d.undoable(`editor.revert('#b')`)
	d.wantProblems()
}

func TestAVariantFollowsItsBase(t *testing.T) {
	d := goblins(t)
	d.do(`editor.set('#b', 'health.hp', 20); editor.saveAsBlueprint('#b', 'chief'); editor.set('#b #weapon', 'color', 'blue'); editor.apply('#b')`)
	d.inBlueprint("goblin", `editor.set('#goblin', 'health.hp', 1); editor.set('#weapon', 'x', 9)`)
	d.reopen()
	d.want(hps, `[1,20,1]`)
	d.want(colours, `['#ffffff','#0000ff','#ffffff']`)
	d.want(`find('#b #weapon').x`, `9`)
}

func TestHandlesSurviveEveryBlueprintCommand(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'spy', 'components': [{'type': 'follow'}]},
		{'name': 'rig', 'components': [{'type': 'follow'}], 'children': [{'name': 'hand', 'components': [{'type': 'follow'}]}]}]}`)
	d.do(`editor.set(['#spy', '#rig'], 'follow.target', find('#hand')); editor.set('#hand', 'follow.target', find('#rig'))`)
	d.do(`editor.saveAsBlueprint('#rig', 'rig'); editor.reparent(editor.place('rig', {name: 'first'}), null, 0)`)
	check := func() {
		t.Helper()
		d.reopen()
		d.want(`['#first', '#rig'].map(n => find(n).get('follow').target.parent)`, `['first','rig']`)
		d.want(`findAll('#hand').map(t => t.get('follow').target)`, `['first','rig']`)
		d.want(`find('#spy').get('follow').target.parent`, `'rig'`)
	}
	check()
	d.do(`editor.set('#first', 'follow.target', find('#first #hand')); editor.apply('#first')`)
	check()
	d.undoable(`editor.unpack(['#rig', '#first'])`)
	check()
}

func TestUnpackKeepsWhatWasShown(t *testing.T) {
	d := goblins(t)
	d.do(`editor.set('#b #weapon', 'y', 2); editor.add({name: 'gem'}, '#b #weapon'); editor.add({name: 'hat'}, '#b'); editor.detach('#b', 'team')`)
	d.undoable(`editor.unpack('#b')`)
	d.wantSaved("objects.1", `{'name':'b','x':50,'components':[{'type':'health','version':1,'fields':{'hp':10}}],`+
		`'children':[{'name':'weapon','x':12,'y':2,'children':[{'name':'gem'}]},{'name':'hat'}]}`)
	d.refuse(`editor.unpack('#b')`, "not an instance")
}

func TestRenamingAndDeletingABlueprint(t *testing.T) {
	d := goblins(t)
	d.do(`editor.add({name: 'den', components: [{type: 'spawner', fields: {blueprint: 'goblin'}}],
		flow: {nodes: [{id: 's', kind: 'script', body: "runtime.spawn('goblin')"}]}})`)
	d.undoable(`editor.renameBlueprint('goblin', 'orc')`)
	d.wantProblems()
	d.wantSaved("objects.3.flow.nodes.0.body", "'runtime.spawn(`orc`)'")
	d.undoable(`editor.removeBlueprint('orc')`)
	d.wantWarning("had 3 instances")
	d.want(hps, `[]`)
	d.Undo()
	d.undoable(`editor.removeBlueprint('orc', {unpack: true})`)
	d.want(hps, `[10,10,10]`)
}

func TestIncludedBlueprintsFollowTheirFile(t *testing.T) {
	d := newDesk(t, `{}`)
	common := filepath.Join(filepath.Dir(d.Doc.Path()), "lib", "common.scene.json")
	text := requote(`{'blueprints': [{'id': 'bat', 'object': {'name': 'bat', 'layer': 1, 'children': [{'name': 'wing'}]}}]}`)
	write(t, common, text)
	must(t, d.Doc.SetIncludes([]string{`lib\common.scene.json`}))
	d.wantSaved("include", `['lib/common.scene.json']`)
	d.do(`editor.place('bat'); editor.set('#wing', 'x', 3)`)
	write(t, common, strings.Replace(text, `"layer": 1`, `"layer": 22`, 1))
	d.CheckDisk()
	d.want(`[find('#bat').layer, find('#wing').x]`, `[22,3]`)
	must(t, d.Project.Save())
	d.do(`editor.apply('#bat')`)
	d.wantUnsaved("lib/common.scene.json", "test.scene.json")
	if err := d.Doc.SetIncludes([]string{"lib/common.scene.json", "test.scene.json"}); err == nil || !strings.Contains(err.Error(), "cycle") || len(d.Doc.Scene().Include) != 1 {
		t.Errorf("including itself gives %v", err)
	}
}

func TestUndoLeavesABlueprintThatIsGone(t *testing.T) {
	d := newDesk(t, small)
	d.do(`editor.saveAsBlueprint('#hero', 'hero'); editor.editBlueprint('hero')`)
	if !slices.Equal(d.Top(), d.Selection()) || d.World().Count() != 2 {
		t.Errorf("the blueprint shows %d Things", d.World().Count())
	}
	if d.Undo(); d.EditingBlueprint() != "" || d.World().Count() != 4 {
		t.Error("the editor still shows the blueprint")
	}
}

func TestOverridesWrittenByNameFollowARenamedPart(t *testing.T) {
	d := newDesk(t, `{'blueprints': [{'id': 'g', 'object': {'children': [{'name': 'w'}]}}, {'id': 'h', 'object': {'blueprint': 'g'}}], 'objects': [
		{'name': 'a', 'blueprint': 'g', 'overrides': [{'part': '#w', 'y': 2}]}, {'name': 'b', 'blueprint': 'h', 'overrides': [{'part': '#w', 'x': 6}]}]}`)
	d.do(`editor.rename('#a #w', 'v')`)
	d.undoable(`editor.apply('#a #v', 'name')`)
	d.reopen()
	d.want(`[find('#a #v').y, find('#b #v').x]`, `[2,6]`)
	d.wantProblems()
}
