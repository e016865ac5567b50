package edit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/value"
)

// desk is an Editor with a file, and short ways to drive it.
type desk struct {
	*Editor
	t testing.TB
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func open(t testing.TB, path string) *desk {
	t.Helper()
	e, err := Open(path, "")
	must(t, err)
	t.Cleanup(e.Close)
	e.Doc.Warm()
	return &desk{e, t}
}

// newDesk opens a scene from JSON, in which ` stands for a single quote and ' for a double one.
func newDesk(t testing.TB, text string) *desk {
	t.Helper()
	return open(t, write(t, filepath.Join(t.TempDir(), "test.scene.json"), requote(text)))
}

func requote(text string) string { return strings.NewReplacer("'", `"`, "`", "'").Replace(text) }

func data(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.Parse(requote(text))
	must(t, err)
	return v
}

// do runs editor commands, which must succeed.
func (d *desk) do(source string) string {
	d.t.Helper()
	result, err := d.Run(source)
	if err != nil {
		d.t.Fatalf("%s: %v", source, err)
	}
	return result
}

// want checks the value of an expression, as JSON with ' for a double quote.
func (d *desk) want(source, want string) {
	d.t.Helper()
	if got := d.do(source); got != requote(want) {
		d.t.Errorf("%s is %s, want %s", source, got, requote(want))
	}
}

// refuse checks that a command fails with some words, and changes nothing.
func (d *desk) refuse(source, words string) {
	d.t.Helper()
	before, steps := d.text(), len(d.done)
	if _, err := d.Run(source); err == nil || !strings.Contains(err.Error(), words) {
		d.t.Errorf("%s gives %v, want an error with %q", source, err, words)
	}
	if d.text() != before || len(d.done) != steps {
		d.t.Errorf("%s failed, but changed the document", source)
	}
}

func (d *desk) id(selector string) ID {
	d.t.Helper()
	id, err := d.Find(0, selector)
	if err != nil || id == 0 {
		d.t.Fatalf("%s finds nothing: %v", selector, err)
	}
	return id
}

func (d *desk) ids(selectors ...string) []ID { d.t.Helper(); return mapped(selectors, d.id) }

func (d *desk) text() string { return string(d.Tab().Bytes()) }

// saved returns a part of the document as one line of JSON.
func (d *desk) saved(path string) string {
	v, _ := value.Parse(d.text())
	return v.At(strings.Split(path, ".")...).JSON()
}

func (d *desk) wantSaved(path, want string) {
	d.t.Helper()
	if got := d.saved(path); got != requote(want) {
		d.t.Errorf("%s is saved as %s, want %s", path, got, requote(want))
	}
}

func (d *desk) reopen() {
	d.t.Helper()
	must(d.t, d.Project.Save())
	*d = *open(d.t, d.Doc.Path())
}

// warned returns the console's text, and clears it.
func (d *desk) warned() string {
	entries, _ := d.Logs()
	d.ClearLogs()
	var lines []string
	for _, entry := range entries {
		lines = append(lines, entry.Error())
	}
	return strings.Join(lines, "\n")
}

func (d *desk) wantWarning(words string) {
	d.t.Helper()
	if got := d.warned(); !strings.Contains(got, words) || words == "" && got != "" {
		d.t.Errorf("the console says %q, want %q", got, words)
	}
}

func (d *desk) wantProblems(words ...string) {
	d.t.Helper()
	problems := d.Doc.Problems()
	ok := len(problems) == len(words)
	for i := 0; ok && i < len(words); i++ {
		ok = strings.Contains(problems[i].Error(), words[i])
	}
	if !ok {
		d.t.Errorf("the problems are %v, want %q", problems, words)
	}
}

// undoable runs commands that must make one step, which undo and redo must take back and make again.
func (d *desk) undoable(source string) {
	d.t.Helper()
	before := d.text()
	d.do(source)
	after := d.text()
	if d.Undo(); d.text() != before {
		d.t.Errorf("undoing %s gives\n%s\nwant\n%s", source, d.text(), before)
	}
	if d.Redo(); d.text() != after {
		d.t.Errorf("redoing %s gives\n%s\nwant\n%s", source, d.text(), after)
	}
}
