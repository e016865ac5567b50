package uses_test

import (
	"slices"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/uses"
	"diorama/runtime/world"
)

// parse reads a scene that is typed with ' for " and ` for '.
func parse(t testing.TB, text string) (*record.Scene, *world.Registry) {
	t.Helper()
	registry := builtin.NewRegistry()
	f, err := scene.Parse("s.scene.json", []byte(strings.NewReplacer("'", `"`, "`", "'").Replace(text)), registry)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return f.Scene, registry
}

func saved(s *record.Scene, registry *world.Registry) string {
	return string(scene.Marshal(s, registry, "s.scene.json"))
}

// rename makes a Rename in a scene, and returns the doubts.
func rename(s *record.Scene, registry *world.Registry, r record.Rename) (doubts []string) {
	renamer := uses.NewRenamer(registry, r, uses.Where{Scene: s, File: "s.scene.json"})
	renamer.Scene(s).Apply(s)
	for _, d := range renamer.Doubts() {
		doubts = append(doubts, d.Error())
	}
	scene.Register(s, registry)
	return doubts
}

// everywhere has each name that can be renamed in every kind of place. Whatever must stay is spelled with an X in front.
var everywhere = strings.ReplaceAll(`{
'settings': {'inputs': {'leap': ['Space']}, 'persist': ['gold']},
'variables': {'gold': 0, 'next': 'maps/two.scene.json', 'who': '#hero', 'word': 'Xgold'},
'projectComponents': [
 {'id': 'shop', 'fields': {
   'rate': {'type': 'number', 'default': '=vars.gold'}, 'button': {'type': 'key', 'default': 'leap'}, 'owner': {'type': 'ref', 'default': '#hero'},
   'rows': {'type': 'list', 'default': [{'cost': 1, 'deal': {'until': 2}}, {'cost': 2, 'icon': 'art/a.png'}],
    'of': {'type': 'record', 'default': {'cost': 9}, 'fields': {'cost': 'number', 'icon': 'image', 'makes': {'type': 'blueprint', 'default': 'bat'},
     'deal': {'type': 'record', 'fields': {'until': 'number'}}}}}},
  'events': {'sold': {'payload': {'price': 'number'}}},
  'actions': {'buy': {'params': {'many': 'number', 'sound': {'type': 'sound', 'default': 'art/b.wav'}}, 'steps': [
    {'op': 'forEach', 'selector': '=self.rows', 'do': [
     {'op': 'let', 'name': 'offer', 'value': '=item.deal'},
     {'op': 'emit', 'event': 'sold', 'payload': {'price': '=item.cost * params.many + offer.until'}}]},
    {'op': 'set', 'path': 'self.rows[0]', 'value': {'cost': '=self.rate', 'makes': 'bat'}},
    {'op': 'if', 'test': {'component': 'shop', 'condition': 'open', 'params': {'hour': 1}}, 'then': [
     {'op': 'run', 'component': 'thing', 'action': 'setEnabled', 'params': {'component': 'shop'}}]}]}},
  'conditions': {'open': {'params': {'hour': 'number'}, 'graph': 'ask'}},
  'graphs': {'ask': {'nodes': [{'id': 's', 'kind': 'start'}, {'id': 'r', 'kind': 'return'}], 'wires': [{'from': 's', 'to': 'r'}, {'from': 's.hour', 'to': 'r.value'}]}},
  'onTick': {'body': ['const {rate} = self; if (input.down(~leap~)) log(self.rows.find(r => r.cost > 1).deal.until, findAll(~Shop~).map(r => r.Xcost))']}},
 {'id': 'clerk', 'requires': ['shop'], 'handlers': {'shop.sold': {'body': 'vars.gold += event.price; run(~shop~, ~buy~, {many: 2}); log(~Xgold~)'}}}],
'blueprints': [{'id': 'bat', 'object': {'children': [{'name': 'wing', 'components': [{'type': 'shop', 'fields': {'rate': 3}}]}]}}],
'objects': [
 {'name': 'one', 'blueprint': 'bat', 'x': '=vars.gold', 'overrides': [{'part': '#wing', 'components': [{'type': 'shop', 'fields': {'rate': 4, 'rows': [{'cost': 5}]}}]}]},
 {'name': 'two', 'blueprint': 'bat', 'overrides': [{'part': '#wing', 'removed': ['shop']}]},
 {'name': 'hero', 'components': [
  {'type': 'text', 'fields': {'text': 'Xgold {vars.gold} {{vars.Xgold}} {find(~#hero~).get(~shop~).rate}'}},
  {'type': 'button', 'fields': {'key': 'leap', 'label': 'Xleap'}}, {'type': 'spawner', 'fields': {'blueprint': '=vars.gold ? ~bat~ : ~~'}},
  {'type': 'sprite', 'fields': {'image': 'art/a.png'}}, {'type': 'collider', 'fields': {'with': 'Shop#hero > #wing'}},
  {'type': 'animation', 'fields': {'clips': [{'keyframes': [{'actions': [
    {'component': 'shop', 'action': 'buy', 'targets': ['#hero'], 'params': {'many': '=vars.gold', 'sound': 'art/b.wav'}},
    {'action': 'lookAt', 'params': {'other': '#hero'}}]}]}]}}],
  'flow': {'nodes': [
   {'id': 'k', 'kind': 'event', 'event': 'input.keyPressed', 'match': {'input': 'leap', 'key': 'leap'}},
   {'id': 'if', 'kind': 'expression', 'test': 'event.input === ~leap~ || [~leap~].includes(event.input)'},
   {'id': 'e', 'kind': 'event', 'event': 'shop.sold', 'from': '#hero', 'match': {'price': 1}},
   {'id': 'v', 'kind': 'value', 'value': 'bat'}, {'id': 'p', 'kind': 'value', 'value': '=event.price'},
   {'id': 'b', 'kind': 'componentAction', 'component': 'shop', 'action': 'buy'},
   {'id': 's', 'kind': 'componentAction', 'component': 'game', 'action': 'spawn'},
   {'id': 'go', 'kind': 'script', 'body': 'run(~game~, ~goToScene~, {scene: ~maps/two.scene.json~}); check(~shop~, ~open~, {hour: 1})'}],
  'wires': [{'from': 'k', 'to': 'if'}, {'from': 'e', 'to': 'b'}, {'from': 'b', 'to': 's'}, {'from': 'e.price', 'to': 'b.many'},
   {'from': 'v.value', 'to': 's.blueprint'}, {'from': 'p.value', 'to': 's.x'}]}}]}`, "~", "`")

