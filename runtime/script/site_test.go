package script

import (
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/world"
)

// renamed returns some code of the component "shop" with each name of a kind changed, and how many places were in doubt.
func renamed(t *testing.T, source string, kind record.RenameKind, from, to string) (changed string, doubts int) {
	t.Helper()
	registry := builtin.NewRegistry()
	err := registry.Register(declare(t, world.Definition{ID: "shop"}, `{"seat": "integer", "keys": {"type": "list", "of": {"type": "key"}},
		"rows": {"type": "list", "of": {"type": "record", "fields": {"cost": "number"}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	changed = Site{Registry: registry, Component: "shop"}.Rewrite(source, func(m record.Mention) string {
		if m.Kind == kind && m.Form >= record.Doubtful {
			doubts++
		} else if m.Kind == kind && m.Text == from {
			return to
		}
		return m.Text
	})
	return changed, doubts
}

func TestARenameFollowsAListThroughTheContextsFunctions(t *testing.T) {
	for list, kind := range map[string]record.RenameKind{"self.rows": record.RenameMember, "tables.loot": record.RenameColumn} {
		for _, source := range []string{
			"sum(LIST, it => it.cost)", "sortedBy(LIST, it => it.cost)[0].cost", "pick(LIST, it => it.cost).cost", "ctx.pick(LIST).cost",
			"shuffled(LIST).filter(it => it.cost)", "contains(LIST, {cost: 1})", "removeFrom(LIST, {cost: 1})", "(it => it.cost)(LIST[0])",
			"LIST.with(0, {cost: 1})[0].cost", "LIST.toSpliced(0, 1)[0].cost",
		} {
			source = strings.ReplaceAll(source, "LIST", list)
			if got, doubts := renamed(t, source, kind, "cost", "price"); got != strings.ReplaceAll(source, "cost", "price") || doubts > 0 {
				t.Errorf("%s became %s, with %d doubts", source, got, doubts)
			}
		}
	}
	for _, source := range []string{"contains(self.keys, 'jump')", "contains(['jump'], self.keys[0])", "self.keys.splice(self.seat, 1, 'jump')"} {
		if got, doubts := renamed(t, source, record.RenameInput, "jump", "leap"); got != strings.ReplaceAll(source, "jump", "leap") || doubts > 0 {
			t.Errorf("%s became %s, with %d doubts", source, got, doubts)
		}
	}
}

func TestAListThatGoesToANamedFunctionIsInDoubt(t *testing.T) {
	for _, call := range []string{"sum(self.rows, worth)", "self.rows.map(worth)", "self.rows.reduce(worth, 0)"} {
		if _, doubts := renamed(t, "const worth = row => row.cost; "+call, record.RenameMember, "cost", "price"); doubts == 0 {
			t.Errorf("%s leaves no doubt", call)
		}
	}
}

func TestAPlayersNumberIsNoInput(t *testing.T) {
	source := "if (input.down('jump', 2) || input.axis('Left', 'jump', self.seat)) log(`jump`)"
	if got, doubts := renamed(t, source, record.RenameInput, "jump", "leap"); got != strings.ReplaceAll(source, "'jump'", "'leap'") || doubts > 0 {
		t.Errorf("got %s, with %d doubts", got, doubts)
	}
}
