package scene_test

import (
	"strings"
	"testing"
)

func quoted(text string) string { return strings.NewReplacer("'", `"`, "~", "'").Replace(text) }

// renamed is a project in which everything has had another name, some of it twice.
var renamed = []string{
	"diorama.json", quoted(`{'include': ['lib/shared.scene.json'], 'variables': {'gems': 0}, 'settings': {'inputs': {'leap': ['Space']}}, 'renames': [
		{'kind': 'variable', 'from': 'gold', 'to': 'coins'}, {'kind': 'variable', 'from': 'coins', 'to': 'gems'}, {'kind': 'input', 'from': 'hop', 'to': 'leap'},
		{'kind': 'file', 'from': 'two.mms', 'to': 'maps/two.mms'}, {'kind': 'file', 'from': 'maps', 'to': 'worlds'}, {'kind': 'file', 'from': 'more.mms', 'to': 'lib/more.mms'}]}`),
	"worlds/two.mms", "T {}", "lib/more.mms", "T {}",
	"lib/shared.scene.json", quoted(`{'projectComponents': [{'id': 'shop', 'events': {'sold': {'payload': {'price': 'number'}}},
		'fields': {'rate': 'number', 'next': 'scene', 'who': 'ref', 'rows': {'type': 'list', 'of': {'type': 'record', 'fields': {'cost': 'number'}}}},
		'actions': {'buy': {'params': {'many': 'number'}, 'body': ''}}}],
		'blueprints': [{'id': 'owl', 'object': {'children': [{'name': 'claw'}]}}],
		'renames': [{'kind': 'member', 'in': 'stall', 'of': 'items', 'from': 'worth', 'to': 'cost'}, {'kind': 'field', 'in': 'stall', 'from': 'items', 'to': 'rows'},
		{'kind': 'field', 'in': 'stall', 'from': 'pace', 'to': 'tempo'}, {'kind': 'actionParam', 'in': 'stall', 'of': 'take', 'from': 'count', 'to': 'many'},
		{'kind': 'payload', 'in': 'stall', 'of': 'gone', 'from': 'sum', 'to': 'price'}, {'kind': 'thing', 'in': 'bat', 'from': 'wing', 'to': 'claw'},
		{'kind': 'component', 'from': 'stall', 'to': 'shop'}, {'kind': 'field', 'in': 'shop', 'from': 'tempo', 'to': 'rate'},
		{'kind': 'action', 'in': 'shop', 'from': 'take', 'to': 'buy'}, {'kind': 'event', 'in': 'shop', 'from': 'gone', 'to': 'sold'},
		{'kind': 'blueprint', 'from': 'bat', 'to': 'owl'}]}`),
}

func TestALevelFromBeforeSomeRenamesIsReadWithTodaysNames(t *testing.T) {
	today := strings.NewReplacer("stall", "shop", "Stall", "Shop", "pace", "rate", "items", "rows", "worth", "cost", "take", "buy", "count", "many", "gone", "sold",
		"sum", "price", "bat", "owl", "wing", "claw", "gold", "gems", "coins", "gems", "hop", "leap", "../two.mms", "../worlds/two.mms", "../more", "../lib/more")
	for name, old := range map[string]string{
		"old/a.scene.json": quoted(`{'include': ['../more.mms'], 'settings': {'persist': ['coins']},
			'projectComponents': [{'id': 'clerk', 'requires': ['stall'], 'handlers': {'stall.gone': {'body': 'vars.gold += event.sum + get(~stall~).items[0].worth'}}}],
			'objects': [{'blueprint': 'bat', 'overrides': [{'part': '#wing', 'x': 9}]},
			{'name': 'a', 'x': '=vars.coins', 'components': [{'type': 'button', 'fields': {'key': 'hop'}}, {'type': 'collider', 'fields': {'with': 'Stall'}},
				{'type': 'stall', 'fields': {'pace': 5, 'next': '../two.mms', 'who': '#wing', 'items': [{'worth': 2}]}}],
			'flow': {'nodes': [{'id': 'e', 'kind': 'event', 'event': 'stall.gone'}, {'id': 'b', 'kind': 'componentAction', 'component': 'stall', 'action': 'take'}],
				'wires': [{'from': 'e', 'to': 'b'}, {'from': 'e.sum', 'to': 'b.count'}]}}]}`),
		"old/a.mms": `T { name = "a"  Stall.pace(5) { items = [{worth = 2}]  next = "../two.mms" } }`,
	} {
		got, want := open(t, append([]string{name, old}, renamed...)...), open(t, append([]string{name, today.Replace(old)}, renamed...)...)
		if got.json() != want.json() || got.problems() != "" {
			t.Errorf("%s\ngot %s\nwant %s", got.problems(), squeezed(got.json()), squeezed(want.json()))
		}
	}
}

