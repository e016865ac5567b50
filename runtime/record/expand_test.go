package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"

	"diorama/runtime/value"
)

func named(s *Scene, name, blueprint string, children ...*Thing) *Thing {
	t := s.NewThing()
	t.Props, t.Blueprint, t.GUID = t.Props.With("name", value.Str(name)), blueprint, uuid.New()
	for _, child := range children {
		t.Add(child)
	}
	return t
}

func define(s *Scene, id string, object *Thing) {
	s.Blueprints = append(s.Blueprints, &Blueprint{ID: id, Object: object})
	s.BlueprintsChanged()
}

func health(key string, n int) Component {
	return Component{Type: "health", Fields: value.Record(value.M(key, value.Int(n)))}
}

func expand(t *testing.T, s *Scene, instance *Thing) *Thing {
	t.Helper()
	x, err := s.Expand(instance)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestInstanceInheritsWhatItDoesNotSet(t *testing.T) {
	s := New()
	goblin := named(s, "goblin", "", named(s, "weapon", ""))
	goblin.Components = []Component{health("hp", 10), {Type: "team"}}
	define(s, "goblin", goblin)
	boss := named(s, "boss", "Goblin", named(s, "crown", ""))
	boss.Components, boss.Removed = []Component{health("maxHp", 50)}, []string{"team"}

	x := expand(t, s, boss)
	if got := x.Component("health").Fields.String(); got != "{hp: 10, maxHp: 50}" || x.Component("team") != nil {
		t.Errorf("components are %v", x.Components)
	}
	if x.ID != boss.ID || x.GUID != boss.GUID || x.Aliases[0] != goblin.GUID || !x.Removes("team") {
		t.Errorf("identity is lost: %+v", x)
	}
	if len(x.Children) != 2 || !x.Children[0].IsPart() || x.Children[1] != boss.Children[0] {
		t.Errorf("children are %v", x.Children)
	}
	if goblin.Components[0].Fields.Len() != 1 || len(goblin.Components) != 2 {
		t.Error("expanding changed the blueprint")
	}
}

func TestOverridesTellNestedInstancesApart(t *testing.T) {
	s := New()
	define(s, "arm", named(s, "arm", "", named(s, "hand", "")))
	define(s, "body", named(s, "body", "", named(s, "left", "arm"), named(s, "right", "arm")))
	define(s, "giant", named(s, "giant", "body"))
	one := named(s, "one", "giant")
	hands := func() (left, right *Thing) {
		x := expand(t, s, one)
		return x.Children[0].Children[0], x.Children[1].Children[0]
	}
	oldLeft, oldRight := hands()
	if oldLeft.ID == oldRight.ID || oldLeft.GUID == oldRight.GUID {
		t.Error("two parts share an identity")
	}
	names := []value.Value{s.PartName(oldRight), value.Str("#right > #hand"), value.Str("#body #right T, #right #hand"),
		value.Strings([]string{"#right", "#hand"})}
	for _, name := range names {
		one.Overrides = []Override{{Part: name, Set: &Thing{Props: value.Record(value.M("x", value.Int(7)))}}}
		s.BlueprintsChanged()
		if left, right := hands(); left.Props.Get("x").IsSet() || right.Props.Get("x").Num() != 7 || right.ID != oldRight.ID {
			t.Errorf("part %v: left is %v and right %v", name, left.Props, right.Props)
		}
	}
}

func TestCycleShowsItsChain(t *testing.T) {
	s := New()
	define(s, "a", named(s, "a", "", named(s, "", "b")))
	define(s, "b", named(s, "b", "a"))
	s.Root.Add(named(s, "one", "a"))
	if x, err := s.Expand(s.Root.Children[0]); x != s.Root.Children[0] || !strings.Contains(fmt.Sprint(err), "a > b > a") {
		t.Errorf("got %v", err)
	}
	if n, err := s.Count(); n != 1 || err != nil {
		t.Errorf("Count gives %d, %v", n, err)
	}
}

func TestBlueprintsThatMultiplyAreRefusedUnbuilt(t *testing.T) {
	s := New()
	define(s, "b0", named(s, "", ""))
	for i := range 80 {
		inner := fmt.Sprint("b", i)
		define(s, fmt.Sprint("b", i+1), named(s, "", "", named(s, "", inner), named(s, "", inner)))
	}
	s.Root.Add(named(s, "", "b3"))
	if n, err := s.Count(); n != 15 || err != nil {
		t.Errorf("Count gives %d, %v", n, err)
	}
	s.Root.Add(named(s, "", "b80"))
	_, countErr := s.Count()
	_, expandErr := s.Expand(s.Root.Children[1])
	for _, err := range []error{countErr, expandErr} {
		if !strings.Contains(fmt.Sprint(err), "200000 Things") {
			t.Errorf("got %v", err)
		}
	}
}
