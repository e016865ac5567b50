package edit

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/value"
)

const busy = `{'variables': {'score': 0},
	'projectComponents': [{'id': 'bag', 'fields': {'items': {'type': 'list', 'of': 'number'}, 'rate': {'type': 'number', 'default': 1}},
		'actions': {'put': {'body': 'self.items.push(7)'}}, 'onTick': {'body': 'vars.score += self.rate'}}],
	'blueprints': [{'id': 'mule', 'object': {'components': [{'type': 'bag', 'fields': {'items': [1]}}, {'type': 'mover', 'fields': {'vx': 60}}]}}],
	'objects': [{'name': 'a', 'blueprint': 'mule'}, {'name': 'b', 'blueprint': 'mule'}],
	'flow': {'nodes': [{'id': 'go', 'kind': 'event', 'event': 'game.start'}, {'id': 'w', 'kind': 'wait', 'seconds': 0.1},
		{'id': 's', 'kind': 'script', 'body': 'runtime.spawn(\'mule\', {name: \'foal\', y: random(0, 99)}).parent = find(\'#a\'); find(\'#b\').run(\'thing\', \'destroy\')'}],
		'wires': [{'from': 'go', 'to': 'w'}, {'from': 'w', 'to': 's'}]}}`

func TestPlayLeavesTheDocumentAlone(t *testing.T) {
	d := newDesk(t, busy)
	first := d.text()
	var runs []string
	for range 2 {
		d.Select(d.id("#b"))
		runs = append(runs, d.do(`editor.play(30); findAll('*').map(t => [t, t.x, t.y, t.parent])`))
		if foal := d.id("#foal"); !IsSpawned(foal) || d.Parent(foal) != d.id("#a") || len(d.Cards([]ID{foal})) != 2 || len(d.Selection()) != 0 {
			t.Error("the Editor does not show the game as it is")
		}
		must(t, d.Project.Save())
		d.Stop()
	}
	if d.wantWarning(""); runs[0] != runs[1] || d.text() != first || d.Project.Modified() {
		t.Errorf("the runs are %s, and the file %s", runs, d.text())
	}
}

func TestASelectedThingThatDiesIsSelectedAgainWhenItIsBack(t *testing.T) {
	d := newDesk(t, busy)
	b := d.id("#b")
	d.Select(b)
	d.do(`editor.play(30)`)
	if d.Seek(2); !d.Selected(b) {
		t.Error("rewinding does not bring the selection back")
	}
	d.Seek(30)
	if d.Stop(); !d.Selected(b) {
		t.Error("stopping does not bring the selection back")
	}
}

func TestInstancesDoNotShareLists(t *testing.T) {
	d := newDesk(t, busy)
	items := `findAll('Bag').map(t => t.get('bag').items)`
	must(t, d.Play())
	_, err := d.Eval(`find('#a').run('bag', 'put'); runtime.spawn('mule')`)
	must(t, err)
	d.want(items, `[[1,7],[1],[1]]`)
	d.Stop()
	d.want(items, `[[1],[1]]`)
}

func TestEditsInPlayGoToTheGameAndAreOfferedAtStop(t *testing.T) {
	d := newDesk(t, busy)
	first := d.text()
	d.do(`editor.play(1); editor.set('#a', 'bag.rate', 5); editor.set('#a', 'y', '=2 * 4'); editor.setVariable('score', 100);
		editor.set('#b', 'bag.rate', 9); editor.undo(); editor.play(1)`)
	d.want(`[vars.score, find('#a').y]`, `[106,8]`)
	if r := d.Read(d.ids("#a"), "bag.rate"); r.Value.Num() != 5 || !r.Changed || d.text() != first || d.Project.Modified() {
		t.Errorf("the row reads %+v", r)
	}
	d.refuse(`editor.unpack('#a')`, "stop the game")
	tweaks := d.Stop()
	if got := fmt.Sprint(tweaks); got != `[a bag.rate: 1 → 5 a y: 0 → "=2 * 4" vars.score: 0 → 100]` || d.UndoLabel() != "" {
		t.Errorf("the tweaks are %s", got)
	}
	must(t, d.Project.KeepTweaks(tweaks, false))
	d.want(`[editor.overrides('#a'), vars.score]`, `[['bag.rate'],100]`)
	if d.Undo(); d.text() != first {
		t.Error("keeping is not one step")
	}
}

func TestKeepWritesLiveValues(t *testing.T) {
	d := newDesk(t, busy)
	d.do(`editor.play(3); editor.keep('#a', 'x')`)
	d.refuse(`editor.play(10); editor.keep('#foal', 'x')`, "spawned")
	d.do(`editor.stop()`)
	d.wantSaved("objects.0", `{'name':'a','blueprint':'mule','x':3}`)
	d.refuse(`editor.keep('#a')`, "not playing")
}