var everyRename = []record.Rename{
	{Kind: record.RenameComponent, From: "shop"},
	{Kind: record.RenameField, In: "shop", From: "rate"},
	{Kind: record.RenameField, In: "shop", From: "rows"},
	{Kind: record.RenameMember, In: "shop", Of: "rows", From: "cost"},
	{Kind: record.RenameMember, In: "shop", Of: "rows", From: "deal"},
	{Kind: record.RenameMember, In: "shop", Of: "rows.deal", From: "until"},
	{Kind: record.RenameAction, In: "shop", From: "buy"},
	{Kind: record.RenameCondition, In: "shop", From: "open"},
	{Kind: record.RenameEvent, In: "shop", From: "sold"},
	{Kind: record.RenameActionParam, In: "shop", Of: "buy", From: "many"},
	{Kind: record.RenameConditionParam, In: "shop", Of: "open", From: "hour"},
	{Kind: record.RenamePayload, In: "shop", Of: "sold", From: "price"},
	{Kind: record.RenameVariable, From: "gold"},
	{Kind: record.RenameInput, From: "leap"},
	{Kind: record.RenameBlueprint, From: "bat"},
	{Kind: record.RenameThing, From: "hero"},
	{Kind: record.RenameThing, In: "bat", From: "wing"},
	{Kind: record.RenameFile, From: "art"},
	{Kind: record.RenameFile, From: "maps"},
}

func TestARenameReachesEveryPlaceAndNoOther(t *testing.T) {
	for _, r := range everyRename {
		t.Run(string(r.Kind)+" "+r.From, func(t *testing.T) {
			r.To = "other"
			s, registry := parse(t, strings.ReplaceAll(everywhere, "X", ""))
			if doubts := rename(s, registry, r); doubts != nil {
				t.Error(doubts)
			}
			capital := strings.ToUpper(r.From[:1]) + r.From[1:]
			want := strings.NewReplacer("X"+r.From, r.From, "X", "", "{"+r.From+"} =", "{other: "+r.From+"} =", "'name': '"+r.From, "'name': '"+r.From,
				"part", "part", "start", "start", r.From, "other", capital, "Other").Replace(everywhere)
			if got, want := saved(s, registry), saved(parse(t, want)); got != want {
				t.Errorf("the first difference:\n%s", firstDifference(got, want))
			}
		})
	}
}

