package edit

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"time"

	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/uses"
)

// playTests is the play-tests that a rename may reach, with the project as it was before it.
type playTests struct {
	from   *Document
	before *Snapshot // nil if no test holds the name
	files  []*textFile
}

// longestTrial is how long the tests may play to show which scene each of their lines is about.
const longestTrial = 20 * time.Second

// testsFor reads the play-tests around a Document that a Rename may concern. A move concerns them all,
// since a test's paths start from itself and from its scenes.
func (p *Project) testsFor(r record.Rename, d *Document) (*playTests, error) {
	tests, mayUse, holds := &playTests{from: d}, uses.NewRenamer(d.registry, r, uses.Where{}).Reads, containing(uses.Keyword(r))
	_, paths, err := p.around(d)
	for _, path := range paths {
		f, err := p.readText(path)
		switch {
		case err != nil && (f == nil || holds(f.text)):
			return nil, p.unreadable(path, err)
		case err != nil:
		case r.Kind == record.RenameFile || holds(f.text):
			if tests.files = append(tests.files, f); tests.before == nil {
				tests.before = p.Snapshot()
			}
		case mayUse(f.text):
			tests.files = append(tests.files, f)
		}
	}
	return tests, err
}

// testRename is a Rename as the play-tests must make it.
type testRename struct {
	record.Rename
	where uses.Where
	// applies says whether it changes a Mention while some scene plays. It is nil if the name means nothing else
	// in any scene, and then no test has to be played.
	applies func(scene *Document, m record.Mention) bool
}

// plan returns the tests' new texts, and the places that cannot follow.
func (ts *playTests) plan(r testRename) (edits []textEdit, doubts []diag.Diagnostic) {
	ctx, stop := context.WithTimeout(context.Background(), longestTrial)
	defer stop()
	p, mentions := ts.from.project, containing(uses.Keyword(r.Rename))
	for _, f := range ts.files {
		name := p.Name(f.disk.path)
		test, err := playtest.Parse(f.disk.path, f.text)
		if err != nil {
			if mentions(f.text) || uses.Moved(r.Rename, name) != name {
				doubts = append(doubts, diag.From(err, diag.Place{}))
			}
			continue
		}
		if strings.HasPrefix(test.Scene, launch.ExamplePrefix) || !filepath.IsLocal(p.Name(test.Scene)) && p.docs[identity(test.Scene)] == nil {
			continue // it is of another game
		}
		text, unfollowed := ts.rewritten(ctx, test, f.text, r)
		if r.Kind == record.RenameFile {
			text = playtest.RewriteScene(text, func(written string) string {
				folder, scene := path.Dir(uses.Moved(r.Rename, name)), uses.Moved(r.Rename, p.Name(test.Scene))
				if identity(joined(p.Path(folder), written)) == identity(p.Path(scene)) {
					return written
				}
				return relative(p.Path(folder), p.Path(scene))
			})
		}
		edits, doubts = append(edits, textEdit{f, text}), append(doubts, unfollowed...)
	}
	return edits, doubts
}

func (ts *playTests) rewritten(ctx context.Context, test *playtest.Test, text string, r testRename) (_ string, doubts []diag.Diagnostic) {
	p := ts.from.project
	var scenes map[int]string
	// sceneAt plays the test on first need.
	sceneAt := func(line int) string {
		if scenes == nil {
			var err error
			if scenes, err = ts.play(ctx, test); err != nil {
				doubts = append(doubts, diag.Warningf(diag.Place{File: test.Path, Line: line}, "it takes too long to find which scene this line is about"))
			}
		}
		if scenes[line] == "" { // it does not even start
			return test.Scene
		}
		return scenes[line]
	}
	return test.Rewrite(text, func(words playtest.Words) string {
		var renamer *uses.Renamer
		where := r.where
		walk := uses.Walk{Registry: ts.from.Registry(), Change: func(m record.Mention) string {
			if r.Kind == record.RenameFile && m.Kind != record.RenameFile {
				return m.Text
			}
			if r.Kind == record.RenameFile { // a path starts from the scene that is playing
				where.File = p.Name(sceneAt(words.Line))
			}
			if renamer == nil {
				renamer = uses.NewRenamer(ts.from.registry, r.Rename, where)
			}
			changed := renamer.Change(m)
			if changed != m.Text && r.applies != nil && !r.applies(p.docs[identity(sceneAt(words.Line))], m) {
				return m.Text
			}
			return changed
		}}
		changed := walkWords(walk, words)
		if renamer != nil {
			for _, doubt := range renamer.Doubts() {
				doubt.Place = diag.Place{File: test.Path, Line: words.Line}
				doubts = append(doubts, doubt)
			}
		}
		return changed
	}), doubts
}

func walkWords(walk uses.Walk, words playtest.Words) string {
	if words.Type == "" {
		return walk.Code(words.Text)
	}
	return walk.Text(words.Text, words.Type)
}

// play returns the scene that each line of a test is about. Its only error is that time ran out.
func (ts *playTests) play(ctx context.Context, test *playtest.Test) (map[int]string, error) {
	if opened, err := ts.before.Open(test.Scene); err == nil {
		options := opened.Options()
		options.Seed, options.Record = test.Seed, true
		if game, err := play.New(options); err == nil {
			return test.Scenes(ctx, game)
		}
	}
	return map[int]string{}, nil
}

// follow makes a rename in the tests, or says why not.
func (ts *playTests) follow(r testRename) error {
	edits, doubts := ts.plan(r)
	if len(doubts) > 0 {
		return ts.from.project.refusal(r.Rename, doubts)
	}
	ts.from.project.applyTexts(edits)
	return nil
}

// refusal names the places that a rename cannot be made in.
func (p *Project) refusal(r record.Rename, doubts []diag.Diagnostic) error {
	const most = 5
	var lines []string
	for _, d := range doubts[:min(len(doubts), most)] {
		at := p.Name(d.File)
		if d.Line > 0 {
			at += fmt.Sprint(":", d.Line)
		}
		lines = append(lines, at+": "+d.Error())
	}
	if len(doubts) > most {
		lines = append(lines, "and "+plural(len(doubts)-most, "more place"))
	}
	return fmt.Errorf("%s is not renamed, because it cannot be rewritten everywhere:\n%s", r.From, strings.Join(lines, "\n"))
}
