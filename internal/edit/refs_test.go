package edit

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const everywhere = `{
	'projectComponents': [{'id': 'watch', 'fields': {'who': {'type': 'ref', 'default': '#hero'}, 'far': 'number', 'all': {'type': 'list', 'of': 'ref'}},
		'onTick': {'steps': [{'op': 'if', 'test': 'true', 'then': [{'op': 'run', 'component': 'thing', 'action': 'lookAt', 'params': {'other': '#hero'}}]}]},
		'onPlayStart': {'body': 'log(find(\'#hero\'), findAll(\'#level > #hero\'), find(\'#hero2\'), \'#hero\')'}}],
	'blueprints': [{'id': 'bat', 'object': {'components': [{'type': 'follow', 'fields': {'target': '#hero'}}]}}],
	'objects': [{'name': 'level', 'children': [{'name': 'hero', 'components': [{'type': 'health'}]}, {'name': 'hero2'}]},
	{'name': 'spy', 'x': '=find(\'#hero\').x', 'components': [
		{'type': 'watch', 'fields': {'who': 'Health#hero', 'far': '=distance(thing, find(\'#hero\'))', 'all': ['#hero2', '#hero']}},
		{'type': 'text', 'fields': {'text': '{{#hero}} {find(\'#hero\').x}'}},
		{'type': 'animation', 'fields': {'clips': [{'keyframes': [{'at': 0, 'actions': [{'component': 'thing', 'action': 'hide', 'targets': ['#hero']}]}]}]}}],
	 'flow': {'nodes': [{'id': 'e', 'kind': 'event', 'event': 'health.died', 'from': '#hero'},
		{'id': 'a', 'kind': 'componentAction', 'component': 'health', 'action': 'kill', 'target': '#hero'}]}}]}`

func TestRenameRewritesEveryRefThatMeantIt(t *testing.T) {
	for name, spelled := range map[string]string{"knight": "#knight", "勇者": "#勇者", "Bob's #2": "[name="} {
		d := newDesk(t, everywhere)
		uses := len(d.Doc.Uses(d.ids("#hero")))
		d.undoable(fmt.Sprintf(`editor.rename('#hero', %q)`, name))
		d.wantWarning("")
		d.reopen()
		d.wantProblems()
		text := d.text()
		if plain, others := 2, 2; uses != 13 || strings.Count(text, spelled) != uses || strings.Count(text, "#hero") != plain+others {
			t.Errorf("%d uses; renamed to %s:\n%s", uses, name, text)
		}
		d.want(`editor.play(1); find('#spy').get('watch').who`, `"`+strings.ReplaceAll(name, "'", "`")+`"`)
	}
}

func TestRenameLeavesRefsToANamesake(t *testing.T) {
	d := newDesk(t, `{'objects': [
		{'name': 'a', 'components': [{'type': 'follow', 'fields': {'target': '#hand'}}], 'children': [{'name': 'hand'}]},
		{'name': 'b', 'components': [{'type': 'follow', 'fields': {'target': '#hand'}}], 'children': [{'name': 'hand'}]}]}`)
	d.do(`editor.rename('#b > #hand', 'claw')`)
	d.wantSaved("objects.0.components.0.fields.target", `'#hand'`)
	d.wantSaved("objects.1.components.0.fields.target", `'#claw'`)
}

func TestRenameToATakenNameKeepsMeaningsOrWarns(t *testing.T) {
	text := `{'objects': [{'name': 'first'}, {'name': 'second'}, {'name': 'spy', 'components': [{'type': 'follow', 'fields': {'target': '#second'}}]}]}`
	for _, name := range []string{"first", ""} {
		d := newDesk(t, text)
		d.do(fmt.Sprintf(`editor.set('#second', 'x', 2); editor.rename('#second', %q)`, name))
		d.reopen()
		d.want(`find('#spy').get('follow').target.x`, `2`)
	}
	d := newDesk(t, text)
	d.do(`editor.rename('#first', 'second')`)
	d.wantWarning(`spy, follow.target: #second now means another Thing`)
}

func TestRenamingAPartOfOneInstanceKeepsItsInheritedRefs(t *testing.T) {
	d := newDesk(t, `{'blueprints': [{'id': 'rig', 'object': {'components': [{'type': 'follow', 'fields': {'target': '#hand'}}], 'children': [{'name': 'hand'}]}}],
		'objects': [{'name': 'a', 'blueprint': 'rig'}, {'name': 'b', 'blueprint': 'rig'},
		{'name': 'spy', 'components': [{'type': 'follow', 'fields': {'target': '#b #hand'}}]}]}`)
	d.undoable(`editor.rename('#a #hand', 'claw')`)
	d.want(`findAll('Follow').map(t => t.get('follow').target.parent)`, `['a','b','b']`)
	d.inBlueprint("rig", `editor.rename('#hand', 'paw')`)
	d.want(`findAll('Follow').map(t => t.get('follow').target)`, `['claw','paw','paw']`)
	d.wantWarning("")
}

