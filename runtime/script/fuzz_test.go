package script

import (
	"math/rand/v2"
	"strings"
	"testing"

	"diorama/runtime/record"
)

// useEveryTool gives a text to all that reads source while an author types. None of it may panic.
func useEveryTool(t *testing.T, scope Scope, source string) {
	for _, compile := range []func(string, Scope) (*Program, error){Compile, CompileExpression} {
		p, err := compile(source, scope)
		if err != nil {
			continue
		}
		p.Warnings()
		if why, _ := p.Fallback(); strings.Contains(why.Message, "compiler failed") {
			t.Errorf("%s\n%v", source, why)
		}
	}
	_, _ = CompileSetter(source, scope)
	Complete(source, scope)
	site := scope.site()
	site.Rewrite(source, func(m record.Mention) string { return m.Text + " b" })
	if same := site.Rewrite(source, func(m record.Mention) string { return m.Text }); same != source {
		t.Errorf("%s became %s", source, same)
	}
}

func TestHalfTypedScriptsBreakNoTool(t *testing.T) {
	scope, r := newStage(t).scope(), rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(*programs / 2) {
		source := middle(generate(seed))
		from := r.IntN(len(source))
		useEveryTool(t, scope, source[:from])
		useEveryTool(t, scope, source[:from]+source[min(from+1+r.IntN(6), len(source)):])
	}
}

func FuzzTools(f *testing.F) {
	eachDesignerScript(f, func(_, source string) { f.Add(source) })
	f.Add("a: for (var [x = 1, , ...y] of z) class A { #p = new.target; static {} }; [,]; f?.(); ({a = 1} = b); switch (1) { default: }; new A")
	scope := newStage(f).scope()
	f.Fuzz(func(t *testing.T, source string) { useEveryTool(t, scope, source) })
}