func TestAFormerNameThatIsTakenAgainMeansWhatHasItNow(t *testing.T) {
	f := open(t, append([]string{"a.scene.json", quoted(`{'variables': {'gold': 1}, 'blueprints': [{'id': 'bat'}], 'projectComponents': [{'id': 'stall', 'fields': {'pace': 'number'}}],
		'objects': [{'blueprint': 'bat', 'x': '=vars.gold', 'components': [{'type': 'stall', 'fields': {'pace': 1}}, {'type': 'shop', 'fields': {'next': 'two.mms'}}]}]}`),
		"two.mms", "T {}"}, renamed...)...)
	wantAll(t, f.json(), `"blueprint": "bat"`, "=vars.gold", `"type": "stall"`, `"pace": 1`, `"next": "two.mms"`)
}

func TestAValueUnderBothNamesKeepsBoth(t *testing.T) {
	f := open(t, append([]string{"a.scene.json", quoted(`{'objects': [{'components': [{'type': 'shop', 'fields': {'pace': 1, 'rate': 2}}]}]}`)}, renamed...)...)
	wantAll(t, f.json(), `"pace": 1`, `"rate": 2`)
}

func TestAMigrationThatSpeaksOfAFormerFieldGetsIt(t *testing.T) {
	f := open(t, "a.scene.json", quoted(`{'renames': [{'kind': 'field', 'in': 'c', 'from': 'secs', 'to': 'ms'}],
		'projectComponents': [{'id': 'c', 'version': 2, 'fields': {'ms': 'number'}, 'migrate': {'1': {'body': 'self.ms = self.secs * 1000; delete self.secs'}}}],
		'objects': [{'components': [{'type': 'c', 'version': 1, 'fields': {'secs': 2}}]}]}`))
	wantAll(t, f.json(), `"ms": 2000`)
}

func TestALevelsOwnVariableFollowsTheSharedFileThatUsesIt(t *testing.T) {
	f := open(t, "a.scene.json", quoted(`{'include': ['lib.scene.json'], 'variables': {'coins': 3}, 'objects': [{'blueprint': 'b', 'y': '=vars.coins'}]}`),
		"lib.scene.json", quoted(`{'renames': [{'kind': 'variable', 'from': 'coins', 'to': 'gems'}], 'blueprints': [{'id': 'b', 'object': {'x': '=vars.gems'}}]}`))
	if wantAll(t, f.json(), `"gems": 3`, `"y": "=vars.gems"`); f.problems() != "" {
		t.Error(f.problems())
	}
}

func TestAnUnknownVariableOrInputIsAlwaysAProblem(t *testing.T) {
	f := open(t, "a.scene.json", quoted(`{'include': ['lib.scene.json'], 'settings': {'inputs': {'fire': ['X']}},
		'objects': [{'x': '=input.down(~in1~) + input.down(~fire~) + input.down(~space~) + input.down(~jump~)', 'components': [
			{'type': 'button', 'fields': {'key': 'in2'}}, {'type': 'text', 'fields': {'text': '{input.down(~in3~)}'}},
			{'type': 'animation', 'fields': {'clips': [{'keyframes': [{'actions': [{'action': 'moveTo', 'params': {'x': '=vars.v1'}}]}]}]}}],
		'flow': {'nodes': [{'id': 'k', 'kind': 'event', 'event': 'input.keyPressed', 'match': {'key': 'in4'}},
			{'id': 'l', 'kind': 'event', 'event': 'input.keyPressed', 'match': {'input': 'in5'}}]}}]}`),
		"lib.scene.json", quoted(`{'projectComponents': [{'id': 'c', 'fields': {'k': {'type': 'key', 'default': 'in6'}}, 'onTick': {'body': 'if (input.pressed(~in7~)) vars.v2++'}}],
			'blueprints': [{'id': 'b', 'object': {'y': '=vars.v3'}}]}`))
	got := f.problems()
	for _, name := range strings.Fields("in1 in2 in3 in4 in5 in6 in7 v1 v2 v3") {
		wantAll(t, got, `"`+name+`"`)
	}
	if wantAll(t, got, `a.scene.json has no variable "v2"`); strings.Count(got, "warning") != 10 {
		t.Error(got)
	}
}
