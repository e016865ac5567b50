package scene

import (
	"errors"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/uses"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// The checks of what a player reads and presses.

// dialogue checks a .yarn file. Its problems have their place in that file.
func (f *findings) dialogue(name string) error {
	script, err := f.assets.Dialogue(name)
	var problems []diag.Diagnostic
	if fault, ok := errors.AsType[diag.Diagnostic](err); ok {
		problems = append(problems, fault)
	} else if err != nil {
		return err
	} else {
		problems = append(script.Problems(f.scene.AllVariables().Keys()), f.spokenGaps(script)...)
		for line, words := range script.Words {
			if d, lacking := f.lackingLetter("", words); lacking {
				d.Line = line
				problems = append(problems, d)
				break
			}
		}
	}
	for _, d := range problems {
		d.File, d.Column = f.assets.Path(name), max(d.Column, 1)
		f.problems = append(f.problems, d)
	}
	return nil
}

// WithoutRepeats drops the problems in other files that several Things have led to.
func WithoutRepeats(problems []diag.Diagnostic) []diag.Diagnostic {
	seen := map[diag.Diagnostic]bool{}
	return slices.DeleteFunc(problems, func(d diag.Diagnostic) bool {
		if d.Line == 0 || d.Offset != 0 {
			return false
		}
		repeated := seen[d]
		seen[d] = true
		return repeated
	})
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
}

func (f *findings) lackingLetter(font, text string) (d diag.Diagnostic, lacking bool) {
	if f.assets == nil || isASCII(text) {
		return d, false
	}
	letter := f.assets.FontChain(font, f.scene.Setting("theme").Get("font").Str(), f.scene.Setting("fallbackFonts").Strings()).Lacks(text)
	d = diag.Warningf(diag.Place{}, "no font has the letter %c (%U), so it shows as a box", letter, letter)
	d.Hint = "add a font that has it to the game's fallback fonts"
	return d, letter != 0
}

// letters checks that the texts which a component shows can be drawn.
func (f *findings) letters(def *world.Definition, c *record.Component) {
	for _, m := range c.Fields.Members() {
		if spec := def.Fields.Get(m.Key); spec == nil || !spec.Template || isASCII(m.Value.Str()) {
			continue
		}
		font := ""
		if expanded, _ := f.scene.Expand(f.thing); expanded.Component(def.ID) != nil {
			font = expanded.Component(def.ID).Fields.Fold("font").Str()
		}
		if d, lacking := f.lackingLetter(font, outsideBraces(m.Value.Str())); lacking {
			d.Member = m.Key
			f.add(m.Value.Pos(), d)
		}
	}
}

// outsideBraces returns a template without its expressions, whose own letters are not shown.
func outsideBraces(template string) string {
	var shown strings.Builder
	for found := true; found; {
		var before string
		before, _, template, found = field.CutTemplate(template)
		shown.WriteString(before)
	}
	return shown.String()
}

// resumes warns of a Thing of the level that would end a pause on a key, which it no longer hears then.
func (f *findings) resumes(t *record.Thing) {
	mentions := func(v value.Value, word string) bool { return uses.AnyText(v, uses.Containing(word)) }
	onKey, resumes := mentions(t.Flow, "input.keyPressed"), mentions(t.Flow, "resume")
	for _, c := range t.Components {
		if def := f.registry.Get(c.Type); def != nil && def.IsProject() {
			if mentions(def.Record.Fold("handlers").Fold("input.keyPressed"), "resume") {
				onKey, resumes = true, true
			}
		} else if def != nil && resumes {
			onKey = onKey || slices.ContainsFunc(def.Fields, func(s *field.Spec) bool { return s.Type == field.TypeKey && c.Fields.Fold(s.Name).Str() != "" })
		}
	}
	if !onKey || !resumes || t == f.scene.Root || f.mayBePinned(t) {
		return
	}
	d := diag.Warningf(diag.Place{}, "it ends a pause on a key, but in a pause keys reach only the scene and the HUD")
	d.Hint = "add HUD to this Thing, or move those nodes to the scene's flow"
	f.add(t.Pos, d)
}

func (f *findings) mayBePinned(t *record.Thing) bool {
	for ; t != nil; t = t.Parent {
		expanded, _ := f.scene.Expand(t)
		if slices.ContainsFunc(expanded.Components, func(c record.Component) bool { def := f.registry.Get(c.Type); return def != nil && def.Pin != nil }) {
			return true
		}
	}
	return false
}
