package cli

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"diorama/runtime/record"
	"diorama/runtime/scene"
)

func TestTheFirstProjectOpensWhole(t *testing.T) {
	f := thaw(t)
	start := f.open("project").Scene
	if diff := cmp.Diff(f.text("project/diorama.json"), string(scene.MarshalProject(start.Project))); diff != "" {
		t.Error(diff)
	}
	rat, _ := start.Blueprint("rat")
	if rat == nil || start.Setting("width").Int() != 640 || start.ScopeOf("best") != record.StoredScope || len(start.AllRenames()) != 2 {
		t.Errorf("the start scene lacks some of %+v", start.Project)
	}
	for _, name := range []string{"project/shared.scene.json", "project/levels/first.scene.json"} {
		opened := f.open(name)
		if diff := cmp.Diff(f.text(name), string(scene.Marshal(opened.Scene, opened.Registry, name))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
