package flow_test

import (
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
)

// readEveryWay puts a Value through all that reads authors' records, none of which may panic.
func readEveryWay(t *testing.T, v value.Value) {
	registry := builtin.NewRegistry()
	compiler, _ := flow.Install(registry, &record.Scene{Definitions: []value.Value{v}})
	keep := uses.Walk{Registry: registry, Change: func(m record.Mention) string { return m.Text }}
	graph, scope := v.At("graphs", "g"), flow.Scope{Registry: registry}
	compiler.Flow(graph)
	compiler.Action(v.At("onTick", "steps", "0"))
	_, _ = scope.Convert("steps", v.At("onTick", "steps"), "script")
	_, _ = scope.Convert("steps", v.At("onTick", "steps"), "graph")
	_, _ = scope.Convert("graph", graph, "script")
	if !keep.Definition(v).Equal(v) || !keep.Flow(graph).Equal(graph) {
		t.Errorf("walking changed %s", v.JSON())
	}
}

const everyKind = `{"id": "x", "events": {"e": {"payload": {"p": "number"}}}, "migrate": {"1": {"steps": [{"op": "return"}]}}, "actions": {"a": {"params": {"target": "ref"}, "graph": "g"}},
	"onTick": {"steps": [{"op": "let", "name": "a", "value": 1}, {"op": "emit", "event": "e", "payload": {"p": 1}, "to": "all"},
		{"op": "if", "test": {"component": "health", "condition": "isBelow", "params": {"percent": 1}, "not": true}, "else": [{"op": "repeat", "times": 1, "do": [{"op": "script", "body": "1"}]}]}]},
	"graphs": {"g": {"nodes": [{"id": "s", "kind": "start"}, {"id": "e", "kind": "event", "event": "own", "match": {"m": 1}}, {"id": "v", "kind": "value", "value": "#a"},
		{"id": "a", "kind": "componentAction", "component": "x", "action": "a"}, {"id": "f", "kind": "forEach", "selector": "*"}, {"id": "t", "kind": "emit", "event": "a.b"}],
		"wires": [{"from": "s", "to": "f"}, {"from": "f.do", "to": "a"}, {"from": "v", "to": "a.target"}, {"from": "f.item", "to": "a._target"}, {"from": "e.m", "to": "t.k"}]}}}`

func TestNoWrongPartOfARecordPanics(t *testing.T) {
	whole := parse(t, everyKind)
	wrong := parse(t, `[null, 1, "", "=", "comment", "a.b", [], [1], {"x": 1}]`).Items()
	var spoil func(v value.Value, path []string)
	spoil = func(v value.Value, path []string) {
		for _, other := range append(wrong, value.Value{}) {
			readEveryWay(t, whole.WithAt(path, other))
		}
		for _, m := range v.Members() {
			spoil(m.Value, append(path, m.Key))
		}
		for i, item := range v.Items() {
			spoil(item, append(path, value.Int(i).String()))
		}
	}
	spoil(whole, nil)
}

func FuzzRecords(f *testing.F) {
	f.Add(everyKind)
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := value.Parse(text); err == nil {
			readEveryWay(t, v)
		}
	})
}
