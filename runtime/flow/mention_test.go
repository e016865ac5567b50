package flow_test

import (
	"strings"
	"testing"

	"diorama/runtime/flow"
)

const mentioning = `{"id": "user", "requires": ["venom"], "fields": {"who": {"type": "ref", "default": "#hero"}},
	"handlers": {"venom.cured": {"graph": "g"}},
	"onTick": {"steps": [{"op": "if", "test": {"component": "venom", "condition": "active", "target": "#hero"}, "then": [
		{"op": "set", "path": "self.who", "value": "#hero"},
		{"op": "set", "path": "vars.s", "value": "#hero is only text"},
		{"op": "forEach", "selector": "#hero > *", "do": [{"op": "script", "body": ["find('#hero')", "1"]}]},
		{"op": "run", "component": "venom", "action": "cure", "params": {"bonus": "=find('#hero').x"}}]}]},
	"graphs": {"g": {"nodes": [{"id": "in", "kind": "start"}, {"id": "v", "kind": "value", "value": "#hero"},
		{"id": "on", "kind": "event", "event": "venom.cured", "from": "#hero", "match": {"left": 1}},
		{"id": "do", "kind": "componentAction", "component": "venom", "action": "cure"}],
		"wires": [{"from": "in.left", "to": "do.bonus"}, {"from": "on.left", "to": "do.bonus"}, {"from": "v", "to": "do.target"}]}}}`

func TestARenameReachesEveryMentionAndNothingElse(t *testing.T) {
	s := load(t, sceneWith(venom+","+mentioning, `"x": 0`))
	before := parse(t, mentioning)
	for _, c := range []struct {
		old, new string // whole words, as they stand in the record
		means    func(flow.Mention) bool
	}{
		{"#hero", "#ada", func(m flow.Mention) bool { return m.Role != flow.RoleValue }},
		{"venom", "toxin", func(m flow.Mention) bool { return m.Role == flow.RoleComponent }},
		{"cured", "well", func(m flow.Mention) bool { return m.Role == flow.RoleEvent && m.Component == "venom" }},
		{"active", "on", func(m flow.Mention) bool { return m.Role == flow.RoleCondition && m.Component == "venom" }},
		{"bonus", "extra", func(m flow.Mention) bool { return m.Role == flow.RoleParam && m.Member == "actions.cure" }},
		{"left", "rest", func(m flow.Mention) bool { return m.Role == flow.RolePayload && m.Member == "events.cured" }},
	} {
		after := flow.RewriteDefinition(s.Registry(), before, func(m flow.Mention) string {
			if c.means(m) {
				return strings.ReplaceAll(m.Text, c.old, c.new)
			}
			return m.Text
		})
		want := strings.ReplaceAll(strings.ReplaceAll(before.JSON(), c.old, c.new), "#ada is only", "#hero is only")
		if after.JSON() != want {
			t.Errorf("renaming %s gives\n%s\nwant\n%s", c.old, after.JSON(), want)
		}
	}
	if !flow.RewriteDefinition(s.Registry(), before, func(m flow.Mention) string { return m.Text }).Same(before) {
		t.Error("a walk that changes nothing made a copy")
	}
}