func firstDifference(got, want string) string {
	a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return " got " + a[i] + "\nwant " + b[i]
		}
	}
	return "one is longer"
}

func TestCodeIsRewrittenWhereItsTypesAreKnownAndDoubtedWhereTheyAreLost(t *testing.T) {
	_, registry := parse(t, everywhere)
	cost, rate, gold := everyRename[3], everyRename[1], everyRename[12]
	bat, hero := everyRename[14], everyRename[15]
	level := record.Rename{Kind: record.RenameFile, From: "maps/level2.scene.json", To: "level2.scene.json"}
	for _, c := range []struct {
		rename record.Rename
		source string // with § before each name that changes
		doubts []int
	}{
		{rate, "get('shop').§rate += target?.get(\"shop\")?.['§rate'] + get('health').rate + thing.rate // rate", nil},
		{rate, "const p = get('shop'); { const p = get('health'); p.rate }; p.§rate", nil},
		{rate, "components.update('shop', {§rate: 1}); runtime.spawn('b', {'shop.§rate': 1, shop: {§rate: 2}})", nil},
		{rate, "const f = o => o.rate; log('rate', f({rate: 1}))", nil},
		{rate, "const f = o => o.rate\nf(get('shop'))", []int{1}},
		{rate, "log(1)\nconst key = 'rate'\nget('shop')[key]", []int{2}},
		{rate, "get(vars.which).rate", []int{1}},
		{rate, "if (\nget('shop').rate", []int{2}},
		{cost, "const {rows} = get('shop'); for (const {§cost: c} of rows) log(c, rows.at(-1).§cost, rows[1].deal.cost)", nil},
		{cost, "const s = get('shop'); s.rows.push({§cost: 1}); s.rows = s.rows.filter(r => r.§cost).map(r => ({...r, §cost: 0}))", nil},
		{cost, "const row = {§cost: 1}; row.§cost++; get('shop').rows.push(row); const other = {cost: 2}", nil},
		{cost, "get('shop').rows.sort((a, b) => a.§cost - b.§cost).reduce((sum, r) => sum + r.§cost, 0)", nil},
		{cost, "function worth(r) {\nreturn r.cost }\nworth(get('shop').rows[0])", []int{2}},
		{cost, "vars.picked = get('shop').rows[0]\nlog(vars.picked.cost, vars.else.cost)", []int{2}},
		{gold, "vars.§gold + runtime.vars?.§gold + ctx.vars['§gold'] + vars.Gold + (vars => vars.gold)({}) + ('§gold' in vars)", nil},
		{gold, "vars['silver' + 1] + vars[thing.name]", nil},
		{gold, "vars['go' + thing.name]", []int{1}},
		{bat, "runtime.spawn(vars.x ? '§bat' : 'owl'); run('game', 'spawn', {blueprint: '§bat'}); get('spawner').blueprint = '§bat'; log('bat')", nil},
		{hero, "log('#hero'); find('#§hero') && ctx.findAll(\"#hero2\") && runtime.getObjects(`#§hero`) && list.find('#hero')", nil},
		{hero, "const who = '#§hero'; find(who); find('#' + who); find('#coin' + 1)", nil},
		{hero, "find(`#he${1}`)", []int{1}},
		{level, "run('game', 'goToScene', {scene: 'maps/level' + vars.n + '.scene.json'})", []int{1}},
		{level, "log('maps/boss' + vars.n + '.scene.json', `art/${1}.png`)", nil},
	} {
		if c.rename.To == "" {
			c.rename.To = "other"
		}
		r := uses.NewRenamer(registry, c.rename, uses.Where{})
		got, want := r.Code(strings.ReplaceAll(c.source, "§", "")), strings.ReplaceAll(c.source, "§"+c.rename.From, "other")
		var doubts []int
		for _, d := range r.Doubts() {
			doubts = append(doubts, d.ScriptLine)
		}
		if got != want || !slices.Equal(doubts, c.doubts) {
			t.Errorf("%s\n got %s, doubts %v\nwant %s, doubts %v", c.source, got, doubts, want, c.doubts)
		}
	}
}

