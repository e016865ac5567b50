package form

import (
	"regexp"
	"strconv"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

var (
	lastWord = regexp.MustCompile(`\.\w+\s*$`)
	// whoseWords matches what comes before the name of a field, in a sentence or in code.
	whoseWords = regexp.MustCompile(`^(.*'s |own |.*\.)`)
)

// NodeTitle returns what heads a node on its graph. Say puts the path of a Set node into words.
func NodeTitle(f *flow.Form, say func(path string) string) string {
	switch {
	case f.Kind == "set" && lastWord.MatchString(f.Inputs[0].Value.Str()):
		return f.Label + " " + whoseWords.ReplaceAllString(say(f.Inputs[0].Value.Str()), "")
	case f.Kind == "let":
		return f.Label + " " + f.Inputs[0].Value.Str()
	}
	return f.Label
}

// Titled returns a place for reading only: its node has its title in place of its id, if a scene has that node.
// A step is counted from 1, and one within another goes by that one's number and its own title.
func Titled(doc *edit.Document, at diag.Place) diag.Place {
	if scope, body, isGraph := bodyAt(doc, at); isGraph {
		if f, found := nodeIn(scope, body, at.Node); found {
			if at.Node = "“" + NodeTitle(&f, scope.Say) + "”"; at.ScriptLine == 1 && f.Kind != "script" {
				at.ScriptLine = 0
			}
		}
	} else if top, _, nested := strings.Cut(at.Node, "."); top != "" {
		f, found := stepIn(scope, body, at.Node)
		if n, err := strconv.Atoi(top); err == nil {
			at.Node = strconv.Itoa(n + 1)
		}
		if nested && found {
			at.Node += ", “" + NodeTitle(&f, scope.Say) + "”"
		}
	}
	return at
}

// At finds the step or the node at a place in a scene.
func At(doc *edit.Document, at diag.Place) (_ flow.Form, found bool) {
	scope, body, isGraph := bodyAt(doc, at)
	if isGraph {
		return nodeIn(scope, body, at.Node)
	}
	return stepIn(scope, body, at.Node)
}

func stepIn(scope flow.Scope, steps value.Value, path string) (flow.Form, bool) {
	step := steps.At(strings.Split(path, ".")...)
	if !step.IsSet() {
		return flow.Form{}, false
	}
	f := scope.Step(step)
	return f, f.Kind != ""
}

// bodyAt returns the graph or the Steps that hold a place's node or step, if it has one.
func bodyAt(doc *edit.Document, at diag.Place) (scope flow.Scope, body value.Value, isGraph bool) {
	if at.Node == "" {
		return scope, body, false
	}
	scope = flow.Scope{Registry: doc.Registry(), Variables: doc.Variables()}
	if at.Member == "flow" {
		return scope, flowAt(doc, at), true
	}
	if scope.Definition, scope.Member = doc.Registry().Get(at.Component), at.Member; scope.Definition == nil {
		return scope, body, false
	}
	group, name, grouped := strings.Cut(at.Member, ".")
	if body = scope.Definition.Record.Fold(group); grouped {
		body = body.Fold(name)
	}
	if group == "graphs" {
		return scope, body, true
	}
	kind, source := flow.Body(body)
	return scope, source, kind == "graph"
}

func nodeIn(scope flow.Scope, graph value.Value, id string) (flow.Form, bool) {
	for nodeID, node := range flow.Nodes(graph) {
		if nodeID == id {
			f := scope.Node(node)
			return f, f.Kind != ""
		}
	}
	return flow.Form{}, false
}

// flowAt returns the flow of a place's Thing. One that was spawned may be gone, so its blueprint is asked.
func flowAt(doc *edit.Document, at diag.Place) value.Value {
	if t := doc.Record(edit.ID(at.Record)); t != nil {
		return t.Flow
	}
	instance, _ := doc.Scene().Expand(&record.Thing{Blueprint: at.Blueprint}) // if it is missing, no flow is found
	for part := range instance.All {
		if part.Name() == at.Thing && part.Flow.IsSet() {
			return part.Flow
		}
	}
	return instance.Flow
}
