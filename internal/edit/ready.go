package edit

import (
	"fmt"

	"diorama/runtime/asset"
	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/uses"
	"diorama/runtime/value"
)

// InstanceText returns what Paste takes for an instance of a blueprint of some other scene file, with all that it needs.
// Bring is given the path of each file that it names, and returns the path to use.
func InstanceText(library []byte, blueprint string, bring func(path string) (string, error)) (text string, err error) {
	registry := builtin.NewRegistry()
	file, err := scene.Parse(untitled, library, registry)
	if err != nil {
		return "", err
	}
	b, _ := file.Scene.Blueprint(blueprint)
	if b == nil {
		return "", fmt.Errorf("there is no blueprint %s", blueprint)
	}
	instance := &record.Thing{Blueprint: b.ID, Props: value.Record().With("x", b.Object.Props.Get("x")).With("y", b.Object.Props.Get("y"))}
	p := newProject(newHistory(), &recovery{})
	d := newDocument(p, file, registry)
	brought := uses.Walk{Registry: registry, Change: func(m record.Mention) string {
		if m.Kind == record.RenameFile && m.Form == record.Plain && asset.BuiltinFont(m.Text) == nil && err == nil {
			m.Text, err = bring(m.Text)
		}
		return m.Text
	}}
	for _, needed := range d.needs([]*record.Thing{instance}, nil).blueprints {
		movedTree(brought, needed.Object)
	}
	return string(d.clipping([]*record.Thing{instance}).Pretty()), err
}
