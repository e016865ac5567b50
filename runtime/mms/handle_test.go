package mms

import "testing"

func TestAQueryFindsTagsHoweverTheyAreSpelled(t *testing.T) {
	for _, thing := range []string{`T.tags("door")`, `T.tags("old", "door")`, `T { tags("door") }`, `T.tags(["door"])`, `T { tags = ["door"] }`} {
		tree, err := Parse(thing+` T { Follow.target(query(".door")) }`, 0)
		if err != nil {
			t.Fatal(err)
		}
		if len(tree.Minted()) != 1 {
			t.Errorf("%s is not found: %v", thing, tree.warnings)
		}
	}
}
