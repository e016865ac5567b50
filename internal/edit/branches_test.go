package edit

import "testing"

func TestTwoBranchesGiveAThingTheSameGUID(t *testing.T) {
	guids := map[string]bool{}
	for _, move := range []string{"editor.set('#thief', 'x', 9)", "editor.set('#gem', 'x', 70)"} {
		d := newDesk(t, `{'objects': [{'name': 'gem', 'x': 3}, {'name': 'thief', 'components': [{'type': 'follow'}]}]}`)
		d.undoable(move)
		d.undoable("editor.set('#thief', 'follow.target', find('#gem'))")
		guids[d.Read(d.ids("#thief"), "follow.target").Authored.Str()] = true
	}
	if len(guids) != 1 {
		t.Errorf("the refs are %v", guids)
	}
}

func TestANameThatFitsSeveralThingsEquallyIsAProblem(t *testing.T) {
	const thief = `{'name': 'thief', 'components': [{'type': 'follow', 'fields': {'target': '#gem'}}]}`
	d := newDesk(t, `{'objects': [{'children': [{'name': 'gem'}]}, {'children': [{'name': 'gem'}, `+thief+`]}, `+thief+`]}`)
	d.wantProblems("fits several Things")
}
