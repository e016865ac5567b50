package scene_test

import (
	"strings"
	"testing"

	"diorama/runtime/scene"
	"diorama/runtime/value"
)

func TestTheSchemaDescribesEveryComponentsFields(t *testing.T) {
	f := open(t, "a.json", `{"projectComponents": [{"id": "poison", "fields": {"rate": {"type": "integer", "max": 9, "description": "How fast."}}}]}`)
	schema := scene.Schema(f.registry)
	fields := map[string]value.Value{}
	for _, c := range schema.At("definitions", "component", "else", "allOf").Items() {
		fields[c.At("if", "properties", "type", "const").Str()] = c.At("then", "properties", "fields", "properties")
	}
	for _, def := range f.registry.List() {
		if got := fields[def.ID].Keys(); !def.Always && strings.Join(got, " ") != strings.Join(def.Fields.Names(), " ") {
			t.Errorf("%s has %v", def.ID, got)
		}
	}
	wantAll(t, fields["poison"].JSON(), `{"rate":{"anyOf":[{"type":"integer","maximum":9},{"$ref":"#/definitions/expression"}],"description":"How fast.","default":0}}`)
	schema.MapLeaves(func(leaf value.Value) value.Value {
		if name, ok := strings.CutPrefix(leaf.Str(), "#/definitions/"); ok && !schema.At("definitions", name).IsSet() {
			t.Errorf("nothing is defined as %s", name)
		}
		return leaf
	})
}
