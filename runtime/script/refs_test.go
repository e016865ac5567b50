package script

import (
	"testing"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// refsAfter runs a script once, and returns one of the fields as it is stored, with handles as "@name".
func refsAfter(t *testing.T, source, name string, fast bool) string {
	def := declare(t, world.Definition{ID: "squad", OnTick: &world.Body{Authored: true}}, `{
		"foes": {"type": "list", "of": {"type": "ref"}, "default": ["#ghost", "#orc", ".flier", "#boss"]},
		"posts": {"type": "list", "of": {"type": "record", "fields": {"who": {"type": "ref"}, "n": {"type": "number"}}}, "default": [{"who": "#orc", "n": 1}]},
		"bag": {"type": "data"}}`)
	registry, _ := ticking(t, def, source, fast)
	scene := record.New()
	addThing(t, scene, `{"name": "hero"}`, "squad")
	addThing(t, scene, `{"name": "orc"}`)
	addThing(t, scene, `{"name": "bat", "tags": ["flier"]}`)
	w := world.New(registry, 1)
	w.Log = func(d diag.Diagnostic) { t.Error(d) }
	if err := w.Load(world.Source{Scene: scene}); err != nil {
		t.Fatal(err)
	}
	w.Start()
	w.Tick()
	stored := def.Slots()[def.Fields.Index(name)].Get(w.Scene().Children()[0].Instance(def))
	return stored.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindThing {
			return value.Str("@" + w.Thing(leaf.Thing()).Name())
		}
		return leaf
	}).JSON()
}

func TestRefsThatAScriptLeavesKeepTheirSelectors(t *testing.T) {
	for _, c := range [][3]string{
		{`self.foes.push(thing)`, "foes", `["#ghost","#orc",".flier","#boss","@hero"]`},
		{`self.foes.push(self.foes[1])`, "foes", `["#ghost","#orc",".flier","#boss","@orc"]`},
		{`self.foes.shift()`, "foes", `["#orc",".flier","#boss"]`},
		{`self.foes[1] = thing`, "foes", `["#ghost","@hero",".flier","#boss"]`},
		{`const f = self.foes, t = f[1]; f[1] = f[2]; f[2] = t`, "foes", `["#ghost",".flier","#orc","#boss"]`},
		{`self.foes.pop(); find('#orc'); self.foes.pop()`, "foes", `["#ghost","#orc"]`},
		{`self.foes.pop(); self.bag = self.foes`, "bag", `[null,"@orc","@bat"]`},
		{`self.posts[0].n++`, "posts", `[{"who":"#orc","n":2}]`},
		{`self.posts[0].who = thing`, "posts", `[{"who":"@hero","n":1}]`},
	} {
		for _, fast := range []bool{true, false} {
			if got := refsAfter(t, c[0], c[1], fast); got != c[2] {
				t.Errorf("%s (compiled: %v)\n got %s\nwant %s", c[0], fast, got, c[2])
			}
		}
	}
}
