package playtest

import (
	"context"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/play"
)

// Words is the part of a line of a test that a rename may have to change.
type Words struct {
	Line int
	Type field.Type // "" for JavaScript
	Text string
}

// wordTypes says what the text of each command is.
var wordTypes = map[string]field.Type{
	"expect": "", "within": "", "reach": "", "toward": "", "sparing": "", "eval": "", "print": "",
	"click": field.TypeRef, "hold": field.TypeKey, "release": field.TypeKey, "press": field.TypeKey, "axis": field.TypeKey,
}

// Rewrite returns the text of a play-test with its Words passed through a change. All else stays as it was typed.
func (t *Test) Rewrite(text string, change func(Words) string) string {
	lines := strings.Split(text, "\n")
	for _, c := range t.commands {
		as, named := wordTypes[c.verb]
		if !named || c.text == "" {
			continue
		}
		line, changed := lines[c.line-1], change(Words{c.line, as, c.text})
		if changed == c.text {
			continue
		}
		if at := strings.LastIndex(line, c.text); as == "" { // code runs to the line's end
			lines[c.line-1] = line[:at] + changed + line[at+len(c.text):]
		} else {
			lines[c.line-1] = replaceWord(line, c.text, changed)
		}
	}
	return strings.Join(lines, "\n")
}

// replaceWord changes the first thing that follows a line's command.
func replaceWord(line, from, to string) string {
	_, rest := firstWord(strings.TrimSpace(line))
	at := strings.LastIndex(line, rest)
	return line[:at] + strings.Replace(line[at:], from, to, 1)
}

// RewriteScene returns the text of a play-test with the path of its scene, as it is written, passed through a change.
func RewriteScene(text string, change func(string) string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if word, rest := firstWord(strings.TrimSpace(line)); strings.EqualFold(word, "scene") {
			path := unquoted(uncommented(rest))
			lines[i] = replaceWord(line, path, change(path))
		}
	}
	return strings.Join(lines, "\n")
}

// Scenes plays the test on a game that has just started, past any failure, and returns the scene that each line is about.
func (t *Test) Scenes(ctx context.Context, game *play.Game) (byLine map[int]string, err error) {
	r, byLine := &runner{ctx: ctx, test: t, game: game}, map[int]string{}
	for _, c := range t.commands {
		if byLine[c.line] = game.ScenePath(); c.verb == "screenshot" {
			continue
		}
		if failed := verbs[c.verb].run(r, c); failed == nil && (c.verb == "within" || c.verb == "reach") {
			byLine[c.line] = game.ScenePath()
		}
	}
	return byLine, ctx.Err()
}
