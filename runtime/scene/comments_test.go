package scene_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

const commented = `// The cellar.
{
  "version": 14,
  "variables": {
    "gold": 0 // the purse
  },
  "blueprints": [
    /* Rats
       are weak. */
    {
      "id": "rat",
      "object": {
        "x": 1 // a little aside
      }
    }
  ],
  // Back to front.
  "objects": [
    // the hero
    {
      "name": "a",
      "x": 3, // tuned
      "y": 4,
      "components": [
        // so that he can die
        {
          "type": "health",
          "version": 1,
          "fields": {
            // with care
            "hp": 5,
            "maxHp": 9 // at most
          }
        }
      ]
    },
    {
      "name": "b",
      "flow": {
        "nodes": [
          {
            "id": "one",
            "kind": "start"
          },
          // the second node
          {
            "id": "two",
            "kind": "start"
          }
        ]
      }
    } // the other
    // {"name": "c"}
  ]
}
`

func TestCommentsInJSONAreSavedWhereTheyStood(t *testing.T) {
	f := open(t, "a.json", commented)
	if diff := cmp.Diff(commented, f.json()); diff != "" {
		t.Error(diff)
	}
	asMMS := squeezed(f.mms())
	wantAll(t, asMMS, "// The cellar. ", "gold = 0.0 // the purse", "x = 3.0 // tuned", "// so that he can die Health { // with care hp = 5.0", "// the second node {")
	if strings.Contains(asMMS, " comments =") {
		t.Errorf("a comment has no place in %s", asMMS)
	}
	wantAll(t, squeezed(open(t, "a.mms", f.mms()).json()), `// The cellar. { "version"`, `"x": 3, // tuned`, `// with care "hp": 5,`, `// the second node { "id": "two"`)
}

func TestACommentStaysWithItsItemThroughEdits(t *testing.T) {
	f := open(t, "a.json", strings.NewReplacer("maxHp", "MAXHP", "health", "HEALTH").Replace(commented))
	s := f.Scene
	hero, other := s.Root.Children[0], s.Root.Children[1]
	slices.Reverse(s.Root.Children)
	hero.Props = hero.Props.With("x", value.Num(8)).With("name", value.Str("knight"))
	hero.Components = slices.Insert(hero.Components, 0, record.Component{Type: "shape"})
	hero.Components[1].Fields = hero.Components[1].Fields.Without("hp")
	other.Flow = other.Flow.WithAt([]string{"nodes", "0"}, value.Value{})
	s.Variables = s.Variables.Renamed("gold", "gems")
	s.Renames = []record.Rename{{Kind: record.RenameVariable, From: "gold", To: "coins"}, {Kind: record.RenameVariable, From: "coins", To: "gems"}}
	wantAll(t, squeezed(f.json()), `}, // the other // the hero { "name": "knight", "x": 8, // tuned`, `// so that he can die { "type": "health"`,
		`"maxHp": 9 // at most } // with care }`, `[ // the second node { "id": "two"`, `"gems": 0 // the purse`)
	wantAll(t, f.mms(), "gems = 0.0 // the purse")

	s.Root.Children = s.Root.Children[:1]
	if text := f.json(); strings.Contains(text, "the hero") || !strings.Contains(text, "Back to front") {
		t.Errorf("after the hero has gone:\n%s", text)
	}
}

func TestAProjectFileKeepsItsComments(t *testing.T) {
	project, _, err := scene.ParseProject("diorama.json", []byte("// ours\n{\"Variables\": {\n// in the purse\n\"gold\": 0}, \"include\": [\n\"a.mms\", // heroes\n\"b.mms\"]}"))
	if err != nil {
		t.Fatal(err)
	}
	project.Include, project.Variables = []string{"b.mms", "a.mms"}, project.Variables.Renamed("gold", "coins")
	project.Renames = []record.Rename{{Kind: record.RenameVariable, From: "gold", To: "coins"}}
	wantAll(t, squeezed(string(scene.MarshalProject(project))), `// ours { "version": 1,`, `"a.mms" // heroes ]`, `// in the purse "coins": 0`)
}

var numberedComment = regexp.MustCompile(`note\d+\b`)

// wantCommentsKept saves a scene in both forms, and returns once neither has lost a numbered comment and saving is steady.
func wantCommentsKept(t *testing.T, f opened) (kept []string) {
	t.Helper()
	notes := func(text string) []string {
		return slices.Sorted(slices.Values(numberedComment.FindAllString(text, -1)))
	}
	saved := open(t, "a.json", f.json())
	back := open(t, "a.mms", f.mms()).json()
	again := open(t, "a.json", saved.json())
	if diff := cmp.Diff(notes(f.json()), notes(back)) + cmp.Diff(notes(f.json()), notes(again.json())) + cmp.Diff(again.json(), open(t, "a.json", again.json()).json()); diff != "" {
		t.Fatalf("%s\n%s", diff, f.json())
	}
	return notes(f.json())
}

var jsonToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[\w.+-]+|\S`)

func TestNoCommentIsLostWhereverItStands(t *testing.T) {
	registry := builtin.NewRegistry()
	for seed := range uint64(40) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 3)), registry: registry}
		plain, count := g.scene().JSON(), 0
		text := jsonToken.ReplaceAllStringFunc(plain, func(token string) string {
			if g.IntN(8) > 0 {
				return token
			}
			count++
			return token + fmt.Sprintf(pick(g, " // note%d\n", "/* note%d */", "\n  /* note%d\n  more */\n", "\n// note%d\n"), count)
		})
		if kept := wantCommentsKept(t, open(t, "a.json", text)); len(kept) != count {
			t.Fatalf("seed %d: %d of %d comments were saved from\n%s", seed, len(kept), count, text)
		}
	}
}
