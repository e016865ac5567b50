package edit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"diorama/internal/playtest"
	"diorama/internal/safefile"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/ref"
)

// passRenamesToTests makes the renames since the last save in the play-tests of this scene that lie near it.
func (e *Editor) passRenamesToTests() {
	isTest := func(path string) bool { return strings.EqualFold(filepath.Ext(path), playtest.Extension) }
	renames := sync.OnceValue(e.unambiguousRenames) // it visits every record, and many scenes have no test
	for _, path := range filesNear(filepath.Dir(e.path), isTest) {
		data, _ := os.ReadFile(path)
		mark, text := "", string(data)
		if rest, marked := strings.CutPrefix(text, byteOrderMark); marked {
			mark, text = byteOrderMark, rest
		}
		changed := e.renamedInTest(path, text, renames)
		if changed == text {
			continue
		}
		if name, err := filepath.Base(path), safefile.Write(path, []byte(mark+changed)); err != nil {
			e.warn(diag.Place{}, "the play-test %s still uses the old names: %v", name, err)
		} else {
			e.log(diag.Diagnostic{Message: "the play-test " + name + " was saved with the new names"})
		}
	}
}

const byteOrderMark = "\ufeff"

// renamedInTest leaves alone a test that is of another scene, or that cannot be read as it is.
func (e *Editor) renamedInTest(path, text string, renames func() []renameOp) string {
	test, err := playtest.Parse(path, text)
	if err != nil || !sameFile(test.Scene, e.path) {
		return text
	}
	inEach := func(change func(renameOp, string) string) func(string) string {
		return func(text string) string {
			for _, o := range renames() {
				text = change(o, text)
			}
			return text
		}
	}
	return test.Rewrite(text, inEach(e.renameInCode), inEach(renameInSelector))
}

// unambiguousRenames leaves out a Thing's if another has kept the old name, since a test may mean that one.
func (e *Editor) unambiguousRenames() []renameOp {
	kept := map[string]bool{}
	for t := range e.scene.Records {
		kept[t.Name()] = true
	}
	for _, o := range e.renames {
		delete(kept, o.to)
	}
	return slices.DeleteFunc(slices.Clone(e.renames), func(o renameOp) bool { return o.Kind == thingName && kept[o.Name] })
}

func (e *Editor) renameInCode(o renameOp, source string) string {
	if o.Kind != thingName && o.Kind != blueprintID {
		source, _ = (&renaming{e: e, Member: o.Member, to: o.to}).inCode(flow.Mention{Text: source}, nil)
		return source
	}
	return e.mapLiterals(source, func(text string, as field.Type) string {
		switch {
		case as == field.TypeRef || as == field.TypeSelector:
			return renameInSelector(o, text)
		case as == field.TypeBlueprint && o.Kind == blueprintID && strings.EqualFold(text, o.Name):
			return o.to
		}
		return text
	})
}

func renameInSelector(o renameOp, source string) string {
	selector, err := ref.Parse(source)
	switch {
	case o.Kind == ComponentID:
		return renameType(source, o.Name, o.to)
	case o.Kind != thingName || err != nil:
		return source
	}
	return selector.Rewrite(func(step *ref.Step) {
		if step.Named && step.Name == o.Name {
			step.Name = o.to
		}
	})
}