func TestANameThatCodeTakesFromAFieldIsADoubt(t *testing.T) {
	s, registry := parse(t, `{'variables': {'gold': 0}, 'projectComponents': [
		{'id': 'count', 'fields': {'which': 'string', 'label': 'string'}, 'onTick': {'body': 'vars[self.which]++'}}],
		'objects': [{'name': 'a', 'components': [{'type': 'count', 'fields': {'which': 'gold', 'label': 'gold'}}]}]}`)
	doubts := rename(s, registry, record.Rename{Kind: record.RenameVariable, From: "gold", To: "gems"})
	if len(doubts) != 1 || !strings.Contains(doubts[0], "count.which") {
		t.Error(doubts)
	}
}

func TestAKeptValueUnderTheNewNameIsADoubtAndIsNotLost(t *testing.T) {
	s, registry := parse(t, `{'projectComponents': [{'id': 'c', 'fields': {'n': 'number'}}], 'objects': [{'components': [{'type': 'c', 'fields': {'n': 1, 'm': 2}}]}]}`)
	doubts := rename(s, registry, record.Rename{Kind: record.RenameField, In: "c", From: "n", To: "m"})
	if fields := s.Root.Children[0].Components[0].Fields; len(doubts) != 1 || fields.Len() != 2 {
		t.Error(doubts, fields)
	}
}

func TestRenamingAPartLeavesItsNamesakesAlone(t *testing.T) {
	const text = `{'blueprints': [
		{'id': 'gob', 'object': {'components': [{'type': 'follow', 'fields': {'target': '#§axe'}}], 'children': [{'name': 'axe', 'children': [{'name': 'tip'}]}]}},
		{'id': 'orc', 'object': {'components': [{'type': 'follow', 'fields': {'target': '#axe'}}], 'children': [{'name': 'axe'}]}},
		{'id': 'camp', 'object': {'children': [{'name': 'a', 'blueprint': 'orc'}, {'name': 'b', 'blueprint': 'gob'}]}}],
		'objects': [{'blueprint': 'gob', 'overrides': [{'part': '#§axe', 'x': 1}, {'part': '#§axe > #tip', 'x': 1}]},
		{'blueprint': 'orc', 'overrides': [{'part': '#axe', 'x': 1}]},
		{'blueprint': 'camp', 'overrides': [{'part': ['#a', '#axe'], 'x': 1}, {'part': ['#b', '#§axe'], 'x': 1}]},
		{'name': 'spy', 'components': [{'type': 'follow', 'fields': {'target': '#§axe'}}, {'type': 'collider', 'fields': {'with': '#axe'}}]}]}`
	s, registry := parse(t, strings.ReplaceAll(text, "§", ""))
	doubts := rename(s, registry, record.Rename{Kind: record.RenameThing, In: "gob", From: "axe", To: "club"})
	if got, want := saved(s, registry), saved(parse(t, strings.ReplaceAll(text, "§axe", "club"))); got != want {
		t.Error(firstDifference(got, want))
	}
	if len(doubts) != 1 || !strings.Contains(doubts[0], "spy") {
		t.Error(doubts)
	}
}

