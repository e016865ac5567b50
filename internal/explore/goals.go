package explore

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/play"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Suggestion is a goal, or something to measure, that a designer can pick with no typing.
type Suggestion struct {
	Group, Title string
	Text         string // a Condition, or for Numbers an expression
}

// The Groups of Suggestions, in their order.
const (
	Screens   = "Screens"
	Scenes    = "Scenes"
	Variables = "Variables"
	Things    = "Things"
	Events    = "Events"
	Numbers   = "Numbers"
)

var groups = []string{Screens, Scenes, Variables, Things, Events, Numbers}

// Suggest reads a game for what its goal might be.
func Suggest(options play.Options) ([]Suggestion, error) {
	a, err := survey(options.Detached(), true)
	if err != nil {
		return nil, err
	}
	all := []Suggestion{{Numbers, "seconds", "runtime.time"}}
	for i, l := range a.levels {
		if all = append(all, l.suggestions...); i > 0 {
			all = append(all, Suggestion{Scenes, Stem(l.name) + " is reached", "scene " + l.name})
		}
	}
	slices.SortStableFunc(all, func(a, b Suggestion) int { return slices.Index(groups, a.Group) - slices.Index(groups, b.Group) })
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(s Suggestion) bool {
		repeat := seen[s.Text]
		seen[s.Text] = true
		return repeat
	}), nil
}

func (l *level) suggest(group, title, text string) {
	const most = 400
	if len(l.suggestions) < most {
		l.suggestions = append(l.suggestions, Suggestion{group, title, text})
	}
}

func literal(text string) string { return value.Str(text).JSON() }

// suggestFrom looks at a scene that has just started.
func (l *level) suggestFrom(w *world.World) {
	for i, name := range w.VarNames() {
		read := play.Expression(w, 0, name)
		switch first := w.Vars()[i]; first.Kind() {
		case value.KindBool:
			l.suggest(Variables, fmt.Sprint(name, " is ", !first.Bool()), strings.Repeat("!", count(first.Bool()))+read)
		case value.KindNumber:
			l.suggest(Numbers, name, read)
			l.suggest(Variables, name+" changes", read+" != "+first.JSON())
		case value.KindString:
			l.suggest(Variables, name+" changes", read+" != "+first.JSON())
		}
	}
	for _, t := range w.Scene().Children() {
		if !t.Visible && t.Name() != "" {
			l.suggest(Screens, t.Name()+" is shown", "findAll("+literal(ref.ByName(t.Name()))+").some(t => t.visible)")
		}
	}
	var tags []string
	for _, t := range w.Things() {
		tags = append(tags, t.Tags()...)
	}
	slices.Sort(tags)
	for _, tag := range slices.Compact(tags) {
		if _, err := ref.Parse("." + tag); err == nil {
			l.suggest(Things, "no "+tag+" is left", "findAll("+literal("."+tag)+").length == 0")
		}
	}
}

// comparison finds what the game's own code tests its variables for.
var comparison = regexp.MustCompile(`\bvars\.(\w+) *(>=|<=|===?|>|<) *(-?\d+(?:\.\d+)?|"[^"\n]*"|'[^'\n]*')`)

func (l *level) suggestFromText(text string) {
	for _, m := range comparison.FindAllStringSubmatch(text, -1) {
		l.suggest(Variables, m[1]+" "+m[2]+" "+m[3], "vars."+m[1]+" "+m[2]+" "+m[3])
	}
}

// suggestFromFlow offers the events that a flow sends or waits for. Owner is the name of its Thing, or "" for the scene.
func (l *level) suggestFromFlow(flow value.Value, owner string) {
	for _, node := range flow.Fold("nodes").Items() {
		event, from := node.Fold("event").Str(), node.Fold("from").Str()
		if event == "" || strings.HasPrefix(event, "input.") || strings.HasPrefix(event, "game.") {
			continue
		}
		if from == "" && owner != "" && strings.Contains(event, ".") {
			from = ref.ByName(owner)
		}
		if title := event; strings.HasPrefix(from, "@") || from == "" {
			l.suggest(Events, title, "event "+event)
		} else {
			l.suggest(Events, strings.TrimPrefix(from, "#")+": "+title, "event "+event+" "+from)
		}
	}
}
