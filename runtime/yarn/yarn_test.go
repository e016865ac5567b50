package yarn

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

type game map[string]*value.Value

func (g game) Variable(name string) *value.Value { return g[name] }
func (g game) Random() float64                   { return 0.75 }

func parse(t testing.TB, source string) *Script {
	t.Helper()
	s, err := Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// transcript plays a conversation, taking each pick in turn, and writes what it says. It keeps nothing but the State between moves.
func transcript(r *Run, picks ...int) string {
	var said []string
	m, err := r.Start("Start")
	for ; m.Kind != Ended && len(said) < 100; *r = (Run{Script: r.Script, Game: r.Game, State: r.State}) {
		switch m.Kind {
		case Line:
			said = append(said, strings.TrimPrefix(m.Speaker+"> "+m.Text, "> "))
		case Command:
			said = append(said, fmt.Sprintf("%q", Words(m.Text)))
		case Wait:
			said = append(said, fmt.Sprint(m.Seconds, "s"))
		}
		for _, c := range m.Choices {
			said = append(said, map[bool]string{true: "+", false: "-"}[c.Enabled]+c.Text)
		}
		if len(picks) > 0 && slices.ContainsFunc(m.Choices, func(c Choice) bool { return c.Enabled }) {
			m, err = r.Choose(picks[0])
			picks = picks[1:]
		} else {
			m, err = r.Next()
		}
	}
	if d, ok := errors.AsType[diag.Diagnostic](err); ok {
		said = append(said, fmt.Sprint(d.Line, ": ", d.Message))
	}
	return strings.Join(said, " | ")
}

var stories = []struct {
	body, want string
	picks      []int
}{
	{"Owl: Who? #line:1 // a note\nAt 12:30 we meet\nOwl\\: not a name", "Owl> Who? | At 12:30 we meet | Owl: not a name", nil},
	{"-> Tea\n  Hot.\n  -> Milk\n  -> Lemon <<if $gold > 5>>\n-> Ale\n  Cold.\nBye", "+Tea | +Ale | Hot. | +Milk | -Lemon | Bye", []int{0, 0}},
	{"-> A\n-> B\n\n-> C\n\tc\n\n-> D", "+A | +B | +C | c | +D", []int{1, 0}},
	{"-> Shut <<if false>>\n\tNever\nOn", "-Shut | On", nil},
	{"<<set $gold += 2>>\n<<if $gold is 4>>\nfour\n<<elseif $gold == 5 and not false>>\nfive\n<<else>>\nmore\n<<endif>>", "five", nil},
	{"<<declare $rich = $gold gte 10 as bool>>\n{$rich}\n<<set $gold to 10>>\n{$rich} {0.1 + 0.2} {7 % 4 * -2} {\"a\" + 1}", "False | True 0.3 -6 a1", nil},
	{"<<detour Inn>>\n<<detour Inn>>\n{visited_count(\"Inn\")}\n===\ntitle: Inn\n---\n<<once>>\nNew\n<<else>>\nAgain\n<<endonce>>\nHi <<once>>\n<<return>>\nNever", "New | Hi | Again | 2", nil},
	{"-> Ask <<once>>\n\t<<jump Start>>\n-> Go\n\t<<stop>>\nNever", "+Ask | +Go | -Ask | +Go", []int{0, 1}},
	{"<<give \"old map\" {$gold}>>\n<<wait 1.5>>\n<<settle>>", `["give" "old map" "3"] | 1.5s | ["settle"]`, nil},
	{"{dice(4)} {random_range(2, 5)} {round_places(2.345, 1)} {inc(1.5)} {dec(2)} {int(-1.5)} {max(1, 2)} {number(\"4\") + 1}", "4 5 2.3 2 1 -1 2 5", nil},
	{"[plural value={$gold} one=\"a coin\" other=\"% coins\"/], [ordinal value=12 two=\"%nd\" other=\"%th\"/] [pause/] [nomarkup][b][/nomarkup]", "3 coins, 12th [b]", nil},
	{"{$name} waves", "Eve: [b]{1}\\ waves", nil},
	{"{$unset + 1} {$unset == false}\n{1 / 0}\nNever", "1 True | 4: this divides by 0, or gives a number that is too large", nil},
	{"<<jump Start>>", "3: the dialogue goes round and round here, and says nothing", nil},
	{"<<declare $a = $a>>\n{$a}", "4: the dialogue goes round and round here, and says nothing", nil},
	{"<<detour Start>>", "3: detours nest more than 100 deep", nil},
}

func newRun(s *Script) *Run {
	return &Run{Script: s, Game: game{"gold": new(value.Num(3)), "name": new(value.Str(`Eve: [b]{1}\`))}}
}

func TestAStorySaysWhatItShould(t *testing.T) {
	for _, story := range stories {
		if got := transcript(newRun(parse(t, "title: Start\n---\n"+story.body+"\n===\n")), story.picks...); got != story.want {
			t.Errorf("%q says\n%s, want\n%s", story.body, got, story.want)
		}
	}
}

func TestMarkupGivesSpans(t *testing.T) {
	m, _ := newRun(parse(t, "title: Start\n---\n[i]Owl: a[b]b[color=#f00]c[/b]d[/]e #happy")).Start("Start")
	want := []Span{{"a", false, true, ""}, {"b", true, true, ""}, {"c", true, true, "#f00"}, {"d", false, true, "#f00"}, {"e", false, false, ""}}
	if !slices.Equal(m.Spans, want) || m.Speaker != "Owl" || !slices.Equal(m.Tags, []string{"happy"}) {
		t.Errorf("got %+v", m)
	}
}

func TestAFaultNamesItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"Hello there":                                 "1: this line is outside any node's text",
		"title: A\nHello":                             "2: this line is outside any node's text",
		"title: A\nwhen: always\n---":                 "2: node groups are not read",
		"title: A\n---\n===\ntitle: A\n---":           "4: there is already a node A, at line 1",
		"title: A\n---\nHi\ntitle: B\n---":            "5: a node begins here, but A has not ended",
		"title: A\n---\n<<enum Food>>":                "3: enums are not read",
		"title: A\n---\n\n<<if true>>\nHi\n===":       "4: this <<if>> has no <<endif>>",
		"title: A\n---\n<<endif>>":                    "3: <<endif>> has nothing to end or follow",
		"title: A\n---\n<<once>>\n<<endif>>":          "4: <<endif>> does not fit the <<once>> of line 3",
		"title: A\n---\n<<set gold = 1>>":             `3: expected a variable, such as $gold, not "gold = 1>>"`,
		"title: A\n---\n{1 +}":                        `3: expected a value, not "}"`,
		"title: A\n---\n{flor(1)}":                    `3: the dialogue has no function "flor"`,
		"title: A\n---\nIt is [not, so]":              "3: this [ starts no markup, such as [b]bold[/b]",
		"title: A\n---\n=======\n":                    "3: a merge-conflict mark",
		"title: A\n---\n{" + strings.Repeat("(", 500): "3: this expression nests more than 200 deep",
	} {
		_, err := Parse(source)
		if d := diag.From(err, diag.Place{}); err == nil || fmt.Sprint(d.Line, ": ", d.Message) != want {
			t.Errorf("%.40q gives %d: %v, want %s", source, d.Line, err, want)
		}
	}
}

func TestProblemsAreJumpsToNowhereAndUnknownVariables(t *testing.T) {
	s := parse(t, "title: Start\n---\n<<jump Strat>>\n{$glod} {$gold} {$own}\n<<set $own = 1>>")
	if got := s.Problems([]string{"gold"}); len(got) != 2 || got[0].Line != 3 || !strings.Contains(got[0].Hint, "Start") || got[1].Hint != `try "gold"` {
		t.Errorf("got %v", got)
	}
}

func TestAVariableIsRenamedOnlyWhereItIsOne(t *testing.T) {
	const source = "title: Start\n---\n  It is $gold: {$gold + $golden} // $gold\n<<set $gold = \"$gold\">>"
	if got := parse(t, source).RenameVariable(source, "gold", "é"); got != "title: Start\n---\n  It is $gold: {$é + $golden} // $gold\n<<set $é = \"$gold\">>" {
		t.Errorf("got %q", got)
	}
}

func TestAConversationGoesOnAfterItsFileIsEdited(t *testing.T) {
	for edited, want := range map[string]string{"New\nOne\nTwo\nThree": "Three", "One\nChanged\nThree": "One"} {
		r := newRun(parse(t, "title: Start\n---\nOne\nTwo\nThree"))
		r.Start("Start")
		r.Next()
		r.Script = parse(t, "title: Start\n---\n"+edited)
		if m, err := r.Next(); m.Text != want {
			t.Errorf("with %q it goes on with %q, %v", edited, m.Text, err)
		}
	}
}

func FuzzParseAndRun(f *testing.F) {
	for _, story := range stories {
		f.Add("title: Start\n---\n" + story.body + "\n===\n")
	}
	f.Fuzz(func(t *testing.T, source string) {
		s, err := Parse(source)
		if err != nil {
			if diag.From(err, diag.Place{}).Line == 0 {
				t.Errorf("%v has no line", err)
			}
			return
		}
		s.Problems(nil)
		s.RenameVariable(source, "gold", "coins")
		transcript(newRun(s), 0, 1, 0, 2)
	})
}