func TestAMovedSceneKeepsItsFiles(t *testing.T) {
	s, registry := parse(t, `{'include': [], 'variables': {'next': 'two.scene.json', 'word': 'nothing.png'}, 'objects': [{'components': [
		{'type': 'sprite', 'fields': {'image': 'art/a.png'}}, {'type': 'text', 'fields': {'text': 'two.scene.json', 'font': ''}}]}]}`)
	where := uses.Where{File: "s.scene.json", Exists: func(name string) bool { return name == "two.scene.json" }}
	uses.NewRenamer(registry, record.Rename{Kind: record.RenameFile, From: "s.scene.json", To: "levels/s.scene.json"}, where).Scene(s).Apply(s)
	for _, want := range []string{`"next": "../two.scene.json"`, `"word": "nothing.png"`, `"../art/a.png"`, `"text": "two.scene.json"`} {
		if got := saved(s, registry); !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestAProjectFileFollowsMovesAndRenames(t *testing.T) {
	p := &record.Project{Start: "maps/one.scene.json", Include: []string{"maps/lib.scene.json", "maps2/lib.scene.json"}, Stored: []string{"best"}}
	in := func(r record.Rename) *record.Project {
		return uses.NewRenamer(builtin.NewRegistry(), r, uses.Where{File: record.ProjectFile}).Project(p)
	}
	moved := in(record.Rename{Kind: record.RenameFile, From: "maps", To: "a/b"})
	if moved.Start != "a/b/one.scene.json" || !slices.Equal(moved.Include, []string{"a/b/lib.scene.json", "maps2/lib.scene.json"}) {
		t.Errorf("%+v", moved)
	}
	if renamed := in(record.Rename{Kind: record.RenameVariable, From: "best", To: "top"}); renamed.Stored[0] != "top" || p.Stored[0] != "best" {
		t.Errorf("%+v, and the first is now %+v", renamed, p)
	}
	if in(record.Rename{Kind: record.RenameVariable, From: "gold", To: "top"}) != p {
		t.Error("a project that does not change was copied")
	}
}

func TestARenameFollowsRecordsThroughStepsAndWires(t *testing.T) {
	const (
		first = `{'op': 'let', 'name': 'best', 'value': '=self.rows[0]'}`
		none  = `{'op': 'let', 'name': 'best', 'value': null}`
		use   = `{'op': 'set', 'path': 'thing.x', 'value': '=best.§cost'}`
	)
	steps := func(list ...string) string { return `'onTick': {'steps': [` + strings.Join(list, ", ") + `]}` }
	fed := func(node string) string {
		return `'onTick': {'graph': 'g'}, 'graphs': {'g': {'nodes': [{'id': 's', 'kind': 'start'}, {'id': 'v', 'kind': 'value', 'value': {'§cost': 1}},
			{'id': 'n', ` + node + `}], 'wires': [{'from': 's', 'to': 'n'}, {'from': 'v.value', 'to': 'n.value'}]}}`
	}
	for name, body := range map[string]string{
		"a let after its block":         steps(`{'op': 'if', 'test': 'true', 'then': [`+first+`], 'else': [`+none+`]}`, use),
		"a let after its loop":          steps(none, `{'op': 'forEach', 'selector': '=self.rows', 'do': [{'op': 'let', 'name': 'best', 'value': '=item'}]}`, use),
		"a let that a block may change": steps(first, `{'op': 'if', 'test': 'true', 'then': [`+none+`], 'else': [`+use+`]}`, use),
		"the outer item after a loop": steps(`{'op': 'forEach', 'selector': '=self.others', 'do': [
			{'op': 'forEach', 'selector': '=self.rows', 'do': [{'op': 'let', 'name': 'best', 'value': '=item'}]},
			{'op': 'set', 'path': 'thing.x', 'value': '=item.cost + best.§cost'}]}`),
		"add":             steps(`{'op': 'addTo', 'list': 'self.rows', 'value': {'§cost': 1}}`, `{'op': 'addTo', 'list': 'self.others', 'value': {'cost': 1}}`),
		"remove":          steps(`{'op': 'removeFrom', 'list': 'self.rows', 'value': '=({§cost: 1})'}`),
		"a wire to add":   fed(`'kind': 'addTo', 'list': 'self.rows'`),
		"a wire to a set": fed(`'kind': 'set', 'path': 'self.rows[0]'`),
	} {
		text := `{'projectComponents': [{'id': 'shop', 'fields': {
			'rows': {'type': 'list', 'of': {'type': 'record', 'fields': {'§cost': 'number'}}},
			'others': {'type': 'list', 'of': {'type': 'record', 'fields': {'cost': 'number'}}}}, ` + body + `}]}`
		s, registry := parse(t, strings.ReplaceAll(text, "§", ""))
		doubts := rename(s, registry, record.Rename{Kind: record.RenameMember, In: "shop", Of: "rows", From: "cost", To: "price"})
		if got, want := saved(s, registry), saved(parse(t, strings.ReplaceAll(text, "§cost", "price"))); got != want || doubts != nil {
			t.Errorf("%s: doubts %v, and the first difference:\n%s", name, doubts, firstDifference(got, want))
		}
	}
}
