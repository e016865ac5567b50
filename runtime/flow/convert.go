package flow

import (
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// Converted is a body in another form, which does the same.
type Converted struct {
	Kind   string      // "script", "steps" or "graph"
	Source value.Value // its text, its list of steps, or the whole graph
	// Caveat, if there is one, says in a sentence what the author would not expect of it.
	Caveat string
}

// Convert turns a body of the Scope's member from one kind into another. The source of a graph is the
// graph itself, not its name. A script cannot wait, so what waits comes back as steps, with scripts between
// the waits. The error is a diag.Diagnostic that names the step or node in the way.
func (s Scope) Convert(from string, source value.Value, to string) (c Converted, err error) {
	steps := source
	switch from {
	case "script":
		steps = s.scriptAsSteps(source.Str())
	case "graph":
		if steps, c.Caveat, err = s.graphAsSteps(source); err != nil {
			return c, err
		}
	}
	switch c.Kind, c.Source = to, steps; {
	case to == "graph" && from == "script": // a script with a mistake is still a script
		c.Source = s.wired(steps)
	case to == "graph":
		c.Source, err = s.stepsAsGraph(steps)
	case to == "script" && s.holds(steps, verbWait):
		c.Kind, c.Caveat = "steps", strings.TrimSpace("A script runs to its end at once, so the waits stay as steps, with scripts between them. "+c.Caveat)
		c.Source, err = s.condensed(steps, steps.JSON()), s.checkSteps(steps)
	case to == "script":
		var text string
		text, err = s.stepsAsScript(steps)
		c.Source = value.Str(text)
	}
	return c, err
}

// checkSteps returns the first error of some steps, or nil.
func (s Scope) checkSteps(steps value.Value) error {
	checked := s
	if s.isMigration() { // self is the saved fields, whatever their names
		checked.Definition = nil
	}
	if d, found := firstError(checked.compileSteps(steps).all); found {
		return s.placed(d, d.Node, 0)
	}
	return nil
}

func firstError(problems []diag.Diagnostic) (diag.Diagnostic, bool) {
	if i := slices.IndexFunc(problems, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
		return problems[i], true
	}
	return diag.Diagnostic{}, false
}

// holds reports whether there is a step with one of some verbs, at any depth. One that names its result is a Let too.
func (s Scope) holds(steps value.Value, verbs ...verb) bool {
	return slices.ContainsFunc(steps.Items(), func(step value.Value) bool {
		f := s.Step(step)
		return slices.Contains(verbs, f.verb) || f.local() != "" && slices.Contains(verbs, verbLet) ||
			slices.ContainsFunc(f.Blocks, func(b Block) bool { return s.holds(step.Fold(b.Key), verbs...) })
	})
}

// condensed returns some steps with each run that a script can stand for made into one Script step.
// Text is that of the whole body.
func (s Scope) condensed(steps value.Value, text string) value.Value {
	var list, run []value.Value
	flush := func() {
		if len(run) > 0 {
			list, run = append(list, keyed("op", "script", "body", s.write(value.List(run...), text))), nil
		}
	}
	for _, step := range steps.Items() {
		if !s.holds(value.List(step), verbWait, verbLet, verbReturn, verbScript, verbBreak) {
			run = append(run, step)
			continue
		}
		flush()
		for _, b := range s.Step(step).Blocks {
			if block := step.Fold(b.Key); block.Len() > 0 {
				step = step.WithAt([]string{b.Key}, s.condensed(block, text))
			}
		}
		list = append(list, step)
	}
	flush()
	return value.List(list...)
}

// A script that gives a result stands among steps as a function that is called at once.
const callOpen, callClose = "(() => {\n", "\n})()"

var returnsValue = regexp.MustCompile(`\breturn\b[ \t]*[^\s;}]`)

// answers reports whether what a script returns would be the body's result.
func (s Scope) answers(text string) bool {
	return s.isCondition() || strings.HasPrefix(s.user(), "actions.") && returnsValue.MatchString(text)
}

func (s Scope) scriptAsSteps(text string) value.Value {
	switch {
	case strings.TrimSpace(text) == "":
		return value.List()
	case s.answers(text):
		return value.List(keyed("op", "return", "value", "="+asExpression(text)))
	}
	return value.List(keyed("op", "script", "body", text))
}

// asExpression returns an expression for what a script returns.
func asExpression(text string) string {
	rest, returns := strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(text), ";"), "return ")
	if returns && !strings.ContainsAny(rest, ";\n") {
		return strings.TrimSpace(rest)
	}
	return callOpen + text + callClose
}

// loneScript is the opposite of scriptAsSteps, and reports whether the steps are no more than a script.
func (s Scope) loneScript(steps value.Value) (string, bool) {
	if steps.Len() != 1 {
		return "", false
	}
	switch f := s.Step(steps.Item(0)); f.verb {
	case verbScript:
		body := f.key("body").Value
		return body.Str(), body.Kind() == value.KindString && !s.answers(body.Str())
	case verbReturn:
		text, opened := strings.CutPrefix(f.key("value").Value.Str(), "="+callOpen)
		text, closed := strings.CutSuffix(text, callClose)
		return text, opened && closed && !strings.Contains(text, callClose)
	}
	return "", false
}