const triangle = `{'objects': [
	{'name': 'A', 'components': [{'type': 'follow', 'fields': {'target': '#B'}}, {'type': 'camera', 'fields': {'follow': '#C'}}]},
	{'name': 'B', 'components': [{'type': 'follow', 'fields': {'target': '#A'}}, {'type': 'camera', 'fields': {'follow': '#hand'}}]},
	{'name': 'C'}]}`

func TestCopiesReferToEachOtherAndToTheOutside(t *testing.T) {
	copiers := map[string]func(*desk){
		"duplicate": func(d *desk) { d.undoable(`editor.duplicate(['#A', '#B'])`) },
		"paste": func(d *desk) {
			text, err := d.Copy(d.ids("#A", "#B"))
			must(t, err)
			d.Select()
			_, err = d.Paste(text)
			must(t, err)
		},
	}
	for name, copyBoth := range copiers {
		for _, handles := range []bool{false, true} {
			t.Run(fmt.Sprint(name, handles), func(t *testing.T) {
				d := newDesk(t, triangle)
				d.do(`editor.add({name: 'hand'}, '#A')`)
				if handles {
					d.do(`editor.set('#A', 'follow.target', find('#B')); editor.set('#B', 'follow.target', find('#A')); editor.set('#A', 'camera.follow', find('#C'))`)
				}
				copyBoth(d)
				d.reopen()
				d.want(`findAll('Follow').map(t => t.name + t.get('follow').target.name)`, `['AB','BA','A2B2','B2A2']`)
				d.want(`[find('#A2').get('camera').follow, find('#B2').get('camera').follow.parent, find('#B').get('camera').follow.parent]`, `['C','A2','A']`)
			})
		}
	}
}

func TestReparentKeepsWhatRefsMean(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'a', 'children': [{'name': 'door', 'x': 1}, {'name': 'key', 'components': [{'type': 'follow', 'fields': {'target': '#door'}}]}]},
		{'name': 'b', 'children': [{'name': 'door', 'x': 2}]}]}`)
	d.undoable(`editor.reparent('#key', '#b')`)
	d.want(`find('#key').get('follow').target.x`, `1`)
}

func TestAGUIDIsSavedOnlyWhileSomethingRefersToIt(t *testing.T) {
	d := newDesk(t, small)
	first := d.text()
	d.do(`editor.set('#foe', 'follow.target', find('#sword'))`)
	if guid := strings.Trim(d.saved("objects.0.children.0.guid"), `"`); d.saved("objects.1.components.1.fields.target") != `"@uuid:`+guid+`"` {
		t.Errorf("the file is %s", d.text())
	}
	if refs := d.Refs(d.id("#foe")); len(refs) != 1 || refs[0].Target != d.id("#sword") {
		t.Errorf("foe refers to %v", refs)
	}
	if d.do(`editor.set('#foe', 'follow.target', '#hero')`); d.text() != first {
		t.Errorf("the file is %s", d.text())
	}
}

func TestDeleteSaysWhatRefersToIt(t *testing.T) {
	d := newDesk(t, triangle)
	d.do(`editor.remove(['#A', '#B'])`)
	d.wantWarning("")
	d.do(`editor.undo(); editor.remove('#C')`)
	d.wantWarning(`A, camera.follow: #C referred to "C", which is deleted`)
}

func TestDeletingInABlueprintSaysWhatRefersToItsParts(t *testing.T) {
	d := goblins(t)
	d.do(`editor.add({name: 'thief', components: [{type: 'follow', fields: {target: find('#b #weapon')}}]})`)
	d.inBlueprint("goblin", `editor.remove('#weapon')`)
	d.wantWarning("thief, follow.target: @uuid:")
}

func TestRenameReachesRefsInAnIncludedFile(t *testing.T) {
	d := newDesk(t, small)
	write(t, filepath.Join(filepath.Dir(d.Doc.Path()), "common.json"),
		requote(`{'blueprints': [{'id': 'bat', 'object': {'components': [{'type': 'follow', 'fields': {'target': '#hero'}}]}}]}`))
	must(t, d.Doc.SetIncludes([]string{"common.json"}))
	d.do(`editor.rename('#hero', 'knight')`)
	d.want(`editor.place('bat').get('follow').target`, `'knight'`)
}

func TestAListOfSelectorsFollowsAThingThatLosesItsName(t *testing.T) {
	d := newDesk(t, `{'objects': [{'name': 'hero'}, {'tags': ['a']}, {'name': 'x', 'components': [{'type': 'collider', 'fields': {'with': '#hero, .a'}}]}]}`)
	d.undoable(`editor.rename('#hero', '')`)
	d.wantWarning("")
	d.reopen()
	d.want(`findAll(find('#x').get('collider').with).length`, `2`)
}
