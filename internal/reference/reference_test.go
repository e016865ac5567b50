package reference

import (
	"slices"
	"testing"

	"diorama/docs"
	"diorama/runtime/builtin"
	"diorama/runtime/field"
)

func TestTheReferencePageIsCurrent(t *testing.T) {
	page, err := docs.Files.ReadFile("components.md")
	if err != nil || string(page) != Page(builtin.NewRegistry()) {
		t.Error("docs/components.md is stale; run make docs")
	}
}

func TestEveryBuiltInMemberIsDescribed(t *testing.T) {
	for _, d := range builtin.NewRegistry().List() {
		described := func(name, description string, specs field.Specs) {
			if description == "" {
				t.Errorf("%s: %s has no description", d.ID, name)
			}
			for _, s := range specs {
				if s.Description == "" || s.Label == "" {
					t.Errorf("%s: %s.%s has no label or description", d.ID, name, s.Name)
				}
			}
		}
		described("fields", d.Description, d.Fields)
		for _, a := range slices.Concat(d.Actions, d.Conditions) {
			described(a.Name, a.Description, a.Params)
		}
		for _, e := range d.Events {
			described(e.Name, e.Description, e.Payload)
		}
	}
}
