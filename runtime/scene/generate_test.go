package scene_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diorama/runtime/builtin"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// generator makes scenes that use every feature, with awkward text and numbers throughout.
type generator struct {
	*rand.Rand
	registry *world.Registry
	guids    int
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func parsed(text string) value.Value {
	v, err := value.Parse(text)
	if err != nil {
		panic(err)
	}
	return v
}

func (g *generator) text() value.Value {
	return value.Str(pick(g, "hero", "", "勇者", "Bob's #2", `say "hi"`, "two\nlines", "=1 + 2", "==x", `back\slash`, "// no", "/* no */", "}", "\x01\t",
		"true", "let", "T", "max_hp", "12", " padded ", "end", "kept", "mms", "position", "version", "enabled", "x", "X", "a.b"))
}

func (g *generator) number() value.Value {
	return pick(g, value.Int(g.IntN(200)-100), value.Num(g.NormFloat64()*100), value.Num(0), value.Num(1), value.Num(0.1), value.Num(1e21),
		value.Num(-1e-9), value.Num(math.MaxFloat64), value.Num(90), parsed("1e999"), parsed("-12345678901234567891"))
}

func (g *generator) list(most int, item func() value.Value) value.Value {
	items := make([]value.Value, g.IntN(most+1))
	for i := range items {
		items[i] = item()
	}
	return value.List(items...)
}

// record holds about half of some members, in any order.
func (g *generator) record(members ...value.Member) value.Value {
	g.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	v := value.Record()
	for _, m := range members {
		if g.IntN(2) == 0 {
			v = v.With(m.Key, m.Value)
		}
	}
	return v
}

func (g *generator) data(depth int) value.Value {
	switch n := g.IntN(6); {
	case n == 0 && depth > 0:
		return g.list(3, func() value.Value { return g.data(depth - 1) })
	case n == 1 && depth > 0:
		return g.record(value.M(g.text().Str(), g.data(depth-1)), value.M(g.text().Str(), g.data(depth-1)), value.M("k", g.data(depth-1)))
	}
	return pick(g, g.text(), g.number(), value.Bool(g.IntN(2) == 0), value.Null())
}

func (g *generator) guid() string {
	return fmt.Sprintf("8c4f3e72-1234-4678-9abc-%012d", g.IntN(g.guids+1))
}

func (g *generator) fields(specs field.Specs) value.Value {
	var members []value.Member
	for _, spec := range specs {
		members = append(members, value.M(spec.Name, g.value(spec)))
	}
	return g.record(members...)
}

func (g *generator) value(spec *field.Spec) value.Value {
	switch {
	case spec == nil:
	case spec.Name == "kept":
		return g.kept()
	case spec.Name == "actions":
		return g.list(3, g.action)
	case spec.Type == field.TypeNumber || spec.Type == field.TypeInteger:
		return g.number()
	case spec.Type == field.TypeEnum:
		return value.Str(pick(g, spec.Options...))
	case spec.Type == field.TypeRef:
		return value.Str(pick(g, "#hero", "[name='Bob the 2nd']", "@uuid:"+g.guid()))
	case spec.Type == field.TypeColor:
		return parsed(pick(g, `"#ff0000"`, `"red"`, `[1, 0.5, 0, 1]`))
	case spec.Type == field.TypeList:
		return g.list(2, func() value.Value { return g.value(spec.Of) })
	case spec.Type == field.TypeRecord:
		return g.fields(spec.Fields)
	case spec.Type == field.TypeString:
		return g.text()
	}
	return g.data(2)
}

func (g *generator) action() value.Value {
	v := parsed(pick(g, `{"component": "thing", "action": "setColor", "params": {"color": [1, 0, 0, 1]}}`,
		`{"component": "thing", "action": "moveTo", "params": {"x": 1, "y": 2.5}, "over": 0.5, "ease": "out"}`,
		`{"component": "thing", "action": "moveTo", "params": {"y": 1, "x": [2]}}`, `{"component": "text", "action": "setText", "params": {"text": "hi"}}`,
		`{"component": "health", "action": "damage", "params": {"amount": 5}}`, `{"component": "health", "action": "kill"}`))
	return v.With("targets", pick(g, value.Value{}, value.List(), value.Strings([]string{"#hero", "@uuid:" + g.guid()})))
}

func (g *generator) kept() value.Value {
	return g.list(2, func() value.Value {
		return value.Str(pick(g, "glow(1.0)", ".spin(1,\n  2)", "Bloom {\n  // soft\n\n  level(2)\n}", `"words"`, "x = 1", "} T {", "define a {}", "a.b()"))
	})
}

func (g *generator) comments() value.Value {
	return parsed(pick(g, `["plain", "", "// more"]`, `["two\n  lines\n"]`, `["trailing space "]`, `"one"`, `["a */ b\nc"]`,
		`[{"at": "", "text": "after", "after": true}, {"at": "end", "text": "last"}, {"at": "name", "text": "its name"}]`,
		`[{"at": "position", "text": "where"}, {"at": "rotation", "text": "how", "after": true}, {"at": "scaleX", "text": "wide"}]`,
		`[{"at": "animation.0", "text": "clip"}, {"at": "animation.0.0.0", "text": "act", "after": true}, {"at": "animation.0.mode", "text": "m"}]`,
		`[{"at": "flow.nodes.0.id", "text": "n"}, {"at": "health", "text": "h"}, {"at": "health.hp", "text": "v", "after": true}, {"at": "kept.0", "text": "k"}]`,
		`[{"at": "define.poison.fields.end", "text": "f"}, {"at": "settings.width", "text": "w"}, {"at": "tags.0", "text": "t"}]`))
}

func (g *generator) component() value.Value {
	def := pick(g, pick(g, g.registry.List()...), g.registry.Get("animation"), g.registry.Get("health"))
	switch g.IntN(8) {
	case 0:
		return parsed(pick(g, `{"type": "R", "mms": "R.cube() { C.rgba(1, 0, 0) }"}`, `{"type": "Bloom", "mms": ["Bloom {", "    level(2)", "}"]}`,
			`{"type": "R", "mms": "T {}"}`, `{"type": "Health", "mms": "Health(1)"}`, `{"type": "mystery", "version": 3, "fields": {"a": 1}}`))
	case 1:
		return parsed(`{"type": "poison"}`).With("fields", g.record(value.M("rate", g.number()), value.M("enabled", value.Bool(true)), value.M("RATE", g.data(1))))
	}
	v := value.Record(value.M("type", value.Str(def.ID)), value.M("fields", g.fields(def.Fields)))
	if g.IntN(4) == 0 {
		v = value.Record(append(v.Members(), g.record(value.M("enabled", value.Bool(false)), value.M("version", value.Int(2)), value.M("kept", g.kept())).Members()...)...)
	}
	return v
}

const sampleFlow = `{"nodes": [{"id": "hit", "kind": "event", "event": "collider.enter", "x": 10, "y": 20},
	{"id": "run", "kind": "script", "body": "let a = 1\nlog(a)"},
	{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage", "params": {"amount": "=random(2, 6)"}}],
	"wires": [{"from": "hit", "to": "run"}, {"from": "run", "to": "hurt"}]}`

const samplePoison = `{"id": "poison", "version": 2, "requires": ["health"],
	"fields": {"rate": {"type": "number", "default": 2}, "enabled": {"type": "boolean"}, "doses": {"type": "integer", "default": 3}},
	"actions": {"cure": {"steps": [{"op": "if", "test": "self.rate > 0", "then": [{"op": "set", "path": "self.rate", "value": 0}]}]}},
	"onTick": {"kind": "script", "body": ["let a = 1", "self.rate -= a"]}, "graphs": {"main": ` + sampleFlow + `}}`

func (g *generator) thing(depth int) value.Value {
	g.guids++
	members := []value.Member{value.M("name", g.text()), value.M("tags", g.list(2, g.text)), value.M("color", value.Str("red")),
		value.M("guid", value.Str(g.guid())), value.M("components", g.list(3, g.component)), value.M("comments", g.comments())}
	for _, key := range strings.Fields("x y rotation scaleX scaleY layer") {
		members = append(members, value.M(key, g.number()))
	}
	if g.IntN(3) == 0 {
		members = append(members, value.M("flow", parsed(sampleFlow)), value.M("kept", g.kept()), value.M(g.text().Str(), g.data(2)), value.M("mms",
			parsed(pick(g, `{"rotationX": 0.5, "scaleZ": 2, "x unit": "px"}`, `{"health.hp unit": "%", "rotation unit": "deg", "scaleZ": 1}`, `{"b": 1, "a": 2}`, `{"animation.0.0.0.z": 3}`))))
	}
	if depth > 0 {
		members = append(members, value.M("children", g.list(2, func() value.Value { return g.thing(depth - 1) })),
			value.M("blueprint", value.Str(pick(g, "goblin", "big goblin", "missing"))), value.M("removed", parsed(`["team"]`)),
			value.M("overrides", g.list(1, func() value.Value {
				return g.thing(depth-1).With("part", parsed(pick(g, `"#hero"`, `["#a", "@uuid:`+g.guid()+`"]`)))
			})))
	}
	return g.record(members...)
}

func (g *generator) scene() value.Value {
	blueprint := func(id string) value.Value {
		return value.Record(value.M("id", value.Str(id)), value.M("object", g.thing(1)))
	}
	return g.record(value.M("name", g.text()), value.M("variables", g.record(value.M("score", g.data(2)), value.M(g.text().Str(), g.data(2)))),
		value.M("settings", parsed(`{"height": 200, "width": 320, "inputs": {"jump": ["Space", "W"]}, "persist": ["score"]}`)),
		value.M("include", parsed(`["common.mms"]`)), value.M("projectComponents", value.List(parsed(samplePoison))),
		value.M("blueprints", value.List(blueprint("goblin"), blueprint("big goblin"))), value.M("components", g.list(2, g.component)),
		value.M("flow", parsed(sampleFlow)), value.M("comments", g.comments()), value.M("kept", g.kept()), value.M(g.text().Str(), g.data(1)),
	).With("version", value.Int(14)).With("objects", g.list(3, func() value.Value { return g.thing(2) }))
}

// damaged replaces one part in every so many with something else.
func (g *generator) damaged(v value.Value, every int) value.Value {
	for i := range v.Items() {
		v = v.Splice(i, 1, g.damaged(v.Item(i), every))
	}
	for _, m := range v.Members() {
		v = v.With(m.Key, g.damaged(m.Value, every))
	}
	if g.IntN(every) == 0 {
		return g.data(2)
	}
	return v
}

// wantLossless holds a scene that opened to the same bytes from the second save on, through either form.
func wantLossless(t *testing.T, f opened) {
	t.Helper()
	asJSON, asMMS := f.json(), f.mms()
	fromJSON, fromMMS := open(t, "a.json", asJSON), open(t, "a.mms", asMMS)
	for name, diff := range map[string]string{"JSON again": cmp.Diff(asJSON, fromJSON.json()), "MMS again": cmp.Diff(asMMS, fromMMS.mms()),
		"through MMS": cmp.Diff(asJSON, fromMMS.json()), "through JSON": cmp.Diff(asMMS, fromJSON.mms())} {
		if diff != "" {
			t.Fatalf("%s: %s\n%s", name, diff, asMMS)
		}
	}
	f.problems() // whatever the scene holds, checking it ends
}

func TestGeneratedScenesSurviveBothForms(t *testing.T) {
	registry := builtin.NewRegistry()
	for seed := range uint64(200) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), registry: registry}
			doc := g.scene()
			if seed%2 == 1 {
				doc = value.Record(g.damaged(doc, 25).Members()...).With("version", value.Int(14))
			}
			wantLossless(t, open(t, "a.json", doc.JSON()))
		})
	}
}