const nursery = `{'blueprints': [{'id': 'rock', 'object': {'components': [{'type': 'mover', 'fields': {'spin': 30}}],
	'children': [{'name': 'moss', 'x': 4}]}}]}`

func TestWhatIsTunedOnASpawnedThingIsOfferedForItsBlueprint(t *testing.T) {
	d := newDesk(t, nursery)
	d.do(`editor.play(1); editor.place('rock', {name: 'a'}); editor.place('rock', {name: 'b'}); editor.add({name: 'c'})
		editor.set('#a', 'mover.spin', 50); editor.set('#b', 'mover.spin', 90); editor.set('#b', 'x', 7)
		editor.set('#moss', 'x', 9); editor.set('#c', 'layer', 2); editor.remove('#b'); editor.play(1)`)
	tweaks := d.Stop()
	if got := fmt.Sprint(tweaks); got != `[blueprint rock: mover.spin: 30 → 90 blueprint rock: moss x: 4 → 9]` {
		t.Errorf("the tweaks are %s", got)
	}
	d.wantWarning("")
	must(t, d.Project.KeepTweaks(tweaks, false))
	d.wantSaved("blueprints.0.object.components.0.fields", `{'spin':90}`)
	d.wantSaved("blueprints.0.object.children.0.x", `9`)
}

func TestTuningASpawnedThingIsKeptInItsIncludedBlueprint(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "rocks.scene.json"), requote(nursery))
	d := open(t, write(t, filepath.Join(folder, "a.scene.json"), `{"include": ["rocks.scene.json"]}`))
	d.do(`editor.play(1); editor.place('rock', {name: 'a'}); editor.set('#a', 'mover.spin', 50)`)
	must(t, d.Project.KeepTweaks(d.Stop(), false))
	d.wantUnsaved("rocks.scene.json")
}

func TestASpawnedThingsCardIsKeptInItsBlueprintForThoseToCome(t *testing.T) {
	d := newDesk(t, nursery)
	d.do(`editor.play(1); editor.place('rock', {name: 'a'}); editor.set('#a', 'mover.spin', 50); editor.play(5)
		editor.keep('#a', 'mover')`)
	d.want(`editor.place('rock', {name: 'b'}); [find('#b').get('mover').spin, find('#b').rotation]`, `[50,0]`)
	if tweaks := d.Stop(); len(tweaks) > 0 {
		t.Errorf("%v is offered again", tweaks)
	}
}

func TestKeptTextIsNeverEvaluated(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'a', 'components': [{'type': 'text'}]}]}`)
	must(t, d.Play())
	_, err := d.Eval(`find('#a').run('text', 'setText', {text: '=1 + {2}'})`)
	must(t, err)
	d.do(`editor.keep('#a'); editor.stop(); editor.play(1)`)
	d.want(`find('#a').get('text').shown`, `'=1 + {2}'`)
}

func TestApplyInPlayWritesOnlyWhatIsAuthored(t *testing.T) {
	d := newDesk(t, busy)
	d.do(`editor.set('#a', 'bag.rate', 2); editor.play(2); editor.set('#a', 'bag.rate', 50); editor.apply('#a', 'bag.rate')`)
	d.reopen()
	d.want(`findAll('Bag').map(t => [t.get('bag').rate, t.x])`, `[[2,0],[2,0]]`)
}

func TestDefinitionEditsReachTheGameAndStay(t *testing.T) {
	d := newDesk(t, busy)
	d.do(`editor.set('#a', 'y', 1); editor.play(1)`)
	if d.Undo() {
		t.Error("undo reaches back past the start of play")
	}
	bag := d.Doc.Components.List()[0].Record.WithAt([]string{"onTick", "body"}, value.Str("vars.score += 10"))
	must(t, d.Doc.Components.Set("bag", "Edit", bag))
	d.want(`editor.play(1); vars.score`, `22`)
	d.Undo()
	d.want(`editor.play(1); vars.score`, `24`)
	d.Redo()
	d.Stop()
	d.wantSaved("projectComponents.0.onTick.body", `'vars.score += 10'`)
}

func TestRedoOutlastsAPlay(t *testing.T) {
	d := newDesk(t, busy)
	d.do(`editor.set('#a', 'y', 1); editor.undo(); editor.play(1); editor.set('#a', 'y', 2); editor.stop(); editor.redo()`)
	d.want(`find('#a').y`, `1`)
}

func TestPreviewsNeverReachTheFile(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'goal', 'y': 50}, {'name': 'arm', 'components': [{'type': 'ikChain', 'fields': {'target': '#goal', 'endEffector': '#hand'}}],
		'children': [{'name': 'hand', 'x': 50}]}]}`)
	d.want(`Math.round(find('#arm').rotation)`, `90`)
	d.wantSaved("objects.1.rotation", `null`)
	d.do(`editor.detach('#arm', 'ikChain')`)
	d.want(`find('#arm').rotation`, `0`)
}

