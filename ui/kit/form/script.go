package form

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/script"
	"diorama/ui/kit/codeedit"
)

// Script is a code editor that completes from an Env, and checks its text as it is typed.
type Script struct {
	*codeedit.Editor
	// OnChecked runs after each check. The program is nil if the text has an error.
	OnChecked func(program *script.Program, problems []diag.Diagnostic)

	env   *Env
	other []diag.Diagnostic
}

// NewScript returns an editor for a function body. Its CanvasObject is its Editor.
func NewScript(env *Env, commit func(text string)) *Script {
	s := &Script{Editor: codeedit.New(commit), env: env}
	s.Complete = func(before, _ string) []codeedit.Completion { return env.completions(before) }
	s.OnChanged = func(string) {
		s.other = nil // they are about other text
		s.check()
	}
	return s
}

// Display shows a version of the script, with problems that checking its text does not find, such as errors in play.
func (s *Script) Display(text string, other ...diag.Diagnostic) {
	s.SetText(text)
	s.other = other
	s.check()
}

func (s *Script) check() {
	program, err := script.Compile(s.Text(), s.env.scope())
	var problems []diag.Diagnostic
	if err != nil {
		program, problems = nil, []diag.Diagnostic{diag.From(err, diag.Place{ScriptLine: 1})}
	} else {
		problems = slices.Concat(program.Warnings(), s.other)
	}
	s.SetProblems(problems)
	if s.OnChecked != nil {
		s.OnChecked(program, problems)
	}
}