func fuzzForm(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		opened, err := tryOpen(name, text)
		if err != nil {
			wantNoFault(t, text, err.Error())
			return
		}
		if wantNoFault(t, text, opened.problems()); opened.Scene.JSONComments {
			wantCommentsKept(t, opened)
		} else {
			wantLossless(t, opened)
		}
	})
}

// wantNoFault fails for a message that comes of a panic which was recovered.
func wantNoFault(t *testing.T, input, messages string) {
	for _, sign := range []string{"runtime error", "internal error", "engine failed", "compiler failed", "interface conversion"} {
		if strings.Contains(messages, sign) && !strings.Contains(input, sign) {
			t.Fatal(messages)
		}
	}
}

func FuzzJSON(f *testing.F) { fuzzForm(f, "a.json", clean, commented) }
func FuzzMMS(f *testing.F) {
	fuzzForm(f, "a.mms", handWritten, everyStatement, foreignText, `on("Click", fn() { go(1) })`)
}

var token = regexp.MustCompile(`(?s)"[^"\n]*"|//[^\n]*\n|/\*.*?\*/|\w+|\s+|.`)

// Most slips leave a file that still parses, so this reaches further than random bytes do.
func TestMMSWithSlipsIsRefusedOrSurvives(t *testing.T) {
	texts := []string{handWritten, everyStatement, foreignText}
	spare := token.FindAllString(strings.Join(texts, "")+`query("#lamp") 5px 90deg null "a" : ; - + * [] {} ()`, -1)
	for seed := range uint64(1500) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 2))}
		tokens := token.FindAllString(pick(g, texts...), -1)
		for range 1 + g.IntN(3) {
			at, from := g.IntN(len(tokens)), g.IntN(len(spare)-3)
			tokens = slices.Replace(tokens, at, at+g.IntN(2), spare[from:from+g.IntN(4)]...)
		}
		text := strings.Join(tokens, "")
		f, err := tryOpen("a.mms", text)
		if err != nil {
			continue
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			wantLossless(t, f)
			for _, part := range token.FindAllString(text, -1) {
				if comment, ok := strings.CutPrefix(part, "//"); ok && !strings.Contains(f.mms(), strings.TrimSpace(comment)) {
					t.Fatalf("the comment %s is lost from\n%s", part, text)
				}
			}
		})
	}
}