func TestAClipThatIsPreviewedNeverReachesTheFile(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'a', 'components': [{'type': 'animation', 'fields': {'clips': [{'keyframes': [
		{'at': 0.5, 'actions': [{'component': 'thing', 'action': 'moveTo', 'targets': ['#a'], 'params': {'x': 70, 'y': 0}}]}]}]}}]}]}`)
	first, clips := d.text(), d.Thing(d.id("#a")).Component("animation")
	if clips.Definition().Timeline.Pose(clips, 0, 0.75); d.Thing(d.id("#a")).X != 70 {
		t.Fatal("the clip is not previewed")
	}
	if d.reopen(); d.text() != first {
		t.Errorf("the file is %s", d.text())
	}
}

func TestAPoseIsKeptAsSeenFromTheParentInTheDocument(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'cart', 'x': 100, 'y': 40}, {'name': 'shelf', 'x': 10, 'children': [{'name': 'a'}]}]}`)
	must(t, d.Play())
	_, err := d.Eval(`const a = find('#a'); a.parent = find('#cart'); a.x = 0; a.y = 0`)
	must(t, err)
	d.do(`editor.keep('#a'); editor.set('#a', 'y', 5)`)
	must(t, d.Project.KeepTweaks(d.Stop(), false))
	d.want(`[find('#a').worldX, find('#a').worldY, find('#a').parent]`, `[100,45,'shelf']`)
}

func TestASceneIsNotSavedToAnotherFolderInPlay(t *testing.T) {
	d := newDesk(t, small)
	must(t, d.Play())
	if err := d.SaveAs(filepath.Join(t.TempDir(), "moved.scene.json")); err == nil || !strings.Contains(err.Error(), "stop the game") {
		t.Errorf("SaveAs gives %v", err)
	}
}

func TestThingsAddedInPlayLiveInTheGameAlone(t *testing.T) {
	d := newDesk(t, busy)
	first := d.text()
	d.do(`editor.play(1)
		const dart = editor.add({name: 'dart', components: [{type: 'mover', fields: {vx: 60}}], children: [{name: 'tip'}],
			flow: {nodes: [{id: 't', kind: 'event', event: 'game.tick'}, {id: 's', kind: 'set', path: 'thing.y', value: '=thing.y + 2'}], wires: [{from: 't', to: 's'}]}})
		editor.attach(dart, 'health', {hp: 7})
		editor.place('mule', {name: 'colt', x: 5, 'bag.rate': 3}, '#a')
		editor.play(2)
		editor.rename(editor.duplicate(dart), 'twin')
		editor.setVariable('extra', 1)
		editor.reparent('#twin', '#b')
		editor.play(1)`)
	const state = `['#dart', '#twin', '#colt'].map(find).map(t => [t.parent, t.worldX, t.y, t.children.length, t.get('health')?.hp ?? t.get('bag').rate])`
	const want = `[['',3,6,1,7],['b',4,6,1,7],['a',12,0,0,3]]`
	d.want(state, want)
	if d.Seek(0); d.do(`find('#dart')`) != "null" {
		t.Error("rewinding leaves an added Thing")
	}
	d.Seek(4)
	d.want(state, want)
	d.refuse(`editor.reparent('#twin', '#b', 0)`, "order")
	d.refuse(`editor.reparent('#b', '#twin')`, "under itself")
	d.do(`editor.undo(); editor.stop()`)
	if d.wantWarning(""); d.text() != first || d.Project.Modified() {
		t.Errorf("the document has changed to %s", d.text())
	}
}

func TestAThingCopiedInPlayPastesIntoTheGameAndAfterStopIntoTheScene(t *testing.T) {
	d := newDesk(t, busy)
	d.do(`editor.play(0); editor.place('mule', {name: 'colt'}); editor.set('#colt', 'bag.rate', 4); editor.play(2)`)
	text, err := d.Copy(d.ids("#colt"))
	must(t, err)
	ids, err := d.Paste(text)
	if must(t, err); len(ids) != 1 || !IsSpawned(ids[0]) || !d.Selected(ids[0]) || d.Project.Modified() {
		t.Errorf("pasting in play gives %v", ids)
	}
	d.want(`findAll('#colt, #colt2')`, `['colt','colt2']`)
	if placed, pasted := d.Playthrough.SpawnedFrom(d.id("#colt")), d.Playthrough.SpawnedFrom(ids[0]); placed != "mule" || pasted != "" {
		t.Errorf("they were spawned from %q and %q", placed, pasted)
	}
	d.Stop()
	_, err = d.Paste(text)
	must(t, err)
	d.wantSaved("objects.2", `{'name':'colt','x':2,'components':[{'type':'bag','version':1,'fields':{'items':[1],'rate':4}},{'type':'mover','version':1,'fields':{'vx':60}}]}`)
}
